//! The tree of layers.

use glam::{Vec2, Vec4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::property::Property;
use crate::model::unknown::Unknown;

/// What an object that a game adds is on.
pub const NO_LAYER: Id = Id(u64::MAX);

/// One layer. The cells of a tile layer and the objects of an object layer are in the chunks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    pub id: Id,
    /// A label; it need not be unique.
    pub name: String,
    /// What the layer holds.
    #[schemars(extend("x-editor" = "hidden"))]
    pub kind: LayerKind,
    /// Where its tiles go in the draw order, and whether decks lift them.
    pub role: LayerRole,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether tools leave it alone.
    pub locked: bool,
    /// From clear at 0 to solid at 1.
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
    /// A colour that multiplies the art.
    pub tint: Rgb,
    /// A shift east and south.
    #[schemars(extend("x-unit" = "px"))]
    pub offset: [f32; 2],
    /// How fast it scrolls with the camera: 1 with the map, 0 not at all.
    #[schemars(extend("x-unit" = "×"))]
    pub parallax: [f32; 2],
    /// Its own cell size in px. Left out, the map's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<[u32; 2]>,
    /// The picture of an image layer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<LayerImage>,
    /// Values for the game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    /// The layers of a group, bottom first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: String::new(),
            kind: LayerKind::Tiles,
            role: LayerRole::Object,
            visible: true,
            locked: false,
            opacity: 1.0,
            tint: Rgb::WHITE,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            grid: None,
            image: None,
            properties: Vec::new(),
            layers: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LayerKind {
    /// A grid of cells.
    Tiles,
    /// One picture.
    Image,
    /// Objects.
    Objects,
    /// Other layers.
    Group,
}

/// Where a layer's tiles go in the draw order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LayerRole {
    /// Drawn under characters. It stays on the ground beneath a deck.
    Ground,
    /// Drawn under characters, unless a tile stands. A deck lifts it.
    Object,
    /// Drawn over characters, unless a tile stands.
    Foreground,
}

/// The picture of an image layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerImage {
    /// The image file.
    pub path: String,
    /// Red, green and blue bytes of a colour that is drawn as clear.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_key: Option<[u8; 3]>,
    /// Repeat without end from west to east.
    pub repeat_x: bool,
    /// Repeat without end from north to south.
    pub repeat_y: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A layer with the settings of the groups above it worked in.
#[derive(Clone, Copy, Debug)]
pub struct NestedLayer<'a> {
    pub layer: &'a Layer,
    pub visible: bool,
    pub locked: bool,
    /// Tint and opacity.
    pub color: Vec4,
    pub offset: Vec2,
    pub parallax: Vec2,
}

/// Every layer of a tree, bottom first, each group before its layers.
pub fn flatten(layers: &[Layer]) -> Vec<NestedLayer<'_>> {
    let mut flat = Vec::new();
    for layer in layers {
        let own = NestedLayer {
            layer,
            visible: layer.visible,
            locked: layer.locked,
            color: layer.tint.to_vec3().extend(layer.opacity),
            offset: layer.offset.into(),
            parallax: layer.parallax.into(),
        };
        flat.push(own);
        flat.extend(flatten(&layer.layers).into_iter().map(|inner| NestedLayer {
            layer: inner.layer,
            visible: inner.visible && own.visible,
            locked: inner.locked || own.locked,
            color: inner.color * own.color,
            offset: inner.offset + own.offset,
            parallax: inner.parallax * own.parallax,
        }));
    }
    flat
}

/// Calls `change` on every layer of a tree, bottom first.
pub fn for_each_mut(layers: &mut [Layer], change: &mut impl FnMut(&mut Layer)) {
    for layer in layers {
        change(layer);
        for_each_mut(&mut layer.layers, change);
    }
}

/// The list that holds a layer, and the layer's place in it.
pub fn siblings_mut(layers: &mut Vec<Layer>, id: Id) -> Option<(&mut Vec<Layer>, usize)> {
    match layers.iter().position(|layer| layer.id == id) {
        Some(index) => Some((layers, index)),
        None => layers.iter_mut().find_map(|group| siblings_mut(&mut group.layers, id)),
    }
}
