//! Each property of a sprite in the world.

use lamplight::{Angle, Image, Light, Picture, Sprite};

use super::{BLUE, GREEN, Meadow, RED, WHITE, pixel, quarters};

impl Meadow {
    /// Draws a sprite of 32 by 32 px that stands at 80, 96.
    fn with(&mut self, image: Image, change: impl FnOnce(&mut Sprite)) -> Picture {
        let mut sprite = Sprite::new(image, [80.0, 96.0]);
        sprite.size = Some([32.0; 2]);
        change(&mut sprite);
        self.level.add_sprite(sprite);
        self.picture()
    }
}

/// The pure colour that a lit pixel was painted in. Grass has none.
fn hue(picture: &Picture, x: u32, y: u32) -> Option<[u8; 4]> {
    let own = pixel(picture, x, y);
    [RED, GREEN, BLUE, WHITE].into_iter().find(|pure| {
        (0..3).all(|channel| if pure[channel] > 0 { own[channel] > 170 } else { own[channel] < 30 })
    })
}

fn corners(picture: &Picture) -> [Option<[u8; 4]>; 4] {
    [(72, 72), (88, 72), (72, 88), (88, 88)].map(|(x, y)| hue(picture, x, y))
}

#[test]
fn a_sprite_in_the_world_is_sized_turned_cut_tinted_raised_and_filtered() {
    let mut meadow = Meadow::at(12.0);
    let image = quarters(meadow.level.images());
    let [red, green, blue, white] = [RED, GREEN, BLUE, WHITE].map(Some);
    assert_eq!(corners(&meadow.with(image, |_| {})), [red, green, blue, white]);
    assert_eq!(
        corners(&meadow.with(image, |own| (own.flip, own.flip_y) = (true, true))),
        [white, blue, green, red]
    );
    assert_eq!(
        corners(&meadow.with(image, |own| (own.pivot, own.height, own.rotation) = ([0.5; 2], 16.0, 90.0))),
        [blue, red, white, green]
    );
    assert_eq!(corners(&meadow.with(image, |own| own.source = Some([0, 1, 1, 1]))), [blue; 4]);
    assert_eq!(corners(&meadow.with(image, |own| own.color = [1.0, 0.0, 0.0, 1.0]))[3], red);
    assert_eq!(corners(&meadow.with(image, |own| own.height = 16.0)), [blue, white, None, None]);
    let edge = [false, true].map(|smooth| hue(&meadow.with(image, |own| own.smooth = smooth), 79, 66));
    assert_eq!(edge, [red, None]);

    meadow.level.images().update_region(image, [0, 0, 1, 1], &BLUE).unwrap();
    assert_eq!(corners(&meadow.with(image, |_| {})), [blue, green, blue, white]);
    meadow.level.images().free(image).unwrap();
    assert!(meadow.with(image, |_| {}) == meadow.picture());
}

#[test]
fn a_layer_and_a_sort_key_put_a_sprite_before_or_behind_what_stands() {
    let mut meadow = Meadow::at(12.0);
    let image = meadow.level.add_image([1, 1], RED.into()).unwrap();
    meadow.wall(true);
    let mut covers_wall = |feet: f32, change: fn(&mut Sprite)| {
        hue(
            &meadow.with(image, |own| {
                (own.feet[1], own.pivot[1], own.self_lit) = (feet, 0.5, true);
                change(own)
            }),
            80,
            90,
        )
        .is_some()
    };
    assert!(covers_wall(100.0, |_| {}) && !covers_wall(80.0, |_| {}));
    assert!(covers_wall(80.0, |own| own.sort_key = 30.0) && covers_wall(80.0, |own| own.layer = 1));
    assert!(!covers_wall(100.0, |own| own.layer = -1) && !covers_wall(100.0, |own| own.lying = true));
}

#[test]
fn a_sprite_is_lit_or_self_lit_or_added_in_both_views() {
    let mut meadow = Meadow::at(0.0);
    let image = meadow.level.add_image([1, 1], WHITE.into()).unwrap();
    for angle in [None, Some(Angle::new(30.0, 50.0))] {
        meadow.camera.angle = angle;
        let [x, y] = meadow.camera.project([160; 2], [80.0, 10.0, 96.0]).unwrap().map(|px| px as u32);
        let ground = pixel(&meadow.picture(), x, y);
        let mut color = |change: fn(&mut Sprite)| {
            pixel(
                &meadow.with(image, |own| {
                    own.color = [0.8, 0.0, 0.0, 1.0];
                    change(own)
                }),
                x,
                y,
            )
        };
        let [lit, self_lit, added] =
            [color(|_| {}), color(|own| own.self_lit = true), color(|own| own.additive = true)];
        assert!(lit[0] < 110 && self_lit[0] > 170 && self_lit[1] < 30, "{lit:?} {self_lit:?}");
        assert!(
            added[0] > 190 && added[1].abs_diff(ground[1]) < 20 && ground[1] > 40,
            "{added:?} {ground:?}"
        );
    }
}

#[test]
fn a_standing_sprite_casts_a_shadow_unless_it_is_told_not_to_and_one_that_lies_is_level() {
    let mut meadow = Meadow::at(0.0);
    let image = meadow.level.add_image([16, 16], RED.repeat(256)).unwrap();
    let mut beside = |change: fn(&mut Sprite)| {
        meadow.level.add_light(Light::new([80.0, 60.0], 120.0));
        pixel(&meadow.with(image, change), 80, 112)[0]
    };
    let [shaded, clear, lying] =
        [beside(|_| {}), beside(|own| own.casts_shadow = false), beside(|own| own.lying = true)];
    assert!(shaded + 25 < clear && lying.abs_diff(clear) < 4, "{shaded} {clear} {lying}");

    meadow.camera.angle = Some(Angle::new(0.0, 45.0));
    let [x, y] = meadow.camera.project([160; 2], [80.0, 0.0, 80.0]).unwrap().map(|px| px as usize);
    let heights = [false, true].map(|lying| {
        let mut sprite = Sprite::new(image, [80.0, 96.0]);
        // It is above the blades of grass.
        (sprite.size, sprite.lying, sprite.height) = (Some([32.0; 2]), lying, 8.0);
        meadow.level.add_sprite(sprite);
        let (picture, depth) =
            meadow.renderer.capture_with_depth(&mut meadow.level, &meadow.camera, [160; 2]).unwrap();
        assert!(pixel(&picture, x as u32, y as u32)[1] < 30);
        depth.points[160 * y + x].unwrap()[1]
    });
    assert!(heights[0] > heights[1] + 2.0 && (heights[1] - 8.0).abs() < 1.0, "{heights:?}");
}
