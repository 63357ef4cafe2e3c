//! One cell of a tile layer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::grid::GridCell;
use crate::model::id::Id;
use crate::model::space::CellPos;
use crate::model::unknown::Unknown;

/// A tileset's number in its project. Numbers start at 1 and never change.
pub type TilesetId = u16;

/// A tile is named by its tileset, column and row, so widening an image renames no tile. In a collection, the
/// column is a stable id.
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
    /// The tile's column and row in its sheet.
    pub fn place(self) -> CellPos {
        CellPos::new(self.column.into(), self.row.into())
    }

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

/// The stance says whether a tile lies flat or stands up, and how it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Stance {
    /// The tile lies on the ground.
    #[default]
    Flat,
    /// The tile stands on its own row and turns toward the camera, like a bush or a barrel.
    Prop,
    /// The tile stands on its own row and stays aligned with the grid, like a fence.
    Wall,
    /// The tile stands together with the tiles below it, like part of a house.
    #[schemars(title = "Stacked")]
    Structure,
}

impl Stance {
    pub const ALL: [Self; 4] = [Self::Flat, Self::Prop, Self::Wall, Self::Structure];
}

/// The elevation role says how a cell's elevation moves a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum ElevationRole {
    /// The tile stays at height 0.
    #[schemars(title = "Below")]
    Ground,
    /// The tile lies level at the cell's elevation.
    #[default]
    #[schemars(title = "On Top")]
    Raised,
    /// The tile slopes between the heights of its neighbours.
    Ramp,
}

impl ElevationRole {
    pub const ALL: [Self; 3] = [Self::Ground, Self::Raised, Self::Ramp];
}

/// The mirroring and rotation of a picture. Mirroring is applied first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    pub flip_x: bool,
    pub flip_y: bool,
    /// Quarter turns clockwise, 0 to 3.
    pub turns: u8,
}

impl Orientation {
    /// Splits an angle into quarter turns and a free angle. Exactly 0, 90, 180 or 270 degrees becomes quarter
    /// turns, and any other angle is returned unchanged, with no turns.
    pub fn split_angle(degrees: f32) -> (u8, Option<f32>) {
        (0..4)
            .find(|turns| f32::from(*turns) * 90.0 == degrees)
            .map_or((0, Some(degrees)), |turns| (turns, None))
    }
    /// This orientation followed by a quarter turn clockwise.
    pub fn turned(self) -> Self {
        Self { turns: (self.turns + 1) % 4, ..self }
    }

    /// This orientation followed by mirroring left to right.
    pub fn mirrored_x(self) -> Self {
        Self { flip_x: !self.flip_x, turns: (4 - self.turns) % 4, ..self }
    }

    /// This orientation followed by mirroring top to bottom.
    pub fn mirrored_y(self) -> Self {
        Self { flip_y: !self.flip_y, turns: (4 - self.turns) % 4, ..self }
    }
}

/// A tile with its orientation and overrides, in eight bytes. An override of `None` is inherited from the
/// tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    tile: TileRef,
    bits: u16,
}

/// A run of bits in a [`Cell`]: its lowest bit and its length.
type BitField = (u16, u16);
const FLIP_X: BitField = (0, 1);
const FLIP_Y: BitField = (1, 1);
const TURNS: BitField = (2, 2);
const STANCE: BitField = (4, 3);
const Y_SORT_PLUS: BitField = (7, 2);
const Y_SORT_MINUS: BitField = (9, 1);
const ROLE: BitField = (10, 2);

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

    /// Whether the cell has no flips, turns or overrides.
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

    /// Whether the tile is depth-sorted with characters. With `None`, the tile is sorted if it stands.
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

    fn get(self, (lowest, length): BitField) -> u16 {
        (self.bits >> lowest) & ((1 << length) - 1)
    }

    fn with(self, (lowest, length): BitField, value: u16) -> Self {
        let mask = ((1 << length) - 1) << lowest;
        Self { bits: (self.bits & !mask) | ((value << lowest) & mask), ..self }
    }

    /// Decodes an optional field. Zero is `None`, and other values index `choices` from 1.
    fn choice<T: Copy>(self, field: BitField, choices: &[T]) -> Option<T> {
        choices.get(usize::from(self.get(field)).checked_sub(1)?).copied()
    }
}

impl GridCell for Cell {
    type Rare = RareCell;
}

/// The data that few cells have, which is stored apart from [`Cell`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RareCell {
    /// A rotation in degrees clockwise that is not a quarter turn. The angle replaces the cell's quarter
    /// turns.
    pub angle: Option<f32>,
    pub structure: Option<Id>,
    /// The id of one of the map's animations, which replaces the tile's own.
    pub animation: Option<Id>,
    pub stack: Vec<StackedTile>,
    /// The cell's terrain, or its IntGrid value from LDtk.
    pub value: Option<i32>,
    pub unknown: Unknown,
}

/// A stacked tile is an extra tile that is drawn over a cell's own tile.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct StackedTile {
    /// The tile is given by its tileset, column and row.
    pub tile: TileRef,
    /// When this is on, the tile is mirrored left to right.
    pub flip_x: bool,
    /// When this is on, the tile is mirrored top to bottom.
    pub flip_y: bool,
    /// The opacity runs from transparent at 0 to solid at 1.
    pub opacity: f32,
    /// The tile is drawn this many pixels east and south of the cell.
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
