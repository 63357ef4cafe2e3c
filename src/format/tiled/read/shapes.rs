//! Converts the geometry of Tiled's objects, both on maps and as the collision shapes of tiles.

use super::document::{Point, TiledObject};
use crate::model::items::object::{Object, Shape};

/// Converts an object's position, shape, name and class. Values that `source` leaves out come from `template`.
pub fn convert_object(source: &TiledObject, template: &TiledObject) -> Object {
    let (shape, points) = shape_of(source).or_else(|| shape_of(template)).unwrap_or((Shape::Rectangle, &[]));
    let size_of = |object: &TiledObject| [object.width, object.height].map(Option::unwrap_or_default);
    let names = [&source.name, &template.name];
    Object {
        x: source.x,
        y: source.y,
        shape,
        points: points.iter().map(|point| [point.x, point.y]).collect(),
        name: names.into_iter().flatten().find(|name| !name.is_empty()).cloned().unwrap_or_default(),
        kind: source.class.get().or(template.class.get()).unwrap_or_default().into(),
        size: size_of(
            if source.template.is_some() && size_of(source).contains(&0.0) && size_of(template) != [0.0; 2] {
                template
            } else {
                source
            },
        ),
        rotation: source.rotation.or(template.rotation).unwrap_or_default(),
        hidden: source.visible.or(template.visible) == Some(false),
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
