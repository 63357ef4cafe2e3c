//! Every place where a project refers to a tile or to a file.
//!
//! Checking, renaming, deleting and importing all walk these, so a new kind of reference is added here alone.

use serde_json::Value;

use super::art::tileset::Tileset;
use super::id::Id;
use super::items::item::Item;
use super::items::object::{DOOR, DOOR_MAP};
use super::map::Map;
use super::map::cell::TileRef;
use super::map::layer;
use super::project::{Project, ProjectSettings};
use super::property::{Property, PropertyKind};
use super::space::CellPos;

/// The part of a map that shows a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TileUser {
    /// A cell of this layer.
    Cell(Id),
    /// The stack of a cell of this layer.
    Stack(Id),
    /// An object's sprite.
    Sprite,
    /// A frame of this animation of the map.
    Animation(Id),
}

/// Every use of a tile in a map, with the cell where it shows if there is one.
pub fn tiles(map: &Map) -> impl Iterator<Item = (TileUser, Option<CellPos>, TileRef)> {
    let layers = map.tiles.iter().flat_map(|(id, grid)| {
        let cells = grid.cells().filter_map(|(at, cell)| Some((TileUser::Cell(*id), Some(at), cell.tile()?)));
        cells.chain(grid.rare_cells().flat_map(move |(at, rare)| {
            rare.stack.iter().map(move |stacked| (TileUser::Stack(*id), Some(at), stacked.tile))
        }))
    });
    let sprites = map.items.objects.values().filter_map(|object| {
        let tile = object.sprite.as_ref()?.tile;
        Some((TileUser::Sprite, Some(object.centre().cell(map.settings.tile_size())), tile))
    });
    let frames = map.settings.animations.iter().flat_map(|animation| {
        animation.frames.iter().map(|tile| (TileUser::Animation(animation.id), None, *tile))
    });
    layers.chain(sprites).chain(frames).filter(|(.., tile)| tile.tileset != 0)
}

/// Replaces each tile that [`tiles`] lists.
pub fn replace_tiles(map: &mut Map, new: impl Fn(TileRef) -> TileRef) {
    for grid in map.tiles.values_mut() {
        let old = grid.clone();
        grid.write(|draft| {
            old.cells().for_each(|(at, cell)| draft.set(at, cell.with_tile(cell.tile().map(&new))));
            for (at, _) in old.rare_cells() {
                draft.update_rare(at, |rare| rare.stack.iter_mut().for_each(|top| top.tile = new(top.tile)));
            }
        });
    }
    let sprites = map.items.objects.values_mut().filter_map(|object| Some(&mut object.sprite.as_mut()?.tile));
    let frames = map.settings.animations.iter_mut().flat_map(|animation| &mut animation.frames);
    sprites.chain(frames).for_each(|tile| *tile = new(*tile));
}

/// The part of a document that names a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileUser {
    Door,
    /// A property of the type File, or a list or a record with those.
    Property,
    /// An export that the project remembers.
    Export,
    /// A place in a world, or in the list of rule maps.
    Place,
    /// A copy of a prefab.
    Instance,
    /// A rule that places a prefab.
    Rule,
}

/// The function that a walk calls with each file name, which it may change.
pub type Visit<'a> = &'a mut dyn FnMut(FileUser, &mut String);

/// A file name as the project lists it, with forward slashes and no `./`.
pub fn normal_name(name: &str) -> String {
    name.split(['/', '\\']).filter(|part| *part != ".").collect::<Vec<_>>().join("/")
}

/// Visits the files that a project's settings, tilesets and loaded maps name.
pub fn all_files(project: &mut Project, visit: Visit) {
    files_in_project(&mut project.settings, visit);
    project.tilesets.values_mut().for_each(|tileset| files_in_tileset(tileset, visit));
    project.maps.values_mut().for_each(|map| files_in_map(map, visit));
}

/// The function that a walk calls with each list of properties, and with whether the list is a door's.
pub type VisitProperties<'a> = &'a mut dyn FnMut(&mut [Property], bool);

pub fn properties_in_map(map: &mut Map, visit: VisitProperties) {
    visit(&mut map.settings.properties, false);
    layer::for_each_mut(&mut map.settings.layers, &mut |layer| visit(&mut layer.properties, false));
    map.items.objects.values_mut().for_each(|object| visit(&mut object.properties, object.kind == DOOR));
}

pub fn properties_in_tileset(tileset: &mut Tileset, visit: VisitProperties) {
    visit(&mut tileset.properties, false);
    for set in &mut tileset.terrain_sets {
        visit(&mut set.properties, false);
        set.terrains.iter_mut().for_each(|terrain| visit(&mut terrain.properties, false));
    }
    for tile in tileset.tiles.iter_mut() {
        visit(&mut tile.properties, false);
        tile.shapes.iter_mut().for_each(|shape| visit(&mut shape.properties, shape.kind == DOOR));
    }
}

/// Visits the properties of a project's object types, tilesets and loaded maps.
pub fn all_properties(project: &mut Project, visit: VisitProperties) {
    project.settings.object_types.iter_mut().for_each(|kind| visit(&mut kind.fields, false));
    project.tilesets.values_mut().for_each(|tileset| properties_in_tileset(tileset, visit));
    project.maps.values_mut().for_each(|map| properties_in_map(map, visit));
}

pub fn files_in_map(map: &mut Map, visit: Visit) {
    properties_in_map(map, &mut |properties, of_door| files_in_properties(properties, of_door, visit));
    map.items.instances.values_mut().for_each(|instance| visit(FileUser::Instance, &mut instance.prefab));
}

pub fn files_in_tileset(tileset: &mut Tileset, visit: Visit) {
    properties_in_tileset(tileset, &mut |properties, of_door| {
        files_in_properties(properties, of_door, visit)
    });
}

pub fn files_in_project(settings: &mut ProjectSettings, visit: Visit) {
    settings.object_types.iter_mut().for_each(|kind| files_in_properties(&mut kind.fields, false, visit));
    settings.exports.iter_mut().for_each(|export| visit(FileUser::Export, &mut export.map));
    settings.places.iter_mut().for_each(|place| visit(FileUser::Place, &mut place.map));
    settings.automapping.iter_mut().for_each(|own| visit(FileUser::Place, &mut own.file));
    let rules = settings.rule_sets.iter_mut().flat_map(|set| &mut set.rules);
    rules.filter_map(|rule| rule.prefab.as_mut()).for_each(|prefab| visit(FileUser::Rule, prefab));
}

/// The other tools' files that the project's loaded documents were imported from.
#[cfg(feature = "editor")]
pub fn source_files(project: &Project) -> impl Iterator<Item = &String> {
    let maps = project.maps.values().filter_map(|map| map.settings.source.as_ref());
    let tilesets = project.tilesets.values().filter_map(|tileset| Some(&tileset.source.as_ref()?.file));
    let images = project.settings.sources.images.iter().map(|image| &image.file);
    maps.flat_map(|source| [&source.file, &source.world])
        .chain(tilesets)
        .chain(images)
        .filter(|file| !file.is_empty())
}

/// Visits each file that `source_files` lists.
pub fn visit_source_files(project: &mut Project, visit: impl FnMut(&mut String)) {
    let maps = project.maps.values_mut().filter_map(|map| map.settings.source.as_mut());
    let tilesets = project.tilesets.values_mut().filter_map(|tileset| tileset.source.as_mut());
    let images = project.settings.sources.images.iter_mut().map(|image| &mut image.file);
    let files = maps.flat_map(|source| [&mut source.file, &mut source.world]);
    files
        .chain(tilesets.map(|source| &mut source.file))
        .chain(images)
        .filter(|file| !file.is_empty())
        .for_each(visit);
}

fn files_in_properties(properties: &mut [Property], of_door: bool, visit: Visit) {
    for property in properties {
        // A door's map is a file whatever type its property was given.
        let user = if of_door && property.name == DOOR_MAP { FileUser::Door } else { FileUser::Property };
        let kind = if user == FileUser::Door { property.kind } else { PropertyKind::File };
        property.for_each_value(kind, &mut |value| {
            if let Value::String(name) = value {
                visit(user, name);
            }
        });
    }
}
