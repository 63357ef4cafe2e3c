//! Quads for things that are not in a grid: image layers, tile objects, game sprites and characters.

use glam::Vec2;

use super::chunk_mesh::MeshVariant;
use super::pose::{self, Pose};
use super::quad::Quad;
use crate::model::art::character::Frame;
use crate::model::art::outline::Outline;
use crate::model::atmosphere::Look;
use crate::model::items::item::Placed;
use crate::model::items::object::{Object, ObjectSprite};
use crate::model::map::cell::{Cell, Orientation, Stance, TileRef};
use crate::model::map::layer::LayerImage;
use crate::model::space::CellPos;
use crate::model::space::{CellRect, WorldPoint, WorldRect};
use crate::world::art::frame_sprite::{FrameSprite, SpriteImage};
use crate::world::art::game_images::GameImage;
use crate::world::art::handle::Art;
use crate::world::art::handle::ArtKey;
use crate::world::art::shapes::ShapeKey;
use crate::world::art::sprite_registry::SpriteRegistry;
use crate::world::query::map_query::MapQuery;
use crate::world::shape::art::ShapeSource;
use crate::world::shape::instance::ShapeInstance;
use crate::world::simulation::actor::{ActorInstance, cell_of};

/// The most copies of a repeating image in one picture.
pub const REPEAT_BUDGET: u64 = 250_000;

/// The copies of a layer's image that show in `area`. Returns `None` if there are more than the budget allows.
pub fn image(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    image: &LayerImage,
    area: WorldRect,
    layer: u16,
) -> Option<Vec<Quad>> {
    let art = registry.art(query, ArtKey::Image { path: image.path.clone(), color_key: image.color_key });
    let shown = area.cells(art.size);
    let (x, width) = if image.repeat_x { (shown.x, shown.width) } else { (0, 1) };
    let (y, height) = if image.repeat_y { (shown.y, shown.height) } else { (0, 1) };
    let copies = Some(CellRect::new(x, y, width, height)).filter(|copies| copies.area() <= REPEAT_BUDGET)?;
    let pose = Pose::level(WorldPoint::default(), 0.0);
    let pieces = copies
        .cells()
        .flat_map(|copy| art.pieces(Outline::from_rect(CellRect::single(copy).in_world(art.size))));
    Some(pieces.map(|(picture, outline)| Quad::new(picture, outline, &pose, layer)).collect())
}

/// The quads of a tile object, which stands on its own position or lies flat.
pub fn object(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    object: &Object,
    variant: MeshVariant,
    layer: u16,
) -> Vec<Quad> {
    let Some(sprite) = object.sprite.as_ref().filter(|_| !object.hidden) else { return Vec::new() };
    let art = registry.art(query, ArtKey::Tile(sprite.tile));
    let outline = Outline::of_sprite(query.project, object, art.size);
    let to_centre = Vec2::from_angle(object.rotation.to_radians())
        .rotate(object.sprite_size(art.size) * Vec2::new(0.5, -0.5));
    let standing = billboard_pose(query, object.position() + to_centre * Vec2::X, variant.look);
    if let Some((key, shape)) = (variant.look == Look::Lit)
        .then(|| shape_of(query, registry, sprite, outline, standing.scene_anchor.y))
        .flatten()
    {
        if variant.in_3d {
            return shape.quads(layer).map(|quad| quad.faded(sprite.opacity)).collect();
        }
        let mut quad =
            registry.quad((art.first_picture(), outline), &shape.flat_pose(), layer).faded(sprite.opacity);
        quad.picture = registry
            .unshadowed(&key, CellPos::default(), sprite.tile)
            .map_or(quad.picture, |art| art.first_picture());
        shape.map_surface(&mut quad);
        return vec![quad];
    }
    let pose =
        if sprite.lies_flat { Pose::level(standing.anchor, standing.scene_anchor.y) } else { standing };
    art.pieces(outline).map(|piece| registry.quad(piece, &pose, layer).faded(sprite.opacity)).collect()
}

/// The shape of a sprite whose tile is a whole body with parts, if the sprite stands upright at the tile's own size.
fn shape_of(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    sprite: &ObjectSprite,
    outline: Outline,
    base: f32,
) -> Option<(ShapeKey, ShapeInstance)> {
    let (body_key, body) = query
        .inherited(Cell::new(sprite.tile))
        .body
        .filter(|(_, body)| body.tiles().area() == 1 && !body.parts.is_empty())?;
    let key = ShapeKey::Body(body_key, Vec::new());
    let mesh =
        registry.shape(query, &key, || ShapeSource::from_body(query.project, body_key.0, body, &[]))?;
    let is_as_painted =
        !sprite.lies_flat && outline.across.abs() + outline.down == mesh.size && outline.down.x == 0.0;
    let foot = outline.corner + (outline.across / 2.0 + outline.down);
    is_as_painted
        .then_some((key, ShapeInstance { mesh, foot, base, rise: 0.0, is_mirrored: outline.across.x < 0.0 }))
}

/// A sprite that a game shows for one frame. `images` are the game's own.
pub fn game_sprite(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    sprite: &FrameSprite,
    images: &[Option<GameImage>],
    look: Look,
    layer: u16,
) -> Vec<Quad> {
    /// A sprite that lies is this many pixels above the ground, so that the ground never shows through it.
    const CLEARANCE: f32 = 0.3;
    let Some(art) = registry.game_sprite(query, sprite, images) else { return Vec::new() };
    let offset =
        if let SpriteImage::Tile(tile) = sprite.image { tile_offset(query, tile) } else { Vec2::ZERO };
    let ([corner, across, down], pivot) = (sprite.shape, sprite.feet + Vec2::NEG_Y * sprite.height);
    let outline = Outline { corner: pivot + (corner + offset), across, down };
    let mut pose = billboard_pose(query, sprite.feet, look);
    if sprite.lies {
        pose = Pose {
            anchor: pivot,
            ..Pose::level(sprite.feet, pose.scene_anchor.y + sprite.height + CLEARANCE)
        };
    }
    let quad = |piece| {
        let mut quad = registry.quad(piece, &pose, layer);
        quad.flags.casts_no_shadow = !sprite.casts_shadow;
        // A smooth sprite's edge spreads into its margins.
        Quad { outline: if sprite.is_smooth { Default::default() } else { quad.outline }, ..quad }
    };
    art.pieces(outline).map(quad).collect()
}

fn tile_offset(query: &MapQuery, tile: TileRef) -> Vec2 {
    query.project.tilesets.get(&tile.tileset).map_or(Vec2::ZERO, |tileset| tileset.offset.into())
}

/// The pose of art that stands on the ground at a free position, and turns to face the camera.
fn billboard_pose(query: &MapQuery, foot: WorldPoint, look: Look) -> Pose {
    let base = query.elevation(cell_of(foot, query.map.settings.tile_size())) as f32;
    Pose { turn: pose::turn(Stance::Prop, 1, look), ..Pose::upright(foot, base) }
}

/// The art of one frame of a character's sheet.
pub fn character_art(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    instance: &ActorInstance,
    frame: u32,
) -> Art {
    let grid = query.project.character_sheet(instance.sheet.as_deref()).grid();
    registry.art(query, ArtKey::Character { sheet: instance.sheet.clone(), grid, frame })
}

/// The quads of a character that shows a frame of its sheet.
pub fn actor(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    instance: &ActorInstance,
    frame: Frame,
    look: Look,
    layer: u16,
) -> Vec<Quad> {
    let art = character_art(query, registry, instance, frame.number);
    let cell = cell_of(instance.feet, query.map.settings.tile_size());
    // Rift shifts a character on a deck up the screen. Elsewhere the art already shows the height.
    let lift = if look == Look::Classic && (query.map.ground.get(cell).deck || !instance.elevated) {
        instance.height
    } else {
        0.0
    };
    let height = if look == Look::Lit { height_of_feet(query, instance) } else { instance.height };
    let pose = Pose {
        anchor: instance.feet + Vec2::NEG_Y * lift,
        turn: pose::CHARACTER_TURN,
        ..Pose::upright(instance.feet, height)
    };
    let [right, up] = query.project.character_sheet(instance.sheet.as_deref()).foot;
    let to_centre = Vec2::new(if frame.is_mirrored { right } else { -right }, up - art.size.y / 2.0);
    let orientation = Orientation { flip_x: frame.is_mirrored, ..Orientation::default() };
    let outline = Outline::oriented(pose.anchor + to_centre, art.size, orientation, None);
    let mut quads = Vec::from_iter(art.pieces(outline).map(|piece| registry.quad(piece, &pose, layer)));
    quads.iter_mut().for_each(|quad| quad.flags.casts_no_shadow = instance.casts_no_shadow);
    quads
}

/// The height of a character's feet in the lit look, where they follow a ramp's slope and stand on top of its steps.
pub fn height_of_feet(query: &MapQuery, instance: &ActorInstance) -> f32 {
    height_on(query, instance, surface_under(query, instance))
}

/// The top of the cell that a character stands on and the tile there, unless the character is on the level ground.
fn surface_under(query: &MapQuery, instance: &ActorInstance) -> Option<(Pose, Option<TileRef>)> {
    instance.elevated.then(|| Pose::surface(query, cell_of(instance.feet, query.map.settings.tile_size())))
}

fn height_on(query: &MapQuery, instance: &ActorInstance, surface: Option<(Pose, Option<TileRef>)>) -> f32 {
    let Some((top, tile)) = surface else { return instance.height };
    let size = query.map.settings.tile_size();
    let rise = Vec2::new(top.right.y, top.down.y).abs().dot(size);
    if rise == 0.0 {
        return instance.height;
    }
    let steps = tile.and_then(|tile| query.inherited(Cell::new(tile)).tile).map_or(0, |tile| tile.steps);
    top.scene_point(instance.feet).y + if steps > 0 { rise / f32::from(steps) / 2.0 } else { 0.0 }
}

/// The soft dark patch under a character, which shows where they stand in any light.
pub fn contact_shadow(
    query: &MapQuery,
    registry: &mut SpriteRegistry,
    instance: &ActorInstance,
    in_3d: bool,
    layer: u16,
) -> Quad {
    let art = registry.art(query, ArtKey::ContactShadow);
    let character = character_art(query, registry, instance, 0);
    let width = (0.55 * character.size.y).min(character.size.x);
    let size = Vec2::new(width, if in_3d { 0.8 } else { 0.45 } * width).round();

    let surface = surface_under(query, instance);
    let level = Pose::level(instance.feet, height_on(query, instance, surface) + 0.25);
    let pose = surface.map_or(level, |(top, _)| Pose { right: top.right, down: top.down, ..level });
    let corner = instance.feet + (Vec2::NEG_Y * f32::from(!in_3d) - size / 2.0).round();
    Quad::new(art.first_picture(), Outline::from_rect(WorldRect::new(corner, size)), &pose, layer)
}
