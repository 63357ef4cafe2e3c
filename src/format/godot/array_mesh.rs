//! Packs triangles as one surface of an `ArrayMesh`, in the layout that Godot has saved since 4.2.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::literal::{Literal, properties};

// The bits of a surface's format.
const POSITIONS_NORMALS_TANGENTS_UVS: u64 = 1 | 2 | 4 | 16;
const INDICES: u64 = 1 << 12;
/// A second UV, and two custom attributes of four floats each.
const CUSTOM: u64 = 32 | 64 | 128 | (7 << 13) | (7 << 16);
const LAYOUT_VERSION_2: u64 = 1 << 35;
const TRIANGLES: u32 = 3;

pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec4,
    pub uv: Vec2,
    /// What shaders read as `UV2`, `CUSTOM0` and `CUSTOM1`. Either every vertex of a surface has it, or none does.
    pub custom: Option<(Vec2, Vec4, Vec4)>,
}

/// A direction as a point of the unfolded octahedron, from 0 to 1 on each axis.
fn octahedral(direction: Vec3) -> Vec2 {
    let on_face = direction / direction.abs().element_sum();
    let unfolded =
        if on_face.z >= 0.0 { on_face.xy() } else { (1.0 - on_face.yx().abs()) * on_face.xy().signum() };
    unfolded * 0.5 + 0.5
}

/// A tangent, whose handedness chooses the upper or the lower half of the second number's range.
fn octahedral_tangent(tangent: Vec4) -> Vec2 {
    let point = octahedral(tangent.truncate());
    point.with_y(0.5 + 0.5 * point.y.max(1.0 / 32767.0).copysign(tangent.w))
}

/// One entry of a mesh's `_surfaces`. The triangles run anticlockwise as seen from the front.
pub fn surface(vertices: &[Vertex], indices: &[u32], bounds: [Vec3; 2], material: Literal) -> Literal {
    let positions = Vec::from_iter(vertices.iter().map(|vertex| vertex.position));
    let directions =
        vertices.iter().flat_map(|vertex| [octahedral(vertex.normal), octahedral_tangent(vertex.tangent)]);
    let directions =
        Vec::from_iter(directions.map(|point| (point * f32::from(u16::MAX)).round().as_u16vec2()));
    let mut attributes = Vec::<f32>::new();
    for vertex in vertices {
        attributes.extend(vertex.uv.to_array());
        if let Some((second_uv, first, second)) = vertex.custom {
            attributes
                .extend(second_uv.to_array().into_iter().chain(first.to_array()).chain(second.to_array()));
        }
    }
    let clockwise = indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]);
    let index_bytes: Vec<u8> = match vertices.len() {
        ..=0x1_0000 => clockwise.flat_map(|index| (index as u16).to_le_bytes()).collect(),
        _ => clockwise.flat_map(u32::to_le_bytes).collect(),
    };
    let has_custom = vertices.first().is_some_and(|vertex| vertex.custom.is_some());
    properties![
        "aabb" => Literal::aabb(bounds),
        "attribute_data" => Literal::bytes(bytemuck::cast_slice(&attributes)),
        "format" => POSITIONS_NORMALS_TANGENTS_UVS | INDICES | LAYOUT_VERSION_2 | (u64::from(has_custom) * CUSTOM),
        "index_count" => indices.len(),
        "index_data" => Literal::bytes(&index_bytes),
        "material" => material,
        "primitive" => TRIANGLES,
        "vertex_count" => vertices.len(),
        "vertex_data" => Literal::bytes(&[bytemuck::cast_slice::<_, u8>(&positions), bytemuck::cast_slice(&directions)].concat()),
    ].into()
}
