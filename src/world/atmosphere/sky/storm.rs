//! Lightning: a flash and a bolt.

use glam::Vec2;

use super::builder::SkyBuilder;
use super::quad::SkyShape;
use crate::world::seeded_rng::SeededRng;

const COLOR: [f32; 3] = [0.92, 0.95, 1.0];
const FLASH_SECONDS: f32 = 0.08;
const BOLT_SECONDS: f32 = 0.18;
const STEPS: u32 = 25;
/// The widths of the bolt and of a branch, in sheet units. Rift gives them in screen pixels, five to a unit.
const WIDTHS: (f32, f32) = (6.0 / 5.0, 4.0 / 5.0);

pub fn lightning(sky: &mut SkyBuilder) {
    if sky.environment.lightning <= 0.0 {
        return;
    }
    let interval = f64::from(sky.environment.lightning).recip();
    let strike = (sky.moment.seconds / interval).round() as i64;
    let mut rng = SeededRng::new(8, strike);
    // Strike 0 is exactly on time, so that a still of a storm shows one.
    let late = f64::from(rng.roll(-0.15, 0.15)) * f64::from(strike != 0);
    let age = (sky.moment.seconds - (strike as f64 + late) * interval) as f32;
    if !(0.0..BOLT_SECONDS).contains(&age) {
        return;
    }
    sky.add(
        &sky.atmosphere.elements.lightning,
        SkyShape::Glow,
        (sky.size / 2.0, sky.size * 2.0, 0.0),
        COLOR,
        0.25 * (1.0 - age / FLASH_SECONDS),
    );
    let alpha = 0.9 * (1.0 - age / BOLT_SECONDS);
    let drop = sky.size.y / STEPS as f32;
    let mut tip = Vec2::new(rng.roll(0.2, 0.8) * sky.size.x, 0.0);
    let mut branches = 0;
    for _ in 0..STEPS {
        tip = segment(sky, tip, Vec2::new(rng.roll(-10.0, 10.0), drop), WIDTHS.0, alpha);
        if branches < 3 && rng.roll(0.0, 1.0) < 0.15 {
            branches += 1;
            let lean = rng.roll(-1.0, 1.0).signum() * drop * 30_f32.to_radians().tan();
            (0..rng.roll(4.0, 9.0) as u32).fold(tip, |from, _| {
                segment(sky, from, Vec2::new(lean + rng.roll(-4.0, 4.0), drop), WIDTHS.1, 0.6 * alpha)
            });
        }
    }
}

/// Adds one segment of a bolt, and returns its far end.
fn segment(sky: &mut SkyBuilder, from: Vec2, step: Vec2, width: f32, alpha: f32) -> Vec2 {
    sky.add(
        &sky.atmosphere.elements.lightning,
        SkyShape::Solid,
        (from + step / 2.0, Vec2::new(step.length(), width), step.to_angle()),
        COLOR,
        alpha,
    );
    from + step
}
