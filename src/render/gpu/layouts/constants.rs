//! Every number that Rust and WGSL must agree on. Shaders import them as `generated/constants`.

use crate::model::art::tileset::Material;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::particle::{PALETTE_COLORS, Sprite};
use crate::model::atmosphere::post::{BloomSource, ToneMap};
use crate::model::items::light::LightShape;
use crate::model::items::volume::VolumeKind;
use crate::model::lighting::channels::Channels;
use crate::model::map::edge::EdgeKind;
use crate::model::mesh::geometry::Wrap;
use crate::world::art::picture;
use crate::world::atmosphere::cell_data;
use crate::world::atmosphere::emitter::ParticlePlacement;
use crate::world::atmosphere::sky::quad::SkyShape;
use crate::world::edge::clipmap;
use crate::world::geometry::batch;
use crate::world::geometry::ground::grass;
use crate::world::geometry::pose;
use crate::world::lighting::lamps;
use crate::world::lighting::{lamp_sectors, occluder, scene_lights};
use crate::world::mesh::shadow_maps;
use crate::world::mesh::{instance, registry};
use crate::world::scene::DebugView;
use crate::world::scene::DepthUse;
use crate::world::shape::surface_map;
use crate::world::view::culling;
use crate::world::view::cutaway;
use crate::world::view::damage;
use crate::world::view::{depth_sort, draw_list, relief};

/// Declares constants for both languages. Their type is `u32` or `f32`, which both spell alike.
macro_rules! shared_constants {
    ($($(#[$meta:meta])* $name:ident: $type:ident = $value:expr;)*) => {
        $($(#[$meta])* pub const $name: $type = $value;)*

        /// The source of the module `generated/constants`.
        pub fn to_wgsl() -> String {
            [$(format!("const {}: {} = {:?};\n", stringify!($name), stringify!($type), $name)),*].concat()
        }
    };
}

shared_constants! {
    /// The side of a workgroup, in the compute passes that run over a picture.
    WORKGROUP_SIDE: u32 = 8;
    PARTICLES_PER_WORKGROUP: u32 = 64;
    PROBES_PER_WORKGROUP: u32 = 8;
    /// The directions in which a probe looks.
    PROBE_DIRECTIONS: u32 = 20;
    DRAFT_PROBE_DIRECTIONS: u32 = 8;
    /// The lights whose shadows an entry of the light cache holds: the sun, and some lamps of a bin.
    CACHED_LIGHTS: u32 = 20;

    /// The width of a table of single words, and of a table of larger records. Both are powers of two.
    WORDS_PER_ROW: u32 = 4096;
    RECORDS_PER_ROW: u32 = 512;

    /// The side of the noise texture, in texels. It is a power of two.
    NOISE_SIDE: u32 = 256;

    /// The bits in which the visibility buffer holds one more than a quad's index.
    QUAD_INDEX_BITS: u32 = 19;

    // The bits of a quad record's `flags`. `QUAD_BENDS` is set by the vertex shader.
    QUAD_SEEN_FROM_ABOVE: u32 = 1;
    QUAD_MATERIAL_SHIFT: u32 = 1;
    MATERIAL_MASK: u32 = 15;
    QUAD_HAS_SHORE: u32 = 1 << 5;
    QUAD_IS_LOOSE: u32 = 1 << 6;
    QUAD_BENDS: u32 = 1 << 7;
    QUAD_IS_CLIPPED: u32 = 1 << 8;
    QUAD_IS_ROUND: u32 = 1 << 9;
    QUAD_IS_MIRRORED: u32 = 1 << 10;
    QUAD_WALL_ALONG_Z: u32 = 1 << 11;
    QUAD_WALL_ALONG_X: u32 = 1 << 12;
    QUAD_SURFACE_MAP_SHIFT: u32 = 13;
    /// Above this many bits, a quad record's `picture` has the `FACE_` bits.
    QUAD_FACE_SHIFT: u32 = 27;
    FACE_OF_SHAPE: u32 = 1;
    FACE_JOINS_FIRST: u32 = 2;
    FACE_JOINS_LAST: u32 = 4;
    FACE_HIDES_FRONT: u32 = 8;
    FACE_HIDES_BACK: u32 = 16;
    DEPTH_NONE: u32 = DepthUse::None as u32;
    DEPTH_LYING: u32 = DepthUse::Lying as u32;
    DEPTH_UPRIGHT: u32 = DepthUse::Upright as u32;
    DEPTH_RELIEF: u32 = DepthUse::Relief as u32;
    DEPTH_BEHIND: u32 = DepthUse::Behind as u32;
    DEPTH_SORTED: u32 = DepthUse::Sorted as u32;

    RELIEF_DEEPEST: f32 = crate::model::art::relief::DEEPEST;
    RELIEF_PATCH_SIDE: u32 = relief::PATCH_SIDE;
    RELIEF_LEAST_ZOOM: f32 = relief::ZOOM[0];
    RELIEF_FULL_ZOOM: f32 = relief::ZOOM[1];
    GRASS_MASK_SIDE: u32 = grass::MASK_SIDE;

    // The flags of a model's instance, and of its material.
    MESH_IS_CHARACTER: u32 = instance::IS_CHARACTER;
    MESH_HAS_OUTLINE: u32 = instance::HAS_OUTLINE;
    MESH_LEVEL_SHIFT: u32 = instance::LEVEL_SHIFT;
    MESH_BRIGHTEST_SHINE: f32 = instance::BRIGHTEST_SHINE;
    /// The triangles of a crowd that one workgroup rasterises, and the most pixels that one may span.
    CROWD_THREADS: u32 = 32;
    CROWD_WIDEST: i32 = 4 * instance::SMALL_RADIUS as i32;
    MESH_IS_SHARP: u32 = registry::IS_SHARP;
    MESH_GLOWS_IN_OWN_COLOR: u32 = registry::GLOWS_IN_OWN_COLOR;
    MESH_HAS_HOLES: u32 = registry::HAS_HOLES;
    MESH_WRAP_SHIFT: u32 = registry::WRAP_SHIFT;
    MESH_KIND_SHIFT: u32 = registry::KIND_SHIFT;
    WRAP_CLAMP: u32 = Wrap::Clamp as u32;
    WRAP_MIRROR: u32 = Wrap::Mirror as u32;

    VOLUME_FLAME: u32 = VolumeKind::Flame as u32;
    VOLUME_SMOKE: u32 = VolumeKind::Smoke as u32;
    VOLUME_SHIELD: u32 = VolumeKind::Shield as u32;
    VOLUME_PORTAL: u32 = VolumeKind::Portal as u32;

    // The bits of a layer style's `flags`.
    LAYER_IS_ROOF: u32 = 1;
    LAYER_IS_SMOOTH: u32 = 2;
    LAYER_IS_SELF_LIT: u32 = 4;

    // The bits of an overlay sprite's `flags`.
    OVERLAY_IS_ADDITIVE: u32 = 1;
    OVERLAY_IS_SMOOTH: u32 = 2;
    /// The side of the tiles in which compute shaders rasterise, in pixels. Each pixel has a thread.
    TILE_SIDE: u32 = 16;
    TILE_THREADS: u32 = TILE_SIDE * TILE_SIDE;
    CLUSTER_QUADS: u32 = batch::CLUSTER_QUADS;
    CULLING_SLACK: f32 = culling::SLACK;
    /// The first word after the dispatches, among the counts of `shaders/quads/clusters.wgsl`.
    QUAD_COUNTS: u32 = 8;

    // The depth queue, and the bits of an entry's `flags`.
    MOST_QUEUED: u32 = draw_list::MOST_QUEUED as u32;
    QUEUE_THREADS: u32 = 64;
    QUEUE_TIE: f32 = depth_sort::TIE_PX;
    QUEUE_COVER: f32 = depth_sort::COVER_PX;
    QUEUED_UNDER: u32 = 1;
    QUEUED_OVER: u32 = 2;
    QUEUED_COVERS: u32 = 4;
    QUEUED_PLAYER: u32 = 8;
    QUEUED_ELEVATED: u32 = 16;
    QUEUED_IN_REGION: u32 = 32;

    CUTAWAY_STUB_HEIGHT: f32 = cutaway::STUB_HEIGHT;
    SURFACE_MAP_STEPS: f32 = surface_map::STEPS_PER_PIXEL;
    SURFACE_MAP_ZERO: f32 = surface_map::ZERO;
    /// The `opacity` of a quad record that is fully opaque.
    QUAD_OPAQUE: f32 = u16::MAX as f32;
    CARD_LEAN: f32 = pose::CARD_LEAN;
    SHORE_GREEN_WEIGHT: f32 = picture::SHORE_GREEN_WEIGHT;

    MATERIAL_WATER: u32 = Material::Water as u32;
    MATERIAL_DEEP_WATER: u32 = Material::DeepWater as u32;
    MATERIAL_GRASS: u32 = Material::Grass as u32;
    MATERIAL_FOLIAGE: u32 = Material::Foliage as u32;
    MATERIAL_FIRE: u32 = Material::Fire as u32;
    MATERIAL_GLASS: u32 = Material::Glass as u32;
    MATERIAL_METAL: u32 = Material::Metal as u32;
    MATERIAL_POLISHED: u32 = Material::Polished as u32;
    /// The roofs of indoor zones, and characters, take the last two material codes, which no tile has.
    MATERIAL_ROOF: u32 = MATERIAL_MASK - 1;
    MATERIAL_CHARACTER: u32 = MATERIAL_MASK;

    OCCLUDER_MASKED: u32 = occluder::MASKED;
    OCCLUDER_TURNS: u32 = occluder::TURNS;
    OCCLUDER_RIDGED: u32 = occluder::RIDGED;
    OCCLUDER_GROUND: u32 = occluder::GROUND;
    OCCLUDER_DECK: u32 = occluder::DECK;
    OCCLUDER_LINK: u32 = occluder::LINK;
    OCCLUDER_BUILDING: u32 = occluder::BUILDING;
    OCCLUDER_GLASS: u32 = occluder::GLASS;
    OCCLUDER_PART: u32 = occluder::PART;
    OCCLUDER_HIPPED: u32 = occluder::HIPPED;
    OCCLUDER_ROUND: u32 = occluder::ROUND;
    OCCLUDER_SHEET: u32 = occluder::SHEET;
    OCCLUDER_MESH: u32 = occluder::MESH;
    OCCLUDER_HAS_SHADOW_MAPS: u32 = occluder::HAS_SHADOW_MAPS;
    OCCLUDER_ANIMATED: u32 = occluder::ANIMATED;
    /// For bounced light and in the air, a model that is fewer light samples long than this is a plain column.
    SMALL_MODEL: f32 = 64.0;
    SHADOW_MAP_DIRECTIONS: f32 = shadow_maps::DIRECTIONS as f32;
    SHADOW_MAP_SIDE: f32 = shadow_maps::SIDE as f32;
    OCCLUDER_MESH_SIZE_SHIFT: u32 = occluder::MESH_SIZE_SHIFT;

    // An entry of a lamp's sector list: an occluder's index, below its distance from the lamp.
    OCCLUDER_INDEX_BITS: u32 = lamp_sectors::OCCLUDER_INDEX_BITS;
    OCCLUDER_INDEX_MASK: u32 = lamp_sectors::OCCLUDER_INDEX_MASK;
    OCCLUDER_DISTANCE_STEPS: f32 = lamp_sectors::DISTANCE_STEPS as f32;
    MIRROR_REACH: f32 = damage::MIRROR_REACH;
    PROBE_REACH: f32 = scene_lights::PROBE_REACH;

    // The encoding of the cell data texture's bytes.
    CELL_SHALLOW_WATER: f32 = cell_data::SHALLOW_WATER as f32;
    CELL_DEEP_WATER: f32 = cell_data::DEEP_WATER as f32;
    CELL_SNOW_ZERO: f32 = cell_data::SNOW_ZERO as f32;
    CELL_FOG_LEVEL_ZERO: f32 = cell_data::FOG_LEVEL_ZERO as f32;
    CELL_FOG_LEVEL_STEP: f32 = cell_data::FOG_LEVEL_STEP as f32;

    PALETTE_LENGTH: u32 = PALETTE_COLORS as u32;
    /// The `parent` of an emitter that is not a splash.
    NO_PARENT: u32 = u32::MAX;
    /// The `debug_view` of a frame that shows none.
    DEBUG_NONE: u32 = 0;
    DEBUG_HEIGHT: u32 = DebugView::Height as u32;
    DEBUG_NORMAL: u32 = DebugView::Normal as u32;
    DEBUG_LIGHT: u32 = DebugView::Light as u32;
    DEBUG_SHADOW: u32 = DebugView::Shadow as u32;
    DEBUG_BOUNCE: u32 = DebugView::Bounce as u32;
    DEBUG_LIGHTS: u32 = DebugView::Lights as u32;
    DEBUG_LIGHT_MAP: u32 = DebugView::LightMap as u32;
    DEBUG_GLOW: u32 = DebugView::Glow as u32;
    DEBUG_WIREFRAME: u32 = DebugView::Wireframe as u32;
    DEBUG_QUADS: u32 = DebugView::Quads as u32;
    DEBUG_MESH_LEVELS: u32 = DebugView::MeshLevels as u32;
    DEBUG_OCCLUSION: u32 = DebugView::Occlusion as u32;

    EDGE_FOG: u32 = EdgeKind::Fog as u32;
    EDGE_DARKNESS: u32 = EdgeKind::Darkness as u32;
    RING_CELLS: u32 = clipmap::RING_CELLS;

    LOOK_ART: u32 = Look::Art as u32;
    LOOK_CLASSIC: u32 = Look::Classic as u32;
    LOOK_LIT: u32 = Look::Lit as u32;

    LIGHT_POINT: u32 = LightShape::Point as u32;
    LIGHT_SPOT: u32 = LightShape::Spot as u32;
    LIGHT_WINDOW: u32 = LightShape::Window as u32;
    LIGHT_FILL: u32 = LightShape::Fill as u32;
    LAMP_NEGATIVE: u32 = lamps::NEGATIVE;
    LAMP_HAS_FALLOFF: u32 = lamps::HAS_FALLOFF;
    LAMP_HAS_PATTERN: u32 = lamps::HAS_PATTERN;
    LAMP_NO_HALO: u32 = lamps::NO_HALO;
    LAMP_SHADOW_ID_SHIFT: u32 = lamps::SHADOW_ID_SHIFT;
    FALLOFF_SAMPLES: u32 = lamps::FALLOFF_SAMPLES as u32;
    CHANNEL_GROUND: u32 = Channels::GROUND;
    CHANNEL_SCENERY: u32 = Channels::SCENERY;
    CHANNEL_CHARACTERS: u32 = Channels::CHARACTERS;
    CHANNEL_WATER: u32 = Channels::WATER;

    TONE_MAP_KEEP_HUE: u32 = ToneMap::KeepHue as u32;
    TONE_MAP_AGX: u32 = ToneMap::Agx as u32;

    BLOOM_FROM_COLOUR: u32 = BloomSource::Colour as u32;

    PLACEMENT_SHEET: u32 = ParticlePlacement::Sheet as u32;
    PLACEMENT_ZONE: u32 = ParticlePlacement::Zone as u32;
    PLACEMENT_FACADE: u32 = ParticlePlacement::Facade as u32;

    PARTICLE_ORB: u32 = Sprite::Orb as u32;
    PARTICLE_STREAK: u32 = Sprite::Streak as u32;
    PARTICLE_PUFF: u32 = Sprite::Puff as u32;
    PARTICLE_MIST: u32 = Sprite::Mist as u32;
    PARTICLE_LANTERN: u32 = Sprite::Lantern as u32;
    PARTICLE_BEAM: u32 = Sprite::Beam as u32;

    SKY_GLOW: u32 = SkyShape::Glow as u32;
    SKY_STAR: u32 = SkyShape::Star as u32;
    SKY_HALO: u32 = SkyShape::Halo as u32;
    SKY_STREAK: u32 = SkyShape::Streak as u32;
    SKY_RAY: u32 = SkyShape::Ray as u32;
    SKY_CURTAIN: u32 = SkyShape::Curtain as u32;
    SKY_BEAM: u32 = SkyShape::Beam as u32;
    SKY_CLOUD: u32 = SkyShape::Cloud as u32;
}
