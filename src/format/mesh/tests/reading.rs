//! What sound files are read as.

use glam::Vec3;
use serde_json::json;

use super::samples::*;
use crate::fixture::assert_near;
use crate::format::{mesh, pictures};
use crate::model::mesh::geometry::Mesh;
use crate::model::mesh::look::ModelLook;

/// The volume that a level's triangles enclose, which is negative if they face inward.
fn volume(mesh: &Mesh, level: usize) -> f32 {
    let corners = mesh
        .triangles(level)
        .iter()
        .map(|own| own.map(|index| mesh.vertices[index as usize].skinned(&mesh.rest)));
    corners.map(|[a, b, c]| a.cross(b).dot(c) / 6.0).sum()
}

#[test]
fn a_model_is_the_same_as_a_glb_embedded_beside_its_files_and_as_windows_saves_it() {
    let (file, folder) = (Gltf::cube().textured("my%20art/red.png"), tempfile::tempdir().unwrap());
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    std::fs::create_dir(folder.path().join("my art")).unwrap();
    write(
        "my art/red.png",
        &pictures::as_png(image::RgbaImage::from_pixel(2, 2, [255, 0, 0, 255].into())).file,
    );
    write("data.bin", &file.buffer);
    let marked = format!("\u{feff}{}\r\n", file.text(Some("./data.bin")).replace(",\"", ",\r\n\""));
    for (name, bytes) in
        [("a.GLB", file.glb()), ("b.gltf", file.text(None).into()), ("c.gltf", marked.into())]
    {
        write(name, &bytes);
        let model = mesh::read_file(&folder.path().join(name)).unwrap();
        assert_eq!((model.mesh.triangles(0).len(), model.warnings), (12, vec![]));
        assert!((volume(&model.mesh, 0) - 1.0).abs() < 1e-5 && model.mesh.materials[0].images[0].is_some());
    }
}

#[test]
fn a_mirrored_node_still_faces_outward() {
    let mut file = Gltf::cube();
    file.json["nodes"][0]["scale"] = json!([-2, 1, 1]);
    assert!((volume(&file.model().mesh, 0) - 2.0).abs() < 1e-5);
}

#[test]
fn generated_levels_get_coarser_and_stay_within_a_pixel_or_two() {
    let mesh = &Gltf::ball().model().mesh;
    let counts = [2000.0, 40.0, 16.0, 4.0].map(|pixels| mesh.triangles(mesh.level_for(pixels)).len());
    assert!(
        counts[0] > 9000 && counts.is_sorted_by(|finer, coarser| finer > coarser) && counts[3] < 200,
        "{counts:?}"
    );
    for (number, level) in mesh.levels.iter().enumerate().skip(1) {
        let radius = (volume(mesh, number) * 0.75 / std::f32::consts::PI).cbrt();
        assert!((radius - 0.5).abs() * level.largest < 1.0, "level {number} has a radius of {radius}");
    }
}

#[test]
fn a_files_own_levels_are_used_by_extension_or_by_name() {
    let mut file = Gltf::ball();
    let coarse = file.floats(
        "VEC3",
        bytemuck::cast_slice(
            &Gltf::cube().buffer.as_chunks().0.iter().map(|own| f32::from_le_bytes(*own)).collect::<Vec<_>>(),
        ),
    );
    file.push("meshes", json!({"primitives": [{"attributes": {"POSITION": coarse}}]}));
    let by_extension =
        (json!([{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1]}}}, {"mesh": 1}]), json!([0]));
    let by_name =
        (json!([{"name": "Rock_LOD0", "mesh": 0}, {"name": "Rock_LOD1", "mesh": 1}]), json!([0, 1]));
    for own in [by_extension, by_name] {
        (file.json["nodes"], file.json["scenes"][0]["nodes"]) = own;
        let mesh = &file.model().mesh;
        assert!(
            mesh.levels.len() == 2
                && volume(mesh, 0) < 0.53
                && mesh.triangles(mesh.level_for(100.0)).len() == 12
        );
    }
}

#[test]
fn voxels_of_one_colour_merge_into_the_fewest_quads_and_enclose_their_own_volume() {
    let quads = |bytes: Vec<u8>| {
        let mesh = read("block.vox", &bytes).unwrap().mesh;
        (mesh.triangles(0).len() / 2, (volume(&mesh, 0) * 4096.0).round(), mesh.bounds.size())
    };
    // MagicaVoxel's z is up.
    assert_eq!(quads(vox_block([16, 8, 32], |_| 1)), (6, 4096.0, Vec3::new(1.0, 2.0, 0.5)));
    assert_eq!(quads(vox_block([4; 3], |[x, ..]| 1 + x / 2)).0, 10);
    let mut random = fastrand::Rng::with_seed(4);
    let scattered = Vec::from_iter(
        (0..216_u8).map(|at| [at % 6, at / 6 % 6, at / 36, 1 + at % 2]).filter(|_| random.bool()),
    );
    assert_eq!(quads(vox([6; 3], scattered.clone())).1, scattered.len() as f32);
}

#[test]
fn a_model_that_was_made_in_centimetres_is_fitted_and_plays_its_idle_clip() {
    let still = [0.0; 6];
    let mut file = ["Run", "Armature|Idle", "Walk"]
        .into_iter()
        .fold(Gltf::cube(), |file, name| file.clip(name, (0, "scale"), "LINEAR", &still));
    (file.json["nodes"][0]["scale"], file.json["nodes"][0]["translation"]) =
        (json!([100, 100, 100]), json!([500, -20, 0]));
    let look = ModelLook::fitted("a.glb", &file.model().mesh);
    assert_eq!((look.scale, look.clip.as_str(), look.second_clip.as_str()), (0.02, "Armature|Idle", "Walk"));
    assert_near(look.pivot.into(), [500.0, -20.0, 0.0], 1e-3);
}
