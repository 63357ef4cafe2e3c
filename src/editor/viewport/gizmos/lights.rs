//! The handles of lights: those that are placed, and those that tiles carry.

use egui::{Color32, CursorIcon, Stroke};
use glam::{Vec2, Vec3};

use super::canvas::Canvas;
use crate::edit::commands::lights::{self, LightId};
use crate::edit::session::EditSession;
use crate::edit::toolbox::light_handles::{Handle, ground_handles, light_of};
use crate::editor::widgets::theme;
use crate::model::items::item::{Item, Placed};
use crate::model::items::light::Light;
use crate::model::lighting::animation::LightAnimation;
use crate::world::lighting::lamps::ground_of;
use crate::world::query::map_query::MapQuery;

const RING_SEGMENTS: u32 = 72;

/// Draws the selected lights of tiles, and with `shows_all` every one that is in view.
pub fn of_tiles(canvas: &Canvas, session: &EditSession, shows_all: bool, hovered: Option<(LightId, Handle)>) {
    /// With more cells than this in view, their lights would be too many to find or to tell apart.
    const MOST_CELLS: u64 = 200 * 200;
    let (query, grid) = (session.query(), session.map_grid());
    let cells = canvas.cells_in_view(grid.size, grid.bounds);
    let selected = lights::selected(session);
    let shown = match shows_all && cells.area() <= MOST_CELLS {
        true => Vec::from_iter(
            query
                .tile_lights_in(cells.grown(2).in_world(grid.size))
                .into_iter()
                .map(|(id, light)| (LightId::Tile(id), light)),
        ),
        false => selected
            .iter()
            .filter(|id| matches!(id, LightId::Tile(_)))
            .filter_map(|id| Some((*id, light_of(session, *id)?)))
            .collect(),
    };
    for (id, light) in shown {
        let handle = hovered.filter(|(own, _)| *own == id).map(|(_, handle)| handle);
        draw(canvas, &query, &light, selected.contains(&id), handle, false);
    }
}

pub fn placed(canvas: &Canvas, query: &MapQuery, light: &Light, is_selected: bool, hovered: Option<Handle>) {
    draw(canvas, query, light, is_selected, hovered, true);
}

/// A tile's light has a smaller mark, and no handles but its ring and its top.
fn draw(
    canvas: &Canvas,
    query: &MapQuery,
    light: &Light,
    is_selected: bool,
    hovered: Option<Handle>,
    is_placed: bool,
) {
    let ground = Vec3::new(light.x, ground_of(light, query), light.y);
    let Some(centre) = canvas.scene(ground).filter(|centre| is_selected || canvas.rect.contains(*centre))
    else {
        return;
    };
    let on_ground = |step: Vec2| canvas.scene(ground + Vec3::new(step.x, 0.0, step.y));
    let color = if is_selected { theme::ACCENT } else { Color32::WHITE };
    if let Some(corners) = light.outline() {
        canvas.line(
            corners
                .iter()
                .chain(corners.first())
                .map(|corner| on_ground(corner - light.position().to_vec2())),
            1.0,
            color,
        );
    }
    if (is_selected || hovered.is_some()) && light.uses("radius") {
        let on_ring = |step: u32| {
            on_ground(
                Vec2::from_angle(std::f32::consts::TAU * step as f32 / RING_SEGMENTS as f32) * light.radius,
            )
        };
        canvas.line(
            (0..=RING_SEGMENTS).map(on_ring),
            if hovered == Some(Handle::Ring) { 2.5 } else { 1.0 },
            color,
        );
        (0..4)
            .filter(|_| is_selected && !(light.uses("direction") && is_placed))
            .for_each(|quarter| canvas.grip(on_ring(quarter * RING_SEGMENTS / 4)));
    }
    if let Some(animation) =
        light.animation.as_ref().filter(|animation| is_selected && animation.reach() > 0.0)
    {
        canvas.line(path_of(animation).map(on_ground), 1.0, color.gamma_multiply(0.7));
    }
    for (handle, step) in ground_handles(light).into_iter().filter(|_| is_selected && is_placed) {
        if matches!(handle, Handle::Aim | Handle::Cone) {
            canvas.line(
                [Some(centre), on_ground(step)],
                1.0,
                color.gamma_multiply(if handle == Handle::Aim { 0.4 } else { 1.0 }),
            );
        }
        canvas.grip(on_ground(step));
    }
    let lamp = canvas.scene(ground + if canvas.is_3d() { Vec3::Y } else { Vec3::NEG_Z } * light.height);
    let lamp = lamp.filter(|_| light.uses("height") && (is_selected || (canvas.is_3d() && is_placed)));
    canvas.line([Some(centre), lamp], 1.0, color);
    let radius = if is_placed { 5.0 } else { 3.0 };
    canvas.dot(centre, radius + 3.0, theme::OVERLAY_BACKING, Stroke::NONE);
    canvas.dot(
        centre,
        radius,
        theme::color(light.tint()),
        Stroke::new(if is_selected { 2.0 } else { 1.0 }, color),
    );
    canvas.grip(lamp.filter(|_| is_selected));
    if let Some(handle) = hovered {
        canvas.painter.ctx().set_cursor_icon(match handle {
            Handle::Centre(_) if is_placed => CursorIcon::Move,
            Handle::Centre(_) => CursorIcon::PointingHand,
            Handle::Ring => CursorIcon::ResizeHorizontal,
            Handle::Height => CursorIcon::ResizeVertical,
            Handle::Aim | Handle::Cone | Handle::Corner(_) | Handle::Key(_) => CursorIcon::Grab,
        });
    }
}

/// The light's offsets along the ground through one loop.
fn path_of(animation: &LightAnimation) -> impl Iterator<Item = Vec2> {
    let at =
        |step: u32| animation.at(f64::from(animation.length) * f64::from(step) / f64::from(RING_SEGMENTS));
    (0..=RING_SEGMENTS).map(move |step| Vec2::from_slice(&at(step).offset))
}
