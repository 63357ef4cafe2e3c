//! Cells of one map that stand as one thing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Id, Item};
use super::space::WorldPoint;
use super::unknown::Unknown;

/// Cells that stand as one thing. A cell joins it by naming its id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Structure {
    pub id: Id,
    /// Its place in the list of structures.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// A label for the designer.
    pub name: String,
    /// How far it reaches north from its foot line. With a depth it is one box, across all layers. At 0
    /// each layer's cells are a card of their own, as in Rift.
    #[schemars(range(min = 0, max = 512), extend("x-unit" = "px"))]
    pub depth: f32,
    /// How many of its top rows are roof.
    #[schemars(range(max = 256))]
    pub roof_rows: u16,
    /// The west end of its foot line.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub left_anchor: [f32; 2],
    /// The east end of that line.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub right_anchor: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Item for Structure {
    const KIND: &str = "structure";

    fn id(&self) -> Id {
        self.id
    }

    fn order(&self) -> i64 {
        self.order
    }

    fn position(&self) -> WorldPoint {
        WorldPoint::new(self.left_anchor[0], self.left_anchor[1])
    }
}
