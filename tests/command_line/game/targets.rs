//! Drawing into a part of a game's own frame, with depth, and on a game's own device.

use lamplight::{Angle, Overlay, Picture, Quality, Renderer, Sprite, Target, wgpu};

use super::{GREEN, Meadow, RED, pixel, quarters};

const SIDE: u32 = 256;

struct Host {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Host {
    fn new() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        Self { device, queue }
    }

    fn texture(&self, format: wgpu::TextureFormat) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        })
    }

    fn texels(&self, texture: &wgpu::Texture) -> Vec<[u8; 4]> {
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIDE * SIDE).into(),
            usage,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * SIDE), rows_per_image: None };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().as_chunks().0.to_vec()
    }
}

#[test]
fn a_level_fills_only_its_part_of_a_target_and_its_depth_agrees_with_the_cameras_matrix() {
    let (host, mut meadow) = (Host::new(), Meadow::at(12.0));
    meadow.renderer = Renderer::new(&host.device, &host.queue);
    meadow.level.place_prefab("cottage", [2, 1]).unwrap();
    let [color, depth] = [wgpu::TextureFormat::Rgba8UnormSrgb, wgpu::TextureFormat::Depth32Float]
        .map(|format| host.texture(format));
    let mut target = Target::new(&color);
    target.background = Some([1.0, 0.0, 0.0, 1.0]);
    meadow.renderer.draw_overlay(&mut Overlay::new(), &target).unwrap();
    (target.area, target.depth) = (Some([64, 32, 160, 160]), Some(&depth));
    meadow.camera.scale = 2.0;
    for (angle, quality) in [(None, Quality::Full), (Some(Angle::new(20.0, 45.0)), Quality::Draft)] {
        meadow.camera.angle = angle;
        meadow.level.set_quality(quality);
        let (wanted, points): (Picture, _) =
            meadow.renderer.capture_with_depth(&mut meadow.level, &meadow.camera, [160; 2]).unwrap();
        meadow.level.overlay().add_rectangle([-8.0, -8.0, 9.0, 9.0], [0.0, 1.0, 0.0, 1.0], 0);
        meadow.renderer.draw_into(&mut meadow.level, &meadow.camera, &target).unwrap();
        let (colors, depths, matrix) = (
            host.texels(&color),
            host.texels(&depth),
            glam::Mat4::from_cols_array_2d(&meadow.camera.matrix([160; 2])),
        );
        let at = |x: u32, y: u32| ((y + 32) * SIDE + x + 64) as usize;
        assert_eq!(
            [colors[at(0, 0) - 1], colors[at(0, 0)], colors[at(160, 159)], colors[at(159, 160)]],
            [RED, GREEN, RED, RED]
        );
        assert_eq!(depths[at(160, 80)], [0; 4]);
        for (x, y) in [(20, 150), (70, 100), (150, 10)] {
            assert!(
                (0..3).all(|channel| colors[at(x, y)][channel].abs_diff(pixel(&wanted, x, y)[channel]) <= 2)
            );
            let point = glam::Vec3::from(points.points[(y * 160 + x) as usize].unwrap());
            let [behind, before] =
                [-4.0, 4.0].map(|south| matrix.project_point3(point + glam::Vec3::new(0.0, south, south)).z);
            assert!((behind..before).contains(&f32::from_le_bytes(depths[at(x, y)])), "{angle:?} {x} {y}");
        }
    }
    target.area = Some([200, 0, 57, 1]);
    assert!(meadow.renderer.draw_into(&mut meadow.level, &meadow.camera, &target).is_err());
    meadow.renderer.draw(&mut meadow.level, &meadow.camera, &depth);
    assert!(meadow.renderer.warnings()[0].contains("colour texture"));
}

#[test]
fn images_are_freed_while_the_frames_that_show_them_are_in_flight() {
    let (host, mut overlay) = (Host::new(), Overlay::new());
    let (color, mut renderer) =
        (host.texture(wgpu::TextureFormat::Rgba8Unorm), Renderer::new(&host.device, &host.queue));
    for frame in 0..200 {
        let image = overlay.images().add([1, 256], [frame, 0, 0, 255].repeat(256)).unwrap();
        overlay.add_sprite(Sprite::from_corner(image, [frame.into(), 0.0]));
        renderer.draw_overlay(&mut overlay, &Target::new(&color)).unwrap();
        overlay.images().free(image).unwrap();
    }
    assert_eq!(renderer.statistics().memory, 4 * 256);
    assert!(host.texels(&color)[..200].iter().zip(0..).all(|(own, frame)| *own == [frame, 0, 0, 255]));
}

#[test]
fn a_crowd_that_is_blended_in_tiles_looks_as_it_does_when_it_is_rasterised() {
    // With only the default limits, a software driver is treated as any GPU is.
    let host = Host::new();
    let (mut renderer, mut overlay) = (Renderer::new(&host.device, &host.queue), Overlay::new());
    let images = [quarters(overlay.images()), quarters(overlay.images())];
    // Sprites that alternate between two equal images never make a batch large enough to be a crowd.
    let mut drawn = |image_count: usize| {
        let mut random = fastrand::Rng::with_seed(7);
        overlay.add_rectangle([0.0, 0.0, 700.0, 300.0], [0.1, 0.2, 0.3, 1.0], -1);
        for index in 0..45_000 {
            let place = [random.i32(-8..700) as f32, random.i32(-8..300) as f32];
            let mut sprite = Sprite::new(images[index / 1000 % image_count], place);
            (sprite.sort_key, sprite.additive) = ((index / 1000) as f32, index >= 40_000);
            (sprite.flip, sprite.smooth, sprite.size) = (random.bool(), random.bool(), Some([4.0, 6.0]));
            sprite.rotation = 90.0 * f32::from(random.u8(..4));
            sprite.color =
                [random.f32(), 1.0, random.f32(), if sprite.additive { 0.2 } else { 0.4 + random.f32() }];
            overlay.add_sprite(sprite);
        }
        let picture = renderer.capture_overlay(&mut overlay, [700, 300]).unwrap();
        (picture.rgba, renderer.statistics().draw_calls)
    };
    let ((tiled, few), (rasterised, many)) = (drawn(1), drawn(2));
    assert_eq!((few, many), (3, 46));
    let worst = tiled.iter().zip(&rasterised).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst <= Some(3) && worst > Some(0), "{worst:?}");
}
