//! The extra tileset that holds the redrawn tiles.

use std::collections::HashMap;

use glam::{UVec2, Vec4};
use image::{Rgba, RgbaImage};

use super::placed_art::PlacedArt;
use super::rules::GridRules;
use crate::format::{pictures, rift};
use crate::model::art::image::placeholder;
use crate::model::art::outline::Outline;
use crate::model::art::tileset::{Frame, Tileset};
use crate::model::id::Id;
use crate::model::limits;
use crate::model::map::MapAnimation;
use crate::model::map::cell::{Cell, TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::CellRect;

/// The width of the sheet in pixels, unless the project was imported with a Rift atlas of another width.
const DEFAULT_WIDTH: u32 = 2048;

/// The extra tileset, while tiles are being added to it.
pub struct TileSheet<'a> {
    pub project: &'a Project,
    pub rules: GridRules,
    pub id: TilesetId,
    /// The size of a tile in pixels.
    pub size: UVec2,
    columns: u32,
    /// The tiles' pictures, row by row.
    pictures: Vec<RgbaImage>,
    /// The tiles by their pixels, so that equal pictures share a tile.
    by_pixels: HashMap<Vec<u8>, TileRef>,
    /// The copies of the project's tiles, by the original and the bits of its tint.
    copies: HashMap<(TileRef, [u32; 4]), TileRef>,
    /// The animated tiles, by the id of the map's animation that each one plays.
    animations: HashMap<Id, TileRef>,
    tileset: Tileset,
}

impl<'a> TileSheet<'a> {
    /// An empty sheet of tiles of `size` pixels, with the highest tileset id that is free.
    ///
    /// The sheet is named after its map's file and title, so that no other map's export takes it for its own.
    pub fn new(
        project: &'a Project,
        rules: GridRules,
        size: UVec2,
        [file, title]: [&str; 2],
    ) -> Result<Self, String> {
        let id = (1..=TilesetId::MAX)
            .rfind(|id| !project.tilesets.contains_key(id))
            .ok_or("the project has used up its tileset numbers")?;
        Ok(Self {
            project,
            rules,
            id,
            size,
            columns: rift::atlas_columns(project).unwrap_or(DEFAULT_WIDTH / size.x),
            pictures: Vec::new(),
            by_pixels: HashMap::new(),
            copies: HashMap::new(),
            animations: HashMap::new(),
            tileset: Tileset {
                name: format!("{title} redrawn"),
                image: Some(format!("{file}/{} redrawn.png", title.replace(['/', '\\'], "-"))),
                tile_width: size.x,
                tile_height: size.y,
                ..Tileset::default()
            },
        })
    }

    /// Appends a tile, even if the sheet already has the same picture.
    fn push(&mut self, pixels: RgbaImage) -> TileRef {
        let index = self.pictures.len() as u32;
        self.pictures.push(pixels);
        TileRef::new(self.id, (index % self.columns) as u16, (index / self.columns) as u16)
    }

    /// The sheet's tile that has this picture. The tile is added if it is new.
    pub fn add(&mut self, pixels: RgbaImage) -> TileRef {
        if let Some(known) = self.by_pixels.get(pixels.as_raw()) {
            return *known;
        }
        let tile = self.push(pixels.clone());
        *self.by_pixels.entry(pixels.into_raw()).or_insert(tile)
    }

    /// Whether the format can use a tileset's image as it is.
    pub fn can_keep(&self, id: TilesetId) -> bool {
        self.rules == GridRules::Tiled
            || self.project.tilesets.get(&id).is_some_and(|tileset| {
                tileset.image.as_ref().is_some_and(|name| self.project.images.contains_key(name))
                    && [tileset.tile_width, tileset.tile_height] == self.size.to_array()
                    && (tileset.margin, tileset.spacing) == (0, 0)
            })
    }

    /// The sheet's copy of a project's tile, multiplied by `color` and scaled to the sheet's tile size.
    pub fn copy(&mut self, tile: TileRef, color: Vec4) -> TileRef {
        let key = (tile, color.to_array().map(f32::to_bits));
        if let Some(copy) = self.copies.get(&key) {
            return *copy;
        }
        let mut pixels = RgbaImage::new(self.size.x, self.size.y);
        let area = CellRect::new(0, 0, 1, 1).in_world(self.size.as_vec2());
        if tile.tileset != 0 {
            let art = self.project.cutout(tile).unwrap_or_else(|| placeholder(tile));
            let placed = PlacedArt {
                art,
                outline: Outline::from_rect(area),
                color,
                cell: Cell::default(),
                at: None,
                fits: true,
            };
            placed.draw(&mut pixels, area);
        }
        let copy = self.add(pixels);
        *self.copies.entry(key).or_insert(copy)
    }

    /// The sheet's tile that plays one of the map's animations.
    pub fn animated(&mut self, animation: &MapAnimation) -> TileRef {
        if let Some(tile) = self.animations.get(&animation.id) {
            return *tile;
        }
        let seconds = animation.seconds;
        let frames: Vec<TileRef> = animation.frames.iter().map(|tile| self.copy(*tile, Vec4::ONE)).collect();
        let first = frames.first().map(|tile| {
            self.pictures[(u32::from(tile.row) * self.columns + u32::from(tile.column)) as usize].clone()
        });
        let tile = self.push(first.unwrap_or_else(|| RgbaImage::new(self.size.x, self.size.y)));
        let frames = frames
            .iter()
            .filter(|_| seconds > 0.0)
            .map(|frame| Frame { column: frame.column, row: frame.row, seconds, ..Frame::default() })
            .collect();
        self.tileset.tiles.update(tile.column, tile.row, |settings| settings.animation = frames);
        *self.animations.entry(animation.id).or_insert(tile)
    }

    /// The project that the fitted map needs: the kept tilesets, and this sheet if it has any tiles.
    pub fn into_project(self) -> Result<Project, String> {
        let kept = self.project.tilesets.iter().filter(|(id, _)| self.can_keep(**id));
        let mut project = Project {
            settings: self.project.settings.clone(),
            tilesets: kept.map(|(id, tileset)| (*id, tileset.clone())).collect(),
            images: self.project.images.clone(),
            models: self.project.models.clone(),
            ..Project::default()
        };
        let Self { size, columns, .. } = self;
        let count = self.pictures.len() as u32;
        let image_size = UVec2::new(columns.min(count), count.div_ceil(columns)) * size;
        if image_size.y > limits::IMAGE_SIDE {
            return Err(format!("it would need {count} new tiles, which is more than one image holds"));
        }
        if count > 0 {
            let pixels = RgbaImage::from_fn(image_size.x, image_size.y, |x, y| {
                let tile = self.pictures.get((y / size.y * columns + x / size.x) as usize);
                tile.map_or(Rgba([0; 4]), |tile| *tile.get_pixel(x % size.x, y % size.y))
            });
            project
                .images
                .insert(self.tileset.image.clone().unwrap_or_default(), pictures::as_png(pixels).into());
            project.tilesets.insert(self.id, self.tileset);
        }
        Ok(project)
    }
}
