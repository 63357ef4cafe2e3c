//! Runs the merge as a git merge driver, and sets the driver up in a repository.

use std::path::Path;
use std::process::Command;

use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::native::NativeFile;
use crate::format::storage::file::{self, FileContents};
use crate::format::storage::project_storage::{
    ATMOSPHERE_SUFFIX, MAP_SUFFIX, PREFAB_SUFFIX, PROJECT_FILE, RULES_SUFFIX, SOURCE_SUFFIX, STAMP_SUFFIX,
    TILESET_SUFFIX,
};

/// Merges three files into `ours`, and returns a description of each conflict. On an error, `ours` is unchanged.
pub fn merge_files(base: &Path, ours: &Path, theirs: &Path) -> FileResult<Vec<String>> {
    let read = |path: &Path| NativeFile::read(&FileContents::read(path)?);
    // Git passes an empty base if both sides created the file.
    let base = Some(FileContents::read(base)?).filter(|file| !file.bytes.is_empty());
    let (merged, conflicts) =
        super::merge(base.as_ref().map(NativeFile::read).transpose()?, read(ours)?, read(theirs)?)
            .map_err(|cause| Diagnostic::error(ours, format!("cannot be merged: {cause}")))?;
    file::write(ours, |out| merged.write(out))?;
    let map = if let NativeFile::Map(map) = &merged { Some(&**map) } else { None };
    Ok(conflicts.iter().map(|conflict| conflict.describe(map)).collect())
}

/// Merges three files into `ours` line by line, as git does by itself. Returns whether git could.
pub fn merge_lines(base: &Path, ours: &Path, theirs: &Path) -> bool {
    let mut git = Command::new("git");
    git.args(["merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--"]).args([ours, base, theirs]);
    // The exit status is the number of conflicts, up to 127.
    git.output().is_ok_and(|output| output.status.code().is_some_and(|status| (0..128).contains(&status)))
}

/// Makes git merge the Lamplight files below `folder` with this program.
pub fn install(folder: &Path) -> FileResult<()> {
    let program = std::env::current_exe().map_err(|error| Diagnostic::error(folder, error))?;
    let program = shell_word(&program);
    // If the program has been moved, git's own merge is better than none, which would leave only our side.
    configure(
        folder,
        &format!("if test -x {program}; then {program} merge %O %A %B; else git merge-file %A %O %B; fi"),
    )
}

/// A path as one word of a driver's command, which git expands `%` in and then gives to a shell.
pub fn shell_word(path: &Path) -> String {
    format!("'{}'", path.display().to_string().replace('\'', r"'\''").replace('%', "%%"))
}

/// Stores a driver's command in the repository's settings, and lists the files for it in `.gitattributes`.
pub fn configure(folder: &Path, command: &str) -> FileResult<()> {
    for (key, value) in [("name", "Lamplight's cell-by-cell merge"), ("driver", command)] {
        let mut git = Command::new("git");
        git.arg("-C").arg(folder.join(".")).args([
            "config",
            "--local",
            &format!("merge.lamplight.{key}"),
            value,
        ]);
        let output =
            git.output().map_err(|error| Diagnostic::error(folder, format!("git cannot be run: {error}")))?;
        if !output.status.success() {
            let cause = String::from_utf8_lossy(&output.stderr);
            return Err(Diagnostic::error(
                folder,
                format!(
                    "cannot be set up. If it is not in a git repository, run `git init` first ({})",
                    cause.trim()
                ),
            ));
        }
    }
    let path = folder.join(".gitattributes");
    let mut text =
        if path.exists() { FileContents::read(&path)?.text()?.into_owned() } else { String::new() };
    let patterns = [
        MAP_SUFFIX,
        PREFAB_SUFFIX,
        RULES_SUFFIX,
        SOURCE_SUFFIX,
        STAMP_SUFFIX,
        TILESET_SUFFIX,
        ATMOSPHERE_SUFFIX,
    ]
    .map(|suffix| format!("*{suffix}"));
    for line in
        patterns.into_iter().chain([PROJECT_FILE.into()]).map(|pattern| format!("{pattern} merge=lamplight"))
    {
        if !text.lines().any(|old| old == line) {
            let line_break = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            text = format!("{text}{line_break}{line}\n");
        }
    }
    file::write(&path, |out| out.write_all(text.as_bytes()))
}
