//! Adds the maps of imported projects to the open one, or brings the maps that it has from them up to date.

use std::collections::BTreeMap;
use std::path::Path;

use super::shared_art::{self, SameSource};
use super::sync;
use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::history::workspace::Workspace;
use crate::edit::operations::maps;
use crate::format::diagnostic::{Diagnostic, Severity};
use crate::format::loaded_project::LoadedProject;
use crate::format::sources::linking::{self, stem_of};
use crate::format::sources::reading::{self, Imports};
use crate::format::storage::clipboard;
use crate::format::storage::project_storage::{self, MAP_SUFFIX, ProjectStorage, SOURCE_SUFFIX};
use crate::model::map::Map;
use crate::model::map::place::MapPlace;
use crate::model::project::Project;
use crate::model::references::{self, FileUser};
use crate::model::rules::RuleMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// A map that came from the same source is synced, and any other is added.
    Add,
    /// A map that came from the same source is synced, and no other is added.
    Sync,
    /// A map replaces the one that has the same file name, and the art of the project's other maps stays as it is.
    Replace,
}

/// What an import did. Maps are given by their file names.
#[derive(Default)]
pub struct Report {
    /// Every map that was added, replaced or synced.
    pub maps: Vec<String>,
    pub replaced: Vec<String>,
    /// The prefabs, stamps and rule maps that were added or synced.
    pub others: Vec<String>,
    /// The maps whose sources had changed.
    pub updated: Vec<String>,
    /// Why each file that was left out could not be read.
    pub failures: Vec<Diagnostic>,
    /// What the files that were read had that could not be kept.
    pub warnings: Vec<Diagnostic>,
}

pub fn add_all(transaction: &mut Transaction, imports: Imports, mode: Mode) -> EditResult<Report> {
    transaction.load_all_maps();
    transaction.skip_derived_updates();
    let mut report = Report { failures: imports.failures, ..Report::default() };
    for mut other in imports.projects {
        other.rebase_files(transaction.loaded().storage.folder());
        if !matches!(other.storage, ProjectStorage::Imported(_)) {
            unlink(&mut other.project);
        }
        match new_failure(transaction.project(), &other).filter(|_| mode != Mode::Replace) {
            Some(failure) => report.failures.push(failure),
            None => add(transaction, other, mode, &mut report)?,
        }
    }
    report.warnings.dedup();
    Ok(report)
}

/// Adds the art of a piece that was copied in another project, and returns the piece as it is in this one.
pub fn adopt_piece(transaction: &mut Transaction, mut other: Project) -> EditResult<Map> {
    unlink(&mut other);
    other.atmospheres.clear();
    shared_art::add(transaction, &mut other, SameSource::Keep)?;
    let mut piece = other.maps.remove(clipboard::PIECE).ok_or(EditError::NotFound("copied piece"))?;
    // Their prefabs have stayed behind.
    piece.items.instances.clear();
    Ok(piece)
}

/// Cuts another Lamplight project off from its sources, because what its designer has changed is no part of them.
fn unlink(other: &mut Project) {
    other.settings.sources = Default::default();
    other.tilesets.values_mut().for_each(|tileset| tileset.source = None);
    other.maps.values_mut().for_each(|map| map.settings.source = None);
}

/// The project's map that came from the same source as another map.
fn linked_map(project: &Project, other: &Map) -> Option<String> {
    let source = other.settings.source.as_ref()?;
    let is_same = |map: &Map| map.settings.source.as_ref().is_some_and(|own| own.is_same_as(source));
    project.maps.iter().find(|(_, map)| is_same(map)).map(|(name, _)| name.clone())
}

/// An error in an import that the project's earlier import of the same file did not have. The file may be half written.
fn new_failure(project: &Project, other: &LoadedProject) -> Option<Diagnostic> {
    let own = other.project.maps.values().find_map(|map| linked_map(project, map));
    let missing = own
        .and_then(|name| project.maps[&name].settings.source.as_ref())
        .map(|source| source.missing.as_slice());
    // A tileset by itself has no map to remember what was missing.
    let is_linked = |tileset| shared_art::linked_tileset(project, tileset).is_some();
    let missing = missing.or((other.project.maps.is_empty()
        && other.project.tilesets.values().any(is_linked))
    .then_some(&[]))?;
    let is_new = |error: &&Diagnostic| {
        error.severity == Severity::Error
            && !missing.iter().any(|name| error.file.file_name() == Some(name.as_ref()))
    };
    // What an import does about a missing file follows the cause, and is not what happens here.
    let without_consequence = |error: &Diagnostic| Diagnostic {
        message: error.message.split(". ").next().unwrap_or_default().into(),
        ..error.clone()
    };
    other.diagnostics.iter().find(is_new).map(without_consequence)
}

fn add(
    transaction: &mut Transaction,
    mut other: LoadedProject,
    mode: Mode,
    report: &mut Report,
) -> EditResult {
    let same_source = if mode == Mode::Replace { SameSource::Keep } else { SameSource::Update };
    shared_art::add(transaction, &mut other.project, same_source)?;
    let names = file_names(transaction, &other.project, mode);
    let Project { maps: mut incoming, settings, .. } = other.project;
    incoming.values_mut().for_each(|map| relink(transaction.project(), map, &names));
    if mode != Mode::Sync {
        report.warnings.append(&mut other.diagnostics);
    }
    for (old, name) in &names {
        let Some(mut map) = incoming.remove(old) else { continue };
        let place = settings.place_of(old);
        let base = map.settings.source.as_ref().and_then(|source| incoming.remove(&source.imported));
        if mode != Mode::Replace && linked_map(transaction.project(), &map).is_some() {
            let has_changed =
                transaction.on_map(name, |transaction| sync::update(transaction, map, place))?;
            report.updated.extend(has_changed.then(|| name.clone()));
        } else if mode == Mode::Sync {
            let message = format!(
                "has a level \"{}\" that the project lacks. Import the file to add it",
                map.settings.name
            );
            report.warnings.push(Diagnostic::warning(&other.storage.path_of(""), message));
            continue;
        } else {
            let earlier = transaction.project().maps.get(name);
            let reused =
                earlier.and_then(|map| map.settings.source.as_ref()).map(|source| source.imported.clone());
            map.settings.source.take_if(|_| base.is_none());
            if let Some((source, base)) = map.settings.source.as_mut().zip(base) {
                source.imported = reused.unwrap_or_else(|| {
                    transaction.unused_file_name(linking::FOLDER, stem_of(name), SOURCE_SUFFIX)
                });
                maps::put_imported_copy(transaction, &source.imported, base)?;
            }
            let is_replaced = transaction.loaded().map_names().contains(name)
                || transaction.project().maps.contains_key(name);
            report.replaced.extend(
                (is_replaced && transaction.project().maps.get(name) != Some(&map)).then(|| name.clone()),
            );
            maps::put(transaction, name, Some(map));
            if let Some(listed) = settings.automapping.iter().find(|own| own.file == *old) {
                maps::update_project(transaction, |project| {
                    project.automapping.retain(|own| own.file != *name);
                    project.automapping.push(RuleMap { file: name.clone(), ..listed.clone() });
                })?;
            }
            if let Some(place) = place {
                maps::update_project(transaction, |project| {
                    project.places.retain(|own| own.map != *name);
                    project.places.push(MapPlace { map: name.clone(), ..place.clone() });
                })?;
            }
        }
        if project_storage::is_in_library(name) { &mut report.others } else { &mut report.maps }
            .push(name.clone());
    }
    Ok(())
}

/// The file in the project for each of another's maps, prefabs and stamps.
fn file_names(transaction: &Transaction, other: &Project, mode: Mode) -> BTreeMap<String, String> {
    let loaded = transaction.loaded();
    let existing = Vec::from_iter(loaded.map_names().into_iter().chain(loaded.project.maps.keys().cloned()));
    let mut names = BTreeMap::<String, String>::new();
    for (name, map) in other.maps.iter().filter(|(name, _)| !project_storage::is_imported_copy(name)) {
        // Some file systems ignore case.
        let namesake = existing.iter().find(|own| own.to_lowercase() == name.to_lowercase()).cloned();
        let is_same = |own: &String| mode == Mode::Replace || loaded.project.maps.get(own) == Some(map);
        let known =
            linked_map(&loaded.project, map).filter(|_| mode != Mode::Replace).or(namesake.filter(is_same));
        let taken =
            Vec::from_iter(existing.iter().chain(&loaded.deleted).chain(names.values()).map(String::as_str));
        let (folder, file) = name.rsplit_once('/').unwrap_or(("maps", name));
        let (stem, suffix) = file.split_at(file.trim_end_matches(".json").rfind('.').unwrap_or(file.len()));
        let own = known.unwrap_or_else(|| project_storage::unique_name(folder, stem, suffix, &taken));
        names.insert(name.clone(), own);
    }
    names
}

/// Points a map's doors and properties at the project's files for the maps that they name. A door names a Tiled map by
/// the file that importing it would make, so it follows a map that has been renamed since.
fn relink(project: &Project, map: &mut Map, names: &BTreeMap<String, String>) {
    let imported_as = |file: &str| {
        let is_from = |map: &Map| {
            let stem = map.settings.source.as_ref().and_then(|source| Path::new(&source.file).file_stem());
            stem.is_some_and(|stem| {
                project_storage::unique_name("maps", &stem.to_string_lossy(), MAP_SUFFIX, &[]) == file
            })
        };
        project.maps.iter().find(|(_, map)| is_from(map)).map(|(name, _)| name)
    };
    references::files_in_map(map, &mut |user, file| {
        let renamed =
            || imported_as(file).filter(|_| user == FileUser::Door && !project.maps.contains_key(file));
        if let Some(own) = names.get(file).or_else(renamed) {
            *file = own.clone();
        }
    });
}

/// Opens a project, a map, or a [collection](reading::is_collection) of files as one new project. Whatever is imported
/// stays linked. A map that the path names is returned too.
pub fn open(path: &Path) -> EditResult<(LoadedProject, Option<String>)> {
    if !reading::is_collection(path) {
        let (mut loaded, map) = LoadedProject::open(Some(path))?;
        loaded.link_sources();
        return Ok((loaded, map));
    }
    let imports = reading::read(&[path.into()])?;
    let mut empty = LoadedProject::new(Project::default(), ProjectStorage::Imported(path.into()));
    let absolute = std::path::absolute(path).unwrap_or_default();
    empty.project.settings.name = absolute.file_stem().unwrap_or_default().to_string_lossy().into();
    let mut workspace = Workspace::new(empty, String::new());
    let report = workspace.edit("Import", |transaction| add_all(transaction, imports, Mode::Add))?;
    let mut loaded = workspace.into_loaded();
    loaded.diagnostics =
        report.failures.into_iter().map(|failure| failure.with_consequence("It is left out")).collect();
    loaded.diagnostics.extend(report.warnings);
    Ok((loaded, report.maps.into_iter().next()))
}

/// Like [`open`], with the name of a map that is loaded. Without a path, opens the sample.
pub fn open_map(path: Option<&Path>) -> EditResult<(LoadedProject, String)> {
    let (mut loaded, named) = path.map_or_else(|| Ok(LoadedProject::open(None)?), open)?;
    let name = loaded.load_named_or_first(named)?;
    Ok((loaded, name))
}
