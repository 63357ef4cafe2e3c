//! The theme, and controls that several panels share.

pub mod fonts;
pub mod form;
pub mod graphics;
pub mod live_picture;
pub mod moon;
pub mod text_field;
pub mod textures;
pub mod theme;
