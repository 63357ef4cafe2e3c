//! Reads a MagicaVoxel file, with its scene graph and its glowing, glass and metal colours. Sixteen voxels make a metre.

use dot_vox::{DotVoxData, Rotation, SceneNode};
use glam::{Affine3A, IVec3, Mat3, UVec3, Vec2, Vec3};

use super::greedy::{Face, VoxelGrid};
use crate::model::art::tileset::Material;
use crate::model::limits;
use crate::model::mesh::geometry::{Mesh, MeshMaterial};
use crate::model::mesh::rig::Rig;
use crate::model::mesh::vertex::Vertex;

const VOXELS_PER_METRE: f32 = 16.0;
/// The types of material that are told apart. Their places are those of the mesh's materials.
const TYPES: [&str; 4] = ["_diffuse", "_emit", "_glass", "_metal"];
const GLASS: u16 = 2;
const GLASS_ALPHA: u8 = 160;

pub fn read(bytes: &[u8]) -> Result<Mesh, String> {
    if !bytes.starts_with(b"VOX ") {
        return Err("is not a MagicaVoxel file, because it does not start with \"VOX \"".into());
    }
    let file =
        dot_vox::load_bytes(bytes).map_err(|_| "is a MagicaVoxel file that is damaged or cut short")?;
    let sizes =
        Vec::from_iter(file.models.iter().map(|model| UVec3::new(model.size.x, model.size.y, model.size.z)));
    if sizes.iter().any(|size| size.max_element() > 256) {
        return Err("is damaged: a grid of voxels is over 256 long".into());
    }
    if sizes.iter().map(|size| u64::from(size.element_product())).sum::<u64>() > limits::MODEL_VOXELS {
        return Err(format!(
            "has grids of over {} million voxels together, which is the limit",
            limits::MODEL_VOXELS / 1_000_000
        ));
    }
    let mut kinds = [0; 256];
    for material in &file.materials {
        let kind = TYPES.iter().position(|name| material.material_type() == Some(name));
        kinds.get_mut(material.id as usize).into_iter().for_each(|own| *own = kind.unwrap_or(0) as u16);
    }
    let too_many = || {
        format!(
            "has over {} triangles after its faces are merged, which is the limit",
            limits::MODEL_TRIANGLES
        )
    };
    let mut faces_of = foldhash::HashMap::default();
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (index, transform) in placements(&file)? {
        let (model, size) = file
            .models
            .get(index)
            .zip(sizes.get(index))
            .ok_or(format!("is damaged: it has no grid {index}"))?;
        let room = (limits::MODEL_TRIANGLES - indices.len() / 3) / 2;
        let faces = faces_of.entry(index).or_insert_with(|| {
            let voxels = model
                .voxels
                .iter()
                .map(|own| (IVec3::new(own.x.into(), own.y.into(), own.z.into()), own.i.saturating_add(1)));
            VoxelGrid::new(size.as_ivec3(), voxels).faces(|color| kinds[usize::from(color)] == GLASS, room)
        });
        // MagicaVoxel has z up, and places a grid by its middle.
        let to_metres =
            Affine3A::from_mat3(Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y) / VOXELS_PER_METRE);
        let transform = to_metres * transform * Affine3A::from_translation(-(size / 2).as_vec3());
        for face in faces.as_ref().filter(|faces| faces.len() <= room).ok_or_else(too_many)? {
            let first = vertices.len() as u32;
            let material = kinds[usize::from(face.color)];
            let color =
                file.palette.get(usize::from(face.color) - 1).map_or([255; 3], |own| [own.r, own.g, own.b]);
            let color = [color[0], color[1], color[2], if material == GLASS { GLASS_ALPHA } else { 255 }];
            vertices.extend(corners(face, &transform, first / 4).map(|vertex| Vertex {
                color,
                material,
                ..vertex
            }));
            let order =
                if transform.matrix3.determinant() > 0.0 { [0, 1, 2, 0, 2, 3] } else { [0, 2, 1, 0, 3, 2] };
            indices.extend(order.map(|corner| first + corner));
        }
    }
    let materials = vec![
        MeshMaterial::default(),
        MeshMaterial { emissive: Vec3::splat(1.2), glows_in_own_color: true, ..MeshMaterial::default() },
        MeshMaterial {
            kind: Material::Glass,
            has_alpha: vertices.iter().any(|own| own.material == GLASS),
            ..MeshMaterial::default()
        },
        MeshMaterial { kind: Material::Metal, ..MeshMaterial::default() },
    ];
    Mesh::new(vertices, vec![indices], materials, Rig::single())
}

fn corners(face: &Face, transform: &Affine3A, number: u32) -> [Vertex; 4] {
    let [corner, across, up] = [face.corner, face.across, face.up].map(|own| own.as_vec3());
    let size = Vec2::new(across.length(), up.length());
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| Vertex {
        position: transform.transform_point3(corner + across * share.x + up * share.y),
        normal: transform.transform_vector3(across.cross(up)).normalize(),
        uv: share * size,
        face: [size.x as u16, size.y as u16, number as u16],
        ..Vertex::default()
    })
}

/// Each grid that is shown, with its place in the first frame. A file with no scene graph shows its first grid.
fn placements(file: &DotVoxData) -> Result<Vec<(usize, Affine3A)>, String> {
    if file.scenes.is_empty() {
        return Ok(Vec::from_iter((!file.models.is_empty()).then_some((0, Affine3A::IDENTITY))));
    }
    let (mut waiting, mut placed) = (vec![(0, Affine3A::IDENTITY)], Vec::new());
    let mut visits = 0;
    while let Some((index, above)) = waiting.pop() {
        visits += 1;
        if visits + waiting.len() > limits::MODEL_NODES {
            return Err(format!(
                "has over {} nodes, which is the limit, or nodes that contain themselves",
                limits::MODEL_NODES
            ));
        }
        match file.scenes.get(index as usize).ok_or(format!("is damaged: it has no node {index}"))? {
            SceneNode::Transform { attributes, frames, child, layer_id } => {
                let is_hidden = attributes.get("_hidden").is_some_and(|own| own == "1")
                    || file.layers.get(*layer_id as usize).is_some_and(|layer| layer.hidden());
                let own = frames.first().map_or(Ok(Affine3A::IDENTITY), transform_of)?;
                waiting.extend((!is_hidden).then_some((*child, above * own)));
            }
            SceneNode::Group { children, .. } => waiting.extend(children.iter().map(|child| (*child, above))),
            SceneNode::Shape { models, .. } => {
                placed.extend(models.first().map(|model| (model.model_id as usize, above)))
            }
        }
    }
    Ok(placed)
}

fn transform_of(frame: &dot_vox::Frame) -> Result<Affine3A, String> {
    let rotation = match frame.attributes.get("_r").map(|text| text.parse::<u8>()) {
        None => Rotation::IDENTITY,
        // The crate panics unless the first two rows name two different axes.
        Some(Ok(byte)) if [1, 2, 4, 6, 8, 9].contains(&(byte & 15)) => Rotation::from_byte(byte),
        Some(_) => return Err("is damaged: a node has a rotation that is not one".into()),
    };
    let translation = frame.position().map_or(IVec3::ZERO, |own| IVec3::new(own.x, own.y, own.z));
    Ok(Affine3A::from_mat3_translation(
        Mat3::from_cols_array_2d(&rotation.to_cols_array_2d()),
        translation.as_vec3(),
    ))
}
