//! Pictures that Lamplight writes.

use std::io::{self, Write};
use std::path::Path;

use image::codecs::gif::{GifEncoder, Repeat};
use image::codecs::png::PngEncoder;
use image::{Delay, Frame, RgbaImage};

use super::diagnostic::Outcome;
use super::file;
use crate::model::picture::Image;

fn encode_png(pixels: &RgbaImage, out: &mut dyn Write) -> io::Result<()> {
    pixels.write_with_encoder(PngEncoder::new(out)).map_err(io::Error::other)
}

pub fn write_png(path: &Path, pixels: &RgbaImage) -> Outcome<()> {
    if image::ImageFormat::from_path(path).is_ok_and(|named| named != image::ImageFormat::Png) {
        return Err(super::diagnostic::Diagnostic::error(
            path,
            "the picture is a PNG, so end its name in .png",
        ));
    }
    file::write(path, |out| encode_png(pixels, out))
}

/// Px as an image of a project, with the file that would hold them.
pub fn as_png(pixels: RgbaImage) -> Image {
    let mut file = Vec::new();
    encode_png(&pixels, &mut file).expect("any image with px can be encoded into memory");
    Image { pixels, file, origin: Default::default() }
}

/// Writes a GIF that loops. If a frame fails, no file is written.
pub fn write_gif(path: &Path, frames: impl Iterator<Item = io::Result<RgbaImage>>, rate: u32) -> Outcome<()> {
    /// One px in this many goes to choosing a frame's colours.
    const SAMPLING: i32 = 5;
    file::write(path, |out| {
        let mut encoder = GifEncoder::new_with_speed(out, SAMPLING);
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        frames.into_iter().try_for_each(|pixels| {
            encoder
                .encode_frame(Frame::from_parts(pixels?, 0, 0, Delay::from_numer_denom_ms(1000, rate)))
                .map_err(io::Error::other)
        })
    })
}
