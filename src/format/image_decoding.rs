//! Decodes image files, which are recognised by their content and not by their names.

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};

use super::diagnostic::{Diagnostic, FileResult};
use super::pictures;
use super::storage::file::FileContents;
use crate::model::art::image::Image;
use crate::model::limits;

impl FileContents {
    /// Decodes the file as an image. An Aseprite file is converted to a PNG of its first frame.
    pub fn into_image(self) -> FileResult<Image> {
        if let Some(size) = aseprite_size(&self.bytes) {
            let fits = size.iter().all(|side| u32::from(*side) <= limits::IMAGE_SIDE);
            let pixels = fits
                .then(|| aseprite_first_frame(&self.bytes))
                .flatten()
                .ok_or_else(|| unreadable(&self, "it is a damaged or too large Aseprite file"))?;
            return Ok(Image { origin: self.path, ..pictures::as_png(pixels) });
        }
        let pixels = decode(&self)?;
        Ok(Image { pixels, file: self.bytes.into_owned(), origin: self.path })
    }
}

fn unreadable(file: &FileContents, cause: impl Display) -> Diagnostic {
    file.error(format!("is not an image that can be read: {cause}"))
}

/// Decodes any format that the `image` crate reads.
fn decode(file: &FileContents) -> FileResult<RgbaImage> {
    let mut reader = ImageReader::new(Cursor::new(&*file.bytes))
        .with_guessed_format()
        .map_err(|error| unreadable(file, error))?;
    // The image's size is checked below, before any pixel is decoded, and that check bounds the memory.
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(|error| unreadable(file, error))?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > limits::IMAGE_SIDE || width.min(height) == 0 {
        let limit = limits::IMAGE_SIDE;
        return Err(file.error(format!("is {width}x{height} px; each side must be from 1 to {limit}")));
    }
    Ok(DynamicImage::from_decoder(decoder).map_err(|error| unreadable(file, error))?.into_rgba8())
}

/// The width and height in an Aseprite header, if the bytes start with one.
fn aseprite_size(bytes: &[u8]) -> Option<[u16; 2]> {
    let [_, _, _, _, 0xE0, 0xA5, _, _, width_low, width_high, height_low, height_high, ..] = *bytes else {
        return None;
    };
    Some([[width_low, width_high], [height_low, height_high]].map(u16::from_le_bytes))
}

/// The first frame of an Aseprite file. `asefile` panics on some damaged files, so panics are caught.
fn aseprite_first_frame(bytes: &[u8]) -> Option<RgbaImage> {
    let frame = std::panic::catch_unwind(|| {
        Some(asefile::AsepriteFile::read(bytes).ok().filter(|file| file.num_frames() > 0)?.frame(0).image())
    })
    .ok()??;
    RgbaImage::from_raw(frame.width(), frame.height(), frame.into_raw()).filter(|pixels| !pixels.is_empty())
}
