//! Imports Rift's tilesets, and turns its linear tile ids into tiles.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::{RgbaImage, imageops};
use serde_json::json;

use super::project::{PROJECT_FILE, RiftProject};
use super::values::preserve;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::{FileContents, beside};
use crate::model::art::image::placeholder;
use crate::model::art::tileset::Tileset;
use crate::model::limits;
use crate::model::map::MapSettings;
use crate::model::map::cell::{TileRef, TilesetId};

const PLACEHOLDER_COLUMNS: u32 = 8;
const PLACEHOLDER_SHEET_HEIGHT: u32 = 4096;

/// Rift's tilesets, stacked top to bottom and numbered as one grid.
pub struct Atlas {
    columns: u32,
    /// Each tileset, keyed by the row of the atlas at which it starts.
    tilesets: BTreeMap<u32, TilesetId>,
}

impl Atlas {
    pub fn import(
        import: &mut Import,
        map: &Path,
        project: Option<&RiftProject>,
        settings: &MapSettings,
        highest_id: i32,
    ) -> FileResult<Self> {
        let (width, height) = (settings.tile_width, settings.tile_height);
        let sheets = match project.map(read_sheets) {
            Some(Ok(sheets)) => import_sheets(import, map, sheets, height)?,
            missing => {
                let why = missing.and_then(Result::err).unwrap_or_else(|| {
                    Diagnostic::warning(
                        map,
                        format!("no {PROJECT_FILE} is in its folder or above, so its tilesets are unknown"),
                    )
                });
                import.report(why.with_consequence("Placeholder tiles are drawn, and the tile ids are kept"));
                let rows = (highest_id.max(0) as u32 / PLACEHOLDER_COLUMNS + 1)
                    .max(PLACEHOLDER_COLUMNS)
                    .min(PLACEHOLDER_SHEET_HEIGHT / height);
                vec![import.add_pixels(Path::new("placeholders"), placeholder_sheet(rows, width, height))]
            }
        };
        let size_of = |import: &Import, name: &String| {
            import.project.images.get(name).map_or([0; 2], |image| image.size())
        };
        let columns = (sheets.iter().map(|name| size_of(import, name)[0]).max().unwrap_or(0) / width).max(1);
        let mut tilesets = BTreeMap::new();
        let mut row = 0;
        for image in sheets {
            let name = Path::new(&image).file_stem().unwrap_or_default().to_string_lossy().into();
            let rows = size_of(import, &image)[1] / height;
            let tileset = Tileset {
                name,
                image: Some(image),
                tile_width: width,
                tile_height: height,
                turn_about_centre: true,
                ..Tileset::default()
            };
            tilesets.insert(row, import.add_tileset(tileset)?);
            row += rows;
        }
        import.project.settings.unknown = preserve(json!({"atlasColumns": columns}));
        Ok(Self { columns, tilesets })
    }

    /// The tile that has an id, or `None` if the id is negative or too far past the atlas for a [`TileRef`].
    pub fn tile(&self, id: i32) -> Option<TileRef> {
        let id = u32::try_from(id).ok()?;
        let (first_row, tileset) = self.tilesets.range(..=id / self.columns).next_back()?;
        Some(TileRef::new(
            *tileset,
            (id % self.columns).try_into().ok()?,
            (id / self.columns - first_row).try_into().ok()?,
        ))
    }
}

/// Reads all the tileset images, or fails. One missing image would shift the ids of all the tiles after it.
fn read_sheets(project: &RiftProject) -> FileResult<Vec<(PathBuf, RgbaImage)>> {
    if project.tilesets.is_empty() {
        return Err(Diagnostic::warning(&project.path, "lists no tilesets"));
    }
    let paths = project.tilesets.iter().map(|name| beside(&project.path, name));
    paths.map(|path| Ok((path.clone(), FileContents::read(&path)?.into_image()?.pixels))).collect()
}

/// Adds the tileset images to the project, and returns their names.
///
/// Rift stacks images without rounding to whole tiles. If that makes tiles straddle two images, the whole
/// stack becomes one tileset.
fn import_sheets(
    import: &mut Import,
    map: &Path,
    sheets: Vec<(PathBuf, RgbaImage)>,
    tile_height: u32,
) -> FileResult<Vec<String>> {
    if sheets.iter().rev().skip(1).all(|(_, pixels)| pixels.height() % tile_height == 0) {
        return Ok(sheets.iter().map(|(path, _)| import.add_image(path)).collect());
    }
    let height: u32 = sheets.iter().map(|(_, pixels)| pixels.height()).sum();
    if height > limits::IMAGE_SIDE {
        return Err(Diagnostic::error(
            map,
            format!(
                "its tilesets do not end on whole tiles, and stacked they are past the limit of {} px",
                limits::IMAGE_SIDE
            ),
        ));
    }
    let mut stack =
        RgbaImage::new(sheets.iter().map(|(_, pixels)| pixels.width()).max().unwrap_or(1), height);
    let mut top = 0;
    for (_, pixels) in &sheets {
        imageops::replace(&mut stack, pixels, 0, top);
        top += i64::from(pixels.height());
    }
    Ok(vec![import.add_pixels(Path::new("atlas"), stack)])
}

fn placeholder_sheet(rows: u32, width: u32, height: u32) -> RgbaImage {
    let tiles: Vec<_> = (0..rows * PLACEHOLDER_COLUMNS)
        .map(|id| {
            placeholder(TileRef::new(1, (id % PLACEHOLDER_COLUMNS) as u16, (id / PLACEHOLDER_COLUMNS) as u16))
        })
        .collect();
    RgbaImage::from_fn(PLACEHOLDER_COLUMNS * width, rows * height, |x, y| {
        let tile = &tiles[(y / height * PLACEHOLDER_COLUMNS + x / width) as usize];
        tile.texel(x % width * tile.size[0] / width, y % height * tile.size[1] / height).into()
    })
}
