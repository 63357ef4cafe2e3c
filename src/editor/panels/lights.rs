//! The map's lights as a list. The inspector edits all that are selected at once.

use egui::{ComboBox, RichText, Ui};
use egui_material_icons::icons;

use crate::edit::lights;
use crate::edit::session::EditSession;
use crate::editor::action::Action;
use crate::editor::studio::Studio;
use crate::editor::{theme, toolbar};
use crate::model::id::Id;
use crate::model::items::item::Placed;
use crate::model::items::item::in_order;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    ui.spacing_mut().item_spacing = egui::vec2(1.0, 1.0);
    let ids: Vec<Id> = in_order(&studio.session.map().items.lights).iter().map(|light| light.id).collect();
    if ids.is_empty() {
        return theme::empty(ui, "No lights yet. Press L and click on the map.");
    }
    ui.horizontal(|ui| {
        if theme::icon_button(ui, icons::ICON_SELECT_ALL, "Select all lights", None, false).clicked() {
            lights::select(&mut studio.session, ids.clone());
        }
        ui.add_enabled_ui(!lights::selected(&studio.session).is_empty(), |ui| {
            [Action::Duplicate, Action::Delete]
                .into_iter()
                .for_each(|action| toolbar::action_button(ui, studio, action));
        });
    });
    let mut clicked = None;
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        theme::ROW_HEIGHT,
        ids.len(),
        |ui, rows| {
            for index in rows {
                let light = &studio.session.map().items.lights[&ids[index]];
                let name =
                    if light.name.is_empty() { format!("Light {}", index + 1) } else { light.name.clone() };
                let bulb = icons::ICON_LIGHTBULB.rich_text().color(theme::color(light.tint()));
                let row = theme::list_row(
                    ui,
                    lights::selected(&studio.session).contains(&light.id),
                    (bulb, name.as_str(), RichText::new(&light.schedule).weak().small()),
                );
                theme::name_widget(&row, &name);
                if row.clicked() {
                    clicked = Some((index, row.double_clicked()));
                }
                row.on_hover_text("Ctrl+click: select more · Shift+click: a run · Double-click: go to it");
            }
        },
    );
    let Some((index, twice)) = clicked else { return };
    let (session, held) = (&mut studio.session, ui.input(|input| input.modifiers));
    match lights::selected(session).first().and_then(|first| ids.iter().position(|id| id == first)) {
        _ if held.command => lights::toggle(session, ids[index]),
        Some(first) if held.shift && first <= index => lights::select(session, ids[first..=index].into()),
        Some(first) if held.shift => {
            lights::select(session, ids[index..=first].iter().rev().copied().collect())
        }
        _ => lights::select(session, vec![ids[index]]),
    }
    if twice && held.is_none() {
        let cell =
            session.map().items.lights[&ids[index]].position().cell(session.map().settings.tile_size());
        studio.viewports.iter_mut().for_each(|viewport| viewport.look_at(session.map(), cell));
    }
}

/// The atmosphere's light presets, for the selected lights or else for the next one.
pub fn presets(ui: &mut Ui, session: &mut EditSession, for_selection: bool) {
    let selected = lights::selected(session)
        .last()
        .and_then(|id| session.map().items.lights.get(id))
        .filter(|_| for_selection)
        .cloned();
    let name = selected.as_ref().unwrap_or(&session.brushes.light).name.clone();
    let presets = session.atmosphere().light_presets.clone();
    let shown = if presets.iter().any(|preset| preset.name == name) { &name } else { "Choose…" };
    let width = if for_selection { ui.available_width() } else { 90.0 };
    let list = ComboBox::from_id_salt("light preset").width(width).selected_text(shown).show_ui(ui, |ui| {
        for preset in presets {
            match ui.selectable_label(preset.name == name, &preset.name).clicked() {
                true if for_selection => lights::use_preset(session, &preset),
                true => session.brushes.light = preset,
                false => {}
            }
        }
        if let Some(light) = selected {
            ui.separator();
            if ui
                .button("Keep as a preset")
                .on_hover_text("Under the light's name, in the atmosphere.")
                .clicked()
            {
                lights::keep_as_preset(session, &light);
            }
        }
    });
    theme::name_widget(&list.response, if for_selection { "Light preset" } else { "New light's preset" });
}
