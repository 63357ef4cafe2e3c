//! Works out where each part stands and how large it is.
//!
//! Top-down art is an oblique projection: a point shows one row higher for each pixel of height, and some fraction of a
//! row higher for each pixel of depth. Each part has its own fraction, so that its art fits whatever depth it is given.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::faces::{Face, FaceColumn, faces_of};
use crate::model::art::part::{Form, Part};
use crate::model::space::{CellPos, WorldRect};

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

/// Places all the parts of art that is `art_height` pixels tall.
pub fn place(parts: &[Part], art_height: u32) -> Vec<Solid<'_>> {
    let mut solids = Vec::with_capacity(parts.len());
    for part in parts {
        solids.push(Solid::new(part, art_height as f32, &solids));
    }
    solids
}

impl<'a> Solid<'a> {
    fn new(part: &'a Part, art_height: f32, earlier: &[Self]) -> Self {
        let [left, top, width, rows] = part.region.map(|side| side as f32);
        let foot = Vec2::new(left + width / 2.0, top + rows);
        let support = find_support(part, earlier);
        let under = support.map(|index| &earlier[index]);
        let (anchor, normal) = under
            .map_or((Vec3::new(foot.x, 0.0, foot.y - art_height), Vec3::Y), |under| {
                under.surface_at(&FaceColumn::new(under, foot.x), foot)
            });
        let is_on_wall = normal.y.abs() < 0.3;
        let is_against = is_on_wall
            && under
                .is_some_and(|under| under.part.form.is_closed() && under.part.region[1] < part.region[1]);
        let covered = under.filter(|under| is_on_wall && !is_against && under.part.form.is_closed());
        let (size, foreshortening) = dimensions(part, covered.map(|under| under.size.z));

        let is_centred = |form: Form| form.is_round() || form.turns() || form == Form::CrossedCards;
        let front = match under {
            Some(under) if is_centred(part.form) && (is_centred(under.part.form) || covered.is_some()) => {
                under.centre().z + size.z / 2.0
            }
            Some(under) if is_against && part.form != Form::FrontGable && under.part.form.is_closed() => {
                anchor.z + size.z + GAP
            }
            Some(_) if part.form == Form::FrontGable || !part.uses_eaves() => anchor.z + GAP,
            _ => anchor.z + part.eaves,
        };
        let [east, up, north] = part.offset;
        let corner = Vec3::new(left + east, anchor.y + up + part.footing, front - north);
        // A chimney goes down into the roof, so that it meets the slope on every side.
        let roof = under
            .filter(|under| under.part.form.is_roof() && matches!(part.form, Form::Box | Form::Cylinder));
        let walls = covered.map_or([corner.x, corner.x + width], |under| {
            [under.corner.x.max(corner.x), (under.corner.x + under.size.x).min(corner.x + width)]
        });
        let own_pivot = corner + Vec3::X * width / 2.0;
        let mut solid = Self {
            part,
            corner,
            size,
            foreshortening,
            footing: roof.map_or(0.0, |roof| corner.y - roof.corner.y).max(part.footing),
            support,
            walls,
            pivot: under
                .filter(|under| under.part.form.turns() && part.offset == [0.0; 3])
                .map_or(own_pivot, |under| under.pivot),
            faces: Vec::new(),
        };
        solid.faces = faces_of(&solid);
        solid
    }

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

impl Part {
    fn uses_eaves(&self) -> bool {
        self.form.is_roof() || self.form == Form::Slope
    }
}

/// The last part whose region is just below the middle of a part's bottom edge, or else one that ends on the same row.
fn find_support(part: &Part, earlier: &[Solid]) -> Option<usize> {
    let [left, top, width, rows] = part.region;
    let holds = |y| {
        move |under: &Solid| {
            !under.part.form.lies() && under.part.pixels().contains(CellPos::new(left + width / 2, y))
        }
    };
    let covers =
        |under: &Solid| FaceColumn::new(under, left as f32 + width as f32 / 2.0).covers((top + rows) as f32);
    let found = earlier.iter().rposition(|under| holds(top + rows)(under) && covers(under));
    let found =
        found.or_else(|| [0, 1].into_iter().find_map(|up| earlier.iter().rposition(holds(top + rows - up))));
    found.filter(|_| part.form != Form::Shadow)
}

/// A part's size and foreshortening. `covered` is the depth of the part that it is set on top of.
fn dimensions(part: &Part, covered: Option<f32>) -> (Vec3, f32) {
    use Form::*;
    let [.., width, rows] = part.region.map(|side| side as f32);
    let given = |value: f32| Some(value).filter(|value| *value > 0.0);
    let given_height = given(part.height).map(|height| height.min(rows));
    let depth = match part.form {
        Card | Crown | CrossedCards => 0.0,
        Decal | Shadow => rows,
        Wall => part.depth,
        Cylinder | ConeRoof => given(part.depth).unwrap_or(width),
        form => {
            let overhang = if form == FrontGable || !part.uses_eaves() { 0.0 } else { 2.0 * part.eaves };
            let shown = given_height.and_then(|height| given(rows - height));
            let usual = match form {
                Box => shown.unwrap_or(width.min(16.0)),
                GableRoof | HipRoof => 1.5 * rows,
                FlatRoof => rows,
                _ => shown.unwrap_or(0.7 * rows),
            };
            given(part.depth).or(covered.map(|depth| depth + overhang)).unwrap_or(usual)
        }
    };
    // The depth that the art shows. A ridge or a point hides what is behind it.
    let run = if matches!(part.form, GableRoof | HipRoof | ConeRoof) { depth / 2.0 } else { depth };
    let height = match part.form {
        Card | Crown | CrossedCards => rows,
        Wall => return (Vec3::new(width, rows, depth), f32::from(part.slant != 0.0)),
        Decal | Shadow => 0.0,
        Box | Cylinder => given_height.unwrap_or(rows),
        FlatRoof => given_height.unwrap_or((rows / 4.0).min(3.0)),
        Stairs => given_height.unwrap_or(rows / 2.0),
        FrontGable => given_height.unwrap_or((0.4 * width).min(rows)),
        // At this height, the slope is as long as its art.
        _ => given_height.unwrap_or((rows * rows - run * run).max(0.0).sqrt().clamp(0.4 * rows, 0.95 * rows)),
    };
    (Vec3::new(width, height, depth), if run > 0.0 { (rows - height) / run } else { 0.0 })
}
