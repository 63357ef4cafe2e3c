//! Draws the grid, the outlines of items and of the selection, and the current tool's preview.

use egui::Pos2;
use egui::{Align2, Color32, Rect, Stroke, vec2};
use glam::Vec2;

use super::canvas::Canvas;
use crate::edit::cells::work_grid::WorkGrid;
use crate::edit::session::EditSession;
use crate::edit::toolbox::Toolbox;
use crate::edit::toolbox::tool::Pointer;
use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::{textures, theme};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::map::Map;
use crate::model::space::CellPos;
use crate::model::space::{CellRect, WorldPoint, WorldRect};
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;
use crate::world::scene;

/// The grid is hidden when its cells are smaller than this many points, because it would only be noise.
const FINEST_GRID: f32 = 5.0;
/// The most cells for which the 3D grid follows the ground.
const MOST_CELLS: u64 = 20_000;

const GHOST: Color32 = Color32::from_rgba_premultiplied(190, 190, 190, 190);

/// The cursor over the map.
#[derive(Clone, Copy)]
pub struct Hover {
    pub screen: Pos2,
    pub pointer: Pointer,
    /// The pose of the standing art under the cursor, if there is any in the 3D view.
    pub standing: Option<Pose>,
}

fn ground_level() -> Pose {
    Pose::level(WorldPoint::default(), 0.0)
}

/// Dims what lies outside an area, in the flat view.
fn dim_outside(canvas: &Canvas, area: WorldRect, strength: f32) {
    let Some(corners) = canvas.corners(&ground_level(), area.corners()).filter(|_| !canvas.is_3d()) else {
        return;
    };
    let (map, view) = (Rect::from_points(&corners), canvas.rect);
    let beside = |from: f32, to: f32| Rect::from_x_y_ranges(from..=to, map.y_range());
    let sides = [
        view.with_max_y(map.top()),
        view.with_min_y(map.bottom()),
        beside(view.left(), map.left()),
        beside(map.right(), view.right()),
    ];
    for outside in sides {
        canvas.painter.rect_filled(
            outside.intersect(view),
            0,
            theme::CANVAS_BACKGROUND.gamma_multiply(strength),
        );
    }
}

/// `joined` is the map with the neighbours that are shown.
pub fn grid(canvas: &Canvas, session: &EditSession, joined: &Map, shows_lines: bool) {
    let (WorkGrid { size, offset, bounds }, query) = (session.layer_grid(), session.query());
    let settings = &session.map().settings;
    // The sky shows where nothing is painted. It is dimmed outside the maps, and the neighbours a little, so that the map
    // stands out.
    dim_outside(canvas, scene::canvas(&joined.settings), 0.88);
    if joined.settings.cells() != settings.cells() {
        dim_outside(canvas, scene::canvas(settings), 0.3);
    }
    canvas.outline(&ground_level(), settings.area(), 1.0, Color32::from_white_alpha(60));
    let cells = canvas.cells_in_view(size, bounds);
    if !shows_lines || size.min_element() * canvas.zoom() < FINEST_GRID || cells.is_empty() {
        return;
    }
    let segment = |pose: &Pose, ends: [WorldPoint; 2]| {
        if let [Some(from), Some(to)] = ends.map(|end| canvas.at(pose, end + offset)) {
            canvas
                .painter
                .line_segment([from, to], Stroke::new(1.0, Color32::from_rgba_unmultiplied(20, 20, 28, 110)));
        }
    };
    if canvas.is_3d() && cells.area() <= MOST_CELLS {
        for cell in cells.cells() {
            let (pose, [north_west, north_east, _, south_west]) =
                (canvas.surface(&query, cell), CellRect::single(cell).in_world(size).corners());
            [north_east, south_west].into_iter().for_each(|end| segment(&pose, [north_west, end]));
        }
        return;
    }
    let (first, past) = (cells.first(), cells.last().offset(1, 1));
    (0..=cells.width as i32).for_each(|x| {
        segment(
            &ground_level(),
            [first.offset(x, 0), past.offset(x - cells.width as i32, 0)].map(|cell| cell.corner(size)),
        )
    });
    (0..=cells.height as i32).for_each(|y| {
        segment(
            &ground_level(),
            [first.offset(0, y), past.offset(0, y - cells.height as i32)].map(|cell| cell.corner(size)),
        )
    });
}

pub fn items(canvas: &Canvas, session: &EditSession, toolbox: &Toolbox, marked_cell: Option<CellPos>) {
    let query = session.query();
    for id in session.map().items.structures.keys() {
        let is_selected = session.selected(ItemKind::Structure).contains(id);
        if is_selected || toolbox.kind().shows == Some(ItemKind::Structure) {
            structure(canvas, &query, *id, is_selected);
        }
    }
    if !toolbox.active().is_moving_region() {
        region(canvas, session, &query);
    }
    super::objects::texts(canvas, session, &query);
    super::objects::show(canvas, session, toolbox.kind(), &query);
    if let Some(cell) = marked_cell {
        canvas.outline(
            &canvas.surface(&query, cell),
            CellRect::single(cell).in_world(session.map_grid().size),
            2.5,
            theme::ERROR,
        );
    }
}

/// Outlines the guess that is under review.
pub fn reviewed(canvas: &Canvas, session: &EditSession, cells: CellRect) {
    canvas.outline(
        &canvas.surface(&session.query(), cells.last()),
        cells.in_world(session.map_grid().size).grown(2.0),
        3.0,
        egui::Color32::WHITE,
    );
}

/// Outlines a structure's bounds on each layer, and its foot line.
fn structure(canvas: &Canvas, query: &MapQuery, id: Id, is_selected: bool) {
    let color = if is_selected {
        theme::ACCENT
    } else {
        super::overlay::stance_color(crate::model::map::cell::Stance::Structure)
    };
    let mut layers: Vec<_> = query
        .layers()
        .iter()
        .filter_map(|nested| Some((nested, query.structure_bounds(nested.layer.id, id)?)))
        .collect();
    layers.dedup_by_key(|(_, cells)| *cells);
    for (nested, cells) in layers {
        let area = cells.in_world(query.map.settings.grid_of(nested.layer)).moved(nested.offset);
        let foot = WorldPoint::new(area.centre().x, area.max.y);
        let base = query.elevation((foot + Vec2::NEG_Y).cell(query.map.settings.tile_size()));
        let look = query.project.atmosphere_of(query.map).look;
        let pose = Pose {
            turn: crate::world::geometry::pose::turn(
                crate::model::map::cell::Stance::Structure,
                cells.width,
                look,
            ),
            ..Pose::upright(foot, base as f32)
        };
        canvas.outline(&pose, area, 1.0, color);
        canvas.line([area.corners()[3], area.max].map(|end| canvas.at(&pose, end)), 3.5, color);
    }
}

/// The outline of the selected cells.
fn region(canvas: &Canvas, session: &EditSession, query: &MapQuery) {
    /// With more edges in view than this, the outline is traced between blocks of cells, so that a frame stays fast.
    const MOST_EDGES: usize = 200_000;
    let (grid, region) = (session.map_grid(), &session.region);
    let near = canvas.cells_in_view(grid.size, grid.bounds);
    let mut edges: Vec<_> = region.edges(near).take(MOST_EDGES + 1).collect();
    let mut step = 1;
    if edges.len() > MOST_EDGES {
        step = (near.area() as f64 / MOST_EDGES as f64).sqrt().ceil() as i32;
        let blocks =
            CellRect::new(0, 0, near.width.div_ceil(step as u32), near.height.div_ceil(step as u32)).cells();
        let cells = blocks
            .map(|block| near.first().offset(block.x * step, block.y * step))
            .filter(|cell| region.contains(*cell));
        let sides = cells.flat_map(|cell| [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|way| (cell, way)));
        edges = sides
            .filter(|(cell, (east, south))| !region.contains(cell.offset(east * step, south * step)))
            .collect();
    }
    let half = grid.size * step as f32 / 2.0;
    let sides = edges.into_iter().filter_map(|(cell, (east, south))| {
        let (middle, out) = (cell.corner(grid.size) + half, Vec2::new(east as f32, south as f32));
        let pose = canvas.surface(query, cell);
        let [from, to] =
            [out + out.perp(), out - out.perp()].map(|way| canvas.at(&pose, middle + way * half));
        Some([from?, to?])
    });
    canvas.segments(&sides.collect::<Vec<_>>(), 1.5, theme::ACCENT);
}

pub fn preview(
    canvas: &Canvas,
    session: &EditSession,
    toolbox: &Toolbox,
    textures: &mut Textures,
    hover: Hover,
) {
    let Some(preview) = toolbox.active().preview(session, hover.pointer) else { return };
    let (query, grid) = (session.query(), preview.grid);
    let pose_at = |area: WorldRect| {
        hover.standing.unwrap_or_else(|| canvas.surface(&query, area.centre().cell(session.map_grid().size)))
    };
    let in_world = |cells: CellRect| cells.in_world(grid.size).moved(grid.offset);
    for (position, cell, angle) in
        preview.ghosts.into_iter().filter(|(position, ..)| grid.bounds.contains(*position))
    {
        let Some((cutout, outline)) =
            textures::tile_art(session.project(), grid.size, (position, cell, angle))
        else {
            continue;
        };
        if let Some(corners) = canvas.corners(
            &pose_at(in_world(CellRect::single(position))),
            outline.map(|corner| corner + grid.offset),
        ) {
            textures.paint(&canvas.painter, &cutout, corners, GHOST);
        }
    }
    for path in preview.paths {
        let pose = canvas.surface(&query, hover.pointer.ground.cell(session.map_grid().size));
        canvas.line(path.into_iter().map(|point| canvas.at(&pose, point)), 1.5, Color32::WHITE);
    }
    for place in preview.outlines {
        let color = if place.intersection(grid.bounds).is_empty() {
            Color32::from_white_alpha(70)
        } else {
            Color32::WHITE
        };
        canvas.outline(
            &pose_at(in_world(CellRect::single(grid.cell(hover.pointer.point)))),
            in_world(place),
            1.5,
            color,
        );
    }
    if let Some(caption) = preview.caption {
        canvas.caption(hover.screen + vec2(16.0, 16.0), Align2::LEFT_TOP, &caption, Color32::WHITE);
    }
}
