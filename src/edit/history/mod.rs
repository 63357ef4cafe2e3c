//! The open project and its undo history.
//!
//! An operation writes [`edit::Edit`]s through a [`transaction::Transaction`]. The [`workspace::Workspace`] runs
//! transactions, and records each gesture as one [`step::Step`] for each document that it changed. Of the rest of
//! `edit`, the folder uses only `cells` and `error`. `derived` updates what follows from each transaction.

mod derived;
mod door_targets;
pub mod edit;
pub mod files;
pub(super) mod linked_lights;
pub mod missing_files;
mod project_state;
pub mod step;
pub mod transaction;
pub mod workspace;
