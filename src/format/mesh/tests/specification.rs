//! Poses a GLB by the formulas of the glTF specification, in double precision and with none of Lamplight's own code.

use glam::{DMat4, DQuat, DVec3, DVec4};
use serde_json::{Value, json};

use super::samples::{Gltf, read};
use crate::model::mesh::rig::Pose;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(|number| number.as_f64().unwrap()).collect()
}

impl Gltf {
    fn elements(&self, accessor: &Value) -> Vec<Vec<f64>> {
        let accessor = &self.json["accessors"][index(accessor)];
        let view = &self.json["bufferViews"][index(&accessor["bufferView"])];
        let width = match accessor["type"].as_str().unwrap() {
            "SCALAR" => 1,
            "VEC3" => 3,
            "VEC4" => 4,
            _ => 16,
        };
        let size = match index(&accessor["componentType"]) {
            5121 => 1,
            5123 => 2,
            _ => 4,
        };
        let stride = index(&view["byteStride"]).max(width * size);
        let bytes = &self.buffer[index(&view["byteOffset"]) + index(&accessor["byteOffset"])..];
        let number = |own: &[u8]| match *own {
            [byte] => f64::from(byte),
            [low, high] => u16::from_le_bytes([low, high]).into(),
            _ => f32::from_le_bytes(own.try_into().unwrap()).into(),
        };
        (0..index(&accessor["count"]))
            .map(|element| bytes[element * stride..][..width * size].chunks(size).map(number).collect())
            .collect()
    }

    /// The value of a sampler at a time, as in the specification's appendix on interpolation.
    fn sample(&self, sampler: &Value, is_rotation: bool, time: f64) -> DVec4 {
        let times = self.elements(&sampler["input"]).concat();
        let values = Vec::from_iter(
            self.elements(&sampler["output"])
                .iter()
                .map(|own| DVec4::from_slice(&[own.as_slice(), &[0.0]].concat())),
        );
        let key = times.iter().rposition(|own| *own <= time).unwrap_or(0);
        let next = (key + 1).min(times.len() - 1);
        let span = times[next] - times[key];
        let t = if span > 0.0 { ((time - times[key]) / span).max(0.0) } else { 0.0 };
        match sampler["interpolation"].as_str() {
            Some("STEP") => values[key],
            Some("CUBICSPLINE") => {
                (2.0 * t.powi(3) - 3.0 * t * t + 1.0) * values[3 * key + 1]
                    + span * (t.powi(3) - 2.0 * t * t + t) * values[3 * key + 2]
                    + (3.0 * t * t - 2.0 * t.powi(3)) * values[3 * next + 1]
                    + span * (t.powi(3) - t * t) * values[3 * next]
            }
            _ if is_rotation && values[key].dot(values[next]).abs() < 0.99999 => {
                let dot = values[key].dot(values[next]);
                let angle = dot.abs().acos();
                (values[key] * (angle * (1.0 - t)).sin() + dot.signum() * values[next] * (angle * t).sin())
                    / angle.sin()
            }
            _ if is_rotation => {
                values[key] * (1.0 - t) + values[key].dot(values[next]).signum() * values[next] * t
            }
            _ => values[key] * (1.0 - t) + values[next] * t,
        }
    }

    /// Every vertex of the scene at a time of a clip.
    fn posed(&self, clip: usize, time: f64) -> Vec<DVec3> {
        let (mut nodes, clip) = (list(&self.json["nodes"]).to_vec(), &self.json["animations"][clip]);
        for channel in list(&clip["channels"]) {
            let path = channel["target"]["path"].as_str().unwrap();
            let value = self.sample(&clip["samplers"][index(&channel["sampler"])], path == "rotation", time);
            nodes[index(&channel["target"]["node"])][path] = json!(value.to_array());
        }
        let local = |node: &Value| match node.get("matrix") {
            Some(matrix) => DMat4::from_cols_slice(&numbers(matrix)),
            None => {
                let own = |key: &str, usual: Value| numbers(node.get(key).unwrap_or(&usual));
                DMat4::from_translation(DVec3::from_slice(&own("translation", json!([0, 0, 0]))))
                    * DMat4::from_quat(DQuat::from_slice(&own("rotation", json!([0, 0, 0, 1]))).normalize())
                    * DMat4::from_scale(DVec3::from_slice(&own("scale", json!([1, 1, 1]))))
            }
        };
        let parent =
            |child: &usize| nodes.iter().position(|node| list(&node["children"]).contains(&json!(child)));
        let global = |node: usize| {
            std::iter::successors(Some(node), parent)
                .fold(DMat4::IDENTITY, |below, own| local(&nodes[own]) * below)
        };
        let mut points = Vec::new();
        for (number, node) in nodes.iter().enumerate().filter(|(_, node)| node.get("mesh").is_some()) {
            let skin = node.get("skin").map(|skin| &self.json["skins"][index(skin)]);
            let joints = skin.map(|skin| {
                Vec::from_iter(
                    list(&skin["joints"])
                        .iter()
                        .zip(self.elements(&skin["inverseBindMatrices"]))
                        .map(|(joint, bind)| global(index(joint)) * DMat4::from_cols_slice(&bind)),
                )
            });
            for attributes in list(&self.json["meshes"][index(&node["mesh"])]["primitives"])
                .iter()
                .map(|primitive| &primitive["attributes"])
            {
                let [positions, indices, weights] =
                    ["POSITION", "JOINTS_0", "WEIGHTS_0"].map(|name| self.elements(&attributes[name]));
                points.extend(positions.iter().enumerate().map(|(vertex, position)| {
                    let blended = |joints: &Vec<DMat4>| {
                        (0..4)
                            .map(|slot| joints[indices[vertex][slot] as usize] * weights[vertex][slot])
                            .sum()
                    };
                    joints
                        .as_ref()
                        .map_or_else(|| global(number), blended)
                        .transform_point3(DVec3::from_slice(position))
                }));
            }
        }
        points
    }
}

/// Checks some vertices at three times of every clip, to a ten-thousandth of the model's size.
fn check_clips(bytes: &[u8]) -> usize {
    let glb = gltf::Glb::from_slice(bytes).unwrap();
    let file = Gltf { json: serde_json::from_slice(&glb.json).unwrap(), buffer: glb.bin.unwrap().into() };
    let mesh = read("model.glb", bytes).unwrap().mesh;
    for (number, clip) in mesh.rig.clips.iter().enumerate() {
        for time in [0.13, 0.47, 0.92].map(|share| share * clip.duration) {
            let joints = mesh.rig.joint_matrices(&Pose::of_clip(number, time));
            let found = Vec::from_iter(mesh.vertices.iter().map(|vertex| vertex.skinned(&joints)));
            let expected = file.posed(number, time.into());
            for point in expected.iter().step_by(expected.len() / 100 + 1).map(|own| own.as_vec3()) {
                let miss = found.iter().map(|own| own.distance(point)).fold(f32::MAX, f32::min);
                assert!(
                    miss < 1e-4 * mesh.longest_side(),
                    "{} at {time} s misses {point} by {miss}",
                    clip.name
                );
                assert!(mesh.clip_bounds[number].with(point).size() == mesh.clip_bounds[number].size());
            }
        }
    }
    mesh.rig.clips.len()
}

#[test]
fn a_skinned_vertex_lands_where_the_specification_puts_it() {
    let mut file = Gltf::cube()
        .skinned(|vertex| (vertex % 5) as f32 / 4.0)
        .clip("bend", (1, "rotation"), "LINEAR", &[0., 0., 0., 1., -0.6, 0., 0., -0.8, 0., 0.8, 0., 0.6])
        .clip("swell", (2, "scale"), "STEP", &[1., 1., 1., 2., 0.5, 1., 1., 3., 1.])
        .clip(
            "hop",
            (1, "translation"),
            "CUBICSPLINE",
            &[0., 0., 0., 0., 1., 0., 3., 0., 0., 0., -2., 0., 1., 2., 3., 0., 0., 0.],
        );
    // A skinned mesh ignores the transform of its own node.
    file.json["nodes"][0]["translation"] = json!([50, 0, 0]);
    file.json["nodes"][1]["translation"] = json!([0, 0.5, 0.1]);
    (file.json["nodes"][2]["rotation"], file.json["nodes"][2]["scale"]) =
        (json!([0, 0.6, 0, 0.8]), json!([1, 2, 0.5]));
    let binds = [glam::Vec3::new(0.2, 0.0, 0.0), glam::Vec3::new(0.0, -0.5, 0.3)]
        .map(|own| glam::Mat4::from_translation(own).to_cols_array());
    file.json["skins"][0]["inverseBindMatrices"] = file.floats("MAT4", binds.as_flattened()).into();
    assert_eq!(check_clips(&file.glb()), 3);
}

#[test]
fn the_samples_cat_and_windmill_move_as_the_specification_says() {
    let models = crate::fixture::Fixture::sample().project.models;
    assert_eq!(Vec::from_iter(models.values().map(|model| check_clips(&model.file) > 0)), [true; 2]);
}

#[test]
#[ignore = "needs LAMPLIGHT_CORPUS"]
fn other_peoples_models_move_as_the_specification_says() {
    let folder = std::path::PathBuf::from(std::env::var_os("LAMPLIGHT_CORPUS").unwrap()).join("gltf");
    for name in ["khronos/Fox.glb", "raylib/greenman.glb", "raylib/robot.glb", "kenney/character.glb"] {
        assert!(check_clips(&std::fs::read(folder.join(name)).unwrap()) > 0, "{name}");
    }
}
