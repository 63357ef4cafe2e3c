//! Cuts an Aseprite file down to the chunks that draw one frame, and checks the sizes that they declare.

use std::io::Read;

use crate::model::limits;

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;

const OLD_PALETTE: usize = 0x0004;
const SIX_BIT_PALETTE: usize = 0x0011;
const LAYER: usize = 0x2004;
const CEL: usize = 0x2005;
const PALETTE: usize = 0x2019;
#[cfg(feature = "editor")]
const TAGS: usize = 0x2018;
const TILESET: usize = 0x2023;

const MOST_LAYERS: usize = 4096;
const DEEPEST_GROUP: usize = 32;
const MOST_ENTRIES: usize = 1 << 20;
/// The most bytes of pixels in all the cels and tilesets of the frame.
const MOST_BYTES: usize = 1 << 30;

pub enum Fault {
    Damaged,
    PastLimit(String),
}

/// The little-endian number of `length` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, length: usize) -> Result<usize, Fault> {
    let digits = bytes.get(offset..offset + length).ok_or(Fault::Damaged)?;
    Ok(digits.iter().rev().fold(0, |all, digit| (all << 8) | usize::from(*digit)))
}

fn limit(value: usize, most: usize, unit: &str) -> Result<(), Fault> {
    (value <= most).then_some(()).ok_or_else(|| Fault::PastLimit(format!("{most} {unit}")))
}

fn require(is_sound: bool) -> Result<(), Fault> {
    is_sound.then_some(()).ok_or(Fault::Damaged)
}

/// A frame's duration in milliseconds, and the type and the bytes of each of its chunks.
pub struct FrameChunks<'a> {
    #[cfg_attr(not(feature = "editor"), expect(dead_code))]
    pub milliseconds: usize,
    chunks: Vec<(usize, &'a [u8])>,
}

/// The cels of a frame. A cel that is linked to an earlier frame is replaced by that frame's.
fn cels<'a>(frames: &[FrameChunks<'a>], index: usize) -> Result<Vec<(usize, &'a [u8])>, Fault> {
    let of_frame = |index: usize| {
        frames.get(index).into_iter().flat_map(|frame| &frame.chunks).filter(|(kind, _)| *kind == CEL)
    };
    let resolve = |&(kind, cel): &(usize, &'a [u8])| {
        let word = |cel, offset| number(cel, CHUNK_HEADER_BYTES + offset, 2);
        if word(cel, 7)? != 1 {
            return Ok((kind, cel));
        }
        let layer = word(cel, 0)?;
        let linked = of_frame(word(cel, 16)?).find(|(_, other)| word(other, 0).is_ok_and(|own| own == layer));
        Ok(linked.copied().unwrap_or((kind, cel)))
    };
    of_frame(index).map(resolve).collect()
}

/// Each tag's name, its first and last frame, and its direction.
#[cfg(feature = "editor")]
pub fn tags(first: &FrameChunks) -> Result<Vec<(String, [usize; 3])>, Fault> {
    let Some((_, chunk)) = first.chunks.iter().find(|(kind, _)| *kind == TAGS) else { return Ok(Vec::new()) };
    let mut start = CHUNK_HEADER_BYTES + 10;
    let next = |_| {
        let numbers = [number(chunk, start, 2)?, number(chunk, start + 2, 2)?, number(chunk, start + 4, 1)?];
        let name = chunk.get(start + 19..start + 19 + number(chunk, start + 17, 2)?).ok_or(Fault::Damaged)?;
        start += 19 + name.len();
        Ok((String::from_utf8_lossy(name).into_owned(), numbers))
    };
    (0..number(chunk, CHUNK_HEADER_BYTES, 2)?).map(next).collect()
}

/// A file of one frame, with only its palette, layers, cels and tilesets.
pub fn frame_only(file: &[u8], frames: &[FrameChunks], index: usize) -> Result<Vec<u8>, Fault> {
    let sides = [number(file, 8, 2)?, number(file, 10, 2)?];
    require(!sides.contains(&0))?;
    limit(sides[0].max(sides[1]), limits::IMAGE_SIDE as usize, "px a side")?;
    let pixel_bytes = number(file, 12, 2)? / 8;
    let mut chunks = frames.first().ok_or(Fault::Damaged)?.chunks.clone();
    chunks.retain(|(kind, _)| *kind != CEL);
    chunks.extend(cels(frames, index)?);
    let has_palette = chunks.iter().any(|(kind, _)| *kind == PALETTE);
    chunks.retain(|(kind, _)| match *kind {
        LAYER | CEL | TILESET => true,
        PALETTE => pixel_bytes == 1,
        OLD_PALETTE | SIX_BIT_PALETTE => pixel_bytes == 1 && !has_palette,
        _ => false,
    });
    limit(chunks.iter().filter(|(kind, _)| *kind == LAYER).count(), MOST_LAYERS, "layers")?;

    let mut kept = file[..HEADER_BYTES + FRAME_HEADER_BYTES].to_vec();
    kept[6..8].copy_from_slice(&1_u16.to_le_bytes());
    kept[HEADER_BYTES + 6..][..2].fill(0);
    kept[HEADER_BYTES + 12..].copy_from_slice(&(chunks.len() as u32).to_le_bytes());
    let mut budget = MOST_BYTES;
    for (kind, chunk) in chunks {
        check(kind, &chunk[CHUNK_HEADER_BYTES..], pixel_bytes, &mut budget)?;
        kept.extend_from_slice(chunk);
    }
    Ok(kept)
}

/// The number of frames that a file declares.
#[cfg(feature = "editor")]
pub fn frame_count(file: &[u8]) -> Result<usize, Fault> {
    number(file, 6, 2)
}

/// The first `count` frames.
pub fn frames(file: &[u8], count: usize) -> Result<Vec<FrameChunks<'_>>, Fault> {
    let mut rest = file.get(HEADER_BYTES..).ok_or(Fault::Damaged)?;
    let next_frame = |_| {
        let header = rest.split_off(..FRAME_HEADER_BYTES).ok_or(Fault::Damaged)?;
        let count = match number(header, 12, 4)? {
            0 => number(header, 6, 2)?,
            count => count,
        };
        let next_chunk = |_| {
            let chunk = rest.split_off(..number(rest, 0, 4)?).ok_or(Fault::Damaged)?;
            Ok((number(chunk, 4, 2)?, chunk))
        };
        Ok(FrameChunks {
            milliseconds: number(header, 8, 2)?,
            chunks: (0..count).map(next_chunk).collect::<Result<_, _>>()?,
        })
    };
    (0..count).map(next_frame).collect()
}

/// Checks that a chunk holds what it declares, and takes its pixels' bytes from the budget.
fn check(kind: usize, data: &[u8], pixel_bytes: usize, budget: &mut usize) -> Result<(), Fault> {
    let word = |offset| number(data, offset, 2);
    let long = |offset| number(data, offset, 4);
    let mut inflates_to = |offset: usize, length: usize| {
        *budget = budget.checked_sub(length).ok_or_else(|| Fault::PastLimit("1 GiB of pixels".into()))?;
        let decoder = flate2::read::ZlibDecoder::new(data.get(offset..).ok_or(Fault::Damaged)?);
        let found = std::io::copy(&mut decoder.take(length as u64 + 1), &mut std::io::sink());
        require(found.is_ok_and(|found| found == length as u64))
    };
    match kind {
        LAYER => {
            limit(word(4)?, DEEPEST_GROUP, "groups inside each other")?;
            require(18 + word(16)? + if word(2)? == 2 { 4 } else { 0 } <= data.len())
        }
        CEL => match word(7)? {
            0 => require(20 + word(16)? * word(18)? * pixel_bytes <= data.len()),
            2 => inflates_to(20, word(16)? * word(18)? * pixel_bytes),
            3 => inflates_to(48, word(16)? * word(18)? * word(20)? / 8),
            _ => word(16).map(drop),
        },
        PALETTE => {
            limit(long(0)?.max(long(8)?), MOST_ENTRIES, "colours")?;
            let entry_end = |start: usize, _| {
                Ok(start + 6 + if word(start)? & 1 == 1 { 2 + word(start + 6)? } else { 0 })
            };
            require((long(4)?..=long(8)?).try_fold(20, entry_end)? <= data.len())
        }
        TILESET => {
            limit(long(8)?, MOST_ENTRIES, "tiles")?;
            let start = 34 + word(32)? + if long(4)? & 1 == 1 { 8 } else { 0 };
            if long(4)? & 2 == 0 {
                return require(start <= data.len());
            }
            require(start + 4 + long(start)? <= data.len())?;
            inflates_to(start + 4, long(8)? * word(12)? * word(14)? * pixel_bytes)
        }
        _ => Ok(()),
    }
}
