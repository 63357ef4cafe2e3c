//! Reads object templates, each once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::classes::Classes;
use super::document::parse::parse;
use super::document::{TiledObject, TiledTemplate, TiledTileset};
use crate::format::diagnostic::FileResult;
use crate::format::import::Import;
use crate::format::storage::file::beside;
use crate::model::property::Property;

/// The values that an object made from a template starts with.
#[derive(Default)]
pub struct Template {
    pub path: PathBuf,
    pub object: TiledObject,
    pub properties: Vec<Property>,
    pub tileset: Option<TiledTileset>,
}

#[derive(Default)]
pub struct Templates(BTreeMap<PathBuf, Rc<Template>>);

impl Templates {
    /// The template of an object in `file`. It is empty if the object has none, or if its file is missing.
    pub fn of(
        &mut self,
        import: &mut Import,
        classes: &Classes,
        file: &Path,
        object: &TiledObject,
    ) -> FileResult<Rc<Template>> {
        let path = object
            .template
            .as_ref()
            .filter(|name| !name.is_empty())
            .map(|name| beside(file, name))
            .unwrap_or_default();
        if let Some(known) = self.0.get(&path) {
            return Ok(known.clone());
        }
        let template =
            if path.as_os_str().is_empty() { Template::default() } else { read(import, classes, &path)? };
        Ok(self.0.entry(path).or_insert(Rc::new(template)).clone())
    }
}

fn read(import: &mut Import, classes: &Classes, path: &Path) -> FileResult<Template> {
    let consequence = "Objects that are made from this template have only their own values";
    let Ok(file) = import.read(path).map_err(|error| import.report(error.with_consequence(consequence)))
    else {
        return Ok(Template::default());
    };
    let TiledTemplate { mut object, tileset } = parse(&file, "template")?;
    if object.template.is_some() {
        return Err(file.error("is a template that names a template, which could go round for ever"));
    }
    let properties = classes.convert(import, path, std::mem::take(&mut object.properties));
    Ok(Template { path: path.into(), object, properties, tileset })
}
