//! Sets of cells that tools paint.

use crate::model::space::{CellPos, CellRect};

/// Every cell from one to another, with no gap. Both ends are in it.
pub fn line(from: CellPos, to: CellPos) -> Vec<CellPos> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let along = |start: i32, end: i32, step: u32| {
        start + (f64::from(end - start) * f64::from(step) / f64::from(steps.max(1))).round() as i32
    };
    (0..=steps).map(|step| CellPos::new(along(from.x, to.x, step), along(from.y, to.y, step))).collect()
}

/// Whether a cell is in the ellipse that fills a rectangle.
pub fn is_in_ellipse(frame: CellRect, cell: CellPos) -> bool {
    // It is a little smaller than the frame, so that a small one is round rather than square.
    let away = |at: i32, start: i32, length: u32| {
        (f64::from(at - start) + 0.5 - f64::from(length) / 2.0) / (f64::from(length) / 2.0 - 0.1)
    };
    away(cell.x, frame.x, frame.width).hypot(away(cell.y, frame.y, frame.height)) <= 1.0
}

/// The ring round `centre` that passes through another cell.
pub fn circle(centre: CellPos, through: CellPos) -> Vec<CellPos> {
    let radius = f64::from(through.x - centre.x).hypot((through.y - centre.y).into()).round().min(4096.0);
    let eighth = (0..=(radius * std::f64::consts::FRAC_1_SQRT_2).round() as i32)
        .map(|x| (x, (radius * radius - f64::from(x * x)).max(0.0).sqrt().round() as i32));
    eighth
        .flat_map(|(x, y)| [(x, y), (y, x)])
        .flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)])
        .map(|(x, y)| centre.offset(x, y))
        .collect()
}

/// The cells within `bounds` that are joined to `start` by a side, and have the same key as it.
pub fn flood<K: PartialEq>(start: CellPos, bounds: CellRect, key: impl Fn(CellPos) -> K) -> Vec<CellPos> {
    if !bounds.contains(start) {
        return Vec::new();
    }
    let wanted = key(start);
    let mut seen = vec![false; bounds.area() as usize];
    let mut is_new = |cell: CellPos| {
        bounds.contains(cell)
            && !std::mem::replace(
                &mut seen
                    [(cell.y - bounds.y) as usize * bounds.width as usize + (cell.x - bounds.x) as usize],
                true,
            )
    };
    is_new(start);
    let (mut cells, mut next) = (vec![start], 0);
    while let Some(cell) = cells.get(next).copied() {
        cells
            .extend(cell.neighbours().into_iter().filter(|beside| is_new(*beside) && key(*beside) == wanted));
        next += 1;
    }
    cells
}
