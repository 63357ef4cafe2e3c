//! The editor's window: startup, the steps of each frame, and shutdown.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Panel, Ui, ViewportCommand};

use super::state::EditorState;
use crate::editor::chrome::dock::Dock;
use crate::editor::chrome::menu_bar;
use crate::editor::chrome::status_bar;
use crate::editor::chrome::toolbar;
use crate::editor::commands::path_purpose::CloseAction;
use crate::editor::commands::request::JobOutput;
use crate::editor::commands::tab::Tab;
use crate::editor::dialogs;
use crate::editor::dialogs::Dialog;
use crate::editor::dialogs::DialogContext;
use crate::editor::persistence::job::Job;
use crate::editor::widgets::fonts;
use crate::editor::widgets::form;
use crate::editor::widgets::theme;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::user_data::UserDataDir;
use crate::render::gpu::GpuError;

const DOCK_KEY: &str = "dock";
const PREFERENCES_KEY: &str = "preferences";
const SWATCHES_KEY: &str = "swatches";

/// eframe keeps the window hidden until it has drawn, and X11 does not maximise a hidden window.
const FRAMES_UNTIL_SHOWN: u8 = 2;

/// The editor's window.
pub struct Editor {
    pub state: EditorState,
    pub dock: Dock,
    context: egui::Context,
    title: String,
    /// The number of further frames in which to ask the window system to maximise the window.
    maximise_in: Option<u8>,
    /// Whether the project that the editor was started with is still loading.
    awaits_project: bool,
    device_is_lost: Arc<AtomicBool>,
}

impl Editor {
    pub fn new(
        context: &eframe::CreationContext,
        loaded: LoadedProject,
        map: String,
        user_data: UserDataDir,
    ) -> Result<Self, GpuError> {
        theme::install(&context.egui_ctx);
        fonts::add_fallbacks(&context.egui_ctx);
        let gpu = context.wgpu_render_state.clone().ok_or(GpuError::NoDriver)?;
        let preferences = context
            .storage
            .and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY))
            .unwrap_or_default();
        let dock: Option<Dock> = context.storage.and_then(|storage| eframe::get_value(storage, DOCK_KEY));
        let swatches = context.storage.and_then(|storage| eframe::get_value(storage, SWATCHES_KEY));
        form::keep_swatches(&context.egui_ctx, swatches.unwrap_or_default());
        let maximise_in = dock.is_none().then_some(FRAMES_UNTIL_SHOWN);
        Ok(Self {
            state: EditorState::new(gpu, loaded, map, preferences, user_data),
            device_is_lost: Arc::default(),
            context: context.egui_ctx.clone(),
            dock: dock.unwrap_or_default(),
            title: String::new(),
            maximise_in,
            awaits_project: false,
        })
    }

    /// Shows the progress of loading the first project, and then offers to recover any work left by a crash.
    pub fn await_project(&mut self, opening: Job<(LoadedProject, String)>, resumes: bool) {
        self.awaits_project = true;
        let job = opening.map(move |(loaded, map)| JobOutput::FirstProject { loaded, map, resumes });
        self.state.dialog = Some(Dialog::Job(job));
    }

    pub fn watch_device(&mut self, is_lost: Arc<AtomicBool>) {
        self.device_is_lost = is_lost.clone();
        self.state
            .graphics
            .egui
            .device
            .set_device_lost_callback(move |_, _| is_lost.store(true, Ordering::Relaxed));
    }

    /// Writes unsaved work to the recovery folder, for the next editor process to recover.
    fn keep_unsaved_work(&mut self) {
        self.state.files.autosaver.end(self.state.session.workspace.unsaved_work());
    }

    fn frame(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        theme::apply_preferences(&context, &self.state.preferences);
        // The window is hidden until its first frame, and shows only the dialog until the project has loaded.
        self.awaits_project &= matches!(self.state.dialog, Some(Dialog::Job(_)));
        if context.cumulative_frame_nr() == 0 || self.awaits_project {
            egui::CentralPanel::default().show(ui, |_| {});
            self.show_dialog(&context);
            self.state.handle_requests(&context, &mut self.dock);
            if context.cumulative_frame_nr() == 0 {
                context.request_repaint();
            }
            return self.maximise_at_first_start(&context);
        }
        self.state.begin_frame(&context);
        self.state.take_dropped_files(&context);
        for command in self.state.pressed_commands(&context) {
            self.state.run_command(&context, &mut self.dock, command);
        }
        self.state.update_command_states(&self.dock);
        self.show_bars(ui);
        self.show_dock(ui);
        self.show_dialog(&context);
        self.state.handle_requests(&context, &mut self.dock);
        self.state.end_frame(&context);
        self.show_title(&context);
        self.maximise_at_first_start(&context);
        if self.state.files.may_close {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn show_bars(&mut self, ui: &mut Ui) {
        let EditorState { session, toolbox, view, commands, preferences, status, .. } = &mut self.state;
        /// In a window of fewer points than this, the tools get a row of their own.
        const ROOM_FOR_TOOLS: f32 = 1130.0;
        let is_narrow = ui.available_width() < ROOM_FOR_TOOLS;
        Panel::top("menus").show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                menu_bar::show(ui, commands, &preferences.recent, &session.workspace.loaded().storage);
                if !is_narrow {
                    toolbar::tools(ui, commands);
                }
            });
            if is_narrow {
                ui.horizontal(|ui| toolbar::tools(ui, commands));
            }
        });
        Panel::top("toolbar").show(ui, |ui| toolbar::options(ui, session, toolbox, commands));
        Panel::bottom("status").show(ui, |ui| status_bar::show(ui, status, session, toolbox, view));
    }

    fn show_dock(&mut self, ui: &mut Ui) {
        self.state.view.hovered = None;
        if self.dock.panels_hidden || !self.dock.has(Tab::SecondViewport) {
            self.state.view.active = 0;
        }
        self.dock.show(ui, &mut self.state);
    }

    fn show_dialog(&mut self, context: &egui::Context) {
        let EditorState { dialog, session, view, commands, preferences, textures, .. } = &mut self.state;
        dialogs::show(context, dialog, DialogContext { session, view, commands, preferences, textures });
    }

    fn maximise_at_first_start(&mut self, context: &egui::Context) {
        if let Some(frames) = self.maximise_in {
            self.maximise_in = frames.checked_sub(1);
            context.send_viewport_cmd(ViewportCommand::Maximized(true));
            context.request_repaint();
        }
    }

    fn ask_before_closing(&mut self, context: &egui::Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.state.files.may_close {
            self.state.leave(CloseAction::Quit);
            if !self.state.files.may_close {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
    }

    fn show_title(&mut self, context: &egui::Context) {
        let session = &self.state.session;
        let marker = if session.workspace.unsaved().next().is_some() { "*" } else { "" };
        let title = format!(
            "{marker}{} - {} - Lamplight",
            session.map().settings.name,
            session.project().settings.name
        );
        if title != self.title {
            self.title.clone_from(&title);
            context.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}

impl eframe::App for Editor {
    // eframe calls `logic` even while the window is minimised.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.device_is_lost.load(Ordering::Relaxed) {
            self.keep_unsaved_work();
            self.state.files.may_close = true;
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.ask_before_closing(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if self.device_is_lost.load(Ordering::Relaxed) {
            return;
        }
        if let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.frame(ui))) {
            self.keep_unsaved_work();
            std::panic::resume_unwind(panic);
        }
    }

    // Takes Tab before egui sees it. egui would move the keyboard focus into a panel, which disables shortcuts.
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.state.takes_shortcuts(context) {
            let tabs = input
                .events
                .extract_if(.., |event| matches!(event, egui::Event::Key { key: egui::Key::Tab, .. }));
            for event in tabs {
                self.state
                    .command_for(&event)
                    .into_iter()
                    .for_each(|command| self.state.commands.request(command));
            }
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, DOCK_KEY, &self.dock);
        eframe::set_value(storage, SWATCHES_KEY, &form::kept_swatches(&self.context));
        eframe::set_value(storage, PREFERENCES_KEY, &self.state.preferences);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

// Saves unsaved work for recovery when a panic in eframe's own drawing unwinds and drops the editor.
impl Drop for Editor {
    fn drop(&mut self) {
        self.keep_unsaved_work();
    }
}
