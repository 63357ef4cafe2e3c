//! Where in a game's own frame a picture is drawn.

use glam::UVec2;

use super::error::Error;

/// A colour texture, or a part of one, and optionally a depth texture that goes with it.
///
/// The texture must be a 2D colour texture with one mip level, one sample and the usage `RENDER_ATTACHMENT`. It ends up
/// with sRGB bytes, whether or not its format is an sRGB one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target<'a> {
    /// The texture that is drawn into.
    pub texture: &'a wgpu::Texture,
    /// The left, top, width and height of the part that is drawn into. The rest keeps what it had. With `None`, the
    /// picture fills the texture.
    pub area: Option<[u32; 4]>,
    /// A depth texture of the same size, with no stencil. The picture's part of it gets the level's depth, as
    /// [`Camera::matrix`](crate::Camera::matrix) gives it: 1 is nearest, and the sky is 0. Only the lit look has depth.
    pub depth: Option<&'a wgpu::Texture>,
    /// The colour that [`Renderer::draw_overlay`](crate::Renderer::draw_overlay) first fills the picture with, as a
    /// [`Sprite`](crate::Sprite)'s. With `None`, the overlay is drawn over what the texture has.
    pub background: Option<[f32; 4]>,
}

impl<'a> Target<'a> {
    /// All of a texture, with no depth.
    pub fn new(texture: &'a wgpu::Texture) -> Self {
        Self { texture, area: None, depth: None, background: None }
    }

    /// The picture's corner and its size, if the textures can be drawn into.
    pub(super) fn checked(&self) -> Result<(UVec2, UVec2), Error> {
        let is_plain = |texture: &wgpu::Texture| {
            texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
                && (
                    texture.dimension(),
                    texture.mip_level_count(),
                    texture.sample_count(),
                    texture.depth_or_array_layers(),
                ) == (wgpu::TextureDimension::D2, 1, 1, 1)
        };
        let features = self.texture.format().guaranteed_format_features(wgpu::Features::empty());
        if !is_plain(self.texture)
            || !self.texture.format().has_color_aspect()
            || !features.flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE)
        {
            return Err(Error::refused(
                "a target must be a 2D colour texture that can be blended, with one mip level, one sample and the usage RENDER_ATTACHMENT",
            ));
        }
        let fits = |depth: &wgpu::Texture| {
            is_plain(depth)
                && depth.size() == self.texture.size()
                && depth.format().has_depth_aspect()
                && !depth.format().has_stencil_aspect()
        };
        if !self.depth.is_none_or(fits) {
            return Err(Error::refused(
                "a target's depth must be a depth texture of the target's size, with no stencil and the usage RENDER_ATTACHMENT",
            ));
        }
        let whole = UVec2::new(self.texture.width(), self.texture.height());
        let [x, y, width, height] = self.area.unwrap_or([0, 0, whole.x, whole.y]);
        let (corner, size) = (UVec2::new(x, y), UVec2::new(width, height));
        let is_inside = size.min_element() > 0 && corner.saturating_add(size).cmple(whole).all();
        is_inside.then_some((corner, size)).ok_or_else(|| {
            Error::refused("a target's area must be inside its texture, and must not be empty")
        })
    }
}
