//! Swatches: pieces of a part's own art that clad what the art does not show.

use glam::{IVec2, Vec2, Vec3};

use super::art::ArtFrame;
use super::face::{Face, Skin};
use super::forms::round_point;
use super::solid::Solid;
use crate::world::art::cladding::{difference, dominant_color};

/// A part that is at most this wide has the same art on every side, as a crate has. A wider one has doors or windows.
const SMALL_WIDTH: usize = 26;
/// The widths of pattern that are looked for, in pixels.
const PERIODS: std::ops::RangeInclusive<usize> = 4..=24;
/// A colour that differs from its row's by more than this, summed over its channels, is a door or a window.
const FEATURE_DIFFERENCE: u32 = 170;
/// The fraction of a row that one colour must fill to count as a band round the whole part.
const BAND_SHARE: f32 = 0.62;
/// A gable repeats this many rows of the wall under it.
const GABLE_ROWS: usize = 8;
/// The part of a round side that the art shows well, as an angle to each side of south.
pub const ROUND_FRONT: f32 = 0.85;

/// One face of a part, flattened. Each texel names the pixel of the art that shows there.
pub struct Swatch {
    columns: usize,
    texels: Vec<Option<IVec2>>,
    /// The distance of the first column along the face, from the shape's origin.
    start: f32,
    /// Whether this is all of the face. Otherwise it is a plain strip that repeats.
    is_whole: bool,
    /// The first of the plainest few rows.
    plainest_row: usize,
}

impl Swatch {
    /// The swatch of one skin of a part, if the art shows any of it. `owns` says whether a pixel is the part's. With
    /// `keeps_holes`, the swatch has the gaps that the art has.
    pub fn new(
        solid: &Solid,
        skin: Skin,
        frame: &ArtFrame,
        owns: &dyn Fn(IVec2) -> bool,
        keeps_holes: bool,
    ) -> Option<Self> {
        let is_roof = solid.part.form.is_roof() && skin == Skin::Top;
        // The dark outline at a roof's sides is no part of its pattern.
        let is_inside = |pixel: IVec2| {
            !is_roof || [-3, 3].into_iter().all(|step| frame.is_solid(pixel + IVec2::X * step))
        };
        let whole =
            Self::flatten(solid, skin, |pixel| owns(pixel) && frame.is_solid(pixel) && is_inside(pixel))?;
        if whole.texels.iter().all(Option::is_none) {
            return None;
        }
        let is_small = whole.columns <= SMALL_WIDTH && !solid.part.form.is_roof();
        Some(match (keeps_holes, is_small) {
            (true, _) => whole,
            (false, true) => whole.filled(),
            (false, false) => whole.plainest_strip(frame).filled(),
        })
    }

    fn flatten(solid: &Solid, skin: Skin, is_usable: impl Fn(IVec2) -> bool) -> Option<Self> {
        let sample = |start: f32, size: Vec2, point: &dyn Fn(Vec2) -> Vec3| {
            let counts = size.round().max(Vec2::ONE);
            let columns = counts.x as usize;
            let texels = (0..counts.element_product() as usize).map(|index| {
                let share = (Vec2::new((index % columns) as f32, (index / columns) as f32) + 0.5) / counts;
                Some(solid.project(point(share)).floor().as_ivec2()).filter(|pixel| is_usable(*pixel))
            });
            Self {
                columns,
                texels: texels.collect(),
                start,
                is_whole: true,
                plainest_row: counts.y as usize / 4,
            }
        };
        if solid.part.form.is_round() && skin == Skin::Wall {
            let length = round_point(solid, 0.0, 0.0).distance(round_point(solid, 0.0, 1.0));
            let arc = ROUND_FRONT * solid.size.x;
            return Some(sample(-arc / 2.0, Vec2::new(arc, length), &|share| {
                round_point(solid, ROUND_FRONT * (2.0 * share.x - 1.0), 1.0 - share.y)
            }));
        }
        let model = solid
            .faces
            .iter()
            .find(|face| face.skin == skin && face.normal.dot(solid.toward_viewer()) > 0.05)?;
        let [least, mut most] = model.extent();
        if skin == Skin::Wall {
            most.y -= solid.footing;
        }
        Some(sample(least.x, most - least, &|share| model.point(least + (most - least) * share)))
    }

    fn rows(&self) -> usize {
        self.texels.len() / self.columns
    }

    /// Whether more than a little of the swatch is gaps.
    pub fn is_open(&self) -> bool {
        4 * self.texels.iter().filter(|texel| texel.is_none()).count() > self.texels.len()
    }

    /// The strip that has the fewest doors and windows, as wide as the art's own pattern. Those that it has are replaced
    /// from elsewhere in their rows.
    fn plainest_strip(&self, frame: &ArtFrame) -> Self {
        const MISSING: u32 = 2 * FEATURE_DIFFERENCE;
        let columns = self.columns;
        let colors: Vec<Option<[u8; 4]>> =
            self.texels.iter().map(|texel| texel.map(|pixel| frame.color(pixel))).collect();
        let usual = dominant_color(colors.iter().flatten().copied()).map_or([0; 4], |(color, _)| color);
        // A wall may be plaster above and stone below, so each row is compared with those near it.
        let nearby: Vec<[u8; 4]> = (0..self.rows())
            .step_by(4)
            .map(|row| {
                let rows = &colors[row.saturating_sub(2) * columns..(row + 6).min(self.rows()) * columns];
                dominant_color(rows.iter().flatten().copied()).map_or(usual, |(color, _)| color)
            })
            .collect();
        let deviations: Vec<u32> = colors
            .chunks(columns)
            .enumerate()
            .flat_map(|(index, row)| {
                let band =
                    dominant_color(row.iter().flatten().copied()).filter(|(_, share)| *share >= BAND_SHARE);
                let plain = band.map_or(nearby[index / 4], |(color, _)| color);
                row.iter().map(move |color| color.map_or(MISSING, |color| difference(color, plain)))
            })
            .collect();
        let by_column: Vec<u32> =
            (0..columns).map(|x| deviations.iter().skip(x).step_by(columns).sum()).collect();
        let plainest = |period: usize| {
            (0..)
                .zip(by_column.windows(period))
                .map(|(first, strip)| (strip.iter().sum::<u32>(), first))
                .min()
                .unwrap_or_default()
        };
        // Of two periods that are as plain and fit as well, the longer repeats less.
        let cost = |period: usize| {
            let seam = mismatch(colors.chunks(columns).flat_map(|row| row.iter().zip(&row[period..])));
            (seam + 3.0 * plainest(period).0 as f32 / (period * self.rows()) as f32) / (60 + period) as f32
        };
        let periods = PERIODS.take_while(|period| 2 * period <= columns).map(|period| (period, cost(period)));
        let period = periods.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(columns, |(period, _)| period);
        let (_, first) = plainest(period);
        let texel = |index: usize| {
            let (row, own) = (index / period * columns, first + index % period);
            let in_phase = (own % period..columns).step_by(period);
            let plain = in_phase
                .filter(|x| deviations[row + x] <= FEATURE_DIFFERENCE)
                .min_by_key(|x| x.abs_diff(own));
            self.texels[row
                + plain
                    .or_else(|| {
                        (0..columns)
                            .filter(|x| deviations[row + x] <= FEATURE_DIFFERENCE)
                            .min_by_key(|x| x.abs_diff(own))
                    })
                    .unwrap_or(own)]
        };
        let mut texels: Vec<_> = (0..period * self.rows()).map(texel).collect();
        // A row that is mostly hidden is replaced by one that is a whole number of courses away.
        let is_shown: Vec<bool> = colors
            .chunks(columns)
            .map(|row| row.iter().flatten().count() >= period.min(columns / 3))
            .collect();
        let course = self.course(&colors);
        for row in (0..self.rows()).filter(|row| !is_shown[*row]) {
            let alike = (row % course..self.rows()).step_by(course).filter(|other| is_shown[*other]);
            if let Some(other) = alike.min_by_key(|other| other.abs_diff(row)) {
                texels.copy_within(other * period..(other + 1) * period, row * period);
            }
        }
        let by_row: Vec<u32> = texels
            .chunks(period)
            .map(|row| {
                row.iter()
                    .map(|texel| texel.map_or(MISSING, |pixel| difference(frame.color(pixel), usual)))
                    .sum()
            })
            .collect();
        let plainest_row = by_row
            .windows(GABLE_ROWS)
            .enumerate()
            .min_by_key(|(_, rows)| rows.iter().sum::<u32>())
            .map_or(0, |(row, _)| row);
        Self { columns: period, texels, start: self.start + first as f32, is_whole: false, plainest_row }
    }

    /// The number of rows after which the swatch's pattern best repeats.
    fn course(&self, colors: &[Option<[u8; 4]>]) -> usize {
        let courses = (3..=12)
            .take_while(|rows| *rows < self.rows())
            .map(|rows| (rows, mismatch(colors.iter().zip(&colors[rows * self.columns..]))));
        courses.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(1, |(rows, _)| rows)
    }

    /// The swatch with each gap filled from the nearest texel in its row, or else from the nearest row.
    fn filled(mut self) -> Self {
        let columns = self.columns;
        for row in self.texels.chunks_mut(columns) {
            let known = row.to_vec();
            let nearest = |x: usize| {
                (0..columns).filter(|other| known[*other].is_some()).min_by_key(|other| other.abs_diff(x))
            };
            row.iter_mut().enumerate().for_each(|(x, texel)| *texel = texel.or_else(|| known[nearest(x)?]));
        }
        let known: Vec<usize> = (0..self.rows()).filter(|row| self.texels[row * columns].is_some()).collect();
        for row in 0..self.rows() {
            if let Some(source) = known.iter().min_by_key(|other| other.abs_diff(row)) {
                self.texels.copy_within(source * columns..(source + 1) * columns, row * columns);
            }
        }
        self
    }

    /// The pixel of the art for a place on a face. `along` is measured as [`Face::extent`] is, between the face's
    /// `ends`, and `row` counts down from the swatch's top. Both repeat.
    pub fn pixel(&self, along: f32, ends: Option<[f32; 2]>, row: f32) -> Option<IVec2> {
        let columns = self.columns as f32;
        let mirrored = |x: f32| columns - (x.rem_euclid(2.0 * columns) - columns).abs();
        let column = match ends {
            _ if !self.is_whole => (along - self.start).rem_euclid(columns),
            // Each end of a side matches an end of the front, so that legs and posts are at the corners.
            Some([start, end]) if along - start > end - along => columns - mirrored(end - along),
            Some([start, _]) => mirrored(along - start),
            None => mirrored(along - self.start),
        };
        self.texels[row.rem_euclid(self.rows() as f32) as usize % self.rows() * self.columns
            + (column as usize).min(self.columns - 1)]
    }

    /// The row for a place that is `down` from the top of a gable.
    pub fn gable_row(&self, down: f32) -> f32 {
        self.plainest_row as f32 + down % GABLE_ROWS as f32
    }

    /// The row for a fraction of the way down the swatch.
    pub fn row_at(&self, share: f32) -> f32 {
        share * self.rows() as f32
    }
}

/// The mean difference between the colours of some pairs of texels.
fn mismatch<'a>(pairs: impl Iterator<Item = (&'a Option<[u8; 4]>, &'a Option<[u8; 4]>)>) -> f32 {
    let differences = pairs.filter_map(|(a, b)| Some(difference((*a)?, (*b)?).min(FEATURE_DIFFERENCE)));
    let (sum, count) = differences.fold((1.0, 1e-3), |(sum, count), apart| (sum + apart as f32, count + 1.0));
    sum / count
}

impl Face {
    /// Whether the art shows the face well enough to be projected onto it.
    pub fn is_painted(&self, solid: &Solid) -> bool {
        let shown = self.normal.dot(solid.toward_viewer());
        match self.skin {
            Skin::Wall if solid.part.form.is_round() => {
                self.normal.with_y(0.0).normalize_or_zero().z > ROUND_FRONT.cos()
            }
            _ if !solid.part.form.is_closed() => true,
            Skin::Top if self.normal.x.abs() < 1e-3 && self.normal.z >= 0.0 => shown > 0.15,
            Skin::Top => shown > 0.4 && solid.part.form == crate::model::art::part::Form::FrontGable,
            Skin::Wall | Skin::Gable => shown > 0.5,
        }
    }
}
