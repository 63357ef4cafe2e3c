//! The docked panels and their layout.

use egui::{Id, Ui, WidgetText};
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use serde::{Deserialize, Serialize};

use super::action::Action;
use super::studio::Studio;
use super::{panels, theme, viewport};

/// A panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Tab {
    Viewport,
    SecondViewport,
    Maps,
    Layers,
    Tileset,
    Inspector,
    History,
    Timeline,
    Problems,
    Atmosphere,
    Lights,
    DaySheet,
    Scopes,
    Prefabs,
    ObjectTypes,
    Minimap,
    Statistics,
}

impl Tab {
    fn viewport(self) -> Option<usize> {
        [Self::Viewport, Self::SecondViewport].iter().position(|tab| *tab == self)
    }
}

/// Where the panels are. It is remembered from one start to the next.
#[derive(Serialize, Deserialize)]
pub struct Dock {
    state: DockState<Tab>,
    #[serde(skip)]
    pub panels_hidden: bool,
}

impl Default for Dock {
    fn default() -> Self {
        let mut state = DockState::new(vec![Tab::Viewport, Tab::DaySheet]);
        let tree = state.main_surface_mut();
        let [middle, left] =
            tree.split_left(NodeIndex::root(), 0.19, vec![Tab::Layers, Tab::Lights, Tab::Maps]);
        let [middle, right] =
            tree.split_right(middle, 0.715, vec![Tab::Tileset, Tab::Prefabs, Tab::Atmosphere]);
        tree.split_below(middle, 0.835, vec![Tab::Timeline]);
        tree.split_below(left, 0.38, vec![Tab::Inspector, Tab::ObjectTypes]);
        tree.split_below(right, 0.77, vec![Tab::History, Tab::Minimap, Tab::Problems, Tab::Scopes]);
        Self { state, panels_hidden: false }
    }
}

impl Dock {
    pub fn has(&self, tab: Tab) -> bool {
        self.state.find_tab(&tab).is_some()
    }

    /// Closes a panel that shows, and shows one that does not.
    pub fn toggle(&mut self, tab: Tab) {
        let is_in_front =
            self.state.iter_leaves().any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&tab));
        match self.state.find_tab(&tab).filter(|_| is_in_front) {
            Some(path) => drop(self.state.remove_tab(path)),
            None => self.bring_forward(tab),
        }
    }

    /// Shows a panel. One that was closed opens beside the viewport.
    pub fn bring_forward(&mut self, tab: Tab) {
        self.panels_hidden = false;
        if let Some(path) = self.state.find_tab(&tab) {
            self.state.set_active_tab(path).ok();
        } else if let Some((viewport, _)) = self.state.find_main_surface_tab(&Tab::Viewport) {
            let tree = self.state.main_surface_mut();
            match tab {
                Tab::SecondViewport => tree.split_right(viewport, 0.5, vec![tab]),
                Tab::Timeline => tree.split_below(viewport, 0.85, vec![tab]),
                _ => tree.split_right(viewport, 0.7, vec![tab]),
            };
        } else {
            self.state.push_to_first_leaf(tab);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        studio.hovered = None;
        if self.panels_hidden || !self.has(Tab::SecondViewport) {
            studio.active_viewport = 0;
        }
        if self.panels_hidden {
            egui::CentralPanel::default().show(ui, |ui| viewport::show(ui, studio, 0));
            return;
        }
        DockArea::new(&mut self.state)
            .style(theme::dock_style(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, studio);
        if let Some(tab) = studio.wanted_panel.take() {
            self.bring_forward(tab);
            ui.ctx().request_repaint();
        }
    }
}

impl TabViewer for Studio {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> Id {
        Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        match tab {
            Tab::Viewport if self.session.tabs.len() > 1 => "Viewport".into(),
            Tab::Viewport => panels::maps::title(&self.session, self.session.map_name()).into(),
            Tab::Problems => panels::problems::title(self).into(),
            _ => Action::Panel(*tab).entry().name.into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        match tab {
            Tab::Viewport | Tab::SecondViewport => {
                viewport::show(ui, self, tab.viewport().unwrap_or_default())
            }
            Tab::Maps => panels::maps::show(ui, self),
            Tab::Layers => panels::layers::show(ui, self),
            Tab::Tileset => panels::palette::show(ui, self),
            Tab::Inspector => panels::inspector::show(ui, self),
            Tab::History => panels::history::show(ui, self),
            Tab::Timeline => panels::timeline::show(ui, self),
            Tab::Problems => panels::problems::show(ui, self),
            Tab::Atmosphere => panels::atmosphere::show(ui, self),
            Tab::Lights => panels::lights::show(ui, self),
            Tab::DaySheet => panels::day_sheet::show(ui, self),
            Tab::Scopes => panels::scopes::show(ui, self),
            Tab::Prefabs => panels::prefabs::show(ui, self),
            Tab::ObjectTypes => panels::object_types::show(ui, self),
            Tab::Statistics => panels::statistics::show(ui, self),
            Tab::Minimap => panels::minimap::show(ui, self),
        }
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        *tab != Tab::Viewport
    }

    // Each panel scrolls what it needs to, below its own controls.
    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }
}
