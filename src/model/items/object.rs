//! Points, shapes, sprites and actors that the game gives meaning to.

use std::collections::HashMap;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, Owner, placed_by_fields};
use crate::model::atmosphere::names::NameKind;
use crate::model::color::Rgb;
use crate::model::defaults::{is_default, is_one};
use crate::model::id::Id;
use crate::model::map::cell::TileRef;
use crate::model::mesh::look::ModelLook;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::{WorldPoint, WorldRect};
use crate::model::transform::{GridTransform, Turn};
use crate::model::unknown::Unknown;

/// The type of the object where the player starts.
pub const PLAYER_START: &str = "player-start";
/// The type of a character that wanders.
pub const NPC: &str = "npc";

/// The type of an object that leads to another map. The next two constants name its fields.
pub const DOOR: &str = "door";
pub const DOOR_MAP: &str = "map";
pub const DOOR_TARGET: &str = "target";

/// An object is a point, a shape, a sprite or a character on an object layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Object {
    pub id: Id,
    /// Objects are listed in order of this number. Later objects in a layer are drawn over earlier ones.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The object is on the object layer that has this id.
    pub layer: Id,
    /// The name labels the object. For a character, this is the character's name.
    pub name: String,
    /// The type tells the game what the object is. `player-start`, `npc` and `door` are built in.
    #[serde(rename = "type")]
    pub kind: String,
    /// The object is this far east of the origin, measured at a point, a character's feet, a sprite's bottom
    /// left or a shape's top left.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The object is this far south of the origin, measured at a point, a character's feet, a sprite's bottom
    /// left or a shape's top left.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The shape says what kind of outline an object has.
    pub shape: Shape,
    /// A rectangle, an ellipse or a sprite has this width and height.
    #[schemars(inner(range(min = 0)), extend("x-unit" = "px"))]
    #[serde(skip_serializing_if = "is_default")]
    pub size: [f32; 2],
    /// The object is turned this far clockwise about its x and y.
    #[schemars(extend("x-unit" = "°"))]
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: f32,
    /// When this is on, the object is not drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// When this is on, the sprite or the character casts no shadow.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_no_shadow: bool,

    /// A polygon or a polyline has these corners, in pixels from the object's x and y.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<[f32; 2]>,
    /// The object shows this tile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<ObjectSprite>,
    /// The editor shows this text in the object's box.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub text: Option<ObjectText>,
    /// These settings make the object a character.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor: Option<Actor>,
    /// These custom properties hold values for the game to read.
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
        // A character moves with the cell that it stands in, and stays upright.
        let to_pivot = |object: &Self| {
            if object.is_character() {
                Vec2::NEG_Y * transform.cell_size / 2.0
            } else {
                object.centre_offset()
            }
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

    fn atmosphere_name_mut(&mut self, kind: NameKind) -> Option<&mut String> {
        let schedule = &mut self.actor.as_mut()?.model.as_mut()?.schedule;
        (kind == NameKind::Schedule && !schedule.is_empty()).then_some(schedule)
    }

    fn remap_references(&mut self, copies: &HashMap<Id, Id>) {
        for property in &mut self.properties {
            property.for_each_value(PropertyKind::Reference, &mut |reference| {
                if let Some(copy) = reference.as_u64().and_then(|id| copies.get(&Id(id))) {
                    *reference = copy.0.into();
                }
            });
        }
    }
}

impl Object {
    pub fn is_character(&self) -> bool {
        self.actor.is_some() || [NPC, PLAYER_START].contains(&self.kind.as_str())
    }

    /// The size that the object's sprite is drawn at, if its art measures `art_size` pixels.
    pub fn sprite_size(&self, art_size: Vec2) -> Vec2 {
        if self.size.contains(&0.0) { art_size } else { self.size.into() }
    }

    /// The y that the object's sprite is sorted by.
    pub fn sort_key(&self) -> f32 {
        self.y + self.sprite.as_ref().map_or(0.0, |sprite| sprite.sort_offset)
    }

    /// The offset from the object's position to the middle of its box, or zero for an object that has no box.
    pub fn centre_offset(&self) -> Vec2 {
        let half = Vec2::from(self.size) * Vec2::new(0.5, if self.sprite.is_some() { -0.5 } else { 0.5 });
        let has_box = self.sprite.is_some() || matches!(self.shape, Shape::Rectangle | Shape::Ellipse);
        if has_box { Vec2::from_angle(self.rotation.to_radians()).rotate(half) } else { Vec2::ZERO }
    }

    /// The object's corners in order. A point gets a small box, and a character gets a box around its body.
    pub fn outline(&self) -> Vec<WorldPoint> {
        const ELLIPSE_SIDES: u8 = 32;
        let size = Vec2::from(self.size);
        let turn = Vec2::from_angle(self.rotation.to_radians());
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

    /// Whether a point is inside the object's outline, or within `reach` pixels of the outline.
    pub fn hit_test(&self, point: WorldPoint, reach: f32) -> bool {
        let outline = self.outline();
        let is_closed = self.shape != Shape::Polyline;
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

/// The shape says what kind of outline an object has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    /// The object is a position with no size.
    #[default]
    Point,
    /// The object is a rectangle.
    Rectangle,
    /// The object is the ellipse that fits inside its width and height.
    Ellipse,
    /// The object is a closed line through its points.
    Polygon,
    /// The object is an open line through its points.
    Polyline,
}

/// A sprite is the tile that an object shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ObjectSprite {
    /// The tile is given by its tileset, column and row.
    pub tile: TileRef,
    /// When this is on, the tile is mirrored left to right.
    pub flip_x: bool,
    /// When this is on, the tile is mirrored top to bottom.
    pub flip_y: bool,
    /// The sprite's opacity runs from transparent at 0 to solid at 1.
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    #[serde(skip_serializing_if = "is_one")]
    pub opacity: f32,
    /// When this is on, the sprite lies on the ground like a rug, and is drawn with its layer. Otherwise it stands, and
    /// is sorted with characters.
    #[serde(skip_serializing_if = "is_default")]
    pub lies_flat: bool,
    /// The sprite is sorted as if it stood this much further south, as a cup on a table needs.
    #[schemars(extend("x-unit" = "px"))]
    #[serde(skip_serializing_if = "is_default")]
    pub sort_offset: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for ObjectSprite {
    fn default() -> Self {
        Self {
            tile: TileRef::default(),
            flip_x: false,
            flip_y: false,
            opacity: 1.0,
            lies_flat: false,
            sort_offset: 0.0,
            unknown: Unknown::default(),
        }
    }
}

/// An actor is a character that can walk.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Actor {
    /// The character's frames are in this image. Unless the project's `characters` give it another layout, it has 3 columns
    /// (standing, two strides) by 4 rows (up, down, left, right). Without a sheet, the character is the built-in walker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<String>,
    /// The character is this 3D model, instead of the frames of its sheet. The sheet still gives its hitbox and its speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<ModelLook>,
    /// The character plays the sheet's animation of this name while it stands still, instead of `idle`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub animation: String,
    /// The character says this text.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub dialogue: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// An object's text is a note or a caption on the map. The editor draws it, and a game can read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ObjectText {
    /// These are the words, which may run over several lines.
    #[schemars(extend("x-editor" = "hidden"))]
    pub words: String,
    /// The letters are this high.
    #[schemars(range(min = 1, max = 512), extend("x-unit" = "px"))]
    pub letters: f32,
    /// The letters have this colour.
    pub color: Rgb,
    /// The alignment says where each line goes in the box.
    pub align: TextAlign,
    /// When this is on, a line that is wider than the box breaks.
    pub wrap: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for ObjectText {
    fn default() -> Self {
        Self {
            words: String::new(),
            letters: 16.0,
            color: Rgb::WHITE,
            align: TextAlign::Left,
            wrap: true,
            unknown: Unknown::default(),
        }
    }
}

/// The alignment says where each line of a text goes in its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TextAlign {
    /// Lines start at the left side.
    Left,
    /// Lines are centred.
    #[schemars(title = "Centre")]
    Center,
    /// Lines end at the right side.
    Right,
}
