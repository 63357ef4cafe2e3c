//! Picks the quads that are in the picture, and numbers them for the GPU.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};

use super::quad::Quad;
use super::scene::{DepthUse, Draw, Scene};

/// Below this scale most chunks are wholly in view, and looking through them would cost more than it saves.
const LEAST_SCALE: f32 = 0.75;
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
        let (may_show, is_near) = (sight(scene), scene.projection.scale() >= LEAST_SCALE);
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
                order.extend(own.filter(|index| !is_near || may_show(&quads[*index as usize])));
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
    fn add(&mut self, batch: Option<Arc<super::patch::Batch>>, stretch: Range<u32>) -> u32 {
        let start = self.count;
        self.count += stretch.len() as u32;
        self.sources.push(batch.map_or(Draw::Sprites(stretch.clone()), |batch| Draw::Batch(batch, stretch)));
        start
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
