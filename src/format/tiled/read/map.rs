//! Imports a Tiled map file: its settings, then its tilesets, then its layers.

use super::document::TiledMap;
use super::layers::{self, LayerImport};
use super::parse::parse;
use super::properties::convert_properties;
use super::restore::restore_extras;
use super::tilesets::TileIndex;
use super::unknown_keys::preserve_unknown_keys;
use crate::format::diagnostic::FileResult;
use crate::format::import::Import;
use crate::format::storage::file::FileContents;
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;

/// Imports a Tiled map, with its tilesets, templates and images.
pub fn import(file: &FileContents) -> FileResult<Import> {
    let source: TiledMap = parse(file, "map")?;
    if source.orientation != "orthogonal" {
        return Err(file.error(format!(
            "the map's orientation is {}; Lamplight reads only orthogonal maps",
            source.orientation
        )));
    }
    let mut import = Import::new(&file.path);
    let mut settings = MapSettings {
        unknown: preserve_unknown_keys(&mut import, &file.path, "the map", &source.rest),
        name: import.project.settings.name.clone(),
        tile_width: source.tilewidth,
        tile_height: source.tileheight,
        render_order: source.renderorder,
        properties: convert_properties(source.properties),
        ..MapSettings::default()
    };
    settings.bounds.infinite = source.infinite;
    settings.bounds.cells = match layers::chunk_bounds(&source.layers).map_err(|cause| file.error(cause))? {
        content if source.infinite && !content.is_empty() => content,
        _ => CellRect::new(0, 0, source.width, source.height),
    };
    settings.check_limits().map_err(|cause| file.error(cause))?;

    let tiles = TileIndex::import(&mut import, &file.path, source.tilesets)?;
    let map = Map { settings, ..Map::default() };
    let mut map = LayerImport::run(&mut import, &file.path, tiles, map, source.layers)?;
    restore_extras(&mut import, &file.path, &mut map);
    import.add_map(map)?;
    Ok(import)
}
