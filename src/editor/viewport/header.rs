//! The row of controls above a viewport: view toggles, the look and the camera angles.

use egui::{ComboBox, DragValue, Ui};

use super::judging::preview::{Comparison, PreviewSettings, Remembered};
use super::view_state::ViewState;
use crate::edit::operations::atmosphere;
use crate::edit::operations::lighting::atmospheres::title;
use crate::edit::session::EditSession;
use crate::editor::commands::command::Command;
use crate::editor::commands::queue::Commands;
use crate::editor::widgets::form::words;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::library::Entry;
use crate::world::atmosphere::moment::{clock_face, parse_hour};
use crate::world::scene::DebugView;
use crate::world::view::camera::{FIELD_OF_VIEW_RANGE, Orbit, PITCH_RANGE};

const PRESETS: [(&str, Orbit); 3] =
    [("Overhead", Orbit::CLASSIC), ("Tilted", Orbit::DS), ("Corner", Orbit::FREE)];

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
        for command in [Command::Walk, Command::Grid, Command::Fit] {
            is_clicked |= commands.button(ui, command);
        }
        let preview = &mut view.viewports[index].preview;
        is_clicked |= commands.toggle_button(ui, Command::Unlit, preview.look == Some(Look::Art));
        is_clicked |= commands.toggle_button(ui, Command::Wipe, preview.wipe > 0.0);
        if preview.wipe > 0.0 {
            comparison(ui, session, preview);
        }
        is_clicked |= commands.toggle_button(ui, Command::FalseColor, preview.false_color);
        is_clicked |= commands.button(ui, Command::ProbeLight);
        look(ui, session, preview, commands);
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

/// Draws the list of looks and debug views. They apply to this viewport alone.
fn look(ui: &mut Ui, session: &mut EditSession, preview: &mut PreviewSettings, commands: &mut Commands) {
    let of_game = session.atmosphere().look;
    let current = preview.look.unwrap_or(of_game);
    let shown = preview.debug.map_or(format!("{current:?}"), |view| words(&format!("{view:?}")));
    let list =
        ComboBox::from_id_salt("look").width(64.0).height(400.0).selected_text(shown).show_ui(ui, |ui| {
            for (own, help) in [
                (Look::Art, "The source pixels, unlit."),
                (Look::Classic, "An ambient tint with light pools, as Rift draws."),
                (Look::Lit, "Sun, lamps and bounce light, with shadows."),
            ] {
                if ui
                    .selectable_label(own == current && preview.debug.is_none(), format!("{own:?}"))
                    .on_hover_text(help)
                    .clicked()
                {
                    (preview.look, preview.debug) = (Some(own).filter(|own| *own != of_game), None);
                }
            }
            ui.separator();
            ui.weak("Debug views");
            for view in DebugView::ALL {
                ui.selectable_value(&mut preview.debug, Some(view), words(&format!("{view:?}")))
                    .on_hover_text(view.help());
            }
        });
    theme::name_widget(
        &list.response.on_hover_text(format!("This viewport's look. The game's is {of_game:?}.")),
        "Look",
    );
    let help = format!("The game draws the {of_game:?} look. Save this one in the atmosphere instead.");
    if current != of_game && current != Look::Art && ui.button("Use in Game").on_hover_text(help).clicked() {
        commands.check(
            session.edit("Set look", |transaction| atmosphere::update(transaction, |own| own.look = current)),
        );
        preview.look = None;
    }
}

/// Draws the list of what can show to the left of the wipe.
fn comparison(ui: &mut Ui, session: &mut EditSession, preview: &mut PreviewSettings) {
    let shown = match &preview.comparison {
        Comparison::Hour(_) => "Another hour".into(),
        other => other.captions(0.0).into_iter().next().unwrap_or_default(),
    };
    let list = ComboBox::from_id_salt("comparison").width(92.0).height(440.0).selected_text(shown).show_ui(
        ui,
        |ui| {
            if ui
                .button("No effects")
                .on_hover_text("The picture without its grade and its effects.")
                .clicked()
            {
                preview.comparison = Comparison::NoEffects;
            }
            if ui.button("Another hour").clicked() {
                preview.comparison = Comparison::Hour((session.map().settings.start.hour + 12.0) % DAY_HOURS);
            }
            if ui
                .button("The map as it is now")
                .on_hover_text("Keep this state on the left, and go on editing.")
                .clicked()
            {
                preview.comparison = Comparison::Remembered(Remembered::new(session));
            }
            ui.separator();
            if let Some((name, atmosphere)) = atmospheres(ui, "Another atmosphere", session) {
                preview.comparison = Comparison::Atmosphere(name, atmosphere);
            }
            if let Some((name, atmosphere)) = atmospheres(ui, "Another grade", session) {
                preview.comparison = Comparison::Grade(name, atmosphere);
            }
        },
    );
    theme::name_widget(&list.response.on_hover_text("What shows to the left of the wipe"), "Compare with");
    if let Comparison::Hour(hour) = &mut preview.comparison {
        let field = DragValue::new(hour)
            .range(0.0..=23.99)
            .speed(0.05)
            .custom_formatter(|hour, _| clock_face(hour as f32));
        theme::name_widget(
            &ui.add(field.custom_parser(|text| parse_hour(text).map(f64::from))),
            "Compared hour",
        );
    }
}

/// Draws a submenu of the project's atmospheres and the library's. Returns the one that was clicked, with its name.
fn atmospheres(ui: &mut Ui, heading: &str, session: &mut EditSession) -> Option<(String, Box<Atmosphere>)> {
    let menu = ui.menu_button(heading, |ui| {
        let files = session.workspace.loaded().atmosphere_names();
        let file = files.iter().filter(|file| ui.button(title(file)).clicked()).last();
        ui.separator();
        let entry = Entry::all()
            .iter()
            .filter(|entry| ui.button(&entry.name).on_hover_text(&entry.about).clicked())
            .last();
        let own = file.and_then(|file| {
            let atmosphere = session.edit("", |transaction| Ok(transaction.load_atmosphere(file)?.clone()));
            Some((title(file).to_owned(), atmosphere.ok()?.into()))
        });
        own.or(entry.map(|entry| (entry.name.clone(), entry.atmosphere().into())))
    });
    menu.inner.flatten()
}

fn angles(ui: &mut Ui, orbit: &mut Orbit) {
    let current = PRESETS.iter().find(|(_, preset)| preset == orbit).map_or("Custom", |(name, _)| name);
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
