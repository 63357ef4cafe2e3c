//! The prefab instances that the selection is part of, with what each overrides.

use egui::Ui;
use egui_material_icons::icons;

use crate::edit::cells::instances::{self, Override};
use crate::edit::operations::maps::prefabs;
use crate::edit::session::EditSession;
use crate::edit::session::selection::Selection;
use crate::editor::commands::request::Request;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::form::words;
use crate::editor::widgets::theme;
use crate::model::id::Id;
use crate::model::items::instance::Instance;

/// The overrides of more instances than this are not listed.
const MOST_LISTED: usize = 4;

/// The instance that has the selected item, or else those that the selected cells touch.
fn selected(session: &EditSession) -> Vec<&Instance> {
    let map = session.map();
    if let Some(Selection::Items(kind, ids)) = &session.selection {
        return Vec::from_iter(ids.last().and_then(|id| instances::owner_of(map, *kind, *id)));
    }
    let bounds = session.region.bounds();
    let is_touched = |own: &&Instance| {
        own.cells(map.settings.tile_size()).intersection(bounds).cells().any(|at| session.region.contains(at))
    };
    map.items.instances.values().filter(is_touched).collect()
}

pub fn show(ui: &mut Ui, panel: &mut FormPanel) {
    let chosen = selected(panel.session);
    let ids: Vec<Id> = chosen.iter().map(|own| own.id).collect();
    let listed: Vec<Instance> =
        chosen.into_iter().take_while(|_| ids.len() <= MOST_LISTED).cloned().collect();
    for instance in &listed {
        ui.push_id(instance.id, |ui| one(ui, panel, instance));
    }
    if ids.len() > 1 && ui.button(format!("Unlink {} Prefab Copies", ids.len())).clicked() {
        panel.edit("Unlink from prefabs", |transaction| prefabs::unlink(transaction, &ids));
    }
}

fn describe(which: &Override) -> String {
    match which {
        Override::Cells(1) => "1 cell".into(),
        Override::Cells(count) => format!("{count} cells"),
        Override::Value(kind, _, key) => format!("{}: {}", kind.title(), words(key)),
        Override::Deleted(kind, _) => format!("{}: deleted", kind.title()),
    }
}

fn one(ui: &mut Ui, panel: &mut FormPanel, instance: &Instance) {
    let prefab = panel.session.project().maps.get(&instance.prefab);
    let overrides = prefab.map(|prefab| instances::overrides(panel.session.map(), instance, prefab));
    ui.add(
        egui::Label::new(
            egui::RichText::new(format!("Copy of {}", panel.session.map_title(&instance.prefab))).strong(),
        )
        .truncate(),
    );
    ui.horizontal(|ui| {
        if ui
            .button("Edit Prefab")
            .on_hover_text("Every linked copy follows what you change there.")
            .clicked()
        {
            panel.commands.request(Request::OpenMap(instance.prefab.clone()));
        }
        if ui
            .button("Unlink")
            .on_hover_text("Keep this copy as it is, whatever happens to the prefab.")
            .clicked()
        {
            panel.edit("Unlink from prefab", |transaction| prefabs::unlink(transaction, &[instance.id]));
        }
    });
    match overrides.as_deref() {
        None => _ = ui.weak("Its prefab is missing."),
        Some([]) => _ = ui.weak("It overrides nothing."),
        Some(_) => _ = ui.label("It overrides:"),
    }
    for which in overrides.iter().flatten() {
        ui.horizontal(|ui| {
            let revert =
                ui.small_button(theme::icon(icons::ICON_UNDO)).on_hover_text("Take the prefab's again");
            theme::name_widget(&revert, &format!("Revert {}", describe(which)));
            ui.colored_label(theme::ACCENT, describe(which));
            if revert.clicked() {
                panel.edit("Revert to prefab", |transaction| {
                    prefabs::revert(transaction, instance.id, std::slice::from_ref(which))
                });
            }
        });
    }
    ui.separator();
}
