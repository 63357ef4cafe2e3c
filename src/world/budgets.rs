//! The most that one frame may draw, and the most memory that art may take.

/// The limits of a [`Renderer`](crate::Renderer). Whatever exceeds one is left out, and is reported in the renderer's
/// [`warnings`](crate::Renderer::warnings).
///
/// ```
/// let mut budgets = lamplight::Budgets::COMPACT;
/// budgets.lamps = 64;
/// assert!(budgets.particles < lamplight::Budgets::DEFAULT.particles);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budgets {
    /// The GPU memory for a level's art, in MiB. It is used in pages of 16 MiB, from 1 page to 64. At 0 no level is
    /// drawn, and nothing is set up for one.
    pub art_memory: u32,
    /// The GPU memory for the images of an overlay, in MiB.
    pub overlay_memory: u32,
    /// The lamps in one frame. Those nearest to the middle of the picture are kept.
    pub lamps: u32,
    /// The particles in one frame. The default is also the most that there can be.
    pub particles: u32,
    /// The sprites in the world in one frame. The first that were added are kept.
    pub world_sprites: u32,
    /// The 3D models that show in one frame. Still props are the first to be left out.
    pub models: u32,
    /// The overlay's sprites, tiles and letters that show in one frame. The lowest are kept.
    pub overlay_sprites: u32,
}

impl Budgets {
    /// Room for a large game.
    pub const DEFAULT: Self = Self {
        art_memory: 1024,
        overlay_memory: 1024,
        lamps: 1 << 20,
        particles: 1_500_000,
        world_sprites: 1 << 18,
        models: 1 << 18,
        overlay_sprites: 1 << 21,
    };
    /// Room for a small game, or for a GPU with little memory.
    pub const COMPACT: Self = Self {
        art_memory: 128,
        overlay_memory: 64,
        lamps: 256,
        particles: 50_000,
        world_sprites: 4096,
        models: 4096,
        overlay_sprites: 1 << 16,
    };
    /// Room for an overlay and no level, as a tool or a menu needs.
    pub const SPRITES_ONLY: Self =
        Self { art_memory: 0, lamps: 0, particles: 0, world_sprites: 0, models: 0, ..Self::DEFAULT };
}

impl Default for Budgets {
    fn default() -> Self {
        Self::DEFAULT
    }
}
