//! The row of controls above a viewport: view toggles, the look and the camera angles.

use egui::{ComboBox, DragValue, Ui};

use super::view_state::ViewState;
use crate::edit::operations::atmosphere;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Look;
use crate::world::scene::DebugView;
use crate::world::scene::Options;
use crate::world::view::camera::{FIELD_OF_VIEW_RANGE, Orbit, PITCH_RANGE};

const PRESETS: [(&str, Orbit); 3] = [("Classic", Orbit::CLASSIC), ("DS", Orbit::DS), ("Free", Orbit::FREE)];

pub fn show(
    ui: &mut Ui,
    session: &mut EditSession,
    view: &mut ViewState,
    commands: &mut Commands,
    index: usize,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut is_clicked = false;
        for command in [Command::Walk, Command::Grid, Command::Fit, Command::Unlit, Command::Wipe] {
            is_clicked |= commands.button(ui, command);
        }
        look(ui, session, &mut view.options, commands);
        is_clicked |= commands.toggle_button(ui, Command::Orbit, view.viewports[index].is_3d());
        // The commands act on the active viewport, so a click here makes this one active.
        if is_clicked {
            view.active = index;
        }
        if let Some(orbit) = &mut view.viewports[index].camera.orbit {
            angles(ui, orbit);
        }
    });
}

/// Draws the list of looks and debug views. The look is stored in the atmosphere, so that the game
/// matches the viewport.
fn look(ui: &mut Ui, session: &mut EditSession, options: &mut Options, commands: &mut Commands) {
    let (current, debug) = (session.atmosphere().look, &mut options.debug);
    let (mut look, mut has_chosen) = (current, false);
    let shown = debug.map_or(format!("{look:?}"), |view| format!("{view:?}"));
    let list =
        ComboBox::from_id_salt("look").width(64.0).height(400.0).selected_text(shown).show_ui(ui, |ui| {
            for (own, help) in [
                (Look::Art, "The source pixels, unlit."),
                (Look::Classic, "An ambient tint with light pools, as Rift draws."),
                (Look::Lit, "Sun, lamps and bounce light, with shadows."),
            ] {
                if ui
                    .selectable_label(own == current && debug.is_none(), format!("{own:?}"))
                    .on_hover_text(help)
                    .clicked()
                {
                    (look, *debug, has_chosen) = (own, None, true);
                }
            }
            ui.separator();
            ui.weak("Debug views");
            for view in DebugView::ALL {
                ui.selectable_value(debug, Some(view), format!("{view:?}")).on_hover_text(view.help());
            }
        });
    options.look.take_if(|_| has_chosen);
    theme::name_widget(&list.response.on_hover_text("The look. It is saved in the atmosphere."), "Look");
    if look != current {
        commands.check(session.edit("Set look", |transaction| {
            atmosphere::update(transaction, |atmosphere| atmosphere.look = look)
        }));
    }
}

fn angles(ui: &mut Ui, orbit: &mut Orbit) {
    let current = PRESETS.iter().find(|(_, preset)| preset == orbit).map_or("Free", |(name, _)| name);
    let list = ComboBox::from_id_salt("preset")
        .width(64.0)
        .selected_text(current)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .show_ui(ui, |ui| {
            for (name, preset) in PRESETS {
                if ui.selectable_label(name == current, name).clicked() {
                    *orbit = preset;
                    ui.close();
                }
            }
            ui.separator();
            ui.checkbox(&mut orbit.perspective, "Perspective");
            for (name, field) in [
                (
                    "Field of view",
                    DragValue::new(&mut orbit.field_of_view)
                        .range(FIELD_OF_VIEW_RANGE.0..=FIELD_OF_VIEW_RANGE.1)
                        .speed(0.2)
                        .suffix("°"),
                ),
                ("Lens shift right", DragValue::new(&mut orbit.lens_shift.x).range(-1.0..=1.0).speed(0.01)),
                ("Lens shift up", DragValue::new(&mut orbit.lens_shift.y).range(-1.0..=1.0).speed(0.01)),
            ] {
                ui.horizontal(|ui| {
                    theme::name_widget(&ui.add(field), name);
                    ui.label(name);
                });
            }
        });
    theme::name_widget(&list.response, "Camera");
    let Orbit { mut yaw, mut pitch, .. } = *orbit;
    for (name, field) in [
        ("Yaw", DragValue::new(&mut yaw).range(-360.0..=360.0)),
        ("Pitch", DragValue::new(&mut pitch).range(PITCH_RANGE.0..=PITCH_RANGE.1)),
    ] {
        let field = ui.add(
            field
                .speed(0.5)
                .suffix("°")
                .custom_formatter(|degrees, _| format!("{degrees:.0}"))
                .update_while_editing(false),
        );
        theme::name_widget(
            &field.on_hover_text(format!(
                "{name}. To orbit, drag in the view with Alt, or with Shift and the middle button."
            )),
            name,
        );
    }
    *orbit = orbit.at(yaw, pitch);
}
