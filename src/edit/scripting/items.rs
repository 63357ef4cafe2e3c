//! A script's functions for lights, zones, objects and the other kinds of item.

use rhai::{Engine, INT, Map as Keys};

use super::host::{Fallible, Host, Shared, dynamic, id_from, register};
use crate::edit::operations::{items, objects};
use crate::model::items::collection::MapItem;
use crate::model::items::item::in_order;
use crate::model::items::light::Light;
use crate::model::items::object::Object;
use crate::model::items::zone::Zone;
use crate::model::map::layer::LayerKind;

impl Host {
    fn item<T: MapItem>(&self, id: INT) -> Fallible<&T> {
        Ok(T::all(&self.map().items)
            .get(&id_from(id))
            .ok_or_else(|| format!("the map has no {} {id}", T::NOUN))?)
    }
}

pub fn register_all(engine: &mut Engine, shared: &Shared) {
    register_kind::<Light>(engine, shared);
    register_kind::<Zone>(engine, shared);
    register_kind::<Object>(engine, shared);
    // An object needs a layer, so this replaces the function that the other kinds have.
    register!(engine, shared, "add_object", |host, patch: Keys| {
        let object = host.patched(&Object::default(), patch)?;
        let layer = Some(object.layer).filter(|id| id.0 != 0).or(host.chosen().map(|chosen| chosen.layer));
        dynamic(&host.edit(|transaction| objects::add(transaction, layer.unwrap_or_default(), object))?)
    });
    register!(engine, shared, "instances", |host| dynamic(&in_order(&host.map().items.instances)));
    register!(engine, shared, "selected_objects", |host| {
        dynamic(&host.chosen().map_or(&[][..], |chosen| &chosen.objects))
    });
    register!(engine, shared, "outline", |host, id: INT| {
        let object: &Object = host.item(id)?;
        let offset = host.map().settings.layer(object.layer).map(|nested| nested.offset).unwrap_or_default();
        let corners =
            object.outline().into_iter().map(|point| (point + offset).to_vec2().as_dvec2().to_array());
        rhai::serde::to_dynamic(Vec::from_iter(corners))
    });
}

fn register_kind<T: MapItem>(engine: &mut Engine, shared: &Shared) {
    register!(engine, shared, T::KEY, |host| dynamic(&in_order(T::all(&host.map().items))));
    register!(engine, shared, format!("add_{}", T::NOUN), |host, patch: Keys| {
        let item = host.patched(&T::default(), patch)?;
        dynamic(&host.edit(|transaction| items::add(transaction, item))?)
    });
    register!(engine, shared, format!("update_{}", T::NOUN), |host, id: INT, patch: Keys| {
        let new = host.patched(&host.item::<T>(id)?.clone(), patch)?;
        let holds_objects =
            |id| host.map().settings.layer(id).is_some_and(|own| own.layer.kind == LayerKind::Objects);
        if !new.layer().is_none_or(holds_objects) {
            return Err("\"layer\" must be the id of an object layer".into());
        }
        host.edit(|transaction| items::update(transaction, &[new.id()], |own: &mut T| own.clone_from(&new)))
    });
    register!(engine, shared, format!("delete_{}", T::NOUN), |host, id: INT| {
        let id = host.item::<T>(id)?.id();
        host.edit(|transaction| items::delete(transaction, T::KIND, &[id]))
    });
}
