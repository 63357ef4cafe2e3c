//! An editor for a keyed curve over the hours of a day. Values run from 0 to 1 unless the parameter has a range.

use egui::{Align2, FontId, Pos2, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::keys::{self, KeyEvent, hour_at, x_of};
use crate::editor::widgets::theme;
use crate::model::atmosphere::curve::{Curve, DAY_HOURS};

const HEIGHT: f32 = 64.0;

/// Draws the curve editor. Returns the new curve if the designer changed it.
pub fn show(ui: &mut Ui, name: &str, old: &Curve, (low, high): (f64, f64)) -> Option<Curve> {
    const STEPS: u16 = 192;
    let (outer, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let rect = outer.shrink(7.0);
    let area = ui.interact(rect, ui.scope_id().with(name), Sense::CLICK).on_hover_text(keys::ADVICE);
    let (low, span) = if high.is_finite() { (low as f32, (high - low) as f32) } else { (0.0, 1.0) };
    let y_of = |value: f32| rect.bottom() - rect.height() * ((value - low) / span).clamp(0.0, 1.0);
    let painter = ui.painter();
    painter.rect_filled(outer, 3, theme::CANVAS_BACKGROUND);
    for hour in [6, 12, 18] {
        let x = x_of(rect, hour as f32);
        painter.vline(x, outer.y_range(), ui.visuals().widgets.noninteractive.bg_stroke);
        painter.text(
            pos2(x + 3.0, rect.center().y),
            Align2::LEFT_CENTER,
            hour,
            FontId::proportional(10.0),
            ui.visuals().weak_text_color(),
        );
    }
    let hours = (0..=STEPS).map(|step| DAY_HOURS * f32::from(step) / f32::from(STEPS));
    painter.add(Shape::line(
        hours.map(|hour| pos2(x_of(rect, hour), y_of(old.at(hour)))).collect(),
        Stroke::new(1.5, theme::ACCENT),
    ));

    let key_at = |point: Pos2| {
        [
            hour_at(rect, point),
            ((low + span * ((rect.bottom() - point.y) / rect.height()).clamp(0.0, 1.0)) * 20.0).round()
                / 20.0,
        ]
    };
    let mut new = old.clone();
    match keys::show(
        ui,
        &area,
        name,
        old.keys.iter().map(|[hour, value]| (*hour, y_of(*value), theme::CANVAS_BACKGROUND)),
        None,
    ) {
        Some(KeyEvent::Move(index, to)) => new.keys[index] = key_at(to),
        Some(KeyEvent::Add(at)) => {
            new.keys.insert(old.keys.iter().take_while(|key| key[0] <= key_at(at)[0]).count(), key_at(at))
        }
        Some(KeyEvent::Delete(index)) if old.keys.len() > 1 => drop(new.keys.remove(index)),
        Some(KeyEvent::Delete(_) | KeyEvent::Select(_)) | None => {}
    }
    (new != *old).then_some(new)
}
