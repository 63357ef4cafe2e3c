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
