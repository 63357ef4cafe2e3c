//! Imports a Tiled map file: its settings, then its tilesets, then its layers.

use super::classes::Classes;
use super::document::TiledMap;
use super::document::parse::parse;
use super::layers::{self, LayerImport};
use super::restore::{is_exported, restore_extras};
use super::tilesets::TileIndex;
use super::unknown_keys::{class_of, preserve_unknown_keys};
use crate::format::diagnostic::FileResult;
use crate::format::import::{Import, KnownImages, Provenance};
use crate::format::storage::file::FileContents;
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;

fn begin(file: &FileContents, known: &KnownImages) -> (Import, Classes) {
    let mut import = Import::new(&file.path);
    (import.provenance, import.known_images) = (Some(Provenance::default()), known.clone());
    let classes = Classes::import(&mut import, &file.path);
    (import, classes)
}

/// Imports a Tiled tileset by itself, with its images.
pub fn import_tileset(file: &FileContents, known: &KnownImages) -> FileResult<Import> {
    let source = parse(file, "tileset")?;
    let (mut import, classes) = begin(file, known);
    TileIndex::import(&mut import, &classes, &file.path, vec![source])?;
    restore_extras(&mut import, &file.path, &mut Map::default());
    Ok(import)
}

/// Imports a Tiled map, with its tilesets, templates and images.
pub fn import(file: &FileContents, known: &KnownImages) -> FileResult<Import> {
    let source: TiledMap = parse(file, "map")?;
    if source.orientation != "orthogonal" {
        return Err(file.error(format!(
            "the map's orientation is {}; Lamplight reads only orthogonal maps",
            source.orientation
        )));
    }
    let (mut import, classes) = begin(file, known);
    let mut settings = MapSettings {
        unknown: preserve_unknown_keys(&mut import, &file.path, "the map", &source.rest),
        name: import.project.settings.name.clone(),
        tile_width: source.tilewidth,
        tile_height: source.tileheight,
        render_order: source.renderorder,
        properties: classes.inherit(
            class_of(&source.rest),
            "map",
            classes.convert(&mut import, &file.path, source.properties),
        ),
        parallax_origin: [source.parallaxoriginx, source.parallaxoriginy],
        ..MapSettings::default()
    };
    settings.bounds.infinite = source.infinite;
    settings.bounds.cells = match layers::chunk_bounds(&source.layers).map_err(|cause| file.error(cause))? {
        content if source.infinite && !content.is_empty() => content,
        _ => CellRect::new(0, 0, source.width, source.height),
    };
    settings.check_limits().map_err(|cause| file.error(cause))?;

    let tiles = TileIndex::import(&mut import, &classes, &file.path, source.tilesets)?;
    let map = Map { settings, ..Map::default() };
    let mut map = LayerImport::run(&mut import, &classes, &file.path, tiles, map, source.layers)?;
    let infers = !is_exported(&map);
    restore_extras(&mut import, &file.path, &mut map);
    import.add_map(map)?;
    if infers {
        import.apply_tile_collision();
    }
    Ok(import)
}
