//! Points, shapes, sprites and actors that the game gives meaning to.

use std::collections::HashMap;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, Owner, placed_by_fields};
use crate::model::id::Id;
use crate::model::map::cell::TileRef;
use crate::model::map::ground::is_default;
use crate::model::property::Property;
use crate::model::space::{WorldPoint, WorldRect};
use crate::model::transform::{GridTransform, Turn};
use crate::model::unknown::Unknown;

/// The type of the object where the player starts.
pub const PLAYER_START: &str = "player-start";
/// The type of an object that wanders.
pub const NPC: &str = "npc";

/// The type of an object that leads to another map, and its fields.
pub const DOOR: &str = "door";
pub const DOOR_MAP: &str = "map";
pub const DOOR_TARGET: &str = "target";

/// A point, shape, sprite or actor on an object layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Object {
    pub id: Id,
    /// Its place in its layer; later objects are drawn over earlier ones.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The object layer that it is on.
    pub layer: Id,
    /// A label, or an actor's name.
    pub name: String,
    /// What it is to the game. `player-start`, `npc` and `door` are built in.
    #[serde(rename = "type")]
    pub kind: String,
    /// The point, an actor's feet, a sprite's bottom left or a shape's top left.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The same, south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The outline.
    pub shape: Shape,
    /// The size of a rectangle, ellipse or sprite.
    #[schemars(inner(range(min = 0)), extend("x-unit" = "px"))]
    #[serde(skip_serializing_if = "is_default")]
    pub size: [f32; 2],
    /// The turn clockwise about x and y.
    #[schemars(extend("x-unit" = "°"))]
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: f32,
    /// Whether it is left out of the picture.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// The corners of a polygon or polyline, in px from x and y.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<[f32; 2]>,
    /// The tile that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<ObjectSprite>,
    /// The character that it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor: Option<Actor>,
    /// Values for the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

placed_by_fields!(Object);

impl Item for Object {
    const NOUN: &str = "object";
    const TITLE: &str = "Object";
    const OWNER: Owner = Owner::Layer;

    fn label(&self) -> &str {
        if self.name.is_empty() { &self.kind } else { &self.name }
    }

    fn centre(&self) -> WorldPoint {
        self.bounds().centre()
    }

    fn transform(&mut self, transform: &GridTransform) {
        let Some(turn) = transform.turn else {
            return (self.x, self.y) = transform.point([self.x, self.y]).into();
        };
        // A character goes with the cell that it stands in, and stays upright.
        let to_pivot = |object: &Self| {
            if object.is_character() { Vec2::NEG_Y * transform.cell_size / 2.0 } else { object.to_middle() }
        };
        let pivot = transform.point(Vec2::new(self.x, self.y) + to_pivot(self));
        match (&mut self.sprite, self.shape) {
            (Some(sprite), _) => {
                sprite.flip_x ^= turn == Turn::FlipX;
                sprite.flip_y ^= turn == Turn::FlipY;
                self.rotation = turn.angle(self.rotation);
            }
            (None, Shape::Point) => {}
            (None, _) => {
                self.size = transform.vector(self.size).abs().into();
                // Adding zero turns -0.0 into 0.0, which keeps the saved file tidy.
                self.points.iter_mut().for_each(|point| *point = (transform.vector(*point) + 0.0).into());
                if !turn.swaps_sides() {
                    self.rotation = turn.angle(self.rotation);
                }
            }
        }
        (self.x, self.y) = (((pivot - to_pivot(self)) * 1024.0).round() / 1024.0).into();
    }

    fn layer(&self) -> Option<Id> {
        Some(self.layer)
    }

    fn set_layer(&mut self, layer: Id) {
        self.layer = layer;
    }

    fn remap_references(&mut self, copies: &HashMap<Id, Id>) {
        for reference in self.properties.iter_mut().flat_map(Property::references_mut) {
            if let Some(copy) = reference.as_u64().and_then(|id| copies.get(&Id(id))) {
                *reference = copy.0.into();
            }
        }
    }
}

impl Object {
    pub fn is_character(&self) -> bool {
        self.actor.is_some() || [NPC, PLAYER_START].contains(&self.kind.as_str())
    }

    /// The step from its x and y to the middle of its box. What has no box has none.
    pub fn to_middle(&self) -> Vec2 {
        let half = Vec2::from(self.size) * Vec2::new(0.5, if self.sprite.is_some() { -0.5 } else { 0.5 });
        let has_box = self.sprite.is_some() || matches!(self.shape, Shape::Rectangle | Shape::Ellipse);
        if has_box { Vec2::from_angle(self.rotation.to_radians()).rotate(half) } else { Vec2::ZERO }
    }

    /// Its corners in order. A point has a small box, and a character one round its body.
    pub fn outline(&self) -> Vec<WorldPoint> {
        const ELLIPSE_SIDES: u8 = 32;
        let (size, turn) = (Vec2::from(self.size), Vec2::from_angle(self.rotation.to_radians()));
        let corners = |corner: Vec2, size: Vec2| {
            WorldRect::new(corner.into(), size).corners().map(WorldPoint::to_vec2).to_vec()
        };
        let points = match self.shape {
            _ if self.is_character() => corners(Vec2::new(-8.0, -16.0), Vec2::splat(16.0)),
            _ if self.sprite.is_some() => corners(size * Vec2::NEG_Y, size),
            Shape::Point => corners(Vec2::splat(-2.0), Vec2::splat(4.0)),
            Shape::Rectangle => corners(Vec2::ZERO, size),
            Shape::Ellipse => (0..ELLIPSE_SIDES)
                .map(|step| {
                    (Vec2::from_angle(std::f32::consts::TAU * f32::from(step) / f32::from(ELLIPSE_SIDES))
                        + 1.0)
                        * size
                        / 2.0
                })
                .collect(),
            Shape::Polygon | Shape::Polyline => self.points.iter().map(|point| Vec2::from(*point)).collect(),
        };
        points.into_iter().map(|point| WorldPoint::new(self.x, self.y) + turn.rotate(point)).collect()
    }

    /// Whether a point is inside its outline, or within `reach` of that.
    pub fn is_touched(&self, point: WorldPoint, reach: f32) -> bool {
        let (outline, is_closed) = (self.outline(), self.shape != Shape::Polyline);
        let sides = || {
            outline
                .iter()
                .zip(outline.iter().cycle().skip(1))
                .take(outline.len() - usize::from(!is_closed && outline.len() > 1))
                .map(|(from, to)| (*from - point, *to - point))
        };
        let is_near = |(from, to): (Vec2, Vec2)| {
            from.lerp(to, (from.dot(from - to) / from.distance_squared(to).max(1e-6)).clamp(0.0, 1.0))
                .length()
                <= reach
        };
        let crossings = sides().filter(|(from, to)| {
            (from.y > 0.0) != (to.y > 0.0) && from.lerp(*to, from.y / (from.y - to.y)).x > 0.0
        });
        sides().any(is_near) || (is_closed && crossings.count() % 2 == 1)
    }

    pub fn bounds(&self) -> WorldRect {
        let corners = self.outline().into_iter().map(|point| WorldRect::around(point, 0.0));
        corners.reduce(WorldRect::union).unwrap_or(WorldRect::around(WorldPoint::new(self.x, self.y), 0.0))
    }
}

/// An object's outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    /// A place with no size.
    #[default]
    Point,
    /// A box.
    Rectangle,
    /// The ellipse inside the box.
    Ellipse,
    /// A closed line through the points.
    Polygon,
    /// An open line through the points.
    Polyline,
}

/// The tile that an object shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ObjectSprite {
    /// Tileset, column and row.
    pub tile: TileRef,
    /// Mirror left to right.
    pub flip_x: bool,
    /// Mirror top to bottom.
    pub flip_y: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Actor {
    /// An image of 3 columns (standing, two strides) by 4 rows (up, down, left, right). Left out,
    /// the built-in walker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// What it says.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub dialogue: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}
