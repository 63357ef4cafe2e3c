//! Tests of what spans a project's maps.

mod characters;
mod links;
mod prefabs;
mod rules;
