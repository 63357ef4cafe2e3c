//! The hour and the weather. Setting them edits the moment that the map starts at.

use egui::{Align2, Color32, DragValue, FontId, Mesh, Rect, Sense, Stroke, Ui, pos2, vec2};
use egui_material_icons::icons;

use crate::editor::action::Action;
use crate::editor::studio::Studio;
use crate::editor::{theme, toolbar};
use crate::model::atmosphere::Atmosphere;
use crate::model::curve::DAY_HOURS;
use crate::world::environment::Environment;
use crate::world::moment::{Moment, parse_hour};

const STRIP_HEIGHT: f32 = 30.0;
/// Dragging sets the hour to the nearest five minutes.
const STEPS_AN_HOUR: f32 = 12.0;

fn clock_face(hour: f64) -> String {
    let minutes = (hour * 60.0).round() as u32;
    format!("{:02}:{:02}", minutes / 60 % 24, minutes % 60)
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    let Moment { mut hour, mut weather, .. } = studio.clock.moment.clone();
    let mut label = None;
    ui.horizontal(|ui| {
        toolbar::action_button(ui, studio, Action::Play);
        ui.add_enabled_ui(!studio.clock.is_at_start(), |ui| {
            if theme::icon_button(
                ui,
                icons::ICON_SKIP_PREVIOUS,
                "Back to the map's starting moment",
                None,
                false,
            )
            .clicked()
            {
                studio.clock.rewind();
            }
        });
        let field = DragValue::new(&mut hour).range(0.0..=DAY_HOURS).speed(0.05).update_while_editing(false);
        let field = ui.add(
            field
                .custom_formatter(|hour, _| clock_face(hour))
                .custom_parser(|text| parse_hour(text).map(f64::from)),
        );
        theme::name_widget(&field, "Hour");
        if field.on_hover_text("The hour. It is saved as the hour that the map starts at.").changed() {
            label = Some("Set hour");
        }
        let atmosphere = studio.desk.project().atmosphere_of(studio.desk.map());
        let list =
            egui::ComboBox::from_id_salt("weather").width(104.0).selected_text(&weather).show_ui(ui, |ui| {
                for known in &atmosphere.weathers {
                    if ui.selectable_value(&mut weather, known.name.clone(), &known.name).clicked() {
                        label = Some("Set weather");
                    }
                }
            });
        theme::name_widget(&list.response, "Weather");
        if let Some(dragged) = strip(ui, atmosphere, &studio.clock.moment) {
            (hour, label) = (dragged, Some("Set hour"));
        }
    });
    if let Some(label) = label {
        studio.desk.change_settings(label, |settings| {
            (settings.start.hour, settings.start.weather) = (hour.rem_euclid(DAY_HOURS), weather)
        });
        studio.clock.follow(studio.desk.map());
        studio.clock.rewind();
    }
}

/// The day in its own sky colours. It gives the hour that is being dragged to.
fn strip(ui: &mut Ui, atmosphere: &Atmosphere, moment: &Moment) -> Option<f32> {
    const SLICES: u32 = 96;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width().max(1.0), STRIP_HEIGHT), Sense::DRAG | Sense::CLICK);
    theme::name_area(&response, "Day");
    let x_of = |hour: f32| rect.left() + rect.width() * hour / DAY_HOURS;
    let mut mesh = Mesh::default();
    for slice in 0..=SLICES {
        let hour = DAY_HOURS * slice as f32 / SLICES as f32;
        let [red, green, blue] = (Environment::at(atmosphere, &Moment { hour, ..moment.clone() }).sky
            * 255.0)
            .to_array()
            .map(|channel| channel as u8);
        for y in [rect.top(), rect.bottom()] {
            mesh.colored_vertex(pos2(x_of(hour), y), Color32::from_rgb(red, green, blue));
        }
        if let Some(last) = (2 * slice).checked_sub(2) {
            mesh.add_triangle(last, last + 1, last + 2);
            mesh.add_triangle(last + 1, last + 2, last + 3);
        }
    }
    let painter = ui.painter();
    painter.add(mesh);
    for hour in 1..DAY_HOURS as u32 {
        let (x, is_named) = (x_of(hour as f32), hour % 3 == 0);
        painter.vline(
            x,
            rect.bottom() - if is_named { 7.0 } else { 4.0 }..=rect.bottom(),
            Stroke::new(1.0, Color32::from_white_alpha(140)),
        );
        if is_named {
            painter.text(
                pos2(x, rect.top() + 5.0),
                Align2::CENTER_TOP,
                hour,
                FontId::proportional(11.0),
                Color32::WHITE,
            );
        }
    }
    let head =
        Rect::from_center_size(pos2(x_of(moment.hour), rect.center().y), vec2(4.0, STRIP_HEIGHT + 4.0));
    painter.rect(head, 2, theme::ACCENT, Stroke::new(1.0, theme::SHADE), egui::StrokeKind::Outside);
    let along = (response.interact_pointer_pos()?.x - rect.left()) / rect.width();
    Some(
        (along * DAY_HOURS * STEPS_AN_HOUR).round().clamp(0.0, DAY_HOURS * STEPS_AN_HOUR - 1.0)
            / STEPS_AN_HOUR,
    )
}
