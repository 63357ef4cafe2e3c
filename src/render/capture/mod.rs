//! Brings rendered pictures back into memory. It may use the renderer and `gpu`.

mod picture;
mod pieces;

#[cfg(feature = "editor")]
pub use self::picture::read_back;
pub use self::picture::{check_size, picture_texture};
pub use self::pieces::{capture_bands, capture_points};
