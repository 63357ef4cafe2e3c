//! The formats whose grids a map can be fitted to.

/// The format whose limits a map must meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GridRules {
    /// Tiled has no free angles, stacked tiles, layer grids or animations that belong to a cell.
    Tiled,
    /// Rift has no large tiles, offsets, tints, gaps in sheets or image layers.
    Rift,
}
