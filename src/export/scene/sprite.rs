//! Blends pictures that lie exactly over one another into one sprite, with its normals and its glow.

use glam::{IVec2, Mat2, U8Vec4, UVec2, Vec2, Vec3, Vec4};
use image::RgbaImage;

use crate::model::art::image::Cutout;
use crate::model::art::relief;
use crate::model::art::tileset::Material;
use crate::world::art::picture::{Picture, PictureId, SHORE_GREEN_WEIGHT};
use crate::world::art::sprite_registry::SpriteRegistry;

/// The most frames of an animation.
pub const MOST_FRAMES: u32 = 32;
/// How much of its bed shallow water hides.
const SHALLOW_OPACITY: f32 = 0.72;

/// One picture of a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stacked {
    pub picture: PictureId,
    /// The tint and the opacity.
    pub color: [u8; 4],
    /// Where the picture's right and its down point in the sprite. Each is a step along one axis.
    pub axes: [IVec2; 2],
}

/// Pictures from the bottom up.
pub type Stack = Vec<Stacked>;

impl Stacked {
    pub fn new(picture: PictureId, color: Vec4) -> Self {
        Self { picture, color: (color.saturate() * 255.0).round().as_u8vec4().into(), axes: IVec2::AXES }
    }

    fn matrix(&self) -> Mat2 {
        Mat2::from_cols(self.axes[0].as_vec2(), self.axes[1].as_vec2())
    }

    /// The picture's size in the sprite.
    pub fn size(&self, registry: &SpriteRegistry) -> UVec2 {
        let cutout =
            registry.pictures[self.picture as usize].frames.iter().find_map(|(cutout, _)| cutout.as_ref());
        (self.matrix() * UVec2::from(cutout.map_or([1; 2], |cutout| cutout.size)).as_vec2()).abs().as_uvec2()
    }
}

/// One frame of a sprite.
pub struct SpriteFrame {
    pub color: RgbaImage,
    /// The normal in the art's own axes, with green up. Alpha is the number of the [`Material`].
    pub surface: RgbaImage,
    /// The glow at full brightness. Alpha is the index of its schedule in the sprite registry.
    pub glow: RgbaImage,
}

pub struct Sprite {
    pub size: UVec2,
    pub frames: Vec<SpriteFrame>,
    /// How long each frame lasts.
    pub seconds: f32,
}

impl Sprite {
    /// The sprite of a stack, with at most `most_frames`. Frames of unequal length are repeated, so that all last equally long.
    pub fn new(registry: &SpriteRegistry, stack: &[Stacked], most_frames: u32) -> Self {
        let pictures = stack.iter().map(|own| &registry.pictures[own.picture as usize]);
        let with_glows = pictures
            .flat_map(|picture| {
                [Some(picture), picture.surfaces.map(|first| &registry.pictures[first as usize + 1])]
            })
            .flatten();
        let timings = Vec::from_iter(
            with_glows
                .filter(|picture| picture.frames.len() > 1)
                .map(|picture| picture.frames.iter().map(|(_, seconds)| seconds.clamp(0.0, 1e6))),
        );
        let length = timings.iter().map(|frames| frames.clone().sum()).fold(0.0, f32::max);
        let shortest =
            timings.into_iter().flatten().filter(|seconds| *seconds > 0.0).fold(f32::MAX, f32::min);
        let count = ((length / shortest).round() as u32).clamp(1, most_frames.max(1));
        let (size, seconds) = (stack[0].size(registry), length / count as f32);
        let time_of = |frame: u32| if count == 1 { 0.0 } else { (frame as f32 + 0.5) * seconds };
        Self {
            size,
            seconds,
            frames: (0..count)
                .map(|frame| SpriteFrame::new(registry, stack, size, time_of(frame).into()))
                .collect(),
        }
    }

    pub fn glows(&self) -> bool {
        self.frames.iter().flat_map(|frame| frame.glow.pixels()).any(|texel| texel.0[..3] != [0; 3])
    }

    /// Whether some texel is neither clear nor solid.
    pub fn is_translucent(&self) -> bool {
        self.frames.iter().flat_map(|frame| frame.color.pixels()).any(|texel| (8..248).contains(&texel[3]))
    }
}

/// The texel at a place from 0 to 1 across a picture, with components from 0 to 1.
fn texel_at(cutout: &Cutout, share: Vec2) -> Vec4 {
    let size = UVec2::from(cutout.size);
    let at = (share * size.as_vec2()).as_uvec2().min(size - 1);
    U8Vec4::from(cutout.texel(at.x, at.y)).as_vec4() / 255.0
}

fn bytes(color: Vec3, alpha: u8) -> image::Rgba<u8> {
    (color * 255.0).round().as_u8vec3().extend(alpha).to_array().into()
}

/// The normal at a place of a picture, from its normal picture or else from its relief, with y down the picture.
fn normal_at([normals, _, heights]: [Option<&Cutout>; 3], share: Vec2) -> Vec3 {
    if let Some(texel) = normals.map(|normals| texel_at(normals, share)).filter(|texel| texel.w > 0.0) {
        return ((texel.truncate() * 2.0 - 1.0) * Vec3::new(1.0, -1.0, 1.0)).normalize_or(Vec3::Z);
    }
    heights.map_or(Vec3::Z, |heights| {
        let step = UVec2::from(heights.size).as_vec2().recip();
        let own = texel_at(heights, share).x;
        let height = |way: Vec2| {
            Some(texel_at(heights, (share + way * step).fract_gl()))
                .filter(|texel| texel.w > 0.5)
                .map_or(own, |texel| texel.x)
        };
        let slope = Vec2::from(Vec2::AXES.map(|way| height(way) - height(-way))) * relief::DEEPEST / 2.0;
        (-slope).extend(1.0).normalize()
    })
}

impl SpriteFrame {
    fn new(registry: &SpriteRegistry, stack: &[Stacked], size: UVec2, seconds: f64) -> Self {
        let blank = RgbaImage::new(size.x, size.y);
        let surface = RgbaImage::from_pixel(size.x, size.y, [128, 128, 255, 0].into());
        let mut frame = Self { color: blank.clone(), surface, glow: blank };
        stack.iter().for_each(|stacked| frame.cover(registry, stacked, seconds));
        frame
    }

    /// Draws one more picture over the frame.
    fn cover(&mut self, registry: &SpriteRegistry, stacked: &Stacked, seconds: f64) {
        let picture = &registry.pictures[stacked.picture as usize];
        let Some(art) = picture.frame_at(seconds) else { return };
        let others: [Option<&Picture>; 3] =
            [0, 1, 2].map(|kind| Some(&registry.pictures[(picture.surfaces? + kind) as usize]));
        let surfaces = others.map(|other| other?.frame_at(seconds));
        let glow = surfaces[1].zip(others[1].and_then(|emissive| emissive.glow));
        let (matrix, tint) = (stacked.matrix(), U8Vec4::from(stacked.color).as_vec4() / 255.0);
        let size = UVec2::from(self.color.dimensions()).as_vec2();
        for (x, y, under) in self.color.enumerate_pixels_mut() {
            let share = matrix.transpose() * ((UVec2::new(x, y).as_vec2() + 0.5) / size - 0.5) + 0.5;
            let texel = texel_at(art, share);
            let mut over = texel * tint;
            if over.w == 0.0 {
                continue;
            }
            let is_shore = picture.flags.has_shore && texel.x.max(SHORE_GREEN_WEIGHT * texel.y) > texel.z;
            let material = if is_shore { Material::Plain } else { picture.flags.material };
            if over.w >= 0.5 {
                let normal = normal_at(surfaces, share);
                let turned = matrix * normal.truncate();
                self.surface[(x, y)] =
                    bytes(Vec3::new(turned.x, -turned.y, normal.z) * 0.5 + 0.5, material as u8);
                self.glow[(x, y)] = glow.map_or([0; 4].into(), |(emissive, glow)| {
                    let texel = texel_at(emissive, share);
                    let glowing = texel.truncate() * texel.w * glow.strength;
                    // What is brighter than white keeps its hue.
                    bytes(glowing / glowing.max_element().max(1.0), glow.schedule.min(255) as u8)
                });
            }
            if material == Material::Water && under[3] == u8::MAX {
                // Foam hides the bed, however shallow the water is.
                over.w *= SHALLOW_OPACITY.max(texel.x.min(texel.y));
            }
            let below = U8Vec4::from(under.0).as_vec4() / 255.0;
            let alpha = over.w + below.w * (1.0 - over.w);
            *under =
                bytes(below.truncate().lerp(over.truncate(), over.w / alpha), (alpha * 255.0).round() as u8);
        }
    }
}
