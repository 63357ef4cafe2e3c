//! Tiles that choose themselves: terrains, and cliffs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::space::CellRect;
use crate::model::unknown::Unknown;

/// The terrain at nine places of a tile, row by row. A terrain is its place in its set, from 1; 0 is none.
pub type Marks = [u8; 9];

/// Terrains that have tiles for meeting each other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TerrainSet {
    /// The number that tiles call it by.
    #[schemars(extend("x-editor" = "hidden"))]
    pub id: u32,
    /// A label for the designer.
    pub name: String,
    /// What its tiles match by.
    pub kind: TerrainKind,
    /// Another seed picks other variants.
    pub seed: u32,
    /// Where two meet, the later one has the border.
    pub terrains: Vec<Terrain>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// What a set's tiles match by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TerrainKind {
    /// Their corners: 16 tiles for two terrains. The brush paints the points between cells.
    #[default]
    Corner,
    /// Their sides: 16 tiles, as for roads and fences.
    Edge,
    /// Both: 47 tiles.
    Mixed,
}

impl TerrainKind {
    /// Whether a place among a tile's marks counts.
    pub fn uses(self, place: usize) -> bool {
        let is_corner = matches!(place, 0 | 2 | 6 | 8);
        self == Self::Mixed || is_corner == (self == Self::Corner)
    }

    /// The place that says which terrain a cell itself has.
    pub fn own_place(self) -> usize {
        if self == Self::Corner { 0 } else { 4 }
    }
}

/// One terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Terrain {
    /// A label for the designer.
    pub name: String,
    /// The colour of its marks in the tileset.
    pub color: Rgb,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Terrain {
    fn default() -> Self {
        Self { name: String::new(), color: Rgb([1.0, 0.3, 0.3]), unknown: Unknown::default() }
    }
}

/// A tile's part in one set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TerrainMarks {
    /// The set's id.
    pub set: u32,
    /// The terrain at nine places, row by row: its place in the set, from 1, or 0 for none.
    pub marks: Marks,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// The art of a plateau: 3x3 tiles of its top with their rim, over rows of three for its south face.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Cliff {
    /// A label for the designer.
    pub name: String,
    /// Its first column in the tileset.
    pub column: u16,
    /// Its first row in the tileset.
    pub row: u16,
    /// The rows of its top: 3, or 2 if the face's art has the south rim.
    #[schemars(range(min = 2, max = 3), extend("x-unit" = "tiles"))]
    pub top_rows: u16,
    /// The rows of its face.
    #[schemars(range(min = 1, max = 8), extend("x-unit" = "tiles"))]
    pub face_rows: u16,
    /// Right of its top are 2x2 inner corners, laid out round a hole.
    pub inner_corners: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Cliff {
    fn default() -> Self {
        Self {
            name: "Cliff".into(),
            column: 0,
            row: 0,
            top_rows: 3,
            face_rows: 1,
            inner_corners: false,
            unknown: Unknown::default(),
        }
    }
}

impl Cliff {
    /// The columns and rows of the tileset that it covers.
    pub fn tiles(&self) -> CellRect {
        CellRect::new(
            self.column.into(),
            self.row.into(),
            if self.inner_corners { 5 } else { 3 },
            u32::from(self.top_rows) + u32::from(self.face_rows),
        )
    }
}
