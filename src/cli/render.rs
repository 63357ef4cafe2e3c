//! `lamplight render`.

use std::path::PathBuf;
use std::sync::mpsc::{channel, sync_channel};

use super::scene::SceneArguments;
use crate::format::pictures;
use crate::render::capture::{capture_bands, check_size};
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
    let (mut level, view) = arguments.scene.stage(None)?;
    level.options = view.options;
    let mut renderer = Renderer::new(Gpu::headless()?);
    check_size(view.size)?;
    // Each band is compressed while the next is drawn, and its buffer then comes back.
    let ((send, bands), (give_back, spare)) = (sync_channel::<Vec<u8>>(1), channel());
    let (path, size) = (arguments.output.clone(), view.size.into());
    let writer = std::thread::spawn(move || {
        pictures::write_bands(&path, size, |out| {
            bands.iter().try_for_each(|band| out.write_all(&band).map(|()| drop(give_back.send(band))))
        })
    });
    let drawn = level.shoot(Projection::new(view.camera, view.size), |subject, params| {
        capture_bands(&mut renderer, subject, params, |band| {
            drop(send.send(std::mem::replace(band, spare.try_recv().unwrap_or_default())))
        })
    });
    drop(send);
    let written = writer.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault));
    drawn?.iter().for_each(|note| eprintln!("warning: {note}"));
    Ok(written?)
}
