//! A fire or spell volume that is in the world for one frame.

use crate::model::color::Rgb;
use crate::model::items::volume::{self, VolumeKind};
use crate::runtime::level::Level;

/// A small cloud of gas for one frame, which lights its surroundings. It is ignored if one of its numbers is not finite.
///
/// ```
/// use lamplight::{Level, Volume, VolumeKind};
///
/// let mut level = Level::sample()?;
/// let mut fireball = Volume::new(VolumeKind::Flame, [568.0, 520.0]);
/// (fireball.height, fireball.size) = (10.0, [12.0, 16.0]);
/// level.add_volume(fireball);
/// # Ok::<(), lamplight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// The shape of the gas, and how it moves.
    pub kind: VolumeKind,
    /// The point of the ground under the volume, in world pixels.
    pub position: [f32; 2],
    /// The height of the volume's bottom above the ground, in pixels.
    pub height: f32,
    /// The width and the height, each from 2 to 256 pixels.
    pub size: [f32; 2],
    /// A portal's turn in degrees clockwise, as seen from above. At 0 it faces south.
    pub turn: f32,
    /// The gamma-encoded colours of the thickest gas and of the thinnest.
    pub colors: [[f32; 3]; 2],
    /// The gas's thickness, as a multiple of the usual one.
    pub density: f32,
    /// The light's brightness, as a multiple of a lantern's.
    pub light: f32,
    /// How far the light reaches along the ground, up to 1024 pixels.
    pub radius: f32,
    /// Volumes that have the same seed move and flicker alike. Keep it from frame to frame.
    pub seed: u32,
}

impl Volume {
    /// A volume with the size, the colours and the light that the editor gives its kind.
    pub fn new(kind: VolumeKind, position: [f32; 2]) -> Self {
        let volume::Volume { height, size, turn, core, edge, density, light, radius, seed, .. } =
            volume::Volume::usual(kind);
        Self { kind, position, height, size, turn, colors: [core.0, edge.0], density, light, radius, seed }
    }
}

impl Level {
    /// Shows a volume in the next frame that is drawn or captured.
    pub fn add_volume(&mut self, volume: Volume) {
        let Volume { kind, position: [x, y], height, size, turn, colors, density, light, radius, seed } =
            volume;
        if [x, y, height, turn, density, light, radius]
            .iter()
            .chain(&size)
            .chain(colors.as_flattened())
            .all(|number| number.is_finite())
        {
            let [core, edge] = colors.map(Rgb);
            self.volumes.push(volume::Volume {
                x,
                y,
                height,
                size,
                turn,
                core,
                edge,
                density,
                light,
                radius,
                seed,
                ..volume::Volume::usual(kind)
            });
        }
    }
}
