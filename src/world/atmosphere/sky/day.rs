//! Dawn washes, dew, the rays of the sun and the moon, and cloud shadows.

use glam::{Vec2, Vec3};

use super::builder::{SkyBuilder, count, square};
use super::quad::{SkyQuad, SkyShape};
use crate::model::atmosphere::sky::Element;
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::atmosphere::calendar;
use crate::world::seeded_rng::SeededRng;

pub fn dawn_washes(sky: &mut SkyBuilder) {
    let dawn = sky.atmosphere.heavens.dawn.at(sky.moment.hour);
    let long = sky.size.max_element();
    let height = sky.size.y;
    // Each wash has a side, the y of its centre, a colour and an alpha.
    let washes = [
        (2.0, -0.2 * long, [0.6, 0.4, 0.7], 0.10),
        (2.0, 0.5 * height, [1.0, 0.65, 0.6], 0.06),
        (2.5, height + 0.5 * long, [1.0, 0.6, 0.4], 0.15),
        (2.5, 0.3 * height, [1.0, 0.7, 0.55], 0.08),
    ];
    for (side, y, color, alpha) in washes.into_iter().filter(|_| dawn > 0.01) {
        sky.add(
            &sky.atmosphere.elements.dawn_washes,
            SkyShape::Glow,
            square(Vec2::new(sky.size.x / 2.0, y), side * long),
            color,
            alpha * dawn,
        );
    }
}

pub fn dew(sky: &mut SkyBuilder) {
    const PEAK_AND_END: (f32, f32) = (0.1, 0.25);
    let dew = &sky.atmosphere.elements.dew;
    let Some(arc) = calendar::arc(sky.atmosphere.heavens.sun, sky.moment.hour) else { return };
    let ramp = (arc / PEAK_AND_END.0).min((PEAK_AND_END.1 - arc) / (PEAK_AND_END.1 - PEAK_AND_END.0));
    for index in 0..count(dew, 4) {
        let mut rng = SeededRng::new(1, index);
        let place = sky.size * Vec2::new(rng.roll(0.0, 1.0), rng.roll(0.55, 1.0));
        let glint = (2.0 * (rng.roll(1.5, 5.0) * sky.time(dew) + rng.angle()).sin() - 1.0).max(0.0);
        let light = 0.8 * rng.roll(0.4, 1.0) * ramp * glint * glint;
        if light >= 0.08 {
            sky.add(
                &dew.wash,
                SkyShape::Star,
                square(place, (2.0 + 3.0 * light) * dew.size),
                [1.0, 0.92, 0.65],
                light,
            );
        }
    }
}

/// The rays of the sun or of the moon. Each pair of numbers is a range.
struct RayFan<'a> {
    element: &'a Element,
    arc: f32,
    color: Vec3,
    alpha: [f32; 2],
    /// The angle to the outermost ray, in degrees.
    spread: f32,
    width: [f32; 2],
    /// The length of a ray, as a fraction of the sheet's height.
    length: [f32; 2],
    cycle: [f32; 2],
    stagger: f32,
    /// The width, length and alpha of the fainter copy round each ray, as multiples of the ray's.
    outer: [f32; 3],
}

pub fn rays(sky: &mut SkyBuilder) {
    let heavens = &sky.atmosphere.heavens;
    let elements = &sky.atmosphere.elements;
    let hour = sky.moment.hour;
    if let Some(arc) = calendar::arc(heavens.sun, hour) {
        let color = if arc < 0.15 {
            Vec3::new(1.0, 0.75, 0.45)
        } else {
            calendar::sun_color(heavens, arc) * Vec3::new(1.0, 0.97, 0.92)
        };
        let alpha = [0.5, 1.0].map(|share| share * 0.006 * (1.0 - 0.4 * (arc - 0.5).abs()));
        fan(
            sky,
            &RayFan {
                element: &elements.sun_rays,
                arc,
                color,
                alpha,
                spread: 40.0,
                width: [106.0, 146.0],
                length: [0.68, 0.86],
                cycle: [15.0, 37.0],
                stagger: 4.0,
                outer: [2.0, 0.9, 0.4],
            },
        );
    }
    if let Some(arc) = calendar::arc(heavens.moon, hour).filter(|_| sky.environment.night > 0.3) {
        let alpha = [0.4, 0.8].map(|share| share * 0.004 * calendar::moon_fullness(sky.moment.day).max(0.3));
        let color = Vec3::new(0.75, 0.85, 1.0);
        fan(
            sky,
            &RayFan {
                element: &elements.moon_rays,
                arc,
                color,
                alpha,
                spread: 20.0,
                width: [99.0, 120.0],
                length: [0.485, 0.665],
                cycle: [20.0, 42.0],
                stagger: 6.0,
                outer: [1.8, 0.85, 0.5],
            },
        );
    }
}

fn fan(sky: &mut SkyBuilder, fan: &RayFan) {
    const FAINTEST: f32 = 0.002;
    let element = fan.element;
    let arc = fan.arc;
    let field = 3.0 * sky.size.x;
    let world_x = field * ((sky.camera.x / field).floor() + 0.5 - arc);
    let source =
        Vec2::new(world_x - sky.camera.x + sky.size.x / 2.0, 20.0 - 40.0 * (1.0 - (2.0 * arc - 1.0).powi(2)));
    let rays = count(element, 3);
    for index in 0..rays {
        let mut rng = SeededRng::new(2, index);
        let side = if rays > 1 { index as f32 / (rays - 1) as f32 * 2.0 - 1.0 } else { 0.0 };
        let angle = (side * fan.spread + rng.roll(-3.0, 3.0)).to_radians();
        let size = Vec2::new(
            rng.roll(fan.width[0], fan.width[1]),
            rng.roll(fan.length[0], fan.length[1]) * sky.size.y,
        ) * element.size;
        // Each cycle eases in for a fifth of its time, holds for a half, and eases out. The first cycle starts in
        // the hold.
        let along = ((sky.time(element) + fan.stagger * index as f32) / rng.roll(fan.cycle[0], fan.cycle[1])
            + 0.2)
            .fract();
        let held = (along / 0.2).min(1.0).powi(2) * (1.0 - ((along - 0.7) / 0.3).max(0.0).powi(2));
        let alpha = rng.roll(fan.alpha[0], fan.alpha[1])
            * held
            * sky.environment.rays
            * (arc.min(1.0 - arc) / 0.1).min(1.0);
        for [wide, long, faint] in
            [fan.outer, [1.0; 3]].into_iter().filter(|_| alpha * element.wash.strength >= FAINTEST)
        {
            let size = size * Vec2::new(wide, long);
            let centre = source
                + Vec2::X * side * 0.175 * sky.size.x
                + Vec2::from_angle(-angle).rotate(Vec2::Y) * size.y / 2.0;
            sky.add(&element.wash, SkyShape::Ray, (centre, size, -angle), fan.color, alpha * faint);
        }
    }
}

pub fn cloud_shadows(sky: &mut SkyBuilder, ground: WorldRect, origin: WorldPoint) {
    const SPACING: f32 = 240.0;
    const SIDE: f32 = 320.0;
    const DRIFT_PX_A_SECOND: f64 = 6.0;
    const MOST: u64 = 4096;
    let clouds = &sky.atmosphere.elements.cloud_shadows;
    let cover = sky.environment.clouds * sky.atmosphere.elements.cloud_shadows.amount;
    let spacing = Vec2::splat(SPACING * clouds.size.max(0.25));
    let drift = sky.environment.waves.heading
        * (sky.moment.seconds * DRIFT_PX_A_SECOND * f64::from(clouds.speed)) as f32;
    let cells = ground.moved(-drift).grown(SIDE * clouds.size).cells(spacing);
    for cell in cells.cells().take_while(|_| cover > 0.0 && cells.area() <= MOST) {
        let mut rng = SeededRng::new(3, i64::from(cell.x) << 32 ^ i64::from(cell.y));
        // Each cloud thickens gradually as the cover passes its own threshold.
        let alpha = 0.4
            * (1.0 - sky.environment.night)
            * ((cover - rng.roll(0.0, 0.8)) * 5.0).clamp(0.0, 1.0)
            * clouds.wash.strength;
        let centre =
            cell.corner(spacing) + drift + spacing * Vec2::new(rng.roll(0.0, 1.0), rng.roll(0.0, 1.0))
                - origin;
        let size = Vec2::new(rng.roll(0.9, 1.4), rng.roll(0.6, 0.9)) * SIDE * clouds.size;
        if alpha > 0.0 {
            sky.quads.push(SkyQuad {
                centre,
                size,
                color: clouds.wash.tint.to_vec3(),
                alpha: alpha.min(1.0),
                angle: rng.roll(-0.5, 0.5),
                shape: SkyShape::Cloud,
            });
        }
    }
}
