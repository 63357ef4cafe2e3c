//! The plain JavaScript objects that stand for the runtime's values.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use crate::runtime::actors::Actor;
use crate::runtime::camera::{Angle, Camera};
use crate::runtime::content::{Object, Properties, Shape, Tile, Value};
use crate::runtime::input::Input;
use crate::runtime::questions::events::{Area, AreaKind, Event};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("../../web/package/values.d.ts");

/// Reads an argument. `what` names it in the error.
pub fn read<T: DeserializeOwned>(what: &str, value: JsValue) -> Result<T, JsError> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| JsError::new(&format!("{what} is not valid. {error}")))
}

pub fn write(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or(JsValue::NULL)
}

#[derive(Serialize, Deserialize)]
struct PlainCamera {
    center: [f64; 2],
    scale: f64,
    #[serde(default)]
    angle: Option<PlainAngle>,
}

#[derive(Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PlainAngle {
    yaw: f32,
    pitch: f32,
    perspective: bool,
    field_of_view: f32,
    lens_shift: [f32; 2],
}

impl From<Angle> for PlainAngle {
    fn from(Angle { yaw, pitch, perspective, field_of_view, lens_shift }: Angle) -> Self {
        Self { yaw, pitch, perspective, field_of_view, lens_shift }
    }
}

impl Default for PlainAngle {
    fn default() -> Self {
        Angle::DS.into()
    }
}

pub fn read_camera(value: JsValue) -> Result<Camera, JsError> {
    let PlainCamera { center, scale, angle } = read("The camera", value)?;
    let angle = angle.map(|PlainAngle { yaw, pitch, perspective, field_of_view, lens_shift }| Angle {
        yaw,
        pitch,
        perspective,
        field_of_view,
        lens_shift,
    });
    Ok(Camera { center, scale, angle })
}

pub fn write_camera(Camera { center, scale, angle }: Camera) -> JsValue {
    write(&PlainCamera { center, scale, angle: angle.map(Into::into) })
}

pub fn read_input(value: JsValue) -> Result<Input, JsError> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct PlainInput {
        direction: [f32; 2],
        running: bool,
        using: bool,
    }
    let PlainInput { direction, running, using } = read("The input", value)?;
    Ok(Input { using, ..Input::new(direction, running) })
}

pub fn actor(own: &Actor) -> Json {
    json!({ "id": own.id, "position": own.position, "height": own.height, "facing": own.facing, "isPlayer": own.is_player })
}

pub fn object(own: &Object) -> Json {
    let shape = match &own.shape {
        Shape::Point => json!({ "kind": "point" }),
        Shape::Rectangle(size) => json!({ "kind": "rectangle", "size": size }),
        Shape::Ellipse(size) => json!({ "kind": "ellipse", "size": size }),
        Shape::Polygon(points) => json!({ "kind": "polygon", "points": points }),
        Shape::Polyline(points) => json!({ "kind": "polyline", "points": points }),
    };
    json!({
        "id": own.id, "name": own.name, "kind": own.kind, "layer": own.layer, "position": own.position,
        "rotation": own.rotation, "shape": shape, "dialogue": own.dialogue, "properties": properties(&own.properties),
    })
}

pub fn tile(own: &Tile) -> Json {
    json!({
        "tileset": own.tileset, "place": own.place, "kind": own.kind, "material": own.material,
        "properties": properties(&own.properties),
    })
}

pub fn properties(all: &Properties) -> Json {
    Json::Object(all.iter().map(|(name, value)| (name.clone(), property(value))).collect())
}

fn property(value: &Value) -> Json {
    match value {
        Value::Bool(is_on) => json!(is_on),
        // JavaScript has no other kind of number.
        Value::Int(whole) => json!(*whole as f64),
        Value::Float(number) => json!(number),
        Value::Text(text) | Value::Enum(text) | Value::File(text) => json!(text),
        Value::Color(color) => json!(color),
        Value::Reference(id) => json!(id.map(|id| id as f64)),
        Value::List(values) => values.iter().map(property).collect(),
        Value::Record(fields) => properties(fields),
    }
}

pub fn event(own: &Event) -> Json {
    let area = |Area { kind, id, name }: &Area| {
        let kind = match kind {
            AreaKind::Object => "object",
            AreaKind::MoodZone => "moodZone",
            AreaKind::ParticleZone => "particleZone",
            AreaKind::Trigger => "trigger",
        };
        json!({ "kind": kind, "id": id, "name": name })
    };
    match own {
        Event::Entered { actor, area: place } => {
            json!({ "type": "entered", "actor": actor, "area": area(place) })
        }
        Event::Left { actor, area: place } => json!({ "type": "left", "actor": actor, "area": area(place) }),
        Event::Door { from, to } => json!({ "type": "door", "from": from, "to": to }),
        Event::Edge { from, to } => json!({ "type": "edge", "from": from, "to": to }),
        Event::Hour(hour) => json!({ "type": "hour", "hour": hour }),
    }
}
