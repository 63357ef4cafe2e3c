//! Orthogonal maps from Tiled, in XML or JSON or a mix of the two.

mod data;
mod document;
mod extras;
mod layers;
mod objects;
#[cfg(all(test, feature = "editor"))]
mod tests;
mod tilesets;
mod wang;
mod write;
mod write_tileset;
mod xml;

use std::path::Path;

use serde::de::DeserializeOwned;

use self::document::{Rest, TiledMap};
use self::layers::LayerImport;
use self::tilesets::TileIndex;
#[cfg(feature = "editor")]
pub use self::write::write;
use super::diagnostic::{Diagnostic, FileResult};
use super::import::Import;
use super::kind::is_xml;
use super::storage::file::FileContents;
use crate::model::map::{Map, MapSettings};
use crate::model::space::CellRect;
use crate::model::unknown::Unknown;

/// Makes a project of a Tiled map.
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
        unknown: report_rest(&mut import, &file.path, "the map", &source.rest),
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
    let mut map = LayerImport::run(&mut import, &file.path, tiles, map, source.layers)?;
    extras::restore(&mut import, &file.path, &mut map);
    import.add_map(map)?;
    Ok(import)
}

/// Reads a map, tileset or template, whichever way it is written.
fn parse<T: DeserializeOwned>(file: &FileContents, root: &str) -> FileResult<T> {
    let text = file.text()?;
    // XML reports its bytes, and JSON each block of cells.
    file.begin_reading(|| if is_xml(&text) { text.len() } else { text.matches("\"data\"").count() });
    if is_xml(&text) {
        serde_json::from_value(xml::to_json(file, &text, root)?).map_err(|error| file.error(error))
    } else {
        file.json()
    }
}

/// Reports the keys that the import has no place for. It gives those that an export can hand back.
fn report_rest(import: &mut Import, file: &Path, owner: &str, rest: &Rest) -> Unknown {
    /// Those that change nothing in the picture, and those that Tiled draws and Lamplight does not.
    const KEPT: [&[&str]; 2] = [
        &["class", "color", "grid", "transformations"],
        &[
            "backgroundcolor",
            "capsule",
            "fillmode",
            "mode",
            "opacity",
            "parallaxoriginx",
            "parallaxoriginy",
            "text",
            "tilerendersize",
        ],
    ];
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
        "startx",
        "starty",
    ];
    let mut kept = serde_json::Map::new();
    for (key, value) in rest.iter().filter(|(key, _)| !NO_CONTENT.contains(&key.as_str())) {
        let [is_unseen, is_seen] = KEPT.map(|keys| keys.contains(&key.as_str()));
        kept.extend((is_unseen || is_seen).then(|| (key.clone(), value.clone())));
        if !is_unseen {
            import.report(Diagnostic::warning(
                file,
                format!(
                    "\"{key}\" of {owner} is {}",
                    if is_seen { "kept for export, and not drawn" } else { "not imported" }
                ),
            ));
        }
    }
    kept.values_mut().for_each(serde_json::Value::sort_all_objects);
    Unknown((!kept.is_empty()).then(|| ("tiled".into(), kept.into())).into_iter().collect())
}
