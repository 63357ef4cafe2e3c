//! The rectangles of pixels, samples and probes that a frame's passes run over.

use glam::{DVec2, IVec2, UVec2, Vec2};

use crate::model::space::{CellRect, WorldPoint, WorldRect};
use crate::render::gpu::layouts::constants::WORKGROUP_SIDE;
use crate::world::scene::Scene;
use crate::world::view::cover;

/// A rectangle of pixels, samples or probes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Window {
    pub corner: UVec2,
    pub size: UVec2,
    /// The place of its corner in [`Redraw::corners`].
    pub slot: u32,
}

/// The top left `size` texels of a target, to be moved before the frame is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Scroll {
    pub target: &'static str,
    pub size: UVec2,
    pub shift: IVec2,
}

/// The rectangles that a frame's passes run over.
#[derive(Debug, Default)]
pub struct Redraw {
    /// Whether the targets keep the last frame outside these.
    pub is_partial: bool,
    pub scrolls: Vec<Scroll>,
    /// The pixels whose albedo and G-buffer are drawn.
    pub art: Vec<Window>,
    pub probes: Vec<Window>,
    /// The samples whose light is computed: those that the shadow of a model may fall on, and the rest.
    pub light: Vec<Window>,
    pub light_without_models: Vec<Window>,
    /// The samples whose shafts and glow are computed.
    pub air: Window,
    /// Where the picture is shaded, and things are blended over it.
    pub shaded_pixels: Window,
    pub shaded_samples: Window,
    /// The samples whose beams are computed, and the pixels that those are blended over.
    pub beam_samples: Window,
    pub beam_pixels: Window,
    /// The windows' corners after the first slot's, which is zero in every frame.
    pub corners: Vec<UVec2>,
}

impl Window {
    pub(super) fn bounding(windows: &[Self]) -> Self {
        let corner = windows.iter().map(|own| own.corner).reduce(UVec2::min).unwrap_or_default();
        let end = windows.iter().map(|own| own.corner + own.size).fold(corner, UVec2::max);
        Self { corner, size: end - corner, slot: 0 }
    }

    /// The part of this window that is in another.
    pub(super) fn within(self, other: Self) -> Self {
        let corner = self.corner.max(other.corner);
        let end = (self.corner + self.size).min(other.corner + other.size);
        Self { corner, size: end.saturating_sub(corner), slot: 0 }
    }

    fn texels(self) -> WorldRect {
        WorldRect::new(self.corner.as_vec2().into(), self.size.as_vec2())
    }
}

impl Redraw {
    pub fn whole(scene: &Scene) -> Self {
        let [pixels, samples, probes] = Grid::all_of(scene).map(|grid| grid.whole());
        Self {
            art: vec![pixels],
            probes: vec![probes],
            light: vec![samples],
            air: samples,
            shaded_pixels: pixels,
            shaded_samples: samples,
            beam_samples: samples,
            beam_pixels: pixels,
            ..Self::default()
        }
    }

    /// The fraction of the picture whose light is computed.
    pub fn share_of(&self, scene: &Scene) -> f32 {
        let area = |size: UVec2| size.as_vec2().element_product();
        self.light.iter().chain(&self.light_without_models).map(|own| area(own.size)).sum::<f32>()
            / area(scene.samples.count)
    }

    /// Gives each window a slot.
    pub(super) fn numbered(mut self) -> Self {
        let lists = [&mut self.art, &mut self.probes, &mut self.light, &mut self.light_without_models];
        let single =
            [&mut self.air, &mut self.shaded_pixels, &mut self.shaded_samples, &mut self.beam_samples];
        for window in lists.into_iter().flatten().chain(single) {
            self.corners.push(window.corner);
            window.slot = self.corners.len() as u32;
        }
        self
    }
}

/// How the texels of a target lie over the flat view.
pub(super) struct Grid {
    /// The first texel's corner and a texel's side, in world pixels.
    corner: DVec2,
    side: f64,
    pub count: UVec2,
}

impl Grid {
    /// The grids of a scene's pixels, samples and probes.
    pub fn all_of(scene: &Scene) -> [Self; 3] {
        let (projection, samples, probes) = (&scene.projection, &scene.samples, &scene.lights.probes);
        let origin = projection.origin.to_vec2().as_dvec2();
        let pixel = projection.camera.scale.recip();
        let first = origin - projection.flat_pixel(projection.origin).as_dvec2() * pixel;
        [
            Self { corner: first, side: pixel, count: projection.size },
            Self {
                corner: first + samples.corner.as_dvec2() * pixel,
                side: f64::from(samples.side) * pixel,
                count: samples.count,
            },
            // A probe stands at each corner of its grid.
            Self {
                corner: origin + probes.corner.as_dvec2(),
                side: probes.side.into(),
                count: probes.count + 1,
            },
        ]
    }

    pub fn whole(&self) -> Window {
        Window { size: self.count, ..Window::default() }
    }

    /// How far the texels of an earlier grid must move to be this one's, if the two line up.
    pub fn shift_from(&self, old: &Self) -> Option<IVec2> {
        /// The fraction of a texel by which rounding can set two grids apart.
        const ROUNDING: f64 = 1e-3;
        let shift = (old.corner - self.corner) / self.side;
        (self.side == old.side && shift.abs_diff_eq(shift.round(), ROUNDING))
            .then(|| shift.round().as_ivec2())
    }

    /// The least and the greatest corner of the texels that an earlier grid also had, without `edge` texels at each end.
    pub fn kept_from(&self, old: &Self, edge: IVec2) -> [IVec2; 2] {
        let Some(shift) = self.shift_from(old) else { return [IVec2::ZERO; 2] };

        [shift.max(IVec2::ZERO) + edge, (shift + old.count.as_ivec2()).min(self.count.as_ivec2()) - edge]
    }

    /// Windows that cover some areas of the flat view, and everything outside the texels that are kept.
    pub fn windows(&self, areas: &[WorldRect], kept: [IVec2; 2]) -> Vec<Window> {
        let [min, max] = kept.map(|corner| corner.as_vec2().into());
        let whole = WorldRect::new(WorldPoint::default(), self.count.as_vec2());
        let exposed = cover::around(whole, WorldRect { min, max });
        self.covering(areas.iter().map(|area| self.in_texels(*area)).chain(exposed))
    }

    /// One window that covers an area, or an empty one.
    pub fn bounds(&self, area: Option<WorldRect>) -> Window {
        Window::bounding(&self.covering(area.map(|area| self.in_texels(area))))
    }

    /// What a window covers in the flat view, unless it is empty.
    pub fn area_of(&self, window: Window) -> Option<WorldRect> {
        let corner = (self.corner + window.corner.as_dvec2() * self.side).as_vec2();
        (window.size.min_element() > 0)
            .then(|| WorldRect::new(corner.into(), window.size.as_vec2() * self.side as f32))
    }

    /// Divides windows into the parts that some areas of the flat view touch, and the rest.
    pub fn divide(&self, windows: &[Window], areas: &[WorldRect]) -> [Vec<Window>; 2] {
        /// The areas are rounded out to squares of this many workgroups, so that there are few dispatches.
        const SQUARE: f32 = 2.0;
        let square = Vec2::splat(SQUARE * WORKGROUP_SIDE as f32);
        let touched =
            areas.iter().map(|area| workgroups_of(self.in_texels(*area).cells(square).in_world(square)));
        let own =
            windows.iter().filter(|own| own.size.min_element() > 0).map(|own| workgroups_of(own.texels()));
        cover::divided(own, touched, self.workgroups()).map(|parts| self.windows_of(parts))
    }

    fn in_texels(&self, area: WorldRect) -> WorldRect {
        let [min, max] = [area.min, area.max]
            .map(|point| ((point.to_vec2().as_dvec2() - self.corner) / self.side).as_vec2().into());
        WorldRect { min, max }
    }

    /// The whole workgroups that rectangles of texels touch.
    fn covering(&self, texels: impl IntoIterator<Item = WorldRect>) -> Vec<Window> {
        self.windows_of(cover::disjoint(texels.into_iter().map(workgroups_of), self.workgroups()))
    }

    fn workgroups(&self) -> CellRect {
        let count = self.count.map(|side| side.div_ceil(WORKGROUP_SIDE));
        CellRect::new(0, 0, count.x, count.y)
    }

    fn windows_of(&self, workgroups: Vec<CellRect>) -> Vec<Window> {
        let windows = workgroups.into_iter().map(|own| {
            let corner = UVec2::new(own.x as u32, own.y as u32) * WORKGROUP_SIDE;
            let size = (UVec2::new(own.width, own.height) * WORKGROUP_SIDE).min(self.count - corner);
            Window { corner, size, slot: 0 }
        });
        windows.collect()
    }
}

fn workgroups_of(texels: WorldRect) -> CellRect {
    texels.cells(Vec2::splat(WORKGROUP_SIDE as f32))
}
