//! Lamplight's side of the comparisons that `scripts/bench` makes with Godot and with Tiled, and its first start.

use std::process::Command;

use glam::UVec2;

use super::frames::{Frames, WINDOW, lamps_in};
use super::measurement::{Measurement, timed};
use super::town::town;
use crate::export::target;
use crate::model::export::{ExportFormat, ExportTarget};
use crate::model::map::camera::{CameraKey, SavedCamera};
use crate::world::scene::Options;
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::projection::Projection;

const LAMPS: UVec2 = UVec2::new(10, 10);
const RUNS: usize = 3;

/// A town at night, lit by a hundred lamps with shadows. With a folder for pictures, it is also exported there for Godot.
pub fn hundred_lamps(frames: &Frames) -> anyhow::Result<Vec<Measurement>> {
    let mut town = town(128)?;
    let project = &mut town.0.project;
    project.atmospheres.values_mut().for_each(|atmosphere| atmosphere.lit.supersample = false);
    for tileset in project.tilesets.values_mut() {
        tileset.bodies.iter_mut().for_each(|body| body.light = None);
        for (column, row) in Vec::from_iter(tileset.tiles.iter().map(|tile| (tile.column, tile.row))) {
            tileset.tiles.update(column, row, |tile| tile.light = None);
        }
    }
    let map = project.maps.entry(town.1.clone()).or_default();
    let camera = Camera { orbit: Some(Orbit::DS), ..Camera::at(map.settings.area().centre(), 1.0) };
    let (view, mut key) = (Projection::new(camera, WINDOW), CameraKey::default());
    key.set_camera(camera, WINDOW);
    map.settings.cameras.push(SavedCamera {
        name: "Benchmark".into(),
        keys: vec![key],
        ..SavedCamera::default()
    });
    (map.settings.name, map.settings.start.hour) = ("Benchmark".into(), 22.0);
    map.items.lights = lamps_in(&view, LAMPS).map(|lamp| (lamp.id, lamp)).collect();
    if let Some(folder) = frames.pictures {
        let target =
            ExportTarget { map: town.1.clone(), format: ExportFormat::Godot, ..ExportTarget::default() };
        target::write(&town.0, &target, (&folder.join("hundred-lamps"), false), Some(frames.gpu.clone()))?;
    }
    Ok(vec![frames.run("A hundred lamps, 3D", &town, view, &Options::default())?])
}

/// The time of some runs of this program, each after `before`.
fn time_program(
    name: &str,
    before: impl Fn() -> std::io::Result<()>,
    command: &mut Command,
) -> anyhow::Result<Vec<Measurement>> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        before()?;
        let mut output = None;
        times.push(timed(|| output = Some(command.output())));
        let failed = output.transpose()?.filter(|output| !output.status.success());
        if let Some(output) = failed {
            anyhow::bail!("{name}: {}", String::from_utf8_lossy(&output.stderr).trim());
        }
    }
    Ok(vec![Measurement::median(name.into(), times)])
}

/// Runs `fmt` on a town's map that has no line breaks, so that it must be read and written.
pub fn load_and_save() -> anyhow::Result<Vec<Measurement>> {
    let ((mut loaded, name), folder) = (town(1024)?, tempfile::tempdir()?);
    let project = folder.path().join("town");
    loaded.save_as(&project)?;
    let file = project.join(name);
    let one_line = std::fs::read_to_string(&file)?.replace('\n', "");
    let mut command = Command::new(std::env::current_exe()?);
    time_program(
        "Loading and saving 1024x1024",
        || std::fs::write(&file, &one_line),
        command.arg("fmt").arg(&file),
    )
}

/// Draws the sample's art in a new process, with the drivers' shader caches off. It opens no window.
pub fn first_start() -> anyhow::Result<Vec<Measurement>> {
    let folder = tempfile::tempdir()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["render", "--look", "art", "--size", "1280x720", "-o"]).arg(folder.path().join("art.png"));
    command.envs([("MESA_SHADER_CACHE_DISABLE", "true"), ("__GL_SHADER_DISK_CACHE", "0")]);
    time_program("A first start, to the sample's art in a file", || Ok(()), &mut command)
}
