//! A map: its settings, its cells and its items.
//!
//! `layer` has the layer tree, `grid` the chunked storage, and `cell` and `ground` the values stored there.
//! The folder uses only `model`.

pub mod camera;
pub mod cell;
pub mod edge;
pub mod grid;
pub mod ground;
pub mod layer;
pub mod place;

use std::collections::BTreeMap;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::camera::{FollowCamera, SavedCamera};
use self::cell::{Cell, TileRef};
use self::edge::WorldEdge;
use self::grid::Grid;
use self::ground::Ground;
use self::layer::{Layer, NestedLayer};
use super::defaults::is_default;
use super::id::Id;
use super::items::collection::{ItemKind, MapItem, MapItems, for_each_item_type};
use super::items::item::Item;
use super::limits;
use super::property::Property;
use super::source::MapSource;
use super::space::{CellRect, ChunkPos, WorldRect};
use super::transform::GridTransform;
use super::unknown::Unknown;
use crate::model::atmosphere::names::same_name;
use crate::model::lighting::group::LightGroup;

/// The path of a new project's atmosphere file.
pub const DEFAULT_ATMOSPHERE: &str = "atmospheres/default.atmosphere.json";

/// One map, prefab or saved stamp.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub settings: MapSettings,
    /// The cells of each tile layer that has any.
    pub tiles: BTreeMap<Id, Grid<Cell>>,
    pub ground: Grid<Ground>,
    pub items: MapItems,
    /// The unknown keys that were found on a chunk, or on one layer's rows in a chunk.
    pub chunk_keys: BTreeMap<(ChunkPos, Option<Id>), Unknown>,
}

impl Map {
    /// The path of each prop's model, and of each character's.
    pub fn model_paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_actors =
            self.items.objects.values_mut().filter_map(|object| object.actor.as_mut()?.model.as_mut());
        self.items.props.values_mut().map(|prop| &mut prop.model).chain(of_actors).map(|look| &mut look.file)
    }

    /// The cells of a tile layer.
    pub fn cells(&self, layer: Id) -> &Grid<Cell> {
        static EMPTY: Grid<Cell> = Grid::EMPTY;
        self.tiles.get(&layer).unwrap_or(&EMPTY)
    }

    /// Fails with the reason if the map exceeds one of the [`limits`].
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
        for_each_item_type!(T => {
            T::all_mut(&mut self.items).values_mut().for_each(|item| item.transform(transform))
        });
    }

    /// Moves everything on the map by whole cells. The bounds stay where they are.
    pub fn shift_contents(&mut self, [east, south]: [i32; 2]) {
        if [east, south] == [0; 2] {
            return;
        }
        let cell_size = self.settings.tile_size();
        self.transform(&GridTransform::shift(east, south, cell_size));
        let step = Vec2::new(east as f32, south as f32) * cell_size;
        let view = &mut self.settings.start.view;
        *view = view.map(|[x, y, scale]| [x + step.x, y + step.y, scale]);
        for key in self.settings.cameras.iter_mut().flat_map(|camera| &mut camera.keys) {
            (key.x, key.y) = (key.x + step.x, key.y + step.y);
        }
        layer::for_each_mut(&mut self.settings.layers, &mut |layer| {
            if layer.kind == layer::LayerKind::Image {
                layer.offset = (step + Vec2::from(layer.offset)).into();
            }
        });
    }
}

/// The settings are everything in a map except its chunks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MapSettings {
    /// The editor and the game know the map by this name.
    pub name: String,
    /// The bounds are the rectangle of cells that can be painted and walked on.
    pub bounds: Bounds,
    /// Resizing has moved everything on the map this many cells east and south in all, and the third number
    /// counts the edits that git must not merge line by line. Only merging uses this.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub shift: [i32; 3],
    /// Layers with parallax are at their own place when the camera is centred on this point.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-unit" = "px"))]
    pub parallax_origin: [f32; 2],
    /// Each cell is this wide.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub tile_width: u32,
    /// Each cell is this high.
    #[schemars(range(min = 1, max = limits::TILE_SIDE), extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub tile_height: u32,
    /// A layer's tiles are drawn in this order. The order shows only where large tiles overlap.
    pub render_order: RenderOrder,
    /// When this is on, the map has no sky and no weather. The hour still sets its light.
    pub indoors: bool,
    /// When this is on, Stand Up has seen the map. It is not offered again, and looks only at tiles that are new.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub stood_up: bool,
    /// Sync brings changes into the map from this source.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub source: Option<MapSource>,
    /// The atmosphere in this file lights the map.
    #[schemars(extend("x-editor" = "hidden"))]
    pub atmosphere: String,
    /// The map opens at this moment and with this view.
    pub start: Start,
    /// The lit 3D view shows this where the map ends.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub edge: WorldEdge,
    /// The game's camera follows the player in this way.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub follow_camera: FollowCamera,
    /// The map has these saved cameras and camera paths.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cameras: Vec<SavedCamera>,
    /// These light groups have a dimmer. A group that is not listed here is on, at full strength.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub light_groups: Vec<LightGroup>,
    /// The map has these layers, listed bottom first.
    pub layers: Vec<Layer>,
    /// A cell can play one of these animations instead of its tile's own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animations: Vec<MapAnimation>,
    /// These custom properties hold values for the game to read.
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
            shift: [0; 3],
            parallax_origin: [0.0; 2],
            tile_width: 16,
            tile_height: 16,
            render_order: RenderOrder::default(),
            indoors: false,
            stood_up: false,
            source: None,
            atmosphere: DEFAULT_ATMOSPHERE.into(),
            start: Start::default(),
            edge: WorldEdge::default(),
            follow_camera: FollowCamera::default(),
            cameras: Vec::new(),
            light_groups: Vec::new(),
            layers: Vec::new(),
            animations: Vec::new(),
            properties: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

impl MapSettings {
    /// Records an edit that can make another branch's cells and items wrong: a move of the contents, a deleted layer,
    /// or a copy that git could take for the original. The saved lines then all change, so git reports a conflict.
    pub fn forbid_line_merge(&mut self) {
        self.shift[2] = self.shift[2].wrapping_add(1);
    }

    pub fn light_group(&self, name: &str) -> Option<&LightGroup> {
        self.light_groups.iter().find(|group| same_name(&group.name, name))
    }

    /// The size of a cell in pixels.
    pub fn tile_size(&self) -> Vec2 {
        Vec2::new(self.tile_width as f32, self.tile_height as f32)
    }

    /// The size of a layer's cells in pixels.
    pub fn grid_of(&self, layer: &Layer) -> Vec2 {
        layer.grid.map_or(self.tile_size(), |[width, height]| Vec2::new(width as f32, height as f32))
    }

    /// The map's bounds, in cells.
    pub fn cells(&self) -> CellRect {
        self.bounds.cells
    }

    /// The map's bounds, in world pixels.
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

    /// Fails with the reason if the settings exceed one of the [`limits`].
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
        let depth = layer::group_depth(&self.layers);
        if depth > limits::GROUP_DEPTH {
            return Err(format!("groups are nested {depth} deep; the limit is {}", limits::GROUP_DEPTH));
        }
        let grids = layers.iter().filter_map(|nested| nested.layer.grid);
        grids.chain([[self.tile_width, self.tile_height]]).try_for_each(check_tile_size)
    }
}

/// Fails with the reason if a side of a tile is 0 or exceeds [`limits::TILE_SIDE`].
pub fn check_tile_size([width, height]: [u32; 2]) -> Result<(), String> {
    if [width, height].iter().all(|side| (1..=limits::TILE_SIDE).contains(side)) {
        return Ok(());
    }
    Err(format!("tiles are {width}x{height} px; each side must be from 1 to {}", limits::TILE_SIDE))
}

/// The bounds are the rectangle of cells that can be painted and walked on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(extend("x-editor" = "hidden"))]
pub struct Bounds {
    #[serde(flatten)]
    pub cells: CellRect,
    /// When this is on, the map was imported from an infinite map, and the bounds are those of its content.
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

/// The render order says in which order a layer's tiles are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RenderOrder {
    /// Rows are drawn from north to south, and each row from west to east.
    #[default]
    RightDown,
    /// Rows are drawn from south to north, and each row from west to east.
    RightUp,
    /// Rows are drawn from north to south, and each row from east to west.
    LeftDown,
    /// Rows are drawn from south to north, and each row from east to west.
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

/// The map opens at this moment and with this view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Start {
    /// The map opens on this day. The day sets the moon's phase and the forecast.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub day: i32,
    /// The map opens at this time of day.
    #[schemars(range(min = 0, max = 24), extend("x-unit" = "h"))]
    pub hour: f32,
    /// The map opens with this weather.
    #[schemars(extend("x-editor" = "weather"))]
    pub weather: String,
    /// When this is on, the weather follows the atmosphere's forecast instead of staying the same.
    pub forecast: bool,
    /// This second weather is added on top of the first.
    #[schemars(title = "Weather overlay", extend("x-editor" = "weather?"))]
    pub overlay: String,
    /// The weather has this strength.
    #[schemars(title = "Weather intensity", range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub intensity: f32,
    /// The editor's first view has this centre, in world pixels, and this scale. Without a view, the editor
    /// fits the whole map.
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

/// This animation belongs to a map, not to a tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MapAnimation {
    pub id: Id,
    /// The animation shows these tiles in turn. Tileset 0 shows nothing.
    pub frames: Vec<TileRef>,
    /// Each frame lasts this many seconds. At 0 or less, the animation stays on its first frame.
    pub seconds: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// Finds the layer in `settings` that matches a layer of another map by kind, name and grid. A
/// match with the same id is preferred.
pub fn matching_layer(settings: &MapSettings, layer: &Layer) -> Option<Id> {
    let alike = settings
        .all_layers()
        .into_iter()
        .map(|nested| nested.layer)
        .filter(|own| own.kind == layer.kind && own.name == layer.name && own.grid == layer.grid);
    alike.min_by_key(|own| own.id != layer.id).map(|own| own.id)
}
