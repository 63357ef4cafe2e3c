//! The commands that menus, buttons and shortcuts share, and the queue that carries them, with other
//! requests, from the panels to `app`.
//!
//! Within the editor, this folder may use only `widgets` and `persistence`.

mod buttons;
pub mod command;
pub mod keymap;
pub mod menus;
pub mod path_purpose;
pub mod queue;
pub mod request;
pub mod tab;
pub mod table;
