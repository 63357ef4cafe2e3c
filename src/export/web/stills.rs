//! The pictures that a browser with no WebGPU shows instead of the level.

use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::{RgbImage, RgbaImage};

use crate::format::loaded_project::LoadedProject;
use crate::format::progress;
use crate::render::gpu::Gpu;
use crate::runtime::camera::Angle;
use crate::runtime::level::Level;
use crate::runtime::renderer::state::Renderer;

const SIZE: [u32; 2] = [800, 450];
const JPEG_QUALITY: u8 = 82;
/// Each picture's caption, its hour, and its angle in 3D.
const VIEWS: [(&str, f32, Option<Angle>); 3] =
    [("Noon", 12.0, None), ("Dusk, in the 3D view", 19.0, Some(Angle::DS)), ("Night", 23.0, None)];

/// Captions and JPEG files of the place where the player starts.
pub fn render(loaded: LoadedProject, map: &str, gpu: &Gpu) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
    let mut level = Level::new(loaded, map.into());
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
    let mut camera = level.fit(SIZE);
    level.follow(&mut camera, level.player().position.map(f64::from), f32::INFINITY, SIZE);
    let mut stills = Vec::new();
    for (caption, hour, angle) in progress::each("Drawing pictures", VIEWS) {
        level.set_hour(hour);
        camera.angle = angle;
        let picture = renderer.capture(&mut level, &camera, SIZE)?;
        let pixels: RgbImage =
            RgbaImage::from_raw(SIZE[0], SIZE[1], picture.rgba).unwrap_or_default().convert();
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&pixels)?;
        stills.push((caption.into(), jpeg));
    }
    Ok(stills)
}
