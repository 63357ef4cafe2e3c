//! `lamplight export`.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::output::{print, warn};
use crate::format::loaded_project::LoadedProject;
use crate::model::export::{ExportFormat, ExportTarget};

#[derive(clap::Args)]
pub struct ExportArguments {
    map: Option<PathBuf>,
    #[arg(long, value_parser = format_parser())]
    format: ExportFormat,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The hours that a baked export has light maps for, with commas between; by default 7,12,19,23
    #[arg(long, value_name = "H", value_delimiter = ',', value_parser = super::scene::hour)]
    hours: Vec<f32>,
    /// Write over files that are not from an export of this project
    #[arg(long)]
    force: bool,
}

pub fn export(arguments: ExportArguments) -> anyhow::Result<()> {
    let (loaded, map) = LoadedProject::open_map(arguments.map.as_deref())?;
    warn(&loaded.diagnostics);
    let mut target = ExportTarget { map, format: arguments.format, ..ExportTarget::default() };
    if !arguments.hours.is_empty() {
        target.hours = arguments.hours;
    }
    let (path, notes) =
        crate::export::target::write(&loaded, &target, (&arguments.output, arguments.force), None)?;
    notes.iter().for_each(|note| eprintln!("warning: {}: {note}", path.display()));
    print(path.display());
    Ok(())
}

fn format_parser() -> impl TypedValueParser<Value = ExportFormat> {
    let value = |format: ExportFormat| PossibleValue::new(format.name()).help(format.help());
    PossibleValuesParser::new(ExportFormat::ALL.map(value))
        .try_map(|name| serde_json::from_value(name.into()))
}
