//! Finds what is under a pixel of the 3D view, by testing the quads that were drawn, texel by texel.

use glam::{Mat2, Vec2, Vec3, Vec3Swizzles};

use super::camera::Orbit;
use super::projection::{Projection, Ray};
use crate::model::space::WorldPoint;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::geometry::batch::Draw;
use crate::world::geometry::pose::Pose;
use crate::world::geometry::quad::Quad;
use crate::world::scene::{DepthUse, Scene};

/// A later quad wins over an earlier one that is at most this many pixels nearer, as its layer does when drawn.
const SAME_DEPTH_PX: f32 = 0.05;

/// What is under a pixel.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    /// The point of the flat view where the picked art was painted.
    pub point: WorldPoint,
    /// The point of the lying surface under the pixel, behind anything that stands.
    pub ground: WorldPoint,
    /// If the art stands, its pose as the camera sees it.
    pub standing: Option<Pose>,
}

struct RayHit<'a> {
    quad: &'a Quad,
    /// The position of the hit, from 0 to 1 across the quad and down it.
    place: Vec2,
    distance: f32,
}

/// Picks in a scene through a projection, which may be newer than the scene. Characters are ignored. Where nothing
/// is painted, the plane at height 0 is picked.
pub fn pick(scene: &Scene, registry: &SpriteRegistry, projection: &Projection, pixel: Vec2) -> Option<Pick> {
    let on_plane = projection.on_plane(pixel, 0.0).map(|point| Pick { point, ground: point, standing: None });
    let Some(orbit) = projection.camera.orbit else { return on_plane };
    let ray = projection.ray(pixel);
    let (lying, upright) = nearest_hits(scene, registry, projection, orbit, ray);
    let painted_at = |hit: &RayHit| {
        let quad = hit.quad;
        WorldPoint::from(
            quad.flat_corner
                + quad.flat_across * hit.place.x
                + quad.flat_down * hit.place.y
                + scene.layers[usize::from(quad.layer)].shift,
        )
    };
    let ground = lying
        .as_ref()
        .map(|hit| projection.origin + (ray.start + ray.direction * hit.distance).xz())
        .or(on_plane.map(|pick| pick.ground));
    let is_hidden = |hit: &RayHit| {
        scene.lying_depth == DepthUse::Lying
            && lying.as_ref().is_some_and(|lying| lying.distance + SAME_DEPTH_PX < hit.distance)
    };
    match (upright.filter(|hit| !is_hidden(hit)), &lying) {
        (Some(hit), _) => Some(Pick {
            point: painted_at(&hit),
            ground: ground.unwrap_or(painted_at(&hit)),
            standing: pose_of(hit.quad, hit.quad.seen_from(orbit)),
        }),
        (None, Some(hit)) => Some(Pick { point: painted_at(hit), ground: ground?, standing: None }),
        (None, None) => on_plane,
    }
}

/// Whether a quad has a solid texel under a pixel, whatever is in front of it.
pub fn is_under(
    quad: &Quad,
    registry: &SpriteRegistry,
    projection: &Projection,
    pixel: Vec2,
    seconds: f64,
) -> bool {
    let place = match projection.camera.orbit {
        Some(orbit) => {
            let [corner, across, down] = quad.seen_from(orbit);
            intersect(projection.ray(pixel), projection.relative(corner), across, down)
                .map(|(place, _)| place)
        }
        None => Some(
            Mat2::from_cols(quad.flat_across, quad.flat_down).inverse()
                * (projection.flat_point(pixel).to_vec2() - quad.flat_corner),
        ),
    };
    place.is_some_and(|place| {
        place.cmpge(Vec2::ZERO).all()
            && place.cmplt(Vec2::ONE).all()
            && is_solid(registry, quad, place, seconds)
    })
}

/// The front-most solid texel along a ray among the quads that lie, and among those that stand.
fn nearest_hits<'a>(
    scene: &'a Scene,
    registry: &SpriteRegistry,
    projection: &Projection,
    orbit: Orbit,
    ray: Ray,
) -> (Option<RayHit<'a>>, Option<RayHit<'a>>) {
    let mut lying: Option<RayHit> = None;
    let mut upright: Option<RayHit> = None;
    for (depth_use, draw) in scene.draws_with_depth() {
        let Draw::Batch(batch, range) = draw else { continue };
        let quads = &batch.quads[range.start as usize..range.end as usize];
        let shift = quads.first().map_or(Vec2::ZERO, |quad| scene.layers[usize::from(quad.layer)].shift);
        let ray = Ray { start: ray.start - Vec3::new(shift.x, 0.0, shift.y), ..ray };
        if !passes_through(ray, batch.bounds.map(|corner| projection.relative(corner))) {
            continue;
        }
        let best = if depth_use == DepthUse::Upright { &mut upright } else { &mut lying };
        for quad in quads {
            let [corner, across, down] = quad.seen_from(orbit);
            let Some((place, distance)) = intersect(ray, projection.relative(corner), across, down) else {
                continue;
            };
            let is_in_front = depth_use == DepthUse::None
                || best.as_ref().is_none_or(|best| distance <= best.distance + SAME_DEPTH_PX);
            let is_cut_away = scene.cutaway.removes(quad, ray.start.y + ray.direction.y * distance);
            if is_in_front
                && !is_cut_away
                && quad.outline.contains(place)
                && is_solid(registry, quad, place, scene.seconds)
            {
                *best = Some(RayHit { quad, place, distance });
            }
        }
    }
    (lying, upright)
}

fn passes_through(ray: Ray, [least, most]: [Vec3; 2]) -> bool {
    let (a, b) = ((least - ray.start) / ray.direction, (most - ray.start) / ray.direction);
    a.min(b).max_element() <= a.max(b).min_element()
}

/// Where on a parallelogram a ray meets it, and how far along the ray that is.
fn intersect(ray: Ray, corner: Vec3, across: Vec3, down: Vec3) -> Option<(Vec2, f32)> {
    let normal = across.cross(down);
    let distance = (corner - ray.start).dot(normal) / ray.direction.dot(normal);
    let step = ray.start - corner + ray.direction * distance;
    let place =
        Vec2::new(step.cross(down).dot(normal), across.cross(step).dot(normal)) / normal.length_squared();
    (distance >= 0.0 && place.cmpge(Vec2::ZERO).all() && place.cmplt(Vec2::ONE).all())
        .then_some((place, distance))
}

fn is_solid(registry: &SpriteRegistry, quad: &Quad, place: Vec2, seconds: f64) -> bool {
    registry.pictures.get(quad.picture as usize).and_then(|picture| picture.frame_at(seconds)).is_some_and(
        |cutout| {
            let size = glam::UVec2::from(cutout.size);
            let texel = ((place * quad.repeat).fract() * size.as_vec2()).as_uvec2().min(size - 1);
            cutout.is_solid(texel.x, texel.y)
        },
    )
}

/// The pose that maps a quad's flat outline to this corner and these edges. A generated face has none.
fn pose_of(quad: &Quad, [corner, across, down]: [Vec3; 3]) -> Option<Pose> {
    let flat = Some(Mat2::from_cols(quad.flat_across, quad.flat_down))
        .filter(|flat| flat.determinant() != 0.0 && !quad.flags.is_cladding)?
        .inverse();
    let step = |shares: Vec2| across * shares.x + down * shares.y;
    Some(Pose {
        anchor: quad.flat_corner.into(),
        scene_anchor: corner,
        right: step(flat.x_axis),
        down: step(flat.y_axis),
        turn: [0.0; 2],
    })
}
