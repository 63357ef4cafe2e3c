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
                vec![Open, OpenSample, Reload],
                vec![Save, SaveAs, Versions],
                vec![ExportAs, ExportAgain],
                vec![ImportLut, SaveSheet, Timelapse],
                vec![Quit],
            ],
        ),
        (
            "Edit",
            vec![
                vec![Undo, Redo],
                vec![Cut, Copy, Paste, Duplicate, Delete],
                vec![SelectAll, InvertSelection, Cancel],
                all(|action| matches!(action, Turn(_))),
                all(|action| matches!(action, RaiseObjects(_))),
                vec![SavePrefab, SaveStamp, CopyPosition, FindCommand],
            ],
        ),
        (
            "Map",
            vec![
                vec![FindMap, NextMap, CloseMap, ReopenMap],
                vec![DuplicateMap, RenameMap, ResizeMap, DeleteMap],
                vec![AddTileset, EditTileset, RemoveTileset, ReloadImages],
                vec![PreviousTileset, NextTileset],
            ],
        ),
        ("Tools", vec![all(|action| matches!(action, Tool(_))), vec![Random, MarkBody]]),
        (
            "Layer",
            vec![
                all(|action| matches!(action, AddLayer(_))),
                vec![DuplicateLayer, MergeLayer, GroupLayer, UngroupLayers, RenameLayer, DeleteLayer],
                vec![CopyToLayer, MoveToLayer, LayerToCollision],
                vec![RaiseLayer, LowerLayer, LayerAbove, LayerBelow],
                vec![HideLayer, HideOtherLayers, LockLayer, LockOtherLayers, DimOthers, Solo],
            ],
        ),
        (
            "View",
            vec![
                vec![ZoomIn, ZoomOut, ActualSize, Fit, GoTo],
                vec![Orbit, Grid, Unlit, Wipe, Draft],
                all(|action| matches!(action, Overlay(_))),
                vec![Play, Walk],
            ],
        ),
        (
            "Window",
            vec![all(|action| matches!(action, Panel(_))), vec![HidePanels, ResetLayout, RestartGraphics]],
        ),
        (
            "Options",
            vec![
                vec![Shortcuts, WheelScrolls, RightErases, OwnDialogs],
                vec![LightTheme],
                all(|action| matches!(action, ScaleInterface(_))),
            ],
        ),
    ]
}

pub fn show(ui: &mut Ui, studio: &mut Studio, dock: &Dock) {
    for (title, groups) in menus() {
        ui.menu_button(title, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let room = ui.ctx().content_rect().height() - 48.0;
            ui.set_max_height(room);
            egui::ScrollArea::vertical().max_height(room).show(ui, |ui| {
                for (index, group) in groups.into_iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for action in group {
                        item(ui, studio, Some(dock), action);
                        if action == Action::Open {
                            recent(ui, studio);
                        }
                    }
                }
            });
        });
    }
}

fn recent(ui: &mut Ui, studio: &mut Studio) {
    let menu = ui.menu_button(
        (icons::ICON_CHECK.rich_text().color(egui::Color32::TRANSPARENT), "Open Recent"),
        |ui| {
            if studio.preferences.recent.is_empty() {
                ui.weak("Projects that you open or save are listed here");
            }
            for path in studio.preferences.recent.clone() {
                if ui.button(path.display().to_string()).clicked() {
                    studio.leave(ui.ctx(), super::files::Leaving::Open(Some(path)));
                }
            }
        },
    );
    super::theme::name_widget(&menu.response, "Open Recent");
}

pub fn item(ui: &mut Ui, studio: &mut Studio, dock: Option<&Dock>, action: Action) {
    let session = &studio.session;
    let step = matches!(action, Action::Undo | Action::Redo)
        .then(|| session.workspace.next_step(session.map_name(), action == Action::Undo));
    let name = step
        .flatten()
        .map_or(action.entry().name.into(), |step| format!("{} {}", action.entry().name, step.label));
    // A clear tick keeps the names in line.
    let tick = icons::ICON_CHECK.rich_text();
    let tick =
        if action.is_on(studio, dock) == Some(true) { tick } else { tick.color(egui::Color32::TRANSPARENT) };
    let button = Button::new((tick, name.as_str()))
        .shortcut_text(action.shortcut(ui.ctx(), &studio.preferences).unwrap_or_default());
    let response = ui.add_enabled(action.is_enabled(studio), button);
    super::theme::name_widget(&response, &name);
    if response.clicked() {
        studio.requested.push(action);
    }
}
