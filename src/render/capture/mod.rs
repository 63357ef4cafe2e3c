//! Brings rendered pictures back into memory. It may use the renderer and `gpu`.

mod picture;
mod pieces;

pub use self::picture::check_size;
pub use self::picture::picture_texture;
#[cfg(feature = "editor")]
pub use self::picture::read_back;
#[cfg(not(target_arch = "wasm32"))]
pub use self::pieces::pieces;
pub use self::pieces::{capture_bands, capture_points};
