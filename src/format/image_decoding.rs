//! Decodes image files, which are recognised by their content. Only TGA, which has no signature, needs its name.

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::diagnostic::{Diagnostic, FileResult};
use super::storage::file::FileContents;
use super::{aseprite, pictures};
use crate::model::art::image::Image;
use crate::model::limits;

impl FileContents {
    /// Decodes the file as an image. An Aseprite file is converted to a PNG of its first frame.
    pub fn into_image(self) -> FileResult<Image> {
        if aseprite::is_aseprite(&self.bytes) {
            let pixels = aseprite::first_frame(&self.bytes).map_err(|cause| unreadable(&self, cause))?;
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
    let mut reader = ImageReader::new(Cursor::new(&*file.bytes));
    ImageFormat::from_path(&file.path).into_iter().for_each(|named| reader.set_format(named));
    let mut reader = reader.with_guessed_format().map_err(|error| unreadable(file, error))?;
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
