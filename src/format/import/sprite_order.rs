//! Keeps imported sprites in the order that the other tool draws them.
//!
//! Other tools draw layer by layer, and Lamplight sorts standing sprites by their feet. The two differ only where art
//! overlaps, so only those sprites are changed: one that tiles must cover lies flat, and one that must cover a sprite
//! further south gets a sort offset.

use foldhash::HashMap;
use glam::{Affine2, UVec2, Vec2};

use crate::model::art::image::Cutout;
use crate::model::art::outline::Outline;
use crate::model::id::Id;
use crate::model::items::item::in_order;
use crate::model::items::object::Object;
use crate::model::map::Map;
use crate::model::map::layer::{LayerRole, NestedLayer};
use crate::model::project::Project;
use crate::model::space::{CellPos, WorldPoint, WorldRect};

/// The side of the squares that neighbouring sprites are found in, in pixels.
const BUCKET: f32 = 64.0;
/// These limits keep the time linear when sprites are huge, or are piled on one spot.
const MOST_BUCKETS: u64 = 1024;
const MOST_NEIGHBOURS: usize = 48;
const MOST_SAMPLES_PER_SIDE: f32 = 64.0;
/// The step that sorts one sprite just after another, in pixels.
const JUST_AFTER: f32 = 1.0 / 16.0;

/// Art at its place in the world.
struct Picture {
    art: Cutout,
    bounds: WorldRect,
    from_world: Affine2,
}

impl Picture {
    fn new(art: Cutout, outline: Outline) -> Self {
        Self {
            from_world: outline.transform(UVec2::from(art.size).as_vec2()).inverse(),
            bounds: outline.bounds(),
            art,
        }
    }

    fn is_solid_at(&self, point: Vec2) -> bool {
        let texel = self.from_world.transform_point2(point);
        let is_inside =
            texel.cmpge(Vec2::ZERO).all() && texel.cmplt(UVec2::from(self.art.size).as_vec2()).all();
        is_inside && self.art.is_solid(texel.x as u32, texel.y as u32)
    }

    fn overlaps(&self, other: &Self) -> bool {
        let shared = self.bounds.intersection(other.bounds);
        let count = shared.size().round().clamp(Vec2::ZERO, Vec2::splat(MOST_SAMPLES_PER_SIDE));
        let samples = (0..count.y as u32).flat_map(|y| (0..count.x as u32).map(move |x| UVec2::new(x, y)));
        let mut points =
            samples.map(|sample| shared.min.to_vec2() + (sample.as_vec2() + 0.5) * shared.size() / count);
        self.bounds.overlaps(other.bounds)
            && points.any(|point| self.is_solid_at(point) && other.is_solid_at(point))
    }
}

struct Sprite {
    id: Id,
    /// The index of the sprite's layer, from the bottom.
    rank: usize,
    is_foreground: bool,
    picture: Picture,
    lies_flat: bool,
    sort_key: f32,
    order: i64,
}

/// Sets the sprites' `lies_flat` and `sort_offset`. Within a layer, the other tool sorts them by `key`, and then by
/// their order.
pub fn keep_sprite_order(project: &Project, map: &mut Map, key: impl Fn(&Object) -> f32) {
    let mut layers = map.settings.all_layers();
    layers.retain(|nested| nested.visible && nested.parallax == Vec2::ONE);
    let mut sprites = sprites_in_order(project, map, &layers, key);
    if sprites.is_empty() {
        return;
    }
    let reach = farthest_overhang(project);
    for sprite in &mut sprites {
        // A standing sprite is drawn over every background layer, and under every foreground layer.
        let passed = if sprite.is_foreground { &layers[..sprite.rank] } else { &layers[sprite.rank..] };
        let mut passed = passed.iter().filter(|nested| {
            (nested.layer.role == LayerRole::Foreground) == sprite.is_foreground && nested.color.w >= 0.5
        });
        sprite.lies_flat = passed.any(|nested| layer_overlaps(project, map, nested, &sprite.picture, reach));
    }

    let pairs = neighbours(&sprites);
    let overlap = |sprites: &[Sprite], [under, over]: [usize; 2]| {
        sprites[under].picture.overlaps(&sprites[over].picture)
    };
    for &[under, over] in pairs.iter().rev() {
        sprites[under].lies_flat |=
            sprites[over].lies_flat && !sprites[over].is_foreground && overlap(&sprites, [under, over]);
    }
    for &[under, over] in &pairs {
        sprites[over].lies_flat |=
            sprites[under].lies_flat && sprites[under].is_foreground && overlap(&sprites, [under, over]);
        let [lower, upper] = [&sprites[under], &sprites[over]];
        let are_sorted_together =
            lower.lies_flat == upper.lies_flat && (!lower.lies_flat || lower.rank == upper.rank);
        if are_sorted_together
            && (lower.sort_key, lower.order) > (upper.sort_key, upper.order)
            && overlap(&sprites, [under, over])
        {
            sprites[over].sort_key =
                lower.sort_key + if lower.order < upper.order { 0.0 } else { JUST_AFTER };
        }
    }
    for found in sprites {
        if let Some(Object { sprite: Some(sprite), y, .. }) = map.items.objects.get_mut(&found.id) {
            (sprite.lies_flat, sprite.sort_offset) = (found.lies_flat, found.sort_key - *y);
        }
    }
}

fn sprites_in_order(
    project: &Project,
    map: &Map,
    layers: &[NestedLayer],
    key: impl Fn(&Object) -> f32,
) -> Vec<Sprite> {
    let ranks: HashMap<Id, usize> =
        layers.iter().enumerate().map(|(rank, nested)| (nested.layer.id, rank)).collect();
    let mut objects = in_order(&map.items.objects);
    objects.retain(|object| !object.hidden && object.sprite.is_some() && ranks.contains_key(&object.layer));
    objects.sort_by(|a, b| ranks[&a.layer].cmp(&ranks[&b.layer]).then(key(a).total_cmp(&key(b))));
    let sprite = |object: &Object| {
        let rank = ranks[&object.layer];
        let art = project.cutout(object.sprite.as_ref()?.tile)?;
        let outline =
            Outline::of_sprite(project, object, UVec2::from(art.size).as_vec2()).moved(layers[rank].offset);
        let is_foreground = layers[rank].layer.role == LayerRole::Foreground;
        let picture = Picture::new(art, outline);
        Some(Sprite {
            id: object.id,
            rank,
            is_foreground,
            picture,
            lies_flat: false,
            sort_key: object.y,
            order: object.order,
        })
    };
    objects.into_iter().filter_map(sprite).collect()
}

/// The pairs of sprites whose bounds overlap, each with the earlier first, in order of the later.
fn neighbours(sprites: &[Sprite]) -> Vec<[usize; 2]> {
    let mut buckets = HashMap::<CellPos, Vec<usize>>::default();
    let mut pairs = Vec::new();
    for (later, sprite) in sprites.iter().enumerate() {
        let bounds = sprite.picture.bounds;
        let mut near = Vec::new();
        for place in bounds.cells(Vec2::splat(BUCKET)).cells().take(MOST_BUCKETS as usize) {
            let bucket = buckets.entry(place).or_default();
            near.extend(
                bucket
                    .iter()
                    .rev()
                    .take(MOST_NEIGHBOURS)
                    .filter(|earlier| sprites[**earlier].picture.bounds.overlaps(bounds)),
            );
            bucket.push(later);
        }
        near.sort_unstable();
        near.dedup();
        pairs.extend(near.into_iter().map(|earlier| [earlier, later]));
    }
    pairs
}

/// How far from its cell any tile of the project can be drawn, in pixels.
fn farthest_overhang(project: &Project) -> f32 {
    let reaches = project.tilesets.values().map(|tileset| {
        let pictures = tileset.tiles.iter().filter_map(|tile| project.images.get(tile.image.as_ref()?));
        let side =
            pictures.flat_map(|image| image.size()).chain([tileset.tile_width, tileset.tile_height]).max();
        side.unwrap_or(0) as f32 + Vec2::from(tileset.offset).abs().max_element()
    });
    reaches.fold(0.0, f32::max)
}

/// Whether a layer's tiles or its image overlap a picture.
fn layer_overlaps(project: &Project, map: &Map, nested: &NestedLayer, picture: &Picture, reach: f32) -> bool {
    let layer = nested.layer;
    let overlaps =
        |art: Cutout, outline: Outline| Picture::new(art, outline.moved(nested.offset)).overlaps(picture);
    if let Some((settings, image)) =
        layer.image.as_ref().and_then(|settings| Some((settings, project.images.get(&settings.path)?)))
    {
        let size = UVec2::from(image.size()).as_vec2();
        let repeats = Vec2::new(settings.repeat_x.into(), settings.repeat_y.into());
        let copy = ((picture.bounds.centre().to_vec2() - nested.offset) / size).floor() * repeats;
        let area = WorldRect::new(WorldPoint::from(copy * size), size);
        return overlaps(Cutout::whole(image, settings.color_key), Outline::from_rect(area));
    }
    let grid = map.settings.grid_of(layer);
    let near = picture
        .bounds
        .moved(-nested.offset)
        .grown(reach)
        .cells(grid)
        .intersection(map.settings.cells_of(layer));
    let mut pictures =
        map.cells(layer.id).rows_in(near).flat_map(|contents| Outline::of_cell(project, grid, contents));
    pictures.any(|(tile, outline)| project.cutout(tile).is_some_and(|art| overlaps(art, outline)))
}
