//! The benchmarks of changing the sample while its clock is paused, through the public API.

use super::frames::{Frames, WINDOW};
use super::measurement::{Measurement, timed};
use crate::model::items::light;
use crate::render::capture::picture_texture;
use crate::{Camera, Level, Light, Quality, Renderer};

/// The frames of each gesture.
const STEPS: i32 = 24;

/// Each step is an edit and its frame, until the driver has finished. The gestures cross the middle of the view.
pub fn paused(frames: &Frames) -> anyhow::Result<Vec<Measurement>> {
    let (gpu, mut level) = (&frames.gpu, Level::sample()?);
    level.set_quality(Quality::Draft);
    let [x, y, scale] = level.map().settings.start.view.unwrap_or([0.0, 0.0, 1.0]);

    let (mut renderer, target) = (Renderer::new(&gpu.device, &gpu.queue), picture_texture(gpu, WINDOW));
    let mut gesture =
        |name: &str, pan: [f64; 2], edit: &mut dyn FnMut(&mut Level, i32) -> Result<(), crate::Error>| {
            let mut times = Vec::new();
            for step in -STEPS / 2..STEPS / 2 {
                let centre = glam::DVec2::new(x.into(), y.into()) + glam::DVec2::from(pan) * f64::from(step);
                let camera = Camera::new(centre.into(), scale.into());
                let mut edited = Ok(());
                times.push(timed(|| {
                    edited = edit(&mut level, step);
                    renderer.draw(&mut level, &camera, &target);
                    _ = gpu.device.poll(wgpu::PollType::wait_indefinitely());
                }));
                edited?;
            }
            frames.keep_picture(name, &target)?;
            anyhow::Ok(Measurement::median(format!("The sample, paused: {name}"), times))
        };
    let paint = |layer: &'static str, tile: (&'static str, [u16; 2]), south: i32| {
        move |level: &mut Level, step: i32| {
            let [column, row] = level.cell_at([x, y]);
            level.set_tile(level.layer_named(layer)?, [column + step, row + south], Some(tile))
        }
    };
    let mut lamp = None;
    Ok(vec![
        gesture("painting ground", [0.0; 2], &mut paint("Paving", ("Land", [1, 0]), 2))?,
        gesture("painting a wall", [0.0; 2], &mut paint("Things", ("Village", [9, 11]), 6))?,
        gesture("dragging a lamp", [0.0; 2], &mut |level, step| {
            lamp.take().map(|id| level.remove_light(id)).transpose()?;
            lamp = Some(
                level.place_light(Light::new([x + 16.0 * step as f32, y], light::Light::default().radius))?,
            );
            Ok(())
        })?,
        gesture("panning", [7.0, 3.0], &mut |_, _| Ok(()))?,
    ])
}
