//! What the lit 3D view shows where the map ends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// The world's edge is what the lit 3D view shows where the map ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct WorldEdge {
    /// The kind says how the map ends.
    pub kind: EdgeKind,
    /// A diorama's base is this thick.
    #[schemars(range(min = 1, max = 512), extend("x-unit" = "px"))]
    pub base: f32,
    /// The map fades into fog or darkness over this distance.
    #[schemars(range(min = 1, max = 1024), extend("x-unit" = "px"))]
    pub fade: f32,
    /// Each seed gives another landscape.
    pub seed: u32,
    /// The landscape's hills are about this high. In a height image, white is this much higher than black.
    #[schemars(range(min = 0, max = 2048), extend("x-unit" = "px"))]
    pub hills: f32,
    /// Lakes and sea cover about this much of the landscape. In a height image, anything darker than this is water.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub sea: f32,
    /// Woods cover about this much of the landscape's dry land.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub woods: f32,
    /// Fields cover about this much of the landscape's open land.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub fields: f32,
    /// This grey image gives the landscape's heights, instead of the seed. The map is at its centre.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height_image: Option<String>,
    /// Each pixel of the height image is this wide.
    #[schemars(range(min = 1, max = 4096), extend("x-unit" = "px"))]
    pub image_scale: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for WorldEdge {
    fn default() -> Self {
        Self {
            kind: EdgeKind::Cut,
            base: 48.0,
            fade: 128.0,
            seed: 1,
            hills: 160.0,
            sea: 0.2,
            woods: 0.4,
            fields: 0.5,
            height_image: None,
            image_scale: 64.0,
            unknown: Unknown::default(),
        }
    }
}

impl WorldEdge {
    /// Whether the parameter with this key has any effect on this kind of edge.
    #[cfg(feature = "editor")]
    pub fn uses(&self, key: &str) -> bool {
        match key {
            "kind" => true,
            "base" => self.kind == EdgeKind::Diorama,
            "fade" => matches!(self.kind, EdgeKind::Fog | EdgeKind::Darkness),
            _ => self.kind == EdgeKind::Landscape && (key != "imageScale" || self.height_image.is_some()),
        }
    }
}

// The shaders depend on the order of the variants.
/// The kind of edge says how a map ends in the lit 3D view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum EdgeKind {
    /// The map is a thin sheet, with sky beyond it.
    Cut,
    /// The map is the top of a block of soil and rock.
    Diorama,
    /// The map fades into fog.
    Fog,
    /// The map fades into darkness.
    Darkness,
    /// Land and sea go on to the horizon, in the colours of the map's edge.
    Landscape,
}
