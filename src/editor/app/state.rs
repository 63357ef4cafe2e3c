//! The editor's state, and the updates that run at the start and the end of each frame.

use crate::export::web::server::PreviewServer;
use std::thread::JoinHandle;

use eframe::egui_wgpu::RenderState;

use crate::edit::history::files::Save;
use crate::edit::notice::Notice;
use crate::edit::session::EditSession;
use crate::edit::toolbox::Toolbox;
use crate::editor::chrome::status_bar::StatusBar;
use crate::editor::commands::path_purpose::CloseAction;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::JobOutput;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::editor::dialogs::Dialog;
use crate::editor::panels::PanelStates;
use crate::editor::persistence::autosaver::Autosaver;
use crate::editor::persistence::clipboard::ClipboardLink;
use crate::editor::persistence::job::Job;
use crate::editor::persistence::preferences::Preferences;
use crate::editor::persistence::source_sync::SourceSync;
use crate::editor::persistence::watcher::Watcher;
use crate::editor::viewport::view_state::ViewState;
use crate::editor::viewport::walking;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::textures::Textures;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::saving::Fingerprints;
use crate::format::storage::saving::SaveError;
use crate::format::storage::user_data::UserDataDir;

/// The longest time step of the clock and the walk-through, so that neither jumps after a stall.
const LONGEST_TICK_SECONDS: f32 = 0.25;

/// Everything that the editor's window holds. Panels receive parts of it, never the whole.
pub struct EditorState {
    pub session: EditSession,
    pub toolbox: Toolbox,
    pub view: ViewState,
    pub graphics: Graphics,
    pub panels: PanelStates,
    pub textures: Textures,
    pub commands: Commands,
    pub dialog: Option<Dialog>,
    pub status: StatusBar,
    pub preferences: Preferences,
    pub files: ProjectFiles,
    pub frame: FrameStart,
}

/// The open project's file state: autosave, file watching, the lock, and pending saves and loads.
pub struct ProjectFiles {
    pub user_data: UserDataDir,
    pub autosaver: Autosaver,
    pub watcher: Watcher,
    pub sources: SourceSync,
    pub clipboard: ClipboardLink,
    /// The lock file that marks the project as open, for other editor instances.
    pub lock: Option<std::fs::File>,
    pub saving: Option<BackgroundSave>,
    /// The action to resume when the current dialog has closed and the save has ended.
    pub pending_leave: Option<CloseAction>,
    /// A large map to load in the background when the frame ends.
    pub map_to_load: Option<String>,
    /// Whether the window may close without asking about unsaved changes.
    pub may_close: bool,
    /// The server of Preview in Browser, once that has been used.
    pub preview: Option<PreviewServer>,
}

/// A save that is being written on another thread.
pub struct BackgroundSave {
    pub thread: JoinHandle<(Save, Result<Fingerprints, SaveError>)>,
    /// The action to resume once the save has succeeded.
    pub then: Option<CloseAction>,
    /// Whether another save was requested while this save was running.
    pub again: bool,
}

/// The state of the interface at the start of the frame.
#[derive(Default)]
pub struct FrameStart {
    /// Whether a menu or a drop-down was open. If so, a click only closes that popup.
    pub popup_was_open: bool,
    revision: u64,
    /// The widget that had keyboard focus at the start of this frame, and at the start of the previous frame.
    focus: [Option<egui::Id>; 2],
}

impl EditorState {
    pub fn new(
        egui: RenderState,
        loaded: LoadedProject,
        map: String,
        preferences: Preferences,
        user_data: UserDataDir,
    ) -> Self {
        let session = EditSession::new(loaded, map);
        let mut state = Self {
            view: ViewState::new(&session),
            session,
            toolbox: Toolbox::default(),
            graphics: Graphics::new(egui),
            panels: PanelStates::default(),
            textures: Textures::default(),
            commands: Commands::default(),
            dialog: None,
            status: StatusBar::default(),
            preferences,
            files: ProjectFiles {
                autosaver: Autosaver::new(user_data.clone(), None),
                user_data,
                watcher: Watcher::default(),
                sources: SourceSync::default(),
                clipboard: ClipboardLink::default(),
                lock: None,
                saving: None,
                pending_leave: None,
                map_to_load: None,
                may_close: false,
                preview: None,
            },
            frame: FrameStart::default(),
        };
        state.lock_project();
        state.report_diagnostics();
        state
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.status.set_notice(Some(Notice::info(text)));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.status.set_notice(Some(Notice::warning(text)));
    }

    /// Shows a dialog that says why something could not be done.
    pub fn fail(&mut self, title: &'static str, cause: impl ToString) {
        self.dialog = Some(Dialog::Failure { title, message: cause.to_string() });
    }

    /// Runs work on another thread, behind a dialog that shows its progress.
    pub fn start_job(
        &mut self,
        title: String,
        can_stop: bool,
        work: impl FnOnce() -> anyhow::Result<JobOutput> + Send + 'static,
    ) {
        self.dialog = Some(Dialog::Job(Job::start(title, can_stop, work)));
    }

    /// Whether key presses count as shortcuts: no dialog is open, and no text field has the focus.
    pub fn takes_shortcuts(&self, context: &egui::Context) -> bool {
        self.dialog.is_none() && !context.text_edit_focused()
    }

    pub fn begin_frame(&mut self, context: &egui::Context) {
        self.frame = FrameStart {
            popup_was_open: egui::Popup::is_any_open(context),
            revision: self.session.workspace.revision(),
            focus: [context.memory(|memory| memory.focused()), self.frame.focus[0]],
        };
        if context.input(|input| input.pointer.any_pressed()) && !self.toolbox.is_busy() {
            self.session.workspace.end_gesture();
        }
        self.view.times_frames = std::mem::take(&mut self.panels.statistics.is_shown);
        self.view.choose_quality(context, self.graphics.uses_drafts(&self.preferences));
        self.session.brushes.right_erases = self.preferences.right_erases;
        self.poll_save(context);
        self.reload_changed_files(context);
        self.session.prune();
        self.toolbox.sync(&mut self.session);
        self.view.sync(&mut self.session);
        if self.view.conflicts.sync(&self.session) {
            self.commands.request(Request::ShowPanel(Tab::Conflicts));
        }
        let seconds = context.input(|input| input.stable_dt).min(LONGEST_TICK_SECONDS);
        self.view.advance_clock(&self.session, seconds);
        let is_steered = self.takes_shortcuts(context);
        let walked = walking::advance(context, &mut self.view, &mut self.session, is_steered, seconds);
        self.commands.check(walked);
    }

    pub fn end_frame(&mut self, context: &egui::Context) {
        if !self.toolbox.is_busy() && !self.is_widget_held(context) {
            self.session.workspace.end_gesture();
        }
        if let Some(close_action) =
            self.files.pending_leave.take_if(|_| self.dialog.is_none() && self.files.saving.is_none())
        {
            self.leave(close_action);
            context.request_repaint();
        }
        if let Some(name) = self.files.map_to_load.take() {
            self.load_and_open(name);
            context.request_repaint();
        }
        if let Some(error) = self.files.autosaver.sync(context, &self.session.workspace) {
            self.warn(error.with_consequence("A crash would lose the unsaved work").to_string());
        }
        self.status.expire_notice(context);
        // Panels that were drawn earlier in the frame have not seen the later edits.
        if self.view.is_animated() || self.frame.revision != self.session.workspace.revision() {
            context.request_repaint();
        }
    }

    /// Whether a control is still being dragged or typed into, so that its next change joins the same undo step.
    ///
    /// A field commits its text up to a frame after losing the focus, so a change of focus counts for two frames.
    fn is_widget_held(&self, context: &egui::Context) -> bool {
        let focus = context.memory(|memory| memory.focused());
        context.input(|input| input.pointer.any_down())
            || (context.text_edit_focused() && self.frame.focus == [focus; 2])
    }
}
