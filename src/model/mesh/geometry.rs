//! A model's triangles, its levels of detail and its materials.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::bounds::Bounds;
use super::rig::{Pose, Rig};
use super::simplify;
use super::vertex::Vertex;
use crate::model::art::image::Image;
use crate::model::art::tileset::Material;

/// The base of a model is what lies in this lowest fraction of its height.
const BASE_SHARE: f32 = 0.3;

/// What an image shows beyond its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    #[default]
    Repeat = 0,
    Clamp = 1,
    Mirror = 2,
}

/// How some of a model's triangles look.
#[derive(Clone, Debug, Default)]
pub struct MeshMaterial {
    /// The colour, normal, emissive and occlusion images. None has a side over 1024 px.
    pub images: [Option<Arc<Image>>; 4],
    pub wrap: [Wrap; 2],
    /// Whether magnified images keep their square texels.
    pub is_sharp: bool,
    /// The gamma-encoded colour that the material glows in. It multiplies any emissive image.
    pub emissive: Vec3,
    /// Whether the glow is multiplied by the material's own colour.
    pub glows_in_own_color: bool,
    /// Whether the material has holes or is see-through. A partial alpha is dithered.
    pub has_alpha: bool,
    pub is_double_sided: bool,
    pub kind: Material,
}

/// One level of detail.
#[derive(Clone, Debug)]
pub struct Level {
    pub indices: Range<u32>,
    /// The level is good enough while the model's longest side covers at most this many pixels of the picture.
    pub largest: f32,
}

/// A model as it is drawn.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three for each triangle, which runs anticlockwise as seen from its front.
    pub indices: Vec<u32>,
    /// The finest level comes first.
    pub levels: Vec<Level>,
    pub materials: Vec<MeshMaterial>,
    pub rig: Rig,
    /// The joint matrices of the model at rest. `bounds` and `base` are those of that pose.
    pub rest: Vec<Affine3A>,
    pub bounds: Bounds,
    pub base: Bounds,
    /// Bounds on the model all through each clip.
    pub clip_bounds: Vec<Bounds>,
    /// Bounds on the vertices that each joint moves, before it moves them.
    joint_bounds: Vec<Bounds>,
}

impl Mesh {
    /// `levels` has the indices of each level of detail that the file has. If that is only one, the others are generated.
    /// Fails, with the cause, if nothing could be drawn.
    pub fn new(
        vertices: Vec<Vertex>,
        levels: Vec<Vec<u32>>,
        materials: Vec<MeshMaterial>,
        rig: Rig,
    ) -> Result<Self, String> {
        /// A file's second level takes over at this size in pixels, and each later one at half the size of the last.
        const SECOND_LEVEL: f32 = 128.0;
        let rest = rig.joint_matrices(&Pose::default());
        let points = Vec::from_iter(vertices.iter().map(|vertex| vertex.skinned(&rest)));
        let shown = || levels.first().into_iter().flatten().map(|index| points[*index as usize]);
        let bounds = Bounds::from_iter(shown());
        if !points.iter().all(|point| point.abs().cmplt(Vec3::splat(1e9)).all()) {
            return Err("has positions that are not finite numbers, or are far too large".into());
        }
        if bounds.is_empty() || bounds.size().max_element() < 1e-9 {
            return Err("has no triangles to draw".into());
        }
        let base = shown().filter(|point| point.y <= bounds.min.y + BASE_SHARE * bounds.size().y).collect();
        let mut mesh = Self {
            vertices,
            indices: Vec::new(),
            levels: Vec::new(),
            materials,
            rig,
            rest,
            bounds,
            base,
            clip_bounds: Vec::new(),
            joint_bounds: Vec::new(),
        };
        for (number, indices) in (0..).zip(&levels) {
            mesh.add_level(
                indices,
                if number == 0 { f32::INFINITY } else { SECOND_LEVEL * 0.5_f32.powi(number - 1) },
            );
        }
        if let [finest] = levels.as_slice() {
            mesh.generate_levels(finest, &points);
        }
        mesh.measure_motion();
        Ok(mesh)
    }

    fn add_level(&mut self, indices: &[u32], largest: f32) {
        let start = self.indices.len() as u32;
        self.indices.extend(indices);
        self.levels.push(Level { indices: start..self.indices.len() as u32, largest });
    }

    /// Adds coarser levels, none of which is ever wrong by much more than a pixel of the picture.
    fn generate_levels(&mut self, finest: &[u32], points: &[Vec3]) {
        const PIXELS_PER_CELL: f32 = 1.5;
        /// A level is kept only if it has at most this fraction of the last one's triangles.
        const WORTH_KEEPING: f32 = 0.7;
        let mut last = finest.len();
        for cells in [256.0, 128.0, 64.0, 32.0, 16.0, 8.0, 4.0] {
            let side = self.longest_side() / cells;
            let places = Vec::from_iter(
                points.iter().map(|point| ((point - self.bounds.min) / side).round().as_ivec3()),
            );
            let most = (WORTH_KEEPING * last as f32) as usize;
            if let Some(indices) = simplify::cluster(&mut self.vertices, finest, &places, most) {
                last = indices.len();
                self.add_level(&indices, PIXELS_PER_CELL * cells);
            }
        }
    }

    fn measure_motion(&mut self) {
        /// All the clips together are sampled at about this many nodes, and each at no more than `MOST_STEPS` times.
        const WORK: usize = 1 << 21;
        const MOST_STEPS: usize = 96;
        /// The model may stray by this fraction of its size between two samples.
        const MARGIN: f32 = 0.04;
        self.joint_bounds = vec![Bounds::EMPTY; self.rest.len()];
        for vertex in &self.vertices {
            for (joint, _) in vertex.joints.iter().zip(vertex.weights).filter(|(_, weight)| *weight > 0.0) {
                let bounds = &mut self.joint_bounds[usize::from(*joint)];
                *bounds = bounds.with(vertex.position);
            }
        }
        let steps = (WORK / (self.rig.clips.len() * self.rig.nodes.len()).max(1)).clamp(2, MOST_STEPS);
        let clips = self.rig.clips.iter().enumerate().map(|(index, clip)| {
            let poses =
                (0..=steps).map(|step| Pose::of_clip(index, clip.duration * step as f32 / steps as f32));
            let all = poses
                .map(|pose| self.bounds_under(&self.rig.joint_matrices(&pose)))
                .fold(self.bounds, Bounds::union);
            all.grown(MARGIN * self.longest_side())
        });
        self.clip_bounds = clips.collect();
    }

    /// Bounds on the model under some joint matrices.
    pub fn bounds_under(&self, joints: &[Affine3A]) -> Bounds {
        let moved = self.joint_bounds.iter().zip(joints).filter(|(bounds, _)| !bounds.is_empty());
        moved.map(|(bounds, joint)| bounds.transformed(joint)).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Bounds on the model in a pose. They do not change while its clips play.
    pub fn bounds_in(&self, pose: &Pose) -> Bounds {
        if !pose.overrides.is_empty() {
            return self.bounds_under(&self.rig.joint_matrices(pose));
        }
        pose.layers.iter().map(|layer| self.clip_bounds[layer.clip]).fold(self.bounds, Bounds::union)
    }

    pub fn is_double_sided(&self) -> bool {
        self.materials.iter().any(|material| material.is_double_sided)
    }

    pub fn longest_side(&self) -> f32 {
        self.bounds.size().max_element()
    }

    /// The coarsest level that is good enough when the longest side covers so many pixels.
    pub fn level_for(&self, pixels: f32) -> usize {
        self.levels.iter().rposition(|level| pixels <= level.largest).unwrap_or(0)
    }

    pub fn triangles(&self, level: usize) -> &[[u32; 3]] {
        let Range { start, end } = self.levels[level].indices;
        self.indices[start as usize..end as usize].as_chunks().0
    }
}
