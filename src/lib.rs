//! The runtime of Lamplight, a level and lighting editor for 2.5D tile games.
//!
//! Open a [`Level`], then either let [`run`] or [`play`] show it in a window, or draw it into your own
//! texture with a [`Renderer`]. It is drawn by the same code as the editor's viewport.
//!
//! ```no_run
//! let mut level = lamplight::Level::open("maps/harbour.map.json")?;
//! level.set_hour(22.0);
//! let camera = level.fit([1280, 720]);
//! let picture = lamplight::Renderer::headless()?.capture(&mut level, &camera, [1280, 720])?;
//! assert_eq!(picture.rgba.len(), 1280 * 720 * 4);
//! # Ok::<(), lamplight::Error>(())
//! ```
//!
//! A game draws [`Sprite`]s in the world and on an [`Overlay`], adds 3D [`Prop`]s and [`Volume`]s of fire,
//! changes the map with [`Level::set_tile`] and its neighbours,
//! asks [what has happened](Level::take_events), and [saves what has changed](Level::save_state).
//!
//! Turn off the default feature, `editor`, to leave out egui and the command line.

// The model and the formats serve the editor too, and a game uses only part of them.
#![cfg_attr(not(feature = "editor"), allow(dead_code))]
#![cfg_attr(test, allow(clippy::unwrap_used))]

#[cfg(feature = "editor")]
mod cli;
#[cfg(feature = "editor")]
mod edit;
#[cfg(feature = "editor")]
mod editor;
#[cfg(feature = "editor")]
mod export;
#[cfg(all(test, feature = "editor"))]
mod fixture;
mod format;
mod model;
mod render;
mod runtime;
#[cfg(all(test, feature = "editor"))]
mod tests;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
mod web;
mod world;

pub use wgpu;

pub use crate::model::art::tileset::Material;
pub use crate::model::atmosphere::Look;
pub use crate::model::items::volume::VolumeKind;
pub use crate::runtime::actors::Actor;
pub use crate::runtime::camera::{Angle, Camera};
pub use crate::runtime::changes::items::{Lamp, NewObject};
pub use crate::runtime::content::{Layer, Object, Properties, Shape, Tile, Value};
pub use crate::runtime::error::Error;
pub use crate::runtime::input::Input;
pub use crate::runtime::level::Level;
pub use crate::runtime::models::model::{Joint, Model};
pub use crate::runtime::models::prop::Prop;
pub use crate::runtime::models::volume::Volume;
#[cfg(not(target_arch = "wasm32"))]
pub use crate::runtime::play::play;
pub use crate::runtime::questions::events::{Area, AreaKind, Event};
pub use crate::runtime::questions::space::Pick;
#[cfg(not(target_arch = "wasm32"))]
pub use crate::runtime::renderer::capture::{Depth, Picture};
pub use crate::runtime::renderer::state::{Renderer, Statistics};
pub use crate::runtime::sprites::additions::Light;
pub use crate::runtime::sprites::images::{Image, Images};
pub use crate::runtime::sprites::overlay::Overlay;
pub use crate::runtime::sprites::sprite::Sprite;
pub use crate::runtime::sprites::text::{Font, Text};
pub use crate::runtime::sprites::tilemap::Tilemap;
pub use crate::runtime::sprites::view::View;
pub use crate::runtime::target::Target;
#[cfg(not(target_arch = "wasm32"))]
pub use crate::runtime::window::{Tick, run};
pub use crate::world::budgets::Budgets;
pub use crate::world::scene::Quality;

/// For Lamplight's own binary. It may change in any release.
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod internal {
    /// Runs the command line.
    pub fn main() -> std::process::ExitCode {
        crate::cli::run(crate::editor::launch, crate::editor::time_world_view)
    }
}
