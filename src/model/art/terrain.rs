//! Terrains and cliffs, whose brushes choose tiles automatically.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::property::Property;
use crate::model::space::CellRect;
use crate::model::unknown::Unknown;

/// The terrain at nine places of a tile, row by row. A terrain is numbered from 1 within its set, and 0 is
/// none.
pub type Marks = [u8; 9];

/// A terrain set is a group of terrains that have tiles for the borders between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TerrainSet {
    /// Tiles refer to the terrain set by this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub id: u32,
    /// The terrain set is shown under this name in the editor.
    pub name: String,
    /// The kind says which parts of neighbouring tiles must match.
    pub kind: TerrainKind,
    /// The seed decides which variants of a tile the brush picks.
    pub seed: u32,
    /// These are the set's terrains. Where two terrains meet, the border belongs to the later one.
    pub terrains: Vec<Terrain>,
    /// These custom properties hold values for the game to read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// The kind says which parts of neighbouring tiles must match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum TerrainKind {
    /// Tiles match at their corners, so two terrains need 16 tiles. The brush paints the points between
    /// cells.
    #[default]
    Corner,
    /// Tiles match along their sides, as roads and fences do. A full set has 16 tiles.
    Edge,
    /// Tiles match at their corners and along their sides. A full set has 47 tiles.
    Mixed,
}

impl TerrainKind {
    /// Whether a set of this kind reads the mark at index `place` of a tile's [`Marks`].
    pub fn uses(self, place: usize) -> bool {
        let is_corner = matches!(place, 0 | 2 | 6 | 8);
        self == Self::Mixed || is_corner == (self == Self::Corner)
    }

    /// The index of the mark that gives the terrain of the cell itself.
    pub fn own_place(self) -> usize {
        if self == Self::Corner { 0 } else { 4 }
    }
}

/// A terrain is one kind of ground, such as grass or sand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Terrain {
    /// The terrain is shown under this name in the editor.
    pub name: String,
    /// The terrain's marks are drawn on the tileset in this colour.
    pub color: Rgb,
    /// These custom properties hold values for the game to read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Terrain {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: Rgb([1.0, 0.3, 0.3]),
            properties: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// These marks say which terrains of one set a tile shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TerrainMarks {
    /// The marks belong to the terrain set that has this id.
    pub set: u32,
    /// The marks give the terrain at nine places of the tile, row by row. Terrains are numbered from 1 within
    /// their set, and 0 is none.
    pub marks: Marks,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A cliff is the art of a plateau: 3x3 tiles for the top and its rim, above rows of three for the south
/// face.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Cliff {
    /// The cliff is shown under this name in the editor.
    pub name: String,
    /// The cliff's art starts in this column of the tileset.
    pub column: u16,
    /// The cliff's art starts in this row of the tileset.
    pub row: u16,
    /// The cliff's top takes 3 rows of tiles, or 2 if the art of the face includes the south rim.
    #[schemars(range(min = 2, max = 3), extend("x-unit" = "tiles"))]
    pub top_rows: u16,
    /// The cliff's face takes this many rows of tiles.
    #[schemars(range(min = 1, max = 8), extend("x-unit" = "tiles"))]
    pub face_rows: u16,
    /// When this is on, the art has 2x2 inner corners to the right of the top, laid out around a hole.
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
    /// The columns and rows of the tileset that the cliff covers.
    pub fn tiles(&self) -> CellRect {
        CellRect::new(
            self.column.into(),
            self.row.into(),
            if self.inner_corners { 5 } else { 3 },
            u32::from(self.top_rows) + u32::from(self.face_rows),
        )
    }
}
