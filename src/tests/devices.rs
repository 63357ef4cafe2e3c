//! The picture is the same whichever way the renderer gets there.

use crate::render::rasteriser::Rasteriser;
use glam::UVec2;
use image::RgbaImage;

use crate::fixture::{Fixture, GROUND, tile};
use crate::format::loaded_project::LoadedProject;
use crate::format::mesh::tests::samples::Gltf;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::mood::Mood;
use crate::model::items::prop::Prop;
use crate::model::mesh::look::ModelLook;
use crate::model::space::{CellRect, WorldPoint};
use crate::render::capture::picture_texture;
use crate::render::capture::read_back;
use crate::render::gpu::Gpu;
use crate::render::gpu::shader::COMPILED;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::compose;
use crate::world::geometry::batch::{Batch, Draw};
use crate::world::scene::{DebugView, Options, ViewParams};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::projection::Projection;

const SIZE: UVec2 = UVec2::new(240, 160);

/// Calls `work` with a view of the sample's river at night.
fn by_the_river<T>(
    (look, orbit, weather): (Look, Option<Orbit>, &str),
    work: impl FnOnce(&mut MapView, &ViewParams) -> T,
) -> T {
    let (source, name) = LoadedProject::open_map(None).unwrap();
    let project = &source.project;
    let map = &source.project.maps[&name];
    let params = ViewParams {
        projection: Projection::new(Camera { orbit, ..Camera::at(WorldPoint::new(636.0, 440.0), 1.0) }, SIZE),
        moment: &Moment { hour: 23.0, seconds: 70.0, ..Moment::start_of(map).in_weather(weather).settled() },
        actors: &ActorInstance::placed(map),
        options: &Options { look: Some(look), ..Options::default() },
    };
    work(&mut MapView::new(project, map, &mut MapCache::default()), &params)
}

fn share_apart(a: &RgbaImage, b: &RgbaImage) -> f32 {
    a.iter().zip(b.iter()).filter(|(a, b)| a.abs_diff(**b) > 1).count() as f32 / a.len() as f32
}

#[test]
fn a_device_with_default_limits_draws_the_same_into_a_target_that_is_only_an_attachment() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (own, adapter) = pollster::block_on(Gpu::connect(&instance, None)).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let plain = Gpu { device, queue };
    assert!(!plain.is_software());
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = plain.texture("target", SIZE, 1, wgpu::TextureFormat::Rgba8Unorm, usage);
    let [mut own, mut plain] = [own, plain].map(Renderer::new);
    for scene in [(Look::Lit, None, "HeavyRain"), (Look::Classic, None, "Aurora")] {
        let (expected, drawn) = by_the_river(scene, |map_view, params| {
            map_view.draw(&mut plain, params, &target);
            (map_view.capture(&mut own, params).unwrap().0, read_back(&plain.gpu, &target).unwrap())
        });
        assert!(share_apart(&expected, &drawn) < 1e-3, "{scene:?}: {}", share_apart(&expected, &drawn));
    }
}

#[test]
fn a_crowd_that_is_rasterised_in_compute_shaders_looks_as_the_hardware_draws_it() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (_, adapter) = pollster::block_on(Gpu::connect(&instance, None)).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    let mut renderer = Renderer::new(Gpu { device, queue });
    renderer.times_passes = true;
    let mut fixture = Fixture::sample();
    fixture.project.models.insert("ball.glb".into(), Gltf::ball().model());
    let mill = fixture.map().items.props[&Id(1)].clone();
    for (number, file) in (2..302).zip(["ball.glb", "models/cat.glb"].into_iter().cycle()) {
        let (x, y) = (mill.x - 110.0 + (number % 20 * 11) as f32, mill.y - 70.0 + (number / 20 * 9) as f32);

        let model = ModelLook {
            file: file.into(),
            scale: 0.8,
            clip: "walk".into(),
            head_start: x,
            ..ModelLook::default()
        };
        fixture
            .map_mut()
            .items
            .props
            .insert(Id(number), Prop { id: Id(number), x, y, turn: 7.0 * x, model, ..Prop::default() });
    }
    for (number, (look, orbit)) in [
        (Look::Lit, None),
        (Look::Lit, Some(Orbit::DS)),
        (Look::Classic, Some(Orbit::FREE)),
        (Look::Lit, None),
    ]
    .into_iter()
    .enumerate()
    {
        // The last picture has crowds alone, and one of them has holes, which the two rasterisers dither differently.
        fixture.map_mut().items.props.retain(|id, _| number < 3 || *id != Id(1));
        for prop in fixture.map_mut().items.props.values_mut().step_by(2).filter(|_| number == 3) {
            (prop.model.file, prop.model.scale) = (mill.model.file.clone(), 0.2);
        }
        fixture.options.look = Some(look);
        let params =
            fixture.params(Camera { orbit, ..Camera::at(WorldPoint::new(mill.x, mill.y), 1.0) }, SIZE.into());
        let ways = [(true, Rasteriser::Hardware), (true, Rasteriser::Tiled), (false, Rasteriser::Hardware)];
        let [as_crowds, under_tiled_quads, one_by_one] = ways.map(|(is_tiny, rasteriser)| {
            renderer.rasteriser = rasteriser;
            let mut cache = MapCache::default();
            let mut scene = compose(&mut cache, &fixture.project, fixture.map(), &params);
            scene.meshes.batches.iter_mut().for_each(|batch| batch.has_tiny_triangles &= is_tiny);
            let target = picture_texture(&renderer.gpu, SIZE);
            renderer.render(&scene, &cache.registry, &target);
            assert_eq!(renderer.statistics.passes.iter().any(|(name, _)| *name == "Crowds"), is_tiny);
            read_back(&renderer.gpu, &target).unwrap()
        });
        assert!(share_apart(&as_crowds, &under_tiled_quads) < 5e-3, "{look:?} {orbit:?}");
        let apart = as_crowds.iter().zip(one_by_one.iter()).filter(|(a, b)| a.abs_diff(**b) > 8).count();
        assert!(apart * if number == 3 { 40 } else { 200 } < as_crowds.len(), "{look:?} {orbit:?}: {apart}");
    }
}

#[test]
fn more_quads_than_one_pass_can_number_are_drawn_in_rounds() {
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    for orbit in [None, Some(Orbit::DS)] {
        let [(whole, few), (in_rounds, many)] = [renderer.max_quads.max(1 << 18), 1500].map(|round| {
            renderer.max_quads = round;
            let picture = by_the_river((Look::Lit, orbit, "Clear"), |map_view, params| {
                map_view.capture(&mut renderer, params).unwrap().0
            });
            (picture, renderer.statistics.draws)
        });
        assert!(many > few, "{many} draws against {few}");
        assert!(whole == in_rounds, "{orbit:?}: {}", share_apart(&whole, &in_rounds));
    }
}

#[test]
fn the_tiled_rasteriser_draws_what_the_hardware_does() {
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    (renderer.times_passes, renderer.last_frame) = (true, None);
    let mut fixture = Fixture::sample();
    fixture.options = Options::default();
    fixture.actors = ActorInstance::placed(fixture.map());
    // From this close, the ground passes behind the eye.
    let close = Orbit { pitch: 10.0, yaw: 30.0, field_of_view: 80.0, ..Orbit::FREE };
    let mill = fixture.map().items.props[&Id(1)].clone();
    let (river, mill) = (WorldPoint::new(636.0, 440.0), WorldPoint::new(mill.x, mill.y));
    let views =
        [(river, None, 1.0), (mill, None, 0.7), (river, Some(Orbit::DS), 1.0), (mill, Some(close), 3.0)];
    for (centre, orbit, scale) in views {
        fixture.moment = Moment {
            hour: 19.5,
            seconds: 70.0,
            ..Moment::start_of(fixture.map()).in_weather("HeavyRain").settled()
        };
        let params = fixture.params(Camera { orbit, ..Camera::at(centre, scale) }, SIZE.into());
        let mut cache = MapCache::default();
        let [(tiled, clustered), (expected, culled)] =
            [Rasteriser::Tiled, Rasteriser::Hardware].map(|rasteriser| {
                renderer.rasteriser = rasteriser;
                let picture = MapView::new(&fixture.project, fixture.map(), &mut cache)
                    .capture(&mut renderer, &params)
                    .unwrap()
                    .0;
                (picture, renderer.statistics.quads)
            });
        assert!(clustered > culled, "the CPU culled each quad in both pictures");
        let apart = tiled.iter().zip(expected.iter()).filter(|(a, b)| a.abs_diff(**b) > 3).count();
        assert!(
            apart * if orbit.is_some() { 500 } else { 10_000 } < tiled.len(),
            "{orbit:?} at {scale}: {apart}"
        );
    }
}

#[test]
fn culling_back_faces_leaves_the_picture_as_it_is() {
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    let mut fixture = Fixture::sample();
    fixture.options = Options { debug: Some(DebugView::Normal), ..Options::default() };
    // With a player, the view has its cutaway window.
    let player = ActorInstance::standing(fixture.map(), WorldPoint::new(560.0, 400.0));
    fixture.actors = vec![ActorInstance { is_player: true, ..player }];
    let low = Orbit { pitch: 10.0, yaw: -140.0, field_of_view: 80.0, ..Orbit::FREE };
    for (orbit, scale) in [(Orbit::DS, 0.7), (Orbit { yaw: 60.0, ..Orbit::FREE }, 0.7), (low, 1.0)] {
        let camera = Camera { orbit: Some(orbit), ..Camera::at(WorldPoint::new(480.0, 420.0), scale) };
        let mut cache = MapCache::default();
        let scene =
            compose(&mut cache, &fixture.project, fixture.map(), &fixture.params(camera, SIZE.into()));
        let changes: [fn([bool; 2]) -> [bool; 2]; 3] =
            [|own| own, |_| [false; 2], |[front, back]| [back, front]];
        let [culled, whole, inside_out] = changes.map(|change| {
            let mut scene = scene.clone();
            for draw in &mut scene.draws {
                let Draw::Batch(batch, run) = draw else { continue };
                let mut quads = batch.quads[run.start as usize..run.end as usize].to_vec();
                quads.iter_mut().for_each(|quad| quad.flags.hidden_sides = change(quad.flags.hidden_sides));
                *batch = Batch::new(quads);
                *run = batch.all();
            }
            let target = picture_texture(&renderer.gpu, SIZE);
            renderer.render(&scene, &cache.registry, &target);
            read_back(&renderer.gpu, &target).unwrap()
        });
        let apart = [&culled, &inside_out].map(|picture| share_apart(picture, &whole));
        assert!(apart[0] < 5e-4 && apart[1] > 2e-3, "{orbit:?}: {apart:?}");
    }
}

#[test]
fn the_first_stars_and_halos_of_the_evening_compile_no_pipeline() {
    let mut fixture = Fixture::new(16, 16);
    fixture.fill(GROUND, CellRect::new(0, 0, 16, 16), tile(0, 0));
    (fixture.options.look, fixture.options.post, fixture.options.sky) = (Some(Look::Lit), true, true);
    fixture.map_mut().items.lights.insert(Id(1), Light { id: Id(1), x: 128.0, y: 128.0, ..Light::default() });
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    // Timed passes are recorded on this thread, which counts its own pipelines.
    renderer.times_passes = true;
    let target = picture_texture(&renderer.gpu, SIZE);
    for rasteriser in [Rasteriser::Hardware, Rasteriser::Tiled] {
        renderer.rasteriser = rasteriser;
        let [by_day, by_night] = [13.0, 23.0].map(|hour| {
            fixture.moment.hour = hour;
            let params = fixture.params(Camera::at(WorldPoint::new(128.0, 128.0), 1.0), SIZE.into());
            let mut cache = MapCache::default();
            let mut scene = compose(&mut cache, &fixture.project, fixture.map(), &params);
            assert_eq!(scene.lights.lamps.is_empty(), hour == 13.0);
            scene.sky.retain(|_| hour == 23.0);
            assert_eq!(scene.sky.is_empty(), hour == 13.0);
            renderer.render(&scene, &cache.registry, &target);
            COMPILED.get()
        });
        assert!(by_day > 0);
        assert_eq!(by_night, by_day, "{rasteriser:?}");
    }
}

#[test]
fn panning_onto_a_mood_zone_compiles_no_pipeline() {
    let mut fixture = Fixture::new(128, 16);
    fixture.fill(GROUND, CellRect::new(0, 0, 128, 16), tile(0, 0)).options.look = Some(Look::Lit);
    let light = Some(Default::default());
    let mood = Mood { id: Id(1), x: 1800.0, y: 64.0, width: 128.0, height: 128.0, light, ..Mood::default() };
    fixture.map_mut().items.moods.insert(mood.id, mood);
    let mut renderer = Renderer::new(Gpu::headless().unwrap());
    renderer.times_passes = true;
    let (target, mut cache) = (picture_texture(&renderer.gpu, SIZE), MapCache::default());
    let [(far, before), (near, after)] = [200.0, 1850.0].map(|x| {
        let params = fixture.params(Camera::at(WorldPoint::new(x, 128.0), 1.0), SIZE.into());
        let scene = compose(&mut cache, &fixture.project, fixture.map(), &params);
        renderer.render(&scene, &cache.registry, &target);
        (scene.lights.moods.len(), COMPILED.get())
    });
    assert_eq!((far, near, after), (0, 1, before));
}
