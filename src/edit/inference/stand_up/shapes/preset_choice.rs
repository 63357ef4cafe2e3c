//! Chooses the preset that fits a thing's outline and colours.

use super::thing_art::ThingArt;
use crate::edit::inference::shape_presets::Preset;
use crate::edit::inference::stand_up::art::color::{is_solid, luma, mean, share};
use crate::edit::inference::stand_up::art::mask::texel_at;
use crate::model::space::{CellPos, CellRect};

/// The proportions of a thing's outline. Sizes are in cells, and the rest are fractions.
struct Proportions {
    width: f32,
    height: f32,
    /// How much of the rectangle round the thing is solid.
    fill: f32,
    /// How much of the width is solid near the bottom.
    foot: f32,
    /// How many of the lower rows start and end in the same columns, as those of a wall do.
    straight: f32,
    /// How many of the lowest rows have a gap in the middle, as those of legs do.
    legs: f32,
    /// How many of the upper rows are broken by gaps, as those of a ladder are.
    gaps: f32,
    /// How many of the columns end high above the ground, as those of a windmill's sails do.
    overhang: f32,
    symmetry: f32,
}

impl Proportions {
    fn new(art: &ThingArt) -> Self {
        let bounds = art.measures.bounds;
        let row = |y: i32| (bounds.x..=bounds.last().x).filter(move |x| art.is_solid(CellPos::new(*x, y)));
        let rows = |from: f32, to: f32| {
            let [low, high] = [from, to].map(|share| bounds.last().y - (share * bounds.height as f32) as i32);
            high.max(bounds.y)..=low
        };
        let ends = |y| row(y).next().zip(row(y).next_back()).unwrap_or_default();
        let (west, east) = ends(*rows(0.2, 0.2).start());
        let slack = (art.unit / 10.0) as u32;
        let mirrored = |at: CellPos| CellPos::new(bounds.x + bounds.last().x - at.x, at.y);
        let is_hollow = |y| row(y).count() as f32 <= 0.6 * (ends(y).1 - ends(y).0) as f32;
        Self {
            width: bounds.width as f32 / art.unit,
            height: bounds.height as f32 / art.unit,
            fill: art.measures.fill(),
            foot: mean(rows(0.04, 0.16).map(|y| row(y).count() as f32)) / bounds.width as f32,
            straight: share(rows(0.08, 0.4), |y| {
                ends(y).0.abs_diff(west) <= slack && ends(y).1.abs_diff(east) <= slack
            }),
            legs: share(rows(0.0, 0.12), is_hollow),
            gaps: share(rows(0.35, 0.95), |y| 10 * (row(y).count() as i32) < 9 * (ends(y).1 - ends(y).0)),
            overhang: share(bounds.x..=bounds.last().x, |x| {
                !rows(0.0, 0.35).any(|y| art.is_solid(CellPos::new(x, y)))
            }),
            symmetry: share(bounds.cells().filter(|at| art.is_solid(*at)), |at| art.is_solid(mirrored(at))),
        }
    }
}

pub fn choose(art: &ThingArt, is_indoors: bool) -> Preset {
    let Proportions { width, height, fill, foot, straight, legs, gaps, overhang, symmetry } =
        Proportions::new(art);
    let is_leafy = art.measures.is_leafy();
    let is_round = symmetry >= 0.92 && (0.72..0.93).contains(&fill) && (0.7..1.7).contains(&(height / width));
    let is_large = width >= 1.8 && height >= 1.7;
    let is_walled = foot >= 0.5
        && (overhang < 0.18 || height < 1.3 * width)
        && fill >= 0.6
        && (straight >= 0.5 || (width >= 6.0 && foot >= 0.55) || (foot >= 0.8 && fill >= 0.8));
    // Rails run from one side of their tiles to the other.
    let last = art.subject.width() as i32 - 1;
    let rails = (0..art.subject.height() as i32)
        .filter(|y| [0, last].into_iter().all(|x| art.is_solid(CellPos::new(x, *y))))
        .count();
    let is_lattice = art.measures.share(art.measures.contour) >= 0.6 && straight >= 0.7 && width >= 0.9;
    match () {
        // A thicket is a block of leaves.
        () if is_leafy && is_large && fill >= 0.8 && width >= 1.5 * height => Preset::Crate,
        () if is_leafy && !(is_large && foot >= 0.8 && straight >= 0.7) => Preset::Tree,
        () if (rails >= 2 || is_lattice) && fill < 0.7 && height <= 2.2 && !is_indoors => Preset::Fence,
        () if is_indoors && height >= 1.4 && width >= 0.8 && fill >= 0.75 && has_pillows(art) => Preset::Bed,
        () if legs >= 0.7 && fill >= 0.6 && width >= 1.2 && (is_indoors || width >= 1.3 * height) => {
            Preset::Table
        }
        () if !is_indoors && is_large && is_walled && width * height >= 4.5 => Preset::House,
        () if gaps >= 0.4 && straight >= 0.7 && symmetry >= 0.9 && !is_indoors => Preset::Fence,
        () if height >= 1.5 && height >= 2.2 * width && symmetry >= 0.9 && fill < 0.8 => Preset::LampPost,
        () if fill >= 0.9 || (is_indoors && foot >= 0.8 && straight >= 0.7) => Preset::Crate,
        () if is_round
            && foot >= 0.5
            && (straight >= 0.8 && height >= 1.1 * width
                || is_large && straight < 0.5 && foot < 0.8 && width >= height) =>
        {
            Preset::Barrel
        }
        () if (legs >= 0.7 || foot <= 0.3) && height <= 2.0 && width <= 2.2 && !is_large => Preset::Fence,
        () if is_indoors && width >= 1.5 && fill >= 0.6 => Preset::Table,
        () => Preset::Tree,
    }
}

/// Whether the upper part of the art has a pale band that the lower part lacks.
fn has_pillows(art: &ThingArt) -> bool {
    let bounds = art.measures.bounds;
    let pale = |from: u32, to: u32| {
        let band = CellRect {
            y: bounds.y + (bounds.height * from / 10) as i32,
            height: bounds.height * (to - from) / 10,
            ..bounds
        };
        share(band.cells().map(|at| texel_at(&art.subject, at)), |texel| {
            is_solid(texel) && luma(texel) > 185.0
        })
    };
    pale(1, 4) >= 0.25 && pale(5, 10) < 0.6 * pale(1, 4)
}
