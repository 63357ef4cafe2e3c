//! Draws lines and shapes over the picture, in the flat or the 3D view. They are drawn after
//! post-processing, so colour grading does not affect them.

use std::cell::{Cell, RefCell};

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{Mat4, Vec2, Vec3};

use super::raster::Raster;
use crate::editor::widgets::theme;
use crate::model::space::{CellPos, CellRect, WorldPoint, WorldRect};
use crate::world::geometry::pose::Pose;
use crate::world::query::map_query::MapQuery;
use crate::world::view::projection::Projection;

/// An egui painter, with the camera projection that maps world positions to the screen.
pub struct Canvas {
    pub painter: Painter,
    pub rect: Rect,
    pub projection: Projection,
    matrix: Mat4,
    /// How many more segments, dots and captions the frame can take as shapes. The rest go into `overflow`.
    budget: Cell<usize>,
    overflow: RefCell<Option<Raster>>,
}

/// The most segments in a frame. A dot or a caption counts as several.
const SHAPE_BUDGET: usize = 40_000;
const DOT_COST: usize = 10;

impl Drop for Canvas {
    fn drop(&mut self) {
        self.overflow.take().into_iter().for_each(|raster| raster.paint(&self.painter));
    }
}

impl Canvas {
    pub fn new(painter: Painter, rect: Rect, projection: Projection) -> Self {
        Self {
            painter,
            rect,
            projection,
            matrix: projection.matrix(),
            budget: SHAPE_BUDGET.into(),
            overflow: RefCell::default(),
        }
    }

    fn spend(&self, cost: usize) -> bool {
        self.budget.get().checked_sub(cost).map(|left| self.budget.set(left)).is_some()
    }

    fn in_overflow(&self, draw: impl FnOnce(&mut Raster)) {
        draw(self.overflow.borrow_mut().get_or_insert_with(|| Raster::new(self.rect)))
    }

    /// Whether so many dots are too many to draw as shapes. They should then all be drawn with [`Self::speck`], so that
    /// they look alike.
    pub fn is_crowded(&self, dots: usize) -> bool {
        dots * DOT_COST > self.budget.get() / 2
    }

    /// Draws a small square that costs no vertices.
    pub fn speck(&self, at: Pos2, color: Color32) {
        self.in_overflow(|raster| raster.dot(at, 1, color));
    }

    pub fn dot(&self, at: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
        if !self.rect.expand(radius).contains(at) {
            return;
        }
        if self.spend(DOT_COST) {
            self.painter.circle(at, radius, fill, stroke);
        } else {
            self.speck(at, fill);
        }
    }

    /// Draws a handle that can be dragged.
    pub fn grip(&self, at: Option<Pos2>) {
        if let Some(at) = at {
            self.dot(at, 3.5, theme::ACCENT, Stroke::new(1.0, theme::OVERLAY_BACKING));
        }
    }

    /// Draws separate segments with a dark edge.
    pub fn segments(&self, segments: &[[Pos2; 2]], width: f32, color: Color32) {
        if !self.spend(segments.len()) {
            return self.in_overflow(|raster| segments.iter().for_each(|ends| raster.segment(*ends, color)));
        }
        for stroke in [Stroke::new(width + 2.0, theme::OVERLAY_BACKING), Stroke::new(width, color)] {
            self.painter.extend(segments.iter().map(|ends| Shape::line_segment(*ends, stroke)));
        }
    }

    pub fn is_3d(&self) -> bool {
        self.projection.camera.orbit.is_some()
    }

    /// The size of one world pixel in egui points, at the centre of the view.
    pub fn zoom(&self) -> f32 {
        self.projection.scale() * self.points_per_pixel()
    }

    fn points_per_pixel(&self) -> f32 {
        self.rect.height() / self.projection.size.y as f32
    }

    fn on_screen(&self, pixel: Vec2) -> Pos2 {
        self.rect.min + vec2(pixel.x, pixel.y) * self.points_per_pixel()
    }

    /// The screen position of a scene point. The flat view ignores the point's height.
    pub fn scene(&self, point: Vec3) -> Option<Pos2> {
        Projection::pixel_through(&self.matrix, self.projection.size, self.projection.relative(point))
            .map(|pixel| self.on_screen(pixel))
    }

    /// The screen position of art that was painted at `point` and has the given pose.
    pub fn at(&self, pose: &Pose, point: WorldPoint) -> Option<Pos2> {
        match self.projection.camera.orbit {
            None => Some(self.on_screen(self.projection.flat_pixel(point))),
            Some(orbit) => self.scene(pose.seen_from(orbit).scene_point(point)),
        }
    }

    pub fn corners(&self, pose: &Pose, corners: [WorldPoint; 4]) -> Option<[Pos2; 4]> {
        let [a, b, c, d] = corners.map(|corner| self.at(pose, corner));
        Some([a?, b?, c?, d?])
    }

    /// The pose of a cell's top surface. The flat view ignores height, so it skips the lookup.
    pub fn surface(&self, query: &MapQuery, cell: CellPos) -> Pose {
        if self.is_3d() { Pose::surface(query, cell).0 } else { Pose::level(WorldPoint::default(), 0.0) }
    }

    /// The cells of a grid that may be visible.
    pub fn cells_in_view(&self, size: Vec2, bounds: CellRect) -> CellRect {
        const USUAL_HEIGHTS: [f32; 2] = [-32.0, 128.0];
        self.projection.area(USUAL_HEIGHTS).cells(size).intersection(bounds)
    }

    /// Adds a filled rectangle to a mesh. Adjacent rectangles in one mesh meet with no seam.
    pub fn fill(&self, mesh: &mut Mesh, pose: &Pose, area: WorldRect, color: Color32) {
        if let Some(corners) = self
            .corners(pose, area.corners())
            .filter(|corners| self.rect.intersects(Rect::from_points(corners)))
        {
            let first = mesh.vertices.len() as u32;
            corners.into_iter().for_each(|corner| mesh.colored_vertex(corner, color));
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
        }
    }

    /// Draws a line with a dark edge, to be visible on any art. The line breaks at points behind the camera.
    pub fn line(&self, points: impl IntoIterator<Item = Option<Pos2>>, width: f32, color: Color32) {
        let points: Vec<Option<Pos2>> = points.into_iter().collect();
        for part in points.split(Option::is_none) {
            let part: Vec<Pos2> = part.iter().flatten().copied().collect();
            if part.len() < 2 || !self.rect.expand(width).intersects(Rect::from_points(&part)) {
                continue;
            }
            if !self.spend(part.len()) {
                self.in_overflow(|raster| {
                    part.windows(2).for_each(|ends| raster.segment([ends[0], ends[1]], color))
                });
                continue;
            }
            self.painter.add(Shape::line(
                part.clone(),
                Stroke::new(width + 1.5, theme::OVERLAY_BACKING.gamma_multiply(f32::from(color.a()) / 255.0)),
            ));
            self.painter.add(Shape::line(part, Stroke::new(width, color)));
        }
    }

    pub fn outline(&self, pose: &Pose, area: WorldRect, width: f32, color: Color32) {
        let corners = area.corners();
        self.line([0, 1, 2, 3, 0].map(|index| self.at(pose, corners[index])), width, color);
    }

    /// Draws a caption above a point, unless it would overlap one of the rectangles that are `taken`, which it then joins.
    pub fn label(&self, at: Pos2, text: &str, color: Color32, taken: &mut Vec<Rect>) {
        let words = self.painter.layout_no_wrap(text.into(), FontId::proportional(12.0), color);
        let plate = Align2::CENTER_BOTTOM.anchor_size(at, words.size() + vec2(8.0, 4.0));
        if !taken.iter().any(|other| other.intersects(plate)) {
            taken.push(plate);
            self.caption(at, Align2::CENTER_BOTTOM, text, color);
        }
    }

    /// Draws text on a dark background, kept inside the view.
    pub fn caption(&self, at: Pos2, anchor: Align2, text: &str, color: Color32) {
        if !self.spend(DOT_COST + text.len()) {
            return;
        }
        let words =
            self.painter.layout(text.into(), FontId::proportional(12.0), color, self.rect.width() - 24.0);
        let plate = anchor.anchor_size(at, words.size() + vec2(8.0, 4.0));
        let plate = plate.translate((self.rect.max - plate.max).min(egui::Vec2::ZERO));
        self.painter.rect_filled(plate, 3, theme::OVERLAY_BACKING);
        self.painter.galley(plate.min + vec2(4.0, 2.0), words, color);
    }
}
