//! What a designer authored, as plain data. This layer uses nothing else in the crate.
//!
//! A [`project`] holds maps ([`map`], [`items`]), their [`art`], their 3D models ([`mesh`]) and their [`atmosphere`]s. The other files
//! here are the small types that those share.
//!
//! The doc comments and ranges on serialised types are the one declaration of each parameter. The JSON
//! Schemas, the inspector and validation all read them (see [`parameter`]), so write those comments for
//! designers.

pub mod art;
pub mod atmosphere;
pub mod change;
pub mod color;
pub mod defaults;
pub mod export;
pub mod id;
pub mod items;
pub mod lighting;
pub mod limits;
pub mod map;
pub mod mesh;
pub mod parameter;
pub mod project;
pub mod property;
pub mod references;
pub mod rules;
pub mod source;
pub mod space;
pub mod transform;
pub mod unknown;
