//! Where a model is in the scene.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::asset::Model;
use super::bounds::Bounds;
use super::look::{ModelLook, SCALE_RANGE};
use super::placeholder;
use crate::model::items::prop::{self, Prop};
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::space::WorldPoint;

/// A model in the scene, where a map point (x, y) at height h is (x, h, y).
#[derive(Clone, Copy)]
pub struct Placement<'a> {
    pub model: &'a Arc<Model>,
    pub rotation: Quat,
    /// The scene point of the model's own origin.
    pub position: Vec3,
    /// Pixels for each metre.
    pub scale: f32,
    /// The height of the ground that the model stands on. The flat view shows heights from there.
    pub ground: f32,
}

/// The height of the ground at a point of a map.
pub fn ground_at(map: &Map, point: WorldPoint, is_under_deck: bool) -> f32 {
    let ground = map.ground.get(point.cell(map.settings.tile_size()));
    if is_under_deck && ground.deck { 0.0 } else { ground.elevation as f32 }
}

impl<'a> Placement<'a> {
    /// A model whose pivot is at the scene point `foot`. Without a model, the placeholder stands there.
    pub fn new(
        model: Option<&'a Arc<Model>>,
        look: &ModelLook,
        map: &Map,
        (foot, ground): (Vec3, f32),
        rotation: Quat,
    ) -> Self {
        let (scale, pivot) = model.map_or((1.0, Vec3::ZERO), |_| {
            (look.scale.clamp(SCALE_RANGE.0, SCALE_RANGE.1), look.pivot.into())
        });
        let scale = scale * map.settings.tile_size().x;
        Self {
            model: model.unwrap_or_else(|| placeholder::model()),
            rotation,
            position: foot - rotation * pivot * scale,
            scale,
            ground,
        }
    }

    pub fn of_prop(project: &'a Project, map: &Map, prop: &Prop) -> Self {
        Self::of_prop_with(project.models.get(&prop.model.file), map, prop)
    }

    pub fn of_prop_with(model: Option<&'a Arc<Model>>, map: &Map, prop: &Prop) -> Self {
        let ground = ground_at(map, WorldPoint::new(prop.x, prop.y), prop.under_deck);
        Self::new(
            model,
            &prop.model,
            map,
            (Vec3::new(prop.x, ground + prop.height, prop.y), ground),
            prop::rotation(prop.turn, prop.lean),
        )
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.scale), self.rotation, self.position)
    }

    /// Bounds in the scene on the model at rest.
    pub fn bounds(&self) -> Bounds {
        self.model.mesh.bounds.transformed(&self.matrix())
    }

    /// How far along a line the model at rest is first met, in lengths of `direction`. It may be behind the start.
    #[cfg(feature = "editor")]
    pub fn hit(&self, start: Vec3, direction: Vec3) -> Option<f32> {
        let (mesh, inverse) = (&self.model.mesh, self.matrix().inverse());
        let (start, direction) = (inverse.transform_point3(start), inverse.transform_vector3(direction));
        let [near, far] = [mesh.bounds.min, mesh.bounds.max].map(|corner| (corner - start) / direction);
        if near.min(far).max_element() > near.max(far).min_element() {
            return None;
        }
        let hits = mesh.triangles(mesh.level_for(64.0)).iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize].skinned(&mesh.rest) - start);
            let turns =
                Vec3::new(a.cross(b).dot(direction), b.cross(c).dot(direction), c.cross(a).dot(direction));
            let is_inside = turns.min_element() >= 0.0 || turns.max_element() <= 0.0;
            Some(a.cross(b).dot(c) / turns.element_sum()).filter(|along| is_inside && along.is_finite())
        });
        hits.reduce(f32::min)
    }
}
