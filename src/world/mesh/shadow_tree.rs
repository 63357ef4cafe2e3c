//! Builds the bounding volume hierarchies in which rays find a model's triangles. `shaders/lighting/meshes.wgsl` walks them.
//!
//! A tree is a run of vectors. A node is its least corner with the place after all that it holds, and then its greatest corner
//! with its number of triangles. Its triangles or its children follow it, so a ray needs no stack.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::model::art::tileset::Material;
use crate::model::mesh::bounds::Bounds;
use crate::model::mesh::geometry::Mesh;

/// Shadows come from the finest level of detail that has at most this many triangles, or else from the coarsest.
const MOST_TRIANGLES: usize = 4096;
const TRIANGLES_PER_LEAF: usize = 4;
/// Skin that bends strays from its rigid stand-in by up to this fraction of the model's size.
const BENDING: f32 = 0.08;
/// What a vector holds in place of a joint or a picture.
pub const NONE: f32 = -1.0;

struct Triangle {
    corners: [Vec3; 3],
    uvs: [Vec2; 3],
    /// The picture whose holes let light through.
    picture: f32,
}

/// Appends the trees of a mesh. A mesh that `is_posed` has one for each joint, with the triangles that the joint moves most.
/// `picture_of` gives a material's colour picture.
///
/// The trees come after a header. That has the middle of the model's base and its [`column_radius`] with the number of trees, then the
/// distance within which the model does not shade itself, and then the joint, the start and the end of each tree.
pub fn append(table: &mut Vec<Vec4>, mesh: &Mesh, is_posed: bool, picture_of: impl Fn(usize) -> f32) {
    let last = mesh.levels.len() - 1;
    let level = (0..last).find(|level| mesh.triangles(*level).len() <= MOST_TRIANGLES).unwrap_or(last);
    let mut parts = BTreeMap::<Option<u16>, Vec<Triangle>>::new();
    let mut bends = false;
    for triangle in mesh.triangles(level) {
        let vertices = triangle.map(|index| &mesh.vertices[index as usize]);
        let number = usize::from(vertices[0].material);
        let material = &mesh.materials[number];
        if material.kind == Material::Glass || vertices.iter().all(|vertex| vertex.color[3] < 128) {
            continue;
        }
        let [a, b, c] = vertices.map(|vertex| vertex.joints[0]);
        bends |= is_posed && (a != b || b != c || vertices[0].weights[0] < 1.0);
        parts.entry(is_posed.then_some(if b == c { b } else { a })).or_default().push(Triangle {
            corners: vertices
                .map(|vertex| if is_posed { vertex.position } else { vertex.skinned(&mesh.rest) }),
            uvs: vertices.map(|vertex| vertex.uv),
            picture: if material.has_alpha { picture_of(number) } else { NONE },
        });
    }
    let coarseness = 2.0 / mesh.levels[level].largest;
    table.push(mesh.base.centre().xz().extend(column_radius(mesh, level)).extend(parts.len() as f32));
    table.push(Vec4::X * mesh.longest_side() * coarseness.max(BENDING * f32::from(bends)));
    let first = table.len();
    table.resize(first + parts.len(), Vec4::ZERO);
    for (place, (joint, mut triangles)) in (first..).zip(parts) {
        let start = table.len();
        append_node(table, &mut triangles);
        table[place] = Vec4::new(joint.map_or(NONE, f32::from), start as f32, table.len() as f32, 0.0);
    }
}

/// Half the side of a square column as tall and as bulky as the model, which stands in for it where it hides the sky.
fn column_radius(mesh: &Mesh, level: usize) -> f32 {
    let volumes = mesh.triangles(level).iter().map(|triangle| {
        let [a, b, c] = triangle.map(|index| {
            mesh.vertices[index as usize].skinned(&mesh.rest) - mesh.base.centre().with_y(mesh.bounds.min.y)
        });
        a.cross(b).dot(c) / 6.0
    });
    (volumes.sum::<f32>().abs() / mesh.bounds.size().y).sqrt().min(mesh.base.size().xz().min_element()) / 2.0
}

fn append_node(table: &mut Vec<Vec4>, triangles: &mut [Triangle]) {
    let bounds = Bounds::from_iter(triangles.iter().flat_map(|triangle| triangle.corners));
    let bounds = bounds.grown(1e-4 * bounds.size().max_element());
    let is_leaf = triangles.len() <= TRIANGLES_PER_LEAF;
    let node = table.len();
    table.extend([
        bounds.min.extend(0.0),
        bounds.max.extend(if is_leaf { triangles.len() as f32 } else { 0.0 }),
    ]);
    if is_leaf {
        table.extend(triangles.iter().flat_map(
            |&Triangle { corners: [a, b, c], uvs: [first, second, third], picture }| {
                [
                    a.extend(first.x),
                    (b - a).extend(first.y),
                    (c - a).extend(picture),
                    (second - first, third - first).into(),
                ]
            },
        ));
    } else {
        let middle = |triangle: &Triangle| triangle.corners.iter().sum::<Vec3>();
        let axis = Bounds::from_iter(triangles.iter().map(middle)).size().max_position();
        triangles.sort_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let (low, high) = triangles.split_at_mut(triangles.len() / 2);
        append_node(table, low);
        append_node(table, high);
    }
    table[node].w = table.len() as f32;
}
