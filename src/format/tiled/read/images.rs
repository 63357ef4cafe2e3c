//! Imports the images that Tiled's files name or embed.

use std::path::Path;

use super::data::base64_bytes;
use super::document::TiledImage;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::beside;
use crate::model::property::Property;

/// Adds an image to the project and returns its name there, unless there is none. An embedded image is named after its
/// `owner`.
pub fn add_image(
    import: &mut Import,
    file: &Path,
    owner: &str,
    source: TiledImage,
) -> FileResult<Option<String>> {
    let path = source.image.unwrap_or_default();
    let in_url = path.strip_prefix("data:").and_then(|url| Some(url.split_once(";base64,")?.1.to_owned()));
    let Some(text) = in_url.or(source.imagedata.filter(|_| path.is_empty())) else {
        return Ok(
            (!path.is_empty()).then(|| import.add_image(&beside(file, path.trim_start_matches("file://"))))
        );
    };
    let failed = |cause: String| {
        Diagnostic::error(file, format!("the image that is embedded in \"{owner}\": {cause}"))
    };
    let bytes = base64_bytes(text).map_err(failed)?;
    import
        .add_embedded_image(file, owner, bytes)
        .map(Some)
        .map_err(|error| failed(format!("it {}", error.message)))
}

/// Parses `#rrggbb` or `#aarrggbb` into red, green, blue and alpha. The `#` may be left out, and empty text is no colour.
pub fn color(text: Option<&str>) -> Result<Option<[u8; 4]>, String> {
    let parse = |text| Property::parse_color(text).ok_or_else(|| format!("\"{text}\" is not a colour"));
    text.filter(|text| !text.is_empty()).map(parse).transpose()
}

pub fn color_key(text: Option<&str>) -> Result<Option<[u8; 3]>, String> {
    Ok(color(text)?.map(|[red, green, blue, _]| [red, green, blue]))
}
