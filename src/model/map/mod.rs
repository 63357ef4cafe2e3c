//! A map: its settings, its cells and its items.

pub mod cell;
pub mod grid;
pub mod ground;
pub mod layer;

use std::collections::BTreeMap;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::cell::{Cell, TileRef};
use self::grid::Grid;
use self::ground::{Ground, is_default};
use self::layer::{Layer, NestedLayer};
use super::id::Id;
use super::items::collection::{ItemKind, MapItem, MapItems, for_each_item_type};
use super::items::item::Item;
use super::limits;
use super::property::Property;
use super::space::{CellRect, ChunkPos, WorldRect};
use super::transform::GridTransform;
use super::unknown::Unknown;

/// Where a new project keeps its atmosphere.
pub const DEFAULT_ATMOSPHERE: &str = "atmospheres/default.atmosphere.json";

/// A map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub settings: MapSettings,
    /// The cells of each tile layer that has any.
    pub tiles: BTreeMap<Id, Grid<Cell>>,
    pub ground: Grid<Ground>,
    pub items: MapItems,
    /// Unknown keys found on a chunk, or on one layer's rows in it.
    pub chunk_keys: BTreeMap<(ChunkPos, Option<Id>), Unknown>,
}

impl Map {
    /// The cells of a tile layer.
    pub fn cells(&self, layer: Id) -> &Grid<Cell> {
        static EMPTY: Grid<Cell> = Grid::EMPTY;
        self.tiles.get(&layer).unwrap_or(&EMPTY)
    }

    /// Why the map is past Lamplight's limits, if it is.
    pub fn check_limits(&self) -> Result<(), String> {
        self.settings.check_limits()?;
        match ItemKind::ALL.iter().find(|kind| self.items.count(**kind) > limits::ITEMS) {
            Some(&kind) => Err(format!(
                "the map has {} {}s; the limit is {}",
                self.items.count(kind),
                kind.noun(),
                limits::ITEMS
            )),
            None => Ok(()),
        }
    }

    /// Shifts, flips or turns all the cells and items. The settings stay as they are.
    pub fn transform(&mut self, transform: &GridTransform) {
        for (id, cells) in &mut self.tiles {
            let layer = self.settings.layer(*id);
            let size = layer.map_or(transform.cell_size, |nested| self.settings.grid_of(nested.layer));
            *cells = transform.grid(cells, size, |turn, cell, rare| turn.cell(cell, Some(rare)));
        }
        self.ground =
            transform.grid(&self.ground, transform.cell_size, |turn, ground, _| turn.ground(ground));
        for_each_item_type!(T => T::all_mut(&mut self.items).values_mut().for_each(|item| item.transform(transform)));
    }
}

/// Everything in a map but its chunks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MapSettings {
    /// A label for the designer and the game.
    pub name: String,
    /// The cells that can be painted and walked on.
    pub bounds: Bounds,
    /// The width of a cell.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub tile_width: u32,
    /// The height of a cell.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub tile_height: u32,
    /// The order in which a layer's tiles are drawn. It shows where large tiles overlap.
    pub render_order: RenderOrder,
    /// It has no sky and no weather. The hour still sets its light.
    pub indoors: bool,
    /// The atmosphere file that lights it.
    #[schemars(extend("x-editor" = "hidden"))]
    pub atmosphere: String,
    /// The moment and view that it opens on.
    pub start: Start,
    /// The layers, bottom first.
    pub layers: Vec<Layer>,
    /// Animations that a cell can name, in place of its tile's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animations: Vec<MapAnimation>,
    /// Values for the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for MapSettings {
    fn default() -> Self {
        Self {
            name: String::new(),
            bounds: CellRect::new(0, 0, 40, 30).into(),
            tile_width: 16,
            tile_height: 16,
            render_order: RenderOrder::default(),
            indoors: false,
            atmosphere: DEFAULT_ATMOSPHERE.into(),
            start: Start::default(),
            layers: Vec::new(),
            animations: Vec::new(),
            properties: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

impl MapSettings {
    /// The size of a cell in px.
    pub fn tile_size(&self) -> Vec2 {
        Vec2::new(self.tile_width as f32, self.tile_height as f32)
    }

    /// The size of a layer's cells in px.
    pub fn grid_of(&self, layer: &Layer) -> Vec2 {
        layer.grid.map_or(self.tile_size(), |[width, height]| Vec2::new(width as f32, height as f32))
    }

    /// The map's cells.
    pub fn cells(&self) -> CellRect {
        self.bounds.cells
    }

    /// The map in world px.
    pub fn area(&self) -> WorldRect {
        self.cells().in_world(self.tile_size())
    }

    /// The cells of a layer that lie in the map.
    pub fn cells_of(&self, layer: &Layer) -> CellRect {
        match layer.grid {
            None => self.cells(),
            Some(_) => self.area().grown(-0.5).cells(self.grid_of(layer)),
        }
    }

    /// Every layer, bottom first.
    pub fn all_layers(&self) -> Vec<NestedLayer<'_>> {
        layer::flatten(&self.layers)
    }

    pub fn layer(&self, id: Id) -> Option<NestedLayer<'_>> {
        self.all_layers().into_iter().find(|nested| nested.layer.id == id)
    }

    pub fn layer_mut(&mut self, id: Id) -> Option<&mut Layer> {
        layer::siblings_mut(&mut self.layers, id).map(|(siblings, index)| &mut siblings[index])
    }

    /// Why the settings are past Lamplight's limits, if they are.
    pub fn check_limits(&self) -> Result<(), String> {
        let CellRect { x, y, width, height } = self.cells();
        if ![width, height].iter().all(|side| (1..=limits::MAP_SIDE).contains(side)) {
            return Err(format!(
                "the map is {width}x{height} cells; each side must be from 1 to {}",
                limits::MAP_SIDE
            ));
        }
        if x.unsigned_abs().max(y.unsigned_abs()) > limits::CELL_COORDINATE as u32 {
            return Err(format!(
                "the map starts at cell {x}, {y}; the limit is {} from the origin",
                limits::CELL_COORDINATE
            ));
        }
        let layers = self.all_layers();
        if layers.len() > limits::LAYERS {
            return Err(format!("the map has {} layers; the limit is {}", layers.len(), limits::LAYERS));
        }
        let grids = layers.iter().filter_map(|nested| nested.layer.grid);
        grids.chain([[self.tile_width, self.tile_height]]).try_for_each(check_tile_size)
    }
}

/// Why a tile size is past Lamplight's limits, if it is.
pub fn check_tile_size([width, height]: [u32; 2]) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=limits::TILE_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("tiles are {width}x{height} px; each side must be from 1 to {}", limits::TILE_SIDE))
}

/// The cells of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("x-editor" = "hidden"))]
pub struct Bounds {
    #[serde(flatten)]
    pub cells: CellRect,
    /// The source was an infinite map, and these are the bounds of its content.
    #[serde(default, skip_serializing_if = "is_default")]
    pub infinite: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl From<CellRect> for Bounds {
    fn from(cells: CellRect) -> Self {
        Self { cells, infinite: false, unknown: Unknown::default() }
    }
}

/// The order in which a layer's tiles are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RenderOrder {
    /// Rows from the north, each from the west.
    #[default]
    RightDown,
    /// Rows from the south, each from the west.
    RightUp,
    /// Rows from the north, each from the east.
    LeftDown,
    /// Rows from the south, each from the east.
    LeftUp,
}

impl RenderOrder {
    pub fn starts_east(self) -> bool {
        matches!(self, Self::LeftDown | Self::LeftUp)
    }

    pub fn starts_south(self) -> bool {
        matches!(self, Self::RightUp | Self::LeftUp)
    }
}

/// The moment and view that a map opens on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Start {
    /// The day's number when the map opens. It sets the moon's phase and the forecast.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub day: i32,
    /// The time of day when the map opens.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "h"))]
    pub hour: f32,
    /// The weather when the map opens.
    #[schemars(extend("x-editor" = "weather"))]
    pub weather: String,
    /// Follow the atmosphere's forecast, instead of keeping that weather.
    pub forecast: bool,
    /// A second weather on top of the first.
    #[schemars(extend("x-editor" = "weather?"))]
    pub overlay: String,
    /// How strong the weather is.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub intensity: f32,
    /// The world px at the centre of the editor's first view, and its scale. Left out, the map is fitted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<[f32; 3]>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            day: 0,
            hour: 12.0,
            weather: "Clear".into(),
            forecast: false,
            overlay: String::new(),
            intensity: 1.0,
            view: None,
            unknown: Unknown::default(),
        }
    }
}

/// An animation that belongs to a map, not to a tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MapAnimation {
    pub id: Id,
    /// The tiles shown in turn. Tileset 0 shows nothing.
    pub frames: Vec<TileRef>,
    /// Seconds that each frame lasts. At 0 or less the first one holds.
    pub seconds: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}
