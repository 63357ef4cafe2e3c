//! A part that has been placed, and how its points and its art correspond.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::face::Face;
use crate::model::art::part::{Form, Part};
use crate::model::space::WorldRect;

/// Faces that would share a plane are kept this many pixels apart.
pub const GAP: f32 = 0.15;
/// A part that starts lower than this is in a walker's way, in pixels.
const HEADROOM: f32 = 12.0;

/// A part, placed in its shape's space.
#[derive(Clone, Debug)]
pub struct Solid<'a> {
    pub part: &'a Part,
    /// The west end of the bottom edge of the front, where the region's bottom left shows.
    pub corner: Vec3,
    /// The width, the height and the depth.
    pub size: Vec3,
    /// The rows of art for each pixel of depth.
    pub foreshortening: f32,
    /// How far the sides go on below `corner`.
    pub footing: f32,
    /// The index of the part that this one rests on.
    pub support: Option<usize>,
    /// The west and east walls under a roof.
    pub walls: [f32; 2],
    /// The point that a card turns about.
    pub pivot: Vec3,
    pub faces: Vec<Face>,
}

impl Solid<'_> {
    pub fn centre(&self) -> Vec3 {
        self.corner + self.size * Vec3::new(0.5, 0.5, -0.5)
    }

    /// The least and the greatest corner of the box round the part.
    pub fn bounds(&self) -> [Vec3; 2] {
        let points = || self.faces.iter().flat_map(|face| face.ring.iter().copied());
        let [low, high] = [Vec3::min, Vec3::max].map(|pick| points().fold(self.corner, pick));
        [low.with_z(low.z.min(self.corner.z - self.size.z)), high]
    }

    /// The ground on which the part stops walkers, if any.
    pub fn footprint(&self) -> Option<WorldRect> {
        let [low, high] = self.bounds();
        let form = self.part.form;
        let is_in_the_way = low.y < HEADROOM
            && !form.lies()
            && form != Form::Stairs
            && (form != Form::Crown || self.support.is_none());
        is_in_the_way.then(|| WorldRect { min: low.xz().into(), max: high.xz().into() })
    }

    /// The direction from the part to the viewer of its art.
    pub fn toward_viewer(&self) -> Vec3 {
        Vec3::new(0.0, self.foreshortening, 1.0)
    }

    /// The region's bottom left in the art.
    fn art_corner(&self) -> Vec2 {
        let [left, top, _, rows] = self.part.region;
        Vec2::new(left as f32, (top + rows) as f32)
    }

    /// Where a point of the part shows in the art.
    pub fn project(&self, point: Vec3) -> Vec2 {
        let step = point - self.corner;
        self.art_corner() + Vec2::new(step.x, self.foreshortening * step.z - step.y)
    }

    /// The place well inside the part's region that is nearest to where a point would show, if it were on the front.
    pub fn nearest_art(&self, point: Vec3) -> Vec2 {
        let region = self.part.pixels().in_world(Vec2::ONE);
        let inside = region.grown(-(region.size().min_element() / 2.0).min(2.0));
        self.project(point.with_z(self.corner.z)).clamp(inside.min.to_vec2(), inside.max.to_vec2())
    }

    /// The point of a face's plane that shows at a place in the art.
    pub fn unproject(&self, face: &Face, place: Vec2) -> Vec3 {
        let step = place - self.art_corner();
        let start = self.corner + Vec3::new(step.x, -step.y, 0.0);
        let toward = self.toward_viewer();
        start + toward * (face.ring[0] - start).dot(face.normal) / toward.dot(face.normal)
    }

    /// The point and the normal that show at a place in the art. Art beyond the form's outline stands on that outline.
    pub fn surface_at(&self, column: &FaceColumn, place: Vec2) -> (Vec3, Vec3) {
        let Some((face, inside)) = column.nearest(place.y) else { return (self.corner, Vec3::Z) };
        let face = &self.faces[face];
        let point =
            self.unproject(face, inside) + Vec3::new(place.x - inside.x, (inside.y - place.y).max(0.0), 0.0);
        (point, face.normal)
    }
}

/// The faces of a part that show in one column of its art.
pub struct FaceColumn {
    x: f32,
    /// Each face's index, with its top and its bottom in the art.
    spans: Vec<(usize, [f32; 2])>,
}

impl FaceColumn {
    /// A column beside the part counts as the part's outermost one.
    pub fn new(solid: &Solid, x: f32) -> Self {
        let [left, _, width, _] = solid.part.region.map(|side| side as f32);
        let x = x.clamp(left + 0.25, left + width - 0.25);
        let shown =
            solid.faces.iter().enumerate().filter(|(_, face)| face.normal.dot(solid.toward_viewer()) > 0.02);
        let spans = shown.filter_map(|(index, face)| {
            let corners = face.ring.iter().map(|point| solid.project(*point));
            let crossings =
                corners.clone().zip(corners.cycle().skip(1)).filter(|(a, b)| (a.x <= x) != (b.x <= x));
            let rows = crossings.map(|(a, b)| [a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x); 2]);
            Some((index, rows.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?))
        });
        Self { x, spans: spans.collect() }
    }

    /// The face that shows at a row, or else the nearest, with the nearest place in the art that is on it.
    pub fn nearest(&self, y: f32) -> Option<(usize, Vec2)> {
        let places = self
            .spans
            .iter()
            .rev()
            .map(|(face, [top, bottom])| (*face, Vec2::new(self.x, y.clamp(*top, *bottom))));
        places.min_by(|a, b| (a.1.y - y).abs().total_cmp(&(b.1.y - y).abs()))
    }

    /// Whether the part's outline reaches to within a pixel of a row.
    pub fn covers(&self, y: f32) -> bool {
        self.spans.iter().any(|(_, [top, bottom])| (top - 1.0..=bottom + 1.0).contains(&y))
    }
}
