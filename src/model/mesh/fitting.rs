//! Chooses the first settings for a model.

use glam::Vec3;

use super::geometry::Mesh;
use super::look::{ModelLook, SCALE_RANGE};

impl ModelLook {
    /// The settings for a model that has just been chosen. It stands on the ground, has a usable size, and plays the clip
    /// that seems to be its idle one.
    pub fn fitted(file: &str, mesh: &Mesh) -> Self {
        /// A model whose longest side is outside this range of metres was probably made in another unit.
        const LIKELY: std::ops::Range<f32> = 0.25..24.0;
        const USUAL_SIDE: f32 = 2.0;
        let (bounds, side) = (mesh.bounds, mesh.longest_side());
        let is_over_origin = bounds.footprint().distance_to(Default::default()) == 0.0;
        let foot = if is_over_origin { Vec3::ZERO } else { bounds.centre() };
        let digits = 10_f32.powf(2.0 - (USUAL_SIDE / side).log10().floor());
        let names = || mesh.rig.clips.iter().map(|clip| &clip.name);
        let like = |word: &str| {
            names().filter(|name| name.to_lowercase().contains(word)).min_by_key(|name| name.len())
        };
        let walk = like("walk").or(like("run"));
        Self {
            file: file.into(),
            scale: if LIKELY.contains(&side) {
                1.0
            } else {
                ((USUAL_SIDE / side * digits).round() / digits).clamp(SCALE_RANGE.0, SCALE_RANGE.1)
            },
            pivot: ((foot.with_y(bounds.min.y) * 1e3).round() / 1e3 + 0.0).into(),
            clip: like("idle").or(names().next()).cloned().unwrap_or_default(),
            second_clip: walk.cloned().unwrap_or_default(),
            ..Self::default()
        }
    }
}
