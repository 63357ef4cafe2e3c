//! The benchmarks of a game's own work, through the public API: a crowd of overlay sprites, and changing one tile.

use glam::UVec2;

use super::measurement::{Measurement, timed};
use super::town::BODIES;
use super::town::{GROUND, town};
use crate::render::capture::picture_texture;
use crate::render::gpu::device::Gpu;
use crate::runtime::camera::Camera;
use crate::runtime::level::Level;
use crate::runtime::renderer::state::Renderer;
use crate::runtime::sprites::overlay::Overlay;
use crate::runtime::sprites::sprite::Sprite;
use crate::runtime::target::Target;
use crate::world::budgets::Budgets;
use crate::world::compose::compose;

const SPRITES: usize = 100_000;
const FRAMES: usize = 41;

pub fn sprites(gpu: &Gpu) -> anyhow::Result<Vec<Measurement>> {
    let texture = picture_texture(gpu, UVec2::new(1920, 1080));
    let target = Target { background: Some([0.0, 0.0, 0.0, 1.0]), ..Target::new(&texture) };
    let mut overlay = Overlay::new();
    let image = overlay.images().add([16, 16], vec![200; 4 * 16 * 16])?;
    let mut random = fastrand::Rng::with_seed(1);
    let places =
        Vec::from_iter((0..SPRITES).map(|_| [1.0 + 1900.0 * random.f32(), 1.0 + 1060.0 * random.f32()]));
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue).with_budgets(Budgets::SPRITES_ONLY);
    let mut measurements = Vec::new();
    let mut unfinished = None;
    for (what, is_sorted) in [("", false), (", sorted by y", true)] {
        let mut frame = |waits: bool| {
            let adding = timed(|| {
                for place in &places {
                    overlay.add_sprite(Sprite {
                        sort_key: if is_sorted { place[1] } else { 0.0 },
                        ..Sprite::new(image, *place)
                    });
                }
            });
            let drawing = timed(|| {
                _ = renderer.draw_overlay(&mut overlay, &target);
                let last = unfinished.replace(gpu.queue.submit([]));
                _ = gpu
                    .device
                    .poll(wgpu::PollType::Wait { submission_index: last.filter(|_| !waits), timeout: None });
            });
            (adding, adding + drawing)
        };
        // As with a window, the CPU may be one frame ahead of the GPU.
        let (adding, paced): (Vec<_>, Vec<_>) = (0..FRAMES).map(|_| frame(false)).unzip();
        let alone = Vec::from_iter((0..FRAMES).map(|_| frame(true).1));
        anyhow::ensure!(
            renderer.statistics().overlay_drawn == SPRITES,
            "a benchmark's sprites were not all drawn"
        );
        measurements.push(Measurement::median(format!("100,000 overlay sprites{what}"), paced));
        measurements.push(Measurement::median("    of which adding them".into(), adding));
        measurements
            .push(Measurement::median("    one frame alone, until the GPU has finished".into(), alone));
    }
    Ok(measurements)
}

pub fn set_tile() -> anyhow::Result<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for side in [64, 4096] {
        let (loaded, name) = town(side)?;

        let mut level = Level::new(loaded, name);
        let projection = Camera::new([512.0; 2], 2.0).projection(UVec2::new(1280, 720));
        let frame = |level: &mut Level| {
            timed(|| {
                level.with_frame(projection, |view, params| {
                    drop(compose(view.cache, view.project, view.map, params))
                })
            })
        };
        frame(&mut level);
        for (what, layer, tileset, tile) in
            [("ground", GROUND.0, "Land", [0, 0]), ("wall", BODIES.0, "Village", [9, 11])]
        {
            let (mut calls, mut extras) = (Vec::new(), Vec::new());
            for step in 0..400 {
                let cell = [16 + step % 32, 24 + step / 32];
                let is_there = level.tile(layer, cell).is_some_and(|old| old.place == tile);
                let new = if is_there { ("Land", [1, 0]) } else { (tileset, tile) };
                let mut changed = Ok(());
                calls.push(timed(|| changed = level.set_tile(layer, cell, Some(new))));
                changed?;
                let [next, unchanged] = [(); 2].map(|()| frame(&mut level));
                extras.push(next.saturating_sub(unchanged));
            }
            measurements
                .push(Measurement::median(format!("A game sets one {what} tile, {side}x{side}"), calls));
            measurements.push(Measurement::median("    and the next frame takes longer by".into(), extras));
        }
    }
    Ok(measurements)
}
