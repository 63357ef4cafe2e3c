//! The docked panels and their layout.

use egui::Ui;
use egui_dock::{DockArea, DockState, Node, NodeIndex, TabViewer};
use serde::{Deserialize, Serialize};

use crate::editor::commands::tab::Tab;
use crate::editor::widgets::theme;

/// The panels' layout, which is remembered from one start to the next.
#[derive(Serialize, Deserialize)]
pub struct Dock {
    state: DockState<Tab>,
    #[serde(skip)]
    pub panels_hidden: bool,
}

impl Default for Dock {
    fn default() -> Self {
        let mut state = DockState::new(vec![Tab::Viewport, Tab::World, Tab::Shape, Tab::DaySheet]);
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

    /// Closes a panel if it is the front tab of its group, and otherwise brings the panel forward.
    pub fn toggle(&mut self, tab: Tab) {
        let is_in_front =
            self.state.iter_leaves().any(|(_, leaf)| leaf.tabs.get(leaf.active.0) == Some(&tab));
        match self.state.find_tab(&tab).filter(|_| is_in_front) {
            Some(path) => drop(self.state.remove_tab(path)),
            None => self.bring_forward(tab),
        }
    }

    /// Makes a panel visible. A closed panel reopens beside the viewport.
    pub fn bring_forward(&mut self, tab: Tab) {
        self.panels_hidden = false;
        if let Some(path) = self.state.find_tab(&tab) {
            self.state.set_active_tab(path).ok();
        } else if let Some((viewport, _)) = self.state.find_main_surface_tab(&Tab::Viewport) {
            let layers = self.state.find_main_surface_tab(&Tab::Layers);
            let tree = self.state.main_surface_mut();
            match tab {
                Tab::Review | Tab::Objects if let Some((layers, _)) = layers => tree[layers].append_tab(tab),
                Tab::Shape | Tab::World | Tab::Surfaces => tree[viewport].append_tab(tab),
                Tab::SecondViewport => _ = tree.split_right(viewport, 0.5, vec![tab]),
                Tab::Timeline => _ = tree.split_below(viewport, 0.85, vec![tab]),
                _ => _ = tree.split_right(viewport, 0.7, vec![tab]),
            }
        } else {
            self.state.push_to_first_leaf(tab);
        }
    }

    /// Moves the divider above the Timeline up, if the panel is too low for its controls and its strip.
    fn keep_timeline_whole(&mut self) {
        let Some((timeline, _)) = self.state.find_main_surface_tab(&Tab::Timeline) else { return };
        let parent = timeline.parent().filter(|parent| parent.right() == timeline);
        if let Some(Node::Vertical(split)) = parent.map(|parent| &mut self.state.main_surface_mut()[parent]) {
            let is_narrow = split.rect.width() < theme::WIDE_TIMELINE + 16.0;
            let most = 1.0 - if is_narrow { 126.0 } else { 100.0 } / split.rect.height();
            if (0.5..1.0).contains(&most) {
                split.fraction = split.fraction.min(most);
            }
        }
    }

    /// Moves the divider beside the leftmost panels right, if they are too narrow for a label and its value.
    fn keep_left_column_readable(&mut self) {
        const LEAST_WIDTH: f32 = 200.0;
        if let Some(Node::Horizontal(split)) = self.state.main_surface_mut().root_node_mut() {
            let least = LEAST_WIDTH / split.rect.width();
            if (0.0..0.3).contains(&least) {
                split.fraction = split.fraction.max(least);
            }
        }
    }

    /// Draws the docked panels, or only the viewport while the panels are hidden.
    pub fn show(&mut self, ui: &mut Ui, viewer: &mut impl TabViewer<Tab = Tab>) {
        if self.panels_hidden {
            egui::CentralPanel::default().show(ui, |ui| viewer.ui(ui, &mut Tab::Viewport));
            return;
        }
        self.keep_timeline_whole();
        self.keep_left_column_readable();
        DockArea::new(&mut self.state)
            .style(theme::dock_style(ui.style()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, viewer);
    }
}
