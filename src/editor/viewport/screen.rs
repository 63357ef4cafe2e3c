//! The texture that the renderer draws the map into. The map is redrawn only when the picture would change.

use crate::model::atmosphere::Look;
use egui::Align2;
use egui::vec2;
use std::time::Duration;

use super::gizmos::canvas::Canvas;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::live_picture::LivePicture;
use crate::editor::widgets::theme;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::space::CellRect;
use crate::render::statistics::Statistics;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::neighbours::joined::JoinedMap;
use crate::world::scene::{Options, Scene, ViewParams};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::projection::Projection;

/// How often the editor asks whether the lit look has been compiled.
const COMPILER_POLL: Duration = Duration::from_millis(100);

/// Everything that the picture depends on.
#[derive(Clone, PartialEq)]
pub(super) struct FrameInputs {
    pub map: String,
    pub revision: u64,
    /// The name of the atmosphere that stands in for the map's own, if one does.
    pub atmosphere: Option<String>,
    pub projection: Projection,
    pub moment: Moment,
    pub options: Options,
    pub walkers: Option<Vec<ActorInstance>>,
    pub is_timed: bool,
    /// The bounds of the map with the neighbours that are shown.
    pub bounds: CellRect,
}

impl FrameInputs {
    pub fn actors(&self, map: &Map) -> Vec<ActorInstance> {
        self.walkers.clone().unwrap_or_else(|| ActorInstance::placed(map))
    }
}

/// A viewport's picture.
#[derive(Default)]
pub struct Screen {
    pub picture: LivePicture,
    /// The number of times that the picture has been rendered.
    pub frames: u64,
    pub statistics: Statistics,
    /// Whether the last render was partial, with chunks left for the next frame.
    pub is_partial: bool,
    drawn: Option<FrameInputs>,
    /// Whether the art stands in for the lit look, which is being compiled. `stand_in` has the inputs that it was drawn from.
    awaits_lights: bool,
    stand_in: Option<FrameInputs>,
    /// The scene that cursor picking uses. The scene is frozen during a gesture, so that ground which
    /// rises under the brush does not move the brush.
    pub scene: Option<Scene>,
    /// The latest rendered scene, which replaces `scene` once no gesture is in progress.
    newer: Option<Scene>,
}

impl Screen {
    pub fn invalidate(&mut self) {
        (self.drawn, self.stand_in, self.scene, self.newer) = (None, None, None, None);
    }

    pub(super) fn shows(&self, inputs: &FrameInputs) -> bool {
        self.drawn.as_ref() == Some(inputs)
    }

    /// Renders the picture again, unless it was last rendered from the same inputs.
    pub(super) fn render(
        &mut self,
        inputs: FrameInputs,
        project: &Project,
        joined: &mut JoinedMap,
        graphics: &mut Graphics,
    ) {
        let Graphics { renderer, egui, warm_up } = graphics;
        let texture = self.picture.sized(egui, &renderer.gpu, inputs.projection.size);
        if self.drawn.as_ref() == Some(&inputs) {
            return;
        }
        let own = &project.maps[&inputs.map];
        let actors = inputs.actors(own);
        let params = ViewParams {
            projection: inputs.projection,
            moment: &inputs.moment,
            actors: &actors,
            options: &inputs.options,
        };
        let (map, cache) = joined.with_cache(own);
        let is_lit = params.options.look.unwrap_or(project.atmosphere_of(map).look) == Look::Lit;
        let lit_scene = || {
            cache.streaming(|cache| {
                (MapView::new(project, map, cache).compose(&params), cache.registry.copy_of_pictures())
            })
        };
        self.awaits_lights = is_lit && !warm_up.advance(lit_scene);
        if self.awaits_lights
            && self.stand_in.replace(inputs.clone()).as_ref() == Some(&inputs)
            && !self.is_partial
        {
            return;
        }
        let art = Options {
            look: Some(Look::Art),
            objects: true,
            models: false,
            debug: None,
            ..inputs.options.clone()
        };
        let params = if self.awaits_lights { ViewParams { options: &art, ..params } } else { params };
        renderer.times_passes = inputs.is_timed;
        let scene =
            cache.streaming(|cache| MapView::new(project, map, cache).draw(renderer, &params, texture));
        renderer.times_passes = false;
        self.statistics = renderer.statistics.clone();
        self.is_partial = scene.is_partial;
        self.drawn = (!scene.is_partial && !self.awaits_lights).then_some(inputs);
        self.frames += 1;
        self.newer = Some(scene);
    }

    /// Paints the picture, with the renderer's notes about anything that was left out.
    pub(super) fn show(&mut self, canvas: &Canvas, is_in_gesture: bool) {
        if self.drawn.is_none() {
            canvas.painter.ctx().request_repaint_after(if self.awaits_lights && !self.is_partial {
                COMPILER_POLL
            } else {
                Duration::ZERO
            });
        }
        if !is_in_gesture {
            self.scene = self.newer.take().or(self.scene.take());
        }
        self.picture.paint(&canvas.painter, canvas.rect);
        if self.awaits_lights {
            canvas.caption(
                canvas.rect.center_top() + vec2(0.0, 8.0),
                Align2::CENTER_TOP,
                "Preparing the lights…",
                theme::TEXT,
            );
        }
        if let Some(scene) = self.scene.as_ref().filter(|scene| !scene.notes.is_empty()) {
            canvas.caption(
                canvas.rect.left_top() + vec2(8.0, 8.0),
                Align2::LEFT_TOP,
                &scene.notes.join("\n"),
                theme::WARNING,
            );
        }
    }
}
