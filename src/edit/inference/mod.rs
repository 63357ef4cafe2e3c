//! Guesses from art: a tileset's bodies and terrains, a thing's parts, and all that stands on a map.
//!
//! Nothing here changes a project: an operation applies the guesses that the designer accepts. The
//! folder may not use `history`.

pub mod bodies;
pub mod character_presets;
pub mod glow_mask;
pub mod grade_match;
pub mod normal_map;
pub mod rooms;
pub mod shape_presets;
pub mod stand_up;
pub mod terrain_layouts;
