//! Drawing a level or an overlay, into a game's texture (`drawing`) or into memory (`capture`).

// A browser cannot wait for the GPU.
#[cfg(not(target_arch = "wasm32"))]
pub mod capture;
mod drawing;
pub mod state;
