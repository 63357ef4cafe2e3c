//! The cameras that a map saves, and how the game's camera follows the player.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// A saved camera with one key is a still view. With more, it is a path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SavedCamera {
    /// The editor, the command line and the game know the camera by this name.
    pub name: String,
    /// The camera passes through these keys, in the order of their times.
    pub keys: Vec<CameraKey>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl SavedCamera {
    /// The time of the last key, in seconds.
    pub fn duration(&self) -> f32 {
        self.keys.iter().map(|key| key.seconds).fold(0.0, f32::max)
    }
}

/// A camera key is where a camera is at one time, and may also set the hour and the weather.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct CameraKey {
    /// The camera reaches the key at this time.
    #[schemars(range(min = 0, max = 600), extend("x-unit" = "s"))]
    pub seconds: f32,
    /// The picture's centre is this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The picture's centre is this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The picture is this tall at its centre, whatever its size on the screen.
    #[schemars(range(min = 1, max = 1_000_000), extend("x-unit" = "px"))]
    pub height: f32,
    /// The camera has this angle and this lens.
    pub view: CameraView,
    /// The key sets this time of day. Between two such keys, the day runs forward.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0, max = 24))]
    pub hour: Option<f32>,
    /// The key sets this weather, which fades in from the last key that set one.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(extend("x-editor" = "weather?"))]
    pub weather: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for CameraKey {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            x: 0.0,
            y: 0.0,
            height: 360.0,
            view: CameraView::default(),
            hour: None,
            weather: String::new(),
            unknown: Unknown::default(),
        }
    }
}

/// A view is a camera's angle and its lens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct CameraView {
    /// The projection says which view the camera shows.
    pub projection: CameraProjection,
    /// At 0 the camera looks north, and a greater yaw moves the eye east.
    #[schemars(range(min = -360, max = 360), extend("x-unit" = "°"))]
    pub yaw: f32,
    /// The camera looks down at this angle.
    #[schemars(range(min = 10, max = 90), extend("x-unit" = "°"))]
    pub pitch: f32,
    /// The lens takes in this angle from the picture's top to its bottom.
    #[schemars(range(min = 5, max = 75), extend("x-unit" = "°"))]
    pub field_of_view: f32,
    /// The eye is moved right and up by these fractions of the picture's height, without turning.
    #[schemars(inner(range(min = -1, max = 1)), extend("x-unit" = "×"))]
    pub lens_shift: [f32; 2],
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for CameraView {
    fn default() -> Self {
        Self {
            projection: CameraProjection::Flat,
            yaw: 0.0,
            pitch: 51.34,
            field_of_view: 15.0,
            lens_shift: [0.0; 2],
            unknown: Unknown::default(),
        }
    }
}

/// The projection says which view a camera shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum CameraProjection {
    /// The flat view shows the art as it was painted.
    Flat,
    /// The 3D view shows far things smaller.
    Perspective,
    /// The 3D view shows far things and near things alike.
    Orthographic,
}

/// These settings say how the game's camera follows the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct FollowCamera {
    /// The camera has this angle and this lens.
    pub view: CameraView,
    /// The picture is about this many cells tall. The zoom is rounded, so that the art's pixels are all alike.
    #[schemars(range(min = 2, max = 256), extend("x-unit" = "cells"))]
    pub rows: f32,
    /// The camera takes this long to close two thirds of its distance to the player.
    #[schemars(range(min = 0, max = 2), extend("x-unit" = "s"))]
    pub lag: f32,
    /// The player can move this far sideways, and this far north or south, before the camera follows.
    #[schemars(inner(range(min = 0, max = 256)), extend("x-unit" = "px"))]
    pub dead_zone: [f32; 2],
    /// When this is on, the flat view stops at the map's edges.
    pub stays_inside: bool,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for FollowCamera {
    fn default() -> Self {
        Self {
            view: CameraView::default(),
            rows: 15.0,
            lag: 0.125,
            dead_zone: [0.0; 2],
            stays_inside: true,
            unknown: Unknown::default(),
        }
    }
}
