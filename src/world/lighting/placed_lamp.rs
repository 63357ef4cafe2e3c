//! Works out a light's lamp in two steps, so that a frame repeats only the second for a light that stands still.

use glam::{Vec2, Vec3};

use super::daylight::Daylight;
use super::lamps::{FALLOFF_SAMPLES, HAS_FALLOFF, Lamp, LightState, NEGATIVE, NO_HALO, falloff_at, flicker};
use crate::model::color::to_linear;
use crate::model::items::light::{Light, LightShape};
use crate::model::space::WorldPoint;

/// A light where it stands, with all that does not depend on the time.
#[derive(Clone, Copy)]
pub struct PlacedLamp {
    /// The lamp in world pixels, as bright as a strength of 1 makes it.
    unit: Lamp,
    intensity: f32,
    flicker: f32,
    seed: u64,
    is_magical: bool,
    is_indoors: bool,
}

impl PlacedLamp {
    /// The state's level is left for [`Self::shining`].
    pub fn new(light: &Light, state: &LightState) -> Self {
        let turned = |degrees: f32, is_used: bool| {
            if is_used { Vec2::from_angle(degrees.to_radians()) } else { Vec2::X }
        };
        let direction = turned(light.direction + state.turn, light.uses("direction"));
        let tilt = turned(light.tilt, light.shape == LightShape::Spot);
        let color = light.tint() * state.tint;
        let unit = Lamp {
            ground: Vec3::new(state.position.x, state.ground, state.position.y),
            radius: light.radius,
            color,
            height: (light.height + state.lift).max(1.0),
            light: to_linear(color),
            strength: 1.0,
            aim: Vec3::new(direction.x * tilt.x, -tilt.y, direction.y * tilt.x),
            half_cone: light.cone.clamp(1.0, 170.0).to_radians() / 2.0,
            pane: Vec2::from(light.pane).max(Vec2::ZERO) / 2.0 * f32::from(light.uses("pane")),
            spread: light.softness.max(0.0),
            shape: light.shape,
            table: 0,
            sectors: u32::from(light.shadows && light.uses("shadows")),
            shadow_id: 0,
            walkers: [0; 2],
            walker_mask: 0,
            flare: 0.0,
            flags: light.channels.excluded()
                | (u32::from(light.negative) * (NEGATIVE | NO_HALO))
                | (u32::from(light.pattern.is_some() || light.channels.excluded() != 0) * NO_HALO)
                | (u32::from(!light.falloff.is_empty()) * HAS_FALLOFF),
            falloff: if light.falloff.is_empty() { [0; FALLOFF_SAMPLES] } else { sampled(&light.falloff) },
            corners: 0,
            pattern: 0,
            pattern_size: 1.0,
            pattern_strength: 0.0,
            beam: light.beam.max(0.0) * f32::from(light.uses("beam")),
            glass: color / color.max_element().max(1e-3) * f32::from(light.intensity > 0.0),
            glass_reach: light.glass.max(0.0) * f32::from(light.uses("glass")),
            carrier: state.carrier,
            is_housed: light.animation.as_ref().is_some_and(|animation| animation.spin != 0.0),
            is_mounted: false,
        };
        Self {
            unit,
            intensity: light.intensity,
            flicker: light.flicker.clamp(0.0, 1.0),
            seed: u64::from(light.x.to_bits()) << 32 | u64::from(light.y.to_bits()),
            is_magical: light.magical,
            is_indoors: state.is_indoors,
        }
    }

    /// The lamp at a level and a time, relative to `origin`. Returns `None` if it is off and has no glass to darken.
    #[inline]
    pub fn shining(&self, level: f32, seconds: f64, daylight: &Daylight, origin: WorldPoint) -> Option<Lamp> {
        let (unit, depth) = (&self.unit, self.flicker);
        let dip = if depth > 0.0 && level > 0.0 { flicker(self.seed, seconds) } else { 0.0 };
        let strength = level * self.intensity * (1.0 - depth * dip);
        let against_daylight = match () {
            () if unit.flags & NEGATIVE != 0 => 1.0,
            () if self.is_magical => daylight.exposure.recip(),
            () if self.is_indoors => 1.0,
            () => daylight.fire,
        };
        ((strength > 0.0 || unit.glass_reach > 0.0) && unit.radius > 0.0).then(|| Lamp {
            ground: unit.ground - Vec3::new(origin.x, 0.0, origin.y),
            light: unit.light * strength * against_daylight,
            strength,
            sectors: unit.sectors * u32::from(strength > 0.0),
            flare: depth * (0.5 - dip),
            glass: unit.glass * level.min(1.5) * (1.0 - depth * dip),
            ..*unit
        })
    }
}

impl Lamp {
    /// The lamp for a light, relative to `origin`. Returns `None` if the light is off and has no glass to darken.
    pub fn new(
        light: &Light,
        state: &LightState,
        seconds: f64,
        daylight: &Daylight,
        origin: WorldPoint,
    ) -> Option<Self> {
        PlacedLamp::new(light, state).shining(state.level, seconds, daylight, origin)
    }
}

fn sampled(falloff: &[[f32; 2]]) -> [u8; FALLOFF_SAMPLES] {
    std::array::from_fn(|step| {
        (255.0 * falloff_at(falloff, step as f32 / (FALLOFF_SAMPLES - 1) as f32)).round() as u8
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;
    use crate::model::space::WorldRect;

    #[test]
    fn a_spot_s_lit_ground_is_the_least_rectangle_under_its_cone() {
        let fixture = Fixture::sample();
        let spots = [(0.0, 0.0, 20.0), (50.0, 30.0, 60.0), (200.0, 10.0, 150.0), (275.0, 70.0, 60.0)];
        for (direction, tilt, cone) in spots {
            let light =
                Light { shape: LightShape::Spot, direction, tilt, cone, radius: 100.0, ..Light::default() };
            let lamp =
                PlacedLamp::new(&light, &LightState::new(&light, &fixture.query(), None, 1.0, 0.0)).unit;
            // The points at the lamp's radius whose direction is in the cone at any depth below the lamp.
            let is_lit = |level: &Vec2| {
                let down = |degrees: i32| Vec2::from_angle((degrees as f32).to_radians());
                let rays =
                    (0..90).map(down).map(|down| Vec3::new(level.x * down.x, -down.y, level.y * down.x));
                rays.into_iter().any(|ray| ray.angle_between(lamp.aim) < lamp.half_cone)
            };
            let rim = (0..720).map(|step| Vec2::from_angle((step as f32 / 2.0).to_radians())).filter(is_lit);
            let spot =
                |level: Vec2| WorldRect::around(WorldPoint::new(light.x, light.y) + 100.0 * level, 0.0);
            let expected = rim.map(spot).fold(spot(Vec2::ZERO), WorldRect::union);
            let found = lamp.lit_ground(WorldPoint::new(0.0, 0.0));
            assert!(
                (found.min - expected.min).length() < 2.0 && (found.max - expected.max).length() < 2.0,
                "{direction} {tilt} {cone}: {found:?} is not {expected:?}"
            );
        }
    }
}
