//! The tree of layers.

use glam::{Vec2, Vec4};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::color::Rgb;
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::property::Property;
use crate::model::rules::AutoLayer;
use crate::model::unknown::Unknown;

/// The layer id of objects that a game adds, which are on no layer.
pub const NO_LAYER: Id = Id(u64::MAX);

/// A layer holds tiles, an image, objects or other layers. Its cells and objects are saved in the map's
/// chunks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    pub id: Id,
    /// The layer is shown under this name, which need not be unique.
    pub name: String,
    /// The kind says what a layer holds.
    #[schemars(extend("x-editor" = "hidden"))]
    pub kind: LayerKind,
    /// The role says where the layer's tiles go in the draw order, and whether decks lift them.
    pub role: LayerRole,
    /// When this is off, the layer is not drawn.
    pub visible: bool,
    /// When this is on, tools do not change the layer.
    pub locked: bool,
    /// When this is on, only the lit look draws the layer. Use it for ground that the flat art never shows.
    #[serde(skip_serializing_if = "is_default")]
    pub lit_only: bool,
    /// When this is on, nothing on the layer casts a shadow.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_no_shadow: bool,

    /// The layer's opacity runs from transparent at 0 to solid at 1.
    #[schemars(range(min = 0, max = 1))]
    pub opacity: f32,
    /// This colour multiplies the layer's art.
    pub tint: Rgb,
    /// The editor outlines the layer's objects in this colour, unless their type has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub outline: Option<Rgb>,
    /// The layer is drawn this far east and south of its usual place.
    #[schemars(extend("x-unit" = "px"))]
    pub offset: [f32; 2],
    /// The layer scrolls at this rate when the camera moves. At 1 it moves with the map, and at 0 it does not
    /// scroll.
    #[schemars(extend("x-unit" = "×"))]
    pub parallax: [f32; 2],
    /// The layer's cells have this size in pixels. Without a grid, the layer uses the map's cell size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<[u32; 2]>,
    /// Rules paint the layer, with these settings.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub auto: Option<AutoLayer>,
    /// An image layer shows this picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<LayerImage>,
    /// These custom properties hold values for the game to read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub properties: Vec<Property>,
    /// A group holds these layers, listed bottom first.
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
            lit_only: false,
            casts_no_shadow: false,
            opacity: 1.0,
            tint: Rgb::WHITE,
            outline: None,
            offset: [0.0; 2],
            parallax: [1.0; 2],
            grid: None,
            auto: None,
            image: None,
            properties: Vec::new(),
            layers: Vec::new(),
            unknown: Unknown::default(),
        }
    }
}

/// The kind says what a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LayerKind {
    /// The layer holds a grid of cells.
    Tiles,
    /// The layer holds one picture.
    Image,
    /// The layer holds objects.
    Objects,
    /// The layer holds other layers.
    Group,
}

/// The role says where a layer's tiles go in the draw order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LayerRole {
    /// The layer is drawn under characters, and stays on the ground beneath a deck.
    #[schemars(title = "Floor")]
    Ground,
    /// The layer is drawn under characters, except for tiles that stand. A deck lifts the layer.
    #[schemars(title = "Scenery")]
    Object,
    /// The layer is drawn over characters, except for tiles that stand.
    #[schemars(title = "Overhead")]
    Foreground,
}

/// An image layer shows this picture.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerImage {
    /// The picture comes from this image file.
    pub path: String,
    /// Pixels of this colour, given as red, green and blue bytes, are drawn as transparent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_key: Option<[u8; 3]>,
    /// When this is on, the picture repeats endlessly from west to east.
    pub repeat_x: bool,
    /// When this is on, the picture repeats endlessly from north to south.
    pub repeat_y: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A layer together with its effective settings, which combine its own with those of the groups above it.
#[derive(Clone, Copy, Debug)]
pub struct NestedLayer<'a> {
    pub layer: &'a Layer,
    pub visible: bool,
    pub locked: bool,
    pub casts_no_shadow: bool,
    /// The effective tint in red, green and blue, and the opacity in alpha.
    pub color: Vec4,
    pub offset: Vec2,
    pub parallax: Vec2,
}

/// Every layer of a tree, bottom first, each group before its layers.
pub fn flatten(layers: &[Layer]) -> Vec<NestedLayer<'_>> {
    let mut flat = Vec::with_capacity(layers.len());
    for layer in layers {
        let nested = NestedLayer {
            layer,
            visible: layer.visible,
            locked: layer.locked,
            casts_no_shadow: layer.casts_no_shadow,
            color: layer.tint.to_vec3().extend(layer.opacity),
            offset: layer.offset.into(),
            parallax: layer.parallax.into(),
        };
        flat.push(nested);
        if layer.layers.is_empty() {
            continue;
        }
        flat.extend(flatten(&layer.layers).into_iter().map(|inner| NestedLayer {
            layer: inner.layer,
            visible: inner.visible && nested.visible,
            locked: inner.locked || nested.locked,
            casts_no_shadow: inner.casts_no_shadow || nested.casts_no_shadow,
            color: inner.color * nested.color,
            offset: inner.offset + nested.offset,
            parallax: inner.parallax * nested.parallax,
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

/// The list that holds a layer, and the layer's index in that list.
pub fn siblings_mut(layers: &mut Vec<Layer>, id: Id) -> Option<(&mut Vec<Layer>, usize)> {
    match layers.iter().position(|layer| layer.id == id) {
        Some(index) => Some((layers, index)),
        None => layers.iter_mut().find_map(|group| siblings_mut(&mut group.layers, id)),
    }
}

/// The most groups that any of these layers is inside.
pub fn group_depth(layers: &[Layer]) -> usize {
    let groups = layers.iter().filter(|layer| !layer.layers.is_empty());
    groups.map(|group| 1 + group_depth(&group.layers)).max().unwrap_or(0)
}
