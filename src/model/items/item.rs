//! The trait that every kind of item implements, and the order of items.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

use glam::Vec2;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::atmosphere::names::NameKind;
use crate::model::id::Id;
use crate::model::lighting::carrier::Carrier;
use crate::model::space::{WorldPoint, WorldRect};
use crate::model::transform::GridTransform;

/// What an item belongs to, which decides the selections that include it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The item is on no layer. A selection of all layers includes it.
    Map,
    /// The item is on an object layer, and is selected and deleted with that layer.
    Layer,
    /// Cells refer to the item by its id, and it goes wherever those cells go.
    Cells,
}

/// An item's id, order and position. [`placed_by_fields!`] implements this for most kinds.
pub trait Placed {
    fn id(&self) -> Id;
    /// The item's sort key among its kind. Items with equal keys are sorted by id.
    fn order(&self) -> i64;
    fn set_identity(&mut self, id: Id, order: i64);
    /// The point that moving the item sets.
    fn position(&self) -> WorldPoint;
    fn set_position(&mut self, position: WorldPoint);
}

/// The behaviour of one kind of item. The defaults describe a point that is on no layer.
pub trait Item:
    Placed + Clone + Debug + Default + PartialEq + Serialize + DeserializeOwned + JsonSchema + 'static
{
    /// The kind's name in messages and undo steps, such as "zone".
    const NOUN: &str;
    /// The kind's heading in the inspector, such as "Particle zone".
    const TITLE: &str;
    const OWNER: Owner = Owner::Map;
    /// A key that a Tiled export writes even at its default, so that it can be edited there.
    const MAIN_KEY: &str = "";

    /// The text that is shown beside the item in the viewport and in lists. It may be empty.
    fn label(&self) -> &str;

    /// Whether the item has any effect. One that has none is drawn faintly in the viewport.
    fn is_enabled(&self) -> bool {
        true
    }

    /// The rectangle that the item covers, if it is saved as `x`, `y`, `width` and `height`.
    fn extent(&self) -> Option<WorldRect> {
        None
    }

    /// The corners of an item that is not a point or a rectangle, in world pixels.
    fn outline(&self) -> Option<Vec<Vec2>> {
        None
    }

    /// Resizes an item that has an [`extent`](Self::extent), about its top left corner.
    fn set_size(&mut self, _size: Vec2) {}

    /// The point that decides whether a selection of cells includes the item.
    fn centre(&self) -> WorldPoint {
        self.extent().map_or(self.position(), |extent| extent.centre())
    }

    /// Shifts, flips or turns the item along with the cells around it.
    fn transform(&mut self, transform: &GridTransform) {
        let Some(extent) = self.extent() else {
            return self.set_position(transform.point(self.position().to_vec2()).into());
        };
        let [first, second] = [extent.min, extent.max].map(|corner| transform.point(corner.to_vec2()));
        self.set_position(first.min(second).into());
        self.set_size(transform.vector(self.size()).abs());
    }

    /// The width and height of the [`extent`](Self::extent), free of the rounding of its corners.
    fn size(&self) -> Vec2 {
        self.extent().map_or(Vec2::ZERO, |extent| extent.size())
    }

    /// The layer of an item that a layer [owns](Owner::Layer).
    fn layer(&self) -> Option<Id> {
        None
    }

    fn set_layer(&mut self, _layer: Id) {}

    /// The name of the atmosphere's schedule, weather or particle type that the item uses.
    fn atmosphere_name_mut(&mut self, _kind: NameKind) -> Option<&mut String> {
        None
    }

    /// The character or object that takes the item along.
    fn carrier_mut(&mut self) -> Option<&mut Carrier> {
        None
    }

    /// Points the item's references to others of its kind at their copies, after a paste.
    fn remap_references(&mut self, _copies: &HashMap<Id, Id>) {}
}

/// A map's items of one kind, by id.
pub type Items<T> = BTreeMap<Id, T>;

/// All the items, in the designer's order.
pub fn in_order<T: Item>(items: &Items<T>) -> Vec<&T> {
    ordered(items.values())
}

/// Some items in the designer's order. They must be given in order of id, which breaks ties.
pub fn ordered<'a, T: Item>(items: impl IntoIterator<Item = &'a T>) -> Vec<&'a T> {
    let mut ordered: Vec<&T> = items.into_iter().collect();
    ordered.sort_by_key(|item| item.order());
    ordered
}

/// The order that puts a new item after all of these.
pub fn next_order<T: Item>(items: &Items<T>) -> i64 {
    items.values().map(|item| item.order().saturating_add(1)).max().unwrap_or(0)
}

/// Implements [`Placed`] for a type with the fields `id`, `order`, `x` and `y`.
macro_rules! placed_by_fields {
    ($type:ty) => {
        impl $crate::model::items::item::Placed for $type {
            fn id(&self) -> $crate::model::id::Id {
                self.id
            }

            fn order(&self) -> i64 {
                self.order
            }

            fn set_identity(&mut self, id: $crate::model::id::Id, order: i64) {
                (self.id, self.order) = (id, order);
            }

            fn position(&self) -> $crate::model::space::WorldPoint {
                $crate::model::space::WorldPoint::new(self.x, self.y)
            }

            fn set_position(&mut self, position: $crate::model::space::WorldPoint) {
                (self.x, self.y) = (position.x, position.y);
            }
        }
    };
}
pub(super) use placed_by_fields;
