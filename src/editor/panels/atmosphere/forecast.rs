//! The forecast as a calendar. Each row is one eight-day lunar cycle.

use egui::{Align2, Color32, FontId, Sense, Stroke, Ui, vec2};
use egui_material_icons::icons;

use crate::editor::panels::form_panel::FormPanel;
use crate::editor::viewport::clock::Clock;
use crate::editor::widgets::moon::moon;
use crate::editor::widgets::theme;
use crate::world::atmosphere::calendar;

const DAYS: (i64, i64) = (8, 4);

pub fn calendar(ui: &mut Ui, panel: &mut FormPanel, clock: &mut Clock) {
    let (forecast, today) = (&panel.session.atmosphere().forecast, clock.moment.day);
    let page = DAYS.0 * DAYS.1;
    let (first, mut chosen) = (today.div_euclid(page) * page, None);
    // Each weather front gets a hue that is far from the hues of its neighbours in the list.
    let hue = |name: &str| {
        forecast.fronts.iter().position(|front| front.weather == name).unwrap_or(0) as f32 * 0.382 + 0.58
    };
    let color = |name: &str| Color32::from(egui::ecolor::Hsva::new(hue(name).fract(), 0.7, 0.16, 1.0));
    ui.horizontal(|ui| {
        for (icon, name, step) in [
            (icons::ICON_CHEVRON_LEFT, "Earlier days", -page),
            (icons::ICON_CHEVRON_RIGHT, "Later days", page),
        ] {
            chosen =
                chosen.or(theme::icon_button(ui, icon, name, None, false).clicked().then_some(first + step));
        }
        ui.weak(format!("Days {first} to {}", first + page - 1));
    });
    let size = vec2(ui.available_width() / DAYS.0 as f32, 34.0);
    let (heads, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    (0..DAYS.0).for_each(|day| {
        moon(ui.painter(), heads.left_center() + vec2((day as f32 + 0.5) * size.x, 0.0), 5.0, day)
    });
    let (grid, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), size.y * DAYS.1 as f32), Sense::hover());
    let mut names = Vec::new();
    for (step, day) in (0..page).map(|step| (step, first + step)) {
        let rect = egui::Rect::from_min_size(
            grid.min + vec2((step % DAYS.0) as f32, (step / DAYS.0) as f32) * size,
            size,
        )
        .shrink(1.0);
        let (front, event) =
            (calendar::front(forecast, day).unwrap_or("No weather"), calendar::night_event(forecast, day));
        names.extend((!names.contains(&front)).then_some(front));
        let words = format!(
            "Day {day}: {front}{}",
            event.map(|event| format!(", then {event} at night")).unwrap_or_default()
        );
        let cell = ui.interact(rect, ui.scope_id().with(step), Sense::CLICK).on_hover_text(&words);
        theme::name_area(&cell, &words);
        let painter = ui.painter();
        painter.rect(
            rect,
            3,
            color(front),
            Stroke::new(if day == today { 2.0 } else { 0.0 }, theme::ACCENT),
            egui::StrokeKind::Inside,
        );
        painter.text(
            rect.center_top() + vec2(0.0, 2.0),
            Align2::CENTER_TOP,
            day,
            FontId::proportional(11.0),
            Color32::WHITE,
        );
        if event.is_some() {
            let star = icons::ICON_AUTO_AWESOME;
            painter.text(
                rect.center_bottom(),
                Align2::CENTER_BOTTOM,
                star.codepoint,
                FontId::new(14.0, star.font_family()),
                theme::WARNING,
            );
        }
        chosen = chosen.or(cell.clicked().then_some(day));
    }
    ui.horizontal_wrapped(|ui| {
        for name in names {
            ui.add(
                egui::Label::new(
                    egui::RichText::new(format!(" {name} "))
                        .small()
                        .color(Color32::WHITE)
                        .background_color(color(name)),
                )
                .extend(),
            );
        }
    });
    if let Some(day) = chosen {
        let day = day.clamp(-1_000_000, 1_000_000) as i32;
        let set = clock.set_start(panel.session, "Go to a day of the forecast", |start| {
            (start.day, start.forecast) = (day, true)
        });
        panel.commands.check(set);
    }
}
