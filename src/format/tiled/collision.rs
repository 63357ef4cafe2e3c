//! Decides whether a tile's collision shapes make the whole tile block walkers.

use glam::Vec2;

use crate::model::items::object::Object;

/// A tile is sampled at this many points along each side.
const SAMPLES_PER_SIDE: usize = 8;

/// Whether collision shapes cover at least a quarter of a tile of the given size in pixels.
pub fn is_blocked(shapes: &[Object], [width, height]: [u32; 2]) -> bool {
    const SAMPLES: usize = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE;
    let size = Vec2::new(width as f32, height as f32);
    let samples = (0..SAMPLES).map(|index| {
        let square = Vec2::new((index % SAMPLES_PER_SIDE) as f32, (index / SAMPLES_PER_SIDE) as f32);
        (square + 0.5) * size / SAMPLES_PER_SIDE as f32
    });
    let is_covered = |point: &Vec2| shapes.iter().any(|shape| shape.hit_test((*point).into(), 0.0));
    !shapes.is_empty() && samples.filter(is_covered).count() >= SAMPLES / 4
}
