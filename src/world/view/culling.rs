//! Picks the quads that are in the picture, and numbers them for the GPU.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::projection::Projection;
use crate::world::scene::{DepthUse, Draw, Scene};

/// Plants bend by less than this many px.
const SLACK: f32 = 5.0;
/// The most quads that are numbered at once. `OWNER_BITS` in `shaders/quad.wgsl` holds them.
pub const ROUND: u32 = (1 << 19) - 1;
/// Quads join a round in stretches of this many at most.
const STRETCH: u32 = 2048;

/// What the GPU is asked to draw.
pub struct Visible {
    /// Nearly always one.
    pub rounds: Vec<Round>,
    /// Back to front, each quad's place among its round's.
    pub order: Vec<u32>,
}

/// Quads that are drawn in one pass.
#[derive(Default)]
pub struct Round {
    /// The stretches that hold them, which are laid end to end, and how many quads that makes.
    pub sources: Vec<Draw>,
    pub count: u32,
    /// Parts of the order.
    pub runs: Vec<(DepthUse, Range<u32>)>,
    pub is_later: bool,
}

impl Visible {
    /// No round has more than `most` quads, unless that is less than a stretch.
    pub fn of(scene: &Scene, most: u32) -> Self {
        let (mut rounds, mut round, mut order) = (Vec::new(), Round::default(), Vec::new());
        let (sight, in_3d) = (Sight::of(&scene.projection), scene.projection.camera.orbit.is_some());
        // Where each stretch starts in the round, by its batch's address and its first quad.
        let mut starts = HashMap::default();
        for (depth_use, draw) in scene.draws_with_depth() {
            let (batch, quads, run) = match draw {
                Draw::Batch(batch, run) => (Some(batch), &batch.quads, run),
                Draw::Sprites(run) => (None, &scene.sprites, run),
            };
            for first in (run.start / STRETCH * STRETCH..run.end).step_by(STRETCH as usize) {
                let (stretch, before) = (first..(first + STRETCH).min(quads.len() as u32), order.len());
                let own = run.start.max(first)..run.end.min(stretch.end);
                let shift_of = |index: u32| scene.layers[usize::from(quads[index as usize].layer)].shift;
                match batch {
                    // A batch is of one layer.
                    Some(batch) => {
                        let shift = shift_of(0);
                        order.extend(
                            own.filter(|index| sight.may_show(batch.extents[*index as usize], shift)),
                        );
                    }
                    None => order.extend(own.filter(|index| {
                        sight.may_show(quads[*index as usize].extent(in_3d), shift_of(*index))
                    })),
                }
                if order.len() == before {
                    continue;
                }
                let key = (batch.map(Arc::as_ptr), first);
                if round.count + stretch.len() as u32 > most && !starts.contains_key(&key) {
                    rounds.push(std::mem::replace(&mut round, Round { is_later: true, ..Round::default() }));
                    starts.clear();
                }
                let start = *starts.entry(key).or_insert_with(|| round.add(batch.cloned(), stretch));
                order[before..].iter_mut().for_each(|index| *index = *index - first + start);
                match round.runs.last_mut() {
                    Some((last_use, last)) if *last_use == depth_use => last.end = order.len() as u32,
                    _ => round.runs.push((depth_use, before as u32..order.len() as u32)),
                }
            }
        }
        rounds.push(round);
        Self { rounds, order }
    }
}

impl Round {
    /// It gives the place of the stretch's first quad. With no batch, it is of the scene's sprites.
    fn add(&mut self, batch: Option<Arc<crate::world::geometry::batch::Batch>>, stretch: Range<u32>) -> u32 {
        let start = self.count;
        self.count += stretch.len() as u32;
        self.sources.push(batch.map_or(Draw::Sprites(stretch.clone()), |batch| Draw::Batch(batch, stretch)));
        start
    }
}

/// What a picture takes in.
enum Sight {
    /// The least and the greatest corner of the flat view.
    Flat([Vec2; 2]),
    /// From the scene to clip space, and how far a px of any way can move a point toward that space's sides.
    Deep { origin: Vec2, matrix: Mat4, spread: Vec2 },
}

impl Sight {
    fn of(projection: &Projection) -> Self {
        let (matrix, flat) = (projection.matrix(), projection.flat_area().grown(SLACK));
        let spread =
            Vec2::from([0, 1].map(|axis| matrix.row(axis).xyz().length())) + matrix.row(3).xyz().length();
        match projection.camera.orbit {
            None => Self::Flat([flat.min.to_vec2(), flat.max.to_vec2()]),
            Some(_) => Self::Deep { origin: projection.origin.to_vec2(), matrix, spread },
        }
    }

    /// Whether a quad with some extent may show. It errs toward yes.
    #[inline]
    fn may_show(&self, extent: Vec4, shift: Vec2) -> bool {
        match *self {
            Self::Flat([least, most]) => {
                let (middle, reach) = (extent.xy() + shift, extent.zw());
                (middle + reach).cmpge(least).all() && (middle - reach).cmple(most).all()
            }
            Self::Deep { origin, matrix, spread } => {
                let step = shift - origin;
                let clip = matrix * (extent.xyz() + Vec3::new(step.x, 0.0, step.y)).extend(1.0);
                clip.xy().abs().cmple(spread * (extent.w + SLACK) + clip.w).all()
            }
        }
    }
}
