//! Draws new objects.

use glam::{UVec2, Vec2};

use super::{Pointer, Preview, Tool, ToolKey, closed};
use crate::edit::objects;
use crate::edit::session::EditSession;
use crate::model::items::object::{NPC, Object, ObjectSprite, PLAYER_START, Shape};
use crate::model::space::WorldPoint;

/// Draws objects of one shape, or with none, sprites of the stamp's first tile.
pub struct DrawTool {
    shape: Option<Shape>,
    /// A box's first corner, or a polygon's corners so far.
    points: Vec<Vec2>,
}

/// A whole px, or while snapping, `share` of the way into a cell. Ctrl turns snapping the other way.
pub fn snapped(session: &EditSession, point: Vec2, share: Vec2, pointer: Pointer) -> Vec2 {
    let size = session.map().settings.tile_size();
    if session.brushes.snaps == pointer.command {
        point.round()
    } else {
        ((point / size - share).round() + share) * size
    }
}

impl DrawTool {
    pub fn new(shape: Option<Shape>) -> Self {
        Self { shape, points: Vec::new() }
    }

    /// The object that there would be if the gesture ended here.
    fn object(&self, session: &EditSession, pointer: Pointer) -> Option<Object> {
        let (cursor, size) = (pointer.ground.to_vec2(), session.map().settings.tile_size());
        let at = |place: Vec2| Object {
            x: place.x,
            y: place.y,
            shape: self.shape.unwrap_or(Shape::Rectangle),
            ..Object::default()
        };
        let corner = snapped(session, cursor, Vec2::ZERO, pointer);
        Some(match self.shape {
            None => {
                let (tile, (cell, _)) = (
                    session.brushes.stamp.tiles().next()?,
                    session.brushes.stamp.at(Default::default(), Default::default()).next()?,
                );
                let art =
                    session.project().cutout(tile).map_or(size, |cutout| UVec2::from(cutout.size).as_vec2());
                let sprite = ObjectSprite {
                    tile,
                    flip_x: cell.orientation().flip_x,
                    flip_y: cell.orientation().flip_y,
                    ..ObjectSprite::default()
                };
                Object {
                    size: art.into(),
                    sprite: Some(sprite),
                    ..at(snapped(session, cursor + art * Vec2::new(-0.5, 0.5), Vec2::ZERO, pointer))
                }
            }
            Some(Shape::Point) => {
                let to_feet = Vec2::Y * size / 2.0
                    * f32::from([NPC, PLAYER_START].contains(&session.brushes.object_type.as_str()));
                at(snapped(session, cursor, Vec2::splat(0.5), pointer) + to_feet)
            }
            Some(Shape::Rectangle | Shape::Ellipse) => {
                let first = self.points.first().copied().unwrap_or(corner);
                let step = if pointer.shift {
                    (corner - first).signum() * (corner - first).abs().max_element()
                } else {
                    corner - first
                };
                // A click makes one that fills its cell.
                if step.abs().min_element() < 1.0 {
                    return Some(Object {
                        size: size.into(),
                        ..at(pointer.ground.cell(size).corner(size).to_vec2())
                    });
                }
                Object { size: step.abs().into(), ..at(first.min(first + step)) }
            }
            Some(Shape::Polygon | Shape::Polyline) => {
                let first = self.points.first().copied().unwrap_or(corner);
                Object {
                    points: self
                        .points
                        .iter()
                        .chain([&corner])
                        .map(|point| (*point - first).into())
                        .collect(),
                    ..at(first)
                }
            }
        })
    }

    fn finish_line(&mut self, session: &mut EditSession, shape: Shape) {
        let points = std::mem::take(&mut self.points);
        if let [first, _, ..] = *points {
            let points = points.iter().map(|point| (*point - first).into()).collect();
            objects::add(
                session,
                "Add object",
                Object { x: first.x, y: first.y, shape, points, ..Object::default() },
            );
        }
    }

    fn draws_lines(&self) -> bool {
        matches!(self.shape, Some(Shape::Polygon | Shape::Polyline))
    }
}

impl Tool for DrawTool {
    fn hint(&self, _: &EditSession) -> &'static str {
        match self.shape {
            None => "Click to place the stamp's tile as a sprite · Ctrl: toggle snapping",
            Some(Shape::Point) => "Click to place it · Ctrl: toggle snapping · S: select and move",
            Some(Shape::Rectangle | Shape::Ellipse) => {
                "Drag it out · Shift: square · Ctrl: toggle snapping · S: select and move"
            }
            Some(_) => {
                "Click each corner · The first one or Enter: close it · Right-click: leave it open · Backspace: drop one"
            }
        }
    }

    fn press(&mut self, session: &mut EditSession, pointer: Pointer) {
        let corner = snapped(session, pointer.ground.to_vec2(), Vec2::ZERO, pointer);
        let closes = self.points.len() > 2 && self.points[0].distance(corner) <= pointer.reach;
        match self.draws_lines() {
            true if pointer.secondary => self.finish_line(session, Shape::Polyline),
            true if closes => self.finish_line(session, Shape::Polygon),
            true => self.points.extend((self.points.last() != Some(&corner)).then_some(corner)),
            false => self.points = vec![corner],
        }
    }

    fn release(&mut self, session: &mut EditSession, pointer: Pointer) {
        if !self.draws_lines() {
            self.object(session, pointer)
                .filter(|_| !pointer.secondary)
                .into_iter()
                .for_each(|object| objects::add(session, "Add object", object));
            self.points.clear();
        }
    }

    fn key(&mut self, session: &mut EditSession, key: ToolKey) -> bool {
        let is_drawing = self.draws_lines() && !self.points.is_empty();
        match key {
            _ if !is_drawing => {}
            ToolKey::Finish => self.finish_line(
                session,
                self.shape.filter(|_| self.points.len() > 2).unwrap_or(Shape::Polyline),
            ),
            ToolKey::Back => drop(self.points.pop()),
            ToolKey::Cancel => self.points.clear(),
        }
        is_drawing
    }

    fn preview(&self, session: &EditSession, pointer: Pointer) -> Option<Preview> {
        let object = Object { kind: session.brushes.object_type.clone(), ..self.object(session, pointer)? };
        let path: Vec<WorldPoint> =
            if self.draws_lines() { object.outline() } else { closed(object.outline()) };
        Some(Preview { paths: vec![path], ..Preview::empty(session.map_grid()) })
    }
}
