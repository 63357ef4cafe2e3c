//! Events, paths, lines of sight, picking, and the light at points.

use lamplight::{Angle, AreaKind, Camera, Event, Input, Level, Light, NewObject};

use super::Meadow;

#[test]
fn a_walk_reports_areas_doors_and_hours() {
    let mut level = Level::sample().unwrap();
    let mut mat = NewObject::new("Mat", [544.0, 456.0]);
    mat.size = Some([16.0, 16.0]);
    let (mat, player) = (level.place_object(mat).unwrap(), level.player().id);
    level.place_actor(player, [552.0, 496.0]);
    level.take_events();
    let mut story = Vec::new();
    for _ in 0..120 {
        level.walk(Input::new([0.0, -1.0], false), &Camera::new([0.0; 2], 1.0), 0.02);
        story.extend(level.take_events().into_iter().filter_map(|event| match event {
            Event::Entered { actor, area }
                if (actor, area.id, area.kind) == (player, mat, AreaKind::Object) =>
            {
                Some("on".into())
            }
            Event::Left { area, .. } if area.name == "Mat" => Some("off".into()),
            Event::Door { to, .. } => Some(to),
            _ => None,
        }));
    }
    assert_eq!(story, ["on", "off", "maps/the-inn.map.json"]);

    level.go_to("maps/riverside.map.json").unwrap();
    level.set_hour(22.5);
    level.advance(25.1);
    level.place_actor(player, [160.0; 2]);
    let events = level.take_events();
    assert_eq!(
        Vec::from_iter(events.iter().filter(|event| matches!(event, Event::Hour(_))).cloned()),
        [23, 0, 1].map(Event::Hour)
    );
    assert!(events.iter().any(|event| matches!(event, Event::Entered { area, .. } if area.kind == AreaKind::MoodZone && area.name == "Graveyard")));
    assert!(level.take_events().is_empty());
}

#[test]
fn paths_go_over_a_deck_or_under_it_and_up_stairs_and_can_be_walked() {
    let mut level = Level::sample().unwrap();
    let player = level.player().id;
    for (goal, under_deck, is_raised) in [
        ([680.0, 496.0], false, true),
        ([680.0, 496.0], true, false),
        ([1112.0, 256.0], false, true),
        ([312.0, 224.0], false, true),
    ] {
        for point in level.find_path(player, goal, under_deck).unwrap() {
            let from = level.player().position;
            level.move_actor(player, [point[0] - from[0], point[1] - from[1]], 1.0);
        }
        let own = level.player();
        assert!(
            (own.position[0] - goal[0]).abs() + (own.position[1] - goal[1]).abs() < 1.0
                && (own.height > 0.0) == is_raised,
            "{goal:?}: {own:?}"
        );
    }
    assert!(
        level.find_path(player, [760.0, 800.0], false).is_none()
            && level.find_path(77, [568.0, 496.0], false).is_none()
    );
}

#[test]
fn walls_and_raised_ground_hide_up_to_their_height() {
    let mut meadow = Meadow::at(12.0);
    let sees = |level: &Level, height: f32| {
        [
            level.has_line_of_sight([24.0, height, 32.0], [120.0, height, 144.0]),
            level.has_line_of_sight([120.0, height, 144.0], [24.0, height, 32.0]),
        ]
    };
    meadow.level.set_collision([4, 5], Some(true)).unwrap();
    assert_eq!(sees(&meadow.level, 8.0), [true; 2]);
    meadow.wall(true);
    assert_eq!([sees(&meadow.level, 8.0), sees(&meadow.level, 20.0)], [[false; 2], [true; 2]]);
    (0..10).for_each(|column| meadow.level.set_elevation([column, 3], 32).unwrap());
    assert_eq!([sees(&meadow.level, 20.0), sees(&meadow.level, 33.0)], [[false; 2], [true; 2]]);
}

#[test]
fn a_pixel_picks_the_ground_and_the_character_there_in_both_views() {
    let mut meadow = Meadow::at(12.0);
    let ann = meadow.level.place_character("Ann", None, [80.0, 96.0]).unwrap();
    for angle in [None, Some(Angle::new(140.0, 40.0))] {
        (meadow.camera.angle, meadow.camera.scale) = (angle, 2.0);
        let mut pick = |point| {
            meadow
                .level
                .pick(&meadow.camera, [320; 2], meadow.camera.project([320; 2], point).unwrap())
                .unwrap()
        };
        let (ground, chest) = (pick([50.0, 0.0, 110.0]), pick([80.0, 10.0, 96.0]));
        assert!((ground.point[0] - 50.0).abs() + (ground.point[1] - 110.0).abs() < 0.5, "{ground:?}");
        assert_eq!([ground.object, chest.object], [None, Some(ann)]);
    }
}

#[test]
fn the_light_at_many_points_has_shadows_reaches_outside_the_view_and_agrees_with_the_picture() {
    let mut meadow = Meadow::at(0.0);
    meadow.wall(true);
    for position in [[80.0, 60.0], [500.0, 400.0]] {
        let mut light = Light::new(position, 120.0);
        light.height = 6.0;
        meadow.level.place_light(light).unwrap();
    }
    let mut points = vec![
        [80.0, 1.0, 20.0],
        [80.0, 1.0, 100.0],
        [500.0, 1.0, 360.0],
        [300.0, 1.0, 20.0],
        [9000.0, 1.0, 0.0],
    ];
    points.resize(5000, points[0]);
    meadow.level.probe_light(&points);
    assert!(meadow.level.probed_light().is_empty());
    meadow.picture();
    let reds =
        Vec::from_iter(meadow.level.probed_light().into_iter().map(|light| light.map(|[red, ..]| red)));
    let [lit, shaded, unseen, dark] = [0, 1, 2, 3].map(|index| reds[index].unwrap());
    assert!(
        lit > 4.0 * dark
            && (shaded - dark).abs() < 0.01
            && (unseen - lit).abs() < 0.01
            && reds[4].is_none()
            && reds[4999] == reds[0],
        "{:?}",
        &reds[..5]
    );
    let drawn = meadow.renderer.light_at(&mut meadow.level, [80.0, 20.0]).unwrap()[0];
    assert!((lit / drawn - 1.0).abs() < 0.15, "{lit} {drawn}");
}
