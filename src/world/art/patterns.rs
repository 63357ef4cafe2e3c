//! The built-in pictures that lights shine through. Each repeats in both directions, and in time.

use std::f32::consts::TAU;
use std::sync::OnceLock;

use glam::{IVec2, Vec2};
use image::RgbaImage;

use crate::model::art::image::{Cutout, generated};
use crate::model::atmosphere::curve::smooth;
use crate::model::lighting::pattern::PatternKind;
use crate::world::seeded_rng::SeededRng;

pub const SIDE: u32 = 64;

/// A picture, and how many seconds it shows.
type Frame = (Option<Cutout>, f32);

pub fn frames(kind: PatternKind) -> &'static [Frame] {
    static ALL: [OnceLock<Vec<Frame>>; 4] = [const { OnceLock::new() }; 4];
    let (count, seconds): (u8, f32) = match kind {
        PatternKind::Bars | PatternKind::Panes => (1, 0.0),
        PatternKind::Leaves => (24, 0.18),
        PatternKind::Caustics => (32, 0.1),
    };
    let frame = |number: u8| {
        let pixels = RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let place = (Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32;
            let level = (255.0 * openness(kind, place, TAU * f32::from(number) / f32::from(count))) as u8;
            [level, level, level, 255].into()
        });
        (Some(generated(pixels)), seconds)
    };
    ALL[kind as usize].get_or_init(|| (0..count).map(frame).collect())
}

/// How much light passes at a place of the picture, when its loop has reached an angle.
fn openness(kind: PatternKind, place: Vec2, angle: f32) -> f32 {
    let is_gap =
        |along: f32, count: f32, bar: f32| f32::from(((along * count).fract() - 0.5).abs() < 0.5 - bar / 2.0);
    match kind {
        PatternKind::Bars => is_gap(place.x, 4.0, 0.35),
        PatternKind::Panes => is_gap(place.x, 2.0, 0.2) * is_gap(place.y, 2.0, 0.2),
        PatternKind::Leaves => {
            let [clumps, leaves] =
                [(3, 0.05), (8, 0.16)].map(|(count, sway)| nearest_two(place, count, sway, angle)[0]);
            // Round dapples, which are larger where the crown is thin.
            0.08 + 0.92 * smooth((0.62 - 0.62 * clumps - leaves) * 5.0 + 0.5)
        }
        PatternKind::Caustics => {
            let bent = place
                + 0.025 * Vec2::new((2.0 * TAU * place.y + angle).sin(), (2.0 * TAU * place.x - angle).sin());
            let [first, second] = nearest_two(bent, 4, 0.22, angle);
            0.3 + 0.7 * smooth(1.0 - (second - first) * 3.5).powi(2)
        }
    }
}

/// Worley noise: the distances, in cells, to the two nearest points of a jittered grid. Each point circles by `sway`.
fn nearest_two(place: Vec2, count: i32, sway: f32, angle: f32) -> [f32; 2] {
    let place = place * count as f32;
    let mut distances: [f32; 9] = std::array::from_fn(|index| {
        let cell = place.floor().as_ivec2() + IVec2::new(index as i32 % 3 - 1, index as i32 / 3 - 1);
        let wrapped = cell.rem_euclid(IVec2::splat(count));
        let roll = |salt| SeededRng::new(salt, (wrapped.x + wrapped.y * count).into()).roll(0.0, 1.0);
        let point = cell.as_vec2() + 0.2 + 0.6 * Vec2::new(roll(1), roll(2));
        place.distance(point + sway * Vec2::from_angle(angle + TAU * roll(3)))
    });
    distances.sort_by(f32::total_cmp);
    [distances[0], distances[1]]
}
