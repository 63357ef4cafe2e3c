//! The Grade page: the colour wheels, and the settings of the current look.

use egui::{Sense, Ui, vec2};
use egui_material_icons::icons;
use glam::Vec3;

use super::section::part;
use crate::edit::operations::atmosphere;
use crate::editor::commands::path_purpose::PathPurpose;
use crate::editor::commands::request::Request;
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::viewport::clock::Clock;
use crate::editor::widgets::form::keys::{self, KeyEvent, hour_at, x_of};
use crate::editor::widgets::form::{self, wheel};
use crate::editor::widgets::theme;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::names::same_name;
use crate::model::atmosphere::post::Grade;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::world::atmosphere::environment::grade_at;

/// Which of the three combined grades is being edited.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Hour,
    Night,
    Weather,
}

/// Identifies one grade in an atmosphere.
#[derive(Clone, Copy)]
enum Target {
    Key(usize),
    Night,
    Weather(usize),
}

impl Target {
    fn get(self, atmosphere: &Atmosphere) -> &Grade {
        match self {
            Self::Key(index) => &atmosphere.grades[index],
            Self::Night => &atmosphere.night_grade,
            Self::Weather(index) => &atmosphere.weathers[index].grade,
        }
    }

    fn store(self, atmosphere: &mut Atmosphere, grade: Grade) {
        match self {
            Self::Key(index) => atmosphere.grades[index] = grade,
            Self::Night => atmosphere.night_grade = grade,
            Self::Weather(index) => atmosphere.weathers[index].grade = grade,
        }
    }
}

pub fn show(ui: &mut Ui, state: &mut State, panel: &mut FormPanel, clock: &mut Clock) {
    let look = panel.session.atmosphere().look;
    if look == Look::Art {
        return theme::empty(ui, "The art look is not graded. Choose another above.");
    }
    let atmosphere = panel.session.atmosphere();
    let weather = clock.moment.weathers(atmosphere).last().map_or("", |(name, _)| name);
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(state, State::Hour, "By hour").on_hover_text("Keys through the day.");
        ui.selectable_value(state, State::Night, "At night")
            .on_hover_text("This grade is blended in as night falls.");
        ui.selectable_value(state, State::Weather, "By weather")
            .on_hover_text(format!("This grade is added while the timeline's weather, {weather}, holds."));
    });
    let target = match *state {
        State::Hour => key_lane(ui, panel, clock).map(Target::Key),
        State::Night => Some(Target::Night),
        State::Weather => {
            atmosphere.weathers.iter().position(|own| same_name(&own.name, weather)).map(Target::Weather)
        }
    };
    let mut grade = target.map_or_else(
        || grade_at(panel.session.atmosphere(), clock.moment.hour),
        |target| target.get(panel.session.atmosphere()).clone(),
    );
    let turned = ui.columns(3, |columns| {
        let parts = [
            ("Lift", &mut grade.lift, 0.0, 0.12),
            ("Gamma", &mut grade.gamma, 1.0, 0.3),
            ("Gain", &mut grade.gain, 1.0, 0.35),
        ];
        let wheels = columns.iter_mut().zip(parts).filter_map(|(ui, (name, value, neutral, reach))| {
            wheel::show(ui, name, value, neutral, reach).then_some(name)
        });
        wheels.last().map(|name| format!("Set {}", name.to_lowercase()))
    });
    let typed = panel
        .forms
        .show(ui, &grade, panel.session.atmosphere())
        .map(|changed| (changed.label, changed.value));
    if let Some((label, grade)) = turned.map(|label| (label, grade)).or(typed) {
        let is_by_hour = *state == State::Hour;
        panel.edit_live(&label, |transaction| match target {
            Some(target) => atmosphere::update(transaction, |all| target.store(all, grade)),
            // If the current hour has no key, the first change inserts a key.
            None if is_by_hour => atmosphere::insert_grade_key(transaction, grade),
            None => Ok(()),
        });
    }
    if ui
        .button("Match a Picture…")
        .on_hover_text("Grade this hour so that the viewport takes a picture's tones and colours.")
        .clicked()
    {
        panel.commands.request(Request::ChoosePath(PathPurpose::Reference));
    }
    form::section(ui, &format!("Effects of the {look:?} look"), "Each look has its own.", true, |ui| {
        let lut = panel.session.atmosphere().settings(look).lut.clone();
        part(
            ui,
            panel,
            |all| all.settings(look),
            |all, new| *all.settings_mut(look) = new,
            Some(Atmosphere::standard().settings(look)),
            |key| key != "lutStrength" || lut.is_some(),
        );
        if panel.image_row(ui, "Look-up table", lut.as_deref(), PathPurpose::Lut) {
            panel.edit("Remove look-up table", |transaction| {
                atmosphere::update(transaction, |all| all.settings_mut(look).lut = None)
            });
        }
    });
}

/// Draws the day's grade keys over a strip that shows their effect on mid grey. Returns the index of the
/// key at the current hour, if there is one.
fn key_lane(ui: &mut Ui, panel: &mut FormPanel, clock: &mut Clock) -> Option<usize> {
    /// The factor by which the strip multiplies the tints, which would otherwise be too slight to see.
    const EXAGGERATION: f32 = 5.0;
    let FormPanel { session, commands, .. } = panel;
    let hour = &mut clock.moment.hour;
    let at_hour = |atmosphere: &Atmosphere, hour: f32| {
        atmosphere.grades.iter().position(|key| (key.hour % DAY_HOURS - hour).abs() < 0.01)
    };
    let grey = |grade: &Grade| {
        theme::color(
            0.4 + EXAGGERATION
                * ((0.5 * Vec3::from(grade.gain) + Vec3::from(grade.lift)) - 0.5
                    + 0.35 * (Vec3::from(grade.gamma) - 1.0)),
        )
    };
    ui.horizontal(|ui| {
        ui.add_enabled_ui(at_hour(session.atmosphere(), *hour).is_none(), |ui| {
            if theme::icon_button(ui, icons::ICON_ADD, "Add a grade key at this hour", None, false).clicked()
            {
                commands.check(
                    session
                        .edit("Add grade key", |transaction| atmosphere::add_grade_key(transaction, *hour)),
                );
            }
        });
        let (rect, lane) =
            ui.allocate_exact_size(vec2(ui.available_width() - 6.0, keys::LANE_HEIGHT + 4.0), Sense::CLICK);
        keys::gradient(ui, rect, |hour| grey(&grade_at(session.atmosphere(), hour)));
        ui.painter().vline(x_of(rect, *hour), rect.y_range(), egui::Stroke::new(2.0, theme::ACCENT));
        let shown = session.atmosphere().grades.iter().map(|key| (key.hour, rect.center().y, grey(key)));
        match keys::show(
            ui,
            &lane.on_hover_text(keys::ADVICE),
            "Grade",
            shown,
            at_hour(session.atmosphere(), *hour),
        ) {
            None => {}
            Some(KeyEvent::Select(index)) => *hour = session.atmosphere().grades[index].hour % DAY_HOURS,
            Some(KeyEvent::Add(at)) => {
                *hour = hour_at(rect, at);
                commands.check(
                    session
                        .edit("Add grade key", |transaction| atmosphere::add_grade_key(transaction, *hour)),
                );
            }
            Some(KeyEvent::Move(index, to)) => {
                *hour = hour_at(rect, to);
                let moved = Grade { hour: *hour, ..session.atmosphere().grades[index].clone() };
                commands.check(session.edit_live("Move grade key", |transaction| {
                    atmosphere::replace_grade_key(transaction, index, Some(moved))
                }));
            }
            Some(KeyEvent::Delete(index)) => {
                commands.check(session.edit("Delete grade key", |transaction| {
                    atmosphere::replace_grade_key(transaction, index, None)
                }));
            }
        }
    });
    // A press in the panel pauses the clock, because the key being edited depends on the current hour.
    if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.clip_rect()) {
        clock.playing = false;
    }
    at_hour(session.atmosphere(), *hour)
}
