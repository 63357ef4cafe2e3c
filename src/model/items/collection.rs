//! The types that cover all kinds of item. They are generated from the list in [`item_kinds!`].

use super::item::{Item, Items, Owner};
use super::item_kinds;
use crate::model::id::Id;
use crate::model::space::WorldPoint;

/// An item type that is in the list of kinds, and so has a place in a map.
pub trait MapItem: Item + Into<AnyItem> {
    const KIND: ItemKind;
    /// The key of the kind's list in a map file.
    const KEY: &str;

    fn all(items: &MapItems) -> &Items<Self>;
    fn all_mut(items: &mut MapItems) -> &mut Items<Self>;
    fn downcast(item: AnyItem) -> Option<Self>;
}

macro_rules! define_item_types {
    ([$($module:ident::$type:ident in $key:ident,)*]) => {
        /// A kind of item.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ItemKind {
            $($type,)*
        }

        impl ItemKind {
            pub const ALL: &[Self] = &[$(Self::$type,)*];
        }

        /// One item of any kind.
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyItem {
            $($type(Box<super::$module::$type>),)*
        }

        /// All the items of a map.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct MapItems {
            $(pub $key: Items<super::$module::$type>,)*
        }

        $(impl From<super::$module::$type> for AnyItem {
            fn from(item: super::$module::$type) -> Self {
                Self::$type(item.into())
            }
        }

        impl MapItem for super::$module::$type {
            const KIND: ItemKind = ItemKind::$type;
            const KEY: &str = stringify!($key);

            fn all(items: &MapItems) -> &Items<Self> {
                &items.$key
            }

            fn all_mut(items: &mut MapItems) -> &mut Items<Self> {
                &mut items.$key
            }

            fn downcast(item: AnyItem) -> Option<Self> {
                if let AnyItem::$type(item) = item { Some(*item) } else { None }
            }
        })*
    };
}
item_kinds!(define_item_types! {});

/// Evaluates an expression with `T` as the type of a kind that is known only at run time, as in
/// `with_item_type!(kind, T => T::NOUN)`.
macro_rules! with_item_type {
    ($kind:expr, $alias:ident => $body:expr) => {
        $crate::model::items::item_kinds!(
            crate::model::items::collection::with_item_type! { @match ($kind) $alias ($body) }
        )
    };
    (@match ($kind:expr) $alias:ident ($body:expr) [$($module:ident::$type:ident in $key:ident,)*]) => {
        match $kind {
            $($crate::model::items::collection::ItemKind::$type => {
                type $alias = $crate::model::items::$module::$type;
                $body
            })*
        }
    };
}
pub(crate) use with_item_type;

/// Evaluates an expression once for each kind, with `T` as its type.
macro_rules! for_each_item_type {
    ($alias:ident => $body:expr) => {
        for kind in $crate::model::items::collection::ItemKind::ALL {
            $crate::model::items::collection::with_item_type!(kind, $alias => $body);
        }
    };
}
pub(crate) use for_each_item_type;

impl ItemKind {
    /// The name of the kind's list in a map file.
    pub fn key(self) -> &'static str {
        with_item_type!(self, T => T::KEY)
    }

    pub fn noun(self) -> &'static str {
        with_item_type!(self, T => T::NOUN)
    }

    pub fn title(self) -> &'static str {
        with_item_type!(self, T => T::TITLE)
    }

    pub fn owner(self) -> Owner {
        with_item_type!(self, T => T::OWNER)
    }

    /// The kinds that have a place of their own, and so can be selected and copied without cells.
    pub fn independent() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kind| kind.owner() != Owner::Cells)
    }
}

impl MapItems {
    pub fn count(&self, kind: ItemKind) -> usize {
        with_item_type!(kind, T => T::all(self).len())
    }

    pub fn contains(&self, kind: ItemKind, id: Id) -> bool {
        with_item_type!(kind, T => T::all(self).contains_key(&id))
    }

    /// The [centres](Item::centre) of the items of the [independent](ItemKind::independent) kinds.
    pub fn centres(&self) -> Vec<WorldPoint> {
        let mut centres = Vec::new();
        for kind in ItemKind::independent() {
            with_item_type!(kind, T => centres.extend(T::all(self).values().map(Item::centre)));
        }
        centres
    }
}
