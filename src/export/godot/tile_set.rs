//! A Godot `TileSet` of the tiles that a 2D level shows, and the cells of its layers.
//!
//! Godot wants a tile's frames side by side and has no tint for a cell, so the art is laid out anew, with one sheet for each size.

use foldhash::HashMap;
use glam::{IVec2, UVec2};
use image::RgbaImage;

use super::folder::{ImageUse, MapFolder};
use crate::export::scene::sprite::{MOST_FRAMES, Sprite, Stacked};
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::ResourceFile;
use crate::world::art::sprite_registry::SpriteRegistry;

pub const FILE: &str = "tile_set.tres";
/// The most pixels across a sheet and down it.
const SHEET_SIZE: UVec2 = UVec2::new(1024, 4096);
/// Godot keeps the bits above this of an alternative's number for flips.
const MOST_ALTERNATIVES: usize = 1 << 12;

/// How a tile is drawn in its cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Placing {
    /// The step from the middle of the picture to the middle of the cell, in pixels.
    pub origin: IVec2,
    /// How far below the middle of the cell the tile is sorted, in pixels.
    pub sort_origin: i32,
}

struct Tile {
    place: UVec2,
    sprite: Sprite,
    /// Each alternative of the tile.
    placings: Vec<Placing>,
}

struct Sheet {
    tile_size: UVec2,
    tiles: Vec<Tile>,
    /// The first free place.
    next: UVec2,
}

impl Sheet {
    fn grid(&self) -> UVec2 {
        (SHEET_SIZE / self.tile_size).max(UVec2::ONE)
    }

    /// The place for a tile of so many frames, if it fits.
    fn room_for(&self, frames: u32) -> Option<UVec2> {
        let place =
            if self.next.x + frames > self.grid().x { UVec2::new(0, self.next.y + 1) } else { self.next };
        (place.y < self.grid().y).then_some(place)
    }

    fn picture(&self, pick: fn(&crate::export::scene::sprite::SpriteFrame) -> &RgbaImage) -> RgbaImage {
        let size = UVec2::new(if self.next.y > 0 { self.grid().x } else { self.next.x }, self.next.y + 1)
            * self.tile_size;
        let mut picture = RgbaImage::new(size.x, size.y);
        for tile in &self.tiles {
            for (number, frame) in (0..).zip(&tile.sprite.frames) {
                let corner = (tile.place + UVec2::X * number) * self.tile_size;
                image::imageops::replace(&mut picture, pick(frame), corner.x.into(), corner.y.into());
            }
        }
        picture
    }
}

#[derive(Default)]
pub struct TileSet {
    sheets: Vec<Sheet>,
    /// The sheet of each picture, and its index there.
    known: HashMap<Stacked, (usize, usize)>,
}

/// A cell's sheet, the column and the row of its tile there, and its alternative.
pub type TileId = [u16; 4];

impl TileSet {
    /// The tile that shows a picture in some way. Returns `None` if the picture has too many ways already.
    pub fn tile(&mut self, registry: &SpriteRegistry, picture: Stacked, placing: Placing) -> Option<TileId> {
        let sheets = &mut self.sheets;
        let (sheet, index) = *self.known.entry(picture).or_insert_with(|| {
            let size = picture.size(registry);
            let sprite = Sprite::new(registry, &[picture], MOST_FRAMES.min(SHEET_SIZE.x / size.x));
            let frames = sprite.frames.len() as u32;
            let found = sheets
                .iter()
                .enumerate()
                .filter(|(_, sheet)| sheet.tile_size == size)
                .find_map(|(index, sheet)| Some((index, sheet.room_for(frames)?)));
            let (index, place) = found.unwrap_or_else(|| {
                sheets.push(Sheet { tile_size: size, tiles: Vec::new(), next: UVec2::ZERO });
                (sheets.len() - 1, UVec2::ZERO)
            });
            sheets[index].next = place + UVec2::X * frames;
            sheets[index].tiles.push(Tile { place, sprite, placings: Vec::new() });
            (index, sheets[index].tiles.len() - 1)
        });
        let Tile { place, placings, .. } = &mut sheets[sheet].tiles[index];
        let alternative = placings.iter().position(|own| *own == placing).unwrap_or(placings.len());
        if alternative >= MOST_ALTERNATIVES {
            return None;
        }
        placings.extend((alternative == placings.len()).then_some(placing));
        Some([sheet as u16, place.x as u16, place.y as u16, alternative as u16])
    }

    pub fn write(&self, folder: &mut MapFolder, cell_size: IVec2) {
        let mut file = ResourceFile::default();
        let mut own = properties!["tile_size" => cell_size];
        for (number, sheet) in self.sheets.iter().enumerate() {
            let [colors, glows] = ["tiles", "tile_glows"].map(|kind| format!("{kind}_2d_{}.png", number + 1));
            folder.put_image(&colors, sheet.picture(|frame| &frame.color), ImageUse::Data);
            folder.put_image(&glows, sheet.picture(|frame| &frame.glow), ImageUse::Data);
            let texture = glowing_texture(&mut file, &colors, &glows);
            let mut source = properties!["texture" => texture, "texture_region_size" => sheet.tile_size.as_ivec2(), "use_texture_padding" => false];
            source.extend(sheet.tiles.iter().flat_map(tile_properties));
            own.extend(
                properties![format!("sources/{number}") => file.internal("TileSetAtlasSource", source)],
            );
        }
        folder.put(FILE, file.into_resource("TileSet", own));
    }
}

/// A texture that brings its glow along as its specular texture, where `lit_2d.gdshader` finds it.
pub fn glowing_texture(file: &mut ResourceFile, colors: &str, glows: &str) -> Literal {
    let own = properties!["diffuse_texture" => file.external("Texture2D", colors), "specular_texture" => file.external("Texture2D", glows)];
    file.internal("CanvasTexture", own)
}

fn tile_properties(Tile { place, sprite, placings }: &Tile) -> Properties {
    let mut own = Vec::new();
    if sprite.frames.len() > 1 {
        own.extend(
            (0..sprite.frames.len())
                .map(|frame| (format!("animation_frame_{frame}/duration"), sprite.seconds.into())),
        );
    }
    for (number, placing) in placings.iter().enumerate() {
        own.extend(properties![number.to_string() => number]);
        if *placing != Placing::default() {
            own.extend(properties![format!("{number}/texture_origin") => placing.origin, format!("{number}/y_sort_origin") => placing.sort_origin]);
        }
    }
    own.into_iter().map(|(key, value)| (format!("{}:{}/{key}", place.x, place.y), value)).collect()
}

/// The `tile_map_data` of a layer: a version, and then each cell with its tile.
pub fn layer_data<'a>(cells: impl Iterator<Item = (&'a [i16; 2], &'a TileId)>) -> Literal {
    let cells = cells.flat_map(|([y, x], tile)| [*x as u16, *y as u16].into_iter().chain(*tile));
    Literal::bytes(&Vec::from_iter([0].into_iter().chain(cells).flat_map(u16::to_le_bytes)))
}
