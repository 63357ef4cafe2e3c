//! The faces of each form.

use std::f32::consts::TAU;

use glam::Vec3;

use super::face::{Face, Skin};
use super::solid::{GAP, Solid};
use crate::model::art::part::Form;

/// The faces of a part. Those of a sheet are its front only, and `ShapeMesh` adds its copies and its edges.
pub fn faces_of(solid: &Solid) -> Vec<Face> {
    let Vec3 { x: width, y: height, z: depth } = solid.size;
    let part = solid.part;
    let mut builder = Builder { corner: solid.corner, faces: Vec::new() };
    let [west, east] = solid.walls.map(|x| x - solid.corner.x);
    match part.form {
        Form::Card | Form::Crown | Form::CrossedCards | Form::Wall => {
            // A diagonal wall's art is sheared, and the end that is further north is higher in the picture.
            let slant = if part.form == Form::Wall { part.slant } else { 0.0 };
            let [near, far] = [(-slant).max(0.0), slant.max(0.0)];
            let ring = [
                [0.0, -near, near],
                [width, -far, far],
                [width, height - far, far],
                [0.0, height - near, near],
            ];
            builder.add(&ring, Vec3::Z, Skin::Wall);
        }
        Form::Decal | Form::Shadow => builder.top([0.0, width], GAP, [0.0, depth]),
        Form::Box | Form::FlatRoof => builder.block(width, [-solid.footing, height], [0.0, depth]),
        Form::Cylinder => builder.round(solid, top_share(solid)),
        Form::ConeRoof => builder.round(solid, 0.0),
        Form::Slope => builder.slope([0.0, width], 0.0, height, [0.0, depth]),
        Form::Stairs => builder.stairs(solid),
        Form::ShedRoof => {
            builder.slope([0.0, width], 0.0, height, [0.0, depth]);
            builder.add(
                &[[west, 0.0, depth], [east, 0.0, depth], [east, height, depth], [west, height, depth]],
                Vec3::NEG_Z,
                Skin::Gable,
            );
            for (x, outward) in [(west, Vec3::NEG_X), (east, Vec3::X)] {
                builder.add(&[[x, 0.0, 0.0], [x, 0.0, depth], [x, height, depth]], outward, Skin::Gable);
            }
        }
        Form::GableRoof | Form::HipRoof => {
            let inset = hip_inset(solid);
            builder.slope([0.0, width], inset, height, [0.0, depth / 2.0]);
            builder.slope([0.0, width], inset, height, [depth, depth / 2.0]);
            let ends = if inset > 0.0 {
                [(0.0, inset), (width, width - inset)]
            } else {
                [(west, west), (east, east)]
            };
            for ((bottom, top), outward) in ends.into_iter().zip([Vec3::NEG_X, Vec3::X]) {
                let ring = [[bottom, 0.0, 0.0], [bottom, 0.0, depth], [top, height, depth / 2.0]];
                builder.add(&ring, outward, if inset > 0.0 { Skin::Top } else { Skin::Gable });
            }
        }
        Form::FrontGable => {
            let middle = width / 2.0;
            for (north, outward) in [(0.0, Vec3::Z), (depth, Vec3::NEG_Z)] {
                builder.add(
                    &[[0.0, 0.0, north], [width, 0.0, north], [middle, height, north]],
                    outward,
                    Skin::Wall,
                );
            }
            for (x, outward) in [(0.0, Vec3::NEG_X), (width, Vec3::X)] {
                let [front, back] = [-part.eaves, depth + part.eaves];
                builder.add(
                    &[[x, 0.0, front], [x, 0.0, back], [middle, height, back], [middle, height, front]],
                    outward,
                    Skin::Top,
                );
            }
        }
    }
    builder.faces
}

/// How much shorter a roof's ridge is at each end than its eaves.
pub fn hip_inset(solid: &Solid) -> f32 {
    let usual = Some(solid.part.taper).filter(|taper| *taper > 0.0).unwrap_or(solid.size.z / 2.0);
    if solid.part.form == Form::HipRoof { usual.min(solid.size.x / 2.0) } else { 0.0 }
}

/// The width of a round part's top, as a fraction of its bottom's.
pub fn top_share(solid: &Solid) -> f32 {
    if solid.part.form == Form::ConeRoof {
        0.0
    } else {
        (1.0 - 2.0 * solid.part.taper / solid.size.x).max(0.0)
    }
}

/// The point of a round part's side at an angle east of south, and at a fraction of its height.
pub fn round_point(solid: &Solid, angle: f32, share: f32) -> Vec3 {
    let radius = solid.size / 2.0 * (1.0 + (top_share(solid) - 1.0) * share);
    solid.centre().with_y(solid.corner.y + solid.size.y * share)
        + radius * Vec3::new(angle.sin(), 0.0, angle.cos())
}

pub fn step_count(solid: &Solid) -> u16 {
    if solid.part.steps > 0 { solid.part.steps } else { (solid.part.region[3] / 8).clamp(1, 32) as u16 }
}

/// Collects faces whose corners are given in pixels east, up and north of a part's corner.
struct Builder {
    corner: Vec3,
    faces: Vec<Face>,
}

impl Builder {
    fn add(&mut self, ring: &[[f32; 3]], outward: Vec3, skin: Skin) {
        let ring = ring.iter().map(|[east, up, north]| self.corner + Vec3::new(*east, *up, -north));
        self.faces.extend(Face::new(ring.collect(), outward, skin));
    }

    fn top(&mut self, [west, east]: [f32; 2], y: f32, [front, back]: [f32; 2]) {
        self.add(&[[west, y, front], [east, y, front], [east, y, back], [west, y, back]], Vec3::Y, Skin::Top);
    }

    fn upright(&mut self, [from, to]: [[f32; 2]; 2], [low, high]: [f32; 2], outward: Vec3) {
        self.add(
            &[[from[0], low, from[1]], [to[0], low, to[1]], [to[0], high, to[1]], [from[0], high, from[1]]],
            outward,
            Skin::Wall,
        );
    }

    fn sides(&mut self, width: f32, heights: [f32; 2], [front, back]: [f32; 2]) {
        self.upright([[0.0, front], [0.0, back]], heights, Vec3::NEG_X);
        self.upright([[width, front], [width, back]], heights, Vec3::X);
    }

    fn block(&mut self, width: f32, heights: [f32; 2], [front, back]: [f32; 2]) {
        self.upright([[0.0, front], [width, front]], heights, Vec3::Z);
        self.top([0.0, width], heights[1], [front, back]);
        self.sides(width, heights, [front, back]);
        self.upright([[0.0, back], [width, back]], heights, Vec3::NEG_Z);
    }

    /// A slope from its eave to its ridge, which is shorter by `inset` at each end.
    fn slope(&mut self, [west, east]: [f32; 2], inset: f32, height: f32, [eave, ridge]: [f32; 2]) {
        let ring = [
            [west, 0.0, eave],
            [east, 0.0, eave],
            [east - inset, height, ridge],
            [west + inset, height, ridge],
        ];
        self.add(&ring, Vec3::Z * (ridge - eave), Skin::Top);
    }

    fn stairs(&mut self, solid: &Solid) {
        let count = step_count(solid);
        let width = solid.size.x;
        for step in 0..count {
            let [low, high] = [step, step + 1].map(|step| solid.size * f32::from(step) / f32::from(count));
            self.upright([[0.0, low.z], [width, low.z]], [low.y, high.y], Vec3::Z);
            self.top([0.0, width], high.y, [low.z, high.z]);
            self.sides(width, [0.0, high.y], [low.z, high.z]);
        }
        self.upright([[0.0, solid.size.z], [width, solid.size.z]], [0.0, solid.size.y], Vec3::NEG_Z);
    }

    fn round(&mut self, solid: &Solid, top_share: f32) {
        let count: u16 = if solid.size.x > 32.0 { 24 } else { 16 };
        let angle = |corner: f32| TAU * corner / f32::from(count);
        let bottom = -solid.footing / solid.size.y.max(1.0);
        for facet in (0..count).map(f32::from) {
            let ring = [(0.0, bottom), (1.0, bottom), (1.0, 1.0), (0.0, 1.0)]
                .map(|(next, share)| round_point(solid, angle(facet + next), share));
            let (east, south) = angle(facet + 0.5).sin_cos();
            self.faces.extend(Face::new(ring.into(), Vec3::new(east, 0.0, south), Skin::Wall));
        }
        if top_share > 0.0 {
            let rim = (0..count).map(|corner| round_point(solid, angle(corner.into()), 1.0));
            self.faces.extend(Face::new(rim.collect(), Vec3::Y, Skin::Top));
        }
    }
}
