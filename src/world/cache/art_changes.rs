//! Finds out which tiles and images an edit really changed, by comparing the project with a snapshot.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::model::art::image::Image;
use crate::model::art::tileset::{Tile, Tileset};
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::CellRect;

/// The tilesets and images as the cache last saw them.
pub struct ArtSnapshot {
    tilesets: BTreeMap<TilesetId, Tileset>,
    images: BTreeMap<String, Arc<Image>>,
}

/// The tiles and images that may now draw differently.
#[derive(Debug, Default)]
pub struct ArtChanges {
    /// Tilesets in which every tile counts as changed.
    tilesets: BTreeSet<TilesetId>,
    tiles: BTreeSet<TileRef>,
    /// The tiles of bodies that changed, before and after.
    bodies: Vec<(TilesetId, CellRect)>,
    images: BTreeSet<String>,
}

impl ArtSnapshot {
    pub fn new(project: &Project) -> Self {
        Self { tilesets: project.tilesets.clone(), images: project.images.clone() }
    }

    /// Brings the snapshot up to date, and returns what differed.
    pub fn update(&mut self, project: &Project) -> ArtChanges {
        let address =
            |images: &BTreeMap<String, Arc<Image>>, path: &String| images.get(path).map(Arc::as_ptr);
        let paths = self.images.keys().chain(project.images.keys());
        let images = paths.filter(|path| address(&self.images, path) != address(&project.images, path));
        let mut changes = ArtChanges { images: images.cloned().collect(), ..ArtChanges::default() };

        let ids: BTreeSet<TilesetId> = self.tilesets.keys().chain(project.tilesets.keys()).copied().collect();
        for id in ids {
            match (self.tilesets.get(&id), project.tilesets.get(&id)) {
                (Some(old), Some(new))
                    if !changes.has_image_of(new)
                        && (old == new || shared_settings(old) == shared_settings(new)) =>
                {
                    changes.add_differences(id, old, new);
                }
                _ => _ = changes.tilesets.insert(id),
            }
        }
        *self = Self::new(project);
        changes
    }
}

impl ArtChanges {
    pub fn is_empty(&self) -> bool {
        self.tilesets.is_empty() && self.tiles.is_empty() && self.bodies.is_empty() && self.images.is_empty()
    }

    pub fn has_tile(&self, tile: TileRef) -> bool {
        let position = tile.place();
        self.tilesets.contains(&tile.tileset)
            || self.tiles.contains(&tile)
            || self.bodies.iter().any(|(tileset, tiles)| *tileset == tile.tileset && tiles.contains(position))
    }

    pub fn has_any_tile(&self, tiles: &[TileRef]) -> bool {
        tiles.iter().any(|tile| self.has_tile(*tile))
    }

    pub fn has_image(&self, path: &str) -> bool {
        self.images.contains(path)
    }

    fn has_image_of(&self, tileset: &Tileset) -> bool {
        let surfaces = tileset.tiles.iter().map(|tile| &tile.surfaces).chain([&tileset.surfaces]);
        let surface_paths =
            surfaces.flat_map(|surfaces| [&surfaces.normal, &surfaces.emissive, &surfaces.height]).flatten();
        tileset.image_paths().chain(surface_paths).any(|path| self.has_image(path))
    }

    /// Adds the tiles and bodies that differ between two states of a tileset.
    fn add_differences(&mut self, id: TilesetId, old: &Tileset, new: &Tileset) {
        let differs = |&(column, row): &(u16, u16)| {
            let [old, new] = [old, new].map(|tileset| tileset.tiles.get(column, row));
            old != new && visible_settings(old) != visible_settings(new)
        };
        let listed = old.tiles.iter().chain(new.tiles.iter()).map(|tile| (tile.column, tile.row));
        let changed: BTreeSet<(u16, u16)> = listed.filter(differs).collect();
        // An animated tile shows the art of its frames.
        let animated = new
            .tiles
            .iter()
            .filter(|tile| tile.animation.iter().any(|frame| changed.contains(&(frame.column, frame.row))));
        self.tiles.extend(animated.map(|tile| TileRef::new(id, tile.column, tile.row)));
        self.tiles.extend(changed.iter().map(|(column, row)| TileRef::new(id, *column, *row)));

        // Bodies are compared by index, because the later of two that overlap owns the shared tiles.
        for index in 0..old.bodies.len().max(new.bodies.len()) {
            let pair = [old.bodies.get(index), new.bodies.get(index)];
            if pair[0] != pair[1] {
                self.bodies.extend(pair.into_iter().flatten().map(|body| (id, body.tiles())));
            }
        }
    }
}

/// The settings that affect how all of a tileset's tiles draw. A field that is not blanked here counts as one.
fn shared_settings(tileset: &Tileset) -> Tileset {
    let Tileset { name, tiles, bodies, terrain_sets, properties, .. } = Tileset::default();
    Tileset { name, tiles, bodies, terrain_sets, properties, ..tileset.clone() }
}

/// The settings that affect how one tile draws. A field that is not blanked here counts as one.
fn visible_settings(tile: Option<&Tile>) -> Tile {
    let Tile { column, row, collision, shapes, weight, terrains, kind, properties, .. } = Tile::default();
    Tile {
        column,
        row,
        collision,
        shapes,
        weight,
        terrains,
        kind,
        properties,
        ..tile.cloned().unwrap_or_default()
    }
}
