//! The tools for what is three-dimensional in itself: model props, and fire and spell volumes.

pub mod prop;
pub mod volume;

use crate::edit::toolbox::tool::ToolKind;

pub const TOOLS: &[ToolKind] = &[prop::PROP, volume::VOLUME];
