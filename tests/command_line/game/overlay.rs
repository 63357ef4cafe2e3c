//! Each property of an overlay's sprites, their order, images that change, tilemaps, text and budgets.

use lamplight::{Budgets, Overlay, Picture, Renderer, Sprite, Text, Tilemap, View};

use super::{BLUE, GREEN, Meadow, RED, WHITE, pixel, quarters};

const CLEAR: [u8; 4] = [0; 4];

fn renderer() -> Renderer {
    Renderer::headless().unwrap().with_budgets(Budgets::SPRITES_ONLY)
}

/// The middles of the quarters of the square from 8 to 24 px.
fn corners(picture: &Picture) -> [[u8; 4]; 4] {
    [(12, 12), (20, 12), (12, 20), (20, 20)].map(|(x, y)| pixel(picture, x, y))
}

#[test]
fn each_property_of_a_sprite_shows() {
    let (mut renderer, mut overlay) = (renderer(), Overlay::new());
    let image = quarters(overlay.images());
    let mut drawn = |change: fn(&mut Sprite)| {
        let mut sprite = Sprite::new(image, [16.0; 2]);
        (sprite.pivot, sprite.size) = ([0.5; 2], Some([16.0; 2]));
        change(&mut sprite);
        overlay.add_rectangle([16.0, 8.0, 8.0, 8.0], [0.0, 0.0, 1.0, 1.0], -1);
        overlay.add_sprite(sprite);
        renderer.capture_overlay(&mut overlay, [32; 2]).unwrap()
    };
    let plain = drawn(|_| {});
    assert_eq!(corners(&plain), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(
        [7, 8, 15, 16, 23, 24].map(|x| pixel(&plain, x, 20)),
        [CLEAR, BLUE, BLUE, WHITE, WHITE, CLEAR]
    );
    assert_eq!(corners(&drawn(|own| own.flip = true)), [GREEN, RED, WHITE, BLUE]);
    assert_eq!(corners(&drawn(|own| own.flip_y = true)), [BLUE, WHITE, RED, GREEN]);
    assert_eq!(corners(&drawn(|own| own.rotation = 90.0)), [BLUE, RED, WHITE, GREEN]);
    assert_eq!(corners(&drawn(|own| (own.flip, own.rotation) = (true, 90.0))), [WHITE, GREEN, BLUE, RED]);
    assert_eq!(corners(&drawn(|own| own.pivot = [0.0; 2])), [CLEAR, BLUE, CLEAR, RED]);
    assert_eq!(corners(&drawn(|own| own.size = Some([16.0, 4.0]))), [CLEAR, BLUE, CLEAR, CLEAR]);
    assert_eq!(corners(&drawn(|own| (own.source, own.smooth) = (Some([1, 0, 1, 1]), true))), [GREEN; 4]);
    assert_eq!(corners(&drawn(|own| own.color = [1.0, 0.2, 0.0, 1.0]))[3], [255, 51, 0, 255]);
    assert_eq!(corners(&drawn(|own| own.color[3] = 0.2))[1], [0, 51, 204, 255]);
    assert_eq!(corners(&drawn(|own| own.additive = true))[1], [0, 255, 255, 255]);
    let [red, green, ..] = pixel(&drawn(|own| own.smooth = true), 15, 9);
    assert!((135..150).contains(&red) && (105..120).contains(&green), "{red} {green}");
    for broken in [
        |own: &mut Sprite| own.rotation = f32::NAN,
        |own: &mut Sprite| own.source = Some([1, 1, 2, u32::MAX]),
        |own: &mut Sprite| own.feet[0] = f32::INFINITY,
    ] {
        assert_eq!(corners(&drawn(broken)), [CLEAR, BLUE, CLEAR, CLEAR]);
    }
}

#[test]
fn sprites_are_drawn_by_layer_then_by_key_then_as_added_and_are_culled_and_batched() {
    let (mut renderer, mut overlay) = (renderer(), Overlay::new());
    let white = overlay.images().add([1, 1], WHITE.into()).unwrap();
    let mut top = |orders: [(i32, f32); 2]| {
        for ((layer, key), color) in orders.into_iter().zip([[1.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 1.0]]) {
            let mut sprite = Sprite::from_corner(white, [0.0; 2]);
            (sprite.layer, sprite.sort_key, sprite.color) = (layer, key, color);
            overlay.add_sprite(sprite);
        }
        overlay.add_sprite(Sprite::from_corner(white, [1.0, 0.0]));
        pixel(&renderer.capture_overlay(&mut overlay, [1; 2]).unwrap(), 0, 0)
    };
    let orders = [
        [(0, 0.0), (0, -0.0)],
        [(0, 1.0), (0, 0.5)],
        [(0, -1.0), (0, -2.0)],
        [(0, -1.0), (0, 0.5)],
        [(1, -9.0), (0, 9.0)],
        [(i32::MIN, 9.0), (-1, 0.0)],
    ];
    assert_eq!(orders.map(&mut top), [GREEN, RED, RED, GREEN, RED, GREEN]);
    let statistics = renderer.statistics();
    assert_eq!((statistics.overlay_drawn, statistics.overlay_culled, statistics.draw_calls), (2, 1, 1));
}

#[test]
fn a_region_update_sends_only_that_region_and_a_freed_image_is_never_confused_with_the_next() {
    let (mut renderer, mut overlay) = (renderer(), Overlay::new());
    let image = overlay.images().add([64, 64], RED.repeat(64 * 64)).unwrap();
    let mut drawn = |overlay: &mut Overlay| {
        overlay.add_sprite(Sprite::from_corner(image, [0.0; 2]));
        let picture = renderer.capture_overlay(overlay, [64; 2]).unwrap();
        (
            [(4, 5), (5, 5), (6, 5), (7, 5)].map(|(x, y)| pixel(&picture, x, y)),
            renderer.statistics().overlay_uploaded,
        )
    };
    assert_eq!(drawn(&mut overlay), ([RED; 4], 4 * 64 * 64));
    overlay.images().update_region(image, [5, 5, 2, 1], &[GREEN, BLUE].concat()).unwrap();
    assert_eq!(
        [drawn(&mut overlay), drawn(&mut overlay)],
        [8, 0].map(|bytes| ([RED, GREEN, BLUE, RED], bytes))
    );
    assert!(
        overlay.images().update_region(image, [63, 0, 2, 1], &[0; 8]).is_err()
            && overlay.images().update(image, &[0; 8]).is_err()
    );
    overlay.images().update(image, &WHITE.repeat(64 * 64)).unwrap();
    assert_eq!(drawn(&mut overlay).0, [WHITE; 4]);

    overlay.add_sprite(Sprite::from_corner(image, [0.0; 2]));
    overlay.images().free(image).unwrap();
    let next = overlay.images().add([1, 1], GREEN.into()).unwrap();
    overlay.add_sprite(Sprite::from_corner(next, [7.0, 5.0]));
    assert_eq!(drawn(&mut overlay).0, [CLEAR, CLEAR, CLEAR, GREEN]);
    assert!(overlay.images().free(image).is_err() && Overlay::new().images().free(next).is_err());
}

#[test]
fn an_image_loads_from_a_file() {
    let (folder, mut overlay) = (tempfile::tempdir().unwrap(), Overlay::new());
    let path = folder.path().join("red.png");
    assert!(overlay.images().load(&path).unwrap_err().to_string().contains("red.png"));
    image::RgbaImage::from_pixel(3, 2, RED.into()).save(&path).unwrap();
    let image = overlay.images().load(&path).unwrap();
    overlay.add_sprite(Sprite::from_corner(image, [0.0; 2]));
    assert_eq!(
        (image.size(), renderer().capture_overlay(&mut overlay, [3, 2]).unwrap().rgba),
        ([3, 2], RED.repeat(6))
    );
}

#[test]
fn a_tilemap_draws_only_what_is_in_view_and_its_tiles_do_not_bleed() {
    let (mut renderer, mut overlay) = (renderer(), Overlay::new());
    let mut tilemap = Tilemap::new(quarters(overlay.images()), [1, 1], [512, 512]).unwrap();
    (0..512 * 512).for_each(|index| tilemap.set([index % 512, index / 512], index % 5).unwrap());
    (tilemap.cell_size, tilemap.position, tilemap.smooth) = ([8.0; 2], [-40.0, 0.0], true);
    overlay.add_tilemap(&tilemap);
    let picture = renderer.capture_overlay(&mut overlay, [40, 8]).unwrap();
    assert_eq!([7, 8, 15, 16, 24, 39].map(|x| pixel(&picture, x, 7)), [CLEAR, RED, RED, GREEN, BLUE, WHITE]);
    assert_eq!((renderer.statistics().overlay_drawn, renderer.statistics().overlay_culled), (4, 0));
    assert!(tilemap.set([512, 0], 1).is_err() && tilemap.set([0, 0], 5).is_err());
}

#[test]
fn text_is_placed_by_its_pivot_through_the_view_and_over_a_rectangle_of_its_layer() {
    let (mut renderer, mut overlay) = (renderer(), Overlay::new());
    let mut view = View::new([0.0, 20.0], 2.0);
    view.y_up = true;
    overlay.set_view(view);
    let mut text = Text::new("L", [10.0, 10.0]);
    text.pivot = [1.0, 0.0];
    assert_eq!(overlay.add_text(&text), [5.0, 10.0]);
    overlay.add_rectangle([0.0, 10.0, 10.0, 10.0], [1.0, 0.0, 0.0, 1.0], 0);
    let picture = renderer.capture_overlay(&mut overlay, [20; 2]).unwrap();
    assert_eq!(
        [(9, 3), (10, 3), (16, 3), (16, 15)].map(|(x, y)| pixel(&picture, x, y)),
        [RED, WHITE, RED, WHITE]
    );

    assert!(overlay.add_font(vec![0; 40]).is_err());
    let mut text = Text::new("Åé\nЖ", [0.0; 2]);
    (text.font, text.size) = (overlay.add_font(epaint_default_fonts::UBUNTU_LIGHT.into()).unwrap(), 24.0);
    assert_eq!(overlay.add_text(&text)[1], 48.0);
    let picture = renderer.capture_overlay(&mut overlay, [48; 2]).unwrap();
    let inked = picture.rgba.as_chunks::<4>().0.iter().filter(|own| own[3] > 100).count();
    assert!(renderer.statistics().overlay_drawn == 3 && (100..400).contains(&inked), "{inked}");
}

#[test]
fn the_overlay_is_neither_darkened_nor_graded_and_can_show_a_tile() {
    let mut meadow = Meadow::at(0.0);
    meadow.level.overlay().add_rectangle([0.0, 0.0, 8.0, 8.0], [0.2, 0.4, 0.8, 1.0], 0);
    let crate_tile = meadow.level.tile_image("Village", [10, 2]).unwrap();
    meadow.level.overlay().add_sprite(Sprite::from_corner(crate_tile, [16.0, 0.0]));
    let [first, second] = [meadow.picture(), meadow.picture()];
    let sheet = image::open(meadow.shell.path("p/images/village.png")).unwrap().into_rgba8();
    assert_eq!(
        [pixel(&first, 0, 0), pixel(&first, 24, 8)],
        [[51, 102, 204, 255], sheet.get_pixel(168, 40).0]
    );
    assert!(pixel(&second, 0, 0)[2] < 120 && pixel(&first, 80, 80) == pixel(&second, 80, 80));
}

#[test]
fn every_budget_that_overflows_is_reported() {
    let mut meadow = Meadow::at(0.0);
    let image = meadow.level.add_image([600, 600], RED.repeat(600 * 600)).unwrap();
    let mut budgets = Budgets::COMPACT;
    (
        budgets.lamps,
        budgets.particles,
        budgets.world_sprites,
        budgets.overlay_sprites,
        budgets.overlay_memory,
    ) = (1, 5, 1, 1, 1);
    meadow.renderer.set_budgets(budgets);
    for x in [40.0, 80.0] {
        meadow.level.add_light(lamplight::Light::new([x, 80.0], 30.0));
        meadow.level.add_sprite(Sprite::new(image, [x, 8.0]));
        meadow.level.overlay().add_sprite(Sprite::new(image, [x, 8.0]));
    }
    meadow.level.fire_emitter("Ember", [80.0; 2], 50).unwrap();
    meadow.picture();
    let warnings = meadow.renderer.warnings().join("\n");
    for words in [
        "1 of the lamps",
        "5 of the particles",
        "1 of the game's sprites",
        "1 of the overlay's sprites",
        "budget of 1 MiB",
    ] {
        assert!(warnings.contains(words), "{words}: {warnings}");
    }
    meadow.renderer.set_budgets(Budgets::SPRITES_ONLY);
    assert!(
        meadow
            .renderer
            .capture(&mut meadow.level, &meadow.camera, [8; 2])
            .unwrap_err()
            .to_string()
            .contains("only overlays")
    );
}
