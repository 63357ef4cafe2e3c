//! A model's animations.

use glam::{Quat, Vec3, Vec4};

/// A node's place in its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub fn matrix(&self) -> glam::Affine3A {
        glam::Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.slerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }
}

/// The rotation that four numbers of any length stand for.
pub fn rotation_of(numbers: Vec4) -> Quat {
    Quat::from_vec4(numbers.normalize_or(Vec4::W))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    /// A cubic Hermite spline. Each key has three values: the tangent into it, its own value, and the tangent out of it.
    Cubic,
}

/// The keys of one property of one node. There is at least one.
#[derive(Clone, Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
}

impl Channel {
    pub fn value_at(&self, seconds: f32) -> Vec4 {
        let next = self.times.partition_point(|time| *time <= seconds);
        let (before, after) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let span = self.times[after] - self.times[before];
        let share = if span > 0.0 { ((seconds - self.times[before]) / span).clamp(0.0, 1.0) } else { 0.0 };
        let values = &self.values;
        match (self.interpolation, self.property) {
            (Interpolation::Step, _) => values[before],
            (Interpolation::Linear, Property::Rotation) => {
                Quat::from_vec4(values[before]).slerp(Quat::from_vec4(values[after]), share).into()
            }
            (Interpolation::Linear, _) => values[before].lerp(values[after], share),
            (Interpolation::Cubic, _) => {
                let rest = 1.0 - share;
                let ends =
                    values[3 * before + 1].lerp(values[3 * after + 1], share * share * (3.0 - 2.0 * share));
                ends + span * share * rest * (rest * values[3 * before + 2] - share * values[3 * after])
            }
        }
    }
}

/// One named animation.
#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    /// The time of the last key, in seconds.
    pub duration: f32,
    pub channels: Vec<Channel>,
}

impl Clip {
    /// The time within the clip after it has repeated for some seconds.
    pub fn looped(&self, seconds: f64) -> f32 {
        if self.duration > 0.0 { seconds.rem_euclid(self.duration.into()) as f32 } else { 0.0 }
    }

    /// Sets what the clip animates, in the transforms of all the nodes.
    pub fn apply(&self, seconds: f32, nodes: &mut [Transform]) {
        for channel in &self.channels {
            let (node, value) = (&mut nodes[channel.node], channel.value_at(seconds));
            match channel.property {
                Property::Translation => node.translation = value.truncate(),
                Property::Rotation => node.rotation = rotation_of(value),
                Property::Scale => node.scale = value.truncate(),
            }
        }
    }
}
