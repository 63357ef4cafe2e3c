//! Works out where each part stands and how large it is.
//!
//! Top-down art is an oblique projection: a point shows one row higher for each pixel of height, and some fraction of a
//! row higher for each pixel of depth. Each part has its own fraction, so that its art fits whatever depth it is given.

use glam::{Vec2, Vec3};

use super::forms::faces_of;
use super::solid::{FaceColumn, GAP, Solid};
use crate::model::art::part::{Form, Part};
use crate::model::space::CellPos;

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
