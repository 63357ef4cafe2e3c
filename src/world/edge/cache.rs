//! Keeps the world's edge from frame to frame.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Vec2, Vec3};

use super::clipmap::{self, Landscape, Ring};
use super::diorama;
use super::profile::{Profile, TREE_BAND};
use super::terrain::{HeightSource, TREE_REACH, Terrain};
use super::woods::{self, Patch};
use crate::model::space::{CellPos, CellRect, WorldRect};
use crate::world::art::picture::PictureId;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::batch::Batch;
use crate::world::query::map_query::MapQuery;
use crate::world::view::projection::Projection;

/// With more patches of woods than this in view, none are drawn.
const MOST_PATCHES: usize = 1024;

/// What has been built of one map's edge. It is replaced when the border or the settings change.
pub struct EdgeCache {
    terrain: Terrain,
    bounds: CellRect,
    /// Whether each layer was visible, and its tint.
    styles: Vec<(bool, glam::Vec4)>,
    /// The base of a diorama, and the pictures that were made for it.
    base: Option<(Arc<Batch>, Range<PictureId>)>,
    rings: Vec<Arc<Ring>>,
    patches: HashMap<CellPos, Arc<Patch>>,
    /// Whether the map has been edited in a way that can change its edge.
    pub is_stale: bool,
}

impl EdgeCache {
    /// Makes `cache` current, and returns it.
    pub fn sync<'a>(
        cache: &'a mut Option<Self>,
        query: &MapQuery,
        registry: &mut SpriteRegistry,
        source: Option<&HeightSource>,
    ) -> &'a mut Self {
        let settings = &query.map.settings.edge;
        let image = settings.height_image.as_ref().and_then(|path| query.project.images.get(path));
        let styles: Vec<_> = query.layers().iter().map(|nested| (nested.visible, nested.color)).collect();
        let is_current = |old: &Self| {
            !old.is_stale
                && old.styles == styles
                && old.terrain.settings == *settings
                && old.terrain.source.as_ref().map(|own| Arc::as_ptr(own).addr())
                    == source.map(|own| Arc::as_ptr(own).addr())
        };
        if let Some((_, pictures)) = cache.take_if(|old| !is_current(old)).and_then(|old| old.base) {
            pictures.for_each(|picture| registry.retire(picture));
        }
        cache.get_or_insert_with(|| Self {
            terrain: Terrain {
                profile: Profile::new(query, registry),
                settings: settings.clone(),
                image: image.cloned(),
                source: source.cloned(),
            },
            bounds: query.map.settings.cells(),
            styles,
            base: None,
            rings: Vec::new(),
            patches: HashMap::default(),
            is_stale: false,
        })
    }

    /// Notes an edit to some of the map's cells.
    pub fn invalidate(&mut self, changed: CellRect) {
        let reach = changed.grown(TREE_BAND as u32);
        self.is_stale |= reach.intersection(self.bounds) != reach;
    }

    pub fn diorama(&mut self, query: &MapQuery, registry: &mut SpriteRegistry, layer: u16) -> Arc<Batch> {
        let Terrain { profile, settings, .. } = &self.terrain;
        let build = || {
            let first = registry.pictures.len() as PictureId;
            (
                Batch::new(diorama::quads(query, registry, profile, settings.base, layer)),
                first..registry.pictures.len() as PictureId,
            )
        };
        self.base.get_or_insert_with(build).0.clone()
    }

    /// The landscape that covers `area` of a view.
    pub fn landscape(
        &mut self,
        query: &MapQuery,
        registry: &mut SpriteRegistry,
        projection: &Projection,
        area: WorldRect,
    ) -> Landscape {
        self.rings = clipmap::rings(&self.terrain, projection, area, &self.rings);
        let profile = &self.terrain.profile;
        let tree = profile.trees.first().and_then(|tree| woods::tree_mesh(query, registry, *tree));
        let crown = tree.and_then(|mesh| {
            mesh.occluders.last().map(|crown| glam::U8Vec4::from(crown.color).as_vec4().truncate())
        });
        Landscape {
            rings: self.rings.clone(),
            water_color: profile.water_color / 255.0,
            canopy_color: crown.map_or(profile.land_color * Vec3::new(0.55, 0.7, 0.7), |crown| {
                crown.lerp(profile.land_color, 0.2)
            }) / 255.0,
        }
    }

    /// The patches of woods in `area`.
    pub fn woods(
        &mut self,
        query: &MapQuery,
        registry: &mut SpriteRegistry,
        area: WorldRect,
        layer: u16,
    ) -> Vec<Arc<Patch>> {
        let side = Vec2::splat(woods::patch_side(query));
        let map = self.terrain.profile.area;
        let is_outside = |patch: &CellPos| {
            CellRect::single(*patch)
                .in_world(side)
                .corners()
                .iter()
                .any(|corner| map.distance_to(*corner) > 0.0)
        };
        let wanted: Vec<CellPos> = area
            .intersection(map.grown(TREE_REACH))
            .cells(side)
            .cells()
            .filter(is_outside)
            .take(MOST_PATCHES + 1)
            .collect();
        if wanted.len() > MOST_PATCHES {
            return Vec::new();
        }
        if self.patches.len() > 2 * MOST_PATCHES {
            self.patches.clear();
        }
        let patch = |at: CellPos| {
            self.patches
                .entry(at)
                .or_insert_with(|| Arc::new(woods::plant(query, registry, &self.terrain, at, layer)))
                .clone()
        };
        wanted.into_iter().map(patch).collect()
    }
}
