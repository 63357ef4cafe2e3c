//! Reads a type's parameters out of its JSON Schema, where each is declared once.
//!
//! A field's doc comment is its help text, and its `title` is its label where the key would not do. `x-unit` gives its
//! unit, and `x-zero` a word to show for 0. `x-editor` names the control that edits the field, or is `hidden`.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::Value;

use super::atmosphere::names::NameKind;

/// One value that a designer can set.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The parameter's key in the JSON.
    pub key: String,
    /// The parameter's label, if that is not its key in words.
    pub title: String,
    /// The word that stands for a value of 0, if there is one.
    pub zero: String,
    pub help: String,
    pub unit: String,
    pub range: (f64, f64),
    pub default: Value,
    pub control: Control,
}

/// The control that edits a parameter.
#[derive(Clone, Debug)]
pub enum Control {
    Switch,
    Whole,
    Number,
    /// A fixed count of numbers.
    Numbers,
    Color,
    Text,
    /// A choice among fixed strings, or null.
    Choice(Vec<Choice>),
    /// The name of one of the atmosphere's schedules, weathers or particle types. An optional name may be
    /// empty.
    Name {
        kind: NameKind,
        optional: bool,
    },
    Curve,
    /// A list whose items each have these parameters, and the value of a newly added item.
    List(Vec<Parameter>, Value),
    Group(Vec<Parameter>),
    /// A group that may be absent, and its value when it is switched on.
    Optional(Vec<Parameter>, Value),
    /// Keys that give a brightness for each fraction of a radius.
    Falloff,
}

/// One option of a choice.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub value: Value,
    /// The option's label, if that is not its value in words.
    pub title: String,
    pub help: String,
}

impl From<Value> for Choice {
    fn from(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}

/// The parameters of a type, in the order of its fields.
pub fn parameters_of<T: JsonSchema + Serialize + Default>() -> Vec<Parameter> {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<T>();
    fields(schema.as_value(), &serde_json::to_value(T::default()).unwrap_or_default())
}

fn fields(schema: &Value, defaults: &Value) -> Vec<Parameter> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    properties.filter_map(|(key, field)| parameter(key, field, &defaults[key])).collect()
}

/// A string of the schema as one line. A missing string is empty.
fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().replace('\n', " ")
}

/// The parameter that a field's schema declares, unless the field is hidden or has no control.
fn parameter(key: &str, schema: &Value, default: &Value) -> Option<Parameter> {
    let control = control_for(schema, default)?;
    Some(Parameter {
        key: key.into(),
        title: text(&schema["title"]),
        zero: text(&schema["x-zero"]),
        help: text(&schema["description"]),
        unit: text(&schema["x-unit"]),
        range: range_for(schema),
        default: default_for(&control, schema, default)?,
        control,
    })
}

fn control_for(schema: &Value, default: &Value) -> Option<Control> {
    Some(match (schema["x-editor"].as_str(), schema["type"].as_str()) {
        (Some("hidden"), _) => return None,
        (Some("color"), _) => Control::Color,
        (Some("curve"), _) => Control::Curve,
        (Some("optional"), _) => {
            let fresh = declared_defaults(schema)?;
            Control::Optional(fields(schema, &fresh), fresh)
        }
        (Some("falloff"), _) => Control::Falloff,
        (Some("list"), _) => {
            let new_item = declared_defaults(&schema["items"])?;
            Control::List(fields(&schema["items"], &new_item), new_item)
        }
        (Some(kind), _) => Control::Name {
            optional: kind.ends_with('?'),
            kind: NameKind::ALL.into_iter().find(|named| kind.starts_with(named.noun()))?,
        },
        (_, Some("boolean")) => Control::Switch,
        (_, Some("integer")) => Control::Whole,
        (_, Some("number")) => Control::Number,
        (_, Some("string")) => match schema["enum"].as_array() {
            Some(words) => Control::Choice(words.iter().cloned().map(Choice::from).collect()),
            None => Control::Text,
        },
        (_, Some("array")) if schema["items"]["type"] == "number" => Control::Numbers,
        (_, Some("object")) if default.is_null() => {
            Control::Group(fields(schema, &declared_defaults(schema)?))
        }
        (_, Some("object")) => Control::Group(fields(schema, default)),
        _ => {
            // The schema of an optional choice is `anyOf` the choice and null.
            let optional = schema["anyOf"][0]["oneOf"].as_array();
            let choices = schema["oneOf"].as_array().or(optional)?.iter().map(|choice| Choice {
                value: choice["const"].clone(),
                title: text(&choice["title"]),
                help: text(&choice["description"]),
            });
            Control::Choice(
                optional
                    .map(|_| Choice { help: "Decided by the cell.".into(), ..Choice::default() })
                    .into_iter()
                    .chain(choices)
                    .collect(),
            )
        }
    })
}

/// An object with the default that each of its fields declares.
fn declared_defaults(schema: &Value) -> Option<Value> {
    let fields = schema["properties"].as_object()?.iter();
    Some(fields.filter_map(|(key, field)| Some((key.clone(), field.get("default")?.clone()))).collect())
}

/// A field that is left out of files when it is zero or empty has no default in the JSON, so one is supplied.
fn default_for(control: &Control, schema: &Value, default: &Value) -> Option<Value> {
    Some(match (control, if default.is_null() { &schema["default"] } else { default }) {
        (Control::Group(_), Value::Null) => declared_defaults(schema)?,
        (Control::List(..) | Control::Falloff, Value::Null) => Value::Array(Vec::new()),
        (Control::Switch, Value::Null) => false.into(),
        (Control::Whole | Control::Number, Value::Null) => 0.into(),
        (Control::Numbers, Value::Null) => vec![0; schema["minItems"].as_u64()? as usize].into(),
        (Control::Text | Control::Name { .. }, Value::Null) => "".into(),
        (Control::Choice(choices), Value::Null) => choices.first()?.value.clone(),
        (_, default) => default.clone(),
    })
}

/// The lowest and highest value of a number, of a list's numbers or of a curve. An open end is infinite.
fn range_for(schema: &Value) -> (f64, f64) {
    let bound = |key: &str, end: usize| {
        schema[key].as_f64().or(schema["items"][key].as_f64()).or(schema["x-range"][end].as_f64())
    };
    (bound("minimum", 0).unwrap_or(f64::NEG_INFINITY), bound("maximum", 1).unwrap_or(f64::INFINITY))
}

/// A message for each number of `value` that is outside its parameter's range.
pub fn out_of_range(parameters: &[Parameter], value: &Value) -> Vec<String> {
    let mut messages = Vec::new();
    for Parameter { key, range: (low, high), control, .. } in parameters {
        let field = &value[key];
        match control {
            Control::Group(inner) | Control::Optional(inner, _) => {
                messages.extend(out_of_range(inner, field))
            }
            Control::List(inner, _) => messages
                .extend(field.as_array().into_iter().flatten().flat_map(|item| out_of_range(inner, item))),
            _ => {}
        }
        let numbers = field.as_array().map_or(std::slice::from_ref(field), Vec::as_slice);
        // The model holds `f32`, so a bound such as 0.05 is compared at that precision.
        let outside = |number: &f32| !(*low as f32..=*high as f32).contains(number);
        if let Some(number) =
            numbers.iter().filter_map(Value::as_f64).map(|number| number as f32).find(outside)
        {
            messages.push(format!("{key} is {number}, outside {low} to {high}"));
        }
    }
    messages
}
