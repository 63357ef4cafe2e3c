//! The types that Tiled's JSON is read into. Tiled's XML is converted to the same JSON first.

pub mod parse;
mod xml;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeOwned, SeqAccess, Visitor};
use serde_json::Value;

use crate::format::progress;
use crate::model::art::terrain::TerrainKind;
use crate::model::map::RenderOrder;

/// The keys of a JSON object that its struct has no field for.
pub type UnknownKeys = BTreeMap<String, Value>;

#[derive(Deserialize)]
pub struct TiledMap {
    pub orientation: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default, deserialize_with = "default_if_blank")]
    pub renderorder: RenderOrder,
    #[serde(default)]
    pub parallaxoriginx: f32,
    #[serde(default)]
    pub parallaxoriginy: f32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub layers: Vec<TiledLayer>,
    #[serde(default)]
    pub tilesets: Vec<TiledTileset>,
    #[serde(flatten)]
    pub properties: TiledProperties,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TiledLayer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u32,
    pub name: String,
    pub visible: Option<bool>,
    pub locked: bool,
    pub opacity: Option<f32>,
    pub tintcolor: Option<String>,
    pub x: f32,
    pub y: f32,
    pub offsetx: Option<f32>,
    pub offsety: Option<f32>,
    pub parallaxx: Option<f32>,
    pub parallaxy: Option<f32>,
    pub width: u32,
    pub height: u32,
    pub compression: String,
    pub encoding: String,
    pub data: Option<Data>,
    pub chunks: Vec<TiledChunk>,
    pub startx: Option<f32>,
    pub starty: Option<f32>,
    #[serde(flatten)]
    pub image: TiledImage,
    pub transparentcolor: Option<String>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub objects: Vec<TiledObject>,
    pub draworder: String,
    pub layers: Vec<TiledLayer>,
    #[serde(flatten)]
    pub properties: TiledProperties,
    /// The line where the layer starts, if it came from an XML file.
    pub line: usize,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Deserialize)]
pub struct TiledChunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

/// The cells of a layer or a chunk.
pub enum Data {
    Numbers(Vec<u32>),
    /// The cells as CSV or base64 text.
    Text(String),
}

// This is written by hand because an untagged enum would buffer every number first.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: serde::Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        struct Reader;

        impl<'de> Visitor<'de> for Reader {
            type Value = Data;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a list of tile ids, or encoded text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.into()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(ids)).map(Data::Numbers)
            }
        }
        let data = json.deserialize_any(Reader)?;
        progress::advance(1).map(|()| data).map_err(serde::de::Error::custom)
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledTileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub columns: u32,
    #[serde(flatten)]
    pub image: TiledImage,
    pub imagewidth: u32,
    pub imageheight: u32,
    pub tilecount: u32,
    pub transparentcolor: Option<String>,
    pub tileoffset: Point,
    #[serde(deserialize_with = "list_or_legacy_map")]
    pub tiles: Vec<TiledTile>,
    /// Before Tiled 1.2, tiles' properties and their types were kept apart from the tiles, by id.
    pub tileproperties: BTreeMap<String, Value>,
    pub tilepropertytypes: BTreeMap<String, Value>,
    pub objectalignment: String,
    pub wangsets: Vec<WangSet>,
    pub terrains: Vec<WangColor>,
    #[serde(flatten)]
    pub properties: TiledProperties,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledTile {
    pub id: u32,
    #[serde(flatten)]
    pub class: ClassName,
    #[serde(flatten)]
    pub image: TiledImage,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub animation: Vec<TiledFrame>,
    pub probability: Option<f32>,
    pub terrain: Option<[i32; 4]>,
    pub objectgroup: Shapes,
    #[serde(flatten)]
    pub properties: TiledProperties,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Shapes {
    pub objects: Vec<TiledObject>,
    #[serde(flatten)]
    pub properties: TiledProperties,
}

/// An image's path, or the image itself as base64.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledImage {
    pub image: Option<String>,
    pub imagedata: Option<String>,
}

/// The class of a tile or an object. Tiled 1.9 calls it `class`, and all other versions `type`.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct ClassName {
    class: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
}

impl ClassName {
    pub fn get(&self) -> Option<&str> {
        [&self.class, &self.kind].into_iter().flatten().map(String::as_str).find(|name| !name.is_empty())
    }
}

/// Reads null and empty text as the default, as Tiled does.
fn default_if_blank<'de, D: serde::Deserializer<'de>, T: Default + DeserializeOwned>(
    json: D,
) -> Result<T, D::Error> {
    match Value::deserialize(json)? {
        blank if blank.is_null() || blank == "" => Ok(T::default()),
        value => serde_json::from_value(value).map_err(serde::de::Error::custom),
    }
}

/// Reads a list of tiles. Before Tiled 1.2 this was a JSON object, keyed by id.
fn list_or_legacy_map<'de, D: serde::Deserializer<'de>>(json: D) -> Result<Vec<TiledTile>, D::Error> {
    let with_id = |(id, mut tile): (String, Value)| {
        tile.as_object_mut()
            .map(|keys| keys.insert("id".into(), id.parse::<u32>().map_or(id.into(), Value::from)));
        tile
    };
    let list = match Value::deserialize(json)? {
        Value::Object(tiles) => tiles.into_iter().map(with_id).collect(),
        list => list,
    };
    default_if_blank(list).map_err(serde::de::Error::custom)
}

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "SavedProperties")]
pub struct TiledProperties(pub Vec<TiledProperty>);

/// Properties as a list. Before Tiled 1.2 they were an object of values, beside another of their types.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct SavedProperties {
    pub properties: Value,
    pub propertytypes: Value,
}

impl TryFrom<SavedProperties> for TiledProperties {
    type Error = serde_json::Error;

    fn try_from(SavedProperties { properties, propertytypes }: SavedProperties) -> Result<Self, Self::Error> {
        let typed = |(name, value): (String, Value)| TiledProperty {
            kind: propertytypes[&name].as_str().unwrap_or_default().into(),
            name,
            value,
            ..TiledProperty::default()
        };
        match properties {
            Value::Object(values) => Ok(Self(values.into_iter().map(typed).collect())),
            list => default_if_blank(list).map(Self),
        }
    }
}

#[derive(Clone, Deserialize)]
pub struct TiledFrame {
    pub tileid: u32,
    /// The frame's length in milliseconds.
    pub duration: f32,
}

/// An object. Any value that the object leaves out comes from its template, if it has one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledObject {
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(flatten)]
    pub class: ClassName,
    pub opacity: Option<f32>,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub rotation: Option<f32>,
    pub visible: Option<bool>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    #[serde(flatten)]
    pub properties: TiledProperties,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Clone, Deserialize)]
pub struct TiledTemplate {
    pub object: TiledObject,
    pub tileset: Option<TiledTileset>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledProperty {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    #[serde(alias = "default")]
    pub value: Value,
    /// In XML, the members of a class's value, each with its type.
    pub properties: Vec<TiledProperty>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangSet {
    pub name: String,
    #[serde(rename = "type", deserialize_with = "default_if_blank")]
    pub kind: Option<TerrainKind>,
    pub colors: Vec<WangColor>,
    /// Before Tiled 1.5, corners and edges had colours of their own.
    pub cornercolors: Vec<WangColor>,
    pub edgecolors: Vec<WangColor>,
    pub wangtiles: Vec<WangTile>,
    #[serde(flatten)]
    pub properties: TiledProperties,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangColor {
    pub name: String,
    pub color: String,
    #[serde(flatten)]
    pub properties: TiledProperties,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangTile {
    pub tileid: u32,
    pub wangid: [u8; 8],
}

/// A `.tiled-project` file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TiledProject {
    pub folders: Vec<String>,
    pub property_types: Vec<CustomType>,
    /// Before Tiled 1.9, the types of objects were in a file of their own.
    pub object_types_file: String,
}

/// A class or an enum of a project, or a type of an object types file.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomType {
    pub name: String,
    pub color: String,
    #[serde(alias = "properties")]
    pub members: Vec<TiledProperty>,
    pub use_as: Option<Vec<String>>,
    pub values: Vec<String>,
    pub values_as_flags: bool,
}
