//! A 3D model that a game has loaded.

use std::path::Path;
use std::sync::Arc;

use crate::format::mesh;
use crate::model::mesh::asset;
use crate::runtime::error::Error;
use crate::runtime::level::Level;

/// A glTF, GLB or MagicaVoxel model, for [`Prop`](crate::Prop)s to show. A clone is cheap. A model that was opened from a file
/// is freed when its last clone has been dropped, and the frames that drew it are done.
#[derive(Clone, Debug)]
pub struct Model(pub(super) Arc<asset::Model>);

/// One node of a model, which a game may move through [`Prop::joints`](crate::Prop::joints).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// The joint's place among its model's.
    pub index: usize,
    /// The joint's position in its parent, in metres.
    pub translation: [f32; 3],
    /// The joint's rotation in its parent, as the x, y, z and w of a quaternion.
    pub rotation: [f32; 4],
    /// The joint's scale along its own axes.
    pub scale: [f32; 3],
}

impl Model {
    /// Reads a model from anywhere on the disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        mesh::read_file(path.as_ref()).map(|model| Self(model.into())).map_err(Error::new)
    }

    /// The name of each clip, with its length in seconds.
    pub fn clips(&self) -> Vec<(&str, f32)> {
        self.0.mesh.rig.clips.iter().map(|clip| (clip.name.as_str(), clip.duration)).collect()
    }

    /// The name of each joint, with that joint at rest. A parent comes before its children.
    pub fn joints(&self) -> Vec<(&str, Joint)> {
        let nodes = self.0.mesh.rig.nodes.iter().enumerate().map(|(index, node)| {
            let rest = node.rest;
            (
                node.name.as_str(),
                Joint {
                    index,
                    translation: rest.translation.into(),
                    rotation: rest.rotation.into(),
                    scale: rest.scale.into(),
                },
            )
        });
        nodes.collect()
    }

    /// The least and the greatest corner of the model at rest, in metres, with y up.
    pub fn bounds(&self) -> [[f32; 3]; 2] {
        [self.0.mesh.bounds.min.into(), self.0.mesh.bounds.max.into()]
    }
}

impl Level {
    /// One of the project's models, by its path in the project's folder.
    pub fn model(&mut self, path: &str) -> Result<Model, Error> {
        self.loaded.load_model(path).map(Model).map_err(Error::new)
    }
}
