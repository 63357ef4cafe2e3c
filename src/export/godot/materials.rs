//! The textures, the materials and the meshes of a Godot level.

use std::collections::BTreeMap;

use glam::{Vec2, Vec4};
use image::RgbaImage;

use super::atmosphere::Sample;
use super::folder::{self, ImageUse, MapFolder};
use crate::export::scene::atlas::Atlas;
use crate::export::scene::mesh::{Mesh, Part, PartKey};
use crate::export::scene::source::SceneSource;
use crate::format::godot::array_mesh::{self, Vertex};
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::ResourceFile;
use crate::model::items::item::in_order;
use crate::model::map::edge::EdgeKind;
use crate::model::space::ChunkPos;
use crate::render::gpu::layouts::constants::NOISE_SIDE;
use crate::render::resources::noise;
use crate::world::atmosphere::cell_data::{self, CellData};
use crate::world::atmosphere::moment::Moment;
use crate::world::atmosphere::weather_params::{CLOUD_SPEED, Drift};

/// A reference to one of the three pictures of a page of the atlas.
pub fn page_texture(file: &mut ResourceFile, kind: &str, page: usize) -> Literal {
    file.external("Texture2D", &format!("{kind}_{}.png", page + 1))
}

pub fn put_textures(folder: &mut MapFolder, source: &mut SceneSource, atlas: &Atlas) {
    for page in 0..atlas.page_count() {
        let name = |kind: &str| format!("{kind}_{}.png", page + 1);
        folder.put_image(&name("colors"), atlas.picture(page, |frame| &frame.color), ImageUse::Colors);
        folder.put_image(&name("surfaces"), atlas.picture(page, |frame| &frame.surface), ImageUse::Data);
        folder.put_image(&name("glows"), atlas.picture(page, |frame| &frame.glow), ImageUse::Data);
    }
    let noise = RgbaImage::from_raw(NOISE_SIDE, NOISE_SIDE, noise::texels().into_flattened());
    folder.put_image("noise.png", noise.unwrap_or_default(), ImageUse::Data);
    folder.put_image("cells.png", cell_picture(source), ImageUse::Data);
}

/// The water, the painted snow and the mist of each cell.
fn cell_picture(source: &mut SceneSource) -> RgbaImage {
    let (map, atmosphere) = (source.query.map, source.atmosphere());
    let cells = map.settings.cells();
    let mut data = CellData::over(cells);
    let (first, last) = (cells.first().chunk(), cells.last().chunk());
    for position in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ChunkPos { x, y })) {
        source.cache.cell_data(&source.query, position).inspect(|chunk| data.add(position, chunk));
    }
    let is_mist = |name: &str| atmosphere.particle(name).is_some_and(|kind| kind.glow.misty);
    in_order(&map.items.zones)
        .into_iter()
        .filter(|zone| zone.enabled && is_mist(&zone.particle))
        .for_each(|zone| data.add_fog(&source.query, zone));
    let picture = RgbaImage::from_raw(cells.width, cells.height, data.texels.into_flattened());
    picture.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, cell_data::BARE.into()))
}

/// The properties of a `ShaderMaterial`.
pub fn shader_material(file: &mut ResourceFile, shader: &str, parameters: Properties) -> Properties {
    let parameters = parameters.into_iter().map(|(name, value)| (format!("shader_parameter/{name}"), value));
    properties!["shader" => folder::shader(file, shader)].into_iter().chain(parameters).collect()
}

/// The parameters of `lighting.gdshaderinc` and of `tiles.gdshaderinc` that never change.
pub fn map_parameters(file: &mut ResourceFile, source: &SceneSource) -> Properties {
    let (settings, atmosphere, unit) = (&source.query.map.settings, source.atmosphere(), source.unit);
    let Sample { environment, weather, .. } = Sample::new(source, &Moment::start_of(source.query.map));
    let drift = |drift: Drift, speed: f32| Vec2::new(drift.scale / unit, speed * unit);
    let fades_out = matches!(settings.edge.kind, EdgeKind::Fog | EdgeKind::Darkness);
    properties![
        "noise" => file.external("Texture2D", "noise.png"),
        "cells" => file.external("Texture2D", "cells.png"),
        "map_area" => Vec4::from((settings.area().min.to_vec2(), settings.area().size())) * unit,
        "pixels_per_metre" => unit.recip(),
        "wind_heading" => environment.waves.heading,
        "cloud_drift" => drift(weather.cloud_drift, CLOUD_SPEED * atmosphere.elements.cloud_shadows.speed),
        "cloud_altitude" => weather.altitude * unit,
        "cloud_shade" => weather.cloud_shade,
        "fog_drift" => drift(weather.fog_drift, atmosphere.air.fog.drift),
        "fog_color" => weather.fog_color,
        "fog_shape" => Vec4::new(weather.fog_level * unit, weather.fog_height * unit, weather.patches, weather.zone_fog),
        "snow_color" => weather.snow_color,
        "wet_darkening" => weather.darkening,
        "haze" => weather.haze * f32::from(!settings.indoors),
        "edge_fade" => Vec2::new(settings.edge.fade.max(1.0) * unit * f32::from(fades_out), (settings.edge.kind == EdgeKind::Fog).into()),
        "sway" => weather.sway,
        "season" => weather.season,
        "water_absorption" => weather.absorption / unit,
        "water" => (weather.depths * unit).extend(weather.reflection).extend(weather.ripples),
    ]
}

/// The materials of the tiles, which are files of their own so that the level and the player share them.
#[derive(Default)]
pub struct TileMaterials {
    /// The file of each page's solid and blended material.
    files: BTreeMap<(usize, bool), String>,
}

impl TileMaterials {
    /// References from a file to the material of each part of a mesh.
    fn materials(&mut self, file: &mut ResourceFile, mesh: &Mesh) -> Vec<Literal> {
        let materials = mesh.parts.keys().map(|key| {
            let name =
                || format!("tiles_{}{}.tres", key.page + 1, if key.is_blended { "_blended" } else { "" });
            file.external("Material", self.files.entry((key.page, key.is_blended)).or_insert_with(name))
        });
        materials.collect()
    }

    /// The properties of the `ArrayMesh` of a mesh, for use in a file.
    pub fn array_mesh(&mut self, file: &mut ResourceFile, atlas: &Atlas, mesh: &Mesh) -> Properties {
        let surfaces = mesh
            .parts
            .iter()
            .zip(self.materials(file, mesh))
            .map(|((key, part), material)| surface(atlas, *key, part, material));
        properties!["_surfaces" => Literal::array(surfaces)]
    }

    /// Writes the materials that have been used, and returns references to them from `level`.
    pub fn finish(
        self,
        folder: &mut MapFolder,
        source: &SceneSource,
        level: &mut ResourceFile,
    ) -> Vec<Literal> {
        let materials = self.files.into_iter().map(|((page, is_blended), name)| {
            let mut file = ResourceFile::default();
            let mut parameters = map_parameters(&mut file, source);
            parameters.extend(
                ["colors", "surfaces", "glows"]
                    .map(|kind| (kind.into(), page_texture(&mut file, kind, page))),
            );
            let properties =
                shader_material(&mut file, if is_blended { "tiles_blended" } else { "tiles" }, parameters);
            folder.put(&name, file.into_resource("ShaderMaterial", properties));
            level.external("Material", &name)
        });
        materials.collect()
    }
}

fn surface(atlas: &Atlas, key: PartKey, part: &Part, material: Literal) -> Literal {
    let size = atlas.page_size(key.page).as_vec2();
    let vertices = Vec::from_iter(part.vertices.iter().map(|vertex| {
        let (face, region) = (part.face_of(vertex), part.face_of(vertex).region);
        let animation =
            Vec4::new(region.frames as f32, region.seconds, region.stride() as f32 / size.x, face.height);
        let custom =
            (!key.is_plain).then_some((vertex.share, face.pivot.extend(face.flags as f32), animation));
        Vertex {
            position: vertex.position,
            normal: face.normal,
            tangent: face.tangent,
            uv: vertex.texel / size,
            custom,
        }
    }));
    array_mesh::surface(&vertices, &part.indices, part.bounds(), material)
}
