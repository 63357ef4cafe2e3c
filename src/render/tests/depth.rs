use glam::DVec2;
use image::RgbaImage;

use crate::fixture::{self, *};
use crate::model::art::tileset::Body;
use crate::model::atmosphere::Look;
use crate::model::map::cell::Stance;
use crate::model::map::ground::Ground;
use crate::model::space::{CellPos, CellRect, WorldPoint};
use crate::world::scene::DebugView;
use crate::world::simulation::actor::ActorInstance;
use crate::world::view::camera::{Camera, Orbit};

const WALKER: [u8; 4] = [255, 255, 0, 255];

/// Plain ground in white light, so that every pixel has its art's colour.
fn plain_ground(look: Look, cells: CellRect) -> Fixture {
    let mut fixture = Fixture::new(1, 1);
    fixture.map_mut().settings.bounds = cells.into();
    fixture.fill(GROUND, cells, tile(0, 0)).options.look = Some(look);
    let atmosphere = fixture.atmosphere();
    (atmosphere.sky, atmosphere.lit.exposure) = (Vec::new(), 0.0);
    (atmosphere.lighting.sunlight, atmosphere.lighting.bounce, atmosphere.lighting.occlusion) =
        (0.0, 0.0, 0.0);
    fixture
}

fn orbit(x: f64, y: f64, yaw: f32, pitch: f32) -> Camera {
    Camera { centre: DVec2::new(x, y), scale: 2.0, orbit: Some(Orbit::DS.at(yaw, pitch)) }
}

/// A deck along rows 3 and 4 with a railing of two bars on row 4, and a walker who is a 16 px square.
fn bridge(look: Look, elevated: bool) -> Fixture {
    let mut fixture = plain_ground(look, CellRect::new(0, 0, 12, 9));
    let deck = CellRect::new(2, 3, 8, 2);
    fixture.repaint(2, 0, |_, y| if y % 8 < 2 { color(2, 0) } else { [0; 4] });
    fixture
        .fill(DECK, deck, tile(1, 0))
        .ground(deck, Ground { elevation: 20, deck: true, ..Ground::default() });
    fixture.fill(THINGS, CellRect::new(2, 4, 8, 1), tile(2, 0).with_stance(Some(Stance::Wall)));
    fixture
        .project
        .images
        .insert("walker.png".into(), fixture::image(RgbaImage::from_pixel(48, 64, WALKER.into())));
    let instance = ActorInstance::standing(fixture.map(), WorldPoint::new(88.0, 76.0));
    fixture.actors = vec![ActorInstance {
        sheet: Some("walker.png".into()),
        elevated,
        height: if elevated { 20.0 } else { 0.0 },
        ..instance
    }];
    fixture
}

#[test]
fn a_character_is_hidden_under_a_deck_shows_on_it_and_is_behind_the_railing() {
    let column = |fixture: &Fixture, rows: [u32; 3]| rows.map(|y| fixture.picture().get_pixel(88, y).0);
    let deck = color(1, 0);
    let railing = color(2, 0);
    for look in [Look::Classic, Look::Lit] {
        assert!(bridge(look, false).picture().pixels().all(|pixel| pixel.0 != WALKER), "{look:?}");
    }
    assert_eq!(column(&bridge(Look::Lit, true), [62, 64, 68]), [WALKER, railing, WALKER]);
    // The classic look shifts the walker up by their height.
    assert_eq!(column(&bridge(Look::Classic, true), [50, 62, 64]), [WALKER, deck, railing]);
    let mut low = bridge(Look::Classic, true);
    low.actors[0].height = 4.0;
    assert_eq!(column(&low, [62, 64, 68]), [WALKER, railing, WALKER]);
}

#[test]
fn a_character_is_under_or_on_a_rift_bridge() {
    let mut fixture = crate::world::tests::bridge();
    fixture.options.look = Some(Look::Classic);
    let empty = fixture.picture();
    let under = ActorInstance::standing(fixture.map(), WorldPoint::new(104.0, 78.0));
    fixture.actors = vec![under.clone()];
    assert!(fixture.picture() == empty);
    fixture.actors = vec![ActorInstance { elevated: true, height: 12.0, ..under }];
    let changed: Vec<u32> = fixture
        .picture()
        .enumerate_pixels()
        .filter(|(x, y, pixel)| *pixel != empty.get_pixel(*x, *y))
        .map(|(_, y, _)| y)
        .collect();
    assert_eq!(changed.last(), Some(&63), "it shows down to the railing, which starts at y 64");
}

#[test]
fn in_lit_3d_a_deck_hides_who_is_under_it_and_in_classic_it_does_not() {
    let shows = |look, elevated| {
        bridge(look, elevated)
            .picture_from(orbit(88.0, 64.0, 0.0, 85.0), [200, 200])
            .pixels()
            .filter(|pixel| pixel.0 == WALKER)
            .count()
    };
    assert_eq!(shows(Look::Lit, false), 0);
    assert!(shows(Look::Lit, true) > 300 && shows(Look::Classic, false) > 300);
}

#[test]
fn the_classic_preset_shows_the_ground_as_the_flat_view_does() {
    let mut fixture = plain_ground(Look::Classic, CellRect::new(0, 0, 8, 8));
    fixture.block(THINGS, CellPos::new(0, 0), CellRect::new(0, 0, 8, 8));
    assert!(
        fixture.picture_from(
            Camera { orbit: Some(Orbit::CLASSIC), ..Camera::at(WorldPoint::new(64.0, 64.0), 1.0) },
            [128, 128]
        ) == fixture.picture()
    );
}

#[test]
fn layers_in_one_plane_never_fight() {
    let mut fixture = plain_ground(Look::Lit, CellRect::new(0, 0, 128, 128));
    let turned = tile(1, 0).with_orientation(crate::model::map::cell::Orientation {
        flip_x: true,
        flip_y: false,
        turns: 1,
    });
    fixture.fill(DECK, CellRect::new(0, 0, 128, 128), turned);
    for (scale, pitch) in [(0.4, 60.0), (1.0, 12.0), (9.0, 10.0), (3.0, 90.0)] {
        let picture = fixture.picture_from(Camera { scale, ..orbit(1024.0, 1024.0, 33.0, pitch) }, [160, 90]);
        assert!(picture.pixels().all(|pixel| pixel.0 == color(1, 0)), "scale {scale}, pitch {pitch}");
    }
}

#[test]
fn a_terrace_has_sides_only_in_the_lit_look() {
    for (look, is_closed) in [(Look::Lit, true), (Look::Classic, false)] {
        let mut fixture = plain_ground(look, CellRect::new(0, 0, 12, 12));
        fixture
            .ground(CellRect::new(4, 4, 4, 4), Ground { elevation: 24, ..Ground::default() })
            .options
            .debug = Some(DebugView::Normal);
        assert_eq!(fixture.color_at(orbit(96.0, 96.0, 90.0, 30.0), [128.0, 12.0, 96.0])[0] == 255, is_closed);
    }
}

#[test]
fn a_house_is_a_house_from_any_side() {
    let mut fixture = plain_ground(Look::Lit, CellRect::new(0, 0, 12, 12));
    let wall = [200, 200, 100, 255];
    let door = [0, 0, 255, 255];
    let roof = [200, 0, 0, 255];
    for (column, row) in (0..20).map(|index| (4 + index % 4, index / 4)) {
        fixture.repaint(column, row, |_, _| {
            if row < 3 {
                roof
            } else if column == 5 {
                door
            } else {
                wall
            }
        });
    }
    fixture.tileset().bodies.push(Body {
        column: 4,
        width: 4,
        height: 5,
        stance: Stance::Structure,
        depth: 48.0,
        roof_rows: 3,
        ..Body::default()
    });
    // The house spans x 64 to 128 and y 80 to 128, with its eave at 32 px and its ridge at 56 px.
    fixture.block(OVERHEAD, CellPos::new(4, 3), CellRect::new(4, 0, 4, 3)).block(
        THINGS,
        CellPos::new(4, 6),
        CellRect::new(4, 3, 4, 2),
    );
    assert_is_a_house(&fixture, door, roof);

    // The same house, as a structure of the map.
    fixture.tileset().bodies.clear();
    fixture.make_structure(THINGS, (4, 3), (7, 7));
    assert_is_a_house(&fixture, door, roof);
}

#[track_caller]
fn assert_is_a_house(fixture: &Fixture, door: [u8; 4], roof: [u8; 4]) {
    let side = [164, 164, 82, 255];
    for (yaw, point, expected) in [
        (0.0, [88.0, 12.0, 128.0], door),
        (0.0, [96.0, 44.0, 116.0], roof),
        (90.0, [128.0, 12.0, 100.0], side),
        (90.0, [128.0, 46.0, 104.0], side),
        (-90.0, [64.0, 12.0, 100.0], side),
        (180.0, [88.0, 12.0, 80.0], side),
        (180.0, [96.0, 44.0, 92.0], roof),
    ] {
        super::assert_color(fixture.color_at(orbit(96.0, 104.0, yaw, 25.0), point), expected, 1);
    }
}

#[test]
fn the_far_corner_of_the_largest_map_draws_as_the_near_one_does() {
    let pictures = [0, 8184].map(|corner| {
        let mut fixture = plain_ground(Look::Lit, CellRect::new(corner, corner, 8, 8));
        fixture.block(DECK, CellPos::new(corner, corner), CellRect::new(0, 0, 8, 8)).put(
            THINGS,
            corner + 4,
            corner + 4,
            tile(7, 0).with_stance(Some(Stance::Prop)),
        );
        let centre = f64::from(corner) * 16.0 + 64.375;
        fixture.picture_from(Camera { scale: 8.0, ..orbit(centre, centre, 40.0, 40.0) }, [240, 160])
    });
    assert!(pictures[0] == pictures[1]);
}
