//! The parts of LDtk's JSON that the import reads.

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub default_grid_size: u32,
    pub defs: Definitions,
    pub levels: Vec<Level>,
    pub worlds: Vec<World>,
    pub world_layout: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<TilesetDefinition>,
    pub enums: Vec<Enum>,
    pub external_enums: Vec<Enum>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub parallax_factor_x: f32,
    pub parallax_factor_y: f32,
    pub parallax_scaling: bool,
    pub tile_pivot_x: f32,
    pub tile_pivot_y: f32,
    pub int_grid_values: Vec<GridValue>,
    pub identifier: String,
    pub auto_rule_groups: Vec<RuleGroup>,
    pub auto_source_layer_def_uid: Option<i64>,
    pub auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub biome_field_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleGroup {
    pub uid: i64,
    pub name: String,
    pub active: Option<bool>,
    pub is_optional: bool,
    /// At 0 a level needs any of the biomes, and at 1 all of them.
    pub biome_requirement_mode: u8,
    pub required_biome_values: Vec<String>,
    pub rules: Vec<RuleDefinition>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleDefinition {
    pub uid: u32,
    pub active: Option<bool>,
    pub size: usize,
    pub pattern: Vec<i32>,
    /// Before LDtk 1.5, a rule had one list of tiles.
    pub tile_ids: Option<Vec<u32>>,
    pub tile_rects_ids: Vec<Vec<u32>>,
    pub tile_mode: String,
    pub alpha: Option<f32>,
    pub chance: Option<f32>,
    pub break_on_match: bool,
    pub flip_x: bool,
    pub flip_y: bool,
    pub checker: String,
    pub x_modulo: u16,
    pub y_modulo: u16,
    pub x_offset: i32,
    pub y_offset: i32,
    pub pivot_x: f32,
    pub pivot_y: f32,
    pub tile_x_offset: i32,
    pub tile_y_offset: i32,
    pub tile_random_x_min: i32,
    pub tile_random_x_max: i32,
    pub tile_random_y_min: i32,
    pub tile_random_y_max: i32,
    pub out_of_bounds_value: Option<i32>,
    pub perlin_active: bool,
    pub perlin_scale: f32,
}

impl LayerDefinition {
    /// The IntGrid values with their numbers. Old files number them by their order.
    pub fn values(&self) -> impl Iterator<Item = (i32, &GridValue)> {
        (1..).zip(&self.int_grid_values).map(|(place, listed)| (listed.value.unwrap_or(place), listed))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GridValue {
    value: Option<i32>,
    pub identifier: Option<String>,
    pub color: String,
    #[serde(rename = "groupUid")]
    pub group: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub identifier: String,
    pub color: String,
    pub render_mode: String,
    pub tile_render_mode: String,
    /// The top, right, bottom and left borders.
    pub nine_slice_borders: Vec<u32>,
    pub tile_opacity: Option<f32>,
    pub tags: Vec<String>,
    pub field_defs: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TilesetDefinition {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    pub enum_tags: Vec<Tag>,
    pub custom_data: Vec<TileData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TileData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Enum {
    pub identifier: String,
    pub values: Vec<EnumValue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EnumValue {
    pub id: String,
}

/// A field's definition, or its value in an entity or a level.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Field {
    #[serde(rename = "__identifier", alias = "identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
    #[serde(rename = "defaultOverride")]
    pub default_value: Value,
    #[serde(rename = "tilesetUid")]
    pub tileset: Option<i64>,
    #[serde(rename = "defUid")]
    pub definition: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub iid: String,
    pub world_x: i64,
    pub world_y: i64,
    pub world_depth: i64,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub color: String,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background: Option<BackgroundPlacement>,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    /// The level's layers, topmost first. A level that is saved in a separate file has `None` here.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BackgroundPlacement {
    pub top_left_px: [f32; 2],
    pub scale: [f32; 2],
    pub crop_rect: [f32; 4],
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__gridSize")]
    pub grid: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub seed: u32,
    /// The optional groups of rules that are on.
    pub optional_rules: Vec<i64>,
    pub visible: Option<bool>,
    pub int_grid_csv: Vec<i32>,
    /// Before LDtk 0.8, only the cells with a value were listed.
    pub int_grid: Option<Vec<GridCell>>,
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub px: [f32; 2],
    /// The tile's corner in its sheet. LDtk writes -1 or null if the layer has no tileset.
    src: [Option<f64>; 2],
    #[serde(rename = "f")]
    pub flips: u8,
    #[serde(rename = "a")]
    pub alpha: Option<f32>,
}

impl Tile {
    /// The tile's top left in its sheet, if it has a place there.
    pub fn corner(&self) -> Option<[u32; 2]> {
        let [x, y] = self.src.map(|px| px.filter(|px| *px >= 0.0).map(|px| px as u32));
        Some([x?, y?])
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub kind: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags")]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<Crop>,
    pub iid: String,
    pub width: f32,
    pub height: f32,
    pub px: [f32; 2],
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GridCell {
    pub coord_id: u32,
    /// The value, less 1.
    pub v: i32,
}

/// A rectangle of a tileset's image.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Crop {
    pub tileset_uid: Option<i64>,
    x: f32,
    y: f32,
    w: f32,
    h: f32,
    /// Before LDtk 1.0, the rectangle was a list.
    src_rect: Option<[f32; 4]>,
}

impl Crop {
    /// The x, y, width and height, unless the rectangle is empty or starts outside its image.
    pub fn rectangle(self) -> Option<[u32; 4]> {
        let rectangle @ [x, y, width, height] = self.src_rect.unwrap_or([self.x, self.y, self.w, self.h]);
        (x.min(y) >= 0.0 && width.min(height) >= 1.0).then(|| rectangle.map(|px| px as u32))
    }
}
