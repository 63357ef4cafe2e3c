//! The types that Tiled's JSON is read into. Tiled's XML is converted to the same JSON first.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{SeqAccess, Visitor};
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
    #[serde(default)]
    pub renderorder: RenderOrder,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub layers: Vec<TiledLayer>,
    #[serde(default)]
    pub tilesets: Vec<TiledTileset>,
    #[serde(default, deserialize_with = "list_or_legacy_map")]
    pub properties: Vec<TiledProperty>,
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
    pub image: String,
    pub transparentcolor: Option<String>,
    pub repeatx: bool,
    pub repeaty: bool,
    pub objects: Vec<TiledObject>,
    pub draworder: String,
    pub layers: Vec<TiledLayer>,
    #[serde(default, deserialize_with = "list_or_legacy_map")]
    pub properties: Vec<TiledProperty>,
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
    pub image: Option<String>,
    pub imagewidth: u32,
    pub transparentcolor: Option<String>,
    pub tileoffset: Point,
    #[serde(deserialize_with = "list_or_legacy_map")]
    pub tiles: Vec<TiledTile>,
    pub objectalignment: String,
    pub wangsets: Vec<WangSet>,
    pub terrains: Vec<WangColor>,
    #[serde(default, deserialize_with = "list_or_legacy_map")]
    pub properties: Vec<TiledProperty>,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct TiledTile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    pub image: Option<String>,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub animation: Vec<TiledFrame>,
    pub probability: Option<f32>,
    pub terrain: Option<[i32; 4]>,
    pub objectgroup: Shapes,
    #[serde(default, deserialize_with = "list_or_legacy_map")]
    pub properties: Vec<TiledProperty>,
    #[serde(flatten)]
    pub rest: UnknownKeys,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Shapes {
    pub objects: Vec<TiledObject>,
}

/// Reads a list of tiles or properties. Before Tiled 1.2 these were JSON objects, keyed by tile id or
/// property name.
fn list_or_legacy_map<'de, D: serde::Deserializer<'de>, T: serde::de::DeserializeOwned>(
    json: D,
) -> Result<Vec<T>, D::Error> {
    let item = |(key, mut value): (String, Value)| match (key.parse::<u32>(), &value) {
        (Ok(id), Value::Object(_)) => {
            value["id"] = id.into();
            value
        }
        _ => {
            let kind = match &value {
                Value::Bool(_) => "bool",
                Value::Number(number) if number.is_f64() => "float",
                Value::Number(_) => "int",
                _ => "string",
            };
            serde_json::json!({"name": key, "type": kind, "value": value})
        }
    };
    let list = match Value::deserialize(json)? {
        Value::Object(keys) => keys.into_iter().map(item).collect(),
        list => list,
    };
    serde_json::from_value(list).map_err(serde::de::Error::custom)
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
    #[serde(rename = "type", alias = "class")]
    pub kind: Option<String>,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub rotation: Option<f32>,
    pub visible: Option<bool>,
    pub gid: Option<u32>,
    pub point: bool,
    pub ellipse: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    #[serde(default, deserialize_with = "list_or_legacy_map")]
    pub properties: Vec<TiledProperty>,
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
    pub propertytype: String,
    pub value: Value,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangSet {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Option<TerrainKind>,
    pub colors: Vec<WangColor>,
    /// Before Tiled 1.5, corners and edges had colours of their own.
    pub cornercolors: Vec<WangColor>,
    pub edgecolors: Vec<WangColor>,
    pub wangtiles: Vec<WangTile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangColor {
    pub name: String,
    pub color: String,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct WangTile {
    pub tileid: u32,
    pub wangid: [u8; 8],
}
