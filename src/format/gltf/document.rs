//! A glTF document that is being built, and its encoding as one GLB file.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};

pub const LIGHTS_EXTENSION: &str = "KHR_lights_punctual";

// The numbers that glTF takes from OpenGL.
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
pub const CLAMP_TO_EDGE: u32 = 33071;
pub const MIRRORED_REPEAT: u32 = 33648;
pub const REPEAT: u32 = 10497;

/// A glTF document with one scene and one buffer.
#[derive(Default)]
pub struct Document {
    /// The top-level lists, by their keys.
    lists: BTreeMap<&'static str, Vec<Value>>,
    lights: Vec<Value>,
    /// The index of each light, by its text.
    known_lights: foldhash::HashMap<String, usize>,
    roots: Vec<usize>,
    buffer: Vec<u8>,
}

impl Document {
    /// Appends an entry to a top-level list, and returns its index. Keys whose value is null are left out.
    pub fn add(&mut self, list: &'static str, mut entry: Value) -> usize {
        entry.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
        let list = self.lists.entry(list).or_default();
        list.push(entry);
        list.len() - 1
    }

    /// Adds a node under `parent`, or else at the top of the scene.
    pub fn add_node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let index = self.add("nodes", node);
        match parent.and_then(|parent| self.lists.get_mut("nodes")?.get_mut(parent)) {
            Some(parent) => match &mut parent["children"] {
                Value::Array(children) => children.push(index.into()),
                children => *children = json!([index]),
            },
            None => self.roots.push(index),
        }
        index
    }

    /// The `extensions` of a node that has this light. Equal lights are stored once.
    pub fn light(&mut self, light: Value) -> Value {
        let index = *self.known_lights.entry(light.to_string()).or_insert_with(|| {
            self.lights.push(light);
            self.lights.len() - 1
        });
        json!({LIGHTS_EXTENSION: {"light": index}})
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len(), "target": target});
        self.buffer.extend_from_slice(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.add("bufferViews", view)
    }

    fn floats<const N: usize>(
        &mut self,
        items: Vec<[f32; N]>,
        target: Option<u32>,
        bounds: Option<[Value; 2]>,
    ) -> usize {
        let view = self.view(bytemuck::cast_slice(items.as_flattened()), target);
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let [min, max] = bounds.unwrap_or_default();
        self.add("accessors", json!({"bufferView": view, "componentType": FLOAT, "count": items.len(), "type": kind, "min": min, "max": max}))
    }

    /// Adds an accessor of one value for each vertex.
    pub fn attribute<const N: usize>(&mut self, items: impl Iterator<Item = [f32; N]>) -> usize {
        self.floats(items.collect(), Some(ARRAY_BUFFER), None)
    }

    /// Adds an accessor of values that are not for vertices.
    pub fn values<const N: usize>(&mut self, items: impl Iterator<Item = [f32; N]>) -> usize {
        self.floats(items.collect(), None, None)
    }

    pub fn positions(&mut self, points: impl Iterator<Item = Vec3> + Clone) -> usize {
        let bounds = [Vec3::min, Vec3::max].map(|pick| json!(points.clone().reduce(pick)));
        self.floats(points.map(Vec3::into).collect(), Some(ARRAY_BUFFER), Some(bounds))
    }

    /// Adds an accessor of the times of keys, which must increase.
    pub fn times(&mut self, seconds: &[f32]) -> usize {
        let bounds = [seconds.first(), seconds.last()].map(|end| json!([end]));
        self.floats(seconds.iter().map(|time| [*time]).collect(), None, Some(bounds))
    }

    pub fn joints(&mut self, joints: &[[u16; 4]]) -> usize {
        let view = self.view(bytemuck::cast_slice(joints), Some(ARRAY_BUFFER));
        self.add("accessors", json!({"bufferView": view, "componentType": UNSIGNED_SHORT, "count": joints.len(), "type": "VEC4"}))
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        // The greatest value of a type may not be an index.
        let shorts: Option<Vec<u16>> =
            indices.iter().map(|index| u16::try_from(*index).ok().filter(|own| *own < u16::MAX)).collect();
        let (bytes, component) =
            shorts.as_ref().map_or((bytemuck::cast_slice(indices), UNSIGNED_INT), |shorts| {
                (bytemuck::cast_slice(shorts), UNSIGNED_SHORT)
            });
        let view = self.view(bytes, Some(ELEMENT_ARRAY_BUFFER));
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": component, "count": indices.len(), "type": "SCALAR"}),
        )
    }

    /// Adds a PNG, and returns a material's reference to it.
    pub fn texture(&mut self, name: &str, png: &[u8], is_sharp: bool, [across, down]: [u32; 2]) -> Value {
        let view = self.view(png, None);
        let source = self.add("images", json!({"name": name, "bufferView": view, "mimeType": "image/png"}));
        let [magnified, minified] = if is_sharp { [NEAREST; 2] } else { [LINEAR, LINEAR_MIPMAP_LINEAR] };
        let sampler = self.add(
            "samplers",
            json!({"magFilter": magnified, "minFilter": minified, "wrapS": across, "wrapT": down}),
        );
        json!({"index": self.add("textures", json!({"source": source, "sampler": sampler}))})
    }

    /// The bytes of the GLB, whose scene has a name and extras. Fails, with the cause, if they are too many for the format.
    pub fn into_glb(mut self, name: &str, extras: Value) -> Result<Vec<u8>, String> {
        let roots = Some(std::mem::take(&mut self.roots)).filter(|roots| !roots.is_empty());
        self.add("scenes", json!({"name": name, "nodes": roots, "extras": extras}));
        if !self.buffer.is_empty() {
            self.add("buffers", json!({"byteLength": self.buffer.len()}));
        }
        let mut root = json!({"asset": {"version": "2.0", "generator": "Lamplight"}, "scene": 0});
        self.lists.into_iter().for_each(|(key, list)| root[key] = list.into());
        if !self.lights.is_empty() {
            root["extensionsUsed"] = json!([LIGHTS_EXTENSION]);
            root["extensions"] = json!({LIGHTS_EXTENSION: {"lights": self.lights}});
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let chunks =
            [(b"JSON", text), (b"BIN\0", self.buffer)].into_iter().filter(|(_, bytes)| !bytes.is_empty());
        let mut file = [*b"glTF", 2_u32.to_le_bytes(), [0; 4]].concat();
        for (kind, bytes) in chunks {
            file.extend([(bytes.len() as u32).to_le_bytes(), *kind].concat());
            file.extend(bytes);
        }
        let length =
            u32::try_from(file.len()).map_err(|_| "it is larger than the 4 GiB that a GLB can hold")?;
        file[8..12].copy_from_slice(&length.to_le_bytes());
        Ok(file)
    }
}
