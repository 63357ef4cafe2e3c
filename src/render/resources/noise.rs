//! The tiling noise texture that shapes fog, clouds, gusts, puddles and snow.

use glam::Vec2;

use crate::model::atmosphere::curve::smooth;
use crate::render::gpu::layouts::constants::NOISE_SIDE;
use crate::world::atmosphere::weather_params::NOISE_CELLS;
use crate::world::seeded_rng::SeededRng;

/// The noise's texels, row by row. Red and green have four octaves, blue has two, and alpha is white noise. Each
/// channel is uniformly distributed, so a threshold of 0.3 leaves 30% of the texels below it.
pub fn texels() -> Vec<[u8; 4]> {
    let channels = [(0, 4), (1, 4), (2, 2)].map(|(seed, octaves)| equalized(&summed(seed, octaves)));
    let mut rng = SeededRng::new(3, 0);
    (0..channels[0].len())
        .map(|place| [channels[0][place], channels[1][place], channels[2][place], rng.roll(0.0, 256.0) as u8])
        .collect()
}

fn summed(seed: u64, octaves: u32) -> Vec<f32> {
    let mut sum = vec![0.0; (NOISE_SIDE * NOISE_SIDE) as usize];
    for octave in 0..octaves {
        let count = NOISE_CELLS << octave;
        let mut rng = SeededRng::new(seed, octave.into());
        let slopes: Vec<Vec2> = (0..count * count).map(|_| Vec2::from_angle(rng.angle())).collect();
        for (place, value) in (0..).zip(&mut sum) {
            // The octaves are offset from each other, so that they are not all 0 at the same points.
            let at = glam::UVec2::new(place % NOISE_SIDE, place / NOISE_SIDE).as_vec2() * count as f32
                / NOISE_SIDE as f32
                + 0.37 * octave as f32;
            let from = |x: u32, y: u32| {
                let corner = at.as_uvec2() + glam::UVec2::new(x, y);
                slopes[(corner.y % count * count + corner.x % count) as usize].dot(at - corner.as_vec2())
            };
            let share = at.fract().map(smooth);
            let [top, bottom] = [0, 1].map(|y| from(0, y) + (from(1, y) - from(0, y)) * share.x);
            *value += (top + (bottom - top) * share.y) * 0.5_f32.powi(octave as i32);
        }
    }
    sum
}

/// Replaces each value by its rank among all the values, from 0 to 255.
fn equalized(values: &[f32]) -> Vec<u8> {
    let mut sorted: Vec<f32> = values.iter().step_by(7).copied().collect();
    sorted.sort_by(f32::total_cmp);
    let steps: Vec<f32> = (1..256).map(|step| sorted[step * sorted.len() / 256]).collect();
    values.iter().map(|value| steps.partition_point(|step| step <= value) as u8).collect()
}
