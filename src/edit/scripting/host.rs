//! The state that a script's functions share, and the conversions between the script's values and the model.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use rhai::{Dynamic, EvalAltResult, INT};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::edit::cells::region::Region;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::history::workspace::{GestureSource, Workspace};
use crate::format::numbers::{as_json, floats_to_integers};
use crate::format::storage::project_storage;
use crate::model::id::Id;
use crate::model::map::Map;
use crate::model::map::layer::Layer;
use crate::model::parameter::{Parameter, out_of_range, parameters_of};
use crate::model::space::CellPos;

pub type Fallible<T = ()> = Result<T, Box<EvalAltResult>>;
pub type Shared = Rc<RefCell<Host>>;

/// The keys whose values Lamplight would open as files.
const FILE_KEYS: [&str; 11] = [
    "atmosphere",
    "emissive",
    "file",
    "height",
    "heightImage",
    "lut",
    "image",
    "normal",
    "path",
    "prefab",
    "sheet",
];
/// The keys that only Lamplight sets.
const FIXED_KEYS: [&str; 7] = ["bounds", "column", "id", "layers", "row", "shift", "source"];

/// What the designer had chosen when the script began. It applies only to that map.
#[derive(Clone, Default)]
pub struct Context {
    pub map: String,
    pub layer: Id,
    pub region: Region,
    pub objects: Vec<Id>,
}

pub struct Host {
    pub workspace: Workspace,
    pub context: Context,
    pub random: fastrand::Rng,
    /// The keys and the parameters of each type that the script has changed.
    declarations: HashMap<TypeId, (Vec<String>, Vec<Parameter>)>,
}

impl Host {
    pub fn new(workspace: Workspace, context: Context) -> Self {
        Self { workspace, context, random: fastrand::Rng::with_seed(0), declarations: HashMap::default() }
    }

    pub fn map(&self) -> &Map {
        &self.workspace.project().maps[self.workspace.active_map()]
    }

    /// What the designer had chosen, if the script is still on that map.
    pub fn chosen(&self) -> Option<&Context> {
        Some(&self.context).filter(|context| context.map == self.workspace.active_map())
    }

    pub fn edit<T>(&mut self, operation: impl FnOnce(&mut Transaction) -> EditResult<T>) -> Fallible<T> {
        Ok(self
            .workspace
            .edit_in_gesture(GestureSource::Tool, "Script", operation)
            .map_err(|error| error.to_string())?)
    }

    /// The layer that has a name or an id.
    pub fn layer(&self, key: &Dynamic) -> Fallible<&Layer> {
        let (id, name) = (key.as_int().ok(), key.to_string());
        let layers = self.map().settings.all_layers().into_iter().map(|nested| nested.layer);
        let found = layers.rev().find(|layer| id.map_or(layer.name == name, |id| layer.id == id_from(id)));
        Ok(found.ok_or_else(|| format!("the map has no layer {key:?}"))?)
    }

    /// A copy of some settings, with the keys that a script has given. A key that does not exist, a number outside its
    /// range and a file outside the project are refused.
    pub fn patched<T>(&mut self, settings: &T, patch: rhai::Map) -> Fallible<T>
    where
        T: Serialize + DeserializeOwned + JsonSchema + Default + 'static,
    {
        let (keys, parameters) = self.declarations.entry(TypeId::of::<T>()).or_insert_with(|| {
            let schema = schemars::schema_for!(T);
            let keys =
                schema.get("properties").and_then(Value::as_object).into_iter().flat_map(|keys| keys.keys());
            (keys.cloned().collect(), parameters_of::<T>())
        });
        let mut json = as_json(settings);
        let known_faults = out_of_range(parameters, &json);
        for (key, value) in patch {
            let value: Value = rhai::serde::from_dynamic(&value)?;
            if json[key.as_str()] == value {
                continue;
            } else if FIXED_KEYS.contains(&key.as_str()) {
                return Err(format!("a script cannot set \"{key}\"").into());
            } else if !keys.iter().any(|own| own == key.as_str()) {
                return Err(format!("there is no key \"{key}\". The keys are {}", keys.join(", ")).into());
            }
            check_files(&key, &value)?;
            json[key.as_str()] = value;
        }
        if let Some(fault) =
            out_of_range(parameters, &json).into_iter().find(|fault| !known_faults.contains(fault))
        {
            return Err(fault.into());
        }
        let text = json.to_string();
        let text = floats_to_integers(&text).unwrap_or(text);
        Ok(serde_json::from_str(&text)
            .map_err(|error| error.to_string().split(" at line").next().unwrap_or_default().to_owned())?)
    }
}

fn check_files(key: &str, value: &Value) -> Fallible {
    match value {
        Value::String(name) if FILE_KEYS.contains(&key) && !project_storage::is_inside(name) => {
            Err(format!("\"{name}\" is not a file of the project").into())
        }
        Value::Object(keys) => keys.iter().try_for_each(|(key, value)| check_files(key, value)),
        Value::Array(items) => items.iter().try_for_each(|item| check_files(key, item)),
        _ => Ok(()),
    }
}

/// Some settings as a script sees them, which is as the files have them.
pub fn dynamic(settings: &impl Serialize) -> Fallible<Dynamic> {
    rhai::serde::to_dynamic(as_json(settings))
}

pub fn id_from(number: INT) -> Id {
    Id(number.cast_unsigned())
}

pub fn cell_at(x: INT, y: INT) -> CellPos {
    let limit = INT::from(i32::MAX / 2);
    CellPos::new(x.clamp(-limit, limit) as i32, y.clamp(-limit, limit) as i32)
}

/// Registers a function whose first argument is the host, which the script does not pass.
macro_rules! register {
    ($engine:expr, $shared:expr, $name:expr, |$host:ident $(, $argument:ident: $type:ty)*| $body:expr) => {{
        let shared = std::rc::Rc::clone($shared);
        $engine.register_fn($name, move |$($argument: $type),*| -> $crate::edit::scripting::host::Fallible<_> {
            let $host = &mut *shared.borrow_mut();
            $body
        });
    }};
}
pub(super) use register;
