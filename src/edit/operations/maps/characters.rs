//! Operations on the project's character sheets.

use std::path::Path;

use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::items;
use crate::format::aseprite::{self, animation};
use crate::format::diagnostic::FileResult;
use crate::format::pictures;
use crate::format::storage::file::FileContents;
use crate::model::art::character::CharacterSheet;
use crate::model::art::image::Image;
use crate::model::id::Id;
use crate::model::items::object::Object;

/// Reads a sheet's image, and its layout if Aseprite's tags give one.
fn read(path: &Path) -> FileResult<(Image, Option<CharacterSheet>)> {
    let file = FileContents::read(path)?;
    if aseprite::is_aseprite(&file.bytes) {
        let (pixels, layout) = animation::sheet(&file.bytes).map_err(|cause| file.error(cause))?;
        return Ok((pictures::as_png(pixels), Some(layout)));
    }
    let image = file.into_image()?;
    let Ok(data) = FileContents::read(&path.with_extension("json")) else { return Ok((image, None)) };
    let json = serde_json::from_str(&data.text()?)
        .map_err(|error| data.error(format!("is not valid JSON: {error}")))?;
    let layout =
        animation::exported_layout(&json, image.size()).transpose().map_err(|cause| data.error(cause))?;
    Ok((image, layout))
}

/// Imports a file as the sheet of the characters `ids`. An image that is new to the project, and has no tags, gets the layout
/// that `guess` gives it.
pub fn import(
    transaction: &mut Transaction,
    ids: &[Id],
    path: &Path,
    guess: impl FnOnce(&Image) -> CharacterSheet,
) -> EditResult {
    let (image, tagged) = read(path)?;
    let is_new = !transaction.project().images.values().any(|own| **own == image);
    let layout = tagged.or_else(|| is_new.then(|| guess(&image)));
    let origin = if image.origin.as_os_str().is_empty() { path.with_extension("png") } else { path.into() };
    let name = transaction.add_image(&origin, image);
    if let Some(layout) = layout {
        set_layout(transaction, &name, layout)?;
    }
    items::update(transaction, ids, |object: &mut Object| {
        object.actor.get_or_insert_default().sheet = Some(name.clone())
    })
}

/// Gives an image a layout, for every character that uses it.
pub fn set_layout(transaction: &mut Transaction, image: &str, layout: CharacterSheet) -> EditResult {
    let is_standard =
        CharacterSheet { image: String::new(), ..layout.clone() } == *CharacterSheet::standard();
    transaction.write_project(|project| {
        project.characters.retain(|sheet| sheet.image != image);
        project.characters.extend((!is_standard).then(|| CharacterSheet { image: image.into(), ..layout }));
        project.characters.sort_by(|a, b| a.image.cmp(&b.image));
        Ok(())
    })
}

/// Renames all the directions of a sheet's animation, and updates the characters of every map that play it.
pub fn rename_animation(transaction: &mut Transaction, image: &str, old: &str, new: &str) -> EditResult {
    let mut layout = transaction.project().character_sheet(Some(image)).clone();
    layout.animations.iter_mut().filter(|own| own.name == old).for_each(|own| own.name = new.into());
    set_layout(transaction, image, layout)?;
    let follow = |object: &mut Object| {
        let plays = object
            .actor
            .as_mut()
            .filter(|actor| actor.sheet.as_deref() == Some(image) && actor.animation == old);
        plays.into_iter().for_each(|actor| actor.animation = new.into());
    };
    transaction
        .load_all_maps()
        .iter()
        .try_for_each(|map| transaction.on_map(map, |transaction| items::update_all(transaction, follow)))
}
