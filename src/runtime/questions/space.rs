//! Questions about a level's space: paths, lines of sight, what is under a pixel, and the light at points.

use glam::{UVec2, Vec2, Vec3};

use crate::model::id::Id;
use crate::model::items::item::ordered;
use crate::model::space::WorldPoint;
use crate::runtime::camera::Camera;
use crate::runtime::level::Level;
use crate::world::compose::compose_with;
use crate::world::geometry::chunk_mesh::MeshVariant;
use crate::world::geometry::sprites;
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::actor::{cell_of, feet_in};
use crate::world::simulation::walk::Walk;
use crate::world::simulation::walk_surface::WalkSurface;
use crate::world::simulation::{paths, sight};
use crate::world::view::picking;

/// What is under a pixel of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// Where the art under the pixel was painted, in world pixels. [`Level::cell_at`] gives its cell.
    pub point: [f32; 2],
    /// The point of the ground under the pixel, behind anything that stands. In the flat view it is `point`.
    pub ground: [f32; 2],
    /// The id of the nearest character or sprite object that has a solid pixel there, even behind a tile.
    pub object: Option<u64>,
}

impl Level {
    /// The shortest way for a character to a point, as the positions that its feet pass. Each is squarely in a cell, and
    /// the first is in the cell where it stands. The way obeys collision, blocked edges, ramps, stairs and decks, but not
    /// tiles' collision shapes.
    ///
    /// Where the point has a deck over the ground, the way ends on the deck, unless `under_deck` is set. Returns `None` if
    /// there is no such character, or no way within 65,536 cells of searching.
    ///
    /// ```
    /// let level = lamplight::Level::sample()?;
    /// let player = level.player();
    /// let over_the_bridge = level.find_path(player.id, [920.0, 496.0], false).expect("there is a way");
    /// assert!(over_the_bridge.iter().any(|point| level.height_at(*point) > 0.0));
    /// # Ok::<(), lamplight::Error>(())
    /// ```
    pub fn find_path(&self, actor: u64, [x, y]: [f32; 2], under_deck: bool) -> Option<Vec<[f32; 2]>> {
        let (query, size) =
            (MapQuery::new(&self.loaded.project, self.map()), self.map().settings.tile_size());
        let begun = self.walk.is_none().then(|| Walk::begin(&query, None));
        let walker = self
            .walk
            .iter()
            .chain(&begun)
            .flat_map(Walk::walkers)
            .find(|own| own.instance.object == Id(actor))?;
        let cell = Some(cell_of(WorldPoint::new(x, y), size))
            .filter(|cell| (x + y).is_finite() && self.map().settings.cells().contains(*cell))?;
        let goal = if under_deck {
            WalkSurface::lowest_in(&query, cell)
        } else {
            WalkSurface::on_top_of(&query, cell)
        };
        let start = (
            Some(walker.cell(&query)).filter(|cell| self.map().settings.cells().contains(*cell))?,
            walker.surface,
        );
        let places = paths::find(&query, start, (cell, goal))?;
        Some(
            [start].into_iter().chain(places).map(|(cell, _)| feet_in(cell, size).to_vec2().into()).collect(),
        )
    }

    /// Whether nothing hides one point from another. Points are east, up and south in world pixels, as
    /// [`Actor::eye`](crate::Actor::eye) gives them.
    ///
    /// The line is judged cell by cell. Raised ground and decks hide, and so does a cell that stops walkers, up to the
    /// height of what stands in it. Glass, water and characters hide nothing. A point off the map sees nothing.
    pub fn has_line_of_sight(&self, from: [f32; 3], to: [f32; 3]) -> bool {
        sight::is_clear(&MapQuery::new(&self.loaded.project, self.map()), from.into(), to.into())
    }

    /// What is under a pixel of a picture of this width and height. Returns `None` for the sky.
    pub fn pick(&mut self, camera: &Camera, size: [u32; 2], pixel: [f32; 2]) -> Option<Pick> {
        let pixel = Some(Vec2::from(pixel)).filter(|pixel| pixel.is_finite() && !size.contains(&0))?;
        self.with_frame(camera.projection(UVec2::from(size)), |view, params| {
            let (projection, seconds) = (&params.projection, params.moment.seconds);
            let scene = compose_with(view.cache, view.project, view.map, params, view.items);
            let (query, registry) = (MapQuery::new(view.project, view.map), &mut view.cache.registry);
            let under = picking::pick(&scene, registry, projection, pixel)?;
            let (orbit, near) = (projection.camera.orbit, projection.area([0.0, 256.0]).grown(256.0));
            let mut things = Vec::new();
            for actor in params.actors.iter().filter(|actor| near.distance_to(actor.feet) == 0.0) {
                let frame = actor.frame(
                    view.project.character_sheet(actor.sheet.as_deref()),
                    orbit.map_or(0.0, |orbit| orbit.yaw),
                    seconds,
                );
                things.push((
                    actor.object,
                    actor.feet,
                    sprites::actor(&query, registry, actor, frame, scene.look, 0),
                ));
            }
            let variant = MeshVariant { look: scene.look, in_3d: orbit.is_some() };
            for object in ordered(
                view.map
                    .items
                    .objects
                    .values()
                    .filter(|own| own.sprite.is_some() && near.overlaps(own.bounds().grown(1.0))),
            ) {
                things.push((
                    object.id,
                    WorldPoint::new(object.x, object.y),
                    sprites::object(&query, registry, object, variant, 0),
                ));
            }
            things.retain(|(.., quads)| {
                quads.iter().any(|quad| picking::is_under(quad, registry, projection, pixel, seconds))
            });
            let toward = Vec2::from_angle(-orbit.map_or(0.0, |orbit| orbit.yaw).to_radians()).perp();
            let nearest =
                things.iter().max_by(|a, b| a.1.to_vec2().dot(toward).total_cmp(&b.1.to_vec2().dot(toward)));
            Some(Pick {
                point: under.point.to_vec2().into(),
                ground: under.ground.to_vec2().into(),
                object: nearest.map(|(id, ..)| id.0),
            })
        })
    }

    /// Has the next frame measure the light at some points, which are east, up and south in world pixels. Nothing waits
    /// for the GPU. The answers arrive in [`Self::probed_light`] a frame or two later, or at once after a capture. Only the
    /// first 65,536 points are measured.
    pub fn probe_light(&mut self, points: &[[f32; 3]]) {
        self.light_query.points = points.iter().map(|point| Vec3::from(*point)).collect();
    }

    /// The answers to the latest [`Self::probe_light`] that the GPU has finished, in the order of its points.
    ///
    /// Each is the linear light that a character would take there, with shadows but without bounce. At 1 the art shows as
    /// it was painted. A point has `None` if it is not finite, is over 1024 px outside the view, or the look is not lit.
    pub fn probed_light(&self) -> Vec<Option<[f32; 3]>> {
        self.light_query.answers.lock().map(|answers| answers.clone()).unwrap_or_default()
    }
}
