//! Lays text out, and keeps the letters that it needs in one image.

use std::sync::atomic::{AtomicU64, Ordering};

use ab_glyph::{Font as _, FontVec, ScaleFont};
use etagere::{AtlasAllocator, size2};
use foldhash::HashMap;
use glam::{UVec2, Vec2};

use super::text::{Font, Text};
use crate::runtime::error::Error;
use crate::world::art::game_images::GameImage;

const ATLAS_SIDE: u32 = 1024;
/// Letters are drawn at most this many pixels high, and enlarged beyond that.
const LARGEST: f32 = 256.0;
/// Each line of the built-in font has a letter, and then its rows of pixels. The last line is the box.
const PIXEL_FONT: &str = include_str!("../../../assets/pixel-font.txt");
const PIXEL_LINE_HEIGHT: f32 = 10.0;

/// A letter's corner from the top left of its text, its size, and its texels.
#[derive(Clone, Copy, Default)]
pub struct Letter {
    pub corner: Vec2,
    pub size: Vec2,
    pub source: [u32; 4],
}

/// A letter as it was drawn: how far it moves the pen, where it is from the pen, and how much of each pixel it covers.
#[derive(Default)]
struct Raster {
    advance: f32,
    corner: Vec2,
    size: UVec2,
    cover: Vec<u8>,
}

#[derive(Default)]
pub struct Glyphs {
    fonts: HashMap<Font, FontVec>,
    atlas: Option<(GameImage, AtlasAllocator)>,
    /// Each letter and its advance, by its font and the height of its line in pixels.
    known: HashMap<(Font, char, u32), (Letter, f32)>,
    pub is_full: bool,
}

impl Glyphs {
    pub fn add_font(&mut self, bytes: Vec<u8>) -> Result<Font, Error> {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let outlines = FontVec::try_from_vec(bytes)
            .map_err(|_| Error::refused("the font is neither TrueType nor OpenType"))?;
        let font = Font(NEXT.fetch_add(1, Ordering::Relaxed));
        self.fonts.insert(font, outlines);
        Ok(font)
    }

    pub fn image(&self) -> Option<&GameImage> {
        self.atlas.as_ref().map(|(image, _)| image)
    }

    /// A full atlas is emptied, so that the next frame has room for its own letters.
    pub fn end_frame(&mut self) {
        if std::mem::take(&mut self.is_full) {
            self.atlas = None;
            self.known.clear();
        }
    }

    /// The letters of some text, and its size. A unit is `scale` pixels of the picture.
    pub fn lay_out(&mut self, text: &Text, scale: f32) -> (Vec<Letter>, Vec2) {
        let is_built_in = text.font == Font::default();
        if !((text.size * scale).is_normal()
            && text.size > 0.0
            && (is_built_in || self.fonts.contains_key(&text.font)))
        {
            return (Vec::new(), Vec2::ZERO);
        }
        let height =
            if is_built_in { PIXEL_LINE_HEIGHT } else { (text.size * scale).round().clamp(1.0, LARGEST) };
        let mut lines = Vec::new();
        for line in text.words.lines() {
            let (mut pen, mut letters, mut last) = (0.0, Vec::new(), None);
            for own in line.chars() {
                let font = self.fonts.get(&text.font).map(|font| font.as_scaled(height));
                pen += font
                    .zip(last.replace(own))
                    .map_or(0.0, |(font, last)| font.kern(font.glyph_id(last), font.glyph_id(own)));
                let (letter, advance) = self.letter(text.font, own, height);
                letters.extend(
                    (letter.size != Vec2::ZERO)
                        .then(|| Letter { corner: letter.corner + Vec2::X * f32::round(pen), ..letter }),
                );
                pen += advance;
            }
            lines.push((pen, letters));
        }
        let size = Vec2::new(
            lines.iter().map(|(width, _)| *width).fold(0.0, f32::max).ceil(),
            lines.len() as f32 * height,
        );
        let unit = text.size / height;
        let placed = lines.into_iter().enumerate().flat_map(|(row, (width, letters))| {
            let start = Vec2::new(((size.x - width) * text.pivot[0]).round(), row as f32 * height);
            letters.into_iter().map(move |letter| Letter {
                corner: (start + letter.corner) * unit,
                size: letter.size * unit,
                ..letter
            })
        });
        (placed.collect(), size * unit)
    }

    fn letter(&mut self, font: Font, letter: char, height: f32) -> (Letter, f32) {
        let key = (font, letter, height as u32);
        if let Some(known) = self.known.get(&key) {
            return *known;
        }
        let raster = self
            .fonts
            .get(&font)
            .map_or_else(|| pixel_letter(letter), |font| outline_letter(font, letter, height));
        let packed = (raster.size != UVec2::ZERO).then(|| self.pack(&raster)).flatten();
        *self.known.entry(key).or_insert((packed.unwrap_or_default(), raster.advance))
    }

    fn pack(&mut self, raster: &Raster) -> Option<Letter> {
        let (image, allocator) = self.atlas.get_or_insert_with(|| {
            (
                GameImage::new(image::RgbaImage::new(ATLAS_SIDE, ATLAS_SIDE)),
                AtlasAllocator::new(size2(ATLAS_SIDE as i32, ATLAS_SIDE as i32)),
            )
        });
        let UVec2 { x: width, y: height } = raster.size;
        let room = allocator.allocate(size2(width as i32, height as i32));
        self.is_full |= room.is_none();
        let [x, y] = room?.rectangle.min.to_u32().to_array();
        image.write(
            [x, y, width, height],
            Vec::from_iter(raster.cover.iter().map(|alpha| [255, 255, 255, *alpha])).as_flattened(),
        );
        Some(Letter {
            corner: raster.corner,
            size: raster.size.as_vec2(),
            source: [x, y, x + width, y + height],
        })
    }
}

fn pixel_letter(letter: char) -> Raster {
    const SPACE: f32 = 4.0;
    if letter.is_whitespace() {
        return Raster { advance: SPACE, ..Raster::default() };
    }
    let line = PIXEL_FONT
        .lines()
        .find(|line| line.starts_with(letter))
        .or(PIXEL_FONT.lines().last())
        .unwrap_or_default();
    let rows = Vec::from_iter(line.split(' ').skip(1));
    let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
    Raster {
        advance: size.x as f32 + 1.0,
        corner: Vec2::Y,
        size,
        cover: rows.concat().bytes().map(|pixel| 255 * u8::from(pixel == b'#')).collect(),
    }
}

fn outline_letter(font: &FontVec, letter: char, height: f32) -> Raster {
    let font = font.as_scaled(height);
    let glyph =
        font.glyph_id(letter).with_scale_and_position(height, ab_glyph::point(0.0, font.ascent().round()));
    let mut raster = Raster { advance: font.h_advance(glyph.id), ..Raster::default() };
    let fits = |bounds: ab_glyph::Rect| {
        (1.0..=ATLAS_SIDE as f32).contains(&bounds.width())
            && (1.0..=ATLAS_SIDE as f32).contains(&bounds.height())
    };
    if let Some(outline) = font.outline_glyph(glyph).filter(|outline| fits(outline.px_bounds())) {
        let bounds = outline.px_bounds();
        (raster.corner, raster.size) =
            (Vec2::new(bounds.min.x, bounds.min.y), Vec2::new(bounds.width(), bounds.height()).as_uvec2());
        raster.cover = vec![0; raster.size.element_product() as usize];
        outline.draw(|x, y, share| raster.cover[(y * raster.size.x + x) as usize] = (255.0 * share) as u8);
    }
    raster
}
