//! Documents, undoable edits, tools and checks. No egui and no GPU.

pub mod alike;
pub mod atmosphere;
pub mod bodies;
pub mod brushes;
pub mod checks;
pub mod cliffs;
pub mod clip;
pub mod collision;
pub mod layers;
pub mod lights;
pub mod maps;
pub mod objects;
pub mod paint;
pub mod region;
pub mod selection;
pub mod session;
pub mod shapes;
pub mod stamp;
pub mod step;
pub mod structures;
pub mod surfaces;
pub mod swap;
pub mod terrain;
pub mod terrain_setup;
#[cfg(test)]
pub mod test_editor;
#[cfg(test)]
mod tests;
pub mod tilesets;
pub mod toolbox;
pub mod tools;
pub mod workspace;
