//! Bakes the light of a 2D level.

use image::RgbaImage;

use crate::export::bake::plain_options;
use crate::export::scene::source::SceneSource;
use crate::format::progress;
use crate::format::storage::bundle::Bundle;
use crate::model::atmosphere::curve::DAY_HOURS;
use crate::model::space::WorldRect;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::scene::{self, DebugView, Options, Quality, ViewParams};
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

/// The most pixels of a light map, on a GPU and on a software driver. A larger map's light is baked smaller.
const MOST_PIXELS: [f32; 2] = [2048.0 * 2048.0, 1280.0 * 1024.0];

pub struct LightMaps {
    /// What the pictures cover, in pixels of the map.
    pub area: WorldRect,
    /// Each hour with its picture, in order. A picture holds half the light, gamma-encoded.
    pub pictures: Vec<(f32, RgbaImage)>,
}

pub fn bake(
    renderer: &mut Renderer,
    source: &mut SceneSource,
    hours: &[f32],
    bundle: &mut Bundle,
) -> anyhow::Result<LightMaps> {
    let (project, map) = (source.query.project, source.query.map);
    let start = Moment::start_of(map);
    let mut hours = Vec::from_iter(hours.iter().map(|hour| hour.rem_euclid(DAY_HOURS)));
    hours.extend(hours.is_empty().then_some(start.hour));
    hours.sort_by(f32::total_cmp);
    hours.dedup();

    let canvas = scene::canvas(&map.settings);
    let is_software = renderer.gpu.is_software();
    let fitting = (canvas.size().element_product() / MOST_PIXELS[usize::from(is_software)]).sqrt();
    let step = fitting.max(canvas.size().max_element() / 8192.0).ceil().max(1.0);
    if step > 1.0 {
        let advice = if is_software { ". With a GPU it is baked finer" } else { "" };
        bundle.note(format!(
            "the 2D light of \"{}\" has one pixel for each {step}x{step} of the map's{advice}",
            map.settings.name
        ));
    }
    let size = (canvas.size() / step).ceil();
    let area = WorldRect::new(canvas.min, size * step);
    let projection = Projection::new(Camera::at(area.centre(), step.recip().into()), size.as_uvec2());
    // At this size, the softness that full quality buys is finer than a pixel.
    let quality = if step >= 4.0 { Quality::Draft } else { Quality::Full };
    let options = Options { debug: Some(DebugView::LightMap), quality, ..plain_options() };
    let mut view = MapView::new(project, map, &mut source.cache);
    let mut pictures = Vec::new();
    progress::begin("Baking the 2D light", || hours.len());
    for hour in hours {
        let (picture, notes) = view.capture(
            renderer,
            &ViewParams {
                projection,
                moment: &Moment { hour, ..start.clone() },
                actors: &[],
                options: &options,
            },
        )?;
        notes.into_iter().for_each(|note| bundle.note(note));
        pictures.push((hour, picture));
        progress::advance(1)?;
    }
    Ok(LightMaps { area, pictures })
}
