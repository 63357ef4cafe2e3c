//! The hour, the weather and the sky at one moment.

pub mod calendar;
pub mod cell_data;
pub mod climate;
pub mod emitter;
pub mod environment;
pub mod ground_cover;
pub mod moment;
pub mod particles;
pub mod sky;
pub mod wind;
