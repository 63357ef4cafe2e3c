//! Structures: groups of a map's cells that stand as one thing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, Owner, Placed};
use crate::model::art::part::Parts;
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::space::WorldPoint;
use crate::model::transform::{GridTransform, Turn};
use crate::model::unknown::Unknown;

/// A structure is a group of cells that stand as one thing. A cell joins a structure by naming its id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Structure {
    pub id: Id,
    /// Structures are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The structure is shown under this name in the editor.
    pub name: String,
    /// The structure reaches this far north from its foot line, as one box across all layers. At 0 the cells
    /// of each layer stand as a separate flat picture, as in Rift.
    #[schemars(range(min = 0, max = 512), extend("x-unit" = "px"))]
    pub depth: f32,
    /// This many of the structure's top rows are roof.
    #[schemars(range(max = 256))]
    pub roof_rows: u16,
    /// When this is on, the structure casts no shadow.
    #[serde(skip_serializing_if = "is_default")]
    pub casts_no_shadow: bool,

    /// The structure's foot line has its west end at this point.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub left_anchor: [f32; 2],
    /// The structure's foot line has its east end at this point.
    #[schemars(extend("x-unit" = "px", "x-editor" = "hidden"))]
    pub right_anchor: [f32; 2],
    /// These parts give the structure its shape, across all layers. With parts, its depth and its roof rows are not
    /// used.
    #[serde(skip_serializing_if = "Parts::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub parts: Parts,
    /// Stand Up was this sure of the structure, from 0 to 0.99. At 1 the designer has settled it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 1), extend("x-editor" = "hidden"))]
    pub certainty: Option<f32>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Structure {
    /// Whether the cells of all layers stand together as one solid thing.
    pub fn is_deep(&self) -> bool {
        self.depth > 0.0 || !self.parts.is_empty()
    }
}

impl Placed for Structure {
    fn id(&self) -> Id {
        self.id
    }

    fn order(&self) -> i64 {
        self.order
    }

    fn set_identity(&mut self, id: Id, order: i64) {
        (self.id, self.order) = (id, order);
    }

    fn position(&self) -> WorldPoint {
        WorldPoint::new(self.left_anchor[0], self.left_anchor[1])
    }

    fn set_position(&mut self, position: WorldPoint) {
        let step = position - self.position();
        self.left_anchor = position.to_vec2().into();
        self.right_anchor = (glam::Vec2::from(self.right_anchor) + step).into();
    }
}

impl Item for Structure {
    const NOUN: &str = "structure";
    const TITLE: &str = "Structure";
    const OWNER: Owner = Owner::Cells;

    fn label(&self) -> &str {
        &self.name
    }

    fn transform(&mut self, transform: &GridTransform) {
        if transform.turn == Some(Turn::FlipX) {
            let width = (self.right_anchor[0] - self.left_anchor[0]).round() as i32;
            self.parts.list.iter_mut().for_each(|part| part.mirror(width));
        }
        let [first, second] = [self.left_anchor, self.right_anchor].map(|anchor| transform.point(anchor));
        let (west, east) = if first.x <= second.x { (first, second) } else { (second, first) };
        (self.left_anchor, self.right_anchor) = (west.into(), east.into());
    }
}
