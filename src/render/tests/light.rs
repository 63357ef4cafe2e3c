use super::assert_color;
use crate::fixture::*;
use crate::model::atmosphere::Look;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::CellRect;
use crate::world::scene::DebugView;

/// A field of mid grey, 128 px square.
pub fn field(look: Look, hour: f32) -> Fixture {
    let mut fixture = Fixture::new(8, 8);
    fixture.repaint(0, 0, |_, _| [128, 128, 128, 255]).fill(GROUND, CellRect::new(0, 0, 8, 8), tile(0, 0));
    (fixture.options.look, fixture.moment.hour) = (Some(look), hour);
    fixture
}

fn add_light(fixture: &mut Fixture, light: Light) {
    let id = Id(fixture.map().items.lights.len() as u64);
    fixture.map_mut().items.lights.insert(id, Light { id, x: 64.5, y: 64.5, color: Rgb::WHITE, ..light });
}

pub fn bytes(color: [f32; 3]) -> [u8; 4] {
    [color[0], color[1], color[2], 1.0].map(|channel| (channel * 255.0).round() as u8)
}

#[test]
fn classic_is_the_art_times_the_ambient_over_the_sky() {
    let mut fixture = field(Look::Classic, 19.0);
    fixture.put(GROUND, 0, 0, Default::default());
    let picture = fixture.picture();
    assert_color(
        picture.get_pixel(64, 64).0,
        bytes([0.825, 0.725, 0.665].map(|ambient| ambient * 128.0 / 255.0)),
        1,
    );
    assert_color(picture.get_pixel(0, 0).0, bytes([0.525, 0.475, 0.55]), 1);
}

#[test]
fn classic_pools_follow_their_schedule_and_their_profile() {
    for (schedule, hour, strength) in
        [("DuskToDawn", 19.0, 0.15), ("NightOnly", 21.0, 0.3), ("AlwaysOn", 12.0, 0.0)]
    {
        let mut fixture = field(Look::Classic, hour);
        let dark = f32::from(fixture.picture().get_pixel(0, 0)[0]);
        add_light(&mut fixture, Light { schedule: schedule.into(), radius: 60.0, ..Light::default() });
        let picture = fixture.picture();
        for (away, alpha) in [(0, 1.0), (15, 0.458), (24, 0.1738), (30, 0.0)] {
            let added = f32::from(picture.get_pixel(64 + away, 64)[0]) - dark;
            assert!((added - 255.0 * strength * alpha).abs() <= 1.5, "{schedule} adds {added} at {away} px");
        }
    }
    let mut storm = field(Look::Classic, 23.0);
    storm.moment.weather = "HeavyRain".into();
    let dark = storm.picture();
    add_light(&mut storm, Light { schedule: "AlwaysOn".into(), ..Light::default() });
    assert!(storm.picture() == dark, "weather that hides the stars puts it out");
}

#[test]
fn a_lit_noon_looks_like_the_art() {
    assert_color(field(Look::Lit, 12.0).picture().get_pixel(9, 9).0, [128, 128, 128, 255], 4);
}

#[test]
fn a_lit_lamp_relights_the_art_and_fades_to_nothing_at_its_radius() {
    let mut fixture = field(Look::Lit, 23.0);
    fixture.repaint(1, 0, |_, _| [0, 0, 0, 255]).put(GROUND, 3, 4, tile(1, 0));
    let dark = fixture.picture().get_pixel(0, 0)[0];
    add_light(&mut fixture, Light { radius: 48.0, ..Light::default() });
    let picture = fixture.picture();
    let reds = [0, 12, 24, 36, 48].map(|away| picture.get_pixel(64 + away, 64)[0]);
    assert!(
        reds.is_sorted_by(|nearer, farther| nearer > farther) && reds[4] == dark && reds[0] > 128,
        "{reds:?}"
    );
    assert_eq!(picture.get_pixel(60, 66).0, [0, 0, 0, 255], "black stays black");
    fixture.moment.hour = 12.0;
    assert_eq!(fixture.picture().get_pixel(64, 64), fixture.picture().get_pixel(0, 0), "by day it is off");
}

#[test]
fn any_number_of_lamps_add_up_and_tiles_carry_them() {
    let mut one = field(Look::Lit, 23.0);
    let mut many = field(Look::Lit, 23.0);
    let mut carried = field(Look::Lit, 23.0);
    add_light(&mut one, Light::default());
    (0..500).for_each(|_| add_light(&mut many, Light { intensity: 1.0 / 500.0, ..Light::default() }));
    carried.repaint(1, 0, |_, _| [0; 4]).put(THINGS, 4, 3, tile(1, 0));
    carried.tileset().tiles.update(1, 0, |tile| {
        tile.light = Some(Light { x: 0.5, y: 16.5, color: Rgb::WHITE, ..Light::default() })
    });
    assert_color(many.picture().get_pixel(80, 70).0, one.picture().get_pixel(80, 70).0, 1);
    assert!(carried.picture() == one.picture());
}

#[test]
fn each_px_records_its_place_in_the_scene() {
    let mut fixture = field(Look::Lit, 12.0);
    fixture
        .repaint(1, 0, |x, _| [9, 9, 9, if x < 8 { 128 } else { 127 }])
        .ground(CellRect::new(0, 0, 4, 4), Ground { elevation: 24, ..Ground::default() });
    fixture.fill(THINGS, CellRect::new(1, 1, 1, 2), tile(1, 0).with_stance(Some(Stance::Structure)));
    fixture.options.debug = Some(DebugView::Height);
    let picture = fixture.picture();
    // The standing pixel's centre is 27.5 px above the foot line. Texels under half alpha record nothing.
    for ((x, y), height) in [((100, 100), 0), ((4, 4), 24), ((18, 20), 24 + 27), ((28, 20), 24)] {
        assert_color(picture.get_pixel(x, y).0, [height, height, height, 255], u8::from(height > 24));
    }
}
