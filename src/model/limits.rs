//! The largest things that Lamplight opens. Past each, a file is refused by name.

/// Cells along one side of a map.
pub const MAP_SIDE: u32 = 8192;
/// How far from the origin a map may lie, in cells. It keeps cell arithmetic inside 32 bits.
pub const CELL_COORDINATE: i32 = 1 << 20;
/// Layers in one map, groups included.
pub const LAYERS: usize = 256;
/// One side of a grid cell, in px.
pub const TILE_SIDE: u32 = 1024;
/// One side of an image, in px.
pub const IMAGE_SIDE: u32 = 16384;
/// Lights, zones, structures or objects in one map.
pub const ITEMS: usize = 100_000;
/// Bytes in one file.
pub const FILE_BYTES: u64 = 2 << 30;
