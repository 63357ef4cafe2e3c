//! A canvas for drawing and reshaping one tile's collision shapes.

use egui::{Pos2, Response, Sense, Stroke, Ui, vec2};
use egui_material_icons::icons;
use glam::Vec2;

use crate::edit::operations::tilesets;
use crate::edit::tools::arrange::{grips, reshape};
use crate::editor::panels::form_panel::FormPanel;
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::art::tileset::Tile;
use crate::model::id::Id;
use crate::model::items::object::{Object, Shape};
use crate::model::map::cell::TileRef;
use crate::model::space::WorldPoint;

/// How near to a corner the cursor must be to grab it, in points.
const REACH: f32 = 7.0;

/// A shape as it was when a drag began: its index, the corner that is held if any, and where the drag began.
#[derive(Clone)]
struct Held(usize, Object, Option<usize>, Vec2);

pub fn show(ui: &mut Ui, panel: &mut FormPanel, textures: &mut Textures, at: TileRef, tile: &Tile) {
    let Some(art) = panel.session.project().cutout(at) else { return };
    let size = glam::UVec2::from(art.size).as_vec2();
    let mut shapes = tile.shapes.clone();
    let mut block = tile.shapes_block;
    ui.horizontal(|ui| {
        for (shape, icon, name) in [
            (Shape::Rectangle, icons::ICON_RECTANGLE, "Add a rectangle"),
            (Shape::Ellipse, icons::ICON_CIRCLE, "Add an ellipse"),
            (Shape::Polygon, icons::ICON_POLYLINE, "Add a polygon"),
        ] {
            if theme::icon_button(ui, icon, name, None, false).clicked() {
                shapes.push(new_shape(shape, size, &shapes));
            }
        }
        let help = "Walkers are stopped by these shapes, and not by the tile's whole cell.";
        ui.add_enabled(!shapes.is_empty(), egui::Checkbox::new(&mut block, "Stop walkers"))
            .on_hover_text(help);
    });
    let side = ui.available_width().min(200.0);
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), side), Sense::CLICK | Sense::DRAG);
    theme::name_area(&response, "Tile's collision shapes");
    let painter = ui.painter_at(room);
    painter.rect_filled(room, 0, theme::CANVAS_BACKGROUND);
    let rect = textures.fit(&painter, &art, room.shrink(2.0 * REACH));
    let zoom = rect.width() / size.x;
    edit(
        &response,
        &mut shapes,
        |at: Pos2| Vec2::new(at.x - rect.left(), at.y - rect.top()) / zoom,
        REACH / zoom,
    );
    let on_screen = |point: WorldPoint| rect.min + vec2(point.x, point.y) * zoom;
    for shape in &shapes {
        let (points, stroke) =
            (shape.outline().into_iter().map(on_screen).collect(), Stroke::new(1.5, theme::ERROR));
        painter.add(if shape.shape == Shape::Polyline {
            egui::Shape::line(points, stroke)
        } else {
            egui::Shape::closed_line(points, stroke)
        });
        grips(shape)
            .into_iter()
            .for_each(|grip| _ = painter.circle_filled(on_screen(grip), 3.0, theme::ACCENT));
    }
    ui.weak("Drag a shape or a corner · Double-click: add a corner · Right-click: delete");
    if shapes != tile.shapes || block != tile.shapes_block {
        let block = block || shapes != tile.shapes;
        panel.edit_live("Set collision shapes", |transaction| {
            tilesets::set_shapes(transaction, at, shapes, block)
        });
    }
}

/// A shape in the lower half of a tile of `size` pixels.
fn new_shape(shape: Shape, size: Vec2, others: &[Object]) -> Object {
    let half = (size / 2.0).round();
    let id = Id(others.iter().map(|other| other.id.0).max().unwrap_or(0) + 1);
    let new = Object { id, shape, x: (half.x / 2.0).round(), y: size.y - half.y, ..Object::default() };
    match shape {
        Shape::Polygon => {
            Object { points: vec![[0.0, half.y], [(half.x / 2.0).round(), 0.0], half.into()], ..new }
        }
        _ => Object { size: half.into(), ..new },
    }
}

/// Applies the drags and clicks on the canvas. `reach` is in pixels of the tile.
fn edit(response: &Response, shapes: &mut Vec<Object>, to_tile: impl Fn(Pos2) -> Vec2, reach: f32) {
    let Some(cursor) = response.interact_pointer_pos().map(&to_tile) else { return };
    let under = |point: Vec2| {
        let grip =
            |shape: &Object| grips(shape).iter().position(|grip| grip.to_vec2().distance(point) <= reach);
        let by_grip =
            shapes.iter().enumerate().rev().find_map(|(index, shape)| Some((index, Some(grip(shape)?))));
        by_grip
            .or_else(|| Some((shapes.iter().rposition(|shape| shape.hit_test(point.into(), reach))?, None)))
    };
    if response.drag_started() {
        let start = response.ctx.input(|input| input.pointer.press_origin()).map_or(cursor, &to_tile);
        let held = under(start).map(|(index, grip)| Held(index, shapes[index].clone(), grip, start));
        response.ctx.data_mut(|data| data.insert_temp(response.id, held));
    }
    let held = response
        .ctx
        .data(|data| data.get_temp::<Option<Held>>(response.id))
        .flatten()
        .filter(|_| response.dragged());
    match (held, under(cursor)) {
        (Some(Held(index, mut shape, grip, start)), _) if index < shapes.len() => {
            match grip {
                Some(grip) => reshape(&mut shape, grip, cursor.round(), false),
                None => (shape.x, shape.y) = (Vec2::new(shape.x, shape.y) + (cursor - start).round()).into(),
            }
            shapes[index] = shape;
        }
        (_, Some((index, Some(grip)))) if response.secondary_clicked() && shapes[index].points.len() > 3 => {
            shapes[index].points.remove(grip);
        }
        (_, Some((index, _))) if response.secondary_clicked() => drop(shapes.remove(index)),
        (_, Some((index, None))) if response.double_clicked() => {
            add_corner(&mut shapes[index], cursor.round())
        }
        _ => {}
    }
}

/// Adds a corner to the side of a polygon that it lengthens least.
fn add_corner(shape: &mut Object, point: Vec2) {
    let corners: Vec<Vec2> = shape.outline().into_iter().map(WorldPoint::to_vec2).collect();
    let detour = |index: &usize| {
        let (from, to) = (corners[*index], corners[(index + 1) % corners.len()]);
        from.distance(point) + point.distance(to) - from.distance(to)
    };
    if let Some(side) =
        (0..shape.points.len().min(corners.len())).min_by(|a, b| detour(a).total_cmp(&detour(b)))
    {
        shape.points.insert(side + 1, [0.0; 2]);
        reshape(shape, side + 1, point, false);
    }
}
