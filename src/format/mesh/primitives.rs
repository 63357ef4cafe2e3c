//! Joins the primitives of a glTF scene into one list of vertices, each of which is skinned to joints.

use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::accessors::{Document, entry};
use super::materials::FileMaterial;
use super::nodes::{NodeTree, ShownMesh};
use crate::model::color::to_gamma;
use crate::model::limits;
use crate::model::mesh::clip::Clip;
use crate::model::mesh::geometry::{Mesh, MeshMaterial};
use crate::model::mesh::rig::{Joint, Pose, Rig};
use crate::model::mesh::vertex::Vertex;

pub struct MeshBuilder<'a> {
    document: &'a Document,
    rig: Rig,
    /// The first joint and the number of joints of each node that has a mesh, by the node's place.
    joints_of: foldhash::HashMap<usize, (usize, usize)>,
    /// The joint matrices at rest.
    rest: Vec<Affine3A>,
    vertices: Vec<Vertex>,
    levels: Vec<Vec<u32>>,
}

/// Refuses a scene that has too many triangles, before any is read.
fn check_size(document: &Document, shown: &[ShownMesh]) -> Result<(), String> {
    let mut triangles = 0_usize;
    for part in shown {
        for primitive in &entry(&document.root.meshes, part.mesh, "mesh")?.primitives {
            let counted =
                primitive.indices.or(primitive.attributes.get(&Valid(Semantic::Positions)).copied());
            let corners = counted.map_or(Ok(0), |index| document.count(index))?;
            let own = if primitive.mode == Valid(Mode::Triangles) { corners / 3 } else { corners };
            triangles = triangles.saturating_add(own.max(1).saturating_mul(part.levels.len()));
            if triangles > limits::MODEL_TRIANGLES {
                return Err(format!(
                    "has over {} triangles, which is the limit. Simplify it",
                    limits::MODEL_TRIANGLES
                ));
            }
        }
    }
    Ok(())
}

impl<'a> MeshBuilder<'a> {
    pub fn new(document: &'a Document, tree: &NodeTree, shown: &[ShownMesh]) -> Result<Self, String> {
        check_size(document, shown)?;
        let mut joints = Vec::new();
        let [mut joints_of, mut of_skins] = [(); 2].map(|()| foldhash::HashMap::default());
        for part in shown {
            let first = joints.len();
            match part.skin {
                None => joints.push(Joint { node: part.node, inverse_bind: Affine3A::IDENTITY }),
                Some(skin) if of_skins.contains_key(&skin.value()) => {}
                Some(skin) => {
                    let skin = entry(&document.root.skins, skin, "skin")?;
                    let matrices = skin
                        .inverse_bind_matrices
                        .map_or(Ok(Vec::new()), |index| document.read::<16>(index))?;
                    for (index, node) in skin.joints.iter().enumerate() {
                        let matrix = matrices.get(index).map_or(Mat4::IDENTITY, Mat4::from_cols_array);
                        joints.push(Joint {
                            node: tree.place_of(*node)?,
                            inverse_bind: Affine3A::from_mat4(matrix),
                        });
                    }
                }
            }
            let added = (first, joints.len() - first);
            joints_of.insert(
                part.node,
                part.skin.map_or(added, |skin| *of_skins.entry(skin.value()).or_insert(added)),
            );
            if joints.len() > limits::MODEL_NODES {
                return Err(format!("has over {} joints, which is the limit", limits::MODEL_NODES));
            }
        }
        let rig = Rig { nodes: tree.nodes.clone(), joints, clips: Vec::new() };
        let levels = vec![Vec::new(); shown.iter().map(|part| part.levels.end).max().unwrap_or(1)];
        Ok(Self {
            document,
            rest: rig.joint_matrices(&Pose::default()),
            rig,
            joints_of,
            vertices: Vec::new(),
            levels,
        })
    }

    pub fn add(
        &mut self,
        part: &ShownMesh,
        primitive: &Primitive,
        materials: &[FileMaterial],
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        if primitive.targets.is_some() {
            warnings.push("has morph targets, which are left out".into());
        }
        let vertices = self.vertices_of(part, primitive, materials)?;
        let Some(mut triangles) = self.triangles_of(primitive, vertices.len())? else {
            warnings.push("has points or lines, which are left out".into());
            return Ok(());
        };
        let has_normals = primitive.attributes.contains_key(&Valid(Semantic::Normals));
        let mut places = vec![None; vertices.len()];
        for triangle in &mut triangles {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            let flat = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
            for index in triangle.iter_mut() {
                let (own, place) = (vertices[*index as usize], &mut places[*index as usize]);
                // Without normals each triangle is flat, and so has vertices of its own.
                if !has_normals || place.is_none() {
                    *place = Some(self.vertices.len() as u32);
                    self.vertices.push(Vertex {
                        normal: if has_normals { own.normal.normalize_or(flat) } else { flat },
                        ..own
                    });
                }
                *index = place.unwrap_or_default();
            }
            if self.rest[usize::from(a.joints[0])].matrix3.determinant() < 0.0 {
                triangle.swap(1, 2);
            }
        }
        self.levels[part.levels.clone()].iter_mut().for_each(|level| level.extend(triangles.as_flattened()));
        Ok(())
    }

    /// An attribute, which must have `count` elements.
    fn attribute<const N: usize>(
        &self,
        primitive: &Primitive,
        semantic: Semantic,
        count: usize,
    ) -> Result<Vec<[f32; N]>, String> {
        match primitive.attributes.get(&Valid(semantic)) {
            Some(index) if self.document.count(*index)? != count => {
                Err(format!("is damaged: accessor {index} does not have one element for each vertex"))
            }
            Some(index) => self.document.read(*index),
            None => Ok(Vec::new()),
        }
    }

    fn vertices_of(
        &self,
        part: &ShownMesh,
        primitive: &Primitive,
        materials: &[FileMaterial],
    ) -> Result<Vec<Vertex>, String> {
        let count = primitive
            .attributes
            .get(&Valid(Semantic::Positions))
            .map_or(Ok(0), |index| self.document.count(*index))?;
        if count > 3 * limits::MODEL_TRIANGLES {
            return Err(format!(
                "has over {} vertices in one mesh, which is the limit",
                3 * limits::MODEL_TRIANGLES
            ));
        }
        // The last material is for primitives that name none.
        let number = primitive.material.map_or(Ok(materials.len() - 1), |index| {
            entry(&self.document.root.materials, index, "material").map(|_| index.value())
        })?;
        let material = &materials[number];
        let (first_joint, joint_count) = self.joints_of[&part.node];
        let positions = self.attribute::<3>(primitive, Semantic::Positions, count)?;
        let normals = self.attribute::<3>(primitive, Semantic::Normals, count)?;
        let places = self.attribute::<2>(primitive, Semantic::TexCoords(material.uv_set), count)?;
        let colors = self.attribute::<4>(primitive, Semantic::Colors(0), count)?;
        let mut pulls = Vec::new();
        for set in (0..2).filter(|_| part.skin.is_some()) {
            pulls.push([
                self.attribute::<4>(primitive, Semantic::Joints(set), count)?,
                self.attribute::<4>(primitive, Semantic::Weights(set), count)?,
            ]);
        }
        let vertex = |(index, position): (usize, [f32; 3])| {
            let color = material.color * colors.get(index).map_or(Vec4::ONE, |own| Vec4::from(*own));
            let own = pulls
                .iter()
                .filter_map(|[joints, weights]| Some(joints.get(index)?.iter().zip(weights.get(index)?)))
                .flatten();
            let (joints, weights) = strongest(own.map(|(joint, weight)| (*joint as usize, *weight)));
            if joints.iter().any(|joint| *joint >= joint_count) {
                return Err("is damaged: a vertex follows a joint that its skin does not have".to_owned());
            }
            Ok(Vertex {
                position: position.into(),
                normal: normals.get(index).map_or(Vec3::ZERO, |own| Vec3::from(*own)),
                uv: material
                    .uv_transform
                    .transform_point2(places.get(index).map_or(Vec2::ZERO, |own| Vec2::from(*own))),
                color: (255.0 * to_gamma(color.truncate()).extend(material.opacity(color.w)))
                    .round()
                    .as_u8vec4()
                    .into(),
                joints: joints.map(|joint| (first_joint + joint) as u16),
                weights,
                material: number as u16,
                face: [0; 3],
            })
        };
        positions.into_iter().enumerate().map(vertex).collect()
    }

    /// The primitive's triangles, unless it is points or lines.
    fn triangles_of(&self, primitive: &Primitive, vertices: usize) -> Result<Option<Vec<[u32; 3]>>, String> {
        let indices: Vec<u32> = match primitive.indices {
            Some(index) => self.document.read::<1>(index)?.into_iter().map(|[own]| own as u32).collect(),
            None => (0..vertices as u32).collect(),
        };
        if indices.iter().any(|index| *index as usize >= vertices) {
            return Err("is damaged: a triangle uses a vertex that its mesh does not have".into());
        }
        let windows = indices.array_windows();
        Ok(match primitive.mode {
            Valid(Mode::Triangles) => Some(indices.as_chunks().0.to_vec()),
            Valid(Mode::TriangleStrip) => Some(
                windows
                    .enumerate()
                    .map(|(number, &[a, b, c])| if number % 2 == 0 { [a, b, c] } else { [a, c, b] })
                    .collect(),
            ),
            Valid(Mode::TriangleFan) => Some(windows.map(|&[_, b, c]| [b, c, indices[0]]).collect()),
            _ => None,
        })
    }

    pub fn finish(self, materials: Vec<MeshMaterial>, clips: Vec<Clip>) -> Result<Mesh, String> {
        Mesh::new(self.vertices, self.levels, materials, Rig { clips, ..self.rig })
    }
}

/// The four strongest of a vertex's joints, with weights that add up to 1. A vertex that has none follows the first joint.
fn strongest(pulls: impl Iterator<Item = (usize, f32)>) -> ([usize; 4], [f32; 4]) {
    let mut all = [(0, 0.0); 8];
    all.iter_mut().zip(pulls.filter(|(_, weight)| *weight > 0.0)).for_each(|(slot, pull)| *slot = pull);
    all.sort_by(|a, b| b.1.total_cmp(&a.1));
    let weights = Vec4::from([0, 1, 2, 3].map(|index| all[index].1));
    (
        [0, 1, 2, 3].map(|index| all[index].0),
        if weights.x > 0.0 { weights / weights.element_sum() } else { Vec4::X }.into(),
    )
}
