//! The shapes that tools paint, as sets of cells: lines, ellipses, circles, flood fills and rectangles.

use crate::model::space::{CellPos, CellRect};

/// The cells of a gapless line between two cells, including both ends.
pub fn line(from: CellPos, to: CellPos) -> Vec<CellPos> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let along = |start: i32, end: i32, step: u32| {
        start + (f64::from(end - start) * f64::from(step) / f64::from(steps.max(1))).round() as i32
    };
    (0..=steps).map(|step| CellPos::new(along(from.x, to.x, step), along(from.y, to.y, step))).collect()
}

/// Whether a cell is in the ellipse that fills a rectangle.
pub fn is_in_ellipse(frame: CellRect, cell: CellPos) -> bool {
    // The ellipse is slightly smaller than the frame, so that a small ellipse looks round rather than square.
    let away = |at: i32, start: i32, length: u32| {
        (f64::from(at - start) + 0.5 - f64::from(length) / 2.0) / (f64::from(length) / 2.0 - 0.1)
    };
    away(cell.x, frame.x, frame.width).hypot(away(cell.y, frame.y, frame.height)) <= 1.0
}

/// The outline of the circle around `centre` that passes through the cell `through`.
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

/// Flood fill: the cells within `bounds` that are 4-connected to `start` and have the same key.
pub fn flood<K: PartialEq>(start: CellPos, bounds: CellRect, key: impl Fn(CellPos) -> K) -> Vec<CellPos> {
    if !bounds.contains(start) {
        return Vec::new();
    }
    let wanted = key(start);
    let mut seen = vec![false; bounds.area() as usize];
    let mut take = |cell: CellPos| {
        let place = || (cell.y - bounds.y) as usize * bounds.width as usize + (cell.x - bounds.x) as usize;
        bounds.contains(cell) && !std::mem::replace(&mut seen[place()], true) && key(cell) == wanted
    };
    // The fill takes whole horizontal runs, so that cells come in the order that is quickest to read and write.
    let (mut cells, mut next) = (Vec::new(), 0);
    let mut run_through = |cell: CellPos, cells: &mut Vec<CellPos>| {
        if take(cell) {
            cells.push(cell);
            for east in [-1, 1] {
                cells.extend(
                    (1..).map(|steps| cell.offset(east * steps, 0)).take_while(|beside| take(*beside)),
                );
            }
        }
    };
    run_through(start, &mut cells);
    while let Some(cell) = cells.get(next).copied() {
        [-1, 1].into_iter().for_each(|south| run_through(cell.offset(0, south), &mut cells));
        next += 1;
    }
    cells
}

/// The rectangle that a drag spans, optionally forced to a square or centred on `anchor`.
pub fn drag_rect(anchor: CellPos, cell: CellPos, is_square: bool, is_centred: bool) -> CellRect {
    let (east, south) = (cell.x - anchor.x, cell.y - anchor.y);
    let squared = |step: i32| {
        if is_square { east.abs().max(south.abs()) * if step < 0 { -1 } else { 1 } } else { step }
    };
    let (east, south) = (squared(east), squared(south));
    CellRect::spanning(
        if is_centred { anchor.offset(-east, -south) } else { anchor },
        anchor.offset(east, south),
    )
}
