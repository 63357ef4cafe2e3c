//! What a designer authored, as plain data.
//!
//! Doc comments and ranges on the serialised types are the one declaration of each parameter: the
//! JSON Schemas, the inspector and validation all read them (see [`parameter`]).

pub mod art;
pub mod atmosphere;
pub mod change;
pub mod color;
pub mod export;
pub mod id;
pub mod items;
pub mod limits;
pub mod map;
pub mod parameter;
pub mod project;
pub mod property;
pub mod space;
pub mod transform;
pub mod unknown;
