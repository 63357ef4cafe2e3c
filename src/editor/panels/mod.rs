//! The panels round the viewport.

pub mod history;
pub mod inspector;
pub mod layers;
pub mod maps;
pub mod palette;
pub mod problems;
mod sheet;
pub mod timeline;

/// What panels remember about the open project.
#[derive(Default)]
pub struct PanelStates {
    pub history: history::State,
    pub layers: layers::State,
    pub maps: maps::State,
    pub palette: palette::State,
    pub problems: problems::State,
}
