//! A game's own images: adding, loading, changing and freeing them.

use std::path::Path;

use crate::format::storage::file::FileContents;
use crate::model::limits;
use crate::runtime::error::{Cause, Error};
use crate::world::art::frame_sprite::SpriteImage;
use crate::world::art::game_images::{GameImage, ImageKey, Region};

/// A picture that sprites can show. The handle goes stale when the picture is freed, and a sprite that has a stale
/// handle is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    pub(in crate::runtime) source: SpriteImage,
    pub(in crate::runtime) size: [u32; 2],
}

impl Image {
    /// The width and the height, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether a region has any pixels, and is inside the picture.
    pub(in crate::runtime) fn holds(&self, [x, y, width, height]: Region) -> bool {
        width > 0
            && height > 0
            && x.saturating_add(width) <= self.size[0]
            && y.saturating_add(height) <= self.size[1]
    }
}

/// The images of a [`Level`](crate::Level) and its overlay, or of an [`Overlay`](crate::Overlay) that has no level.
/// Pixels are rows from the top, as sRGB bytes with straight alpha.
///
/// ```
/// let mut overlay = lamplight::Overlay::new();
/// let images = overlay.images();
/// let map = images.add([2, 2], vec![0; 16])?;
/// images.update_region(map, [1, 0, 1, 1], &[255, 0, 0, 255])?;
/// images.free(map)?;
/// assert!(images.update(map, &[0; 16]).is_err());
/// # Ok::<(), lamplight::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Images {
    pub(in crate::runtime) list: Vec<Option<GameImage>>,
    free: Vec<u16>,
}

impl Images {
    /// Adds a picture of this width and height. Each side is from 1 to 16384, and there is room for 65536 pictures.
    pub fn add(&mut self, size @ [width, height]: [u32; 2], rgba: Vec<u8>) -> Result<Image, Error> {
        let fits = size.iter().all(|side| (1..=limits::IMAGE_SIDE).contains(side))
            && rgba.len() == 4 * width as usize * height as usize;
        let pixels = image::RgbaImage::from_raw(width, height, rgba)
            .filter(|_| fits)
            .ok_or_else(|| Error::new(Cause::Image))?;
        let index = self
            .free
            .pop()
            .or(u16::try_from(self.list.len()).ok())
            .ok_or_else(|| Error::new(Cause::Image))?;
        self.list.resize(self.list.len().max(usize::from(index) + 1), None);
        let serial = self.list[usize::from(index)].insert(GameImage::new(pixels)).serial;
        Ok(Image { source: SpriteImage::Game(ImageKey { index, serial }), size })
    }

    /// Adds the picture in a file of any format that a tileset can have.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<Image, Error> {
        let image =
            FileContents::read(path.as_ref()).and_then(FileContents::into_image).map_err(Error::new)?;
        self.add(image.size(), image.pixels.into_raw())
    }

    /// Replaces all of a picture's pixels, from the next frame on.
    pub fn update(&mut self, image: Image, rgba: &[u8]) -> Result<(), Error> {
        self.update_region(image, [0, 0, image.size[0], image.size[1]], rgba)
    }

    /// Replaces the pixels of a region, which is its left, top, width and height.
    pub fn update_region(&mut self, image: Image, region: [u32; 4], rgba: &[u8]) -> Result<(), Error> {
        let slot = self.slot(image)?;
        if !image.holds(region) || rgba.len() != 4 * region[2] as usize * region[3] as usize {
            return Err(Error::refused(
                "a region must be inside its image, and needs four bytes for each pixel",
            ));
        }
        self.list[usize::from(slot)].iter_mut().for_each(|own| own.write(region, rgba));
        Ok(())
    }

    /// Frees a picture. Frames that the GPU is still drawing are not disturbed. Sprites that show the picture, and have
    /// not been drawn yet, are left out.
    pub fn free(&mut self, image: Image) -> Result<(), Error> {
        let slot = self.slot(image)?;
        self.list[usize::from(slot)] = None;
        self.free.push(slot);
        Ok(())
    }

    fn slot(&self, image: Image) -> Result<u16, Error> {
        match image.source {
            SpriteImage::Game(key) if key.find(&self.list).is_some() => Ok(key.index),
            _ => Err(Error::refused("the image has been freed, or is a tile, or was added somewhere else")),
        }
    }
}
