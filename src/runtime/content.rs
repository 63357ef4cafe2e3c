//! What a designer put on a map for the game: objects, layers, tiles and their properties.

use std::collections::BTreeMap;

use super::level::Level;
use crate::model::art::tileset::Material;
use crate::model::items::item::in_order;
use crate::model::items::object;
use crate::model::property::{Property, PropertyKind};
use crate::model::space::CellPos;
use crate::world::query::map_query::MapQuery;

/// Values by name.
pub type Properties = BTreeMap<String, Value>;

/// The value of a property or a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Any text.
    Text(String),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
    /// The chosen one of a field's options.
    Enum(String),
    /// A path relative to the project's folder.
    File(String),
    /// The id of an object in the same map, if it names one.
    Reference(Option<u64>),
    /// Values in order.
    List(Vec<Value>),
    /// Values by name.
    Record(Properties),
}

impl Value {
    /// Converts a property's JSON. If the JSON does not match the declared kind, the JSON's own type wins.
    fn from_json(json: &serde_json::Value, kind: PropertyKind, item: PropertyKind) -> Self {
        use serde_json::Value as Json;
        let any = |json: &Json| Self::from_json(json, PropertyKind::Record, PropertyKind::Record);
        match (json, kind) {
            (Json::Null | Json::Number(_), PropertyKind::Reference) => {
                Self::Reference(json.as_u64().filter(|id| *id != 0))
            }
            (Json::Null, _) => Self::from_json(&kind.blank(), kind, item),
            (Json::Bool(is_on), _) => Self::Bool(*is_on),
            (Json::Number(number), _) => match (number.as_i64(), number.as_f64().unwrap_or_default()) {
                (Some(whole), _) if kind != PropertyKind::Float => Self::Int(whole),
                (_, any) if kind == PropertyKind::Int => Self::Int(any as i64),
                (_, any) => Self::Float(any),
            },
            (Json::String(text), PropertyKind::Color) => {
                Property::parse_color(text).map_or_else(|| Self::Text(text.clone()), Self::Color)
            }
            (Json::String(text), PropertyKind::Enum) => Self::Enum(text.clone()),
            (Json::String(text), PropertyKind::File) => Self::File(text.clone()),
            (Json::String(text), _) => Self::Text(text.clone()),
            (Json::Array(values), _) => Self::List(
                values.iter().map(|value| Self::from_json(value, item, PropertyKind::Record)).collect(),
            ),
            (Json::Object(members), _) => {
                Self::Record(members.iter().map(|(name, value)| (name.clone(), any(value))).collect())
            }
        }
    }
}

/// Collects properties by name. A later property replaces an earlier one of the same name.
fn properties<'a>(all: impl IntoIterator<Item = &'a Property>) -> Properties {
    all.into_iter()
        .map(|property| {
            (property.name.clone(), Value::from_json(&property.value, property.kind, property.item))
        })
        .collect()
}

/// An object's outline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A place with no size.
    Point,
    /// A box of this width and height.
    Rectangle([f32; 2]),
    /// The ellipse inside a box of this width and height.
    Ellipse([f32; 2]),
    /// A closed line through these corners, in pixels from the object's position.
    Polygon(Vec<[f32; 2]>),
    /// An open line through these points, in pixels from the object's position.
    Polyline(Vec<[f32; 2]>),
}

/// Something that the designer placed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The id by which references name the object. It is unique within the map.
    pub id: u64,
    /// The object's label, or a character's name.
    pub name: String,
    /// The object's type: `player-start`, `npc`, `door`, one of the project's types, or empty.
    pub kind: String,
    /// The id of the object's [`Layer`].
    pub layer: u64,
    /// The position in world pixels: of the point, a character's feet, a sprite's bottom left or a shape's
    /// top left.
    pub position: [f32; 2],
    /// The rotation about the position, in degrees clockwise.
    pub rotation: f32,
    /// The object's outline.
    pub shape: Shape,
    /// The tile that the object shows, if it is a sprite.
    pub sprite: Option<Tile>,
    /// The words of a text object.
    pub text: Option<String>,
    /// What a character says.
    pub dialogue: String,
    /// The fields of the object's type, overridden by the object's own values, and its custom properties.
    pub properties: Properties,
}

/// One layer of a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The layer's id, which is unique within the map.
    pub id: u64,
    /// The layer's name.
    pub name: String,
    /// Whether the layer is drawn.
    pub visible: bool,
    /// The layer's custom properties.
    pub properties: Properties,
}

/// A tile of a tileset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// The name of the tile's tileset.
    pub tileset: String,
    /// The tile's column and row in its tileset.
    pub place: [u16; 2],
    /// The tile's type, whose meaning is up to the game.
    pub kind: String,
    /// What the tile is made of.
    pub material: Material,
    /// The outlines of the tile's solid parts, in pixels from its top left.
    pub shapes: Vec<Object>,
    /// The tile's custom properties.
    pub properties: Properties,
}

impl Level {
    /// The map's custom properties.
    pub fn properties(&self) -> Properties {
        properties(&self.map().settings.properties)
    }

    /// The map's layers, bottom first. A group comes before the layers inside it.
    pub fn layers(&self) -> Vec<Layer> {
        let layers = self.map().settings.all_layers().into_iter();
        layers
            .map(|nested| Layer {
                id: nested.layer.id.0,
                name: nested.layer.name.clone(),
                visible: nested.visible,
                properties: properties(&nested.layer.properties),
            })
            .collect()
    }

    /// The map's objects, as they were placed, in the designer's order.
    pub fn objects(&self) -> Vec<Object> {
        in_order(&self.map().items.objects).into_iter().map(|object| self.to_public_object(object)).collect()
    }

    pub(super) fn to_public_object(&self, own: &object::Object) -> Object {
        Object {
            id: own.id.0,
            name: own.name.clone(),
            kind: own.kind.clone(),
            layer: own.layer.0,
            position: [own.x, own.y],
            rotation: own.rotation,
            shape: match own.shape {
                object::Shape::Point => Shape::Point,
                object::Shape::Rectangle => Shape::Rectangle(own.size),
                object::Shape::Ellipse => Shape::Ellipse(own.size),
                object::Shape::Polygon => Shape::Polygon(own.points.clone()),
                object::Shape::Polyline => Shape::Polyline(own.points.clone()),
            },
            sprite: own
                .sprite
                .as_ref()
                .and_then(|sprite| self.tile_of(crate::model::map::cell::Cell::new(sprite.tile))),
            text: own.text.as_ref().map(|text| text.words.clone()),
            dialogue: own.actor.as_ref().map(|actor| actor.dialogue.clone()).unwrap_or_default(),
            properties: properties(
                self.loaded
                    .project
                    .object_type(&own.kind)
                    .into_iter()
                    .flat_map(|kind| &kind.fields)
                    .chain(&own.properties),
            ),
        }
    }

    /// The tile at a column and a row of the layer whose id is `layer`.
    pub fn tile(&self, layer: u64, [column, row]: [i32; 2]) -> Option<Tile> {
        self.tile_of(self.map().cells(crate::model::id::Id(layer)).get(CellPos::new(column, row)))
    }

    fn tile_of(&self, cell: crate::model::map::cell::Cell) -> Option<Tile> {
        let tile = cell.tile()?;
        let project = &self.loaded.project;
        let own = MapQuery::new(project, self.map()).inherited(cell).tile.cloned().unwrap_or_default();
        let tileset =
            project.tilesets.get(&tile.tileset).map(|tileset| tileset.name.clone()).unwrap_or_default();
        Some(Tile {
            tileset,
            place: [tile.column, tile.row],
            properties: properties(&own.properties),
            shapes: own
                .shapes
                .iter()
                .map(|shape| self.to_public_object(&object::Object { sprite: None, ..shape.clone() }))
                .collect(),
            kind: own.kind,
            material: own.material,
        })
    }
}
