//! The classes of the Tiled project that a map is in, and the properties that things inherit from them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::document::parse::parse;
use super::document::{CustomType, TiledProject, TiledProperties};
use super::properties::{CustomTypes, add_member, convert};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::kind::is_xml;
use crate::format::storage::file::{FileContents, beside};
use crate::format::tiled::property_types::restore_types;
use crate::model::color::Rgb;
use crate::model::items::object::Shape;
use crate::model::items::object_type::ObjectType;
use crate::model::property::{Property, PropertyKind};

/// Classes nest at most this deep, which also ends a circle of them.
const DEEPEST: usize = 8;
/// A class whose defaults take more bytes than this as JSON is not filled into other classes.
const LARGEST_NESTED: usize = 4096;

#[derive(Default)]
pub struct Classes {
    types: CustomTypes,
    /// Each class's members with their default values.
    defaults: BTreeMap<String, Vec<Property>>,
}

impl Classes {
    /// Reads the project that `map` is in, if any. Its classes for objects become the import's object types.
    pub fn import(import: &mut Import, map: &Path) -> Self {
        let mut classes = Self::default();
        let types = read_types(import, map).unwrap_or_else(|error| {
            import.report(error.with_consequence("The defaults of its classes are not imported"));
            Vec::new()
        });
        classes.types = types.iter().map(|(_, custom)| (custom.name.clone(), custom.clone())).collect();
        // Each round fills in one more level of nested classes.
        for _ in 0..DEEPEST {
            let resolve = |(file, custom): &(PathBuf, CustomType)| {
                (custom.name.clone(), classes.convert(import, file, TiledProperties(custom.members.clone())))
            };
            classes.defaults = types.iter().map(resolve).collect();
        }
        for custom in classes.types.values().filter(|custom| {
            custom.values.is_empty() && is_used_as(custom, "object") && !is_built_in(&custom.name)
        }) {
            let color = Property::parse_color(&custom.color)
                .map(|[red, green, blue, _]| Rgb::from_bytes([red, green, blue]));
            import.project.settings.object_types.push(ObjectType {
                name: custom.name.clone(),
                color: color.unwrap_or(ObjectType::default().color),
                shape: Shape::Rectangle,
                fields: classes.defaults[&custom.name].clone(),
                ..ObjectType::default()
            });
        }
        classes
    }

    /// Converts the properties that were written in `file`, and sorts them by name. Of two with one name, the later is kept.
    pub fn convert(&self, import: &mut Import, file: &Path, source: TiledProperties) -> Vec<Property> {
        let mut properties =
            merged([source.0.into_iter().map(|property| convert(&self.types, property)).collect()]);
        restore_types(&mut properties);
        for property in &mut properties {
            property.for_each_value(PropertyKind::File, &mut |value| {
                if let Value::String(name) = value {
                    *name = import.file_property(file, name);
                }
            });
            self.fill_members(property);
        }
        properties
    }

    /// Gives a record, or each record of a list, the members of its class that it leaves out.
    fn fill_members(&self, property: &mut Property) {
        let is_small = |defaults: &&Vec<Property>| {
            serde_json::to_vec(defaults).is_ok_and(|json| json.len() <= LARGEST_NESTED)
        };
        let Some(defaults) = self.defaults.get(&property.class).filter(is_small) else { return };
        for default in defaults {
            match &mut property.value {
                Value::Array(items) => {
                    items.iter_mut().for_each(|item| fill_value(item, &default.name, &default.value))
                }
                record => fill_value(record, &default.name, &default.value),
            }
            add_member(property, default.clone());
        }
    }

    /// Properties over the defaults of their owner's class. `usage` is Tiled's word for that kind of owner.
    pub fn inherit(&self, class: &str, usage: &str, properties: Vec<Property>) -> Vec<Property> {
        // An object finds its class's defaults in its object type, except that a built-in type cannot take them.
        let applies = self.types.get(class).is_some_and(|custom| is_used_as(custom, usage))
            && (usage != "object" || is_built_in(class));
        merged([self.defaults.get(class).filter(|_| applies).cloned().unwrap_or_default(), properties])
    }
}

/// Sets a record's member if it is missing, and otherwise the members of that member.
fn fill_value(record: &mut Value, name: &str, default: &Value) {
    if let Some(own) = record.as_object_mut().map(|keys| keys.entry(name).or_insert_with(|| default.clone()))
    {
        default.as_object().into_iter().flatten().for_each(|(name, default)| fill_value(own, name, default));
    }
}

/// Lists of properties as one, sorted by name. A later property replaces an earlier one of the same name.
pub fn merged<const N: usize>(lists: [Vec<Property>; N]) -> Vec<Property> {
    let by_name: BTreeMap<_, _> =
        lists.into_iter().flatten().map(|property| (property.name.clone(), property)).collect();
    by_name.into_values().collect()
}

fn is_used_as(custom: &CustomType, usage: &str) -> bool {
    custom.use_as.as_ref().is_none_or(|usages| usages.iter().any(|own| own == usage))
}

fn is_built_in(name: &str) -> bool {
    ObjectType::built_in().iter().any(|kind| kind.name == name)
}

/// The custom types of the nearest project that has a map, each with the file that defines it.
fn read_types(import: &mut Import, map: &Path) -> FileResult<Vec<(PathBuf, CustomType)>> {
    let map = dunce::canonicalize(map).map_err(|error| Diagnostic::error(map, error.to_string()))?;
    for path in map.ancestors().skip(1).flat_map(projects_in) {
        let project: TiledProject = FileContents::read(&path)?.json()?;
        let has_map = |folder: &String| {
            dunce::canonicalize(beside(&path, folder)).is_ok_and(|folder| map.starts_with(folder))
        };
        if path.parent() != map.parent() && !project.folders.iter().any(has_map) {
            continue;
        }
        import.read(&path)?;
        let mut types = Vec::new();
        if !project.object_types_file.is_empty() {
            let file = import.read(&beside(&path, &project.object_types_file))?;
            let listed = if is_xml(&file.text()?) {
                parse::<TiledProject>(&file, "objecttypes")?.property_types
            } else {
                file.json()?
            };
            types.extend(listed.into_iter().map(|custom| (file.path.clone(), custom)));
        }
        types.extend(project.property_types.into_iter().map(|custom| (path.clone(), custom)));
        return Ok(types);
    }
    Ok(Vec::new())
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut projects: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "tiled-project")).collect();
    projects.sort();
    projects
}
