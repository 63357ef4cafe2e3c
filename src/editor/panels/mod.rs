//! The docked panels around the viewport. Each `show` takes the panel's own `State`, if it has one, and
//! the parts of the editor's state that it needs.
//!
//! This folder may use `viewport`, `commands`, `widgets` and `persistence`, but not `app`.

pub mod atmosphere;
pub mod conflicts;
pub mod day_sheet;
pub mod form_panel;
pub mod history;
pub mod inspector;
pub mod items;
pub mod layers;
pub mod minimap;
pub mod palette;
pub mod problems;
pub mod project;
pub mod review;
pub mod rules;
pub mod scopes;
pub mod shape;
pub mod statistics;
pub mod surfaces;
pub mod timeline;

use crate::editor::widgets::form::Forms;

/// Each panel's own state, which is reset when another project opens.
#[derive(Default)]
pub struct PanelStates {
    pub atmosphere: atmosphere::State,
    pub console: project::console::State,
    pub day_sheet: day_sheet::State,
    pub forms: Forms,
    pub history: history::State,
    pub layers: layers::State,
    pub maps: project::maps::State,
    pub minimap: minimap::State,
    pub objects: items::list::State,
    pub lights: items::lights::State,
    pub search: project::search::State,
    pub world: project::world::State,
    pub palette: palette::State,
    pub problems: problems::State,
    pub review: review::State,
    pub rules: rules::State,
    pub scopes: scopes::State,
    pub shape: shape::State,
    pub statistics: statistics::State,
    pub surfaces: surfaces::State,
    pub timeline: timeline::State,
}
