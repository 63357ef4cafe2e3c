//! The settings with which a prop or a character shows a model.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rig::{Pose, Rig};
use crate::model::color::Rgb;
use crate::model::defaults::{is_default, is_one};
use crate::model::unknown::Unknown;

/// The smallest and the largest scale of a model.
pub const SCALE_RANGE: (f32, f32) = (0.0001, 1000.0);

/// These settings say which 3D model is shown, how large it is, and what it plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ModelLook {
    /// The model is in this glTF, GLB or VOX file of the project.
    #[schemars(extend("x-editor" = "hidden"))]
    pub file: String,
    /// At a scale of 1, one metre of the model is as long as a cell is wide, and so are 16 voxels.
    #[schemars(range(min = SCALE_RANGE.0, max = SCALE_RANGE.1), extend("x-unit" = "×"))]
    pub scale: f32,
    /// The model stands on this point of its own, and turns about it. It is given as right, up and forward.
    #[schemars(extend("x-unit" = "m"))]
    #[serde(skip_serializing_if = "is_default")]
    pub pivot: [f32; 3],
    /// The model repeats its clip of this name. A character plays it while it stands still.
    #[schemars(extend("x-editor" = "hidden"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub clip: String,
    /// The clip of this name is blended over the first. A character blends to it while it walks.
    #[schemars(extend("x-editor" = "hidden"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub second_clip: String,
    /// This much of the second clip shows.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    #[serde(skip_serializing_if = "is_default")]
    pub blend: f32,
    /// The clips play this many times as fast as they were made. A negative speed plays them backwards.
    #[schemars(range(min = -16, max = 16), extend("x-unit" = "×", "default" = 1))]
    #[serde(skip_serializing_if = "is_one")]
    pub speed: f32,
    /// The clips are this far ahead of the clock, so that copies need not move in step.
    #[schemars(title = "Head start", range(min = 0, max = 600), extend("x-unit" = "s"))]
    #[serde(skip_serializing_if = "is_default")]
    pub head_start: f32,
    /// This schedule says when the model's emissive parts glow. Without one they always do.
    #[schemars(title = "Glows when", extend("x-editor" = "schedule?"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub schedule: String,
    /// When this is on, the flat view leaves out the dark line that it draws round the model.
    #[serde(skip_serializing_if = "is_default")]
    pub no_outline: bool,
    /// Bands of light sweep up the model, as under a spell.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "optional"))]
    pub sheen: Option<Shine>,
    /// The model's edges glow, and the glow pulses.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Rim light", extend("x-editor" = "optional"))]
    pub rim: Option<Shine>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for ModelLook {
    fn default() -> Self {
        Self {
            file: String::new(),
            scale: 1.0,
            pivot: [0.0; 3],
            clip: String::new(),
            second_clip: String::new(),
            blend: 0.0,
            speed: 1.0,
            head_start: 0.0,
            schedule: String::new(),
            no_outline: false,
            sheen: None,
            rim: None,
            unknown: Unknown::default(),
        }
    }
}

/// A shine is a glow that comes and goes on a model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Shine {
    /// The glow has this colour.
    pub color: Rgb,
    /// The glow is this strong at its height.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "×"))]
    pub strength: f32,
    /// The glow comes this many times in a second.
    #[schemars(range(min = 0, max = 8), extend("x-unit" = "Hz", "x-zero" = "Steady"))]
    pub rate: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Shine {
    fn default() -> Self {
        Self { color: Rgb([0.55, 0.8, 1.0]), strength: 1.0, rate: 0.6, unknown: Unknown::default() }
    }
}

impl ModelLook {
    /// The time of the clips when the clock has run for some seconds.
    pub fn clip_time(&self, seconds: f64) -> f64 {
        seconds * f64::from(self.speed) + f64::from(self.head_start)
    }

    /// The pose when the clock has run for some seconds.
    pub fn pose(&self, rig: &Rig, seconds: f64) -> Pose {
        let mut pose = Pose::default();
        pose.blend(rig, &self.clip, self.clip_time(seconds), 1.0);
        pose.blend(rig, &self.second_clip, self.clip_time(seconds), self.blend);
        pose
    }
}
