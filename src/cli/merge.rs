//! `lamplight merge`.

use std::path::{Path, PathBuf};

use super::output::{Reported, print};
use crate::format::merge::git;

#[derive(clap::Args)]
pub struct MergeArguments {
    /// The common ancestor, our version and their version of one file. The result is written into OURS
    #[arg(num_args = 3, value_names = ["BASE", "OURS", "THEIRS"], required_unless_present = "install", action = clap::ArgAction::Set)]
    files: Vec<PathBuf>,
    /// Make git use this command for the files below a folder; left out, the current folder
    #[arg(long, value_name = "DIR", num_args = 0..=1, default_missing_value = ".", conflicts_with = "files")]
    install: Option<PathBuf>,
}

pub fn merge(arguments: &MergeArguments) -> anyhow::Result<()> {
    /// The most conflicts that are listed one by one.
    const MOST_LISTED: usize = 20;
    let [base, ours, theirs] = arguments.files.as_slice() else {
        return install(arguments.install.as_deref().unwrap_or(Path::new(".")));
    };
    let conflicts = git::merge_files(base, ours, theirs).map_err(|error| {
        error.with_consequence(if git::merge_lines(base, ours, theirs) {
            "The versions were merged line by line instead, so look at the file before you commit it"
        } else {
            "Nothing was merged, and the file holds only our side"
        })
    })?;
    if conflicts.is_empty() {
        return Ok(());
    }
    conflicts.iter().take(MOST_LISTED).for_each(|conflict| eprintln!("conflict: {conflict}"));
    if conflicts.len() > MOST_LISTED {
        eprintln!("conflict: and {} more", conflicts.len() - MOST_LISTED);
    }
    eprintln!("Both sides are kept. Open the project in Lamplight, and choose in the Conflicts panel.");
    Err(Reported.into())
}

fn install(folder: &Path) -> anyhow::Result<()> {
    git::install(folder)?;
    print(folder.join(".gitattributes").display());
    eprintln!(
        "Git now merges Lamplight's files cell by cell. Commit that file, and run this once in every clone."
    );
    Ok(())
}
