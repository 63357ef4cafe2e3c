//! `lamplight render`.

use std::path::PathBuf;

use super::scene::SceneArguments;
use crate::format::pictures;
use crate::render::capture::capture;
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::world::projection::Projection;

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
    let (picture, notes) = level.shoot(Projection::new(view.camera, view.size), |subject, shot| {
        capture(&mut renderer, subject, shot)
    })?;
    notes.iter().for_each(|note| eprintln!("warning: {note}"));
    Ok(pictures::write_png(&arguments.output, &picture)?)
}
