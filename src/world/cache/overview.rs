//! A low-detail picture that replaces the tiles when a large map is so far away that a cell is about one pixel.
//!
//! The overview has one texel for each cell, with the mean colours of that cell's tiles blended layer by layer.

use std::collections::HashMap;

use glam::Vec4;
use image::RgbaImage;

use super::art_changes::ArtChanges;
use super::upload_budget::UploadBudget;
use crate::model::art::image::{generated, placeholder};
use crate::model::art::outline::Outline;
use crate::model::id::Id;
use crate::model::map::cell::TileRef;
use crate::model::space::{CHUNK_SIDE, CellRect, ChunkPos};
use crate::world::art::handle::Art;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::pose::Pose;
use crate::world::geometry::quad::Quad;
use crate::world::query::map_query::MapQuery;

/// The chunks along one side of a block. Each block is one picture.
const BLOCK_CHUNKS: i32 = 8;
const BLOCK_CELLS: i32 = BLOCK_CHUNKS * CHUNK_SIDE;

/// Painting a block takes about as long as building this many quads.
const BLOCK_COST: usize = 8192;

type Block = (i32, i32);

fn block_of(chunk: ChunkPos) -> Block {
    (chunk.x.div_euclid(BLOCK_CHUNKS), chunk.y.div_euclid(BLOCK_CHUNKS))
}

/// The overview of one map. Its pictures are in that map's sprite registry.
#[derive(Default)]
pub struct Overview {
    /// The layers that were blended, each with its tint and opacity.
    layers: Vec<(Id, Vec4)>,
    art: HashMap<Block, Art>,
    /// The blocks that are up to date, each with the tiles that it shows.
    fresh: HashMap<Block, Vec<TileRef>>,
    /// Each tile's mean colour, premultiplied.
    means: foldhash::HashMap<TileRef, Vec4>,
}

impl Overview {
    pub fn invalidate(&mut self, chunk: ChunkPos) {
        self.fresh.remove(&block_of(chunk));
    }

    pub fn invalidate_tiles(&mut self, changes: &ArtChanges) {
        self.means.retain(|tile, _| !changes.has_tile(*tile));
        self.fresh.retain(|_, tiles| !changes.has_any_tile(tiles));
    }

    pub fn invalidate_all(&mut self) {
        self.fresh.clear();
    }

    /// Quads for the blocks that hold any of `cells`.
    pub fn quads(
        &mut self,
        query: &MapQuery,
        registry: &mut SpriteRegistry,
        upload_budget: &mut UploadBudget,
        layers: Vec<(Id, Vec4)>,
        cells: CellRect,
        style: u16,
    ) -> Vec<Quad> {
        if layers != self.layers {
            self.layers = layers;
            self.invalidate_all();
        }
        let (first, last) = (block_of(cells.first().chunk()), block_of(cells.last().chunk()));
        let blocks = (first.1..=last.1).flat_map(|y| (first.0..=last.0).map(move |x| (x, y)));
        let mut quads = Vec::new();
        for block in blocks {
            let cells = CellRect::new(
                block.0 * BLOCK_CELLS,
                block.1 * BLOCK_CELLS,
                BLOCK_CELLS as u32,
                BLOCK_CELLS as u32,
            );
            if self.layers.iter().all(|(layer, _)| query.map.cells(*layer).chunks_in(cells).next().is_none())
            {
                continue;
            }
            if !self.fresh.contains_key(&block) && upload_budget.has_any() {
                upload_budget.spend(BLOCK_COST);
                let (pixels, tiles) = query.record_reads(&[], || self.paint(query, cells));
                self.fresh.insert(block, tiles);
                let cutout = generated(pixels);
                match self.art.get(&block) {
                    Some(art) => registry.repaint(*art, cutout),
                    None => drop(self.art.insert(block, registry.add_still(cutout))),
                }
            }
            let area = cells.in_world(query.map.settings.tile_size());
            let pose = Pose::level(area.min, 0.0);
            quads.extend(
                self.art
                    .get(&block)
                    .into_iter()
                    .flat_map(|art| art.pieces(Outline::from_rect(area)))
                    .map(|(picture, outline)| Quad::new(picture, outline, &pose, style)),
            );
        }
        quads
    }

    fn paint(&mut self, query: &MapQuery, cells: CellRect) -> RgbaImage {
        let inside = query.map.settings.cells();
        let mut texels = vec![Vec4::ZERO; cells.area() as usize];
        for (layer, color) in &self.layers {
            let tint = color.with_w(1.0) * color.w;
            for (position, chunk) in query.map.cells(*layer).chunks_in(cells) {
                for (cell, tile) in position.cells().cells().zip(&chunk.cells) {
                    let Some(tile) = tile.tile().filter(|_| inside.contains(cell)) else { continue };
                    query.reads.add(tile);
                    let over = tint * *self.means.entry(tile).or_insert_with(|| mean_color(query, tile));
                    let texel = &mut texels[((cell.y - cells.y) * BLOCK_CELLS + cell.x - cells.x) as usize];
                    *texel = over + *texel * (1.0 - over.w);
                }
            }
        }
        RgbaImage::from_fn(cells.width, cells.height, |x, y| {
            let texel = texels[(y * cells.width + x) as usize];
            ((texel / texel.w.max(1e-6)).with_w(texel.w) * 255.0)
                .round()
                .to_array()
                .map(|channel| channel as u8)
                .into()
        })
    }
}

fn mean_color(query: &MapQuery, tile: TileRef) -> Vec4 {
    let cutout = query.project.cutout(tile).unwrap_or_else(|| placeholder(tile));
    let [width, height] = cutout.size;
    let texels = (0..width * height)
        .map(|index| Vec4::from(cutout.texel(index % width, index / width).map(f32::from)) / 255.0);
    texels.map(|texel| texel.with_w(1.0) * texel.w).sum::<Vec4>() / (width * height) as f32
}
