//! The result of one benchmark, and how it is printed.

use std::time::{Duration, Instant};

use crate::render::statistics::Statistics;

/// The result of one benchmark.
#[derive(serde::Serialize)]
pub struct Measurement {
    pub name: String,
    pub milliseconds: f64,
    /// The breakdown of the time, for a benchmark that draws frames.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<Statistics>,
}

impl std::fmt::Display for Measurement {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{:<52}{:>10.2} ms", self.name, self.milliseconds)?;
        let Some(Statistics {
            cpu,
            passes,
            quads,
            lamps,
            casters: occluders,
            particles,
            models,
            triangles,
            ..
        }) = &self.frame
        else {
            return Ok(());
        };
        write!(
            out,
            "\n    {quads} quads, {lamps} lamps, {occluders} casters, {particles} particles, {models} models of {triangles} triangles\n    CPU {cpu:.2}"
        )?;
        passes.iter().try_for_each(|(pass, own)| write!(out, ", {pass} {own:.2}"))
    }
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

impl Measurement {
    pub fn median(name: String, mut times: Vec<Duration>) -> Self {
        times.sort();
        Self { name, milliseconds: times[times.len() / 2].as_secs_f64() * 1e3, frame: None }
    }
}
