//! JSON whose long lists are made while it is written, so that a large export never exists as a tree in memory.

use std::collections::BTreeMap;

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

/// A function that hands values to a sink, until the sink returns false.
pub type Producer<T> = Box<dyn Fn(&mut dyn FnMut(T) -> bool)>;

/// An object's keys are written in sorted order, so that the same content gives the same bytes.
pub enum LazyJson {
    Value(Value),
    Object(BTreeMap<String, LazyJson>),
    List(Vec<LazyJson>),
    LazyList(Producer<Value>),
    /// A list of numbers, made as text with commas between, so that it keeps its own line breaks.
    Numbers(Box<dyn Fn() -> String>),
    /// An object whose keys are numbers, in the order that they are produced.
    LazyObject(Producer<(u64, Value)>),
}

impl From<Value> for LazyJson {
    fn from(mut json: Value) -> Self {
        json.sort_all_objects();
        Self::Value(json)
    }
}

impl LazyJson {
    /// The keys of an ordinary object, and some lazy ones.
    pub fn object(plain: Value, lazy: impl IntoIterator<Item = (&'static str, Self)>) -> Self {
        let plain = if let Value::Object(keys) = plain { keys } else { Default::default() };
        let plain = plain.into_iter().map(|(key, value)| (key, value.into()));
        Self::Object(plain.chain(lazy.into_iter().map(|(key, value)| (key.into(), value))).collect())
    }

    /// Whether this is a lazy object with no keys.
    pub fn has_no_keys(&self) -> bool {
        let Self::LazyObject(produce) = self else { return false };
        let mut is_empty = true;
        produce(&mut |_| {
            is_empty = false;
            false
        });
        is_empty
    }
}

/// Runs a producer until `write` fails.
pub fn write_each<T, E>(produce: &Producer<T>, mut write: impl FnMut(T) -> Result<(), E>) -> Result<(), E> {
    let mut result = Ok(());
    produce(&mut |value| {
        if result.is_ok() {
            result = write(value);
        }
        result.is_ok()
    });
    result
}

impl Serialize for LazyJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Value(value) => value.serialize(serializer),
            Self::Object(keys) => keys.serialize(serializer),
            Self::List(items) => items.serialize(serializer),
            Self::Numbers(produce) => {
                let mut text = produce();
                text.insert(0, '[');
                text.push(']');
                RawValue::from_string(text).map_err(serde::ser::Error::custom)?.serialize(serializer)
            }
            Self::LazyList(produce) => {
                let mut list = serializer.serialize_seq(None)?;
                write_each(produce, |value| list.serialize_element(&Self::from(value)))?;
                list.end()
            }
            Self::LazyObject(produce) => {
                let mut object = serializer.serialize_map(None)?;
                write_each(produce, |(key, value)| object.serialize_entry(&key, &value))?;
                object.end()
            }
        }
    }
}
