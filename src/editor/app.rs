//! One frame of the editor.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::{Panel, Ui, ViewportCommand};

use super::action::Action;
use super::dialogs::Dialog;
use super::dock::Dock;
use super::files::Leaving;
use super::job::Job;
use super::studio::Studio;
use super::{dialogs, menus, status_bar, theme, toolbar};
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::user_data::UserDataDir;
use crate::render::gpu::GpuError;

const DOCK_KEY: &str = "dock";
const PREFERENCES_KEY: &str = "preferences";

/// eframe keeps the window hidden until it has drawn, and X11 does not maximise a hidden window.
const FRAMES_UNTIL_SHOWN: u8 = 2;

/// The editor's window.
pub struct Editor {
    pub studio: Studio,
    pub dock: Dock,
    title: String,
    /// For how many more frames the window is asked to maximise.
    maximise_in: Option<u8>,
    /// The project that it was started with is still loading.
    awaits_project: bool,
    device_is_lost: Arc<AtomicBool>,
}

impl Editor {
    pub fn new(
        context: &eframe::CreationContext,
        source: LoadedProject,
        map: String,
        user_data: UserDataDir,
    ) -> Result<Self, GpuError> {
        theme::install(&context.egui_ctx);
        super::fonts::add_fallbacks(&context.egui_ctx);
        let gpu = context.wgpu_render_state.clone().ok_or(GpuError::NoDriver)?;
        let preferences = context
            .storage
            .and_then(|storage| eframe::get_value(storage, PREFERENCES_KEY))
            .unwrap_or_default();
        let dock: Option<Dock> = context.storage.and_then(|storage| eframe::get_value(storage, DOCK_KEY));
        let maximise_in = dock.is_none().then_some(FRAMES_UNTIL_SHOWN);
        Ok(Self {
            studio: Studio::new(gpu, source, map, preferences, user_data),
            device_is_lost: Arc::default(),
            dock: dock.unwrap_or_default(),
            title: String::new(),
            maximise_in,
            awaits_project: false,
        })
    }

    /// Shows the project that the editor was started with as it loads, and then offers any abandoned work.
    pub fn await_project(&mut self, opening: Job<(LoadedProject, String)>, resumes: bool) {
        self.awaits_project = true;
        self.studio.dialog = Some(Dialog::Job(opening.then(move |(source, map)| {
            Box::new(move |studio, _| {
                studio.open_project(source, map);
                studio.offer_abandoned(resumes);
            })
        })));
    }

    pub fn watch_device(&mut self, is_lost: Arc<AtomicBool>) {
        self.device_is_lost = is_lost.clone();
        self.studio.gpu.device.set_device_lost_callback(move |_, _| is_lost.store(true, Ordering::Relaxed));
    }

    /// Writes the unsaved work for the next editor.
    fn hand_over(&mut self) {
        self.studio.autosaver.end(self.studio.session.workspace.unsaved_work());
    }

    fn frame(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        theme::follow(&context, &self.studio.preferences);
        // The window is hidden until it has drawn once, and has nothing to show until it has its project.
        self.awaits_project &= matches!(self.studio.dialog, Some(Dialog::Job(_)));
        if context.cumulative_frame_nr() == 0 || self.awaits_project {
            egui::CentralPanel::default().show(ui, |_| {});
            dialogs::show(&context, &mut self.studio);
            if context.cumulative_frame_nr() == 0 {
                context.request_repaint();
            }
            return self.maximise_at_first_start(&context);
        }
        self.studio.begin_frame(&context);
        self.studio.take_dropped_file(&context);
        for action in super::keymap::pressed(&context, &mut self.studio) {
            self.perform(&context, action);
        }

        Panel::top("menus").show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                menus::show(ui, &mut self.studio, &self.dock);
                toolbar::tools(ui, &mut self.studio);
            })
        });
        Panel::top("toolbar").show(ui, |ui| toolbar::show(ui, &mut self.studio));
        Panel::bottom("status").show(ui, |ui| status_bar::show(ui, &self.studio));
        self.dock.show(ui, &mut self.studio);
        dialogs::show(&context, &mut self.studio);

        for action in std::mem::take(&mut self.studio.requested) {
            self.perform(&context, action);
            context.request_repaint();
        }
        self.studio.end_frame(&context);
        self.show_title(&context);
        self.maximise_at_first_start(&context);
        if self.studio.may_close {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn maximise_at_first_start(&mut self, context: &egui::Context) {
        if let Some(frames) = self.maximise_in {
            self.maximise_in = frames.checked_sub(1);
            context.send_viewport_cmd(ViewportCommand::Maximized(true));
            context.request_repaint();
        }
    }

    fn ask_before_closing(&mut self, context: &egui::Context) {
        if context.input(|input| input.viewport().close_requested()) && !self.studio.may_close {
            self.studio.leave(context, Leaving::Quit);
            if !self.studio.may_close {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
    }

    fn show_title(&mut self, context: &egui::Context) {
        let session = &self.studio.session;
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
    // This runs even while the window is minimised.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        if self.device_is_lost.load(Ordering::Relaxed) {
            self.hand_over();
            self.studio.may_close = true;
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.ask_before_closing(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if self.device_is_lost.load(Ordering::Relaxed) {
            return;
        }
        if let Err(panic) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| self.frame(ui))) {
            self.hand_over();
            std::panic::resume_unwind(panic);
        }
    }

    // Left alone, Tab would also move the keyboard's focus into a panel, which silences shortcuts.
    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        if self.studio.takes_shortcuts(context) {
            let tabs = input
                .events
                .extract_if(.., |event| matches!(event, egui::Event::Key { key: egui::Key::Tab, .. }));
            let actions: Vec<Action> =
                tabs.filter_map(|event| super::keymap::action_of(&event, &self.studio)).collect();
            self.studio.requested.extend(actions);
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, DOCK_KEY, &self.dock);
        eframe::set_value(storage, PREFERENCES_KEY, &self.studio.preferences);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

// The window system unwinds through here when its own drawing panics.
impl Drop for Editor {
    fn drop(&mut self) {
        self.hand_over();
    }
}
