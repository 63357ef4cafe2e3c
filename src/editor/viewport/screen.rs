//! The texture that the renderer draws the map into. It is drawn again only when the picture would change.

use super::canvas::Canvas;
use crate::editor::live_picture::LivePicture;
use crate::editor::studio::Studio;
use crate::editor::theme;
use crate::render::renderer::Subject;
use crate::render::statistics::Statistics;
use crate::world::atmosphere::moment::Moment;
use crate::world::scene::{Options, Scene, ViewParams};
use crate::world::simulation::actor::ActorInstance;
use crate::world::simulation::walk::Walk;
use crate::world::view::projection::Projection;

/// Everything that the picture depends on.
#[derive(PartialEq)]
struct Inputs {
    map: String,
    revision: u64,
    projection: Projection,
    moment: Moment,
    options: Options,
    walkers: Option<Vec<ActorInstance>>,
    is_timed: bool,
}

/// A viewport's picture.
#[derive(Default)]
pub struct Screen {
    pub picture: LivePicture,
    /// How many times it has been drawn.
    pub frames: u64,
    pub statistics: Statistics,
    /// Its last frame left chunks for the next.
    pub is_filling: bool,
    drawn: Option<Inputs>,
    /// What the cursor picks in. During a gesture it stays as it was, so that ground which rises under
    /// the brush does not move the brush.
    pub scene: Option<Scene>,
    /// The last frame's scene, until the gesture ends.
    newer: Option<Scene>,
}

impl Screen {
    pub fn forget(&mut self) {
        (self.drawn, self.scene, self.newer) = (None, None, None);
    }
}

pub fn show(canvas: &Canvas, studio: &mut Studio, index: usize) {
    let Studio { session, renderer, gpu, cache, .. } = studio;
    let screen = &mut studio.viewports[index].screen;
    let texture = screen.picture.sized(gpu, &renderer.gpu, canvas.projection.size);
    let inputs = Inputs {
        options: studio.options.clone(),
        map: session.map_name().into(),
        revision: session.workspace.revision(),
        projection: canvas.projection,
        moment: studio.clock.moment.clone(),
        is_timed: studio.times_frames,
        walkers: studio.walk.as_ref().map(Walk::actors),
    };
    if screen.drawn.as_ref() != Some(&inputs) {
        let actors = inputs.walkers.clone().unwrap_or_else(|| ActorInstance::placed(session.map()));
        let params = ViewParams {
            projection: inputs.projection,
            moment: &inputs.moment,
            actors: &actors,
            options: &inputs.options,
        };
        renderer.times_passes = inputs.is_timed;
        let scene = cache.streaming(|cache| {
            renderer.draw(
                &mut Subject { project: session.project(), map: session.map(), cache },
                &params,
                texture,
            )
        });
        (renderer.times_passes, screen.statistics) = (false, renderer.statistics.clone());
        screen.is_filling = scene.is_partial;
        if scene.is_partial {
            canvas.painter.ctx().request_repaint();
        }
        (screen.drawn, screen.frames) = ((!scene.is_partial).then_some(inputs), screen.frames + 1);
        screen.newer = Some(scene);
    }
    if !studio.toolbox.is_busy() {
        screen.scene = screen.newer.take().or(screen.scene.take());
    }
    screen.picture.paint(&canvas.painter, canvas.rect);
    if let Some(scene) = screen.scene.as_ref().filter(|scene| !scene.notes.is_empty()) {
        canvas.caption(
            canvas.rect.left_top() + egui::vec2(8.0, 8.0),
            egui::Align2::LEFT_TOP,
            &scene.notes.join("\n"),
            theme::WARNING,
        );
    }
}
