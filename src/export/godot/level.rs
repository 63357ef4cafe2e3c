//! Writes a map's 3D level: the scene that `level.gd` drives.

use glam::Affine3A;

use super::atmosphere::{self, Sample};
use super::emitters::{self, SceneEmitter};
use super::folder::{self, MapFolder};
use super::materials::{self, TileMaterials};
use super::models::ModelScenes;
use super::player::{self, Player};
use super::{collision, lamps, objects};
use crate::export::scene::atlas::Atlas;
use crate::export::scene::cameras::SceneCamera;
use crate::export::scene::geometry::Geometry;
use crate::export::scene::lamps::{SceneLamp, facing};

use crate::export::scene::objects::{self as scene_objects, SceneObject};
use crate::export::scene::source::SceneSource;
use crate::export::scene::walkable::Walkable;
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::{ROOT, ResourceFile};
use crate::model::color::to_gamma;
use crate::world::atmosphere::moment::Moment;

/// Everything that goes into the scene.
pub struct Level<'a, 'map> {
    pub source: &'a SceneSource<'map>,
    pub atlas: &'a Atlas,
    pub geometry: Geometry,
    pub lamps: Vec<SceneLamp>,
    pub objects: &'a [SceneObject<'map>],
    pub walkable: &'a Walkable,
    pub emitters: Vec<SceneEmitter>,
}

impl Level<'_, '_> {
    /// Writes the level, and the player who shares its materials.
    pub fn write(self, folder: &mut MapFolder, player: &Player) {
        let source = self.source;
        let (mut scene, mut tiles, mut models) =
            (ResourceFile::with_root_to_come(), TileMaterials::default(), ModelScenes::default());
        self.add_sky(&mut scene);
        self.add_geometry(&mut scene, folder, &mut tiles);
        self.add_objects(&mut scene, folder, &mut tiles, &mut models);
        lamps::add_lamps(&mut scene, folder, source, &self.lamps);
        lamps::add_moods(&mut scene, folder, source);
        lamps::add_triggers(&mut scene, folder, source);
        emitters::add(&mut scene, source, self.atlas, &self.emitters);
        collision::add(&mut scene, folder, self.walkable);
        self.add_cameras(&mut scene);
        player.write(folder, source, self.atlas, &mut tiles);

        let mut materials = tiles.finish(folder, source, &mut scene);
        materials.extend(models.into_templates());
        let settings = &source.query.map.settings;
        let groups = settings.light_groups.iter().map(|group| {
            (group.name.to_lowercase(), glam::Vec2::new(group.dimmer.max(0.0), group.on.into()).into())
        });
        let mut root = properties![
            "script" => folder::script(&mut scene, "level"),
            "hour" => Moment::start_of(source.query.map).hour,
            "weather" => atmosphere::weather_name(source, &settings.start.weather),
            "data" => scene.external("JSON", atmosphere::FILE),
            "materials" => Literal::array_of("ShaderMaterial", materials),
            "light_groups" => Literal::call("Dictionary[String, Vector2]", [Properties::from_iter(groups)]),
        ];
        root.extend(objects::metadata(&scene_objects::by_name(&settings.properties)));
        scene.set_root("Level", "Node3D", &[objects::LEVELS_GROUP], root);
        folder.put("level.tscn", scene.into_scene());
    }

    fn add_sky(&self, scene: &mut ResourceFile) {
        // Godot's numbers for a sky as the background, for a plain ambient colour, and for no reflections.
        const BACKGROUND_SKY: i32 = 2;
        const AMBIENT_COLOR: i32 = 2;
        const NO_REFLECTIONS: i32 = 1;
        let (atmosphere, unit) = (self.source.atmosphere(), self.source.unit);
        let look = &atmosphere.lit;
        let Sample { daylight, weather, .. } =
            Sample::new(self.source, &Moment::start_of(self.source.query.map));
        let dome = scene.internal("ProceduralSkyMaterial", properties!["sun_angle_max" => 8.0]);
        let sky = scene.internal("Sky", properties!["sky_material" => dome, "radiance_size" => 0]);
        let environment = properties![
            "resource_local_to_scene" => true,
            "background_mode" => BACKGROUND_SKY,
            "sky" => sky,
            "ambient_light_source" => AMBIENT_COLOR,
            "ambient_light_color" => Literal::color(to_gamma(daylight.sky)),
            "reflected_light_source" => NO_REFLECTIONS,
            "ssao_enabled" => atmosphere.lighting.occlusion > 0.0,
            "ssao_radius" => 24.0 * unit,
            "ssao_intensity" => 1.6 * atmosphere.lighting.occlusion,
            "ssao_power" => 1.0,
            "ssao_detail" => 0.0,
            "glow_enabled" => look.effects && look.bloom > 0.0,
            "glow_blend_mode" => 0,
            "glow_intensity" => look.bloom,
            "glow_hdr_threshold" => look.threshold.max(0.8),
            "fog_density" => 0.0,
            "fog_sky_affect" => 0.0,
            "fog_height" => (weather.fog_level + 1.7 * weather.fog_height) * unit,
            "adjustment_enabled" => true,
        ];
        let environment = scene.internal("Environment", environment);
        let own = properties!["environment" => environment, "script" => folder::script(scene, "sky_light")];
        let sky = scene.node(ROOT, "Sky", "WorldEnvironment", own);
        let sun = properties![
            "transform" => Affine3A::from_quat(facing(-daylight.toward)),
            "shadow_enabled" => true,
            "shadow_bias" => 0.05,
            "shadow_normal_bias" => 1.2,
            "directional_shadow_mode" => 0,
            "directional_shadow_fade_start" => 0.95,
        ];
        scene.node(&sky, "Sun", "DirectionalLight3D", sun);

        if look.effects && look.vignette[0] > 0.0 {
            let material =
                materials::shader_material(scene, "vignette", properties!["strength" => look.vignette[0]]);
            let layer = scene.node(ROOT, "Vignette", "CanvasLayer", properties!["layer" => -1]);
            let cover = properties!["material" => scene.internal("ShaderMaterial", material), "anchor_right" => 1.0, "anchor_bottom" => 1.0, "mouse_filter" => 2];
            scene.node(&layer, "Corners", "ColorRect", cover);
        }
    }

    fn add_geometry(&self, scene: &mut ResourceFile, folder: &mut MapFolder, tiles: &mut TileMaterials) {
        let parent = scene.node(ROOT, "Chunks", "Node3D", Vec::new());
        for (name, position, mesh) in &self.geometry.chunks {
            // Each chunk is a file, so that an edit rewrites only those that it touches.
            let file = format!("{}.tres", name.to_lowercase().replace(' ', "_"));
            let mut own = ResourceFile::default();
            let surfaces = tiles.array_mesh(&mut own, self.atlas, mesh);
            folder.put(&file, own.into_resource("ArrayMesh", surfaces));
            let own = properties!["position" => *position, "mesh" => scene.external("ArrayMesh", &file)];
            scene.node(&parent, name, "MeshInstance3D", own);
        }
    }

    fn add_objects(
        &self,
        scene: &mut ResourceFile,
        folder: &mut MapFolder,
        tiles: &mut TileMaterials,
        models: &mut ModelScenes,
    ) {
        let parent = scene.node(ROOT, "Objects", "Node3D", Vec::new());
        let mut known = foldhash::HashMap::default();
        for (object, name) in self.objects.iter().zip(objects::names(folder, self.objects)) {
            let path =
                objects::add(scene, folder, self.source, (&parent, &name), object, objects::Space::Solid);
            if let Some(mesh) = &object.mesh {
                // Equal sprites share a mesh, which Godot then draws in one call.
                let mesh = known
                    .entry(tiles.array_mesh(scene, self.atlas, mesh))
                    .or_insert_with_key(|own: &Properties| scene.internal("ArrayMesh", own.clone()));
                scene.node(&path, "Sprite", "MeshInstance3D", properties!["mesh" => mesh.clone()]);
            }
            object.model.iter().for_each(|copy| {
                models.add(scene, folder, self.source, (&path, "Model"), copy, !object.object.casts_no_shadow)
            });
        }
        let parent = scene.node(ROOT, "Props", "Node3D", Vec::new());
        let props = scene_objects::props(self.source);
        let names =
            folder.node_names("props", &Vec::from_iter(props.iter().map(|(id, label, _)| (*id, *label))));
        for ((id, _, copy), name) in props.iter().zip(names) {
            models.add(
                scene,
                folder,
                self.source,
                (&parent, &name),
                copy,
                !self.source.query.map.items.props[id].casts_no_shadow,
            );
        }
    }

    fn add_cameras(&self, scene: &mut ResourceFile) {
        let parent = scene.node(ROOT, "Cameras", "Node3D", Vec::new());
        for saved in &self.source.query.map.settings.cameras {
            if let Some(camera) = SceneCamera::of_saved(saved, 0.0, self.source.unit) {
                let own = player::camera_properties(scene, self.source, &camera);
                scene.node(&parent, &saved.name, "Camera3D", own);
            }
        }
    }
}
