//! The view settings for the active map, which both viewports share.

use super::advice;
use super::clock::Clock;
use super::gizmos::canvas::Canvas;
use super::gizmos::conflicts::Conflicts;
use super::judging::light_report;
use super::judging::preview::Comparison;
use super::judging::probe::LightProbe;
use super::pane::Viewport;
use super::screen::FrameInputs;
use crate::edit::session::EditSession;
use crate::edit::toolbox::tool::Overlay;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::thumbnails::Thumbnails;
use crate::model::items::mood::Mood;
use crate::model::space::CellPos;
use crate::model::space::CellRect;
use crate::runtime::map_view::MapView;
use crate::world::neighbours::joined::JoinedMap;
use crate::world::scene::ViewParams;
use crate::world::scene::{Options, Quality};
use crate::world::simulation::walk::Walk;

/// The number of frames that the window takes to reach its size at startup. These frames count as motion.
const OPENING_FRAMES: u64 = 5;

/// The view of the active map: the viewports, the map cache, the clock and the display options.
pub struct ViewState {
    /// The main viewport, and the one that can be docked beside it.
    pub viewports: [Viewport; 2],
    /// The index of the viewport that the cursor was last in. View commands act on that viewport.
    pub active: usize,
    pub joined: JoinedMap,
    /// Whether the map's neighbours are drawn round it. A walk-through always draws them.
    pub shows_neighbours: bool,
    pub thumbnails: Thumbnails,
    pub clock: Clock,
    pub walk: Option<WalkThrough>,
    /// Whether the timeline moved the camera along a path in the last frame.
    pub is_on_path: bool,
    /// What the viewports draw, and what they leave out. Each has its own preview settings too.
    pub options: Options,
    pub probe: LightProbe,
    pub other_layers: OtherLayers,
    /// The overlay that shows when the tool has none of its own.
    pub overlay: Option<Overlay>,
    /// The map's cell under the cursor.
    pub hovered: Option<CellPos>,
    /// The cell of the problem that was last clicked in the Problems panel.
    pub marked_cell: Option<CellPos>,
    pub conflicts: Conflicts,
    /// The cells of the guess that the Review panel last showed.
    pub reviewed_cells: Option<CellRect>,
    /// Whether the passes of each frame are timed, for the Statistics panel.
    pub times_frames: bool,
    pub(super) advice: advice::State,
    /// The file name of the map that the cache and the clock belong to.
    map: String,
}

/// A walk-through inside the editor.
pub struct WalkThrough {
    pub walk: Walk,
    /// The map to return to afterwards, whatever doors the player went through.
    pub(super) began_in: String,
}

/// How the layers other than the active one are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OtherLayers {
    Shown,
    Dimmed,
    Hidden,
}

impl OtherLayers {
    /// Switches to `mode`, or back to `Shown` if `mode` is already on.
    pub fn toggle(&mut self, mode: Self) {
        *self = if *self == mode { Self::Shown } else { mode };
    }

    fn brightness(self) -> Option<f32> {
        match self {
            Self::Shown => None,
            Self::Dimmed => Some(0.35),
            Self::Hidden => Some(0.0),
        }
    }
}

impl ViewState {
    pub fn new(session: &EditSession) -> Self {
        Self {
            viewports: [Viewport::new(false), Viewport::new(true)],
            active: 0,
            joined: JoinedMap::default(),
            shows_neighbours: true,
            thumbnails: Thumbnails::default(),
            clock: Clock::new(session.map()),
            walk: None,
            is_on_path: false,
            options: Options { objects: true, ..Options::default() },
            probe: LightProbe::default(),
            other_layers: OtherLayers::Shown,
            overlay: None,
            hovered: None,
            marked_cell: None,
            conflicts: Conflicts::default(),
            reviewed_cells: None,
            times_frames: false,
            advice: advice::State::default(),
            map: session.map_name().into(),
        }
    }

    pub fn active_viewport(&self) -> &Viewport {
        &self.viewports[self.active]
    }

    pub fn active_viewport_mut(&mut self) -> &mut Viewport {
        &mut self.viewports[self.active]
    }

    /// Centres the viewports on a cell of the active map, even if they have not shown that map yet.
    pub fn go_to(&mut self, session: &EditSession, cell: CellPos) {
        for viewport in &mut self.viewports {
            viewport.carry_into(session.map_name(), glam::DVec2::ZERO);
            viewport.look_at(session.map(), cell);
        }
    }

    /// Drops everything that belonged to the previous project.
    pub fn reset(&mut self, session: &EditSession) {
        self.viewports.iter_mut().for_each(Viewport::reset);
        self.marked_cell = None;
        self.conflicts = Conflicts::default();
        self.reviewed_cells = None;
        self.advice = advice::State::default();
        self.thumbnails = Thumbnails::default();
        self.switch_map(session);
    }

    fn switch_map(&mut self, session: &EditSession) {
        self.map = session.map_name().into();
        self.joined = JoinedMap::default();
        self.clock = Clock::new(session.map());
        self.walk = None;
        self.viewports.iter_mut().for_each(Viewport::invalidate);
        self.probe.report = None;
    }

    /// Brings the cache and the clock up to date with the session's active map and its edits.
    pub fn sync(&mut self, session: &mut EditSession) {
        if self.map != session.map_name() {
            self.switch_map(session);
        }
        let changes = session.workspace.take_changes();
        let has_neighbours = self.shows_neighbours || self.walk.is_some();
        if has_neighbours {
            session.workspace.load_neighbours(&self.map);
        }
        self.joined.update(session.project(), &self.map, &changes, has_neighbours);
        self.thumbnails.apply(&changes);
        self.clock.sync(session.map(), session.atmosphere());
        // A selected mood zone shows as it will with the player in its middle.
        self.options.listener =
            session.last_selected::<Mood>().filter(|_| self.walk.is_none()).map(Mood::deepest_point);
        self.options.focus = self.other_layers.brightness().map(|brightness| (session.layer, brightness));
    }

    /// Whether the picture changes without input, because the day is playing or a walk-through is running.
    pub fn is_animated(&self) -> bool {
        self.clock.playing || self.walk.is_some()
    }

    /// Sets this frame's render quality. With `uses_drafts`, the viewports use draft quality while anything moves.
    pub fn choose_quality(&mut self, context: &egui::Context, uses_drafts: bool) {
        let is_moving = std::mem::take(&mut self.is_on_path)
            || self.is_animated()
            || context.cumulative_frame_nr() < OPENING_FRAMES
            || self.viewports.iter_mut().any(|viewport| std::mem::take(&mut viewport.screen.is_partial))
            || context.input(|input| input.pointer.is_decidedly_dragging() || input.is_scrolling());
        self.options.quality = if is_moving && uses_drafts { Quality::Draft } else { Quality::Full };
        if is_moving {
            // Schedule a repaint, so that a full-quality frame follows the end of the motion.
            context.request_repaint_after_secs(0.2);
        }
    }

    pub fn advance_clock(&mut self, session: &EditSession, seconds: f32) {
        if self.clock.playing {
            self.clock.advance(seconds.into(), session.atmosphere());
        } else if self.walk.is_some() {
            // Water and rain move during a walk-through, but the hour advances only while Play is on.
            self.clock.moment.seconds += f64::from(seconds);
        }
    }

    fn inputs(&self, index: usize, session: &EditSession) -> FrameInputs {
        FrameInputs {
            map: session.map_name().into(),
            revision: session.workspace.revision(),
            atmosphere: None,
            projection: self.viewports[index].projection(),
            moment: self.clock.moment.clone(),
            options: self.viewports[index].preview.applied_to(&self.options),
            walkers: self.walk.as_ref().map(|through| through.walk.actors()),
            is_timed: self.times_frames,
            bounds: self.joined.map(session.map()).settings.cells(),
        }
    }

    /// Shows a viewport's picture, after rendering it again if anything that it depends on has changed.
    pub(super) fn draw(
        &mut self,
        canvas: &Canvas,
        index: usize,
        session: &EditSession,
        graphics: &mut Graphics,
        is_in_gesture: bool,
    ) {
        let inputs = self.inputs(index, session);
        let screen = &mut self.viewports[index].screen;
        screen.render(inputs.clone(), session.project(), &mut self.joined, graphics);
        screen.show(canvas, is_in_gesture);
        if self.viewports[index].preview.wipe > 0.0 {
            self.draw_comparison(canvas, index, inputs, session, graphics);
        }
    }

    /// Covers the picture to the left of the wipe with the state that it is compared with.
    fn draw_comparison(
        &mut self,
        canvas: &Canvas,
        index: usize,
        mut inputs: FrameInputs,
        session: &EditSession,
        graphics: &mut Graphics,
    ) {
        let Viewport { preview, compared, .. } = &mut self.viewports[index];
        match &mut preview.comparison {
            Comparison::NoEffects => return,
            Comparison::Hour(hour) => {
                inputs.moment.hour = *hour;
                compared.render(inputs, session.project(), &mut self.joined, graphics);
            }
            other @ (Comparison::Atmosphere(..) | Comparison::Grade(..)) => {
                inputs.atmosphere = other.captions(0.0).into_iter().next();
                if !compared.shows(&inputs) {
                    let mut project = session.project().clone();
                    let file = &session.map().settings.atmosphere;
                    project
                        .atmospheres
                        .extend(other.atmosphere(session.atmosphere()).map(|own| (file.clone(), own)));
                    compared.render(inputs, &project, &mut self.joined, graphics);
                }
            }
            Comparison::Remembered(earlier) => {
                (inputs.map, inputs.revision) = (earlier.map.clone(), earlier.revision);
                compared.render(inputs, &earlier.project, &mut earlier.joined, graphics);
            }
        }
        if compared.is_partial {
            canvas.painter.ctx().request_repaint();
        }
        let left = canvas.rect.split_left_right_at_fraction(preview.wipe).0;
        compared.picture.paint(&canvas.painter.with_clip_rect(left), canvas.rect);
    }

    /// Calls `draw` with the map and the inputs of a viewport's frame, to draw it in some other way.
    pub fn with_frame<R>(
        &mut self,
        index: usize,
        session: &EditSession,
        draw: impl FnOnce(&mut MapView, &ViewParams) -> R,
    ) -> R {
        let inputs = self.inputs(index, session);
        let actors = &inputs.actors(session.map());
        let params = ViewParams {
            projection: inputs.projection,
            moment: &inputs.moment,
            actors,
            options: &inputs.options,
        };
        draw(&mut MapView::joined(session.project(), session.map(), &mut self.joined), &params)
    }

    /// Reports on the lights at the point that was clicked in a viewport, if one was.
    pub(super) fn answer_probe(&mut self, index: usize, session: &EditSession, graphics: &mut Graphics) {
        let Some((_, at)) = self.probe.clicked.take_if(|(own, _)| *own == index) else { return };
        let Viewport { rect, size, .. } = self.viewports[index];
        let share = (at - rect.min) / rect.size();
        let pixel = (glam::Vec2::new(share.x, share.y) * size.as_vec2()).as_uvec2().min(size - 1);
        let findings = self.with_frame(index, session, |view, params| {
            light_report::report(session, view, &mut graphics.renderer, params, pixel)
        });
        self.probe.report = Some((index, at, findings.unwrap_or_default()));
    }
}
