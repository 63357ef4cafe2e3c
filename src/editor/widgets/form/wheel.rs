//! A colour wheel: three numbers as a hue, a strength and an overall level.

use egui::{Color32, Mesh, Rect, Sense, Stroke, Ui, pos2, vec2};
use glam::{Vec2, Vec3};

use crate::editor::widgets::theme;

/// The RGB offsets at a position on the wheel. Red is to the right, and green and blue follow anticlockwise.
fn channels(place: Vec2) -> Vec3 {
    Vec3::from_array([0.0_f32, 120.0, 240.0].map(|degrees| place.dot(Vec2::from_angle(degrees.to_radians()))))
}

/// Draws a colour wheel above a bar for the overall level. The wheel's rim is `reach` away from
/// `neutral`. Returns whether `value` changed.
pub fn show(ui: &mut Ui, name: &str, value: &mut [f32; 3], neutral: f32, reach: f32) -> bool {
    const SPOKES: u32 = 36;
    let offset = (Vec3::from(*value) - neutral) / reach;
    let mut level = offset.element_sum() / 3.0;
    let mut place = Vec2::new(offset.dot(channels(Vec2::X)), offset.dot(channels(Vec2::Y))) / 1.5;
    let before = (place, level);

    ui.weak(name);
    let side = ui.available_width().min(120.0);
    let (rect, disc) = ui.allocate_exact_size(vec2(side, side), Sense::CLICK | Sense::DRAG);
    let (bar, slider) = ui.allocate_exact_size(vec2(side, 12.0), Sense::CLICK | Sense::DRAG);
    let on_screen = |place: Vec2| rect.center() + vec2(place.x, -place.y) * (side / 2.0 - 2.0);
    // The puck moves relative to the mouse instead of jumping to the cursor. Shift makes the movement finer.
    let pace = if ui.input(|input| input.modifiers.shift) { 0.4 } else { 2.0 } / side;
    if disc.dragged() {
        place = (place + Vec2::new(disc.drag_delta().x, -disc.drag_delta().y) * pace)
            .clamp_length_max(place.length().max(1.0));
    }
    if slider.dragged() {
        level = (level + slider.drag_delta().x * pace).clamp(level.min(-1.0), level.max(1.0));
    }
    place = if disc.double_clicked() { Vec2::ZERO } else { place };
    level = if slider.double_clicked() { 0.0 } else { level };

    let mut mesh = Mesh::default();
    mesh.colored_vertex(rect.center(), Color32::from_gray(70));
    for spoke in 0..SPOKES {
        let way = Vec2::from_angle(std::f32::consts::TAU * spoke as f32 / SPOKES as f32);
        mesh.colored_vertex(on_screen(way), theme::color(0.5 + 0.38 * channels(way)));
        mesh.add_triangle(0, spoke + 1, (spoke + 1) % SPOKES + 1);
    }
    let painter = ui.painter();
    painter.add(mesh);
    painter.circle_stroke(rect.center(), side / 2.0 - 2.0, Stroke::new(1.5, theme::CANVAS_BACKGROUND));
    painter.circle_filled(rect.center(), 1.5, theme::CANVAS_BACKGROUND);
    painter.circle_stroke(on_screen(place.clamp_length_max(1.0)), 4.0, Stroke::new(2.0, Color32::WHITE));
    painter.rect_filled(bar.shrink2(vec2(0.0, 3.0)), 2, theme::CANVAS_BACKGROUND);
    painter.vline(bar.center().x, bar.y_range(), Stroke::new(1.0, Color32::from_gray(90)));
    painter.rect_filled(
        Rect::from_center_size(
            pos2(bar.center().x + level.clamp(-1.0, 1.0) * (side / 2.0 - 3.0), bar.center().y),
            vec2(5.0, 12.0),
        ),
        2,
        theme::TEXT,
    );
    for (part, words) in [(disc, "wheel"), (slider, "level")] {
        theme::name_area(&part, &format!("{name} {words}"));
        part.on_hover_text(format!("{name} {words}. Drag, finely with Shift. Double-click to reset."));
    }
    if (place, level) != before {
        *value = (((channels(place) + level) * reach + neutral) * 1e4)
            .round()
            .to_array()
            .map(|channel| channel / 1e4);
    }
    (place, level) != before
}
