//! One change to a map, and the record of the changes so far.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::change::Part;
use crate::model::id::Id;
use crate::model::items::collection::{AnyItem, ItemKind, MapItem, with_item_type};
use crate::model::items::item::Placed;
use crate::model::limits;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, ElevationRole, Orientation, RareCell, StackedTile, Stance, TileRef};
use crate::model::map::ground::Ground;
use crate::model::map::layer::LayerKind;
use crate::model::space::{CellPos, CellRect};

/// New contents for one place of a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "SavedEdit", try_from = "SavedEdit")]
pub enum Edit {
    Tile(Id, CellPos, Cell, RareCell),
    Ground(CellPos, Ground),
    /// With `None`, the item is removed.
    Item(ItemKind, Id, Option<AnyItem>),
}

/// What an edit replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Tile(Id, i32, i32),
    Ground(i32, i32),
    Item(ItemKind, Id),
}

/// What a game has changed in one map.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// What each place that differs from the designer's map had at first.
    pub originals: BTreeMap<Place, Edit>,
    /// For each prefab that has been placed, the edits that placed it, each with what it replaced.
    pub prefabs: BTreeMap<u64, Vec<[Edit; 2]>>,
}

impl Edit {
    pub fn put<T: MapItem>(item: T) -> Self {
        Self::Item(T::KIND, item.id(), Some(item.into()))
    }

    pub fn place(&self) -> Place {
        match *self {
            Self::Tile(layer, at, ..) => Place::Tile(layer, at.x, at.y),
            Self::Ground(at, _) => Place::Ground(at.x, at.y),
            Self::Item(kind, id, _) => Place::Item(kind, id),
        }
    }

    /// The part of the map that the edit touches, and the cells in it.
    pub fn part(&self) -> (Part, CellRect) {
        match *self {
            Self::Tile(layer, at, ..) => (Part::Tiles(layer, at.chunk()), CellRect::single(at)),
            Self::Ground(at, _) => (Part::Ground(at.chunk()), CellRect::single(at)),
            Self::Item(kind, id, _) => (Part::Item(kind, id), CellRect::default()),
        }
    }

    /// Fails with the reason if the map has no such place, or no room.
    pub fn check(&self, map: &Map) -> Result<(), String> {
        /// No ground is further than this from height 0, in pixels.
        const HIGHEST: u32 = 1 << 16;
        let (at, cells) = match *self {
            Self::Tile(id, at, ..) => {
                let layer = map.settings.layer(id).filter(|nested| nested.layer.kind == LayerKind::Tiles);
                (
                    at,
                    map.settings.cells_of(
                        layer.ok_or_else(|| format!("the map has no tile layer with the id {id}"))?.layer,
                    ),
                )
            }
            Self::Ground(_, ground) if ground.elevation.unsigned_abs() > HIGHEST => {
                return Err(format!("an elevation is at most {HIGHEST} px from 0"));
            }
            Self::Ground(at, _) => (at, map.settings.cells()),
            Self::Item(kind, id, Some(_))
                if map.items.count(kind) >= limits::ITEMS && !map.items.contains(kind, id) =>
            {
                return Err(format!("a map holds at most {} {}s", limits::ITEMS, kind.noun()));
            }
            Self::Item(..) => return Ok(()),
        };
        cells.contains(at).then_some(()).ok_or_else(|| format!("the cell {}, {} is off the map", at.x, at.y))
    }

    /// What a map now has in this edit's place.
    pub fn current(&self, map: &Map) -> Self {
        match *self {
            Self::Tile(layer, at, ..) => Self::Tile(
                layer,
                at,
                map.cells(layer).get(at),
                map.cells(layer).rare(at).cloned().unwrap_or_default(),
            ),
            Self::Ground(at, _) => Self::Ground(at, map.ground.get(at)),
            Self::Item(kind, id, _) => Self::Item(
                kind,
                id,
                with_item_type!(kind, T => T::all(&map.items).get(&id).cloned().map(Into::into)),
            ),
        }
    }

    pub fn apply(self, map: &mut Map) {
        match self {
            Self::Tile(layer, at, cell, rare) => {
                map.tiles.entry(layer).or_default().write(|draft| draft.put(at, cell, rare))
            }
            Self::Ground(at, ground) => map.ground.write(|draft| draft.set(at, ground)),
            Self::Item(kind, id, item) => with_item_type!(kind, T => match item.and_then(T::downcast) {
                Some(item) => _ = T::all_mut(&mut map.items).insert(id, item),
                None => _ = T::all_mut(&mut map.items).remove(&id),
            }),
        }
    }
}

impl Journal {
    /// Applies an edit, and remembers what it replaced.
    pub fn apply(&mut self, map: &mut Map, edit: Edit) {
        if *self.originals.entry(edit.place()).or_insert_with(|| edit.current(map)) == edit {
            self.originals.remove(&edit.place());
        }
        edit.apply(map);
    }

    /// The edits that turn the designer's map into `map`.
    pub fn edits(&self, map: &Map) -> Vec<Edit> {
        self.originals.values().map(|original| original.current(map)).collect()
    }
}

/// An edit as a saved game holds it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum SavedEdit {
    Tile(Id, [i32; 2], SavedCell),
    Ground([i32; 2], Ground),
    /// The key of the item's list in a map file, its id, and the item or null.
    Item(String, Id, Value),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct SavedCell {
    tile: Option<TileRef>,
    flips: [bool; 2],
    turns: u8,
    stance: Option<Stance>,
    y_sort: (Option<bool>, bool),
    role: Option<ElevationRole>,
    angle: Option<f32>,
    structure: Option<Id>,
    animation: Option<Id>,
    stack: Vec<StackedTile>,
    value: Option<i32>,
}

impl From<Edit> for SavedEdit {
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::Tile(layer, at, cell, RareCell { angle, structure, animation, stack, value, .. }) => {
                let (Orientation { flip_x, flip_y, turns }, y_sort) =
                    (cell.orientation(), (cell.y_sort_plus(), cell.y_sort_minus()));
                let saved = SavedCell {
                    tile: cell.tile(),
                    flips: [flip_x, flip_y],
                    turns,
                    stance: cell.stance(),
                    y_sort,
                    role: cell.role(),
                    angle,
                    structure,
                    animation,
                    stack,
                    value,
                };
                Self::Tile(layer, [at.x, at.y], saved)
            }
            Edit::Ground(at, ground) => Self::Ground([at.x, at.y], ground),
            Edit::Item(kind, id, item) => Self::Item(
                kind.key().into(),
                id,
                with_item_type!(kind, T => serde_json::json!(item.and_then(T::downcast))),
            ),
        }
    }
}

impl TryFrom<SavedEdit> for Edit {
    type Error = String;

    fn try_from(saved: SavedEdit) -> Result<Self, String> {
        Ok(match saved {
            SavedEdit::Tile(
                layer,
                [x, y],
                SavedCell {
                    tile,
                    flips: [flip_x, flip_y],
                    turns,
                    stance,
                    y_sort,
                    role,
                    angle,
                    structure,
                    animation,
                    stack,
                    value,
                },
            ) => {
                let cell = Cell::default()
                    .with_tile(tile)
                    .with_orientation(Orientation { flip_x, flip_y, turns })
                    .with_stance(stance)
                    .with_y_sort_plus(y_sort.0)
                    .with_y_sort_minus(y_sort.1)
                    .with_role(role);
                Self::Tile(
                    layer,
                    CellPos::new(x, y),
                    cell,
                    RareCell { angle, structure, animation, stack, value, ..RareCell::default() },
                )
            }
            SavedEdit::Ground([x, y], ground) => Self::Ground(CellPos::new(x, y), ground),
            SavedEdit::Item(key, id, json) => {
                let kind = *ItemKind::ALL
                    .iter()
                    .find(|kind| kind.key() == key)
                    .ok_or_else(|| format!("a map has no \"{key}\""))?;
                // Only the text parser refuses a number that is too large for its field.
                let item = with_item_type!(kind, T => serde_json::from_str::<Option<T>>(&json.to_string()).map(|item| item.filter(|own| own.id() == id).map(Into::into)));
                Self::Item(kind, id, item.map_err(|error| error.to_string())?)
            }
        })
    }
}
