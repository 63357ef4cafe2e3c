//! A tileset: its images, the settings of its tiles, and its bodies.
//!
//! This file has the tileset itself and re-exports the types of its parts. The folder uses only `model`.

mod body;
mod surfaces;
mod tile;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::body::Body;
#[cfg(feature = "editor")]
pub use self::surfaces::SurfaceImage;
pub use self::surfaces::Surfaces;
pub use self::tile::{Frame, Material, Tile, Tiles};
#[cfg(feature = "editor")]
pub use self::tile::{LIKELY, SETTLED};
use super::terrain::{Cliff, TerrainSet};
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::limits;
use crate::model::property::Property;
use crate::model::source::TilesetSource;
use crate::model::space::CellPos;
use crate::model::unknown::Unknown;

/// A tileset is one image cut into tiles, or a collection in which each tile has its own image.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    /// The tileset is shown under this name in the editor.
    pub name: String,
    /// This image is cut into tiles. Without one, the tileset is a collection and each tile names its own
    /// image.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// Each tile in the image is this wide.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px"))]
    pub tile_width: u32,
    /// Each tile in the image is this high.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px"))]
    pub tile_height: u32,
    /// The image has a border this wide before the first tile.
    #[schemars(range(max = limits::IMAGE_SIDE), extend("x-unit" = "px"))]
    pub margin: u32,
    /// The image has a gap this wide between tiles.
    #[schemars(range(max = limits::IMAGE_SIDE), extend("x-unit" = "px"))]
    pub spacing: u32,
    /// Every tile is drawn this far east and south of its usual place.
    #[schemars(extend("x-unit" = "px"))]
    pub offset: [f32; 2],
    /// When this is on, a tile that is not square turns about its centre, instead of keeping its bottom left
    /// in place.
    #[serde(skip_serializing_if = "is_default")]
    pub turn_about_centre: bool,
    /// Opaque pixels of this colour, given as red, green and blue bytes, are drawn as transparent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_key: Option<[u8; 3]>,
    /// The lit look uses these normal and emissive images, which are laid out like the tileset's image.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub surfaces: Surfaces,
    /// Only the tiles that have settings of their own are listed here.
    #[schemars(with = "Vec<Tile>")]
    pub tiles: Tiles,
    /// Each body is a rectangle of tiles that stands as one thing.
    pub bodies: Vec<Body>,
    /// The terrain brush chooses tiles from these terrain sets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub terrain_sets: Vec<TerrainSet>,
    /// The cliff brush paints with these blocks of tiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cliffs: Vec<Cliff>,
    /// These custom properties hold values for the game to read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    /// Sync brings changes into the tileset from this source.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub source: Option<TilesetSource>,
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
            source: None,
            unknown: Unknown::default(),
        }
    }
}

impl Tileset {
    /// The number of whole columns and rows of tiles in an image of this size.
    pub fn grid_in(&self, [width, height]: [u32; 2]) -> [u32; 2] {
        let count = |length: u32, tile: u32| {
            length.saturating_sub(self.margin).saturating_add(self.spacing)
                / tile.saturating_add(self.spacing).max(1)
        };
        [count(width, self.tile_width), count(height, self.tile_height)]
    }

    /// The top left corner of a tile in the image, in pixels.
    pub fn corner_of(&self, column: u16, row: u16) -> [u32; 2] {
        let along = |index: u16, tile: u32| {
            u32::from(index).saturating_mul(tile.saturating_add(self.spacing)).saturating_add(self.margin)
        };
        [along(column, self.tile_width), along(row, self.tile_height)]
    }

    /// The body that a tile belongs to, with its index. Where bodies overlap, the later one has the tile.
    pub fn body_at(&self, column: u16, row: u16) -> Option<(usize, &Body)> {
        let tile = CellPos::new(column.into(), row.into());
        self.bodies.iter().enumerate().rfind(|(_, body)| body.tiles().contains(tile))
    }

    /// Gives each body that has no id, or another body's, one of its own. The id comes from the body's place if it can,
    /// so that two designers who mark or upgrade the same body agree on it.
    pub fn assign_body_ids(&mut self) {
        let mut taken = std::collections::HashSet::from([Id::default()]);
        let is_kept: Vec<bool> = self.bodies.iter().map(|body| taken.insert(body.id)).collect();
        for (body, _) in self.bodies.iter_mut().zip(is_kept).filter(|(_, is_kept)| !is_kept) {
            let by_place = 1 + u64::from(body.column) + (u64::from(body.row) << u16::BITS);
            body.id = (0..)
                .map(|tries| Id(by_place + (tries << u32::BITS)))
                .find(|id| taken.insert(*id))
                .unwrap_or_default();
        }
    }

    /// The path of every image that the tileset uses, including normal and emissive images.
    pub fn image_paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        fn pattern(light: &mut Option<Light>) -> Option<&mut String> {
            light.as_mut()?.pattern.as_mut()?.image.as_mut()
        }
        let of_tiles = self.tiles.iter_mut().flat_map(|tile| {
            [
                tile.image.as_mut(),
                tile.surfaces.normal.as_mut(),
                tile.surfaces.emissive.as_mut(),
                tile.surfaces.height.as_mut(),
                pattern(&mut tile.light),
            ]
        });
        [
            self.image.as_mut(),
            self.surfaces.normal.as_mut(),
            self.surfaces.emissive.as_mut(),
            self.surfaces.height.as_mut(),
        ]
        .into_iter()
        .chain(of_tiles)
        .chain(self.bodies.iter_mut().map(|body| pattern(&mut body.light)))
        .flatten()
    }

    /// The lights that the tiles and the bodies carry.
    pub fn lights(&self) -> impl Iterator<Item = &Light> {
        self.tiles.iter().flat_map(|tile| &tile.light).chain(self.bodies.iter().flat_map(|body| &body.light))
    }

    pub fn lights_mut(&mut self) -> impl Iterator<Item = &mut Light> {
        let of_bodies = self.bodies.iter_mut().flat_map(|body| &mut body.light);
        self.tiles.iter_mut().flat_map(|tile| &mut tile.light).chain(of_bodies)
    }

    /// The paths of the normal and emissive images of the tileset and of its tiles.
    pub fn surface_paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let all = self.tiles.iter_mut().map(|tile| &mut tile.surfaces).chain([&mut self.surfaces]);
        all.flat_map(|surfaces| [&mut surfaces.normal, &mut surfaces.emissive]).flatten()
    }

    /// Every schedule name in the tileset, its tiles and their lights.
    pub fn schedules_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_tiles = self.tiles.iter_mut().flat_map(|tile| {
            tile.light.iter_mut().map(|light| &mut light.schedule).chain([&mut tile.surfaces.schedule])
        });
        let of_bodies = self.bodies.iter_mut().filter_map(|body| Some(&mut body.light.as_mut()?.schedule));
        of_tiles.chain(of_bodies).chain([&mut self.surfaces.schedule]).filter(|name| !name.is_empty())
    }

    /// The paths of the colour images of the tileset and its tiles, without normal and emissive images.
    pub fn image_paths(&self) -> impl Iterator<Item = &String> {
        self.image.iter().chain(self.tiles.iter().filter_map(|tile| tile.image.as_ref()))
    }
}
