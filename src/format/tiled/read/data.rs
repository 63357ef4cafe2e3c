//! Decodes a layer's tile ids: a list, CSV, or base64 that is plain, zlib, gzip or zstd.

use std::io::Read;

use base64::Engine;

use super::document::Data;

const MAX_UNCHECKED_CELLS: usize = 16 << 20;

/// Decodes the data of a layer or a chunk, which must hold exactly `count` tile ids.
pub fn decode(data: Data, encoding: &str, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let ids = match (data, encoding) {
        (Data::Numbers(ids), _) => ids,
        (Data::Text(text), "base64") => decode_base64(text, compression, count)?,
        (Data::Text(text), "csv" | "") => {
            let parts = text
                .as_bytes()
                .split(|byte| *byte == b',')
                .map(<[u8]>::trim_ascii)
                .filter(|id| !id.is_empty());
            let mut ids = Vec::with_capacity(count.min(text.len()));
            for id in parts {
                // Most cells are empty, so 0 skips the parser.
                ids.push(if id == b"0" { 0 } else { parse_id(&String::from_utf8_lossy(id))? });
            }
            ids
        }
        (Data::Text(_), other) => return Err(format!("the encoding \"{other}\" is not one of Tiled's")),
    };
    check_count(ids.len(), count).map(|()| ids)
}

fn parse_id(id: &str) -> Result<u32, String> {
    id.parse().map_err(|_| format!("\"{id:.20}\" is not a 32-bit tile id"))
}

fn check_count(found: usize, count: usize) -> Result<(), String> {
    match found {
        found if found == count => Ok(()),
        found if found > count => {
            Err(format!("its data holds more than the {count} cells that its size declares"))
        }
        found => Err(format!("its data holds {found} cells, but its size declares {count}")),
    }
}

/// Decodes base64 that may be broken into lines, and may lack its padding.
pub fn base64_bytes(mut text: String) -> Result<Vec<u8>, String> {
    text.retain(|letter| !letter.is_ascii_whitespace());
    base64::prelude::BASE64_STANDARD_NO_PAD
        .decode(text.trim_end_matches('='))
        .map_err(|error| format!("its data is not base64: {error}"))
}

fn decode_base64(text: String, compression: &str, count: usize) -> Result<Vec<u32>, String> {
    let compressed = base64_bytes(text)?;
    let damaged = |error: &dyn std::fmt::Display| format!("its {compression} data is damaged: {error}");
    let reader = || -> Result<_, String> {
        let reader: Box<dyn Read> = match compression {
            "" => Box::new(compressed.as_slice()),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(compressed.as_slice())),
            "gzip" => Box::new(flate2::read::GzDecoder::new(compressed.as_slice())),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(compressed.as_slice())
                    .map_err(|error| damaged(&error))?,
            ),
            other => return Err(format!("the compression \"{other}\" is not one of Tiled's")),
        };
        // One cell past the declared size is enough to tell that there is too much.
        Ok(reader.take(4 * (count as u64 + 1)))
    };
    // A large layer's length is checked before any memory is allocated for it.
    if count > MAX_UNCHECKED_CELLS {
        check_count(
            std::io::copy(&mut reader()?, &mut std::io::sink()).map_err(|error| damaged(&error))? as usize
                / 4,
            count,
        )?;
    }
    let mut bytes = Vec::new();
    reader()?.read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes.as_chunks().0.iter().map(|id| u32::from_le_bytes(*id)).collect())
}
