//! A tileset laid out as a grid for the palette.

use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};
use egui::{Stroke, StrokeKind};

use crate::editor::widgets::textures::Textures;
use crate::editor::widgets::theme;
use crate::model::art::image::{Cutout, placeholder};
use crate::model::art::tileset::Tileset;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// The side of a cell in an image collection's grid, in points at a zoom of 1.
const COLLECTION_CELL: f32 = 32.0;
const COLLECTION_COLUMNS: u32 = 6;

/// A tileset laid out as a grid.
pub struct Sheet {
    pub id: TilesetId,
    pub cells: CellRect,
    /// The size of a cell at a zoom of 1.
    pub tile_size: Vec2,
    /// A collection's tiles, in the order that they fill the grid.
    collection: Option<Vec<TileRef>>,
    /// The image, if it can be drawn in one piece.
    whole: Option<Cutout>,
}

impl Sheet {
    /// Lays out a tileset. Returns `None` if the tileset's image is missing.
    pub fn new(project: &Project, id: TilesetId, tileset: &Tileset) -> Option<Self> {
        let Some(path) = &tileset.image else {
            let tiles: Vec<TileRef> = tileset
                .tiles
                .iter()
                .filter(|tile| tile.image.is_some())
                .map(|tile| TileRef::new(id, tile.column, tile.row))
                .collect();
            let cells =
                CellRect::new(0, 0, COLLECTION_COLUMNS, (tiles.len() as u32).div_ceil(COLLECTION_COLUMNS));
            return Some(Self {
                id,
                cells,
                tile_size: Vec2::splat(COLLECTION_CELL),
                collection: Some(tiles),
                whole: None,
            });
        };
        let image = project.images.get(path)?;
        let [columns, rows] = tileset.grid_in(image.size());
        let whole = Cutout::whole(image, tileset.color_key)
            .part([tileset.margin; 2], [columns * tileset.tile_width, rows * tileset.tile_height]);
        let tile_size = vec2(tileset.tile_width as f32, tileset.tile_height as f32);
        Some(Self {
            id,
            cells: CellRect::new(0, 0, columns, rows),
            tile_size,
            collection: None,
            whole: whole.filter(|_| tileset.spacing == 0),
        })
    }

    /// Whether the tileset is one image, not a collection, so that a block of cells is a block of adjacent tiles.
    pub fn is_image(&self) -> bool {
        self.collection.is_none()
    }

    pub fn tile_at(&self, cell: CellPos) -> Option<TileRef> {
        match &self.collection {
            _ if !self.cells.contains(cell) => None,
            Some(tiles) => tiles.get((cell.y * COLLECTION_COLUMNS as i32 + cell.x) as usize).copied(),
            None => Some(TileRef::new(self.id, cell.x as u16, cell.y as u16)),
        }
    }

    pub fn cell_of(&self, tile: TileRef) -> Option<CellPos> {
        match &self.collection {
            _ if tile.tileset != self.id => None,
            Some(tiles) => tiles.iter().position(|other| *other == tile).map(|index| {
                CellPos::new(
                    (index as u32 % COLLECTION_COLUMNS) as i32,
                    (index as u32 / COLLECTION_COLUMNS) as i32,
                )
            }),
            None => Some(tile.place()),
        }
    }

    /// The screen rectangle of `cells`, when the whole grid fills `area`.
    pub fn rect(&self, area: Rect, cells: CellRect) -> Rect {
        let size = area.size() / vec2(self.cells.width as f32, self.cells.height as f32);
        Rect::from_min_size(
            area.min + size * vec2(cells.x as f32, cells.y as f32),
            size * vec2(cells.width as f32, cells.height as f32),
        )
    }

    /// The cell nearest to a point.
    pub fn cell_at(&self, area: Rect, point: Pos2) -> CellPos {
        let (along, last) = ((point - area.min) / area.size(), self.cells.last());
        CellPos::new(
            ((along.x * self.cells.width as f32) as i32).min(last.x).max(0),
            ((along.y * self.cells.height as f32) as i32).min(last.y).max(0),
        )
    }

    pub fn paint(&self, painter: &Painter, area: Rect, project: &Project, textures: &mut Textures) {
        let corners =
            |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        if let Some(whole) = &self.whole {
            return textures.paint(painter, whole, corners(area), Color32::WHITE);
        }
        let clip = painter.clip_rect();
        for cell in CellRect::spanning(self.cell_at(area, clip.min), self.cell_at(area, clip.max)).cells() {
            let (Some(tile), room) = (self.tile_at(cell), self.rect(area, CellRect::single(cell))) else {
                continue;
            };
            let Some(cutout) = project.cutout(tile) else {
                let [red, green, blue, _] = placeholder(tile).texel(0, 0);
                painter.rect_filled(room.shrink(2.0), 0, Color32::from_rgb(red, green, blue));
                continue;
            };
            textures.fit(painter, &cutout, room);
        }
    }
}

/// Outlines a rectangle so that it shows on any art.
pub fn outline(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect, 0, Stroke::new(3.0, theme::OVERLAY_BACKING), StrokeKind::Middle);
    painter.rect_stroke(rect, 0, Stroke::new(1.5, color), StrokeKind::Middle);
}
