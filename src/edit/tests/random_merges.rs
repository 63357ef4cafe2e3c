//! Random edits on two branches, merged by git with and without the driver.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use serde_json::{Value, json};

use super::random_edits::{busy_editor, do_something};
use crate::edit::test_editor::TestEditor;
use crate::fixture::MAP;
use crate::format::merge::git;
use crate::format::native;
use crate::model::change::Document;
use crate::model::space::CellRect;

/// The text of each of a project's files.
type Files = BTreeMap<String, String>;
/// Each cell, item and setting of a project, by a name that no edit changes.
type Facts = BTreeMap<String, Value>;

fn files(editor: &TestEditor) -> Files {
    let loaded = editor.session.workspace.loaded();
    let text = |document: Document| {
        let mut bytes = Vec::new();
        native::write_document(&loaded.project, &document, &mut bytes).unwrap();
        (loaded.name_of(&document).to_owned(), String::from_utf8(bytes).unwrap())
    };
    loaded.documents().into_iter().chain([Document::Project]).map(text).collect()
}

/// Reads the files as plain JSON, so that the expected result owes nothing to the code under test.
fn facts(files: &Files) -> Facts {
    let mut facts = Facts::new();
    let mut add = |name: String, value: Value| {
        assert!(facts.insert(name.clone(), value).is_none(), "{name} is there twice")
    };
    for (file, text) in files {
        let Value::Object(keys) = serde_json::from_str(text).unwrap() else { panic!("{file}") };
        let shift = [0, 1].map(|axis| keys.get("shift").and_then(|shift| shift[axis].as_i64()).unwrap_or(0));
        for (key, value) in keys.iter().filter(|(key, _)| *key != "layerTree") {
            let entries = value.as_array().into_iter().flatten();
            match key.as_str() {
                _ if file != MAP && file.contains("map.") || file.contains("prefab") => {
                    add(format!("{file} {key}"), value.clone())
                }
                "rows" => {
                    for row in entries {
                        let [x, y] = [0, 1].map(|axis| row[axis + 1].as_i64().unwrap() - shift[axis]);
                        let cells = (x..).zip(row[3].as_array().unwrap()).filter(|(_, cell)| **cell != 0);
                        cells.for_each(|(x, cell)| {
                            add(format!("layer {} cell {x} {y}", row[0]), cell.clone())
                        });
                    }
                }
                "lights" | "zones" | "structures" | "objects" | "instances" | "moods" | "triggers"
                | "props" | "volumes" => {
                    for mut item in entries.cloned() {
                        for (axis, name) in ["x", "y"].into_iter().enumerate() {
                            let back = |value: &Value| {
                                json!(
                                    value.as_f64().map(|px| (px - 16.0 * shift[axis] as f64).round() as i64)
                                )
                            };
                            item[name] = back(&item[name]);
                            for anchor in
                                ["leftAnchor", "rightAnchor"].into_iter().filter(|_| key == "structures")
                            {
                                item[anchor][axis] = back(&item[anchor][axis]);
                            }
                        }
                        add(format!("{key} {}", item["id"]), item);
                    }
                }
                "tilesets" => {
                    entries.for_each(|entry| add(format!("tileset {}", entry["id"]), entry.clone()))
                }
                _ => add(format!("{file} {key}"), value.clone()),
            }
        }
    }
    facts
}

/// The facts that a merge must have, and the names of those that both sides changed differently.
fn expected([base, ours, theirs]: &[Facts; 3]) -> (Facts, BTreeSet<String>) {
    let (mut facts, mut clashes) = (Facts::new(), BTreeSet::new());
    for name in base.keys().chain(ours.keys()).chain(theirs.keys()) {
        let [base, ours, theirs] = [base, ours, theirs].map(|facts| facts.get(name));
        if ours != base && theirs != base && ours != theirs {
            clashes.insert(name.clone());
        } else {
            facts.extend(if ours == base { theirs } else { ours }.map(|value| (name.clone(), value.clone())));
        }
    }
    (facts, clashes)
}

struct Repository(tempfile::TempDir);

impl Repository {
    fn git(&self, arguments: &str) -> bool {
        let settings =
            "-c user.name=Designer -c user.email=designer@example.com -c core.fsync=none -c gc.auto=0";
        let mut git = Command::new("git");
        git.args(settings.split(' ').chain(arguments.split(' '))).current_dir(&self.0);
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").output().unwrap().status.success()
    }

    fn commit(&self, branch: &str, files: &Files) {
        assert!(branch == "base" || self.git(&format!("checkout -qf -B {branch} base")));
        assert!(files.contains_key(MAP) || self.git(&format!("rm -q {MAP}")));
        for (name, text) in files {
            let path = self.0.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        assert!(self.git("add .") && self.git("commit -q --allow-empty -m Edit"));
    }

    /// Merges with some settings, and returns whether that was clean, and the files.
    fn merge(&self, settings: &str, names: &BTreeSet<&String>) -> (bool, Files) {
        let is_clean = self.git(&format!("{settings}merge -q --no-commit --no-ff theirs"));
        let read =
            |name: &&String| Some(((*name).clone(), std::fs::read_to_string(self.0.path().join(name)).ok()?));
        let files = names.iter().filter_map(read).collect();
        assert!(self.git("reset -q --hard"));
        (is_clean, files)
    }
}

#[test]
fn random_merges_are_right_or_a_conflict() {
    // Git runs this same test as its merge driver.
    if let Ok(paths) = std::env::var("LAMPLIGHT_TEST_MERGE") {
        let paths: Vec<&Path> = paths.split(' ').map(Path::new).collect();
        let conflicts = git::merge_files(paths[0], paths[1], paths[2]).unwrap();
        std::process::exit(i32::from(!conflicts.is_empty()));
    }
    let (mut fixture, _) = busy_editor();
    fixture.fill(crate::fixture::DECK, CellRect::new(20, 20, 2, 2), crate::fixture::tile(1, 1));
    let base = files(&TestEditor::new(&fixture));
    let repository = Repository(tempfile::tempdir().unwrap());
    assert!(repository.git("init -q -b base"));
    let program = git::shell_word(&std::env::current_exe().unwrap());
    let test = std::thread::current().name().unwrap().to_owned();
    git::configure(
        repository.0.path(),
        &format!("LAMPLIGHT_TEST_MERGE=\"$(echo %O %A %B)\" {program} --exact {test}"),
    )
    .unwrap();
    std::fs::rename(repository.0.path().join(".gitattributes"), repository.0.path().join(".git/driver"))
        .unwrap();
    repository.commit("base", &base);

    let count: u64 = std::env::var("LAMPLIGHT_MERGES").map_or(500, |count| count.parse().unwrap());
    let (mut clean_without, mut clean_with, mut renames) = (0, 0, 0);
    for seed in 0..count {
        let mut random = Rng::with_seed(seed);
        fastrand::seed(seed);
        let mut branch = || {
            let mut editor = TestEditor::new(&fixture);
            (0..random.u8(1..7)).for_each(|_| do_something(&mut editor, &mut random));
            (files(&editor), editor.session.map_name().to_owned())
        };
        let [(ours, our_name), (theirs, their_name)] = [branch(), branch()];
        let is_renamed = our_name != MAP || their_name != MAP;
        let facts = |files: &Files| {
            let old_name = |name: &String| {
                if [&our_name, &their_name].contains(&name) { MAP.into() } else { name.clone() }
            };
            facts(&files.iter().map(|(name, text)| (old_name(name), text.clone())).collect())
        };
        repository.commit("theirs", &theirs);
        repository.commit("ours", &ours);
        let names: BTreeSet<&String> = base.keys().chain(ours.keys()).chain(theirs.keys()).collect();
        // A file that neither side changed cannot go wrong, and takes most of the time to compare.
        let names: BTreeSet<&String> = names
            .into_iter()
            .filter(|name| [&ours, &theirs].iter().any(|side| side.get(*name) != base.get(*name)))
            .collect();
        let versions = [&base, &ours, &theirs].map(|files| {
            facts(&files.clone().into_iter().filter(|(name, _)| names.contains(name)).collect())
        });
        let (expected, clashes) = expected(&versions);
        let assert_right = |files: &Files, how: &str| {
            let mut found = facts(files);
            let layers = found.get(&format!("{MAP} layers")).map(Value::to_string).unwrap_or_default();
            for layer in found.keys().filter_map(|name| name.strip_prefix("layer ")?.split(' ').next()) {
                assert!(
                    layer == "\"ground\"" || layers.contains(&format!("\"id\":{layer},")),
                    "seed {seed}, {how}: cells have no layer"
                );
            }
            found.retain(|name, _| !clashes.contains(name));
            let wrong: Vec<_> = found
                .keys()
                .chain(expected.keys())
                .filter(|name| found.get(*name) != expected.get(*name))
                .collect();
            assert!(wrong.is_empty(), "seed {seed}, {how}: {:?}", &wrong[..wrong.len().min(5)]);
        };

        let (is_clean, plain) = repository.merge("", &names);
        if is_clean {
            clean_without += 1;
            assert_right(&plain, "without the driver");
            assert!(
                clashes.iter().all(|name| name.contains(".json")),
                "seed {seed}: {clashes:?} merged unnoticed"
            );
        }
        let (is_clean, merged) = repository.merge("-c core.attributesFile=.git/driver ", &names);
        if is_clean {
            clean_with += 1;
            assert_right(&merged, "with the driver");
            renames += u64::from(is_renamed);
        } else if is_renamed && merged.contains_key(&our_name) && merged.contains_key(&their_name) {
            // Git did not pair the two files, so it never ran the driver. It keeps both, as they were.
            assert!(
                merged[&our_name] == ours[&our_name] && merged[&their_name] == theirs[&their_name]
                    || our_name != MAP && their_name != MAP,
                "seed {seed}"
            );
        } else {
            let has_conflict = |words: &str| {
                merged
                    .values()
                    .any(|text| text.split("mergeConflicts").nth(1).is_some_and(|rest| rest.contains(words)))
            };
            assert!(has_conflict("kind"), "seed {seed}: the conflict is not recorded");
            // Work on a layer that the other side deleted is a conflict too, though it changes different things.
            assert!(
                !clashes.is_empty() || has_conflict(r#""path":["layers",{"#),
                "seed {seed}: separate edits did not merge"
            );
        }
    }
    println!(
        "{clean_without} of {count} merged without the driver, and {clean_with} with it, {renames} of them renamed"
    );
    assert!(clean_without > count / 4 && clean_with > clean_without && clean_with < count && renames > 0);
}
