//! What a designer authored, as plain data.
//!
//! Doc comments and ranges on the serialised types are the one declaration of each parameter: the
//! JSON Schemas, the inspector and validation all read them (see [`parameter`]).

pub mod air;
pub mod atmosphere;
pub mod cell;
pub mod change;
pub mod color;
pub mod curve;
pub mod export;
pub mod grid;
pub mod ground;
pub mod item;
pub mod layer;
pub mod light;
pub mod lighting;
pub mod limits;
pub mod map;
pub mod materials;
pub mod object;
pub mod object_type;
pub mod parameter;
pub mod particle;
pub mod picture;
pub mod post;
pub mod project;
pub mod property;
pub mod sky;
pub mod space;
pub mod structure;
pub mod terrain;
pub mod tileset;
pub mod unknown;
pub mod weather;
pub mod zone;
