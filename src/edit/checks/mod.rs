//! Finds what is wrong with a project. `lamplight check` and the Problems panel both list these problems.
//!
//! Each file but `problem` holds one family of checks. The checks only read the
//! project, and use no other part of `edit`.

mod classic;
mod lighting;
mod links;
mod models;
mod problem;
mod references;
mod shapes;
mod values;
mod walking;

use self::problem::Findings;
pub use self::problem::Problem;
use crate::format::diagnostic::Severity;
use crate::format::loaded_project::LoadedProject;
use crate::format::merge::conflict;
use crate::format::storage::project_storage::is_imported_copy;
use crate::model::change::Document;
use crate::model::project::Project;
use crate::model::references::{files_in_project, files_in_tileset};
use crate::world::query::map_query::MapQuery;

/// The problems of the project's shared files and of some loaded maps, errors first.
pub fn check<'a>(loaded: &LoadedProject, maps: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
    let project = &loaded.project;
    let mut problems: Vec<Problem> = loaded
        .diagnostics
        .iter()
        .map(|diagnostic| Problem { diagnostic: diagnostic.clone(), cell: None })
        .collect();
    let destinations = links::Destinations::new(loaded);
    let mut in_file = |document: Document, look: &dyn Fn(&mut Findings)| {
        let mut findings =
            Findings { file: loaded.storage.path_of(loaded.name_of(&document)), problems: Vec::new() };
        check_conflicts(&mut findings, project, &document);
        look(&mut findings);
        problems.append(&mut findings.problems);
    };
    in_file(Document::Project, &|findings| {
        destinations.check_files(findings, &project.settings, files_in_project)
    });
    for entry in &project.settings.tilesets {
        if let Some(tileset) = project.tilesets.get(&entry.id) {
            in_file(Document::Tileset(entry.id), &|findings| {
                destinations.check_files(findings, tileset, files_in_tileset);
                values::check_tileset(findings, tileset);
                shapes::check_tileset(findings, project, entry.id);
                references::check_tileset(findings, project, tileset);
            });
        }
    }
    for (name, atmosphere) in &project.atmospheres {
        in_file(Document::Atmosphere(name.clone()), &|findings| {
            values::check_atmosphere(findings, atmosphere);
            references::check_atmosphere(findings, project, atmosphere);
        });
    }
    for (name, map) in maps
        .into_iter()
        .filter(|name| !is_imported_copy(name))
        .filter_map(|name| project.maps.get_key_value(name))
    {
        in_file(Document::Map(name.clone()), &|findings| {
            let query = MapQuery::new(project, map);
            values::check_map(findings, map);
            references::check_map(findings, &query);
            destinations.check_map(findings, name, map);
            shapes::check_map(findings, &query);
            walking::check_map(findings, &query);
            classic::check_map(findings, &query);
            lighting::check_map(findings, &query);
            models::check_map(findings, &query);
        });
    }
    problems.sort_by_key(|problem| problem.diagnostic.severity);
    problems
}

fn check_conflicts(findings: &mut Findings, project: &Project, document: &Document) {
    let map = if let Document::Map(name) = document { project.maps.get(name) } else { None };
    for conflict in conflict::list(project, document) {
        let message = format!(
            "both sides of a merge changed {}. Choose one in the Conflicts panel",
            conflict.subject(map)
        );
        findings.add(Severity::Error, map.and_then(|map| conflict.cell(map)), message);
    }
}
