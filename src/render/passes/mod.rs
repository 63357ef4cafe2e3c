//! The passes of a frame, one in each file, with their shaders in `shaders/passes/`.
//!
//! A pass may use `gpu`, `resources` and the frame context. Passes hand results to each other through named targets.
//! `docs/programmers/adding-a-pass.md` shows how to add one.

use super::pass::Pass;
use crate::render::gpu::Gpu;

/// Declares each pass's module, and lists the passes in `in_order`.
macro_rules! passes {
    ($($module:ident::$pass:ident,)*) => {
        $(mod $module;)*

        pub(super) fn in_order(gpu: &Gpu) -> Vec<Box<dyn Pass>> {
            vec![$(Box::new($module::$pass::new(gpu))),*]
        }
    };
}

passes! {
    lamp_signatures::LampSignaturePass,
    probes::ProbePass,
    light::LightPass,
    light_query::LightQueryPass,
    air::AirPass,
    surface_effects::SurfaceEffectsPass,
    shade::ShadePass,
    particles::ParticlePass,
    volumes::VolumePass,
    additive::AdditivePass,
    light_pools::LightPoolPass,
    beams::BeamPass,
    halos::HaloPass,
    sky::SkyPass,
}

mod geometry;
mod post;

pub use self::geometry::fits_tiles;

/// Every pass, in the order that they run.
pub fn all(gpu: &Gpu) -> Vec<Box<dyn Pass>> {
    [geometry::in_order, in_order, post::in_order].into_iter().flat_map(|passes| passes(gpu)).collect()
}
