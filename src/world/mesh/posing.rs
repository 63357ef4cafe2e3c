//! The models of one frame that are not still props, and the joint matrices of their poses.

use foldhash::HashMap;
use glam::Affine3A;

use super::instance::PlacedMesh;
use super::registry::ModelId;
use crate::model::mesh::geometry::Mesh;
use crate::model::mesh::rig::Pose;

#[derive(Default)]
pub struct Posed {
    pub models: Vec<(PlacedMesh, Pose)>,
    pub joints: JointList,
}

/// A frame's joint matrices. A pose is worked out only if it shows or casts a shadow, and then only once.
#[derive(Default)]
pub struct JointList {
    pub matrices: Vec<Affine3A>,
    /// Where each model's matrices start, by the bits of its pose.
    starts: HashMap<(ModelId, Vec<u32>), f32>,
    /// The same for each model at rest, which thousands of props may ask for.
    rest_starts: Vec<Option<f32>>,
}

impl JointList {
    /// Where the matrices of a pose start.
    pub fn start_of(&mut self, model: ModelId, mesh: &Mesh, pose: &Pose) -> f32 {
        let append = || {
            let start = self.matrices.len();
            self.matrices.extend(mesh.rig.joint_matrices(pose));
            start as f32
        };
        if pose.is_rest() {
            self.rest_starts.resize(self.rest_starts.len().max(model + 1), None);
            return *self.rest_starts[model].get_or_insert_with(append);
        }
        let layers = pose
            .layers
            .iter()
            .flat_map(|layer| [layer.clip as u32, layer.seconds.to_bits(), layer.weight.to_bits()]);
        let overrides = pose.overrides.iter().flat_map(|(node, own)| {
            own.matrix().to_cols_array().map(f32::to_bits).into_iter().chain([!(*node as u32)])
        });
        *self.starts.entry((model, layers.chain(overrides).collect())).or_insert_with(append)
    }
}
