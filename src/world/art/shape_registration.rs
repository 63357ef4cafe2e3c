//! Builds shapes on first use, and registers their pictures.

use std::sync::Arc;

use glam::UVec2;

use super::handle::Art;
use super::picture::Picture;
use super::shapes::{CachedShape, ShapeKey};
use super::sprite_registry::SpriteRegistry;
use crate::model::art::image::generated;
use crate::model::id::Id;
use crate::model::map::cell::TileRef;
use crate::model::project::Project;
use crate::model::space::{CellPos, WorldPoint};
use crate::world::geometry::quad::Quad;
use crate::world::query::map_query::MapQuery;
use crate::world::shape::art::ShapeSource;
use crate::world::shape::instance::ShapeInstance;
use crate::world::shape::mesh::ShapeMesh;

impl SpriteRegistry {
    /// The mesh of a shape, unless its parts have a fault. `source` is called only if the shape is new.
    pub fn shape(
        &mut self,
        query: &MapQuery,
        key: &ShapeKey,
        source: impl FnOnce() -> ShapeSource,
    ) -> Option<Arc<ShapeMesh>> {
        if !self.shapes.contains_key(key) {
            let shape = self.build_shape(query.project, source());
            self.by_surface_map.extend(shape.mesh.clone().map(|mesh| (mesh.surface_map, mesh)));
            self.shapes.insert(key.clone(), shape);
        }
        let shape = &self.shapes[key];
        query.reads.add_all(&shape.tiles);
        shape.mesh.clone()
    }

    /// The key and the mesh of a structure's shape. A shape is dropped when its last structure changes.
    pub fn structure_shape(
        &mut self,
        query: &MapQuery,
        id: Id,
        source: impl Fn() -> ShapeSource,
    ) -> Option<(ShapeKey, Arc<ShapeMesh>)> {
        let known = self.structure_hashes.get(&id).filter(|(_, may_be_stale)| !may_be_stale);
        let hash = known.map_or_else(|| source().content_hash(), |(hash, _)| *hash);
        let old = self.structure_hashes.insert(id, (hash, false)).map(|(old, _)| old);
        if let Some(old) =
            old.filter(|old| *old != hash && self.structure_hashes.values().all(|(other, _)| other != old))
        {
            let pictures =
                self.shapes.remove(&ShapeKey::Structure(old)).into_iter().flat_map(|old| old.pictures);
            pictures.for_each(|picture| self.retire(picture));
        }
        let key = ShapeKey::Structure(hash);
        self.shape(query, &key, source).map(|mesh| (key, mesh))
    }

    /// The shape whose surface map a quad of the flat view has, if it has one.
    pub fn shape_behind(&self, quad: &Quad) -> Option<ShapeInstance> {
        let mesh = self.by_surface_map.get(&quad.surface_map?)?.clone();
        Some(ShapeInstance {
            mesh,
            foot: WorldPoint::new(quad.pivot.x, quad.pivot.z),
            base: quad.pivot.y,
            rise: 0.0,
            is_mirrored: quad.flags.is_mirrored,
        })
    }

    pub fn has_shapes(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// The art of a shape's tile without its painted shadow, if it has one.
    pub fn unshadowed(&self, key: &ShapeKey, at: CellPos, tile: TileRef) -> Option<Art> {
        self.shapes.get(key)?.unshadowed.get(&(at, tile)).copied()
    }

    fn build_shape(&mut self, project: &Project, source: ShapeSource) -> CachedShape {
        let first = self.pictures.len() as u32;
        let glows =
            |tile: &TileRef| project.surface_cutouts(*tile)[1].as_ref().is_some_and(|art| !art.is_blank());
        let tiles: Arc<[TileRef]> = source.tiles.iter().map(|placed| placed.tile).collect();
        let glow = tiles.iter().copied().find(glows).and_then(|tile| self.glow_of(project, tile));
        let mesh = ShapeMesh::new(project, &source, &mut |picture, surfaces| {
            let id = self.pictures.len() as u32;
            self.pictures.push(Picture { surfaces: surfaces.as_ref().map(|_| id + 1), ..picture });
            if let Some([normal, emissive, relief]) = surfaces {
                self.pictures.extend([normal, Picture { glow, ..emissive }, relief]);
            }
            id
        });
        let mut unshadowed = foldhash::HashMap::default();
        for (mesh, (index, placed)) in mesh
            .iter()
            .filter(|mesh| !mesh.shadow.is_empty())
            .flat_map(|mesh| std::iter::repeat(mesh).zip(source.tiles.iter().enumerate()))
        {
            let size = project.cutout(placed.tile).map_or(source.cell, |art| art.size.into());
            let art = self.add_tile(project, size, placed.tile);
            for cutout in
                self.pictures[art.first as usize].frames.iter_mut().filter_map(|(cutout, _)| cutout.as_mut())
            {
                let mut pixels = cutout.pixels();
                let size = UVec2::from(cutout.size);
                let shadow = pixels.enumerate_pixels_mut().filter(|(x, y, _)| {
                    CachedShape::is_shadow(&source, mesh, index, UVec2::new(*x, *y), size)
                });
                shadow.for_each(|(_, _, pixel)| pixel.0 = [0; 4]);
                *cutout = generated(pixels);
            }
            unshadowed.insert((placed.at, placed.tile), art);
        }
        CachedShape {
            mesh: mesh.map(Arc::new),
            tiles,
            unshadowed,
            pictures: first..self.pictures.len() as u32,
        }
    }
}
