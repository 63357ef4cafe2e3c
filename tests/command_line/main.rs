//! The `lamplight` binary, run as a user would.

#![cfg(feature = "editor")]
#![allow(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod cameras;
mod cases;
mod commands;
mod corpus;
mod engines;
mod exchange;
mod game;
mod lighting;
mod memory;
mod release_1;
mod runtime;
mod scripts;
mod snapshots;
mod stand_up;
mod sync;
mod teams;
mod web;
mod windows;

use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder to run commands in, with no display.
struct Shell(tempfile::TempDir);

/// What a command gave back.
#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    messages: String,
}

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A shell with a copy of the sample in `game`.
    fn with_sample() -> Self {
        let shell = Self::new();
        for (name, bytes) in files(concat!(env!("CARGO_MANIFEST_DIR"), "/projects/riverside").as_ref()) {
            let path = shell.path("game").join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
        shell
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("XDG_RUNTIME_DIR")
            .env("XDG_DATA_HOME", self.0.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        finish(self.command(env!("CARGO_BIN_EXE_lamplight")).args(arguments))
    }

    /// Runs a command that must succeed, and gives its output.
    #[track_caller]
    fn ok(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    }

    #[track_caller]
    fn render(&self, arguments: &[&str]) -> image::RgbaImage {
        self.ok(&[&["render", "-o", "out.png"], arguments].concat());
        image::open(self.path("out.png")).unwrap().into_rgba8()
    }
}

fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    Ran {
        status: output.status.code().unwrap_or(-1),
        out: String::from_utf8(output.stdout).unwrap(),
        messages: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Every file below a folder, with its bytes.
fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    entries
        .map(|entry| {
            (entry.path().strip_prefix(folder).unwrap().to_owned(), std::fs::read(entry.path()).unwrap())
        })
        .collect()
}
