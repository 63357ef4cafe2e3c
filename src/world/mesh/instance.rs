//! One copy of a model in one frame, and the lists of those that the renderer draws.

use crate::world::lighting::occluder::ANIMATED;
use crate::world::lighting::occluder::HAS_SHADOW_MAPS;
use crate::world::lighting::occluder::MESH_SIZE_SHIFT;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::registry::{ModelId, ModelRegistry};
use super::shadow_tree::NONE;
use crate::model::mesh::asset::Model;
use crate::model::mesh::bounds::Bounds;
use crate::model::mesh::look::{ModelLook, Shine};
use crate::model::mesh::placement::Placement;
use crate::model::mesh::rig::Pose;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::lighting::occluder::{MESH, Occluder};

// The flags of an instance. Its level of detail follows them.
pub const IS_CHARACTER: u32 = 1;
pub const HAS_OUTLINE: u32 = 2;
pub const LEVEL_SHIFT: u32 = 2;
/// A shine's bytes run from 0 up to this brightness.
pub const BRIGHTEST_SHINE: f32 = 2.0;

/// A model is small on the screen if it reaches at most this many pixels from its middle.
pub const SMALL_RADIUS: f32 = 40.0;

/// What the shaders know of one copy of a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshInstance {
    pub rotation: Quat,
    pub position: Vec3,
    pub scale: f32,
    pub ground: f32,
    /// Where the instance's matrices start among the frame's joints. It is negative if the vertices need none.
    pub joints: f32,
    pub materials: u32,
    /// What multiplies the materials' glow.
    pub glow: f32,
    /// The sheen's colour, and how far through its cycle it is.
    pub sheen: [u8; 4],
    pub rim: [u8; 4],
    pub flags: u32,
}

/// A copy of a model, before it has been culled.
#[derive(Clone, Copy, Debug)]
pub struct PlacedMesh {
    pub model: ModelId,
    pub instance: MeshInstance,
    pub bounds: Bounds,
    /// The model's longest side, in pixels.
    pub size: f32,
    pub casts_shadow: bool,
    /// Whether the model has so many still copies that it is worth its shadow maps.
    pub is_common: bool,
}

/// A shine's colour as bytes, and how far through its cycle it is. With `pulses`, the colour follows that cycle.
fn shine_at(shine: Option<&Shine>, seconds: f64, pulses: bool) -> [u8; 4] {
    shine.map_or([0; 4], |shine| {
        let phase = (seconds * f64::from(shine.rate)).rem_euclid(1.0);
        let level = if pulses { 0.65 + 0.35 * (TAU * phase).cos() as f32 } else { 1.0 };
        (255.0 * (shine.color.to_vec3() * shine.strength * level / BRIGHTEST_SHINE).extend(phase as f32))
            .round()
            .as_u8vec4()
            .into()
    })
}

impl PlacedMesh {
    /// A model in a pose, when the clock has run for `seconds`. Returns `None` if a number is not finite, or is far too large.
    pub fn new(
        (models, sprites): (&mut ModelRegistry, &mut SpriteRegistry),
        placement: &Placement,
        look: &ModelLook,
        pose: &Pose,
        seconds: f64,
    ) -> Option<Self> {
        let Placement { model, rotation, position, scale, ground } = *placement;
        let bounds = model.mesh.bounds_in(pose).transformed(&placement.matrix());
        if !bounds.min.abs().max(bounds.max.abs()).cmplt(Vec3::splat(1e9)).all() {
            return None;
        }
        let id = models.id_of(model, sprites);
        let instance = MeshInstance {
            rotation,
            position,
            scale,
            ground,
            joints: NONE,
            materials: models.entries[id].materials,
            glow: 1.0,
            sheen: shine_at(look.sheen.as_ref(), seconds, false),
            rim: shine_at(look.rim.as_ref(), seconds, true),
            flags: u32::from(!look.no_outline) * HAS_OUTLINE,
        };
        Some(Self {
            model: id,
            instance,
            bounds,
            size: model.mesh.longest_side() * scale,
            casts_shadow: true,
            is_common: false,
        })
    }

    /// How far the model reaches above its ground.
    pub fn height(&self) -> f32 {
        self.bounds.max.y - self.instance.ground
    }

    /// The bounds for culling, as [`Quad::extent`](crate::world::geometry::quad::Quad::extent) has them.
    #[inline]
    pub fn extent(&self, in_3d: bool) -> Vec4 {
        let (centre, half) = (self.bounds.centre(), self.bounds.size() / 2.0);
        if in_3d {
            return centre.extend(half.length());
        }
        Vec4::new(centre.x, centre.z - centre.y + self.instance.ground, half.x, half.y + half.z)
    }

    /// The occluder that leads rays to the model's shadow trees. `joints` is where the matrices of its pose start.
    pub fn occluder(&self, models: &mut ModelRegistry, joints: Option<f32>) -> Option<Occluder> {
        /// The share of the box round its base that a model is taken to fill, where it hides the sky.
        const COVER: u8 = 140;
        let MeshInstance { rotation, position, scale, .. } = self.instance;
        let trees = self.casts_shadow.then(|| models.shadow_trees(self.model, joints.is_some()))??;
        let has_maps = self.is_common && models.add_shadow_maps(self.model);
        let flags = MESH
            | (u32::from(joints.is_some()) * ANIMATED)
            | (u32::from(has_maps) * HAS_SHADOW_MAPS)
            | (u32::from(self.size.ceil() as u16) << MESH_SIZE_SHIFT);
        let mut occluder =
            Occluder::solid([self.bounds.min, self.bounds.max], flags, models.entries[self.model].color);
        occluder.color[3] = COVER;
        let column = models.table[trees as usize].truncate();
        Some(Occluder {
            picture: trees,
            pivot: position.xz(),
            to_picture: rotation.into(),
            picture_corner: Vec2::new(position.y, scale),
            base_depth: joints.unwrap_or(NONE),
            mount: Vec2::X * (column.truncate().length() + column.z) * scale,
            ..occluder
        })
    }
}

/// The instances of one level of detail of one model, which take one draw call.
#[derive(Clone)]
pub struct MeshBatch {
    pub model: Arc<Model>,
    pub level: usize,
    pub instances: Vec<MeshInstance>,
    /// Whether every instance is small on the screen, with only a few pixels for each triangle.
    pub has_tiny_triangles: bool,
}

impl MeshBatch {
    /// The triangles of all the instances.
    pub fn triangles(&self) -> usize {
        self.instances.len() * self.model.mesh.triangles(self.level).len()
    }
}

/// A frame's models.
#[derive(Clone, Default)]
pub struct Meshes {
    pub batches: Vec<MeshBatch>,
    pub joints: Vec<Affine3A>,
    /// The [registry's table](ModelRegistry::table).
    pub table: Arc<Vec<Vec4>>,
}
