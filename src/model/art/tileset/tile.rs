//! The settings of single tiles, which the cells painted with them inherit.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::surfaces::Surfaces;
use crate::model::art::terrain::TerrainMarks;
use crate::model::defaults::{is_default, is_one};
use crate::model::items::light::Light;
use crate::model::items::object::Object;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::property::Property;
use crate::model::unknown::Unknown;

/// The greatest certainty of a guess.
#[cfg(feature = "editor")]
pub const LIKELY: f32 = 0.99;
/// The certainty of a guess that the designer has confirmed or corrected.
#[cfg(feature = "editor")]
pub const SETTLED: f32 = 1.0;

/// The tiles that have settings of their own, keyed by row and then column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tiles(BTreeMap<(u16, u16), Tile>);

impl Tiles {
    pub fn get(&self, column: u16, row: u16) -> Option<&Tile> {
        self.0.get(&(row, column))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tile> {
        self.0.values()
    }

    /// The caller must not change a tile's column or row, which are its key.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Tile> {
        self.0.values_mut()
    }

    /// Changes a tile's settings. A tile that is left with only default settings is removed from the list.
    pub fn update(&mut self, column: u16, row: u16, change: impl FnOnce(&mut Tile)) {
        let blank = Tile { column, row, ..Tile::default() };
        let mut tile = self.0.remove(&(row, column)).unwrap_or_else(|| blank.clone());
        change(&mut tile);
        (tile.column, tile.row) = (column, row);
        if tile != blank {
            self.0.insert((row, column), tile);
        }
    }
}

impl Serialize for Tiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tiles = BTreeMap::new();
        for tile in Vec::<Tile>::deserialize(deserializer)? {
            if let Some(Tile { column, row, .. }) = tiles.insert((tile.row, tile.column), tile) {
                return Err(serde::de::Error::custom(format!(
                    "the tile at column {column}, row {row} is listed twice"
                )));
            }
        }
        Ok(Self(tiles))
    }
}

/// These are the settings of one tile. A cell painted with the tile inherits them, unless it overrides them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Tile {
    /// The tile is in this column of the tileset. In a collection, the column is the tile's id.
    #[schemars(extend("x-editor" = "hidden"))]
    pub column: u16,
    /// The tile is in this row of the tileset. In a collection, the row is 0.
    #[schemars(extend("x-editor" = "hidden"))]
    pub row: u16,
    /// In a collection, the tile shows this image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The tile shows this part of its image: x, y, width and height in pixels. Without a crop it shows the
    /// whole image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crop: Option<[u32; 4]>,
    /// The stance says whether the tile lies flat or stands up. A tile that is part of a body takes the
    /// body's stance.
    #[serde(skip_serializing_if = "is_default")]
    pub stance: Stance,
    /// The role says how elevation moves the tile. Give cliff faces `ground`, so that they stand at the
    /// cliff's foot.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(title = "On raised ground")]
    pub elevation_role: Option<ElevationRole>,
    /// On a ramp, the lit 3D view draws the tile as this many steps. At 0 it is a smooth slope.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 8))]
    pub steps: u8,
    /// When this is on, the tile stops walkers.
    #[serde(skip_serializing_if = "is_default")]
    pub collision: bool,
    /// When this is on, the tile's collision shapes stop walkers.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub shapes_block: bool,
    /// These shapes give the game finer outlines of what is solid, in pixels from the tile's top left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Object>,
    /// The material says what a tile is made of.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Material,
    /// In the lit 3D view, blades of this height grow on a tile of grass that lies flat, in the tile's own colours.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(title = "Grass blades", range(min = 0, max = 32), extend("x-unit" = "px", "x-zero" = "Off"))]
    pub blades: f32,
    /// When this is on, the tile casts no shadow.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_no_shadow: bool,

    /// Random painting and terrains choose the tile this often, compared with other tiles.
    #[schemars(title = "Likelihood", range(min = 0, max = 100), extend("default" = 1))]
    #[serde(skip_serializing_if = "is_one")]
    pub weight: f32,
    /// The tile has these marks in the terrain sets that it belongs to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terrains: Vec<TerrainMarks>,
    /// The type tells the game what the tile is.
    #[serde(rename = "type", skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// An animated tile shows these tiles of the same tileset in turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-editor" = "list"))]
    pub animation: Vec<Frame>,
    /// This light is placed wherever the tile is painted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub light: Option<Light>,
    /// These settings say when the tile glows. In a collection they also name its normal and emissive images.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub surfaces: Surfaces,
    /// These custom properties hold values for the game to read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    /// Stand Up was this sure of whether the tile stands, from 0 to 0.99. At 1 the designer has settled it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1), extend("x-editor" = "hidden"))]
    pub certainty: Option<f32>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            column: 0,
            row: 0,
            image: None,
            crop: None,
            stance: Stance::Flat,
            elevation_role: None,
            steps: 0,
            collision: false,
            shapes_block: false,
            shapes: Vec::new(),
            material: Material::Plain,
            blades: 0.0,
            casts_no_shadow: false,
            weight: 1.0,
            terrains: Vec::new(),
            kind: String::new(),
            animation: Vec::new(),
            light: None,
            surfaces: Surfaces::default(),
            properties: Vec::new(),
            certainty: None,
            unknown: Unknown::default(),
        }
    }
}

/// The material says what a tile is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Material {
    /// The tile is earth, stone, wood or anything else that is solid and still.
    #[default]
    Plain,
    /// The tile is shallow water.
    Water,
    /// The tile is deep water.
    DeepWater,
    /// Glass stops walkers, and colours the light that it lets through.
    Glass,
    /// The tile is grass, reeds or crops.
    Grass,
    /// The tile is leaves.
    Foliage,
    /// The tile is a flame.
    Fire,
    /// The tile is metal, which takes a highlight in its own colour.
    Metal,
    /// The tile is polished stone, wood or ice, which takes a small highlight in the light's colour.
    Polished,
}

/// A frame is one step of a tile's animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Frame {
    /// The frame shows the tile in this column.
    pub column: u16,
    /// The frame shows the tile in this row.
    pub row: u16,
    /// The frame lasts this long.
    #[schemars(title = "Lasts", range(min = 0), extend("x-unit" = "s"))]
    pub seconds: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Frame {
    fn default() -> Self {
        Self { column: 0, row: 0, seconds: 0.1, unknown: Unknown::default() }
    }
}
