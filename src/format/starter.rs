//! The content that a new project and a new map start with.

use super::diagnostic::FileResult;
use super::loaded_project::LoadedProject;
use super::storage::project_storage::{self, ProjectStorage};
use crate::model::id::Id;
use crate::model::items::object::{Object, PLAYER_START};
use crate::model::map::cell::{Cell, TileRef};
use crate::model::map::edge::{EdgeKind, WorldEdge};
use crate::model::map::layer::{Layer, LayerKind, LayerRole};
use crate::model::map::{DEFAULT_ATMOSPHERE, Map, MapSettings};
use crate::model::project::ProjectSettings;

/// The plain grass tile of the sample's art.
const GRASS: TileRef = TileRef::new(1, 0, 0);
const GROUND_LAYER: Id = Id(1);

/// An empty map with the default layers.
pub fn blank_map(settings: MapSettings) -> Map {
    let stack = [
        ("Ground", LayerKind::Tiles, LayerRole::Ground),
        ("Paths", LayerKind::Tiles, LayerRole::Ground),
        ("Things", LayerKind::Tiles, LayerRole::Object),
        ("Trees", LayerKind::Tiles, LayerRole::Object),
        ("People", LayerKind::Objects, LayerRole::Object),
    ];
    let layers = (GROUND_LAYER.0..).zip(stack).map(|(id, (name, kind, role))| Layer {
        id: Id(id),
        name: name.into(),
        kind,
        role,
        ..Layer::default()
    });
    Map { settings: MapSettings { layers: layers.collect(), ..settings }, ..Map::default() }
}

/// A project that has no folder yet, with the sample's art and one map of grass. The map's name is returned
/// too.
pub fn new_project(name: &str) -> FileResult<(LoadedProject, String)> {
    let (mut sample, first) = LoadedProject::open_map(None)?;
    let atmosphere = sample.project.atmosphere_of(&sample.project.maps[&first]).clone();
    sample.load_library();
    let mut project = sample.project;
    let mut map = blank_map(MapSettings {
        name: "Main".into(),
        edge: WorldEdge { kind: EdgeKind::Diorama, ..WorldEdge::default() },
        ..MapSettings::default()
    });
    let cells = map.settings.cells();
    map.tiles
        .entry(GROUND_LAYER)
        .or_default()
        .write(|draft| cells.cells().for_each(|cell| draft.set(cell, Cell::new(GRASS))));
    let start = project
        .maps
        .values()
        .flat_map(|sample| sample.items.objects.values())
        .find(|object| object.kind == PLAYER_START);
    let feet = map.settings.area().centre() + map.settings.tile_size() * glam::Vec2::new(0.5, 0.0);
    let layer = map
        .settings
        .layers
        .iter()
        .find(|layer| layer.kind == LayerKind::Objects)
        .map(|layer| layer.id)
        .unwrap_or_default();
    map.items
        .objects
        .extend(start.map(|start| (start.id, Object { layer, x: feet.x, y: feet.y, ..start.clone() })));
    let map_name = project_storage::unique_name("maps", "main", project_storage::MAP_SUFFIX, &[]);
    project.settings = ProjectSettings {
        name: name.into(),
        tilesets: project.settings.tilesets,
        ..ProjectSettings::default()
    };
    project.models.clear();
    project.maps.retain(|name, _| project_storage::is_in_library(name));
    project.maps.insert(map_name.clone(), map);
    project.maps.values_mut().for_each(|map| map.settings.atmosphere = DEFAULT_ATMOSPHERE.into());
    project.atmospheres = [(DEFAULT_ATMOSPHERE.into(), atmosphere)].into();
    Ok((LoadedProject::new(project, ProjectStorage::New), map_name))
}
