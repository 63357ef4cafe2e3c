//! The cache drops what an edit makes stale, and keeps the rest.

use crate::model::items::collection::ItemKind;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use crate::fixture::{Fixture, GROUND, MAP, PEOPLE, THINGS, image, tile};
use crate::model::art::tileset::{Body, Frame, Material, Tile};
use crate::model::atmosphere::Look;
use crate::model::change::{Document, Part};
use crate::model::id::Id;
use crate::model::items::light::Light;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::cell::{ElevationRole, Stance, TileRef, TilesetId};
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, ChunkPos, WorldPoint};
use crate::world::art::frame_sprite::{FrameSprite, SpriteImage};
use crate::world::art::game_images::{GameImage, ImageKey};
use crate::world::art::picture::PictureId;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::cache::map_cache::MapCache;
use crate::world::compose::{compose, compose_with};
use crate::world::frame_items::FrameItems;
use crate::world::geometry::batch::Draw;
use crate::world::geometry::quad::Quad;
use crate::world::lighting::bins::BinTable;
use crate::world::lighting::lamps::Lamp;
use crate::world::lighting::occluder::{MASKED, Occluder};
use crate::world::lighting::scene_lights::Lights;
use crate::world::scene::{Scene, ViewParams};
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

/// A hash of everything that a picture shows. Its id depends on the order in which art was registered.
fn content(registry: &SpriteRegistry, id: PictureId) -> u32 {
    let picture = &registry.pictures[id as usize];
    let mut hasher = DefaultHasher::new();
    for (cutout, seconds) in &picture.frames {
        (cutout.as_ref().map(|cutout| cutout.pixels().into_raw()), seconds.to_bits()).hash(&mut hasher);
    }
    picture.glow.map(|glow| (&registry.schedules[glow.schedule], glow.strength.to_bits())).hash(&mut hasher);
    picture
        .surfaces
        .map(|normal| [content(registry, normal), content(registry, normal + 1)])
        .hash(&mut hasher);
    hasher.finish() as u32
}

/// All that a scene draws, without the ids and the offsets that a cache happened to give out.
pub fn scene_contents(scene: &Scene, registry: &SpriteRegistry) -> impl PartialEq + use<> {
    let mut known = std::collections::HashMap::new();
    let mut content = |id| *known.entry(id).or_insert_with(|| content(registry, id));
    let quads: Vec<_> =
        scene.quads().map(|(_, quad)| Quad { picture: content(quad.picture), ..*quad }).collect();
    let lights = &scene.lights;
    // Only a masked occluder reads its picture.
    let occluders = lights.occluders.fixed.iter().chain(lights.occluders.moving.iter());
    let occluders: Vec<_> = occluders
        .map(|own| Occluder { picture: if own.has(MASKED) { content(own.picture) } else { 0 }, ..*own })
        .collect();

    let mut words = Vec::new();
    for (start, segment) in &lights.lists.0 {
        words.resize(*start as usize, 0);
        words.extend(segment.iter());
    }
    // A table's first word is the length of its header, and the header's last word is the length of the table.
    let table = |start: u32| {
        let table = &words[start as usize..];
        table[..table[table[0] as usize - 1] as usize].to_vec()
    };
    let lamps: Vec<_> = lights
        .lamps
        .iter()
        .map(|lamp| {
            (
                Lamp { table: 0, shadow_id: 0, walkers: [0, lamp.walkers[1] - lamp.walkers[0]], ..*lamp },
                lamp.casts_shadows().then(|| table(lamp.table)),
            )
        })
        .collect();
    let grids = [
        lights.wall_bins,
        lights.occluder_bins,
        lights.sun_bins,
        lights.lamp_bins,
        lights.walker_bins,
        lights.walker_sun_bins,
    ]
    .map(|grid| (grid.corner, (grid.side > 0.0).then(|| table(grid.start))));
    (quads, occluders, lamps, grids, scene.cell_data.texels.clone())
}

/// A lit map of two chunks, with its cache. The west chunk has a bit of everything, and the east only grass.
struct Cached {
    fixture: Fixture,
    cache: MapCache,
}

impl Cached {
    fn new() -> Self {
        let mut fixture = Fixture::new(64, 8);
        fixture.options.look = Some(Look::Lit);
        fixture.options.air = true;
        fixture.fill(GROUND, CellRect::new(0, 0, 8, 8), tile(0, 0)).fill(
            GROUND,
            CellRect::new(40, 0, 4, 4),
            tile(7, 0),
        );
        fixture.put(THINGS, 1, 1, tile(1, 0)).put(THINGS, 6, 6, tile(2, 0));
        fixture.block(THINGS, CellPos::new(3, 2), CellRect::new(0, 4, 3, 3)).put(THINGS, 4, 4, tile(3, 0));
        fixture.ground(CellRect::new(0, 6, 2, 2), Ground { elevation: 16, ..Ground::default() });
        fixture.repaint(2, 0, |x, _| [200, 90, 40, if x < 6 { 255 } else { 0 }]);
        let sprite = Some(ObjectSprite { tile: TileRef::new(1, 2, 0), ..ObjectSprite::default() });
        let items = &mut fixture.map_mut().items;
        items.objects.insert(
            Id(1),
            Object { id: Id(1), layer: PEOPLE, x: 100.0, y: 40.0, sprite, ..Object::default() },
        );
        items.lights.insert(
            Id(2),
            Light { id: Id(2), x: 60.0, y: 100.0, schedule: String::new(), ..Light::default() },
        );
        let unused = fixture.tileset().clone();
        fixture.project.tilesets.insert(2, unused);
        Self { fixture, cache: MapCache::default() }
    }

    fn params(fixture: &Fixture, orbit: Option<Orbit>) -> ViewParams<'_> {
        fixture.params(Camera { orbit, ..Camera::at(WorldPoint::new(384.0, 64.0), 1.0) }, [800, 160])
    }

    fn scene(&mut self, orbit: Option<Orbit>) -> Scene {
        compose(
            &mut self.cache,
            &self.fixture.project,
            self.fixture.map(),
            &Self::params(&self.fixture, orbit),
        )
    }

    fn edit(&mut self, tileset: TilesetId, edit: impl FnOnce(&mut Fixture)) {
        edit(&mut self.fixture);
        self.cache.apply(MAP, &[((Document::Tileset(tileset), Part::Settings), CellRect::default())].into());
    }

    #[track_caller]
    fn assert_equals_fresh(&mut self, step: &str) {
        for orbit in [None, Some(Orbit::DS)] {
            let cached = self.scene(orbit);
            let mut cache = MapCache::default();
            let fresh = compose(
                &mut cache,
                &self.fixture.project,
                self.fixture.map(),
                &Self::params(&self.fixture, orbit),
            );
            assert!(
                scene_contents(&cached, &self.cache.registry) == scene_contents(&fresh, &cache.registry),
                "{step}, {orbit:?}"
            );
        }
    }
}

fn edit_tile(fixture: &mut Fixture, column: u16, row: u16, edit: impl FnOnce(&mut Tile)) {
    fixture.tileset().tiles.update(column, row, edit);
}

/// For each draw of `after`, whether its batch is one that `before` drew too.
fn reused(before: &Scene, after: &Scene) -> Vec<bool> {
    let address =
        |draw: &Draw| if let Draw::Batch(batch, _) = draw { Some(Arc::as_ptr(batch)) } else { None };
    let batches =
        |scene: &Scene| Vec::from_iter(scene.draws_with_depth().filter_map(|(_, draw)| address(draw)));
    batches(after).iter().map(|batch| batches(before).contains(batch)).collect()
}

#[test]
fn after_each_kind_of_tileset_edit_the_cache_agrees_with_a_new_one() {
    type Edit = fn(&mut Fixture);
    let edits: [(&str, Edit); 18] = [
        ("stance", |fixture| edit_tile(fixture, 1, 0, |tile| tile.stance = Stance::Wall)),
        ("first water", |fixture| edit_tile(fixture, 0, 0, |tile| tile.material = Material::Water)),
        ("material", |fixture| edit_tile(fixture, 0, 0, |tile| tile.material = Material::DeepWater)),
        ("light", |fixture| {
            edit_tile(fixture, 1, 0, |tile| {
                tile.light = Some(Light { schedule: String::new(), ..Light::default() })
            })
        }),
        ("animation", |fixture| {
            edit_tile(fixture, 2, 0, |tile| {
                tile.animation = vec![Frame { column: 5, row: 5, ..Frame::default() }]
            })
        }),
        ("first building", |fixture| {
            let body = Body {
                row: 4,
                width: 3,
                height: 3,
                roof_rows: 1,
                stance: Stance::Structure,
                ..Body::default()
            };
            fixture.tileset().bodies.push(body);
        }),
        ("depth of a body", |fixture| fixture.tileset().bodies[0].depth = 30.0),
        ("a body before it", |fixture| {
            fixture.tileset().bodies.insert(0, Body { column: 2, ..Body::default() })
        }),
        ("glass building", |fixture| {
            (0..6).for_each(|index| {
                edit_tile(fixture, index % 3, 4 + index / 3, |tile| tile.material = Material::Glass)
            })
        }),
        ("a cliff that is not painted", |fixture| {
            edit_tile(fixture, 6, 6, |tile| {
                (tile.stance, tile.elevation_role) = (Stance::Wall, Some(ElevationRole::Ground))
            })
        }),
        ("emissive image", |fixture| fixture.tileset().surfaces.emissive = Some("images/test.png".into())),
        ("glow", |fixture| edit_tile(fixture, 7, 0, |tile| tile.surfaces.glow = 0.5)),
        ("the surfaces of an animation's frame", |fixture| {
            edit_tile(fixture, 5, 5, |tile| tile.surfaces.normal = Some("images/test.png".into()))
        }),
        ("offset", |fixture| fixture.tileset().offset = [3.0, -2.0]),
        ("margin", |fixture| fixture.tileset().margin = 4),
        ("image under the same path", |fixture| {
            _ = fixture.project.images.insert(
                "images/test.png".into(),
                image(image::RgbaImage::from_pixel(128, 128, [9; 4].into())),
            )
        }),
        ("no bodies", |fixture| fixture.tileset().bodies.clear()),
        ("removal", |fixture| _ = fixture.project.tilesets.remove(&1)),
    ];
    let mut cached = Cached::new();
    cached.assert_equals_fresh("start");
    for (step, edit) in edits {
        cached.edit(1, edit);
        cached.assert_equals_fresh(step);
    }
}

#[test]
fn an_edit_to_what_was_not_read_rebuilds_nothing() {
    let mut cached = Cached::new();
    let before = cached.scene(Some(Orbit::DS));
    let pictures = cached.cache.registry.pictures.len();
    cached.edit(2, |fixture| fixture.project.tilesets.get_mut(&2).unwrap().margin = 2);
    cached.edit(1, |fixture| {
        fixture.tileset().name = "Renamed".into();
        edit_tile(fixture, 0, 0, |painted| painted.collision = true);
        edit_tile(fixture, 7, 7, |unpainted| unpainted.stance = Stance::Prop);
    });
    let after = cached.scene(Some(Orbit::DS));
    assert!(!reused(&before, &after).is_empty() && !reused(&before, &after).contains(&false));
    assert!(Arc::ptr_eq(&before.lights.occluders.fixed, &after.lights.occluders.fixed));
    assert_eq!(cached.cache.registry.pictures.len(), pictures);
}

#[test]
fn an_edit_to_one_tile_rebuilds_only_the_chunks_that_show_it() {
    let mut cached = Cached::new();
    let before = cached.scene(None);
    cached.edit(1, |fixture| edit_tile(fixture, 7, 0, |tile| tile.material = Material::Grass));
    assert_eq!(reused(&before, &cached.scene(None)), [true, false, true]);
}

#[test]
fn a_chunk_that_was_rebuilt_in_part_still_depends_on_its_other_rows() {
    let mut cached = Cached::new();
    cached.assert_equals_fresh("start");
    cached.fixture.put(THINGS, 20, 7, tile(4, 0));
    let painted = (Document::Map(MAP.into()), Part::Tiles(THINGS, ChunkPos::new(0, 0)));
    cached.cache.apply(MAP, &[(painted, CellRect::new(20, 7, 1, 1))].into());
    cached.assert_equals_fresh("paint");
    cached.edit(1, |fixture| edit_tile(fixture, 1, 0, |tile| tile.stance = Stance::Prop));
    cached.assert_equals_fresh("stance");
}

#[test]
fn a_walker_rebuilds_no_static_occluder_and_none_of_their_bins() {
    let mut cached = Cached::new();
    edit_tile(&mut cached.fixture, 1, 0, |tile| tile.stance = Stance::Wall);
    cached.fixture.actors = vec![ActorInstance::standing(cached.fixture.map(), WorldPoint::new(50.0, 90.0))];
    let before = cached.scene(None);
    let tables = cached.cache.occluder_grid.static_tables();
    assert!(!before.lights.occluders.fixed.is_empty() && tables.len() == 4);

    cached.fixture.actors[0].feet.x += 20.0;
    let after = cached.scene(None);
    assert!(before.lights.occluders.moving != after.lights.occluders.moving);
    assert!(Arc::ptr_eq(&before.lights.occluders.fixed, &after.lights.occluders.fixed));
    for (old, new) in tables.iter().zip(cached.cache.occluder_grid.static_tables()) {
        assert!(std::ptr::eq(old.words(), new.words()));
    }
    for grid in [|lights: &Lights| lights.occluder_bins, |lights: &Lights| lights.sun_bins] {
        let [old, new] = [&before, &after].map(|Scene { lights, .. }| {
            lights.lists.0.iter().find(|(start, _)| *start == grid(lights).start).unwrap()
        });
        assert!(old.0 == new.0 && Arc::ptr_eq(&old.1, &new.1), "a table would be uploaded again");
    }
    cached.assert_equals_fresh("walking");
}

#[test]
fn a_lamp_that_moves_among_still_ones_gets_the_bins_that_an_empty_cache_gives() {
    let Cached { fixture, cache } = &mut Cached::new();
    let params = Cached::params(fixture, None);
    for x in [40.0, 70.0, 70.0, 300.0] {
        let lights = [Light { x, y: 60.0, schedule: String::new(), ..Light::default() }];
        let items = FrameItems { lights: &lights, ..FrameItems::default() };
        let [kept, fresh] = [&mut *cache, &mut MapCache::default()].map(|cache| {
            let scene = compose_with(cache, &fixture.project, fixture.map(), &params, items);
            assert_eq!(scene.lights.lamps.len(), 2);
            scene_contents(&scene, &cache.registry)
        });
        assert!(kept == fresh, "at {x}");
    }
}

#[test]
fn a_table_that_is_written_with_more_items_equals_one_that_was_sorted_with_them() {
    let mut random = fastrand::Rng::with_seed(1);
    let starts = std::iter::repeat_with(|| random.u32(0..38));
    let spans: Vec<_> = (0..60).zip(starts).map(|(item, start)| (item, start..start + item % 4)).collect();
    for (count, step) in [(40, 7), (40, 2), (0, 1)] {
        let (more, own): (Vec<_>, Vec<_>) = spans.iter().cloned().partition(|(item, _)| item % step == 0);
        let mut more =
            Vec::from_iter(more.into_iter().flat_map(|(item, lists)| lists.map(move |list| (list, item))));
        more.sort();
        let mut words = vec![99];
        BinTable::new(count, &own).write_with(40, &more, &mut words);
        assert_eq!(&words[1..], BinTable::new(40, &spans).words());
    }
}

#[test]
fn merged_bins_equal_bins_that_were_sorted_together() {
    let mut random = fastrand::Rng::with_seed(1);
    let starts = std::iter::repeat_with(|| random.u32(0..38));
    let spans: Vec<_> = (0..60).zip(starts).map(|(item, start)| (item, start..start + item % 4)).collect();
    for split in [0, 1, 30, 59, 60] {
        let merged = BinTable::new(40, &spans[..split]).merged(&BinTable::new(40, &spans[split..]));
        assert_eq!(merged.words(), BinTable::new(40, &[&spans[split..], &spans[..split]].concat()).words());
    }
}

#[test]
fn a_game_s_sprites_and_lights_last_for_one_frame() {
    let mut cached = Cached::new();
    let before = cached.scene(None);
    let own = GameImage::new(image::RgbaImage::from_pixel(8, 8, [255; 4].into()));
    let items = FrameItems {
        sprites: &[FrameSprite {
            image: SpriteImage::Game(ImageKey { index: 0, serial: own.serial }),
            source: None,
            feet: WorldPoint::new(90.0, 90.0),
            height: 0.0,
            shape: [[-4.0, -8.0], [8.0, 0.0], [0.0, 8.0]].map(Into::into),
            color: glam::Vec4::ONE,
            sort_offset: 0.0,
            lies: false,
            is_additive: false,
            is_smooth: false,
            is_self_lit: false,
            casts_shadow: true,
        }],
        lights: &[Light { x: 200.0, y: 60.0, schedule: String::new(), ..Light::default() }],
        images: &[Some(own)],
        ..FrameItems::default()
    };
    let Cached { fixture, cache } = &mut cached;
    let with = compose_with(cache, &fixture.project, fixture.map(), &Cached::params(fixture, None), items);
    let counts =
        |scene: &Scene| [scene.sprites.len(), scene.lights.lamps.len(), scene.lights.occluders.moving.len()];
    assert_eq!(counts(&with), counts(&before).map(|count| count + 1));
    cached.assert_equals_fresh("the next frame");
}

#[test]
fn a_light_that_is_edited_or_whose_ground_rises_is_gathered_again() {
    let mut cached = Cached::new();
    let before = cached.scene(None).lights.lamps;
    cached.fixture.map_mut().items.lights.get_mut(&Id(2)).unwrap().x += 20.0;
    cached.cache.apply(
        MAP,
        &[((Document::Map(MAP.into()), Part::Item(ItemKind::Light, Id(2))), CellRect::default())].into(),
    );
    assert_eq!(cached.scene(None).lights.lamps[0].ground.x, before[0].ground.x + 20.0);
    let under = CellRect::new(5, 6, 1, 1);
    cached.fixture.ground(under, Ground { elevation: 8, ..Ground::default() });
    cached
        .cache
        .apply(MAP, &[((Document::Map(MAP.into()), Part::Ground(ChunkPos::new(0, 0))), under)].into());
    assert_eq!(cached.scene(None).lights.lamps[0].ground.y, 8.0);
    cached.assert_equals_fresh("after both edits");
}
