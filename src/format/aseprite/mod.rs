//! Draws the frames of an Aseprite file, as Aseprite exports them, and reads its tags.
//!
//! The `aseprite-io` crate parses the file. `chunks` checks the sizes that the file declares before the crate
//! trusts them, `layers` composes the cels, and `blend` has the blend modes. `animation` makes a character sheet of all
//! the frames. The folder uses only `model`.

#[cfg(feature = "editor")]
pub mod animation;
mod blend;
mod chunks;
mod layers;
#[cfg(test)]
mod tests;

use aseprite::AsepriteFile;
use image::RgbaImage;

/// Whether some bytes start as an Aseprite file does.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5])
}

/// The first frame. An error names the cause.
pub fn first_frame(bytes: &[u8]) -> Result<RgbaImage, String> {
    draw(bytes, &chunks::frames(bytes, 1).map_err(explain)?, 0)
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the Aseprite file is damaged: {cause}")
}

fn explain(fault: chunks::Fault) -> String {
    match fault {
        chunks::Fault::Damaged => damaged("it is cut short, or a chunk has the wrong size"),
        chunks::Fault::PastLimit(limit) => format!("the Aseprite file is past the limit of {limit}"),
    }
}

fn draw(bytes: &[u8], frames: &[chunks::FrameChunks], index: usize) -> Result<RgbaImage, String> {
    let frame = chunks::frame_only(bytes, frames, index).map_err(explain)?;
    layers::compose(&AsepriteFile::from_reader(frame.as_slice()).map_err(damaged)?)
}
