//! Saves cameras in the active map, and edits their keys.

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::maps;
use crate::model::map::camera::{CameraKey, SavedCamera};

/// Adds a camera with one key, and returns its name.
pub fn add(transaction: &mut Transaction, key: CameraKey) -> EditResult<String> {
    let cameras = &transaction.map().settings.cameras;
    let name = (1..)
        .map(|number| format!("Camera {number}"))
        .find(|name| cameras.iter().all(|camera| camera.name != *name))
        .unwrap_or_default();
    let camera = SavedCamera { name: name.clone(), keys: vec![key], ..SavedCamera::default() };
    maps::update_settings(transaction, |settings| settings.cameras.push(camera)).map(|()| name)
}

/// Replaces the camera that has a name, or with `None`, deletes it. Its keys are put in the order of their times.
pub fn replace(transaction: &mut Transaction, name: &str, camera: Option<SavedCamera>) -> EditResult {
    let cameras = &transaction.map().settings.cameras;
    let index = cameras.iter().position(|own| own.name == name).ok_or(EditError::NotFound("camera"))?;
    if let Some(new) = camera
        .as_ref()
        .map(|new| new.name.as_str())
        .filter(|new| *new != name && (new.is_empty() || cameras.iter().any(|own| own.name == *new)))
    {
        return Err(EditError::refused(if new.is_empty() {
            "A camera needs a name".into()
        } else {
            format!("Another camera is named \"{new}\"")
        }));
    }
    maps::update_settings(transaction, |settings| match camera {
        Some(mut camera) => {
            camera.keys.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
            settings.cameras[index] = camera;
        }
        None => drop(settings.cameras.remove(index)),
    })
}
