//! What a designer did, and what they saw.

mod atmosphere;
mod checks;
mod depth;
mod history;
mod painting;
