//! What a panel, a dialog or a viewport can ask of the application.

use crate::export::web::Site;
use std::path::PathBuf;

use super::command::Command;
use super::path_purpose::CloseAction;
use super::path_purpose::PathPurpose;
use super::tab::Tab;
use crate::edit::cells::clip::Clip;
use crate::edit::commands::search::Find;
use crate::edit::inference::stand_up::Outcome;
use crate::edit::notice::Notice;
use crate::edit::operations::exchange::import::Mode;
use crate::edit::operations::maps;
use crate::edit::scripting::run;
use crate::edit::session::EditSession;
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::format::merge::conflict::Side;
use crate::format::sources::reading::Imports;
use crate::format::storage::file::FileContents;
use crate::format::storage::recovery::RecoveryDir;
use crate::model::atmosphere::names::NameKind;
use crate::model::change::Document;
use crate::model::map::cell::TilesetId;
use crate::model::references::FileUser;
use crate::model::space::CellPos;

/// An action for `app` to carry out after the window has been drawn.
pub enum Request {
    Command(Command),
    /// Shows a notice in the status bar. `None` clears the current notice.
    Notice(Option<Notice>),
    /// Shows a dialog that says why something could not be done.
    Failure {
        title: &'static str,
        message: String,
    },
    OpenMap(String),
    /// Opens the map of something that a search found, selects that, and centres the viewports on it.
    ShowFind(Find),
    ShowPanel(Tab),
    /// Shows a tileset in the Tileset panel.
    ShowTileset(TilesetId),
    /// Switches the Tileset panel to its Bodies page.
    ShowBodies,
    /// Brings the Tileset panel forward, on its Terrain page.
    ShowTerrainSetup,
    /// Centres the viewports on a cell.
    LookAt(CellPos),
    /// Fits the whole map into the viewports.
    FitMap,
    /// Attaches a clip to the cursor, for the next click to place.
    Hold(Box<Clip>),
    /// Switches to a tool that paints with the stamp.
    PaintWithStamp,
    RunScript(FileContents),
    ConfirmRemoval(Removal),
    ChoosePath(PathPurpose),
    /// Uses the path chosen in the open path dialog. On failure, the dialog shows the error.
    UsePath(PathPurpose, PathBuf),
    /// Closes the project, after asking about anything unsaved.
    Leave(CloseAction),
    SaveAndLeave(CloseAction),
    DiscardAndLeave(CloseAction),
    Recover(RecoveryDir),
    /// Keeps the document, or replaces it with its changed file, and then resumes any save.
    ChooseVersion(ChangedFile, Side),
    JobFinished(Box<JobOutput>),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

/// A removal that the designer must confirm, because other parts of the project may depend on its target.
pub enum Removal {
    /// `users` are the other places that name the map's file.
    Map {
        name: String,
        users: Vec<FileUser>,
    },
    /// `uses` counts the cells and objects that show the tileset's tiles.
    Tileset {
        id: TilesetId,
        uses: usize,
    },
    /// A schedule, a weather or a particle type.
    Named {
        kind: NameKind,
        index: usize,
        uses: usize,
    },
    ObjectType {
        index: usize,
        uses: usize,
    },
}

/// The result of a background job.
pub enum JobOutput {
    /// A project that has been loaded, and the name of the map to show.
    Project(LoadedProject, String),
    /// The project that the editor was started with. `resumes` is set after a restart for a lost GPU.
    FirstProject { loaded: LoadedProject, map: String, resumes: bool },
    /// A copy of the open project, in which the named map has been loaded.
    Map(LoadedProject, String),
    /// The project as Save As wrote it, and the action to resume.
    SavedAs(FileResult<LoadedProject>, Option<CloseAction>),
    /// What Stand Up made, and the revision of the workspace that it started from.
    StoodUp(Outcome, u64),
    /// Files that have been read, for the open project.
    Imported(Imports, Mode),
    /// What a script made, and the revision of the workspace that it started from.
    ScriptEnded { outcome: FileResult<run::Outcome>, title: String, revision: u64 },
    /// A web export to serve, and the part of its link that restores the editor's view.
    Preview(Site, String),
    /// A report for the designer.
    Report(String),
}

/// A document whose file something else has changed while the document has unsaved changes.
#[derive(Clone)]
pub struct ChangedFile {
    pub document: Document,
    pub file: FileContents,
    /// If a save found the change, the action that was to follow that save.
    pub save: Option<Option<CloseAction>>,
}

impl Removal {
    /// The removal of a map, a prefab or a stamp.
    pub fn for_map(session: &mut EditSession, name: String) -> Self {
        let users = session.edit("", |transaction| maps::users(transaction, &name)).unwrap_or_default();
        Self::Map { name, users }
    }
}
