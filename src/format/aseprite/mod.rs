//! Draws the first frame of an Aseprite file, as Aseprite exports it.
//!
//! The `aseprite-io` crate parses the file. `chunks` checks the sizes that the file declares before the crate
//! trusts them, `layers` composes the cels, and `blend` has the blend modes. The folder uses only `model`.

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
    let damaged = |cause: &dyn std::fmt::Display| format!("the Aseprite file is damaged: {cause}");
    let frame = chunks::first_frame_only(bytes).map_err(|fault| match fault {
        chunks::Fault::Damaged => damaged(&"it is cut short, or a chunk has the wrong size"),
        chunks::Fault::PastLimit(limit) => format!("the Aseprite file is past the limit of {limit}"),
    })?;
    layers::compose(&AsepriteFile::from_reader(frame.as_slice()).map_err(|error| damaged(&error))?)
}
