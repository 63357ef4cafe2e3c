//! Rift's JSON values: single fields, which must have the right type, and lists of cells, which are
//! read as far as they make sense.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value};

use crate::model::space::{CellPos, CellRect};
use crate::model::unknown::Unknown;

/// Values to carry under the key `rift`. Nulls are left out.
pub fn carried(mut values: Value) -> Unknown {
    values.as_object_mut().into_iter().for_each(|values| values.retain(|_, value| !value.is_null()));
    values.sort_all_objects();
    Unknown([("rift".into(), values)].into())
}

/// Rift takes true and false as numbers too.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or(value.as_bool().map(f64::from)).filter(|number| (*number as f32).is_finite())
}

/// A JSON object, which remembers the keys that were asked for.
pub struct Fields<'a> {
    /// What messages call it.
    pub name: String,
    json: &'a Map<String, Value>,
    asked: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Fields<'a> {
    pub fn of(json: &'a Value, name: String) -> Result<Self, String> {
        let json = json.as_object().ok_or_else(|| format!("{name} is not an object"))?;
        Ok(Self { name, json, asked: RefCell::default() })
    }

    pub fn get(&self, key: &'static str) -> Option<&'a Value> {
        self.asked.borrow_mut().insert(key);
        self.json.get(key)
    }

    /// The elements of a list. Anything else counts as absent.
    pub fn list(&self, key: &'static str) -> Option<&'a [Value]> {
        self.get(key)?.as_array().map(Vec::as_slice)
    }

    /// The objects of a list.
    pub fn objects(&self, key: &'static str) -> Result<Vec<Self>, String> {
        self.list(key)
            .unwrap_or_default()
            .iter()
            .enumerate()
            .map(|(index, json)| Self::of(json, format!("{key}[{index}]")))
            .collect()
    }

    fn single<T>(
        &self,
        key: &'static str,
        usual: T,
        wanted: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<T, String> {
        self.get(key).map_or(Ok(usual), |value| {
            read(value).ok_or_else(|| format!("\"{key}\" of {} must be {wanted}", self.name))
        })
    }

    pub fn float(&self, key: &'static str, usual: f32) -> Result<f32, String> {
        self.single(key, usual, "a number", |value| number(value).map(|number| number as f32))
    }

    /// A fraction is cut toward zero.
    pub fn whole(&self, key: &'static str, usual: i32) -> Result<i32, String> {
        self.single(key, usual, "a 32-bit whole number", whole)
    }

    pub fn switch(&self, key: &'static str, usual: bool) -> Result<bool, String> {
        self.single(key, usual, "true or false", Value::as_bool)
    }

    pub fn text(&self, key: &'static str) -> Result<&'a str, String> {
        self.single(key, "", "text", Value::as_str)
    }

    pub fn report_unread(&self, reader: &mut Reader) {
        let kind = self.name.split('[').next().unwrap_or_default();
        let unread = self.json.keys().filter(|key| !self.asked.borrow().contains(key.as_str()));
        reader.skipped.extend(
            unread.map(|key| format!("\"{key}\" of {kind} is no key of Rift's, and is not imported")),
        );
    }
}

pub fn whole(value: &Value) -> Option<i32> {
    i32::try_from(number(value)? as i64).ok()
}

/// Reads lists of cells, and keeps a note of what it leaves out.
pub struct Reader {
    pub bounds: CellRect,
    pub skipped: Vec<String>,
}

impl Reader {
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

    /// A list of cell indices.
    pub fn set(&mut self, owner: &Fields, key: &'static str) -> BTreeSet<CellPos> {
        let listed = owner.list(key).unwrap_or_default();
        let cells: Vec<CellPos> =
            listed.iter().filter_map(|index| self.cell(number(index)? as i64)).collect();
        self.note(&format!("\"{key}\" of {}", owner.name), listed.len(), cells.len());
        cells.into_iter().collect()
    }

    /// An object from cell index to value.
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
        // Rift uses the digits that a key starts with.
        let index =
            |key: &str| key.trim_start().split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok();
        let cells: Vec<_> =
            listed.iter().filter_map(|(key, value)| Some((self.cell(index(key)?)?, read(value)?))).collect();
        self.note(name, listed.len(), cells.len());
        cells.into_iter().collect()
    }
}
