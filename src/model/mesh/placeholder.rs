//! The model that stands in for one that cannot be read.

use std::sync::{Arc, LazyLock};

use glam::Vec3;

use super::asset::Model;
use super::geometry::{Mesh, MeshMaterial};
use super::rig::Rig;
use super::vertex::Vertex;

/// A chequered magenta cube of one metre, which stands on the origin.
pub fn model() -> &'static Arc<Model> {
    static CUBE: LazyLock<Arc<Model>> = LazyLock::new(|| {
        let mut vertices = Vec::new();
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let normal = Vec3::AXES[axis] * sign;
            let across = Vec3::AXES[(axis + 1) % 3] / 2.0;
            let up = normal.cross(across);
            for (column, row) in [(0.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (-1.0, -1.0)] {
                let color = if column == row { [255, 0, 255, 255] } else { [60, 40, 70, 255] };
                vertices.extend(
                    [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| {
                        Vertex {
                            position: (Vec3::Y + normal) / 2.0 + across * (column + x) + up * (row + y),
                            normal,
                            color,
                            ..Vertex::default()
                        }
                    }),
                );
            }
        }
        let indices = (0..vertices.len() as u32).collect();
        let mesh = Mesh::new(vertices, vec![indices], vec![MeshMaterial::default()], Rig::single())
            .expect("a cube has triangles");
        Arc::new(Model {
            mesh,
            file: Vec::new(),
            links: Default::default(),
            origin: "placeholder".into(),
            warnings: Vec::new(),
        })
    });
    &CUBE
}
