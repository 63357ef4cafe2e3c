//! Orthogonal maps from Tiled, in XML or JSON or a mix of the two.

mod data;
mod document;
mod layers;
mod objects;
#[cfg(all(test, feature = "editor"))]
mod tests;
mod tilesets;
mod xml;

use std::path::Path;

use serde::de::DeserializeOwned;

use self::document::{Rest, TiledMap};
use self::layers::LayerImport;
use self::tilesets::TileIndex;
use super::diagnostic::{Diagnostic, Outcome};
use super::file::Contents;
use super::import::Import;
use super::kind::is_xml;
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;

/// Makes a project of a Tiled map.
pub fn import(file: &Contents) -> Outcome<Import> {
    let source: TiledMap = parse(file, "map")?;
    if source.orientation != "orthogonal" {
        return Err(file.error(format!(
            "the map's orientation is {}; Lamplight reads only orthogonal maps",
            source.orientation
        )));
    }
    let mut import = Import::new(&file.path);
    report_rest(&mut import, &file.path, "the map", &source.rest);
    let mut settings = MapSettings {
        name: import.project.settings.name.clone(),
        tile_width: source.tilewidth,
        tile_height: source.tileheight,
        render_order: source.renderorder,
        properties: objects::properties(source.properties),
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
    let map = LayerImport::run(&mut import, &file.path, tiles, map, source.layers)?;
    import.add_map(map)?;
    Ok(import)
}

/// Reads a map, tileset or template, whichever way it is written.
fn parse<T: DeserializeOwned>(file: &Contents, root: &str) -> Outcome<T> {
    let text = file.text()?;
    if is_xml(&text) {
        serde_json::from_value(xml::to_json(file, &text, root)?).map_err(|error| file.error(error))
    } else {
        file.json()
    }
}

/// Reports the keys that the import has no place for.
fn report_rest(import: &mut Import, file: &Path, owner: &str, rest: &Rest) {
    /// Tiled's own bookkeeping, and what follows from the rest.
    const NO_CONTENT: &[&str] = &[
        "version",
        "tiledversion",
        "type",
        "nextlayerid",
        "nextobjectid",
        "compressionlevel",
        "editorsettings",
        "tilecount",
        "imageheight",
        "imagewidth",
        "grid",
        "startx",
        "starty",
        "color",
        "transformations",
    ];
    for key in rest.keys().filter(|key| !NO_CONTENT.contains(&key.as_str())) {
        import.report(Diagnostic::warning(file, format!("\"{key}\" of {owner} is not imported")));
    }
}
