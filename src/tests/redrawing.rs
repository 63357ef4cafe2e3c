//! A frame that is drawn again in part, against the same frame drawn whole.

use crate::render::rasteriser::Rasteriser;
use glam::UVec2;

use crate::fixture::{Fixture, MAP};
use crate::model::atmosphere::Look;
use crate::model::change::{ChangeSet, Document, Part};
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::light::{Light, LightShape};
use crate::model::map::cell::Cell;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::render::capture::{picture_texture, read_back};
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{Options, Quality};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::Camera;

/// Makes one random edit among some cells, and returns the part that it changed.
fn edit(fixture: &mut Fixture, random: &mut fastrand::Rng, cells: CellRect, kind: u32) -> (Part, CellRect) {
    let mut any_cell =
        || cells.first().offset(random.i32(0..cells.width as i32), random.i32(0..cells.height as i32));
    let (at, others) = (any_cell(), Vec::from_iter((0..400).map(|_| any_cell())));
    let point = at.corner(glam::Vec2::splat(16.0)) + glam::Vec2::new(random.f32(), random.f32()) * 16.0;
    let layers = fixture.map().settings.all_layers();
    let layer = layers
        .iter()
        .find(|own| own.layer.name == ["Paving", "Things", "Water", "Trees"][kind as usize % 4])
        .unwrap()
        .layer
        .id;
    let painted =
        *others.iter().find(|cell| fixture.map().cells(layer).get(**cell).tile().is_some()).unwrap_or(&at);
    let mut put = |at: CellPos, cell: Option<Cell>| {
        let cell = cell.unwrap_or(fixture.map().cells(layer).get(painted));
        fixture.put(layer, at.x, at.y, cell);
        (Part::Tiles(layer, at.chunk()), CellRect::single(at))
    };
    match kind {
        0..3 => put(at, None),
        3 | 5 => put(painted, Some(Cell::default())),
        4 => {
            fixture.ground(CellRect::single(at), Ground { elevation: 16, ..Ground::default() });
            (Part::Ground(at.chunk()), CellRect::single(at))
        }
        6 => {
            fixture.actors[0] = ActorInstance::standing(fixture.map(), point);
            (Part::Item(ItemKind::Object, Id(0)), CellRect::default())
        }
        _ => {
            let (id, shape) = (Id(9000), if kind == 7 { LightShape::Point } else { LightShape::Spot });
            let light = Light {
                id,
                x: point.x,
                y: point.y,
                shape,
                beam: kind as f32 - 7.0,
                radius: 50.0,
                schedule: "AlwaysOn".into(),
                ..Light::default()
            };
            fixture.map_mut().items.lights.insert(id, light);
            (Part::Item(ItemKind::Light, id), CellRect::default())
        }
    }
}

#[test]
fn each_edit_of_a_paused_map_gives_the_picture_that_drawing_it_whole_gives() {
    let gpu = Gpu::headless().unwrap();
    let [mut in_part, mut whole] = [Some(Default::default()), None].map(|last_frame| {
        let mut renderer = Renderer::new(gpu.clone());
        (renderer.last_frame, renderer.rasteriser) = (last_frame, Rasteriser::Hardware);
        renderer
    });
    let mill = Fixture::sample().map().items.props[&Id(1)].clone();
    let views = [
        (WorldPoint::new(636.0, 440.0), 2.0, Quality::Draft, 20.1, "Clear"),
        (WorldPoint::new(mill.x, mill.y), 1.0, Quality::Full, 7.0, "GodRays"),
        (WorldPoint::new(600.0, 400.0), 1.0, Quality::Draft, 22.0, "HeavyRain"),
    ];
    let (mut random, mut shares) = (fastrand::Rng::with_seed(1), Vec::new());
    for (centre, scale, quality, hour, weather) in views {
        let (mut fixture, mut cache) = (Fixture::sample(), MapCache::default());
        fixture.options = Options { look: Some(Look::Lit), quality, ..Options::default() };
        fixture.moment =
            Moment { hour, seconds: 70.0, ..Moment::start_of(fixture.map()).in_weather(weather).settled() };
        fixture.actors = ActorInstance::placed(fixture.map());
        let size = UVec2::new(450, 340) * scale as u32;
        let (camera, target) = (Camera::at(centre, scale), picture_texture(&gpu, size));
        let cells = fixture
            .params(camera, size.into())
            .projection
            .flat_area()
            .cells(glam::Vec2::splat(16.0))
            .intersection(fixture.map().settings.cells());
        for step in 0..19 {
            let (part, changed) = edit(&mut fixture, &mut random, cells, step % 9);
            cache.apply(MAP, &ChangeSet::from([((Document::Map(MAP.into()), part), changed)]));
            let scene = MapView::new(&fixture.project, fixture.map(), &mut cache)
                .compose(&fixture.params(camera, size.into()));
            let [found, expected] = [&mut in_part, &mut whole].map(|renderer| {
                renderer.render(&scene, &cache.registry, &target);
                read_back(&gpu, &target).unwrap()
            });
            let apart = found.enumerate_pixels().find(|(x, y, pixel)| *pixel != expected.get_pixel(*x, *y));
            assert_eq!(apart, None, "{weather}, step {step}: {part:?} {changed:?}");
            shares.push(in_part.statistics.drawn_share);
        }
    }
    let small = shares.iter().filter(|share| **share > 0.0 && **share < 0.5).count();
    assert!(small * 3 > shares.len(), "{shares:?}");
}
