//! `lamplight render`, which draws one picture of a map to a PNG.

use std::path::PathBuf;
use std::sync::mpsc::{channel, sync_channel};

use super::scene::SceneArguments;
use crate::format::pictures;
use crate::render::capture::check_size;
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::world::view::projection::Projection;

#[derive(clap::Args)]
pub struct RenderArguments {
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneArguments,
}

pub fn render(arguments: &RenderArguments) -> anyhow::Result<()> {
    let (mut level, view) = arguments.scene.open_level(None)?;
    level.options = view.options;
    let mut renderer = Renderer::new(Gpu::headless()?);
    check_size(view.size)?;
    // A second thread compresses each band while the next is drawn, and then returns the band's buffer for reuse.
    let (send, bands) = sync_channel::<Vec<u8>>(1);
    let (give_back, spare) = channel();
    let path = arguments.output.clone();
    let size = view.size.into();
    let writer = std::thread::spawn(move || {
        pictures::write_png_streamed(&path, size, |out| {
            bands.iter().try_for_each(|band| out.write_all(&band).map(|()| drop(give_back.send(band))))
        })
    });
    let drawn = level.with_frame(Projection::new(view.camera, view.size), |map_view, params| {
        map_view.capture_bands(&mut renderer, params, |band| {
            drop(send.send(std::mem::replace(band, spare.try_recv().unwrap_or_default())))
        })
    });
    drop(send);
    let written = writer.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault));
    drawn?.iter().for_each(|note| eprintln!("warning: {note}"));
    Ok(written?)
}
