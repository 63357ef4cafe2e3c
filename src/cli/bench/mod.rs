//! `lamplight bench`. `docs/performance.md` has the figures.

mod edits;
mod frames;
mod town;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::ValueEnum;

use super::print;
use crate::render::gpu::Gpu;
use crate::render::statistics::Statistics;

#[derive(clap::Args)]
pub struct BenchArguments {
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Run this benchmark alone; it may be given several times
    #[arg(long, value_name = "NAME")]
    only: Vec<Benchmark>,
    /// Write the last frame of each scene into this folder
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
    /// A thousand lamps and 100,000 particles at full quality
    Lamps,
}

/// One figure.
#[derive(serde::Serialize)]
struct Measurement {
    name: String,
    milliseconds: f64,
    /// For a frame, where that went.
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<Statistics>,
}

pub fn bench(arguments: &BenchArguments) -> anyhow::Result<()> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (gpu, adapter) = Gpu::connect(&instance, None)?;
    let (device, frames) =
        (adapter.get_info().name, frames::Frames { gpu, pictures: arguments.pictures.as_deref() });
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
            Benchmark::Fill => edits::fill()?,
            Benchmark::Overview => frames.overview()?,
            Benchmark::Size => frames.size()?,
            Benchmark::Sample => frames.sample()?,
            Benchmark::Lamps => frames.lamps()?,
        };
        own.iter().filter(|_| !arguments.json).for_each(print);
        measurements.extend(own);
    }
    if arguments.json {
        print(format_args!("{:#}", serde_json::json!({"device": device, "figures": measurements})));
    }
    Ok(())
}

impl std::fmt::Display for Measurement {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:<52}{:>10.2} ms", self.name, self.milliseconds)?;
        let Some(Statistics { cpu, passes, quads, lamps, casters, particles, .. }) = &self.frame else {
            return Ok(());
        };
        write!(
            out,
            "\n    {quads} quads, {lamps} lamps, {casters} casters, {particles} particles\n    CPU {cpu:.2}"
        )?;
        passes.iter().try_for_each(|(pass, own)| write!(out, ", {pass} {own:.2}"))
    }
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

impl Measurement {
    fn median(name: String, mut times: Vec<Duration>) -> Self {
        times.sort();
        Self { name, milliseconds: times[times.len() / 2].as_secs_f64() * 1e3, frame: None }
    }
}
