//! The colour wheels, and the settings of the look in use.

use egui::{Sense, Ui, vec2};
use egui_material_icons::icons;
use glam::Vec3;

use super::{image_row, part};
use crate::edit::atmosphere::add_grade_key;
use crate::editor::files::Purpose;
use crate::editor::form::keys::{self, KeyEvent, hour_at, x_of};
use crate::editor::form::{self, wheel};
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::atmosphere::names::same_name;
use crate::model::atmosphere::post::Grade;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::world::atmosphere::calendar;
use crate::world::atmosphere::environment::grade_at;

/// Which of the grades that add up is being edited.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Hour,
    Night,
    Weather,
}

/// One grade of an atmosphere.
#[derive(Clone, Copy)]
enum Target {
    Key(usize),
    Night,
    Weather(usize),
}

impl Target {
    fn of(self, atmosphere: &Atmosphere) -> &Grade {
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

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let look = studio.session.atmosphere().look;
    if look == Look::Art {
        return theme::empty(ui, "The art look is not graded. Choose another above the viewport.");
    }
    let (atmosphere, state) = (studio.session.atmosphere(), &mut studio.panels.atmosphere.grade);
    let weather = calendar::weathers(atmosphere, &studio.clock.moment).last().map_or("", |(name, _)| name);
    ui.horizontal_wrapped(|ui| {
        ui.selectable_value(state, State::Hour, "By hour").on_hover_text("Keys through the day.");
        ui.selectable_value(state, State::Night, "At night")
            .on_hover_text("Added as far as the night shows.");
        ui.selectable_value(state, State::Weather, format!("In {weather}"))
            .on_hover_text("Added while the timeline's weather holds.");
    });
    let target = match *state {
        State::Hour => key_lane(ui, studio).map(Target::Key),
        State::Night => Some(Target::Night),
        State::Weather => {
            atmosphere.weathers.iter().position(|own| same_name(&own.name, weather)).map(Target::Weather)
        }
    };
    let mut grade = target.map_or_else(
        || grade_at(studio.session.atmosphere(), studio.clock.moment.hour),
        |target| target.of(studio.session.atmosphere()).clone(),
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
    let typed = studio
        .forms
        .show(ui, &grade, studio.session.atmosphere())
        .map(|changed| (changed.label, changed.value));
    if let Some((label, grade)) = turned.map(|label| (label, grade)).or(typed) {
        let is_by_hour = studio.panels.atmosphere.grade == State::Hour;
        studio.session.change_atmosphere(&label, |atmosphere| match target {
            Some(target) => target.store(atmosphere, grade),
            // Between keys, the first change makes one.
            None if is_by_hour => atmosphere
                .grades
                .insert(atmosphere.grades.iter().take_while(|key| key.hour <= grade.hour).count(), grade),
            None => {}
        });
    }
    form::section(ui, &format!("Effects of the {look:?} look"), "Each look has its own.", true, |ui| {
        let lut = studio.session.atmosphere().settings(look).lut.clone();
        part(
            ui,
            studio,
            |all| all.settings(look),
            |all, new| *all.settings_mut(look) = new,
            Some(Atmosphere::standard().settings(look)),
            |key| key != "lutStrength" || lut.is_some(),
        );
        if image_row(ui, studio, "Look-up table", lut.as_deref(), Purpose::Lut) {
            studio.session.change_atmosphere("Remove look-up table", |all| all.settings_mut(look).lut = None);
        }
    });
}

/// The day's keys, over what they do to a mid grey. It gives the key at the hour that shows, if there is one.
fn key_lane(ui: &mut Ui, studio: &mut Studio) -> Option<usize> {
    /// The tints are too slight to see in a strip, unless they are multiplied by this.
    const EXAGGERATION: f32 = 5.0;
    let (session, hour) = (&mut studio.session, &mut studio.clock.moment.hour);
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
                add_grade_key(session, *hour);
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
                add_grade_key(session, *hour);
            }
            Some(KeyEvent::Move(index, to)) => {
                *hour = hour_at(rect, to);
                session.change_atmosphere("Move grade key", |all| all.grades[index].hour = *hour);
            }
            Some(KeyEvent::Delete(index)) => {
                session.change_atmosphere("Delete grade key", |all| drop(all.grades.remove(index)))
            }
        }
    });
    // A key can only be held still while the hour is.
    if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.clip_rect()) {
        studio.clock.playing = false;
    }
    at_hour(session.atmosphere(), *hour)
}
