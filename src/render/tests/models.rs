//! 3D models in both views: their places, their poses, their shadows and their order.

use crate::world::mesh::shadow_maps;
use std::sync::Arc;

use glam::Vec2;
use image::RgbaImage;
use serde_json::json;

use super::air::open_air;
use super::lamps::{lamp, night};
use super::shadows::{is_dark, meadow, standing, sun_at};
use crate::fixture::*;
use crate::format::mesh::tests::samples::{self, Gltf};
use crate::model::art::part::{Form, Part};
use crate::model::art::tileset::Body;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::prop::Prop;
use crate::model::map::cell::Stance;
use crate::model::mesh::asset::Model;
use crate::model::mesh::look::{ModelLook, Shine};
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::scene::{DebugView, Quality};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

const MIDDLE: WorldPoint = WorldPoint::new(192.0, 192.0);

/// Stands a model in the middle of the meadow, with 32 px to its metre.
pub fn place(fixture: &mut Fixture, model: Arc<Model>) -> &mut Prop {
    let id = Id(fixture.map().items.props.len() as u64 + 1);
    let file = format!("models/{}.glb", id.0);
    fixture.project.models.insert(file.clone(), model);
    let model = ModelLook { file, scale: 2.0, no_outline: true, ..ModelLook::default() };
    fixture.map_mut().items.props.entry(id).or_insert(Prop {
        id,
        x: MIDDLE.x,
        y: MIDDLE.y,
        model,
        ..Prop::default()
    })
}

fn prop(fixture: &mut Fixture) -> &mut Prop {
    fixture.map_mut().items.props.get_mut(&Id(1)).unwrap()
}

pub fn tilted(scale: f64) -> Camera {
    Camera { orbit: Some(Orbit::DS.at(20.0, 40.0)), ..Camera::at(MIDDLE, scale) }
}

pub fn lit_meadow() -> Fixture {
    let mut fixture = meadow(12.0, DebugView::Light);
    fixture.options.debug = None;
    fixture
}

fn is_red([red, green, ..]: [u8; 4]) -> bool {
    red > green.saturating_add(60)
}

/// The left, top, right and bottom of the red pixels.
fn red_box(picture: &RgbaImage) -> [u32; 4] {
    let red = picture.enumerate_pixels().filter(|(.., pixel)| is_red(pixel.0));
    red.fold([u32::MAX, u32::MAX, 0, 0], |own, (x, y, _)| {
        [own[0].min(x), own[1].min(y), own[2].max(x + 1), own[3].max(y + 1)]
    })
}

#[test]
fn the_flat_view_draws_a_cube_at_the_arts_angle_and_with_its_pixels_in_every_look() {
    for look in [Look::Art, Look::Classic, Look::Lit] {
        let mut fixture = lit_meadow();
        (fixture.options.look, fixture.options.objects) = (Some(look), true);
        place(&mut fixture, Gltf::cube().model());
        // Its top and its front each show at their full size, as a box's do in tile art.
        assert_eq!(red_box(&fixture.picture()), [176, 144, 208, 208], "{look:?}");
        prop(&mut fixture).turn = 27.0;
        let picture = fixture.picture_from(Camera::at(MIDDLE, 4.0), [400; 2]);
        assert!(
            picture
                .enumerate_pixels()
                .all(|(x, y, pixel)| is_red(pixel.0) == is_red(picture.get_pixel(x & !3, y & !3).0)),
            "{look:?}"
        );
    }
}

#[test]
fn a_mesh_cube_casts_the_shadow_of_a_box_body_from_the_sun_and_from_a_lamp() {
    let by_lamp = || {
        let mut fixture = night();
        let own = lamp(&mut fixture, 150.0, 160.0);
        (own.height, own.radius, own.softness, own.intensity) = (70.0, 240.0, 0.0, 4.0);
        fixture
    };
    let scenes: [&dyn Fn() -> Fixture; 4] =
        [&|| sun_at(250.0, 25.0), &|| sun_at(20.0, 40.0), &|| sun_at(120.0, 15.0), &by_lamp];
    for (number, scene) in scenes.into_iter().enumerate() {
        let (mut with_body, mut with_mesh, bare) = (scene(), scene(), scene().picture());
        let mut body =
            Body { column: 4, row: 4, width: 2, height: 4, stance: Stance::Structure, ..Body::default() };
        body.parts.list = vec![Part {
            form: Form::Box,
            region: [0, 0, 32, 64],
            height: 32.0,
            depth: 32.0,
            ..Part::default()
        }];
        with_body.tileset().bodies.push(body);
        let art = CellRect::new(11, 9, 2, 4);
        with_body.block(THINGS, art.first(), CellRect::new(4, 4, 2, 4));
        place(&mut with_mesh, Gltf::cube().model());
        let ground = Vec::from_iter(bare.enumerate_pixels().map(|(x, y, _)| (x, y)).filter(|(x, y)| {
            !is_dark(&bare, *x, *y) && !art.contains(CellPos::new(*x as i32 / 16, *y as i32 / 16))
        }));
        let [of_body, of_mesh] = [with_body, with_mesh].map(|fixture| fixture.picture());
        let area = ground.iter().filter(|(x, y)| is_dark(&of_body, *x, *y)).count();
        let different =
            ground.iter().filter(|(x, y)| is_dark(&of_body, *x, *y) != is_dark(&of_mesh, *x, *y)).count();
        assert!(area > 600 && different * 50 <= area, "scene {number}: {different} of {area} px differ");
    }
}

#[test]
fn a_crowd_of_tiny_models_casts_from_its_shadow_maps_what_one_copy_fewer_casts_from_its_trees() {
    let windmill = crate::format::loaded_project::LoadedProject::open_map(None).unwrap().0.project.models["models/windmill.glb"].clone();
    let by_lamp = || {
        let mut fixture = night();
        let own = lamp(&mut fixture, 190.0, 170.0);
        (own.height, own.radius, own.softness, own.intensity) = (50.0, 400.0, 0.0, 8.0);
        fixture
    };
    for mut fixture in [sun_at(250.0, 25.0), sun_at(20.0, 50.0), by_lamp()] {
        let bare = fixture.picture();
        let [from_trees, from_maps] = [0..shadow_maps::FEWEST_COPIES - 1, 1000..1001].map(|numbers| {
            for number in numbers {
                let own = place(&mut fixture, windmill.clone());
                (own.x, own.y) = (30.0 + 44.0 * (number % 8) as f32, 40.0 + 44.0 * (number / 8) as f32);
                (own.turn, own.model.scale) = (37.0 * number as f32, 0.2);
            }
            fixture.picture()
        });
        let lit = || bare.enumerate_pixels().filter(|(x, y, _)| !is_dark(&bare, *x, *y));
        let area = lit().filter(|(x, y, _)| is_dark(&from_trees, *x, *y)).count();
        // A map's texel is about a pixel, so an edge may move by one.
        let is_near_in = |picture, x: u32, y: u32, dark: bool| {
            let around = |at: u32, size: u32| at.saturating_sub(1)..(at + 2).min(size);
            around(x, bare.width()).any(|x| around(y, bare.height()).any(|y| is_dark(picture, x, y) == dark))
        };
        let different =
            lit().filter(|(x, y, _)| !is_near_in(&from_maps, *x, *y, is_dark(&from_trees, *x, *y))).count();
        assert!(
            area > 5000 && from_maps != from_trees && different * 20 <= area,
            "{different} of {area} px differ"
        );
    }
}

#[test]
fn a_mesh_takes_a_walls_shadow_and_can_be_told_to_cast_none() {
    let mut fixture = sun_at(270.0, 45.0);
    place(&mut fixture, Gltf::cube().model());
    let dark = |fixture: &Fixture| {
        [[192.0, 32.0, 192.0], [225.0, 0.0, 192.0]].map(|point| fixture.color_at(tilted(2.0), point)[0] < 20)
    };
    assert_eq!(dark(&fixture), [false, true]);
    prop(&mut fixture).casts_no_shadow = true;
    assert_eq!(dark(&fixture), [false, false]);
    let wall = CellRect::new(8, 9, 2, 6);
    fixture.ground(wall, crate::model::map::ground::Ground { elevation: 80, ..Default::default() });
    assert!(dark(&fixture)[0]);
}

#[test]
fn a_skinned_mesh_and_its_shadow_follow_the_blend_of_its_clips() {
    let file = Gltf::cube()
        .skinned(|_| 0.75)
        .clip("east", (1, "translation"), "LINEAR", &[0., 0., 0., 4., 0., 0.])
        .clip("up", (2, "translation"), "LINEAR", &[0., 1., 0., 0., 1., 0.]);
    let mut fixture = lit_meadow();
    place(&mut fixture, file.model()).model.clip = "east".into();
    fixture.moment.seconds = 10.5;
    // Three quarters of two metres are 48 px.
    assert_eq!(red_box(&fixture.picture()), [224, 144, 256, 208]);
    assert!(
        is_red(fixture.color_at(tilted(1.0), [240.0, 32.0, 192.0]))
            && !is_red(fixture.color_at(tilted(1.0), [192.0, 16.0, 192.0]))
    );
    (prop(&mut fixture).model.second_clip, prop(&mut fixture).model.blend) = ("up".into(), 0.5);
    assert_eq!(red_box(&fixture.picture()), [200, 128, 232, 192]);

    let mut fixture = sun_at(0.0, 45.0);
    place(&mut fixture, file.model()).model.clip = "east".into();
    for (seconds, expected) in [(0.0, [true, false]), (0.5, [false, true])] {
        fixture.moment.seconds = seconds;
        let picture = fixture.picture();
        assert_eq!([190, 245].map(|x| is_dark(&picture, x, 225)), expected);
    }
}

#[test]
fn a_character_that_is_a_model_turns_and_blends_to_its_walking_clip_as_it_sets_off() {
    let mut fixture = lit_meadow();
    let file = Gltf::cube().clip("walk", (0, "translation"), "LINEAR", &[0., 0., 2., 0., 0., 2.]);
    let look = ModelLook { second_clip: "walk".into(), ..place(&mut fixture, file.model()).model.clone() };
    fixture.map_mut().items.props.clear();
    fixture.actors =
        vec![ActorInstance { model: Some(look.into()), ..ActorInstance::standing(fixture.map(), MIDDLE) }];
    assert_eq!(red_box(&fixture.picture()), [176, 144, 208, 208]);
    (fixture.actors[0].facing, fixture.actors[0].walked) = (Vec2::X, 1.0);
    fixture.actors[0].ease_model(Vec2::Y, 0.15);
    assert_eq!(red_box(&fixture.picture()), [224, 144, 256, 208]);
    fixture.actors[0].ease_model(Vec2::X, 0.15);
    assert_eq!(red_box(&fixture.picture()), [240, 144, 272, 208]);
}

#[test]
fn a_mesh_hides_what_stands_behind_it_and_is_hidden_by_what_stands_before_it() {
    for (look, camera) in [Look::Classic, Look::Lit]
        .into_iter()
        .flat_map(|look| [(look, Camera::at(MIDDLE, 2.0)), (look, tilted(2.0))])
    {
        let red_px = |change: &dyn Fn(&mut Fixture)| {
            let mut fixture = lit_meadow();
            fixture.options.look = Some(look);
            fixture.repaint(2, 0, |_, _| [0, 0, 255, 255]);
            place(&mut fixture, Gltf::cube().model());
            change(&mut fixture);
            fixture.picture_from(camera, [240; 2]).pixels().filter(|pixel| is_red(pixel.0)).count()
        };
        let with_tile = |row| {
            red_px(&|fixture| {
                _ = fixture.fill(
                    THINGS,
                    CellRect::new(12, row - 1, 1, 2),
                    standing(tile(2, 0), Stance::Structure),
                )
            })
        };
        let with_walker = |y| {
            red_px(&|fixture| {
                fixture.actors = vec![ActorInstance {
                    casts_no_shadow: true,
                    ..ActorInstance::standing(fixture.map(), WorldPoint::new(196.0, y))
                }]
            })
        };
        let whole = red_px(&|_| ());
        let hidden = [with_tile(9), with_walker(170.0), with_tile(13), with_walker(214.0)]
            .map(|own| whole.abs_diff(own));
        assert!(
            hidden[0].max(hidden[1]) < 30 && hidden[2].min(hidden[3]) > 200,
            "{look:?} {:?} {hidden:?}",
            camera.orbit
        );
    }
}

#[test]
fn snow_lies_on_a_meshs_top_and_rain_darkens_it() {
    let colors = |weather: &str| {
        let mut fixture = open_air(weather);
        fixture.atmosphere().weathers.iter_mut().for_each(|weather| weather.mist = 0.0);
        fixture.atmosphere().materials.rain.puddles = 0.0;
        place(&mut fixture, Gltf::cube().model());
        [true, false].map(|air| {
            fixture.options.air = air;
            let picture = fixture.picture();
            [160, 192].map(|y| picture.get_pixel(192, y).0)
        })
    };
    let [snowy, bare] = colors("Blizzard");
    assert_eq!((snowy.map(is_red), bare.map(is_red)), ([false, true], [true, true]));
    let [wet, dry] = colors("HeavyRain");
    assert!(wet[0][0] + 4 < dry[0][0], "{wet:?} {dry:?}");
}

#[test]
fn an_emissive_mesh_glows_by_its_schedule_and_sheen_and_rim_light_pulse() {
    let mut file = Gltf::ball();
    file.json["materials"][0]["emissiveFactor"] = json!([0, 1, 0]);
    let mut fixture = meadow(12.0, DebugView::Glow);
    place(&mut fixture, file.model()).model.schedule = "DuskToDawn".into();
    let glow = |fixture: &Fixture, channel: usize| {
        fixture
            .picture_from(tilted(2.0), [160; 2])
            .pixels()
            .map(|pixel| u32::from(pixel[channel]))
            .sum::<u32>()
    };
    assert_eq!(glow(&fixture, 1), 0);
    fixture.moment.hour = 23.0;
    assert!(glow(&fixture, 1) > 200_000 && glow(&fixture, 2) == 0);
    let shine = Some(Shine { rate: 1.0, ..Shine::default() });
    for own in [(shine.clone(), None), (None, shine)] {
        let look = &mut prop(&mut fixture).model;
        (look.sheen, look.rim) = own;
        let levels = [0.0, 0.25, 0.5, 0.75].map(|seconds| {
            fixture.moment.seconds = seconds;
            glow(&fixture, 2)
        });
        let [least, most] = [levels.iter().min(), levels.iter().max()].map(|own| *own.unwrap());
        assert!(most > 20_000 && least < most * 3 / 4, "{levels:?}");
    }
}

#[test]
fn copies_share_a_batch_whose_level_follows_their_size_on_the_screen() {
    let mut fixture = lit_meadow();
    let first = place(&mut fixture, Gltf::ball().model()).clone();
    fixture
        .map_mut()
        .items
        .props
        .extend((2..50).map(|id| (Id(id), Prop { id: Id(id), x: 160.0 + id as f32, ..first.clone() })));
    fixture.map_mut().items.props.insert(Id(50), Prop { id: Id(50), x: 9000.0, ..first });
    let level = |fixture: &Fixture, scale| {
        let scene = compose(
            &mut MapCache::default(),
            &fixture.project,
            fixture.map(),
            &fixture.params(tilted(scale), [1600; 2]),
        );
        assert_eq!(Vec::from_iter(scene.meshes.batches.iter().map(|batch| batch.instances.len())), [49]);
        scene.meshes.batches[0].level
    };
    assert!(level(&fixture, 16.0) == 0 && level(&fixture, 0.5) > level(&fixture, 2.0));
    fixture.options.debug = Some(DebugView::MeshLevels);
    let [near, far] = [16.0, 0.5].map(|scale| fixture.color_at(tilted(scale), [192.0, 8.0, 200.0]));
    assert!(near[1] > near[0].saturating_add(60) && far[1] <= far[0].saturating_add(60), "{near:?} {far:?}");
}

#[test]
fn a_frame_with_models_volumes_grass_and_relief_depends_only_on_its_moment() {
    for orbit in [None, Some(Orbit::DS)] {
        let mut fixture = Fixture::sample();
        (fixture.options.look, fixture.options.quality, fixture.options.air) =
            (Some(Look::Lit), Quality::Full, true);
        let volume = fixture.map_mut().items.volumes.values_mut().next().unwrap();
        (volume.x, volume.y, volume.light) = (1090.0, 215.0, 1.0);
        let (camera, mut cache) =
            (Camera { orbit, ..Camera::at(WorldPoint::new(1112.0, 180.0), 2.0) }, MapCache::default());
        let mut frame = |fixture: &mut Fixture, seconds, turn| {
            (fixture.moment.seconds, prop(fixture).turn) = (seconds, turn);
            draw(&fixture.project, fixture.map(), &mut cache, &fixture.params(camera, [200; 2]))
        };
        let (first, later, turned, again) = (
            frame(&mut fixture, 3.0, 12.0),
            frame(&mut fixture, 4.5, 12.0),
            frame(&mut fixture, 4.5, 80.0),
            frame(&mut fixture, 3.0, 12.0),
        );
        assert!(
            first != later
                && later != turned
                && first == again
                && again == fixture.picture_from(camera, [200; 2])
        );
    }
}

#[test]
fn seams_outline_merged_faces_and_the_mosaic_shades_each_one() {
    let mut fixture = meadow(12.0, DebugView::Glow);
    place(&mut fixture, samples::read("block.vox", &samples::vox_block([16; 3], |_| 1)).unwrap().into())
        .height = 16.0;
    let glows = |fixture: &Fixture| {
        let picture = fixture.picture();
        // These are on the front face: its middle, its left edge, and where two voxels meet.
        [(191, 193), (176, 193), (184, 193)].map(|(x, y)| picture.get_pixel(x, y)[2] > 60)
    };
    assert_eq!(glows(&fixture), [false; 3]);
    fixture.atmosphere().materials.faces.seams = 1.0;
    assert_eq!(glows(&fixture), [false, true, false]);

    (fixture.options.debug, fixture.atmosphere().materials.faces.seams) = (None, 0.0);
    let plain = fixture.picture();
    fixture.atmosphere().materials.faces.mosaic = 0.8;
    let shaded = fixture.picture();
    let change = |x, y| i32::from(shaded.get_pixel(x, y)[0]) - i32::from(plain.get_pixel(x, y)[0]);
    assert!(
        change(184, 190).abs_diff(change(200, 190)) <= 1
            && change(184, 190).abs_diff(change(184, 160)) > 2
            && change(40, 40) == 0
    );
}

#[test]
fn leading_divides_glass_into_panes() {
    let mut fixture = lit_meadow();
    place(&mut fixture, samples::read("pane.vox", &samples::vox_block([16, 1, 16], |_| 9)).unwrap().into())
        .height = 16.0;
    let plain = fixture.picture();
    fixture.atmosphere().materials.faces.leading = 8.0;
    let leaded = fixture.picture();
    let lead = Vec::from_iter(
        leaded
            .enumerate_pixels()
            .filter(|(x, y, own)| own[0].saturating_add(30) < plain.get_pixel(*x, *y)[0])
            .map(|(x, y, _)| Vec2::new(x as f32, y as f32)),
    );
    assert!(
        (100..600).contains(&lead.len())
            && lead.iter().all(|own| own.distance(Vec2::new(192.0, 176.0)) < 26.0),
        "{}",
        lead.len()
    );
}

#[test]
fn the_debug_views_show_edges_faces_and_occlusion() {
    let mut fixture = meadow(12.0, DebugView::Wireframe);
    place(&mut fixture, Gltf::cube().model());
    let camera = tilted(3.0);
    let wires = fixture
        .picture_from(camera, [240; 2])
        .pixels()
        .filter(|own| own[1] > own[0].saturating_add(40))
        .count();
    assert!((1500..20_000).contains(&wires), "{wires}");

    fixture.options.debug = Some(DebugView::Quads);
    let [one, same, next] = [162.0, 172.0, 178.0].map(|x| fixture.color_at(camera, [x, 0.0, 232.0]));
    assert!(one == same && one != next);

    (fixture.options.debug, fixture.atmosphere().lighting) = (Some(DebugView::Occlusion), Default::default());
    let [near, far] = [210.0, 250.0].map(|y| fixture.color_at(tilted(1.5), [192.0, 0.0, y])[0]);
    assert!(near < far - 15, "{near} {far}");
}
