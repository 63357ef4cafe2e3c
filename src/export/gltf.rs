//! Exports a map as one GLB, for Blender and for any engine that reads glTF.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glam::Vec3;
use image::RgbaImage;
use serde_json::{Value, json};

use super::scene::atlas::Atlas;
use super::scene::cameras::SceneCamera;
use super::scene::geometry::{Geometry, Repeats};
use super::scene::lamps::{self, SceneLamp, facing};
use super::scene::mesh::{Mesh, MeshBuilder, Part, PartKey, Playback};
use super::scene::objects::{self, ModelCopy, SceneObject};
use super::scene::source::SceneSource;
use super::scene::sprite::SpriteFrame;
use crate::format::gltf::document::{CLAMP_TO_EDGE, Document};
use crate::format::gltf::model::ModelWriter;
use crate::format::storage::bundle::Bundle;
use crate::format::{pictures, progress};
use crate::model::color::to_linear;
use crate::model::map::Map;
use crate::model::map::camera::SavedCamera;
use crate::model::project::Project;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;
use crate::world::lighting::daylight::Daylight;

pub const SUFFIX: &str = ".glb";
/// The illuminance under which a white surface shows as white, in engines that apply no exposure.
const WHITE: f32 = PI;

/// Adds the GLB of a map to a bundle.
pub fn fill(project: &Project, map: &Map, bundle: &mut Bundle) -> anyhow::Result<()> {
    let mut source = SceneSource::new(project, map).map_err(anyhow::Error::msg)?;
    progress::begin("Building the meshes", || 0);
    let mut builder = MeshBuilder::new(Playback::Still);
    let layers = source.layers(true)?;
    let geometry = Geometry::new(&mut source, &layers, &mut builder, Repeats::Shared)?;
    let objects = objects::gather(&mut source, &mut builder);
    let lamps = lamps::gather(&source, &layers, bundle);

    progress::confirm("Writing the scene")?;
    let mut writer = Writer {
        source: &source,
        atlas: &builder.atlas,
        document: Document::default(),
        models: ModelWriter::default(),
        textures: BTreeMap::new(),
        materials: BTreeMap::new(),
    };
    writer.add_geometry(&geometry);
    writer.add_objects(&objects);
    let sky = writer.add_lights(&lamps);
    writer.add_cameras();
    let mut extras = Value::from(objects::by_name(&map.settings.properties));
    extras["lamplight"] = json!({"hour": map.settings.start.hour, "weather": map.settings.start.weather, "ambient": sky, "pixelsPerMetre": map.settings.tile_width});
    let main = bundle.main_file(&map.settings.name, SUFFIX);
    bundle.put(&main, writer.document.into_glb(&map.settings.name, extras).map_err(anyhow::Error::msg)?);
    note_losses(&source, &lamps, bundle);
    Ok(())
}

fn note_losses(source: &SceneSource, lamps: &[SceneLamp], bundle: &mut Bundle) {
    let items = &source.query.map.items;
    bundle.note(
        "glTF has no clock: the sun is that of the starting hour, and every lamp and every glow is fully on",
    );
    bundle.note("sky light, fog, weather, the grade, particles and collision are left out. The scene's extras give the sky's light");
    bundle.note("nothing turns to face the camera or sways: sprites face south, plants are crossed cards, and tiles show their first frame");
    let losses = [
        (lamps.iter().any(|lamp| lamp.light.negative), "negative lights are left out"),
        (
            lamps.iter().any(|lamp| lamp.light.animation.is_some() || lamp.light.carrier.is_some()),
            "lamps do not move",
        ),
        (!items.moods.is_empty() || !items.triggers.is_empty(), "mood zones and light triggers are left out"),
        (!items.volumes.is_empty(), "the gas of volumes is left out, and their light is kept"),
    ];
    losses.into_iter().filter(|(is_lost, _)| *is_lost).for_each(|(_, note)| bundle.note(note));
    source.note_losses(bundle);
}

struct Writer<'a> {
    source: &'a SceneSource<'a>,
    atlas: &'a Atlas,
    document: Document,
    models: ModelWriter,
    /// The colour, the normal and the emissive texture of each page.
    textures: BTreeMap<usize, [Value; 3]>,
    materials: BTreeMap<PartKey, usize>,
}

impl Writer<'_> {
    /// A node at the top of the scene that holds `count` others, unless there are none.
    fn group(&mut self, name: &str, count: usize) -> Option<usize> {
        (count > 0).then(|| self.document.add_node(None, json!({"name": name})))
    }

    fn add_geometry(&mut self, Geometry { chunks, bodies }: &Geometry) {
        let group = self.group("Chunks", chunks.len());
        for (name, position, mesh) in chunks {
            let mesh = self.mesh(name, mesh);
            self.document.add_node(group, json!({"name": name, "translation": position, "mesh": mesh}));
        }
        let group = self.group("Bodies", bodies.len());
        for body in bodies {
            let mesh = self.mesh(&body.name, &body.mesh);
            for (name, position) in &body.copies {
                self.document.add_node(group, json!({"name": name, "translation": position, "mesh": mesh}));
            }
        }
    }

    fn add_objects(&mut self, objects: &[SceneObject]) {
        let group = self.group("Objects", objects.len());
        for SceneObject { object, layer, position, mesh, model } in objects {
            let name = objects::name_of(object);
            let mut extras = objects::properties_of(self.source.query.project, object);
            extras.entry("lamplight").or_insert(objects::description(
                object,
                layer.as_ref(),
                self.source.unit,
            ));
            let mesh = mesh.as_ref().map(|mesh| self.mesh(name, mesh));
            let node = self.document.add_node(
                group,
                json!({"name": name, "translation": position, "mesh": mesh, "extras": extras}),
            );
            model.iter().for_each(|copy| self.add_model(Some(node), &format!("{name} model"), copy));
        }
        let props = objects::props(self.source);
        let group = self.group("Props", props.len());
        props.iter().for_each(|(_, name, copy)| self.add_model(group, name, copy));
    }

    fn add_model(&mut self, parent: Option<usize>, name: &str, copy: &ModelCopy) {
        let (scale, rotation, translation) = copy.transform.to_scale_rotation_translation();
        let node = self.document.add_node(parent, json!({"name": name, "translation": translation, "rotation": rotation.normalize(), "scale": scale}));
        let clips = Vec::from_iter(copy.clip().map(|clip| (clip, format!("{name} {}", copy.look.clip))));
        self.models.add(&mut self.document, copy.model, (node, name), &clips);
    }

    /// Adds the sun or the moon, and the lamps. Returns the sky's light, which is linear.
    fn add_lights(&mut self, lamps: &[SceneLamp]) -> Vec3 {
        let (map, atmosphere) = (self.source.query.map, self.source.atmosphere());
        let (moment, indoors) = (Moment::start_of(map), map.settings.indoors);
        let daylight =
            Daylight::at(atmosphere, &Environment::at(atmosphere, &moment, indoors), &moment, indoors);
        if !indoors {
            // Our level ground takes all of the sun's light, and other engines take less the lower the sun is.
            let level = daylight.direct.max_element();
            let intensity = WHITE * level * daylight.exposure / daylight.toward.y.max(0.5);
            let color = if level > 0.0 { daylight.direct / level } else { Vec3::ONE };
            let light = self.document.light(json!({"name": "Sun", "type": "directional", "color": color.saturate(), "intensity": intensity}));
            let above = self.source.point(map.settings.area().centre(), 0.0) + daylight.toward * 20.0;
            self.document.add_node(None, json!({"name": "Sun", "translation": above, "rotation": facing(-daylight.toward), "extensions": light}));
        }
        let lamps = Vec::from_iter(lamps.iter().filter(|lamp| !lamp.light.negative));
        let group = self.group("Lamps", lamps.len());
        for lamp in lamps {
            let range = lamp.range();
            let (factor, _) = lamp.fit(|distance, sine| {
                (1.0 - (distance / range).powi(4)).max(0.0) * sine / (distance * distance)
            });
            let intensity = WHITE * factor * lamp.strength * daylight.exposure;
            let mut light = json!({"type": "point", "color": to_linear(lamp.color).saturate(), "intensity": intensity, "range": range});
            if let Some((_, half_angle)) = lamp.cone {
                light["type"] = "spot".into();
                light["spot"] =
                    json!({"innerConeAngle": 0.7 * half_angle, "outerConeAngle": half_angle.min(1.57)});
            }
            let own = &lamp.light;
            let extras = json!({"schedule": own.schedule, "group": own.group, "flicker": own.flicker, "shadows": own.shadows});
            let light = self.document.light(light);
            let rotation = lamp.cone.map(|_| lamp.rotation());
            self.document.add_node(group, json!({"name": lamp.name, "translation": lamp.outside_housing, "rotation": rotation, "extensions": light, "extras": extras}));
        }
        daylight.sky * daylight.exposure
    }

    fn add_cameras(&mut self) {
        /// An orthographic camera's picture is this much wider than it is high.
        const ASPECT: f32 = 16.0 / 9.0;
        for saved in &self.source.query.map.settings.cameras {
            let Some(camera) = SceneCamera::of_saved(saved, 0.0, self.source.unit) else { continue };
            let [near, far] = camera.clip_range();
            let (kind, lens) = match camera.field_of_view {
                Some(degrees) => {
                    ("perspective", json!({"yfov": degrees.to_radians(), "znear": near, "zfar": far}))
                }
                None => (
                    "orthographic",
                    json!({"xmag": ASPECT * camera.height / 2.0, "ymag": camera.height / 2.0, "znear": near, "zfar": far}),
                ),
            };
            let index = self.document.add("cameras", json!({"name": saved.name, "type": kind, kind: lens}));
            let node = self.document.add_node(None, json!({"name": saved.name, "camera": index, "translation": camera.position, "rotation": camera.rotation}));
            if saved.duration() > 0.0 {
                self.add_camera_path(saved, node);
            }
        }
    }

    fn add_camera_path(&mut self, saved: &SavedCamera, node: usize) {
        const KEY_RATE: f32 = 10.0;
        let steps = (saved.duration() * KEY_RATE).ceil().min(10_000.0);
        let times = Vec::from_iter((0..=steps as u32).map(|step| saved.duration() * step as f32 / steps));
        let cameras = Vec::from_iter(
            times.iter().filter_map(|time| SceneCamera::of_saved(saved, *time, self.source.unit)),
        );
        let input = self.document.times(&times);
        let outputs = [
            self.document.values(cameras.iter().map(|camera| camera.position.to_array())),
            self.document.values(cameras.iter().map(|camera| camera.rotation.to_array())),
        ];
        let channels = [(0, "translation"), (1, "rotation")]
            .map(|(sampler, path)| json!({"sampler": sampler, "target": {"node": node, "path": path}}));
        self.document.add("animations", json!({"name": saved.name, "samplers": outputs.map(|output| json!({"input": input, "output": output})), "channels": channels}));
    }

    fn mesh(&mut self, name: &str, mesh: &Mesh) -> usize {
        let primitives = Vec::from_iter(mesh.parts.iter().map(|(key, part)| self.primitive(*key, part)));
        self.document.add("meshes", json!({"name": name, "primitives": primitives}))
    }

    fn primitive(&mut self, key: PartKey, part: &Part) -> Value {
        let (material, size) = (self.material(key), self.atlas.page_size(key.page).as_vec2());
        let (document, vertices) = (&mut self.document, || part.vertices.iter());
        let attributes = json!({
            "POSITION": document.positions(vertices().map(|vertex| vertex.position)),
            "NORMAL": document.attribute(vertices().map(|vertex| part.face_of(vertex).normal.to_array())),
            "TANGENT": document.attribute(vertices().map(|vertex| part.face_of(vertex).tangent.to_array())),
            "TEXCOORD_0": document.attribute(vertices().map(|vertex| (vertex.texel / size).to_array())),
        });
        json!({"attributes": attributes, "indices": document.indices(&part.indices), "material": material})
    }

    fn material(&mut self, key: PartKey) -> usize {
        let Self { atlas, document, textures, materials, .. } = self;
        let mut texture = |name: &str, pick: fn(&SpriteFrame) -> &RgbaImage, is_opaque: bool| {
            let mut picture = atlas.picture(key.page, pick);
            picture.pixels_mut().take_while(|_| is_opaque).for_each(|texel| texel[3] = u8::MAX);
            document.texture(
                &format!("{name} {}", key.page + 1),
                &pictures::as_png(picture).file,
                true,
                [CLAMP_TO_EDGE; 2],
            )
        };
        let [color, normal, emissive] = textures.entry(key.page).or_insert_with(|| {
            [
                texture("Colour", |frame| &frame.color, false),
                texture("Normal", |frame| &frame.surface, true),
                texture("Glow", |frame| &frame.glow, true),
            ]
        });
        *materials.entry(key).or_insert_with(|| {
            let material = json!({
                "name": format!("Tiles {}{}{}", key.page + 1, if key.is_blended { ", translucent" } else { "" }, if key.glows { ", glowing" } else { "" }),
                "pbrMetallicRoughness": {"baseColorTexture": color, "metallicFactor": 0, "roughnessFactor": 1},
                "normalTexture": normal,
                "emissiveTexture": key.glows.then_some(emissive),
                "emissiveFactor": key.glows.then_some([1, 1, 1]),
                "alphaMode": if key.is_blended { "BLEND" } else { "MASK" },
                "doubleSided": true,
            });
            document.add("materials", material)
        })
    }
}
