//! The sample project, the shaders and the files for Godot are embedded as whole folders, so a new file in one must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=projects/riverside");
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rerun-if-changed=assets/godot");
    // Windows gives the main thread 1 MB of stack. Shaders are compiled on it, so it gets what Linux and macOS give.
    if std::env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
