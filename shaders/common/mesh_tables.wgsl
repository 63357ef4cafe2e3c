// The materials and the shadow trees of models, and the frame's joints. `src/world/mesh/` lays them out.

@bind var<storage> mesh_table: array<vec4f>;
// The rows of each joint's matrix are its columns here, so that a point is multiplied from the left.
@bind var<storage> joints: array<mat3x4f>;

// The adjugate of a joint's rotation and scale. It is the inverse multiplied by the determinant.
fn adjugate(joint: mat3x4f) -> mat3x3f {
    return mat3x3f(cross(joint[1].xyz, joint[2].xyz), cross(joint[2].xyz, joint[0].xyz), cross(joint[0].xyz, joint[1].xyz));
}
