//! Captures pictures of any size, by drawing them in pieces and reading each piece back.

use glam::{UVec2, Vec3};

use super::picture::{check_size, picture_texture, unpremultiply};
use crate::render::gpu::GpuError;
use crate::render::gpu::readback::Readback;
use crate::render::renderer::Renderer;
use crate::world::view::projection::Projection;

/// The side of a piece, in pixels. Smaller pieces take less memory and so less time, but overlap more.
const PIECE_SIDE: u32 = 2048;
/// The side of a piece where memory matters more than time.
const SMALL_PIECE_SIDE: u32 = 384;
/// Pieces overlap by this many pixels, so that bloom, air and reflections show no seam.
const OVERLAP: u32 = 128;

/// Captures the picture that `projection` shows, and hands it to `take` from the top, in bands of whole rows.
///
/// `draw` draws one piece into a texture. `overlaps` says whether a pixel can depend on its neighbours. The bands
/// have straight alpha, and `take` may swap a band's buffer for another.
pub fn capture_bands(
    renderer: &mut Renderer,
    projection: &Projection,
    overlaps: bool,
    saves_memory: bool,
    mut draw: impl FnMut(&mut Renderer, Projection, &wgpu::Texture),
    mut take: impl FnMut(&mut Vec<u8>),
) -> Result<(), GpuError> {
    let size = projection.size;
    check_size(size)?;
    let margin = if overlaps { OVERLAP } else { 0 };
    // The 3D view may be supersampled, and a picture for a screen should still be one piece.
    let is_large_3d = projection.camera.orbit.is_some() && size.as_u64vec2().element_product() > 1920 * 1200;
    let side = if overlaps && !is_large_3d { PIECE_SIDE } else { PIECE_SIDE / 2 };
    let side = if saves_memory { SMALL_PIECE_SIDE } else { side };
    let mut band = Vec::new();
    let mut reused = None::<Readback>;
    for (corner, kept) in pieces(size, side) {
        let start = corner.saturating_sub(UVec2::splat(margin));
        let piece = projection.piece(start, (corner + kept + margin).min(size) - start);
        // Allocating a texture costs more than drawing into it.
        reused.take_if(|last| last.size() != piece.size);
        let readback = reused
            .get_or_insert_with(|| Readback::new(&renderer.gpu, picture_texture(&renderer.gpu, piece.size)));
        draw(renderer, piece, &readback.texture);

        band.resize(4 * size.x as usize * kept.y as usize, 0);
        let skipped = corner - start;
        let mut rows = band.as_chunks_mut().0.chunks_exact_mut(size.x as usize);
        readback.rows(&renderer.gpu, |y, row| {
            if let Some(out) = (y >= skipped.y).then(|| rows.next()).flatten() {
                unpremultiply(
                    &row.as_chunks().0[skipped.x as usize..][..kept.x as usize],
                    &mut out[corner.x as usize..],
                );
            }
        })?;
        if corner.x + kept.x == size.x {
            take(&mut band);
        }
    }
    Ok(())
}

/// Hands `take` a value for the scene point that each pixel shows, from the top, in bands of whole rows. `draw` draws
/// one piece, and must fill the G-buffer.
pub fn capture_points<T: Clone>(
    renderer: &mut Renderer,
    projection: &Projection,
    mut draw: impl FnMut(&mut Renderer, Projection, &wgpu::Texture),
    convert: impl Fn(Option<Vec3>) -> T,
    mut take: impl FnMut(&[T]),
) -> Result<(), GpuError> {
    let size = projection.size;
    check_size(size)?;
    let origin = projection.relative(Vec3::ZERO);
    let mut band = Vec::new();
    for (corner, piece) in pieces(size, SMALL_PIECE_SIDE) {
        band.resize(size.x as usize * piece.y as usize, convert(None));
        let texture = picture_texture(&renderer.gpu, piece);
        draw(renderer, projection.piece(corner, piece), &texture);
        let positions =
            Readback::new(&renderer.gpu, renderer.target("positions").unwrap_or(&texture).clone());
        positions.rows(&renderer.gpu, |row, texels| {
            let points = &mut band[row as usize * size.x as usize + corner.x as usize..];
            for (point, texel) in points.iter_mut().zip(texels.as_chunks::<16>().0) {
                // The packed normal is 0 only where the pixel shows no surface.
                let [x, y, z, normal]: [f32; 4] = bytemuck::cast(*texel);
                *point = convert((normal != 0.0).then(|| Vec3::new(x, y, z) - origin));
            }
        })?;
        if corner.x + piece.x == size.x {
            take(&band);
        }
    }
    Ok(())
}

/// The corner and the size of each piece of a picture, row by row.
pub fn pieces(size: UVec2, side: u32) -> impl Iterator<Item = (UVec2, UVec2)> {
    let starts = move |length: u32| (0..length).step_by(side as usize);
    starts(size.y)
        .flat_map(move |y| starts(size.x).map(move |x| UVec2::new(x, y)))
        .map(move |corner| (corner, (size - corner).min(UVec2::splat(side))))
}
