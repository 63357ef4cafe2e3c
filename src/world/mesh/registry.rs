//! Every model that a map has shown so far, with its materials and its shadow trees in one table for the shaders.

use super::shadow_maps;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{Affine3A, Vec3, Vec4};

use super::shadow_tree::{self, NONE};
use crate::model::art::image::Cutout;
use crate::model::art::tileset::Material;
use crate::model::mesh::asset::Model;
use crate::model::mesh::geometry::Mesh;
use crate::world::art::picture::PictureId;
use crate::world::art::sprite_registry::SpriteRegistry;

/// A model gets no shadow tree once the table has this many vectors, which is 64 MiB.
const MOST_VECTORS: usize = 1 << 22;

// The flags of a material. Its two wraps follow them, in two bits each.
pub const IS_SHARP: u32 = 1;
pub const GLOWS_IN_OWN_COLOR: u32 = 2;
pub const HAS_HOLES: u32 = 4;
pub const WRAP_SHIFT: u32 = 3;
pub const KIND_SHIFT: u32 = 7;

/// A model's index in the registry.
pub type ModelId = usize;

pub struct Entry {
    pub model: Arc<Model>,
    /// Where the materials start in the table. Each is its four pictures, and then its glow with its flags.
    pub materials: u32,
    /// Whether the vertices are already where the joints at rest would put them.
    pub is_baked: bool,
    /// The mean colour, from 0 to 255.
    pub color: Vec3,
    /// Where the shadow trees start, for the model at rest and in a pose.
    trees: [Option<u32>; 2],
}

#[derive(Default)]
pub struct ModelRegistry {
    pub entries: Vec<Entry>,
    by_address: HashMap<usize, ModelId>,
    pictures: HashMap<usize, PictureId>,
    /// Whole numbers are stored as floats, which hold them exactly.
    pub table: Arc<Vec<Vec4>>,
    /// Whether some model has been left without a shadow.
    pub is_full: bool,
    pub has_gloss: bool,
}

impl ModelRegistry {
    /// The id of a model, which is registered on first use.
    pub fn id_of(&mut self, model: &Arc<Model>, sprites: &mut SpriteRegistry) -> ModelId {
        if let Some(id) = self.by_address.get(&Arc::as_ptr(model).addr()) {
            return *id;
        }
        let mesh = &model.mesh;
        let table = Arc::make_mut(&mut self.table);
        let materials = table.len() as u32;
        for material in &mesh.materials {
            let pictures = material.images.each_ref().map(|image| {
                image.as_ref().map_or(NONE, |image| {
                    let known = self.pictures.entry(Arc::as_ptr(image).addr());
                    *known.or_insert_with(|| sprites.add_still(Cutout::whole(image, None)).first_picture())
                        as f32
                })
            });
            let flags = (u32::from(material.is_sharp) * IS_SHARP)
                | (u32::from(material.glows_in_own_color) * GLOWS_IN_OWN_COLOR)
                | (u32::from(material.has_alpha) * HAS_HOLES)
                | (material.wrap[0] as u32 | (material.wrap[1] as u32) << 2) << WRAP_SHIFT
                | (material.kind as u32) << KIND_SHIFT;
            table.extend([Vec4::from(pictures), material.emissive.extend(flags as f32)]);
        }
        let shines = |material: u16| {
            matches!(mesh.materials[usize::from(material)].kind, Material::Metal | Material::Polished)
        };
        self.has_gloss |= mesh.vertices.iter().any(|vertex| shines(vertex.material));
        self.by_address.insert(Arc::as_ptr(model).addr(), self.entries.len());
        self.entries.push(Entry {
            model: model.clone(),
            materials,
            is_baked: mesh.rest.iter().all(|joint| *joint == Affine3A::IDENTITY),
            color: mean_color(mesh),
            trees: [None; 2],
        });
        self.entries.len() - 1
    }

    /// Where a model's shadow trees start in the table, unless that is full.
    pub fn shadow_trees(&mut self, id: ModelId, is_posed: bool) -> Option<u32> {
        let entry = &mut self.entries[id];
        let known = &mut entry.trees[usize::from(is_posed)];
        if known.is_none() && self.table.len() < MOST_VECTORS {
            let table = Arc::make_mut(&mut self.table);
            let materials =
                table[entry.materials as usize..][..2 * entry.model.mesh.materials.len()].to_vec();
            *known = Some(table.len() as u32);
            shadow_tree::append(table, &entry.model.mesh, is_posed, |material| materials[2 * material].x);
        }
        self.is_full |= known.is_none();
        *known
    }

    /// Gives a model at rest its shadow maps, and returns whether the table had room for them.
    pub fn add_shadow_maps(&mut self, id: ModelId) -> bool {
        let Some(header) = self.shadow_trees(id, false).map(|start| start as usize) else { return false };
        if self.table[header].w == NONE && self.table.len() < MOST_VECTORS / 2 {
            let table = Arc::make_mut(&mut self.table);
            table[header].w = table.len() as f32;
            shadow_maps::append(table, &self.entries[id].model.mesh);
        }
        self.table[header].w != NONE
    }

    /// Starts afresh if nothing else holds one of the models any more. Returns whether it did.
    pub fn drop_unused(&mut self, sprites: &mut SpriteRegistry) -> bool {
        let is_stale = self.entries.iter().any(|entry| Arc::strong_count(&entry.model) == 1);
        if is_stale {
            std::mem::take(self).pictures.into_values().for_each(|picture| sprites.retire(picture));
        }
        is_stale
    }
}

fn mean_color(mesh: &Mesh) -> Vec3 {
    let colors = mesh.vertices.iter().step_by(mesh.vertices.len().div_ceil(256)).map(|vertex| {
        let texel = mesh.materials[usize::from(vertex.material)].images[0].as_ref().and_then(|image| {
            let at = (vertex.uv.fract_gl() * glam::UVec2::from(image.size()).as_vec2()).as_uvec2();
            Some(image.pixels.get_pixel_checked(at.x, at.y)?.0)
        });
        let [own, texel] = [vertex.color, texel.unwrap_or([255; 4])]
            .map(|color| glam::U8Vec4::from(color).as_vec4().truncate());
        (own * texel / 255.0).extend(1.0)
    });
    let sum: Vec4 = colors.sum();
    sum.truncate() / sum.w
}
