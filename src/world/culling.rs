//! Leaves out the quads of a chunk that are outside the picture.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::quad::Quad;
use super::scene::{DepthUse, Draw, Scene};

/// Below this scale most chunks are wholly in view, and looking through them would cost more than it saves.
const LEAST_SCALE: f32 = 0.75;
/// A run with this share in view is drawn whole, from the GPU's own copy.
const NEARLY_ALL: f32 = 0.8;
/// Plants bend by less than this many px.
const SLACK: f32 = 5.0;

/// What the GPU is asked to draw.
#[derive(Default)]
pub struct Visible {
    /// Back to front.
    pub draws: Vec<(DepthUse, Draw)>,
    pub sprites: Vec<Quad>,
}

impl Visible {
    pub fn of(scene: &Scene) -> Self {
        let (mut visible, may_show) = (Self::default(), sight(scene));
        for (depth_use, draw) in scene.draws_with_depth() {
            let start = visible.sprites.len();
            match draw {
                Draw::Sprites(range) => visible.sprites.extend(
                    scene.sprites[range.start as usize..range.end as usize]
                        .iter()
                        .filter(|quad| may_show(quad)),
                ),
                Draw::Batch(batch, range) => {
                    let (quads, is_near) = (
                        &batch.quads[range.start as usize..range.end as usize],
                        scene.projection.scale() >= LEAST_SCALE,
                    );
                    if is_near {
                        visible.sprites.extend(quads.iter().filter(|quad| may_show(quad)));
                    }
                    if !is_near || (visible.sprites.len() - start) as f32 >= NEARLY_ALL * quads.len() as f32 {
                        visible.sprites.truncate(start);
                        visible.draws.push((depth_use, draw.clone()));
                    }
                }
            }
            match (visible.draws.last_mut(), start as u32..visible.sprites.len() as u32) {
                (_, added) if added.is_empty() => {}
                (Some((last_use, Draw::Sprites(last))), added) if *last_use == depth_use => {
                    last.end = added.end
                }
                (_, added) => visible.draws.push((depth_use, Draw::Sprites(added))),
            }
        }
        visible
    }
}

/// Whether a quad may show. It errs toward yes.
fn sight(scene: &Scene) -> impl Fn(&Quad) -> bool {
    let (projection, matrix) = (&scene.projection, scene.projection.matrix());
    let (flat, in_3d) = (projection.flat_area().grown(SLACK), projection.camera.orbit.is_some());
    // How far a px of any way can move a point toward the sides of clip space.
    let spread =
        Vec2::from([0, 1].map(|axis| matrix.row(axis).xyz().length())) + matrix.row(3).xyz().length();
    move |quad| {
        let shift = scene.layers[usize::from(quad.layer)].shift;
        if !in_3d {
            let middle = quad.flat_corner + (quad.flat_across + quad.flat_down) / 2.0 + shift;
            let reach = (quad.flat_across.abs() + quad.flat_down.abs()) / 2.0;
            return (middle + reach).cmpge(flat.min.to_vec2()).all()
                && (middle - reach).cmple(flat.max.to_vec2()).all();
        }
        let own = quad.corner + (quad.across + quad.down) / 2.0;
        let middle = if quad.turn == [0.0; 2] { own } else { quad.pivot };
        let reach = (quad.across.abs() + quad.down.abs()).length() / 2.0 + middle.distance(own) + SLACK;
        let clip: Vec4 = matrix * projection.relative(middle + Vec3::new(shift.x, 0.0, shift.y)).extend(1.0);
        clip.xy().abs().cmple(spread * reach + clip.w).all()
    }
}
