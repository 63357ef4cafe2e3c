use crate::edit::test_editor::TestEditor;
use crate::edit::test_editor::{edit_selected, update_selected};
use crate::edit::toolbox::tool::ToolKey;
use crate::edit::{commands, operations, tools};
use crate::fixture::*;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::in_order;
use crate::model::items::object::{Object, PLAYER_START, Shape};
use crate::model::items::object_type::ObjectType;
use crate::model::map::layer::LayerKind;
use crate::model::property::{Property, PropertyKind};

fn all(editor: &TestEditor) -> Vec<Object> {
    in_order(&editor.session.map().items.objects).into_iter().cloned().collect()
}

fn with_three_points() -> TestEditor {
    let mut editor = TestEditor::with_blank_map(12, 12);
    editor.tool(tools::draw::POINT).click(1, 1).click(3, 1).click(5, 1).tool(tools::arrange::ARRANGE);
    editor
}

#[test]
fn each_shape_is_drawn_on_an_object_layer_and_snaps() {
    let mut editor = TestEditor::with_blank_map(12, 12);
    editor.tool(tools::draw::ELLIPSE).stroke((4, 3), (1, 1)).tool(tools::draw::SPRITE).click(8, 8);
    editor.tool(tools::draw::POLYGON).click(1, 5).click(4, 5).click(9, 9);
    editor.toolbox.key(&mut editor.session, ToolKey::Back);
    editor.click(4, 7).click(1, 5);
    let [ellipse, sprite, polygon] = all(&editor).try_into().unwrap();
    assert_eq!(([ellipse.x, ellipse.y], ellipse.size, ellipse.layer), ([32.0, 32.0], [48.0, 32.0], PEOPLE));
    assert_eq!(
        ([sprite.x, sprite.y], sprite.sprite.map(|sprite| sprite.tile)),
        ([128.0, 144.0], tile(0, 0).tile())
    );
    assert_eq!(
        (polygon.shape, polygon.points),
        (Shape::Polygon, vec![[0.0, 0.0], [48.0, 0.0], [48.0, 32.0]])
    );
}

#[test]
fn framed_objects_move_together_and_are_ordered() {
    let mut editor = with_three_points();
    editor.stroke((0, 0), (4, 2)).stroke((1, 1), (1, 4));
    edit_selected(&mut editor.session, ItemKind::Object, "Order objects", |transaction, ids| {
        operations::objects::reorder(transaction, ids, i32::MAX)
    });
    assert_eq!(
        all(&editor).iter().map(|object| [object.x, object.y]).collect::<Vec<_>>(),
        [[88.0, 24.0], [24.0, 72.0], [56.0, 72.0]]
    );
}

#[test]
fn a_map_has_one_start() {
    let mut editor = TestEditor::with_blank_map(12, 12);
    editor.session.brushes.object_type = PLAYER_START.into();
    editor.tool(tools::draw::POINT).click(1, 1).click(5, 5);
    assert_eq!(all(&editor).iter().map(|start| [start.x, start.y]).collect::<Vec<_>>(), [[88.0, 96.0]]);
}

#[test]
fn setting_a_reference_and_painting_are_two_steps() {
    let mut editor = with_three_points();
    let target = all(&editor)[0].id;
    update_selected::<Object>(&mut editor.session, "Set property", |object| {
        object.properties =
            vec![Property { value: target.0.into(), ..Property::new("to", PropertyKind::Reference) }]
    });
    editor.session.layer = GROUND;
    editor.tool(tools::stamp::STAMP).click(7, 7).undo();
    assert_eq!((editor.count(GROUND), all(&editor)[2].properties.len()), (0, 1));
}

#[test]
fn moving_an_object_to_another_layer_and_undoing_keeps_the_order() {
    let mut editor = with_three_points();
    commands::layers::add(&mut editor.session, LayerKind::Objects).unwrap();
    let (other, before): (Id, _) = (editor.session.layer, editor.saved_bytes());
    update_selected::<Object>(&mut editor.click(3, 1).session, "Set object", |object| object.layer = other);
    assert_eq!(all(&editor)[1].layer, other);
    assert!(editor.undo().saved_bytes() == before);
}

#[test]
fn objects_follow_a_new_name_of_their_type_and_of_its_field() {
    let mut editor = TestEditor::with_blank_map(12, 12);
    let named = |name: &str, field: &str| ObjectType {
        name: name.into(),
        fields: vec![Property::new(field, PropertyKind::Int)],
        ..ObjectType::default()
    };
    editor.session.edit("Add object type", operations::objects::add_type).unwrap();
    let index = 0;
    editor
        .session
        .edit("Set", |transaction| {
            operations::objects::replace_type(transaction, index, named("chest", "gold"))
        })
        .unwrap();
    editor.session.brushes.object_type = "chest".into();
    editor.tool(tools::draw::POINT).click(1, 1);
    update_selected::<Object>(&mut editor.session, "Set property", |object| {
        object.properties = named("", "gold").fields
    });
    editor
        .session
        .edit("Rename", |transaction| {
            operations::objects::replace_type(transaction, index, named("crate", "coins"))
        })
        .unwrap();
    let taken = editor.session.edit("Rename", |transaction| {
        operations::objects::replace_type(transaction, index, named("door", "coins"))
    });
    assert!(taken.is_err());
    let chest = all(&editor.reopened().0).remove(0);
    assert_eq!((chest.kind.as_str(), chest.properties[0].name.as_str()), ("crate", "coins"));
}

#[test]
fn clicking_again_reaches_a_covered_object() {
    let mut fixture = Fixture::new(8, 8);
    for (id, side) in [(1, 96.0), (2, 80.0), (3, 64.0)] {
        let object = Object {
            id: Id(id),
            layer: PEOPLE,
            shape: Shape::Rectangle,
            size: [side; 2],
            ..Object::default()
        };
        fixture.map_mut().items.objects.insert(object.id, object);
    }
    let mut editor = TestEditor::new(&fixture);
    editor.tool(crate::edit::tools::arrange::ARRANGE);
    let chosen = [(); 5].map(|()| editor.click(1, 1).session.selected(ItemKind::Object)[0].0);
    assert_eq!(chosen, [3, 2, 1, 3, 2]);
    editor.stroke((1, 1), (2, 1));
    assert_eq!(
        Vec::from_iter(editor.session.map().items.objects.values().map(|own| own.x)),
        [0.0, 16.0, 0.0]
    );
}
