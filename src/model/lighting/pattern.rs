//! The picture that a light shines through, which other tools call a cookie or a gobo.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::unknown::Unknown;

/// A pattern is a repeating picture that a light shines through.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Pattern {
    /// The light shines through this built-in picture, unless the pattern has an image.
    #[schemars(title = "Picture")]
    pub kind: PatternKind,
    /// This image replaces the built-in picture. White lets the light through, a colour tints it, and black or
    /// transparent pixels stop it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// The picture repeats after this distance.
    #[schemars(range(min = 4, max = 1024), extend("x-unit" = "px"))]
    pub size: f32,
    /// At 0 the pattern does not show, and at 1 its dark parts stop all the light.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    pub strength: f32,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            kind: PatternKind::Leaves,
            image: None,
            size: 64.0,
            strength: 0.85,
            unknown: Unknown::default(),
        }
    }
}

/// These are the built-in pictures of a pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum PatternKind {
    /// The bars of a cell or a fence cross the light.
    Bars,
    /// A window's frame divides the light into panes.
    Panes,
    /// The light falls through leaves that stir.
    #[default]
    Leaves,
    /// The light ripples as it does under water.
    Caustics,
}
