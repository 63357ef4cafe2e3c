//! A game on the public API: its overlay, its sprites and models in the world, its changes, its questions and its own targets.

mod changes;
mod models;
mod overlay;
mod questions;
mod sprites;
mod targets;

use lamplight::{Camera, Image, Images, Level, Picture, Renderer};

use super::Shell;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

fn pixel(picture: &Picture, x: u32, y: u32) -> [u8; 4] {
    picture.rgba.as_chunks().0[(y * picture.width + x) as usize]
}

/// Red and green over blue and white.
fn quarters(images: &mut Images) -> Image {
    images.add([2, 2], [RED, GREEN, BLUE, WHITE].concat()).unwrap()
}

/// A new project's empty meadow, seen from above its top left 160 by 160 px.
struct Meadow {
    level: Level,
    renderer: Renderer,
    camera: Camera,
    things: u64,
    shell: Shell,
}

impl Meadow {
    fn at(hour: f32) -> Self {
        let shell = Shell::new();
        shell.ok(&["new", "p"]);
        let mut level = Level::open(shell.path("p")).unwrap();
        level.set_hour(hour);
        Self {
            things: level.layer_named("Things").unwrap(),
            level,
            renderer: Renderer::headless().unwrap(),
            camera: Camera::new([80.0; 2], 1.0),
            shell,
        }
    }

    fn picture(&mut self) -> Picture {
        self.renderer.capture(&mut self.level, &self.camera, [160; 2]).unwrap()
    }

    /// Builds or removes a stone wall along row 5.
    fn wall(&mut self, is_there: bool) {
        for column in 0..10 {
            self.level.set_tile(self.things, [column, 5], is_there.then_some(("Village", [9, 11]))).unwrap();
        }
    }
}
