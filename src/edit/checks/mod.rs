//! Finds what is wrong with a project. `lamplight check` and the Problems panel both list these problems.
//!
//! `references`, `values`, `walking` and `classic` each hold one family of checks. The checks only read the
//! project, and use no other part of `edit`.

mod classic;
mod problem;
mod references;
mod values;
mod walking;

use self::problem::Findings;
pub use self::problem::Problem;

use crate::format::loaded_project::LoadedProject;
use crate::world::query::map_query::MapQuery;

/// The problems of the project's shared files and of some loaded maps, errors first.
pub fn check<'a>(loaded: &LoadedProject, maps: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
    let project = &loaded.project;
    let mut problems: Vec<Problem> = loaded
        .diagnostics
        .iter()
        .map(|diagnostic| Problem { diagnostic: diagnostic.clone(), cell: None })
        .collect();
    let mut in_file = |name: &str, look: &dyn Fn(&mut Findings)| {
        let mut findings = Findings { file: loaded.storage.path_of(name), problems: Vec::new() };
        look(&mut findings);
        problems.append(&mut findings.problems);
    };
    for entry in &project.settings.tilesets {
        if let Some(tileset) = project.tilesets.get(&entry.id) {
            in_file(&entry.path, &|findings| {
                values::check_tileset(findings, tileset);
                references::check_tileset(findings, project, tileset);
            });
        }
    }
    for (name, atmosphere) in &project.atmospheres {
        in_file(name, &|findings| {
            values::check_atmosphere(findings, atmosphere);
            references::check_atmosphere(findings, project, atmosphere);
        });
    }
    for (name, map) in maps.into_iter().filter_map(|name| project.maps.get_key_value(name)) {
        in_file(name, &|findings| {
            let query = MapQuery::new(project, map);
            values::check_map(findings, map);
            references::check_map(findings, &query);
            references::check_doors(findings, loaded, map);
            walking::check_map(findings, &query);
            classic::check_map(findings, &query);
        });
    }
    problems.sort_by_key(|problem| problem.diagnostic.severity);
    problems
}
