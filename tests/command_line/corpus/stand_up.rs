//! Stand Up against the model-labelled probes that lie beside some of the corpus's maps.

use std::collections::BTreeMap;

use image::RgbaImage;
use serde_json::Value;

use super::{corpus, tiled_maps};
use crate::exchange::share_off;
use crate::{Shell, files};

/// A map's height view, in pixels, and its normal view.
struct Views(RgbaImage, RgbaImage);

fn pixel(at: &Value) -> [u32; 2] {
    [0, 1].map(|axis| at[axis].as_u64().unwrap() as u32)
}

impl Views {
    fn height(&self, [x, y]: [u32; 2]) -> f64 {
        self.0.get_pixel(x, y)[0].into()
    }

    fn faces_up(&self, [x, y]: [u32; 2]) -> bool {
        self.1.get_pixel(x, y)[1] >= 240
    }

    /// Whether a pixel is about as far above the ground as it is above its thing's foot.
    fn stands(&self, probe: &Value, has_cliffs: bool) -> bool {
        let ([x, y], foot) = (pixel(&probe["at"]), probe["foot"].as_u64().unwrap() as u32);
        let is = |kind| probe["what"].as_str().unwrap().starts_with(kind);
        let (width, height) = self.0.dimensions();
        let rows = foot.min(height - 1)..(foot + 24).min(height);
        let before = rows.flat_map(|y| (x.saturating_sub(24)..(x + 24).min(width)).map(move |x| [x, y]));
        let ground = if has_cliffs { before.map(|at| self.height(at)).fold(255.0, f64::min) } else { 0.0 };
        let wanted = f64::from((foot - y).min(255));
        // A crown bulges, and a roof or a prop's top leans back.
        let slack = (wanted / if is("tree") { 2.0 } else { 4.0 }).max(10.0);
        let least =
            if is("roof") || is("prop") { (wanted - slack).min(wanted / 4.0) } else { wanted - slack };
        (least.max(2.0)..=wanted + slack).contains(&(self.height([x, y]) - ground))
    }

    /// Whether each probe holds, by its kind.
    fn judge(&self, probes: &Value) -> [(&'static str, Vec<bool>); 3] {
        let list = |key| probes[key].as_array().into_iter().flatten();
        let has_cliffs = list("cliffs").next().is_some();
        let lies = |at| self.faces_up(at) && (has_cliffs || self.height(at) <= 24.0);
        let is_raised = |pair: &Value| {
            let [low, high] = ["low", "high"].map(|key| pixel(&pair[key]));
            self.faces_up(high) && self.height(high) - self.height(low) >= 6.0
        };
        [
            ("stands", list("stands").map(|probe| self.stands(probe, has_cliffs)).collect()),
            (
                "lies",
                list("lies").map(|probe| &probe["at"]).chain(list("water")).map(pixel).map(lies).collect(),
            ),
            ("cliffs", list("cliffs").map(is_raised).collect()),
        ]
    }
}

fn share(results: &[bool]) -> f64 {
    results.iter().filter(|holds| **holds).count() as f64 / results.len() as f64
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn the_probed_maps_stand_and_lie_where_they_should() {
    let (shell, mut all) = (Shell::new(), BTreeMap::<&str, Vec<bool>>::new());
    for (map, probes) in super::probed_maps(&shell) {
        let [height, normal] = ["height", "normal"].map(|view| {
            let options = ["--stand-up", "--debug", view, "--no-air", "--no-particles", "--hour", "12"];
            shell.render(&[&[map.to_str().unwrap()], &options[..]].concat())
        });
        for (kind, results) in Views(height, normal).judge(&probes) {
            assert!(kind == "cliffs" || share(&results) >= 0.85, "{map:?}: {kind} {}", share(&results));
            all.entry(kind).or_default().extend(results);
        }
    }

    for (kind, least) in [("stands", 0.95), ("lies", 0.95), ("cliffs", 0.75)] {
        assert!(share(&all[kind]) >= least, "{kind}: {}", share(&all[kind]));
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn every_map_keeps_its_art_and_is_not_changed_by_a_second_run() {
    for (map, _) in tiled_maps() {
        let shell = Shell::new();
        let ran = shell.run(&["import", &map, "--stand-up", "-o", "out"]);
        assert_eq!(ran.status, 0, "{ran:?}");
        shell.ok(&["check", "out"]);
        let off =
            share_off(&shell.render(&["out", "--look", "art"]), &shell.render(&[&map, "--look", "art"]));
        assert!(off == 0.0 || ran.messages.contains("marker"), "{map}: {off}");
        let once = files(&shell.path("out"));
        shell.ok(&["stand-up", "out"]);
        assert!(files(&shell.path("out")) == once, "{map}");
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn a_maps_own_collision_stays_as_it_was() {
    for name in ["cotton_town", "taba_town", "rubberduck_route_01"] {
        let (shell, map) = (Shell::new(), corpus(&format!("tiled/tuxemon/maps/{name}.tmx")));
        let [own, stood_up] = ["--collision", "--stand-up"].map(|option| {
            let (project, baked) = (format!("project{option}"), format!("baked{option}"));
            shell.ok(&["import", map.to_str().unwrap(), option, "-o", &project]);
            let options = ["--format", "baked", "--hours", "12", "-o", &baked];
            shell.json(shell.ok(&[&["export", &project], &options[..]].concat()).trim())["collision"].take()
        });
        assert!(own.is_array() && own == stood_up, "{name}");
    }
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn caves_seen_from_the_side_are_unharmed_and_a_dungeon_is_indoors() {
    let (shell, path) = (Shell::new(), |name| corpus("ldtk").join(name).to_str().unwrap().to_owned());
    let caves = path("WorldMap_Free_layout.ldtk");
    shell.ok(&["import", &caves, "-o", "flat"]);
    let ran = shell.run(&["import", &caves, "--stand-up", "-o", "caves"]);
    assert_eq!(ran.messages.matches("drawn from the side").count(), 12, "{ran:?}");
    assert!(files(&shell.path("caves")) == files(&shell.path("flat")));

    let maps = shell.ok(&["import", &path("Typical_TopDown_example.ldtk"), "--stand-up", "-o", "dungeon"]);
    let dungeon = shell.json(maps.lines().next().unwrap());
    assert_eq!(dungeon["indoors"], true);
    assert_eq!(dungeon["atmosphere"], "atmospheres/indoors.atmosphere.json");
}
