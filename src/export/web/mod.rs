//! The web export: a static folder with a page, the web player, the packed project and some rendered pictures.

mod pack;
mod page;
pub mod player;
pub mod server;
mod stills;

use std::collections::BTreeMap;

use anyhow::Context;

use self::page::Settings;
use self::player::Player;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::is_in_library;
use crate::model::export::ExportTarget;
use crate::render::gpu::Gpu;

pub const PAGE: &str = "index.html";
const PACK: &str = "project.zip";
const SCRIPTS: &str = "player";

/// The files of a web export by name, and notes for the designer.
pub struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
    pub notes: Vec<String>,
}

impl Site {
    pub fn new(loaded: &LoadedProject, target: &ExportTarget, gpu: Option<Gpu>) -> anyhow::Result<Self> {
        let game = pack::for_game(loaded, target);
        let start = game.project.maps.get(&target.map).filter(|_| !is_in_library(&target.map));
        let title = start
            .with_context(|| {
                format!("the page cannot start in {}, which is not one of the project's maps", target.map)
            })?
            .settings
            .name
            .clone();
        let player = Player::find()?;
        let mut notes = Vec::from_iter(player.staleness());
        let mut files = BTreeMap::from([(PACK.to_owned(), pack::write(&game)?)]);

        let page_modules = page::MODULES.map(|(name, text)| (name, text.as_bytes().to_vec()));
        let scripts = player
            .files
            .into_iter()
            .chain(page_modules)
            .map(|(name, bytes)| (format!("{SCRIPTS}/{name}"), bytes));
        let scripts = Vec::from_iter(scripts);
        let modules =
            Vec::from_iter(scripts.iter().map(|(name, _)| name.clone()).filter(|name| name.ends_with(".js")));
        files.extend(scripts);

        let maps = game.map_names().into_iter().filter_map(|file| {
            Some(page::MapEntry { name: game.project.maps.get(&file)?.settings.name.clone(), file })
        });
        let mut settings = Settings {
            pack: PACK,
            map: target.map.clone(),
            maps: maps.collect(),
            stills: Vec::new(),
            modules,
            controls: !target.hide_controls,
        };

        match gpu.map_or_else(Gpu::headless, Ok) {
            Ok(gpu) => {
                for (number, (caption, jpeg)) in (1..).zip(stills::render(game, &target.map, &gpu)?) {
                    let file = format!("stills/{number}.jpg");
                    files.insert(file.clone(), jpeg);
                    settings.stills.push(page::Still { file, caption });
                }
            }
            Err(error) => notes.push(format!("a browser with no WebGPU gets no pictures, because {error}")),
        }
        files.insert(PAGE.into(), page::html(&title, &settings)?.into());
        Ok(Self { files, notes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_cannot_start_in_a_prefab_or_in_a_map_that_is_gone() {
        let (sample, _) = LoadedProject::open(None).unwrap();
        let prefab = sample.storage.names_ending(&[".prefab.json"]).remove(0);
        for map in [prefab, "maps/gone.map.json".into()] {
            let target = ExportTarget { map: map.clone(), all_maps: true, ..ExportTarget::default() };
            assert!(Site::new(&sample, &target, None).err().unwrap().to_string().contains(&map));
        }
    }
}
