//! Keeps the costly parts of the light from frame to frame, whatever the camera and the clock do.
//!
//! For each pixel of art that shows, and each point that a probe lights, the cache has a shadow mask for each steady light: which of
//! its rays pass everything but the walkers. A lamp may flicker or change its colour, and still keep its masks. For each probe, the
//! cache also has the horizon in each direction. `shaders/lighting/cache.wgsl` reads and writes the entries.

use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;
use glam::{IVec2, UVec2, Vec2, Vec3};

use crate::render::gpu::Gpu;
use crate::render::gpu::buffer::DynamicBuffer;
use crate::render::gpu::layouts::constants::{DRAFT_PROBE_DIRECTIONS, PROBE_DIRECTIONS};
use crate::render::gpu::layouts::declare::TEXEL_BYTES;
use crate::render::gpu::layouts::uniforms::{CacheTable, GpuLightCache};
use crate::world::art::sprite_registry::Revision;
use crate::world::lighting::bins::BinGrid;
use crate::world::lighting::occluder::Occluders;
use crate::world::scene::{Quality, Scene};

/// The most entries of one table. They fit wgpu's default limit for a buffer, and a view that needs more goes without.
const MOST_ENTRIES: u64 = (128 << 20) / TEXEL_BYTES as u64;
/// A table's sides are multiples of this, so that panning seldom changes them.
const SIDE_STEP: u32 = 16;
/// How many times as wide and as deep as the picture the ground of a 3D view is taken to be.
const GROUND_IN_3D: Vec2 = Vec2::new(1.15, 1.5);
/// A frame whose origin is further than this many pixels from the last one's shares little with it.
const FURTHEST_STEP: f32 = 256.0;

pub struct LightCache {
    pub samples: Table,
    pub probes: Table,
    pub lamp_signatures: DynamicBuffer,
    last: Option<LastFrame>,
    /// These count the changes of the occluders other than walkers, and the times that the sun has come to rest.
    occluder_id: u32,
    sun_id: u16,
}

/// What the last lit frame's shadows depended on, besides its lamps.
struct LastFrame {
    size: UVec2,
    /// The picture's place in a larger one. A draft's moves by less than a pixel as it pans.
    corner: Vec2,
    origin: Vec2,
    occluders: Occluders,
    sun: (Vec3, f32, BinGrid),
    was_sun_steady: bool,
}

/// Entries for the places of a lattice.
pub struct Table {
    pub buffer: wgpu::Buffer,
    size: UVec2,
}

impl Table {
    fn new(gpu: &Gpu, size: UVec2, entries: u64) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("light cache"),
            size: entries * TEXEL_BYTES as u64,
            usage: wgpu::BufferUsages::STORAGE,
            mapped_at_creation: false,
        });
        Self { buffer, size }
    }

    /// Makes room for at least `wanted` places, each with `layers` entries. The result has no size if they are too many.
    fn reserve(&mut self, gpu: &Gpu, wanted: UVec2, layers: u32, shift: IVec2) -> CacheTable {
        let entries = |size: UVec2| size.as_u64vec2().element_product() * u64::from(layers);
        let size = wanted.map(|side| side.next_multiple_of(SIDE_STEP));
        if entries(size) > MOST_ENTRIES {
            return CacheTable::default();
        }
        if wanted.cmpgt(self.size).any() || entries(self.size) * TEXEL_BYTES as u64 > self.buffer.size() {
            let grown = Some(size.max(self.size)).filter(|grown| entries(*grown) <= MOST_ENTRIES);
            *self = Self::new(gpu, grown.unwrap_or(size), entries(grown.unwrap_or(size)));
        }
        CacheTable { size: self.size, shift }
    }
}

impl LightCache {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            samples: Table::new(gpu, UVec2::ZERO, 1),
            probes: Table::new(gpu, UVec2::ZERO, 1),
            lamp_signatures: DynamicBuffer::storage(gpu, "lamp signatures"),
            last: None,
            occluder_id: 0,
            sun_id: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        self.samples.buffer.size() + self.probes.buffer.size()
    }

    /// Makes room for a scene's light, and returns how shaders find it. `art` is the atlas's revision, unless some art is left out.
    pub fn prepare(&mut self, gpu: &Gpu, scene: &Scene, art: Option<Revision>) -> GpuLightCache {
        let (lights, projection) = (&scene.lights, &scene.projection);
        self.lamp_signatures.reserve(gpu, 4 * u64::from(lights.lamp_bins.count.element_product()));
        let sun_id = if scene.is_lit() { self.follow(scene) } else { None };
        // A single picture follows on from nothing, and so never allocates the tables.
        let Some(sun_id) = sun_id.filter(|_| art.is_some() && !lights.occluders.is_empty()) else {
            return GpuLightCache::default();
        };
        let (samples, origin) = (&scene.samples, projection.origin.to_vec2());
        let samples = if scene.is_3d() {
            let ground = projection.size.as_vec2() / projection.scale().max(1.0) * GROUND_IN_3D;
            let shift = (origin * projection.scale().min(1.0)).round().as_ivec2();
            self.samples.reserve(gpu, ground.as_uvec2(), 1, shift)
        } else {
            let shift = (samples.corner - projection.flat_pixel(projection.origin)) / samples.side;
            self.samples.reserve(gpu, samples.count, 1, shift.round().as_ivec2())
        };
        let directions =
            if scene.quality == Quality::Draft { DRAFT_PROBE_DIRECTIONS } else { PROBE_DIRECTIONS };
        let shift = ((origin + lights.probes.corner) / lights.probes.side).floor().as_ivec2();
        let probes = self.probes.reserve(gpu, lights.probes.count + 1, 2 * (directions + 1), shift);
        // The flat view's origin seldom moves. With it in the keys, a kept shadow is exactly what tracing it again would give.
        let rounding = (!scene.is_3d()).then(|| origin.as_ivec2());
        // A model casts with a level of detail that follows its size on the screen.
        let detail = lights.has_meshes.then(|| [projection.scale(), scene.samples.side].map(f32::to_bits));
        let seed = FixedState::default().hash_one((art, scene.quality, rounding, detail)) as u32;
        GpuLightCache { samples, probes, seed, sun_id, occluder_id: self.occluder_id, padding: 0 }
    }

    /// Compares a lit scene with the last one. If it follows on from that, returns the sun's id, which is 0 while its shadows move.
    fn follow(&mut self, scene: &Scene) -> Option<u32> {
        let (projection, occluders) = (&scene.projection, &scene.lights.occluders);
        let (origin, sun_bins) = (projection.origin.to_vec2(), scene.lights.sun_bins);
        let sun_bins = BinGrid { corner: (origin + sun_bins.corner).round(), start: 0, ..sun_bins };
        let mut own = LastFrame {
            size: projection.size,
            corner: projection.place_in_picture().0,
            origin,
            occluders: occluders.clone(),
            sun: (scene.daylight.toward, scene.daylight.spread, sun_bins),
            was_sun_steady: false,
        };
        let last = self.last.take();
        let is_still = last.as_ref().is_some_and(|last| {
            Arc::ptr_eq(&last.occluders.fixed, &occluders.fixed)
                && last.occluders.split_moving().0 == occluders.split_moving().0
        });
        self.occluder_id = self.occluder_id.wrapping_add((!is_still).into());
        let sun_id = last.and_then(|last| {
            own.was_sun_steady = is_still && last.sun == own.sun;
            if own.was_sun_steady && !last.was_sun_steady {
                self.sun_id = self.sun_id % u16::MAX + 1;
            }
            let step = FURTHEST_STEP / projection.scale().min(1.0);
            (last.size == own.size
                && last.corner.abs_diff_eq(own.corner, 1.0)
                && last.origin.abs_diff_eq(origin, step))
            .then_some(u32::from(self.sun_id) * u32::from(own.was_sun_steady))
        });
        self.last = Some(own);
        sun_id
    }
}
