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
