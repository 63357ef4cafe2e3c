//! Imports LDtk's tilesets, and makes art for IntGrid colours, entity pictures and level backgrounds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2};
use image::{RgbaImage, imageops};

use super::document::{
    BackgroundPlacement, Definitions, Entity, EntityDefinition, LayerDefinition, Level, TilesetDefinition,
};
use super::entity_picture::Layout;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::pictures;
use crate::format::storage::file::beside;
use crate::model::art::image::Cutout;
use crate::model::art::tileset::Tileset;
use crate::model::id::Id;
use crate::model::limits;
use crate::model::map::cell::{TileRef, TilesetId};
use crate::model::map::check_tile_size;
use crate::model::map::layer::{Layer, LayerImage, LayerKind};
use crate::model::property::{Property, PropertyKind};

/// The most pixels in all the pictures that are made for entities.
const MOST_ENTITY_PIXELS: u64 = 1 << 27;

/// The tilesets that an LDtk import has made so far.
pub struct TilesetImport {
    pub file: PathBuf,
    /// The imported tilesets, by LDtk's id of the tileset. `swatches` has the IntGrid colours, by the id of
    /// the layer.
    pub tilesets: BTreeMap<i64, TilesetId>,
    swatches: BTreeMap<i64, TilesetId>,
    /// The collection that holds entities' pictures. `crops` has the tile that was made for each picture.
    sprites: Option<TilesetId>,
    crops: BTreeMap<String, TileRef>,
    /// How many more pixels of entities' pictures may be made.
    budget: u64,
}

impl TilesetImport {
    pub fn import(import: &mut Import, file: &Path, defs: &Definitions) -> FileResult<Self> {
        let mut art = Self {
            file: file.into(),
            tilesets: BTreeMap::new(),
            swatches: BTreeMap::new(),
            sprites: None,
            crops: BTreeMap::new(),
            budget: MOST_ENTITY_PIXELS,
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
            if let Err(cause) = check_tile_size([source.tile_grid_size; 2]) {
                import.report(Diagnostic::warning(
                    file,
                    format!("tileset \"{}\" is left out: {cause}", source.identifier),
                ));
                continue;
            }
            let mut tileset = Tileset {
                name: source.identifier.clone(),
                image: Some(add_sheet(import, &beside(file, path), source)),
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
        let column = layer.values().take(values.len()).position(|(listed, _)| listed == value)?;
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

    /// The tile for an entity's picture, and the size that it is drawn at. The picture may span several tiles of a sheet.
    pub fn sprite(
        &mut self,
        import: &mut Import,
        definition: &EntityDefinition,
        entity: &Entity,
    ) -> Option<(TileRef, Vec2)> {
        let crop = entity.tile?;
        let mut warn = |what: &str| {
            import.report(Diagnostic::warning(&self.file, format!("entity \"{}\": {what}", entity.kind)))
        };
        let sheet = crop.tileset_uid.and_then(|uid| self.tilesets.get(&uid));
        let Some((sheet, rectangle @ [x, y, width, height])) = sheet.zip(crop.rectangle()) else {
            warn("its tile is left out, since it is not in a tileset with an image");
            return None;
        };
        let tile_size = UVec2::new(width, height).as_vec2();
        let layout = Layout::new(definition, entity, tile_size);
        let key = format!("{sheet} {rectangle:?} {:?}", (!layout.is_whole(tile_size)).then_some(layout));
        if let Some(known) = self.crops.get(&key) {
            return Some((*known, layout.size));
        }
        let area = layout.pixels().as_u64vec2().element_product();
        let can_draw = layout.pixels().max_element() <= limits::IMAGE_SIDE && area <= self.budget;
        if !can_draw && !layout.is_whole(tile_size) {
            warn("its picture would be too large, so its tile is stretched");
        }
        let image = import.project.tilesets[sheet].image.clone()?;
        let art = import
            .project
            .images
            .get(&image)
            .and_then(|image| Cutout::whole(image, None).part([x, y], [width, height]));
        let (image, crop) = match art.filter(|_| can_draw && !layout.is_whole(tile_size)) {
            Some(art) => {
                self.budget -= area;
                let name = format!("{} {}x{}.png", entity.kind, layout.size.x, layout.size.y);
                (import.add_pixels(Path::new(&name), layout.draw(&art)), None)
            }
            None => (image, Some(rectangle)),
        };
        if self.sprites.is_none() {
            self.sprites = import.add_tileset(Tileset { name: "Entities".into(), ..Tileset::default() }).ok();
        }
        let tile = TileRef::new(self.sprites?, self.crops.len().try_into().ok()?, 0);
        self.crops.insert(key, tile);
        import
            .project
            .tilesets
            .get_mut(&tile.tileset)?
            .tiles
            .update(tile.column, 0, |tile| (tile.image, tile.crop) = (Some(image), crop));
        Some((tile, layout.size))
    }

    /// An image layer for a level's background, cropped and scaled as the level shows it.
    pub fn background(&self, import: &mut Import, level: &Level) -> Option<Layer> {
        let path = beside(&self.file, level.bg_rel_path.as_ref()?);
        let mut name = import.add_image(&path);
        // LDtk saves no placement if it could not load the image.
        let unplaced = BackgroundPlacement::default();
        let place = level.background.as_ref().unwrap_or(&unplaced);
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

/// Imports a tileset's image. LDtk counts a tile that the image's edge cuts off, so the image is widened to whole tiles.
fn add_sheet(import: &mut Import, path: &Path, source: &TilesetDefinition) -> String {
    let stride = source.tile_grid_size.saturating_add(source.spacing);
    let whole_tiles = |length: u32| {
        let count = length.saturating_sub(source.padding.saturating_mul(2)).div_ceil(stride);
        count
            .saturating_mul(stride)
            .saturating_add(source.padding)
            .saturating_sub(source.spacing)
            .clamp(length, limits::IMAGE_SIDE)
    };
    import.add_changed_image(path, |pixels| {
        let size = [pixels.width(), pixels.height()].map(whole_tiles);
        (pixels.dimensions() != size.into()).then(|| pictures::with_size(pixels, size))
    })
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
        tileset.tiles.update((id % columns) as u16, (id / columns) as u16, |tile| {
            add_property(&mut tile.properties, property)
        });
    }
}

/// Adds a property that the import makes up. If the designer has used its name, it gets the prefix `ldtk:`.
pub fn add_property(properties: &mut Vec<Property>, mut property: Property) {
    if properties.iter().any(|own| own.name == property.name) {
        property.name.insert_str(0, "ldtk:");
    }
    properties.push(property);
}
