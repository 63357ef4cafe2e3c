//! A text field that takes the keyboard focus when it appears.

use egui::Ui;

use super::theme;

/// A field for one line, which starts with the keyboard's focus and all its text selected.
pub fn text_field(ui: &mut Ui, text: &mut String, name: &str, is_new: &mut bool) -> egui::Response {
    let mut field = egui::TextEdit::singleline(text).desired_width(f32::INFINITY).show(ui);
    // A new dialog's first pass is an invisible sizing pass, so the focus waits for the next pass.
    if !ui.is_sizing_pass() && std::mem::take(is_new) {
        let ends = [0, text.chars().count()].map(egui::text::CCursor::new);
        field.state.cursor.set_char_range(Some(egui::text::CCursorRange::two(ends[0], ends[1])));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
    }
    theme::name_widget(&field.response, name);
    field.response.response
}

/// Draws a text field that returns its new text only when it loses the focus. Use this field for names
/// that other data refers to.
pub fn committed_text(ui: &mut Ui, name: &str, old: &str, width: f32) -> Option<String> {
    let id = ui.scope_id().with(name);
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| old.into());
    let field = ui.add(egui::TextEdit::singleline(&mut text).desired_width(width - 8.0).hint_text(name));
    theme::name_widget(&field, name);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != old && !ui.input(|input| input.key_pressed(egui::Key::Escape)))
        .then_some(text)
}
