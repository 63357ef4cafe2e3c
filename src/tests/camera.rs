//! The lens, the focus and the paths of cameras.

use glam::{DVec2, UVec2, Vec2, Vec3};
use image::RgbaImage;

use crate::fixture::*;
use crate::model::map::camera::{CameraKey, CameraView, SavedCamera};
use crate::model::space::WorldPoint;
use crate::render::tests::shadows::meadow;
use crate::world::scene::DebugView;
use crate::world::simulation::walk::track_player;
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::projection::Projection;

const MIDDLE: WorldPoint = WorldPoint::new(192.0, 192.0);

/// Ground with stripes that run north and south.
fn striped() -> Fixture {
    let mut fixture = meadow(13.0, DebugView::Light);
    (fixture.options.debug, fixture.options.post) = (None, true);
    fixture.repaint(0, 0, |x, _| if x / 2 % 2 == 0 { [40, 40, 40, 255] } else { [180, 180, 180, 255] });
    fixture.atmosphere().lit.vignette = [0.0; 2];
    fixture
}

/// The difference between the lightest and the darkest pixel in the middle of a row.
fn contrast(picture: &RgbaImage, y: u32) -> u8 {
    let levels = || (100..140).map(|x| picture.get_pixel(x, y)[1]);
    levels().max().unwrap() - levels().min().unwrap()
}

#[test]
fn depth_of_field_blurs_by_distance_and_leaves_the_focus_sharp() {
    for orbit in [Some(Orbit::DS.at(0.0, 40.0)), None] {
        let (mut fixture, camera) = (striped(), Camera { orbit, ..Camera::at(MIDDLE, 2.0) });
        let sharp = fixture.picture_from(camera, [240, 240]);
        let focus = &mut fixture.atmosphere().lit.focus;
        (focus.depth_of_field, focus.range) = (3.0, 0.05);
        let blurred = fixture.picture_from(camera, [240, 240]);
        assert!(
            (116..124).all(|y| (0..240).all(|x| blurred.get_pixel(x, y) == sharp.get_pixel(x, y))),
            "{orbit:?}"
        );
        let [far, middling, focused, near] = [4, 70, 120, 236].map(|y| contrast(&blurred, y));
        assert!(
            far < middling && middling <= focused && near < focused / 4 * 3 && far < focused / 4 * 3,
            "{far} {middling} {focused} {near}"
        );
    }
}

#[test]
fn tilt_shift_spreads_a_point_of_light_into_the_shape_of_the_aperture() {
    let mut fixture = striped();
    fixture
        .repaint(0, 0, |_, _| [0, 0, 0, 255])
        .repaint(2, 2, |x, y| [255 * u8::from(x / 4 == 2 && y / 4 == 2); 4])
        .put(DECK, 12, 1, tile(2, 2));
    fixture.atmosphere().lit.bloom = 0.0;
    let [disc, square] = [0, 4].map(|blades| {
        let focus = &mut fixture.atmosphere().lit.focus;
        (focus.tilt_shift, focus.blades, focus.band, focus.highlights) = (3.0, blades, 0.0, 4.0);
        let picture = fixture.picture();
        // The square has a corner to the east, and a side to the south-east.
        [(211, 26), (209, 33)].map(|(x, y)| picture.get_pixel(x, y)[1] > 24)
    });
    assert_eq!((disc, square), ([true, true], [true, false]));
}

#[test]
fn supersampling_makes_edges_move_smoothly_and_keeps_texels_crisp() {
    let mut fixture = striped();
    let mut jumps = |supersample| {
        fixture.atmosphere().lit.supersample = supersample;
        let [first, second] = [30.0, 30.05].map(|yaw| {
            fixture.picture_from(
                Camera { orbit: Some(Orbit::DS.at(yaw, 50.0)), ..Camera::at(MIDDLE, 3.0) },
                [240, 160],
            )
        });
        let popped = first.pixels().zip(second.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 50).count();
        (popped, contrast(&first, 80))
    };
    let (plain, smooth) = (jumps(false), jumps(true));
    assert!(plain.0 > 50 * smooth.0.max(1) && smooth.1 == plain.1, "{plain:?} {smooth:?}");
}

#[test]
fn any_lens_keeps_the_focus_at_the_centre_and_its_rays_agree_with_its_pixels() {
    for (perspective, field_of_view, shift) in
        [(true, 60.0, [0.0, 0.0]), (true, 30.0, [0.3, -0.5]), (false, 40.0, [0.0, 0.6])]
    {
        let orbit = Orbit { perspective, ..Orbit::FREE }.with_lens(field_of_view, shift);
        let projection =
            Projection::new(Camera { orbit: Some(orbit), ..Camera::at(MIDDLE, 2.0) }, UVec2::new(320, 240));
        assert!(
            projection
                .pixel(Vec3::new(192.0, 0.0, 192.0))
                .unwrap()
                .abs_diff_eq(Vec2::new(160.0, 120.0), 0.01)
        );
        let found =
            projection.on_plane(projection.pixel(Vec3::new(170.0, 20.0, 210.0)).unwrap(), 20.0).unwrap();
        assert!((found - WorldPoint::new(170.0, 210.0)).length() < 0.05, "{found:?}");
    }
    let near_width = |field_of_view| {
        let camera =
            Camera { orbit: Some(Orbit::DS.with_lens(field_of_view, [0.0; 2])), ..Camera::at(MIDDLE, 2.0) };
        Projection::new(camera, UVec2::new(320, 240)).pixel(Vec3::new(232.0, 0.0, 232.0)).unwrap().x
    };
    assert!(near_width(60.0) > near_width(15.0) + 15.0);
}

#[test]
fn a_path_passes_through_its_keys_and_runs_the_day_forward() {
    let fixture = Fixture::new(4, 4);
    let key = |seconds, x, yaw, hour, weather: &str| CameraKey {
        seconds,
        x,
        hour,
        weather: weather.into(),
        view: CameraView::from_orbit(Some(Orbit::DS.at(yaw, 40.0))),
        ..CameraKey::default()
    };
    let path = SavedCamera {
        keys: vec![
            key(0.0, 0.0, 170.0, Some(22.0), "Clear"),
            key(2.0, 100.0, -170.0, None, ""),
            key(4.0, 120.0, -150.0, Some(2.0), "Blizzard"),
        ],
        ..SavedCamera::default()
    };
    let at = |seconds| path.camera_at(seconds, UVec2::new(1280, 720)).unwrap();
    assert_eq!(
        [-1.0, 0.0, 2.0, 4.0, 9.0].map(|seconds| at(seconds).centre.x),
        [0.0, 0.0, 100.0, 120.0, 120.0]
    );
    let places: Vec<f64> = (0..=40).map(|tenth| at(tenth as f32 / 10.0).centre.x).collect();
    assert!(places.is_sorted() && at(1.0).orbit.unwrap().yaw.abs() > 170.0 && at(1.0).scale == 2.0);

    let atmosphere = fixture.project.atmosphere_of(fixture.map());
    let moment = path.moment_at(2.0, &fixture.moment, atmosphere);
    assert_eq!(
        (moment.hour, moment.weathers(atmosphere), moment.ground_cover(atmosphere).y),
        (0.0, vec![("Clear", 0.5), ("Blizzard", 0.5)], 0.5)
    );
}

#[test]
fn the_game_s_camera_waits_for_the_player_to_leave_its_dead_zone() {
    let mut fixture = Fixture::new(100, 100);
    let follow = &mut fixture.map_mut().settings.follow_camera;
    (follow.dead_zone, follow.lag) = ([20.0, 10.0], 0.0);
    let mut camera = Camera::at(WorldPoint::new(800.0, 800.0), 2.0);
    track_player(&mut camera, fixture.map(), UVec2::new(320, 240), DVec2::new(815.0, 830.0), 0.1);
    assert_eq!(camera.centre, DVec2::new(800.0, 820.0));
}
