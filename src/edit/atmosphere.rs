//! Edits of an atmosphere's lists, and of the images that it uses.

use std::path::Path;

use super::session::{EditSession, Selection};
use super::swap::Edit;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::format::{cube, pictures};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::{Named, same_name};
use crate::model::atmosphere::sky::SkyKey;
use crate::model::change::Document;
use crate::model::color::Rgb;
use crate::model::items::light::Light;
use crate::model::items::zone::Zone;
use crate::model::map::Map;
use crate::world::atmosphere::environment::{colors_at, grade_at};

/// Adds a sky key that changes nothing yet, and selects it.
pub fn add_sky_key(session: &mut EditSession, hour: f32) {
    let (ambient, sky) = colors_at(session.atmosphere(), hour);
    let index = session.atmosphere().sky.iter().take_while(|key| key.hour <= hour).count();
    let key = SkyKey { hour, ambient: Rgb(ambient.into()), sky: Rgb(sky.into()), ..SkyKey::default() };
    session.change_atmosphere("Add sky key", |atmosphere| atmosphere.sky.insert(index, key));
    session.selection = Some(Selection::SkyKey(index));
}

/// Adds a grade key that changes nothing yet, and gives its place in the list.
pub fn add_grade_key(session: &mut EditSession, hour: f32) -> usize {
    let index = session.atmosphere().grades.iter().take_while(|key| key.hour <= hour).count();
    session.change_atmosphere("Add grade key", |atmosphere| {
        atmosphere.grades.insert(index, grade_at(atmosphere, hour))
    });
    index
}

fn name_mut(atmosphere: &mut Atmosphere, kind: Named, index: usize) -> &mut String {
    match kind {
        Named::Schedule => &mut atmosphere.schedules[index].name,
        Named::Weather => &mut atmosphere.weathers[index].name,
        Named::Particle => &mut atmosphere.particles[index].name,
    }
}

/// Puts a copy after a thing, or starts an empty list. It gives the new one's place.
pub fn duplicate(session: &mut EditSession, kind: Named, index: usize) -> usize {
    fn copy<T: Clone + Default>(list: &mut Vec<T>, index: usize) {
        list.insert(list.len().min(index + 1), list.get(index).cloned().unwrap_or_default());
    }
    let names = session.atmosphere().names(kind);
    let stem = names
        .get(index)
        .map_or("New", |name| name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' '));
    let fresh = (2..)
        .map(|copy| format!("{stem} {copy}"))
        .find(|fresh| !names.iter().any(|name| same_name(name, fresh)));
    let place = names.len().min(index + 1);
    session.change_atmosphere(&format!("Duplicate {}", kind.noun()), |atmosphere| {
        match kind {
            Named::Schedule => copy(&mut atmosphere.schedules, index),
            Named::Weather => copy(&mut atmosphere.weathers, index),
            Named::Particle => copy(&mut atmosphere.particles, index),
        }
        *name_mut(atmosphere, kind, place) = fresh.unwrap_or_default();
    });
    place
}

/// How many times the atmosphere and the maps that it lights name a thing.
pub fn uses(session: &mut EditSession, kind: Named, index: usize) -> usize {
    session.workspace.load_all();
    let (mut atmosphere, count) = (session.atmosphere().clone(), std::cell::Cell::new(0));
    let name = name_mut(&mut atmosphere, kind, index).clone();
    let note = |mention: &mut String| count.set(count.get() + usize::from(same_name(mention, &name)));
    atmosphere.mentions_mut(kind).into_iter().for_each(note);
    session
        .project()
        .maps
        .values()
        .filter(|map| map.settings.atmosphere == session.map().settings.atmosphere)
        .for_each(|map| drop(renamed_in(map, kind, note)));
    session
        .project()
        .tilesets
        .values()
        .filter(|_| kind == Named::Schedule)
        .for_each(|tileset| tileset.clone().schedules_mut().for_each(note));
    count.get()
}

/// What still names it is reported as a problem.
pub fn delete(session: &mut EditSession, kind: Named, index: usize) {
    session.change_atmosphere(&format!("Delete {}", kind.noun()), |atmosphere| match kind {
        Named::Schedule => drop(atmosphere.schedules.remove(index)),
        Named::Weather => drop(atmosphere.weathers.remove(index)),
        Named::Particle => drop(atmosphere.particles.remove(index)),
    });
}

/// Renames a thing, and every mention of it in the atmosphere, its maps and the tilesets, as one step.
pub fn rename(session: &mut EditSession, kind: Named, index: usize, new: &str) {
    let (names, new, noun) = (session.atmosphere().names(kind), new.trim(), kind.noun());
    if same_name(new, "")
        || names.iter().enumerate().any(|(other, name)| other != index && same_name(name, new))
    {
        return session.refusal = Some(format!("Not renamed: each {noun} needs a name of its own"));
    }
    let (old, label) = (names[index].to_owned(), format!("Rename {noun}"));
    let follow = |name: &mut String| {
        if same_name(name, &old) {
            *name = new.into();
        }
    };
    session.change_atmosphere(&label, |atmosphere| {
        *name_mut(atmosphere, kind, index) = new.into();
        atmosphere.mentions_mut(kind).into_iter().for_each(follow);
    });
    if session.refusal.is_some() {
        return;
    }
    session.workspace.load_all();
    let maps = session
        .project()
        .maps
        .iter()
        .filter(|(_, map)| map.settings.atmosphere == session.map().settings.atmosphere);
    for (name, edits) in
        maps.map(|(name, map)| (name.clone(), renamed_in(map, kind, follow))).collect::<Vec<_>>()
    {
        session.workspace.apply(Document::Map(name), &label, edits);
    }
    for id in
        session.project().tilesets.keys().copied().filter(|_| kind == Named::Schedule).collect::<Vec<_>>()
    {
        session.change_tileset(&label, id, |tileset| tileset.schedules_mut().for_each(follow));
    }
    follow(if kind == Named::Particle {
        &mut session.brushes.particle
    } else {
        &mut session.brushes.light.schedule
    });
    session.workspace.finish();
}

fn renamed_in(map: &Map, kind: Named, follow: impl Fn(&mut String)) -> Vec<Edit> {
    let followed = |name: &String| {
        let mut name = name.clone();
        follow(&mut name);
        name
    };
    match kind {
        Named::Schedule => map
            .items
            .lights
            .values()
            .map(|light| {
                Edit::Light(
                    light.id,
                    Some(Light { schedule: followed(&light.schedule), ..light.clone() }.into()),
                )
            })
            .collect(),
        Named::Particle => map
            .items
            .zones
            .values()
            .map(|zone| {
                Edit::Zone(zone.id, Some(Zone { particle: followed(&zone.particle), ..zone.clone() }.into()))
            })
            .collect(),
        Named::Weather => {
            let mut settings = map.settings.clone();
            [&mut settings.start.weather, &mut settings.start.overlay].into_iter().for_each(&follow);
            vec![Edit::MapSettings(settings.into())]
        }
    }
}

/// Gives the look in use the look-up table of a `.cube` file.
pub fn import_lut(session: &mut EditSession, path: &Path) -> FileResult<()> {
    let table = pictures::as_png(cube::read(&FileContents::read(path)?)?);
    let name = session.workspace.add_image(&path.with_extension("png"), table);
    session.change_atmosphere("Import look-up table", |atmosphere| {
        atmosphere.settings_mut(atmosphere.look).lut = Some(name)
    });
    Ok(())
}

/// Gives a particle type the designer's own image.
pub fn import_sprite(session: &mut EditSession, particle: usize, path: &Path) -> FileResult<()> {
    let image = FileContents::read(path)?.into_image()?;
    let [width, height] = image.size();
    if width > height && width % height != 0 {
        return Err(crate::format::diagnostic::Diagnostic::error(
            path,
            format!("is {width}x{height} px. Frames are square, so make its width a multiple of its height"),
        ));
    }
    let name = session.workspace.add_image(path, image);
    session.change_atmosphere("Set particle image", |atmosphere| {
        atmosphere
            .particles
            .get_mut(particle)
            .into_iter()
            .for_each(|particle| particle.image = Some(name.clone()))
    });
    Ok(())
}
