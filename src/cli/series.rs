//! `lamplight sheet` and `lamplight timelapse`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::value_parser;

use super::output::BadUsage;
use super::scene::{self, SceneArguments};
use crate::export::sequence::series::{Sheet, Timelapse, View};
use crate::export::sequence::{SequenceExport, Series};
use crate::format::progress::{self, Step};
use crate::model::map::camera::SavedCamera;
use crate::render::gpu::Gpu;
use crate::render::renderer::Renderer;
use crate::runtime::level::Level;

#[derive(clap::Args)]
#[command(mut_arg("hour", |hour| hour.hide(true)))]
pub struct SheetArguments {
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// The columns
    #[arg(long, value_name = "H,H", value_parser = scene::hour, value_delimiter = ',', default_values_t = Sheet::USUAL_HOURS)]
    hours: Vec<f32>,
    /// The rows, or `all`; by default the one weather
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',', conflicts_with = "weather")]
    weathers: Vec<String>,
    #[command(flatten)]
    scene: SceneArguments,
}

#[derive(clap::Args)]
pub struct TimelapseArguments {
    /// A GIF to write, or else a folder for numbered PNGs
    #[arg(short, long, value_name = "OUT.gif|DIR")]
    output: PathBuf,
    /// How many hours it covers, from --hour on; by default 24, or 0 along a camera path
    #[arg(long, value_name = "H", value_parser = scene::number)]
    span: Option<f64>,
    /// By default 120, or as many as a camera path lasts
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Timelapse::MOST_FRAMES)))]
    frames: Option<u32>,
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = Timelapse::USUAL.rate, value_parser = value_parser!(u32).range(1..=i64::from(Timelapse::HIGHEST_RATE)))]
    rate: u32,
    #[command(flatten)]
    scene: SceneArguments,
}

pub fn sheet(arguments: &SheetArguments) -> anyhow::Result<()> {
    anyhow::ensure!(arguments.scene.hour.is_none(), BadUsage("a sheet takes --hours instead of --hour"));
    let (level, view) = arguments.scene.open_level(Some(320))?;
    let weathers = match arguments.weathers.as_slice() {
        [] => vec![level.weather()],
        [all] if all == "all" => {
            level.atmosphere().weathers.iter().map(|weather| weather.name.as_str()).collect()
        }
        names => names.iter().map(|name| level.known_weather(name)).collect::<Result<_, _>>()?,
    };
    let sheet =
        Sheet { hours: arguments.hours.clone(), weathers: weathers.into_iter().map(Into::into).collect() };
    write(level, view, Series::Sheet(sheet), None, &arguments.output)
}

pub fn timelapse(arguments: &TimelapseArguments) -> anyhow::Result<()> {
    let (level, view) = arguments.scene.open_level(Some(640))?;
    let path = arguments.scene.saved_camera(&level)?.filter(|camera| camera.duration() > 0.0);
    let usual = path.as_ref().map_or(Timelapse::USUAL, |path| Timelapse::along(path, arguments.rate));
    let timelapse = Timelapse {
        hours: arguments.span.map_or(usual.hours, |span| span as f32),
        frames: arguments.frames.unwrap_or(usual.frames),
        rate: arguments.rate,
    };
    let is_gif = arguments.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
    write(
        level,
        view,
        if is_gif { Series::Gif(timelapse) } else { Series::Frames(timelapse) },
        path,
        &arguments.output,
    )
}

fn write(
    mut level: Level,
    view: View,
    series: Series,
    camera_path: Option<SavedCamera>,
    path: &Path,
) -> anyhow::Result<()> {
    let export = SequenceExport { series, view, start: level.moment.clone(), path: camera_path };
    let mut renderer = Renderer::new(Gpu::headless()?);
    let has_reader = std::io::stderr().is_terminal();
    let report = move |&Step { done, count, .. }: &Step| {
        if has_reader {
            eprint!("\r{done} of {count}{}", if done == count { "\n" } else { "" });
        }
        true
    };
    progress::with_observer(report, || export.run(&mut renderer, &mut level.map_view(), path))?
}
