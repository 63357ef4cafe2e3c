//! Objects as nodes with metadata and groups, in a 3D level or in a 2D one. A door is an area that `door.gd` works.

use crate::model::items::item::Placed;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Map, Value};

use super::collision::WALKER_RADIUS;
use super::folder::{self, FLAT_SCENE_SUFFIX, MapFolder, SCENE_SUFFIX, TO_TOP};
use crate::export::scene::objects::{self, SceneObject};
use crate::export::scene::source::SceneSource;
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::ResourceFile;
use crate::model::items::item::Item;
use crate::model::items::object::{DOOR, Object};
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::doors::DoorDestination;
use crate::world::simulation::walk::Walk;

/// The group of each level's root.
pub const LEVELS_GROUP: &str = "lamplight_levels";
/// The group of the bodies that doors, triggers and mood zones react to.
pub const PLAYER_GROUP: &str = "player";
/// A door reaches this many pixels beyond its outline, because one in a wall is just beyond where a player can get.
const DOOR_REACH: f32 = 2.0;

/// Whether a level is in 3D and in metres, or in 2D and in pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Solid,
    Flat,
}

impl Space {
    /// A point that is given in metres, as this kind of level has it.
    pub fn point(self, point: Vec3, unit: f32) -> Literal {
        if self == Self::Solid { point.into() } else { (point.xz() / unit).into() }
    }

    /// Where the origin of a player is, whose feet are at a point in metres. The feet are at the south of its round body.
    pub fn player_at(self, feet: Vec3) -> Vec3 {
        feet - Vec3::Z * WALKER_RADIUS * f32::from(self == Self::Solid)
    }
}

/// Properties as a node's metadata. A key there must be an identifier, so `properties` has them all under their own names too.
pub fn metadata(properties: &Map<String, Value>) -> Properties {
    let is_key = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            && !["properties", "lamplight"].contains(&name)
    };
    let own = properties
        .iter()
        .filter(|(name, _)| is_key(name))
        .map(|(name, value)| (format!("metadata/{name}"), value.into()));
    own.chain(properties!["metadata/properties" => &Value::Object(properties.clone())]).collect()
}

/// The name of each object's node.
pub fn names(folder: &mut MapFolder, all: &[SceneObject]) -> Vec<String> {
    folder.node_names(
        "objects",
        &Vec::from_iter(all.iter().map(|own| (own.object.id, objects::name_of(own.object)))),
    )
}

/// Gives an `Area3D` a box that stands on the ground, from its middle and its size in metres.
pub fn add_box(scene: &mut ResourceFile, area: &str, middle: Vec2, size: Vec2) {
    const HEIGHT: f32 = 4.0;
    let shape =
        scene.internal("BoxShape3D", properties!["size" => size.max(Vec2::splat(0.01)).extend(HEIGHT).xzy()]);
    scene.node(
        area,
        "Shape",
        "CollisionShape3D",
        properties!["position" => middle.extend(0.0).xzy(), "shape" => shape],
    );
}

/// Adds an object's node under a parent and with a name, and returns its path.
pub fn add(
    scene: &mut ResourceFile,
    folder: &mut MapFolder,
    source: &SceneSource,
    (parent, name): (&str, &str),
    placed: &SceneObject,
    space: Space,
) -> String {
    let (object, is_solid) = (placed.object, space == Space::Solid);
    let is_door = object.kind == DOOR;
    let mut own = properties!["position" => space.point(placed.position, source.unit)];
    if is_door {
        own.extend(door_properties(scene, folder, source, object, space));
    }
    own.extend(metadata(&objects::properties_of(source.query.project, object)));
    own.extend(properties!["metadata/lamplight" => &objects::description(object, placed.layer.as_ref(), if is_solid { source.unit } else { 1.0 })]);
    let groups = [object.kind.as_str(), placed.layer.map_or("", |nested| &nested.layer.name)];
    // An object must not be taken for the player.
    let mut groups =
        Vec::from_iter(groups.into_iter().filter(|group| !["", PLAYER_GROUP, LEVELS_GROUP].contains(group)));
    groups.dedup();
    let class = format!("{}{}", if is_door { "Area" } else { "Marker" }, if is_solid { "3D" } else { "2D" });
    let path = scene.node_in_groups(parent, name, class.as_str(), &groups, own);
    let (middle, size) = (object.centre() - object.position(), object.bounds().grown(DOOR_REACH).size());
    if is_door && is_solid {
        add_box(scene, &path, middle * source.unit, size * source.unit);
    } else if is_door {
        let shape = scene.internal("RectangleShape2D", properties!["size" => size]);
        scene.node(&path, "Shape", "CollisionShape2D", properties!["position" => middle, "shape" => shape]);
    }
    path
}

fn door_properties(
    scene: &mut ResourceFile,
    folder: &mut MapFolder,
    source: &SceneSource,
    door: &Object,
    space: Space,
) -> Properties {
    let (project, destination) = (source.query.project, DoorDestination::from_door(door));
    let mut own = properties!["script" => folder::script(scene, "door")];
    let stays = destination.map.is_empty() || destination.map == folder.bundle.map_name();
    if !stays {
        let Some(main) = folder.bundle.main_file_of(&destination.map, SCENE_SUFFIX).cloned() else {
            folder
                .bundle
                .note(format!("{} is not in the export, so the doors to it lead nowhere", destination.map));
            return [own, properties!["travels" => false]].concat();
        };
        let suffix = if space == Space::Solid { SCENE_SUFFIX } else { FLAT_SCENE_SUFFIX };
        own.extend(properties!["scene" => format!("{TO_TOP}{}{suffix}", main.strip_suffix(SCENE_SUFFIX).unwrap_or(&main)).as_str()]);
    }
    if let Some(map) = if stays { Some(source.query.map) } else { project.maps.get(&destination.map) } {
        let player = Walk::begin(&MapQuery::new(project, map), destination.arrival(map)).player.instance;
        let unit = map.settings.tile_size().x.recip();
        own.extend(properties!["arrival" => space.point(space.player_at(Vec3::new(player.feet.x, player.height, player.feet.y) * unit), unit)]);
    }
    own
}
