//! Edits of objects, and of the project's object types.

use glam::Vec2;

use super::layers;
use super::session::{EditSession, Selection, random_id};
use super::swap::Edit;
use crate::model::change::Document;
use crate::model::id::Id;
use crate::model::items::item::{in_order, next_order};
use crate::model::items::object::{Actor, NPC, Object, PLAYER_START};
use crate::model::items::object_type::ObjectType;
use crate::model::map::layer::LayerKind;

pub fn selected(session: &EditSession) -> &[Id] {
    match &session.selection {
        Some(Selection::Objects(ids)) => ids,
        _ => &[],
    }
}

pub fn select(session: &mut EditSession, ids: Vec<Id>) {
    session.selection = (!ids.is_empty()).then_some(Selection::Objects(ids));
}

/// The objects that can be taken hold of, bottom first, each with its layer's offset.
pub fn within_reach(session: &EditSession) -> Vec<(&Object, Vec2)> {
    let (layers, objects) = (session.map().settings.all_layers(), in_order(&session.map().items.objects));
    let open = layers
        .iter()
        .filter(|nested| nested.visible && !nested.locked && nested.layer.kind == LayerKind::Objects);
    open.flat_map(|nested| {
        objects.iter().filter(|object| object.layer == nested.layer.id).map(|object| (*object, nested.offset))
    })
    .collect()
}

pub fn change(session: &mut EditSession, label: &str, mut change: impl FnMut(&mut Object)) {
    let objects = selected(session).iter().filter_map(|id| session.map().items.objects.get(id)).cloned();
    let edits: Vec<Edit> = objects
        .map(|mut object| {
            change(&mut object);
            Edit::Object(object.id, Some(object.into()))
        })
        .collect();
    session.apply(label, edits);
}

/// Adds an object of the type in hand, and selects it. It goes on the active layer if that holds objects,
/// or else on the topmost that does, or else on a new one.
pub fn add(session: &mut EditSession, label: &str, mut object: Object) {
    let layers = session.map().settings.all_layers();
    let open = layers
        .iter()
        .filter(|nested| nested.layer.kind == LayerKind::Objects && nested.visible && !nested.locked);
    let found = open
        .max_by_key(|nested| nested.layer.id == session.layer)
        .map(|nested| (nested.layer.id, nested.offset));
    if !session.has_room_for(1, |map| &map.items.objects) {
        return;
    }
    let Some((layer, offset)) =
        found.or_else(|| Some((layers::add_kind(session, label, LayerKind::Objects)?, Vec2::ZERO)))
    else {
        return;
    };
    (object.id, object.order, object.layer) = (random_id(), next_order(&session.map().items.objects), layer);
    (object.x, object.y, object.kind) =
        (object.x - offset.x, object.y - offset.y, session.brushes.object_type.clone());
    // A map has one start, so a new one takes the old one's place.
    let start = session
        .map()
        .items
        .objects
        .values()
        .find(|other| other.kind == PLAYER_START && object.kind == PLAYER_START);
    object =
        start.map_or(object.clone(), |start| Object { x: object.x, y: object.y, layer, ..start.clone() });
    if object.kind == NPC {
        object.actor = Some(Actor::default());
    }
    session.layer = layer;
    select(session, vec![object.id]);
    session.apply(label, [Edit::Object(object.id, Some(object.into()))]);
}

/// Gives the selected characters a copy of an image file as their sheet.
pub fn import_sheet(
    session: &mut EditSession,
    path: &std::path::Path,
) -> crate::format::diagnostic::FileResult<()> {
    let file = crate::format::storage::file::FileContents::read(path)?;
    let misfit = file.error("is not 3 columns by 4 rows of frames: its sides do not divide by those");
    let image = Some(file.into_image()?)
        .filter(|image| image.size()[0] % 3 == 0 && image.size()[1] % 4 == 0)
        .ok_or(misfit)?;
    let name = session.workspace.add_image(path, image);
    change(session, "Set sheet", |object| object.actor.get_or_insert_default().sheet = Some(name.clone()));
    Ok(())
}

/// Moves the selected objects up or down the order by some places, among those of their layers.
pub fn reorder(session: &mut EditSession, upward: i32) {
    let chosen = selected(session).to_vec();
    session.change_map("Order objects", |map| {
        let layers: std::collections::BTreeSet<Id> =
            chosen.iter().filter_map(|id| Some(map.items.objects.get(id)?.layer)).collect();
        for layer in layers {
            let own: Vec<(Id, i64)> = in_order(&map.items.objects)
                .iter()
                .filter(|object| object.layer == layer)
                .map(|object| (object.id, object.order))
                .collect();
            let mut moved: Vec<(i64, Id)> = (0..)
                .zip(&own)
                .map(|(place, (id, _))| {
                    (
                        2 * place
                            + if chosen.contains(id) {
                                2 * i64::from(upward) + i64::from(upward.signum())
                            } else {
                                0
                            },
                        *id,
                    )
                })
                .collect();
            moved.sort();
            // They trade the numbers that they have, so that other objects' lines in the file stay as they are.
            let mut last = i64::MIN;
            for ((_, id), (_, order)) in moved.into_iter().zip(own) {
                last = order.max(last.saturating_add(1));
                map.items.objects.entry(id).and_modify(|object| object.order = last);
            }
        }
    });
    session.workspace.finish();
}

pub fn add_type(session: &mut EditSession) -> usize {
    let name = (1..)
        .map(|number| format!("type-{number}"))
        .find(|name| session.project().object_type(name).is_none())
        .unwrap_or_default();
    session.change_project("Add object type", |project| {
        project.object_types.push(ObjectType { name: name.clone(), ..ObjectType::default() })
    });
    session.brushes.object_type = name;
    session.project().settings.object_types.len() - 1
}

/// How many objects of all the project's maps have a type.
pub fn uses(session: &mut EditSession, name: &str) -> usize {
    session.workspace.load_all();
    session
        .project()
        .maps
        .values()
        .flat_map(|map| map.items.objects.values())
        .filter(|object| object.kind == name)
        .count()
}

pub fn delete_type(session: &mut EditSession, index: usize) {
    session.change_project("Delete object type", |project| drop(project.object_types.remove(index)));
}

/// Replaces one of the project's types. Objects in every map follow a new name of its own, or of a field.
pub fn change_type(session: &mut EditSession, label: &str, index: usize, new: ObjectType) {
    let old = session.project().settings.object_types[index].clone();
    if new.name != old.name
        && (new.name.trim().is_empty() || session.project().object_type(&new.name).is_some())
    {
        return session.refusal = Some("Not renamed: each type needs a name of its own".into());
    }
    let fields = old
        .fields
        .iter()
        .zip(&new.fields)
        .filter(|(before, after)| old.fields.len() == new.fields.len() && before.name != after.name);
    let renamed: Vec<(String, String)> =
        fields.map(|(before, after)| (before.name.clone(), after.name.clone())).collect();
    if new.name != old.name || !renamed.is_empty() {
        session.workspace.load_all();
        let objects = session.project().maps.iter().flat_map(|(map, own)| {
            own.items
                .objects
                .values()
                .filter(|object| object.kind == old.name)
                .map(|object| (map.clone(), object.clone()))
        });
        for (map, mut object) in objects.collect::<Vec<_>>() {
            object.kind.clone_from(&new.name);
            for property in &mut object.properties {
                property.name = renamed
                    .iter()
                    .find(|(before, _)| *before == property.name)
                    .map_or(&property.name, |(_, after)| after)
                    .clone();
            }
            session.workspace.apply(
                Document::Map(map),
                label,
                [Edit::Object(object.id, Some(object.into()))],
            );
        }
    }
    if session.brushes.object_type == old.name {
        session.brushes.object_type.clone_from(&new.name);
    }
    session.change_project(label, |project| project.object_types[index] = new);
}
