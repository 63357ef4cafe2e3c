//! A project: maps, and the tilesets, atmospheres and images that they share.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::art::image::{Cutout, Image};
use super::art::tileset::{Surfaces, Tileset};
use super::atmosphere::Atmosphere;
use super::items::object_type::ObjectType;
use super::map::Map;
use super::map::cell::{TileRef, TilesetId};
use super::map::layer;
use super::unknown::Unknown;

/// Everything loaded of one project. Paths start at its folder and use forward slashes.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub settings: ProjectSettings,
    /// Prefabs and saved stamps are among them.
    pub maps: BTreeMap<String, Map>,
    /// A listed tileset that could not be read is absent.
    pub tilesets: BTreeMap<TilesetId, Tileset>,
    pub atmospheres: BTreeMap<String, Atmosphere>,
    /// An image that could not be read is absent.
    pub images: BTreeMap<String, Arc<Image>>,
}

/// The content of `lamplight.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ProjectSettings {
    /// A label for the designer.
    pub name: String,
    /// The tilesets that every map can use.
    pub tilesets: Vec<TilesetEntry>,
    /// The kinds of object that its maps can have, besides those that are built in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub object_types: Vec<ObjectType>,
    /// The exports that Export Again repeats.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exports: Vec<super::export::ExportTarget>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A tileset's number and file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TilesetEntry {
    /// The number that cells call it by.
    #[schemars(range(min = 1))]
    pub id: TilesetId,
    /// The tileset file.
    pub path: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Project {
    /// A tile's picture, unless its tileset or image is missing or it lies outside the image.
    pub fn cutout(&self, tile: TileRef) -> Option<Cutout> {
        let tileset = self.tilesets.get(&tile.tileset)?;
        let whole = |path: &String| Some(Cutout::whole(self.images.get(path)?, tileset.color_key));
        if let Some(sheet) = &tileset.image {
            return whole(sheet)?
                .part(tileset.corner_of(tile.column, tile.row), [tileset.tile_width, tileset.tile_height]);
        }
        let own = tileset.tiles.get(tile.column, tile.row)?;
        let picture = whole(own.image.as_ref()?)?;
        match own.crop {
            Some([x, y, width, height]) => picture.part([x, y], [width, height]),
            None => Some(picture),
        }
    }

    /// The same part of a tile's normal image, and of its emissive one.
    pub fn surface_cutouts(&self, tile: TileRef) -> [Option<Cutout>; 2] {
        let Some((tileset, art)) = self.tilesets.get(&tile.tileset).zip(self.cutout(tile)) else {
            return [None, None];
        };
        let own = tileset.tiles.get(tile.column, tile.row).map(|own| &own.surfaces);
        let part = |pick: fn(&Surfaces) -> &Option<String>| {
            let path = own.and_then(|own| pick(own).as_ref()).or(pick(&tileset.surfaces).as_ref())?;
            Cutout::whole(self.images.get(path)?, tileset.color_key).part(art.corner, art.size)
        };
        [part(|surfaces| &surfaces.normal), part(|surfaces| &surfaces.emissive)]
    }

    pub fn weight_of(&self, tile: TileRef) -> f32 {
        self.tilesets
            .get(&tile.tileset)
            .and_then(|tileset| tileset.tiles.get(tile.column, tile.row))
            .map_or(1.0, |own| own.weight.max(0.0))
    }

    /// Those that are built in, then its own.
    pub fn object_types(&self) -> impl Iterator<Item = &ObjectType> {
        ObjectType::built_in().iter().chain(&self.settings.object_types)
    }

    pub fn object_type(&self, name: &str) -> Option<&ObjectType> {
        self.object_types().find(|kind| kind.name == name)
    }

    /// The atmosphere that lights a map.
    pub fn atmosphere_of(&self, map: &Map) -> &Atmosphere {
        self.atmospheres.get(&map.settings.atmosphere).unwrap_or_else(|| Atmosphere::standard())
    }

    pub fn tileset_path(&self, id: TilesetId) -> Option<&str> {
        self.settings.tilesets.iter().find(|entry| entry.id == id).map(|entry| entry.path.as_str())
    }

    /// Calls `visit` on every mention of an image file, with the file that mentions it.
    pub fn for_each_image_path(&mut self, mut visit: impl FnMut(&str, &mut String)) {
        for entry in &self.settings.tilesets {
            let paths = self.tilesets.get_mut(&entry.id).into_iter().flat_map(Tileset::image_paths_mut);
            paths.for_each(|path| visit(&entry.path, path));
        }
        for (file, atmosphere) in &mut self.atmospheres {
            atmosphere.image_paths_mut().for_each(|path| visit(file, path));
        }
        for (file, map) in &mut self.maps {
            layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
                layer.image.iter_mut().for_each(|image| visit(file, &mut image.path));
            });
            let sheets =
                map.items.objects.values_mut().filter_map(|object| object.actor.as_mut()?.sheet.as_mut());
            sheets.for_each(|path| visit(file, path));
        }
    }
}
