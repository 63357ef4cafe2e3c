//! `lamplight import` and `lamplight sync`.

use std::path::{Path, PathBuf};

use super::output::{Reported, print, warn};
use crate::edit::history::workspace::Workspace;
use crate::edit::operations::exchange::import::{self, Mode, Report};
use crate::edit::operations::ground;
use crate::format::collision::{self, Finding};
use crate::format::diagnostic::Diagnostic;
use crate::format::loaded_project::LoadedProject;
use crate::format::loaded_project::model_warnings;
use crate::format::merge::conflict;
use crate::format::sources::reading::{self, Imports};
use crate::format::storage::project_storage::{self, PROJECT_FILE, ProjectStorage};
use crate::model::change::Document;
use crate::model::mesh::asset;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").required(true))]
pub struct ImportArguments {
    /// A map, a Tiled world, project or tileset, a folder of such files, or a 3D model. With --into, there may be several
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The new project's folder
    #[arg(short, long, value_name = "DIR", group = "destination")]
    output: Option<PathBuf>,
    /// Add to this project, and share the tilesets that it has. A map that came from the same file is synced
    #[arg(long, value_name = "PROJECT", group = "destination", conflicts_with = "force")]
    into: Option<PathBuf>,
    /// Turn layers that are named as collision into collision
    #[arg(long)]
    collision: bool,
    /// Stand the maps up: guess what stands, its shapes, the cliffs, the lights and the collision
    #[arg(long)]
    stand_up: bool,
    /// Add to a project that is in the folder. A map of the same name is replaced, and goes to its trash
    #[arg(long)]
    force: bool,
}

pub fn import(arguments: &ImportArguments) -> anyhow::Result<()> {
    match (&arguments.into, &arguments.output, arguments.files.as_slice()) {
        (Some(project), ..) => into_project(arguments, project),
        (None, Some(folder), [file]) => as_project(arguments, file, folder),
        _ => clap::Error::raw(
            clap::error::ErrorKind::TooManyValues,
            "-o takes one FILE. Add the others with --into\n",
        )
        .exit(),
    }
}

fn as_project(arguments: &ImportArguments, file: &Path, folder: &Path) -> anyhow::Result<()> {
    let (mut loaded, _) = import::open(file)?;
    loaded.load_all();
    let (maps, notes) = (loaded.map_names(), std::mem::take(&mut loaded.notes));
    let mut workspace = Workspace::new(loaded, String::new());
    let advice = prepare(arguments, &mut workspace, &maps, notes)?;
    let mut loaded = workspace.into_loaded();
    let diagnostics = [loaded.diagnostics.as_slice(), &advice].concat();
    let Report { maps, replaced, .. } = if arguments.force && folder.join(PROJECT_FILE).exists() {
        let imports = Imports { projects: vec![loaded], failures: Vec::new() };
        let mut workspace = open_project(folder)?;
        let report =
            workspace.edit("Import", |transaction| import::add_all(transaction, imports, Mode::Replace))?;
        let mut save = workspace.begin_save();
        save.superseded.clone_from(&report.replaced);
        save.write(None)?;
        report
    } else {
        Report { replaced: loaded.save_into(folder, arguments.force)?, maps, ..Report::default() }
    };
    warn(&diagnostics);
    let storage = ProjectStorage::Folder(folder.into());
    for name in &replaced {
        let trashed = storage.path_of(&format!("{}/{name}", project_storage::TRASH));
        eprintln!("replaced {}; the old file is now {}", storage.path_of(name).display(), trashed.display());
    }
    maps.iter().for_each(|map| print(storage.path_of(map).display()));
    Ok(())
}

fn into_project(arguments: &ImportArguments, project: &Path) -> anyhow::Result<()> {
    let mut workspace = open_project(project)?;
    let (models, others): (Vec<PathBuf>, Vec<PathBuf>) =
        arguments.files.iter().cloned().partition(|file| asset::is_model_file(file));
    let models = models.iter().map(|file| workspace.import_model(file)).collect::<Result<Vec<_>, _>>()?;
    let mut imports = if others.is_empty() {
        Imports { projects: Vec::new(), failures: Vec::new() }
    } else {
        reading::read(&others)?
    };
    let notes = imports.projects.iter_mut().flat_map(|loaded| std::mem::take(&mut loaded.notes)).collect();
    let mut report =
        workspace.edit("Import", |transaction| import::add_all(transaction, imports, Mode::Add))?;
    report.warnings.extend(prepare(arguments, &mut workspace, &report.maps, notes)?);
    report.warnings.extend(models.iter().flat_map(|name| model_warnings(&workspace.project().models[name])));
    finish(workspace, &report, &[report.maps.as_slice(), &report.others, &models].concat(), "It is left out")
}

/// Syncs a project, or one of its maps, and prints the paths of the maps whose sources had changed.
pub fn sync(path: &Path) -> anyhow::Result<()> {
    let (loaded, named) = open_native(path)?;
    let mut workspace = Workspace::new(loaded, String::new());
    workspace.load_all();
    let maps =
        named.clone().map_or_else(|| workspace.project().maps.keys().cloned().collect(), |name| vec![name]);
    let imports = reading::read_again(workspace.loaded(), &maps, named.is_none())?;
    if imports.projects.is_empty() && imports.failures.is_empty() {
        eprintln!("{}: has no map that is linked to a Tiled or LDtk file", path.display());
    }
    warn(&workspace.loaded().diagnostics);
    let report = workspace.edit("Sync", |transaction| import::add_all(transaction, imports, Mode::Sync))?;
    finish(workspace, &report, &report.updated, "What came from it is left as it is")
}

/// Opens a project that has a folder, or one of its maps.
pub fn open_native(path: &Path) -> anyhow::Result<(LoadedProject, Option<String>)> {
    let (loaded, named) = LoadedProject::open(Some(path))?;
    anyhow::ensure!(
        matches!(loaded.storage, ProjectStorage::Folder(_)),
        "{0}: is not a Lamplight project. Make one with: lamplight import \"{0}\" -o DIR",
        path.display()
    );
    Ok((loaded, named))
}

fn open_project(path: &Path) -> anyhow::Result<Workspace> {
    Ok(Workspace::new(open_native(path)?.0, String::new()))
}

/// Saves, prints the paths of some maps, and fails if a file was left out or a conflict is open.
fn finish(
    mut workspace: Workspace,
    report: &Report,
    maps: &[String],
    consequence: &str,
) -> anyhow::Result<()> {
    workspace.begin_save().write(None)?;
    warn(&report.warnings);
    report
        .failures
        .iter()
        .for_each(|failure| eprintln!("error: {}", failure.clone().with_consequence(consequence)));
    let loaded = workspace.loaded();
    maps.iter().for_each(|map| print(loaded.storage.path_of(map).display()));
    let mut has_conflicts = false;
    for document in &[loaded.documents(), vec![Document::Project]].concat() {
        let map = if let Document::Map(name) = document { loaded.project.maps.get(name) } else { None };
        for conflict in conflict::list(&loaded.project, document) {
            has_conflicts = true;
            eprintln!(
                "conflict: {}: {}",
                loaded.storage.path_of(loaded.name_of(document)).display(),
                conflict.describe(map)
            );
        }
    }
    if has_conflicts {
        eprintln!("Both versions are kept. Choose between them in the editor's Conflicts panel");
    }
    if has_conflicts || !report.failures.is_empty() { Err(Reported.into()) } else { Ok(()) }
}

/// Turns the collision layers of some maps into collision and stands the maps up, as the options say. Returns advice about
/// layers that it left alone. `notes` tell of the collision that the import took from tiles.
fn prepare(
    arguments: &ImportArguments,
    workspace: &mut Workspace,
    maps: &[String],
    mut notes: Vec<String>,
) -> anyhow::Result<Vec<Diagnostic>> {
    let (file, project) = (&arguments.files[0], workspace.project());
    let in_map =
        |name: &String| std::iter::repeat(name.clone()).zip(collision::find(project, &project.maps[name]));
    let findings =
        Vec::from_iter(maps.iter().filter(|name| project.maps.contains_key(*name)).flat_map(in_map));
    let mut advice = Vec::new();
    for (map, finding) in findings {
        if arguments.collision {
            notes.push(if maps.len() > 1 { format!("in {map}, {finding}") } else { finding.to_string() });
            workspace.set_active_map(map);
            workspace
                .edit("Turn into collision", |transaction| ground::apply_collision(transaction, &finding))?;
        } else if !arguments.stand_up && finding.is_pending(&workspace.project().maps[&map]) {
            let Finding { name, reason, .. } = finding;
            let offer = Diagnostic::warning(
                file,
                format!(
                    "layer \"{name}\" looks like collision, because {reason}, and is left as it is. --collision turns it into that"
                ),
            );
            advice.extend((!advice.contains(&offer)).then_some(offer));
        }
    }
    if arguments.collision && notes.is_empty() {
        notes.push("no collision was found".into());
    }
    if arguments.stand_up {
        super::stand_up::run(workspace, maps.into())?;
    }
    notes.iter().for_each(|note| eprintln!("collision: {}: {note}", file.display()));
    Ok(advice)
}
