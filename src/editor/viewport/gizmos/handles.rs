//! The handles of the items that are on no layer, such as lights and zones.

use std::collections::HashSet;

use egui::{Align2, Color32, CursorIcon, vec2};

use super::canvas::Canvas;
use super::lights;
use super::models;
use crate::edit::commands::lights::LightId;
use crate::edit::session::EditSession;
use crate::edit::toolbox::item_tool::{Grip, WHOLE, grip_at};
use crate::edit::toolbox::light_handles::handle_at;
use crate::edit::toolbox::prop_handles;
use crate::edit::toolbox::tool::Pointer;
use crate::edit::toolbox::tool::ToolKind;
use crate::editor::widgets::theme;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::with_item_type;
use crate::model::items::item::Item;
use crate::model::items::item::Owner;
use crate::model::items::mood::{Mood, MoodShape};
use crate::model::items::volume::Volume;
use crate::model::space::WorldRect;
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;

/// Draws the selected items, and all the items of the kind that the tool works on.
pub fn show(canvas: &Canvas, session: &EditSession, tool: ToolKind, pointer: Option<Pointer>) {
    for &kind in
        ItemKind::ALL.iter().filter(|kind| kind.owner() == Owner::Map && **kind != ItemKind::Instance)
    {
        let shows_all = tool.shows == Some(kind);
        let pointer = pointer.filter(|_| shows_all);
        match kind {
            ItemKind::Light => {
                let hovered = pointer.and_then(|pointer| handle_at(session, pointer));
                lights::of_tiles(canvas, session, shows_all, hovered);
                let placed =
                    hovered.and_then(
                        |(id, handle)| if let LightId::Placed(id) = id { Some((id, handle)) } else { None },
                    );
                draw_each(canvas, session, shows_all, placed, lights::placed)
            }
            ItemKind::Prop => {
                let hovered = pointer.and_then(|pointer| prop_handles::handle_at(session, pointer));
                draw_each(canvas, session, shows_all, hovered, models::prop)
            }
            ItemKind::Volume => {
                let hovered = pointer.and_then(|pointer| grip_at::<Volume>(session, pointer));
                draw_each(canvas, session, shows_all, hovered, models::volume)
            }
            ItemKind::Mood => {
                let hovered = pointer.and_then(|pointer| grip_at::<Mood>(session, pointer));
                draw_each(canvas, session, shows_all, hovered, mood_handles)
            }
            _ => with_item_type!(kind, T => {
                let hovered = pointer.and_then(|pointer| grip_at::<T>(session, pointer));
                draw_each(canvas, session, shows_all, hovered, item_handles::<T>)
            }),
        }
    }
}

/// Calls `draw` for each visible item, with whether the item is selected and which handle is under the cursor.
fn draw_each<T: MapItem, H: Copy>(
    canvas: &Canvas,
    session: &EditSession,
    shows_all: bool,
    hovered: Option<(Id, H)>,
    draw: impl Fn(&Canvas, &MapQuery, &T, bool, Option<H>),
) {
    let query = session.query();
    let selected: HashSet<Id> = session.selected(T::KIND).iter().copied().collect();
    let shown: Vec<&T> = T::all(&session.map().items)
        .values()
        .filter(|item| shows_all || selected.contains(&item.id()))
        .collect();
    let size = session.map_grid().size;
    let on_screen = |item: &T| {
        canvas
            .at(&canvas.surface(&query, item.centre().cell(size)), item.centre())
            .filter(|at| canvas.rect.contains(*at))
    };
    let is_crowded = canvas.is_crowded(shown.len())
        && canvas.is_crowded(shown.iter().filter_map(|item| on_screen(item)).count());
    for item in shown {
        let is_selected = selected.contains(&item.id());
        let handle = hovered.filter(|(id, _)| *id == item.id()).map(|(_, handle)| handle);
        if is_crowded && handle.is_none() && !(is_selected && selected.len() == 1) {
            on_screen(item).into_iter().for_each(|at| {
                canvas
                    .speck(at, if is_selected { theme::ACCENT } else { Color32::WHITE }.gamma_multiply(0.55))
            });
        } else {
            draw(canvas, &query, item, is_selected, handle);
        }
    }
}

/// Draws the default handles, for item kinds with none of their own: an outline and a label.
fn item_handles<T: Item>(
    canvas: &Canvas,
    query: &MapQuery,
    item: &T,
    is_selected: bool,
    hovered: Option<Grip>,
) {
    /// Half the side of the square that marks an item with no extent, in points.
    const MARKER: f32 = 6.0;
    let area = item.extent().unwrap_or(WorldRect::around(item.position(), MARKER / canvas.zoom()));
    let pose = Pose::level(
        area.centre(),
        query.elevation(area.centre().cell(query.map.settings.tile_size())) as f32,
    );
    let color = if is_selected { theme::ACCENT } else { Color32::WHITE }
        .gamma_multiply(if item.is_enabled() { 1.0 } else { 0.5 });
    let width = if hovered.is_some() { 2.5 } else { 1.5 };
    match item.outline() {
        Some(corners) => {
            canvas.line(
                corners.iter().chain(corners.first()).map(|corner| canvas.at(&pose, (*corner).into())),
                width,
                color,
            );
            canvas.outline(&pose, area, 1.0, color.gamma_multiply(if is_selected { 0.4 } else { 0.0 }));
        }
        None => canvas.outline(&pose, area, width, color),
    }
    if let Some(corner) =
        canvas.at(&pose, area.min).filter(|corner| canvas.rect.contains(*corner) && !item.label().is_empty())
    {
        canvas.caption(corner - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, item.label(), color);
    }
    area.corners()
        .into_iter()
        .filter(|_| is_selected && item.extent().is_some())
        .for_each(|corner| canvas.grip(canvas.at(&pose, corner)));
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

fn mood_handles(canvas: &Canvas, query: &MapQuery, mood: &Mood, is_selected: bool, hovered: Option<Grip>) {
    item_handles(canvas, query, mood, is_selected, hovered);
    let centre = mood.centre();
    let pose = Pose::level(centre, query.elevation(centre.cell(query.map.settings.tile_size())) as f32);
    let corners = mood.corners().into_iter().filter(|_| is_selected && mood.shape == MoodShape::Polygon);
    corners.for_each(|corner| canvas.grip(canvas.at(&pose, corner.into())));
}
