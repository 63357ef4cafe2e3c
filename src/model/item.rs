//! Things placed on a map: lights, zones, structures and objects.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::space::WorldPoint;

/// A number that names one thing among those of its kind in a map.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[schemars(inline, extend("x-editor" = "hidden"))]
pub struct Id(pub u64);

impl std::fmt::Display for Id {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Something that is saved under the chunk where it stands.
pub trait Item: Clone + PartialEq {
    /// The kind's name in messages.
    const KIND: &str;

    fn id(&self) -> Id;
    /// Its place among its kind. Equal places fall back on the id.
    fn order(&self) -> i64;
    fn position(&self) -> WorldPoint;
}

/// A map's items of one kind.
pub type Items<T> = BTreeMap<Id, T>;

/// The items in the designer's order.
pub fn in_order<T: Item>(items: &Items<T>) -> Vec<&T> {
    ordered(items.values())
}

/// The same for some of them, which come by id.
pub fn ordered<'a, T: Item>(items: impl IntoIterator<Item = &'a T>) -> Vec<&'a T> {
    let mut ordered: Vec<&T> = items.into_iter().collect();
    ordered.sort_by_key(|item| item.order());
    ordered
}

/// The order that puts a new item after all of these.
pub fn next_order<T: Item>(items: &Items<T>) -> i64 {
    items.values().map(|item| item.order().saturating_add(1)).max().unwrap_or(0)
}

/// Implements [`Item`] for a type with the fields `id`, `order`, `x` and `y`.
macro_rules! placed_item {
    ($type:ty, $kind:literal) => {
        impl $crate::model::item::Item for $type {
            const KIND: &str = $kind;

            fn id(&self) -> Id {
                self.id
            }

            fn order(&self) -> i64 {
                self.order
            }

            fn position(&self) -> $crate::model::space::WorldPoint {
                $crate::model::space::WorldPoint::new(self.x, self.y)
            }
        }
    };
}
pub(super) use placed_item;
