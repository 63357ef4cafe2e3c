//! What the two rasterisers of models share.

use crate::model::mesh::geometry::Mesh;
use crate::world::scene::Scene;

/// The overrides of `shaders/geometry/mesh_surface.wgsl`.
pub fn overrides(scene: &Scene, mesh: &Mesh) -> [(&'static str, f64); 5] {
    [
        ("IN_3D", scene.is_3d().into()),
        ("HAS_WINDOW", (scene.cutaway.radius > 0.0).into()),
        ("HAS_ALPHA", mesh.materials.iter().any(|material| material.has_alpha).into()),
        (
            "HAS_IMAGES",
            mesh.materials.iter().any(|material| material.images.iter().any(Option::is_some)).into(),
        ),
        ("HAS_FACE_STYLE", (!scene.faces.is_plain()).into()),
    ]
}
