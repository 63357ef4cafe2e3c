//! The benchmark of exporting a town for 3D engines.

use super::frames::SCREEN;
use crate::model::map::Map;
use crate::model::map::camera::{CameraKey, SavedCamera};
use crate::world::view::camera::{Camera, Orbit};
use std::path::Path;
use std::time::Instant;

use super::measurement::Measurement;
use super::town::town;
use crate::model::export::{ExportFormat, ExportTarget};
use crate::render::gpu::Gpu;

const SIDE: u32 = 256;

/// Times each export into an empty folder. With a folder to `keep` them in, they are written there.
pub fn export(gpu: &Gpu, keep: Option<&Path>) -> anyhow::Result<Vec<Measurement>> {
    let ((mut loaded, map), scratch) = (town(SIDE)?, tempfile::tempdir()?);
    if let Some(Map { settings, .. }) = loaded.project.maps.get_mut(&map) {
        let mut key = CameraKey::default();
        key.set_camera(Camera::fitting(settings.area(), SCREEN, Some(Orbit::DS)), SCREEN);
        settings.cameras.push(SavedCamera {
            name: "Whole town".into(),
            keys: vec![key],
            ..SavedCamera::default()
        });
        settings.name = "Benchmark".into();
    }
    let measure = |format: ExportFormat| {
        let target = ExportTarget { map: map.clone(), format, ..ExportTarget::default() };
        let folder = keep.unwrap_or(scratch.path()).join(format.name());
        let start = Instant::now();
        crate::export::target::write(&loaded, &target, (&folder, false), Some(gpu.clone()))?;
        Ok(Measurement::median(format!("Export {SIDE}x{SIDE} for {}", format.title()), vec![start.elapsed()]))
    };
    [ExportFormat::Gltf, ExportFormat::Godot].into_iter().map(measure).collect()
}
