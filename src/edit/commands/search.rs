//! Finds items, properties and tiles in all of a project's loaded maps.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::format::storage::project_storage::is_imported_copy;
use crate::model::id::Id;
use crate::model::items::collection::{ItemKind, MapItem, for_each_item_type};
use crate::model::items::item::{Item, Placed, in_order};
use crate::model::map::Map;
use crate::model::map::cell::TileRef;
use crate::model::project::Project;
use crate::model::references::{self, TileUser};
use crate::model::space::CellPos;

/// A search lists no more than this many finds.
pub const MOST_FINDS: usize = 10_000;

/// One place where something was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Find {
    pub map: String,
    /// What was found, and the text that matched.
    pub label: String,
    pub detail: String,
    pub cell: Option<CellPos>,
    pub layer: Option<Id>,
    pub item: Option<(ItemKind, Id)>,
}

/// Words that must all occur, in any case.
pub struct Words(Vec<String>);

impl Words {
    pub fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(str::to_lowercase).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn are_in(&self, text: &str) -> bool {
        self.in_texts(vec![text.into()]).is_some()
    }

    /// If some texts have all the words between them, the first text that has one.
    fn in_texts(&self, texts: Vec<String>) -> Option<String> {
        let lower: Vec<String> = texts.iter().map(|text| text.to_lowercase()).collect();
        let found: Option<Vec<usize>> =
            self.0.iter().map(|word| lower.iter().position(|text| text.contains(word))).collect();
        texts.into_iter().nth(found?.into_iter().max()?)
    }

    /// The matching text of a saved value: its name, its type, its words or one of its properties.
    fn in_json(&self, json: &Value) -> Option<String> {
        let own = [
            "/name",
            "/type",
            "/prefab",
            "/particle",
            "/schedule",
            "/preset",
            "/group",
            "/actor/dialogue",
            "/text/words",
        ];
        let own = own.into_iter().filter_map(|key| Some(json.pointer(key)?.as_str()?.to_owned()));
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
        let properties = json["properties"].as_array().into_iter().flatten();
        self.in_texts(
            own.chain(properties.map(|own| format!("{}: {}", plain(&own["name"]), plain(&own["value"]))))
                .collect(),
        )
    }

    pub fn in_item<T: Item>(&self, item: &T) -> Option<String> {
        self.in_json(&json!(item))
    }
}

fn maps(project: &Project) -> impl Iterator<Item = (&String, &Map)> {
    project.maps.iter().filter(|(name, _)| !is_imported_copy(name))
}

/// The maps, layers and items that have some words, and the cells whose tiles have them.
pub fn for_words(project: &Project, words: &Words) -> Vec<Find> {
    let mut finds = Vec::new();
    for (name, map) in maps(project) {
        let find = |label: &str, detail| Find {
            map: name.clone(),
            label: label.into(),
            detail,
            cell: None,
            layer: None,
            item: None,
        };
        let own = json!({"name": map.settings.name, "properties": map.settings.properties});
        finds.extend(words.in_json(&own).map(|detail| find("Map", detail)));
        for layer in map.settings.all_layers().into_iter().map(|nested| nested.layer) {
            let own = json!({"name": layer.name, "properties": layer.properties});
            finds.extend(
                words.in_json(&own).map(|detail| Find { layer: Some(layer.id), ..find("Layer", detail) }),
            );
        }
        for_each_item_type!(T => for item in in_order(T::all(&map.items)) {
            finds.extend(words.in_item(item).map(|detail| Find {
                cell: Some(item.centre().cell(map.settings.tile_size())),
                layer: item.layer(),
                item: Some((T::KIND, item.id())),
                ..find(if item.label().is_empty() { T::TITLE } else { item.label() }, detail)
            }));
        });
    }
    let tiles = project.tilesets.iter().flat_map(|(id, tileset)| {
        let found = tileset.tiles.iter().filter(|tile| {
            words.in_json(&json!({"type": tile.kind, "properties": tile.properties})).is_some()
        });
        let bodies = tileset.bodies.iter().filter(|body| words.in_texts(vec![body.name.clone()]).is_some());
        let corners = bodies.map(|body| [body.column, body.row + body.height - 1]);
        found
            .map(|tile| [tile.column, tile.row])
            .chain(corners)
            .map(|[column, row]| TileRef::new(*id, column, row))
    });
    finds.extend(for_tiles(project, &tiles.collect()));
    finds.truncate(MOST_FINDS);
    finds
}

/// The cells and sprites that show any of some tiles.
pub fn for_tiles(project: &Project, wanted: &BTreeSet<TileRef>) -> Vec<Find> {
    let finds = maps(project).filter(|_| !wanted.is_empty()).flat_map(|(name, map)| {
        references::tiles(map).filter(|(.., tile)| wanted.contains(tile)).map(move |(user, cell, tile)| {
            let layer = if let TileUser::Cell(id) | TileUser::Stack(id) = user { Some(id) } else { None };
            let body = project.tilesets.get(&tile.tileset).and_then(|set| set.body_at(tile.column, tile.row));
            let label = body
                .map_or_else(|| format!("Tile {}, {}", tile.column, tile.row), |(_, body)| body.name.clone());
            let detail = cell.map_or("in an animation".into(), |cell| format!("at {}, {}", cell.x, cell.y));
            Find { map: name.clone(), label, detail, cell, layer, item: None }
        })
    });
    finds.take(MOST_FINDS).collect()
}
