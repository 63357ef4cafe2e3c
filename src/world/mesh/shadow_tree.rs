//! Builds the bounding volume hierarchies in which rays find a model's triangles. `shaders/lighting/meshes.wgsl` walks them.
//!
//! A tree is a run of vectors. A node is its least corner with the place after all that it holds, and then its greatest corner
//! with its number of triangles. Its triangles or its children follow it, so a ray needs no stack.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::model::art::tileset::Material;
use crate::model::mesh::bounds::Bounds;
use crate::model::mesh::geometry::Mesh;

/// Shadows come from no level of detail that has more triangles than this, unless even the coarsest has.
const MOST_TRIANGLES: usize = 4096;
/// A level casts the shadow of a model that is this many times larger on the screen than one that it would draw.
const COARSER: f32 = 2.0;
const TRIANGLES_PER_LEAF: usize = 2;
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

/// Appends the trees of a mesh. `picture_of` gives a material's colour picture.
///
/// The first vector has the middle of the model's base, its [`column_radius`], and room for the start of its
/// [shadow maps](super::shadow_maps). The levels of detail follow, from the coarsest.
pub fn append(table: &mut Vec<Vec4>, mesh: &Mesh, is_posed: bool, picture_of: impl Fn(usize) -> f32) {
    let last = mesh.levels.len() - 1;
    let finest = (0..last).find(|level| mesh.triangles(*level).len() <= MOST_TRIANGLES).unwrap_or(last);
    table.push(mesh.base.centre().xz().extend(column_radius(mesh, finest)).extend(NONE));
    for level in (finest..=last).rev() {
        let header = table.len();
        append_level(table, mesh, level, is_posed, &picture_of);
        table[header].x = if level == finest { f32::MAX } else { COARSER * mesh.levels[level].largest };
        table[header].w = table.len() as f32;
    }
}

/// A mesh that `is_posed` has a tree for each joint, with the triangles that the joint moves most.
///
/// The level's header has the most pixels that it serves, the distance within which the model does not shade itself, the number
/// of trees and the start of the next level. Then come the joint, the start and the end of each tree.
fn append_level(
    table: &mut Vec<Vec4>,
    mesh: &Mesh,
    level: usize,
    is_posed: bool,
    picture_of: impl Fn(usize) -> f32,
) {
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
    let slack = mesh.longest_side() * coarseness.max(BENDING * f32::from(bends));
    table.push(Vec4::new(0.0, slack, parts.len() as f32, 0.0));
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
        let axes = (0..3)
            .filter(|axis| triangles.len() <= MOST_TRIANGLES || *axis == bounds.size().max_position())
            .collect::<Vec<_>>();
        let splits = axes.into_iter().map(|axis| (best_split(triangles, axis), axis));
        let axis = splits.min_by(|a, b| a.0.0.total_cmp(&b.0.0)).map_or(0, |(_, axis)| axis);
        let (_, place) = best_split(triangles, axis);
        let (low, high) = triangles.split_at_mut(place);
        append_node(table, low);
        append_node(table, high);
    }
    table[node].w = table.len() as f32;
}

/// Sorts triangles along an axis. Returns the cost of the best place to split them by the surface area heuristic, and that place.
fn best_split(triangles: &mut [Triangle], axis: usize) -> (f32, usize) {
    let middle = |triangle: &Triangle| Bounds::from_iter(triangle.corners).centre()[axis];
    triangles.sort_by(|a, b| middle(a).total_cmp(&middle(b)));
    let area_so_far = |bounds: &mut Bounds, triangle: &Triangle| {
        *bounds = bounds.union(Bounds::from_iter(triangle.corners));
        Some(bounds.size().dot(bounds.size().yzx()))
    };
    let below = Vec::from_iter(triangles.iter().scan(Bounds::EMPTY, area_so_far));
    let above = Vec::from_iter(triangles.iter().rev().scan(Bounds::EMPTY, area_so_far));
    // Each side gets at least an eighth, which keeps the tree shallow.
    let (count, fewest) = (triangles.len(), triangles.len().div_ceil(8));
    let costs = (fewest..=count - fewest).map(|place| {
        (below[place - 1] * place as f32 + above[count - place - 1] * (count - place) as f32, place)
    });
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, count / 2))
}
