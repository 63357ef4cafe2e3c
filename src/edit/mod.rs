//! Documents, undoable edits, tools and checks. No egui and no GPU.

pub mod atmosphere;
pub mod bodies;
pub mod checks;
pub mod desk;
pub mod layers;
pub mod lights;
pub mod paint;
pub mod shapes;
pub mod stamp;
pub mod step;
pub mod structures;
pub mod surfaces;
pub mod swap;
#[cfg(test)]
pub mod test_editor;
#[cfg(test)]
mod tests;
pub mod toolbox;
pub mod tools;
pub mod workspace;
