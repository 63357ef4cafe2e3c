//! Exports maps as a Godot 4 project. The scripts and the shaders that it ships are in `assets/godot/`.
//!
//! A map's own scene is written once and then belongs to the designer. It holds the level and the player, which each export
//! writes anew under `lamplight/`.

mod atmosphere;
mod collision;
mod emitters;
mod flat_level;
mod folder;
mod lamps;
mod level;
mod light_maps;
mod materials;
mod models;
mod objects;
mod player;
mod project;
mod tile_set;

use std::path::Path;

use self::folder::MapFolder;
use super::scene;
use super::scene::geometry::{Geometry, Repeats};
use super::scene::mesh::{MeshBuilder, Playback};
use super::scene::source::SceneSource;
use super::scene::walkable::Walkable;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::render::gpu::device::Gpu;
use crate::render::renderer::Renderer;

pub const SUFFIX: &str = folder::SCENE_SUFFIX;

/// Exports the maps of one project into one folder.
pub struct Exporter<'a> {
    project: &'a Project,
    folder: &'a Path,
    /// The hours that the 2D scenes have light for.
    hours: &'a [f32],
    renderer: Renderer,
    /// Whether the files that all maps share are in the bundle.
    has_project: bool,
}

impl<'a> Exporter<'a> {
    pub fn new(project: &'a Project, folder: &'a Path, hours: &'a [f32], gpu: Gpu) -> Self {
        Self { project, folder, hours, renderer: Renderer::new(gpu), has_project: false }
    }

    /// Adds the files of a map to a bundle.
    pub fn fill(&mut self, map: &Map, bundle: &mut Bundle) -> anyhow::Result<()> {
        let mut source = SceneSource::new(self.project, map).map_err(anyhow::Error::msg)?;
        let main = bundle.main_file(&map.settings.name, SUFFIX);
        if !std::mem::replace(&mut self.has_project, true) {
            project::put_shared_files(bundle, self.folder, &self.project.settings.name, &main);
        }
        progress::begin("Building the meshes", || 0);
        let mut builder = MeshBuilder::new(Playback::Shaded);
        let layers = source.layers(true)?;
        let geometry = Geometry::new(&mut source, &layers, &mut builder, Repeats::Merged)?;
        let lamps = scene::lamps::gather(&source, &layers, bundle);
        drop(layers);
        let objects = scene::objects::gather(&mut source, &mut builder);
        let looks = map
            .items
            .props
            .values()
            .map(|prop| &prop.model)
            .chain(objects.iter().filter_map(|own| Some(own.model.as_ref()?.look)));
        looks.for_each(|look| _ = source.cache.registry.schedule_index(&look.schedule));
        let walkable = Walkable::new(&source)?;
        let emitters = emitters::gather(&mut source, &mut builder.atlas);
        let player = player::Player::new(&mut source, &mut builder);
        let flat = flat_level::FlatLevel::new(&mut source, &mut builder.atlas, &objects)?;
        let light_maps = light_maps::bake(&mut self.renderer, &mut source, self.hours, bundle)?;

        progress::confirm("Writing the scenes")?;
        let mut folder = MapFolder::new(bundle, self.folder, &main);
        materials::put_textures(&mut folder, &mut source, &builder.atlas);
        let level = level::Level {
            source: &source,
            atlas: &builder.atlas,
            geometry,
            lamps,
            objects: &objects,
            walkable: &walkable,
            emitters,
        };
        level.write(&mut folder, &player);
        flat.write(&mut folder, &source, (&objects, &walkable), light_maps);
        player.write_flat(&mut folder, &source);
        atmosphere::put_tables(&mut folder, &source);
        folder.finish(&map.settings.name);
        note_losses(&source, bundle);
        Ok(())
    }
}

fn note_losses(source: &SceneSource, bundle: &mut Bundle) {
    let (map, atmosphere) = (source.query.map, source.atmosphere());
    let (start, look) = (&map.settings.start, &atmosphere.lit);
    let has_characters = map
        .items
        .objects
        .values()
        .any(|object| object.is_character() && object.kind != crate::model::items::object::PLAYER_START);
    let losses = [
        (
            true,
            "light shafts, reflections of the bank, puddles, splashes, stars, lightning, grain and rim light are left out",
        ),
        (true, "the 2D scene has baked light in the starting weather, and no particles, fog or 3D models"),
        (has_characters, "characters other than the player stand still"),
        (
            start.forecast || !start.overlay.is_empty(),
            "the forecast and the weather's overlay are left to the game",
        ),
        (look.lut.is_some(), "the colour look-up table is reduced to what it does to greys"),
        (look.tone_map == crate::model::atmosphere::post::ToneMap::Agx, "AgX tone mapping is left out"),
        (
            atmosphere.look != crate::model::atmosphere::Look::Lit,
            "the level has the lit look, whatever look its atmosphere chooses",
        ),
        (map.settings.indoors, "no sunlight comes through windows"),
        (!map.items.triggers.is_empty(), "only the 3D scene has light triggers"),
        (!map.items.volumes.is_empty(), "the gas of volumes becomes particles"),
        (
            map.settings.cameras.iter().any(|camera| camera.keys.len() > 1),
            "camera paths keep only their first key",
        ),
    ];
    losses.into_iter().filter(|(is_lost, _)| *is_lost).for_each(|(_, note)| bundle.note(note));
    source.note_losses(bundle);
}
