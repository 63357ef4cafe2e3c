//! Rules that paint a layer, and place lights and prefabs, from the patterns on another layer.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::color::Rgb;
use super::defaults::{is_default, is_one};
use super::id::Id;
use super::items::light::Light;
use super::map::cell::TileRef;
use super::unknown::Unknown;

/// The furthest that a rule looks from its cell, in cells.
pub const PATTERN_REACH: i32 = 4;

/// A rule set is a list of rules that layers of any map can follow.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleSet {
    pub id: Id,
    /// The rule set is shown under this name.
    pub name: String,
    /// The rules look at the cells' values, which have these names. Without any, they look at the cells' tiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<NamedValue>,
    /// The rules are tried in this order, and an earlier rule's tiles are drawn over a later one's.
    pub rules: Vec<Rule>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A named value is a number that the Value Brush paints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct NamedValue {
    /// Cells hold this number.
    pub value: i32,
    /// The value is shown under this name.
    pub name: String,
    /// The editor shows the value in this colour.
    pub color: Rgb,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A rule paints tiles, or places a light or a prefab, at each cell where its pattern matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Rule {
    /// This number identifies the rule in its set, and varies its chance.
    #[schemars(extend("x-editor" = "hidden"))]
    pub id: u32,
    /// The rule is shown under this name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// When this is on, the rule does nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub off: bool,
    /// The rule applies to this fraction of the cells that match.
    #[serde(skip_serializing_if = "is_one")]
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub chance: f32,
    /// When this is on, the pattern is also tried mirrored left to right, and paints mirrored tiles.
    #[serde(skip_serializing_if = "is_default")]
    pub flip_x: bool,
    /// When this is on, the pattern is also tried mirrored top to bottom, and paints mirrored tiles.
    #[serde(skip_serializing_if = "is_default")]
    pub flip_y: bool,
    /// When this is on, later rules are not tried at a cell where this one has matched.
    pub stops: bool,
    /// The rule is tried only at every so many columns and rows.
    #[schemars(inner(range(min = 1, max = 256)))]
    pub every: [u16; 2],
    /// Those columns and rows are counted from this cell.
    #[serde(skip_serializing_if = "is_default")]
    pub first: [i32; 2],
    /// The stagger shifts every other row or column of those cells by one.
    #[serde(skip_serializing_if = "is_default")]
    pub stagger: Stagger,
    /// Above 0, the rule applies only in random patches, which are about this many cells across.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 256))]
    pub patches: f32,
    /// The tiles are drawn this far east and south.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(inner(range(min = -256, max = 256)), extend("x-unit" = "px"))]
    pub offset: [i32; 2],
    /// The tiles are drawn up to this much further east and south, at random.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(inner(range(min = 0, max = 256)), extend("x-unit" = "px"))]
    pub jitter: [i32; 2],
    /// The tiles' opacity runs from transparent at 0 to solid at 1.
    #[serde(skip_serializing_if = "is_one")]
    #[schemars(range(min = 0, max = 1), extend("default" = 1))]
    pub opacity: f32,
    /// Cells beyond the map's edge count as having this value, where 0 is empty. Without one, they match nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub outside: Option<i32>,
    /// The rule matches where all these conditions hold.
    #[schemars(extend("x-editor" = "hidden"))]
    pub pattern: Vec<Condition>,
    /// The rule paints one of these groups of tiles, chosen at random.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub choices: Vec<Vec<RuleTile>>,
    /// The rule places a linked copy of the prefab in this file, with the middle of its bottom row in the cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub prefab: Option<String>,
    /// The rule places this light, whose x and y are measured from the middle of the cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub light: Option<Light>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            id: 0,
            name: String::new(),
            off: false,
            chance: 1.0,
            flip_x: false,
            flip_y: false,
            stops: true,
            every: [1; 2],
            first: [0; 2],
            stagger: Stagger::None,
            patches: 0.0,
            offset: [0; 2],
            jitter: [0; 2],
            opacity: 1.0,
            outside: None,
            pattern: Vec::new(),
            choices: Vec::new(),
            prefab: None,
            light: None,
            unknown: Unknown::default(),
        }
    }
}

/// The stagger says which lines of a rule's cells are shifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Stagger {
    /// The cells line up both ways.
    #[default]
    None,
    /// Every other row is shifted, as bricks are.
    Rows,
    /// Every other column is shifted.
    Columns,
}

/// A condition says what one cell near the rule's cell must hold. With no values and no tiles, it must hold anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    /// The cell is this many cells east and south of the rule's cell.
    #[schemars(inner(range(min = -PATTERN_REACH, max = PATTERN_REACH)))]
    pub at: [i8; 2],
    /// When this is on, the cell must not hold what the condition lists.
    #[serde(skip_serializing_if = "is_default")]
    pub not: bool,
    /// The cell must hold one of these values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<i32>,
    /// The cell must hold one of these tiles.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tiles: Vec<TileRef>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A rule paints this tile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleTile {
    /// The tile is given by its tileset, column and row.
    pub tile: TileRef,
    /// The tile's top left is this far east and south of the cell's, in pixels.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: [i16; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// These settings make a rule set paint a layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct AutoLayer {
    /// The layer follows the rule set that has this id.
    pub rule_set: Id,
    /// The rules look at the layer that has this id. Without one, they look at this layer's own values.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Id>,
    /// Another seed gives other random choices.
    pub seed: u32,
    /// The rules that have these ids do nothing on this layer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skips: Vec<u32>,
    /// The rules paint nothing where the layer that has this id has a tile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avoids: Option<Id>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// This entry lists one of Tiled's automapping rule maps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RuleMap {
    /// The rule map is saved in this file.
    pub file: String,
    /// The rules apply only to maps whose names match this pattern, in which `*` is any text and `?` is any letter.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub only_for: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl RuleSet {
    /// Every tile that the rules look for or paint.
    pub fn tiles_mut(&mut self) -> impl Iterator<Item = &mut TileRef> {
        self.rules.iter_mut().flat_map(|rule| {
            let painted = rule.choices.iter_mut().flatten().map(|own| &mut own.tile);
            rule.pattern.iter_mut().flat_map(|condition| &mut condition.tiles).chain(painted)
        })
    }
}
