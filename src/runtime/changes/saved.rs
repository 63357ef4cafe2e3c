//! Saved games: what has changed since a level was opened, as text.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::edit::{Edit, Journal};
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::particle::MAX_PER_ZONE;
use crate::runtime::error::Error;
use crate::runtime::level::Level;
use crate::world::atmosphere::moment::Moment;
use crate::world::frame_items::Burst;
use crate::world::neighbours::joined::JoinedMap;
use crate::world::simulation::doors::MapHost;
use crate::world::simulation::saved_walk::SavedWalk;

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    state_version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedGame {
    state_version: u32,
    map: String,
    moment: Moment,
    walk: Option<SavedWalk>,
    bursts: Vec<Burst>,
    last_id: u64,
    maps: BTreeMap<String, SavedMap>,
}

#[derive(Serialize, Deserialize)]
pub(in crate::runtime) struct SavedMap {
    edits: Vec<Edit>,
    prefabs: BTreeMap<u64, Vec<[Edit; 2]>>,
}

impl SavedGame {
    fn is_sound(&self) -> bool {
        let is_burst = |burst: &Burst| burst.count <= MAX_PER_ZONE;
        (0.0..=DAY_HOURS).contains(&self.moment.hour)
            && (0.0..=1.0).contains(&self.moment.intensity)
            && self.bursts.iter().all(is_burst)
            && self.walk.as_ref().is_none_or(SavedWalk::is_sound)
    }
}

impl Level {
    /// All that has changed since the level was opened, as JSON for [`Self::restore_state`]: the map, the clock, the
    /// weather, the light groups, the characters, and every change to every map. Its size follows the changes. The game's
    /// images are not in it.
    ///
    /// ```
    /// let mut level = lamplight::Level::sample()?;
    /// let saved = level.save_state();
    /// level.set_collision([35, 32], Some(true))?;
    /// level.restore_state(&saved)?;
    /// assert!(!level.is_blocked([568.0, 520.0], 0.0));
    /// # Ok::<(), lamplight::Error>(())
    /// ```
    pub fn save_state(&self) -> String {
        let game = SavedGame {
            state_version: VERSION,
            map: self.map.clone(),
            moment: self.moment.clone(),
            walk: self.walk.as_ref().map(SavedWalk::new),
            bursts: self.bursts.clone(),
            last_id: self.last_id,
            maps: self.saved_maps(),
        };
        serde_json::to_string(&game).expect("every key of a saved game is text or a number")
    }

    /// Goes to a state that [`Self::save_state`] returned, for this project. Changes since then are taken back. If a designer
    /// has meanwhile removed a cell, a layer or a map that the state changes, that change is left out with a
    /// [warning](Self::warnings). After an error the level is as it was.
    pub fn restore_state(&mut self, state: &str) -> Result<(), Error> {
        let damaged =
            |error: serde_json::Error| Error::refused(format!("the saved state cannot be read: {error}"));
        let state = state.trim_start_matches('\u{feff}');
        let version = serde_json::from_str::<Header>(state).map_err(damaged)?.state_version;
        if version != VERSION {
            return Err(Error::refused(format!(
                "the saved state has version {version}, and this Lamplight reads version {VERSION}"
            )));
        }
        let game: SavedGame = serde_json::from_str(state).map_err(damaged)?;
        if !game.is_sound() {
            return Err(Error::refused("the saved state is damaged: one of its numbers is out of range"));
        }
        self.loaded.load_map(&game.map).map_err(Error::new)?;
        for (name, journal) in std::mem::take(&mut self.journals) {
            if let Some(map) = self.loaded.project.maps.get_mut(&name) {
                journal.originals.into_values().for_each(|original| original.apply(map));
            }
        }
        self.redo(game.maps);
        self.enter_map(&game.map).map_err(Error::new)?;
        self.walk = game.walk.map(|walk| walk.restored(&self.loaded.project));
        (self.moment, self.bursts, self.last_id) = (game.moment, game.bursts, game.last_id.min(u64::MAX / 2));
        (self.events, self.light_query) = Default::default();
        Ok(())
    }

    pub(in crate::runtime) fn saved_maps(&self) -> BTreeMap<String, SavedMap> {
        let saved = |(name, journal): (&String, &Journal)| {
            Some((
                name.clone(),
                SavedMap {
                    edits: journal.edits(self.loaded.project.maps.get(name)?),
                    prefabs: journal.prefabs.clone(),
                },
            ))
        };
        self.journals.iter().filter_map(saved).collect()
    }

    /// Makes saved changes again, to maps that are as the designer left them.
    pub(in crate::runtime) fn redo(&mut self, maps: BTreeMap<String, SavedMap>) {
        self.journals.clear();
        for (name, SavedMap { edits, prefabs }) in maps {
            let mut fault = self.loaded.load_map(&name).err().map(|error| error.to_string());
            if let Some(map) = self.loaded.project.maps.get_mut(&name) {
                let journal =
                    self.journals.entry(name.clone()).or_insert(Journal { prefabs, ..Journal::default() });
                for edit in edits {
                    match edit.check(map) {
                        Ok(()) => journal.apply(map, edit),
                        Err(reason) => fault = Some(reason),
                    }
                }
            }
            let path = self.loaded.storage.path_of(&name);
            let warning = |reason| {
                crate::format::diagnostic::Diagnostic::warning(
                    &path,
                    format!("some of the game's changes are left out, because {reason}"),
                )
            };
            let warning = fault.map(warning).filter(|own| !self.loaded.diagnostics.contains(own));
            self.loaded.diagnostics.extend(warning);
        }
        self.loaded.load_dependencies();
        self.joined = JoinedMap::new(&self.loaded.project, &self.map);
    }
}
