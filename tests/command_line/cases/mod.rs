//! The small inputs in `tests/cases`. Each is an ordinary file of another tool, or a scene, with one known right result.

mod collision;
mod exports;
mod imports;
mod light;
mod pictures;

use std::path::Path;

use image::RgbaImage;
use serde_json::Value;

use crate::{Shell, files};

impl Shell {
    /// A shell whose folder holds a copy of a case.
    pub fn with_case(name: &str) -> Self {
        let shell = Self::new();
        for (path, bytes) in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)) {
            std::fs::create_dir_all(shell.0.path().join(&path).parent().unwrap()).unwrap();
            std::fs::write(shell.0.path().join(path), bytes).unwrap();
        }
        shell
    }

    fn expected(&self) -> RgbaImage {
        image::open(self.path("expected.png")).unwrap().into_rgba8()
    }

    /// Imports a file into `OUT`, and returns the map.
    fn imported(&self, file: &str) -> Value {
        self.json(self.ok(&["import", file, "-o", "OUT"]).trim())
    }
}

/// The member of a list that has a name.
#[track_caller]
fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    let found = list.as_array().into_iter().flatten().find(|member| member["name"] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list}"))
}

/// The value of something's property.
#[track_caller]
fn property<'a>(owner: &'a Value, name: &str) -> &'a Value {
    &named(&owner["properties"], name)["value"]
}
