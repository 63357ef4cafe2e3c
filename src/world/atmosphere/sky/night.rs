//! The night's bands, stars and shooting stars.

use glam::{Vec2, Vec3};

use super::aurora;
use super::builder::{SkyBuilder, count, square, unit_sine};
use super::quad::SkyShape;
use crate::world::seeded_rng::SeededRng;

pub fn bands(sky: &mut SkyBuilder) {
    let night = sky.environment.night;
    let wash = &sky.atmosphere.elements.night_bands;
    let time = sky.moment.seconds as f32;
    if night < 0.2 {
        return;
    }
    let band = |middle: f32, height: f32| {
        (sky.size * Vec2::new(0.5, middle), sky.size * Vec2::new(1.0, height), 0.0)
    };
    let bottom = band(0.94, 0.12);
    let top = band(0.02, 0.04);
    sky.add(wash, SkyShape::Solid, bottom, [0.08, 0.12, 0.25], 0.025 * night);
    let color = if sky.environment.aurora > 0.01 {
        0.35 * aurora::palette(sky.atmosphere, 0.02 * time)
    } else {
        Vec3::new(0.15, 0.3, 0.25)
    };
    let shimmer = 0.01 * night * unit_sine(0.25 * time);
    sky.add(wash, SkyShape::Solid, top, color, if shimmer > 0.003 { shimmer } else { 0.0 });
}

pub fn stars(sky: &mut SkyBuilder) {
    /// The stars' colours, each with its cumulative probability.
    const TINTS: [(f32, [f32; 3]); 5] = [
        (0.45, [1.0; 3]),
        (0.65, [0.88, 0.92, 1.0]),
        (0.8, [1.0, 1.0, 0.92]),
        (0.92, [1.0, 0.94, 0.8]),
        (1.0, [1.0, 0.88, 0.75]),
    ];
    /// No star's halo is wider than this many units, at the usual size.
    const WIDEST: f32 = 14.0;
    let stars = &sky.atmosphere.elements.stars;
    let night = sky.environment.night;
    let field = sky.size * Vec2::new(3.0, 2.0);
    let time = sky.time(stars);
    for index in (0..count(stars, 1800)).take_while(|_| night > 0.01) {
        let mut rng = SeededRng::new(4, index);
        let base = if rng.roll(0.0, 1.0) < 0.03 { rng.roll(0.8, 1.0) } else { rng.roll(0.1, 1.0).powi(2) };
        if base < 0.8 * (1.0 - 0.7 * night) {
            continue;
        }
        let place = sky.wrapped(field * Vec2::new(rng.roll(0.0, 1.0), rng.roll(0.0, 1.0)), field);
        if !sky.may_show(place, WIDEST * stars.size.abs()) {
            continue;
        }
        let pace = rng.roll(1.0, 4.0);
        let depth = rng.roll(0.2, 0.9);
        let kind = rng.roll(0.0, 1.0);
        let [first, second, slow] = [1.2, 2.7, 0.5].map(|rate| (rate * pace * time + rng.angle()).sin());
        let light =
            0.35 * night * base * (0.4 + 0.35 * first + 0.15 * slow + 0.25 * (first * second).max(0.0));
        let tint = TINTS.iter().find(|(share, _)| kind <= *share).map_or([1.0; 3], |(_, tint)| *tint);
        sky.add(
            &stars.wash,
            SkyShape::Star,
            square(place, (1.5 + 3.0 * depth) * (0.5 + 0.5 * light) * stars.size),
            tint,
            0.7 * light,
        );
        if first * second > 0.3 {
            sky.add(
                &stars.wash,
                SkyShape::Halo,
                square(place, (6.0 + 8.0 * depth) * stars.size),
                tint,
                0.1 * (light - 0.25),
            );
        }
    }
}

pub fn shooting_stars(sky: &mut SkyBuilder) {
    const USUAL_INTERVAL: f64 = 4.0;
    const LONGEST_LIFE: f64 = 0.95;
    let meteors = &sky.atmosphere.elements.shooting_stars;
    let night = sky.environment.night;
    let rate = (sky.environment.meteors * meteors.amount).min(96.0);
    if night <= 0.3 || rate <= 0.0 {
        return;
    }
    // A meteor shower has faster, longer and brighter shooting stars.
    let (pace, life, length, width, alpha) = if rate > 2.0 {
        (1.4, [0.55, 0.95], [110.0, 180.0], 6.0, [0.65, 1.0])
    } else {
        (1.0, [0.3, 0.7], [50.0, 120.0], 3.0, [0.3, 0.65])
    };
    let now = sky.moment.seconds * f64::from(meteors.speed);
    let interval = USUAL_INTERVAL / f64::from(rate);
    for turn in ((now - LONGEST_LIFE) / interval).floor() as i64 - 1..=(now / interval).floor() as i64 {
        let mut rng = SeededRng::new(5, turn);
        let age = (now - (turn as f64 + f64::from(rng.roll(0.0, 0.6))) * interval) as f32;
        let life = rng.roll(life[0], life[1]);
        let direction = Vec2::from_angle(std::f32::consts::PI - rng.roll(0.4, 1.1));
        let head = sky.size * Vec2::new(rng.roll(0.45, 1.3), rng.roll(-0.3, 0.2))
            + direction * rng.roll(350.0, 600.0) * pace * age * 0.6;
        let size = Vec2::new(rng.roll(length[0], length[1]), width) * meteors.size;
        let fade = (age / 0.08).min((life - age) / 0.12).min(1.0);
        sky.add(
            &meteors.wash,
            SkyShape::Streak,
            (head - direction * size.x / 2.0, size, (-direction).to_angle()),
            Vec3::ONE,
            rng.roll(alpha[0], alpha[1]) * night * fade,
        );
    }
}
