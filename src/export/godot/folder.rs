//! The files of one map in a Godot export, and the node names that earlier exports gave out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use image::RgbaImage;
use serde::{Deserialize, Serialize};

use crate::format::godot::literal::{Literal, properties};
use crate::format::godot::resource_file::{NodeSource, ROOT, ResourceFile, free_name};
use crate::format::pictures;
use crate::format::storage::bundle::Bundle;
use crate::format::storage::file::FileContents;
use crate::model::id::Id;

pub const SCENE_SUFFIX: &str = ".tscn";
pub const FLAT_SCENE_SUFFIX: &str = ".2d.tscn";
/// The folder of everything that an export writes anew.
pub const GENERATED: &str = "lamplight";
/// The way from a map's folder to the scripts and the shaders, and to the top of the export.
const TO_SHARED: &str = "../../";
pub const TO_TOP: &str = "../../../";
/// Godot ignores a file whose name starts with a dot.
const NAMES_FILE: &str = ".names.json";

/// A reference to one of the scripts in `assets/godot/`, from a file in a map's folder.
pub fn script(file: &mut ResourceFile, name: &str) -> Literal {
    file.external("Script", &format!("{TO_SHARED}{name}.gd"))
}

pub fn shader(file: &mut ResourceFile, name: &str) -> Literal {
    file.external("Shader", &format!("{TO_SHARED}{name}.gdshader"))
}

/// What an image holds, which decides how Godot imports it.
#[derive(Clone, Copy, PartialEq)]
pub enum ImageUse {
    /// Colours, which may be filtered.
    Colors,
    /// Numbers, which must arrive unchanged.
    Data,
}

/// The label and the node name that each item had, by its kind and its id.
#[derive(Default, Serialize, Deserialize)]
struct NodeNames(BTreeMap<String, BTreeMap<Id, (String, String)>>);

/// One map's part of a bundle.
pub struct MapFolder<'a> {
    pub bundle: &'a mut Bundle,
    /// The export's folder on disk.
    top: &'a Path,
    /// The name of the map's scene, without its suffix.
    stem: String,
    old_names: NodeNames,
    names: NodeNames,
}

impl<'a> MapFolder<'a> {
    pub fn new(bundle: &'a mut Bundle, top: &'a Path, main: &str) -> Self {
        let stem = main.strip_suffix(SCENE_SUFFIX).unwrap_or(main).into();
        let mut folder =
            Self { bundle, top, stem, old_names: NodeNames::default(), names: NodeNames::default() };
        folder.old_names = FileContents::read(&top.join(folder.path_of(NAMES_FILE)))
            .and_then(|file| file.json())
            .unwrap_or_default();
        folder
    }

    fn path_of(&self, name: &str) -> String {
        format!("{GENERATED}/maps/{}/{name}", self.stem)
    }

    fn reserve(&mut self, path: String) -> String {
        self.bundle.reserve_exactly(&path, format!("Godot files of {}", self.stem));
        path
    }

    pub fn put(&mut self, name: &str, bytes: Vec<u8>) {
        let path = self.reserve(self.path_of(name));
        self.bundle.put(&path, bytes);
    }

    /// Adds a file with the settings that Godot imports it with. Godot adds to those, so they are written only once.
    pub fn put_imported(&mut self, name: &str, bytes: Vec<u8>, importer: &str, settings: &[(&str, Literal)]) {
        self.put(name, bytes);
        let lines = String::from_iter(settings.iter().map(|(key, value)| format!("{key}={value}\n")));
        let path = self.reserve(self.path_of(&format!("{name}.import")));
        self.bundle.put_once(
            &path,
            format!("[remap]\n\nimporter=\"{importer}\"\n\n[params]\n\n{lines}").into_bytes(),
        );
    }

    pub fn put_image(&mut self, name: &str, pixels: RgbaImage, content: ImageUse) {
        let is_art = content == ImageUse::Colors;
        let settings = [
            ("compress/mode", 0.into()),
            ("detect_3d/compress_to", 0.into()),
            ("mipmaps/generate", is_art.into()),
            ("process/fix_alpha_border", is_art.into()),
        ];
        self.put_imported(name, pictures::as_png(pixels).file, "texture", &settings);
    }

    /// A node name for each item of a kind, from its label. An item keeps the name that it had for as long as it keeps its label,
    /// whichever others come and go.
    pub fn node_names(&mut self, kind: &str, items: &[(Id, &str)]) -> Vec<String> {
        let old = self.old_names.0.get(kind);
        let mut taken = BTreeSet::new();
        let kept = Vec::from_iter(items.iter().map(|(id, label)| {
            let (_, name) = old?.get(id).filter(|(old_label, _)| old_label == label)?;
            taken.insert(name.clone()).then(|| name.clone())
        }));
        let mut has_met = BTreeSet::new();
        let names = Vec::from_iter(items.iter().zip(kept).map(|((id, label), kept)| {
            kept.unwrap_or_else(|| {
                // Counting the namesakes would take long if they are thousands, so each has its id.
                let is_first = has_met.insert(*label) && !taken.contains(&free_name(label, |_| false));
                let name =
                    free_name(&if is_first { (*label).into() } else { format!("{label} {id}") }, |name| {
                        taken.contains(name)
                    });
                taken.insert(name.clone());
                name
            })
        }));
        let entries =
            items.iter().zip(&names).map(|((id, label), name)| (*id, ((*label).into(), name.clone())));
        self.names.0.insert(kind.into(), entries.collect());
        names
    }

    /// Adds the two scenes that belong to the designer, and the record of the node names.
    pub fn finish(mut self, title: &str) {
        for (suffix, class, variant) in [(SCENE_SUFFIX, "Node3D", ""), (FLAT_SCENE_SUFFIX, "Node2D", "_2d")] {
            let mut scene = ResourceFile::default();
            scene.node(
                ROOT,
                title,
                class,
                if variant.is_empty() { Vec::new() } else { properties!["y_sort_enabled" => true] },
            );
            let parts = [("Level", "level"), ("Player", "player")]
                .map(|(name, file)| (name, self.path_of(&format!("{file}{variant}{SCENE_SUFFIX}"))));
            for (name, path) in &parts {
                let instance = scene.external("PackedScene", path);
                scene.node(ROOT, name, NodeSource::Instance(instance), Vec::new());
            }
            let name = format!("{}{suffix}", self.stem);
            let existing = FileContents::read(&self.top.join(&name)).ok();
            if existing.is_some_and(|file| !file.text().is_ok_and(|text| text.contains(&parts[0].1))) {
                self.bundle.note(format!(
                    "{name} is there already, and is left alone. Add {} to it to see the level",
                    parts[0].1
                ));
            }
            if !variant.is_empty() {
                self.reserve(name.clone());
            }
            self.bundle.put_once(&name, scene.into_scene());
        }
        let names = serde_json::to_vec_pretty(&self.names).unwrap_or_default();
        self.put(NAMES_FILE, names);
    }
}
