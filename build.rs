//! The sample project and the shaders are embedded as whole folders, so a new file in either must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=projects/riverside");
    println!("cargo::rerun-if-changed=shaders");
}
