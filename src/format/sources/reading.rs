//! Imports many files at once: those that a designer has chosen, or those that a project's maps came from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use glam::IVec2;

use super::{linking, tiled_world};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::KnownImages;
use crate::format::kind::FileKind;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::{self, FileContents};
use crate::format::storage::project_storage::{PROJECT_FILE, RULES_SUFFIX};
use crate::format::{progress, rift};
use crate::model::map::Map;
use crate::model::map::place::MapPlace;
use crate::model::rules::RuleMap;

/// The endings of the files that are imported from a folder. Of JSON files, only Tiled's are.
const EXTENSIONS: [&str; 7] = ["world", "tmx", "tmj", "ldtk", "tsx", "tsj", "json"];

/// Each file that was imported, as a linked project of its own.
#[derive(Default)]
pub struct Imports {
    pub projects: Vec<LoadedProject>,
    /// Why each of the other files was left out.
    pub failures: Vec<Diagnostic>,
}

/// The world that a Tiled map is in, and the place of the map's origin there.
type Membership = (PathBuf, IVec2);

/// The files to import, in order, each once.
#[derive(Default)]
struct Batch {
    files: Vec<PathBuf>,
    /// The files' memberships, by their canonical paths.
    known: BTreeMap<PathBuf, Option<Membership>>,
    /// The pattern of the maps that each listed rule map is for.
    filters: BTreeMap<PathBuf, String>,
    failures: Vec<Diagnostic>,
}

impl Batch {
    fn add_file(&mut self, path: &Path, membership: Option<Membership>) {
        let identity = file::resolved(path);
        self.files.extend((!self.known.contains_key(&identity)).then(|| path.to_owned()));
        let known = self.known.entry(identity).or_default();
        *known = known.take().or(membership);
    }

    fn add(&mut self, path: &Path) -> FileResult<()> {
        if is_folder_of_files(path) {
            return self.add_folder(path);
        } else if has_extension(path, "txt") {
            return self.add_rule_list(path, "");
        } else if has_extension(path, "tiled-project") {
            let project: serde_json::Value = FileContents::read(path)?.json()?;
            let mut folders =
                project["folders"].as_array().into_iter().flatten().filter_map(|folder| folder.as_str());
            return folders.try_for_each(|folder| self.add_folder(&file::beside(path, folder)));
        }
        match world_in(path)? {
            Some(world) => tiled_world::members(&world)?
                .into_iter()
                .for_each(|(map, origin)| self.add_file(&map, Some((path.into(), origin)))),
            None => self.add_file(path, None),
        }
        Ok(())
    }

    /// Adds the rule maps that a `rules.txt` lists. A line in square brackets says which maps the later ones are for.
    fn add_rule_list(&mut self, path: &Path, filter: &str) -> FileResult<()> {
        // A list that includes itself is read once.
        if self.filters.insert(file::resolved(path), filter.into()).is_some() {
            return Ok(());
        }
        let list = FileContents::read(path)?;
        let (text, mut filter) = (list.text()?, filter);
        for line in text
            .lines()
            .map(str::trim)
            .filter(|line| !(line.is_empty() || line.starts_with('#') || line.starts_with("//")))
        {
            let listed = file::beside(path, line);
            if let Some(pattern) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                filter = pattern;
            } else if has_extension(&listed, "txt") {
                self.add_rule_list(&listed, filter)?;
            } else {
                self.filters.insert(file::resolved(&listed), filter.into());
                self.add_file(&listed, None);
            }
        }
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> FileResult<()> {
        let is_searched = |entry: &walkdir::DirEntry| {
            !entry.file_name().to_string_lossy().starts_with('.') && !entry.path().join(PROJECT_FILE).exists()
        };
        let walk = walkdir::WalkDir::new(Path::new(".").join(folder)).min_depth(1).sort_by_file_name();
        let found =
            walk.into_iter().filter_entry(is_searched).flatten().filter(|entry| entry.path().is_file());
        let found = Vec::from_iter(found.map(walkdir::DirEntry::into_path));
        let is_tiled = |path: &Path| {
            let kind = FileContents::read(path).and_then(|file| FileKind::detect(&file));
            matches!(kind, Ok(FileKind::Tiled | FileKind::TiledTileset))
        };
        for list in found.iter().filter(|path| path.ends_with("rules.txt")) {
            let outcome = self.add_rule_list(list, "");
            self.failures.extend(outcome.err());
        }
        for extension in EXTENSIONS {
            for path in found.iter().filter(|path| has_extension(path, extension)) {
                if extension != "json" || is_tiled(path) {
                    let outcome = self.add(path.strip_prefix(".").unwrap_or(path));
                    self.failures.extend(outcome.err());
                }
            }
        }
        Ok(())
    }

    fn import(self) -> FileResult<Imports> {
        let (mut imports, mut images) =
            (Imports { projects: Vec::new(), failures: self.failures }, KnownImages::new());
        for path in self.files {
            progress::confirm("Importing").map_err(|cancelled| Diagnostic::error(&path, cancelled))?;
            let mut loaded = match LoadedProject::open_reusing(Some(&path), &images) {
                Ok((loaded, _)) => loaded,
                Err(failure) => {
                    imports.failures.push(failure);
                    continue;
                }
            };
            loaded.load_all();
            set_rule_maps_apart(
                &mut loaded,
                self.filters.get(&file::resolved(&path)).map_or("", String::as_str),
            );
            loaded.link_sources();
            let read = loaded.project.images.values().filter(|image| image.origin != path);
            images.extend(read.filter_map(|image| Some((image.origin.canonicalize().ok()?, image.clone()))));
            if let Some(membership) = &self.known[&file::resolved(&path)] {
                join_world(&mut loaded, membership);
            }
            imports.projects.push(loaded);
        }
        Ok(imports)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn is_folder_of_files(path: &Path) -> bool {
    path.is_dir() && ![PROJECT_FILE, rift::PROJECT_FILE].iter().any(|name| path.join(name).exists())
}

/// The content of a file, if it is a Tiled world.
fn world_in(path: &Path) -> FileResult<Option<FileContents>> {
    if !has_extension(path, "world") {
        return Ok(None);
    }
    let file = FileContents::read(path)?;
    Ok((FileKind::detect(&file)? == FileKind::TiledWorld).then_some(file))
}

/// Takes an imported map for one of Tiled's automapping rule maps if it has both input and output layers.
fn set_rule_maps_apart(loaded: &mut LoadedProject, only_for: &str) {
    let is_rule_map = |_: &String, map: &mut Map| {
        let names =
            Vec::from_iter(map.settings.all_layers().iter().map(|nested| nested.layer.name.to_lowercase()));
        let has = |prefix: &str| names.iter().any(|name| name.starts_with(prefix) && name.contains('_'));
        loaded.provenance.is_some() && has("input") && has("output")
    };
    for (name, map) in Vec::from_iter(loaded.project.maps.extract_if(.., is_rule_map)) {
        let file = format!("rules/{}{RULES_SUFFIX}", linking::stem_of(&name));
        loaded.project.maps.insert(file.clone(), map);
        loaded.project.settings.automapping.push(RuleMap {
            file,
            only_for: only_for.into(),
            ..RuleMap::default()
        });
    }
}

fn join_world(loaded: &mut LoadedProject, (world, origin): &Membership) {
    let title = world.file_stem().unwrap_or_default().to_string_lossy();
    let folder = loaded.storage.folder().unwrap_or(Path::new(""));
    for (name, map) in &mut loaded.project.maps {
        let place = MapPlace::new(name, &title, &map.settings, *origin);
        if let Some(source) = &mut map.settings.source {
            (source.world, source.origin) = (file::path_from(folder, world), Some((*origin).into()));
            loaded.project.settings.places.push(place);
        }
    }
}

/// Whether a path stands for several files to import: a folder, a Tiled world or a Tiled project.
pub fn is_collection(path: &Path) -> bool {
    is_folder_of_files(path) || has_extension(path, "tiled-project") || matches!(world_in(path), Ok(Some(_)))
}

/// Imports maps, tilesets, projects and [collections](is_collection). Fails if none of them can be read.
pub fn read(paths: &[PathBuf]) -> FileResult<Imports> {
    let mut batch = Batch::default();
    paths.iter().try_for_each(|path| batch.add(path))?;
    let mut imports = batch.import()?;
    match paths.first().filter(|_| imports.projects.is_empty()) {
        Some(path) if imports.failures.is_empty() => {
            Err(Diagnostic::error(path, "has no maps or tilesets to import"))
        }
        Some(_) => Err(imports.failures.remove(0)),
        None => Ok(imports),
    }
}

/// Imports again the files that some of a project's loaded maps came from. With `is_all`, so are the tilesets that no
/// such map uses.
pub fn read_again(loaded: &LoadedProject, maps: &[String], is_all: bool) -> FileResult<Imports> {
    let sources = || maps.iter().filter_map(|name| loaded.project.maps.get(name)?.settings.source.as_ref());
    let mut batch = Batch::default();
    let mut places = BTreeMap::new();
    let mut unread = BTreeSet::new();
    for world in BTreeSet::from_iter(sources().map(|source| &source.world).filter(|world| !world.is_empty()))
    {
        let path = loaded.source_path(world);
        match FileContents::read(&path).and_then(|file| tiled_world::members(&file)) {
            Ok(members) => {
                places.extend(members.into_iter().map(|(map, at)| (file::resolved(&map), (path.clone(), at))))
            }
            Err(failure) => {
                batch.failures.push(failure);
                unread.insert(world);
            }
        }
    }
    for source in sources().filter(|source| !unread.contains(&source.world)) {
        let path = loaded.source_path(&source.file);
        batch.add_file(&path, places.get(&path).cloned());
    }
    let tilesets =
        loaded.project.tilesets.values().filter_map(|tileset| tileset.source.as_ref()).filter(|_| is_all);
    for path in tilesets.map(|source| loaded.source_path(&source.file)) {
        if path.is_file() && ["tsx", "tsj"].iter().any(|extension| has_extension(&path, extension)) {
            batch.add_file(&path, None);
        }
    }
    batch.import()
}

impl LoadedProject {
    /// The canonical path of a file that the project names as a source.
    pub fn source_path(&self, name: &str) -> PathBuf {
        file::resolved(&self.storage.folder().unwrap_or(Path::new("")).join(name))
    }
}
