//! The occluders of each form. A closed form is one convex solid, and a sheet is cut out by its picture.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::forms::{hip_inset, step_count, top_share};
use super::solid::Solid;
use crate::model::art::part::Form;
use crate::model::art::tileset::Material;
use crate::world::art::silhouette::Silhouette;
use crate::world::geometry::quad::Quad;
use crate::world::lighting::occluder::{
    BUILDING, GLASS, GroundContact, HIPPED, MASKED, Occluder, PART, ROUND, SHEET,
};

/// A closed part that is at least this wide and deep, in pixels, shelters the ground as a building does.
const BUILDING_SIDE: f32 = 24.0;

/// The occluders of a closed part whose mean colour is `color`.
pub fn of_closed(solid: &Solid, color: Vec3, material: Material) -> Vec<Occluder> {
    let Vec3 { x: width, y: height, z: depth } = solid.size;
    let bounds = solid.bounds();
    let is_large = width.min(depth) >= BUILDING_SIDE
        && !solid.part.form.is_round()
        && solid.part.form != Form::FlatRoof
        && height >= 8.0;
    let flags = PART | (u32::from(is_large) * BUILDING) | (u32::from(material == Material::Glass) * GLASS);
    let block = |bounds| Occluder::solid(bounds, flags, color);
    // Each axis has a steepness, and a half length of ridge.
    let hipped = |[east, south]: [(f32, f32); 2], ridge_offset: f32| Occluder {
        flags: flags | HIPPED,
        to_picture: [east.0, east.1, south.0, south.1],
        picture_corner: Vec2::Y * ridge_offset,
        ..block(bounds)
    };
    let (unsloped, inset) = ((0.0, 0.0), hip_inset(solid));
    vec![match solid.part.form {
        Form::Cylinder | Form::ConeRoof => {
            Occluder { flags: flags | ROUND, base_depth: top_share(solid), ..block(bounds) }
        }
        Form::ShedRoof => hipped([unsloped, (height / depth, 0.0)], -depth / 2.0),
        // The air under the eaves is no part of the solid.
        Form::FrontGable => Occluder {
            low: bounds[0].with_z(solid.corner.z - depth),
            high: bounds[1].with_z(solid.corner.z),
            ..hipped([(2.0 * height / width, 0.0), unsloped], 0.0)
        },
        Form::GableRoof | Form::HipRoof => {
            let ends = if inset > 0.0 { (height / inset, width / 2.0 - inset) } else { unsloped };
            hipped([ends, (2.0 * height / depth, 0.0)], 0.0)
        }
        Form::Stairs => {
            let count = f32::from(step_count(solid));
            let [low, high] = bounds;
            let step = |step: f32| {
                block([
                    low.with_y(low.y + height * step / count),
                    Vec3::new(high.x, low.y + height * (step + 1.0) / count, high.z - depth * step / count),
                ])
            };
            return (0..step_count(solid)).map(f32::from).map(step).collect();
        }
        _ => block(bounds),
    }]
}

/// A quad whose place in the flat view has its true size. That of cladding only says what a click on it picks.
fn seen_from_south(quad: &Quad) -> Quad {
    let [flat_across, flat_down] = [quad.across, quad.down].map(|edge| Vec2::new(edge.x, -edge.y));
    if quad.flags.is_cladding { Quad { flat_across, flat_down, ..*quad } } else { *quad }
}

/// The occluder of a card or a crown.
pub fn of_card(quad: &Quad, silhouette: &Silhouette, form: Form, art_height: f32) -> Option<Occluder> {
    let card = Occluder::upright(
        &seen_from_south(quad),
        silhouette,
        GroundContact { height: art_height, ..GroundContact::default() },
        16.0,
    )?;
    Some(Occluder { flags: card.flags | (u32::from(form == Form::Crown) * ROUND), ..card })
}

/// The occluder of a straight wall that is `depth` thick.
pub fn of_wall(quad: &Quad, silhouette: &Silhouette, depth: f32) -> Option<Occluder> {
    let mut wall = Occluder::upright(
        &seen_from_south(quad),
        silhouette,
        GroundContact { height: quad.down.length(), ..GroundContact::default() },
        depth,
    )?;
    wall.low.z = wall.high.z - depth.max(1.0);
    wall.mount.y = wall.high.y;
    Some(wall)
}

/// The occluder of any quad that does not turn.
pub fn of_sheet(quad: &Quad, silhouette: &Silhouette) -> Occluder {
    let Quad { corner, across, down, .. } = *quad;
    let [low, high] =
        [Vec3::min, Vec3::max].map(|pick| corner + pick(across, Vec3::ZERO) + pick(down, Vec3::ZERO));
    Occluder {
        picture: quad.picture,
        to_picture: across.extend(down.x).into(),
        picture_corner: down.yz(),
        // A sheet fills little of the box round it.
        color: silhouette.color.extend(90.0 * silhouette.cover).as_u8vec4().into(),
        ..Occluder::solid([low, high], PART | SHEET | MASKED, Vec3::ZERO)
    }
}
