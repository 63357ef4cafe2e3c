//! Writes the tilesets of a Rift export, and numbers their tiles.

use std::collections::BTreeMap;

use image::{RgbaImage, imageops};

use super::values::preserved;
use crate::format::storage::bundle::Bundle;
use crate::model::art::image::Cutout;
use crate::model::map::Map;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::project::Project;

/// The width in tiles of the atlas that a project was imported with, if it came from Rift.
pub fn atlas_columns(project: &Project) -> Option<u32> {
    preserved(&project.settings.unknown, "atlasColumns")?
        .as_u64()?
        .try_into()
        .ok()
        .filter(|columns| (1..=16384).contains(columns))
}

/// The exported tilesets, stacked top to bottom and numbered as one grid.
pub struct ExportAtlas {
    pub columns: u32,
    first_rows: BTreeMap<TilesetId, u32>,
    pub files: Vec<String>,
}

impl ExportAtlas {
    /// Adds a PNG of each tileset to `bundle`, or one blank tile if no tileset has an image.
    pub fn write(project: &Project, map: &Map, bundle: &mut Bundle) -> Self {
        let (width, height) = (map.settings.tile_width, map.settings.tile_height);
        let sheets: Vec<_> = project
            .tilesets
            .iter()
            .filter_map(|(id, tileset)| {
                Some((
                    *id,
                    &tileset.name,
                    Cutout::whole(project.images.get(tileset.image.as_ref()?)?, tileset.color_key),
                ))
            })
            .collect();
        let widest = sheets.iter().map(|(.., sheet)| sheet.size[0] / width).max().unwrap_or(0);
        let mut atlas = Self {
            columns: widest.max(atlas_columns(project).unwrap_or(1)),
            first_rows: BTreeMap::new(),
            files: Vec::new(),
        };
        let mut row = 0;
        for (id, name, sheet) in sheets.iter().filter(|(.., sheet)| sheet.size[1] >= height) {
            // Each image is cropped to end on a whole row of tiles, and is written with four channels.
            let mut pixels = RgbaImage::new(
                if widest < atlas.columns { atlas.columns * width } else { sheet.size[0] },
                sheet.size[1] / height * height,
            );
            imageops::replace(&mut pixels, &sheet.pixels(), 0, 0);
            atlas.first_rows.insert(*id, row);
            row += pixels.height() / height;
            atlas.files.push(bundle.add_shared_picture(
                "tilesets",
                name,
                &format!("{id} {:?}", project.tilesets[id].image),
                pixels,
            ));
        }
        if atlas.files.is_empty() {
            atlas.files.push(bundle.add_shared_picture(
                "tilesets",
                "blank",
                "blank",
                RgbaImage::new(width, height),
            ));
        }
        atlas
    }

    /// Rift's id of a tile, or -1 if the tile is not in the atlas.
    pub fn id(&self, tile: TileRef) -> i64 {
        let row = self.first_rows.get(&tile.tileset).filter(|_| u32::from(tile.column) < self.columns);
        row.map_or(-1, |row| {
            (i64::from(*row) + i64::from(tile.row)) * i64::from(self.columns) + i64::from(tile.column)
        })
    }
}
