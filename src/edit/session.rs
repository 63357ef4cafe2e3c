//! What the designer has in hand: the map, the layer, the brushes and the selection.

use glam::Vec2;

use super::brushes::Brushes;
use super::clip::Clip;
use super::region::Region;
use super::swap::Edit;
use super::workspace::Workspace;
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Atmosphere;
use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::items::item::{Item, Items};
use crate::model::limits;
use crate::model::map::cell::{Cell, TilesetId};
use crate::model::map::grid::Draft;
use crate::model::map::ground::Ground;
use crate::model::map::layer::{LayerKind, NestedLayer};
use crate::model::map::{Map, MapSettings};
use crate::model::project::{Project, ProjectSettings};
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::query::map_query::MapQuery;

/// The thing that the inspector shows first, and that Delete removes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    /// At least one. The last chosen comes last.
    Lights(Vec<Id>),
    Zone(Id),
    Objects(Vec<Id>),
    /// By its place in the atmosphere's list.
    SkyKey(usize),

    Structure(Id),
    /// A rectangle of a tileset.
    Tiles(TilesetId, CellRect),
    /// By its place in the tileset's list.
    Body(TilesetId, usize),
    Cliff(TilesetId, usize),
    Terrain(super::terrain::TerrainRef),
}

/// The cells that a tool works in: the active layer's, or the map's own.
#[derive(Clone, Copy, Debug)]
pub struct WorkGrid {
    pub size: Vec2,
    pub offset: Vec2,
    pub bounds: CellRect,
}

impl WorkGrid {
    pub fn cell(&self, point: WorldPoint) -> CellPos {
        (point + -self.offset).cell(self.size)
    }
}

/// What the designer has in hand.
pub struct EditSession {
    pub workspace: Workspace,
    map: String,
    pub layer: Id,
    pub brushes: Brushes,
    pub selection: Option<Selection>,
    /// The selected cells of the map. While there are any, tools paint only those.
    pub region: Region,
    pub clipboard: Option<Clip>,
    /// What was last moved or turned, and the revision after that. Until another edit, it still floats.
    pub floating: Option<(super::selection::Floating, u64)>,
    /// The maps that have tabs, each with the layer that was last active in it.
    pub tabs: Vec<(String, Id)>,
    /// Why the last thing tried did nothing that shows, until the status bar takes it.
    pub refusal: Option<String>,
    /// The same for what it did, where that cannot all be seen.
    pub news: Option<String>,
}

/// An id that no other designer's editor will make too. It stays exact as a JavaScript number.
pub fn random_id() -> Id {
    Id(fastrand::u64(1 << 33..1 << 48))
}

impl EditSession {
    pub fn new(source: LoadedProject, map: String) -> Self {
        let brushes = Brushes::for_project(&source.project);
        let mut session = Self {
            workspace: Workspace::new(source),
            region: Region::default(),
            clipboard: None,
            floating: None,
            tabs: vec![(map.clone(), Id::default())],
            map,
            layer: Id::default(),
            brushes,
            selection: None,
            refusal: None,
            news: None,
        };
        session.workspace.tab.clone_from(&session.map);
        session.choose_first_layer();
        session.drop_what_is_gone();
        session
    }

    pub fn project(&self) -> &Project {
        self.workspace.project()
    }

    pub fn map_name(&self) -> &str {
        &self.map
    }

    pub fn map(&self) -> &Map {
        &self.project().maps[&self.map]
    }

    pub fn atmosphere(&self) -> &Atmosphere {
        self.project().atmosphere_of(self.map())
    }

    pub fn query(&self) -> MapQuery<'_> {
        MapQuery::new(self.project(), self.map())
    }

    pub fn open_map(&mut self, name: &str) -> FileResult<()> {
        self.workspace.finish();
        self.workspace.load_map(name)?;
        self.switch_to(name.into());
        Ok(())
    }

    fn switch_to(&mut self, name: String) {
        self.workspace.tab.clone_from(&name);
        self.tabs.iter_mut().filter(|(tab, _)| *tab == self.map).for_each(|(_, layer)| *layer = self.layer);
        let known = self.tabs.iter().find(|(tab, _)| *tab == name).map(|(_, layer)| *layer);
        self.tabs.extend(known.is_none().then(|| (name.clone(), Id::default())));
        (self.map, self.layer, self.selection, self.region) =
            (name, known.unwrap_or_default(), None, Region::default());
        self.floating = None;
        if known.is_none() || self.active_layer().is_none() {
            self.choose_first_layer();
        }
    }

    /// Closes a map's tab, unless it is the last. Its changes and its history stay with the project.
    pub fn close_map(&mut self, name: &str) {
        if let Some((other, _)) = self.tabs.iter().rfind(|(tab, _)| tab != name).cloned() {
            if self.map == name {
                self.switch_to(other);
            }
            self.tabs.retain(|(tab, _)| tab != name);
        }
    }

    /// Whether a tool may paint a cell of a grid: it is on the map, and in the region if there is one.
    pub fn allows(&self, grid: WorkGrid, cell: CellPos) -> bool {
        grid.bounds.contains(cell)
            && (self.region.is_empty()
                || self.region.contains(
                    (cell.corner(grid.size) + grid.size / 2.0).cell(self.map().settings.tile_size()),
                ))
    }

    /// Says why a stroke does nothing, if the region is why.
    pub fn warn_if_outside_region(&mut self, is_outside: bool) {
        if is_outside && !self.region.is_empty() && !self.workspace.is_in_gesture() {
            self.refusal = Some("Tools paint only inside the selection. Esc drops it".into());
        }
    }

    /// Lets go of a map, a selection, an active layer or a brush that no longer exists.
    pub fn drop_what_is_gone(&mut self) {
        if !self.project().maps.contains_key(&self.map) {
            let next = self.workspace.latest_map().unwrap_or_else(|| self.workspace.add_map(Map::default()));
            self.workspace.hand_over(&next);
            self.switch_to(next);
        }
        self.tabs.retain(|(tab, _)| self.workspace.project().maps.contains_key(tab));
        self.brushes.drop_what_is_gone(self.workspace.project());
        let mut selection = self.selection.take();
        selection.take_if(|selection| !match selection {
            Selection::Lights(ids) => {
                ids.retain(|id| self.map().items.lights.contains_key(id));
                !ids.is_empty()
            }
            Selection::Objects(ids) => {
                ids.retain(|id| self.map().items.objects.contains_key(id));
                !ids.is_empty()
            }
            Selection::Zone(id) => self.map().items.zones.contains_key(id),
            Selection::SkyKey(index) => *index < self.atmosphere().sky.len(),
            Selection::Structure(id) => self.map().items.structures.contains_key(id),
            Selection::Terrain(own) => {
                super::terrain::TerrainRef::all(self.project()).any(|(other, _)| other == *own)
            }
            Selection::Cliff(id, index) => {
                self.project().tilesets.get(id).is_some_and(|tileset| *index < tileset.cliffs.len())
            }
            Selection::Tiles(id, _) => self.project().tilesets.contains_key(id),
            Selection::Body(id, index) => {
                self.project().tilesets.get(id).is_some_and(|tileset| *index < tileset.bodies.len())
            }
        });
        self.selection = selection;
        if self.active_layer().is_none() {
            self.choose_first_layer();
        }
    }

    /// Makes active the lowest tile layer that can be painted.
    fn choose_first_layer(&mut self) {
        let layers = self.map().settings.all_layers();
        let best = layers
            .iter()
            .min_by_key(|nested| (nested.layer.kind != LayerKind::Tiles, !nested.visible || nested.locked));
        self.layer = best.map(|nested| nested.layer.id).unwrap_or_default();
    }

    pub fn active_layer(&self) -> Option<NestedLayer<'_>> {
        self.map().settings.layer(self.layer)
    }

    pub fn is_on_objects(&self) -> bool {
        self.active_layer().is_some_and(|active| active.layer.kind == LayerKind::Objects)
    }

    /// Whether the active layer can be painted. If not, the designer is told why.
    pub fn can_paint(&mut self) -> bool {
        self.refusal = match self.active_layer() {
            None => Some("Add a tile layer in the Layers panel to paint on".into()),
            Some(NestedLayer { layer, .. }) if layer.kind != LayerKind::Tiles => {
                Some(format!("\"{}\" holds no tiles. Choose a tile layer", layer.name))
            }
            Some(NestedLayer { layer, locked: true, .. }) => {
                Some(format!("\"{}\" is locked. Unlock it in the Layers panel", layer.name))
            }
            Some(NestedLayer { layer, visible: false, .. }) => {
                Some(format!("\"{}\" is hidden. Show it in the Layers panel", layer.name))
            }
            Some(_) => None,
        };
        self.refusal.is_none()
    }

    pub fn map_grid(&self) -> WorkGrid {
        let settings = &self.map().settings;
        WorkGrid { size: settings.tile_size(), offset: Vec2::ZERO, bounds: settings.cells() }
    }

    pub fn layer_grid(&self) -> WorkGrid {
        let settings = &self.map().settings;
        self.active_layer().map_or(self.map_grid(), |nested| WorkGrid {
            size: settings.grid_of(nested.layer),
            offset: nested.offset,
            bounds: settings.cells_of(nested.layer),
        })
    }

    /// Edits the map, as part of the gesture with this label.
    pub fn apply(&mut self, label: &str, edits: impl IntoIterator<Item = Edit>) {
        self.workspace.apply(Document::Map(self.map.clone()), label, edits);
    }

    pub fn change_tiles(&mut self, label: &str, layer: Id, change: impl FnOnce(&mut Draft<Cell>)) {
        let mut draft = Draft::new(self.map().cells(layer));
        change(&mut draft);
        let chunks = draft.finish();
        self.apply(
            label,
            chunks.into_iter().map(|(position, chunk)| Edit::Tiles(layer, position, Some(chunk))),
        );
    }

    pub fn change_ground(&mut self, label: &str, change: impl FnOnce(&mut Draft<Ground>)) {
        let mut draft = Draft::new(&self.map().ground);
        change(&mut draft);
        let chunks = draft.finish();
        self.apply(label, chunks.into_iter().map(|(position, chunk)| Edit::Ground(position, Some(chunk))));
    }

    /// Changes the map's settings, unless that takes it past a limit. It says whether it did.
    pub fn change_settings(&mut self, label: &str, change: impl FnOnce(&mut MapSettings)) -> bool {
        let mut settings = self.map().settings.clone();
        change(&mut settings);
        self.refusal = settings.check_limits().err().map(|cause| format!("Not done: {cause}"));
        if self.refusal.is_none() {
            self.apply(label, [Edit::MapSettings(settings.into())]);
        }
        self.refusal.is_none()
    }

    pub fn change_tileset(&mut self, label: &str, id: TilesetId, change: impl FnOnce(&mut Tileset)) {
        if let Some(mut tileset) = self.project().tilesets.get(&id).cloned() {
            change(&mut tileset);
            self.workspace.apply(Document::Tileset(id), label, [Edit::Tileset(Some(tileset.into()))]);
        }
    }

    pub fn change_project(&mut self, label: &str, change: impl FnOnce(&mut ProjectSettings)) {
        let mut settings = self.project().settings.clone();
        change(&mut settings);
        self.workspace.apply(Document::Project, label, [Edit::Project(settings.into())]);
    }

    /// Changes anything in the map, unless that takes it past a limit. It says whether it did.
    pub fn change_map(&mut self, label: &str, change: impl FnOnce(&mut Map)) -> bool {
        let mut map = self.map().clone();
        change(&mut map);
        self.refusal = map.check_limits().err().map(|cause| format!("Not done: {cause}"));
        if self.refusal.is_none() {
            self.apply(label, Edit::between(self.map(), &map));
        }
        self.refusal.is_none()
    }

    /// Changes the map's atmosphere, unless its file could not be read.
    pub fn change_atmosphere(&mut self, label: &str, change: impl FnOnce(&mut Atmosphere)) {
        let name = self.map().settings.atmosphere.clone();
        let Some(mut atmosphere) = self.project().atmospheres.get(&name).cloned() else {
            return self.refusal = Some(format!("Not done: {name} could not be read. See Problems"));
        };
        change(&mut atmosphere);
        self.workspace.apply(Document::Atmosphere(name), label, [Edit::Atmosphere(Some(atmosphere.into()))]);
    }

    /// Whether the map can take `count` more of some items. If not, the designer is told why.
    pub fn has_room_for<T: Item>(&mut self, count: usize, items: fn(&Map) -> &Items<T>) -> bool {
        let is_full = items(self.map()).len() + count > limits::ITEMS;
        self.refusal = is_full.then(|| format!("A map holds at most {} {}s", limits::ITEMS, T::NOUN));
        !is_full
    }

    /// Copies what is selected, and selects the copies.
    pub fn duplicate_selection(&mut self) {
        let step = self.map().settings.tile_size();
        match self.selection {
            Some(Selection::Lights(_)) => super::lights::duplicate(self, step),
            Some(Selection::Zone(id)) => super::tools::zone::duplicate(self, id, step),
            _ => super::selection::duplicate(self),
        }
        self.workspace.finish();
    }

    pub fn delete_selection(&mut self) {
        self.drop_what_is_gone();
        match self.selection.take() {
            Some(Selection::Lights(ids)) => {
                self.apply("Delete light", ids.into_iter().map(|id| Edit::Light(id, None)))
            }
            Some(Selection::Zone(id)) => self.apply("Delete zone", [Edit::Zone(id, None)]),
            Some(Selection::SkyKey(index)) => {
                self.change_atmosphere("Delete sky key", |atmosphere| drop(atmosphere.sky.remove(index)))
            }
            Some(Selection::Terrain(gone)) => super::terrain_setup::delete(self, gone),
            Some(Selection::Cliff(tileset, index)) => {
                self.change_tileset("Delete cliff", tileset, |tileset| drop(tileset.cliffs.remove(index)))
            }
            Some(Selection::Structure(id)) => super::structures::delete(self, id),
            Some(Selection::Body(tileset, index)) => {
                self.change_tileset("Delete body", tileset, |tileset| drop(tileset.bodies.remove(index)))
            }
            Some(Selection::Objects(ids)) => {
                self.apply("Delete object", ids.into_iter().map(|id| Edit::Object(id, None)))
            }
            kept @ (Some(Selection::Tiles(..)) | None) => {
                self.selection = kept;
                if !self.region.is_empty() {
                    super::selection::remove(self, "Delete selection");
                }
            }
        }
        self.workspace.finish();
    }
}
