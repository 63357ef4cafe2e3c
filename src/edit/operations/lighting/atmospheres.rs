//! Operations on whole atmospheres: which one lights the target map, and copying them, or parts of them, from elsewhere.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::edit::Edit;
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::{atmosphere, maps};
use crate::format::kind::FileKind;
use crate::format::native::NativeFile;
use crate::format::storage::file::FileContents;
use crate::format::storage::project_storage::{self, ATMOSPHERE_SUFFIX, PROJECT_FILE};
use crate::model::art::image::Image;
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::names::same_name;
use crate::model::change::Document;
use crate::model::map::DEFAULT_ATMOSPHERE;

const FOLDER: &str = "atmospheres";
/// The atmosphere that maps get when they are marked indoors.
const INDOORS: &str = "atmospheres/indoors.atmosphere.json";

/// An atmosphere's name as the editor shows it, which is the stem of its file.
pub fn title(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    name.trim_end_matches(ATMOSPHERE_SUFFIX).trim_end_matches(".json")
}

/// An atmosphere to copy from.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub title: String,
    pub atmosphere: Atmosphere,
    /// The images that it names, if they are not the project's own.
    images: BTreeMap<String, Arc<Image>>,
}

impl Source {
    /// An atmosphere that names no image but the project's own.
    pub fn new(title: &str, atmosphere: Atmosphere) -> Self {
        Self { title: title.into(), atmosphere, images: BTreeMap::new() }
    }

    /// Reads an atmosphere's file, and the images that it names in its own project.
    pub fn read(path: &Path) -> EditResult<Self> {
        let file = FileContents::read(path)?;
        let document =
            matches!(FileKind::detect(&file)?, FileKind::Native(..)).then(|| NativeFile::read(&file));
        let Some(NativeFile::Atmosphere(mut atmosphere)) = document.transpose()? else {
            return Err(file
                .error(format!("is no atmosphere. Choose a file whose name ends in {ATMOSPHERE_SUFFIX}"))
                .into());
        };
        let mut folders = path.ancestors().skip(1);
        let root = folders
            .clone()
            .find(|folder| folder.join(PROJECT_FILE).exists())
            .or(folders.next())
            .unwrap_or(path);
        let mut images = BTreeMap::new();
        for name in atmosphere.image_paths_mut() {
            images.insert(name.clone(), FileContents::read(&root.join(&name))?.into_image()?.into());
        }
        Ok(Self { title: title(&path.to_string_lossy()).into(), atmosphere: *atmosphere, images })
    }

    /// The atmosphere, after its images have been copied into the project.
    fn brought_in(&self, transaction: &mut Transaction) -> Atmosphere {
        let mut atmosphere = self.atmosphere.clone();
        for name in atmosphere.image_paths_mut() {
            if let Some(image) = self.images.get(name) {
                *name = transaction.add_image(&image.origin, image.clone());
            }
        }
        atmosphere
    }
}

fn put(transaction: &mut Transaction, name: &str, atmosphere: Option<Atmosphere>) {
    transaction.apply(&Document::Atmosphere(name.into()), [Edit::Atmosphere(atmosphere.map(Box::new))]);
}

/// Lights the target map with one of the project's atmospheres.
pub fn choose(transaction: &mut Transaction, name: &str) -> EditResult {
    transaction.load_atmosphere(name)?;
    maps::update_settings(transaction, |settings| settings.atmosphere = name.into())
}

/// Adds a copy of an atmosphere to the project, and lights the target map with it.
pub fn add(transaction: &mut Transaction, source: &Source) -> EditResult {
    let name = transaction.unused_file_name(FOLDER, &source.title, ATMOSPHERE_SUFFIX);
    let atmosphere = source.brought_in(transaction);
    put(transaction, &name, Some(atmosphere));
    choose(transaction, &name)
}

/// Gives the target map a copy of its atmosphere that is named after it, and that no other map shares.
pub fn duplicate(transaction: &mut Transaction) -> EditResult {
    add(transaction, &Source::new(&transaction.map().settings.name, transaction.atmosphere().clone()))
}

/// Renames the file of the target map's atmosphere, for every map that shares it.
pub fn rename(transaction: &mut Transaction, new_title: &str) -> EditResult {
    let old = transaction.map().settings.atmosphere.clone();
    if new_title.trim().is_empty() {
        return Err(EditError::NameTaken("atmosphere"));
    }
    if project_storage::unique_name(FOLDER, new_title, ATMOSPHERE_SUFFIX, &[]).to_lowercase()
        == old.to_lowercase()
    {
        return Ok(());
    }
    let new = transaction.unused_file_name(FOLDER, new_title, ATMOSPHERE_SUFFIX);
    let atmosphere = transaction.load_atmosphere(&old)?.clone();
    put(transaction, &new, Some(atmosphere));
    for map in transaction.load_all_maps() {
        if transaction.project().maps[&map].settings.atmosphere == old {
            transaction.on_map(&map, |transaction| choose(transaction, &new))?;
        }
    }
    // New and imported maps start with the default atmosphere, so its file stays.
    if old != DEFAULT_ATMOSPHERE {
        put(transaction, &old, None);
    }
    Ok(())
}

/// Replaces the grades and the looks' effects with those of another atmosphere.
pub fn take_grade(transaction: &mut Transaction, source: &Source) -> EditResult {
    let other = source.brought_in(transaction);
    atmosphere::update(transaction, |own| own.take_grade(other))
}

/// Adds a weather of another atmosphere, or replaces the one of that name. The particle types that it lacks come along.
pub fn take_weather(transaction: &mut Transaction, source: &Source, name: &str) -> EditResult {
    let other = source.brought_in(transaction);
    let weather = other.weather(name).ok_or(EditError::NotFound("weather"))?;
    let emitted = weather.streams.iter().filter_map(|stream| other.particle(&stream.particle));
    let needed = emitted.flat_map(|kind| [Some(kind), other.particle(&kind.birth.splash)]).flatten();
    atmosphere::update(transaction, |own| {
        for kind in needed {
            if own.particle(&kind.name).is_none() {
                own.particles.push(kind.clone());
            }
        }
        match own.weathers.iter_mut().find(|own| same_name(&own.name, name)) {
            Some(old) => old.clone_from(weather),
            None => own.weathers.push(weather.clone()),
        }
    })
}

/// Runs a change to the target map. If that marks the map indoors or outdoors and chooses no atmosphere, the map gets the one
/// that suits it: a room that would be as bright as day gets a dim atmosphere whose lamps are always on, which all such rooms share.
pub fn following_indoors(
    transaction: &mut Transaction,
    change: impl FnOnce(&mut Transaction) -> EditResult,
) -> EditResult {
    let settings = &transaction.map().settings;
    let (was_indoors, atmosphere) = (settings.indoors, settings.atmosphere.clone());
    change(transaction)?;
    let settings = &transaction.map().settings;
    if settings.indoors == was_indoors || settings.atmosphere != atmosphere {
        return Ok(());
    }

    let names = transaction.loaded().atmosphere_names();
    let settings = &transaction.map().settings;
    if settings.indoors && transaction.atmosphere().has_daylight() {
        if !names.contains(INDOORS) {
            put(transaction, INDOORS, Some(transaction.atmosphere().for_indoors()));
        }
        return choose(transaction, INDOORS);
    }
    let outdoors = names.get(DEFAULT_ATMOSPHERE).or(names.iter().find(|name| *name != INDOORS));
    match outdoors {
        Some(name) if !settings.indoors && settings.atmosphere == INDOORS => choose(transaction, name),
        _ => Ok(()),
    }
}
