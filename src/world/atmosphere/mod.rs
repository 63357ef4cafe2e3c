//! The hour, the weather, particles and the sky, each as a closed-form function of the moment.
//!
//! It may use `query`, `art` and `view`, and keeps no state between frames.

pub mod calendar;
pub mod cell_data;
pub mod emitter;
pub mod environment;
pub mod ground_cover;
pub mod moment;
pub mod moods;
pub mod particles;
pub mod sky;
pub mod switches;
pub mod volumes;
pub mod weather_params;
pub mod wind;
