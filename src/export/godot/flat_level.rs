//! Writes a map's 2D level: tile layers, bodies that are sorted with characters, collision and baked light.

use std::collections::BTreeMap;

use glam::{Affine2, Vec2, Vec3Swizzles, Vec4};

use super::folder::{self, ImageUse, MapFolder};
use super::light_maps::LightMaps;
use super::materials::shader_material;
use super::objects::{self, Space};
use super::player::{CHARACTER_MATERIAL, NEAREST, frame_rectangle};
use super::tile_set::{self, Placing, TileId, TileSet};
use super::{atmosphere, collision};
use crate::export::scene::atlas::{Atlas, Region};
use crate::export::scene::faces::{self, Face};
use crate::export::scene::objects::{SceneObject, by_name, quads_of};
use crate::export::scene::source::{LayerMeshes, SceneSource};
use crate::export::scene::sprite::Stacked;
use crate::export::scene::walkable::Walkable;
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::{ROOT, ResourceFile};
use crate::format::progress::Cancelled;
use crate::model::map::layer::LayerRole;
use crate::model::space::{CellPos, WorldPoint};
use crate::world::atmosphere::moment::{Moment, clock_face};
use crate::world::view::depth_sort::Phase;

/// Where art is drawn among the characters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Behind,
    Sorted,
    Overhead,
}

/// Art that no tile can show, because it is turned, stretched or very large.
struct LooseSprite {
    region: Region,
    /// From the pixels of its picture to those of the map.
    transform: Affine2,
    /// The line that the sprite is sorted by.
    foot: f32,
}

/// What one layer has at one depth.
#[derive(Default)]
struct FlatLayer {
    name: String,
    /// Cells by row and column. A cell with several tiles has them in several grids.
    grids: Vec<BTreeMap<[i16; 2], TileId>>,
    sprites: Vec<LooseSprite>,
}

#[derive(Default)]
pub struct FlatLevel {
    tile_set: TileSet,
    layers: BTreeMap<(Depth, u16), FlatLayer>,
    /// The sprites of each object.
    objects: Vec<Vec<LooseSprite>>,
}

impl LooseSprite {
    fn new(source: &SceneSource, atlas: &mut Atlas, face: &Face, foot: f32) -> Self {
        let (region, quad) = (atlas.region(&source.cache.registry, &face.stack), &face.quad);
        let size = region.size.as_vec2();
        Self {
            region,
            transform: Affine2::from_cols(
                quad.flat_across / size.x,
                quad.flat_down / size.y,
                quad.flat_corner,
            ),
            foot,
        }
    }
}

/// A face's picture turned as the map shows it, if it is square to the grid and at its own size.
fn as_tile(source: &SceneSource, face: &Face) -> Option<Stacked> {
    const LARGEST: u32 = 256;
    let (picture, quad) = (face.stack[0], &face.quad);
    let size = picture.size(&source.cache.registry);
    let steps = [quad.flat_across / size.x as f32, quad.flat_down / size.y as f32];
    let axes = steps.map(|step| step.round().as_ivec2());
    let is_square = steps
        .iter()
        .zip(axes)
        .all(|(step, axis)| axis.abs().element_sum() == 1 && step.abs_diff_eq(axis.as_vec2(), 1e-3));
    (is_square && axes[0].dot(axes[1]) == 0 && size.max_element() <= LARGEST)
        .then_some(Stacked { axes, ..picture })
}

impl FlatLevel {
    pub fn new(
        source: &mut SceneSource,
        atlas: &mut Atlas,
        objects: &[SceneObject],
    ) -> Result<Self, Cancelled> {
        let mut level = Self::default();
        for layer in source.layers(false)? {
            let plain = if layer.nested.layer.role == LayerRole::Foreground {
                Depth::Overhead
            } else {
                Depth::Behind
            };
            let image = faces::of_image(source, &layer);
            for quad in image.iter().chain(
                layer.meshes.iter().flat_map(|mesh| mesh.plain.quads.iter().chain(&mesh.upright.quads)),
            ) {
                level.add(source, atlas, &layer, &Face::new(quad, Some(&layer.nested)), (plain, None));
            }
            for (quad, entry) in
                layer.meshes.iter().flat_map(|mesh| mesh.sorted.quads.iter().zip(&mesh.queued))
            {
                let order = match entry.phase {
                    Phase::Under => (Depth::Behind, None),
                    Phase::Sorted => (Depth::Sorted, Some(entry.key + layer.nested.offset.y)),
                    Phase::Over => (Depth::Overhead, None),
                };
                level.add(source, atlas, &layer, &Face::new(quad, Some(&layer.nested)), order);
            }
        }
        for SceneObject { object, layer, .. } in objects {
            let quads = if layer.is_none_or(|nested| nested.visible) {
                quads_of(source, object, false)
            } else {
                Vec::new()
            };
            level.objects.push(
                quads
                    .iter()
                    .map(|quad| LooseSprite::new(source, atlas, &Face::new(quad, layer.as_ref()), object.y))
                    .collect(),
            );
        }
        Ok(level)
    }

    /// Adds a face at a depth, and with the line that it is sorted by if it has one.
    fn add(
        &mut self,
        source: &SceneSource,
        atlas: &mut Atlas,
        layer: &LayerMeshes,
        face: &Face,
        (depth, foot): (Depth, Option<f32>),
    ) {
        let (settings, quad) = (&source.query.map.settings, &face.quad);
        let own = self
            .layers
            .entry((depth, layer.index))
            .or_insert_with(|| FlatLayer { name: layer.nested.layer.name.clone(), ..FlatLayer::default() });
        let middle = WorldPoint::from(quad.flat_corner + (quad.flat_across + quad.flat_down) / 2.0);
        let (cell, first) = (middle.cell(settings.tile_size()), settings.cells().first());
        let cell_middle = cell.corner(settings.tile_size()) + settings.tile_size() / 2.0;
        // A character whose feet are on a body's foot line is in front of it.
        let placing = Placing {
            origin: (cell_middle - middle).round().as_ivec2(),
            sort_origin: foot.map_or(0, |foot| (foot - cell_middle.y) as i32 - 1),
        };
        let place = i16::try_from(cell.y - first.y).ok().zip(i16::try_from(cell.x - first.x).ok());
        let tile = as_tile(source, face)
            .and_then(|picture| self.tile_set.tile(&source.cache.registry, picture, placing));
        let Some((place, tile)) = place.map(<[i16; 2]>::from).zip(tile) else {
            return own.sprites.push(LooseSprite::new(source, atlas, face, foot.unwrap_or(middle.y)));
        };
        let free = own.grids.iter().position(|grid| !grid.contains_key(&place)).unwrap_or_else(|| {
            own.grids.push(BTreeMap::new());
            own.grids.len() - 1
        });
        own.grids[free].insert(place, tile);
    }

    pub fn write(
        self,
        folder: &mut MapFolder,
        source: &SceneSource,
        (objects, walkable): (&[SceneObject], &Walkable),
        light: LightMaps,
    ) {
        let (map, mut scene) = (source.query.map, ResourceFile::with_root_to_come());
        self.tile_set.write(folder, map.settings.tile_size().as_ivec2());
        let area = Vec4::from((light.area.min.to_vec2(), light.area.size()));
        let lit =
            shader_material(&mut scene, "lit_2d", properties!["light_area" => area, "has_glow" => true]);
        let mut character = ResourceFile::default();
        let own = shader_material(
            &mut character,
            "lit_2d",
            properties!["light_area" => area, "is_lit_at_origin" => true],
        );
        folder.put(CHARACTER_MATERIAL, character.into_resource("ShaderMaterial", own));
        let materials =
            [scene.internal("ShaderMaterial", lit), scene.external("Material", CHARACTER_MATERIAL)];

        let mut writer = SpriteWriter { textures: BTreeMap::new() };
        self.add_layers(
            &mut scene,
            &mut writer,
            map.settings.cells().first(),
            map.settings.tile_size(),
            &materials[0],
        );
        let parent = scene.node(ROOT, "Objects", "Node2D", properties!["y_sort_enabled" => true]);
        for ((object, name), sprites) in
            objects.iter().zip(objects::names(folder, objects)).zip(&self.objects)
        {
            let path = objects::add(&mut scene, folder, source, (&parent, &name), object, Space::Flat);
            let lies = object.object.sprite.as_ref().is_some_and(|sprite| sprite.lies_flat);
            let own = properties!["material" => materials[usize::from(object.object.is_character())].clone(), "z_index" => -i32::from(lies)];
            sprites.iter().for_each(|sprite| {
                writer.add(&mut scene, &path, sprite, object.position.xz() / source.unit, own.clone())
            });
        }
        collision::add_flat(&mut scene, walkable, source.unit);

        let hours = Literal::call("PackedFloat32Array", light.pictures.iter().map(|(hour, _)| *hour));
        let light_maps = Vec::from_iter(light.pictures.into_iter().map(|(hour, picture)| {
            let name = format!("light_{}.png", clock_face(hour).replace(':', ""));
            folder.put_image(&name, picture, ImageUse::Data);
            scene.external("Texture2D", &name)
        }));
        let mut root = properties![
            "y_sort_enabled" => true,
            "texture_filter" => NEAREST,
            "script" => folder::script(&mut scene, "level_2d"),
            "hour" => Moment::start_of(map).hour,
            "data" => scene.external("JSON", atmosphere::FILE),
            "materials" => Literal::array_of("ShaderMaterial", materials),
            "baked_weather" => atmosphere::weather_name(source, &map.settings.start.weather),
            "baked_hours" => hours,
            "light_maps" => Literal::array_of("Texture2D", light_maps),
        ];
        root.extend(objects::metadata(&by_name(&map.settings.properties)));
        scene.set_root("Level", "Node2D", &[objects::LEVELS_GROUP], root);
        folder.put("level_2d.tscn", scene.into_scene());
    }

    /// `first` is the map's first cell, which is cell 0, 0 of each layer.
    fn add_layers(
        &self,
        scene: &mut ResourceFile,
        writer: &mut SpriteWriter,
        first: CellPos,
        cell_size: Vec2,
        material: &Literal,
    ) {
        for (depth, name, z_index) in
            [(Depth::Behind, "Ground", -2), (Depth::Sorted, "Bodies", 0), (Depth::Overhead, "Overhead", 1)]
        {
            let is_sorted = depth == Depth::Sorted;
            let parent = scene.node(
                ROOT,
                name,
                "Node2D",
                properties!["z_index" => z_index, "y_sort_enabled" => is_sorted],
            );
            for layer in self.layers.range((depth, 0)..=(depth, u16::MAX)).map(|(_, layer)| layer) {
                for grid in &layer.grids {
                    let own = properties![
                        "y_sort_enabled" => is_sorted,
                        "material" => material.clone(),
                        "position" => first.corner(cell_size).to_vec2(),
                        "tile_map_data" => tile_set::layer_data(grid.iter()),
                        "tile_set" => scene.external("TileSet", tile_set::FILE),
                    ];
                    scene.node(&parent, &layer.name, "TileMapLayer", own);
                }
                for sprite in &layer.sprites {
                    writer.add(
                        scene,
                        &parent,
                        sprite,
                        Vec2::ZERO,
                        properties!["material" => material.clone()],
                    );
                }
            }
        }
    }
}

/// Adds `Sprite2D`s that show parts of the atlas.
struct SpriteWriter {
    textures: BTreeMap<usize, Literal>,
}

impl SpriteWriter {
    /// `origin` is where the parent is in the map.
    fn add(
        &mut self,
        scene: &mut ResourceFile,
        parent: &str,
        sprite: &LooseSprite,
        origin: Vec2,
        mut own: Properties,
    ) {
        let (page, Affine2 { matrix2, translation }) = (sprite.region.page + 1, sprite.transform);
        let texture = self.textures.entry(page).or_insert_with(|| {
            tile_set::glowing_texture(scene, &format!("colors_{page}.png"), &format!("glows_{page}.png"))
        });
        // The node is on the line that the sprite is sorted by.
        let foot = sprite.transform.transform_point2(sprite.region.size.as_vec2() / 2.0).with_y(sprite.foot);
        own.extend(properties![
            "transform" => Literal::call("Transform2D", matrix2.to_cols_array().into_iter().chain((foot - origin).to_array())),
            "texture" => texture.clone(),
            "centered" => false,
            "offset" => matrix2.inverse() * (translation - foot),
            "region_enabled" => true,
            "region_rect" => frame_rectangle(&sprite.region, 0),
        ]);
        let name = if origin == Vec2::ZERO {
            format!("Sprite {:.0} {:.0}", foot.x, foot.y)
        } else {
            "Sprite".into()
        };
        scene.node(parent, &name, "Sprite2D", own);
    }
}
