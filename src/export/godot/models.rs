//! A level's 3D models, each as a GLB that Godot imports and as a node that `model.gd` sets up.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::atmosphere::MOST_GLOW_SCHEDULES;
use super::folder::{self, MapFolder};
use super::materials::{map_parameters, shader_material};
use crate::export::scene::objects::ModelCopy;
use crate::export::scene::source::SceneSource;
use crate::format::gltf::document::Document;
use crate::format::gltf::model::ModelWriter;
use crate::format::godot::literal::{Literal, properties};
use crate::format::godot::resource_file::{NodeSource, ResourceFile};
use crate::format::storage::project_storage::unique_name_by;

#[derive(Default)]
pub struct ModelScenes {
    /// The GLB of each model, by the model's name in the project.
    files: BTreeMap<String, String>,
    /// The material that models are copied into, by the schedule that they glow on.
    templates: BTreeMap<Option<usize>, Literal>,
}

/// A name for a clip that Godot's importer leaves as it is.
fn clip_name(copy: &ModelCopy, clip: usize) -> String {
    format!(
        "{}_{clip}",
        copy.model.mesh.rig.clips[clip].name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
    )
}

impl ModelScenes {
    /// Adds a copy of a model under a parent and with a name.
    pub fn add(
        &mut self,
        scene: &mut ResourceFile,
        folder: &mut MapFolder,
        source: &SceneSource,
        (parent, name): (&str, &str),
        copy: &ModelCopy,
        casts_shadow: bool,
    ) {
        let file = self.file_of(folder, copy);
        let schedule = source
            .cache
            .registry
            .schedules
            .iter()
            .position(|own| *own == copy.look.schedule && !own.is_empty());
        let template = self.templates.entry(schedule).or_insert_with(|| {
            let mut parameters = map_parameters(scene, source);
            parameters.extend(properties!["glow_schedule" => schedule.map_or(-1, |index| index.min(MOST_GLOW_SCHEDULES - 1) as i32)]);
            let material = shader_material(scene, "model", parameters);
            scene.internal("ShaderMaterial", material)
        });
        let own = properties![
            "transform" => copy.transform,
            "script" => folder::script(scene, "model"),
            "clip" => copy.clip().map(|clip| clip_name(copy, clip)).unwrap_or_default().as_str(),
            "speed" => copy.look.speed,
            "head_start" => copy.look.head_start,
            "casts_shadow" => casts_shadow,
            "template" => template.clone(),
        ];
        let instance = scene.external("PackedScene", &file);
        scene.node(parent, name, NodeSource::Instance(instance), own);
    }

    fn file_of(&mut self, folder: &mut MapFolder, copy: &ModelCopy) -> String {
        if let Some(known) = self.files.get(&copy.look.file) {
            return known.clone();
        }
        let stem = std::path::Path::new(&copy.look.file).file_stem().unwrap_or_default().to_string_lossy();
        let name = unique_name_by("models", &stem, ".glb", |name| {
            self.files.values().any(|known| known.eq_ignore_ascii_case(name))
        });
        let mut document = Document::default();
        let root = document.add_node(None, json!({"name": "Model"}));
        let clips =
            Vec::from_iter((0..copy.model.mesh.rig.clips.len()).map(|clip| (clip, clip_name(copy, clip))));
        ModelWriter::default().add(&mut document, copy.model, (root, "Model"), &clips);
        // The images stay inside the file, and no node's name is taken for an instruction.
        let settings = [
            ("gltf/embedded_image_handling", 3.into()),
            ("nodes/use_name_suffixes", false.into()),
            ("nodes/use_node_type_suffixes", false.into()),
        ];
        match document.into_glb("Model", Value::Null) {
            Ok(bytes) => folder.put_imported(&name, bytes, "scene", &settings),
            Err(cause) => folder.bundle.note(format!("{} is left out, because {cause}", copy.look.file)),
        }
        self.files.insert(copy.look.file.clone(), name.clone());
        name
    }

    pub fn into_templates(self) -> impl Iterator<Item = Literal> {
        self.templates.into_values()
    }
}
