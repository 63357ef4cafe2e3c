//! Relief, grass blades, and fire and spell volumes.

use image::RgbaImage;

use super::lamps::night;
use super::models::{lit_meadow, tilted};
use super::shadows::sun_at;
use crate::fixture::*;
use crate::model::art::part::{Form, Part};
use crate::model::art::tileset::{Body, Material};
use crate::model::id::Id;
use crate::model::items::volume::{Volume, VolumeKind};
use crate::model::map::cell::{Cell, Stance};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::scene::{DebugView, Scene};
use crate::world::view::camera::{Camera, Orbit};

fn scene_of(fixture: &Fixture, camera: Camera) -> Scene {
    compose(&mut MapCache::default(), &fixture.project, fixture.map(), &fixture.params(camera, [320, 240]))
}

fn changed_px(a: &RgbaImage, b: &RgbaImage) -> usize {
    a.pixels()
        .zip(b.pixels())
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 8))
        .count()
}

/// Gives the whole tileset a height image, and some relief.
fn raise(fixture: &mut Fixture, relief: f32, height: impl Fn(u32, u32) -> u8) {
    let heights = RgbaImage::from_fn(128, 128, |x, y| [height(x, y), height(x, y), height(x, y), 255].into());
    fixture.project.images.insert("images/z-height.png".into(), image(heights));
    let surfaces = &mut fixture.tileset().surfaces;
    (surfaces.height, surfaces.relief) = (Some("images/z-height.png".into()), relief);
}

#[test]
fn relief_opens_no_crack_in_ground_walls_or_roofs_at_any_distance() {
    let mut fixture = lit_meadow();
    let mut house =
        Body { column: 4, row: 4, width: 2, height: 4, stance: Stance::Structure, ..Body::default() };
    house.parts.list = vec![
        Part { form: Form::Box, region: [0, 32, 32, 32], depth: 24.0, ..Part::default() },
        Part { form: Form::GableRoof, region: [0, 0, 32, 32], ..Part::default() },
    ];
    fixture.tileset().bodies.push(house);
    fixture.block(THINGS, CellPos::new(11, 8), CellRect::new(4, 4, 2, 4));
    fixture.ground(CellRect::new(14, 11, 2, 3), Ground { elevation: 16, ..Ground::default() });
    // Neighbours disagree about the heights along the edges that they share.
    for at in CellRect::new(0, 0, 24, 24).cells() {
        fixture.put(GROUND, at.x, at.y, tile(2 + (at.x + at.y) as u16 % 3, 1));
    }
    for (scale, pitch, field_of_view) in [
        (1.0, 60.0, 15.0),
        (1.7, 45.0, 15.0),
        (2.5, 35.0, 15.0),
        (4.0, 30.0, 30.0),
        (9.0, 25.0, 30.0),
        (20.0, 50.0, 60.0),
    ] {
        let orbit = Some(Orbit::DS.at(35.0, pitch).with_lens(field_of_view, [0.0; 2]));
        let camera = Camera { orbit, ..Camera::at(WorldPoint::new(200.0, 192.0), scale) };
        let [(plain, flat), (raised, points)] = [0.0, 6.0].map(|relief| {
            raise(&mut fixture, relief, |x, y| {
                fastrand::Rng::with_seed((x / 3 * 1000 + y / 3).into()).u8(..)
            });
            (fixture.picture_from(camera, [200, 150]), fixture.points_from(camera, [200, 150]))
        });
        assert!(changed_px(&plain, &raised) > 1000);
        // Every pixel still shows a surface, and none shows one that is further off than the plain surface.
        let toward_eye = camera.orbit.unwrap().toward_eye();
        let nearer = Vec::from_iter(
            flat.iter().zip(&points).map(|(flat, raised)| (raised.unwrap() - flat.unwrap()).dot(toward_eye)),
        );
        assert!(
            nearer.iter().all(|own| *own > -1.0),
            "at {scale}: {:?}",
            nearer.iter().copied().reduce(f32::min)
        );
        let displaced = |least_height: f32| {
            flat.iter()
                .zip(&nearer)
                .filter(|(point, own)| point.unwrap().y >= least_height && **own > 1.0)
                .count()
        };
        assert!(
            if scale < 1.5 {
                displaced(-1.0) == 0
            } else {
                scale < 2.0 || displaced(-1.0) > 3000 && displaced(2.0) > 300
            },
            "at {scale}: {} {}",
            displaced(-1.0),
            displaced(2.0)
        );
    }
}

#[test]
fn cobbles_catch_a_low_sun_in_the_flat_view() {
    let sides = |bearing: f32| {
        let mut fixture = sun_at(bearing, 15.0);
        fixture.options.debug = Some(DebugView::Light);
        raise(&mut fixture, 3.0, |x, _| 255 - 40 * (x % 16).abs_diff(8).min(6) as u8);
        let picture = fixture.picture();
        [197, 203].map(|x| i32::from(picture.get_pixel(x, 200)[0]))
    };
    let ([west, east], [later_west, later_east]) = (sides(90.0), sides(270.0));
    assert!(east > west + 20 && later_west > later_east + 20, "{west} {east} {later_west} {later_east}");
}

#[test]
fn blades_grow_in_their_tiles_colour_on_uncovered_grass_within_range_and_sway() {
    let mut fixture = lit_meadow();
    fixture.options.air = true;
    fixture
        .repaint(0, 0, |_, _| [40, 60, 200, 255])
        .tileset()
        .tiles
        .update(0, 0, |tile| tile.material = Material::Grass);
    let picture = |fixture: &Fixture| fixture.picture_from(tilted(4.0), [200; 2]);
    let bare = picture(&fixture);
    assert!(scene_of(&fixture, tilted(4.0)).grass.is_empty());

    fixture.tileset().tiles.update(0, 0, |tile| tile.blades = 8.0);
    let grown = picture(&fixture);
    assert!(changed_px(&bare, &grown) > 4000 && grown.pixels().all(|own| own[2] > own[1]));

    fixture.moment.seconds = 0.7;
    assert!(changed_px(&grown, &picture(&fixture)) > 500);

    let blades = |fixture: &Fixture, camera| {
        scene_of(fixture, camera).grass.iter().map(|patch| patch.blades).sum::<f32>()
    };
    let usual = blades(&fixture, tilted(4.0));
    assert_eq!(
        [tilted(0.5), Camera { orbit: None, ..tilted(4.0) }].map(|camera| blades(&fixture, camera)),
        [0.0; 2]
    );
    fixture.atmosphere().materials.plants.blade_density *= 0.5;
    assert_eq!(blades(&fixture, tilted(4.0)), usual / 2.0);
    fixture.atmosphere().materials.plants.blade_range = 24.0;
    assert!((1.0..usual / 8.0).contains(&blades(&fixture, tilted(4.0))));
    fixture.fill(DECK, CellRect::new(8, 8, 8, 8), Cell::with_stance(tile(3, 3), Some(Stance::Flat)));
    assert_eq!(blades(&fixture, tilted(4.0)), 0.0);
}

fn add_volume(fixture: &mut Fixture, kind: VolumeKind) -> &mut Volume {
    let volume = Volume { id: Id(1), x: 192.0, y: 192.0, ..Volume::usual(kind) };
    fixture.map_mut().items.volumes.entry(volume.id).insert_entry(volume).into_mut()
}

#[test]
fn each_kind_of_volume_shows_and_moves_in_both_views_and_a_wall_hides_it() {
    for kind in [VolumeKind::Flame, VolumeKind::Smoke, VolumeKind::Shield, VolumeKind::Portal] {
        for camera in [tilted(2.0), Camera { orbit: None, ..tilted(2.0) }] {
            let mut fixture = lit_meadow();
            let picture = |fixture: &Fixture| fixture.picture_from(camera, [160, 260]);
            let bare = picture(&fixture);
            add_volume(&mut fixture, kind).light = 0.0;
            let first = picture(&fixture);
            fixture.moment.seconds = 0.6;
            assert!(
                changed_px(&bare, &first) > 400 && changed_px(&first, &picture(&fixture)) > 100,
                "{kind:?}"
            );

            fixture.fill(
                THINGS,
                CellRect::new(6, 5, 14, 10),
                tile(3, 3).with_stance(Some(Stance::Structure)),
            );
            let hidden = picture(&fixture);
            fixture.map_mut().items.volumes.clear();
            assert_eq!(changed_px(&hidden, &picture(&fixture)), 0, "{kind:?}");
        }
    }
}

#[test]
fn a_flame_and_its_light_flicker_together_from_one_seed() {
    let mut fixture = night();
    let mut series = |seed: u32| {
        let own = add_volume(&mut fixture, VolumeKind::Flame);
        (own.seed, own.flicker, own.light) = (seed, 0.9, 0.6);
        let mut levels = Vec::from_iter((0..6).map(|step| {
            fixture.moment.seconds = f64::from(step) * 0.37;
            (
                scene_of(&fixture, tilted(1.0)).volumes[0].strength,
                fixture.color_at(tilted(1.0), [220.0, 0.0, 200.0])[0],
            )
        }));
        let in_time = levels.clone();
        levels.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(levels.is_sorted_by_key(|own| own.1) && levels[5].1 > levels[0].1 + 5, "{levels:?}");
        in_time
    };
    assert!(series(1) != series(2));
    add_volume(&mut fixture, VolumeKind::Flame).schedule = "DuskToDawn".into();
    fixture.moment.hour = 12.0;
    let scene = scene_of(&fixture, tilted(1.0));
    assert!(scene.volumes.is_empty() && scene.lights.lamps.is_empty());
}
