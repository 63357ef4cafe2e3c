//! The World panel: the project's maps as lit thumbnails that are dragged into place, with their doors as links.
//!
//! `layout` says where everything is, and `timing` runs the panel for the benchmark.

mod layout;
pub mod timing;

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use egui::emath::TSTransform;
use egui::{
    Color32, FontId, Painter, PointerButton, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use egui_material_icons::icons;
use glam::IVec2;

use self::layout::Card;
use crate::edit::operations::maps::places;
use crate::edit::session::EditSession;
use crate::editor::commands::queue::Commands;
use crate::editor::commands::request::Request;
use crate::editor::commands::tab::Tab;
use crate::editor::widgets::live_picture::WHOLE;
use crate::editor::widgets::thumbnails::Thumbnails;
use crate::editor::widgets::{form, theme};
use crate::render::renderer::Renderer;

/// A frame starts no more thumbnails after this long.
const DRAWING_TIME: Duration = Duration::from_millis(10);
/// A dragged map snaps to a side that is this many points away.
const SNAP_REACH: f32 = 10.0;
const LINK: Color32 = Color32::from_rgb(255, 140, 90);

#[derive(Default)]
pub struct State {
    /// The world that is shown, and the map that was open when it was chosen.
    world: String,
    open_map: String,
    /// The world's pixels to points from the panel's corner. Without it, everything is fitted into the panel.
    view: Option<TSTransform>,
    /// The map that is being dragged, and the point of it that is held, as fractions of its size.
    held: Option<(String, Vec2)>,
    /// The map whose menu is open.
    in_menu: Option<String>,
}

/// The parts of the editor's state that the panel needs.
pub struct WorldPanel<'a> {
    /// The files of the project's maps.
    pub names: &'a [String],
    pub session: &'a mut EditSession,
    pub thumbnails: &'a mut Thumbnails,
    pub renderer: &'a mut Renderer,
    pub commands: &'a mut Commands,
}

/// Draws the panel, and returns whether any thumbnail in view has yet to be drawn.
pub fn show(ui: &mut Ui, state: &mut State, mut panel: WorldPanel) -> bool {
    ui.horizontal(|ui| controls(ui, state, &mut panel));
    let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
    theme::name_area(&response, "World");
    let mut cards = layout::cards(panel.session.project(), panel.names, &state.world);
    let to_screen = navigate(state, &response, &cards);
    let cursor = response.hover_pos().or(response.interact_pointer_pos()).map(|at| to_screen.inverse() * at);
    let hovered = cursor.and_then(|at| cards.iter().rposition(|card| card.rect.contains(at)));
    use_cards(state, &mut panel, &response, &mut cards, hovered, to_screen);

    let painter = ui.painter_at(room);
    painter.rect_filled(room, 0, theme::CANVAS_BACKGROUND);
    let shown: Vec<(&Card, Rect)> = cards
        .iter()
        .map(|card| (card, to_screen * card.rect))
        .filter(|(_, rect)| rect.intersects(room))
        .collect();
    shown.iter().for_each(|(card, rect)| paint_card(&painter, &panel, card, *rect));
    for [(from, start), (to, end)] in layout::links(panel.session.project(), &cards) {
        let is_marked = hovered.is_none_or(|card| [from, to].contains(&card));
        let color = LINK.gamma_multiply(if is_marked { 0.9 } else { 0.25 });
        painter.line_segment([to_screen * start, to_screen * end], Stroke::new(1.5, color));
        painter.circle_filled(to_screen * start, 3.0, color);
        painter.circle_stroke(to_screen * end, 4.5, Stroke::new(1.5, color));
    }
    shown.iter().for_each(|(card, rect)| paint_label(&painter, &panel, card, *rect));
    let is_moving = response.dragged() || ui.input(|input| input.is_scrolling());
    draw_thumbnails(ui, &mut panel, &shown, is_moving)
}

fn controls(ui: &mut Ui, state: &mut State, WorldPanel { session, commands, .. }: &mut WorldPanel) {
    let settings = &session.project().settings;
    let before = state.world.clone();
    if state.open_map != session.map_name() {
        state.open_map = session.map_name().into();
        let own = settings
            .place_of(&state.open_map)
            .or(settings.places.iter().find(|place| place.world == state.world));
        state.world = own.or(settings.places.first()).map_or("World".into(), |place| place.world.clone());
    }
    let worlds: BTreeSet<&String> =
        settings.places.iter().map(|place| &place.world).chain([&state.world]).collect();
    let unused = (2..).map(|number| format!("World {number}")).find(|name| !worlds.contains(name));
    let choices = worlds.into_iter().map(|name| (name.clone(), name.clone()));
    let choices = choices.chain(unused.map(|name| (name, "A new world".into()))).collect();
    theme::choose(ui, "World to show", 130.0, &mut state.world, choices);
    if theme::icon_button(ui, icons::ICON_FIT_SCREEN, "Fit the world", None, false).clicked()
        || state.world != before
    {
        state.view = None;
    }
    if let Some(name) = form::committed_text(ui, "World's name", &state.world, 110.0)
        && commands
            .check(
                session.edit("Rename world", |transaction| {
                    places::rename_world(transaction, &state.world, &name)
                }),
            )
            .is_some()
    {
        state.world = name;
    }
    let advice = "Drag a map against another · Double-click: open it · Right-click: take it out";
    ui.add(egui::Label::new(egui::RichText::new(advice).weak()).truncate());
}

/// Pans and zooms, and returns the transform from the world to the screen.
fn navigate(state: &mut State, response: &Response, cards: &[Card]) -> TSTransform {
    let room = response.rect;
    let fitted = || {
        let all = layout::bounds(cards).unwrap_or(Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0)));
        let scaling = (0.9 * room.size() / all.size().max(Vec2::splat(1.0))).min_elem().clamp(1e-4, 2.0);
        TSTransform::new(room.size() / 2.0 - all.center().to_vec2() * scaling, scaling)
    };
    let mut view = state.view.unwrap_or_else(fitted);
    let before = view;
    if state.held.is_none() && !response.drag_started() {
        view.translation += response.drag_delta();
    }
    if let Some(cursor) = response.hover_pos().map(|at| at - room.min) {
        let factor =
            response.ctx.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp());
        let factor = (view.scaling * factor).clamp(1e-4, 4.0) / view.scaling;
        if factor != 1.0 {
            view = TSTransform::new(cursor + (view.translation - cursor) * factor, view.scaling * factor);
        }
    }
    if view != before || response.dragged() {
        state.view = Some(view);
    }
    TSTransform::from_translation(room.min.to_vec2()) * view
}

/// Opens, drags and removes maps. The card that is being dragged is moved to where it would land.
fn use_cards(
    state: &mut State,
    WorldPanel { session, commands, .. }: &mut WorldPanel,
    response: &Response,
    cards: &mut [Card],
    hovered: Option<usize>,
    to_screen: TSTransform,
) {
    if let Some(card) = hovered.map(|index| &cards[index]).filter(|_| response.double_clicked()) {
        commands.request(Request::OpenMap(card.name.clone()));
        commands.request(Request::ShowPanel(Tab::Viewport));
    }
    if response.secondary_clicked() {
        state.in_menu =
            hovered.map(|index| &cards[index]).filter(|card| card.is_placed).map(|card| card.name.clone());
    }
    if let Some(name) = &state.in_menu {
        response.context_menu(|ui| {
            if ui.button("Take out of the World").clicked() {
                commands.check(
                    session.edit("Take map out of world", |transaction| places::remove(transaction, name)),
                );
            }
        });
    }
    let pressed = response.ctx.input(|input| input.pointer.press_origin()).map(|at| to_screen.inverse() * at);
    if let Some(at) = pressed.filter(|_| response.drag_started_by(PointerButton::Primary)) {
        let card = cards.iter().rfind(|card| card.rect.contains(at));
        let card = card.filter(|card| {
            commands.check(session.workspace.load_map(&card.name).map_err(Into::into)).is_some()
        });
        state.held = card.map(|card| (card.name.clone(), (at - card.rect.min) / card.rect.size()));
    }
    let Some((name, grip)) =
        state.held.take().filter(|_| !response.ctx.input(|input| input.key_pressed(egui::Key::Escape)))
    else {
        return;
    };
    let Some((map, cursor)) = session.project().maps.get(&name).zip(response.interact_pointer_pos()) else {
        return;
    };
    let [size, cell] =
        [map.settings.area().size(), map.settings.tile_size()].map(|size| vec2(size.x, size.y));
    let others: Vec<Rect> =
        cards.iter().filter(|card| card.is_placed && card.name != name).map(|card| card.rect).collect();
    let dragged = Rect::from_min_size(to_screen.inverse() * cursor - grip * size, size);
    let corner = layout::snapped(dragged, &others, cell, SNAP_REACH / to_screen.scaling);
    for card in cards.iter_mut().filter(|card| card.name == name) {
        (card.rect, card.is_placed) = (Rect::from_min_size(corner, size), true);
    }
    if response.drag_stopped() {
        let corner = IVec2::new(corner.x as i32, corner.y as i32);
        commands.check(
            session.edit("Place map", |transaction| places::put(transaction, &name, &state.world, corner)),
        );
    } else {
        state.held = Some((name, grip));
    }
}

fn paint_card(painter: &Painter, panel: &WorldPanel, card: &Card, rect: Rect) {
    match panel.thumbnails.texture(&card.name) {
        Some(texture) => {
            _ = painter.image(
                texture.id(),
                rect,
                WHOLE,
                Color32::from_gray(if card.is_placed { 255 } else { 200 }),
            )
        }
        None => _ = painter.rect_filled(rect, 0, Color32::from_gray(44)),
    }
}

fn paint_label(painter: &Painter, panel: &WorldPanel, card: &Card, rect: Rect) {
    /// A card that is narrower than this, in points, has no room for its name.
    const NAMED_WIDTH: f32 = 56.0;
    let is_open = card.name == panel.session.map_name();
    let edge = if is_open {
        Stroke::new(2.0, theme::ACCENT)
    } else {
        Stroke::new(1.0, Color32::from_white_alpha(50))
    };
    painter.rect_stroke(rect, 0, edge, StrokeKind::Inside);
    if rect.width() >= NAMED_WIDTH {
        let title = panel.session.map_title(&card.name) + if card.is_placed { "" } else { " · not placed" };
        let words = painter.layout_no_wrap(title, FontId::proportional(12.0), theme::TEXT);
        let painter = painter.with_clip_rect(rect);
        let corner = painter.clip_rect().min + vec2(2.0, 2.0);
        painter.rect_filled(
            Rect::from_min_size(corner, words.size() + vec2(8.0, 4.0)),
            3,
            theme::OVERLAY_BACKING,
        );
        painter.galley(corner + vec2(4.0, 2.0), words, theme::TEXT);
    }
}

/// Draws some of the thumbnails that are in view and missing, unless the view is moving. Returns whether any was missing.
fn draw_thumbnails(ui: &Ui, panel: &mut WorldPanel, shown: &[(&Card, Rect)], is_moving: bool) -> bool {
    let side = |(card, rect): &(&Card, Rect)| {
        panel.thumbnails.wanted_side(&card.name, rect.size().max_elem() * ui.pixels_per_point())
    };
    let mut wanted: Vec<(&String, u32)> =
        shown.iter().filter_map(|own| Some((&own.0.name, side(own)?))).collect();
    wanted.sort_by_key(|(name, _)| panel.thumbnails.texture(name).is_some());
    let started = Instant::now();
    for (name, side) in wanted.iter().take_while(|_| !is_moving && started.elapsed() < DRAWING_TIME) {
        // A map that cannot be read stays blank here, and says why when it is opened.
        panel.session.workspace.load_map(name).ok();
        panel.thumbnails.draw(ui.ctx(), panel.renderer, panel.session.project(), name, *side);
    }
    if !wanted.is_empty() {
        let names: HashSet<&str> = shown.iter().map(|(card, _)| card.name.as_str()).collect();
        panel.thumbnails.trim(|name| names.contains(name));
        ui.ctx().request_repaint();
    }
    !wanted.is_empty()
}
