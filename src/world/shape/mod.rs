//! Turns the parts of a body or a structure into faces, occluders and footprints.
//!
//! `placement` makes a `solid` of each part, and `forms` and `occluders` give it its geometry, which needs no pixels. `ownership`
//! shares the art out among the parts, `swatch` and `face_picture` clad the faces, and `surface_map` lets the flat view
//! light its unmoved art as that shape. `mesh::ShapeMesh::new` is the one function that puts all this together.
//!
//! A shape has its own space. Its x is the art's, y is up from the ground, and z is south from the art's bottom edge.
//! The folder may use `query`, `art`'s pictures, `geometry`'s quads, and the occluder type in `lighting`.

pub mod art;
pub mod face;
mod face_picture;
mod forms;
pub mod instance;
pub mod mesh;
mod occluders;
pub mod ownership;
pub mod placement;
pub mod solid;
pub mod surface_map;
mod swatch;
