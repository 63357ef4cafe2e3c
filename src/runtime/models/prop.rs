//! A 3D model that is in the world for one frame.

use glam::{Vec3, Vec4};

use super::model::{Joint, Model};
use crate::model::color::Rgb;
use crate::model::items::prop;
use crate::model::mesh::clip::{Transform, rotation_of};
use crate::model::mesh::look::{ModelLook, Shine};
use crate::model::mesh::rig::Pose;
use crate::runtime::level::Level;
use crate::world::frame_items::FrameProp;

/// A [`Model`] in the world for one frame. It is lit and casts shadows as the map's own props do, but it stops no walker.
///
/// A prop is ignored if one of its numbers is not finite. A clip or a joint that its model lacks changes nothing.
///
/// ```
/// use lamplight::{Level, Prop};
///
/// let mut level = Level::sample()?;
/// let cat = level.model("models/cat.glb")?;
/// let clips = [("idle", 1.5, 1.0), ("walk", 1.5, 0.4)];
/// let mut prop = Prop::new(&cat, [568.0, 520.0]);
/// (prop.turn, prop.clips, prop.rim) = (90.0, &clips, [0.4, 0.8, 1.0]);
/// level.add_prop(prop);
/// # Ok::<(), lamplight::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prop<'a> {
    /// The model that the prop shows.
    pub model: &'a Model,
    /// The point of the ground under the model's own origin, in world pixels.
    pub position: [f32; 2],
    /// The height of that origin above the ground, in pixels.
    pub height: f32,
    /// The turn in degrees clockwise, as seen from above. At 0 the model faces south.
    pub turn: f32,
    /// The lean forward, and to the model's own right, in degrees.
    pub lean: [f32; 2],
    /// At 1, a metre of the model is as long as a cell is wide.
    pub scale: f32,
    /// The clips to blend, each as its name, its time in seconds and its weight. A clip repeats, and its weight from 0 to 1
    /// is how far it replaces those before it.
    pub clips: &'a [(&'a str, f64, f32)],
    /// Joints that the game moves itself, whatever the clips do with them.
    pub joints: &'a [Joint],
    /// The gamma-encoded colour of bands of light that sweep up the model. Black is none.
    pub sheen: [f32; 3],
    /// The gamma-encoded colour in which the model's edges glow and pulse. Black is none.
    pub rim: [f32; 3],
    /// Whether the flat view draws a dark line round the model.
    pub outline: bool,
    /// Whether the model casts a shadow.
    pub casts_shadow: bool,
}

impl<'a> Prop<'a> {
    /// A model at rest, which faces south.
    pub fn new(model: &'a Model, position: [f32; 2]) -> Self {
        Self {
            model,
            position,
            height: 0.0,
            turn: 0.0,
            lean: [0.0; 2],
            scale: 1.0,
            clips: &[],
            joints: &[],
            sheen: [0.0; 3],
            rim: [0.0; 3],
            outline: true,
            casts_shadow: true,
        }
    }

    fn pose(&self) -> Option<Pose> {
        let rig = &self.model.0.mesh.rig;
        let mut pose = Pose::default();
        self.clips.iter().for_each(|(name, seconds, weight)| pose.blend(rig, name, *seconds, *weight));
        for joint in self.joints.iter().filter(|joint| joint.index < rig.nodes.len()) {
            let (translation, rotation, scale) =
                (Vec3::from(joint.translation), Vec4::from(joint.rotation), Vec3::from(joint.scale));
            (translation.is_finite() && rotation.is_finite() && scale.is_finite()).then_some(())?;
            pose.overrides
                .push((joint.index, Transform { translation, rotation: rotation_of(rotation), scale }));
        }
        Some(pose)
    }
}

impl Level {
    /// Shows a model in the next frame that is drawn or captured.
    pub fn add_prop(&mut self, prop: Prop) {
        let Prop { position: [x, y], height, turn, lean, scale, sheen, rim, .. } = prop;
        let shine =
            |color: [f32; 3]| (color != [0.0; 3]).then(|| Shine { color: Rgb(color), ..Shine::default() });
        let is_finite = [x, y, height, turn, scale]
            .iter()
            .chain(&lean)
            .chain(&sheen)
            .chain(&rim)
            .all(|number| number.is_finite());
        let model = ModelLook {
            scale,
            sheen: shine(sheen),
            rim: shine(rim),
            no_outline: !prop.outline,
            ..ModelLook::default()
        };
        self.props.extend(prop.pose().filter(|_| is_finite).map(|pose| FrameProp {
            model: prop.model.0.clone(),
            prop: prop::Prop {
                x,
                y,
                height,
                turn,
                lean,
                casts_no_shadow: !prop.casts_shadow,
                model,
                ..Default::default()
            },
            pose,
        }));
    }
}
