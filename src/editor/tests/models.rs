//! Importing and placing 3D models, and placing volumes, in the window.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::designer::Designer;
use crate::fixture::*;
use crate::format::mesh::tests::samples::Gltf;
use crate::model::items::prop::Prop;
use crate::model::items::volume::VolumeKind;
use crate::model::space::{CellPos, CellRect};
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::walk_surface::is_solid;

/// A designer who has imported a cube and placed it on cell 5, 5.
fn with_cube() -> Designer {
    let mut designer =
        Designer::with(Fixture::new(20, 14).fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)));
    let path = designer.folder.path().join("My Crate.glb");
    std::fs::write(&path, Gltf::cube().glb()).unwrap();
    designer.click("File").click("Import 3D Model…").enter(path.to_str().unwrap()).drag_cells((5, 5), (5, 5));
    designer
}

fn prop(designer: &Designer) -> Prop {
    designer.map().items.props.values().next().unwrap().clone()
}

fn solid_cells(designer: &Designer) -> Vec<(i32, i32)> {
    let query = MapQuery::new(designer.state().session.project(), designer.map());
    CellRect::new(0, 0, 20, 14)
        .cells()
        .filter(|at| is_solid(&query, *at))
        .map(|CellPos { x, y }| (x, y))
        .collect()
}

#[test]
fn a_model_is_imported_placed_moved_turned_scaled_and_saved_and_it_blocks_walkers() {
    let mut designer = with_cube();
    let placed = designer.frame(0);
    assert_eq!(solid_cells(&designer), [(5, 5)]);
    designer.drag_cells((5, 5), (9, 6));
    assert_eq!(solid_cells(&designer), [(9, 6)]);
    let drag = |designer: &mut Designer, from: [f32; 2], to: [f32; 2]| {
        let Prop { x, y, .. } = prop(designer);
        let [from, to] = [from, to].map(|[east, south]| designer.spot(0, [x + east, 0.0, y + south]));
        designer.drag(from, to);
    };
    drag(&mut designer, [0.0, 24.0], [-30.0, 0.0]);
    drag(&mut designer, [16.0, 0.0], [48.0, 0.0]);
    assert_eq!(
        (prop(&designer).turn, prop(&designer).model.scale, solid_cells(&designer).len()),
        (90.0, 3.0, 9)
    );
    assert_eq!(designer.steps(), ["Add prop", "Move prop", "Turn prop", "Scale prop"]);

    let (finished, path) = (designer.frame(0), designer.folder.path().join("project").join(MAP));
    (0..3).for_each(|_| _ = designer.key(Modifiers::COMMAND, Key::Z));
    assert!(designer.frame(0) == placed && placed != finished);
    (0..3).for_each(|_| _ = designer.key(Modifiers::COMMAND, Key::Y));
    designer.key(Modifiers::COMMAND, Key::S);
    std::fs::remove_file(designer.folder.path().join("My Crate.glb")).unwrap();
    designer.key(Modifiers::COMMAND, Key::O).enter(path.to_str().unwrap());
    assert!(designer.steps().is_empty() && designer.frame(0) == finished);
}

#[test]
fn a_model_that_changes_on_disk_reloads_and_a_half_written_one_changes_nothing() {
    let mut designer = with_cube();
    let cube = designer.key(Modifiers::COMMAND, Key::S).frame(0);
    let (path, ball) =
        (designer.folder.path().join("project").join(prop(&designer).model.file), Gltf::ball().glb());
    std::fs::write(&path, &ball[..ball.len() / 2]).unwrap();
    designer.wait_for(|designer| designer.sees("cut short"));
    assert!(designer.frame(0) == cube);
    std::fs::write(&path, &ball).unwrap();
    designer.wait_for(|designer| {
        designer.state().session.project().models.values().any(|model| model.file == ball)
    });
    assert!(designer.settle().frame(0) != cube);
}

#[test]
fn a_prop_is_given_a_rim_light_and_duplicated_with_it() {
    let mut designer = with_cube();
    designer.window.get_by_label("Rim light").scroll_to_me();
    assert!(prop(designer.settle().click("Rim light")).model.rim.is_some());
    designer.key(Modifiers::COMMAND, Key::D);
    let props = Vec::from_iter(designer.map().items.props.values());
    assert!(props.len() == 2 && props.iter().all(|prop| prop.model.rim.is_some()));
}

#[test]
fn a_volume_of_the_chosen_kind_is_placed_and_dragged() {
    let mut designer =
        Designer::with(Fixture::new(20, 14).fill(GROUND, CellRect::new(0, 0, 20, 14), tile(3, 5)));
    let bare = designer.frame(0);
    designer
        .click("Fire and Spell Tool")
        .click("Portal")
        .drag_cells((5, 5), (5, 5))
        .drag_cells((5, 5), (8, 7));
    let volumes = Vec::from_iter(
        designer.map().items.volumes.values().map(|own| (own.kind, own.x as i32 / 16, own.y as i32 / 16)),
    );
    assert!(volumes == [(VolumeKind::Portal, 8, 7)] && designer.frame(0) != bare);
}

#[test]
fn a_prefab_keeps_a_prop() {
    let mut designer = with_cube();
    designer.press(Key::R).drag_cells((4, 4), (6, 6)).find("prefab save").enter("Crate");
    designer.press(Key::Escape).click("Take Crate").drag_cells((12, 9), (12, 9));
    assert_eq!((designer.map().items.props.len(), solid_cells(&designer).len()), (2, 2));
}
