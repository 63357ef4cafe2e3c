//! Quads for what is not in a grid: image layers, tile objects and characters.

use glam::Vec2;

use super::pose::{self, Pose};
use super::quad::{Outline, Quad};
use super::sprite_registry::{SpriteRegistry, Subject};
use crate::model::atmosphere::Look;
use crate::model::items::item::Placed;
use crate::model::items::object::Object;
use crate::model::map::cell::{Orientation, Stance};
use crate::model::map::layer::LayerImage;
use crate::model::space::{CellRect, WorldPoint, WorldRect};
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::actor::{ActorInstance, cell_of};
use crate::world::view::camera::Orbit;

/// The most copies of a repeating image in one picture.
pub const REPEAT_BUDGET: u64 = 250_000;

/// The copies of a layer's image that show in `area`; none if they are past the budget.
pub fn image(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    image: &LayerImage,
    area: WorldRect,
    layer: u16,
) -> Option<Vec<Quad>> {
    let art = registry.art(query, Subject::Image { path: image.path.clone(), color_key: image.color_key });
    let shown = area.cells(art.size);
    let (x, width) = if image.repeat_x { (shown.x, shown.width) } else { (0, 1) };
    let (y, height) = if image.repeat_y { (shown.y, shown.height) } else { (0, 1) };
    let copies = Some(CellRect::new(x, y, width, height)).filter(|copies| copies.area() <= REPEAT_BUDGET)?;
    let pose = Pose::level(WorldPoint::default(), 0.0);
    let pieces =
        copies.cells().flat_map(|copy| art.pieces(Outline::of(CellRect::single(copy).in_world(art.size))));
    Some(pieces.map(|(picture, outline)| Quad::new(picture, outline, &pose, layer)).collect())
}

/// A tile object, standing on its own point.
pub fn object(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    object: &Object,
    look: Look,
    layer: u16,
) -> Vec<Quad> {
    let Some(sprite) = object.sprite.as_ref().filter(|_| !object.hidden) else { return Vec::new() };
    let art = registry.art(query, Subject::Tile(sprite.tile));
    let size = if object.size.contains(&0.0) { art.size } else { object.size.into() };
    let to_centre = Vec2::from_angle(object.rotation.to_radians()).rotate(size * Vec2::new(0.5, -0.5));
    let orientation = Orientation { flip_x: sprite.flip_x, flip_y: sprite.flip_y, turns: 0 };
    let offset =
        query.project.tilesets.get(&sprite.tile.tileset).map_or(Vec2::ZERO, |tileset| tileset.offset.into());
    let outline = Outline::oriented(
        object.position() + to_centre + offset * size / art.size,
        size,
        orientation,
        Some(object.rotation),
    );
    let foot = object.position() + to_centre * Vec2::X;
    let base = query.elevation(cell_of(foot, query.map.settings.tile_size())) as f32;
    let pose = Pose { turn: pose::turn(Stance::Prop, 1, look), ..Pose::upright(foot, base) };
    art.pieces(outline).map(|piece| registry.quad(piece, &pose, layer)).collect()
}

/// A character, as it shows in the flat view or from an orbit.
pub fn instance(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    instance: &ActorInstance,
    orbit: Option<Orbit>,
    look: Look,
    layer: u16,
) -> Vec<Quad> {
    let row = instance.sheet_row(orbit.map_or(0.0, |orbit| orbit.yaw));
    let art = registry
        .art(query, Subject::Character { sheet: instance.sheet.clone(), column: instance.stride, row });
    let cell = cell_of(instance.feet, query.map.settings.tile_size());
    // Rift shifts a character on a deck up the screen. Elsewhere the art already shows the height.
    let lift = if look == Look::Classic && (query.map.ground.get(cell).deck || !instance.elevated) {
        instance.height
    } else {
        0.0
    };
    // Where ramps hide what is below them, feet keep to the slope.
    let is_on_slope =
        |top: &Pose| look == Look::Lit && instance.elevated && (top.right.y != 0.0 || top.down.y != 0.0);
    let height = Some(Pose::surface(query, cell).0)
        .filter(is_on_slope)
        .map_or(instance.height, |top| top.scene_point(instance.feet).y);
    let pose = Pose {
        anchor: instance.feet + Vec2::NEG_Y * lift,
        turn: pose::CHARACTER_TURN,
        ..Pose::upright(instance.feet, height)
    };
    let outline = Outline::of(WorldRect::new(pose.anchor + art.size * Vec2::new(-0.5, -1.0), art.size));
    art.pieces(outline).map(|piece| registry.quad(piece, &pose, layer)).collect()
}
