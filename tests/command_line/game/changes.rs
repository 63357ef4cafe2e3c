//! A world that changes, and saved games.

use lamplight::{Input, Level, Light, NewObject};

use super::{Meadow, pixel};

/// A state that version 1 of the saved game holds.
const SAVED: &str = include_str!("saved-state-1.json");

fn low_lamp() -> Light {
    let mut light = Light::new([80.0, 60.0], 120.0);
    light.height = 6.0;
    light
}

#[test]
fn removing_a_wall_lets_the_lamp_and_the_walker_through_in_the_next_frame() {
    let mut meadow = Meadow::at(0.0);
    meadow.level.place_light(low_lamp()).unwrap();
    let open = meadow.picture();
    let player = meadow.level.player().id;
    let mut with_wall = |is_there| {
        meadow.wall(is_there);
        meadow.level.place_actor(player, [8.0, 64.0]);
        let stopped_at = meadow.level.move_actor(player, [0.0, 300.0], 1.0).unwrap().position[1];
        meadow.level.place_actor(player, [400.0, 400.0]);
        (meadow.picture(), stopped_at)
    };
    let [(walled, stopped), (cleared, passed)] = [with_wall(true), with_wall(false)];
    assert!(pixel(&walled, 80, 112)[0] + 25 < pixel(&open, 80, 112)[0] && cleared == open);
    assert!(stopped <= 80.1 && passed > 300.0, "{stopped} {passed}");
}

#[test]
fn collision_and_elevation_change_walking_and_shadows() {
    let mut meadow = Meadow::at(17.5);
    let (flat, player) = (meadow.picture(), meadow.level.player());
    meadow.level.set_collision([3, 3], Some(true)).unwrap();
    meadow.level.set_elevation([5, 5], 32).unwrap();
    assert!(
        meadow.level.is_blocked([56.0; 2], 0.0)
            && meadow.level.is_blocked([88.0; 2], 0.0)
            && meadow.picture() != flat
    );
    meadow.level.move_actor(player.id, [0.0; 2], 0.0);
    meadow
        .level
        .set_elevation(meadow.level.cell_at([player.position[0], player.position[1] - 8.0]), 8)
        .unwrap();
    assert_eq!(meadow.level.player().height, 8.0);
}

#[test]
fn whatever_is_placed_shows_and_leaves_no_trace_when_it_is_removed() {
    let mut meadow = Meadow::at(0.0);
    let (empty, nothing) = (meadow.picture(), meadow.level.save_state());
    let mut barrel = NewObject::new("Barrel", [40.0, 80.0]);
    barrel.sprite = Some(("Village", [9, 2]));
    type Remove = fn(&mut Level, u64) -> Result<(), lamplight::Error>;
    type Place<'a> = &'a dyn Fn(&mut Level) -> u64;
    let all: [(Place, Remove); 4] = [
        (&|level| level.place_prefab("Cottage", [2, 2]).unwrap(), Level::remove_prefab),
        (&|level| level.place_object(barrel).unwrap(), Level::remove_object),
        (&|level| level.place_character("Ann", None, [80.0; 2]).unwrap(), Level::remove_object),
        (&|level| level.place_light(low_lamp()).unwrap(), Level::remove_light),
    ];
    for (place, remove) in all {
        let id = place(&mut meadow.level);
        assert!(meadow.picture() != empty);
        remove(&mut meadow.level, id).unwrap();
        assert!(meadow.picture() == empty && remove(&mut meadow.level, id).is_err());
    }
    assert!(meadow.level.save_state().len() < nothing.len() + 60);
}

#[test]
fn one_street_lamp_is_put_out_and_a_burst_comes_and_goes() {
    let mut meadow = Meadow::at(0.0);
    [1, 8].into_iter().for_each(|column| _ = meadow.level.place_prefab("street-lamp", [column, 3]).unwrap());
    let lit = meadow.picture();
    let lamps = meadow.level.lamps_near([0.0, 96.0], 200.0);
    assert_eq!(Vec::from_iter(lamps.iter().map(|lamp| lamp.light.position[0])), [24.0, 136.0]);
    meadow.level.dim_lamp(&lamps[0], 0.0).unwrap();
    let half = meadow.picture();
    assert!(
        pixel(&half, 20, 104)[0] + 40 < pixel(&lit, 20, 104)[0]
            && pixel(&half, 140, 104) == pixel(&lit, 140, 104)
    );
    meadow.level.dim_lamp(&lamps[0], lamps[0].light.intensity).unwrap();
    assert!(meadow.picture() == lit);

    let state = meadow.level.save_state();
    let mut later = |seconds: f64, count: u32| {
        meadow.level.restore_state(&state).unwrap();
        meadow.level.fire_emitter("Ember", [80.0; 2], count).unwrap();
        meadow.level.advance(seconds);
        meadow.picture()
    };
    assert!(later(0.6, 40) != later(0.6, 0) && later(20.0, 40) == later(20.0, 0));
}

#[test]
fn a_character_plays_an_animation_from_its_first_frame() {
    let mut meadow = Meadow::at(12.0);
    let ann = meadow.level.place_character("Ann", None, [80.0; 2]).unwrap();
    let state = meadow.level.save_state();
    let mut shown = |name: &str, waited: f64, played: f64| {
        meadow.level.restore_state(&state).unwrap();
        meadow.level.set_look(lamplight::Look::Classic);
        meadow.level.advance(waited);
        meadow.level.play_animation(ann, name).unwrap();
        meadow.level.advance(played);
        meadow.picture()
    };
    assert!(
        shown("walk", 0.0, 0.2) != shown("walk", 0.2, 0.0)
            || shown("walk", 0.0, 0.4) != shown("walk", 0.4, 0.0)
    );
    assert!(
        meadow.level.play_animation(ann, "dance").is_err()
            && meadow.level.play_animation(77, "walk").is_err()
    );
}

/// Changes the sample in every way, in two of its maps.
fn played_sample() -> Level {
    let mut level = Level::sample().unwrap();
    level.go_to("maps/the-inn.map.json").unwrap();
    level.set_collision([8, 8], Some(true)).unwrap();
    level.go_to("maps/riverside.map.json").unwrap();
    level.set_hour(22.0);
    level.fade_to_weather("heavy-rain").unwrap();
    level.fade_light_group("Street lamps", 0.0, 4.0).unwrap();
    level.set_tile(level.layer_named("Things").unwrap(), [33, 32], Some(("Village", [10, 2]))).unwrap();
    level.set_elevation([36, 33], 8).unwrap();
    level.place_prefab("campfire", [31, 33]).unwrap();
    level.remove_object(2).unwrap();
    level.place_character("Ann", Some("images/miller.png"), [540.0, 520.0]).unwrap();
    let lantern = level.place_light(Light::new([0.0; 2], 50.0)).unwrap();
    level.attach_light(lantern, level.player().id).unwrap();
    level.fire_emitter("Ember", [560.0, 480.0], 30).unwrap();
    play_on(&mut level);
    level
}

fn play_on(level: &mut Level) {
    for _ in 0..10 {
        level.advance(0.1);
        level.walk(Input::new([-0.3, 0.2], false), &lamplight::Camera::new([0.0; 2], 1.0), 0.1);
    }
}

#[test]
fn a_restored_state_draws_the_same_pixels_and_plays_on_in_the_same_way() {
    let (mut played, mut renderer) = (played_sample(), lamplight::Renderer::headless().unwrap());
    let mut picture = |level: &mut Level| {
        renderer.capture(level, &lamplight::Camera::new([550.0, 510.0], 1.0), [200, 160]).unwrap()
    };
    let (state, wanted) = (played.save_state(), picture(&mut played));
    let mut fresh = Level::sample().unwrap();
    let untouched = (fresh.save_state(), picture(&mut fresh));
    fresh.restore_state(&state).unwrap();
    assert!(
        picture(&mut fresh) == wanted
            && wanted != untouched.1
            && fresh.save_state() == state
            && state.len() < 12_000
    );
    [&mut played, &mut fresh].into_iter().for_each(play_on);
    assert_eq!(played.actors(), fresh.actors());
    fresh.go_to("maps/the-inn.map.json").unwrap();
    assert!(fresh.is_blocked([136.0; 2], 0.0));
    played.restore_state(&untouched.0).unwrap();
    assert!(picture(&mut played) == untouched.1);
}

#[test]
fn a_state_of_version_1_is_restored_whole() {
    let mut level = Level::sample().unwrap();
    level.restore_state(&format!("\u{feff}{}", SAVED.replace('\n', "\r\n"))).unwrap();
    let names = Vec::from_iter(level.objects().into_iter().map(|object| object.name));
    assert!(names.contains(&"Ann".to_owned()) && !names.contains(&"Maud the baker".to_owned()));
    assert_eq!(
        (level.weather(), level.hour() as u32, level.height_at([584.0, 536.0])),
        ("HeavyRain", 22, 8.0)
    );
    assert!(
        level.is_blocked([536.0, 520.0], 0.0)
            && level.player().position[0] < 560.0
            && level.warnings().is_empty()
    );
}

#[test]
fn changes_outlast_a_reload_and_one_that_no_longer_fits_is_reported() {
    let mut meadow = Meadow::at(12.0);
    [[3, 3], [39, 3]].into_iter().for_each(|cell| meadow.level.set_collision(cell, Some(true)).unwrap());
    let mut map = meadow.shell.json("p/maps/main.map.json");
    (map["bounds"]["width"], map["rows"]) = (30.into(), serde_json::json!([]));
    std::fs::write(meadow.shell.path("p/maps/main.map.json"), map.to_string()).unwrap();
    assert!(meadow.level.reload_if_changed().unwrap() && meadow.level.is_blocked([56.0; 2], 0.0));
    assert!(meadow.level.warnings().join("").contains("39, 3 is off the map"));
}

#[test]
fn bad_requests_are_errors_or_are_ignored_and_change_nothing() {
    let mut meadow = Meadow::at(12.0);
    let (before, things) = (meadow.picture(), meadow.things);
    let (level, nan, tile) = (&mut meadow.level, [f32::NAN; 2], Some(("Village", [10, 2])));
    let state = level.save_state();
    let refused = [
        level.set_tile(things, [-1, 0], tile),
        level.set_tile(things, [i32::MAX, i32::MIN], tile),
        level.set_tile(99, [0, 0], tile),
        level.set_tile(things, [0, 0], Some(("Village", [900, 0]))),
        level.set_collision([40, 0], None),
        level.set_elevation([0, 0], i32::MIN),
        level.place_prefab("cottage", [38, 2]).map(drop),
        level.place_prefab("cottage", [i32::MAX; 2]).map(drop),
        level.place_prefab("castle", [0, 0]).map(drop),
        level.place_object(NewObject::new("", nan)).map(drop),
        level.place_character("", Some("../none.png"), [0.0; 2]).map(drop),
        level.place_light(Light::new([0.0; 2], f32::NAN)).map(drop),
        level.move_object(5, [0.0; 2]),
        level.attach_light(5, 0),
        level.fire_emitter("Ember", nan, 1),
        level.fire_emitter("Soup", [0.0; 2], 1),
        level.restore_state("{"),
        level.restore_state(&state.replace("\"stateVersion\":1", "\"stateVersion\":2")),
        level.restore_state(&state.replace("main.map", "gone.map")),
    ];
    assert_eq!(refused.iter().position(Result::is_ok), None);
    let player = level.player().id;
    for wild in [f32::NAN, f32::INFINITY, -1e30, 1e30] {
        assert!(
            level.lamps_near([wild; 2], wild).is_empty()
                && level.find_path(player, [wild; 2], false).is_none()
                && !level.has_line_of_sight([wild; 3], [8.0; 3])
        );
        level.cell_at([wild; 2]);
        level.pick(&meadow.camera, [160; 2], [wild; 2]);
        level.probe_light(&[[wild; 3]]);
        let mut sprite = lamplight::Sprite::new(level.tile_image("Village", [10, 2]).unwrap(), [wild; 2]);
        level.add_sprite(sprite);
        (sprite.feet, sprite.height) = ([80.0; 2], wild);
        level.add_sprite(sprite);
        level.overlay().add_rectangle([wild; 4], [wild; 4], 0);
        let mut text = lamplight::Text::new("?", [wild; 2]);
        text.size = wild;
        level.overlay().add_text(&text);
    }
    assert!(meadow.picture() == before && meadow.level.probed_light() == [None]);
}

#[test]
fn the_players_lantern_is_put_out_in_another_map_and_stays_out() {
    let mut level = Level::sample().unwrap();
    let (lantern, player) = (level.place_light(Light::new([0.0; 2], 50.0)).unwrap(), level.player().id);
    level.attach_light(lantern, player).unwrap();
    level.place_actor(player, [552.0, 480.0]);
    while level.file().contains("riverside") {
        level.walk(Input::new([0.0, -1.0], false), &lamplight::Camera::new([0.0; 2], 1.0), 0.02);
    }
    assert!(level.save_state().contains(&format!("\"id\":{lantern}")));
    level.remove_light(lantern).unwrap();
    assert!(
        !level.save_state().contains(&format!("\"id\":{lantern}")) && level.remove_light(lantern).is_err()
    );
}

#[test]
fn a_state_with_a_wild_number_is_refused_or_played_without_a_panic() {
    let mut level = Level::sample().unwrap();
    let camera = lamplight::Camera::new([550.0, 510.0], 1.0);
    let numbers = Vec::from_iter(
        regex::Regex::new(r"[:,\[](-?[0-9][0-9.e-]*)")
            .unwrap()
            .captures_iter(SAVED)
            .map(|found| found.get(1).unwrap().range()),
    );
    let mut refused = 0;
    for (number, wild) in
        numbers.iter().zip(["2147483647", "-2147483648", "1e30", "65535", "-1e300"].iter().cycle())
    {
        let damaged = format!("{}{wild}{}", &SAVED[..number.start], &SAVED[number.end..]);
        refused += usize::from(level.restore_state(&damaged).is_err());
        level.advance(0.1);
        level.walk(Input::new([1.0, 0.0], false), &camera, 0.1);
        level.take_events();
        // Building a frame takes far longer than all the rest.
        if number.start % 16 == 0 {
            level.pick(&camera, [8; 2], [4.0; 2]);
        }
    }
    assert!(
        numbers.len() > 150 && (20..numbers.len() - 20).contains(&refused),
        "{refused} of {}",
        numbers.len()
    );
}
