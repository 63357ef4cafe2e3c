//! Pictures read back from the GPU. One that is larger than a texture is drawn in pieces.

use glam::UVec2;
use image::RgbaImage;

use super::gpu::{Gpu, GpuError};
use super::renderer::{Renderer, Subject};
use crate::model::atmosphere::Look;
use crate::world::scene::{DebugView, Options, Shot};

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
    shot: &Shot,
) -> Result<(RgbaImage, Vec<String>), GpuError> {
    let size = shot.projection.size;
    check_size(size)?;
    let (mut image, mut notes) = (RgbaImage::new(size.x, size.y), Vec::new());
    let look = shot.options.look.unwrap_or(subject.project.atmosphere_of(subject.map).look);
    let margin = if look == Look::Lit || (shot.options.post && look != Look::Art) { OVERLAP } else { 0 };
    for (corner, kept) in pieces(size, if margin == 0 { PIECE_SIDE / 2 } else { PIECE_SIDE }) {
        let start = corner.saturating_sub(UVec2::splat(margin));
        let projection = shot.projection.piece(start, (corner + kept + margin).min(size) - start);
        let texture = picture_texture(&renderer.gpu, projection.size);
        notes.extend(renderer.draw(subject, &Shot { projection, ..*shot }, &texture).notes);
        let piece = read_back(&renderer.gpu, &texture)?;
        if kept == size {
            return Ok((piece, notes));
        }
        let byte =
            |picture: &RgbaImage, at: UVec2| 4 * (at.y as usize * picture.width() as usize + at.x as usize);
        for row in (0..kept.y).map(|y| corner + UVec2::Y * y) {
            let (from, to, length) = (byte(&piece, row - start), byte(&image, row), 4 * kept.x as usize);
            image.as_mut()[to..][..length].copy_from_slice(&piece.as_raw()[from..][..length]);
        }
    }
    notes.sort();
    notes.dedup();
    Ok((image, notes))
}

/// The scene point that each px of a shot shows, row by row.
pub fn capture_points(
    renderer: &mut Renderer,
    subject: &mut Subject,
    shot: &Shot,
) -> Result<Vec<Option<glam::Vec3>>, GpuError> {
    let (size, origin) = (shot.projection.size, shot.projection.relative(glam::Vec3::ZERO));
    check_size(size)?;
    let (mut points, options) = (
        vec![None; size.x as usize * size.y as usize],
        Options { debug: Some(DebugView::Height), ..shot.options.clone() },
    );
    for (corner, piece) in pieces(size, PIECE_SIDE) {
        let texture = picture_texture(&renderer.gpu, piece);
        renderer.draw(
            subject,
            &Shot { projection: shot.projection.piece(corner, piece), options: &options, ..*shot },
            &texture,
        );
        let bytes = read_bytes(&renderer.gpu, renderer.positions().unwrap_or(&texture))?;
        for (index, texel) in (0..).zip(bytes.as_chunks::<16>().0) {
            let [x, y, z, facing]: [f32; 4] = bytemuck::cast(*texel);
            points[(corner.y + index / piece.x) as usize * size.x as usize
                + (corner.x + index % piece.x) as usize] =
                (facing != 0.0).then(|| glam::Vec3::new(x, y, z) - origin);
        }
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
    let mut image =
        RgbaImage::from_raw(texture.width(), texture.height(), read_bytes(gpu, texture)?).unwrap_or_default();
    for [red, green, blue, alpha] in
        image.as_chunks_mut().0.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255))
    {
        for channel in [red, green, blue] {
            *channel =
                ((u32::from(*channel) * 255 + u32::from(*alpha) / 2) / u32::from(*alpha)).min(255) as u8;
        }
    }
    Ok(image)
}

fn read_bytes(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Vec<u8>, GpuError> {
    let row_bytes = texture.format().block_copy_size(None).unwrap_or(4) * texture.width();
    let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        )
    };
    read_buffer(gpu, u64::from(stride) * u64::from(texture.height()), copy, |rows| {
        rows.chunks_exact(stride as usize).map(|row| &row[..row_bytes as usize]).collect::<Vec<_>>().concat()
    })
}

/// Has the GPU `fill` a buffer of some size, waits for it, and reads it.
pub fn read_buffer<T>(
    gpu: &Gpu,
    size: u64,
    fill: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    read: impl FnOnce(&[u8]) -> T,
) -> Result<T, GpuError> {
    let failed = |error: &dyn std::fmt::Display| GpuError::Readback(error.to_string());
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("readback"),
        size,
        usage,
        mapped_at_creation: false,
    });
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    fill(&mut encoder, &buffer);
    gpu.queue.submit([encoder.finish()]);

    let (mapped, wait) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(mapped.send(result)));
    gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| failed(&error))?;
    wait.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
    Ok(read(&buffer.get_mapped_range(..).map_err(|error| failed(&error))?))
}
