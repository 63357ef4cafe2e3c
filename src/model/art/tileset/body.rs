//! Bodies: rectangles of a tileset that stand as one thing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::art::part::Parts;
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::cell::Stance;
use crate::model::space::CellRect;
use crate::model::unknown::Unknown;

/// A body is a rectangle of tiles that stands as one thing on its bottom edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Body {
    pub id: Id,
    /// The body is shown under this name in the editor.
    pub name: String,
    /// The body starts in this column of the tileset.
    pub column: u16,
    /// The body starts in this row of the tileset.
    pub row: u16,
    /// The body covers this many columns of the tileset.
    #[schemars(range(min = 1, max = 256), extend("x-unit" = "tiles"))]
    pub width: u16,
    /// The body covers this many rows of the tileset.
    #[schemars(range(min = 1, max = 256), extend("x-unit" = "tiles"))]
    pub height: u16,
    /// A prop is a flat picture that turns toward the camera, like a tree. A structure is a box, like a
    /// house.
    pub stance: Stance,
    /// The body reaches this far north from its bottom edge.
    #[schemars(range(min = 0, max = 512), extend("x-unit" = "px"))]
    pub depth: f32,
    /// This many of the body's top rows are roof.
    #[schemars(range(max = 256))]
    pub roof_rows: u16,
    /// When this is on, the ground that the body stands on stops walkers.
    pub solid: bool,
    /// When this is on, the body casts no shadow.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_no_shadow: bool,
    /// This light is placed wherever the body is painted, from the body's top left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub light: Option<Light>,

    /// These parts give the body its shape. With parts, its depth and its roof rows are not used.
    #[serde(skip_serializing_if = "Parts::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub parts: Parts,
    /// Stand Up was this sure of the body, from 0 to 0.99. At 1 the designer has settled it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1), extend("x-editor" = "hidden"))]
    pub certainty: Option<f32>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            id: Id::default(),
            name: String::new(),
            column: 0,
            row: 0,
            width: 1,
            height: 1,
            stance: Stance::Prop,
            depth: 16.0,
            roof_rows: 0,
            solid: true,
            casts_no_shadow: false,
            light: None,
            parts: Parts::default(),
            certainty: None,
            unknown: Unknown::default(),
        }
    }
}

impl Body {
    /// The columns and rows of the tileset that the body covers.
    pub fn tiles(&self) -> CellRect {
        CellRect::new(self.column.into(), self.row.into(), self.width.into(), self.height.into())
    }
}
