//! Reads a glTF file's materials and their images.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};
use image::imageops;

use super::accessors::{Document, entry};
use super::links::{LinkError, Links};
use crate::format::storage::file::FileContents;
use crate::model::art::image::{Image, generated};
use crate::model::art::tileset::Material;
use crate::model::color::to_gamma;
use crate::model::mesh::geometry::{MeshMaterial, Wrap};

/// A larger image is scaled down to this many pixels a side, which is the most that the atlas holds in one piece.
const LONGEST_SIDE: u32 = 1024;

/// A material, with what it does to the vertices that use it.
pub struct FileMaterial {
    pub look: MeshMaterial,
    /// The linear colour that multiplies the vertices' own.
    pub color: Vec4,
    alpha: Alpha,
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// What alpha means.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Alpha {
    Ignored,
    /// Anything below this many 255ths is a hole, and the rest is solid.
    Cut(u8),
    Blended,
}

impl Alpha {
    fn apply(self, alpha: u8) -> u8 {
        match self {
            Self::Ignored => 255,
            Self::Cut(least) => 255 * u8::from(alpha >= least),
            Self::Blended => alpha,
        }
    }
}

impl FileMaterial {
    /// The opacity that an alpha of a vertex stands for.
    pub fn opacity(&self, alpha: f32) -> f32 {
        f32::from(self.alpha.apply((255.0 * alpha).round() as u8)) / 255.0
    }
}

pub struct MaterialReader<'a, 'links> {
    document: &'a Document,
    links: &'a mut Links<'links>,
    warnings: &'a mut Vec<String>,
    images: foldhash::HashMap<(usize, Alpha), Option<Arc<Image>>>,
}

impl<'a, 'links> MaterialReader<'a, 'links> {
    pub fn new(document: &'a Document, links: &'a mut Links<'links>, warnings: &'a mut Vec<String>) -> Self {
        Self { document, links, warnings, images: Default::default() }
    }

    /// The file's materials, and then a plain one.
    pub fn read_all(mut self) -> Result<Vec<FileMaterial>, String> {
        let document = self.document;
        document
            .root
            .materials
            .iter()
            .chain([&json::Material::default()])
            .map(|material| self.read(material))
            .collect()
    }

    fn read(&mut self, material: &json::Material) -> Result<FileMaterial, String> {
        let root = &self.document.root;
        let extensions = material.extensions.clone().unwrap_or_default();
        let pbr = &material.pbr_metallic_roughness;
        let (color, texture) = match &extensions.pbr_specular_glossiness {
            Some(old) => (old.diffuse_factor.0, &old.diffuse_texture),
            None => (pbr.base_color_factor.0, &pbr.base_color_texture),
        };
        let alpha = match material.alpha_mode {
            Valid(AlphaMode::Mask) => {
                Alpha::Cut((255.0 * material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0)).ceil() as u8)
            }
            Valid(AlphaMode::Blend) => Alpha::Blended,
            _ => Alpha::Ignored,
        };
        // All of a material's images are laid on as its first one is.
        let first = texture.as_ref().or(material.emissive_texture.as_ref());
        let transform = first.and_then(|info| info.extensions.as_ref()?.texture_transform.as_ref());
        let uv_set =
            transform.and_then(|own| own.tex_coord).or(first.map(|info| info.tex_coord)).unwrap_or(0);
        let textures = [
            texture.as_ref().map(|own| (own.index, uv_set)),
            material.normal_texture.as_ref().map(|own| (own.index, own.tex_coord)),
            material.emissive_texture.as_ref().map(|own| (own.index, own.tex_coord)),
            material.occlusion_texture.as_ref().map(|own| (own.index, own.tex_coord)),
        ];
        let mut images = [const { None }; 4];
        for (slot, (index, set)) in
            textures.iter().enumerate().filter_map(|(slot, texture)| Some((slot, (*texture)?)))
        {
            if set == uv_set {
                images[slot] = self.image_of(index, if slot == 0 { alpha } else { Alpha::Ignored })?;
            } else {
                self.warnings.push(
                    "has images that use a second set of texture coordinates, which are left out".into(),
                );
            }
        }
        let sampler = textures
            .iter()
            .flatten()
            .find_map(|(index, _)| root.samplers.get(root.textures.get(index.value())?.sampler?.value()));
        let strength = extensions.emissive_strength.map_or(1.0, |own| own.emissive_strength.0);
        let is_unlit = extensions.unlit.is_some();
        let lacks_glow_image = material.emissive_texture.is_some() && images[2].is_none();
        let look = MeshMaterial {
            wrap: sampler.map_or_else(Default::default, |own| [own.wrap_s, own.wrap_t].map(wrap_of)),
            is_sharp: sampler.is_some_and(|own| own.mag_filter == Some(Valid(MagFilter::Nearest))),
            emissive: match () {
                () if is_unlit => Vec3::ONE,
                () if lacks_glow_image => Vec3::ZERO,
                () => to_gamma(Vec3::from(material.emissive_factor.0) * strength).min(Vec3::splat(2.0)),
            },
            glows_in_own_color: is_unlit,
            has_alpha: alpha != Alpha::Ignored,
            is_double_sided: material.double_sided,
            kind: kind_of(pbr),
            images,
        };
        let uv_transform = transform.map_or(Affine2::IDENTITY, |own| {
            Affine2::from_scale_angle_translation(own.scale.0.into(), -own.rotation.0, own.offset.0.into())
        });
        Ok(FileMaterial { look, color: color.into(), alpha, uv_set, uv_transform })
    }

    /// A texture's image. One that cannot be read is left out with a warning.
    fn image_of(
        &mut self,
        texture: Index<json::Texture>,
        alpha: Alpha,
    ) -> Result<Option<Arc<Image>>, String> {
        let root = &self.document.root;
        let texture = entry(&root.textures, texture, "texture")?;
        let webp = texture
            .extensions
            .as_ref()
            .and_then(|own| own.others.get("EXT_texture_webp")?["source"].as_u64());
        let index = webp.map_or(texture.source, |index| Index::new(index as u32));
        if let Some(known) = self.images.get(&(index.value(), alpha)) {
            return Ok(known.clone());
        }
        let image = entry(&root.images, index, "image")?;
        let bytes = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self.links.follow(uri),
            (None, Some(view)) => Ok(self.document.view(view)?.0.to_vec()),
            (None, None) => Err(LinkError::Unreadable(format!("has no data for image {index}"))),
        };
        let decoded = match bytes {
            Ok(bytes) => FileContents { path: Default::default(), bytes: bytes.into() }
                .into_image()
                .map_err(|error| format!("has an image, number {index}, that {}", error.message)),
            Err(LinkError::Unreadable(cause)) => Err(cause),
            Err(LinkError::Refused(cause)) => return Err(cause),
        };
        let image = decoded
            .map_err(|cause| self.warnings.push(format!("{cause}. The model is drawn without that image")))
            .ok()
            .map(|image| {
                let [width, height] = image.size().map(|side| side.min(LONGEST_SIDE));
                let mut pixels = if [width, height] == image.size() {
                    image.pixels
                } else {
                    imageops::thumbnail(&image.pixels, width, height)
                };
                pixels.pixels_mut().for_each(|pixel| pixel[3] = alpha.apply(pixel[3]));
                generated(pixels).image
            });
        Ok(self.images.entry((index.value(), alpha)).or_insert(image).clone())
    }
}

fn wrap_of(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

/// The tile material that is nearest to a physical one. An image of metalness or roughness is not read.
fn kind_of(pbr: &json::material::PbrMetallicRoughness) -> Material {
    match (pbr.metallic_factor.0, pbr.roughness_factor.0) {
        _ if pbr.metallic_roughness_texture.is_some() => Material::Plain,
        (0.5.., ..0.5) => Material::Metal,
        (_, ..0.25) => Material::Polished,
        _ => Material::Plain,
    }
}
