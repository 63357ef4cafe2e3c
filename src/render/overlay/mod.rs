//! What is drawn into a game's target after the passes: an overlay's sprites, and the depth of the level.
//!
//! Nothing here needs a scene, so an overlay can be drawn alone. The folder may use `gpu`.

mod depth;
mod sprites;
mod textures;
mod tiled;

pub use self::depth::DepthWriter;
pub use self::sprites::{Destination, OverlayRenderer, OverlayStatistics};
