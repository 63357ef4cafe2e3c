//! The Minimap panel: the whole map, with an outline of the viewport's area. A click or a drag moves the view.

use egui::{Rect, Sense, Stroke, Ui, vec2};
use glam::{UVec2, Vec2};

use crate::edit::session::EditSession;
use crate::editor::viewport::view_state::ViewState;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::live_picture::LivePicture;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Look;
use crate::model::space::WorldPoint;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::scene::{Options, ViewParams};
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

/// The minimap's picture, and the map name, the revision and the size for which the picture was drawn.
#[derive(Default)]
pub struct State {
    picture: LivePicture,
    drawn: Option<(String, u64, UVec2)>,
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    session: &mut EditSession,
    view: &mut ViewState,
    graphics: &mut Graphics,
) {
    view.sync(session);
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    theme::name_area(&response, "Whole map");
    let area = session.map().settings.area();
    let zoom = (Vec2::new(room.width(), room.height()) / area.size()).min_element();
    let rect = Rect::from_center_size(room.center(), vec2(area.size().x, area.size().y) * zoom);
    let size =
        (area.size() * zoom * ui.pixels_per_point()).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(2048));
    let now = Some((session.map_name().to_owned(), session.workspace.revision(), size));
    if state.drawn != now && !session.workspace.is_in_gesture() {
        let options = Options { look: Some(Look::Art), parallax: false, ..Options::default() };
        let params = ViewParams {
            projection: Projection::new(Camera::fitting(area, size, None), size),
            moment: &Moment::start_of(session.map()),
            actors: &[],
            options: &options,
        };
        let texture = state.picture.sized(&graphics.egui, &graphics.renderer.gpu, size);
        MapView::joined(session.project(), session.map(), &mut view.joined).draw(
            &mut graphics.renderer,
            &params,
            texture,
        );
        state.drawn = now;
    }
    let painter = ui.painter_at(room);
    state.picture.paint(&painter, rect);
    let viewport = view.active_viewport_mut();
    if let Some(cursor) = response.interact_pointer_pos() {
        let step = (rect.clamp(cursor) - rect.min) / zoom;
        viewport.camera.centre = (area.min + Vec2::new(step.x, step.y)).to_vec2().as_dvec2();
        ui.ctx().request_repaint();
    }
    let on_screen = |point: WorldPoint| rect.min + vec2(point.x - area.min.x, point.y - area.min.y) * zoom;
    let seen = viewport.projection().area([0.0; 2]);
    painter.rect_stroke(
        Rect::from_min_max(on_screen(seen.min), on_screen(seen.max)).intersect(rect),
        0,
        Stroke::new(1.5, theme::ACCENT),
        egui::StrokeKind::Inside,
    );
}
