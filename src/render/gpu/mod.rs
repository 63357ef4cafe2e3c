//! Thin layers over wgpu: the device, buffers, tables, shaders, readback and timing.
//!
//! Nothing here knows about passes. Only `layouts` uses `world`.

pub mod bind_group_cache;
pub mod buffer;
pub mod device;
mod encoder;
pub mod layouts;
pub mod pass_timer;
pub mod preprocessor;
pub mod quad_indices;
pub mod ray_table;
pub mod readback;
pub mod record_table;
pub mod render_pass;
pub mod shader;
mod software_source;
pub mod tile_masks;

pub use self::device::{Gpu, GpuError};
pub use self::encoder::Encoder;
