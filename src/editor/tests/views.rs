use egui::{Event, Key, Modifiers, PointerButton, vec2};

use super::designer::Designer;
use crate::editor::commands::tab::Tab;
use crate::fixture::*;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};

fn terrace() -> Fixture {
    let mut fixture = Fixture::new(14, 14);
    fixture
        .fill(GROUND, CellRect::new(0, 0, 14, 14), tile(3, 3))
        .ground(CellRect::new(5, 5, 4, 4), Ground { elevation: 40, ..Ground::default() });
    fixture
}

fn changed_cells(designer: &Designer) -> Vec<CellPos> {
    designer.map().cells(GROUND).cells().filter(|(_, cell)| *cell != tile(3, 3)).map(|(at, _)| at).collect()
}

#[test]
fn the_wheel_zooms_at_the_cursor_and_the_middle_button_pans() {
    let mut designer = Designer::with(&terrace());
    let (cursor, scale) = (designer.cell(2, 11), designer.state().view.viewports[0].camera.scale);
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Line,
        delta: vec2(0.0, 2.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Modifiers::NONE,
    };
    designer.hover(cursor).window.event(wheel);
    assert!(
        designer.settle().state().view.viewports[0].camera.scale > 1.4 * scale
            && designer.cell(2, 11).distance(cursor) <= 1.5
    );
    let step = vec2(90.0, -40.0);
    designer.button(cursor, PointerButton::Middle, true).button(cursor + step, PointerButton::Middle, false);
    assert!(designer.cell(2, 11).distance(cursor + step) <= 1.5 && designer.steps().is_empty());
}

#[test]
fn painting_in_3d_at_yaw_40_changes_the_raised_cell_under_the_cursor() {
    let mut designer = Designer::with(&terrace());
    designer.click("3D").click("Yaw").enter("40");
    let viewport = &designer.state().view.viewports[0];
    let top = designer.spot(0, [6.5 * 16.0, 40.0, 5.5 * 16.0]);
    let behind = viewport
        .projection()
        .on_plane(glam::Vec2::new(top.x - viewport.rect.min.x, top.y - viewport.rect.min.y), 0.0)
        .unwrap();
    assert_eq!(viewport.camera.orbit.unwrap().yaw, 40.0);
    assert_ne!(behind.cell(glam::Vec2::splat(16.0)), CellPos::new(6, 5), "picking the plane would miss");
    designer.drag(top, top);
    assert_eq!(changed_cells(&designer), [CellPos::new(6, 5)]);

    // Ground that rises under a still brush does not move the brush.
    let low = designer.spot(0, [11.5 * 16.0, 0.0, 11.5 * 16.0]);
    designer.press(Key::V).drag(low, low + vec2(1.0, 0.0));
    assert_eq!(designer.map().ground.cells().count(), 17);

    designer.press(Key::L).drag(top, top);
    let light = designer.map().items.lights.values().next().unwrap();
    assert!((WorldPoint::new(light.x, light.y) - WorldPoint::new(104.0, 88.0)).length() <= 1.0);
}

#[test]
fn a_flat_and_a_3d_viewport_side_by_side_are_both_live() {
    let mut designer = Designer::with(&terrace());
    designer.key(Modifiers::SHIFT, Key::F3);
    let [flat, solid] = &designer.state().view.viewports;
    assert!(!flat.is_3d() && solid.is_3d() && flat.rect.right() <= solid.rect.left());
    let before = [0, 1].map(|viewport| designer.frame(viewport));
    let top = designer.spot(1, [7.5 * 16.0, 40.0, 7.5 * 16.0]);
    designer.drag(top, top);
    assert_eq!(changed_cells(&designer), [CellPos::new(7, 7)]);
    assert!(designer.frame(0) != before[0] && designer.frame(1) != before[1]);
}

#[test]
fn a_walk_through_starts_at_the_cursor_and_changes_nothing() {
    let mut designer = Designer::with(&terrace());
    let (before, cursor) = (designer.frame(0), designer.cell(1, 6));
    designer.hover(cursor).press(Key::F5).window.key_down(Key::D);
    designer.window.run_steps(30);
    designer.window.key_up(Key::D);
    designer.press(Key::A).drag(cursor, cursor);
    let feet = designer.state().view.walk.as_ref().unwrap().walk.player.instance.feet;
    assert!(
        (66.0..=72.0).contains(&feet.x) && feet.y == 112.0,
        "the terrace stops the walker, who is at {feet:?}"
    );
    designer.press(Key::Escape);
    assert!(
        designer.steps().is_empty() && designer.state().view.walk.is_none() && designer.frame(0) == before
    );
}

#[test]
fn an_idle_editor_asks_for_no_frames_and_playing_edits_nothing() {
    let mut designer = Designer::with(&terrace());
    assert!(designer.window.try_run().is_ok());
    designer.click("Play the Day");
    assert!(designer.window.try_run().is_err());
    assert!(designer.state().view.clock.moment.hour > 12.0 && designer.steps().is_empty());
}

#[test]
fn each_brush_shows_its_overlay() {
    let mut fixture = terrace();
    let marked = Ground { elevation: 4, collision: Some(true), navigation: true, ..Ground::default() };
    fixture
        .put(GROUND, 1, 1, tile(3, 3).with_stance(Some(crate::model::map::cell::Stance::Wall)))
        .ground(CellRect::new(1, 1, 1, 1), marked);
    let mut designer = Designer::with(&fixture);
    let places = [designer.cell(1, 1), designer.cell(3, 1)].map(|middle| middle + vec2(-10.0, -10.0));
    let mut colors = |key| {
        let window = designer.press(key).window.render().unwrap();
        places.map(|at| *window.get_pixel(at.x as u32, at.y as u32))
    };
    let plain = colors(Key::B);
    for key in [Key::A, Key::Q, Key::V, Key::C, Key::K] {
        let shown = colors(key);
        assert!(shown[0] != plain[0] && shown[1] == plain[1], "{key:?}");
    }
}

#[test]
fn a_spots_height_aim_and_cone_are_dragged_in_both_views_and_one_key_unlights() {
    let mut designer =
        Designer::with(Fixture::new(20, 14).fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)));
    designer.press(Key::L).click("New light's preset").click("Spotlight").drag_cells((4, 3), (4, 3));
    let light = |designer: &Designer| designer.map().items.lights.values().next().unwrap().clone();
    let [x, y] = [light(&designer).x, light(&designer).y];
    let on_ring = |designer: &Designer, degrees: f32| {
        designer
            .spot(0, [x + 128.0 * degrees.to_radians().cos(), 0.0, y + 128.0 * degrees.to_radians().sin()])
    };
    designer.drag(designer.spot(0, [x, 0.0, y - 32.0]), designer.spot(0, [x, 0.0, y - 44.0]));
    designer.drag(on_ring(&designer, 90.0), on_ring(&designer, 40.0));
    assert_eq!((light(&designer).height, light(&designer).direction), (44.0, 40.0));
    designer.press(Key::F3);
    designer.drag(designer.spot(0, [x, 44.0, y]), designer.spot(0, [x, 20.0, y]));
    designer.drag(on_ring(&designer, 65.0), on_ring(&designer, 80.0));
    assert_eq!((light(&designer).height, light(&designer).cone), (20.0, 80.0));
    assert_eq!(designer.steps(), ["Add light", "Raise light", "Aim light", "Raise light", "Size cone"]);

    let lit = designer.press(Key::F3).click("Hour").enter("23").frame(0);
    assert_eq!(designer.press(Key::F4).frame(0).get_pixel(lit.width() / 2, lit.height() / 2).0, color(3, 5));
    assert!(designer.press(Key::F4).frame(0) == lit);
    assert!(designer.click("Look").click("Shadow").frame(0) != lit);
}

#[test]
fn the_statistics_panel_shows_what_was_drawn_and_leaves_the_editor_idle() {
    let mut designer =
        Designer::with(Fixture::new(20, 14).fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)));

    designer.show(Tab::Statistics).settle();
    let (cost, frames) = (
        &designer.state().view.viewports[0].screen.statistics,
        designer.state().view.viewports[0].screen.frames,
    );
    assert!(cost.quads == 280 && cost.memory.targets > 0, "{cost:?}");
    assert!(designer.sees("GPU memory") && designer.sees("280"));
    assert_eq!(designer.settle().state().view.viewports[0].screen.frames, frames);
}

#[test]
fn the_interface_grows_only_as_far_as_the_window_has_room() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer.window.state_mut().state.preferences.scale_steps = 12;
    let scales = [(); 4].map(|()| designer.settle().window.ctx.zoom_factor());
    assert_eq!(scales, [1.5; 4]);
}

#[test]
fn the_handles_of_very_many_lights_take_few_vertices() {
    use crate::model::{id::Id, items::light::Light};
    let mut fixture = Fixture::new(8, 8);
    fixture.atmosphere().look = crate::model::atmosphere::Look::Art;
    let light =
        |id: u64| Light { id: Id(id), x: (id % 100) as f32, y: (id / 100) as f32, ..Light::default() };
    fixture.map_mut().items.lights.extend((1..10_000).map(|id| (Id(id), light(id))));
    let mut designer = Designer::with(&fixture);
    let shapes = designer.press(egui::Key::L).window.output().shapes.len();
    assert!(designer.state().toolbox.kind().name == "Light Tool" && shapes < 5000, "{shapes}");
}

#[test]
fn actual_size_is_in_points_on_a_dense_screen() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    designer
        .window
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .native_pixels_per_point = Some(2.0);
    designer.settle().key(Modifiers::COMMAND, Key::Num0);
    assert_eq!(designer.state().view.viewports[0].camera.scale, 2.0);
    assert_eq!(designer.state().view.viewports[0].zoom_percent(), 100.0);
}

#[test]
fn a_map_is_dragged_into_the_world_and_an_object_on_it_is_found() {
    use egui_kittest::kittest::Queryable;

    use crate::model::items::object::Object;
    use crate::model::map::place::MapPlace;
    const OTHER: &str = "maps/yard.map.json";
    let mut fixture = Fixture::new(30, 20);
    let mut other = fixture.map().clone();
    let well = Object { layer: PEOPLE, name: "Well".into(), x: 40.0, y: 40.0, ..Object::default() };
    other.items.objects.insert(well.id, well);
    fixture.project.settings.places.push(MapPlace::new(MAP, "World", &other.settings, glam::IVec2::ZERO));
    fixture.project.maps.insert(OTHER.into(), other);
    let mut designer = Designer::with(&fixture);
    designer.show(Tab::World);
    // The view fits the map, a gap of 192 px and the other map, which is 832 px in all.
    let room = designer.window.get_by_role_and_label(egui::accesskit::Role::Canvas, "World").rect();
    let scale = 0.9 * room.height() / 832.0;
    let held = room.center() + egui::vec2(0.0, 256.0) * scale;
    designer.drag(held, held + egui::vec2(486.0, -507.0) * scale);
    let place = designer.state().session.project().settings.place_of(OTHER).map(MapPlace::corner);
    assert_eq!(place, Some(glam::IVec2::new(480, 0)));

    designer.show(Tab::Search).click("Search the project").enter("well").click("Found Well");
    let session = &designer.state().session;
    assert_eq!(
        (session.map_name(), session.last_selected::<Object>().map(|own| own.name.as_str())),
        (OTHER, Some("Well"))
    );
}

#[test]
fn the_art_shows_while_the_lit_look_compiles() {
    let mut fixture = terrace();
    fixture.atmosphere().look = crate::model::atmosphere::Look::Lit;
    fixture.map_mut().settings.start.hour = 0.0;
    let mut designer = Designer::with(&fixture);
    let lit = designer.frame(0);
    let state = &mut designer.window.state_mut().state;
    state.graphics.warm_up = crate::editor::widgets::warm_up::WarmUp::new(false);
    state.view.viewports[0].screen.invalidate();
    designer.window.step();
    let art = designer.frame(0);
    assert_eq!(art.get_pixel(art.width() / 2, art.height() / 2).0, color(3, 3));
    assert!(art != lit);
    designer.wait_for(|designer| designer.frame(0) == lit);
}
