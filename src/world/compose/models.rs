//! Adds 3D models to a frame: the map's props, the characters that are models, and those that a game adds.

use crate::world::lighting::occluder::HAS_SHADOW_MAPS;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Quat, Vec3};

use super::characters::is_shown;
use super::composer::Composer;
use super::composer::VisibleLayer;
use crate::model::atmosphere::Look;
use crate::model::items::prop::Prop;
use crate::model::mesh::look::ModelLook;
use crate::model::mesh::placement::Placement;
use crate::model::mesh::rig::Pose;
use crate::model::space::WorldRect;
use crate::world::lighting::bins::snapped;
use crate::world::lighting::occluder::Occluder;
use crate::world::mesh::instance::SMALL_RADIUS;
use crate::world::mesh::instance::{IS_CHARACTER, LEVEL_SHIFT, MeshBatch, MeshInstance, PlacedMesh};
use crate::world::mesh::posing::Posed;
use crate::world::view::culling::Frustum;

/// A model that moves casts shadows into the view from at most this many pixels outside it.
const SHADOW_REACH: f32 = 1024.0;
/// The height of the tallest model is rounded up to this many pixels, so that the sun's bins stay valid while models move.
const HEIGHT_STEP: f32 = 64.0;
const TALLEST: f32 = 4096.0;
/// A tiny triangle covers about this many pixels at most.
const TINY_TRIANGLE: f32 = 8.0;

impl Composer<'_> {
    /// Fills the scene's meshes with the models that are in view.
    pub(super) fn add_models(&mut self, layers: &[VisibleLayer]) {
        if !self.shows_models() {
            return;
        }
        let props = self.cache.props(self.query);
        let near = self.area.grown(SHADOW_REACH);
        let animated =
            props.near(near).flat_map(|square| &square.animated).filter(|(_, reach)| reach.overlaps(near));
        let (project, map, seconds) = (self.query.project, self.query.map, self.params.moment.seconds);
        for prop in animated.filter_map(|(id, _)| map.items.props.get(id)) {
            let placement = Placement::of_prop(project, map, prop);
            self.add_prop(prop, &placement, prop.model.pose(&placement.model.mesh.rig, seconds));
        }
        for own in self.items.props {
            self.add_prop(
                &own.prop,
                &Placement::of_prop_with(Some(&own.model), map, &own.prop),
                own.pose.clone(),
            );
        }
        self.add_model_actors(layers, near);
        let tallest =
            self.posed.models.iter().map(|(placed, _)| placed.height()).fold(props.tallest, f32::max);
        self.tallest = self.tallest.max((tallest.min(TALLEST) / HEIGHT_STEP).ceil() * HEIGHT_STEP);
        self.number_poses();
        self.batch_models(props.near(self.area).flat_map(|square| &square.still));
    }

    /// Whether the frame has models and volumes. The art look has them only where it has characters.
    pub(super) fn shows_models(&self) -> bool {
        self.params.options.models && (self.variant.look != Look::Art || self.params.options.objects)
    }

    fn add_prop(&mut self, prop: &Prop, placement: &Placement, pose: Pose) {
        self.add_posed(placement, &prop.model, pose, |placed| placed.casts_shadow = !prop.casts_no_shadow);
    }

    fn add_model_actors(&mut self, layers: &[VisibleLayer], near: WorldRect) {
        let (project, map) = (self.query.project, self.query.map);
        for actor in self.params.actors.iter().filter(|actor| near.distance_to(actor.feet) == 0.0) {
            let Some(look) = actor.model.as_ref().filter(|_| is_shown(actor, layers)) else { continue };
            let foot = Vec3::new(actor.feet.x, actor.height, actor.feet.y);
            let placement = Placement::new(
                project.models.get(&look.file),
                look,
                map,
                (foot, actor.height),
                Quat::from_rotation_y(actor.yaw()),
            );
            let pose = actor.pose(look, &placement.model.mesh.rig, self.params.moment.seconds);
            self.add_posed(&placement, look, pose, |placed| {
                placed.casts_shadow = !actor.casts_no_shadow;
                placed.instance.flags |= IS_CHARACTER;
            });
        }
    }

    fn add_posed(
        &mut self,
        placement: &Placement,
        look: &ModelLook,
        pose: Pose,
        finish: impl FnOnce(&mut PlacedMesh),
    ) {
        let (moment, registries) = (self.params.moment, (&mut self.cache.models, &mut self.cache.registry));
        if let Some(mut placed) = PlacedMesh::new(registries, placement, look, &pose, moment.seconds) {
            if !look.schedule.is_empty() {
                placed.instance.glow =
                    self.query.project.atmosphere_of(self.query.map).level(&look.schedule, moment.hour);
            }
            finish(&mut placed);
            self.posed.models.push((placed, pose));
        }
    }

    /// Gives their joints to the posed models near the view, whether or not they show. Their occluders then stay the same while
    /// the camera moves a little, and so do the bins that hold those.
    fn number_poses(&mut self) {
        let (Posed { models, joints }, near) = (&mut self.posed, snapped(self.area));
        for (placed, pose) in models
            .iter_mut()
            .filter(|(placed, pose)| !pose.is_rest() && placed.bounds.footprint().overlaps(near))
        {
            placed.instance.joints =
                joints.start_of(placed.model, &self.cache.models.entries[placed.model].model.mesh, pose);
        }
    }

    /// Culls the still props and the posed models, chooses their levels of detail, and sorts them into batches.
    fn batch_models<'a>(&mut self, still: impl Iterator<Item = &'a PlacedMesh>) {
        let frustum = Frustum::new(&self.params.projection);
        let (in_3d, entries) = (self.variant.in_3d, &self.cache.models.entries);
        // The flat view draws a model with the art's pixels.
        let scale = self.params.projection.scale() / self.scene.art_grid().side;
        let mut batches = HashMap::<_, Vec<MeshInstance>>::default();
        let (mut left, mut all_fit) = (self.items.budgets.models, true);
        let Posed { models, joints } = &mut self.posed;
        let rest = Pose::default();
        for (placed, pose) in
            models.iter().map(|(placed, pose)| (placed, pose)).chain(still.map(|placed| (placed, &rest)))
        {
            let extent = placed.extent(in_3d);
            let zoom = scale * frustum.nearness(extent);
            let pixels = placed.size * zoom;
            if pixels < 1.0 || !frustum.may_show(extent, Default::default()) {
                continue;
            }
            let Some(fewer) = left.checked_sub(1) else {
                all_fit = false;
                break;
            };
            left = fewer;
            let entry = &entries[placed.model];
            let level = entry.model.mesh.level_for(pixels);
            let mut instance = placed.instance;
            instance.flags |= (level as u32) << LEVEL_SHIFT;
            if instance.joints < 0.0 && !(entry.is_baked && pose.is_rest()) {
                instance.joints = joints.start_of(placed.model, &entry.model.mesh, pose);
            }
            let radius = zoom * if in_3d { extent.w } else { extent.z.max(extent.w) };
            let is_tiny = radius <= SMALL_RADIUS
                && radius * radius <= TINY_TRIANGLE * entry.model.mesh.triangles(level).len() as f32;
            batches.entry((placed.model, level, is_tiny)).or_default().push(instance);
        }
        let mut batches = Vec::from_iter(batches);
        batches.sort_by_key(|(key, _)| *key);
        let batches = batches.into_iter().map(|((model, level, has_tiny_triangles), instances)| MeshBatch {
            has_tiny_triangles,
            model: entries[model].model.clone(),
            level,
            instances,
        });
        self.scene.meshes.batches = batches.collect();
        if !all_fit {
            self.scene
                .add_note(format!("only {} of the models in view are drawn", self.items.budgets.models));
        }
    }

    /// Adds the occluders of the props in an area that never change. They must be the last of the static occluders.
    pub(super) fn add_still_model_occluders(&mut self, area: WorldRect, occluders: &mut Vec<Occluder>) {
        let props = self.shows_models().then(|| self.cache.props(self.query));
        let near = props.iter().flat_map(|props| props.near(area)).flat_map(|square| &square.still);
        let near = near.filter(|placed| placed.bounds.footprint().overlaps(area));
        let start = occluders.len();
        occluders.extend(near.filter_map(|placed| placed.occluder(&mut self.cache.models, None)));
        occluders[start..]
            .sort_by_key(|own| own.has(HAS_SHADOW_MAPS).then_some(std::cmp::Reverse(own.flags)));
    }

    pub(super) fn add_posed_model_occluders(&mut self, area: WorldRect, occluders: &mut Vec<Occluder>) {
        let Posed { models, joints } = &mut self.posed;
        for (placed, pose) in models
            .iter()
            .filter(|(placed, _)| placed.casts_shadow && placed.bounds.footprint().overlaps(area))
        {
            let (known, mesh) = (placed.instance.joints, &self.cache.models.entries[placed.model].model.mesh);
            let start = (!pose.is_rest())
                .then(|| if known < 0.0 { joints.start_of(placed.model, mesh, pose) } else { known });
            occluders.extend(placed.occluder(&mut self.cache.models, start));
        }
    }

    /// Hands the scene the joints and the table, which shadows may have added to.
    pub(super) fn finish_models(&mut self) {
        self.scene.meshes.joints = std::mem::take(&mut self.posed.joints.matrices);
        self.scene.meshes.table = Arc::clone(&self.cache.models.table);
        self.scene.has_gloss |= self.cache.models.has_gloss;
        if self.cache.models.is_full {
            self.scene.add_note("the map has so many different models that some cast no shadows".into());
        }
    }
}
