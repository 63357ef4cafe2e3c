//! An editor for a light's brightness from its middle out to its radius.

use egui::{Pos2, Sense, Shape, Stroke, Ui, vec2};

use super::keys::{self, KeyEvent};
use crate::editor::widgets::theme;
use crate::world::lighting::lamps::falloff_at;

/// Keys that follow the usual falloff closely, to start from.
pub fn usual_keys() -> Vec<[f32; 2]> {
    [0.0, 0.15, 0.45, 0.7, 1.0].map(|share| [share, (falloff_at(&[], share) * 50.0).round() / 50.0]).into()
}

/// Returns the new keys if the designer changed them.
pub fn show(ui: &mut Ui, old: &[[f32; 2]]) -> Option<Vec<[f32; 2]>> {
    let (outer, _) = ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::hover());
    let rect = outer.shrink(7.0);
    let help = format!("The light's middle is on the left, and its radius on the right.\n{}", keys::ADVICE);
    let area = ui.interact(rect, ui.scope_id().with("falloff"), Sense::CLICK).on_hover_text(help);
    let on_screen = |[share, level]: [f32; 2]| rect.lerp_inside(vec2(share, 1.0 - level));
    let key_at = |point: Pos2| {
        let shares = (rect.clamp(point) - rect.min) / rect.size();
        [shares.x, 1.0 - shares.y].map(|share| (share * 50.0).round() / 50.0)
    };
    ui.painter().rect_filled(outer, 3, theme::CANVAS_BACKGROUND);
    let line = (0..=50_u8)
        .map(|step| f32::from(step) / 50.0)
        .map(|share| on_screen([share, falloff_at(old, share)]));
    ui.painter().add(Shape::line(line.collect(), Stroke::new(1.5, theme::ACCENT)));
    let placed =
        old.iter().map(|key| (on_screen(*key), format!("{:.0}%", 100.0 * key[0]), theme::CANVAS_BACKGROUND));
    let mut new = old.to_vec();
    match keys::show_placed(ui, &area, "Falloff", placed, None)? {
        KeyEvent::Move(index, to) => new[index] = key_at(to),
        KeyEvent::Add(at) => new.insert(old.partition_point(|key| key[0] <= key_at(at)[0]), key_at(at)),
        KeyEvent::Delete(index) => _ = new.remove(index),
        KeyEvent::Select(_) => {}
    }
    (new != old).then_some(new)
}
