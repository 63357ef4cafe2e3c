//! Models that are damaged, too large or compressed, and links that lead astray.

use serde_json::{Value, json};

use super::samples::*;
use crate::format::mesh;
use crate::model::limits;
use crate::model::mesh::rig::Pose;

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    let error = read(name, bytes).unwrap_err().to_string();
    assert!(error.contains(name) && error.contains(cause), "{error} does not say {cause}");
}

fn animated() -> Gltf {
    Gltf::cube().skinned(|_| 0.5).clip("turn", (1, "rotation"), "LINEAR", &[0., 0., 0., 1., 0., 1., 0., 0.])
}

#[test]
fn each_fault_is_named() {
    let faults = [
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "compressed with Draco"),
        ("/extensionsRequired", json!(["EXT_meshopt_compression"]), "compressed with meshopt"),
        ("/extensionsRequired", json!(["KHR_texture_basisu"]), "compressed with Basis Universal"),
        ("/extensionsRequired", json!(["ACME_hair"]), "needs the extension ACME_hair"),
        ("/asset/version", json!("1.0"), "only glTF 2"),
        ("/bufferViews/0/byteLength", json!(1 << 20), "past the end of its buffer"),
        ("/accessors/0/count", json!(39), "past the end of its data"),
        ("/accessors/0/count", json!(4_000_000_000_u32), "limit"),
        ("/nodes/0/mesh", json!(7), "has no mesh 7"),
        ("/nodes/2/children", json!([1, 2]), "damaged"),
        ("/nodes", json!(vec![json!({}); limits::MODEL_NODES + 1]), "8193 nodes, and the limit is 8192"),
        ("/meshes/0/primitives", json!([]), "no triangles"),
    ];
    for (place, value, cause) in faults {
        let mut file = animated();
        file.json["extensionsRequired"] = json!([]);
        *file.json.pointer_mut(place).unwrap() = value;
        assert_refused("a.glb", &file.glb(), cause);
    }
    let (glb, block) = (animated().glb(), vox_block([4; 3], |_| 1));
    assert_refused("a.glb", &glb[..glb.len() - 40], "cut short");
    assert_refused("a.glb", b"version https://git-lfs.github.com/spec/v1", "Git LFS");
    assert_refused("a.glb", b"", "not a GLB");
    assert_refused("a.vox", &glb, "not a MagicaVoxel file");
    assert_refused("a.vox", &block[..100], "cut short");
    assert_refused("a.vox", &vox([300, 1, 1], [[0, 0, 0, 1]]), "over 256");
    assert_refused("a.gltf", animated().text(Some("gone.bin")).as_bytes(), "links to gone.bin");
}

#[test]
fn a_model_past_a_limit_is_refused_before_it_is_built() {
    let mut file = Gltf::ball();
    file.json["nodes"] = json!(vec![json!({"mesh": 0}); 8000]);
    file.json["scenes"][0]["nodes"] = (0..8000).collect();
    assert_refused("forest.glb", &file.glb(), "triangles");

    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("huge.glb")).unwrap().set_len(limits::MODEL_BYTES + 1).unwrap();
    assert!(mesh::read_file(&folder.path().join("huge.glb")).unwrap_err().message.contains("256 MiB"));
}

#[test]
fn a_missing_image_is_a_warning_and_the_model_still_shows() {
    let model = Gltf::cube().textured("gone.png").model();
    assert!(
        matches!(model.warnings.as_slice(), [warning] if warning.contains("gone.png")),
        "{:?}",
        model.warnings
    );
}

#[test]
fn no_link_leaves_the_models_folder() {
    let (root, cube) = (tempfile::tempdir().unwrap(), Gltf::cube());
    let (outside, path) = (root.path().join("outside.bin"), root.path().join("models/a.gltf"));
    std::fs::create_dir(root.path().join("models")).unwrap();
    std::fs::write(&outside, &cube.buffer).unwrap();
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut links = Vec::from(
        ["../outside.bin", "..%2Foutside.bin", "..\\outside.bin", "a/../../outside.bin", "C:/outside.bin"]
            .map(String::from),
    );
    links.extend([
        outside.display().to_string(),
        format!("file://{}", outside.display()),
        format!("http://{}/a.bin", server.local_addr().unwrap()),
    ]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, root.path().join("models/link.bin")).unwrap();
        links.push("link.bin".into());
    }
    for text in links.iter().flat_map(|link| [cube.text(Some(link)), cube.clone().textured(link).text(None)])
    {
        std::fs::write(&path, &text).unwrap();
        assert!(mesh::read_file(&path).unwrap_err().message.contains("outside its own folder"), "{text}");
    }
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
}

/// The JSON pointer of every value below one.
fn places(value: &Value, own: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(keys) => keys.iter().map(|(key, child)| (format!("{own}/{key}"), child)).collect(),
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, child)| (format!("{own}/{index}"), child)).collect()
        }
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(place, child)| places(child, &place).into_iter().chain([place])).collect()
}

#[test]
fn any_one_wrong_value_or_byte_gives_an_error_or_a_mesh_that_can_be_posed() {
    let (sound, mut random) = (animated(), fastrand::Rng::with_seed(5));
    let wrong =
        [json!(0), json!(1), json!(3), json!(-1), json!(u32::MAX), json!(u64::MAX), json!([]), json!("VEC2")];
    let mut files = Vec::new();
    for (place, value) in
        places(&sound.json, "").iter().flat_map(|place| wrong.iter().map(move |value| (place, value)))
    {
        let mut file = sound.clone();
        *file.json.pointer_mut(place).unwrap() = value.clone();
        files.push(("a.glb", file.glb()));
    }
    for (name, bytes) in [("a.glb", sound.glb()), ("a.vox", vox_block([2; 3], |[x, ..]| 8 + x))] {
        files.extend((0..800).map(|attempt| {
            let mut bytes = bytes.clone();
            let place = if attempt < 200 { attempt / 2 } else { random.usize(..bytes.len()) };
            bytes[place] = if attempt % 2 == 0 { 255 } else { random.u8(..) };
            (name, bytes)
        }));
    }
    let meshes = Vec::from_iter(files.iter().filter_map(|(name, bytes)| Some(read(name, bytes).ok()?.mesh)));
    assert!((100..files.len() - 100).contains(&meshes.len()));
    for mesh in meshes {
        let joints = mesh.rig.joint_matrices(&if mesh.rig.clips.is_empty() {
            Pose::default()
        } else {
            Pose::of_clip(0, 0.3)
        });
        for vertex in mesh.indices.iter().map(|index| mesh.vertices[*index as usize]) {
            assert!(
                vertex.joints.iter().all(|joint| usize::from(*joint) < joints.len())
                    && usize::from(vertex.material) < mesh.materials.len()
            );
        }
    }
}
