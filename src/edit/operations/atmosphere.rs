//! Operations on the atmosphere that lights the target map.

use std::path::Path;

use glam::Vec3;

use super::list;
use super::tilesets;
use crate::edit::error::EditError;
use crate::edit::error::EditResult;
use crate::edit::history::transaction::Transaction;
use crate::edit::inference::grade_match::Match;
use crate::format::diagnostic::Diagnostic;
use crate::format::storage::file::FileContents;
use crate::format::{cube, pictures};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::Look;
use crate::model::atmosphere::names::NameKind;
use crate::model::atmosphere::names::same_name;
use crate::model::atmosphere::post::Grade;
use crate::model::atmosphere::sky::SkyKey;
use crate::model::color::Rgb;
use crate::model::items::collection::MapItem;
use crate::model::items::collection::for_each_item_type;
use crate::model::items::item::Item;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::environment::{colors_at, grade_at};
use crate::world::atmosphere::moment::Moment;

pub fn update(transaction: &mut Transaction, change: impl FnOnce(&mut Atmosphere)) -> EditResult {
    transaction.write_atmosphere(|atmosphere| {
        change(atmosphere);
        Ok(())
    })
}

/// Adds a sky key with the colours that its hour already has, and returns its index.
pub fn add_sky_key(transaction: &mut Transaction, hour: f32) -> EditResult<usize> {
    transaction.write_atmosphere(|atmosphere| {
        let (ambient, sky) = colors_at(atmosphere, hour);
        let index = atmosphere.sky.iter().take_while(|key| key.hour <= hour).count();
        let key = SkyKey { hour, ambient: Rgb(ambient.into()), sky: Rgb(sky.into()), ..SkyKey::default() };
        atmosphere.sky.insert(index, key);
        Ok(index)
    })
}

/// Replaces the sky key at an index, or with `None`, deletes it.
pub fn replace_sky_key(transaction: &mut Transaction, index: usize, key: Option<SkyKey>) -> EditResult {
    transaction.write_atmosphere(|atmosphere| list::replace_at(&mut atmosphere.sky, index, key, "sky key"))
}

/// Inserts a grade key among the others, by its hour.
pub fn insert_grade_key(transaction: &mut Transaction, grade: Grade) -> EditResult {
    update(transaction, |atmosphere| {
        let index = atmosphere.grades.iter().take_while(|key| key.hour <= grade.hour).count();
        atmosphere.grades.insert(index, grade);
    })
}

/// Adds a grade key with the grade that its hour already has.
pub fn add_grade_key(transaction: &mut Transaction, hour: f32) -> EditResult {
    insert_grade_key(transaction, grade_at(transaction.atmosphere(), hour))
}

/// Replaces the grade key at an index, or with `None`, deletes it.
pub fn replace_grade_key(transaction: &mut Transaction, index: usize, grade: Option<Grade>) -> EditResult {
    transaction
        .write_atmosphere(|atmosphere| list::replace_at(&mut atmosphere.grades, index, grade, "grade key"))
}

/// Sets the grade key at a moment's hour so that, with the night's and the weather's grades, the whole grade is `wanted`.
pub fn match_grade(transaction: &mut Transaction, moment: &Moment, wanted: &Match) -> EditResult {
    let old = grade_at(transaction.atmosphere(), moment.hour);
    let mut whole = Environment::at(transaction.atmosphere(), moment, transaction.map().settings.indoors);
    if transaction.atmosphere().look == Look::Lit {
        whole.lift -= whole.veil;
    }
    let part = |own: [f32; 3], now: Vec3, wanted: Vec3, (least, most): (f32, f32)| {
        (Vec3::from(own) + wanted - now)
            .to_array()
            .map(|level| (level.clamp(least, most) * 1e3).round() / 1e3)
    };
    let key = Grade {
        lift: part(old.lift, whole.lift, wanted.lift, (-1.0, 1.0)),
        gamma: part(old.gamma, whole.gamma, wanted.gamma, (0.1, 4.0)),
        gain: part(old.gain, whole.gain, wanted.gain, (0.0, 4.0)),
        ..old
    };
    update(transaction, |atmosphere| {
        atmosphere.grades.retain(|own| (own.hour - key.hour).abs() >= 0.01);
        atmosphere.settings_mut(atmosphere.look).saturation = (wanted.saturation * 1e2).round() / 1e2;
    })?;
    insert_grade_key(transaction, key)
}

fn name_mut(atmosphere: &mut Atmosphere, kind: NameKind, index: usize) -> EditResult<&mut String> {
    let name = match kind {
        NameKind::Schedule => atmosphere.schedules.get_mut(index).map(|schedule| &mut schedule.name),
        NameKind::Weather => atmosphere.weathers.get_mut(index).map(|weather| &mut weather.name),
        NameKind::Particle => atmosphere.particles.get_mut(index).map(|particle| &mut particle.name),
    };
    name.ok_or(EditError::NotFound(kind.noun()))
}

/// Inserts a copy after a schedule, a weather or a particle type, and returns the copy's index. An empty
/// list gets a default entry.
pub fn duplicate(transaction: &mut Transaction, kind: NameKind, index: usize) -> EditResult<usize> {
    fn insert_copy<T: Clone + Default>(list: &mut Vec<T>, original: usize, index: usize) {
        list.insert(index, list.get(original).cloned().unwrap_or_default());
    }
    let names = transaction.atmosphere().names(kind);
    let stem = names
        .get(index)
        .map_or("New", |name| name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' '));
    let unused = (2..)
        .map(|number| format!("{stem} {number}"))
        .find(|new| !names.iter().any(|name| same_name(name, new)));
    let copy = names.len().min(index + 1);
    transaction.write_atmosphere(|atmosphere| {
        match kind {
            NameKind::Schedule => insert_copy(&mut atmosphere.schedules, index, copy),
            NameKind::Weather => insert_copy(&mut atmosphere.weathers, index, copy),
            NameKind::Particle => insert_copy(&mut atmosphere.particles, index, copy),
        }
        *name_mut(atmosphere, kind, copy)? = unused.unwrap_or_default();
        Ok(copy)
    })
}

/// Deletes a schedule, a weather or a particle type. The Problems panel lists any remaining uses of its name.
pub fn delete(transaction: &mut Transaction, kind: NameKind, index: usize) -> EditResult {
    transaction.write_atmosphere(|atmosphere| match kind {
        NameKind::Schedule => list::replace_at(&mut atmosphere.schedules, index, None, kind.noun()),
        NameKind::Weather => list::replace_at(&mut atmosphere.weathers, index, None, kind.noun()),
        NameKind::Particle => list::replace_at(&mut atmosphere.particles, index, None, kind.noun()),
    })
}

/// Visits each reference that a map makes to a name of one kind in its atmosphere.
fn visit_map_names(map: &mut Map, kind: NameKind, mut visit: impl FnMut(&mut String)) {
    if kind == NameKind::Weather {
        visit(&mut map.settings.start.weather);
        visit(&mut map.settings.start.overlay);
        map.settings
            .cameras
            .iter_mut()
            .flat_map(|camera| &mut camera.keys)
            .for_each(|key| visit(&mut key.weather));
    }
    for_each_item_type!(T => {
        T::all_mut(&mut map.items).values_mut().filter_map(|item| item.atmosphere_name_mut(kind)).for_each(&mut visit)
    });
}

/// Counts the uses of a name in an atmosphere, in the loaded maps that use that atmosphere, and in the tilesets.
pub fn count_uses(project: &Project, atmosphere: &str, kind: NameKind, name: &str) -> usize {
    let mut count = 0;
    let mut visit = |used: &mut String| count += usize::from(same_name(used, name));
    if let Some(atmosphere) = project.atmospheres.get(atmosphere) {
        atmosphere.clone().references_mut(kind).into_iter().for_each(&mut visit);
    }
    for map in project.maps.values().filter(|map| map.settings.atmosphere == atmosphere) {
        visit_map_names(&mut map.clone(), kind, &mut visit);
    }
    for tileset in project.tilesets.values().filter(|_| kind == NameKind::Schedule) {
        tileset.clone().schedules_mut().for_each(&mut visit);
    }
    count
}

/// Renames a schedule, a weather or a particle type, wherever the atmosphere, its maps and the tilesets use it.
pub fn rename(transaction: &mut Transaction, kind: NameKind, index: usize, new: &str) -> EditResult {
    let names = transaction.atmosphere().names(kind);
    let is_taken = names.iter().enumerate().any(|(other, name)| other != index && same_name(name, new));
    if is_taken || same_name(new, "") {
        return Err(EditError::NameTaken(kind.noun()));
    }
    let old = transaction.write_atmosphere(|atmosphere| {
        Ok(std::mem::replace(name_mut(atmosphere, kind, index)?, new.into()))
    })?;
    let rename = |name: &mut String| {
        if same_name(name, &old) {
            *name = new.into();
        }
    };
    update(transaction, |atmosphere| atmosphere.references_mut(kind).into_iter().for_each(rename))?;
    for name in transaction.load_all_maps() {
        if transaction.project().maps[&name].settings.atmosphere == transaction.map().settings.atmosphere {
            transaction.on_map(&name, |transaction| {
                transaction.write_map(|map| visit_map_names(map, kind, rename))
            })?;
        }
    }
    if kind == NameKind::Schedule {
        for id in Vec::from_iter(transaction.project().tilesets.keys().copied()) {
            tilesets::update(transaction, id, |tileset| tileset.schedules_mut().for_each(rename))?;
        }
    }
    Ok(())
}

/// Imports a `.cube` file as the look-up table of the atmosphere's current look.
pub fn import_lut(transaction: &mut Transaction, path: &Path) -> EditResult {
    let table = pictures::as_png(cube::read(&FileContents::read(path)?)?);
    let name = transaction.add_image(&path.with_extension("png"), table);
    update(transaction, |atmosphere| atmosphere.settings_mut(atmosphere.look).lut = Some(name))
}

/// Imports an image file as the sprite of the particle type at an index.
pub fn import_particle_image(transaction: &mut Transaction, index: usize, path: &Path) -> EditResult {
    let image = FileContents::read(path)?.into_image()?;
    let [width, height] = image.size();
    if width > height && width % height != 0 {
        let message =
            format!("is {width}x{height} px. Frames are square, so make its width a multiple of its height");
        return Err(Diagnostic::error(path, message).into());
    }
    let name = transaction.add_image(path, image);
    transaction.write_atmosphere(|atmosphere| {
        atmosphere.particles.get_mut(index).ok_or(EditError::NotFound("particle"))?.image = Some(name);
        Ok(())
    })
}
