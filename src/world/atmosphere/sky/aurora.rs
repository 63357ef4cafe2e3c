//! The aurora: ribbons of curtains, with halos, beams and wisps.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::builder::{SkyBuilder, count, square, unit_sine};
use super::quad::SkyShape;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::smooth;
use crate::world::seeded_rng::SeededRng;

/// The colour at `hue` in the loop of the aurora's colours, where `hue` runs from 0 to 1.
pub fn palette(atmosphere: &Atmosphere, hue: f32) -> Vec3 {
    let colors = &atmosphere.elements.aurora_colors;
    let place = hue.rem_euclid(1.0) * colors.len() as f32;
    let at = |step: usize| {
        colors
            .get((place as usize + step) % colors.len().max(1))
            .map_or(Vec3::Y, |swatch| swatch.color.to_vec3())
    };
    at(0).lerp(at(1), place.fract())
}

pub fn aurora(sky: &mut SkyBuilder) {
    let element = &sky.atmosphere.elements.aurora;
    let fade = sky.environment.aurora;
    if fade <= 0.01 {
        return;
    }
    let ribbons = count(element, 8);
    let time = sky.time(element);
    (0..ribbons).for_each(|index| ribbon(sky, index, ribbons));
    let field = sky.size * Vec2::new(4.0, 1.0);
    for index in 0..count(element, 24) {
        let mut rng = SeededRng::new(7, index);
        let roam = sky.size
            * Vec2::new(0.21 * (0.13 * time + rng.angle()).sin(), 0.29 * (0.09 * time + rng.angle()).sin());
        let place = sky.wrapped(field * Vec2::new(rng.roll(0.0, 1.0), rng.roll(0.0, 1.0)) + roam, field);
        let alpha = 0.35 * unit_sine(rng.roll(0.1, 0.22) * time + rng.angle()).powf(1.8) * fade;
        sky.add(
            &element.wash,
            SkyShape::Halo,
            square(place, rng.roll(1.5, 4.5) * element.size),
            color(sky, rng.roll(0.0, 1.0)),
            alpha,
        );
    }
}

fn color(sky: &SkyBuilder, hue: f32) -> Vec3 {
    sky.environment.sky.lerp(palette(sky.atmosphere, hue), 0.78)
}

fn ribbon(sky: &mut SkyBuilder, index: i64, ribbons: i64) {
    let element = &sky.atmosphere.elements.aurora;
    let fade = sky.environment.aurora;
    let time = sky.time(element);
    let field = sky.size * Vec2::new(4.5, 1.0);
    let mut rng = SeededRng::new(6, index);
    let slices = rng.roll(14.0, 34.0) as i32;
    let size = Vec2::new(rng.roll(52.0, 104.0), rng.roll(0.2, 0.44) * sky.size.y) * element.size;
    let spacing = rng.roll(0.3, 0.44) * size.x;
    let start =
        Vec2::new(field.x * (index as f32 + rng.roll(0.0, 1.0)) / ribbons as f32, rng.roll(0.0, field.y));
    // Each wave of the ribbon's path has a height, radians a second, radians a slice, and a phase.
    let rate = rng.roll(0.2, 0.5);
    let step = rng.roll(0.25, 0.8);
    let waves =
        [([0.025, 0.11], 1.0), ([0.01, 0.04], 1.7), ([0.003, 0.013], 2.9)].map(|([low, high], faster)| {
            (rng.roll(low, high) * sky.size.y, rate * faster, step * faster, rng.angle())
        });
    let path = |slice: f32| {
        start
            + Vec2::new(
                slice * spacing,
                waves
                    .iter()
                    .map(|(height, rate, step, phase)| height * (rate * time + step * slice + phase).sin())
                    .sum(),
            )
    };
    let breath = unit_sine(rng.roll(0.2, 0.4) * time + rng.angle());
    let highlight = (0.15 * time + rng.roll(0.0, 1.0)).fract();
    // The whole ribbon wraps as one, so that it never breaks at the sheet's edge.
    let middle = path(slices as f32 / 2.0);
    let shift = sky.wrapped(middle, field) - middle;
    for slice in 0..slices {
        let along = (slice as f32 + 0.5) / slices as f32;
        let place = path(slice as f32) + shift;
        let tone = color(sky, 0.06 * time + 0.166 * index as f32 + 0.04 * slice as f32);
        let pulse = unit_sine(0.7 * time + 0.6 * slice as f32);
        let shine = (-((along - highlight) / 0.2).powi(2)).exp();
        let ends = smooth(1.0 - (2.0 * along - 1.0).abs());
        let alpha = (0.24 + 0.36 * pulse) * (0.7 + 0.28 * breath) * (0.82 + 0.18 * shine) * ends * fade;
        let angle = (path(slice as f32 + 0.5) - path(slice as f32 - 0.5)).to_angle();
        sky.add(&element.wash, SkyShape::Curtain, (place, size, angle), tone, alpha);
        if slice % 4 == 0 {
            sky.add(
                &element.wash,
                SkyShape::Glow,
                (place, Vec2::new(1.0, 0.85) * 1.45 * size.y, 0.0),
                tone,
                0.22 * (breath - 0.58) * fade,
            );
        }
    }
    for _ in 0..3 {
        let slice = rng.roll(0.2, 0.8) * slices as f32;
        let size = Vec2::new(rng.roll(20.0, 34.0), rng.roll(85.0, 140.0)) * element.size;
        let alpha = 0.22 * unit_sine(TAU * time / rng.roll(12.0, 22.0) + rng.angle()).powi(2) * fade;
        sky.add(
            &element.wash,
            SkyShape::Beam,
            (path(slice) + shift, size, 0.0),
            color(sky, 0.06 * time + 0.166 * index as f32 + 0.04 * slice),
            alpha,
        );
    }
}
