//! Limits how much new geometry one frame builds, so that a window never stalls on it.

/// How many more quads the current frame may build.
#[derive(Default)]
pub struct UploadBudget {
    /// The quads that are left. `None` is no limit.
    left: Option<usize>,
    /// Whether some work was put off until a later frame.
    pub was_exceeded: bool,
}

impl UploadBudget {
    pub fn limited_to(quads: usize) -> Self {
        Self { left: Some(quads), was_exceeded: false }
    }

    pub fn has_any(&mut self) -> bool {
        self.was_exceeded |= self.left == Some(0);
        self.left != Some(0)
    }

    pub fn spend(&mut self, quads: usize) {
        self.left = self.left.map(|left| left.saturating_sub(quads));
    }
}
