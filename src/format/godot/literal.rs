//! Values in the syntax of Godot's text files. All text from users goes through here, and so stays text.

use std::fmt::{self, Display, Write};

use base64::Engine;
use glam::{Affine3A, IVec2, Vec2, Vec3, Vec4};
use serde_json::Value;

/// A value as Godot's text files write it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Literal(String);

/// The properties of a node or a resource, in order.
pub type Properties = Vec<(String, Literal)>;

/// Makes [`Properties`] from pairs of `name => value`.
macro_rules! properties {
    ($($name:expr => $value:expr),* $(,)?) => {
        vec![$((String::from($name), $crate::format::godot::literal::Literal::from($value))),*]
    };
}
pub(crate) use properties;

fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for item in items {
        _ = write!(text, "{}{item}", if text.is_empty() { "" } else { ", " });
    }
    text
}

impl Literal {
    /// A value that is written as a call, such as `Rect2(0, 0, 4, 4)`.
    pub fn call(name: &str, arguments: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(format!("{name}({})", joined(arguments.into_iter().map(Into::into))))
    }

    /// A colour whose components are gamma-encoded.
    pub fn color(color: Vec3) -> Self {
        Self::call("Color", color.extend(1.0).to_array())
    }

    pub fn bytes(bytes: &[u8]) -> Self {
        Self(format!("PackedByteArray(\"{}\")", base64::engine::general_purpose::STANDARD.encode(bytes)))
    }

    pub fn points(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self::call("PackedVector3Array", points.into_iter().flat_map(|point| point.to_array()))
    }

    pub fn flat_points(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::call("PackedVector2Array", points.into_iter().flat_map(|point| point.to_array()))
    }

    /// An axis-aligned box, from its least and its greatest corner.
    pub fn aabb([least, most]: [Vec3; 2]) -> Self {
        Self::call("AABB", [least, most - least].map(<[f32; 3]>::from).concat())
    }

    pub fn array(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self(format!("[{}]", joined(items.into_iter().map(Into::into))))
    }

    /// An array whose items are all of one built-in class.
    pub fn array_of(class: &str, items: impl IntoIterator<Item = Self>) -> Self {
        Self::call(&format!("Array[{class}]"), [Self::array(items)])
    }
}

impl Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl From<&str> for Literal {
    fn from(text: &str) -> Self {
        let mut quoted = String::from('"');
        for letter in text.chars() {
            match letter {
                '"' | '\\' => quoted.extend(['\\', letter]),
                // Godot's strings cannot hold this one.
                '\0' => quoted.push(char::REPLACEMENT_CHARACTER),
                _ if letter.is_control() => _ = write!(quoted, "\\u{:04x}", u32::from(letter)),
                _ => quoted.push(letter),
            }
        }
        Self(quoted + "\"")
    }
}

impl From<f32> for Literal {
    fn from(number: f32) -> Self {
        Self(format!("{:?}", if number.is_finite() { number + 0.0 } else { 0.0 }))
    }
}

macro_rules! as_displayed {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Literal {
            fn from(value: $kind) -> Self {
                Self(value.to_string())
            }
        }
    )*};
}
as_displayed!(bool, i32, u32, u64, usize);

macro_rules! as_call {
    ($($kind:ty => $name:literal),*) => {$(
        impl From<$kind> for Literal {
            fn from(value: $kind) -> Self {
                Self::call($name, value.to_array())
            }
        }
    )*};
}
as_call!(IVec2 => "Vector2i", Vec2 => "Vector2", Vec3 => "Vector3", Vec4 => "Vector4");

impl From<Affine3A> for Literal {
    fn from(transform: Affine3A) -> Self {
        Self::call(
            "Transform3D",
            transform.matrix3.transpose().to_cols_array().into_iter().chain(transform.translation.to_array()),
        )
    }
}

impl From<Properties> for Literal {
    /// A dictionary.
    fn from(entries: Properties) -> Self {
        Self(format!(
            "{{{}}}",
            joined(entries.iter().map(|(key, value)| format!("{}: {value}", Self::from(key.as_str()))))
        ))
    }
}

impl From<&Value> for Literal {
    fn from(value: &Value) -> Self {
        match value {
            Value::String(text) => text.as_str().into(),
            Value::Array(items) => Self::array(items),
            Value::Object(keys) => {
                Properties::from_iter(keys.iter().map(|(key, own)| (key.clone(), own.into()))).into()
            }
            _ => Self(value.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_end_its_string_or_its_line() {
        let literal = Literal::from("a\"]\n[node name=\"x\\");
        assert_eq!(literal.to_string(), r#""a\"]\u000a[node name=\"x\\""#);
    }

    #[test]
    fn a_transform_is_written_row_by_row() {
        let turned = Affine3A::from_cols(
            Vec3::Y.into(),
            Vec3::NEG_X.into(),
            Vec3::Z.into(),
            Vec3::new(1.0, 2.0, f32::NAN).into(),
        );
        assert_eq!(
            Literal::from(turned).to_string(),
            "Transform3D(0.0, -1.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 0.0)"
        );
    }
}
