//! Drawing into a game's texture.

use web_time::Instant;

use foldhash::HashMap;
use glam::UVec2;
use glam::Vec4;

use super::state::Renderer;
use crate::model::art::image::Cutout;
use crate::model::color::to_linear;
use crate::render::capture::picture_texture;
use crate::render::gpu::device::texture_size;
use crate::render::gpu::render_pass::Load;
use crate::render::overlay::{Destination, OverlayStatistics};
use crate::runtime::camera::Camera;
use crate::runtime::error::Error;
use crate::runtime::level::Level;
use crate::runtime::sprites::overlay::Overlay;
use crate::runtime::target::Target;

impl Renderer {
    /// Fills a 2D colour texture that has one level and the usage `RENDER_ATTACHMENT`.
    ///
    /// The texture ends up with sRGB bytes, whether or not its format is an sRGB one. If nothing can be drawn, the reason
    /// is among the [warnings](Self::warnings).
    pub fn draw(&mut self, level: &mut Level, camera: &Camera, target: &wgpu::Texture) {
        if let Err(error) = self.draw_into(level, camera, &Target::new(target)) {
            self.begin_report(false, vec![error.to_string()]);
        }
    }

    /// Draws a level and its overlay into a target, which may be a part of a texture and may take the depth.
    ///
    /// To draw passes of your own between the two, keep an [`Overlay`] of your own, and draw that last.
    pub fn draw_into(&mut self, level: &mut Level, camera: &Camera, target: &Target) -> Result<(), Error> {
        let drawn = self.draw_level(level, camera, target);
        level.end_frame();
        drawn
    }

    fn draw_level(&mut self, level: &mut Level, camera: &Camera, target: &Target) -> Result<(), Error> {
        let (corner, size) = target.checked()?;
        let is_part = size != texture_size(target.texture);
        self.part.take_if(|part| texture_size(part) != size);
        let part = is_part.then(|| self.part.get_or_insert_with(|| picture_texture(&self.gpu, size)).clone());
        let (projection, budgets, inner) = (camera.projection(size), self.budgets, self.for_levels()?);
        let mut scene = level.with_frame_in(projection, budgets, |map_view, params| {
            map_view.items.is_in_play = true;
            map_view.draw(inner, params, part.as_ref().unwrap_or(target.texture))
        });
        let positions =
            (target.depth.is_some() && scene.is_lit()).then(|| inner.target("positions").cloned()).flatten();
        match (target.depth, positions) {
            (Some(depth), Some(positions)) => {
                self.depth.write(&self.gpu, (&positions, scene.upscale), &projection, depth, corner)
            }
            (Some(_), None) => {
                scene.add_note("only the lit look has depth, so the depth texture is left as it was".into())
            }
            (None, _) => {}
        }
        self.begin_report(true, scene.notes);
        let tiles = level.overlay_art();
        self.prepare_overlay(&mut level.overlay, &tiles, size, part.as_ref());
        self.overlays.draw(
            &self.gpu,
            &Destination { texture: target.texture, corner, size, origin: UVec2::ZERO, load: Load::Load },
        );
        Ok(())
    }

    /// Draws an overlay with no level, and empties it. The target's depth is left alone.
    pub fn draw_overlay(&mut self, overlay: &mut Overlay, target: &Target) -> Result<(), Error> {
        let (corner, size) = target.checked().inspect_err(|_| overlay.end_frame())?;
        self.begin_report(false, Vec::new());
        let is_whole = size == texture_size(target.texture);
        let load = match target.background {
            Some(color) if is_whole => Load::Clear(clear_color(color, target.texture.format())),
            background => {
                background.inspect(|color| overlay.add_background(size, *color));
                Load::Load
            }
        };
        self.prepare_overlay(overlay, &HashMap::default(), size, None);
        self.overlays.draw(
            &self.gpu,
            &Destination { texture: target.texture, corner, size, origin: UVec2::ZERO, load },
        );
        overlay.end_frame();
        Ok(())
    }

    /// Uploads an overlay for a picture of `size`, and adds it to the report. `tiles` has the art of its tiles.
    pub(super) fn prepare_overlay(
        &mut self,
        overlay: &mut Overlay,
        tiles: &HashMap<u32, Cutout>,
        size: UVec2,
        backdrop: Option<&wgpu::Texture>,
    ) {
        let start = Instant::now();
        self.warnings.extend(overlay.finish(size, self.budgets.overlay_sprites as usize));
        let source = (&overlay.list, |number| overlay.texture(number, tiles));
        let OverlayStatistics { added, drawn, draws, uploaded, memory } =
            self.overlays.prepare(&self.gpu, source, (size, backdrop), &self.budgets, &mut self.warnings);
        self.warnings.dedup();
        let total = &mut self.statistics;
        (total.overlay_drawn, total.overlay_culled, total.overlay_uploaded) =
            (drawn, added - drawn, uploaded);
        total.draw_calls += draws;
        total.memory += memory;
        total.cpu_milliseconds += start.elapsed().as_secs_f64() * 1e3;
    }
}

/// A gamma-encoded colour with straight alpha, as a target of `format` is cleared to it.
fn clear_color(color: [f32; 4], format: wgpu::TextureFormat) -> wgpu::Color {
    let color = Some(Vec4::from(color)).filter(|color| color.is_finite()).unwrap_or_default().saturate();
    let stored = if format.is_srgb() { to_linear(color.truncate()) } else { color.truncate() };
    let [r, g, b, a] = (stored * color.w).extend(color.w).as_dvec4().into();
    wgpu::Color { r, g, b, a }
}
