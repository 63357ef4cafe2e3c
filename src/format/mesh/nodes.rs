//! Reads a glTF file's tree of nodes, the meshes that its scene shows, and its animations.

use glam::{Mat4, Vec3, Vec4};
use gltf::json::animation::{Interpolation as FileInterpolation, Property as FileProperty};
use gltf::json::validation::Checked::{Invalid, Valid};
use gltf::json::{self, Index, Root};

use super::accessors::{Document, entry};
use crate::model::mesh::clip::{Channel, Clip, Interpolation, Property, Transform, rotation_of};
use crate::model::mesh::rig::Node;

/// Levels of detail past this many are left out.
const MOST_LEVELS: usize = 8;

/// The file's nodes, with parents first.
pub struct NodeTree {
    pub nodes: Vec<Node>,
    /// The place in `nodes` of each of the file's nodes.
    places: Vec<usize>,
}

/// A mesh on a node.
pub struct ShownMesh {
    /// The node's place in the tree.
    pub node: usize,
    pub mesh: Index<json::Mesh>,
    pub skin: Option<Index<json::Skin>>,
    /// The first level of detail that shows the mesh, and the level after the last.
    pub levels: std::ops::Range<usize>,
}

fn children(node: &json::Node) -> impl Iterator<Item = usize> {
    node.children.iter().flatten().map(Index::value)
}

/// The nodes that stand in for a node at lower levels of detail, by the extension `MSFT_lod`.
fn stand_ins(node: &json::Node) -> Vec<usize> {
    let ids = node.extensions.as_ref().and_then(|own| own.others.get("MSFT_lod")?["ids"].as_array());
    ids.into_iter().flatten().filter_map(|id| Some(id.as_u64()? as usize)).take(MOST_LEVELS - 1).collect()
}

/// The name before the ending `_LOD2`, and the number after it.
fn named_level(node: &json::Node) -> Option<(String, usize)> {
    let name = node.name.as_ref()?.to_uppercase();
    let (stem, number) = name.rsplit_once("_LOD")?;
    Some((stem.into(), number.parse().ok()?))
}

fn transform_of(node: &json::Node) -> Transform {
    let Some(matrix) = node.matrix.map(|numbers| Mat4::from_cols_array(&numbers)) else {
        return Transform {
            translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: rotation_of(node.rotation.map_or(Vec4::W, |own| own.0.into())),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        };
    };
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    Transform { translation, rotation: rotation_of(rotation.into()), scale }
}

impl NodeTree {
    pub fn new(root: &Root) -> Result<Self, String> {
        let mut parents = vec![None; root.nodes.len()];
        for (parent, child) in root
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(index, node)| children(node).map(move |child| (index, child)))
        {
            let slot = parents.get_mut(child).ok_or_else(|| format!("is damaged: it has no node {child}"))?;
            if slot.replace(parent).is_some() {
                return Err(format!("is damaged: node {child} has two parents"));
            }
        }
        // A stand-in takes the place of its node.
        for (index, stand_in) in root
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(index, node)| stand_ins(node).into_iter().map(move |own| (index, own)))
        {
            let parent = parents[index];
            let slot =
                parents.get_mut(stand_in).ok_or_else(|| format!("is damaged: it has no node {stand_in}"))?;
            *slot = slot.or(parent);
        }
        let mut below = vec![Vec::new(); parents.len()];
        parents
            .iter()
            .enumerate()
            .filter_map(|(child, parent)| Some((child, (*parent)?)))
            .for_each(|(child, parent)| below[parent].push(child));
        let mut waiting = Vec::from_iter((0..parents.len()).rev().filter(|index| parents[*index].is_none()));
        let mut tree = Self { nodes: Vec::new(), places: vec![0; parents.len()] };
        while let Some(index) = waiting.pop() {
            let node = &root.nodes[index];
            tree.places[index] = tree.nodes.len();
            tree.nodes.push(Node {
                name: node.name.clone().unwrap_or_else(|| format!("node {index}")),
                parent: parents[index].map(|parent| tree.places[parent]),
                rest: transform_of(node),
            });
            waiting.extend(below[index].iter().rev());
        }
        if tree.nodes.len() < parents.len() {
            Err("is damaged: some of its nodes are their own ancestors".into())
        } else {
            Ok(tree)
        }
    }

    pub fn place_of(&self, node: Index<json::Node>) -> Result<usize, String> {
        self.places.get(node.value()).copied().ok_or_else(|| format!("is damaged: it has no node {node}"))
    }

    /// The meshes of the file's main scene. A file that has no scene shows all its nodes.
    pub fn shown_meshes(&self, root: &Root) -> Result<Vec<ShownMesh>, String> {
        let scene =
            root.scene.map(|index| entry(&root.scenes, index, "scene")).transpose()?.or(root.scenes.first());
        let tops = (0..root.nodes.len()).filter(|index| self.nodes[self.places[*index]].parent.is_none());
        let tops: Vec<usize> =
            scene.map_or_else(|| tops.collect(), |scene| scene.nodes.iter().map(Index::value).collect());
        let named = foldhash::HashSet::from_iter(root.nodes.iter().filter_map(named_level));
        let mut waiting = Vec::from_iter(tops.into_iter().rev().map(|index| (index, 0..MOST_LEVELS)));
        let mut is_seen = vec![false; root.nodes.len()];
        let mut shown = Vec::new();
        while let Some((index, mut levels)) = waiting.pop() {
            let node = root.nodes.get(index).ok_or_else(|| format!("is damaged: it has no node {index}"))?;
            if std::mem::replace(&mut is_seen[index], true) {
                continue;
            }
            let stand_ins = stand_ins(node);
            for (level, stand_in) in (1..).zip(&stand_ins) {
                waiting
                    .push((*stand_in, level..if level == stand_ins.len() { MOST_LEVELS } else { level + 1 }));
                levels = 0..1;
            }
            if let Some((stem, level)) = named_level(node).filter(|_| stand_ins.is_empty()) {
                let has = |other: &usize| named.contains(&(stem.clone(), *other));
                let start = if (0..level.min(MOST_LEVELS)).any(|other| has(&other)) { level } else { 0 };
                levels = start..(level.saturating_add(1)..MOST_LEVELS).find(has).unwrap_or(MOST_LEVELS);
            }
            waiting.extend(children(node).map(|child| (child, levels.clone())));
            let mesh = node.mesh.filter(|_| !levels.is_empty());
            shown.extend(mesh.map(|mesh| ShownMesh {
                node: self.places[index],
                mesh,
                skin: node.skin,
                levels,
            }));
        }
        let count = shown.iter().map(|part| part.levels.start + 1).max().unwrap_or(1);
        shown.iter_mut().for_each(|part| part.levels.end = part.levels.end.min(count));
        Ok(shown)
    }

    pub fn clips(&self, document: &Document) -> Result<Vec<Clip>, String> {
        let mut clips: Vec<Clip> = Vec::new();
        for (number, animation) in (1..).zip(&document.root.animations) {
            let channels =
                animation.channels.iter().map(|channel| self.channel(document, animation, channel));
            let channels: Vec<Channel> = channels.filter_map(Result::transpose).collect::<Result<_, _>>()?;
            let name = match animation.name.clone().filter(|name| !name.is_empty()) {
                Some(name) if clips.iter().all(|other| other.name != name) => name,
                name => format!("{} {number}", name.as_deref().unwrap_or("clip")),
            };
            let duration =
                channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max);
            clips.push(Clip { name, duration, channels });
        }
        Ok(clips)
    }

    /// A channel, unless it animates something other than a node's transform.
    fn channel(
        &self,
        document: &Document,
        animation: &json::Animation,
        channel: &json::animation::Channel,
    ) -> Result<Option<Channel>, String> {
        let sampler = entry(&animation.samplers, channel.sampler, "animation sampler")?;
        let property = match channel.target.path {
            Valid(FileProperty::Translation) => Property::Translation,
            Valid(FileProperty::Rotation) => Property::Rotation,
            Valid(FileProperty::Scale) => Property::Scale,
            Valid(FileProperty::MorphTargetWeights) | Invalid => return Ok(None),
        };
        let (interpolation, values_per_key) = match sampler.interpolation {
            Valid(FileInterpolation::Step) => (Interpolation::Step, 1),
            Valid(FileInterpolation::CubicSpline) => (Interpolation::Cubic, 3),
            Valid(FileInterpolation::Linear) | Invalid => (Interpolation::Linear, 1),
        };
        let times = document.read::<1>(sampler.input)?.into_flattened();
        let values = Vec::from_iter(document.read::<4>(sampler.output)?.into_iter().map(Vec4::from));
        if times.is_empty() || values.len() != values_per_key * times.len() || !times.is_sorted() {
            return Err(format!(
                "is damaged: the times of accessor {} are out of order, or do not match their values",
                sampler.input
            ));
        }
        Ok(Some(Channel {
            node: self.place_of(channel.target.node)?,
            property,
            interpolation,
            times,
            values,
        }))
    }
}
