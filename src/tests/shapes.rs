//! Bodies with parts, as they are drawn, lit, walked round, checked and merged.

use glam::Vec3;
use image::RgbaImage;
use serde_json::json;

use crate::edit::checks;
use crate::edit::inference::shape_presets::Preset;
use crate::fixture::*;
use crate::format::native::NativeFile;
use crate::model::art::part::{Form, Part, Parts, Side};
use crate::model::art::tileset::{Body, Tileset};
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::cell::{Stance, TileRef};
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::render::tests::shadows::{is_dark, meadow, sun_at};
use crate::world::compose::compose;
use crate::world::scene::DebugView;
use crate::world::simulation::walk_surface::is_solid;
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::picking::pick;

const WOOD: [u8; 4] = [160, 100, 40, 255];
const TILE: [u8; 4] = [200, 40, 40, 255];
const STONE: [u8; 4] = [60, 60, 200, 255];
/// The top left of the art that [`stand`] paints, in the map. The art is 48 px a side.
const CORNER: [u32; 2] = [160, 144];
const FOOT: WorldPoint = WorldPoint::new(184.0, 192.0);

/// Art of 48 px a side, from rectangles of colour.
pub fn art(rectangles: &[([i32; 4], [u8; 4])]) -> RgbaImage {
    RgbaImage::from_fn(48, 48, |x, y| {
        let found =
            rectangles.iter().rfind(|(region, _)| Part::new(Form::Card, *region).selects(x as i32, y as i32));
        found.map_or([0; 4], |(_, color)| *color).into()
    })
}

pub fn house() -> RgbaImage {
    art(&[([2, 28, 44, 20], WOOD), ([0, 6, 48, 22], TILE), ([30, 0, 8, 14], STONE)])
}

/// Makes `picture` a body of 3x3 tiles with these parts, and paints it.
pub fn stand(fixture: &mut Fixture, picture: &RgbaImage, parts: Vec<Part>) {
    for at in CellRect::new(0, 0, 3, 3).cells() {
        let (column, row) = (at.x as u32, at.y as u32);
        fixture.repaint(4 + column, 4 + row, |x, y| picture.get_pixel(16 * column + x, 16 * row + y).0);
    }
    fixture.tileset().bodies =
        vec![Body { column: 4, row: 4, width: 3, height: 3, parts: parts.into(), ..Body::default() }];
    fixture.tileset().assign_body_ids();
    fixture.block(THINGS, CellPos::new(10, 9), CellRect::new(4, 4, 3, 3));
}

fn orbiting(yaw: f32, pitch: f32) -> Camera {
    Camera { orbit: Some(Orbit { perspective: false, ..Orbit::DS }.at(yaw, pitch)), ..Camera::at(FOOT, 2.0) }
}

/// Ground in light that is the same from every side, so that the lit look shows the art's own colours.
fn unlit() -> Fixture {
    let mut fixture = meadow(13.0, DebugView::Shadow);
    fixture.options.debug = None;
    fixture.atmosphere().lighting.sunlight = 0.0;
    fixture
}

fn count(picture: &RgbaImage, is_wanted: impl Fn([u8; 4]) -> bool) -> usize {
    picture.pixels().filter(|pixel| is_wanted(pixel.0)).count()
}

fn is_wood([red, green, blue, _]: [u8; 4]) -> bool {
    red > green && green > blue.saturating_add(20)
}

#[test]
fn every_preset_leaves_the_unlit_flat_picture_unchanged() {
    let mut sample = Fixture::sample();
    sample
        .project
        .tilesets
        .values_mut()
        .flat_map(|tileset| &mut tileset.bodies)
        .for_each(|body| body.parts = Parts::default());
    let square = Camera::at(WorldPoint::new(480.0, 470.0), 1.0);
    let mut plain = unlit();
    stand(&mut plain, &house(), Vec::new());
    let pictures = |sample: &mut Fixture| {
        [Look::Art, Look::Classic].map(|look| {
            sample.options.look = Some(look);
            sample.picture_from(square, [400, 260])
        })
    };
    let (before, lit_before) = (pictures(&mut sample), plain.picture());
    for (preset, name, _) in Preset::ALL {
        let project = sample.project.clone();
        for (id, tileset) in &mut sample.project.tilesets {
            for body in &mut tileset.bodies {
                let source = crate::world::shape::art::ShapeSource::from_body(
                    &project,
                    *id,
                    &Body { parts: Parts::default(), ..body.clone() },
                    &[],
                );
                body.parts =
                    preset.fit(source.frames(&project)[0].channels[0].as_ref().unwrap(), 48.0).into();
                assert!(!body.parts.is_empty(), "{name} on {}", body.name);
                assert_eq!(body.parts.fault(source.size.into()), None, "{name} on {}", body.name);
            }
        }
        assert!(pictures(&mut sample) == before, "{name}");

        // The lit look takes another path, and its art must not move either.
        stand(&mut plain, &house(), preset.fit(&house(), 48.0));
        let brightest = |pixel: &image::Rgba<u8>| (0..3).max_by_key(|channel| pixel[*channel] / 24);
        assert!(plain.picture().pixels().map(brightest).eq(lit_before.pixels().map(brightest)), "{name}");
    }
}

#[test]
fn a_table_s_shadow_touches_its_legs_at_a_sun_of_16_degrees() {
    let table = art(&[([8, 38, 3, 10], WOOD), ([37, 38, 3, 10], WOOD), ([7, 22, 34, 16], WOOD)]);
    // The sun is in the north, so the shadow falls where the art does not hide it.
    let mut fixture = sun_at(0.0, 16.0);
    stand(&mut fixture, &table, Preset::Table.fit(&table, 0.0));
    let picture = fixture.picture();
    let is_shaded = |x: u32, south: u32| is_dark(&picture, CORNER[0] + x, 192 + south);
    assert!((0..36).all(|south| is_shaded(9, south) && is_shaded(38, south)));
    assert!(!is_shaded(24, 2) && is_shaded(24, 36) && !is_shaded(24, 52));
}

#[test]
fn a_chimney_stands_above_its_ridge_and_shades_the_roof() {
    let parts = Preset::House.fit(&house(), 0.0);
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| (part.form, part.region))),
        [(Form::Box, [2, 28, 44, 20]), (Form::GableRoof, [0, 6, 48, 22]), (Form::Box, [30, 0, 8, 14])]
    );
    let mut fixture = sun_at(100.0, 40.0);
    stand(&mut fixture, &house(), parts);
    let shadows = fixture.picture();
    let is_shaded = |x: u32, y: u32| is_dark(&shadows, CORNER[0] + x, CORNER[1] + y);
    assert!(is_shaded(28, 11) && !is_shaded(42, 11) && !is_shaded(10, 20));

    fixture.options.debug = Some(DebugView::Height);
    let heights = fixture.picture();
    let height = |x: u32, y: u32| heights.get_pixel(CORNER[0] + x, CORNER[1] + y)[0];
    assert!(height(34, 1) >= height(10, 6) + 3, "{} {}", height(34, 1), height(10, 6));
    // From behind, the chimney shows over the ridge.
    fixture.options.debug = None;
    assert!(
        count(&fixture.picture_from(orbiting(180.0, 10.0), [200, 240]), |[red, _, blue, _]| blue
            > 2 * red.min(100))
            > 60
    );
}

#[test]
fn a_cylinder_is_as_wide_from_every_yaw() {
    let barrel = art(&[([12, 16, 24, 32], WOOD)]);
    let mut fixture = unlit();
    stand(&mut fixture, &barrel, Preset::Barrel.fit(&barrel, 0.0));
    for yaw in [0.0, 11.0, 45.0, 90.0, 130.0, 180.0, -70.0] {
        let picture = fixture.picture_from(orbiting(yaw, 25.0), [200, 200]);
        let widest = picture.rows().map(|row| row.filter(|pixel| is_wood(pixel.0)).count()).max().unwrap();
        assert!(widest.abs_diff(48) <= 1, "{widest} at {yaw}");
    }
}

#[test]
fn light_passes_between_a_railing_s_posts() {
    let posts = (0..4).map(|post| ([12 * post, 32, 3, 16], WOOD));
    let railing = art(&Vec::from_iter(posts.chain([([0, 32, 48, 3], WOOD)])));
    for slant in [0.0, 6.0] {
        let mut fixture = sun_at(0.0, 30.0);
        stand(&mut fixture, &railing, vec![Part { slant, ..Preset::Fence.fit(&railing, 0.0).remove(0) }]);
        let picture = fixture.picture();
        let row = Vec::from_iter([1, 7, 13, 19, 25].map(|x| is_dark(&picture, CORNER[0] + x, 198)));
        assert_eq!(row, [true, false, true, false, true], "slant {slant}");
    }
}

#[test]
fn every_closed_form_is_whole_from_every_side_and_casts_a_shadow() {
    use Form::*;
    for form in [Box, Cylinder, Stairs, FlatRoof, ShedRoof, GableRoof, FrontGable, HipRoof, ConeRoof] {
        let mut fixture = unlit();
        stand(
            &mut fixture,
            &art(&[([8, 12, 32, 36], WOOD)]),
            vec![Part { height: 22.0, ..Part::new(form, [8, 12, 32, 36]) }],
        );
        for yaw in [20.0, 110.0, 200.0, 290.0] {
            let picture = fixture.picture_from(orbiting(yaw, 35.0), [240, 240]);
            assert!(count(&picture, is_wood) > 1000, "{form:?} at {yaw}");
            // A convex form, or a flight of stairs, is one unbroken run in each column.
            let runs = |x: u32| {
                Vec::from_iter((0..240).map(|y| is_wood(picture.get_pixel(x, y).0)))
                    .chunk_by(|a, b| a == b)
                    .count()
            };
            assert!((0..240).all(|x| runs(x) <= 3), "{form:?} at {yaw}");
        }
        let mut sunny = sun_at(0.0, 16.0);
        stand(
            &mut sunny,
            &art(&[([8, 12, 32, 36], WOOD)]),
            vec![Part { height: 22.0, ..Part::new(form, [8, 12, 32, 36]) }],
        );
        let shadows = sunny.picture();
        assert!(
            is_dark(&shadows, 184, 200) && !is_dark(&shadows, 204, 200) && !is_dark(&shadows, 184, 280),
            "{form:?}"
        );
    }
}

#[test]
fn a_hidden_face_shows_the_region_that_was_picked_for_it() {
    let mut fixture = unlit();
    // The region is the tile left of the body, which is blue.
    fixture.repaint(3, 4, |_, _| STONE);
    let faces = [(Side::East, [-16, 0, 16, 16])].into();
    stand(
        &mut fixture,
        &art(&[([8, 16, 32, 32], WOOD)]),
        vec![Part { depth: 32.0, faces, ..Part::new(Form::Box, [8, 16, 32, 32]) }],
    );
    let [east, west] = [90.0, -90.0].map(|yaw| {
        count(&fixture.picture_from(orbiting(yaw, 10.0), [240, 240]), |[_, green, blue, _]| blue / 2 > green)
    });
    assert!(east > 3800 && west == 0, "{east} {west}");
}

#[test]
fn a_painted_shadow_shows_only_where_there_are_no_real_ones() {
    let post = art(&[([4, 40, 40, 8], [0, 0, 0, 100]), ([22, 10, 4, 36], WOOD)]);
    let mut fixture = unlit();
    stand(&mut fixture, &post, Preset::LampPost.fit(&post, 0.0));
    for (look, shows) in [(Look::Lit, false), (Look::Classic, true), (Look::Art, true)] {
        fixture.options.look = Some(look);
        let picture = fixture.picture();
        assert_eq!(picture.get_pixel(168, 188) != picture.get_pixel(100, 188), shows, "{look:?}");
    }
}

#[test]
fn a_mirrored_copy_and_a_tile_object_have_the_shape_too() {
    let mut fixture = meadow(13.0, DebugView::Height);
    fixture.repaint(4, 4, |_, _| WOOD);
    let step = vec![
        Part { height: 4.0, ..Part::new(Form::Box, [0, 0, 8, 16]) },
        Part { height: 10.0, ..Part::new(Form::Box, [8, 0, 8, 16]) },
    ];
    fixture.tileset().bodies = vec![Body { column: 4, row: 4, parts: step.into(), ..Body::default() }];
    let mirrored = tile(4, 4).with_orientation(tile(4, 4).orientation().mirrored_x());
    fixture.put(THINGS, 2, 2, tile(4, 4)).put(THINGS, 6, 2, mirrored);
    let sprite = Some(ObjectSprite { tile: TileRef::new(1, 4, 4), ..ObjectSprite::default() });
    fixture.map_mut().items.objects.insert(
        Id(9),
        Object { id: Id(9), layer: PEOPLE, x: 160.0, y: 48.0, size: [16.0; 2], sprite, ..Object::default() },
    );
    let heights = fixture.picture();
    assert_eq!([34, 44, 98, 108, 162, 172].map(|x| heights.get_pixel(x, 34)[0]), [4, 10, 10, 4, 4, 10]);

    // The side of a face that is culled is the one inside its box, in the mirrored copy too.
    let camera = Camera { orbit: Some(Orbit::DS), ..Camera::at(WorldPoint::new(100.0, 40.0), 1.0) };
    let params = fixture.params(camera, [256, 128]);
    let scene = compose(&mut Default::default(), &fixture.project, fixture.map(), &params);
    let tops =
        scene.quads().filter(|(_, quad)| quad.flags.face[0] && quad.across.y == 0.0 && quad.down.y == 0.0);
    let hidden = tops.map(|(_, quad)| (quad.down.cross(quad.across).y > 0.0, quad.flags.hidden_sides));
    let hidden = std::collections::BTreeSet::from_iter(hidden);
    assert_eq!(hidden, [(false, [true, false]), (true, [false, true])].into());
}

#[test]
fn the_parts_decide_what_a_click_picks_and_where_walkers_stop() {
    let mut fixture = unlit();
    stand(
        &mut fixture,
        &house(),
        vec![
            Part { depth: 30.0, ..Part::new(Form::Box, [0, 28, 16, 20]) },
            Part::new(Form::Decal, [16, 0, 32, 48]),
        ],
    );
    let solid = CellRect::new(9, 8, 5, 5).cells().filter(|at| is_solid(&fixture.query(), *at));
    assert_eq!(Vec::from_iter(solid), [CellPos::new(10, 10), CellPos::new(10, 11)]);

    let (mut cache, params) = (Default::default(), fixture.params(orbiting(40.0, 30.0), [240, 240]));
    let scene = compose(&mut cache, &fixture.project, fixture.map(), &params);
    let pixel = params.projection.pixel(Vec3::new(170.0, 12.0, 192.0)).unwrap();
    let picked = pick(&scene, &cache.registry, &params.projection, pixel).unwrap().point;
    assert!((picked - WorldPoint::new(170.0, 180.0)).length() < 0.6, "{picked:?}");
}

#[test]
fn a_click_on_a_hidden_face_picks_the_nearest_art() {
    let mut fixture = unlit();
    stand(&mut fixture, &house(), Preset::House.fit(&house(), 48.0));
    for (yaw, point, art) in
        [(70.0, [206.0, 12.0, 184.0], [204.0, 180.0]), (-70.0, [162.0, 6.0, 180.0], [164.0, 186.0])]
    {
        let (mut cache, params) = (Default::default(), fixture.params(orbiting(yaw, 20.0), [200, 200]));
        let scene = compose(&mut cache, &fixture.project, fixture.map(), &params);
        let pixel = params.projection.pixel(point.into()).unwrap();
        let picked = pick(&scene, &cache.registry, &params.projection, pixel).unwrap().point;
        assert!(picked.to_vec2().distance(art.into()) < 2.0, "{yaw}: {picked:?}");
    }
}

#[test]
fn the_house_preset_stands_a_turret_on_the_roof() {
    let roofs =
        [([0, 20, 48, 14], TILE), ([18, 0, 10, 2], TILE), ([16, 2, 14, 2], TILE), ([14, 4, 18, 5], TILE)];
    let walls = [([2, 34, 44, 14], WOOD), ([14, 9, 18, 15], STONE)];
    let parts = Preset::House.fit(&art(&[&roofs[..], &walls].concat()), 48.0);
    let forms = Vec::from_iter(parts.iter().map(|part| part.form));
    assert_eq!(forms, [Form::Box, Form::GableRoof, Form::Box, Form::HipRoof]);
    assert!(parts[1].region[1] == 20 && parts[2].region[1].abs_diff(9) <= 3, "{parts:?}");
}

#[test]
fn a_body_with_bad_parts_is_reported_is_drawn_as_a_card_and_keeps_its_data() {
    let mut fixture = unlit();
    stand(&mut fixture, &house(), Vec::new());
    let card = fixture.picture_from(orbiting(40.0, 30.0), [200, 200]);
    for (parts, words) in [
        (json!([{"form": "dome", "region": [0, 0, 8, 8], "glow": 2}]), "unknown variant `dome`"),
        (json!({"box": 1}), "cannot be read"),
        (json!([{"form": "box", "region": [40, 0, 16, 8]}]), "part 1: its region [40, 0, 16, 8]"),
        (json!([{"form": "box", "region": [0, 0, 2, 1], "mask": ["#"]}]), "its mask must be 1 rows of 2"),
        (json!([{"form": "box", "region": [0, 0, 8, 8], "depth": -4.0}]), "depth"),
        (json!(vec![json!({"form": "card", "region": [0, 0, 8, 8]}); 65]), "the limit is 64"),
        (
            json!(vec![
                json!({"form": "box", "region": [0, 0, 48, 48], "depth": 512.0, "footing": 256.0});
                64
            ]),
            "16 million",
        ),
    ] {
        let body = &mut fixture.tileset().bodies[0];
        (body.parts, body.stance) = (serde_json::from_value(parts.clone()).unwrap(), Stance::Prop);
        assert_eq!(serde_json::to_value(&*body).unwrap()["parts"], parts);
        let problems = checks::check(&fixture.loaded(), []);
        assert!(problems.len() == 1 && problems[0].diagnostic.to_string().contains(words), "{problems:?}");
        assert!(fixture.picture_from(orbiting(40.0, 30.0), [200, 200]) == card, "{words}");
    }
}

#[test]
fn a_body_keeps_its_identity_when_one_branch_moves_it_and_another_shapes_it() {
    let mut base = Tileset {
        bodies: [0, 2].map(|column| Body { column, ..Body::default() }).into(),
        ..Tileset::default()
    };
    base.assign_body_ids();
    let (mut ours, mut theirs) = (base.clone(), base.clone());
    (ours.bodies[0].column, ours.bodies[0].name) = (5, "Moved".into());
    theirs.bodies[0].parts = vec![Part::new(Form::Box, [0, 0, 8, 8])].into();
    let [base, ours, theirs] =
        [base, ours, theirs.clone()].map(|tileset| NativeFile::Tileset(tileset.into()));
    let Ok((NativeFile::Tileset(merged), conflicts)) = crate::format::merge::merge(Some(base), ours, theirs)
    else {
        panic!()
    };
    assert_eq!(
        (conflicts.len(), merged.bodies.len(), merged.bodies[0].column, merged.bodies[0].parts.list.len()),
        (0, 2, 5, 1)
    );
}
