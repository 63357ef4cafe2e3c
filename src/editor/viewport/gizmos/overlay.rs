//! Overlays that show cell data, such as stance, elevation and collision. Each brush that paints such
//! data shows the matching overlay, with a legend.

use egui::{Align2, Color32, FontId, Mesh, Rect, Shape, vec2};
use glam::Vec2;

use super::canvas::Canvas;
use crate::edit::session::EditSession;
use crate::edit::toolbox::tool::Overlay;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::map::cell::{Cell, Stance};
use crate::model::map::ground::Edge;
use crate::model::map::layer::{LayerKind, NestedLayer};
use crate::model::rules::NamedValue;
use crate::model::space::{CellPos, CellRect, WorldRect};
use crate::world::cache::map_cache::MapCache;
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::tile_shapes::TileShapes;
use crate::world::simulation::walk_surface;

/// The overlay is hidden with more cells in view than this, because the cells would be too small to tell apart.
const MOST_CELLS: u64 = 60_000;
/// The smallest cell size, in points, at which every cell shows its height.
const ROOM_FOR_LABELS: f32 = 17.0;
const FILL: f32 = 0.42;
/// The fill opacity for data that the designer did not set on the active layer or on the cell itself.
const FAINT_FILL: f32 = 0.2;

const GREEN: Color32 = Color32::from_rgb(120, 255, 130);
const BLUE: Color32 = Color32::from_rgb(80, 190, 255);
const VIOLET: Color32 = Color32::from_rgb(235, 120, 255);
const RED: Color32 = Color32::from_rgb(255, 70, 70);
const YELLOW: Color32 = Color32::from_rgb(255, 235, 80);
const ORANGE: Color32 = Color32::from_rgb(255, 140, 40);
const REGIONS: [Color32; 6] =
    [ORANGE, BLUE, VIOLET, YELLOW, Color32::from_rgb(60, 240, 210), Color32::from_rgb(255, 110, 150)];

/// An overlay's swatches, and a line of explanation.
fn legend_entries(overlay: Overlay) -> (&'static [(Color32, &'static str)], &'static str) {
    match overlay {
        Overlay::Stance => {
            (&[(ORANGE, "Prop"), (BLUE, "Wall"), (VIOLET, "Stacked")], "Line: its foot · Faint: other layers")
        }
        Overlay::Standing => {
            (&[(ORANGE, "Prop"), (BLUE, "Wall"), (VIOLET, "Stacked")], "Line: its foot · Untinted: lies flat")
        }
        Overlay::Sorting => (
            &[(BLUE, "Sorted"), (VIOLET, "Sorted as it stands"), (YELLOW, "Covers"), (RED, "Unsorted")],
            "Faint: other layers",
        ),
        Overlay::Elevation => (
            &[(REGIONS[0], ""), (REGIONS[1], ""), (REGIONS[2], "Regions")],
            "Numbers: px · Arrows: uphill · Inset: deck",
        ),
        Overlay::Collision => {
            (&[(RED, "Blocked"), (GREEN, "Made free"), (YELLOW, "Masked corner")], "Faint: from the tileset")
        }
        Overlay::Snow => (&[(BLUE, "Added"), (ORANGE, "Cleared")], "Snow shows in the lit look"),
        Overlay::Values => (&[], "The values on the active layer, which rules read"),
        Overlay::Navigation => (&[(BLUE, "NPCs wander"), (RED, "But it is blocked")], ""),
    }
}

pub fn stance_color(stance: Stance) -> Color32 {
    match stance {
        Stance::Flat => Color32::GRAY,
        Stance::Prop => ORANGE,
        Stance::Wall => BLUE,
        Stance::Structure => VIOLET,
    }
}

pub fn show(canvas: &Canvas, session: &EditSession, cache: &mut MapCache, overlay: Overlay) {
    let grid = session.map_grid();
    let cells = canvas.cells_in_view(grid.size, grid.bounds);
    if cells.area() > MOST_CELLS {
        return legend(canvas, &[], "Zoom in to see the overlay");
    }
    // Reserve a slot for the fills, so that they lie under the lines and numbers that are drawn in the same pass.
    let fills = canvas.painter.add(Shape::Noop);
    let look = session.project().atmosphere_of(session.map()).look;
    let mut painter = OverlayPainter {
        canvas,
        query: &session.query(),
        cache,
        active: session.layer,
        look,
        mesh: Mesh::default(),
    };
    match overlay {
        Overlay::Stance | Overlay::Standing | Overlay::Sorting => painter.tiles(overlay),
        Overlay::Elevation => cells.cells().for_each(|cell| painter.elevation(cell)),
        Overlay::Collision => {
            cells.cells().for_each(|cell| painter.collision(cell));
            for shape in TileShapes::new(session.project()).near(painter.query, cells.in_world(grid.size)) {
                let pose = canvas.surface(painter.query, shape.cell);
                canvas.line(shape.points.iter().map(|point| canvas.at(&pose, *point)), 1.5, theme::ERROR);
            }
        }
        Overlay::Snow => cells.cells().for_each(|cell| painter.snow(cell)),
        Overlay::Values => {
            let values = session.rules().map_or(&[][..], |(_, set)| &set.values);
            painter.values(session.layer, cells, values)
        }
        Overlay::Navigation => cells.cells().for_each(|cell| painter.navigation(cell)),
    }
    canvas.painter.set(fills, painter.mesh);
    let (swatches, explanation) = legend_entries(overlay);
    legend(canvas, swatches, explanation);
}

fn legend(canvas: &Canvas, swatches: &[(Color32, &str)], explanation: &str) {
    const SWATCH: f32 = 10.0;
    let (painter, font) = (&canvas.painter, FontId::proportional(12.0));
    let plate = painter.add(Shape::Noop);
    let start = canvas.rect.left_bottom() + vec2(14.0, -18.0);
    let mut at = start;
    for (color, name) in swatches {
        painter.rect_filled(
            Rect::from_center_size(at + vec2(SWATCH / 2.0, 0.0), egui::Vec2::splat(SWATCH)),
            2,
            *color,
        );
        at.x = painter
            .text(at + vec2(SWATCH + 4.0, 0.0), Align2::LEFT_CENTER, name, font.clone(), Color32::WHITE)
            .right()
            + if name.is_empty() { 0.0 } else { 10.0 };
    }
    let end = painter.text(at, Align2::LEFT_CENTER, explanation, font, theme::TEXT).right();
    painter.set(
        plate,
        Shape::rect_filled(
            Rect::from_x_y_ranges(start.x - 6.0..=end + 6.0, start.y - 11.0..=start.y + 11.0),
            4,
            theme::CANVAS_BACKGROUND.gamma_multiply(0.9),
        ),
    );
}

struct OverlayPainter<'a, 'map> {
    canvas: &'a Canvas,
    query: &'a MapQuery<'map>,
    cache: &'a mut MapCache,
    active: Id,
    look: Look,
    mesh: Mesh,
}

impl OverlayPainter<'_, '_> {
    fn area(&self, cell: CellPos) -> WorldRect {
        CellRect::single(cell).in_world(self.query.map.settings.tile_size())
    }

    fn fill_top(&mut self, cell: CellPos, area: WorldRect, color: Color32) {
        self.canvas.fill(&mut self.mesh, &self.canvas.surface(self.query, cell), area, color);
    }

    fn tiles(&mut self, overlay: Overlay) {
        let (query, settings) = (self.query, &self.query.map.settings);
        for nested in
            query.layers().iter().filter(|nested| nested.visible && nested.layer.kind == LayerKind::Tiles)
        {
            let cells =
                self.canvas.cells_in_view(settings.grid_of(nested.layer), settings.cells_of(nested.layer));
            for (position, chunk) in query.map.cells(nested.layer.id).chunks_in(cells) {
                for at in position.cells().intersection(cells).cells() {
                    self.tile(overlay, nested, at, chunk.cells[at.index_in_chunk()]);
                }
            }
        }
    }

    fn tile(&mut self, overlay: Overlay, nested: &NestedLayer, at: CellPos, cell: Cell) {
        if cell.tile().is_none() {
            return;
        }
        let standing = self.query.standing(nested.layer, at, cell);
        let stance = standing.map_or(Stance::Flat, |standing| standing.stance);
        let color = match (overlay, cell.y_sort_plus()) {
            (Overlay::Sorting, Some(true)) => {
                if cell.y_sort_minus() {
                    YELLOW
                } else {
                    BLUE
                }
            }
            _ if stance == Stance::Flat => return,
            (Overlay::Sorting, Some(false)) => RED,
            (Overlay::Sorting, None) => {
                if cell.y_sort_minus() {
                    YELLOW
                } else {
                    VIOLET
                }
            }
            _ => stance_color(stance),
        };
        let (layer, is_active) =
            (nested.layer, nested.layer.id == self.active && overlay != Overlay::Standing);

        let pose = Pose::of_tile(
            self.query,
            &mut self.cache.registry,
            layer,
            (at, cell),
            standing.as_ref(),
            self.look,
        );
        let area = CellRect::single(at).in_world(self.query.map.settings.grid_of(layer)).moved(nested.offset);
        self.canvas.fill(
            &mut self.mesh,
            &pose,
            area,
            color.gamma_multiply(if is_active { FILL } else { FAINT_FILL }),
        );
        if overlay != Overlay::Sorting && standing.is_some_and(|standing| standing.cells.last().y == at.y) {
            let ends = [area.corners()[3], area.max].map(|end| self.canvas.at(&pose, end));
            self.canvas.line(
                ends,
                2.0,
                color.gamma_multiply(if is_active || overlay == Overlay::Standing { 1.0 } else { 0.55 }),
            );
        }
    }

    fn elevation(&mut self, cell: CellPos) {
        let (query, canvas) = (self.query, self.canvas);
        let Some(region) = self.cache.membership.regions.at(&query.map.ground, cell) else { return };
        let (ground, area, color) = (
            query.map.ground.get(cell),
            self.area(cell),
            REGIONS
                [fastrand::Rng::with_seed((region.x as u64) << 32 ^ region.y as u64).usize(..REGIONS.len())],
        );
        let (pose, side) = (Pose::surface(query, cell).0, area.size().min_element());
        canvas.fill(
            &mut self.mesh,
            &pose,
            if ground.deck { area.grown(-side / 8.0) } else { area },
            color.gamma_multiply(FILL),
        );
        let corners = area.corners();
        for (edge, (east, south)) in [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate() {
            if query.elevation(cell.offset(east, south)) < ground.elevation.max(1)
                && query.elevation(cell.offset(east, south)) != ground.elevation
            {
                canvas.line(
                    [edge, (edge + 1) % 4].map(|corner| canvas.at(&pose, corners[corner])),
                    1.0,
                    color,
                );
            }
        }
        let uphill = Vec2::new(pose.right.y, pose.down.y).normalize_or_zero();
        let has_label = side * canvas.zoom() >= ROOM_FOR_LABELS;
        if uphill != Vec2::ZERO {
            let (tip, size) = if has_label { (0.46, 0.17) } else { (0.25, 0.35) };
            let arrow = [uphill.perp() - uphill, Vec2::ZERO, -uphill.perp() - uphill]
                .map(|step| area.centre() + (uphill * tip + step * size) * side);
            canvas.line(arrow.map(|point| canvas.at(&pose, point)), 1.5, Color32::WHITE);
        }
        // Small cells show a number only where the height changes, and once in each 8x8 block.
        let starts_a_height = (cell.x % 8 == 4 && cell.y % 8 == 4)
            || [(-1, 0), (0, -1)]
                .iter()
                .all(|(east, south)| query.elevation(cell.offset(*east, *south)) != ground.elevation);
        if let Some(middle) = canvas.at(&pose, area.centre()).filter(|middle| {
            canvas.rect.contains(*middle) && (has_label || (starts_a_height && uphill == Vec2::ZERO))
        }) {
            for (shift, color) in [(1.0, Color32::BLACK), (0.0, Color32::WHITE)] {
                canvas.painter.text(
                    middle + egui::Vec2::splat(shift),
                    Align2::CENTER_CENTER,
                    ground.elevation,
                    FontId::proportional(10.5),
                    color,
                );
            }
        }
    }

    fn collision(&mut self, cell: CellPos) {
        let (ground, area) = (self.query.map.ground.get(cell), self.area(cell));
        match ground.collision {
            Some(solid) => {
                self.fill_top(cell, area, if solid { RED } else { GREEN }.gamma_multiply(FILL + 0.1))
            }
            // On a deck, the overlay shows the collision of the top surface, not of the ground beneath.
            None if walk_surface::blocks(
                self.query,
                cell,
                walk_surface::WalkSurface::on_top_of(self.query, cell),
                cell,
            ) =>
            {
                self.fill_top(cell, area, RED.gamma_multiply(FAINT_FILL + 0.1))
            }
            None => {}
        }
        for edge in Edge::ALL.into_iter().filter(|edge| edge.is_blocked(ground)) {
            let beyond = area.moved(edge.step().as_vec2() * area.size() * 0.8);
            self.fill_top(cell, area.intersection(beyond), RED);
        }
        let size = area.size() / 4.0;
        for (bit, place) in [(1, Vec2::ZERO), (2, Vec2::X), (4, Vec2::Y), (8, Vec2::ONE)] {
            if ground.corners & bit != 0 {
                self.fill_top(cell, WorldRect::new(area.min + place * size * 3.0, size), YELLOW);
            }
        }
    }

    /// Marks a cell's snow adjustment with a dot, so that the snow itself stays visible.
    fn snow(&mut self, cell: CellPos) {
        let (snow, area) = (self.query.map.ground.get(cell).snow, self.area(cell));
        if snow != 0 {
            let size = area.size().min_element() * (0.05 + 0.001 * f32::from(snow).abs());
            self.fill_top(cell, WorldRect::around(area.centre(), size), if snow > 0 { BLUE } else { ORANGE });
        }
    }

    fn values(&mut self, layer: Id, cells: CellRect, named: &[NamedValue]) {
        let settings = &self.query.map.settings;
        let size =
            settings.layer(layer).map_or(settings.tile_size(), |nested| settings.grid_of(nested.layer));
        for (at, _, rare) in
            self.query.map.cells(layer).rows_in(cells.in_world(settings.tile_size()).cells(size))
        {
            let Some(value) = rare.and_then(|rare| rare.value) else { continue };
            let color = named
                .iter()
                .find(|own| own.value == value)
                .map_or(Color32::GRAY, |own| theme::color(own.color.to_vec3()));
            let area = CellRect::single(at).in_world(size);
            self.fill_top(
                area.centre().cell(settings.tile_size()),
                area.grown(-0.1 * size.x),
                color.gamma_multiply(FILL),
            );
        }
    }

    fn navigation(&mut self, cell: CellPos) {
        if self.query.map.ground.get(cell).navigation {
            let is_blocked = [walk_surface::WalkSurface::on_top_of, walk_surface::WalkSurface::lowest_in]
                .iter()
                .all(|level| walk_surface::blocks(self.query, cell, level(self.query, cell), cell));
            self.fill_top(cell, self.area(cell), if is_blocked { RED } else { BLUE }.gamma_multiply(FILL));
        }
    }
}
