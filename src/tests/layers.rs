//! The source keeps to its layers, has no import cycles, and has no overfull folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each top-level folder, with the others that it may use and the crates that it may not.
const LAYERS: &[(&str, &[&str], &[&str])] = &[
    ("model", &[], &["clap", "egui", "wgpu", "bytemuck"]),
    ("format", &["model"], &["clap", "egui", "wgpu"]),
    ("world", &["model"], &["clap", "egui", "wgpu", "bytemuck"]),
    ("render", &["model", "world"], &["clap", "egui"]),
    ("runtime", &["model", "format", "world", "render"], &["clap", "egui"]),
    ("web", &["model", "world", "render", "runtime"], &["clap", "egui"]),
    ("edit", &["model", "format", "world"], &["clap", "egui", "wgpu"]),
    ("export", &["model", "format", "world", "render", "runtime"], &["clap", "egui"]),
    ("editor", &["model", "format", "world", "render", "runtime", "edit", "export"], &["clap"]),
    ("cli", &["model", "format", "world", "render", "runtime", "edit", "export"], &["egui"]),
];
/// Imports that the layers would allow, but that would undo a separation inside them.
const FORBIDDEN: &[(&str, &str)] = &[
    ("render", "world::compose"),
    ("render", "world::cache"),
    ("render", "model::project"),
    ("edit::operations", "edit::session"),
    ("edit::operations", "edit::commands"),
    ("edit::inference", "edit::history"),
    ("editor::panels", "editor::app"),
    ("editor::dialogs", "editor::app"),
    ("editor::viewport", "editor::app"),
    ("editor::chrome", "editor::app"),
];
const MOST_FILES_IN_A_FOLDER: usize = 16;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(root().join(folder)).into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}

/// The code of each module that is not a test, without its comments, by its path, as in `edit::cells::clip`.
fn modules() -> BTreeMap<String, String> {
    let module = |file: PathBuf| {
        let path = file.strip_prefix(root().join("src")).unwrap().with_extension("");
        let names: Vec<&str> =
            path.iter().map(|name| name.to_str().unwrap()).filter(|name| *name != "mod").collect();
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code: Vec<&str> = lines.map(|line| line.split("//").next().unwrap()).collect();
        let is_product =
            !names.iter().any(|name| name.starts_with("test") || ["lib", "main", "fixture"].contains(name));
        is_product.then(|| (names.join("::"), code.join("\n")))
    };
    files_under("src").filter_map(module).collect()
}

/// Every path in some code that has a `::`, with `a::{b, c}` expanded.
fn paths(code: &str) -> Vec<String> {
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let mut paths: Vec<String> =
        code.split(|letter| !is_in_path(letter)).filter(|word| word.contains("::")).map(Into::into).collect();
    for (at, _) in code.match_indices("::{") {
        let prefix = code[..at].rsplit(|letter| !is_in_path(letter)).next().unwrap();
        let list = code[at + 3..].split('}').next().unwrap();
        paths.extend(
            list.split(',').filter_map(|leaf| Some(format!("{prefix}::{}", leaf.split_whitespace().next()?))),
        );
    }
    paths.retain(|path| !path.ends_with("::"));
    paths
}

/// For each module, the others that it names.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules();
    let resolve = |from: &str, path: &str| {
        let mut names: Vec<&str> = from.split("::").collect();
        let first = path.split("::").next()?;
        if !["crate", "super", "self"].contains(&first) && !modules.contains_key(&format!("{from}::{first}"))
        {
            return None;
        }
        for name in path.split("::") {
            match name {
                "crate" => names.clear(),
                "super" => drop(names.pop()),
                "self" => {}
                _ => names.push(name),
            }
        }
        (1..=names.len())
            .rev()
            .map(|count| names[..count].join("::"))
            .find(|module| modules.contains_key(module))
    };
    let used = |from: &str, code: &str| {
        // A visibility such as `pub(in crate::edit)` is not an import.
        paths(&code.replace("pub(in crate::", "pub("))
            .iter()
            .filter_map(|path| resolve(from, path))
            .filter(|to| to != from)
            .collect()
    };
    modules.iter().map(|(name, code)| (name.clone(), used(name, code))).collect()
}

fn is_within(module: &str, folder: &str) -> bool {
    module.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

#[test]
fn each_layer_uses_only_the_layers_and_crates_that_it_may() {
    let imports = imports();
    assert!(
        imports["edit::operations::tiles"].contains("edit::history::transaction"),
        "imports are not being found"
    );
    let mut faults = Vec::new();
    for (module, code) in modules() {
        let layer = LAYERS.iter().find(|(layer, ..)| is_within(&module, layer));
        let (layer, allowed, banned_crates) = layer.unwrap_or_else(|| panic!("{module} is in no layer"));
        for used in &imports[&module] {
            let is_allowed = allowed.iter().chain([layer]).any(|other| is_within(used, other));
            let is_forbidden =
                FORBIDDEN.iter().any(|(from, to)| is_within(&module, from) && is_within(used, to));
            faults.extend((!is_allowed || is_forbidden).then(|| format!("{module} uses {used}")));
        }
        let banned =
            paths(&code).into_iter().filter(|path| banned_crates.iter().any(|name| is_within(path, name)));
        faults.extend(banned.map(|path| format!("{module} uses {path}")));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    // A file that imports none of those left, or that none of them imports, is in no cycle.
    let mut left = imports();
    loop {
        let before = left.clone();
        left.retain(|module, used| {
            used.iter().any(|other| before.contains_key(other))
                && before.values().any(|used| used.contains(module))
        });
        if left.len() == before.len() {
            break;
        }
    }
    assert_eq!(left.into_keys().collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_folder_is_overfull_and_each_says_what_it_holds() {
    let mut counts = BTreeMap::<PathBuf, usize>::new();
    for file in files_under("src").chain(files_under("shaders")) {
        if file.ends_with("mod.rs") {
            assert!(
                std::fs::read_to_string(&file).unwrap().starts_with("//! "),
                "{file:?} has no description"
            );
        }
        *counts.entry(file.parent().unwrap().into()).or_default() += 1;
    }
    counts.retain(|_, count| *count > MOST_FILES_IN_A_FOLDER);
    assert_eq!(counts, BTreeMap::new());
}
