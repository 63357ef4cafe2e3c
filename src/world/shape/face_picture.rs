//! Chooses the pixel of the art for each texel of each face.

use glam::{IVec2, UVec2, Vec2, Vec3};

use super::art::ArtFrame;
use super::face::{Face, Skin};
use super::ownership::Ownership;
use super::solid::Solid;
use super::swatch::Swatch;
use crate::model::art::part::{Form, Region};
use crate::model::limits;

/// Where a face's picture lies.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The picture's top left, and its top and left edges, in the shape's space.
    pub frame: [Vec3; 3],
    pub size: UVec2,
    /// The picture's top left in the art, if the art is projected onto the face.
    pub art_corner: Option<IVec2>,
}

impl Layout {
    pub fn new(solid: &Solid, face: &Face) -> Self {
        let is_painted = face.is_painted(solid) && !solid.part.faces.contains_key(&face.side);
        let [least, most] = if is_painted {
            let places = || face.ring.iter().map(|point| solid.project(*point));
            let [least, most] = [Vec2::min, Vec2::max].map(|pick| places().reduce(pick).unwrap_or_default());
            [(least + 0.2).floor(), most - 0.2]
        } else {
            face.extent()
        };
        let size = (most - least - 0.01).ceil().max(Vec2::ONE);
        let point = |place: Vec2| if is_painted { solid.unproject(face, place) } else { face.point(place) };
        let corner = point(least);
        Self {
            frame: [corner, point(least + size * Vec2::X) - corner, point(least + size * Vec2::Y) - corner],
            size: size.as_uvec2().min(UVec2::splat(limits::SHAPE_SIDE)),
            art_corner: is_painted.then(|| least.as_ivec2()),
        }
    }

    /// A point of the face as fractions of the picture's width and height.
    pub fn share_of(&self, point: Vec3) -> Vec2 {
        let [corner, across, down] = self.frame;
        let (normal, step) = (across.cross(down), point - corner);
        Vec2::new(step.cross(down).dot(normal), across.cross(step).dot(normal)) / normal.length_squared()
    }
}

/// One frame of a shape's art, shared out among its parts.
pub struct Cladder<'a> {
    solids: &'a [Solid<'a>],
    pub frame: &'a ArtFrame<'a>,
    pub ownership: Ownership,
    /// The swatches of each part's wall and top.
    swatches: Vec<[Option<Swatch>; 2]>,
    /// Whether each part is a box whose sides have gaps.
    pub is_open: Vec<bool>,
}

impl<'a> Cladder<'a> {
    pub fn new(solids: &'a [Solid<'a>], frame: &'a ArtFrame<'a>, size: UVec2) -> Self {
        let ownership = Ownership::new(solids, frame, size);
        let mut swatches = Vec::new();
        let mut is_open = Vec::new();
        for (index, solid) in solids.iter().enumerate() {
            let owns = |pixel| ownership.owner(pixel) == Some(index);
            // What another part hides is no gap.
            let has_gaps = solid.part.form == Form::Box
                && Swatch::new(solid, Skin::Wall, frame, &|_| true, true)
                    .is_some_and(|front| front.is_open());
            let swatch = |skin| Swatch::new(solid, skin, frame, &owns, has_gaps && skin == Skin::Wall);
            swatches.push(
                [Skin::Wall, Skin::Top]
                    .map(|skin| solid.part.form.is_closed().then(|| swatch(skin)).flatten()),
            );
            is_open.push(has_gaps);
        }
        Self { solids, frame, ownership, swatches, is_open }
    }

    /// The pixel of the art that each texel of a face's picture shows, row by row.
    pub fn texels(&self, index: usize, face: &Face, layout: &Layout) -> Vec<Option<IVec2>> {
        let solid = &self.solids[index];
        let keeps_holes = !solid.part.form.is_closed() || (self.is_open[index] && face.skin == Skin::Wall);
        let [corner, across, down] = layout.frame;
        let [right, downward] = face.axes();
        let [least, most] = face.extent();
        let is_wrapped = solid.part.form.is_round() && face.skin == Skin::Wall;
        let chosen = solid.part.faces.get(&face.side);
        let swatch = self.swatch_for(index, face.skin);
        let texel = |at: IVec2| {
            if let Some(pixel) = layout.art_corner.map(|corner| corner + at) {
                let is_own = self.ownership.owner(pixel) == Some(index);
                if keeps_holes || (is_own && self.frame.is_solid(pixel)) {
                    return is_own.then_some(pixel);
                }
            }
            let share = (at.as_vec2() + 0.5) / layout.size.as_vec2();
            let point = corner + across * share.x + down * share.y;
            let from_axis = (point - solid.centre()) / solid.size.max(Vec3::ONE);
            let along = if is_wrapped {
                from_axis.x.atan2(from_axis.z) * solid.size.x / 2.0
            } else {
                point.dot(right)
            };
            let below_top = point.dot(downward) - least.y;
            let ends = (!is_wrapped).then_some([least.x, most.x]);
            if let Some(region) = chosen {
                let bottom = most.y
                    - least.y
                    - if face.skin == Skin::Wall { solid.footing - solid.part.footing } else { 0.0 };
                let pixel = tiled(
                    *region,
                    along - ends.map_or(0.0, |[start, end]| start.midpoint(end)),
                    bottom - below_top,
                );
                if keeps_holes || self.frame.is_solid(pixel) {
                    return Some(pixel);
                }
            }
            let (swatch, skin) = swatch?;
            let row = match (face.skin, skin) {
                (Skin::Gable, Skin::Wall) => swatch.gable_row(below_top),
                (Skin::Top, Skin::Wall) => swatch.row_at(0.1),
                (Skin::Wall, Skin::Wall) if is_wrapped => {
                    swatch.row_at(1.0 - (point.y - solid.corner.y) / solid.size.y)
                }
                (Skin::Top, Skin::Top) => swatch.row_at((below_top / (most.y - least.y)).clamp(0.0, 0.999)),
                _ => below_top,
            };
            swatch.pixel(along, ends, row)
        };
        let size = layout.size.as_ivec2();
        (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))).map(texel).collect()
    }

    /// The best swatch that there is for a skin of a part, and the skin that it was taken from.
    fn swatch_for(&self, index: usize, skin: Skin) -> Option<(&Swatch, Skin)> {
        let wall = |index: usize| Some((self.swatches[index][0].as_ref()?, Skin::Wall));
        let top = || Some((self.swatches[index][1].as_ref()?, Skin::Top));
        match skin {
            Skin::Wall => wall(index).or_else(top),
            Skin::Top => top().or_else(|| wall(index)),
            Skin::Gable => self.solids[index].support.and_then(wall).or_else(top),
        }
    }
}

/// The pixel of a repeating region for a place that is some way right of a face's middle, and above its bottom.
fn tiled([left, top, width, height]: Region, right: f32, up: f32) -> IVec2 {
    let place = Vec2::new(right + width as f32 / 2.0, -up).floor().as_ivec2();
    IVec2::new(left, top) + place.rem_euclid(IVec2::new(width, height))
}
