//! Editing a project, with no window and no GPU. The folder may use `model`, `format` and `world`.
//!
//! Each subfolder uses only those above it in this list.
//!
//! - [`cells`]: sets and blocks of cells, such as a selection, a stamp and a clip.
//! - [`history`]: the open project, transactions, undo, and what is unsaved.
//! - [`inference`]: guesses from art and layer names. They change nothing.
//! - [`operations`]: every change to a project, as a function on a transaction.
//! - [`scripting`]: Rhai scripts, which call those operations on a copy of the project.
//! - [`checks`]: the problems that `lamplight check` and the Problems panel list.
//! - [`session`]: the designer's open tabs, active layer, selection and brushes.
//! - [`commands`]: operations whose arguments come from the session.
//! - [`toolbox`] and [`tools`]: state machines that turn the pointer into operations.

pub mod cells;
pub mod checks;
pub mod commands;
pub mod error;
pub mod history;
pub mod inference;
pub mod notice;
pub mod operations;
pub mod scripting;
pub mod session;
#[cfg(test)]
pub mod test_editor;
#[cfg(test)]
mod tests;
pub mod toolbox;
pub mod tools;
