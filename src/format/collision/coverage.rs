//! The cells and edges that shapes block. All lengths here are in cells.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, Vec2};

use crate::model::items::object::{Object, Shape};
use crate::model::map::ground::Edge;
use crate::model::space::{CellPos, CellRect, WorldPoint};

/// A cell, or one edge of a cell, that stops walkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blocked(pub CellPos, pub Option<Edge>);

pub type Sink<'a> = &'a mut dyn FnMut(Blocked);

/// A drawn line this near to the border between two cells runs along that border.
const ON_BORDER: f32 = 1.0 / 32.0;
/// A tile's thin shape is a railing or a ledge if it is this near to a border.
const NEAR_BORDER: f32 = 0.25;
/// A line that overshoots into a cell by less than this does not block it.
const OVERSHOOT: f32 = 1.0 / 12.0;

/// A shape's outline, and the line that stands for it if it is too thin to cover the middles of cells.
pub struct Figure {
    outline: Vec<Vec2>,
    line: Vec<Vec2>,
    thickness: f32,
}

impl Figure {
    /// `to_cells` maps the object's pixels to cells.
    pub fn new(object: &Object, to_cells: Affine2) -> Self {
        let points: Vec<Vec2> =
            object.outline().into_iter().map(|point| to_cells.transform_point2(point.to_vec2())).collect();
        match object.shape {
            Shape::Polyline => Self { outline: Vec::new(), line: points, thickness: 0.0 },
            Shape::Polygon => Self::polygon(points),
            Shape::Rectangle | Shape::Ellipse if object.size != [0.0; 2] => {
                let turn = Vec2::from_angle(object.rotation.to_radians());
                let sides = Vec2::AXES
                    .map(|axis| to_cells.transform_vector2(turn.rotate(axis * Vec2::from(object.size))));
                Self::with_sides(points, sides)
            }
            _ => Self { outline: Vec::new(), line: Vec::new(), thickness: 0.0 },
        }
    }

    /// The parallelogram that `to_cells` makes of a square of side 1.
    pub fn parallelogram(to_cells: Affine2) -> Self {
        let corners =
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| to_cells.transform_point2(corner));
        Self::with_sides(corners.into(), [to_cells.x_axis, to_cells.y_axis])
    }

    /// A rectangle or an ellipse, whose line is its medial axis.
    fn with_sides(outline: Vec<Vec2>, mut sides: [Vec2; 2]) -> Self {
        sides.sort_by(|a, b| a.length().total_cmp(&b.length()));
        let thickness = sides[0].length();
        let centre =
            outline.iter().map(|point| *point - outline[0]).sum::<Vec2>() / outline.len() as f32 + outline[0];
        let half = sides[1].normalize_or_zero() * (sides[1].length() - thickness) / 2.0;
        let line = if thickness < 1.0 { vec![centre - half, centre + half] } else { Vec::new() };
        Self { outline, line, thickness }
    }

    fn polygon(outline: Vec<Vec2>) -> Self {
        let double_area: f32 = sides(&outline).map(|[a, b]| (a - outline[0]).perp_dot(b - outline[0])).sum();
        let thickness =
            double_area.abs() / sides(&outline).map(|[a, b]| a.distance(b)).sum::<f32>().max(1e-6);
        let line = outline.iter().chain(outline.first()).copied().filter(|_| thickness < 0.45).collect();
        Self { outline, line, thickness }
    }

    /// Blocks the cells whose middles are inside a shape that was drawn on a map, and those that its line crosses.
    pub fn block(&self, bounds: CellRect, sink: Sink) {
        fill(&self.outline, 1, bounds, &mut |x, y| sink(Blocked(CellPos::new(x, y), None)));
        trace(&self.line, ON_BORDER, bounds, sink);
    }

    /// The longer side of the shape's bounding box.
    fn extent(&self) -> f32 {
        let points = || self.outline.iter().chain(&self.line).copied();
        let corners = points().reduce(Vec2::max).zip(points().reduce(Vec2::min));
        corners.map_or(0.0, |(most, least)| (most - least).max_element())
    }
}

/// Blocks the cells of which a tile's shapes cover a quarter, and those that a long, thin shape crosses.
pub fn block_tile_shapes(figures: &[Figure], bounds: CellRect, sink: Sink) {
    // Shapes that span many cells are sampled once in each.
    let per_side: i32 = if figures.iter().all(|figure| figure.extent() <= 32.0) { 8 } else { 1 };
    let mut samples = BTreeMap::<CellPos, u64>::new();
    let mut lines = BTreeSet::new();
    for figure in figures {
        fill(&figure.outline, per_side, bounds, &mut |x, y| {
            let cell = CellPos::new(x.div_euclid(per_side), y.div_euclid(per_side));
            *samples.entry(cell).or_default() |=
                1 << (x.rem_euclid(per_side) + per_side * y.rem_euclid(per_side));
        });
        if figure.thickness < 0.25 && figure.extent() >= 0.75 {
            trace(&figure.line, NEAR_BORDER, bounds, &mut |blocked| _ = lines.insert(blocked));
        }
    }
    samples.retain(|_, covered| 4 * covered.count_ones() as i32 >= per_side * per_side);
    lines.into_iter().chain(samples.into_keys().map(|cell| Blocked(cell, None))).for_each(sink);
}

fn sides(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
}

/// Visits the samples that are inside an outline or on it. There are `per_side` of them along each side of a cell.
fn fill(outline: &[Vec2], per_side: i32, bounds: CellRect, visit: &mut dyn FnMut(i32, i32)) {
    const SLACK: f32 = 1e-3;
    let scale = per_side as f32;
    let samples = |low: f32, high: f32, [first, last]: [i32; 2]| {
        ((low * scale - 0.5 - SLACK).ceil() as i32).max(first * per_side)
            ..=((high * scale - 0.5 + SLACK).floor() as i32).min((last + 1) * per_side - 1)
    };
    let [Some(north), Some(south)] =
        [f32::min, f32::max].map(|pick| outline.iter().map(|point| point.y).reduce(pick))
    else {
        return;
    };
    for row in samples(north, south, [bounds.y, bounds.last().y]) {
        let y = ((row as f32 + 0.5) / scale).max(north + SLACK).min(south - SLACK);
        let crossing =
            |[a, b]: [Vec2; 2]| ((a.y > y) != (b.y > y)).then(|| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
        let mut crossings: Vec<f32> = sides(outline).filter_map(crossing).collect();
        crossings.sort_by(f32::total_cmp);
        for [west, east] in crossings.as_chunks().0 {
            samples(*west, *east, [bounds.x, bounds.last().x]).for_each(|column| visit(column, row));
        }
    }
}

/// Blocks the cells that a line crosses. Where the line keeps within `snap` of a border, it blocks that edge instead.
fn trace(line: &[Vec2], snap: f32, bounds: CellRect, sink: Sink) {
    let area = bounds.in_world(Vec2::ONE);
    for &[from, to] in line.array_windows() {
        let mut cuts = vec![0.0, 1.0];
        for axis in (0..2).filter(|axis| (to[*axis] - from[*axis]).abs() > snap) {
            let first = from[axis].min(to[axis]).max(area.min.to_vec2()[axis]).ceil() as i32;
            let last = from[axis].max(to[axis]).min(area.max.to_vec2()[axis]).floor() as i32;
            cuts.extend((first..=last).map(|border| (border as f32 - from[axis]) / (to[axis] - from[axis])));
        }
        cuts.sort_by(f32::total_cmp);
        for [start, end] in cuts.array_windows().map(|shares| shares.map(|share| from.lerp(to, share))) {
            let middle = start.midpoint(end);
            let border = middle.round();
            let is_along = (start - border).abs().max((end - border).abs()).cmple(Vec2::splat(snap));
            let cell_at = |point: Vec2| WorldPoint::from(point).cell(Vec2::ONE);
            let blocked = match (is_along.x, is_along.y) {
                (true, false) => Blocked(cell_at(middle.with_x(border.x)), Some(Edge::West)),
                (false, true) => Blocked(cell_at(middle.with_y(border.y)), Some(Edge::North)),
                _ => Blocked(cell_at(middle), None),
            };
            let is_overshoot = cuts.len() > 2 && start.distance(end) < OVERSHOOT;
            let is_at_corner = is_along.all() && from != to;
            if !is_overshoot && !is_at_corner && bounds.contains(blocked.0) {
                sink(blocked);
            }
        }
    }
}
