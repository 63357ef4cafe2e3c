//! The overlay: sprites, rectangles, tilemaps and text that are drawn over a finished picture, or alone.

use glam::{UVec2, Vec2, Vec4};

use super::glyphs::Glyphs;
use super::images::Images;
use super::sprite::Sprite;
use super::text::{Font, Text};
use super::tilemap::Tilemap;
use super::view::{Transform, View};
use crate::model::art::image::Cutout;
use crate::model::map::cell::TileRef;
use crate::runtime::error::Error;
use crate::world::art::frame_sprite::SpriteImage;
use crate::world::art::game_images::{GameImage, ImageKey};
use crate::world::overlay::{OverlayList, OverlaySprite, OverlayTexture, SortKey};

// The numbers of textures. Where all else ties, rectangles are lowest and text is highest.
const WHITE: u32 = 0;
const FIRST_IMAGE: u32 = 1;
const FIRST_TILE: u32 = FIRST_IMAGE + (1 << 16);
const GLYPHS: u32 = SortKey::LAST_TEXTURE;

/// Sprites, rectangles, tilemaps and text for one frame. A level draws [its overlay](crate::Level::overlay) after its
/// grade, and [`Renderer::draw_overlay`](crate::Renderer::draw_overlay) draws one with no level. Drawing empties it.
///
/// Things are drawn by layer, and then by sort key. Where those tie, additive sprites come last, and otherwise
/// rectangles come first, then sprites by image, and then text. What still ties is drawn in the order that it was added.
///
/// ```
/// use lamplight::{Budgets, Overlay, Renderer, Text};
///
/// let mut overlay = Overlay::new();
/// overlay.add_rectangle([0.0, 0.0, 64.0, 12.0], [0.8, 0.1, 0.1, 1.0], 0);
/// overlay.add_text(&Text::new("Health", [2.0, 2.0]));
/// let mut renderer = Renderer::headless()?.with_budgets(Budgets::SPRITES_ONLY);
/// let picture = renderer.capture_overlay(&mut overlay, [64, 12])?;
/// assert_eq!(picture.rgba[..4], [204, 26, 26, 255]);
/// # Ok::<(), lamplight::Error>(())
/// ```
pub struct Overlay {
    pub(in crate::runtime) images: Images,
    pub(in crate::runtime) list: OverlayList,
    transform: Transform,
    white: GameImage,
    glyphs: Glyphs,
    /// The texture number of each tile that this frame shows.
    tiles: foldhash::HashMap<TileRef, u32>,
    /// The serial number of the image that this frame's sprites saw at each index, which may since have been reused.
    serials: Vec<u64>,
    tilemaps: Vec<(Tilemap, Transform)>,
}

impl Default for Overlay {
    fn default() -> Self {
        Self::new()
    }
}

impl Overlay {
    /// An empty overlay.
    pub fn new() -> Self {
        Self {
            images: Images::default(),
            list: OverlayList::default(),
            transform: Transform::new(View::PIXELS),
            white: GameImage::new(image::RgbaImage::from_pixel(1, 1, [255; 4].into())),
            glyphs: Glyphs::default(),
            tiles: Default::default(),
            serials: Vec::new(),
            tilemaps: Vec::new(),
        }
    }

    /// The images that sprites and tilemaps can show.
    pub fn images(&mut self) -> &mut Images {
        &mut self.images
    }

    /// Sets the view for what is added from now on. Each frame starts with [`View::PIXELS`].
    pub fn set_view(&mut self, view: View) {
        self.transform = Transform::new(view);
    }

    /// Adds a sprite. The image of a tile shows only on the overlay of its level.
    #[inline(always)]
    pub fn add_sprite(&mut self, sprite: Sprite) {
        if let Some(shape) = sprite.shape()
            && let Some(texture) = self.texture_of(sprite.image.source)
        {
            let [x, y, width, height] = sprite.region();
            let quad = quad(&self.transform, sprite.feet, shape, [x, y, x + width, y + height], sprite.color);
            self.list.push(
                SortKey::new(sprite.layer, sprite.sort_key, sprite.additive, texture),
                OverlaySprite { is_additive: sprite.additive, is_smooth: sprite.smooth, ..quad },
            );
        }
    }

    /// Fills a rectangle, which is its left, top, width and height. `color` is as a [`Sprite`]'s.
    pub fn add_rectangle(&mut self, [x, y, width, height]: [f32; 4], color: [f32; 4], layer: i32) {
        let shape = [Vec2::ZERO, Vec2::X * width, Vec2::Y * height];
        self.list.push(
            SortKey::new(layer, 0.0, false, WHITE),
            quad(&self.transform, [x, y], shape, [0, 0, 1, 1], color),
        );
    }

    /// Adds a tilemap as it is now. Only the cells that are in the picture cost anything.
    pub fn add_tilemap(&mut self, tilemap: &Tilemap) {
        self.tilemaps.push((tilemap.clone(), self.transform));
    }

    /// Adds a TrueType or an OpenType font, from the bytes of its file.
    pub fn add_font(&mut self, bytes: Vec<u8>) -> Result<Font, Error> {
        self.glyphs.add_font(bytes)
    }

    /// Adds some text, and returns its width and its height.
    pub fn add_text(&mut self, text: &Text) -> [f32; 2] {
        let (letters, size) = self.glyphs.lay_out(text, self.transform.right.length());
        for letter in letters {
            let shape = [
                letter.corner - (Vec2::from(text.pivot) * size).round(),
                Vec2::X * letter.size.x,
                Vec2::Y * letter.size.y,
            ];
            let quad = quad(&self.transform, text.position, shape, letter.source, text.color);
            self.list.push(SortKey::new(text.layer, 0.0, false, GLYPHS), quad);
        }
        size.into()
    }

    /// The width and the height that some text would have.
    pub fn measure_text(&mut self, text: &Text) -> [f32; 2] {
        self.glyphs.lay_out(text, self.transform.right.length()).1.into()
    }

    #[inline(always)]
    fn texture_of(&mut self, image: SpriteImage) -> Option<u32> {
        match image {
            SpriteImage::Game(key) => {
                let index = usize::from(key.index);
                if self.serials.get(index) != Some(&key.serial) {
                    self.note_image(key)?;
                }
                Some(FIRST_IMAGE + index as u32)
            }
            SpriteImage::Tile(tile) => self.texture_of_tile(tile),
        }
    }

    fn texture_of_tile(&mut self, tile: TileRef) -> Option<u32> {
        let next = FIRST_TILE + self.tiles.len() as u32;
        Some(*self.tiles.entry(tile).or_insert(next)).filter(|number| *number < GLYPHS)
    }

    /// Notes an image's first use in the frame. The sprites of a freed image that had its index are dropped.
    fn note_image(&mut self, key: ImageKey) -> Option<()> {
        key.find(&self.images.list)?;
        let index = usize::from(key.index);
        self.serials.resize(self.serials.len().max(index + 1), 0);
        if std::mem::replace(&mut self.serials[index], key.serial) != 0 {
            self.list.hide_texture(FIRST_IMAGE + index as u32);
        }
        Some(())
    }

    /// Fills a picture of `size`, under everything else.
    pub(in crate::runtime) fn add_background(&mut self, size: UVec2, color: [f32; 4]) {
        let shape = [Vec2::ZERO, Vec2::X, Vec2::Y].map(|side| side * size.as_vec2());
        self.list.push(
            SortKey(WHITE.into()),
            quad(&Transform::new(View::PIXELS), [0.0; 2], shape, [0, 0, 1, 1], color),
        );
    }

    pub(in crate::runtime) fn is_empty(&self) -> bool {
        self.list.len() == 0 && self.tilemaps.is_empty()
    }

    /// Turns the tilemaps into sprites for a picture of `size`, up to about `most` of them, and sorts all. Returns any warning.
    pub(in crate::runtime) fn finish(&mut self, size: UVec2, most: usize) -> Option<String> {
        for (tilemap, transform) in std::mem::take(&mut self.tilemaps) {
            let Some(texture) = self.texture_of(tilemap.image().source) else { continue };
            let tiles = tilemap.tiles_in(&transform, size.as_vec2()).take(most + 1);
            for (shape, source) in tiles {
                let quad = OverlaySprite {
                    is_smooth: tilemap.smooth,
                    ..quad(&transform, tilemap.position, shape, source, tilemap.color)
                };
                self.list.push(SortKey::new(tilemap.layer, 0.0, false, texture), quad);
            }
        }
        self.list.sort();
        let is_full = self.glyphs.is_full || self.tiles.len() as u32 > GLYPHS - FIRST_TILE;
        is_full.then(|| {
            "the overlay has more different letters or tiles than it can hold, and some are left out".into()
        })
    }

    /// The tiles that the frame shows, each with the number of its texture.
    pub(in crate::runtime) fn tiles(&self) -> impl Iterator<Item = (TileRef, u32)> {
        self.tiles.iter().map(|(tile, number)| (*tile, *number))
    }

    /// The texture that has a number. `tiles` has the art of [`Self::tiles`].
    pub(in crate::runtime) fn texture(
        &self,
        number: u32,
        tiles: &foldhash::HashMap<u32, Cutout>,
    ) -> Option<OverlayTexture<'_>> {
        match number {
            WHITE => Some(OverlayTexture::Game(&self.white)),
            GLYPHS => self.glyphs.image().map(OverlayTexture::Game),
            FIRST_TILE.. => tiles.get(&number).cloned().map(OverlayTexture::Art),
            _ => {
                let index = (number - FIRST_IMAGE) as u16;
                ImageKey { index, serial: self.serials[usize::from(index)] }
                    .find(&self.images.list)
                    .map(OverlayTexture::Game)
            }
        }
    }

    pub(in crate::runtime) fn end_frame(&mut self) {
        self.list.clear();
        self.tiles.clear();
        self.serials.clear();
        self.tilemaps.clear();
        self.glyphs.end_frame();
        self.set_view(View::PIXELS);
    }
}

/// A plain quad. `shape` is its corner, from `position`, and its two edges. One that is not finite is later culled.
#[inline(always)]
fn quad(
    transform: &Transform,
    position: [f32; 2],
    [corner, across, down]: [Vec2; 3],
    source: [u32; 4],
    color: [f32; 4],
) -> OverlaySprite {
    OverlaySprite {
        corner: if Vec4::from(color).is_finite() {
            transform.point(position) + transform.step(corner)
        } else {
            Vec2::NAN
        },
        across: transform.step(across),
        down: transform.step(down),
        source: [source[0] as u16, source[1] as u16, source[2] as u16, source[3] as u16],
        color: if color == [1.0; 4] {
            [255; 4]
        } else {
            (Vec4::from(color) * 255.0 + 0.5).as_u8vec4().into()
        },
        is_additive: false,
        is_smooth: false,
    }
}
