//! What is wrong with a map. `lamplight check` and the Problems panel both show these.

mod classic;
mod references;
mod values;
mod walking;

use serde::Serialize;

use crate::format::diagnostic::{Diagnostic, Severity};
use crate::format::loaded_project::LoadedProject;
use crate::model::space::CellPos;
use crate::world::query::map_query::MapQuery;

/// Something wrong, and where on a map it is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub diagnostic: Diagnostic,
    /// Its column and row.
    pub cell: Option<[i32; 2]>,
}

/// The problems of one file.
struct Findings {
    file: std::path::PathBuf,
    problems: Vec<Problem>,
}

impl Findings {
    fn add(&mut self, severity: Severity, cell: Option<CellPos>, message: impl std::fmt::Display) {
        let place = cell.map(|cell| format!("cell {}, {}: ", cell.x, cell.y)).unwrap_or_default();
        let diagnostic =
            Diagnostic { severity, ..Diagnostic::error(&self.file, format!("{place}{message}")) };
        self.problems.push(Problem { diagnostic, cell: cell.map(|cell| [cell.x, cell.y]) });
    }
}

/// The problems of the project's shared files and of some loaded maps, errors first.
pub fn check<'a>(source: &LoadedProject, maps: impl IntoIterator<Item = &'a str>) -> Vec<Problem> {
    let project = &source.project;
    let mut problems: Vec<Problem> = source
        .diagnostics
        .iter()
        .map(|diagnostic| Problem { diagnostic: diagnostic.clone(), cell: None })
        .collect();
    let mut in_file = |name: &str, look: &dyn Fn(&mut Findings)| {
        let mut findings = Findings { file: source.storage.locate(name), problems: Vec::new() };
        look(&mut findings);
        problems.append(&mut findings.problems);
    };
    for entry in &project.settings.tilesets {
        if let Some(tileset) = project.tilesets.get(&entry.id) {
            in_file(&entry.path, &|findings| {
                values::of_tileset(findings, tileset);
                references::of_tileset(findings, project, tileset);
            });
        }
    }
    for (name, atmosphere) in &project.atmospheres {
        in_file(name, &|findings| {
            values::of_atmosphere(findings, atmosphere);
            references::of_atmosphere(findings, project, atmosphere);
        });
    }
    for (name, map) in maps.into_iter().filter_map(|name| project.maps.get_key_value(name)) {
        in_file(name, &|findings| {
            let query = MapQuery::new(project, map);
            values::of_map(findings, map);
            references::of_map(findings, &query);
            references::of_doors(findings, source, map);
            walking::of_map(findings, &query);
            classic::of_map(findings, &query);
        });
    }
    problems.sort_by_key(|problem| problem.diagnostic.severity);
    problems
}
