//! A model's tree of nodes, and how a pose becomes the matrices that move its vertices.
//!
//! A rigid part is skinned to one joint, so rigid and skinned animation are the same thing here.

use glam::Affine3A;

use super::clip::{Clip, Transform};

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    /// A node's parent comes before it.
    pub parent: Option<usize>,
    pub rest: Transform,
}

/// A node that moves vertices.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub node: usize,
    /// From the vertices' own space to the node's.
    pub inverse_bind: Affine3A,
}

#[derive(Clone, Debug)]
pub struct Rig {
    pub nodes: Vec<Node>,
    pub joints: Vec<Joint>,
    pub clips: Vec<Clip>,
}

/// One clip of a pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipLayer {
    pub clip: usize,
    /// The time within the clip.
    pub seconds: f32,
    /// How far the layer replaces those before it, from 0 to 1.
    pub weight: f32,
}

/// Clips that are blended in turn over the model at rest, and then transforms that replace those of single nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    pub layers: Vec<ClipLayer>,
    pub overrides: Vec<(usize, Transform)>,
}

impl Pose {
    pub fn of_clip(clip: usize, seconds: f32) -> Self {
        Self { layers: vec![ClipLayer { clip, seconds, weight: 1.0 }], overrides: Vec::new() }
    }

    pub fn is_rest(&self) -> bool {
        self.layers.is_empty() && self.overrides.is_empty()
    }

    /// Blends a repeating clip over the pose so far. A name that the rig lacks changes nothing.
    pub fn blend(&mut self, rig: &Rig, name: &str, seconds: f64, weight: f32) {
        if let Some(clip) = rig.clip_named(name).filter(|_| weight > 0.0 && seconds.is_finite()) {
            self.layers.push(ClipLayer {
                clip,
                seconds: rig.clips[clip].looped(seconds),
                weight: weight.min(1.0),
            });
        }
    }
}

impl Rig {
    /// The rig of a model that is one rigid piece.
    pub fn single() -> Self {
        Self {
            nodes: vec![Node { name: "root".into(), parent: None, rest: Transform::IDENTITY }],
            joints: vec![Joint { node: 0, inverse_bind: Affine3A::IDENTITY }],
            clips: Vec::new(),
        }
    }

    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    /// The matrix of each joint in a pose.
    pub fn joint_matrices(&self, pose: &Pose) -> Vec<Affine3A> {
        let at_rest = || Vec::from_iter(self.nodes.iter().map(|node| node.rest));
        let mut locals = at_rest();
        let first = pose.layers.iter().rposition(|layer| layer.weight >= 1.0).unwrap_or(0);
        for layer in &pose.layers[first..] {
            if layer.weight >= 1.0 {
                self.clips[layer.clip].apply(layer.seconds, &mut locals);
            } else {
                let mut own = at_rest();
                self.clips[layer.clip].apply(layer.seconds, &mut own);
                locals.iter_mut().zip(own).for_each(|(local, own)| *local = local.lerp(&own, layer.weight));
            }
        }
        pose.overrides.iter().for_each(|(node, transform)| locals[*node] = *transform);
        let mut globals: Vec<Affine3A> = Vec::with_capacity(locals.len());
        for (node, local) in self.nodes.iter().zip(locals) {
            globals.push(node.parent.map_or(local.matrix(), |parent| globals[parent] * local.matrix()));
        }
        self.joints.iter().map(|joint| globals[joint.node] * joint.inverse_bind).collect()
    }
}
