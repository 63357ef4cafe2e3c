//! The top of the Atmosphere panel: which atmosphere lights the map, which maps share it, and copying from others.

use std::collections::BTreeSet;

use egui::{ComboBox, Ui};
use egui_material_icons::icons;

use crate::edit::operations::lighting::atmospheres::{self, Source, title};
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::request::Request;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::text_field::text_field;
use crate::editor::widgets::theme;
use crate::format::storage::project_storage::{is_imported_copy, is_in_library};
use crate::model::atmosphere::library::Entry;

#[derive(Default)]
pub struct State {
    /// The atmosphere that the designer is about to copy from.
    pub source: Option<Source>,
    /// The name typed so far, and whether the field has yet to take the focus.
    renaming: Option<(String, bool)>,
    has_loaded_maps: bool,
}

pub fn show(ui: &mut Ui, state: &mut State, panel: &mut FormPanel) {
    if !std::mem::replace(&mut state.has_loaded_maps, true) {
        panel.session.workspace.load_all();
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        match &mut state.renaming {
            Some((name, is_new)) => {
                if text_field(ui, name, "Name of the atmosphere", is_new).lost_focus() {
                    if !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
                        panel.edit("Rename atmosphere", |transaction| {
                            atmospheres::rename(transaction, name.trim())
                        });
                    }
                    state.renaming = None;
                }
            }
            None => controls(ui, state, panel),
        }
    });
    sharing(ui, panel);
    if state.source.as_ref().is_some_and(|source| {
        egui::Frame::group(ui.style()).show(ui, |ui| take_from(ui, source, panel)).inner
    }) {
        state.source = None;
    }
}

fn files(panel: &FormPanel) -> BTreeSet<String> {
    panel.session.workspace.loaded().atmosphere_names()
}

fn controls(ui: &mut Ui, state: &mut State, panel: &mut FormPanel) {
    let current = panel.session.map().settings.atmosphere.clone();
    let width = ui.available_width() - 3.0 * theme::ICON_BUTTON_WIDTH - 6.0;
    let list = ComboBox::from_id_salt("atmosphere")
        .width(width)
        .height(480.0)
        .truncate()
        .selected_text(title(&current));
    let list = list.show_ui(ui, |ui| {
        for file in files(panel) {
            if ui.selectable_label(file == current, title(&file)).clicked() {
                panel.edit("Choose atmosphere", |transaction| atmospheres::choose(transaction, &file));
            }
        }
        if let Some(source) = library(ui, "Add from the library") {
            panel.edit("Add atmosphere", |transaction| atmospheres::add(transaction, &source));
        }
    });
    theme::name_widget(
        &list.response.on_hover_text("The atmosphere that lights this map"),
        "Which atmosphere",
    );
    if theme::icon_button(ui, icons::ICON_CONTENT_COPY, "Duplicate the atmosphere for this map", None, false)
        .clicked()
    {
        panel.edit("Duplicate atmosphere", atmospheres::duplicate);
    }
    if theme::icon_button(ui, icons::ICON_EDIT, "Rename the atmosphere", None, false).clicked() {
        state.renaming = Some((title(&current).into(), true));
    }
    let import =
        theme::icon_button(ui, icons::ICON_INPUT, "Import an atmosphere, a grade or a weather", None, false);
    egui::Popup::menu(&import).show(|ui| {
        if ui.button("From a File…").clicked() {
            panel.commands.request(Request::ChoosePath(PathPurpose::Atmosphere));
        }
        for file in
            files(panel).into_iter().filter(|file| *file != current && ui.button(title(file)).clicked())
        {
            state.source = panel.edit("", |transaction| {
                Ok(Source::new(title(&file), transaction.load_atmosphere(&file)?.clone()))
            });
        }
        state.source = library(ui, "From the library").or(state.source.take());
    });
}

/// Lists the atmospheres that come with Lamplight, and returns the one that was clicked.
fn library(ui: &mut Ui, heading: &str) -> Option<Source> {
    ui.separator();
    ui.weak(heading);
    let clicked = Entry::all()
        .iter()
        .filter(|entry| ui.selectable_label(false, &entry.name).on_hover_text(&entry.about).clicked());
    clicked.last().map(|entry| Source::new(&entry.name, entry.atmosphere()))
}

/// Names the other maps that an edit here would change.
fn sharing(ui: &mut Ui, panel: &FormPanel) {
    let session = &*panel.session;
    let others = session.project().maps.iter().filter(|(name, map)| {
        map.settings.atmosphere == session.map().settings.atmosphere
            && *name != session.map_name()
            && !is_in_library(name)
            && !is_imported_copy(name)
    });
    let names = Vec::from_iter(others.map(|(_, map)| map.settings.name.as_str()));
    let text = match names.len() {
        0 => egui::RichText::new("Only this map uses it.").weak(),
        1 | 2 => egui::RichText::new(format!("Shared with {}", names.join(" and ")))
            .color(ui.visuals().warn_fg_color),
        count => egui::RichText::new(format!("Shared with {count} maps: {}", names.join(", ")))
            .color(ui.visuals().warn_fg_color),
    };
    ui.add(egui::Label::new(text).truncate());
}

/// Asks what to copy from another atmosphere. Returns whether that has been answered.
fn take_from(ui: &mut Ui, source: &Source, panel: &mut FormPanel) -> bool {
    ui.label(format!("Import from {}:", source.title));
    let row = ui.horizontal_wrapped(|ui| {
        if ui
            .button("All of it")
            .on_hover_text("Add it to the project, and light this map with it.")
            .clicked()
        {
            return panel
                .edit("Import atmosphere", |transaction| atmospheres::add(transaction, source))
                .is_some();
        }
        if ui.button("Its grade").on_hover_text("Replace this atmosphere's grades and effects.").clicked() {
            return panel
                .edit("Import grade", |transaction| atmospheres::take_grade(transaction, source))
                .is_some();
        }
        let weathers = ui.menu_button("One weather", |ui| {
            let name = &source
                .atmosphere
                .weathers
                .iter()
                .filter(|weather| ui.button(&weather.name).clicked())
                .last()?
                .name;
            panel.edit("Import weather", |transaction| atmospheres::take_weather(transaction, source, name))
        });
        weathers.inner.flatten().is_some() || ui.button("Cancel").clicked()
    });
    row.inner
}
