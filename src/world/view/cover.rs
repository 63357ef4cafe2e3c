//! Turns rectangles that may overlap into a few that do not.

use crate::model::space::{CellRect, WorldRect};

/// Rectangles that hold each cell of `parts` once, as far as it is inside `bounds`. Equal runs of neighbouring rows are joined.
pub fn disjoint(parts: impl IntoIterator<Item = CellRect>, bounds: CellRect) -> Vec<CellRect> {
    joined(&marked(parts, bounds), bounds)
}

/// Like [`disjoint`], with the cells that are also in `others` apart from the rest, which come second.
pub fn divided(
    parts: impl IntoIterator<Item = CellRect>,
    others: impl IntoIterator<Item = CellRect>,
    bounds: CellRect,
) -> [Vec<CellRect>; 2] {
    let (own, others) = (marked(parts, bounds), marked(others, bounds));
    [true, false].map(|is_in_others| {
        let marks = own.iter().zip(&others).map(|(own, other)| *own && *other == is_in_others);
        joined(&Vec::from_iter(marks), bounds)
    })
}

/// Whether each cell of `bounds` is in any of `parts`, row by row.
fn marked(parts: impl IntoIterator<Item = CellRect>, bounds: CellRect) -> Vec<bool> {
    let width = bounds.width as usize;
    let mut marks = vec![false; bounds.area() as usize];
    for part in parts.into_iter().map(|part| part.intersection(bounds)).filter(|part| !part.is_empty()) {
        for row in marks.chunks_mut(width).skip((part.y - bounds.y) as usize).take(part.height as usize) {
            row[(part.x - bounds.x) as usize..][..part.width as usize].fill(true);
        }
    }
    marks
}

fn joined(marks: &[bool], bounds: CellRect) -> Vec<CellRect> {
    let mut finished = Vec::new();
    let mut open = Vec::<CellRect>::new();
    for (y, row) in (bounds.y..).zip(marks.chunks(bounds.width.max(1) as usize)) {
        let mut above = std::mem::take(&mut open);
        let mut x = bounds.x;
        for run in row.chunk_by(bool::eq) {
            let own = CellRect::new(x, y, run.len() as u32, 1);
            x += run.len() as i32;
            if run[0] {
                let same = above.iter().position(|other| (other.x, other.width) == (own.x, own.width));
                open.push(same.map_or(own, |index| above.swap_remove(index).union(own)));
            }
        }
        finished.append(&mut above);
    }
    finished.append(&mut open);
    finished
}

/// Up to four rectangles that cover what `outer` has outside `inner`.
pub fn around(outer: WorldRect, inner: WorldRect) -> impl Iterator<Item = WorldRect> {
    let mut sides = [outer; 4];
    sides[0].max.x = outer.max.x.min(inner.min.x);
    sides[1].min.x = outer.min.x.max(inner.max.x);
    sides[2].max.y = outer.max.y.min(inner.min.y);
    sides[3].min.y = outer.min.y.max(inner.max.y);
    sides.into_iter().filter(|side| side.min.x < side.max.x && side.min.y < side.max.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_marked_cell_is_in_exactly_one_rectangle() {
        let (mut random, bounds) = (fastrand::Rng::with_seed(1), CellRect::new(-3, 2, 20, 15));
        for _ in 0..50 {
            let parts = [0; 5].map(|_| {
                CellRect::new(random.i32(-8..20), random.i32(-3..20), random.u32(0..12), random.u32(0..12))
            });
            let found = disjoint(parts, bounds);
            for cell in bounds.grown(2).cells() {
                let is_marked = bounds.contains(cell) && parts.iter().any(|part| part.contains(cell));
                assert_eq!(found.iter().filter(|own| own.contains(cell)).count(), usize::from(is_marked));
            }
        }
        let corner = [CellRect::new(0, 2, 2, 15), CellRect::new(0, 15, 17, 2)];
        assert_eq!(disjoint(corner, bounds), [CellRect::new(0, 2, 2, 13), CellRect::new(0, 15, 17, 2)]);
    }
}
