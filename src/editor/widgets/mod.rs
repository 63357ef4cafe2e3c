//! The theme, fonts, forms, textures, and other controls that several panels share.
//!
//! Within the editor, this folder may use only `persistence`.

pub mod fonts;
pub mod form;
pub mod graphics;
pub mod live_picture;
pub mod moon;
pub mod text_field;
pub mod textures;
pub mod theme;
pub mod thumbnails;
pub mod warm_up;
