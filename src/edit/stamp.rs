//! The block of cells that the stamp and the bucket paint.

use std::collections::BTreeMap;

use crate::model::cell::{Cell, Orientation, RareCell, TileRef, TilesetId};
use crate::model::grid::{Draft, Grid};
use crate::model::space::{CellPos, CellRect};

/// One cell of a stamp, with all that it was captured with.
pub type StampCell = (Cell, Option<Box<RareCell>>);

/// A block of cells, row by row. It is never empty, though its cells may be.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    width: u32,
    height: u32,
    cells: Vec<StampCell>,
}

impl Default for Stamp {
    fn default() -> Self {
        Self::from_fn(CellRect::single(CellPos::default()), |_| StampCell::default())
    }
}

impl Stamp {
    /// A rectangle of a tileset's columns and rows.
    pub fn of_tiles(tileset: u16, tiles: CellRect) -> Self {
        Self::from_fn(tiles, |at| (Cell::new(TileRef::new(tileset, at.x as u16, at.y as u16)), None))
    }

    /// A rectangle of a layer. A copy is no part of the structure that the original is in.
    pub fn capture(layer: &Grid<Cell>, cells: CellRect) -> Self {
        Self::from_fn(cells, |at| {
            (layer.get(at), layer.rare(at).map(|rare| Box::new(RareCell { structure: None, ..rare.clone() })))
        })
    }

    fn from_fn(area: CellRect, cell: impl Fn(CellPos) -> StampCell) -> Self {
        Self { width: area.width, height: area.height, cells: area.cells().map(cell).collect() }
    }

    /// Whether it has no tile. Painting it then erases.
    pub fn is_blank(&self) -> bool {
        self.tiles().next().is_none()
    }

    pub fn tiles(&self) -> impl Iterator<Item = TileRef> {
        self.cells.iter().filter_map(|(cell, _)| cell.tile())
    }

    /// The rectangle of a tileset in which most of its tiles lie as they do here, and whether all do.
    pub fn source(&self) -> Option<(TilesetId, CellRect, bool)> {
        let mut votes = BTreeMap::<_, u32>::new();
        for (at, (cell, _)) in CellRect::new(0, 0, self.width, self.height).cells().zip(&self.cells) {
            if let Some(tile) = cell.tile() {
                *votes
                    .entry((tile.tileset, i32::from(tile.column) - at.x, i32::from(tile.row) - at.y))
                    .or_default() += 1;
            }
        }
        let all: u32 = votes.values().sum();
        let ((tileset, x, y), most) =
            votes.into_iter().find(|((_, x, y), count)| 2 * count > all && *x >= 0 && *y >= 0)?;
        Some((tileset, CellRect::new(x, y, self.width, self.height), most == all))
    }

    /// The cells that it covers with the cursor on `centre`.
    pub fn around(&self, centre: CellPos) -> CellRect {
        CellRect::new(
            centre.x - (self.width / 2) as i32,
            centre.y - (self.height / 2) as i32,
            self.width,
            self.height,
        )
    }

    /// Its cell for a place in a pattern that repeats from `origin`.
    pub fn at(&self, origin: CellPos, place: CellPos) -> &StampCell {
        let (x, y) = (
            (place.x - origin.x).rem_euclid(self.width as i32),
            (place.y - origin.y).rem_euclid(self.height as i32),
        );
        &self.cells[y as usize * self.width as usize + x as usize]
    }

    /// Paints that pattern on some cells. Its empty cells leave what is there.
    pub fn paint(&self, draft: &mut Draft<Cell>, origin: CellPos, cells: impl IntoIterator<Item = CellPos>) {
        let erases = self.is_blank();
        for place in cells {
            let (cell, rare) = self.at(origin, place);
            if erases || cell.tile().is_some() {
                draft.set(place, *cell);
                draft.set_rare(place, rare.as_deref().cloned().unwrap_or_default());
            }
        }
    }

    pub fn mirrored_x(&self) -> Self {
        self.rearranged(false, |at| CellPos::new(-1 - at.x, at.y), Orientation::mirrored_x, |angle| -angle)
    }

    pub fn mirrored_y(&self) -> Self {
        self.rearranged(false, |at| CellPos::new(at.x, -1 - at.y), Orientation::mirrored_y, |angle| -angle)
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        self.rearranged(true, |at| CellPos::new(at.y, -1 - at.x), Orientation::turned, |angle| angle + 90.0)
    }

    fn rearranged(
        &self,
        on_its_side: bool,
        source: impl Fn(CellPos) -> CellPos,
        orient: fn(Orientation) -> Orientation,
        turn: fn(f32) -> f32,
    ) -> Self {
        let (width, height) = if on_its_side { (self.height, self.width) } else { (self.width, self.height) };
        Self::from_fn(CellRect::new(0, 0, width, height), |at| {
            let (cell, mut rare) = self.at(CellPos::default(), source(at)).clone();
            let mut orientation = orient(cell.orientation());
            if let Some(rare) = &mut rare
                && let Some(angle) = rare.angle
            {
                (orientation.turns, rare.angle) = Orientation::split_angle(turn(angle));
            }
            (if cell.tile().is_some() { cell.with_orientation(orientation) } else { cell }, rare)
        })
    }
}
