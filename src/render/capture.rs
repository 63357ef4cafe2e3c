//! Pictures read back from the GPU. One that is larger than a texture is drawn in pieces.

use glam::UVec2;
use image::RgbaImage;

use super::gpu::{Gpu, GpuError};
use super::readback::Readback;
use super::renderer::{Renderer, Subject};
use crate::model::atmosphere::Look;
use crate::world::scene::{DebugView, Options, ViewParams};

/// Small pieces take less memory, and so less time, but overlap more.
const PIECE_SIDE: u32 = 2048;
/// Pieces overlap by this much, so that bloom, air and reflections have no seam.
const OVERLAP: u32 = 128;
const LONGEST_SIDE: u32 = 1 << 16;
const MOST_PIXELS: u64 = 1 << 30;

/// A texture that can be drawn to, shown and read back. It holds gamma-encoded, premultiplied colour.
pub fn picture_texture(gpu: &Gpu, size: UVec2) -> wgpu::Texture {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT
        | wgpu::TextureUsages::TEXTURE_BINDING
        | wgpu::TextureUsages::STORAGE_BINDING
        | wgpu::TextureUsages::COPY_SRC;
    gpu.texture("picture", size, 1, wgpu::TextureFormat::Rgba8Unorm, usage)
}

/// Refuses a picture that is empty or too large to hold.
pub fn check_size(size: UVec2) -> Result<(), GpuError> {
    let fits = size.min_element() > 0
        && size.max_element() <= LONGEST_SIDE
        && size.as_u64vec2().element_product() <= MOST_PIXELS;
    fits.then_some(()).ok_or(GpuError::Size(size.x, size.y))
}

/// A shot as an image with straight alpha, and the budgets that overflowed.
pub fn capture(
    renderer: &mut Renderer,
    subject: &mut Subject,
    params: &ViewParams,
) -> Result<(RgbaImage, Vec<String>), GpuError> {
    let size = params.projection.size;
    check_size(size)?;
    let mut pixels = Vec::with_capacity(4 * size.x as usize * size.y as usize);
    let notes = capture_bands(renderer, subject, params, |band| pixels.extend_from_slice(band))?;
    Ok((RgbaImage::from_raw(size.x, size.y, pixels).unwrap_or_default(), notes))
}

/// The same, handed over from the top in bands of whole rows. `take` may swap a band's buffer for another.
pub fn capture_bands(
    renderer: &mut Renderer,
    subject: &mut Subject,
    params: &ViewParams,
    mut take: impl FnMut(&mut Vec<u8>),
) -> Result<Vec<String>, GpuError> {
    let size = params.projection.size;
    check_size(size)?;
    let (mut band, mut notes) = (Vec::new(), Vec::new());
    let look = params.options.look.unwrap_or(subject.project.atmosphere_of(subject.map).look);
    let margin = if look == Look::Lit || (params.options.post && look != Look::Art) { OVERLAP } else { 0 };
    let mut reused = None::<Readback>;
    for (corner, kept) in pieces(size, if margin == 0 { PIECE_SIDE / 2 } else { PIECE_SIDE }) {
        let start = corner.saturating_sub(UVec2::splat(margin));
        let projection = params.projection.piece(start, (corner + kept + margin).min(size) - start);
        // Fresh memory costs more than drawing into it does.
        reused.take_if(|last| last.size() != projection.size);
        let piece = reused.get_or_insert_with(|| {
            Readback::of(&renderer.gpu, picture_texture(&renderer.gpu, projection.size))
        });
        notes.extend(renderer.draw(subject, &ViewParams { projection, ..*params }, &piece.texture).notes);
        band.resize(4 * size.x as usize * kept.y as usize, 0);
        let (skipped, mut rows) = (corner - start, band.as_chunks_mut().0.chunks_exact_mut(size.x as usize));
        piece.rows(&renderer.gpu, |y, row| {
            if let Some(out) = (y >= skipped.y).then(|| rows.next()).flatten() {
                straighten(
                    &row.as_chunks().0[skipped.x as usize..][..kept.x as usize],
                    &mut out[corner.x as usize..],
                );
            }
        })?;
        if corner.x + kept.x == size.x {
            take(&mut band);
        }
    }
    notes.sort();
    notes.dedup();
    Ok(notes)
}

/// The scene point that each px of a shot shows, row by row.
pub fn capture_points(
    renderer: &mut Renderer,
    subject: &mut Subject,
    params: &ViewParams,
) -> Result<Vec<Option<glam::Vec3>>, GpuError> {
    let (size, origin) = (params.projection.size, params.projection.relative(glam::Vec3::ZERO));
    check_size(size)?;
    let (mut points, options) = (
        vec![None; size.x as usize * size.y as usize],
        Options { debug: Some(DebugView::Height), ..params.options.clone() },
    );
    for (corner, piece) in pieces(size, PIECE_SIDE) {
        let texture = picture_texture(&renderer.gpu, piece);
        renderer.draw(
            subject,
            &ViewParams { projection: params.projection.piece(corner, piece), options: &options, ..*params },
            &texture,
        );
        let positions = Readback::of(&renderer.gpu, renderer.positions().unwrap_or(&texture).clone());
        positions.rows(&renderer.gpu, |row, texels| {
            let points = &mut points[(corner.y + row) as usize * size.x as usize + corner.x as usize..];
            for (point, texel) in points.iter_mut().zip(texels.as_chunks::<16>().0) {
                let [x, y, z, facing]: [f32; 4] = bytemuck::cast(*texel);
                *point = (facing != 0.0).then(|| glam::Vec3::new(x, y, z) - origin);
            }
        })?;
    }
    Ok(points)
}

/// The corner and the size of each piece of a picture.
fn pieces(size: UVec2, side: u32) -> impl Iterator<Item = (UVec2, UVec2)> {
    let starts = move |length: u32| (0..length).step_by(side as usize);
    starts(size.y)
        .flat_map(move |y| starts(size.x).map(move |x| UVec2::new(x, y)))
        .map(move |corner| (corner, (size - corner).min(UVec2::splat(side))))
}

/// The px of a [`picture_texture`], with straight alpha.
pub fn read_back(gpu: &Gpu, texture: &wgpu::Texture) -> Result<RgbaImage, GpuError> {
    let mut image = RgbaImage::new(texture.width(), texture.height());
    Readback::of(gpu, texture.clone()).rows(gpu, |y, row| {
        straighten(row.as_chunks().0, &mut image.as_chunks_mut().0[y as usize * texture.width() as usize..])
    })?;
    Ok(image)
}

/// Copies premultiplied px to the start of `out`, with straight alpha.
fn straighten(pixels: &[[u8; 4]], out: &mut [[u8; 4]]) {
    out[..pixels.len()].copy_from_slice(pixels);
    for [red, green, blue, alpha] in
        out[..pixels.len()].iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255))
    {
        for channel in [red, green, blue] {
            *channel =
                ((u32::from(*channel) * 255 + u32::from(*alpha) / 2) / u32::from(*alpha)).min(255) as u8;
        }
    }
}
