//! Values in Rift's JSON. A single field must have the right type, while a list of cells is read as far as it
//! makes sense.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use crate::model::id::Id;
use crate::model::space::{CellPos, CellRect};
use crate::model::unknown::Unknown;

/// Wraps values to be preserved under the key `rift`. Nulls are left out.
pub fn preserve(mut values: Value) -> Unknown {
    values.as_object_mut().into_iter().for_each(|values| values.retain(|_, value| !value.is_null()));
    values.sort_all_objects();
    Unknown([("rift".into(), values)].into())
}

/// A value that the import preserved under the key `rift`.
pub fn preserved<'a>(unknown: &'a Unknown, key: &str) -> Option<&'a Value> {
    unknown.0.get("rift")?.get(key)
}

/// Sets a key unless the value is empty or null, as Rift does for some keys.
pub fn insert_unless_empty(json: &mut Value, key: &str, value: Value) {
    if ![json!({}), json!([]), json!(""), Value::Null].contains(&value) {
        json[key] = value;
    }
}

/// The id that an entry gets from its index in one of Rift's lists.
pub fn id_at(index: usize) -> Id {
    Id(index as u64 + 1)
}

/// Reads a finite number. Rift accepts true and false as numbers too.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from)).filter(|number| (*number as f32).is_finite())
}

/// A JSON object that records which keys have been read, so that the others can be reported.
pub struct Fields<'a> {
    /// The name of the object in messages.
    pub name: String,
    json: &'a Map<String, Value>,
    read_keys: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Fields<'a> {
    pub fn new(json: &'a Value, name: String) -> Result<Self, String> {
        let json = json.as_object().ok_or_else(|| format!("{name} is not an object"))?;
        Ok(Self { name, json, read_keys: RefCell::default() })
    }

    pub fn get(&self, key: &'static str) -> Option<&'a Value> {
        self.read_keys.borrow_mut().insert(key);
        self.json.get(key)
    }

    /// The elements of a list. A value that is not a list counts as absent.
    pub fn list(&self, key: &'static str) -> Option<&'a [Value]> {
        self.get(key)?.as_array().map(Vec::as_slice)
    }

    /// The elements of a list, each of which must be an object.
    pub fn objects(&self, key: &'static str) -> Result<Vec<Self>, String> {
        self.list(key)
            .unwrap_or_default()
            .iter()
            .enumerate()
            .map(|(index, json)| Self::new(json, format!("{key}[{index}]")))
            .collect()
    }

    fn typed<T>(
        &self,
        key: &'static str,
        default: T,
        wanted: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<T, String> {
        self.get(key).map_or(Ok(default), |value| {
            read(value).ok_or_else(|| format!("\"{key}\" of {} must be {wanted}", self.name))
        })
    }

    pub fn float(&self, key: &'static str, default: f32) -> Result<f32, String> {
        self.typed(key, default, "a number", |value| number(value).map(|number| number as f32))
    }

    /// Reads an integer. A fraction is truncated toward zero.
    pub fn integer(&self, key: &'static str, default: i32) -> Result<i32, String> {
        self.typed(key, default, "a 32-bit whole number", integer)
    }

    pub fn boolean(&self, key: &'static str, default: bool) -> Result<bool, String> {
        self.typed(key, default, "true or false", Value::as_bool)
    }

    pub fn text(&self, key: &'static str) -> Result<&'a str, String> {
        self.typed(key, "", "text", Value::as_str)
    }

    pub fn report_unread(&self, reader: &mut CellListReader) {
        let kind = self.name.split('[').next().unwrap_or_default();
        let unreadable = self.json.keys().filter(|key| !self.read_keys.borrow().contains(key.as_str()));
        reader.skipped.extend(
            unreadable.map(|key| format!("\"{key}\" of {kind} is no key of Rift's, and is not imported")),
        );
    }
}

pub fn integer(value: &Value) -> Option<i32> {
    i32::try_from(number(value)? as i64).ok()
}

/// Reads Rift's lists of cells, and collects messages about the entries that it skips.
pub struct CellListReader {
    pub bounds: CellRect,
    pub skipped: Vec<String>,
}

impl CellListReader {
    fn cell(&self, index: i64) -> Option<CellPos> {
        let width = i64::from(self.bounds.width);
        (0..self.bounds.area() as i64)
            .contains(&index)
            .then(|| CellPos::new((index % width) as i32, (index / width) as i32))
    }

    fn note(&mut self, name: &str, listed: usize, read: usize) {
        if listed > read {
            self.skipped.push(format!(
                "{name}: {} of {listed} entries are off the map or make no sense there, and are skipped",
                listed - read
            ));
        }
    }

    /// Reads a list of cell indices.
    pub fn set(&mut self, owner: &Fields, key: &'static str) -> BTreeSet<CellPos> {
        let listed = owner.list(key).unwrap_or_default();
        let cells: Vec<CellPos> =
            listed.iter().filter_map(|index| self.cell(number(index)? as i64)).collect();
        self.note(&format!("\"{key}\" of {}", owner.name), listed.len(), cells.len());
        cells.into_iter().collect()
    }

    /// Reads an object whose keys are cell indices.
    pub fn sparse<T>(
        &mut self,
        owner: &Fields,
        key: &'static str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> BTreeMap<CellPos, T> {
        self.sparse_in(owner.get(key), &format!("\"{key}\" of {}", owner.name), read)
    }

    pub fn sparse_in<T>(
        &mut self,
        json: Option<&Value>,
        name: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> BTreeMap<CellPos, T> {
        let Some(listed) = json.and_then(Value::as_object) else { return BTreeMap::new() };
        // Rift reads the digits at the start of a key, and ignores the rest.
        let index =
            |key: &str| key.trim_start().split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok();
        let cells: Vec<_> =
            listed.iter().filter_map(|(key, value)| Some((self.cell(index(key)?)?, read(value)?))).collect();
        self.note(name, listed.len(), cells.len());
        cells.into_iter().collect()
    }
}
