//! The frame loop, and the state that it owns. Each file other than `window` and `state` is one workflow
//! of [`state::EditorState`].
//!
//! This folder may use every other folder of the editor. Only `launch` uses this folder.

mod command_states;
mod exporting;
mod keyboard;
mod opening;
mod paths;
mod reloading;
mod requests;
mod run_command;
mod saving;
mod scripts;
mod standing_up;
pub mod state;
mod syncing;
mod tab_viewer;
pub mod window;
