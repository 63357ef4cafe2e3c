//! Keeps the costliest effects to the parts of a flat, lit picture that can show them.
//!
//! A software driver runs all of a shader's code for every sample, even the branches that no sample takes. The rest of the picture
//! is therefore left out, or drawn with a pipeline that lacks the effect.

use super::windows::{Grid, Redraw};
use crate::world::scene::Scene;
use crate::world::view::damage;

impl Redraw {
    /// Divides the windows of the light by the shadows of models, and narrows those of the beams.
    pub(super) fn confine_effects(&mut self, scene: &Scene) {
        let [pixels, samples, _] = Grid::all_of(scene);
        if let Some(shadows) = damage::shadows_of_models(scene) {
            [self.light, self.light_without_models] = samples.divide(&self.light, &shadows);
        }
        let beams = damage::beams(scene);
        let blur = damage::blur_reach(scene);
        self.beam_pixels = self.shaded_pixels.within(pixels.bounds(beams.map(|area| area.grown(blur))));
        // The blend reads the samples round each of its pixels.
        self.beam_samples = samples.bounds(pixels.area_of(self.beam_pixels).map(|area| area.grown(blur)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixture::Fixture;
    use crate::model::id::Id;
    use crate::model::space::WorldPoint;
    use crate::render::redraw::Window;
    use crate::world::cache::map_cache::MapCache;
    use crate::world::compose::compose;
    use crate::world::scene::Options;
    use crate::world::view::camera::Camera;

    /// The tests in `src/tests/redrawing.rs` check that the picture stays the same.
    #[test]
    fn the_mill_s_shadow_and_the_lighthouse_s_beam_take_only_part_of_the_sample() {
        let mut fixture = Fixture::sample();
        (fixture.options, fixture.moment.hour) = (Options::default(), 23.0);
        let mill = &fixture.map().items.props[&Id(1)];
        let camera = Camera::at(WorldPoint::new(mill.x - 200.0, mill.y + 200.0), 1.0);
        let params = fixture.params(camera, [1280, 900]);
        let scene = compose(&mut MapCache::default(), &fixture.project, fixture.map(), &params);
        let mut redraw = Redraw::whole(&scene);
        redraw.confine_effects(&scene);
        let area = |windows: &[Window]| windows.iter().map(|own| own.size.element_product()).sum::<u32>();
        let whole = scene.samples.count.element_product();
        assert_eq!(area(&redraw.light) + area(&redraw.light_without_models), whole);
        for part in [area(&redraw.light), area(&[redraw.beam_samples])] {
            assert!((1..whole * 3 / 4).contains(&part), "{part} of {whole}");
        }
    }
}
