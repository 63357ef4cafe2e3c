//! Finds the web player that `scripts/build-player` has built, or says how to build it.

use std::path::{Path, PathBuf};

use crate::format::storage::file::FileContents;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The source that this program was built from. `cargo install` keeps it.
const SOURCE: &str = env!("CARGO_MANIFEST_DIR");
const SCRIPT: &str = "scripts/build-player";
const WASM: &str = "runtime_bg.wasm";
/// The files that a page needs. Each module imports only those before it.
const FILES: [&str; 6] = [WASM, "runtime.js", "download.js", "controls.js", "screen.js", "lamplight.js"];

/// The built player's files, by name.
pub struct Player {
    folder: PathBuf,
    pub files: Vec<(&'static str, Vec<u8>)>,
}

impl Player {
    pub fn find() -> anyhow::Result<Self> {
        let folders = folders();
        let Some(folder) = folders.iter().find(|folder| has_this_version(folder)) else {
            anyhow::bail!("the web player has not been built. {}", advice(&folders[0]));
        };
        let read = |name| match FileContents::read(&folder.join(name)) {
            Ok(file) => Ok((name, file.bytes.into_owned())),
            Err(error) => Err(anyhow::anyhow!("{error}. {}", advice(folder))),
        };
        Ok(Self { files: FILES.into_iter().map(read).collect::<Result<_, _>>()?, folder: folder.clone() })
    }

    /// A note, if the source has changed since the player was built.
    pub fn staleness(&self) -> Option<String> {
        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        let built = modified(&self.folder.join(WASM))?;
        let folders = [
            "shaders",
            "web/package",
            "src/model",
            "src/format",
            "src/world",
            "src/render",
            "src/runtime",
            "src/web",
        ];
        let mut sources =
            folders.iter().flat_map(|folder| walkdir::WalkDir::new(Path::new(SOURCE).join(folder))).flatten();
        sources
            .any(|source| source.file_type().is_file() && modified(source.path()) > Some(built))
            .then(|| format!("the web player is older than Lamplight's source. {}", advice(&self.folder)))
    }
}

/// Where the player is looked for. The first folder is the one to build it in.
fn folders() -> Vec<PathBuf> {
    if let Some(chosen) = std::env::var_os("LAMPLIGHT_PLAYER") {
        return vec![std::path::absolute(&chosen).unwrap_or(chosen.into())];
    }
    let program = std::env::current_exe().unwrap_or_default();
    let mut folders = vec![Path::new(SOURCE).join("target/player")];
    let installed = program.ancestors().nth(2).map(|prefix| prefix.join("share/lamplight/player"));
    folders.extend(installed);
    if program.parent().is_some_and(|folder| folder.ends_with("bin")) {
        folders.reverse();
    }
    folders
}

fn has_this_version(folder: &Path) -> bool {
    let package =
        FileContents::read(&folder.join("package.json")).and_then(|file| file.json::<serde_json::Value>());
    package.is_ok_and(|package| package["version"] == VERSION)
}

fn advice(folder: &Path) -> String {
    let quoted = |path: &Path| format!("'{}'", path.display().to_string().replace('\'', r"'\''"));
    let script = Path::new(SOURCE).join(SCRIPT);
    if script.is_file() {
        format!("This command builds it, in a few minutes: bash {} {}", quoted(&script), quoted(folder))
    } else {
        format!(
            "In the source of Lamplight {VERSION}, this command builds it: bash {SCRIPT} {}",
            quoted(folder)
        )
    }
}
