//! The menu bar.

use egui::{Button, Ui};
use egui_material_icons::icons;

use super::action::{Action, TABLE};
use super::dock::Dock;
use super::studio::Studio;

/// Each menu, with its groups of commands.
pub fn menus() -> Vec<(&'static str, Vec<Vec<Action>>)> {
    use Action::*;
    let all = |wanted: fn(&Action) -> bool| TABLE.iter().map(|entry| entry.action).filter(wanted).collect();
    vec![
        (
            "File",
            vec![
                vec![NewMap, NewProject],
                vec![Open, OpenSample, Reload, NextMap],
                vec![Save, SaveAs],
                vec![ImportLut, SaveSheet, Timelapse],
                vec![Quit],
            ],
        ),
        (
            "Edit",
            vec![
                vec![Undo, Redo],
                vec![Duplicate, Delete, Cancel, CopyPosition],
                vec![WheelScrolls, RightErases, OwnDialogs],
            ],
        ),
        (
            "Tools",
            vec![
                all(|action| matches!(action, Tool(_))),
                vec![FlipStampX, FlipStampY, TurnStamp, TurnStampBack, MarkBody],
                vec![PreviousTileset, NextTileset],
            ],
        ),
        (
            "Layer",
            vec![
                vec![AddLayer, RenameLayer, DeleteLayer],
                vec![RaiseLayer, LowerLayer, LayerAbove, LayerBelow],
                vec![HideLayer, HideOtherLayers, LockLayer, LockOtherLayers],
            ],
        ),
        (
            "View",
            vec![
                vec![ZoomIn, ZoomOut, ActualSize, Fit],
                vec![Orbit, Grid, Unlit, Wipe, Draft],
                all(|action| matches!(action, Overlay(_))),
                vec![Play, Walk],
            ],
        ),
        ("Window", vec![all(|action| matches!(action, Panel(_))), vec![HidePanels, ResetLayout]]),
    ]
}

pub fn show(ui: &mut Ui, studio: &mut Studio, dock: &Dock) {
    egui::MenuBar::new().ui(ui, |ui| {
        for (title, groups) in menus() {
            ui.menu_button(title, |ui| {
                for (index, group) in groups.into_iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    group.into_iter().for_each(|action| item(ui, studio, dock, action));
                }
            });
        }
    });
}

fn item(ui: &mut Ui, studio: &mut Studio, dock: &Dock, action: Action) {
    let desk = &studio.desk;
    let step = matches!(action, Action::Undo | Action::Redo)
        .then(|| desk.workspace.next_step(desk.map_name(), action == Action::Undo));
    let name = step
        .flatten()
        .map_or(action.entry().name.into(), |step| format!("{} {}", action.entry().name, step.label));
    // A clear tick keeps the names in line.
    let tick = icons::ICON_CHECK.rich_text();
    let tick = if action.is_on(studio, Some(dock)) == Some(true) {
        tick
    } else {
        tick.color(egui::Color32::TRANSPARENT)
    };
    let button =
        Button::new((tick, name.as_str())).shortcut_text(action.shortcut(ui.ctx()).unwrap_or_default());
    let response = ui.add_enabled(action.is_enabled(studio), button);
    super::theme::name_widget(&response, &name);
    if response.clicked() {
        studio.requested.push(action);
    }
}
