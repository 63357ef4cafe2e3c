//! One cell of a tile layer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grid::GridCell;
use crate::model::id::Id;
use crate::model::unknown::Unknown;

/// A tileset's number in its project, from 1. It never changes.
pub type TilesetId = u16;

/// A tile's name. A wider image moves nothing; in a collection, the column is a stable id.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(from = "[u16; 3]", into = "[u16; 3]")]
pub struct TileRef {
    pub tileset: TilesetId,
    pub column: u16,
    pub row: u16,
}

impl TileRef {
    pub const fn new(tileset: TilesetId, column: u16, row: u16) -> Self {
        Self { tileset, column, row }
    }
}

impl From<[u16; 3]> for TileRef {
    fn from([tileset, column, row]: [u16; 3]) -> Self {
        Self::new(tileset, column, row)
    }
}

impl From<TileRef> for [u16; 3] {
    fn from(tile: TileRef) -> Self {
        [tile.tileset, tile.column, tile.row]
    }
}

/// Whether a tile lies or stands, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Stance {
    /// Lies on the ground.
    #[default]
    Flat,
    /// Stands on its own row and turns toward the camera: a bush, a barrel.
    Prop,
    /// Stands on its own row and keeps to the grid: a fence.
    Wall,
    /// Stands with the tiles below it as one thing: a house.
    Structure,
}

impl Stance {
    pub const ALL: [Self; 4] = [Self::Flat, Self::Prop, Self::Wall, Self::Structure];
}

/// What a cell's elevation does to a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ElevationRole {
    /// Stays at height 0.
    Ground,
    /// Lies level at the cell's elevation.
    #[default]
    Raised,
    /// Slopes between its neighbours.
    Ramp,
}

impl ElevationRole {
    pub const ALL: [Self; 3] = [Self::Ground, Self::Raised, Self::Ramp];
}

/// How a picture is mirrored, and then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    pub flip_x: bool,
    pub flip_y: bool,
    /// Quarter turns clockwise, 0 to 3.
    pub turns: u8,
}

impl Orientation {
    /// Degrees as quarter turns where they are exactly 0, 90, 180 or 270, and otherwise as they are.
    pub fn split_angle(degrees: f32) -> (u8, Option<f32>) {
        (0..4)
            .find(|turns| f32::from(*turns) * 90.0 == degrees)
            .map_or((0, Some(degrees)), |turns| (turns, None))
    }
    /// What shows after the result is turned a quarter clockwise.
    pub fn turned(self) -> Self {
        Self { turns: (self.turns + 1) % 4, ..self }
    }

    /// What shows after the result is mirrored left to right.
    pub fn mirrored_x(self) -> Self {
        Self { flip_x: !self.flip_x, turns: (4 - self.turns) % 4, ..self }
    }

    /// What shows after the result is mirrored top to bottom.
    pub fn mirrored_y(self) -> Self {
        Self { flip_y: !self.flip_y, turns: (4 - self.turns) % 4, ..self }
    }
}

/// A tile with its orientation and overrides, in eight bytes. `None` inherits from the tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    tile: TileRef,
    bits: u16,
}

/// A run of bits in a [`Cell`]: its lowest bit and its length.
type Field = (u16, u16);
const FLIP_X: Field = (0, 1);
const FLIP_Y: Field = (1, 1);
const TURNS: Field = (2, 2);
const STANCE: Field = (4, 3);
const Y_SORT_PLUS: Field = (7, 2);
const Y_SORT_MINUS: Field = (9, 1);
const ROLE: Field = (10, 2);

impl Cell {
    pub fn new(tile: TileRef) -> Self {
        Self::default().with_tile(Some(tile))
    }

    pub fn tile(self) -> Option<TileRef> {
        (self.tile.tileset != 0).then_some(self.tile)
    }

    pub fn with_tile(self, tile: Option<TileRef>) -> Self {
        Self { tile: tile.filter(|tile| tile.tileset != 0).unwrap_or_default(), ..self }
    }

    /// Whether the cell is its tile and nothing more.
    pub fn is_plain(self) -> bool {
        self.bits == 0
    }

    pub fn orientation(self) -> Orientation {
        Orientation {
            flip_x: self.get(FLIP_X) != 0,
            flip_y: self.get(FLIP_Y) != 0,
            turns: self.get(TURNS) as u8,
        }
    }

    pub fn with_orientation(self, to: Orientation) -> Self {
        self.with(FLIP_X, to.flip_x.into()).with(FLIP_Y, to.flip_y.into()).with(TURNS, to.turns.into())
    }

    pub fn stance(self) -> Option<Stance> {
        self.choice(STANCE, &Stance::ALL)
    }

    pub fn with_stance(self, stance: Option<Stance>) -> Self {
        self.with(STANCE, stance.map_or(0, |stance| stance as u16 + 1))
    }

    /// Whether the tile is sorted with characters. Inherited, it is whenever it stands.
    pub fn y_sort_plus(self) -> Option<bool> {
        self.choice(Y_SORT_PLUS, &[false, true])
    }

    pub fn with_y_sort_plus(self, sorted: Option<bool>) -> Self {
        self.with(Y_SORT_PLUS, sorted.map_or(0, |sorted| u16::from(sorted) + 1))
    }

    /// Whether a sorted tile is biased to cover characters.
    pub fn y_sort_minus(self) -> bool {
        self.get(Y_SORT_MINUS) != 0
    }

    pub fn with_y_sort_minus(self, biased: bool) -> Self {
        self.with(Y_SORT_MINUS, biased.into())
    }

    pub fn role(self) -> Option<ElevationRole> {
        self.choice(ROLE, &ElevationRole::ALL)
    }

    pub fn with_role(self, role: Option<ElevationRole>) -> Self {
        self.with(ROLE, role.map_or(0, |role| role as u16 + 1))
    }

    fn get(self, (lowest, length): Field) -> u16 {
        (self.bits >> lowest) & ((1 << length) - 1)
    }

    fn with(self, (lowest, length): Field, value: u16) -> Self {
        let mask = ((1 << length) - 1) << lowest;
        Self { bits: (self.bits & !mask) | ((value << lowest) & mask), ..self }
    }

    /// Zero inherits; the rest count through `choices`.
    fn choice<T: Copy>(self, field: Field, choices: &[T]) -> Option<T> {
        choices.get(usize::from(self.get(field)).checked_sub(1)?).copied()
    }
}

impl GridCell for Cell {
    type Rare = RareCell;
}

/// What few cells have.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RareCell {
    /// Degrees clockwise, in place of the cell's quarter turns, for any other angle.
    pub angle: Option<f32>,
    pub structure: Option<Id>,
    /// One of the map's animations, in place of the tile's own.
    pub animation: Option<Id>,
    pub stack: Vec<StackedTile>,
    /// A terrain or IntGrid value.
    pub value: Option<i32>,
    pub unknown: Unknown,
}

/// A further tile drawn over a cell's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct StackedTile {
    /// Tileset, column and row.
    pub tile: TileRef,
    /// Mirror left to right.
    pub flip_x: bool,
    /// Mirror top to bottom.
    pub flip_y: bool,
    /// From clear at 0 to solid at 1.
    pub opacity: f32,
    /// Px east and south of the cell.
    pub offset: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for StackedTile {
    fn default() -> Self {
        Self {
            tile: TileRef::default(),
            flip_x: false,
            flip_y: false,
            opacity: 1.0,
            offset: [0.0; 2],
            unknown: Unknown::default(),
        }
    }
}
