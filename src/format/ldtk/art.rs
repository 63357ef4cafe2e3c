//! Imports LDtk's tilesets, and makes art for IntGrid colours, entity pictures and level backgrounds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use image::{RgbaImage, imageops};

use super::document::{Crop, Definitions, LayerDefinition, Level, TilesetDefinition};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::beside;
use crate::model::art::tileset::Tileset;
use crate::model::id::Id;
use crate::model::limits;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::map::check_tile_size;
use crate::model::map::layer::{Layer, LayerImage, LayerKind};
use crate::model::property::{Property, PropertyKind};

/// The tilesets that an LDtk import has made so far.
pub struct TilesetImport {
    pub file: PathBuf,
    /// The imported tilesets, by LDtk's id of the tileset. `swatches` has the IntGrid colours, by the id of
    /// the layer.
    pub tilesets: BTreeMap<i64, TilesetId>,
    swatches: BTreeMap<i64, TilesetId>,
    /// The collection that holds entities' pictures. `crops` has the tile that was made for each picture.
    sprites: Option<TilesetId>,
    crops: BTreeMap<Crop, TileRef>,
}

impl TilesetImport {
    pub fn import(import: &mut Import, file: &Path, defs: &Definitions) -> FileResult<Self> {
        let mut art = Self {
            file: file.into(),
            tilesets: BTreeMap::new(),
            swatches: BTreeMap::new(),
            sprites: None,
            crops: BTreeMap::new(),
        };
        for source in &defs.tilesets {
            let Some(path) = &source.rel_path else {
                import.report(Diagnostic::warning(
                    file,
                    format!(
                        "tileset \"{}\" has no image file, so its icons are not imported",
                        source.identifier
                    ),
                ));
                continue;
            };
            check_tile_size([source.tile_grid_size; 2]).map_err(|cause| {
                Diagnostic::error(file, format!("tileset \"{}\": {cause}", source.identifier))
            })?;
            let mut tileset = Tileset {
                name: source.identifier.clone(),
                image: Some(import.add_image(&beside(file, path))),
                tile_width: source.tile_grid_size,
                tile_height: source.tile_grid_size,
                margin: source.padding,
                spacing: source.spacing,
                ..Tileset::default()
            };
            add_tile_properties(source, &mut tileset);
            art.tilesets.insert(source.uid, import.add_tileset(tileset)?);
        }
        Ok(art)
    }

    /// The tile of plain colour that stands for an IntGrid value.
    pub fn swatch(
        &mut self,
        import: &mut Import,
        (name, side): (&str, u32),
        layer: &LayerDefinition,
        value: i32,
    ) -> Option<TileRef> {
        let values =
            &layer.int_grid_values[..layer.int_grid_values.len().min((limits::IMAGE_SIDE / side) as usize)];
        let column = values.iter().position(|listed| listed.value == value)?;
        if let std::collections::btree_map::Entry::Vacant(entry) = self.swatches.entry(layer.uid) {
            let colors: Vec<_> = values
                .iter()
                .map(|listed| Property::parse_color(&listed.color).unwrap_or([128, 128, 128, 255]))
                .collect();
            let pixels = RgbaImage::from_fn(side * colors.len() as u32, side, |x, _| {
                colors[(x / side) as usize].into()
            });
            let name = format!("{name} values");
            let mut tileset = Tileset {
                image: Some(import.add_pixels(Path::new(&format!("{name}.png")), pixels)),
                name,
                tile_width: side,
                tile_height: side,
                ..Tileset::default()
            };
            for (column, listed) in (0..).zip(values) {
                tileset
                    .tiles
                    .update(column, 0, |tile| tile.kind = listed.identifier.clone().unwrap_or_default());
            }
            entry.insert(import.add_tileset(tileset).ok()?);
        }
        Some(TileRef::new(self.swatches[&layer.uid], column as u16, 0))
    }

    /// The tile for an entity's picture, which may span several tiles of the entity's sheet.
    pub fn sprite(&mut self, import: &mut Import, crop: Crop) -> Option<TileRef> {
        let image = import.project.tilesets[self.tilesets.get(&crop.tileset_uid)?].image.clone();
        if self.sprites.is_none() {
            self.sprites = import.add_tileset(Tileset { name: "Entities".into(), ..Tileset::default() }).ok();
        }
        let fresh = TileRef::new(self.sprites?, self.crops.len().try_into().ok()?, 0);
        let tile = *self.crops.entry(crop).or_insert(fresh);
        import.project.tilesets.get_mut(&tile.tileset)?.tiles.update(tile.column, 0, |tile| {
            (tile.image, tile.crop) = (image, Some([crop.x, crop.y, crop.w, crop.h]))
        });
        Some(tile)
    }

    /// An image layer for a level's background, cropped and scaled as the level shows it.
    pub fn background(&self, import: &mut Import, level: &Level) -> Option<Layer> {
        let path = beside(&self.file, level.bg_rel_path.as_ref()?);
        let place = level.background.as_ref()?;
        let mut name = import.add_image(&path);
        let repeats = level.bg_pos.as_deref() == Some("Repeat");
        if let Some(image) = import.project.images.get(&name).filter(|_| !repeats) {
            let [x, y, width, height] = place.crop_rect;
            let part = imageops::crop_imm(
                &image.pixels,
                x.round() as u32,
                y.round() as u32,
                width.round() as u32,
                height.round() as u32,
            )
            .to_image();
            let size = [(width, 0, level.px_wid), (height, 1, level.px_hei)].map(|(px, axis, most)| {
                ((px * place.scale[axis]).round() as u32).clamp(1, most.clamp(1, limits::IMAGE_SIDE))
            });
            if !part.is_empty() && (size != image.size() || part.dimensions() != image.pixels.dimensions()) {
                name = import.add_pixels(
                    Path::new(&format!("{} background.png", level.identifier)),
                    imageops::resize(&part, size[0], size[1], imageops::FilterType::Nearest),
                );
            }
        }
        let image = LayerImage { path: name, repeat_x: repeats, repeat_y: repeats, ..LayerImage::default() };
        Some(Layer {
            id: Id(1 << 33),
            name: "Background image".into(),
            kind: LayerKind::Image,
            offset: place.top_left_px,
            image: Some(image),
            ..Layer::default()
        })
    }
}

/// Turns a tileset's enum tags and custom data into properties of its tiles.
fn add_tile_properties(source: &TilesetDefinition, tileset: &mut Tileset) {
    let tags = source.enum_tags.iter().flat_map(|tag| {
        tag.tile_ids.iter().map(|id| {
            (*id, Property { value: true.into(), ..Property::new(&tag.enum_value_id, PropertyKind::Bool) })
        })
    });
    let data = source.custom_data.iter().map(|listed| {
        (
            listed.tile_id,
            Property { value: listed.data.as_str().into(), ..Property::new("data", PropertyKind::Text) },
        )
    });
    for (id, property) in tags.chain(data) {
        let columns = source.columns.max(1);
        tileset
            .tiles
            .update((id % columns) as u16, (id / columns) as u16, |tile| tile.properties.push(property));
    }
}
