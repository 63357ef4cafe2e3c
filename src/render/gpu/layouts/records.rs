//! The records that shaders read from tables: quads, layers, atlas slots, lamps and occluders.

use glam::UVec2;
use glam::{UVec4, Vec2, Vec3, Vec4};

use super::constants::QUAD_FACE_SHIFT;
use super::constants::{LAMP_SHADOW_ID_SHIFT, LAYER_IS_ROOF, LAYER_IS_SELF_LIT, LAYER_IS_SMOOTH};
use super::constants::{
    MATERIAL_CHARACTER, QUAD_HAS_SHORE, QUAD_INDEX_BITS, QUAD_IS_CLIPPED, QUAD_IS_LOOSE, QUAD_IS_MIRRORED,
    QUAD_IS_ROUND, QUAD_MATERIAL_SHIFT, QUAD_SEEN_FROM_ABOVE, QUAD_SURFACE_MAP_SHIFT, QUAD_WALL_ALONG_X,
    QUAD_WALL_ALONG_Z,
};
use super::declare::gpu_struct;
use crate::world::art::picture::ArtFlags;
use crate::world::atmosphere::moods::LocalMood;
use crate::world::edge::terrain::TerrainSample;
use crate::world::geometry::quad::Quad;
use crate::world::lighting::lamps::Lamp;
use crate::world::lighting::occluder::Occluder;
use crate::world::scene::LayerStyle;

/// The most quads that the visibility buffer can tell apart. A frame with more is drawn in several draw lists.
pub const MAX_INDEXED_QUADS: u32 = (1 << QUAD_INDEX_BITS) - 1;

gpu_struct! {
    /// A [`Quad`], in world pixels.
    GpuQuad as QuadRecord in Table from(quad: Quad) {
        flat_corner: Vec2,
        flat_across: Vec2,
        /// Zero for a quad that the flat view does not have.
        flat_down: Vec2 = if quad.flags.is_cladding { Vec2::ZERO } else { quad.flat_down },
        corner: Vec3,
        across: Vec3,
        down: Vec3,
        pivot: Vec3,
        repeat: Vec2,
        /// Two fractions, for `unpack2x16unorm`.
        turn: u32 = pack_pair(quad.turn.map(|share| (share * f32::from(u16::MAX)).round() as u32)),
        /// The picture's id, below the `FACE_` bits.
        picture: u32 = quad.picture | (0..).zip(quad.flags.face.into_iter().chain(quad.flags.hidden_sides)).map(|(bit, is_set)| u32::from(is_set) << (QUAD_FACE_SHIFT + bit)).sum::<u32>(),
        /// The layer and the opacity, from [`pack_pair`].
        layer_and_opacity: u32 = pack_pair([quad.layer.into(), quad.opacity.into()]),
        /// The `QUAD_` bits, with the material among them, below one more than the surface map's id.
        flags: u32 = pack_flags(quad.flags) | (quad.surface_map.map_or(0, |id| id + 1) << QUAD_SURFACE_MAP_SHIFT),
        /// Four corners, for `unpack2x16unorm`.
        outline: UVec4 = quad.outline.0.map(|corner| pack_pair(corner.map(u32::from))).into(),
    }
}

fn pack_flags(flags: ArtFlags) -> u32 {
    let material = if flags.is_character { MATERIAL_CHARACTER } else { flags.material as u32 };
    (material << QUAD_MATERIAL_SHIFT)
        | (u32::from(flags.is_seen_from_above) * QUAD_SEEN_FROM_ABOVE)
        | (u32::from(flags.has_shore) * QUAD_HAS_SHORE)
        | (u32::from(flags.is_loose) * QUAD_IS_LOOSE)
        | (u32::from(flags.is_clipped) * QUAD_IS_CLIPPED)
        | (u32::from(flags.is_round) * QUAD_IS_ROUND)
        | (u32::from(flags.is_mirrored) * QUAD_IS_MIRRORED)
        | (u32::from(flags.room_wall[0]) * QUAD_WALL_ALONG_Z)
        | (u32::from(flags.room_wall[1]) * QUAD_WALL_ALONG_X)
}

gpu_struct! {
    /// A [`LayerStyle`].
    GpuLayer as LayerStyle in Table from(layer: LayerStyle) {
        color: Vec4,
        shift: Vec2,
        rank: f32,
        /// The `LAYER_` bits.
        flags: u32 = (u32::from(layer.is_roof) * LAYER_IS_ROOF) | (u32::from(layer.is_smooth) * LAYER_IS_SMOOTH) | (u32::from(layer.is_self_lit) * LAYER_IS_SELF_LIT),
    }
}

gpu_struct! {
    /// Where a picture's current frame is in the atlas.
    #[derive(PartialEq)]
    AtlasSlot as AtlasSlot in Table {
        /// The top left texel, from [`pack_pair`].
        corner: u32,
        /// The size in texels, from [`pack_pair`]. A picture of size 0 draws nothing.
        size: u32,
        page: u32,
        /// For art, the id of its normal picture, which its emissive and relief pictures follow; 0 if it has none.
        /// For an emissive picture, the bits of its brightness as an `f32`.
        surfaces: u32,
    }
}

/// Packs two 16-bit numbers, as `unpack_pair` in `shaders/common/atlas.wgsl` expects them.
pub fn pack_pair([low, high]: [u32; 2]) -> u32 {
    low | high << u16::BITS
}

gpu_struct! {
    /// A [`Lamp`], relative to the projection's origin.
    GpuLamp as Lamp in Table from(lamp: Lamp) {
        ground: Vec3,
        radius: f32,
        color: Vec3,
        height: f32,
        light: Vec3,
        strength: f32,
        aim: Vec3,
        half_cone: f32,
        pane: Vec2,
        spread: f32,
        shape: u32 = lamp.shape as u32,
        table: u32,
        sectors: u32,
        flare: f32,
        /// From the low bits up: the `CHANNEL_` bits of what the lamp does not touch, the `LAMP_` bits, and the shadow id.
        flags: u32 = lamp.flags | lamp.shadow_id << LAMP_SHADOW_ID_SHIFT,
        /// One byte for each sample.
        falloff: UVec4 = bytemuck::cast(lamp.falloff),
        pattern: u32,
        pattern_size: f32,
        pattern_strength: f32,
        corners: u32,
        glass: Vec3,
        glass_reach: f32,
        beam: f32,
        walkers: UVec2,
        walker_mask: u32,
    }
}

gpu_struct! {
    /// A [`LocalMood`].
    GpuMood as Mood in Table from(mood: LocalMood) {
        low: Vec2,
        high: Vec2,
        outline: u32,
        corners: u32,
        feather: f32,
        is_indoors: u32,
        sky: Vec3,
        has_light: f32,
        sun: Vec3,
        has_fog: f32,
        fog_color: Vec3,
        fog: f32,
        fog_height: f32,
        fog_level: f32,
        padding: Vec2 = Vec2::ZERO,
    }
}

gpu_struct! {
    /// A [`Occluder`], in world pixels.
    GpuOccluder as Occluder in Table from(occluder: Occluder) {
        low: Vec3,
        /// The `OCCLUDER_` bits.
        flags: u32,
        high: Vec3,
        picture: u32,
        slope: Vec2,
        pivot: Vec2,
        to_picture: Vec4,
        picture_corner: Vec2,
        /// Four bytes, for `unpack4x8unorm`.
        color: u32 = u32::from_le_bytes(occluder.color),
        base_depth: f32,
        /// From [`pack_bounds`]. Most rays miss, and read only this texel.
        bounds: UVec4 = pack_bounds(occluder.bounds()),
    }
}

/// A box in four words, rounded outward: its west, its north, its width and depth, and its bottom and top. The last two words hold
/// the upper halves of two floats each. `bounds_of` in `shaders/lighting/trace.wgsl` unpacks them.
fn pack_bounds([low, high]: [Vec3; 2]) -> UVec4 {
    /// The box grows by this many pixels, for the rounding of world coordinates.
    const SLACK: f32 = 0.03;
    let (low, high) = (low - SLACK, high + SLACK);
    let rounded_up = |value: f32| (value.to_bits() + if value > 0.0 { 0xffff } else { 0 }) >> u16::BITS;
    let [size, heights] =
        [[high.x - low.x, high.z - low.z], [-low.y, high.y]].map(|pair| pack_pair(pair.map(rounded_up)));
    UVec4::new(low.x.to_bits(), low.z.to_bits(), size, heights)
}

gpu_struct! {
    /// A [`TerrainSample`].
    GpuTerrainSample as TerrainSample in Table from(sample: TerrainSample) {
        height: f32,
        /// Red, green and blue, for `unpack4x8unorm`.
        color: u32 = u32::from_le_bytes(sample.color.extend(0.0).round().as_u8vec4().into()),
        /// The shares of water, woods, fields and canopy, for `unpack4x8unorm`.
        cover: u32 = u32::from_le_bytes([sample.water, sample.woods, sample.fields, sample.canopy].map(|share| (share * 255.0).round() as u8)),
        padding: u32 = 0,
    }
}

gpu_struct! {
    /// One ring of the landscape's clipmap.
    GpuRing as Ring in Table {
        /// The north-west corner, relative to the projection's origin.
        corner: Vec2,
        spacing: f32,
        padding: u32,
    }
}
