//! Decides how much of a frame must be drawn again, by comparing its scene with the last one.
//!
//! The intermediate targets keep the last frame. While the moment, the scale and the settings stay the same, as they do while a
//! designer paints or pans with the clock paused, the passes run only where something can have changed. `changes` compares two
//! scenes, `windows` holds the rectangles that the passes are given, and `effects` divides those by what they can show.

mod changes;
mod effects;
mod windows;

use glam::{IVec2, UVec2, Vec2};

use self::windows::Grid;
pub use self::windows::{Redraw, Scroll, Window};
use crate::model::atmosphere::Look;
use crate::render::resources::targets::TargetPool;
use crate::world::art::sprite_registry::Revision;
use crate::world::scene::Scene;
use crate::world::view::damage::Damage;

/// More rectangles of art than this are drawn as one, because each of them is a draw of all the quads.
const MOST_ART_WINDOWS: usize = 6;

/// The light of a sample can depend on the picture's edge if it is within this many samples of it.
const EDGE_SAMPLES: i32 = 4;

/// The last frame, if it was of a kind that can be drawn again in part.
#[derive(Default)]
pub struct LastFrame(Option<(Scene, Revision)>);

impl LastFrame {
    /// Replaces the last frame with a scene whose art is at `revision`, and returns what must be drawn of it. With
    /// `is_whole`, that is all of it.
    pub fn replace(
        &mut self,
        scene: &Scene,
        revision: Revision,
        targets: &TargetPool,
        is_whole: bool,
    ) -> Redraw {
        let last = self.exchange(scene, revision, targets).filter(|_| !is_whole);
        let mut redraw =
            last.and_then(|last| redraw_after(&last, scene)).unwrap_or_else(|| Redraw::whole(scene));
        if scene.is_lit() && !scene.is_3d() {
            redraw.confine_effects(scene);
        }
        redraw.numbered()
    }

    /// Keeps `scene`, and returns the last one if the targets hold much of what `scene` needs.
    fn exchange(&mut self, scene: &Scene, revision: Revision, targets: &TargetPool) -> Option<Scene> {
        let size = scene.projection.size;
        // A frame of another size has targets of its own, and only a lit one writes to the probes that all sizes share.
        if !scene.is_lit() && self.0.as_ref().is_some_and(|(last, _)| last.projection.size != size) {
            return None;
        }
        self.0.take_if(|_| !targets.has_size(size));
        // The depth of field blurs the whole scene in place.
        let is_kept = scene.look == Look::Lit
            && scene.debug.is_none()
            && !scene.is_3d()
            && scene.blur_radii() == Vec2::ZERO;
        let last = std::mem::replace(&mut self.0, is_kept.then(|| (scene.clone(), revision)));
        let last = last.filter(|(last, own)| {
            is_kept
                && *own == revision
                && last.seconds == scene.seconds
                && changes::light_settings(last) == changes::light_settings(scene)
        });
        last.map(|(last, _)| last)
    }
}

/// What to draw of `scene` while the targets hold `last`, unless it is everything.
fn redraw_after(last: &Scene, scene: &Scene) -> Option<Redraw> {
    let [pixels, samples, probes] = Grid::all_of(scene);
    let [old_pixels, old_samples, old_probes] = Grid::all_of(last);
    let shift = pixels.shift_from(&old_pixels)?;
    if (shift.abs().as_uvec2() * 2).cmpgt(pixels.count).any() {
        return None;
    }
    let damage = Damage::new(scene, &changes::between(last, scene));
    let mut redraw = Redraw { is_partial: true, ..Redraw::default() };
    // The edges matter along the axes on which the pixels moved, even if the coarser samples did not.
    let moved = shift.signum().abs();
    // A model's outline depends on the pixels of the art beside it.
    let art_edge = if scene.has_mesh_layer() { 2 * scene.art_grid().side.ceil() as i32 } else { 0 };
    redraw.art = pixels.windows(&damage.art, pixels.kept_from(&old_pixels, art_edge * moved));
    redraw.light = samples.windows(&damage.light, samples.kept_from(&old_samples, EDGE_SAMPLES * moved));
    redraw.probes = probes.windows(&damage.probes, probes.kept_from(&old_probes, IVec2::ZERO));
    if redraw.art.len() > MOST_ART_WINDOWS {
        redraw.art = vec![Window::bounding(&redraw.art)];
    }

    let mut scroll = |target, grid: &Grid, old: &Grid, texels: UVec2| {
        if let Some(shift) = grid.shift_from(old).filter(|shift| *shift != IVec2::ZERO) {
            redraw.scrolls.push(Scroll {
                target,
                size: old.count * texels,
                shift: shift * texels.as_ivec2(),
            });
        }
    };
    for target in ["albedo", "positions", "details"] {
        scroll(target, &pixels, &old_pixels, UVec2::ONE);
    }
    scroll("light", &samples, &old_samples, UVec2::ONE);
    scroll("probes", &probes, &old_probes, UVec2::new(2, 1));

    // Reflections, fog and the sky depend on the view, and are cheap beside the light.
    let keeps_shading = changes::shading_settings(last) == changes::shading_settings(scene);
    let bounds = |grid: &Grid, area| if keeps_shading { grid.bounds(area) } else { grid.whole() };
    redraw.air = bounds(&samples, damage.lit);
    redraw.shaded_samples = bounds(&samples, damage.shaded);
    redraw.shaded_pixels = bounds(&pixels, damage.shaded);
    Some(redraw)
}
