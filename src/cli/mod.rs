//! The command line, which parses arguments and calls the same operations and exports as the editor.
//!
//! The folder may use every layer except `editor`, and may not use `egui`.

mod bench;
mod export;
mod files;
mod import;
mod merge;
mod output;
mod render;
mod scene;
mod script;
mod series;
mod stand_up;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::filter::{EnvFilter, LevelFilter};

use self::output::{BadUsage, Reported};
use self::render::RenderArguments;
use self::series::{SheetArguments, TimelapseArguments};

/// A level and lighting editor for 2.5D tile games
///
/// A MAP is a Lamplight, Tiled, LDtk or Rift map, told apart by content, or a project for its first map. Left out,
/// it is the sample. Exit status is 0, 1 for a bad file or a failed check, and 2 for bad usage.
#[derive(Parser)]
#[command(name = "lamplight", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A project or a map to open in the editor; left out, the sample
    path: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Walk a map in the runtime's own window
    Play {
        map: Option<PathBuf>,
        /// Stand the map up first: guess what stands, its shapes, its cliffs and its lights. The map's file is not changed
        #[arg(long)]
        stand_up: bool,
    },
    /// Create a project with the starter art and one map, and print the map's path
    New { dir: PathBuf },
    /// Make a project from other tools' files, or add them to one, and print each map's path
    Import(import::ImportArguments),
    /// Bring in what has changed in the Tiled and LDtk files that a project's maps came from; exit with 1 on a conflict
    Sync {
        /// A project, or one of its maps
        project: PathBuf,
    },
    /// Run a Rhai script on a map, or on a project's first map, and save what it changes
    Script {
        /// The script
        #[arg(value_name = "FILE.rhai")]
        file: PathBuf,
        /// A project, or one of its maps
        path: PathBuf,
    },
    /// Stand up a project, or one of its maps, in place. What the designer set is kept
    StandUp { path: PathBuf },
    /// Write a map and all that it needs for another engine, and print the map file's path
    Export(export::ExportArguments),
    /// Report errors and warnings in a project or a map
    Check {
        path: PathBuf,
        /// Print the report as JSON on standard output
        #[arg(long)]
        json: bool,
    },
    /// Load a native file, or all of a project's, and save in canonical form
    Fmt { path: PathBuf },
    /// Merge two versions of a file cell by cell, as a git merge driver; exit with 1 on a conflict
    Merge(merge::MergeArguments),
    /// Draw one frame to a PNG
    Render(RenderArguments),
    /// Draw a contact sheet of one view to a PNG: hours across, weathers down
    Sheet(SheetArguments),
    /// Draw the passing day, or a saved camera's path, as a GIF or as frames
    Timelapse(TimelapseArguments),
    /// Run the benchmark scenes
    Bench(bench::BenchArguments),
}

/// Sends log messages, wgpu's included, to standard error if `RUST_LOG` asks for them.
fn start_logging() {
    let filter = EnvFilter::builder().with_default_directive(LevelFilter::OFF.into()).from_env_lossy();
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .init();
}

/// Runs the command line. With no command, it calls `open_editor` with the path that was given.
pub fn run(
    open_editor: fn(Option<&Path>) -> anyhow::Result<()>,
    time_world_view: bench::TimeWorldView,
) -> ExitCode {
    start_logging();
    let Arguments { path, command } = Arguments::parse();
    let outcome = match command {
        None => open_editor(path.as_deref()),
        Some(Command::Play { map, stand_up }) => play(map.as_deref(), stand_up),
        Some(Command::StandUp { path }) => stand_up::in_place(&path),
        Some(Command::New { dir }) => files::new(&dir),
        Some(Command::Import(arguments)) => import::import(&arguments),
        Some(Command::Sync { project }) => import::sync(&project),
        Some(Command::Script { file, path }) => script::script(&file, &path),
        Some(Command::Export(arguments)) => export::export(arguments),
        Some(Command::Check { path, json }) => files::check(&path, json),
        Some(Command::Bench(arguments)) => bench::bench(&arguments, time_world_view),
        Some(Command::Fmt { path }) => files::format(&path),
        Some(Command::Merge(arguments)) => merge::merge(&arguments),
        Some(Command::Render(arguments)) => render::render(&arguments),
        Some(Command::Sheet(arguments)) => series::sheet(&arguments),
        Some(Command::Timelapse(arguments)) => series::timelapse(&arguments),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<Reported>() {
                eprintln!("error: {error}");
            }
            if error.is::<BadUsage>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

fn play(map: Option<&Path>, stands_up: bool) -> anyhow::Result<()> {
    Ok(crate::runtime::play::play(stand_up::open_level(map, stands_up)?)?)
}
