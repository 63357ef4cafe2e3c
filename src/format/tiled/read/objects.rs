//! Imports Tiled's objects, with what they inherit from their templates and their tiles.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};

use super::classes::{Classes, merged};
use super::document::TiledObject;
use super::shapes::convert_object;
use super::templates::{Template, Templates};
use super::tilesets::TileIndex;
use super::unknown_keys::{preserve_key, preserve_unknown_keys};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::tiled::text::take_text;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::cell::{Cell, Orientation};

#[derive(Default)]
pub struct ObjectImport {
    templates: Templates,
    /// The tile of each template that has one.
    template_cells: BTreeMap<PathBuf, Cell>,
}

impl ObjectImport {
    /// Converts an object, apart from its id, its order and its layer.
    pub fn convert(
        &mut self,
        import: &mut Import,
        classes: &Classes,
        file: &Path,
        tiles: &mut TileIndex,
        source: TiledObject,
    ) -> FileResult<Object> {
        let template = self.templates.of(import, classes, file, &source)?;
        let cell = match source.gid.filter(|gid| *gid != 0) {
            Some(gid) => tiles
                .cell(gid)
                .map_err(|cause| Diagnostic::error(file, format!("object {}: {cause}", source.id)))?,
            None => self.template_cell(import, classes, &template, tiles)?,
        };
        let mut object = convert_object(&source, &template.object);
        let rest = template.object.rest.clone().into_iter().chain(source.rest).collect();
        object.unknown = preserve_unknown_keys(import, file, "some objects", &rest);
        object.text = take_text(&mut object.unknown);
        let opacity = source.opacity.or(template.object.opacity).unwrap_or(1.0).clamp(0.0, 1.0);
        let (tile_class, tile_properties) =
            cell.tile().map(|tile| tiles.inheritance(tile)).unwrap_or_default();
        if object.kind.is_empty() {
            object.kind = tile_class;
        }
        let own = merged([
            tile_properties,
            template.properties.clone(),
            classes.convert(import, file, source.properties),
        ]);
        object.properties = classes.inherit(&object.kind, "object", own);
        if cell.tile().is_some() {
            add_sprite(import, tiles, cell, opacity, &mut object);
        } else if opacity != 1.0 {
            preserve_key(&mut object.unknown, "opacity", opacity);
        }
        Ok(object)
    }

    fn template_cell(
        &mut self,
        import: &mut Import,
        classes: &Classes,
        template: &Template,
        tiles: &mut TileIndex,
    ) -> FileResult<Cell> {
        let Some((gid, tileset)) = template.object.gid.zip(template.tileset.as_ref()) else {
            return Ok(Cell::default());
        };
        if !self.template_cells.contains_key(&template.path) {
            let index = tiles.for_template(import, classes, &template.path, tileset.clone())?;
            let cell = index.cell(gid).map_err(|cause| Diagnostic::error(&template.path, cause))?;
            self.template_cells.insert(template.path.clone(), cell);
        }
        Ok(self.template_cells[&template.path])
    }
}

/// Makes an object show a cell's tile, and moves its position to the sprite's bottom left.
fn add_sprite(import: &Import, tiles: &TileIndex, cell: Cell, opacity: f32, object: &mut Object) {
    let Some(tile) = cell.tile() else { return };
    let art_size = import.project.cutout(tile).map_or(Vec2::ZERO, |art| UVec2::from(art.size).as_vec2());
    let given = Vec2::from(object.size);
    let mut size = Vec2::select(given.cmpeq(Vec2::ZERO), art_size, given);
    let mut step = tiles.to_bottom_left(tile.tileset) * size;
    let rotation = Vec2::from_angle(object.rotation.to_radians());
    let Orientation { flip_x, flip_y, turns } = cell.orientation();
    // The diagonal flag turns the picture by a quarter, and keeps the bottom left of its box in place.
    if turns == 1 {
        step.y -= size.x;
        object.rotation += 90.0;
    }
    if given == Vec2::ZERO {
        size = given;
    }
    (object.x, object.y) = (Vec2::new(object.x, object.y) + rotation.rotate(step)).into();
    object.size = size.into();
    object.sprite = Some(ObjectSprite { tile, flip_x, flip_y, opacity, ..ObjectSprite::default() });
}
