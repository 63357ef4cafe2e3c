//! The sample project is embedded whole, so a file added to it must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=projects/riverside");
}
