//! COMPAT: forwarders for callers that have not moved to `runtime::map_view` yet.

use crate::model::map::Map;
use crate::model::project::Project;
use crate::runtime::map_view::MapView;
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{Scene, ViewParams};

pub struct Subject<'a> {
    pub project: &'a Project,
    pub map: &'a Map,
    pub cache: &'a mut MapCache,
}

impl Subject<'_> {
    fn view(&mut self) -> MapView<'_> {
        MapView::new(self.project, self.map, self.cache)
    }
}

impl super::renderer::Renderer {
    pub fn draw(&mut self, subject: &mut Subject, params: &ViewParams, target: &wgpu::Texture) -> Scene {
        subject.view().draw(self, params, target)
    }
}

#[cfg(feature = "editor")]
impl crate::export::sequence::series::View {
    pub fn picture(
        &self,
        renderer: &mut super::renderer::Renderer,
        subject: &mut Subject,
        moment: &crate::world::atmosphere::moment::Moment,
    ) -> Result<image::RgbaImage, super::gpu::GpuError> {
        self.capture(renderer, &mut subject.view(), moment)
    }
}

#[cfg(feature = "editor")]
impl crate::export::sequence::SequenceExport {
    pub fn write(
        &self,
        renderer: &mut super::renderer::Renderer,
        subject: &mut Subject,
        path: &std::path::Path,
    ) -> anyhow::Result<()> {
        self.run(renderer, &mut subject.view(), path)
    }
}
