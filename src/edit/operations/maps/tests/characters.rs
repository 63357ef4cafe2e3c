//! Character sheets, and the tile shapes that characters bump into.

use aseprite::{AsepriteFile, ColorMode, LoopDirection, Pixels};
use glam::Vec2;
use image::RgbaImage;
use serde_json::json;

use crate::edit::inference::character_presets::Preset;
use crate::edit::operations::maps::characters;
use crate::edit::operations::tilesets;
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::model::art::character::{CharacterSheet, Facing, Frame, WALK};
use crate::model::items::object::{Object, Shape};
use crate::model::map::cell::Orientation;
use crate::model::space::WorldPoint;
use crate::world::simulation::actor::ActorInstance;
use crate::world::simulation::walk_surface::WalkSurface;
use crate::world::simulation::walker::Walker;
use crate::world::view::camera::Camera;

/// A sheet with a figure in each frame, whose red is the frame's number.
fn figures([columns, rows]: [u32; 2], [width, height]: [u32; 2]) -> RgbaImage {
    RgbaImage::from_fn(columns * width, rows * height, |x, y| {
        let is_figure =
            (x % width).abs_diff(width / 2) < width / 4 && (2..height - 1).contains(&(y % height));
        [(y / height * columns + x / width) as u8, 200, 0, if is_figure { 255 } else { 0 }].into()
    })
}

#[test]
fn the_usual_sheets_are_recognised() {
    for (grid, frame, name, preset) in [
        ([3, 4], [16, 24], "hero.png", Preset::Lamplight),
        ([3, 4], [48, 48], "!$Hero.png", Preset::RpgMaker),
        ([12, 8], [48, 48], "Actor1.png", Preset::RpgMakerEight),
        ([4, 4], [48, 48], "hero.png", Preset::RpgMakerXp),
        ([9, 4], [64, 64], "walk.png", Preset::LpcWalk),
        ([13, 21], [64, 64], "lpc.png", Preset::LpcWhole),
        ([6, 1], [20, 24], "slime.png", Preset::OneDirection),
        ([6, 4], [32, 32], "cat.png", Preset::FourDirections),
        ([5, 8], [32, 32], "knight.png", Preset::EightDirections),
    ] {
        let image = figures(grid, frame);
        assert_eq!((Preset::guess(&image, name), preset.layout(&image).grid()), (preset, grid));
    }
}

#[test]
fn an_lpc_character_is_one_figure_that_stands_on_its_foot_point() {
    let mut fixture = Fixture::new(8, 8);
    let sheet = figures([9, 4], [64, 64]);
    let layout =
        CharacterSheet { image: "lpc.png".into(), foot: [0.0, 9.0], ..Preset::LpcWalk.layout(&sheet) };
    fixture.project.settings.characters.push(layout);
    fixture.project.images.insert("lpc.png".into(), image(sheet));
    let standing = ActorInstance::standing(fixture.map(), WorldPoint::new(64.0, 96.0));
    fixture.actors =
        vec![ActorInstance { sheet: Some("lpc.png".into()), facing: Vec2::X, walked: 10.0, ..standing }];
    fixture.options.objects = true;
    let picture = fixture.picture_from(Camera::at(WorldPoint::new(64.0, 64.0), 1.0), [128, 128]);
    let figure =
        Vec::from_iter(picture.enumerate_pixels().filter(|(.., pixel)| pixel.0[1..] == [200, 0, 255]));
    assert_eq!((figure.len(), figure[figure.len() - 1].1), (31 * 61, 96 + 9 - 2));
    assert!(figure.iter().all(|(.., pixel)| pixel.0[0] == 3 * 9 + 2), "the second stride, facing right");
}

#[test]
fn a_missing_direction_takes_the_nearest_mirrored() {
    let mut sheet = CharacterSheet { columns: 1, ..CharacterSheet::default() };
    sheet.add_rows(WALK, 0, &[Facing::Down, Facing::DownRight, Facing::Right], &[0]);
    let frames = [Vec2::Y, Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_X]
        .map(|way| sheet.frame(WALK, way.normalize(), 0.0).unwrap());
    let expected = [(0, false), (1, false), (1, true), (2, true)]
        .map(|(number, is_mirrored)| Frame { number, is_mirrored });
    assert_eq!(frames, expected);
}

/// The editor after importing a file of a folder as a sheet.
fn imported(folder: &tempfile::TempDir, name: &str) -> TestEditor {
    let mut editor = TestEditor::new(&Fixture::new(4, 4));
    let guess = |_: &_| CharacterSheet::standard().clone();
    editor
        .session
        .edit("Sheet", |transaction| characters::import(transaction, &[], &folder.path().join(name), guess))
        .unwrap();
    editor
}

fn animations(editor: &TestEditor) -> Vec<String> {
    let all = &editor.session.project().settings.characters[0].animations;
    all.iter().map(|own| format!("{} {:?} {:?} {}", own.name, own.facing, own.frames, own.seconds)).collect()
}

#[test]
fn aseprites_tags_become_animations() {
    let expected = ["idle Any [0] 0.1", "walk UpLeft [1, 2, 2, 3, 2, 2] 0.1"];
    let durations = [100, 100, 200, 100];
    let folder = tempfile::tempdir().unwrap();
    let mut file = AsepriteFile::new(2, 2, ColorMode::Rgba);
    let layer = file.add_layer("Body");
    for (frame, duration) in durations.into_iter().enumerate() {
        file.add_frame(duration);
        let pixels = Pixels::new([frame as u8, 0, 0, 255].repeat(4), 2, 2, ColorMode::Rgba).unwrap();
        if frame == 3 { file.set_linked_cel(layer, 3, 1) } else { file.set_cel(layer, frame, pixels, 0, 0) }
            .unwrap();
    }
    file.add_tag("Idle", 0..=0, LoopDirection::Forward).unwrap();
    file.add_tag("walk_up_left", 1..=3, LoopDirection::PingPong).unwrap();
    file.write_to(std::fs::File::create(folder.path().join("hero.aseprite")).unwrap()).unwrap();
    let editor = imported(&folder, "hero.aseprite");
    assert_eq!(animations(&editor), expected);
    let sheet = &editor.session.project().images["images/hero.png"].pixels;
    assert_eq!([(0, 0), (2, 0), (0, 2), (2, 2)].map(|at| sheet[at].0[0]), [0, 1, 2, 1]);

    sheet.save(folder.path().join("export.png")).unwrap();
    let frames = (0..4).map(|index| json!({"frame": {"x": index % 2 * 2, "y": index / 2 * 2, "w": 2, "h": 2}, "duration": durations[index]}));
    let tags = json!([{"name": "idle", "from": 0, "to": 0}, {"name": "WalkNW", "from": 1, "to": 3, "direction": "pingpong"}]);
    let data = json!({"frames": Vec::from_iter(frames), "meta": {"frameTags": tags}});
    std::fs::write(folder.path().join("export.json"), data.to_string()).unwrap();
    assert_eq!(animations(&imported(&folder, "export.png")), expected);
}

#[test]
fn a_walker_has_its_sheets_hitbox_and_obeys_a_tiles_shapes() {
    let mut fixture = Fixture::new(8, 8);
    fixture.put(THINGS, 4, 1, tile(1, 1));
    fixture.put(
        THINGS,
        4,
        4,
        tile(1, 1).with_orientation(Orientation { flip_x: true, ..Orientation::default() }),
    );
    fixture.project.settings.characters.push(CharacterSheet {
        image: "small.png".into(),
        hitbox: [6.0, 4.0],
        ..CharacterSheet::default()
    });
    let mut editor = TestEditor::new(&fixture);
    let post = Object { shape: Shape::Rectangle, x: 10.0, y: 4.0, size: [4.0, 12.0], ..Object::default() };
    editor
        .session
        .edit("Shapes", |transaction| {
            tilesets::set_shapes(transaction, tile(1, 1).tile().unwrap(), vec![post], true)
        })
        .unwrap();
    let stop = |y: f32| {
        let instance = ActorInstance {
            sheet: Some("small.png".into()),
            ..ActorInstance::standing(editor.session.map(), WorldPoint::new(40.0, y))
        };
        let mut walker = Walker::new(editor.session.project(), instance, WalkSurface::Ground);
        (0..60).for_each(|_| walker.advance(&editor.session.query(), Vec2::X, 0.02));
        walker.instance.feet.x.round()
    };
    assert_eq!([stop(28.0), stop(76.0), stop(19.0)], [64.0 + 10.0 - 3.0, 64.0 + 2.0 - 3.0, 100.0]);
}
