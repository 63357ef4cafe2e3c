//! What was written with release 1, or against it, still works. `tests/release-1` holds the fixtures.

#[path = "../release-1/program.rs"]
#[rustfmt::skip]
#[allow(clippy::all, reason = "the program is frozen, so it cannot follow newer lints")]
mod program;

use std::path::Path;

use crate::{Shell, files};

/// The path of a fixture.
pub fn path(name: &str) -> String {
    format!("{}/tests/release-1/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn copy(fixture: &str, to: &Path) {
    for (name, bytes) in files(Path::new(&path(fixture))) {
        std::fs::create_dir_all(to.join(&name).parent().unwrap()).unwrap();
        std::fs::write(to.join(name), bytes).unwrap();
    }
}

#[test]
fn the_program_that_uses_the_whole_api_runs() {
    let shell = Shell::new();
    copy("riverside", &shell.path("game"));
    program::main(&shell.path("game")).unwrap();
}

#[test]
fn the_sample_has_no_problems_and_draws_the_same_once_saved_again() {
    let shell = Shell::new();
    copy("riverside", &shell.path("game"));
    let picture = || shell.render(&["game", "--look", "classic", "--scale", "0.5"]);
    let before = picture();
    assert_eq!(shell.run(&["check", "game"]).messages, shell.run(&["check", &path("riverside")]).messages);
    shell.ok(&["fmt", "game"]);
    shell.ok(&["check", "game"]);
    assert!(picture() == before);
}

#[test]
fn its_exports_open_with_their_art_and_may_be_exported_over() {
    let shell = Shell::new();
    let map = path("riverside/maps/the-crystal-cave.map.json");
    let original = shell.render(&[&map, "--look", "art"]);
    for (format, file) in [("tiled", "The Crystal Cave.tmj"), ("rift", "The Crystal Cave.json")] {
        copy(&format!("{format}-export"), &shell.path(format));
        assert!(shell.render(&[&format!("{format}/{file}"), "--look", "art"]) == original, "{format}");
        shell.ok(&["export", &map, "--format", format, "-o", format]);
    }
}

#[test]
fn every_command_and_flag_is_still_accepted() {
    let shell = Shell::new();
    copy("riverside", &shell.path("game"));
    for line in std::fs::read_to_string(path("commands.txt")).unwrap().lines() {
        shell.ok(&line.split(' ').collect::<Vec<_>>());
    }
}
