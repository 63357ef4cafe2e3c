//! The largest sizes that Lamplight opens. A file that exceeds one is refused, with a message that gives the
//! limit.

/// The most cells along one side of a map.
pub const MAP_SIDE: u32 = 8192;
/// The farthest that a map may start from the origin, in cells. This limit keeps cell arithmetic within 32
/// bits.
pub const CELL_COORDINATE: i32 = 1 << 20;
/// The farthest that a map may be from the origin of its world, in pixels.
pub const WORLD_COORDINATE: i32 = 1 << 28;
/// The most layers in one map, groups included.
pub const LAYERS: usize = 256;
/// Groups that hold one another. The JSON parser reads no deeper.
pub const GROUP_DEPTH: usize = 61;
/// The longest side of a grid cell, in pixels.
pub const TILE_SIDE: u32 = 1024;
/// The longest side of an image, in pixels.
pub const IMAGE_SIDE: u32 = 16384;
/// The most items of each kind in one map.
pub const ITEMS: usize = 100_000;
/// The most bytes in one file.
pub const FILE_BYTES: u64 = 2 << 30;

/// The most parts in a body or a structure.
pub const PARTS: usize = 64;
/// The longest side of the art of a body or a structure that has parts, in pixels.
pub const SHAPE_SIDE: u32 = 1024;
/// The most pixels on the boxes round all the parts of a body or a structure. Each face gets a picture of its own.
pub const SHAPE_SURFACE: f32 = 16_000_000.0;

/// The most cells that Stand Up reads of one map.
#[cfg(feature = "editor")]
pub const STAND_UP_CELLS: u64 = 2048 * 2048;

/// The most bytes in a model's file and the files that it links to.
pub const MODEL_BYTES: u64 = 256 << 20;
/// The most triangles in a model, counting each copy of a mesh and each level of detail that the file has.
pub const MODEL_TRIANGLES: usize = 500_000;
/// The most nodes in a model, and also the most joints.
pub const MODEL_NODES: usize = 8192;
/// The most materials in a model, and also the most images and the most clips.
pub const MODEL_MATERIALS: usize = 256;
/// The most cells in the grids of a VOX file together.
pub const MODEL_VOXELS: u64 = 1 << 25;
