//! The player and the camera that come with a level, in 3D and in 2D.

use glam::{Affine3A, IVec2, Quat, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::collision::WALKER_RADIUS;
use super::folder::{self, MapFolder};
use super::materials::{TileMaterials, page_texture};
use super::objects::{PLAYER_GROUP, Space};
use crate::export::scene::atlas::{Atlas, Region};
use crate::export::scene::cameras::SceneCamera;
use crate::export::scene::faces::Face;
use crate::export::scene::mesh::{Mesh, MeshBuilder};
use crate::export::scene::source::SceneSource;
use crate::export::scene::sprite::Stacked;
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::{ROOT, ResourceFile};
use crate::model::art::character::{IDLE, WALK};
use crate::model::atmosphere::Look;
use crate::world::art::picture::Picture;
use crate::world::geometry::sprites;
use crate::world::simulation::actor::ActorInstance;
use crate::world::simulation::walk::Walk;
use crate::world::view::camera::Orbit;

/// The file of the material that lights a 2D character.
pub const CHARACTER_MATERIAL: &str = "lit_character.tres";
const FACINGS: [(&str, Vec2); 4] =
    [("down", Vec2::Y), ("up", Vec2::NEG_Y), ("left", Vec2::NEG_X), ("right", Vec2::X)];

/// One animation in one facing.
struct Pose {
    name: String,
    mesh: Mesh,
    region: Region,
    /// The offset from the feet to the middle of the picture in the flat view, in pixels.
    middle: Vec2,
}

pub struct Player {
    /// The feet and the speed, in metres.
    feet: Vec3,
    speed: f32,
    poses: Vec<Pose>,
}

/// The face of a character who plays an animation, whose picture has all that animation's frames.
fn animated_face(source: &mut SceneSource, actor: &ActorInstance, animation: &str) -> Option<Face<'static>> {
    let (query, registry) = (&source.query, &mut source.cache.registry);
    let sheet = query.project.character_sheet(actor.sheet.as_deref());
    let first = sheet.frame(animation, actor.facing, 0.0).unwrap_or_else(|| actor.frame(sheet, 0.0, 0.0));
    let quad = *sprites::actor(query, registry, actor, first, Look::Lit, 0).first()?;
    let own = sheet.animation(animation, actor.facing).map(|(own, _)| own);
    let mut frames = Vec::new();
    for number in own.map_or(&[first.number][..], |own| &own.frames) {
        let picture = sprites::character_art(query, registry, actor, *number).first_picture();
        frames.push((
            registry.pictures[picture as usize].frames[0].0.clone(),
            own.map_or(1.0, |own| own.seconds.max(0.01)),
        ));
    }
    registry.pictures.push(Picture { frames, ..Picture::default() });
    // The sprite itself is mirrored, so that a 2D sprite can show it too.
    let mut stacked = Stacked::new(registry.pictures.len() as u32 - 1, Vec4::ONE);
    let mut face = Face::new(&quad, None);
    if first.is_mirrored {
        stacked.axes[0] = IVec2::NEG_X;
        (face.quad.corner, face.quad.across, face.quad.flat_across) =
            (quad.corner + quad.across, -quad.across, -quad.flat_across);
        face.quad.flat_corner += quad.flat_across;
    }
    Some(Face { stack: vec![stacked], ..face })
}

impl Player {
    pub fn new(source: &mut SceneSource, builder: &mut MeshBuilder) -> Self {
        let walker = Walk::begin(&source.query, None).player;
        let feet = Vec3::new(
            walker.instance.feet.x,
            sprites::height_of_feet(&source.query, &walker.instance),
            walker.instance.feet.y,
        );
        let shade = Face::new(
            &sprites::contact_shadow(&source.query, &mut source.cache.registry, &walker.instance, true, 0),
            None,
        );
        let mut poses = Vec::new();
        for (animation, (name, facing)) in
            [IDLE, WALK].into_iter().flat_map(|animation| FACINGS.map(|facing| (animation, facing)))
        {
            let Some(face) =
                animated_face(source, &ActorInstance { facing, ..walker.instance.clone() }, animation)
            else {
                continue;
            };
            poses.push(Pose {
                name: format!("{animation} {name}"),
                mesh: builder.build(source, [&shade, &face], feet),
                region: builder.atlas.region(&source.cache.registry, &face.stack),
                middle: face.quad.flat_corner + (face.quad.flat_across + face.quad.flat_down) / 2.0
                    - feet.xz(),
            });
        }
        Self { feet: feet * source.unit, speed: walker.speed * source.unit, poses }
    }

    pub fn write(
        &self,
        folder: &mut MapFolder,
        source: &SceneSource,
        atlas: &Atlas,
        tiles: &mut TileMaterials,
    ) {
        let mut scene = ResourceFile::default();
        let poses = Properties::from_iter(self.poses.iter().map(|pose| {
            let mut mesh = tiles.array_mesh(&mut scene, atlas, &pose.mesh);
            mesh.extend(properties!["resource_name" => pose.name.as_str()]);
            (pose.name.clone(), scene.internal("ArrayMesh", mesh))
        }));
        let idle = poses.first().map(|(_, mesh)| ("mesh".into(), mesh.clone()));
        let position = Space::Solid.player_at(self.feet);
        let body = properties![
            "position" => position,
            "floor_max_angle" => 1.3,
            "floor_snap_length" => 0.6,
            "floor_constant_speed" => true,
            "script" => folder::script(&mut scene, "player"),
            "speed" => self.speed,
            "poses" => Literal::call("Dictionary[String, Mesh]", [poses]),
        ];
        scene.node_in_groups(ROOT, "Player", "CharacterBody3D", &[PLAYER_GROUP], body);
        let ball = scene.internal("SphereShape3D", properties!["radius" => WALKER_RADIUS]);
        scene.node(
            ROOT,
            "Shape",
            "CollisionShape3D",
            properties!["position" => Vec3::Y * WALKER_RADIUS, "shape" => ball],
        );
        scene.node(
            ROOT,
            "Sprite",
            "MeshInstance3D",
            properties!["position" => self.feet - position].into_iter().chain(idle).collect(),
        );

        let follow = &source.query.map.settings.follow_camera;
        let orbit = follow.view.orbit().unwrap_or(Orbit::DS);
        let camera =
            SceneCamera::new(Vec3::ZERO, view_height(source) * source.unit, Some(orbit.at(0.0, orbit.pitch)));
        let rig = Affine3A::from_rotation_translation(
            Quat::from_rotation_y(orbit.yaw.to_radians()),
            self.feet - position,
        );
        let rig = scene.node(ROOT, "CameraRig", "Node3D", properties!["transform" => rig]);
        let own = [camera_properties(&mut scene, source, &camera), properties!["current" => true]].concat();
        scene.node(&rig, "Camera", "Camera3D", own);
        folder.put("player.tscn", scene.into_scene());
    }

    pub fn write_flat(&self, folder: &mut MapFolder, source: &SceneSource) {
        let (mut scene, unit) = (ResourceFile::default(), source.unit);
        let animations = Vec::from_iter(self.poses.iter().map(|Pose { name, region, .. }| {
            let frames = Vec::from_iter((0..region.frames).map(|frame| {
                let own = properties!["atlas" => page_texture(&mut scene, "colors", region.page), "region" => frame_rectangle(region, frame)];
                properties!["duration" => 1.0, "texture" => scene.internal("AtlasTexture", own)]
            }));
            properties!["frames" => Literal::array(frames), "loop" => true, "name" => name.as_str(), "speed" => region.seconds.max(0.01).recip()]
        }));
        let body = properties![
            "position" => Space::Flat.point(self.feet, unit),
            "motion_mode" => 1,
            "script" => folder::script(&mut scene, "player_2d"),
            "speed" => self.speed / unit,
            "view_height" => view_height(source),
        ];
        scene.node_in_groups(ROOT, "Player", "CharacterBody2D", &[PLAYER_GROUP], body);
        let disc = scene.internal("CircleShape2D", properties!["radius" => WALKER_RADIUS / unit]);
        scene.node(
            ROOT,
            "Shape",
            "CollisionShape2D",
            properties!["position" => Vec2::NEG_Y * 1.2 * WALKER_RADIUS / unit, "shape" => disc],
        );
        let sprite = properties![
            "texture_filter" => NEAREST,
            "material" => scene.external("Material", CHARACTER_MATERIAL),
            "sprite_frames" => scene.internal("SpriteFrames", properties!["animations" => Literal::array(animations)]),
            "animation" => self.poses.first().map_or("", |pose| &pose.name),
            "offset" => self.poses.first().map_or(Vec2::ZERO, |pose| pose.middle),
        ];
        scene.node(ROOT, "Sprite", "AnimatedSprite2D", sprite);
        let area = source.query.map.settings.area();
        let limits =
            [("left", area.min.x), ("top", area.min.y), ("right", area.max.x), ("bottom", area.max.y)];
        scene.node(
            ROOT,
            "Camera",
            "Camera2D",
            limits.map(|(side, limit)| (format!("limit_{side}"), (limit as i32).into())).into(),
        );
        folder.put("player_2d.tscn", scene.into_scene());
    }
}

/// Godot's number for a texture filter that keeps pixels square.
pub const NEAREST: i32 = 1;

/// The pixels of one frame of a region, as a `Rect2`.
pub fn frame_rectangle(region: &Region, frame: u32) -> Literal {
    Literal::call(
        "Rect2",
        [region.corner.x + frame * region.stride(), region.corner.y, region.size.x, region.size.y],
    )
}

/// The pixels that the player's camera shows from top to bottom.
fn view_height(source: &SceneSource) -> f32 {
    let settings = &source.query.map.settings;
    settings.follow_camera.rows.max(1.0) * settings.tile_size().y
}

/// The properties of a `Camera3D`, with the look's depth of field.
pub fn camera_properties(scene: &mut ResourceFile, source: &SceneSource, camera: &SceneCamera) -> Properties {
    let [near, far] = camera.clip_range();
    let mut own = properties!["transform" => Affine3A::from_rotation_translation(camera.rotation, camera.position), "near" => near, "far" => far];
    own.extend(camera.field_of_view.map_or(
        properties!["projection" => 1, "size" => camera.height],
        |degrees| properties!["fov" => degrees],
    ));
    let (look, focus) = (&source.atmosphere().lit, &source.atmosphere().lit.focus);
    if look.effects && focus.depth_of_field > 0.0 {
        let (middle, sharp) = (camera.distance + focus.distance * source.unit, focus.range * camera.height);
        let blur = properties![
            "dof_blur_far_enabled" => true,
            "dof_blur_far_distance" => middle + sharp,
            "dof_blur_far_transition" => 1.5 * camera.height,
            "dof_blur_near_enabled" => true,
            "dof_blur_near_distance" => (middle - sharp).max(near),
            "dof_blur_near_transition" => camera.height.min(0.9 * (middle - sharp)).max(0.1),
            "dof_blur_amount" => 0.1 * focus.depth_of_field,
        ];
        own.extend(properties!["attributes" => scene.internal("CameraAttributesPractical", blur)]);
    }
    own
}
