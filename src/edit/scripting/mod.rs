//! Rhai scripts. A script works on a copy of the project, so that it can run on another thread and a failure changes
//! nothing.
//!
//! `run` has the sandbox, and `host` the state that a script's functions share. `maps`, `cells` and `items` register those
//! functions, and `library` lists the scripts. `docs/designers/scripts.md` is the reference.

mod cells;
mod host;
mod items;
pub mod library;
mod maps;
pub mod run;
#[cfg(test)]
mod tests;
