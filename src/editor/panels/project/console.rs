//! The Console panel: a script to type and run, and what scripts have printed.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use egui::{Key, Modifiers, RichText, TextEdit, Ui};
use egui_material_icons::icons;

use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::widgets::theme;
use crate::format::storage::file::FileContents;

/// Older lines are dropped, and longer ones are cut.
const MOST_LINES: usize = 2000;
const LONGEST_LINE: usize = 1000;

/// What scripts have printed, each line with whether it is an error. A running script adds to it from its thread.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<VecDeque<(String, bool)>>>);

impl Log {
    pub fn add(&self, text: &str, is_error: bool) {
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lines.push_back((text.chars().take(LONGEST_LINE).collect(), is_error));
        if lines.len() > MOST_LINES {
            lines.pop_front();
        }
    }
}

#[derive(Default)]
pub struct State {
    pub text: String,
    pub log: Log,
}

pub fn show(ui: &mut Ui, state: &mut State, commands: &mut Commands) {
    let field = ui.scope_id().with("script");
    let is_typing = ui.memory(|memory| memory.has_focus(field));
    let mut runs = is_typing && ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
    ui.horizontal(|ui| {
        runs |= ui
            .button((theme::icon(icons::ICON_PLAY_ARROW), "Run"))
            .on_hover_text("Ctrl+Enter. A run is one undo step.")
            .clicked();
        if ui.button("Clear Output").clicked() {
            state.log = Log::default();
        }
    });
    let height = ui.available_height() * 0.55;
    egui::ScrollArea::vertical().id_salt("script").max_height(height).show(ui, |ui| {
        let hint = "for light in lights() { update_light(light.id, #{ flicker: 0.2 }) }";
        let editor = TextEdit::multiline(&mut state.text).id(field).code_editor().hint_text(hint);
        theme::name_widget(
            &ui.add(editor.desired_width(f32::INFINITY).min_size(egui::vec2(0.0, height))),
            "Script",
        );
    });
    egui::ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        let lines = state.log.0.lock().unwrap_or_else(PoisonError::into_inner);
        if lines.is_empty() {
            ui.weak("What a script prints shows here. Tools › Scripts has ready-made ones.");
        }
        for (text, is_error) in lines.iter() {
            let color = if *is_error { ui.visuals().error_fg_color } else { ui.visuals().text_color() };
            ui.label(RichText::new(text).monospace().color(color));
        }
    });
    if runs {
        let script = FileContents { path: "Console".into(), bytes: state.text.clone().into_bytes().into() };
        commands.request(Request::RunScript(script));
    }
}
