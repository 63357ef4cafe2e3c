//! Fits a preset's parts to a thing's art.

use std::ops::Range;

use image::{RgbaImage, imageops};

use super::preset_choice;
use super::thing_art::ThingArt;
use crate::edit::inference::shape_presets::Preset;
use crate::edit::inference::stand_up::art::mask::bounds_of;
use crate::model::art::part::{Form, Part, Parts};
use crate::model::space::{CellPos, CellRect};

/// What the fit depends on, besides the art.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub is_indoors: bool,
    /// The height of a room's walls, in pixels.
    pub wall_height: f32,
}

/// What the designer has said about a thing's shape. The rest is guessed.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    pub preset: Option<Preset>,
    /// The row of the art where the thing meets the ground.
    pub foot: Option<i32>,
    /// How many rows of cells show the top of a room's wall, above its face.
    pub cap: u32,
}

/// A thing's parts, and the preset that they came from.
#[derive(Clone)]
pub struct Shape {
    /// The name for its body or its structure.
    pub name: &'static str,
    pub preset: Preset,
    pub parts: Parts,
}

/// Fits a preset to a thing's art. There are no parts if they would be more than a shape can have.
pub fn fit(art: &ThingArt, Fit { preset, foot, cap }: Fit, surroundings: Surroundings) -> Shape {
    let bounds = art.measures.bounds;
    let foot = foot.unwrap_or(bounds.last().y + 1).max(bounds.y + 1);
    let is_guessed = preset.is_none();
    let preset = preset.unwrap_or_else(|| preset_choice::choose(art, surroundings.is_indoors));
    // A rock or a statue is rounded as a tree is.
    let name =
        if is_guessed && preset == Preset::Tree && !art.measures.is_leafy() { "Prop" } else { preset.name() };
    let mut parts = Vec::new();
    for columns in wings(art, preset) {
        let wing: RgbaImage =
            imageops::crop_imm(&art.subject, columns.start as u32, 0, columns.len() as u32, foot as u32)
                .to_image();
        parts.extend(preset.fit(&wing, surroundings.wall_height).into_iter().map(|mut part| {
            part.region[0] += columns.start;
            part
        }));
    }
    for wall in parts.iter_mut().filter(|part| part.cuts_away && cap > 0) {
        let depth = (cap as f32 * art.unit - wall.region[1] as f32).max(1.0);
        (wall.form, wall.depth, wall.height) = (Form::Box, depth, wall.region[3] as f32 - depth);
    }
    // Art that ends above its foot hangs in the air, and art below the foot lies on the ground.
    let gap = (foot - bounds.last().y - 1) as f32;
    for part in parts.iter_mut().filter(|part| gap > 0.0 && part.pixels().last().y == bounds.last().y) {
        part.offset = [0.0, part.offset[1] + gap, part.offset[2] - gap];
    }
    parts.extend(
        (gap < 0.0).then(|| Part::new(Form::Decal, [bounds.x, foot, bounds.width as i32, -gap as i32])),
    );
    let shadow = bounds_of(art.shadow.pixels());
    if !shadow.is_empty() && !parts.is_empty() {
        parts.push(masked(Form::Shadow, shadow, |at| art.shadow.has(at)));
    }
    let parts =
        Some(Parts::from(parts)).filter(|parts| parts.fault(art.subject.dimensions().into()).is_none());
    Shape { name, preset, parts: parts.unwrap_or_default() }
}

pub fn masked(form: Form, region: CellRect, selects: impl Fn(CellPos) -> bool) -> Part {
    let mut part = Part::new(form, [0; 4]);
    part.set_pixels([region.x, region.y, region.width as i32, region.height as i32], |x, y| {
        selects(CellPos::new(x, y))
    });
    part
}

/// The ranges of columns that each get the preset. A house's wings end on different rows, and so do cupboards in a row.
fn wings(art: &ThingArt, preset: Preset) -> Vec<Range<i32>> {
    let (bounds, all) = (art.measures.bounds, 0..art.subject.width() as i32);
    let solid = |x| (bounds.y..=bounds.last().y).filter(move |y| art.is_solid(CellPos::new(x, *y)));
    let (end, least_step, least_width): (&dyn Fn(i32) -> Option<i32>, _, _) = match preset {
        Preset::House => (&|x| solid(x).next_back(), 0.9 * art.unit, 0.95 * art.unit),
        Preset::Crate => (&|x| solid(x).next(), 0.45 * art.unit, 0.8 * art.unit),
        _ => return vec![all],
    };
    let ends = Vec::from_iter(all.clone().filter_map(|x| Some((x, end(x)?))));
    let runs = ends.chunk_by(|a, b| (a.1.abs_diff(b.1) as f32) < least_step);
    let mut wide = Vec::from_iter(
        runs.filter(|run| run.len() as f32 >= least_width)
            .map(|run| (run[0].0, run[run.len() / 2].1, run.len())),
    );
    // A narrow notch between two equal ends is a doorway.
    let notches = wide
        .array_windows()
        .filter(|[a, b, c]| a.1.abs_diff(c.1) <= 2 && (b.2 as f32) < 1.5 * art.unit && b.1 < a.1);
    let notches = Vec::from_iter(notches.flat_map(|[_, b, c]| [b.0, c.0]));
    wide.retain(|(start, ..)| preset != Preset::House || !notches.contains(start));
    let starts = wide.into_iter().skip(1).map(|(start, ..)| start);
    let cuts = Vec::from_iter(std::iter::once(0).chain(starts).chain([all.end]));
    cuts.array_windows().map(|[from, to]| *from..*to).collect()
}
