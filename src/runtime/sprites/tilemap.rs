//! A grid of tiles on the overlay.

use std::sync::Arc;

use glam::{Mat2, UVec2, Vec2};

use super::images::Image;
use super::view::Transform;
use crate::model::limits;
use crate::runtime::error::Error;

/// A grid of tiles from one image, for [`Overlay::add_tilemap`](crate::Overlay::add_tilemap). A tile never shows a pixel
/// of its neighbours in the image.
///
/// ```
/// let mut overlay = lamplight::Overlay::new();
/// let sheet = overlay.images().add([32, 16], vec![255; 4 * 32 * 16])?;
/// let mut hearts = lamplight::Tilemap::new(sheet, [16, 16], [5, 1])?;
/// hearts.set([0, 0], 2)?;
/// overlay.add_tilemap(&hearts);
/// # Ok::<(), lamplight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tilemap {
    /// Where the top left corner is.
    pub position: [f32; 2],
    /// The width and the height at which a cell is drawn. At first they are those of a tile.
    pub cell_size: [f32; 2],
    /// The colour that multiplies the tiles, as a [`Sprite`](crate::Sprite)'s does.
    pub color: [f32; 4],
    /// The layer that the tiles are drawn on.
    pub layer: i32,
    /// Whether the tiles are filtered where they are enlarged.
    pub smooth: bool,
    image: Image,
    tile_size: UVec2,
    size: UVec2,
    cells: Arc<Vec<u32>>,
}

impl Tilemap {
    /// An empty grid of `size` columns and rows, each from 1 to 8192. `image` is cut into tiles of `tile_size` pixels.
    pub fn new(image: Image, tile_size: [u32; 2], size: [u32; 2]) -> Result<Self, Error> {
        if !image.holds([0, 0, tile_size[0], tile_size[1]])
            || !size.iter().all(|side| (1..=limits::MAP_SIDE).contains(side))
        {
            return Err(Error::refused(format!(
                "a tilemap's tile must fit its image, and it has from 1 to {} columns and rows",
                limits::MAP_SIDE
            )));
        }
        let (tile_size, size) = (UVec2::from(tile_size), UVec2::from(size));
        Ok(Self {
            position: [0.0; 2],
            cell_size: tile_size.as_vec2().into(),
            color: [1.0; 4],
            layer: 0,
            smooth: false,
            image,
            tile_size,
            size,
            cells: vec![0; size.element_product() as usize].into(),
        })
    }

    /// Puts a tile in a column and a row. Tiles are numbered from 1, row by row through the image, and 0 is empty.
    pub fn set(&mut self, [column, row]: [u32; 2], tile: u32) -> Result<(), Error> {
        let (UVec2 { x: columns, y: rows }, tiles) = (self.size, self.tile_grid().element_product());
        if column >= columns || row >= rows || tile > tiles {
            return Err(Error::refused(format!(
                "the tilemap has {columns} by {rows} cells and {tiles} tiles, so it cannot have tile {tile} at {column}, {row}"
            )));
        }
        Arc::make_mut(&mut self.cells)[(row * columns + column) as usize] = tile;
        Ok(())
    }

    pub(super) fn image(&self) -> Image {
        self.image
    }

    fn tile_grid(&self) -> UVec2 {
        UVec2::from(self.image.size) / self.tile_size
    }

    /// The shape and the texels of each tile that can show in a picture of `size`.
    pub(super) fn tiles_in(
        &self,
        transform: &Transform,
        size: Vec2,
    ) -> impl Iterator<Item = ([Vec2; 3], [u32; 4])> + use<'_> {
        let cell = Vec2::from(self.cell_size);
        let [across, down] = [cell * Vec2::X, cell * Vec2::Y];
        let to_cells = Mat2::from_cols(transform.step(across), transform.step(down)).inverse();
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
            .map(|corner| to_cells * (corner * size - transform.point(self.position)));
        let first = corners.into_iter().fold(Vec2::INFINITY, Vec2::min).floor().as_uvec2();
        let end = corners.into_iter().fold(Vec2::ZERO, Vec2::max).ceil().as_uvec2().min(self.size);
        let cells = (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| UVec2::new(x, y)));
        cells.filter_map(move |at| {
            let (tile, columns) =
                (self.cells[(at.y * self.size.x + at.x) as usize].checked_sub(1)?, self.tile_grid().x);
            let start = UVec2::new(tile % columns, tile / columns) * self.tile_size;
            let end = start + self.tile_size;
            Some(([at.as_vec2() * cell, across, down], [start.x, start.y, end.x, end.y]))
        })
    }
}
