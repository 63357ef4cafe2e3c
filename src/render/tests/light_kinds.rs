//! Lines, areas, fills, patterns, negative light, falloffs, channels, light from glowing pixels, rims and highlights.

use image::RgbaImage;

use super::lamps::{lamp, linear, night};
use super::shadows::{meadow, standing};
use crate::fixture::*;
use crate::model::art::tileset::{Body, Material};
use crate::model::color::Rgb;
use crate::model::items::light::{Light, LightShape};
use crate::model::lighting::group::LightGroup;
use crate::model::lighting::pattern::{Pattern, PatternKind};
use crate::model::map::cell::Stance;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::scene::DebugView;
use crate::world::simulation::actor::ActorInstance;

fn lit_by(change: impl FnOnce(&mut Light)) -> RgbaImage {
    let mut fixture = night();
    change(lamp(&mut fixture, 192.0, 192.0));
    fixture.picture()
}

/// Makes the tile at column 5, row 5 glow all over.
fn add_glow(fixture: &mut Fixture, color: [u8; 3]) {
    let glow = RgbaImage::from_fn(128, 128, |x, y| {
        [color[0], color[1], color[2], 255 * u8::from((x / 16, y / 16) == (5, 5))].into()
    });
    fixture.project.images.insert("images/z-glow.png".into(), image(glow));
    fixture.tileset().surfaces.emissive = Some("images/z-glow.png".into());
}

#[test]
fn a_line_and_an_area_are_even_along_themselves_and_as_bright_as_a_point() {
    let point = linear(&lit_by(|own| own.radius = 48.0), 192, 192).x;
    for (shape, south) in [(LightShape::Line, 0.0), (LightShape::Area, 1.0)] {
        let picture = lit_by(|own| (own.shape, own.span, own.radius) = (shape, [150.0, 150.0], 48.0));
        let shares =
            [(192, 192), (160, 192), (215, 192), (192, 242)].map(|(x, y)| linear(&picture, x, y).x / point);
        let expected = [1.0, 1.0, 1.0, south];
        assert!(
            shares.iter().zip(expected).all(|(share, own)| (share - own).abs() < 0.2),
            "{shape:?}: {shares:?}"
        );
    }
}

#[test]
fn a_fill_lights_its_outline_evenly_and_nothing_else() {
    let corners = vec![[-80.0, -80.0], [80.0, -80.0], [80.0, 0.0], [0.0, 0.0], [0.0, 80.0], [-80.0, 80.0]];
    let picture = lit_by(|own| (own.shape, own.points, own.feather) = (LightShape::Fill, corners, 8.0));
    let levels =
        [(130, 130), (250, 130), (130, 250), (230, 230), (100, 192)].map(|(x, y)| picture.get_pixel(x, y)[0]);
    assert!(levels[0] > 200 && levels == [levels[0], levels[0], levels[0], 0, 0], "{levels:?}");
}

#[test]
fn a_pattern_shows_on_the_floor() {
    let plain = lit_by(|_| {});
    for kind in [PatternKind::Bars, PatternKind::Panes, PatternKind::Leaves, PatternKind::Caustics] {
        let picture = lit_by(|own| own.pattern = Some(Pattern { kind, strength: 1.0, ..Pattern::default() }));
        let shares = Vec::from_iter(
            (0..64 * 64)
                .map(|step| (160 + step % 64, 160 + step / 64))
                .map(|(x, y)| linear(&picture, x, y).x / linear(&plain, x, y).x),
        );
        let count = |wanted: fn(f32) -> bool| shares.iter().filter(|share| wanted(**share)).count();
        assert!(
            count(|share| share < 0.2) > 400
                && count(|share| share > 0.7) > 200
                && count(|share| share > 1.01) == 0,
            "{kind:?}"
        );
    }
    let mut fixture = night();
    let halves =
        RgbaImage::from_fn(2, 1, |x, _| if x == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }.into());
    fixture.project.images.insert("images/z-glass.png".into(), image(halves));
    lamp(&mut fixture, 192.0, 192.0).pattern =
        Some(Pattern { image: Some("images/z-glass.png".into()), strength: 1.0, ..Pattern::default() });
    let picture = fixture.picture();
    assert_eq!(
        [180, 204].map(|x| linear(&picture, x, 192).to_array().map(|level| level > 0.0)),
        [[true, false, false], [false, false, true]]
    );
}

#[test]
fn a_negative_light_darkens_the_day_within_its_radius() {
    let mut fixture = meadow(12.0, DebugView::Light);
    let day = fixture.picture();
    let own = lamp(&mut fixture, 192.0, 192.0);
    (own.negative, own.intensity, own.schedule) = (true, 1.0, "AlwaysOn".into());
    let picture = fixture.picture();
    let [middle, halfway, beyond] =
        [192, 256, 330].map(|x| linear(&picture, x, 192).x / linear(&day, x, 192).x);
    assert!(middle < 0.1 && (0.3..0.7).contains(&halfway) && beyond == 1.0, "{middle} {halfway} {beyond}");
}

#[test]
fn a_falloff_curve_sets_the_brightness_at_each_distance() {
    let picture = lit_by(|own| own.falloff = vec![[0.0, 0.0], [0.4, 0.0], [0.6, 1.0], [0.8, 1.0]]);
    let full = 0.6 * 1.3 * 0.24_f32.exp2();
    let shares = [20, 64, 90, 115, 130].map(|away| linear(&picture, 192 + away, 192).x / full);
    assert!(
        shares.iter().zip([0.0, 0.5, 1.0, 0.5, 0.0]).all(|(share, own)| (share - own).abs() < 0.04),
        "{shares:?}"
    );
}

#[test]
fn a_light_touches_only_its_channels() {
    for off in 0..4 {
        let mut fixture = night();
        fixture.tileset().tiles.update(2, 2, |own| own.material = Material::Water);
        fixture.put(THINGS, 10, 10, standing(tile(3, 3), Stance::Wall)).put(GROUND, 12, 14, tile(2, 2));
        fixture.actors = vec![ActorInstance::standing(fixture.map(), WorldPoint::new(220.0, 176.0))];
        let channels = &mut lamp(&mut fixture, 192.0, 200.0).channels;
        *[&mut channels.ground, &mut channels.scenery, &mut channels.characters, &mut channels.water][off] =
            false;
        let picture = fixture.picture();
        let lit =
            [(192, 205), (168, 168), (220, 166), (200, 232)].map(|(x, y)| linear(&picture, x, y).x > 0.0);
        assert_eq!(lit, [0, 1, 2, 3].map(|channel| channel != off));
    }
}

#[test]
fn lava_lights_the_wall_beside_it_but_not_the_room_behind() {
    let picture = |spill: f32| {
        let mut fixture = night();
        fixture.atmosphere().lighting = Default::default();
        add_glow(&mut fixture, [255, 90, 0]);
        fixture.tileset().surfaces.spill = spill;
        fixture.fill(THINGS, CellRect::new(4, 11, 16, 1), standing(tile(3, 3), Stance::Wall));
        fixture.fill(GROUND, CellRect::new(10, 12, 4, 2), tile(5, 5)).picture()
    };
    let lit = picture(1.0);
    let [wall, floor, room] = [(192, 186), (236, 208), (192, 170)].map(|(x, y)| linear(&lit, x, y));
    assert!(wall.x > 0.2 && wall.x > 4.0 * wall.y && floor.x > 0.1, "{wall} {floor}");
    assert_eq!(room.x, 0.0);
    assert_eq!(
        linear(&picture(0.0), 192, 186).x,
        0.0,
        "glowing pixels cast no light until they are asked to"
    );
}

#[test]
fn a_lamps_glass_follows_its_colour_and_its_switch() {
    let glass = |reach: f32, on: bool| {
        let mut fixture = night();
        fixture.options.debug = Some(DebugView::Glow);
        add_glow(&mut fixture, [200, 160, 0]);
        let light = Light {
            x: 8.0,
            y: 15.0,
            height: 8.0,
            color: Rgb([0.0, 0.0, 1.0]),
            glass: reach,
            group: "Street".into(),
            ..Light::default()
        };
        fixture.tileset().tiles.update(5, 5, |own| own.light = Some(light));
        fixture.map_mut().settings.light_groups =
            vec![LightGroup { name: "Street".into(), on, ..LightGroup::default() }];
        fixture.put(THINGS, 12, 12, standing(tile(5, 5), Stance::Prop)).picture().get_pixel(200, 200).0
    };
    assert_eq!([glass(0.0, true), glass(0.0, false)], [[200, 160, 0, 255]; 2]);
    assert_eq!([glass(10.0, true), glass(10.0, false)], [[0, 0, 224, 255], [0, 0, 0, 255]]);
}

#[test]
fn a_body_carries_a_light_that_a_placed_one_can_stand_in_for() {
    let mut fixture = night();
    let light = Some(Light { x: 24.0, y: 47.0, radius: 30.0, shadows: false, ..Light::default() });
    fixture.tileset().bodies.push(Body { column: 2, row: 2, width: 2, height: 3, light, ..Body::default() });
    for x in [4, 14] {
        fixture.block(THINGS, CellPos::new(x, 8), CellRect::new(2, 2, 2, 3));
    }
    let lit = |fixture: &Fixture| [88, 248].map(|x| linear(&fixture.picture(), x, 180).x > 0.1);
    assert_eq!(lit(&fixture), [true, true]);
    let own = lamp(&mut fixture, 20.0, 340.0);
    (own.radius, own.replaces) = (10.0, Some([248.0, 175.0]));
    assert_eq!(lit(&fixture), [true, false]);
}

#[test]
fn a_tile_a_body_a_layer_or_a_character_can_be_told_not_to_cast() {
    let ways: [fn(&mut Fixture); 4] = [
        |_| {},
        |fixture| fixture.tileset().tiles.update(3, 3, |own| own.casts_no_shadow = true),
        |fixture| {
            fixture.tileset().bodies.push(Body {
                column: 3,
                row: 3,
                casts_no_shadow: true,
                ..Body::default()
            })
        },
        |fixture| fixture.map_mut().settings.layer_mut(THINGS).unwrap().casts_no_shadow = true,
    ];
    for (index, tell) in ways.into_iter().enumerate() {
        let mut fixture = night();
        let walker = ActorInstance::standing(fixture.map(), WorldPoint::new(160.0, 208.0));
        fixture.actors = vec![ActorInstance { casts_no_shadow: index == 1, ..walker }];
        lamp(fixture.put(THINGS, 14, 12, standing(tile(3, 3), Stance::Prop)), 192.0, 208.0).height = 8.0;
        tell(&mut fixture);
        let picture = fixture.picture();
        assert_eq!([260, 135].map(|x| linear(&picture, x, 208).x > 0.01), [index > 0, index == 1], "{index}");
    }
}

#[test]
fn a_rim_light_brightens_only_the_side_of_a_character_that_faces_the_lamp() {
    let [plain, rimmed] = [0.0, 2.0].map(|rim| {
        let mut fixture = night();
        (fixture.options.debug, fixture.atmosphere().lighting.rim) = (None, rim);
        fixture.actors = vec![ActorInstance::standing(fixture.map(), WorldPoint::new(192.0, 200.0))];
        lamp(&mut fixture, 230.0, 196.0);
        fixture.picture()
    });
    let changed = Vec::from_iter(
        rimmed
            .enumerate_pixels()
            .filter(|(x, y, own)| own[0] > plain.get_pixel(*x, *y)[0].saturating_add(60)),
    );
    assert!((10..60).contains(&changed.len()), "{}", changed.len());
    assert!(changed.iter().all(|(x, y, _)| (184..202).contains(x) && (168..200).contains(y)));
    assert!(changed.iter().filter(|(x, ..)| *x >= 192).count() > 3 * changed.len() / 4);
}

#[test]
fn metal_and_polished_floors_take_a_highlight_where_they_mirror_the_lamp() {
    let [plain, metal, polished] = [Material::Plain, Material::Metal, Material::Polished].map(|material| {
        let mut fixture = night();
        fixture.options.debug = None;
        fixture.tileset().tiles.update(0, 0, |own| own.material = material);
        lamp(&mut fixture, 192.0, 192.0).height = 30.0;
        let picture = fixture.picture();
        [222, 140].map(|y| linear(&picture, 192, y).x)
    });
    for glossy in [metal, polished] {
        assert!(
            glossy[0] > 2.0 * plain[0] && (glossy[1] - plain[1]).abs() < 0.005,
            "{glossy:?} against {plain:?}"
        );
    }
}

#[test]
fn false_colour_marks_what_is_too_dark_and_too_bright() {
    let mut fixture = night();
    (fixture.options.debug, fixture.options.false_color) = (None, true);
    fixture.repaint(0, 0, |_, _| [255; 4]);
    lamp(&mut fixture, 192.0, 192.0).intensity = 2.0;
    let picture = fixture.picture();
    let [bright, middle, dark] = [192, 280, 380].map(|x| picture.get_pixel(x, 192).0);
    assert!(bright[0] == 255 && bright[1] < 50 && dark[2] > 150 && dark[1] < 40, "{bright:?} {dark:?}");
    assert!(middle[0] == middle[1] && middle[1] == middle[2]);
}
