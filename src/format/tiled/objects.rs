//! Tiled's objects, their templates, and properties.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::document::{Point, TiledObject, TiledProperty, TiledTemplate};
use super::tilesets::TileIndex;
use super::{parse, report_rest};
use crate::format::diagnostic::{Diagnostic, Outcome};
use crate::format::file::{Contents, beside};
use crate::format::import::Import;
use crate::model::cell::Cell;
use crate::model::item::Id;
use crate::model::map::Map;
use crate::model::object::{Object, ObjectSprite, Shape};
use crate::model::property::{Property, PropertyKind};

/// Tiled's own id. Old files have none, and there the place in the file stands in, past 32 bits.
pub fn source_id(id: u32, index: usize, is_taken: impl Fn(Id) -> bool) -> Id {
    Some(Id(id.into())).filter(|id| id.0 != 0 && !is_taken(*id)).unwrap_or(Id((1 << 32) + index as u64))
}

/// The properties, in order of name. Of two with one name, the later is kept.
pub fn properties(source: Vec<TiledProperty>) -> Vec<Property> {
    let by_name: BTreeMap<_, _> =
        source.into_iter().map(|property| (property.name.clone(), property)).collect();
    let convert = |TiledProperty { name, kind, propertytype, mut value }| {
        let kind = match kind.as_str() {
            "bool" => PropertyKind::Bool,
            "int" => PropertyKind::Int,
            "float" => PropertyKind::Float,
            "color" => PropertyKind::Color,
            "file" => PropertyKind::File,
            "object" => PropertyKind::Reference,
            "list" => PropertyKind::List,
            "class" => PropertyKind::Record,
            _ => PropertyKind::Text,
        };
        value.sort_all_objects();
        Property { name, kind, class: propertytype, value, ..Property::default() }
    };
    by_name.into_values().map(convert).collect()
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
    ) -> Outcome<()> {
        let (base, base_cell) = match &own.template {
            Some(template) => self.template(import, beside(file, template), tiles)?,
            None => Default::default(),
        };
        report_rest(import, file, "some objects", &own.rest);
        let own_cell = own.gid.map(|gid| tiles.cell(gid)).transpose();
        let cell = own_cell
            .map_err(|cause| Diagnostic::error(file, format!("object {}: {cause}", own.id)))?
            .unwrap_or(base_cell);
        let (shape, points) = shape_of(&own).or_else(|| shape_of(&base)).unwrap_or((Shape::Rectangle, &[]));
        let orientation = cell.orientation();
        let object = Object {
            id: source_id(own.id, map.objects.len(), |id| map.objects.contains_key(&id)),
            order: map.objects.len() as i64,
            layer,
            x: own.x,
            y: own.y,
            shape,
            points: points.iter().map(|point| [point.x, point.y]).collect(),
            name: own.name.or(base.name).unwrap_or_default(),
            kind: own.kind.filter(|kind| !kind.is_empty()).or(base.kind).unwrap_or_default(),
            size: [own.width.or(base.width), own.height.or(base.height)].map(Option::unwrap_or_default),
            rotation: own.rotation.or(base.rotation).unwrap_or_default(),
            hidden: own.visible.or(base.visible) == Some(false),
            sprite: cell.tile().map(|tile| ObjectSprite {
                tile,
                flip_x: orientation.flip_x,
                flip_y: orientation.flip_y,
                ..ObjectSprite::default()
            }),
            properties: properties([base.properties, own.properties].concat()),
            ..Object::default()
        };
        map.objects.insert(object.id, object);
        Ok(())
    }

    fn template(
        &mut self,
        import: &mut Import,
        path: PathBuf,
        tiles: &mut TileIndex,
    ) -> Outcome<(TiledObject, Cell)> {
        if let Some(known) = self.templates.get(&path) {
            return Ok(known.clone());
        }
        let file = Contents::read(&path).map_err(|error| {
            error.with_consequence("Objects of the map are made from this template; put it there")
        })?;
        let TiledTemplate { object, tileset } = parse(&file, "template")?;
        report_rest(import, &path, "the template", &object.rest);
        let cell = match object.gid.zip(tileset) {
            Some((gid, tileset)) => {
                tiles.for_template(import, &path, tileset)?.cell(gid).map_err(|cause| file.error(cause))?
            }
            None => Cell::default(),
        };
        Ok(self.templates.entry(path).or_insert((object, cell)).clone())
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
