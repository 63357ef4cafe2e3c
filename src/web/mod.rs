//! The runtime's bindings for JavaScript. `web/package` wraps them, and `scripts/build-player` builds both.
//!
//! The folder may use `model`, `world`, `render` and `runtime`. Its comments become those of the TypeScript types.

mod additions;
mod level;
mod questions;
mod surface;
mod values;

use wasm_bindgen::prelude::wasm_bindgen;

/// A panic would otherwise show only as "unreachable".
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
}
