//! Drawing for a long time takes no more memory than drawing for a short time.

#![cfg(target_os = "linux")]

use std::process::Stdio;
use std::time::Duration;

use crate::Shell;

/// The peak memory of a command that must succeed, in MiB.
fn peak_memory(shell: &Shell, arguments: &[&str]) -> u64 {
    let mut command = shell.command(env!("CARGO_BIN_EXE_lamplight"));
    let mut child = command.args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut kibibytes = 0;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        kibibytes = peak.map_or(kibibytes, |peak| peak.trim().parse().unwrap());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success() && kibibytes > 0);
    kibibytes / 1024
}

/// Lavapipe keeps about 1 MiB for each frame in which it compiles the shaders of particles and halos again.
#[test]
fn a_hundred_more_frames_with_lamps_and_particles_take_no_more_memory() {
    let shell = Shell::new();
    let scene = "timelapse -o out.gif --size 96x64 --center 860,380 --scale 1 --hour 21 --span 0.1 --frames";
    // The first run fills the driver's shader cache, and compiling takes memory of its own.
    let [_, few, many] = ["4", "4", "104"]
        .map(|frames| peak_memory(&shell, &Vec::from_iter(scene.split(' ').chain([frames]))));
    assert!(many < few + 40, "{few} MiB, and then {many} MiB");
}
