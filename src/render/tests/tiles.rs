use glam::DVec2;
use image::RgbaImage;

use super::assert_color;
use crate::fixture::{self, *};
use crate::model::art::tileset::{Frame, Tileset};
use crate::model::color::Rgb;
use crate::model::map::RenderOrder;
use crate::model::map::cell::{Cell, Orientation, TileRef};
use crate::model::map::layer::{LayerImage, LayerKind};
use crate::model::space::{CellPos, CellRect};
use crate::world::view::camera::Camera;

fn camera(x: f64, y: f64, scale: f64) -> Camera {
    Camera { centre: DVec2::new(x, y), scale, orbit: None }
}

#[test]
fn a_tile_is_mirrored_and_then_turned_by_any_angle() {
    let mut fixture = Fixture::new(3, 1);
    fixture.repaint(0, 0, |x, y| color(x as u16 / 8, y as u16 / 8));
    fixture
        .put(GROUND, 0, 0, tile(0, 0).with_orientation(Orientation { flip_x: true, flip_y: false, turns: 1 }))
        .put(GROUND, 2, 0, tile(0, 0));
    fixture
        .map_mut()
        .tiles
        .get_mut(&GROUND)
        .unwrap()
        .write(|draft| draft.update_rare(CellPos::new(2, 0), |rare| rare.angle = Some(45.0)));
    let picture = fixture.picture();
    let [a, b, c, d] = [color(0, 0), color(1, 0), color(0, 1), color(1, 1)];
    assert_eq!([(3, 3), (12, 3), (3, 12), (12, 12)].map(|(x, y)| picture.get_pixel(x, y).0), [d, b, c, a]);
    assert_eq!(
        [(40, 2), (46, 8), (30, 8), (33, 1)].map(|(x, y)| picture.get_pixel(x, y).0),
        [a, b, c, [0; 4]]
    );
}

#[test]
fn no_neighbour_bleeds_in_and_no_seam_opens_at_any_zoom() {
    let mut fixture = Fixture::new(200, 200);
    fixture.fill(GROUND, CellRect::new(0, 0, 200, 200), tile(3, 3));
    // These tiles also put other colours next to the tested tile in the atlas.
    fixture.block(THINGS, CellPos::new(0, 0), CellRect::new(0, 0, 8, 8));
    fixture.picture_from(camera(64.0, 64.0, 1.0), [128, 128]);
    for scale in [0.04, 0.13, 0.37, 0.5, 0.77, 1.0, 1.3, 2.6, 7.1, 63.0] {
        let picture = fixture.picture_from(camera(2048.3, 2047.6, scale), [67, 61]);
        assert!(picture.pixels().all(|pixel| pixel.0 == color(3, 3)), "scale {scale}");
    }
}

#[test]
fn zoomed_out_fine_detail_averages_instead_of_shimmering() {
    let mut fixture = Fixture::new(640, 640);
    fixture.repaint(0, 0, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] });
    fixture.fill(GROUND, CellRect::new(0, 0, 640, 640), tile(0, 0));
    // The last two scales are small enough for the overview.
    for scale in [0.5, 0.31, 0.11, 0.012, 0.007] {
        fixture
            .picture_from(camera(5120.0, 5120.0, scale), [64, 64])
            .pixels()
            .for_each(|pixel| assert_color(pixel.0, [128, 128, 128, 255], 1));
    }
}

#[test]
fn opacity_tint_and_offset_act_on_a_layer() {
    let mut fixture = Fixture::new(3, 1);
    fixture.repaint(1, 0, |_, _| [200, 100, 40, 255]).repaint(0, 0, |_, _| [0, 0, 100, 255]);
    fixture.put(GROUND, 1, 0, tile(0, 0)).put(THINGS, 1, 0, tile(1, 0));
    let layer = fixture.map_mut().settings.layer_mut(THINGS).unwrap();
    (layer.opacity, layer.tint, layer.offset) = (0.5, Rgb([1.0, 0.5, 0.0]), [5.0, 0.0]);
    let picture = fixture.picture();
    assert_eq!(picture.get_pixel(20, 0).0, [0, 0, 100, 255]);
    assert_color(picture.get_pixel(21, 0).0, [100, 25, 50, 255], 1);
    assert_color(picture.get_pixel(36, 0).0, [200, 50, 0, 128], 2);
    assert_eq!(picture.get_pixel(37, 0).0, [0; 4]);
}

#[test]
fn animations_keep_each_frames_own_time_forward_and_back() {
    let mut fixture = Fixture::new(1, 1);
    let frames = [(1, 0.1), (2, 0.3)].map(|(column, seconds)| Frame { column, seconds, ..Frame::default() });
    fixture.put(GROUND, 0, 0, tile(0, 0)).tileset().tiles.update(0, 0, |tile| tile.animation = frames.into());
    for (seconds, column) in [(0.0, 1), (0.1, 2), (0.39, 2), (0.4, 1), (-0.05, 2), (4e6, 1)] {
        fixture.moment.seconds = seconds;
        assert_eq!(fixture.picture().get_pixel(8, 8).0, color(column, 0), "at {seconds} s");
    }
}

#[test]
fn oversized_tiles_overlap_in_render_order_across_chunks() {
    let mut fixture = Fixture::new(40, 6);
    fixture.project.images.insert(
        "big.png".into(),
        fixture::image(RgbaImage::from_fn(96, 48, |x, _| color(x as u16 / 48, 7).into())),
    );
    fixture.project.tilesets.insert(
        2,
        Tileset { image: Some("big.png".into()), tile_width: 48, tile_height: 48, ..Tileset::default() },
    );
    // The southern tile is in the western chunk, which is drawn first.
    fixture.put(THINGS, 31, 4, Cell::new(TileRef::new(2, 0, 0))).put(
        THINGS,
        32,
        3,
        Cell::new(TileRef::new(2, 1, 0)),
    );
    assert_eq!(fixture.picture().get_pixel(520, 40).0, color(0, 7));
    fixture.map_mut().settings.render_order = RenderOrder::RightUp;
    assert_eq!(fixture.picture().get_pixel(520, 40).0, color(1, 7));
    assert_eq!(
        fixture.picture_from(camera(540.0, 70.0, 8.0), [4, 4]).get_pixel(0, 0).0,
        color(0, 7),
        "its own chunk is out of view"
    );
}

#[test]
fn a_picture_and_an_image_larger_than_a_piece_have_no_seam() {
    let mut fixture = Fixture::new(140, 1);
    let wide = RgbaImage::from_fn(2240, 16, |x, y| [x as u8, (x >> 8) as u8, y as u8, 255].into());
    fixture.project.images.insert("wide.png".into(), fixture::image(wide.clone()));
    let layer = fixture.map_mut().settings.layer_mut(GROUND).unwrap();
    (layer.kind, layer.image) =
        (LayerKind::Image, Some(LayerImage { path: "wide.png".into(), ..LayerImage::default() }));
    assert!(fixture.picture() == wide);
}

#[test]
fn a_tile_with_no_picture_is_a_placeholder() {
    let mut fixture = Fixture::new(2, 1);
    fixture.put(GROUND, 0, 0, tile(40, 0)).put(GROUND, 1, 0, Cell::new(TileRef::new(9, 0, 0)));
    assert_eq!([0, 16].map(|x| fixture.picture().get_pixel(x, 0).0), [[255, 0, 255, 255]; 2]);
}

#[test]
fn a_draft_that_is_drawn_small_has_every_px_of_art_in_its_place() {
    let mut fixture = Fixture::new(8, 8);
    fixture.repaint(0, 0, |x, y| [16 * x as u8, 16 * y as u8, 0, 255]).fill(
        GROUND,
        CellRect::new(0, 0, 8, 8),
        tile(0, 0),
    );
    fixture.options.look = Some(crate::model::atmosphere::Look::Lit);
    for (x, scale) in [(64.0, 2.0), (61.3, 3.0), (58.6, 8.0)] {
        let [draft, full] =
            [crate::world::scene::Quality::Draft, crate::world::scene::Quality::Full].map(|quality| {
                fixture.options.quality = quality;
                fixture
                    .picture_from(Camera::at(crate::model::space::WorldPoint::new(x, 70.4), scale), [101, 75])
            });
        assert!(draft == full, "at scale {scale}");
    }
}
