//! The designer's editing state: the open maps, the active layer, the selection and the brushes. None of this
//! state is saved in the project or affected by Undo.
//!
//! The folder may use `cells`, `history` and `operations`. `operations` may not use it.

pub mod brushes;
pub mod selection;
pub mod shape_target;
pub mod tabs;

use self::brushes::Brushes;
use self::selection::Selection;
use self::tabs::MapTabs;
use crate::edit::cells::clip::Clip;
use crate::edit::cells::region::Region;
use crate::edit::cells::work_grid::PaintMask;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::history::workspace::GestureSource;
use crate::edit::history::workspace::Workspace;
use crate::edit::operations;
use crate::edit::operations::clips::FloatingClip;
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::MAP_SUFFIX;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::map::Map;
use crate::model::map::layer::NestedLayer;
use crate::model::map::layer::{Layer, LayerKind};
use crate::model::project::Project;
use crate::model::rules::RuleSet;
use crate::world::query::map_query::MapQuery;

/// An open project, with the designer's tabs, active layer, selection and brushes.
pub struct EditSession {
    pub workspace: Workspace,
    pub tabs: MapTabs,
    /// The active layer.
    pub layer: Id,
    /// The layers that are selected together. They count only while the active layer is one of them.
    pub layer_group: Vec<Id>,
    pub brushes: Brushes,
    pub selection: Option<Selection>,
    /// The selected cells of the map. While the region is not empty, tools paint only inside it.
    pub region: Region,
    pub clipboard: Option<Clip>,
    /// The region's content as it was last moved or turned, and the workspace's revision after that change. The
    /// clip stays floating until the next edit.
    pub floating: Option<(FloatingClip, u64)>,
}

impl EditSession {
    pub fn new(loaded: LoadedProject, map: String) -> Self {
        let mut session = Self {
            brushes: Brushes::for_project(&loaded.project),
            workspace: Workspace::new(loaded, map.clone()),
            tabs: MapTabs::default(),
            layer: Id::default(),
            layer_group: Vec::new(),
            selection: None,
            region: Region::default(),
            clipboard: None,
            floating: None,
        };
        session.switch_to(map);
        session.prune();
        session
    }

    pub fn project(&self) -> &Project {
        self.workspace.project()
    }

    /// The file name of the active map.
    pub fn map_name(&self) -> &str {
        self.workspace.active_map()
    }

    pub fn map(&self) -> &Map {
        &self.project().maps[self.map_name()]
    }

    pub fn atmosphere(&self) -> &Atmosphere {
        self.project().atmosphere_of(self.map())
    }

    pub fn query(&self) -> MapQuery<'_> {
        MapQuery::new(self.project(), self.map())
    }

    /// Runs an operation on the active map as one undo step.
    pub fn edit<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<T> {
        let result = self.workspace.edit(label, operation);
        self.prune();
        result
    }

    /// Runs an operation as part of a tool's stroke or drag, all of which becomes one undo step.
    pub fn edit_in_gesture<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<T> {
        self.workspace.edit_in_gesture(GestureSource::Tool, label, operation)
    }

    /// Runs an operation for a control that is being dragged or typed into. The whole drag, or all the
    /// typing, becomes one undo step.
    pub fn edit_live<T>(
        &mut self,
        label: &str,
        operation: impl FnOnce(&mut Transaction) -> EditResult<T>,
    ) -> EditResult<T> {
        self.workspace.edit_in_gesture(GestureSource::Widget, label, operation)
    }

    /// Makes a map active, in a tab of its own.
    pub fn open_map(&mut self, name: &str) -> FileResult<()> {
        self.workspace.load_map(name)?;
        self.switch_to(name.into());
        Ok(())
    }

    fn switch_to(&mut self, name: String) {
        self.tabs.remember_layer(self.workspace.active_map(), self.layer);
        let last_active = self.tabs.open(&name);
        self.workspace.set_active_map(name);
        self.selection = None;
        self.region = Region::default();
        self.floating = None;
        self.layer_group.clear();
        self.layer = last_active
            .filter(|id| self.map().settings.layer(*id).is_some())
            .unwrap_or_else(|| self.first_layer());
    }

    /// Closes a map's tab, unless it is the only one. The map's changes and history stay with the project.
    pub fn close_map(&mut self, name: &str) {
        let Some(other) = self.tabs.names().rfind(|tab| *tab != name).map(String::from) else { return };
        if self.map_name() == name {
            self.switch_to(other);
        }
        self.tabs.retain(|tab| tab != name);
        self.tabs.closed.push(name.into());
    }

    /// A map's name as its tab shows it, with a mark if it is unsaved.
    pub fn map_title(&self, name: &str) -> String {
        let is_unsaved = self
            .workspace
            .unsaved()
            .any(|document| matches!(document, Document::Map(unsaved) if unsaved == name));
        let in_usual_folder =
            name.split_once('/').filter(|(folder, _)| ["maps", "prefabs", "stamps"].contains(folder));
        let stem = in_usual_folder
            .map_or(name, |(_, rest)| rest)
            .trim_end_matches(MAP_SUFFIX)
            .trim_end_matches(".json");
        format!("{stem}{}", if is_unsaved { " *" } else { "" })
    }

    /// Drops or replaces any tab, selection, active layer or brush choice whose target does not exist.
    pub fn prune(&mut self) {
        if !self.project().maps.contains_key(self.map_name()) {
            let next = self.workspace.latest_map().unwrap_or_else(|| self.add_blank_map());
            self.workspace.set_successor(&next);
            self.switch_to(next);
        }
        self.tabs.retain(|tab| self.workspace.project().maps.contains_key(tab));
        self.brushes.prune(self.workspace.project());
        self.selection =
            self.selection.take().and_then(|selection| selection.pruned(self.project(), self.map()));
        if self.active_layer().is_none() {
            self.layer = self.first_layer();
        }
    }

    /// Adds a blank map and returns its name. Undo can remove the last loaded map, and the editor
    /// needs one to show.
    fn add_blank_map(&mut self) -> String {
        let added = self
            .workspace
            .edit_in_background("New map", |transaction| operations::maps::add(transaction, Map::default()));
        added.expect("a blank map is within the limits")
    }

    /// The lowest paintable tile layer that every look draws. Falls back to any other tile layer, and then to any layer.
    fn first_layer(&self) -> Id {
        let layers = self.map().settings.all_layers();
        let best = layers.iter().min_by_key(|nested| {
            (nested.layer.kind != LayerKind::Tiles, !nested.visible || nested.locked, nested.layer.lit_only)
        });
        best.map(|nested| nested.layer.id).unwrap_or_default()
    }

    /// The rule set that paints the active layer or reads it, with the layer that it paints.
    pub fn rules(&self) -> Option<(&Layer, &RuleSet)> {
        let layers = self.map().settings.all_layers().into_iter().map(|nested| nested.layer);
        let is_near = |layer: &&Layer| {
            layer.auto.as_ref().is_some_and(|auto| layer.id == self.layer || auto.source == Some(self.layer))
        };
        let layer = layers.filter(is_near).min_by_key(|layer| layer.id != self.layer)?;
        let id = layer.auto.as_ref()?.rule_set;
        Some((layer, self.project().settings.rule_sets.iter().find(|set| set.id == id)?))
    }

    pub fn active_layer(&self) -> Option<NestedLayer<'_>> {
        self.map().settings.layer(self.layer)
    }

    /// The selected layers, bottom first. The active layer is always one of them.
    pub fn selected_layers(&self) -> Vec<Id> {
        let has_others = self.layer_group.contains(&self.layer);
        let all = self.map().settings.all_layers().into_iter().map(|nested| nested.layer.id);
        all.filter(|id| *id == self.layer || (has_others && self.layer_group.contains(id))).collect()
    }

    pub fn is_on_objects(&self) -> bool {
        self.active_layer().is_some_and(|active| active.layer.kind == LayerKind::Objects)
    }

    /// Fails unless the active layer holds tiles, and is visible and unlocked.
    pub fn check_paintable(&self) -> EditResult {
        let active = self
            .active_layer()
            .ok_or(EditError::refused("Add a tile layer in the Layers panel to paint on"))?;
        let name = active.layer.name.clone();
        match active {
            _ if active.layer.kind != LayerKind::Tiles => Err(EditError::NotATileLayer(name)),
            NestedLayer { locked: true, .. } => Err(EditError::LayerLocked(name)),
            NestedLayer { visible: false, .. } => Err(EditError::LayerHidden(name)),
            _ => Ok(()),
        }
    }

    pub fn map_grid(&self) -> WorkGrid {
        WorkGrid::for_map(&self.map().settings)
    }

    pub fn layer_grid(&self) -> WorkGrid {
        WorkGrid::for_layer(&self.map().settings, self.layer)
    }

    /// The cells of a grid that a tool may paint.
    pub fn paint_mask(&self, grid: WorkGrid) -> PaintMask<'_> {
        PaintMask { grid, region: &self.region, region_cell_size: self.map().settings.tile_size() }
    }

    /// The selected items of one kind. The one that was chosen last comes last.
    pub fn selected(&self, kind: ItemKind) -> &[Id] {
        match &self.selection {
            Some(Selection::Items(selected, ids)) if *selected == kind => ids,
            _ => &[],
        }
    }

    /// The item of one kind that was selected last.
    pub fn last_selected<T: MapItem>(&self) -> Option<&T> {
        T::all(&self.map().items).get(self.selected(T::KIND).last()?)
    }

    pub fn select(&mut self, kind: ItemKind, ids: Vec<Id>) {
        self.selection = (!ids.is_empty()).then_some(Selection::Items(kind, ids));
    }

    /// Adds an item to the selection, or takes it out.
    pub fn toggle_selected(&mut self, kind: ItemKind, id: Id) {
        let selected = self.selected(kind);
        let others = selected.iter().copied().filter(|other| *other != id);
        self.select(kind, others.chain((!selected.contains(&id)).then_some(id)).collect());
    }
}
