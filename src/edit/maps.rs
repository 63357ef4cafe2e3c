//! Commands on whole maps, and on the prefabs and stamps that are kept as small ones.

use super::clip::Clip;
use super::session::EditSession;
use super::stamp::Stamp;
use super::swap::Edit;
use crate::format::storage::project_storage::{self, MAP_SUFFIX, PREFAB_SUFFIX, STAMP_SUFFIX};
use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::items::item::Item;
use crate::model::items::item::Placed;
use crate::model::items::object::{DOOR, DOOR_MAP};
use crate::model::map::Map;
use crate::model::map::layer::{self, LayerKind};
use crate::model::space::{CellRect, WorldPoint};
use crate::model::transform::GridTransform;

/// A new size for a map, and how many cells east and south everything on it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Resize {
    pub size: [u32; 2],
    pub shift: [i32; 2],
}

impl Resize {
    /// Where the new map lies over the old one.
    pub fn kept(self, map: &Map) -> CellRect {
        let old = map.settings.cells();
        CellRect::new(old.x - self.shift[0], old.y - self.shift[1], self.size[0], self.size[1])
    }

    /// What would be cut off: what is on the map now and would not be.
    pub fn cropped(self, map: &Map) -> Clip {
        let mut lost = super::region::Region::from(map.settings.cells());
        lost.combine(super::region::Combine::Subtract, self.kept(map).into());
        let layers: Vec<Id> = map.settings.all_layers().iter().map(|nested| nested.layer.id).collect();
        Clip::take(map, &lost, &layers, true)
    }

    /// It says whether it was done.
    pub fn apply(self, session: &mut EditSession) -> bool {
        let done = session.change_map("Resize map", |map| {
            self.cropped(map).remove_from(map);
            let size = map.settings.tile_size();
            let step = glam::IVec2::from(self.shift).as_vec2() * size;
            if self.shift != [0; 2] {
                map.transform(&GridTransform::shift(self.shift[0], self.shift[1], size));
            }
            (map.settings.bounds.cells.width, map.settings.bounds.cells.height) = self.size.into();
            map.settings.start.view =
                map.settings.start.view.map(|[x, y, scale]| [x + step.x, y + step.y, scale]);
            layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
                if layer.kind == LayerKind::Image {
                    layer.offset = (step + glam::Vec2::from(layer.offset)).into();
                }
            });
        });
        session.region = Default::default();
        session.workspace.finish();
        session.drop_what_is_gone();
        done
    }
}

fn put(session: &mut EditSession, label: &str, name: &str, map: Option<Map>) {
    session.workspace.apply(Document::Map(name.into()), label, [Edit::Map(map.map(Box::new))]);
}

/// Gives the open map a new name and a file to match. Doors in every map follow it.
pub fn rename(session: &mut EditSession, title: &str) {
    const LABEL: &str = "Rename map";
    session.workspace.load_all();
    let (old, mut map) = (session.map_name().to_owned(), session.map().clone());
    let folder = old.rsplit_once('/').map_or("maps", |(folder, _)| folder);
    let suffix =
        [PREFAB_SUFFIX, STAMP_SUFFIX].into_iter().find(|suffix| old.ends_with(suffix)).unwrap_or(MAP_SUFFIX);
    // Some file systems ignore case, so a name that differs only in that keeps its file.
    if project_storage::fresh_name(folder, title, suffix, &[]).to_lowercase() == old.to_lowercase() {
        session.change_settings(LABEL, |settings| settings.name = title.into());
        return session.workspace.finish();
    }
    let new = session.workspace.fresh_name(folder, title, suffix);
    let follow = |map: &mut Map| {
        let doors = map
            .items
            .objects
            .values_mut()
            .filter(|object| object.kind == DOOR)
            .flat_map(|door| &mut door.properties);
        doors
            .filter(|property| property.name == DOOR_MAP && property.value == *old)
            .for_each(|property| property.value = new.as_str().into());
    };
    for (name, mut other) in session.project().maps.clone().into_iter().filter(|(name, _)| *name != old) {
        follow(&mut other);
        let edits = Edit::between(&session.project().maps[&name], &other);
        session.workspace.apply(Document::Map(name), LABEL, edits);
    }
    session.change_project(LABEL, |project| {
        project
            .exports
            .iter_mut()
            .filter(|target| target.map == old)
            .for_each(|target| target.map.clone_from(&new))
    });
    follow(&mut map);
    map.settings.name = title.into();
    put(session, LABEL, &new, Some(map));
    put(session, LABEL, &old, None);
    session.workspace.finish();
    session.drop_what_is_gone();
}

/// Adds a map to the project as a step that can be undone, and gives its file's name.
pub fn add(session: &mut EditSession, label: &str, map: Map) -> String {
    let name = session.workspace.fresh_name("maps", &map.settings.name, MAP_SUFFIX);
    put(session, label, &name, Some(map));
    session.workspace.finish();
    name
}

/// Deletes a map, a prefab or a stamp. Its file goes when the project is saved.
pub fn delete(session: &mut EditSession, name: &str) {
    let others: Vec<String> =
        session.workspace.source().map_names().into_iter().filter(|other| other != name).collect();
    if !others.iter().any(|other| session.workspace.load_map(other).is_ok()) {
        return session.refusal = Some("A project keeps at least one map".into());
    }
    put(
        session,
        &format!("Delete {}", session.project().maps.get(name).map_or(name, |map| &map.settings.name)),
        name,
        None,
    );
    session.workspace.finish();
    session.drop_what_is_gone();
}

/// The prefabs or the stamps of a project, by their files' ending.
pub fn library<'a>(session: &'a EditSession, suffix: &'a str) -> impl Iterator<Item = (&'a String, &'a Map)> {
    session.project().maps.iter().filter(move |(name, _)| name.to_lowercase().ends_with(suffix))
}

/// It takes the place of one that has its name.
fn keep(session: &mut EditSession, label: &str, (folder, suffix): (&str, &str), title: &str, mut map: Map) {
    let old =
        library(session, suffix).find(|(_, map)| map.settings.name == title).map(|(name, _)| name.clone());
    map.settings.name = title.into();
    put(
        session,
        label,
        &old.unwrap_or_else(|| session.workspace.fresh_name(folder, title, suffix)),
        Some(map),
    );
}
/// Keeps the selection, with everything in it, as a prefab. Without its ground layers, it can stand on any ground.
pub fn save_prefab(session: &mut EditSession, title: &str, with_ground: bool) {
    if let Some(mut clip) = super::selection::clip(session) {
        let Map { settings, tiles, .. } = &mut clip.map;
        if !with_ground && settings.layers.iter().any(|layer| layer.role != layer::LayerRole::Ground) {
            settings
                .layers
                .retain(|layer| layer.role != layer::LayerRole::Ground || tiles.remove(&layer.id).is_none());
        }
        let corner = clip.region.bounds().first();
        keep(
            session,
            "Save prefab",
            ("prefabs", PREFAB_SUFFIX),
            title,
            clip.shifted(-corner.x, -corner.y).map,
        );
        session.workspace.finish();
    }
}

/// As in Tiled, it is no step for Undo.
pub fn save_stamp(session: &mut EditSession, title: &str) {
    session.workspace.finish();
    let map = session.brushes.stamp.to_map(session.map());
    keep(session, "Save stamp", ("stamps", STAMP_SUFFIX), title, map);
    session.workspace.finish_aside();
}

/// Takes a saved stamp in hand, and says whether there is one of that name.
pub fn recall_stamp(session: &mut EditSession, title: &str) -> bool {
    let saved = library(session, STAMP_SUFFIX).find(|(_, map)| map.settings.name == title);
    let stamp = saved.map(|(_, map)| {
        Stamp::capture_all(
            map,
            Id::default(),
            map.settings.cells().intersection(CellRect::new(0, 0, 1024, 1024)),
        )
    });
    stamp.map(|stamp| session.brushes.stamp = stamp).is_some()
}

/// The places of a clip's items, for showing what it holds.
pub fn item_points(map: &Map) -> impl Iterator<Item = WorldPoint> {
    let zones = map.items.zones.values().map(|zone| zone.area().centre());
    map.items
        .lights
        .values()
        .map(Placed::position)
        .chain(zones)
        .chain(map.items.objects.values().map(|object| object.centre()))
}
