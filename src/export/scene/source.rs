//! The map that is being exported, with the same caches that drawing it fills.

use std::sync::Arc;

use glam::Vec3;

use crate::format::progress::{self, Cancelled};
use crate::format::storage::bundle::Bundle;
use crate::model::atmosphere::{Atmosphere, Look};
use crate::model::map::Map;
use crate::model::map::edge::EdgeKind;
use crate::model::map::layer::{LayerKind, NestedLayer};
use crate::model::project::Project;
use crate::model::space::WorldPoint;
use crate::world::cache::map_cache::MapCache;
use crate::world::geometry::chunk_mesh::{ChunkMesh, MeshVariant};
use crate::world::query::map_query::MapQuery;

/// The most cells in a map that is exported as triangles.
const MOST_CELLS: u64 = 1024 * 1024;

/// A visible layer, with the meshes of all its chunks.
pub struct LayerMeshes<'a> {
    pub nested: NestedLayer<'a>,
    /// The layer's place among all the map's layers.
    pub index: u16,
    pub meshes: Vec<Arc<ChunkMesh>>,
}

pub struct SceneSource<'a> {
    pub query: MapQuery<'a>,
    pub cache: MapCache,
    /// The metres in one pixel.
    pub unit: f32,
}

impl<'a> SceneSource<'a> {
    /// Fails, with the cause, if the map is too large.
    pub fn new(project: &'a Project, map: &'a Map) -> Result<Self, String> {
        let cells = map.settings.cells();
        if cells.area() > MOST_CELLS {
            return Err(format!(
                "it has {}x{} cells, and this format takes at most {MOST_CELLS} in all. Split the map",
                cells.width, cells.height
            ));
        }
        let mut cache = MapCache::default();
        cache.begin_frame(project, map);
        Ok(Self { query: MapQuery::new(project, map), cache, unit: map.settings.tile_size().x.recip() })
    }

    pub fn atmosphere(&self) -> &'a Atmosphere {
        self.query.project.atmosphere_of(self.query.map)
    }

    /// A point of the map at a height in pixels, in metres.
    pub fn point(&self, at: WorldPoint, height: f32) -> Vec3 {
        Vec3::new(at.x, height, at.y) * self.unit
    }

    /// The point on the ground at a place of the map, in metres.
    pub fn on_ground(&self, at: WorldPoint) -> Vec3 {
        self.point(at, self.query.elevation(at.cell(self.query.map.settings.tile_size())) as f32)
    }

    /// The visible layers from the bottom up, as the lit look draws them in 3D or in the flat view.
    pub fn layers(&mut self, in_3d: bool) -> Result<Vec<LayerMeshes<'a>>, Cancelled> {
        let map = self.query.map;
        let variant = MeshVariant { look: Look::Lit, in_3d };
        let mut layers = Vec::new();
        for (index, nested) in (0..).zip(map.settings.all_layers()).filter(|(_, nested)| nested.visible) {
            let chunks = map.cells(nested.layer.id).chunks_in(map.settings.cells_of(nested.layer));
            let mut chunks = Vec::from_iter(chunks.filter(|_| nested.layer.kind == LayerKind::Tiles));
            chunks.sort_by_key(|(position, _)| (position.y, position.x));
            let mut meshes = Vec::new();
            for (position, chunk) in chunks {
                progress::advance(0)?;
                meshes.extend(self.cache.chunk_mesh(
                    &self.query,
                    variant,
                    (index, nested.layer),
                    position,
                    chunk,
                ));
            }
            layers.push(LayerMeshes { nested, index, meshes });
        }
        Ok(layers)
    }

    /// Notes what the map has that neither glTF nor Godot gets.
    pub fn note_losses(&self, bundle: &mut Bundle) {
        let (map, settings) = (self.query.map, &self.query.map.settings);
        for nested in settings.all_layers().iter().filter(|nested| nested.layer.kind != LayerKind::Group) {
            if !nested.visible && nested.layer.kind != LayerKind::Objects {
                bundle.note(format!("layer \"{}\" is hidden, and is left out", nested.layer.name));
            } else if nested.parallax != glam::Vec2::ONE {
                bundle.note(format!("layer \"{}\" loses its parallax", nested.layer.name));
            }
        }
        let losses = [
            (settings.edge.kind == EdgeKind::Landscape, "the landscape beyond the map's edge is left out"),
            (
                !self.query.project.settings.places.is_empty(),
                "a map's neighbours and its place in a world are left out",
            ),
            (self.cache.has_grass_blades(), "grass blades are left out"),
            (
                self.cache.registry.summary().surfaces[2],
                "relief is a normal map, and does not displace the surface",
            ),
            (
                self.atmosphere().materials.faces != Default::default(),
                "seams, mosaic and leading are left out",
            ),
            (
                map.items.props.values().any(|prop| prop.model.sheen.is_some() || prop.model.rim.is_some()),
                "the sheen and the rim light of models are left out",
            ),
            (
                settings
                    .cameras
                    .iter()
                    .flat_map(|camera| &camera.keys)
                    .any(|key| key.view.lens_shift != [0.0; 2]),
                "cameras lose their lens shift",
            ),
        ];
        losses.into_iter().filter(|(is_lost, _)| *is_lost).for_each(|(_, note)| bundle.note(note));
    }
}
