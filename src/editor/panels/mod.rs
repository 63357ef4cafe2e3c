//! The panels round the viewport.

pub mod atmosphere;
pub mod day_sheet;
pub mod history;
pub mod inspector;
pub mod layers;
pub mod lights;
pub mod maps;
pub mod minimap;
pub mod object_types;
pub mod palette;
pub mod prefabs;
pub mod problems;
pub mod scopes;

pub mod statistics;
pub mod timeline;

/// What panels remember about the open project.
#[derive(Default)]
pub struct PanelStates {
    pub advice: super::viewport::advice::State,
    pub atmosphere: atmosphere::State,
    pub day_sheet: day_sheet::State,
    pub history: history::State,
    pub layers: layers::State,
    pub maps: maps::State,
    pub minimap: minimap::State,
    pub palette: palette::State,
    pub problems: problems::State,
    pub scopes: scopes::State,
    pub statistics: statistics::State,
}
