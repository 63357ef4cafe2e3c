//! The real editor, driven by mouse and keyboard through egui_kittest.

mod cameras;
mod commands;
mod designer;
mod files;
mod lighting;
mod models;
mod painting;
mod progress;
mod random_use;
mod release_1;
mod safety;
mod shapes;
mod snapshots;
mod stand_up;
mod teams;
mod views;
