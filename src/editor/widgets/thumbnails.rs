//! Small lit pictures of whole maps, which are drawn again after an edit.

use std::collections::HashMap;

use egui::{ColorImage, TextureHandle, TextureOptions};
use glam::UVec2;

use crate::model::change::{ChangeSet, Document, Part};
use crate::model::project::Project;
use crate::render::capture::{picture_texture, read_back};
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{Options, Quality, ViewParams};
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

/// The longer side of a thumbnail is a power of two in this range, in pixels.
const SIDES: (u32, u32) = (128, 1024);
/// Thumbnails that are out of view are dropped when all of them together have more pixels than this.
const MOST_PIXELS: usize = 32 << 20;

struct Thumbnail {
    /// The picture, unless the map could not be read or drawn.
    texture: Option<TextureHandle>,
    /// The longer side that the picture was drawn for. It is 0 once the map has been edited.
    side: u32,
}

/// The thumbnails of a project's maps, by file.
#[derive(Default)]
pub struct Thumbnails {
    all: HashMap<String, Thumbnail>,
    /// The art of the maps drawn so far, which the next map is likely to share.
    registry: SpriteRegistry,
}

impl Thumbnails {
    /// Marks the thumbnails that edits have made stale. They are shown until they have been drawn again.
    pub fn apply(&mut self, changes: &ChangeSet) {
        let mut are_all_stale = false;
        for change in changes.keys() {
            match change {
                (Document::Map(name), _) => self.all.get_mut(name).into_iter().for_each(|own| own.side = 0),
                (Document::Project, Part::Settings) => {}
                _ => are_all_stale = true,
            }
        }
        if are_all_stale {
            self.all.values_mut().for_each(|own| own.side = 0);
            self.registry = SpriteRegistry::default();
        }
    }

    pub fn texture(&self, name: &str) -> Option<&TextureHandle> {
        self.all.get(name)?.texture.as_ref()
    }

    /// The side to draw a thumbnail with, if the present one is stale or too coarse to cover `pixels`.
    pub fn wanted_side(&self, name: &str, pixels: f32) -> Option<u32> {
        let side = (pixels as u32).clamp(SIDES.0, SIDES.1).next_power_of_two();
        self.all.get(name).is_none_or(|own| own.side < side).then_some(side)
    }

    /// Draws a map at its own starting hour and in its own look.
    pub fn draw(
        &mut self,
        context: &egui::Context,
        renderer: &mut Renderer,
        project: &Project,
        name: &str,
        side: u32,
    ) {
        let texture = project.maps.get(name).and_then(|map| {
            let area = map.settings.area();
            let size = (area.size() * (side as f32 / area.size().max_element()).min(1.0))
                .round()
                .as_uvec2()
                .max(UVec2::ONE);
            let options = Options {
                quality: Quality::Draft,
                particles: false,
                parallax: false,
                objects: true,
                ..Options::default()
            };
            let params = ViewParams {
                projection: Projection::new(Camera::fitting(area, size, None), size),
                moment: &Moment::start_of(map).settled(),
                actors: &[],
                options: &options,
            };
            let mut cache = MapCache::default();
            cache.registry = std::mem::take(&mut self.registry);
            let target = picture_texture(&renderer.gpu, size);
            MapView::new(project, map, &mut cache).draw(renderer, &params, &target);
            self.registry = Some(cache.registry).filter(|own| !own.is_mostly_retired()).unwrap_or_default();
            let picture = read_back(&renderer.gpu, &target).ok()?;
            let picture = ColorImage::from_rgba_unmultiplied([size.x as usize, size.y as usize], &picture);
            Some(context.load_texture("thumbnail", picture, TextureOptions::LINEAR))
        });
        self.all.insert(name.into(), Thumbnail { texture, side });
    }

    /// Frees the thumbnails that are not `shown`, if they take too much memory.
    pub fn trim(&mut self, is_shown: impl Fn(&str) -> bool) {
        let pixels = self
            .all
            .values()
            .filter_map(|own| own.texture.as_ref())
            .map(|texture| texture.size()[0] * texture.size()[1]);
        if pixels.sum::<usize>() > MOST_PIXELS {
            self.all.retain(|name, _| is_shown(name));
        }
    }
}
