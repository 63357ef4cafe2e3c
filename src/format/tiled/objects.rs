//! Tiled's objects, their templates, and properties.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::document::{Point, TiledObject, TiledProperty, TiledTemplate};
use super::tilesets::TileIndex;
use super::{parse, report_rest};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::{Import, source_id};
use crate::format::storage::file::beside;
use crate::model::id::Id;
use crate::model::items::object::{Object, ObjectSprite, Shape};
use crate::model::map::Map;
use crate::model::map::cell::Cell;
use crate::model::property::{Property, PropertyKind};

/// The properties, in order of name. Of two with one name, the later is kept.
pub fn properties(source: Vec<TiledProperty>) -> Vec<Property> {
    let by_name: BTreeMap<_, _> =
        source.into_iter().map(|property| (property.name.clone(), property)).collect();
    let convert = |TiledProperty { name, kind, propertytype, mut value }| {
        // The items of a list that are all of one type need not say so each.
        let mut kinds: Vec<_> = value
            .as_array()
            .into_iter()
            .flatten()
            .map(|item| kind_of(item["type"].as_str().unwrap_or_default()))
            .collect();
        kinds.dedup();
        if let ([_], Some(items)) = (kinds.as_slice(), value.as_array_mut()) {
            items.iter_mut().for_each(|item| *item = item.get("value").unwrap_or(item).clone());
        }
        value.sort_all_objects();
        let item = match kinds[..] {
            [] => PropertyKind::default(),
            [kind] => kind,
            _ => PropertyKind::Record,
        };
        Property { name, kind: kind_of(&kind), item, class: propertytype, value, ..Property::default() }
    };
    by_name.into_values().map(convert).collect()
}

fn kind_of(name: &str) -> PropertyKind {
    match name {
        "bool" => PropertyKind::Bool,
        "int" => PropertyKind::Int,
        "float" => PropertyKind::Float,
        "color" => PropertyKind::Color,
        "file" => PropertyKind::File,
        "object" => PropertyKind::Reference,
        "list" => PropertyKind::List,
        "class" => PropertyKind::Record,
        _ => PropertyKind::Text,
    }
}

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
        own: TiledObject,
    ) -> FileResult<()> {
        let (base, base_cell) = match &own.template {
            Some(template) => self.template(import, beside(file, template), tiles)?,
            None => Default::default(),
        };
        let unknown = report_rest(
            import,
            file,
            "some objects",
            &base.rest.clone().into_iter().chain(own.rest.clone()).collect(),
        );
        let own_cell = own.gid.map(|gid| tiles.cell(gid)).transpose();
        let cell = own_cell
            .map_err(|cause| Diagnostic::error(file, format!("object {}: {cause}", own.id)))?
            .unwrap_or(base_cell);
        let (id, order, orientation) = (
            source_id(own.id, map.items.objects.len(), |id| map.items.objects.contains_key(&id)),
            map.items.objects.len() as i64,
            cell.orientation(),
        );
        let sprite = cell.tile().map(|tile| ObjectSprite {
            tile,
            flip_x: orientation.flip_x,
            flip_y: orientation.flip_y,
            ..ObjectSprite::default()
        });
        let mut object = Object { id, order, layer, sprite, unknown, ..outlined(own, base) };
        if let Some(tile) = cell.tile() {
            let own = import
                .project
                .cutout(tile)
                .map(|art| art.size.map(|side| side as f32))
                .filter(|_| object.size.contains(&0.0));
            let step = glam::Vec2::from_angle(object.rotation.to_radians())
                .rotate(tiles.to_bottom_left(tile.tileset) * glam::Vec2::from(own.unwrap_or(object.size)));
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

/// An object's place, shape and properties. What it leaves out is as in `base`.
pub fn outlined(own: TiledObject, base: TiledObject) -> Object {
    let (shape, points) = shape_of(&own).or_else(|| shape_of(&base)).unwrap_or((Shape::Rectangle, &[]));
    Object {
        x: own.x,
        y: own.y,
        shape,
        points: points.iter().map(|point| [point.x, point.y]).collect(),
        name: own.name.or(base.name).unwrap_or_default(),
        kind: own.kind.filter(|kind| !kind.is_empty()).or(base.kind).unwrap_or_default(),
        size: [own.width.or(base.width), own.height.or(base.height)].map(Option::unwrap_or_default),
        rotation: own.rotation.or(base.rotation).unwrap_or_default(),
        hidden: own.visible.or(base.visible) == Some(false),
        properties: properties([base.properties, own.properties].concat()),
        ..Object::default()
    }
}

fn shape_of(object: &TiledObject) -> Option<(Shape, &[Point])> {
    match object {
        TiledObject { polygon: Some(points), .. } => Some((Shape::Polygon, points)),
        TiledObject { polyline: Some(points), .. } => Some((Shape::Polyline, points)),
        TiledObject { point: true, .. } => Some((Shape::Point, &[])),
        TiledObject { ellipse: true, .. } => Some((Shape::Ellipse, &[])),
        _ => None,
    }
}
