//! Pictures of the editor's panels, compared with those in `tests/snapshots`.

use std::path::Path;

use egui::{Key, Modifiers};

use super::designer::Designer;
use crate::editor::commands::tab::Tab;

/// The editor, with the inn of release 1's sample open. The viewport is unlit, so every driver draws it alike.
fn in_the_inn() -> Designer {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release-1/riverside/maps/the-inn.map.json");
    let mut designer = Designer::opening(Some(Path::new(map)), tempfile::tempdir().unwrap());
    designer.press(Key::F4);
    designer
}

#[test]
fn the_first_layout() {
    in_the_inn().settle().window.snapshot("editor");
}

#[test]
fn the_lighting_panels_with_a_new_zone_selected() {
    let mut designer = in_the_inn();
    designer.key(Modifiers::SHIFT, Key::L).drag_cells((3, 7), (8, 10));
    designer.show(Tab::Atmosphere).show(Tab::Lights).window.snapshot("editor-lighting");
}

#[test]
fn the_options_of_each_tool() {
    use Key::*;
    const BAR: [u32; 2] = [960, 55];
    let plain =
        [B, T, F, P, E, R, W, M, A, G, Q, V, U, C, J, K, N, L, O, I].map(|key| (Modifiers::NONE, key));
    let shifted = [B, F, T, L].map(|key| (Modifiers::SHIFT, key));
    let mut designer = in_the_inn();
    let mut sheet = image::RgbaImage::new(BAR[0], BAR[1] * (plain.len() + shifted.len()) as u32);
    for (row, (modifiers, key)) in (0..).zip(shifted.into_iter().chain(plain)) {
        let window = designer.key(modifiers, key).window.render().unwrap();
        let bar = image::imageops::crop_imm(&window, 0, 0, BAR[0], BAR[1]);
        image::imageops::replace(&mut sheet, &*bar, 0, row * i64::from(BAR[1]));
    }
    egui_kittest::image_snapshot(&sheet, "editor-tools");
}
