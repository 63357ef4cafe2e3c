//! The tools, and the options of the one in hand.

use egui::{DragValue, Ui};
use egui_material_icons::icons;

use super::action::{Action, TABLE};
use super::studio::Studio;
use super::theme;
use crate::edit::paint::{Brushes, ELEVATION_RANGE, ElevationMode, Form, Paint};
use crate::edit::toolbox::ToolKind;
use crate::model::cell::{ElevationRole, Stance};
use crate::model::light::RADIUS_RANGE;

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    egui::ScrollArea::horizontal().show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            [Action::Save, Action::Undo, Action::Redo]
                .into_iter()
                .for_each(|action| action_button(ui, studio, action));
            for action in TABLE.iter().map(|entry| entry.action) {
                let Action::Tool(kind) = action else { continue };
                // Tiles, depth, height, walking and light each start a group.
                if matches!(
                    kind,
                    ToolKind::Stamp
                        | ToolKind::Light
                        | ToolKind::Area(Paint::Stance | Paint::Elevation | Paint::Collision)
                ) {
                    ui.separator();
                }
                action_button(ui, studio, action);
            }
            ui.separator();
            ui.add_space(6.0);
            options(ui, studio);
        });
    });
}

/// The icon button of a command.
pub fn action_button(ui: &mut Ui, studio: &mut Studio, action: Action) {
    let (entry, is_on) = (action.entry(), action.is_on(studio, None) == Some(true));
    let icon = if action == Action::Play && is_on {
        icons::ICON_PAUSE
    } else {
        entry.icon.unwrap_or(icons::ICON_CIRCLE)
    };
    ui.add_enabled_ui(action.is_enabled(studio), |ui| {
        if theme::icon_button(ui, icon, entry.name, action.shortcut(ui.ctx()), is_on).clicked() {
            studio.requested.push(action);
        }
    });
}

fn options(ui: &mut Ui, studio: &mut Studio) {
    let brushes = &mut studio.desk.brushes;
    match studio.toolbox.kind() {
        ToolKind::Stamp | ToolKind::Area(Paint::Tiles) => {
            let actions = [
                Action::FlipStampX,
                Action::FlipStampY,
                Action::TurnStampBack,
                Action::TurnStamp,
                Action::MarkBody,
            ];
            actions.into_iter().for_each(|action| action_button(ui, studio, action));
        }
        ToolKind::Area(Paint::Erase) | ToolKind::Structure => {}
        ToolKind::Area(paint) => {
            for (form, icon, name) in [
                (Form::Freehand, icons::ICON_GESTURE, "Freehand"),
                (Form::Rectangle, icons::ICON_CROP_SQUARE, "Rectangle"),
                (Form::Flood, icons::ICON_WATER_DROP, "Flood"),
            ] {
                if theme::icon_button(ui, icon, name, None, brushes.form == form).clicked() {
                    brushes.form = form;
                }
            }
            ui.separator();
            brush_options(ui, brushes, paint);
        }
        ToolKind::Ramp => {
            ui.weak("With no high ground ahead, climb to ");
            height(ui, brushes);
            deck(ui, brushes);
        }
        ToolKind::Light => {
            ui.weak("New lights ");
            super::panels::lights::presets(ui, &mut studio.desk, false);
            let brushes = &mut studio.desk.brushes;
            let color = super::form::color_button(ui, &mut brushes.light.color.0);
            theme::name_widget(&color, "New light's colour");
            let radius = ui.add(
                DragValue::new(&mut brushes.light.radius)
                    .range(RADIUS_RANGE.0..=RADIUS_RANGE.1)
                    .suffix(" px"),
            );
            theme::name_widget(&radius.on_hover_text("How far a new light reaches"), "New light's radius");
        }
        ToolKind::Zone => {
            ui.weak("New zones ");
            let mut chosen = brushes.particle.clone();
            let list = egui::ComboBox::from_id_salt("particle").height(400.0).selected_text(&chosen).show_ui(
                ui,
                |ui| {
                    for name in studio.desk.atmosphere().names(crate::model::atmosphere::Named::Particle) {
                        ui.selectable_value(&mut chosen, name.into(), name);
                    }
                },
            );
            theme::name_widget(&list.response, "New zone's particles");
            studio.desk.brushes.particle = chosen;
        }
    }
}

fn brush_options(ui: &mut Ui, brushes: &mut Brushes, paint: Paint) {
    const INHERIT: &str = "As the tileset says.";
    match paint {
        Paint::Tiles | Paint::Erase => {}
        Paint::Stance => choices(
            ui,
            &mut brushes.stance,
            &[
                (Some(Stance::Flat), "Flat", "Lies on the ground."),
                (
                    Some(Stance::Prop),
                    "Prop",
                    "One tile that stands and turns toward the camera: a bush, a barrel.",
                ),
                (Some(Stance::Wall), "Wall", "One tile that stands and keeps to the grid: a fence."),
                (
                    Some(Stance::Structure),
                    "Structure",
                    "Stands on the lowest structure tile below it, as one wall. A tree or a house that is used again is better marked as a body.",
                ),
                (None, "Inherit", INHERIT),
            ],
        ),
        Paint::Sorting => {
            choices(
                ui,
                &mut brushes.sorting.sorted,
                &[
                    (Some(true), "Sorted", "Sorted with characters, by the lowest sorted tile below it."),
                    (Some(false), "Unsorted", "Drawn with its layer, even if it stands."),
                    (None, "Inherit", "Sorted whenever it stands."),
                ],
            );
            ui.separator();
            ui.checkbox(&mut brushes.sorting.covers, "Covers").on_hover_text(
                "Stays in front of a character until they are 8 px south of it, as a railing should.",
            );
        }
        Paint::Elevation => {
            choices(
                ui,
                &mut brushes.elevation_mode,
                &[
                    (ElevationMode::Set, "Set", "Paint this height."),
                    (ElevationMode::Raise, "Raise", "Add this height, once in each stroke."),
                    (ElevationMode::Lower, "Lower", "Take this height away, once in each stroke."),
                ],
            );
            height(ui, brushes);
            deck(ui, brushes);
            ui.separator();
            choices(
                ui,
                &mut brushes.role,
                &[
                    (ElevationRole::Raised, "Raised", "Tiles lie level at the height."),
                    (ElevationRole::Ramp, "Ramp", "Tiles slope between their neighbours."),
                    (
                        ElevationRole::Ground,
                        "Ground",
                        "The active layer's tiles stay at height 0, as a cliff face or the water under a bridge does.",
                    ),
                ],
            );
        }
        Paint::Collision => choices(
            ui,
            &mut brushes.collision,
            &[
                (Some(true), "Blocked", "Stops walkers. On a deck, it stops those on top."),
                (Some(false), "Free", "Lets walkers through, whatever its tiles say."),
                (None, "Inherit", INHERIT),
            ],
        ),
        Paint::Navigation => choices(
            ui,
            &mut brushes.navigation,
            &[(true, "Wander", "NPCs may walk here."), (false, "Keep off", "NPCs stay away.")],
        ),
        Paint::Corners => {
            ui.weak("No slipping round ");
            for (bit, name) in [(1, "NW"), (2, "NE"), (4, "SW"), (8, "SE")] {
                if ui
                    .selectable_label(brushes.corners & bit != 0, name)
                    .on_hover_text("A walker who catches this corner stops, instead of slipping past.")
                    .clicked()
                {
                    brushes.corners ^= bit;
                }
            }
        }
    }
}

fn height(ui: &mut Ui, brushes: &mut Brushes) {
    let field = ui.add(
        DragValue::new(&mut brushes.height)
            .range(ELEVATION_RANGE.0..=ELEVATION_RANGE.1)
            .speed(0.25)
            .suffix(" px"),
    );
    theme::name_widget(
        &field.on_hover_text("Height. A walker steps up or down 8 px at most."),
        "Brush height",
    );
}

fn deck(ui: &mut Ui, brushes: &mut Brushes) {
    ui.separator();
    choices(
        ui,
        &mut brushes.deck,
        &[
            (false, "Solid", "A terrace: it stops walkers from the side."),
            (true, "Deck", "A bridge: the ground goes on beneath it."),
        ],
    );
}

fn choices<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, choices: &[(T, &str, &str)]) {
    for (value, name, help) in choices {
        ui.selectable_value(current, *value, *name).on_hover_text(*help);
    }
}
