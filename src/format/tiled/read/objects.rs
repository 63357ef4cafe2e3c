//! Imports Tiled's objects and their templates.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::document::{TiledObject, TiledTemplate};
use super::parse::parse;
use super::shapes::convert_object;
use super::tilesets::TileIndex;
use super::unknown_keys::preserve_unknown_keys;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::{Import, imported_id};
use crate::format::storage::file::beside;
use crate::model::id::Id;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::Map;
use crate::model::map::cell::Cell;

/// Adds objects to a map, reading each template once.
#[derive(Default)]
pub struct ObjectImport {
    templates: BTreeMap<PathBuf, (TiledObject, Cell)>,
}

impl ObjectImport {
    pub fn add(
        &mut self,
        import: &mut Import,
        file: &Path,
        tiles: &mut TileIndex,
        map: &mut Map,
        layer: Id,
        source: TiledObject,
    ) -> FileResult<()> {
        let (base, base_cell) = match &source.template {
            Some(template) => self.template(import, beside(file, template), tiles)?,
            None => Default::default(),
        };
        let unknown = preserve_unknown_keys(
            import,
            file,
            "some objects",
            &base.rest.clone().into_iter().chain(source.rest.clone()).collect(),
        );
        let source_cell = source.gid.map(|gid| tiles.cell(gid)).transpose();
        let cell = source_cell
            .map_err(|cause| Diagnostic::error(file, format!("object {}: {cause}", source.id)))?
            .unwrap_or(base_cell);
        let id = imported_id(source.id, map.items.objects.len(), |id| map.items.objects.contains_key(&id));
        let order = map.items.objects.len() as i64;
        let orientation = cell.orientation();
        let sprite = cell.tile().map(|tile| ObjectSprite {
            tile,
            flip_x: orientation.flip_x,
            flip_y: orientation.flip_y,
            ..ObjectSprite::default()
        });
        let mut object = Object { id, order, layer, sprite, unknown, ..convert_object(source, base) };
        if let Some(tile) = cell.tile() {
            let tile_size = import
                .project
                .cutout(tile)
                .map(|art| art.size.map(|side| side as f32))
                .filter(|_| object.size.contains(&0.0));
            let step = glam::Vec2::from_angle(object.rotation.to_radians()).rotate(
                tiles.to_bottom_left(tile.tileset) * glam::Vec2::from(tile_size.unwrap_or(object.size)),
            );
            (object.x, object.y) = (object.x + step.x, object.y + step.y);
        }
        map.items.objects.insert(id, object);
        Ok(())
    }

    fn template(
        &mut self,
        import: &mut Import,
        path: PathBuf,
        tiles: &mut TileIndex,
    ) -> FileResult<(TiledObject, Cell)> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let Ok(file) = import.read(&path).map_err(|error| {
            import.report(
                error.with_consequence("Objects that are made from this template have only their own values"),
            )
        }) else {
            return Ok(Default::default());
        };
        let TiledTemplate { object, tileset } = parse(&file, "template")?;

        if object.template.is_some() {
            return Err(file.error("is a template that names a template, which could go round for ever"));
        }
        let cell = match object.gid.zip(tileset) {
            Some((gid, tileset)) => {
                tiles.for_template(import, &path, tileset)?.cell(gid).map_err(|cause| file.error(cause))?
            }
            None => Cell::default(),
        };
        Ok(self.templates.entry(path).or_insert((object, cell)).clone())
    }
}
