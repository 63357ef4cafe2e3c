//! Finds what differs between two flat, lit scenes.

use crate::world::lighting::bins::BinGrid;
use crate::world::lighting::scene_lights::PROBE_REACH;
use crate::world::view::cover;
use std::hash::{BuildHasher, Hash, Hasher};

use bytemuck::Pod;

use foldhash::quality::FixedState;
use glam::Vec2;

use crate::model::space::{CellRect, WorldRect};

use crate::render::gpu::layouts::meshes::{GpuMeshInstance, GpuVolume};
use crate::render::gpu::layouts::records::{GpuLamp, GpuLayer, GpuMood, GpuOccluder, GpuQuad};
use crate::render::gpu::layouts::sprites::{GpuEmitter, GpuSkyQuad};
use crate::render::gpu::layouts::uniforms::{FrameUniforms, GpuBinGrid};

use crate::world::lighting::lamps::Lamp;
use crate::world::lighting::occluder::Occluder;
use crate::world::scene::Scene;
use crate::world::view::damage::{self, Changes};

/// The side of the squares in which two scenes' quads are compared, in pixels of the picture.
const SQUARE_SIDE: f32 = 16.0;

fn hash_records<T: Pod>(hasher: &mut impl Hasher, records: impl Iterator<Item = T>) {
    bytemuck::cast_slice::<T, u8>(&Vec::from_iter(records)).hash(hasher);
}

/// The frame's uniforms, without the places of its tables.
fn settings_in_uniforms(scene: &Scene) -> FrameUniforms {
    let mut uniforms = FrameUniforms::from(scene);
    [uniforms.sun_bins, uniforms.occluder_bins, uniforms.wall_bins] = [GpuBinGrid::default(); 3];
    [uniforms.walker_sun_bins, uniforms.walker_bins] = [GpuBinGrid::default(); 2];
    (uniforms.lamp_bins.start, uniforms.extra_start, uniforms.beams, uniforms.first_walker) =
        Default::default();
    uniforms
}

/// A hash of the view, and of what only the passes after the light read.
pub fn shading_settings(scene: &Scene) -> u64 {
    let hasher = &mut FixedState::default().build_hasher();
    hash_records(hasher, std::iter::once(settings_in_uniforms(scene)));
    hash_records(hasher, scene.emitters.iter().map(GpuEmitter::from));
    hash_records(hasher, scene.sky.iter().map(GpuSkyQuad::from));
    hash_records(hasher, scene.volumes.iter().map(GpuVolume::from));
    hash_records(hasher, scene.additive.iter().map(GpuQuad::from));
    hasher.finish()
}

/// A hash of all that the art and its light depend on, other than the view's place and what [`between`] compares.
pub fn light_settings(scene: &Scene) -> u64 {
    let (hasher, lights, meshes) = (&mut FixedState::default().build_hasher(), &scene.lights, &scene.meshes);
    let mut own = settings_in_uniforms(scene);
    (own.clip_from_flat, own.clip_from_scene, own.centre, own.focus_height, own.piece_corner) =
        Default::default();
    (own.samples_corner, own.samples, own.art_corner, own.art_count) = Default::default();
    (own.lamp_bins, own.probes.corner, own.probes.count) = Default::default();
    let weather = &mut own.weather;
    (weather.cell_data_corner, weather.cell_data_size, weather.flame_count, weather.flames) =
        Default::default();
    hash_records(hasher, std::iter::once(own));
    hash_records(hasher, scene.layers.iter().map(GpuLayer::from));
    hash_records(hasher, lights.moods.iter().map(GpuMood::from));
    hash_records(hasher, scene.glow_levels.iter().copied());
    hash_records(hasher, meshes.joints.iter().map(|joint| joint.to_cols_array()));
    for batch in &meshes.batches {
        (std::sync::Arc::as_ptr(&batch.model), batch.level).hash(hasher);
        hash_records(hasher, batch.instances.iter().map(GpuMeshInstance::from));
    }
    let outlines = &lights.extra_words[..lights.beams[0] as usize];
    let flags = [scene.effects, scene.minifies, scene.has_shapes, scene.has_gloss, scene.has_weather];
    (outlines, flags, scene.surfaces, scene.features, &scene.notes, lights.lowest_ground.to_bits())
        .hash(hasher);
    hasher.finish()
}

/// The changes from one scene to another that has the same [`light_settings`].
pub fn between(old: &Scene, new: &Scene) -> Changes {
    // A lamp's place in the lists says nothing of its light, but a fill's is its outline.
    let lamp_record = |lamp: &Lamp| {
        GpuLamp::from(&Lamp {
            table: lamp.table * u32::from(lamp.corners > 0),
            sectors: lamp.sectors.min(1),
            shadow_id: 0,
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
    let areas =
        |grid: fn(&Scene) -> &BinGrid| [old, new].map(|scene| grid(scene).area(scene.projection.origin));
    let either =
        |[first, second]: [WorldRect; 2]| cover::around(first, second).chain(cover::around(second, first));
    let lamp_bins = areas(|scene| &scene.lights.lamp_bins);
    let mut binned = Vec::from_iter(either(lamp_bins));
    // The other bins cover at least what the lamps' do, but the outermost probes look further.
    let others = [areas(|scene| &scene.lights.sun_bins), areas(|scene| &scene.lights.occluder_bins)];
    let seen = areas(|scene| &scene.lights.probes);
    let in_reach =
        others.into_iter().flat_map(either).filter(|area| area.overlaps(seen[1].grown(PROBE_REACH)));
    binned.extend(in_reach);
    Changes {
        painted: repainted(old, new).chain(cells).collect(),
        binned,
        probed: either(seen).collect(),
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

/// The squares of the flat view that do not have the same quads in the same order.
fn repainted(old: &Scene, new: &Scene) -> impl Iterator<Item = WorldRect> {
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
    let changed = cover::disjoint(changed.map(|(square, _)| CellRect::single(square)), squares);
    changed.into_iter().map(move |squares| squares.in_world(side))
}
