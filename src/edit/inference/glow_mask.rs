//! Marks which pixels of art glow, by their colour or under a brush.

use image::RgbaImage;

use crate::model::art::image::Cutout;

/// Makes a pixel of an emissive image glow as its art is painted, or stop glowing.
fn mark(emissive: &mut RgbaImage, art: &Cutout, [x, y]: [u32; 2], color: Option<[u8; 3]>, glows: bool) {
    let own @ [.., alpha] = art.texel(x, y);
    let [red, green, blue] = color.unwrap_or([own[0], own[1], own[2]]);
    if let Some(pixel) = emissive.get_pixel_mut_checked(art.corner[0] + x, art.corner[1] + y) {
        pixel.0 = if glows && alpha > 0 { [red, green, blue, alpha] } else { [0; 4] };
    }
}

fn places(art: &Cutout) -> impl Iterator<Item = [u32; 2]> + use<> {
    let [width, height] = art.size;
    (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
}

/// Marks the pixels of `art` whose channels are each within `tolerance` of those of the pixel `at`. With a `color` they
/// glow in that, as a dark window does at night.
pub fn pick(
    emissive: &mut RgbaImage,
    art: &Cutout,
    at: [u32; 2],
    tolerance: u8,
    color: Option<[u8; 3]>,
    glows: bool,
) {
    let picked = art.texel(at[0], at[1]);
    let is_alike = |[x, y]: &[u32; 2]| {
        art.texel(*x, *y).iter().zip(picked).all(|(own, other)| own.abs_diff(other) <= tolerance)
    };
    places(art).filter(is_alike).for_each(|place| mark(emissive, art, place, color, glows));
}

/// Marks a square of `size` pixels round the pixel `at`.
pub fn brush(
    emissive: &mut RgbaImage,
    art: &Cutout,
    at: [u32; 2],
    size: u32,
    color: Option<[u8; 3]>,
    glows: bool,
) {
    let [columns, rows] = [0, 1]
        .map(|axis| at[axis].saturating_sub(size / 2)..(at[axis] + size.div_ceil(2)).min(art.size[axis]));
    rows.for_each(|y| columns.clone().for_each(|x| mark(emissive, art, [x, y], color, glows)));
}
