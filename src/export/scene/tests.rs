//! Faces that share a plane, pictures that repeat, and walkable ground.

use glam::{Vec2, Vec3};

use super::coplanar;
use super::faces::{self, Face};
use super::geometry::{Geometry, Repeats};
use super::mesh::{MeshBuilder, Playback};
use super::source::SceneSource;
use super::sprite::Sprite;
use super::walkable::Walkable;
use crate::format::loaded_project::LoadedProject;
use crate::model::space::WorldPoint;
use crate::world::simulation::walk_surface;

fn with_village(check: impl FnOnce(SceneSource)) {
    let (loaded, name) = LoadedProject::open_map(None).unwrap();
    check(SceneSource::new(&loaded.project, &loaded.project.maps[&name]).unwrap());
}

fn covers(face: &Face, point: Vec2) -> bool {
    let [least, most] = face.quad.bounds();
    most.y - least.y < 1e-3
        && !face.quad.flags.is_clipped
        && (least.x..most.x).contains(&point.x)
        && (least.z..most.z).contains(&point.y)
}

#[test]
fn layers_of_ground_become_one_solid_face_and_nothing_level_shares_a_plane() {
    with_village(|mut source| {
        let layers = source.layers(true).unwrap();
        let painted = faces::gather(&mut source, &layers);
        let faces = coplanar::separate(&source.cache.registry, painted.clone(), source.unit);
        let mut stacked = 0;
        for point in
            (0..400).map(|step| Vec2::new((step % 20 * 61 + 5) as f32, (step / 20 * 47 + 3) as f32) + 0.5)
        {
            let here = Vec::from_iter(faces.iter().filter(|face| covers(face, point)));
            let heights = Vec::from_iter(here.iter().map(|face| face.quad.corner.y));
            assert!(
                heights
                    .iter()
                    .enumerate()
                    .all(|(index, own)| heights[..index].iter().all(|other| (own - other).abs() > 0.05)),
                "{point}: {heights:?}"
            );
            assert_eq!(
                here.iter().map(|face| face.stack.len()).sum::<usize>(),
                painted.iter().filter(|face| covers(face, point)).count()
            );
            if let Some(ground) = here.first().filter(|ground| ground.stack.len() > 1) {
                assert!(!Sprite::new(&source.cache.registry, &ground.stack, 1).is_translucent(), "{point}");
                stacked += 1;
            }
        }
        assert!(stacked > 100);
    });
}

#[test]
fn every_triangle_faces_its_normal_and_stays_inside_its_own_picture() {
    with_village(|mut source| {
        let layers = source.layers(true).unwrap();
        let Geometry { chunks, .. } =
            Geometry::new(&mut source, &layers, &mut MeshBuilder::new(Playback::Still), Repeats::Merged)
                .unwrap();
        for part in chunks.iter().flat_map(|(_, _, mesh)| mesh.parts.values()) {
            for [a, b, c] in part
                .indices
                .as_chunks::<3>()
                .0
                .iter()
                .map(|corners| corners.map(|index| part.vertices[index as usize]))
            {
                let face = part.face_of(&a);
                assert!((b.position - a.position).cross(c.position - a.position).dot(face.normal) > 0.0);
                let share = (a.texel - face.region.corner.as_vec2()) / face.region.size.as_vec2();
                assert!(
                    share.cmpge(Vec2::splat(-0.01)).all() && share.cmple(Vec2::splat(1.01)).all(),
                    "{share}"
                );
            }
        }
    });
}

#[test]
fn the_floors_cover_each_open_cell_at_its_height_and_no_solid_one() {
    with_village(|source| {
        let walkable = Walkable::new(&source).unwrap();
        let points = walkable.points(0.0);
        let polygons = Vec::from_iter(walkable.polygons(true).into_iter().map(|polygon| {
            [Vec3::min, Vec3::max]
                .map(|pick| polygon.iter().map(|index| points[*index as usize]).reduce(pick).unwrap())
        }));
        let (map, size) = (source.query.map, source.query.map.settings.tile_size());
        assert!((polygons.len() as u64) < map.settings.cells().area() * 2 / 3);
        for cell in map.settings.cells().cells().filter(|cell| !map.ground.get(*cell).deck) {
            let middle = source.on_ground(WorldPoint::from(cell.corner(size).to_vec2() + size / 2.0));
            let holds = |[least, most]: &&[Vec3; 2]| {
                (least - Vec3::Y * 0.5).cmplt(middle).all() && (most + Vec3::Y * 0.5).cmpgt(middle).all()
            };
            assert_eq!(
                polygons.iter().filter(holds).count(),
                usize::from(!walk_surface::is_solid(&source.query, cell)),
                "{cell:?}"
            );
        }
    });
}
