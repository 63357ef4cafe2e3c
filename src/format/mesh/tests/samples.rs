//! Small glTF and MagicaVoxel files for tests.

use std::sync::Arc;

use base64::Engine;
use glam::Vec3;
use serde_json::{Value, json};

use crate::format::diagnostic::FileResult;
use crate::format::mesh;
use crate::model::mesh::asset::Model;

/// Reads a file that has a name and some bytes.
pub fn read(name: &str, bytes: &[u8]) -> FileResult<Model> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    mesh::read_file(&folder.path().join(name))
}

/// A glTF file with one buffer.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// One node with one mesh, which has three positions for each triangle and no normals.
    pub fn of_triangles(positions: &[Vec3]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "body", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 1], "metallicFactor": 0}}],
            "accessors": [], "bufferViews": [],
        });
        let mut own = Self { json, buffer: Vec::new() };
        own.floats("VEC3", bytemuck::cast_slice(&Vec::from_iter(positions.iter().map(Vec3::to_array))));
        own
    }

    /// A red cube of one metre, which stands on its origin.
    pub fn cube() -> Self {
        let corners = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(|normal| {
            let across = Vec3::new(normal.z, normal.x, normal.y);
            [(-1., -1.), (1., -1.), (1., 1.), (-1., -1.), (1., 1.), (-1., 1.)]
                .map(|(x, y)| (normal + across * x + normal.cross(across) * y + Vec3::Y) / 2.0)
        });
        Self::of_triangles(&Vec::from_iter(corners))
    }

    /// A ball that is one metre wide and stands on its origin, of 9,216 triangles.
    pub fn ball() -> Self {
        let point = |around: i32, up: i32| {
            let [around, up] = [around, up].map(|step| step as f32 / 48.0 * std::f32::consts::PI);
            Vec3::new(around.sin() * up.sin(), 1.0 - up.cos(), around.cos() * up.sin()) / 2.0
        };
        let corners = (0..96 * 48).flat_map(|index| {
            [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
                .map(|(x, y)| point(index % 96 + x, index / 96 + y))
        });
        Self::of_triangles(&Vec::from_iter(corners))
    }

    /// Skins every vertex to two new joints, `hip` and its child `knee`. `share` gives the knee's weight at a vertex.
    pub fn skinned(mut self, share: impl Fn(usize) -> f32) -> Self {
        let count = self.json["accessors"][0]["count"].as_u64().unwrap() as usize;
        let joints = self.accessor("VEC4", 5121, count, &[0, 1, 0, 0].repeat(count));
        let weights = self.floats(
            "VEC4",
            &Vec::from_iter((0..count).flat_map(|index| [1.0 - share(index), share(index), 0.0, 0.0])),
        );
        self.json["meshes"][0]["primitives"][0]["attributes"] =
            json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
        self.json["nodes"] =
            json!([{"mesh": 0, "skin": 0}, {"name": "knee"}, {"name": "hip", "children": [1]}]);
        (self.json["scenes"], self.json["skins"]) = (json!([{"nodes": [0, 2]}]), json!([{"joints": [2, 1]}]));
        self
    }

    /// Adds a clip of one channel, whose keys are one second apart.
    pub fn clip(
        mut self,
        name: &str,
        (node, path): (usize, &str),
        interpolation: &str,
        values: &[f32],
    ) -> Self {
        let (kind, width) = if path == "rotation" { ("VEC4", 4) } else { ("VEC3", 3) };
        let keys = values.len() / width / if interpolation == "CUBICSPLINE" { 3 } else { 1 };
        let input = self.floats("SCALAR", &Vec::from_iter((0..keys).map(|key| key as f32)));
        let sampler =
            json!({"input": input, "output": self.floats(kind, values), "interpolation": interpolation});
        let clip = json!({"name": name, "samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": node, "path": path}}]});
        self.push("animations", clip);
        self
    }

    /// Gives the material a colour image that is at a URI.
    pub fn textured(mut self, uri: &str) -> Self {
        (self.json["images"], self.json["textures"]) = (json!([{"uri": uri}]), json!([{"source": 0}]));
        self.json["materials"][0]["pbrMetallicRoughness"] =
            json!({"baseColorTexture": {"index": 0}, "metallicFactor": 0});
        self
    }

    pub fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let width = match kind {
            "SCALAR" => 1,
            "VEC3" => 3,
            "VEC4" => 4,
            _ => 16,
        };
        self.accessor(kind, 5126, numbers.len() / width, bytemuck::cast_slice(numbers))
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.push(
            "bufferViews",
            json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()}),
        );
        self.buffer.extend(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": kind, "count": count}),
        )
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list =
            self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    /// The text of a `.gltf` file whose buffer is at a URI, or else embedded.
    pub fn text(&self, uri: Option<&str>) -> String {
        let embedded = format!(
            "data:application/octet-stream;base64,{}",
            base64::prelude::BASE64_STANDARD.encode(&self.buffer)
        );
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri.unwrap_or(&embedded)}]);
        json.to_string()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        gltf::Glb {
            header,
            json: json.to_string().into_bytes().into(),
            bin: Some(self.buffer.as_slice().into()),
        }
        .to_vec()
        .unwrap()
    }

    pub fn model(&self) -> Arc<Model> {
        read("model.glb", &self.glb()).unwrap().into()
    }
}

/// A MagicaVoxel file of one grid. Each voxel is its x, y, z and colour. Colour 9 is glass.
pub fn vox(size: [u32; 3], voxels: impl IntoIterator<Item = [u8; 4]>) -> Vec<u8> {
    let words = |numbers: &[u32]| Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes()));
    let chunk = |name: &[u8], content: Vec<u8>| [name, &words(&[content.len() as u32, 0]), &content].concat();
    let voxels = Vec::from_iter(voxels);
    let children = [
        chunk(b"SIZE", words(&size)),
        chunk(b"XYZI", [words(&[voxels.len() as u32]), voxels.concat()].concat()),
        chunk(b"RGBA", (1..=256_u32).flat_map(|color| [200, (color * 20) as u8, 100, 255]).collect()),
        chunk(b"MATL", [&words(&[9, 1, 5])[..], b"_type", &words(&[6]), b"_glass"].concat()),
    ]
    .concat();
    [b"VOX ", &words(&[150])[..], b"MAIN", &words(&[0, children.len() as u32]), &children].concat()
}

/// A full grid of voxels, with the colour that `color` gives each.
pub fn vox_block(size: [u8; 3], color: impl Fn([u8; 3]) -> u8) -> Vec<u8> {
    let places =
        (0..size[0]).flat_map(|x| (0..size[1]).flat_map(move |y| (0..size[2]).map(move |z| [x, y, z])));
    vox(size.map(u32::from), places.map(|[x, y, z]| [x, y, z, color([x, y, z])]))
}
