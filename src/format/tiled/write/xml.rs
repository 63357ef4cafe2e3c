//! Turns Tiled's JSON for a map or a tileset into its XML, so that one writer serves both.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Map, Value, json};

use crate::format::lazy_json::{LazyJson, write_each};

/// The keys that become child elements, in the order that Tiled writes them.
const CHILDREN: &[&str] = &[
    "tileoffset",
    "grid",
    "transformations",
    "properties",
    "image",
    "tilesets",
    "tiles",
    "wangsets",
    "colors",
    "wangtiles",
    "objectgroup",
    "animation",
    "layers",
    "objects",
    "data",
    "chunks",
    "ellipse",
    "point",
    "capsule",
    "polygon",
    "polyline",
    "text",
];
/// The attributes that come first, in this order.
const LEADING: &[&str] = &[
    "version",
    "tiledversion",
    "firstgid",
    "id",
    "tileid",
    "name",
    "type",
    "gid",
    "x",
    "y",
    "width",
    "height",
];
/// Keys that XML does not have, or has on a child element.
const NOT_ATTRIBUTES: &[&str] = &[
    "imagewidth",
    "imageheight",
    "transparentcolor",
    "encoding",
    "compression",
    "compressionlevel",
    "startx",
    "starty",
];

pub fn write(json: &LazyJson, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    XmlWriter { out, depth: 0 }.typed(Element::from(json))
}

/// A JSON object, with its long lists apart.
#[derive(Default)]
struct Element<'a> {
    keys: Map<String, Value>,
    lazy: BTreeMap<&'a str, &'a LazyJson>,
}

impl From<Value> for Element<'_> {
    fn from(json: Value) -> Self {
        Self { keys: if let Value::Object(keys) = json { keys } else { Map::new() }, ..Self::default() }
    }
}

impl<'a> From<&'a LazyJson> for Element<'a> {
    fn from(json: &'a LazyJson) -> Self {
        let mut element = Self::default();
        match json {
            LazyJson::Value(value) => return value.clone().into(),
            LazyJson::Object(keys) => keys.iter().for_each(|(key, value)| match value {
                LazyJson::Value(value) => drop(element.keys.insert(key.clone(), value.clone())),
                lazy => drop(element.lazy.insert(key, lazy)),
            }),
            _ => {}
        }
        element
    }
}

impl Element<'_> {
    fn has(&self, key: &str) -> bool {
        self.lazy.contains_key(key)
            || self.keys.get(key).is_some_and(|value| *value != json!([]) && *value != "")
    }

    fn get(&self, key: &str) -> &Value {
        self.keys.get(key).unwrap_or(&Value::Null)
    }

    /// Calls `write` for each item of a list.
    fn each(&self, key: &str, mut write: impl FnMut(Element) -> io::Result<()>) -> io::Result<()> {
        match self.lazy.get(key) {
            Some(LazyJson::List(items)) => items.iter().try_for_each(|item| write(item.into())),
            Some(LazyJson::LazyList(produce)) => write_each(produce, |item| write(item.into())),
            _ => {
                self.get(key).as_array().into_iter().flatten().try_for_each(|item| write(item.clone().into()))
            }
        }
    }

    /// Whether a key of an element is left out, because it has the value that Tiled assumes.
    fn is_default(&self, element: &str, key: &str) -> bool {
        let is = |key: &str, default: f64| self.get(key).as_f64() == Some(default);
        match (element, key) {
            (_, "visible") => *self.get(key) == true,
            (_, "opacity") => is(key, 1.0),
            (_, "draworder") => *self.get(key) == "topdown",
            (_, "rotation" | "margin" | "spacing")
            | ("layer" | "objectgroup" | "imagelayer" | "group", "x" | "y") => is(key, 0.0),
            ("object", "width" | "height") => is("width", 0.0) && is("height", 0.0),
            ("object", "name" | "type") => *self.get(key) == "",
            ("property", "type") => *self.get(key) == "string",
            _ => false,
        }
    }
}

/// A value as XML text. A list is written with commas between its items.
fn text_of(value: &Value) -> String {
    match value {
        Value::Bool(is_on) => u8::from(*is_on).to_string(),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(float) if f64::from(float as f32) == float => (float as f32).to_string(),
            _ => number.to_string(),
        },
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(","),
        // A reader turns a line break or a tab in an attribute into a space, unless it is a reference. XML cannot hold
        // the other control characters at all.
        Value::String(text) => quick_xml::escape::partial_escape(text)
            .replace('"', "&quot;")
            .replace('\t', "&#9;")
            .replace('\n', "&#10;")
            .replace('\r', "&#13;")
            .replace(|letter| matches!(letter, ..' ' | '\u{fffe}' | '\u{ffff}'), "\u{fffd}"),
        Value::Null | Value::Object(_) => String::new(),
    }
}

struct XmlWriter<'a> {
    out: &'a mut dyn Write,
    depth: usize,
}

impl XmlWriter<'_> {
    /// Writes an element that is named after its `type`: a map, a tileset or a layer.
    fn typed(&mut self, mut element: Element) -> io::Result<()> {
        let kind = element.keys.remove("type").unwrap_or_default();
        self.element(if kind == "tilelayer" { "layer" } else { kind.as_str().unwrap_or_default() }, &element)
    }

    /// Writes a start tag without its closing bracket.
    fn start(&mut self, name: &str, element: &Element) -> io::Result<()> {
        let mut attributes: Vec<_> = element
            .keys
            .iter()
            .filter(|(key, value)| {
                let is_scalar = !value.is_null() && !value.is_object();
                is_scalar
                    && !CHILDREN.contains(&key.as_str())
                    && !NOT_ATTRIBUTES.contains(&key.as_str())
                    && !element.is_default(name, key)
            })
            .collect();
        attributes.sort_by_key(|(key, _)| {
            (LEADING.iter().position(|leading| leading == key).unwrap_or(LEADING.len()), *key)
        });
        write!(self.out, "{:1$}<{name}", "", self.depth)?;
        attributes.into_iter().try_for_each(|(key, value)| match (name, value) {
            ("property", Value::Bool(is_on)) => write!(self.out, r#" {key}="{is_on}""#),
            ("property", Value::Number(number)) => write!(self.out, r#" {key}="{number}""#),
            _ => write!(self.out, r#" {key}="{}""#, text_of(value)),
        })
    }

    /// Ends a start tag, and writes the element's children and its end tag.
    fn content(&mut self, name: &str, children: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        writeln!(self.out, ">")?;
        self.depth += 1;
        children(self)?;
        self.depth -= 1;
        writeln!(self.out, "{:1$}</{name}>", "", self.depth)
    }

    fn element(&mut self, name: &str, element: &Element) -> io::Result<()> {
        self.start(name, element)?;
        let children: Vec<_> = CHILDREN.iter().filter(|key| element.has(key)).collect();
        if children.is_empty() {
            return writeln!(self.out, "/>");
        }
        self.content(name, |xml| children.into_iter().try_for_each(|key| xml.child(element, key)))
    }

    /// Writes the element or the elements for one key of `parent`.
    fn child(&mut self, parent: &Element, key: &str) -> io::Result<()> {
        let value = parent.get(key);
        let list = |xml: &mut Self, name: &str| parent.each(key, |item| xml.element(name, &item));
        let mut wrapped = |name: &str| {
            self.start(key, &Element::default())?;
            self.content(key, |xml| list(xml, name))
        };
        match key {
            "properties" => wrapped("property"),
            "wangsets" => wrapped("wangset"),
            "animation" => wrapped("frame"),
            "colors" => list(self, "wangcolor"),
            "tilesets" | "tiles" | "wangtiles" | "objects" => list(self, key.trim_end_matches('s')),
            "layers" => parent.each(key, |layer| self.typed(layer)),
            "objectgroup" => self.typed(value.clone().into()),
            "image" => {
                let key_color =
                    parent.get("transparentcolor").as_str().map(|color| color.trim_start_matches('#'));
                let image = json!({"source": value, "trans": key_color, "width": parent.get("imagewidth"), "height": parent.get("imageheight")});
                self.element(key, &image.into())
            }
            "data" | "chunks" => self.cells(parent),
            "polygon" | "polyline" => {
                let points = value
                    .as_array()
                    .into_iter()
                    .flatten()
                    .map(|point| format!("{},{}", text_of(&point["x"]), text_of(&point["y"])));
                self.element(key, &json!({"points": points.collect::<Vec<_>>().join(" ")}).into())
            }
            "text" => {
                self.start(key, &value.clone().into())?;
                writeln!(self.out, ">{}</text>", text_of(&value["text"]))
            }
            _ => self.element(key, &value.clone().into()),
        }
    }

    fn cells(&mut self, layer: &Element) -> io::Result<()> {
        let encoding = if layer.has("compression") {
            r#"encoding="base64" compression="zlib""#
        } else {
            r#"encoding="csv""#
        };
        let data_of = |owner: &Element| match owner.lazy.get("data") {
            Some(LazyJson::Numbers(produce)) => produce(),
            _ => format!("\n{}\n", text_of(owner.get("data"))),
        };
        if layer.has("data") {
            return writeln!(self.out, "{:1$}<data {encoding}>{2}</data>", "", self.depth, data_of(layer));
        }
        // A layer with no chunks gets no `<data>`, since an empty one stops pytiled-parser.
        let mut is_open = false;
        layer.each("chunks", |chunk| {
            if !std::mem::replace(&mut is_open, true) {
                writeln!(self.out, "{:1$}<data {encoding}>", "", self.depth)?;
            }
            self.start("chunk", &chunk)?;
            writeln!(self.out, ">{}</chunk>", data_of(&chunk))
        })?;
        if is_open { writeln!(self.out, "{:1$}</data>", "", self.depth) } else { Ok(()) }
    }
}
