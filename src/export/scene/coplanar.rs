//! Separates faces that share a plane, which other engines would let flicker through each other.
//!
//! Faces that cover the same rectangle become one face. A face that covers part of another is lifted off it.

use foldhash::HashMap;
use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};

use super::faces::Face;
use super::sprite::Stacked;
use crate::world::art::sprite_registry::SpriteRegistry;

/// How far a face is lifted off the one below, in metres, and how many times that can add up.
const LIFT: f32 = 0.008;
const MOST_LIFTS: u8 = 8;
/// Faces that overlap by less than this many pixels only touch.
const TOLERANCE: f32 = 0.1;

/// A face's rectangle on the two axes that its plane is most nearly along, and how often it is lifted.
#[derive(Clone, Copy)]
struct Placed {
    bounds: [Vec2; 2],
    lifts: u8,
}

fn bounds_in_plane(face: &Face, normal: Vec3) -> [Vec2; 2] {
    let corners = face
        .quad
        .corners()
        .map(|corner| [corner.yz(), corner.xz(), corner.xy()][normal.abs().max_position()]);
    let [least, most] = [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
    [least + TOLERANCE, most - TOLERANCE]
}

/// A face's picture as part of the stack of the face below, if the two cover the same texels.
fn stacked_on(registry: &SpriteRegistry, below: &Face, above: &Face) -> Option<Stacked> {
    let (base, own) = (&below.quad, &above.quad);
    let middle = |face: &Face| face.quad.corner + (face.quad.across + face.quad.down) / 2.0;
    let axis_of = |edge: Vec3| {
        let ways = [
            (base.across, IVec2::X),
            (-base.across, IVec2::NEG_X),
            (base.down, IVec2::Y),
            (-base.down, IVec2::NEG_Y),
        ];
        ways.into_iter().find(|(way, _)| way.abs_diff_eq(edge, TOLERANCE)).map(|(_, axis)| axis)
    };
    let stacked = Stacked { axes: [axis_of(own.across)?, axis_of(own.down)?], ..above.stack[0] };
    let traits = |face: &Face| {
        (face.quad.turn, face.quad.repeat, face.quad.flags.is_loose && face.quad.down.y != 0.0, face.is_roof)
    };
    let is_alike = traits(below) == traits(above) && (own.turn == [0.0; 2] || own.pivot == base.pivot);
    let fits = middle(below).abs_diff_eq(middle(above), TOLERANCE)
        && base.flags.is_clipped == own.flags.is_clipped
        && (!own.flags.is_clipped
            || below
                .quad
                .corners()
                .iter()
                .all(|corner| own.corners().iter().any(|other| other.abs_diff_eq(*corner, TOLERANCE))));
    (is_alike && fits && stacked.size(registry) == below.stack[0].size(registry)).then_some(stacked)
}

/// Separates faces that come in drawing order. `unit` is the metres in a pixel.
pub fn separate<'a>(registry: &SpriteRegistry, faces: Vec<Face<'a>>, unit: f32) -> Vec<Face<'a>> {
    let mut kept = Vec::<(Face, Placed)>::new();
    // The kept faces in each square metre of each plane.
    let mut squares = HashMap::<(IVec3, i32, IVec2), Vec<u32>>::default();
    for face in faces {
        let normal = face.normal();
        let bounds = bounds_in_plane(&face, normal);
        // The faces of a shape have been kept apart already.
        if face.quad.flags.face[0] {
            kept.push((face, Placed { bounds, lifts: 0 }));
            continue;
        }
        let plane =
            ((normal * 256.0).round().as_ivec3(), (normal.dot(face.quad.corner) / TOLERANCE).round() as i32);
        let [first, last] = bounds.map(|corner| (corner * unit).floor().as_ivec2());
        // A sprite can be stretched to any size, and only so much of it is compared.
        let last = last.min(first.saturating_add(IVec2::splat(1024)));
        let keys = (first.y..=last.y)
            .flat_map(|y| (first.x..=last.x).map(move |x| (plane.0, plane.1, IVec2::new(x, y))));
        let near = keys.clone().filter_map(|key| squares.get(&key)).flatten().map(|index| *index as usize);
        let covered = near.filter(|index| {
            let (other, Placed { bounds: [least, most], .. }) = &kept[*index];
            let is_sibling = face.quad.flags.is_clipped
                && other.quad.flags.is_clipped
                && other.quad.picture == face.quad.picture;
            least.cmplt(bounds[1]).all() && most.cmpgt(bounds[0]).all() && !is_sibling
        });
        let (top, lifts) = covered.fold((None, 0), |(top, lifts), index| {
            (top.max(Some(index)), lifts.max(kept[index].1.lifts + 1))
        });
        if let Some((top, stacked)) =
            top.and_then(|top| Some((top, stacked_on(registry, &kept[top].0, &face)?)))
        {
            kept[top].0.stack.push(stacked);
            continue;
        }
        keys.for_each(|key| squares.entry(key).or_default().push(kept.len() as u32));
        kept.push((face, Placed { bounds, lifts: lifts.min(MOST_LIFTS) }));
    }
    let lifted = kept.into_iter().map(|(mut face, placed)| {
        face.quad.corner += face.normal() * f32::from(placed.lifts) * LIFT / unit;
        face
    });
    lifted.collect()
}
