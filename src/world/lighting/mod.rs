//! The light of the lit look, as plain lists: daylight, lamps and occluders.
//!
//! Shadows are rays that are tested against occluders. For each light, the occluders are sorted into bins that are
//! laid out so that a ray to that light stays in one bin. It may use `query`, `art`, `geometry` and `atmosphere`.

pub mod bins;
pub mod daylight;
pub mod glow_lights;
pub mod lamp_sectors;
pub mod lamps;
pub mod light_occluders;
pub mod occluder;
pub mod occluder_grid;
pub mod placed_lamp;
pub mod scene_lights;
mod sun;
pub mod terrain;
pub mod tile_lights;
mod walker_bins;
