//! Lights and particle zones, with what they are dragged by.

use egui::{Align2, Color32, CursorIcon, Stroke, vec2};
use glam::{Vec2, Vec3};

use super::canvas::Canvas;
use crate::edit::lights;
use crate::edit::session::Selection;
use crate::edit::toolbox::ToolKind;
use crate::edit::tools::Pointer;
use crate::edit::tools::light::{Handle, beam_handles, handle_at};
use crate::edit::tools::zone::{Grip, WHOLE, grip_at};
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::model::items::light::Light;
use crate::model::items::zone::Zone;
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;

const RING_SEGMENTS: u32 = 72;

/// Those that are selected, and all that the tool in hand works on.
pub fn show(canvas: &Canvas, studio: &Studio, pointer: Option<Pointer>) {
    let (session, query, tool) = (&studio.session, studio.session.query(), studio.toolbox.kind());
    let hovered = pointer.filter(|_| tool == ToolKind::Light).and_then(|pointer| handle_at(session, pointer));
    for light in session.map().items.lights.values() {
        let is_selected = lights::selected(session).contains(&light.id);
        if tool == ToolKind::Light || is_selected {
            light_handles(
                canvas,
                &query,
                light,
                is_selected,
                hovered.filter(|(id, _)| *id == light.id).map(|(_, handle)| handle),
            );
        }
    }
    let hovered = pointer.filter(|_| tool == ToolKind::Zone).and_then(|pointer| grip_at(session, pointer));
    for zone in session.map().items.zones.values() {
        let is_selected = session.selection == Some(Selection::Zone(zone.id));
        if tool == ToolKind::Zone || is_selected {
            zone_handles(
                canvas,
                &query,
                zone,
                is_selected,
                hovered.filter(|(id, _)| *id == zone.id).map(|(_, grip)| grip),
            );
        }
    }
}

pub fn grip(canvas: &Canvas, at: Option<egui::Pos2>) {
    if let Some(at) = at {
        canvas.painter.circle(at, 3.5, theme::ACCENT, Stroke::new(1.0, theme::SHADE));
    }
}

fn zone_handles(canvas: &Canvas, query: &MapQuery, zone: &Zone, is_selected: bool, hovered: Option<Grip>) {
    let area = zone.area();
    let pose = Pose::level(
        area.centre(),
        query.elevation(area.centre().cell(query.map.settings.tile_size())) as f32,
    );
    let color = if is_selected { theme::ACCENT } else { Color32::WHITE }.gamma_multiply(if zone.enabled {
        1.0
    } else {
        0.5
    });
    canvas.outline(&pose, area, if hovered.is_some() { 2.5 } else { 1.5 }, color);
    if let Some(corner) = canvas.at(&pose, area.min).filter(|corner| canvas.rect.contains(*corner)) {
        canvas.caption(corner - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, &zone.particle, color);
    }
    area.corners()
        .into_iter()
        .filter(|_| is_selected)
        .for_each(|corner| grip(canvas, canvas.at(&pose, corner)));
    if let Some([near, far]) = hovered {
        canvas.painter.ctx().set_cursor_icon(match (near.x | far.x, near.y | far.y) {
            _ if [near, far] == WHOLE => CursorIcon::Move,
            (true, false) => CursorIcon::ResizeHorizontal,
            (false, _) => CursorIcon::ResizeVertical,
            _ if near.x == near.y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        });
    }
}

fn light_handles(
    canvas: &Canvas,
    query: &MapQuery,
    light: &Light,
    is_selected: bool,
    hovered: Option<Handle>,
) {
    let ground = Vec3::new(light.x, crate::world::lighting::lamps::ground_of(light, query), light.y);
    let Some(centre) = canvas.scene(ground).filter(|centre| is_selected || canvas.rect.contains(*centre))
    else {
        return;
    };
    let color = if is_selected { theme::ACCENT } else { Color32::WHITE };
    if is_selected || hovered.is_some() {
        let on_ring = |step: u32| {
            let away =
                Vec2::from_angle(std::f32::consts::TAU * step as f32 / RING_SEGMENTS as f32) * light.radius;
            canvas.scene(ground + Vec3::new(away.x, 0.0, away.y))
        };
        canvas.line(
            (0..=RING_SEGMENTS).map(on_ring),
            if hovered == Some(Handle::Ring) { 2.5 } else { 1.0 },
            color,
        );
        for (handle, step) in beam_handles(light).filter(|_| is_selected) {
            let end = canvas.scene(ground + Vec3::new(step.x, 0.0, step.y));
            canvas.line(
                [Some(centre), end],
                1.0,
                color.gamma_multiply(if handle == Handle::Aim { 0.4 } else { 1.0 }),
            );
            grip(canvas, end);
        }
        (0..4)
            .filter(|_| is_selected && !light.uses("cone"))
            .for_each(|quarter| grip(canvas, on_ring(quarter * RING_SEGMENTS / 4)));
    }
    let lamp = canvas
        .scene(ground + if canvas.is_3d() { Vec3::Y } else { Vec3::NEG_Z } * light.height)
        .filter(|_| is_selected || canvas.is_3d());
    canvas.line([Some(centre), lamp], 1.0, color);
    canvas.painter.circle_filled(centre, 8.0, theme::SHADE);
    canvas.painter.circle(
        centre,
        5.0,
        theme::color(light.tint()),
        Stroke::new(if is_selected { 2.0 } else { 1.0 }, color),
    );
    grip(canvas, lamp.filter(|_| is_selected));
    if let Some(handle) = hovered {
        canvas.painter.ctx().set_cursor_icon(match handle {
            Handle::Centre(_) => CursorIcon::Move,
            Handle::Ring => CursorIcon::ResizeHorizontal,
            Handle::Height => CursorIcon::ResizeVertical,
            Handle::Aim | Handle::Cone => CursorIcon::Grab,
        });
    }
}
