//! Turns Tiled's XML into the shape of its JSON, so that one reader serves both.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::format::diagnostic::FileResult;
use crate::format::progress;
use crate::format::storage::file::FileContents;

/// The deepest nesting allowed. No real file reaches this depth, and the recursive readers can handle it.
const MAX_DEPTH: usize = 100;
const UNSIGNED_ATTRIBUTES: &[&str] = &[
    "id",
    "gid",
    "firstgid",
    "tileid",
    "tilewidth",
    "tileheight",
    "margin",
    "spacing",
    "columns",
    "tilecount",
    "pixelsize",
];
const NUMBER_ATTRIBUTES: &[&str] = &[
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "duration",
    "probability",
    "tile",
    "parallaxoriginx",
    "parallaxoriginy",
];
const BOOLEAN_ATTRIBUTES: &[&str] = &[
    "visible",
    "locked",
    "infinite",
    "repeatx",
    "repeaty",
    "wrap",
    "bold",
    "italic",
    "underline",
    "strikeout",
    "kerning",
    "hflip",
    "vflip",
    "rotate",
    "preferuntransformed",
];

struct Element {
    name: String,
    line: usize,
    keys: Map<String, Value>,
    text: String,
}

/// Converts XML to JSON. The outermost element must be `root`.
pub fn to_json(file: &FileContents, text: &str, root: &str) -> FileResult<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    loop {
        let event = reader.read_event();
        let position = (reader.buffer_position() as usize).clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|byte| **byte == b'\n').count();
        progress::advance(position - counted).map_err(|cancelled| file.error(cancelled))?;
        counted = position;
        match event
            .map_err(|error| format!("is not valid XML: {error}"))
            .and_then(|event| handle_event(&mut open, event, line))
        {
            Ok(Some(element)) if element.name == root => return Ok(element.keys.into()),
            Ok(Some(element)) => {
                return Err(file.error(format!("holds a <{}>, not a Tiled <{root}>", element.name)));
            }
            Ok(None) => {}
            Err(cause) => return Err(file.error(cause).at_line(line)),
        }
    }
}

/// Handles one parser event, and returns the outermost element once it closes.
fn handle_event(open: &mut Vec<Element>, event: Event, line: usize) -> Result<Option<Element>, String> {
    let text = match event {
        Event::Start(_) if open.len() >= MAX_DEPTH => {
            return Err(format!("elements nest more than {MAX_DEPTH} deep"));
        }
        Event::Start(tag) => {
            open.push(Element::new(&tag, line)?);
            return Ok(None);
        }
        Event::End(_) => {
            return match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => parent.add_child(child).map(|()| None),
                (outermost, _) => Ok(outermost),
            };
        }
        Event::Text(text) => text.xml10_content().map_err(|error| error.to_string())?.into_owned(),
        Event::CData(text) => text.xml10_content().map_err(|error| error.to_string())?.into_owned(),
        Event::GeneralRef(name) => {
            let reference = format!("&{};", String::from_utf8_lossy(&name));
            quick_xml::escape::unescape(&reference)
                .map_err(|error| format!("is not valid XML: {error}"))?
                .into_owned()
        }
        Event::Eof => return Err("the XML is cut short".into()),
        _ => return Ok(None),
    };
    if let Some(element) = open.last_mut() {
        element.text.push_str(&text);
    }
    Ok(None)
}

impl Element {
    fn new(tag: &BytesStart, line: usize) -> Result<Self, String> {
        let name = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
        let mut keys = Map::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|error| format!("<{name}> is not valid XML: {error}"))?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            let text = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| format!("<{name}> is not valid XML: {error}"))?;
            let value = if UNSIGNED_ATTRIBUTES.contains(&key.as_str()) {
                number(&text).filter(|count| count.as_u64().is_some_and(|count| count <= u32::MAX.into()))
            } else if NUMBER_ATTRIBUTES.contains(&key.as_str()) {
                number(&text)
            } else if key == "wangid" || (key == "terrain" && name == "tile") {
                number_list(&text)
            } else if BOOLEAN_ATTRIBUTES.contains(&key.as_str()) {
                Some(matches!(text.trim(), "1" | "true").into())
            } else {
                Some(text.as_ref().into())
            };
            let value = value
                .ok_or_else(|| format!("{key}=\"{text}\" of <{name}> is not a number that fits there"))?;
            // Namespace and schema attributes say nothing about the map.
            if !key.starts_with("xmlns") && !key.starts_with("xsi:") {
                keys.insert(key, value);
            }
        }
        Ok(Self { name, line, keys, text: String::new() })
    }

    /// Adds a finished child element at the place where Tiled's JSON has it.
    fn add_child(&mut self, child: Self) -> Result<(), String> {
        let Self { name, line, mut keys, text } = child;
        match (self.name.as_str(), name.as_str()) {
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                keys.insert("type".into(), if name == "layer" { "tilelayer" } else { &name }.into());
                keys.insert("line".into(), line.into());
                self.push("layers", keys.into());
            }
            ("map", "tileset") => self.push("tilesets", keys.into()),
            ("objecttypes", "objecttype") => self.push("propertyTypes", keys.into()),
            ("tileset", "tile") => self.push("tiles", keys.into()),
            ("objectgroup", "object") => self.push("objects", keys.into()),
            ("wangsets", "wangset") => self.push("wangsets", keys.into()),
            ("terraintypes", "terrain") => self.push("terrains", keys.into()),
            ("wangset", "wangtile") => self.push("wangtiles", keys.into()),
            ("wangset", "wangcolor" | "wangcornercolor" | "wangedgecolor") => {
                self.push(&format!("{}s", &name["wang".len()..]), keys.into())
            }
            ("object", "text") => {
                keys.insert("text".into(), text.into());
                self.keys.insert(name, keys.into());
            }
            ("animation", "frame") => self.push("animation", keys.into()),
            ("data" | "chunk", "tile") => self.push("data", keys.remove("gid").unwrap_or(0.into())),
            (_, "data" | "chunk") => {
                if !keys.contains_key("chunks") && (name == "chunk" || !text.trim().is_empty()) {
                    keys.entry("data").or_insert(text.into());
                }
                if name == "chunk" { self.push("chunks", keys.into()) } else { self.keys.extend(keys) }
            }
            (_, "properties") => {
                let list = keys.get_mut("properties").and_then(Value::as_array_mut).map(std::mem::take);
                list.into_iter().flatten().for_each(|property| self.push("properties", property));
            }
            (_, "animation" | "wangsets" | "terraintypes") => self.keys.extend(keys),
            (_, "property" | "item") => {
                let default = keys.remove("default");
                keys.entry("value").or_insert(default.unwrap_or(text.into()));
                self.push(if name == "item" { "value" } else { "properties" }, keys.into());
            }
            (_, "image") => {
                let renamed = [
                    ("source", "image"),
                    ("trans", "transparentcolor"),
                    ("width", "imagewidth"),
                    ("height", "imageheight"),
                    ("data", "imagedata"),
                ];
                self.keys.extend(
                    renamed.into_iter().filter_map(|(from, to)| Some((to.into(), keys.remove(from)?))),
                );
            }
            (_, "point" | "ellipse" | "capsule") => drop(self.keys.insert(name, true.into())),
            (_, "polygon" | "polyline") => {
                let pairs = keys.get("points").and_then(Value::as_str).unwrap_or_default().split_whitespace();
                let point = |pair: &str| {
                    pair.split_once(',').and_then(|(x, y)| Some(json!({"x": number(x)?, "y": number(y)?})))
                };
                let points: Option<Vec<Value>> = pairs.map(point).collect();
                let points =
                    points.ok_or_else(|| format!("the points of <{name}> are not pairs of numbers"))?;
                self.keys.insert(name, points.into());
            }
            _ => drop(self.keys.insert(name, keys.into())),
        }
        Ok(())
    }

    fn push(&mut self, key: &str, value: Value) {
        if let Value::Array(list) = self.keys.entry(key).or_insert_with(|| json!([])) {
            list.push(value);
        }
    }
}

/// Parses comma-separated numbers, where an empty entry is -1. An old Wang id is hexadecimal instead, with
/// one digit for each part, starting from the last digit.
fn number_list(text: &str) -> Option<Value> {
    match text.strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16)
            .ok()
            .map(|id| (0..8).map(|place| id >> (4 * place) & 15).collect()),
        None => text
            .split(',')
            .map(|part| if part.is_empty() { Some((-1).into()) } else { number(part) })
            .collect(),
    }
}

/// Parses a finite number, as an integer if it is whole.
fn number(text: &str) -> Option<Value> {
    let number: f64 = text.trim().parse().ok().filter(|number: &f64| (*number as f32).is_finite())?;
    Some(if (number as i64) as f64 == number { (number as i64).into() } else { number.into() })
}
