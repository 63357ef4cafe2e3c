//! Draws a still model's depth from every direction, so that a ray needs one look-up instead of a walk through a tree.
//! `shaders/lighting/meshes.wgsl` reads the maps, for copies that are only a few pixels large.

use glam::{UVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};

use crate::model::art::tileset::Material;
use crate::model::mesh::geometry::Mesh;

/// The directions are the middles of this many squares along each side of the unfolded octahedron.
pub const DIRECTIONS: u32 = 20;
/// The texels along one side of a map.
pub const SIDE: u32 = 32;
/// A model gets maps if a map has this many still copies of it. The maps take half a megabyte.
pub const FEWEST_COPIES: usize = 64;

/// The axes of a direction's map: across it, up it, and toward the light. `shadow_axes` in the shader is the same.
fn axes(square: UVec2) -> [Vec3; 3] {
    let point = (square.as_vec2() + 0.5) / DIRECTIONS as f32 * 2.0 - 1.0;
    let up = 1.0 - point.abs().element_sum();
    let level = if up >= 0.0 { point } else { (1.0 - point.yx().abs()) * point.signum() };
    let toward = level.extend(up).xzy().normalize();
    let across = Vec3::Y.cross(toward).normalize();
    [across, toward.cross(across), toward]
}

/// Appends the middle and the radius of a ball round the mesh, and then the maps. Each number holds three texels. A texel is 0
/// where the model is not, and else runs from 1 to 255 through the ball toward the light.
pub fn append(table: &mut Vec<Vec4>, mesh: &Mesh) {
    let centre = mesh.bounds.centre();
    let casts = |triangle: &&[u32; 3]| {
        mesh.materials[usize::from(mesh.vertices[triangle[0] as usize].material)].kind != Material::Glass
    };
    let triangles = mesh.triangles(mesh.level_for(2.0 * SIDE as f32)).iter().filter(casts);
    let point = |index: u32| mesh.vertices[index as usize].skinned(&mesh.rest) - centre;
    let triangles = Vec::from_iter(triangles.map(|triangle| (*triangle, triangle.map(point))));
    let radius =
        triangles.iter().flat_map(|(_, corners)| corners).map(|corner| corner.length()).fold(1e-9, f32::max);
    let mut texels = Vec::new();
    for square in (0..DIRECTIONS * DIRECTIONS).map(|index| UVec2::new(index % DIRECTIONS, index / DIRECTIONS))
    {
        let (axes, mut map) = (axes(square), [0; (SIDE * SIDE) as usize]);
        for (triangle, corners) in &triangles {
            let corners =
                corners.map(|corner| Vec3::from(axes.map(|axis| axis.dot(corner))) / radius * 0.5 + 0.5);
            draw(&mut map, corners, |shares| is_solid(mesh, *triangle, shares));
        }
        texels.extend(map);
    }
    texels.resize(texels.len().next_multiple_of(12), 0);
    let numbers =
        Vec::from_iter(texels.as_chunks().0.iter().map(|&[a, b, c]| u32::from_le_bytes([a, b, c, 0]) as f32));
    table.push(centre.extend(radius));
    table.extend(numbers.as_chunks().0.iter().copied().map(Vec4::from_array));
}

/// Whether a triangle has no hole where its corners have these shares.
fn is_solid(mesh: &Mesh, triangle: [u32; 3], shares: Vec3) -> bool {
    let [a, b, c] = triangle.map(|index| &mesh.vertices[index as usize]);
    let material = &mesh.materials[usize::from(a.material)];
    let alpha = material.images[0].as_ref().filter(|_| material.has_alpha).map_or(a.color[3], |image| {
        let size = UVec2::from(image.size());
        let at = (a.uv * shares.x + b.uv * shares.y + c.uv * shares.z).fract_gl() * size.as_vec2();
        image.pixels[at.as_uvec2().min(size - 1).into()][3]
    });
    alpha >= 128
}

/// Rasterises a triangle whose corners are from 0 to 1 on each axis, and keeps what is nearest to the light.
fn draw(map: &mut [u8], corners: [Vec3; 3], is_solid: impl Fn(Vec3) -> bool) {
    let [a, b, c] = corners.map(|corner| corner.xy() * SIDE as f32 - 0.5);
    let [first, last] =
        [a.min(b).min(c).ceil(), a.max(b).max(c)].map(|end| end.as_uvec2().min(UVec2::splat(SIDE - 1)));
    for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
        let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32));
        let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let shares = weights / weights.element_sum();
        if shares.cmpge(Vec3::splat(-1e-4)).all() && is_solid(shares) {
            let depth = shares.dot(corners.map(|corner| corner.z).into());
            let texel = &mut map[(y * SIDE + x) as usize];
            *texel = (*texel).max((1.5 + 254.0 * depth) as u8);
        }
    }
}
