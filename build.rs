//! The sample project and the shaders are embedded as whole folders, so a new file in either must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=projects/riverside");
    println!("cargo::rerun-if-changed=shaders");
    // Windows gives the main thread 1 MB of stack. Shaders are compiled on it, so it gets what Linux and macOS give.
    if std::env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
