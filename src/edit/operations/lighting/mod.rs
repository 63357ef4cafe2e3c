//! Operations that direct the light: on lights wherever they are kept, their presets and groups, whole atmospheres, and
//! the images that give art its relief and its glow.

pub mod atmospheres;
pub mod groups;
pub mod lights;
pub mod presets;
pub mod surfaces;
#[cfg(test)]
mod tests;
