//! A live preview of a particle type: one zone on a plain backdrop, drawn by the real renderer.

use egui::{Sense, Ui, vec2};
use egui_material_icons::icons;
use glam::Vec2;

use crate::edit::session::EditSession;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::live_picture::LivePicture;
use crate::editor::widgets::theme;
use crate::model::atmosphere::Look;
use crate::model::items::zone::Zone;
use crate::model::map::Map;
use crate::model::space::WorldPoint;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::scene::{Options, ViewParams};
use crate::world::view::camera::Camera;
use crate::world::view::projection::Projection;

const HEIGHT: f32 = 128.0;
/// The size of the previewed zone, in world pixels. `SHOWN_HEIGHT` is the preview's height in the same unit.
const ZONE: Vec2 = Vec2::new(80.0, 40.0);
const SHOWN_HEIGHT: f32 = 64.0;

#[derive(Default)]
pub struct State {
    picture: LivePicture,
    cache: crate::world::cache::map_cache::MapCache,
    seconds: f64,
    paused: bool,
    by_day: bool,
}

pub fn show(ui: &mut Ui, state: &mut State, session: &EditSession, graphics: &mut Graphics, index: usize) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    theme::name_area(&response, "Particle preview");
    if !state.paused {
        state.seconds += f64::from(ui.input(|input| input.stable_dt).min(0.25));
        ui.ctx().request_repaint();
    }
    let zone = Zone {
        width: ZONE.x,
        height: ZONE.y,
        particle: session.atmosphere().particles[index].name.clone(),
        ..Zone::default()
    };
    let mut map = Map::default();
    map.items.zones.insert(zone.id, zone);
    map.settings.atmosphere.clone_from(&session.map().settings.atmosphere);
    let (hour, backdrop) = if state.by_day { (12.0, [0.3, 0.42, 0.3]) } else { (23.0, [0.07, 0.09, 0.14]) };
    let moment = Moment { hour, seconds: state.seconds, ..Moment::start_of(&map) };
    let options = Options {
        look: Some(Look::Classic),
        post: false,
        sky: false,
        weather: false,
        backdrop: Some(backdrop),
        ..Options::default()
    };
    let size =
        (Vec2::new(rect.width(), rect.height()) * ui.pixels_per_point()).as_uvec2().max(glam::UVec2::ONE);
    let projection = Projection::new(
        Camera::at(WorldPoint::from(ZONE / 2.0), (size.y as f32 / SHOWN_HEIGHT).into()),
        size,
    );

    let texture = state.picture.sized(&graphics.egui, &graphics.renderer.gpu, size);
    MapView::new(session.project(), &map, &mut state.cache).draw(
        &mut graphics.renderer,
        &ViewParams { projection, moment: &moment, actors: &[], options: &options },
        texture,
    );

    state.picture.paint(ui.painter(), rect);

    let mut corner = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(rect.shrink(2.0))
            .layout(egui::Layout::right_to_left(egui::Align::Min)),
    );
    corner.spacing_mut().item_spacing.x = 2.0;
    state.paused ^=
        theme::icon_button(&mut corner, icons::ICON_PAUSE, "Pause the preview", None, state.paused).clicked();
    state.by_day ^=
        theme::icon_button(&mut corner, icons::ICON_LIGHT_MODE, "Preview by day", None, state.by_day)
            .clicked();
}
