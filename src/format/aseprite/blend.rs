//! Aseprite's blend modes. They are those of the W3C's compositing specification, with addition, subtraction and
//! division, in 8-bit arithmetic.

use aseprite::BlendMode;
use glam::{U8Vec3, Vec3};

/// The product of two fractions of 255, rounded.
pub fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

/// Lays one pixel over another. `opacity` runs to 255.
pub fn blend(mode: BlendMode, under: [u8; 4], over: [u8; 4], opacity: i32) -> [u8; 4] {
    let plain = normal(under, over, opacity);
    if mode == BlendMode::Normal || under[3] == 0 {
        return plain;
    }
    let [base, source] =
        [under, over].map(|[red, green, blue, _]| U8Vec3::new(red, green, blue).as_vec3() / 255.0);
    let color = (mix(mode, base, source) * 255.0).round().as_u8vec3();
    let mixed = normal(under, color.extend(over[3]).into(), opacity);
    // The mode counts for as much as there is beneath, and then again for as much as the two overlap.
    let overlap = multiply(under[3].into(), multiply(over[3].into(), opacity));
    [under[3].into(), overlap].into_iter().fold(plain, |so_far, share| {
        std::array::from_fn(|channel| {
            let from = i32::from(so_far[channel]);
            (from + multiply(i32::from(mixed[channel]) - from, share)) as u8
        })
    })
}

fn normal(under: [u8; 4], over: [u8; 4], opacity: i32) -> [u8; 4] {
    let [under, over] = [under, over].map(|color| color.map(i32::from));
    let cover = multiply(over[3], opacity);
    let alpha = cover + under[3] - multiply(under[3], cover);
    let channel = |index: usize| under[index] + (over[index] - under[index]) * cover / alpha.max(1);
    [channel(0), channel(1), channel(2), alpha].map(|level| level as u8)
}

fn mix(mode: BlendMode, base: Vec3, source: Vec3) -> Vec3 {
    match mode {
        BlendMode::Hue => with_luminosity(with_saturation(source, base), base),
        BlendMode::Saturation => with_luminosity(with_saturation(base, source), base),
        BlendMode::Color => with_luminosity(source, base),
        BlendMode::Luminosity => with_luminosity(base, source),
        _ => Vec3::from([0, 1, 2].map(|channel| mix_channel(mode, base[channel], source[channel]))),
    }
    .saturate()
}

fn mix_channel(mode: BlendMode, base: f32, source: f32) -> f32 {
    let divided = |top: f32, bottom: f32| if top == 0.0 { 0.0 } else { (top / bottom).min(1.0) };
    match mode {
        BlendMode::Multiply => base * source,
        BlendMode::Screen => base + source - base * source,
        BlendMode::Overlay => mix_channel(BlendMode::HardLight, source, base),
        BlendMode::Darken => base.min(source),
        BlendMode::Lighten => base.max(source),
        BlendMode::ColorDodge => divided(base, 1.0 - source),
        BlendMode::ColorBurn => 1.0 - divided(1.0 - base, source),
        BlendMode::HardLight if source <= 0.5 => 2.0 * base * source,
        BlendMode::HardLight => mix_channel(BlendMode::Screen, base, 2.0 * source - 1.0),
        BlendMode::SoftLight if source <= 0.5 => base - (1.0 - 2.0 * source) * base * (1.0 - base),
        BlendMode::SoftLight => {
            let lightest =
                if base <= 0.25 { ((16.0 * base - 12.0) * base + 4.0) * base } else { base.sqrt() };
            base + (2.0 * source - 1.0) * (lightest - base)
        }
        BlendMode::Difference => (base - source).abs(),
        BlendMode::Exclusion => base + source - 2.0 * base * source,
        BlendMode::Addition => base + source,
        BlendMode::Subtract => base - source,
        BlendMode::Divide => divided(base, source),
        _ => source,
    }
}

/// A colour with the saturation of `model`.
fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let saturation = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * saturation(model) / saturation(color).max(1e-6)
}

/// A colour with the luminosity of `model`, made greyer if that takes it out of range.
fn with_luminosity(color: Vec3, model: Vec3) -> Vec3 {
    const WEIGHTS: Vec3 = Vec3::new(0.3, 0.59, 0.11);
    let level = model.dot(WEIGHTS);
    let away = color - color.dot(WEIGHTS);
    let room = (level / (-away.min_element()).max(1e-6)).min((1.0 - level) / away.max_element().max(1e-6));
    level + away * room.min(1.0)
}
