//! A level's collision and its navigation mesh.

use glam::{Vec3, Vec3Swizzles};

use super::folder::MapFolder;
use crate::export::scene::walkable::{Walkable, Wall};
use crate::format::godot::literal::{Literal, properties};
use crate::format::godot::resource_file::{ROOT, ResourceFile};

/// The radius of the player, and of the agents that the navigation mesh keeps clear of walls, in metres.
pub const WALKER_RADIUS: f32 = 0.3;

/// A convex polygon without the points that lie on its straight edges.
fn corners_only(polygon: &[Vec3]) -> Vec<Vec3> {
    let turns = |index: &usize| {
        let [before, own, after] =
            [polygon.len() - 1, 0, 1].map(|step| polygon[(index + step) % polygon.len()]);
        (own - before).cross(after - own).length_squared() > 1e-8
    };
    (0..polygon.len()).filter(turns).map(|index| polygon[index]).collect()
}

pub fn add(scene: &mut ResourceFile, folder: &mut MapFolder, walkable: &Walkable) {
    // Each triangle stops only what comes from its front, where Godot sees it clockwise. A deck then stops nobody under it.
    let points = walkable.points(0.0);
    let mut triangles = Vec::new();
    for polygon in walkable.polygons(true) {
        let corners = corners_only(&Vec::from_iter(polygon.iter().map(|index| points[*index as usize])));
        triangles
            .extend((2..corners.len()).flat_map(|third| [0, third - 1, third].map(|index| corners[index])));
    }
    for &Wall { ends: [from, to], height, .. } in &walkable.walls {
        let up = Vec3::Y * height;
        triangles.extend([from, from + up, to + up, from, to + up, to]);
    }
    folder.put(
        "collision.tres",
        ResourceFile::default()
            .into_resource("ConcavePolygonShape3D", properties!["data" => Literal::points(triangles)]),
    );
    let body = scene.node(ROOT, "Collision", "StaticBody3D", Vec::new());
    let shape = scene.external("Shape3D", "collision.tres");
    scene.node(&body, "Shape", "CollisionShape3D", properties!["shape" => shape]);

    let polygons = walkable.polygons(false);
    let (points, mut places, mut used) =
        (walkable.points(WALKER_RADIUS), vec![None; points.len()], Vec::new());
    let mut place_of = |index: u32| {
        *places[index as usize].get_or_insert_with(|| {
            used.push(points[index as usize]);
            used.len() - 1
        })
    };
    let polygons = Literal::array(
        polygons
            .into_iter()
            .map(|polygon| Literal::call("PackedInt32Array", polygon.into_iter().map(&mut place_of))),
    );
    let mesh = properties!["vertices" => Literal::points(used), "polygons" => polygons];
    folder.put("navigation.tres", ResourceFile::default().into_resource("NavigationMesh", mesh));
    let mesh = scene.external("NavigationMesh", "navigation.tres");
    scene.node(
        ROOT,
        "Navigation",
        "NavigationRegion3D",
        properties!["navigation_mesh" => mesh, "use_edge_connections" => false],
    );
}

/// Adds the walls that stop someone who keeps on top of the decks. `unit` is the metres in a pixel.
pub fn add_flat(scene: &mut ResourceFile, walkable: &Walkable, unit: f32) {
    let ends = walkable.walls.iter().filter(|wall| wall.is_on_top).flat_map(|wall| wall.ends);
    let shape = scene.internal(
        "ConcavePolygonShape2D",
        properties!["segments" => Literal::flat_points(ends.map(|end| end.xz() / unit))],
    );
    let body = scene.node(ROOT, "Collision", "StaticBody2D", Vec::new());
    scene.node(&body, "Shape", "CollisionShape2D", properties!["shape" => shape]);
}
