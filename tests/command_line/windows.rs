//! The two commands that need a display.

#![cfg(target_os = "linux")]

use crate::{Shell, finish};

const BINARY: &str = env!("CARGO_BIN_EXE_lamplight");

#[test]
fn with_no_display_the_message_points_to_render() {
    for arguments in [&[][..], &["play"]] {
        let ran = Shell::new().run(arguments);
        assert!(
            ran.status == 1
                && ran.messages.lines().count() == 1
                && ran.messages.contains("lamplight render")
                && !ran.messages.contains(".rs"),
            "{ran:?}"
        );
    }
}

#[test]
fn with_no_driver_the_message_says_what_to_install() {
    for arguments in [&[][..], &["play"], &["render", "-o", "out.png"]] {
        let shell = Shell::new();
        let ran = finish(
            shell
                .command("xvfb-run")
                .args(["-a", BINARY])
                .args(arguments)
                .env("WGPU_BACKEND", "vulkan")
                .env("VK_ICD_FILENAMES", "none.json")
                .env("VK_DRIVER_FILES", "none.json"),
        );
        assert!(
            ran.status == 1
                && [&ran.messages, &ran.out].iter().any(|text| text.contains("mesa-vulkan-drivers")),
            "{arguments:?}: {ran:?}"
        );
    }
}

#[test]
fn both_windows_open_and_stay_open() {
    /// What `timeout` exits with when it had to end the command.
    const STILL_RUNNING: i32 = 124;
    for arguments in [&[][..], &["play"]] {
        let shell = Shell::new();
        let ran = finish(shell.command("xvfb-run").args(["-a", "timeout", "5", BINARY]).args(arguments));
        assert_eq!(ran.status, STILL_RUNNING, "{arguments:?}: {ran:?}");
    }
}
