//! What a designer did, and what they saw.

mod checks;
mod depth;
mod history;
mod painting;
