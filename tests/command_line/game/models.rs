//! The models and the volumes that a game adds, and what a map does about a model that cannot be read.

use lamplight::{Level, Model, Prop, Volume, VolumeKind};

use super::Meadow;
use crate::Shell;

const CAT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/projects/riverside/models/cat.glb");

#[test]
fn a_game_shows_a_model_for_one_frame_and_poses_it_by_clips_or_by_joints() {
    let (mut meadow, cat) = (Meadow::at(12.0), Model::open(CAT).unwrap());
    let bare = meadow.picture();
    let mut picture = |clips: &[(&str, f64, f32)], joints: &[lamplight::Joint], turn: f32| {
        let mut prop = Prop::new(&cat, [80.0, 100.0]);
        (prop.scale, prop.clips, prop.joints, prop.turn) = (3.0, clips, joints, turn);
        meadow.level.add_prop(prop);
        meadow.picture().rgba
    };
    let (at_rest, walking) = (picture(&[], &[], 90.0), picture(&[("walk", 0.2, 1.0)], &[], 90.0));
    assert!(
        at_rest != bare.rgba && walking != at_rest && picture(&[("fly", 0.2, 1.0)], &[], 90.0) == at_rest
    );
    assert!(![&at_rest, &walking].contains(&&picture(&[("walk", 0.2, 0.5)], &[], 90.0)));

    let mut joints = Vec::from_iter(cat.joints().into_iter().map(|(_, joint)| joint));
    let overridden = picture(&[("walk", 0.2, 1.0)], &joints, 90.0);
    assert!(overridden == picture(&[], &joints, 90.0) && overridden != walking);
    joints.iter_mut().for_each(|joint| joint.rotation = [0.0, 0.0, 0.1, 1.0]);
    assert!(picture(&[], &joints, 90.0) != overridden);
    joints[0].scale[0] = f32::NAN;
    assert!(picture(&[], &joints, 90.0) == bare.rgba && picture(&[], &[], f32::NAN) == bare.rgba);
    assert!(meadow.picture().rgba == bare.rgba);
}

#[test]
fn a_games_flame_lights_the_ground_for_one_frame() {
    let mut meadow = Meadow::at(23.0);
    let dark = meadow.picture();
    meadow.level.add_volume(Volume::new(VolumeKind::Flame, [80.0, 80.0]));
    let lit = meadow.picture();
    assert!(
        super::pixel(&lit, 80, 72)[0] > 200
            && super::pixel(&lit, 105, 90)[0] > super::pixel(&dark, 105, 90)[0] + 20
    );
    meadow.level.add_volume(Volume::new(VolumeKind::Flame, [f32::INFINITY, 80.0]));
    assert!(meadow.picture().rgba == dark.rgba);
}

#[test]
fn a_damaged_model_is_named_and_gets_a_placeholder_and_keeps_its_place() {
    let shell = Shell::new();
    shell.ok(&["new", "p"]);
    shell.ok(&["import", CAT, "--into", "p"]);
    let map = crate::files(&shell.path("p/maps")).remove(0).0;
    let map = format!("p/maps/{}", map.display());
    let bare = shell.render(&["p"]);
    let mut json = shell.json(&map);
    json["props"] = serde_json::json!([{"id": 1, "x": 80, "y": 90, "turn": 40, "model": {"file": "models/cat.glb", "scale": 3, "clip": "walk"}}]);
    std::fs::write(shell.path(&map), json.to_string()).unwrap();
    shell.ok(&["fmt", "p"]);
    let (whole, saved) = (shell.render(&["p"]), std::fs::read(shell.path(&map)).unwrap());

    let bytes = std::fs::read(CAT).unwrap();
    std::fs::write(shell.path("p/models/cat.glb"), &bytes[..bytes.len() / 2]).unwrap();
    let checked = shell.run(&["check", "p"]);
    assert!(
        checked.status == 1
            && format!("{checked:?}").contains("cat.glb: is a GLB that is damaged or cut short"),
        "{checked:?}"
    );
    assert!(Level::open(shell.path("p")).unwrap().warnings().concat().contains("placeholder"));
    assert!(![&bare, &whole].contains(&&shell.render(&["p"])));
    shell.run(&["fmt", "p"]);
    assert!(std::fs::read(shell.path(&map)).unwrap() == saved);

    std::fs::write(shell.path("p/models/cat.glb"), bytes).unwrap();
    assert!(shell.render(&["p"]) == whole);
}
