//! The wind's gusts and veering. `shaders/passes/particles_simulate.wgsl` has the integrals of the same waves.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::model::atmosphere::weather::Wind;

/// The weights of the slow gust and of the quick gust.
const GUST_SHARES: Vec2 = Vec2::new(0.6, 0.4);

/// The three sine waves that vary the wind: the slow gust, the quick gust and the veering.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindWaves {
    /// The amplitudes: fractions of the wind's strength for the gusts, and radians for the veering.
    pub sizes: Vec3,
    /// The frequencies, in radians a second.
    pub rates: Vec3,
    pub phases: Vec3,
    pub heading: Vec2,
}

impl WindWaves {
    pub fn new(wind: &Wind) -> Self {
        Self {
            sizes: (GUST_SHARES * wind.gusts).extend(wind.veer.to_radians()),
            rates: TAU / Vec3::from(wind.periods).max(Vec3::splat(0.1)),
            phases: wind.phases.into(),
            heading: Vec2::from_angle(wind.heading.to_radians()),
        }
    }

    /// The wind's strength and direction at a time, from its strength between gusts.
    pub fn at(&self, strength: f32, seconds: f64) -> (f32, Vec2) {
        let waves =
            self.sizes * (self.rates.as_dvec3() * seconds + self.phases.as_dvec3()).map(f64::sin).as_vec3();
        ((strength * (1.0 + waves.x + waves.y)).max(0.0), Vec2::from_angle(waves.z).rotate(self.heading))
    }
}
