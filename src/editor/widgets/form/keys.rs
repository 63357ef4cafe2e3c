//! Keys along the 24 hours of a day, to drag, add and delete.

use egui::{Color32, CursorIcon, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};

use crate::editor::widgets::theme;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::world::atmosphere::moment::clock_face;

pub const LANE_HEIGHT: f32 = 16.0;
pub const ADVICE: &str = "Drag a key · Double-click to add one · Right-click one to delete it";
/// The number of snap positions in an hour: a dragged key snaps to the nearest five minutes.
const STEPS_AN_HOUR: f32 = 12.0;

/// The designer's action on a key. Each `usize` is the key's index in its list.
pub enum KeyEvent {
    Select(usize),
    Move(usize, Pos2),
    Add(Pos2),
    Delete(usize),
}

pub fn x_of(rect: Rect, hour: f32) -> f32 {
    rect.left() + rect.width() * hour / DAY_HOURS
}

pub fn hour_at(rect: Rect, point: Pos2) -> f32 {
    let steps = DAY_HOURS * STEPS_AN_HOUR;
    ((point.x - rect.left()) / rect.width() * steps).round().clamp(0.0, steps - 1.0) / STEPS_AN_HOUR
}

/// Draws keys as diamonds over `area`, and returns any action on them. Each key is `(hour, y, colour)`.
pub fn show(
    ui: &Ui,
    area: &Response,
    name: &str,
    keys: impl Iterator<Item = (f32, f32, Color32)>,
    selected: Option<usize>,
) -> Option<KeyEvent> {
    show_placed(
        ui,
        area,
        name,
        keys.map(|(hour, y, color)| (pos2(x_of(area.rect, hour), y), clock_face(hour), color)),
        selected,
    )
}

/// Like [`show`], for keys on any scale. Each key is `(centre, time in words, colour)`.
pub fn show_placed(
    ui: &Ui,
    area: &Response,
    name: &str,
    keys: impl Iterator<Item = (Pos2, String, Color32)>,
    selected: Option<usize>,
) -> Option<KeyEvent> {
    theme::name_area(area, &format!("{name} keys"));
    let mut event = area.interact_pointer_pos().filter(|_| area.double_clicked()).map(KeyEvent::Add);
    for (index, (centre, time, color)) in keys.enumerate() {
        let key = ui.interact(
            Rect::from_center_size(centre, vec2(12.0, LANE_HEIGHT)),
            area.id.with(("key", index)),
            Sense::CLICK | Sense::DRAG,
        );
        let title = format!("{name} key at {time}");
        theme::name_area(&key, &title);
        let (reach, edge) = if selected == Some(index) {
            (7.0, theme::ACCENT)
        } else {
            (if key.hovered() { 7.0 } else { 5.5 }, Color32::WHITE)
        };
        let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)]
            .map(|way| centre + way * reach);
        ui.painter().add(Shape::convex_polygon(corners.into(), color, Stroke::new(1.5, edge)));
        if let Some(to) = key.interact_pointer_pos().filter(|_| key.dragged_by(egui::PointerButton::Primary))
        {
            event = Some(KeyEvent::Move(index, to));
        } else if key.secondary_clicked() {
            event = Some(KeyEvent::Delete(index));
        } else if key.clicked() {
            event = Some(KeyEvent::Select(index));
        }
        key.on_hover_cursor(CursorIcon::Grab).on_hover_text(format!("{title}\n{ADVICE}"));
    }
    event
}

/// Paints a horizontal strip with the colour for each hour of the day.
pub fn gradient(ui: &Ui, rect: Rect, color_at: impl Fn(f32) -> Color32) {
    const SLICES: u32 = 96;
    let mut mesh = egui::Mesh::default();
    for slice in 0..=SLICES {
        let hour = DAY_HOURS * slice as f32 / SLICES as f32;
        let color = color_at(hour % DAY_HOURS);
        [rect.top(), rect.bottom()]
            .into_iter()
            .for_each(|y| mesh.colored_vertex(pos2(x_of(rect, hour), y), color));
        if let Some(last) = (2 * slice).checked_sub(2) {
            mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|step| last + step));
        }
    }
    ui.painter().add(mesh);
}
