//! Makes a character sheet of an Aseprite file's frames and tags, or of the JSON that Aseprite exports beside a sheet.

use glam::IVec2;
use image::RgbaImage;
use serde_json::Value;

use super::{chunks, draw, explain};
use crate::model::art::character::{CharacterAnimation, CharacterSheet, Facing, IDLE, MOST_LINES, WALK};
use crate::model::limits;

/// Aseprite's directions of play, in the order of their numbers in a file.
const DIRECTIONS: [&str; 4] = ["forward", "reverse", "pingpong", "pingpong_reverse"];
const MOST_FRAMES: usize = 4096;

/// A frame's number in the sheet, and its duration in milliseconds.
type Timed = (u32, u64);

/// All the frames of a file in one image, and the layout of that image.
pub fn sheet(bytes: &[u8]) -> Result<(RgbaImage, CharacterSheet), String> {
    let count = chunks::frame_count(bytes).map_err(explain)?;
    let frames = chunks::frames(bytes, count.min(MOST_FRAMES)).map_err(explain)?;
    let (width, height) = draw(bytes, &frames, 0)?.dimensions();
    let columns = (count as f32).sqrt().ceil() as u32;
    let rows = (count as u32).div_ceil(columns);
    if count > MOST_FRAMES || (columns * width).max(rows * height) > limits::IMAGE_SIDE {
        return Err(format!(
            "its {count} frames are past the limit of {MOST_FRAMES}, or of {} px a side",
            limits::IMAGE_SIDE
        ));
    }
    let mut image = RgbaImage::new(columns * width, rows * height);
    for number in 0..count as u32 {
        let (x, y) = (number % columns * width, number / columns * height);
        image::imageops::replace(&mut image, &draw(bytes, &frames, number as usize)?, x.into(), y.into());
    }
    let timed: Vec<Timed> = (0..).zip(frames.iter().map(|frame| frame.milliseconds as u64)).collect();
    Ok((image, layout([columns, rows], &timed, chunks::tags(&frames[0]).map_err(explain)?)))
}

/// The layout that an exported JSON gives to an image of `size` pixels. Returns `None` if it is not Aseprite's.
pub fn exported_layout(json: &Value, size: [u32; 2]) -> Option<Result<CharacterSheet, String>> {
    let frames: Vec<&Value> = match &json["frames"] {
        Value::Array(all) => all.iter().collect(),
        all => all.as_object()?.values().collect(),
    };
    let rect = |frame: &Value| {
        ["x", "y", "w", "h"].map(|key| frame["frame"][key].as_u64().unwrap_or_default() as u32)
    };
    let [.., width, height] = rect(frames.first().filter(|_| json["meta"].is_object())?);
    let grid = [size[0] / width.max(1), size[1] / height.max(1)];
    let in_grid = |frame: &&Value| {
        let [x, y, w, h] = rect(frame);
        let fits = [w, h] == [width, height]
            && [x.checked_rem(w)?, y.checked_rem(h)?] == [0; 2]
            && x < size[0]
            && y < size[1];
        fits.then(|| (y / h * grid[0] + x / w, frame["duration"].as_u64().unwrap_or(100)))
    };
    let is_whole = [grid[0] * width, grid[1] * height] == size && grid[0].max(grid[1]) <= MOST_LINES;
    let Some(timed) = frames.iter().map(in_grid).collect::<Option<Vec<Timed>>>().filter(|_| is_whole) else {
        return Some(Err(
            "its frames are not on an even grid. Export it with no trimming and no padding".into()
        ));
    };
    let tags = json["meta"]["frameTags"].as_array().into_iter().flatten().map(|tag| {
        let [from, to] = ["from", "to"].map(|key| tag[key].as_u64().unwrap_or_default() as usize);
        let direction = DIRECTIONS.iter().position(|name| tag["direction"] == *name).unwrap_or_default();
        (tag["name"].as_str().unwrap_or_default().to_owned(), [from, to, direction])
    });
    Some(Ok(layout(grid, &timed, tags.collect())))
}

/// An animation for each tag. With no tags, all the frames are one animation.
fn layout(
    [columns, rows]: [u32; 2],
    frames: &[Timed],
    mut tags: Vec<(String, [usize; 3])>,
) -> CharacterSheet {
    /// A long frame is repeated, up to this many times, so that all frames can have one duration.
    const MOST_REPEATS: u64 = 16;
    tags.extend(tags.is_empty().then(|| (IDLE.into(), [0, frames.len() - 1, 0])));
    let animations = tags.into_iter().filter_map(|(tag, [from, to, direction])| {
        let mut own = frames.get(from..=to)?.to_vec();
        if direction % 2 == 1 {
            own.reverse();
        }
        if direction >= 2 && own.len() > 2 {
            own.extend(own.clone().drain(1..own.len() - 1).rev());
        }
        let shortest = own.iter().map(|(_, time)| *time).min()?.max(10);
        let repeats =
            |time: u64| (time.saturating_add(shortest / 2) / shortest).clamp(1, MOST_REPEATS) as usize;
        let frames =
            own.iter().flat_map(|(number, time)| std::iter::repeat_n(*number, repeats(*time))).collect();
        let (name, facing) = split_tag(&tag);
        Some(CharacterAnimation {
            name,
            facing,
            frames,
            seconds: shortest as f32 / 1000.0,
            ..CharacterAnimation::default()
        })
    });
    CharacterSheet { columns, rows, animations: animations.collect(), ..CharacterSheet::default() }
}

/// The animation's name and the direction in a tag such as `walk_down`, `IdleLeft` or `run-NE`.
fn split_tag(tag: &str) -> (String, Facing) {
    let mut step = IVec2::ZERO;
    let mut words = crate::format::collision::words(tag);
    words.retain(|word| {
        let own = match word.as_str() {
            "up" | "north" | "n" | "back" => IVec2::NEG_Y,
            "down" | "south" | "s" | "front" => IVec2::Y,
            "left" | "west" | "w" => IVec2::NEG_X,
            "right" | "east" | "e" | "side" => IVec2::X,
            "ne" | "northeast" => IVec2::new(1, -1),
            "nw" | "northwest" => IVec2::new(-1, -1),
            "se" | "southeast" => IVec2::new(1, 1),
            "sw" | "southwest" => IVec2::new(-1, 1),
            _ => return true,
        };
        step += own;
        false
    });
    let facing = Facing::ALL.into_iter().find(|own| own.direction().round().as_ivec2() == step.signum());
    words.extend(
        Some(tag.replace(|letter: char| !letter.is_ascii_digit(), "")).filter(|digits| !digits.is_empty()),
    );
    let name = match words.join(" ") {
        name if ["", "walking", "move"].contains(&name.as_str()) => WALK.into(),
        name if ["stand", "standing"].contains(&name.as_str()) => IDLE.into(),
        name => name,
    };
    (name, facing.unwrap_or(Facing::Any))
}
