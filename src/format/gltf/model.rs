//! Adds copies of 3D models to a glTF document, at rest or with their skins and clips.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Affine3A, Mat4, U8Vec4, Vec3, Vec4};
use serde_json::{Value, json};

use super::document::{self, Document};
use crate::format::pictures;
use crate::model::art::tileset::Material;
use crate::model::color::to_linear;
use crate::model::mesh::asset::Model;
use crate::model::mesh::clip::{Channel, Interpolation, Property, rotation_of};
use crate::model::mesh::geometry::{Mesh, MeshMaterial, Wrap};
use crate::model::mesh::vertex::Vertex;

/// A cubic channel is written as this many linear keys a second, up to `MOST_KEYS`.
const KEY_RATE: f32 = 30.0;
const MOST_KEYS: f32 = 4096.0;

/// What copies of models share within one document, by the model's address.
#[derive(Default)]
pub struct ModelWriter {
    /// The meshes at rest and with a skin.
    meshes: HashMap<(usize, bool), usize>,
    inverse_binds: HashMap<usize, usize>,
    samplers: HashMap<(usize, usize), Vec<Value>>,
    textures: HashMap<(usize, bool, [u32; 2]), Value>,
}

impl ModelWriter {
    /// Adds a copy of a model under the node `parent`. It gets an animation for each of `clips`, which are indices and names.
    pub fn add(
        &mut self,
        document: &mut Document,
        model: &Arc<Model>,
        (parent, name): (usize, &str),
        clips: &[(usize, String)],
    ) {
        let (address, rig) = (Arc::as_ptr(model).addr(), &model.mesh.rig);
        let mesh = self.mesh(document, model, !clips.is_empty());
        let mut node = json!({"name": format!("{name} mesh"), "mesh": mesh});
        if clips.is_empty() {
            document.add_node(Some(parent), node);
            return;
        }
        let mut nodes = Vec::new();
        for own in &rig.nodes {
            let rest = own.rest;
            let node = json!({"name": own.name, "translation": rest.translation, "rotation": rest.rotation.normalize(), "scale": rest.scale});
            nodes.push(document.add_node(Some(own.parent.map_or(parent, |index| nodes[index])), node));
        }
        // A skin lists a node only once, so a second joint on a node gets a child of it.
        let mut is_used = vec![false; nodes.len()];
        let joints = Vec::from_iter(rig.joints.iter().map(|joint| {
            match std::mem::replace(&mut is_used[joint.node], true) {
                true => document.add_node(
                    Some(nodes[joint.node]),
                    json!({"name": format!("{} joint", rig.nodes[joint.node].name)}),
                ),
                false => nodes[joint.node],
            }
        }));
        let matrices = rig.joints.iter().map(|joint| Mat4::from(joint.inverse_bind).to_cols_array());
        let inverse_binds = *self.inverse_binds.entry(address).or_insert_with(|| document.values(matrices));
        node["skin"] =
            document.add("skins", json!({"joints": joints, "inverseBindMatrices": inverse_binds})).into();
        // Only its joints place a skinned mesh, so the specification wants it at the top of the scene.
        document.add_node(None, node);

        for (clip, name) in clips {
            let channels = last_channels(&rig.clips[*clip].channels);
            let samplers = self
                .samplers
                .entry((address, *clip))
                .or_insert_with(|| channels.iter().map(|channel| sampler(document, channel)).collect());
            let targets = channels.iter().enumerate().map(|(index, channel)| {
                json!({"sampler": index, "target": {"node": nodes[channel.node], "path": path_of(channel.property)}})
            });
            if !channels.is_empty() {
                document.add(
                    "animations",
                    json!({"name": name, "samplers": samplers, "channels": Vec::from_iter(targets)}),
                );
            }
        }
    }

    fn mesh(&mut self, document: &mut Document, model: &Arc<Model>, is_skinned: bool) -> usize {
        let key = (Arc::as_ptr(model).addr(), is_skinned);
        if let Some(known) = self.meshes.get(&key) {
            return *known;
        }
        let mut parts = BTreeMap::<u16, Vec<[u32; 3]>>::new();
        for triangle in model.mesh.triangles(0) {
            parts.entry(model.mesh.vertices[triangle[0] as usize].material).or_default().push(*triangle);
        }
        let primitives = Vec::from_iter(parts.into_iter().map(|(material, triangles)| {
            let material = &model.mesh.materials[usize::from(material)];
            let (vertices, indices) = used_vertices(&model.mesh, triangles.as_flattened(), is_skinned);
            let mut attributes = attributes(document, &vertices, is_skinned);
            if material.images[1].is_some() {
                attributes["TANGENT"] = document.attribute(tangents(&vertices, &indices)).into();
            }
            json!({"attributes": attributes, "indices": document.indices(&indices), "material": self.material(document, material, &vertices[0])})
        }));
        let name = model.origin.file_stem().unwrap_or_default().to_string_lossy();
        *self
            .meshes
            .entry(key)
            .or_insert(document.add("meshes", json!({"name": name, "primitives": primitives})))
    }

    fn material(&mut self, document: &mut Document, material: &MeshMaterial, first: &Vertex) -> usize {
        let wrap = material.wrap.map(|wrap| match wrap {
            Wrap::Repeat => document::REPEAT,
            Wrap::Clamp => document::CLAMP_TO_EDGE,
            Wrap::Mirror => document::MIRRORED_REPEAT,
        });
        let [color, normal, emissive, occlusion] = material.images.each_ref().map(|image| {
            let image = image.as_ref()?;
            let known = self.textures.entry((Arc::as_ptr(image).addr(), material.is_sharp, wrap));
            Some(
                known
                    .or_insert_with(|| {
                        document.texture(
                            "model",
                            &pictures::as_png(image.pixels.clone()).file,
                            material.is_sharp,
                            wrap,
                        )
                    })
                    .clone(),
            )
        });
        let is_glossy = matches!(material.kind, Material::Metal | Material::Polished);
        let mut base = json!({"metallicFactor": 0, "roughnessFactor": if is_glossy { 0.35 } else { 1.0 }});
        color.iter().for_each(|texture| base["baseColorTexture"] = texture.clone());
        let own_color = if material.glows_in_own_color { linear_color(first).truncate() } else { Vec3::ONE };
        let entry = json!({
            "pbrMetallicRoughness": base,
            "normalTexture": normal,
            "emissiveTexture": emissive.or(color.filter(|_| material.glows_in_own_color)),
            "emissiveFactor": (to_linear(material.emissive) * own_color).saturate(),
            "occlusionTexture": occlusion,
            "alphaMode": material.has_alpha.then_some(if material.kind == Material::Glass { "BLEND" } else { "MASK" }),
            "doubleSided": material.is_double_sided,
        });
        document.add("materials", entry)
    }
}

fn linear_color(vertex: &Vertex) -> Vec4 {
    let color = U8Vec4::from(vertex.color).as_vec4() / 255.0;
    to_linear(color.truncate()).saturate().extend(color.w)
}

/// The vertices that some indices use, and the indices among those. Without a skin, the vertices are moved to where they rest.
fn used_vertices(mesh: &Mesh, indices: &[u32], is_skinned: bool) -> (Vec<Vertex>, Vec<u32>) {
    let mut vertices = Vec::new();
    let mut places = HashMap::default();
    let indices = Vec::from_iter(indices.iter().map(|index| {
        *places.entry(*index).or_insert_with(|| {
            let mut vertex = mesh.vertices[*index as usize];
            if !is_skinned {
                let Affine3A { matrix3, .. } = mesh.rest[usize::from(vertex.joints[0])];
                (vertex.position, vertex.normal) =
                    (vertex.skinned(&mesh.rest), matrix3.inverse().transpose() * vertex.normal);
            }
            vertices.push(Vertex { normal: vertex.normal.normalize_or(Vec3::Y), ..vertex });
            vertices.len() as u32 - 1
        })
    }));
    (vertices, indices)
}

fn attributes(document: &mut Document, vertices: &[Vertex], is_skinned: bool) -> Value {
    let mut attributes = json!({
        "POSITION": document.positions(vertices.iter().map(|vertex| vertex.position)),
        "NORMAL": document.attribute(vertices.iter().map(|vertex| vertex.normal.to_array())),
        "TEXCOORD_0": document.attribute(vertices.iter().map(|vertex| vertex.uv.to_array())),
        "COLOR_0": document.attribute(vertices.iter().map(|vertex| linear_color(vertex).to_array())),
    });
    if is_skinned {
        let (joints, weights): (Vec<_>, Vec<_>) = vertices.iter().map(influences).unzip();
        attributes["JOINTS_0"] = document.joints(&joints).into();
        attributes["WEIGHTS_0"] = document.attribute(weights.into_iter()).into();
    }
    attributes
}

/// A vertex's joints and weights as glTF wants them: no joint twice, and joint 0 wherever the weight is 0.
fn influences(vertex: &Vertex) -> ([u16; 4], [f32; 4]) {
    let mut weights = Vec4::ZERO;
    for (joint, weight) in vertex.joints.iter().zip(vertex.weights) {
        weights[vertex.joints.iter().position(|first| first == joint).unwrap_or(0)] += weight;
    }
    let joints = std::array::from_fn(|place| if weights[place] > 0.0 { vertex.joints[place] } else { 0 });
    (joints, (weights / weights.element_sum()).into())
}

/// For each vertex, the direction in which its image runs to the right, and the side on which that image's top is.
fn tangents(vertices: &[Vertex], indices: &[u32]) -> impl Iterator<Item = [f32; 4]> {
    let mut axes = vec![[Vec3::ZERO; 2]; vertices.len()];
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| &vertices[index as usize]);
        let ([first, second], [along, across]) =
            ([b, c].map(|own| own.position - a.position), [b, c].map(|own| own.uv - a.uv));
        let side = along.perp_dot(across).signum();
        for index in triangle {
            axes[*index as usize][0] += (first * across.y - second * along.y) * side;
            axes[*index as usize][1] += (first * across.x - second * along.x) * side;
        }
    }
    vertices.iter().zip(axes).map(|(Vertex { normal, .. }, [right, up])| {
        let right = right.reject_from_normalized(*normal).normalize_or(normal.any_orthonormal_vector());
        right.extend(if normal.cross(right).dot(up) < 0.0 { -1.0 } else { 1.0 }).into()
    })
}

fn path_of(property: Property) -> &'static str {
    match property {
        Property::Translation => "translation",
        Property::Rotation => "rotation",
        Property::Scale => "scale",
    }
}

/// The channels that have an effect, because no later one has the same target.
fn last_channels(channels: &[Channel]) -> Vec<&Channel> {
    BTreeMap::from_iter(channels.iter().map(|channel| ((channel.node, path_of(channel.property)), channel)))
        .into_values()
        .collect()
}

fn sampler(document: &mut Document, channel: &Channel) -> Value {
    let mut times = Vec::from_iter(channel.times.iter().map(|time| time.max(0.0)));
    if channel.interpolation == Interpolation::Cubic {
        let end = times.last().copied().unwrap_or_default();
        let steps = (end * KEY_RATE).ceil().clamp(1.0, MOST_KEYS);
        times = (0..=steps as u32).map(|step| end * step as f32 / steps).collect();
    }
    times.dedup_by(|later, earlier| later <= earlier);
    let values = times.iter().map(|time| channel.value_at(*time));
    let output = match channel.property {
        Property::Rotation => document.values(values.map(|value| rotation_of(value).to_array())),
        _ => document.values(values.map(|value| value.truncate().to_array())),
    };
    let interpolation = if channel.interpolation == Interpolation::Step { "STEP" } else { "LINEAR" };
    json!({"input": document.times(&times), "output": output, "interpolation": interpolation})
}
