//! Converts Tiled's text objects and the colours of its object layers, in both directions.

use serde_json::{Map, Value, json};

use crate::model::color::Rgb;
use crate::model::items::object::{ObjectText, TextAlign};
use crate::model::property::Property;
use crate::model::unknown::Unknown;

const ALIGNMENTS: [(TextAlign, &str); 3] =
    [(TextAlign::Left, "left"), (TextAlign::Center, "center"), (TextAlign::Right, "right")];

/// Takes one key out of those that were preserved for an export.
fn take(unknown: &mut Unknown, key: &str) -> Option<Value> {
    let preserved = unknown.0.get_mut("tiled")?.as_object_mut()?;
    let value = preserved.remove(key);
    preserved.sort_keys();
    if preserved.is_empty() {
        unknown.0.remove("tiled");
    }
    value
}

fn parse_color(value: &Value) -> Option<Rgb> {
    Property::parse_color(value.as_str()?).map(|[red, green, blue, _]| Rgb::from_bytes([red, green, blue]))
}

pub fn color_json(color: Rgb) -> Value {
    let [red, green, blue] = (color.to_vec3() * 255.0).round().as_u8vec3().into();
    format!("#{red:02x}{green:02x}{blue:02x}").into()
}

/// Takes the colour of a layer's outlines out of its preserved keys.
pub fn take_outline(unknown: &mut Unknown) -> Option<Rgb> {
    parse_color(&take(unknown, "color")?)
}

/// Takes an object's text out of its preserved keys. The font and its style stay preserved, with the text.
pub fn take_text(unknown: &mut Unknown) -> Option<ObjectText> {
    let Value::Object(mut keys) = take(unknown, "text")? else { return None };
    let align = ALIGNMENTS.into_iter().find(|(_, name)| keys.get("halign").is_some_and(|own| own == name));
    keys.retain(|key, _| key != "halign" || align.is_none());
    let mut take = |key: &str| keys.remove(key).unwrap_or_default();
    let text = ObjectText {
        words: take("text").as_str().unwrap_or_default().into(),
        letters: take("pixelsize").as_f64().unwrap_or(16.0) as f32,
        color: parse_color(&take("color")).unwrap_or_default(),
        align: align.map_or(TextAlign::Left, |(align, _)| align),
        wrap: take("wrap") == true,
        unknown: Unknown::default(),
    };
    keys.sort_keys();
    Some(ObjectText {
        unknown: Unknown((!keys.is_empty()).then(|| ("tiled".into(), keys.into())).into_iter().collect()),
        ..text
    })
}

/// Tiled's keys for a text. Those that have Tiled's default are left out.
pub fn text_json(text: &ObjectText) -> Value {
    let mut keys: Map<_, _> =
        text.unknown.0.get("tiled").and_then(Value::as_object).cloned().unwrap_or_default();
    let align = ALIGNMENTS.into_iter().find(|(own, _)| *own == text.align).map(|(_, name)| name);
    let own = [
        ("text", json!(text.words), Value::Null),
        ("pixelsize", json!(text.letters.round() as u32), json!(16)),
        ("color", color_json(text.color), json!("#000000")),
        ("halign", json!(align), json!("left")),
        ("wrap", json!(text.wrap), json!(false)),
    ];
    keys.extend(
        own.into_iter().filter(|(_, value, usual)| value != usual).map(|(key, value, _)| (key.into(), value)),
    );
    keys.into()
}
