//! `lamplight bench`, which times edits and frames. `docs/programmers/performance.md` has the published figures.
//!
//! `town` generates the map, `measurement` prints the results, and each other file has one group of benchmarks.
//! The folder may use every layer except `editor`.

mod edits;
mod export;
mod frames;
mod living;
mod measurement;
mod models;
mod paused;
mod peers;
mod runtime;
mod stand_up;
mod town;
mod world;

use std::path::PathBuf;

use clap::ValueEnum;

pub use self::world::TimeWorldView;
use crate::cli::output::print;
use crate::render::gpu::Gpu;

#[derive(clap::Args)]
pub struct BenchArguments {
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Run this benchmark alone; it may be given several times
    #[arg(long, value_name = "NAME")]
    only: Vec<Benchmark>,
    /// Write the last frame of each scene, and the exported town, into this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Benchmark {
    /// A step of a stroke and its undo, on a small map and a huge one
    Stroke,
    /// A bucket fill of 1024x1024 cells, and its undo
    Fill,
    /// All of a 1024x1024 map in view, in the art look
    Overview,
    /// The same view of a small map and a huge one
    Size,
    /// The sample, lit, in draft quality
    Sample,
    /// Painting and dragging a lamp in that view, with the clock paused
    Paused,
    /// A thousand lamps and 100,000 particles at full quality
    Lamps,
    /// Those lamps, and ten times as many, with 200 walkers of whom 50 carry lanterns
    Walkers,
    /// The median and the worst frame of a flight across a town of 1024x1024 cells
    Flight,
    /// A town without 3D models, and with 200 skinned actors and 5,000 props
    Models,
    /// Standing up a flat village of 100x100 cells, and one of 1024x1024
    StandUp,
    /// Opening a project of 300 maps, and panning its world view
    World,
    /// A hundred thousand sprites on an overlay
    Sprites,
    /// A game changing one tile, on a small map and a huge one
    SetTile,
    /// Exporting a town of 256x256 cells as glTF and for Godot
    Export,
    /// A hundred lamps with shadows in 3D. With --pictures, the town is also exported for Godot
    HundredLamps,
    /// Loading and saving a map of 1024x1024 cells, in a new process
    LoadAndSave,
    /// A new process with no shader cache, until it has drawn the sample's art
    FirstStart,
}

pub fn bench(arguments: &BenchArguments, time_world_view: TimeWorldView) -> anyhow::Result<()> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (gpu, adapter) = pollster::block_on(Gpu::connect(&instance, None))?;
    let device = adapter.get_info().name;
    let frames = frames::Frames { gpu, pictures: arguments.pictures.as_deref() };
    if !arguments.json {
        print(format_args!("On {device}"));
    }
    let mut measurements = Vec::new();
    for benchmark in Benchmark::value_variants()
        .iter()
        .filter(|own| arguments.only.is_empty() || arguments.only.contains(own))
    {
        let own = match benchmark {
            Benchmark::Stroke => edits::stroke()?,
            Benchmark::Sprites => runtime::sprites(&frames.gpu)?,
            Benchmark::SetTile => runtime::set_tile()?,
            Benchmark::Export => export::export(&frames.gpu, frames.pictures)?,
            Benchmark::Fill => edits::fill()?,
            Benchmark::Overview => frames.overview()?,
            Benchmark::Size => frames.size()?,
            Benchmark::Sample => frames.sample()?,
            Benchmark::Paused => paused::paused(&frames)?,
            Benchmark::HundredLamps => peers::hundred_lamps(&frames)?,
            Benchmark::LoadAndSave => peers::load_and_save()?,
            Benchmark::FirstStart => peers::first_start()?,
            Benchmark::Lamps => frames.lamps()?,
            Benchmark::Walkers => living::walkers(&frames)?,
            Benchmark::Flight => living::flight(&frames.gpu)?,
            Benchmark::Models => models::models(&frames)?,
            Benchmark::StandUp => stand_up::stand_up()?,
            Benchmark::World => world::world(&frames.gpu, time_world_view)?,
        };
        own.iter().filter(|_| !arguments.json).for_each(print);
        measurements.extend(own);
    }
    if arguments.json {
        print(format_args!("{:#}", serde_json::json!({"device": device, "figures": measurements})));
    }
    Ok(())
}
