//! A tileset: its pictures, and the defaults that its tiles carry.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::terrain::{Cliff, TerrainMarks, TerrainSet};
use crate::model::items::light::Light;
use crate::model::limits;
use crate::model::map::cell::{ElevationRole, Stance};
use crate::model::map::ground::is_default;
use crate::model::property::Property;
use crate::model::space::{CellPos, CellRect};
use crate::model::unknown::Unknown;

/// An image cut into tiles, or a collection of images.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    /// A label for the designer.
    pub name: String,
    /// The image that is cut into tiles. Left out, this is a collection and each tile names its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The width of a tile.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px"))]
    pub tile_width: u32,
    /// The height of a tile.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px"))]
    pub tile_height: u32,
    /// The border before the first tile.
    #[schemars(range(max = limits::IMAGE_SIDE), extend("x-unit" = "px"))]
    pub margin: u32,
    /// The gap between tiles.
    #[schemars(range(max = limits::IMAGE_SIDE), extend("x-unit" = "px"))]
    pub spacing: u32,
    /// A shift east and south of every tile drawn.
    #[schemars(extend("x-unit" = "px"))]
    pub offset: [f32; 2],
    /// A tile that is not square turns about its centre, instead of keeping its bottom left.
    #[serde(skip_serializing_if = "is_default")]
    pub turn_about_centre: bool,
    /// Red, green and blue bytes of a colour that is drawn as clear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_key: Option<[u8; 3]>,
    /// Images that are laid out like its own, for the lit look.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub surfaces: Surfaces,
    /// The tiles that carry anything.
    #[schemars(with = "Vec<Tile>")]
    pub tiles: Tiles,
    /// Rectangles of tiles that stand as one thing.
    pub bodies: Vec<Body>,
    /// Terrains, whose tiles choose themselves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terrain_sets: Vec<TerrainSet>,
    /// Art for the cliff brush.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cliffs: Vec<Cliff>,
    /// Values for the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Tileset {
    fn default() -> Self {
        Self {
            name: String::new(),
            image: None,
            tile_width: 16,
            tile_height: 16,
            margin: 0,
            spacing: 0,
            offset: [0.0; 2],
            turn_about_centre: false,
            color_key: None,
            surfaces: Surfaces::default(),
            tiles: Tiles::default(),
            bodies: Vec::new(),
            terrain_sets: Vec::new(),
            cliffs: Vec::new(),
            properties: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

impl Tileset {
    /// The whole columns and rows of tiles in an image of this size.
    pub fn grid_in(&self, [width, height]: [u32; 2]) -> [u32; 2] {
        let count = |length: u32, tile: u32| {
            length.saturating_sub(self.margin).saturating_add(self.spacing)
                / tile.saturating_add(self.spacing).max(1)
        };
        [count(width, self.tile_width), count(height, self.tile_height)]
    }

    /// The top left of a tile in the image, in px.
    pub fn corner_of(&self, column: u16, row: u16) -> [u32; 2] {
        let along = |index: u16, tile: u32| {
            u32::from(index).saturating_mul(tile.saturating_add(self.spacing)).saturating_add(self.margin)
        };
        [along(column, self.tile_width), along(row, self.tile_height)]
    }

    /// The body that a tile belongs to. Where bodies overlap, the later one has it.
    pub fn body_at(&self, column: u16, row: u16) -> Option<(usize, &Body)> {
        let tile = CellPos::new(column.into(), row.into());
        self.bodies.iter().enumerate().rfind(|(_, body)| body.tiles().contains(tile))
    }

    /// Every image file that it shows.
    pub fn image_paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let own = self
            .tiles
            .0
            .values_mut()
            .flat_map(|tile| [&mut tile.image, &mut tile.surfaces.normal, &mut tile.surfaces.emissive]);
        [&mut self.image, &mut self.surfaces.normal, &mut self.surfaces.emissive]
            .into_iter()
            .chain(own)
            .flatten()
    }

    /// Its normal and emissive images, and those of its tiles.
    pub fn surface_paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let all = self.tiles.0.values_mut().map(|tile| &mut tile.surfaces).chain([&mut self.surfaces]);
        all.flat_map(|own| [&mut own.normal, &mut own.emissive]).flatten()
    }

    /// Every place where it names a schedule.
    pub fn schedules_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let own = self.tiles.0.values_mut().flat_map(|tile| {
            tile.light.iter_mut().map(|light| &mut light.schedule).chain([&mut tile.surfaces.schedule])
        });
        own.chain([&mut self.surfaces.schedule]).filter(|name| !name.is_empty())
    }

    pub fn image_paths(&self) -> impl Iterator<Item = &String> {
        self.image.iter().chain(self.tiles.iter().filter_map(|tile| tile.image.as_ref()))
    }
}

/// What the lit look knows of art besides its colour. A tile's own settings go before its tileset's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Surfaces {
    /// An image of the way that each px faces: red to the right, green up, blue out of the picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub normal: Option<String>,
    /// An image of what glows. Black or clear px do not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emissive: Option<String>,
    /// When the emissive image glows. With none, a tile follows its tileset, and a tileset always glows.
    #[schemars(extend("x-editor" = "schedule?"))]
    pub schedule: String,
    /// How brightly it glows. Past 1 it blooms. A tile's multiplies its tileset's.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub glow: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Surfaces {
    pub fn image_mut(&mut self, emissive: bool) -> &mut Option<String> {
        if emissive { &mut self.emissive } else { &mut self.normal }
    }
}

impl Default for Surfaces {
    fn default() -> Self {
        Self { normal: None, emissive: None, schedule: String::new(), glow: 1.0, unknown: Unknown::default() }
    }
}

/// The tiles that carry anything, by row and column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tiles(BTreeMap<(u16, u16), Tile>);

impl Tiles {
    pub fn get(&self, column: u16, row: u16) -> Option<&Tile> {
        self.0.get(&(row, column))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Tile> {
        self.0.values()
    }

    /// Changes a tile, and keeps it only if it then carries anything.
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

/// The defaults of one tile. A cell inherits them unless it says otherwise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Tile {
    /// Its column, or its id in a collection.
    #[schemars(extend("x-editor" = "hidden"))]
    pub column: u16,
    /// Its row; 0 in a collection.
    #[schemars(extend("x-editor" = "hidden"))]
    pub row: u16,
    /// Its picture, in a collection.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The part of that picture which it shows: x, y, width and height in px. Left out, all of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crop: Option<[u32; 4]>,
    /// Whether it lies or stands wherever it is painted. A body that holds it decides instead.
    #[serde(skip_serializing_if = "is_default")]
    pub stance: Stance,
    /// What elevation does to it. Give cliff faces `ground`, so that they stand at the cliff's foot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elevation_role: Option<ElevationRole>,
    /// Whether it stops walkers.
    #[serde(skip_serializing_if = "is_default")]
    pub collision: bool,
    /// Finer outlines of what is solid, in px from its top left, for the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<crate::model::items::object::Object>,
    /// What it is made of.
    #[serde(skip_serializing_if = "is_default")]
    pub material: Material,
    /// How often random painting and terrains choose it, against other tiles.
    #[schemars(range(min = 0, max = 100), extend("x-unit" = "parts", "default" = 1))]
    #[serde(skip_serializing_if = "is_one")]
    pub weight: f32,
    /// Its marks in each terrain set that it is in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terrains: Vec<TerrainMarks>,
    /// What it is to the game.
    #[serde(rename = "type", skip_serializing_if = "String::is_empty")]
    pub kind: String,
    /// The tiles of this tileset that it shows in turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-editor" = "list"))]
    pub animation: Vec<Frame>,
    /// A light that is placed wherever the tile is painted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub light: Option<Light>,
    /// When it glows, and in a collection, images that are laid out like its own.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub surfaces: Surfaces,
    /// Values for the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

fn is_one(number: &f32) -> bool {
    *number == 1.0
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
            collision: false,
            shapes: Vec::new(),
            material: Material::Plain,
            weight: 1.0,
            terrains: Vec::new(),
            kind: String::new(),
            animation: Vec::new(),
            light: None,
            surfaces: Surfaces::default(),
            properties: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// What a tile is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Material {
    /// Earth, stone, wood or anything else that is solid and still.
    #[default]
    Plain,
    /// Shallow water.
    Water,
    /// Deep water.
    DeepWater,
    /// Glass stops walkers, and colours the light that it lets through.
    Glass,
    /// Grass, reeds or crops.
    Grass,
    /// Leaves.
    Foliage,
    /// A flame.
    Fire,
}

impl Default for Frame {
    fn default() -> Self {
        Self { column: 0, row: 0, seconds: 0.1, unknown: Unknown::default() }
    }
}

/// One frame of a tile's animation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Frame {
    /// The column of the tile shown.
    pub column: u16,
    /// The row of the tile shown.
    pub row: u16,
    /// How long it lasts.
    #[schemars(range(min = 0), extend("x-unit" = "s"))]
    pub seconds: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A rectangle of a tileset that is one thing, standing on its bottom edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Body {
    /// A label for the designer.
    pub name: String,
    /// Its first column in the tileset.
    pub column: u16,
    /// Its first row in the tileset.
    pub row: u16,
    /// The columns that it covers.
    #[schemars(range(min = 1, max = 256), extend("x-unit" = "tiles"))]
    pub width: u16,
    /// The rows that it covers.
    #[schemars(range(min = 1, max = 256), extend("x-unit" = "tiles"))]
    pub height: u16,
    /// A prop is a card that turns, like a tree; a structure is a box, like a house.
    pub stance: Stance,
    /// How far it reaches north from its foot line.
    #[schemars(range(min = 0, max = 512), extend("x-unit" = "px"))]
    pub depth: f32,
    /// How many of its top rows are roof.
    #[schemars(range(max = 256))]
    pub roof_rows: u16,
    /// Whether the ground that it stands on stops walkers.
    pub solid: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            name: String::new(),
            column: 0,
            row: 0,
            width: 1,
            height: 1,
            stance: Stance::Prop,
            depth: 16.0,
            roof_rows: 0,
            solid: true,
            unknown: Unknown::default(),
        }
    }
}

impl Body {
    /// The columns and rows of the tileset that it covers.
    pub fn tiles(&self) -> CellRect {
        CellRect::new(self.column.into(), self.row.into(), self.width.into(), self.height.into())
    }
}
