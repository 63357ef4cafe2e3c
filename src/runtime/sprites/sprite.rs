//! A sprite, which is drawn in the world or on the overlay.

use glam::{UVec2, Vec2, Vec4};

use super::images::Image;

/// A picture for one frame. [`Level::add_sprite`](crate::Level::add_sprite) puts it in the world, where it is lit and
/// sorted and casts a shadow, as a character does. [`Overlay::add_sprite`](crate::Overlay::add_sprite) puts it over the
/// finished picture.
///
/// A sprite is ignored if a number is not finite, its image has been freed, or its `source` is not inside the image.
///
/// ```
/// use lamplight::{Level, Sprite};
///
/// let mut level = Level::sample()?;
/// let spark = level.add_image([1, 1], vec![255; 4])?;
/// let mut sprite = Sprite::new(spark, [568.0, 520.0]);
/// sprite.size = Some([6.0, 6.0]);
/// sprite.color = [1.0, 0.6, 0.2, 1.0];
/// (sprite.height, sprite.rotation, sprite.additive) = (12.0, 45.0, true);
/// level.add_sprite(sprite);
/// # Ok::<(), lamplight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The picture that the sprite shows.
    pub image: Image,
    /// Where the pivot is. In the world this is the point of the ground under it, in world pixels.
    pub feet: [f32; 2],
    /// Whether the picture is mirrored left to right.
    pub flip: bool,
    /// Whether the picture is mirrored top to bottom.
    pub flip_y: bool,
    /// The point that the sprite is placed by and turns about, as fractions of its size from its top left.
    pub pivot: [f32; 2],
    /// The width and the height. With `None`, they are those of the source.
    pub size: Option<[f32; 2]>,
    /// The rotation in degrees clockwise. Mirroring comes first.
    pub rotation: f32,
    /// The left, top, width and height of the part of the image that shows. With `None`, all of it does.
    pub source: Option<[u32; 4]>,
    /// The gamma-encoded red, green and blue that multiply the picture, and its opacity, each from 0 to 1.
    pub color: [f32; 4],
    /// A higher layer is drawn over a lower one. Layers run from -8192 to 8191 on the overlay. In the world they run from
    /// -16 to 16, and what the map has standing is on layer 0. The 3D view orders what stands by its depth instead.
    pub layer: i32,
    /// Within a layer, a higher key is drawn over a lower one. In the world, it is added to the y of `feet`.
    pub sort_key: f32,
    /// Whether the picture adds its light to what is behind it, instead of covering that. In the world such a sprite
    /// is never lit, and casts no shadow.
    pub additive: bool,
    /// Whether the picture is filtered where it is enlarged. Otherwise its pixels stay square.
    pub smooth: bool,
    /// In the world, the height of the pivot above the ground, in pixels.
    pub height: f32,
    /// In the world, whether the sprite lies level, under all that stands. It then casts no shadow.
    pub lying: bool,
    /// In the world, whether the lit look never shows the sprite darker than it was painted.
    pub self_lit: bool,
    /// In the world, whether the sprite casts a shadow.
    pub casts_shadow: bool,
}

impl Sprite {
    /// A sprite whose pivot is the middle of its bottom edge.
    #[inline]
    pub fn new(image: Image, feet: [f32; 2]) -> Self {
        Self {
            image,
            feet,
            flip: false,
            flip_y: false,
            pivot: [0.5, 1.0],
            size: None,
            rotation: 0.0,
            source: None,
            color: [1.0; 4],
            layer: 0,
            sort_key: 0.0,
            additive: false,
            smooth: false,
            height: 0.0,
            lying: false,
            self_lit: false,
            casts_shadow: true,
        }
    }

    /// A sprite whose pivot is its top left corner.
    #[inline]
    pub fn from_corner(image: Image, corner: [f32; 2]) -> Self {
        Self { pivot: [0.0; 2], ..Self::new(image, corner) }
    }

    #[inline]
    pub(in crate::runtime) fn region(&self) -> [u32; 4] {
        self.source.unwrap_or([0, 0, self.image.size[0], self.image.size[1]])
    }

    /// The corner at which the picture starts, from the pivot, and its two edges from there. Returns `None` if the
    /// sprite is to be ignored.
    #[inline(always)]
    pub(in crate::runtime) fn shape(&self) -> Option<[Vec2; 3]> {
        let region @ [_, _, width, height] = self.region();
        let size = self.size.map_or(UVec2::new(width, height).as_vec2(), Vec2::from);

        let flips = Vec2::new(self.flip.into(), self.flip_y.into());
        let (start, edges) = ((flips - Vec2::from(self.pivot)) * size, (1.0 - 2.0 * flips) * size);
        let mut shape = [start, edges.with_y(0.0), edges.with_x(0.0)];
        if self.rotation != 0.0 {
            let turn = Vec2::from_angle(self.rotation.to_radians());
            shape = [turn.rotate(start), turn * edges.x, turn.perp() * edges.y];
        }
        // The sum is finite only if every number in it is.
        let sum = (shape[0] + edges + Vec2::from(self.feet)).element_sum()
            + Vec4::from(self.color).element_sum()
            + self.sort_key
            + self.height;
        (sum.is_finite() && size.element_product() != 0.0 && self.image.holds(region)).then_some(shape)
    }
}
