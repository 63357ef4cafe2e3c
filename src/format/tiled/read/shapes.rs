//! Converts the geometry of Tiled's objects, both on maps and as the collision shapes of tiles.

use super::document::{Point, TiledObject};
use super::properties::convert_properties;
use crate::model::items::object::{Object, Shape};

/// Converts an object's position, shape and properties. Values that `source` leaves out come from `template`.
pub fn convert_object(source: TiledObject, template: TiledObject) -> Object {
    let (shape, points) =
        shape_of(&source).or_else(|| shape_of(&template)).unwrap_or((Shape::Rectangle, &[]));
    Object {
        x: source.x,
        y: source.y,
        shape,
        points: points.iter().map(|point| [point.x, point.y]).collect(),
        name: source.name.or(template.name).unwrap_or_default(),
        kind: source.kind.filter(|kind| !kind.is_empty()).or(template.kind).unwrap_or_default(),
        size: [source.width.or(template.width), source.height.or(template.height)]
            .map(Option::unwrap_or_default),
        rotation: source.rotation.or(template.rotation).unwrap_or_default(),
        hidden: source.visible.or(template.visible) == Some(false),
        properties: convert_properties([template.properties, source.properties].concat()),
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
