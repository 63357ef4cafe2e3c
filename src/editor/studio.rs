//! The state that all panels share.

use eframe::egui_wgpu::RenderState;

use super::action::Action;
use super::autosaver::Autosaver;
use super::clock::Clock;
use super::dialogs::Dialog;
use super::dock::Tab;
use super::form::Forms;
use super::panels::PanelStates;
use super::preferences::Preferences;
use super::textures::Textures;
use super::viewport::Viewport;
use super::viewport::overlay::Overlay;
use crate::edit::session::EditSession;
use crate::edit::toolbox::Toolbox;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::ProjectStorage;
use crate::format::storage::recovery::RecoveryDir;
use crate::format::storage::user_data::{self, UserDataDir};
use crate::model::map::Start;
use crate::model::space::CellPos;
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{Options, Quality};
use crate::world::simulation::walk::Walk;

/// How long a notice stays in the status bar.
const NOTICE_SECONDS: f64 = 6.0;
/// After a stall, the clock and the walk-through move on by no more than this.
const LONGEST_TICK_SECONDS: f32 = 0.25;

/// The window takes its size over this many frames, which count as motion.
const OPENING_FRAMES: u64 = 5;
/// A map's file that is larger than this would stall the window, and so is read on another thread.
const LARGE_FILE_BYTES: u64 = 2 << 20;

/// A line in the status bar.
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    since: Option<f64>,
}

/// The state that all panels share.
pub struct Studio {
    pub session: EditSession,
    pub toolbox: Toolbox,
    pub clock: Clock,
    pub walk: Option<Walk>,
    /// The map that a walk-through returns to, whatever doors it went through.
    pub walk_began_in: String,
    /// How bright the layers but the active one are, if it is singled out.
    pub others: Option<f32>,
    /// The map that the stage and the clock are of.
    shown_map: String,
    /// Maps whose tabs were closed, the latest last.
    pub closed_maps: Vec<String>,
    pub watcher: super::watcher::Watcher,
    pub user_data: UserDataDir,
    pub autosaver: Autosaver,
    pub saving: Option<super::saving::Saving>,
    /// It tells other editors that this project is open.
    claim: Option<std::fs::File>,
    pub cache: MapCache,
    pub renderer: Renderer,
    pub gpu: RenderState,
    /// The main viewport, and the one that can be docked beside it.
    pub viewports: [Viewport; 2],
    /// The one that the cursor was last in. View commands act on it.
    pub active_viewport: usize,
    /// The map's cell under the cursor.
    pub hovered: Option<CellPos>,
    /// The overlay that shows when the tool has none of its own.
    pub overlay: Option<Overlay>,
    /// What the viewports draw, and what they leave out.
    pub options: Options,
    /// Whether their passes are timed.
    pub times_frames: bool,
    /// A panel to bring forward when the frame ends.
    pub wanted_panel: Option<Tab>,
    pub panels: PanelStates,
    pub forms: Forms,
    pub textures: Textures,
    pub preferences: Preferences,
    pub dialog: Option<Dialog>,
    /// What follows once no dialog is up.
    pub then: Option<super::files::Leaving>,
    /// A large map to open when the frame ends.
    to_load: Option<String>,
    pub notice: Option<Notice>,
    /// Actions that were clicked during this frame.
    pub requested: Vec<Action>,
    /// A menu or a drop-down was open when the frame began, so a click only closes that.
    pub popup_was_open: bool,
    /// Nothing unsaved stands in the way of closing the window.
    pub may_close: bool,
    /// The workspace's revision when the frame began.
    revision: u64,
}

impl Studio {
    pub fn new(
        gpu: RenderState,
        source: LoadedProject,
        map: String,
        preferences: Preferences,
        user_data: UserDataDir,
    ) -> Self {
        let session = EditSession::new(source, map);
        let mut studio = Self {
            clock: Clock::new(session.map()),
            session,
            toolbox: Toolbox::default(),
            walk: None,
            walk_began_in: String::new(),
            others: None,
            shown_map: String::new(),
            closed_maps: Vec::new(),
            watcher: Default::default(),
            autosaver: Autosaver::new(user_data.clone(), None),
            user_data,
            saving: None,
            claim: None,
            cache: MapCache::default(),
            renderer: Renderer::new(Gpu { device: gpu.device.clone(), queue: gpu.queue.clone() }),
            gpu,
            viewports: [Viewport::new(false), Viewport::new(true)],
            active_viewport: 0,
            hovered: None,
            overlay: None,
            options: Options { objects: true, ..Options::default() },
            times_frames: false,
            wanted_panel: None,
            panels: PanelStates::default(),
            forms: Forms::default(),
            textures: Textures::default(),
            preferences,
            dialog: None,
            then: None,
            to_load: None,
            notice: None,
            requested: Vec::new(),
            popup_was_open: false,
            may_close: false,
            revision: 0,
        };
        studio.follow_map();
        studio.claim_project();
        studio.mention_diagnostics();
        studio
    }

    /// Puts another project in the place of this one.
    pub fn open_project(&mut self, source: LoadedProject, map: String) {
        self.autosaver.end(None);
        (self.session, self.autosaver) =
            (EditSession::new(source, map), Autosaver::new(self.user_data.clone(), None));
        (self.toolbox, self.panels, self.textures, self.shown_map, self.closed_maps, self.watcher) =
            Default::default();
        self.viewports.iter_mut().for_each(Viewport::forget_cameras);
        self.follow_map();
        self.claim_project();
        self.mention_diagnostics();
    }

    pub fn open_map(&mut self, name: &str) {
        self.toolbox.abort(&mut self.session);
        let source = self.session.workspace.source();
        let is_large =
            || source.storage.locate(name).metadata().is_ok_and(|file| file.len() > LARGE_FILE_BYTES);
        if !source.project.maps.contains_key(name) && !source.deleted.contains(name) && is_large() {
            return self.to_load = Some(name.into());
        }
        let known = self.session.workspace.source().diagnostics.len();
        match self.session.open_map(name) {
            Ok(()) => {
                self.follow_map();
                if self.session.workspace.source().diagnostics.len() > known {
                    self.mention_diagnostics();
                }
            }
            Err(error) => self.dialog = Some(Dialog::failure("The map could not be opened", error)),
        }
    }

    /// Starts afresh if the desk has gone to another map.
    pub fn follow_map(&mut self) {
        if self.shown_map != self.session.map_name() {
            self.shown_map = self.session.map_name().into();
            (self.cache, self.clock, self.walk) = (MapCache::default(), Clock::new(self.session.map()), None);
            self.viewports.iter_mut().for_each(|viewport| viewport.screen.forget());
        }
    }

    /// Lists the project among the recent ones, and warns if another editor has it open.
    pub fn claim_project(&mut self) {
        self.claim = None;
        let store = &self.session.workspace.source().storage;
        let (ProjectStorage::Folder(path) | ProjectStorage::Imported(path)) = store else { return };
        self.preferences.remember(path);
        match matches!(store, ProjectStorage::Folder(_))
            .then(|| user_data::lock(&self.user_data.folder_for(path).join("open")))
        {
            Some(Ok(None)) => {
                self.dialog = Some(Dialog::failure(
                    "This project is open in another editor",
                    "Each reloads what the other saves, and asks first if it has changes of its own to the same file.",
                ))
            }
            claim => self.claim = claim.and_then(Result::ok).flatten(),
        }
    }

    /// Offers the work that crashed editors left, or `at_once`, takes the latest of it.
    pub fn offer_abandoned(&mut self, at_once: bool) {
        let mut recovery_dirs = RecoveryDir::abandoned(&self.user_data);
        match recovery_dirs.first() {
            Some((.., written)) if at_once && written.elapsed().is_ok_and(|age| age.as_secs() < 60) => {
                self.recover(recovery_dirs.remove(0).0)
            }
            Some(_) => self.dialog = Some(Dialog::Abandoned(recovery_dirs)),
            None => {}
        }
    }

    pub fn recover(&mut self, recovery_dir: RecoveryDir) {
        match recovery_dir.read() {
            Ok(work) => {
                self.open_project(work.source, work.map);
                self.session.workspace.recover(work.documents.into_keys(), work.images);
                self.autosaver = Autosaver::new(self.user_data.clone(), Some(recovery_dir));
                self.say("Your unsaved work is back. Save to keep it");
            }
            Err(error) => self.dialog = Some(Dialog::failure("It could not be recovered", error)),
        }
    }

    fn mention_diagnostics(&mut self) {
        if let [first, rest @ ..] = self.session.workspace.source().diagnostics.as_slice() {
            let more =
                if rest.is_empty() { String::new() } else { format!(" ({} more in Problems)", rest.len()) };
            let file = first.file.file_name().unwrap_or_default().to_string_lossy();
            self.warn(format!("{file}: {}{more}", first.message));
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false, since: None });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true, since: None });
    }

    /// Whether the viewports are in draft quality while anything moves.
    pub fn drafts(&self) -> bool {
        self.preferences
            .draft
            .unwrap_or_else(|| self.gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu)
    }

    /// Whether keys are commands now, rather than typing.
    pub fn takes_shortcuts(&self, context: &egui::Context) -> bool {
        self.dialog.is_none() && !context.text_edit_focused()
    }

    /// Brings what is derived up to date with the edits so far.
    pub fn catch_up(&mut self) {
        self.follow_map();
        let changes = self.session.workspace.take_changes();
        self.cache.apply(self.session.map_name(), &changes);
        self.clock.follow(self.session.map(), self.session.atmosphere());
    }

    /// Makes the moment that shows, with a change, the one that the map starts at.
    pub fn set_start(&mut self, label: &str, change: impl FnOnce(&mut Start)) {
        let shown = &self.clock.moment;
        self.session.change_settings(label, |settings| {
            let start = &mut settings.start;
            // While the day plays, the hour on the clock is not one that the designer chose.
            if !self.clock.playing {
                (start.day, start.hour, start.forecast) =
                    (shown.day.clamp(-1_000_000, 1_000_000) as i32, shown.hour, shown.follows_forecast);
                start.weather.clone_from(&shown.weather.name);
            }
            change(start);
        });
        self.catch_up();
        if !self.clock.playing {
            self.clock.rewind();
        }
    }

    pub fn begin_frame(&mut self, context: &egui::Context) {
        self.revision = self.session.workspace.revision();
        self.times_frames = std::mem::take(&mut self.panels.statistics.is_shown);
        self.popup_was_open = egui::Popup::is_any_open(context);
        let is_moving = self.clock.playing
            || self.walk.is_some()
            || context.cumulative_frame_nr() < OPENING_FRAMES
            || self.viewports.iter_mut().any(|viewport| std::mem::take(&mut viewport.screen.is_filling))
            || context.input(|input| input.pointer.is_decidedly_dragging() || input.is_scrolling());
        self.options.quality = if is_moving && self.drafts() { Quality::Draft } else { Quality::Full };
        if is_moving {
            // The frame after the motion ends is drawn in full.
            context.request_repaint_after_secs(0.2);
        }
        self.session.brushes.right_erases = self.preferences.right_erases;
        self.follow_saving(context);
        super::watcher::follow(context, self);
        self.session.drop_what_is_gone();
        self.toolbox.follow_layer(&mut self.session);
        self.toolbox.follow_tool(&mut self.session);
        self.options.focus = self.others.map(|level| (self.session.layer, level));
        self.catch_up();
        let seconds = context.input(|input| input.stable_dt).min(LONGEST_TICK_SECONDS);
        if self.clock.playing {
            self.clock.advance(seconds.into(), self.session.atmosphere());
        } else if self.walk.is_some() {
            // Water and rain move during a walk-through, but the hour waits for Play.
            self.clock.moment.seconds += f64::from(seconds);
        }
        super::viewport::walking::advance(context, self, seconds);
    }

    pub fn end_frame(&mut self, context: &egui::Context) {
        // A drag of a slider, or the typing of a name, is one step.
        if !self.toolbox.is_busy()
            && !context.input(|input| input.pointer.any_down())
            && !context.text_edit_focused()
        {
            self.session.workspace.finish();
        }
        if let Some(leaving) = self.then.take_if(|_| self.dialog.is_none() && self.saving.is_none()) {
            self.leave(context, leaving);
            context.request_repaint();
        }
        if let Some(name) = self.to_load.take() {
            self.load_and_open(context, name);
        }
        if let Some(error) = self.autosaver.follow(context, &self.session.workspace) {
            self.warn(error.with_consequence("Unsaved work would not outlast a crash").to_string());
        }
        if let Some(news) = self.session.news.take() {
            self.say(news);
        }
        if let Some(refusal) = self.session.refusal.take() {
            self.warn(refusal);
        }
        let now = context.input(|input| input.time);
        if let Some(notice) = &mut self.notice {
            let is_new = notice.since.is_none();
            let left = *notice.since.get_or_insert(now) + NOTICE_SECONDS - now;
            context.request_repaint_after_secs(if is_new { 0.0 } else { left.max(0.0) as f32 });
            self.notice.take_if(|_| left <= 0.0);
        }
        // Panels drawn earlier in the frame have not seen the later edits.
        if self.clock.playing || self.walk.is_some() || self.revision != self.session.workspace.revision() {
            context.request_repaint();
        }
    }
}
