//! Maps going out to other tools, and coming back.

use image::RgbaImage;
use serde_json::Value;

use super::{Shell, files, finish};

/// The share of px that differ by more than 2/255.
pub fn share_off(ours: &RgbaImage, theirs: &RgbaImage) -> f64 {
    assert_eq!(ours.dimensions(), theirs.dimensions());
    let is_off = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        a != b && a[3].max(b[3]) > 0 && (0..4).any(|channel| a[channel].abs_diff(b[channel]) > 2)
    };
    ours.pixels().zip(theirs.pixels()).filter(is_off).count() as f64 / ours.pixels().len() as f64
}

impl Shell {
    /// What Tiled draws of a TMJ, without its objects.
    pub fn rasterize(&self, map: &str) -> RgbaImage {
        let mut command = self.command("tmxrasterizer");
        command.env("QT_QPA_PLATFORM", "offscreen").args(["--scale", "1", "--no-smoothing"]);
        let mut layers = vec![self.json(map)];
        while let Some(layer) = layers.pop() {
            layers.extend(layer["layers"].as_array().cloned().unwrap_or_default());
            if layer["type"] == "objectgroup" {
                command.args(["--hide-layer", layer["name"].as_str().unwrap()]);
            }
        }
        let ran = finish(command.args([map, "tiled.png"]));
        assert_eq!(ran.status, 0, "{ran:?}");
        image::open(self.path("tiled.png")).unwrap().into_rgba8()
    }
}

#[test]
fn the_sample_draws_the_same_in_tiled_and_from_a_rift_export() {
    let shell = Shell::new();
    let art = shell.render(&["--look", "art"]);
    let [tiled, rift] =
        ["tiled", "rift"].map(|format| shell.ok(&["export", "--format", format, "-o", format]));
    assert!(share_off(&shell.rasterize(tiled.trim()), &art) <= 0.001);
    assert!(share_off(&shell.render(&[rift.trim(), "--look", "art"]), &art) <= 0.001);
    let project = shell.json("rift/rift.project.json");
    let named = project["tilesets"]
        .as_array()
        .unwrap()
        .iter()
        .chain(project["npcSprites"].as_array().unwrap())
        .chain([&project["defaultMap"], &project["playerCharacters"]["BW1_MALE"]["Running"]]);
    named.for_each(|name| assert!(shell.path("rift").join(name.as_str().unwrap()).is_file(), "{name}"));
}

#[test]
fn baked_layers_times_their_light_and_grade_are_the_lit_picture() {
    let shell = Shell::new();
    let map = shell.ok(&["new", "game"]);
    let index = shell.json(
        shell.ok(&["export", map.trim(), "--format", "baked", "-o", "out", "--hours", "9,20:30"]).trim(),
    );
    let path = |name: &Value| shell.path("out").join(name.as_str().unwrap());
    let [art, light] = [&index["layers"][0]["image"], &index["hours"][1]["light"]]
        .map(|name| image::open(path(name)).unwrap().into_rgba8().get_pixel(300, 200).0);
    let cube = std::fs::read_to_string(path(&index["hours"][1]["grade"])).unwrap();
    let steps = [0, 1, 2].map(|channel| {
        (2.0 * f32::from(art[channel]) * f32::from(light[channel]) / 65025.0 * 32.0).round() as usize
    });
    let graded = cube
        .lines()
        .nth(1 + steps[0] + 33 * steps[1] + 33 * 33 * steps[2])
        .unwrap()
        .split(' ')
        .map(|level| level.parse::<f32>().unwrap() * 255.0);
    let lit = shell.render(&[map.trim(), "--hour", "20:30", "--no-particles"]).get_pixel(300, 200).0;
    assert!(
        graded.clone().zip(lit).all(|(ours, lit)| (ours - f32::from(lit)).abs() < 10.0),
        "{:?} {lit:?}",
        graded.collect::<Vec<_>>()
    );
    assert_eq!(
        image::open(path(&index["height"]["image"])).unwrap().into_luma16().get_pixel(300, 200).0,
        [32768]
    );
}

#[test]
fn nobody_elses_files_are_written_over_without_force() {
    let shell = Shell::new();
    let [first, second] = ["first", "second"].map(|name| shell.ok(&["new", name]).trim().to_owned());
    let export = |map: &str, more: &[&str]| {
        shell.run(&[&["export", map, "--format", "tiled", "-o", "out"], more].concat())
    };
    assert_eq!(export(&first, &[]).status, 0);
    std::fs::write(shell.path("out/Main.tmj"), "edited").unwrap();
    let before = files(&shell.path("out"));
    assert!(
        export(&second, &[]).messages.contains("would be overwritten") && files(&shell.path("out")) == before
    );
    assert_eq!([export(&first, &[]).status, export(&second, &["--force"]).status], [0, 0]);
    assert_eq!(
        [&[][..], &["--force"]]
            .map(|more| shell.run(&[&["import", "out/Main.tmj", "-o", "second"], more].concat()).status),
        [1, 0]
    );
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lead_an_export_or_an_import_out_of_its_folder() {
    let shell = Shell::new();
    let map = shell.ok(&["new", "game"]);
    ["out", "elsewhere"].into_iter().for_each(|name| std::fs::create_dir(shell.path(name)).unwrap());
    std::os::unix::fs::symlink("../elsewhere", shell.path("out/images")).unwrap();
    for arguments in
        [&["export", map.trim(), "--format", "tiled", "-o", "out"][..], &["import", map.trim(), "-o", "out"]]
    {
        assert!(
            shell.run(arguments).messages.contains("leads out of the chosen folder")
                && files(&shell.path("elsewhere")).is_empty()
        );
    }
}

#[test]
fn a_whole_project_goes_out_with_its_doors_in_every_form_of_tiled_s() {
    for (format, suffix, flags) in
        [("tiled", ".tmj", &[][..]), ("tmx", ".tmx", &[]), ("tmx", ".tmx", &["--embed-tilesets"])]
    {
        let shell = Shell::new();
        let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/projects/riverside");
        let first = shell.ok(&[&["export", sample, "--format", format, "-o", "out"], flags].concat());
        let written = files(&shell.path("out"));
        let names: Vec<&str> = written.iter().map(|(path, _)| path.to_str().unwrap()).collect();
        let maps: Vec<&str> = names.iter().copied().filter(|name| name.ends_with(suffix)).collect();
        assert_eq!(maps.len(), 4, "{names:?}");
        assert_eq!(
            names.iter().any(|name| name.ends_with(".tsx") || name.ends_with(".tsj")),
            flags.is_empty()
        );
        // The East Road is reached over an edge, and has no door.
        for map in maps.iter().filter(|map| !map.contains("East Road")) {
            let text = std::fs::read_to_string(shell.path("out").join(map)).unwrap();
            let leads_to = |other: &&str| other != map && text.contains(&format!("\"{other}\""));
            assert!(maps.iter().any(leads_to) && !text.contains(".map.json"), "{map}");
        }
        assert!(
            share_off(&shell.render(&[first.trim(), "--look", "art"]), &shell.render(&["--look", "art"]))
                <= 0.001
        );
    }
}
