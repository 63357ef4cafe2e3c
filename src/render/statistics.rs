//! The time, the work and the memory that a frame took.

/// The time, the work and the memory that a frame took. The field names are the keys of `lamplight bench --json`.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Statistics {
    /// CPU time to compose and submit the frame, in milliseconds.
    pub cpu: f64,
    /// GPU time of each pass that ran, in milliseconds. It is empty unless passes were timed.
    pub passes: Vec<(&'static str, f64)>,
    /// The fraction of the picture whose light was computed. The rest was kept from the frame before.
    pub drawn_share: f32,
    /// The number of draw calls for quads and models.
    pub draws: usize,
    pub quads: usize,
    /// The quads of characters, objects and images, which are uploaded again for each frame.
    pub sprites: usize,
    /// The 3D models that were drawn. `triangles` is how many they had at their levels of detail.
    pub models: usize,
    pub triangles: usize,
    pub lamps: usize,
    pub casters: usize,
    pub particles: usize,
    pub memory: Memory,
}

/// GPU memory in use, in bytes.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Memory {
    pub chunks: u64,
    pub art: u64,
    pub targets: u64,
}
