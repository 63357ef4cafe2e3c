//! A project: maps, and the tilesets, atmospheres and images that they share.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::art::character::CharacterSheet;
use super::art::image::{Cutout, Image};
use super::art::relief;
use super::art::tileset::Body;
use super::art::tileset::{Surfaces, Tileset};
use super::atmosphere::Atmosphere;
use super::defaults::is_default;
use super::items::light::Light;
use super::items::object_type::ObjectType;
use super::lighting::preset;
use super::map::Map;
use super::map::cell::{TileRef, TilesetId};
use super::map::layer;
use super::map::place::MapPlace;
use super::mesh::asset::Model;
use super::property::SharedEnum;
use super::rules::{RuleMap, RuleSet};
use super::source::ProjectSources;
use super::unknown::Unknown;

/// All the loaded content of one project. Paths start at the project's folder and use forward slashes.
#[derive(Clone, Debug, Default)]
pub struct Project {
    pub settings: ProjectSettings,
    /// The loaded maps by path, including prefabs and saved stamps.
    pub maps: BTreeMap<String, Map>,
    /// The tilesets by id. A listed tileset that could not be read is absent.
    pub tilesets: BTreeMap<TilesetId, Tileset>,
    pub atmospheres: BTreeMap<String, Atmosphere>,
    /// The images by path. An image that could not be read is absent.
    pub images: BTreeMap<String, Arc<Image>>,
    /// The 3D models by path. A model that could not be read is absent.
    pub models: BTreeMap<String, Arc<Model>>,
}

/// These project settings are the content of `lamplight.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ProjectSettings {
    /// The project is shown under this name in the editor.
    pub name: String,
    /// Every map of the project can use these tilesets.
    pub tilesets: Vec<TilesetEntry>,
    /// The project's maps can have these types of object, besides the types that are built in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub object_types: Vec<ObjectType>,
    /// Properties of any map, object or tile can take their options from these enums.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enums: Vec<SharedEnum>,
    /// Lights of any map, tile or body can follow these presets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub light_presets: Vec<Light>,
    /// These character sheets have a layout of their own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<CharacterSheet>,
    /// Layers of any map can be painted by these rule sets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rule_sets: Vec<RuleSet>,
    /// Automapping runs these rule maps, in this order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub automapping: Vec<RuleMap>,
    /// These places put maps side by side in worlds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<MapPlace>,
    /// These records link the project to the files that it was imported from.
    #[serde(skip_serializing_if = "is_default")]
    pub sources: ProjectSources,
    /// The Export Again command repeats these exports.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exports: Vec<super::export::ExportTarget>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// This entry gives a tileset its number in the project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TilesetEntry {
    /// Cells refer to the tileset by this number.
    #[schemars(range(min = 1))]
    pub id: TilesetId,
    /// The tileset is saved in this file.
    pub path: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

impl ProjectSettings {
    pub fn place_of(&self, map: &str) -> Option<&MapPlace> {
        self.places.iter().find(|place| place.map == map)
    }

    /// The places of the maps that touch a map.
    pub fn places_round(&self, map: &str) -> impl Iterator<Item = &MapPlace> {
        self.place_of(map).into_iter().flat_map(|own| self.places.iter().filter(|other| own.touches(other)))
    }
}

impl Project {
    /// The loaded tilesets, in the order that they were added.
    pub fn listed_tilesets(&self) -> impl Iterator<Item = (TilesetId, &Tileset)> {
        self.settings.tilesets.iter().filter_map(|entry| Some((entry.id, self.tilesets.get(&entry.id)?)))
    }

    /// A tile's picture, or `None` if the tileset or the image is missing or the tile lies outside the image.
    pub fn cutout(&self, tile: TileRef) -> Option<Cutout> {
        let tileset = self.tilesets.get(&tile.tileset)?;
        let whole = |path: &String| Some(Cutout::whole(self.images.get(path)?, tileset.color_key));
        if let Some(sheet) = &tileset.image {
            return whole(sheet)?
                .part(tileset.corner_of(tile.column, tile.row), [tileset.tile_width, tileset.tile_height]);
        }
        let settings = tileset.tiles.get(tile.column, tile.row)?;
        let picture = whole(settings.image.as_ref()?)?;
        match settings.crop {
            Some([x, y, width, height]) => picture.part([x, y], [width, height]),
            None => Some(picture),
        }
    }

    /// A tile's rectangle of one of its surface images.
    fn surface_cutout(&self, tile: TileRef, pick: fn(&Surfaces) -> &Option<String>) -> Option<Cutout> {
        let (tileset, art) = self.tilesets.get(&tile.tileset).zip(self.cutout(tile))?;
        let own = tileset.tiles.get(tile.column, tile.row).and_then(|own| pick(&own.surfaces).as_ref());
        let path = own.or(pick(&tileset.surfaces).as_ref())?;
        Cutout::whole(self.images.get(path)?, tileset.color_key).part(art.corner, art.size)
    }

    /// A tile's rectangle of its normal image and of its emissive image, in that order.
    pub fn surface_cutouts(&self, tile: TileRef) -> [Option<Cutout>; 2] {
        [
            self.surface_cutout(tile, |surfaces| &surfaces.normal),
            self.surface_cutout(tile, |surfaces| &surfaces.emissive),
        ]
    }

    /// A tile's [relief picture](relief::picture), if it has relief.
    pub fn relief_picture(&self, tile: TileRef) -> Option<Cutout> {
        let tileset = self.tilesets.get(&tile.tileset)?;
        let own = tileset.tiles.get(tile.column, tile.row).map(|own| own.surfaces.relief);
        let depth = own.into_iter().chain([tileset.surfaces.relief]).find(|depth| *depth > 0.0)?;
        Some(relief::picture(
            &self.cutout(tile)?,
            self.surface_cutout(tile, |surfaces| &surfaces.height).as_ref(),
            depth,
        ))
    }

    /// The size of a body's art in pixels.
    pub fn body_size(&self, tileset: TilesetId, body: &Body) -> [u32; 2] {
        let tile = self.cutout(TileRef::new(tileset, body.column, body.row)).map(|art| art.size);
        let usual = || self.tilesets.get(&tileset).map(|tileset| [tileset.tile_width, tileset.tile_height]);
        let [width, height] = tile.or_else(usual).unwrap_or_default();
        [width * u32::from(body.width), height * u32::from(body.height)]
    }

    pub fn weight_of(&self, tile: TileRef) -> f32 {
        self.tilesets
            .get(&tile.tileset)
            .and_then(|tileset| tileset.tiles.get(tile.column, tile.row))
            .map_or(1.0, |settings| settings.weight.max(0.0))
    }

    /// The built-in object types, and then the project's own.
    pub fn object_types(&self) -> impl Iterator<Item = &ObjectType> {
        ObjectType::built_in().iter().chain(&self.settings.object_types)
    }

    pub fn object_type(&self, name: &str) -> Option<&ObjectType> {
        self.object_types().find(|kind| kind.name == name)
    }

    /// The layout of a character's sheet. Without a sheet, it is that of the built-in walker.
    pub fn character_sheet(&self, image: Option<&str>) -> &CharacterSheet {
        let own = self.settings.characters.iter().find(|sheet| Some(sheet.image.as_str()) == image);
        own.unwrap_or_else(|| CharacterSheet::standard())
    }

    pub fn light_preset(&self, name: &str) -> Option<&Light> {
        self.settings.light_presets.iter().find(|preset| preset.name == name)
    }

    /// The presets that a light on a map can be linked to: the project's, and then those of the atmosphere and the built-in
    /// ones, which join the project when they are first used.
    pub fn offered_light_presets<'a>(&'a self, map: &Map) -> Vec<&'a Light> {
        let mut names = std::collections::BTreeSet::new();
        let all = self
            .settings
            .light_presets
            .iter()
            .chain(&self.atmosphere_of(map).light_presets)
            .chain(preset::built_in());
        all.filter(|preset| names.insert(&preset.name)).collect()
    }

    /// The names of a map's light groups: those that it lists, and then those that only its lights or the tilesets' name.
    pub fn light_groups<'a>(&'a self, map: &'a Map) -> Vec<&'a str> {
        let lights = map.items.lights.values().chain(self.tilesets.values().flat_map(Tileset::lights));
        let of_volumes = map.items.volumes.values().map(|volume| volume.group.as_str());
        let named =
            std::collections::BTreeSet::from_iter(lights.map(|light| light.group.as_str()).chain(of_volumes));
        let unlisted =
            named.into_iter().filter(|name| !name.is_empty() && map.settings.light_group(name).is_none());
        map.settings.light_groups.iter().map(|group| group.name.as_str()).chain(unlisted).collect()
    }

    /// The atmosphere that lights a map.
    pub fn atmosphere_of(&self, map: &Map) -> &Atmosphere {
        self.atmospheres.get(&map.settings.atmosphere).unwrap_or_else(|| Atmosphere::standard())
    }

    pub fn tileset_path(&self, id: TilesetId) -> Option<&str> {
        self.settings.tilesets.iter().find(|entry| entry.id == id).map(|entry| entry.path.as_str())
    }

    /// The name and the bytes of each file of the image or the model that has a name.
    pub fn asset_files(&self, name: &str) -> Vec<(String, &[u8])> {
        let of_model = self.models.get(name).into_iter().flat_map(|model| model.files(name));
        let image = self.images.get(name).map(|image| (name.to_owned(), image.file.as_slice()));
        of_model.filter_map(|(name, bytes)| Some((name, bytes?))).chain(image).collect()
    }

    /// A number that changes when the image or the model that has a name is replaced.
    pub fn asset_address(&self, name: &str) -> Option<usize> {
        let of_model = || self.models.get(name).map(|model| Arc::as_ptr(model).addr());
        self.images.get(name).map(|image| Arc::as_ptr(image).addr()).or_else(of_model)
    }

    /// Calls `visit` for every reference to a model, with the referring map's path and the model's path.
    pub fn for_each_model_path(&mut self, mut visit: impl FnMut(&str, &mut String)) {
        for (file, map) in &mut self.maps {
            map.model_paths_mut().for_each(|name| visit(file, name));
        }
    }

    /// Calls `visit` for every reference to an image, with the referring file's path and the image's path.
    pub fn for_each_image_path(&mut self, mut visit: impl FnMut(&str, &mut String)) {
        for entry in &self.settings.tilesets {
            let paths = self.tilesets.get_mut(&entry.id).into_iter().flat_map(Tileset::image_paths_mut);
            paths.for_each(|path| visit(&entry.path, path));
        }
        self.settings.characters.iter_mut().for_each(|sheet| visit("a character sheet", &mut sheet.image));
        fn pattern(light: &mut Light) -> Option<&mut String> {
            light.pattern.as_mut()?.image.as_mut()
        }
        self.settings
            .light_presets
            .iter_mut()
            .filter_map(pattern)
            .for_each(|path| visit("a light preset", path));
        for (file, atmosphere) in &mut self.atmospheres {
            atmosphere.image_paths_mut().for_each(|path| visit(file, path));
        }
        for (file, map) in &mut self.maps {
            layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
                layer.image.iter_mut().for_each(|image| visit(file, &mut image.path));
            });
            map.settings.edge.height_image.iter_mut().for_each(|path| visit(file, path));
            let sheets =
                map.items.objects.values_mut().filter_map(|object| object.actor.as_mut()?.sheet.as_mut());
            sheets
                .chain(map.items.lights.values_mut().filter_map(pattern))
                .for_each(|path| visit(file, path));
        }
    }
}
