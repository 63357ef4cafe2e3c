//! A designer at the editor's window.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3;

use crate::editor::app::state::EditorState;
use crate::editor::app::window::Editor;
use crate::editor::commands::tab::Tab;
use crate::fixture::Fixture;
use crate::format::loaded_project::LoadedProject;
use crate::model::map::Map;

pub const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Designer {
    pub window: Harness<'static, Editor>,
    pub folder: std::rc::Rc<tempfile::TempDir>,
}

impl Designer {
    /// With no path, the sample.
    pub fn opening(path: Option<&Path>, folder: impl Into<std::rc::Rc<tempfile::TempDir>>) -> Self {
        let folder = folder.into();
        let (loaded, map) = LoadedProject::open_map(path).unwrap();
        let builder = Harness::builder()
            .with_size(vec2(1280.0, 720.0))
            .with_step_dt(0.05)
            .with_accessibility_check(false);
        let mut window = builder.wgpu().build_eframe(|context| {
            Editor::new(
                context,
                loaded,
                map,
                crate::format::storage::user_data::UserDataDir(folder.path().join("vault")),
            )
            .unwrap()
        });
        window.state_mut().state.offer_recovery(false);
        // A test must never raise a dialog on someone's desktop.
        window.state_mut().state.preferences.own_dialogs = true;

        window.run_steps(4);
        Self { window, folder }
    }

    /// It is saved as `project` in the designer's folder.
    pub fn with(fixture: &Fixture) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fixture.loaded().save_as(&folder.path().join("project")).unwrap();
        Self::opening(Some(&folder.path().join("project")), folder)
    }

    pub fn state(&self) -> &EditorState {
        &self.window.state().state
    }

    pub fn map(&self) -> &Map {
        self.state().session.map()
    }

    /// It waits for a save, and for a job other than a series of pictures.
    pub fn settle(&mut self) -> &mut Self {
        let is_busy = |state: &EditorState| {
            state.files.saving.is_some()
                || matches!(&state.dialog, Some(crate::editor::dialogs::Dialog::Job(job)) if !job.title.starts_with("Writing"))
        };
        let mut quiet_frames = 0;
        while quiet_frames < 3 {
            let was_busy = is_busy(self.state());
            if was_busy {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            self.window.step();
            quiet_frames = if was_busy || is_busy(self.state()) { 0 } else { quiet_frames + 1 };
        }
        self
    }

    /// Runs frames until another thread has done something.
    pub fn wait_for(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = std::time::Instant::now();
        while !is_done(self.settle()) {
            assert!(start.elapsed().as_secs() < 120, "it never happened");
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
    }

    pub fn sees(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.window.get_by_label(label).click();
        self.settle()
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.window.key_press_modifiers(modifiers, key);
        self.settle()
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.key(Modifiers::NONE, key)
    }

    /// Types over whatever is selected, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.window.event(Event::Text(text.into()));
        self.settle().press(Key::Enter)
    }

    /// Where a scene point is in a viewport.
    pub fn spot(&self, viewport: usize, point: [f32; 3]) -> Pos2 {
        let viewport = &self.state().view.viewports[viewport];
        let pixel = viewport.projection().pixel(Vec3::from(point)).unwrap();
        viewport.rect.min + vec2(pixel.x, pixel.y)
    }

    /// Where the middle of a cell is in the main viewport.
    pub fn cell(&self, x: i32, y: i32) -> Pos2 {
        self.spot(0, [x as f32 * 16.0 + 8.0, 0.0, y as f32 * 16.0 + 8.0])
    }

    /// Where the middle of a tile is in the palette, for a sheet of 8x8 tiles.
    pub fn palette(&self, column: u16, row: u16) -> Pos2 {
        self.window
            .get_by_label("Tiles of the tileset")
            .rect()
            .lerp_inside(vec2(f32::from(column) + 0.5, f32::from(row) + 0.5) / 8.0)
    }

    pub fn hover(&mut self, at: Pos2) -> &mut Self {
        self.window.hover_at(at);
        self.settle()
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) -> &mut Self {
        self.hover(pos).window.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.settle()
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.button(from, PointerButton::Primary, true).hover(from.lerp(to, 0.5)).button(
            to,
            PointerButton::Primary,
            false,
        )
    }

    pub fn drag_cells(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.drag(self.cell(from.0, from.1), self.cell(to.0, to.1))
    }

    pub fn drag_tiles(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.drag(self.palette(from.0, from.1), self.palette(to.0, to.1))
    }

    /// Brings a docked tab to the front.
    pub fn show(&mut self, tab: Tab) -> &mut Self {
        self.window.state_mut().dock.bring_forward(tab);
        self.settle()
    }

    /// The px of a viewport, under its overlays.
    pub fn frame(&self, viewport: usize) -> image::RgbaImage {
        let texture = self.state().view.viewports[viewport].screen.picture.texture().unwrap();
        crate::render::capture::read_back(&self.state().graphics.renderer.gpu, texture).unwrap()
    }

    pub fn steps(&self) -> Vec<&str> {
        let session = &self.state().session;
        session.workspace.history(&crate::model::change::Document::Map(session.map_name().into())).labels
    }
}

/// The editor's stored settings, in memory.
#[derive(Default)]
pub struct MemoryStorage(pub std::collections::HashMap<String, String>);

impl eframe::Storage for MemoryStorage {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}
