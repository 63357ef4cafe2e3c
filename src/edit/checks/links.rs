//! Doors, File properties, places and rules that lead to something which the project does not have.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use super::problem::Findings;
use crate::format::diagnostic::Severity::Warning;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::MAP_SUFFIX;
use crate::model::items::item::Item;
use crate::model::items::object::DOOR;
use crate::model::map::Map;
use crate::model::references::{self, FileUser, Visit};
use crate::world::neighbours;
use crate::world::simulation::doors::DoorDestination;

/// The names that links can lead to. Each list is made once, when it is first needed.
pub(super) struct Destinations<'a> {
    loaded: &'a LoadedProject,
    maps: OnceCell<HashSet<String>>,
    /// The names of the objects in each loaded map.
    objects: HashMap<&'a str, OnceCell<HashSet<&'a str>>>,
}

impl<'a> Destinations<'a> {
    pub fn new(loaded: &'a LoadedProject) -> Self {
        let objects = loaded.project.maps.keys().map(|name| (name.as_str(), OnceCell::new())).collect();
        Self { loaded, maps: OnceCell::new(), objects }
    }

    fn has_map(&self, name: &str) -> bool {
        self.objects.contains_key(name)
            || self.maps.get_or_init(|| self.loaded.map_names().into_iter().collect()).contains(name)
    }

    /// A map that is not loaded is assumed to have the object.
    fn has_object(&self, map: &str, name: &str) -> bool {
        let names = || {
            self.loaded.project.maps[map].items.objects.values().map(|object| object.name.as_str()).collect()
        };
        self.objects.get(map).is_none_or(|objects| objects.get_or_init(names).contains(name))
    }

    pub fn check_map(&self, findings: &mut Findings, name: &str, map: &Map) {
        for door in map.items.objects.values().filter(|object| object.kind == DOOR) {
            let destination = DoorDestination::from_door(door);
            let DoorDestination { map: file, target } = destination.clone();
            let other = if file.is_empty() { name } else { &file };
            let message = if file.is_empty() && target.is_empty() {
                "a door has no map to lead to".into()
            } else if !self.has_map(other) {
                format!("a door leads to {file}, which the project does not have")
            } else if let Some(cell) = destination.cell() {
                if self
                    .loaded
                    .project
                    .maps
                    .get(other)
                    .is_none_or(|there| there.settings.cells().contains(cell))
                {
                    continue;
                }
                format!("a door leads to cell {target}, which is outside its map")
            } else if !target.is_empty() && !self.has_object(other, &target) {
                format!("a door leads to \"{target}\", and its map has no object of that name")
            } else {
                continue;
            };
            findings.add(Warning, Some(door.centre().cell(map.settings.tile_size())), message);
        }
        self.check_files(findings, map, references::files_in_map);
        let project = &self.loaded.project;
        let joined = neighbours::of(project, name);
        for place in project.settings.places_round(name).filter(|place| project.maps.contains_key(&place.map))
        {
            if !joined.iter().any(|neighbour| neighbour.name == place.map) {
                let message = format!(
                    "its cells do not line up with those of {}, so nobody can walk across",
                    place.map
                );
                findings.add(Warning, None, message);
            }
        }
        let rule_sets = map
            .settings
            .all_layers()
            .into_iter()
            .filter_map(|own| Some((own.layer, own.layer.auto.as_ref()?.rule_set)));
        for (layer, _) in
            rule_sets.filter(|(_, id)| !project.settings.rule_sets.iter().any(|set| set.id == *id))
        {
            findings.add(
                Warning,
                None,
                format!("layer \"{}\" follows a rule set that the project does not have", layer.name),
            );
        }
    }

    /// Reports each map that a document's properties or remembered exports name and the project lacks.
    pub fn check_files<T: Clone>(&self, findings: &mut Findings, document: &T, walk: fn(&mut T, Visit)) {
        let mut messages = BTreeSet::new();
        walk(&mut document.clone(), &mut |user, file| {
            let name = references::normal_name(file);
            if user != FileUser::Door && name.to_lowercase().ends_with(MAP_SUFFIX) && !self.has_map(&name) {
                let user = match user {
                    FileUser::Export => "a remembered export",
                    FileUser::Place => "a place in a world",
                    FileUser::Door | FileUser::Instance | FileUser::Property | FileUser::Rule => "a property",
                };
                messages.insert(format!("{user} names {name}, which the project does not have"));
            }
        });
        messages.into_iter().for_each(|message| findings.add(Warning, None, message));
    }
}
