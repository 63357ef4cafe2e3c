//! Decides how much of a frame must be drawn again, by comparing its scene with the last one.
//!
//! The intermediate targets keep the last frame. While the view, the moment and the settings stay the same, as they do while a
//! designer paints with the clock paused, the passes up to the sky run only where something can have changed.

use crate::render::resources::targets::TargetPool;
use std::hash::{BuildHasher, Hash, Hasher};

use bytemuck::Pod;

use foldhash::quality::FixedState;
use glam::{UVec2, Vec2};

use crate::model::atmosphere::Look;
use crate::model::space::{CellRect, WorldRect};
use crate::render::gpu::layouts::constants::WORKGROUP_SIDE;
use crate::render::gpu::layouts::meshes::{GpuMeshInstance, GpuVolume};
use crate::render::gpu::layouts::records::{GpuLamp, GpuLayer, GpuMood, GpuOccluder, GpuQuad};
use crate::render::gpu::layouts::sprites::{GpuEmitter, GpuSkyQuad};
use crate::render::gpu::layouts::uniforms::{FrameUniforms, GpuBinGrid};
use crate::world::art::sprite_registry::Revision;
use crate::world::lighting::lamps::Lamp;
use crate::world::lighting::occluder::Occluder;
use crate::world::scene::Scene;
use crate::world::view::damage::{self, Changes, Damage};

/// The side of the squares in which two scenes' quads are compared, in pixels of the picture.
const SQUARE_SIDE: f32 = 16.0;

/// A rectangle of pixels, samples or probes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Window {
    pub corner: UVec2,
    pub size: UVec2,
}

/// The rectangles that a frame's passes run over. The two of pixels share a corner, and so do the two of samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Redraw {
    /// Whether the targets keep the last frame outside these.
    pub is_partial: bool,
    pub probes: Window,
    /// Where the art and its light are drawn.
    pub lit_pixels: Window,
    pub lit_samples: Window,
    /// Where the picture is shaded, and things are blended over it.
    pub shaded_pixels: Window,
    pub shaded_samples: Window,
}

impl Window {
    /// The whole workgroups between two corners, out of `count`.
    fn between([low, high]: [Vec2; 2], count: UVec2) -> Self {
        let corner = (low.as_uvec2() / WORKGROUP_SIDE * WORKGROUP_SIDE).min(count);
        let end =
            high.ceil().as_uvec2().min(count).map(|side| side.next_multiple_of(WORKGROUP_SIDE)).min(count);
        Self { corner, size: end.saturating_sub(corner) }
    }
}

impl Redraw {
    pub fn whole(scene: &Scene) -> Self {
        let [probes, pixels, samples] =
            [scene.lights.probes.count + 1, scene.projection.size, scene.samples.count]
                .map(|size| Window { corner: UVec2::ZERO, size });
        Self {
            is_partial: false,
            probes,
            lit_pixels: pixels,
            lit_samples: samples,
            shaded_pixels: pixels,
            shaded_samples: samples,
        }
    }

    /// The fraction of the picture that is drawn.
    pub fn share_of(&self, scene: &Scene) -> f32 {
        (self.shaded_pixels.size.as_vec2() / scene.projection.size.as_vec2()).element_product()
    }

    fn of_damage(scene: &Scene, damage: Damage) -> Self {
        let (projection, grid, probes) = (&scene.projection, &scene.samples, &scene.lights.probes);
        let window = |area: Option<WorldRect>, count: UVec2, place: &dyn Fn(_) -> Vec2| {
            area.map_or(Window::default(), |area| Window::between([area.min, area.max].map(place), count))
        };
        let pixels = |area| window(area, projection.size, &|point| projection.flat_pixel(point));
        let samples = |area| {
            window(area, grid.count, &|point| (projection.flat_pixel(point) - grid.corner) / grid.side)
        };
        Self {
            is_partial: true,
            probes: window(damage.probes, probes.count + 1, &|point| {
                (point - projection.origin - probes.corner) / probes.side
            }),
            lit_pixels: pixels(damage.lit),
            lit_samples: samples(damage.lit),
            shaded_pixels: pixels(damage.shaded),
            shaded_samples: samples(damage.shaded),
        }
    }
}

/// The last frame, if it was of a kind that can be drawn again in part.
#[derive(Default)]
pub struct LastFrame(Option<(Scene, Revision)>);

impl LastFrame {
    /// Replaces the last frame with a scene whose art is at `revision`, and returns what must be drawn of it.
    pub fn replace(&mut self, scene: &Scene, revision: Revision, targets: &TargetPool) -> Redraw {
        let size = scene.projection.size;
        // A frame of another size has targets of its own, and only a lit one writes to the probes that all sizes share.
        if !scene.is_lit() && self.0.as_ref().is_some_and(|(last, _)| last.projection.size != size) {
            return Redraw::whole(scene);
        }
        self.0.take_if(|_| !targets.has_size(size));
        // The depth of field blurs the whole scene in place.
        let is_kept = scene.look == Look::Lit
            && scene.debug.is_none()
            && !scene.is_3d()
            && scene.blur_radii() == Vec2::ZERO;
        let last = std::mem::replace(&mut self.0, is_kept.then(|| (scene.clone(), revision)));
        match last.filter(|(last, own)| {
            is_kept
                && *own == revision
                && last.seconds == scene.seconds
                && settings_hash(last) == settings_hash(scene)
        }) {
            Some((last, _)) => Redraw::of_damage(scene, Damage::new(scene, &changes_between(&last, scene))),
            None => Redraw::whole(scene),
        }
    }
}

fn hash_records<T: Pod>(hasher: &mut impl Hasher, records: impl Iterator<Item = T>) {
    bytemuck::cast_slice::<T, u8>(&Vec::from_iter(records)).hash(hasher);
}

/// A hash of everything that reaches the GPU, other than the quads, the lamps, the occluders, their bins and the cell data.
fn settings_hash(scene: &Scene) -> u64 {
    let (hasher, lights, meshes) = (&mut FixedState::default().build_hasher(), &scene.lights, &scene.meshes);
    let mut uniforms = FrameUniforms::from(scene);
    [uniforms.sun_bins, uniforms.occluder_bins, uniforms.wall_bins] = [GpuBinGrid::default(); 3];
    (uniforms.lamp_bins.start, uniforms.extra_start, uniforms.beams) = Default::default();
    hash_records(hasher, std::iter::once(uniforms));
    hash_records(hasher, scene.layers.iter().map(GpuLayer::from));
    hash_records(hasher, lights.moods.iter().map(GpuMood::from));
    hash_records(hasher, scene.emitters.iter().map(GpuEmitter::from));
    hash_records(hasher, scene.sky.iter().map(GpuSkyQuad::from));
    hash_records(hasher, scene.volumes.iter().map(GpuVolume::from));
    hash_records(hasher, scene.additive.iter().map(GpuQuad::from));
    hash_records(hasher, scene.glow_levels.iter().copied());
    hash_records(hasher, meshes.joints.iter().map(|joint| joint.to_cols_array()));
    for batch in &meshes.batches {
        (std::sync::Arc::as_ptr(&batch.model), batch.level).hash(hasher);
        hash_records(hasher, batch.instances.iter().map(GpuMeshInstance::from));
    }
    let outlines = &lights.extra_words[..lights.beams[0] as usize];
    let flags = [scene.effects, scene.minifies, scene.has_shapes, scene.has_gloss, scene.has_weather];
    (
        outlines,
        flags,
        scene.surfaces,
        scene.features,
        scene.cell_data.cells,
        &scene.notes,
        lights.lowest_ground.to_bits(),
    )
        .hash(hasher);
    hasher.finish()
}

fn changes_between(old: &Scene, new: &Scene) -> Changes {
    // A lamp's place in the lists says nothing of its light, but a fill's is its outline.
    let lamp_record = |lamp: &Lamp| {
        GpuLamp::from(&Lamp {
            table: lamp.table * u32::from(lamp.corners > 0),
            sectors: lamp.sectors.min(1),
            walkers: [0; 2],
            walker_mask: lamp.walker_mask.min(1),
            ..*lamp
        })
    };
    let [before, after] = [old, new].map(|scene| &scene.lights.occluders);
    let mut occluders: Vec<Occluder> = difference([&before.moving, &after.moving], GpuOccluder::from);
    if !std::sync::Arc::ptr_eq(&before.fixed, &after.fixed) {
        occluders.extend(difference([&before.fixed, &after.fixed], GpuOccluder::from));
    }
    let cells = Some(old.cell_data.difference(&new.cell_data)).filter(|cells| !cells.is_empty());
    let cells = cells.map(|cells| cells.grown(1).in_world(new.tile_size));
    Changes {
        painted: repainted(old, new).into_iter().chain(cells).reduce(WorldRect::union),
        lamps: difference([&old.lights.lamps, &new.lights.lamps], lamp_record),
        occluders,
    }
}

/// The items that one of two lists has more often than the other.
fn difference<'a, T: Copy, R: Pod>(lists: [&'a [T]; 2], record_of: impl Fn(&'a T) -> R) -> Vec<T> {
    let mut counts = foldhash::HashMap::<u64, (i32, &T)>::default();
    for (list, step) in lists.into_iter().zip([1, -1]) {
        for item in list {
            let key = FixedState::default().hash_one(bytemuck::bytes_of(&record_of(item)));
            counts.entry(key).or_insert((0, item)).0 += step;
        }
    }
    counts.into_values().filter(|(count, _)| *count != 0).map(|(_, item)| *item).collect()
}

/// Bounds on the squares of the flat view that do not have the same quads in the same order.
fn repainted(old: &Scene, new: &Scene) -> Option<WorldRect> {
    let side = Vec2::splat(SQUARE_SIDE / new.projection.scale());
    let squares = new.projection.flat_area().grown(SQUARE_SIDE).cells(side);
    let [before, after] = [old, new].map(|scene| {
        let mut hashes = vec![0_u64; squares.area() as usize];
        for (depth_use, quad) in scene.quads() {
            let covered = damage::flat_area_of(quad, scene).cells(side).intersection(squares);
            if !covered.is_empty() {
                let own =
                    FixedState::default().hash_one((depth_use, bytemuck::bytes_of(&GpuQuad::from(quad))));
                for square in covered.cells() {
                    let hash = &mut hashes
                        [((square.y - squares.y) * squares.width as i32 + square.x - squares.x) as usize];
                    *hash = FixedState::default().hash_one((*hash, own));
                }
            }
        }
        hashes
    });
    let changed = squares.cells().zip(before.iter().zip(&after)).filter(|(_, (old, new))| old != new);
    changed
        .map(|(square, _)| CellRect::single(square))
        .reduce(CellRect::union)
        .map(|squares| squares.in_world(side))
}
