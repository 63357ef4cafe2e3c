//! The form for the selected lights. The form shows the last selected light, and applies each change to all.

use egui::ComboBox;
use egui::Ui;

use crate::edit::operations::{atmosphere, items};
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form;
use crate::editor::widgets::form::Changed;
use crate::editor::widgets::theme;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::light::Light;

pub fn show(ui: &mut Ui, panel: &mut FormPanel) {
    let Some(last) = panel.session.last_selected::<Light>().cloned() else { return };
    let ids = panel.session.selected(ItemKind::Light).to_vec();
    form::labelled(ui, theme::label("Preset"), |ui| presets(ui, panel, &ids, &last));
    let atmosphere = panel.session.atmosphere();
    let preset = atmosphere.light_presets.iter().find(|preset| preset.name == last.name).cloned();
    let usual = Light { x: last.x, y: last.y, ..preset.unwrap_or_default() };
    if let Some(Changed { value, label }) =
        panel.forms.show_filtered(ui, &last, Some(&usual), atmosphere, |key| last.uses(key))
    {
        panel.edit_live(&label, |transaction| items::apply_difference(transaction, &ids, &last, &value));
    }
}

/// Draws the list of the atmosphere's light presets. A chosen preset also becomes the next light to place.
fn presets(ui: &mut Ui, panel: &mut FormPanel, ids: &[Id], last: &Light) {
    let presets = panel.session.atmosphere().light_presets.clone();
    let shown = if presets.iter().any(|preset| preset.name == last.name) { &last.name } else { "Choose…" };
    let list = ComboBox::from_id_salt("light preset")
        .width(ui.available_width())
        .selected_text(shown)
        .show_ui(ui, |ui| {
            for preset in presets {
                if ui.selectable_label(preset.name == last.name, &preset.name).clicked() {
                    panel.edit("Use light preset", |transaction| {
                        atmosphere::apply_light_preset(transaction, ids, &preset)
                    });
                    panel.session.brushes.light = preset;
                }
            }
            ui.separator();
            if ui
                .button("Keep as a preset")
                .on_hover_text("Under the light's name, in the atmosphere.")
                .clicked()
            {
                panel.edit("Keep light preset", |transaction| {
                    atmosphere::save_light_preset(transaction, last)
                });
            }
        });
    theme::name_widget(&list.response, "Light preset");
}
