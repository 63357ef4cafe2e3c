//! Operations that give props and characters their 3D models.

use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::items;
use crate::model::id::Id;
use crate::model::items::object::Object;
use crate::model::items::prop::Prop;
use crate::model::mesh::look::ModelLook;

/// The usual settings for one of the project's models.
pub fn fitted_look(transaction: &mut Transaction, name: &str) -> EditResult<ModelLook> {
    Ok(ModelLook::fitted(name, &transaction.load_model(name)?.mesh))
}

/// Settings that fit a new model, with the effects of the old ones.
fn refitted(old: &ModelLook, new: &ModelLook) -> ModelLook {
    let ModelLook { file, scale, pivot, clip, second_clip, .. } = new.clone();
    ModelLook { file, scale, pivot, clip, second_clip, ..old.clone() }
}

pub fn set_for_props(transaction: &mut Transaction, ids: &[Id], name: &str) -> EditResult {
    let look = fitted_look(transaction, name)?;
    items::update(transaction, ids, |prop: &mut Prop| prop.model = refitted(&prop.model, &look))
}

/// With `None`, the characters go back to their sheets.
pub fn set_for_characters(transaction: &mut Transaction, ids: &[Id], name: Option<&str>) -> EditResult {
    let look = name.map(|name| fitted_look(transaction, name)).transpose()?;
    items::update(transaction, ids, |object: &mut Object| {
        let actor = object.actor.get_or_insert_default();
        actor.model = look.as_ref().map(|new| refitted(actor.model.as_ref().unwrap_or(new), new));
        // A sheet's animations and a model's clips have their own names.
        actor.animation.clear();
    })
}
