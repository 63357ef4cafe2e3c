//! Tells the flat view where in the scene each pixel of a shape's art is, and which way it faces.
//!
//! The map is three pictures as large as the art. The first has the height, and the second the distance south, each in
//! red and green. Their blues hold the distance east of the card's pivot. The third picture has the normal.
//! `shaders/quads/surface_map.wgsl` reads them.

use glam::{IVec2, UVec2, Vec2, Vec3};
use image::RgbaImage;

use super::ownership::Ownership;
use super::solid::{FaceColumn, Solid};
use crate::model::art::part::Form;

/// A distance is stored in this many steps for each pixel, about this zero. The height's lowest bit marks a card.
pub const STEPS_PER_PIXEL: f32 = 16.0;
pub const ZERO: f32 = 32768.0;

pub fn pictures(solids: &[Solid], ownership: &Ownership, size: UVec2) -> [RgbaImage; 3] {
    let mut pictures = [(); 3].map(|()| RgbaImage::new(size.x, size.y));
    let code = |distance: f32| (distance * STEPS_PER_PIXEL + ZERO).round() as u16;
    for x in 0..size.x {
        let mut columns: Vec<Option<FaceColumn>> = solids.iter().map(|_| None).collect();
        for y in 0..size.y {
            let place = UVec2::new(x, y).as_vec2() + 0.5;
            let mut surface = (Vec3::new(place.x, size.y as f32 - place.y, 0.0), Vec3::Z);
            let mut beside = None;
            if let Some(index) = ownership.owner(IVec2::new(x as i32, y as i32)) {
                let solid = &solids[index];
                surface = solid
                    .surface_at(columns[index].get_or_insert_with(|| FaceColumn::new(solid, place.x)), place);
                beside = solid.part.form.turns().then_some(place.x - solid.pivot.x);
                if solid.part.form == Form::Crown {
                    let [left, top, width, rows] = solid.part.region.map(|side| side as f32);
                    surface.1 = crown_normal((place - Vec2::new(left, top)) / Vec2::new(width, rows));
                }
            }
            let (point, normal) = surface;
            let [height, south, beside] = [
                code(point.y) & !1 | u16::from(beside.is_some()),
                code(point.z),
                code(beside.unwrap_or(0.0)),
            ]
            .map(u16::to_be_bytes);
            let normal = ((normal + 1.0) * 127.5).round().as_u8vec3().extend(u8::MAX);
            let texels = [
                [height[0], height[1], beside[0], u8::MAX],
                [south[0], south[1], beside[1], u8::MAX],
                normal.into(),
            ];
            pictures
                .iter_mut()
                .zip(texels)
                .for_each(|(picture, texel)| picture.put_pixel(x, y, texel.into()));
        }
    }
    pictures
}

/// The normal of a crown, at fractions of its art's width and height. `crown_normal` in `shaders/geometry/gbuffer.wgsl` is
/// the same.
fn crown_normal(share: Vec2) -> Vec3 {
    let across = (share * 2.0 - 1.0) * Vec2::new(0.85, -0.85);
    across.extend((1.0 - across.length_squared()).max(0.1).sqrt()).normalize()
}
