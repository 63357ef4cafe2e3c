//! `lamplight export`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output::{BadUsage, print, warn};
use crate::format::loaded_project::LoadedProject;
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::export::{ExportFormat, ExportTarget};

#[derive(clap::Args)]
pub struct ExportArguments {
    /// A map. A project exports all its maps, unless the format is rift or baked
    map: Option<PathBuf>,
    #[arg(long, value_parser = format_parser())]
    format: ExportFormat,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The hours that a baked export or Godot's 2D scene has light maps for, with commas between; by default 7,12,19,23
    #[arg(long, value_name = "H", value_delimiter = ',', value_parser = super::scene::hour)]
    hours: Vec<f32>,
    /// Put the tilesets into the map's file and compress no layer, as Phaser needs. For Tiled and TMX
    #[arg(long)]
    embed_tilesets: bool,
    /// Leave the controls for the hour, the weather and the view off the page. For the web
    #[arg(long)]
    hide_controls: bool,
    /// Stand the map up first: guess what stands, its shapes, its cliffs and its lights. The map's file is not changed
    #[arg(long)]
    stand_up: bool,
    /// Write over files that are not from an export of this project
    #[arg(long)]
    force: bool,
}

pub fn export(arguments: ExportArguments) -> anyhow::Result<()> {
    let ExportArguments { format, embed_tilesets, hide_controls, .. } = arguments;
    anyhow::ensure!(
        format.is_tiled() || !embed_tilesets,
        BadUsage("--embed-tilesets works only with --format tiled or tmx")
    );
    anyhow::ensure!(
        format == ExportFormat::Web || !hide_controls,
        BadUsage("--hide-controls works only with --format web")
    );
    if !format.bakes_light() && !arguments.hours.is_empty() {
        eprintln!("warning: --hours has no effect except with --format baked or godot");
    }
    let (mut loaded, named) = LoadedProject::open(arguments.map.as_deref())?;
    let all_maps =
        format.takes_all_maps() && (named.is_none() || matches!(loaded.storage, ProjectStorage::Imported(_)));
    let map = loaded.load_named_or_first(named)?;
    if all_maps {
        loaded.load_all();
    }
    if arguments.stand_up {
        loaded = super::stand_up::in_memory(loaded)?;
    }
    warn(&loaded.diagnostics);
    let mut target =
        ExportTarget { map, all_maps, embed_tilesets, hide_controls, format, ..ExportTarget::default() };
    if !arguments.hours.is_empty() {
        target.hours = arguments.hours;
    }
    let (paths, notes) =
        crate::export::target::write(&loaded, &target, (&arguments.output, arguments.force), None)?;
    // Scripts read one path from the output, so the other maps' paths go with the messages.
    for (index, path) in paths.iter().enumerate() {
        if index > 0 {
            eprintln!("also wrote {}", path.display());
        } else {
            notes.iter().for_each(|note| eprintln!("warning: {}: {note}", path.display()));
            print(path.display());
        }
    }
    Ok(())
}

fn format_parser() -> impl TypedValueParser<Value = ExportFormat> {
    let value = |format: ExportFormat| PossibleValue::new(format.name()).help(format.help());
    PossibleValuesParser::new(ExportFormat::ALL.map(value))
        .try_map(|name| serde_json::from_value(name.into()))
}
