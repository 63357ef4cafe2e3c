//! The handles of model props, and of fire and spell volumes.

use egui::{Align2, Color32, CursorIcon, Pos2, Stroke, vec2};
use glam::{Vec2, Vec3};

use super::canvas::Canvas;
use crate::edit::toolbox::item_tool::Grip;
use crate::edit::toolbox::prop_handles::{Handle, ring_of};
use crate::editor::widgets::theme;
use crate::model::items::item::{Item, Placed};
use crate::model::items::prop::Prop;
use crate::model::items::volume::Volume;
use crate::model::mesh::placement::ground_at;
use crate::model::space::WorldPoint;
use crate::world::query::map_query::MapQuery;

/// The screen position of a point that is `height` above some ground.
fn above(canvas: &Canvas, point: WorldPoint, ground: f32, height: f32) -> Option<Pos2> {
    let north = if canvas.is_3d() { 0.0 } else { height };
    canvas.scene(Vec3::new(point.x, ground + height, point.y - north))
}

fn ring(
    canvas: &Canvas,
    centre: WorldPoint,
    radius: f32,
    [ground, height]: [f32; 2],
) -> impl Iterator<Item = Option<Pos2>> {
    const SIDES: u8 = 48;
    (0..=SIDES).map(move |step| {
        above(
            canvas,
            centre + Vec2::from_angle(std::f32::consts::TAU * f32::from(step) / f32::from(SIDES)) * radius,
            ground,
            height,
        )
    })
}

/// Draws the dot at an item's foot, with the item's label if it is selected or under the cursor.
fn foot(canvas: &Canvas, item: &impl Item, ground: f32, is_selected: bool, is_hovered: bool) {
    let Some(at) = above(canvas, item.position(), ground, 0.0).filter(|at| canvas.rect.contains(*at)) else {
        return;
    };
    let color = if is_selected { theme::ACCENT } else { Color32::WHITE };
    canvas.dot(at, if is_hovered { 4.5 } else { 3.0 }, color, Stroke::new(1.0, theme::OVERLAY_BACKING));
    if (is_selected || is_hovered) && !item.label().is_empty() {
        canvas.caption(at - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, item.label(), color);
    }
}

pub fn prop(canvas: &Canvas, query: &MapQuery, prop: &Prop, is_selected: bool, hovered: Option<Handle>) {
    let (centre, ground) = (prop.position(), ground_at(query.map, prop.position(), prop.under_deck));
    if is_selected {
        let (radius, knob) = ring_of(query.project, query.map, prop);
        let width = |handle| if hovered == Some(handle) { 2.5 } else { 1.5 };
        let tip = above(canvas, centre + knob, ground, 0.0);
        canvas.line(ring(canvas, centre, radius, [ground, 0.0]), width(Handle::Scale), theme::ACCENT);
        canvas.line(
            [above(canvas, centre + knob.normalize_or_zero() * radius, ground, 0.0), tip],
            width(Handle::Turn),
            theme::ACCENT,
        );
        canvas.line(
            [0.0, prop.height].map(|height| above(canvas, centre, ground, height)),
            1.0,
            theme::ACCENT,
        );
        canvas.grip(tip);
    }
    foot(canvas, prop, ground, is_selected, hovered.is_some());
    if let Some(handle) = hovered {
        canvas.painter.ctx().set_cursor_icon(match handle {
            Handle::Body => CursorIcon::Move,
            Handle::Turn => CursorIcon::Grab,
            Handle::Scale => CursorIcon::ResizeNwSe,
        });
    }
}

pub fn volume(canvas: &Canvas, query: &MapQuery, volume: &Volume, is_selected: bool, hovered: Option<Grip>) {
    let (centre, ground) = (volume.position(), ground_at(query.map, volume.position(), false));
    if is_selected {
        canvas.line(ring(canvas, centre, volume.size[0] / 2.0, [ground, volume.height]), 1.0, theme::ACCENT);
        canvas.line(
            [0.0, volume.height].map(|height| above(canvas, centre, ground, height)),
            1.0,
            theme::ACCENT,
        );
    }
    foot(canvas, volume, ground, is_selected, hovered.is_some());
    if hovered.is_some() {
        canvas.painter.ctx().set_cursor_icon(CursorIcon::Move);
    }
}
