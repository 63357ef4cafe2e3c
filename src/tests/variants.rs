use image::{DynamicImage, ImageFormat};
use serde_json::Value;

use crate::export::{to_rift, to_tiled};
use crate::fixture::*;
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::file::FileContents;
use crate::model::space::CellRect;

/// JSON as another program might save it, with its keys in reverse order and every number a float.
fn reformatted(json: &Value) -> String {
    match json {
        Value::Object(keys) => format!(
            "{{\r\n{}\r\n}}",
            keys.iter()
                .rev()
                .map(|(key, value)| format!("\t{} : {}", Value::from(key.as_str()), reformatted(value)))
                .collect::<Vec<_>>()
                .join(",\r\n")
        ),
        Value::Array(items) => {
            format!("[ {} ]", items.iter().map(reformatted).collect::<Vec<_>>().join(" , "))
        }
        Value::Number(number) if !number.is_f64() => format!("{number}.0"),
        Value::String(text) if text.ends_with(".png") => Value::from(text.replace('/', "\\")).to_string(),
        other => other.to_string(),
    }
}

#[test]
fn json_that_another_program_has_saved_gives_the_same_map() {
    let mut fixture = Fixture::new(5, 4);
    fixture.block(GROUND, Default::default(), CellRect::new(1, 1, 4, 3)).map_mut().settings.name =
        "Лес 森".into();
    let folder = tempfile::tempdir().unwrap();
    let place = |name: &str| folder.path().join(name);
    fixture.loaded().save_as(&place("свой проект")).unwrap();
    let exports = [(to_tiled as fn(_, _) -> _, "tiled"), (to_rift, "rift")].map(|(export, name)| {
        export(&fixture.project, fixture.map()).unwrap().write(&place(name), "", false).unwrap().remove(0)
    });
    for path in walkdir::WalkDir::new(folder.path()).into_iter().map(|entry| entry.unwrap().into_path()) {
        if let Ok(json) = FileContents::read(&path).and_then(|file| file.json()) {
            std::fs::write(path, format!("\u{feff}{}", reformatted(&json))).unwrap();
        }
    }
    std::fs::rename(place("свой проект").join(MAP), place("свой проект/maps/TEST.MAP.JSON")).unwrap();
    for path in exports.into_iter().chain([place("свой проект")]) {
        let loaded = LoadedProject::open_map(Some(&path)).unwrap().0;
        assert_eq!(loaded.diagnostics, []);
        assert!(Fixture::from_project(loaded.project).picture() == fixture.picture(), "{path:?}");
    }
}

#[test]
fn every_kind_of_image_gives_the_same_px() {
    let grey =
        DynamicImage::from(image::GrayImage::from_fn(16, 16, |x, _| [if x < 8 { 40 } else { 200 }].into()));
    let color = DynamicImage::from(grey.to_rgb8());
    for (image, format) in [
        (&grey, ImageFormat::Png),
        (&grey.to_rgba16().into(), ImageFormat::Png),
        (&color, ImageFormat::Jpeg),
        (&color, ImageFormat::Bmp),
        (&grey.to_rgba8().into(), ImageFormat::Gif),
        (&color, ImageFormat::WebP),
    ] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        let found = FileContents { path: "named wrongly.TGA".into(), bytes: bytes.into_inner().into() }
            .into_image()
            .unwrap();
        assert!(
            found
                .pixels
                .iter()
                .zip(grey.to_rgba8().iter())
                .all(|(a, b)| a.abs_diff(*b) <= u8::from(format == ImageFormat::Jpeg)),
            "{format:?}"
        );
    }
}

#[test]
fn a_damaged_aseprite_file_is_an_error() {
    let mut random = fastrand::Rng::with_seed(1);
    let header = [200, 0, 0, 0, 0xE0, 0xA5, 1, 0, 16, 0, 16, 0, 32, 0];
    let bytes: Vec<u8> =
        header.into_iter().chain(std::iter::repeat_with(|| random.u8(..)).take(186)).collect();
    assert!(
        FileContents { path: "a.aseprite".into(), bytes: bytes.into() }
            .into_image()
            .unwrap_err()
            .message
            .contains("damaged")
    );
}
