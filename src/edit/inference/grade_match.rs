//! Finds the colour grade that makes a picture's tones and colours most like those of a reference picture.

use glam::Vec3;
use image::RgbaImage;

use crate::model::color::luma;

/// The levels of each channel that are compared, evenly spread through its histogram.
const QUANTILES: usize = 48;

/// A grade, and the saturation that follows it.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    pub lift: Vec3,
    pub gamma: Vec3,
    pub gain: Vec3,
    pub saturation: f32,
}

/// Returns `None` if either picture is wholly transparent.
pub fn fit(ungraded: &RgbaImage, reference: &RgbaImage) -> Option<Match> {
    let [own, wanted] = [ungraded, reference].map(samples);
    if own.is_empty() || wanted.is_empty() {
        return None;
    }
    let channels =
        [0, 1, 2].map(|channel| fit_channel(&quantiles(&own, channel), &quantiles(&wanted, channel)));
    let [lift, gamma, gain] = [0, 1, 2].map(|part| Vec3::from(channels.map(|channel| channel[part])));
    let graded = own.iter().map(|color| {
        let lifted = (color * gain + lift).max(Vec3::ZERO);
        Vec3::from([0, 1, 2].map(|channel| lifted[channel].powf(gamma[channel].recip())))
    });
    let saturation = mean_chroma(wanted.iter().copied()) / mean_chroma(graded).max(1e-3);
    Some(Match { lift, gamma, gain, saturation: saturation.clamp(0.0, 2.0) })
}

/// Some thousands of a picture's opaque colours, from all over it.
fn samples(picture: &RgbaImage) -> Vec<Vec3> {
    const A_SIDE: u32 = 160;
    let places = (0..A_SIDE * A_SIDE)
        .map(|step| (step % A_SIDE * picture.width() / A_SIDE, step / A_SIDE * picture.height() / A_SIDE));
    let opaque = places.filter_map(|(x, y)| picture.get_pixel_checked(x, y)).filter(|pixel| pixel[3] >= 128);
    opaque.map(|pixel| Vec3::from([0, 1, 2].map(|channel| f32::from(pixel[channel]) / 255.0))).collect()
}

fn quantiles(colors: &[Vec3], channel: usize) -> [f32; QUANTILES] {
    let mut levels: Vec<f32> = colors.iter().map(|color| color[channel]).collect();
    levels.sort_by(f32::total_cmp);
    std::array::from_fn(|step| levels[(2 * step + 1) * levels.len() / (2 * QUANTILES)])
}

fn mean_chroma(colors: impl ExactSizeIterator<Item = Vec3>) -> f32 {
    let count = colors.len() as f32;
    colors.map(|color| color.distance(Vec3::splat(luma(color)))).sum::<f32>() / count
}

/// The lift, gamma and gain that take one channel's levels nearest to another's. For each gamma that is tried, the other
/// two are a straight line by least squares.
fn fit_channel(own: &[f32; QUANTILES], wanted: &[f32; QUANTILES]) -> [f32; 3] {
    /// A gamma far from 1 must be this much better, because it crushes the levels that the pictures do not show.
    const GAMMA_COST: f32 = 0.004;
    let mean = |levels: &[f32; QUANTILES]| levels.iter().sum::<f32>() / QUANTILES as f32;
    let with_gamma = |gamma: f32| {
        let target = wanted.map(|level| level.powf(gamma));
        let (own_mean, target_mean) = (mean(own), mean(&target));
        let covariance: f32 = own.iter().zip(target).map(|(x, y)| (x - own_mean) * (y - target_mean)).sum();
        let variance: f32 = own.iter().map(|x| (x - own_mean).powi(2)).sum();
        let gain = ((covariance + 1e-4) / (variance + 1e-4)).clamp(0.2, 4.0);
        [(target_mean - gain * own_mean).clamp(-1.0, 1.0), gamma, gain]
    };
    let error = |[lift, gamma, gain]: &[f32; 3]| {
        let misses =
            own.iter().zip(wanted).map(|(x, y)| ((x * gain + lift).max(0.0).powf(gamma.recip()) - y).powi(2));
        misses.sum::<f32>() + GAMMA_COST * gamma.ln().powi(2)
    };
    let fits = (-32..=32).map(|step| with_gamma((step as f32 / 32.0).exp2()));
    fits.min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or([0.0, 1.0, 1.0])
}
