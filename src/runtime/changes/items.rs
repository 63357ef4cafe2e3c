//! Placing and removing a level's objects, characters and lights, and setting off particles and animations.

use super::edit::Edit;
use crate::model::atmosphere::particle::MAX_PER_ZONE;
use crate::model::id::Id;
use crate::model::items::collection::{ItemKind, MapItem};
use crate::model::items::item::Placed;
use crate::model::items::light;
use crate::model::items::object::{self, NPC, Object, ObjectSprite};
use crate::model::lighting::carrier::Carrier;
use crate::model::map::Map;
use crate::model::map::layer::NO_LAYER;
use crate::model::mesh::asset;
use crate::model::mesh::look::ModelLook;
use crate::model::space::{WorldPoint, WorldRect};
use crate::runtime::error::Error;
use crate::runtime::level::Level;
use crate::runtime::sprites::additions::Light;
use crate::world::frame_items::Burst;
use crate::world::query::map_query::MapQuery;
use crate::world::simulation::walk::Walk;

/// An object for [`Level::place_object`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NewObject<'a> {
    /// The object's name.
    pub name: &'a str,
    /// The object's type, whose fields become its properties.
    pub kind: &'a str,
    /// The position in world pixels: of the point, a sprite's bottom left, or a rectangle's top left.
    pub position: [f32; 2],
    /// The width and the height of a rectangle, or of a sprite that is not its tile's size.
    pub size: Option<[f32; 2]>,
    /// The tile that the object shows: its tileset's name, and its column and row in that.
    pub sprite: Option<(&'a str, [u16; 2])>,
}

impl<'a> NewObject<'a> {
    /// A point that has a name.
    pub fn new(name: &'a str, position: [f32; 2]) -> Self {
        Self { name, kind: "", position, size: None, sprite: None }
    }
}

/// A lamp of the map: one that was placed, or one that a painted tile carries.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// The lamp's id. A tile's lamp has none until it has been dimmed.
    pub id: Option<u64>,
    /// The lamp's name, or else that of its preset.
    pub name: String,
    /// The name of the lamp's light group, if it is in one.
    pub group: String,
    /// The lamp's place and its own settings, before its schedule and its group.
    pub light: Light,
}

fn finite(numbers: &[f32]) -> Result<(), Error> {
    /// No map reaches this many pixels from its origin.
    const FARTHEST: f32 = 1e9;
    numbers.iter().all(|number| number.abs() < FARTHEST).then_some(()).ok_or_else(|| {
        Error::refused("a position, a size or an intensity is not a finite number, or is far too large")
    })
}

impl Level {
    /// An id that the map has for no item of any kind.
    pub(super) fn new_id(&mut self) -> Id {
        loop {
            self.last_id += 1;
            if ItemKind::ALL.iter().all(|kind| !self.map().items.contains(*kind, Id(self.last_id))) {
                return Id(self.last_id);
            }
        }
    }

    fn place<T: MapItem>(&mut self, mut item: T) -> Result<u64, Error> {
        let id = self.new_id();
        item.set_identity(id, i64::MAX);
        self.edit(vec![Edit::put(item)]).map(|()| id.0)
    }

    fn item<T: MapItem>(&self, id: u64) -> Result<T, Error> {
        T::all(&self.map().items)
            .get(&Id(id))
            .cloned()
            .ok_or_else(|| Error::refused(format!("the map has no {} with the id {id}", T::NOUN)))
    }

    /// Places an object, and returns its id. It is on no layer of the map.
    pub fn place_object(
        &mut self,
        NewObject { name, kind, position: [x, y], size, sprite }: NewObject,
    ) -> Result<u64, Error> {
        let sprite = sprite
            .map(|tile| self.tile_named(tile))
            .transpose()?
            .map(|tile| ObjectSprite { tile, ..ObjectSprite::default() });
        let shape =
            if size.is_some() || sprite.is_some() { object::Shape::Rectangle } else { object::Shape::Point };
        let size = size.unwrap_or_default();
        finite(&[x, y, size[0], size[1]])?;
        self.place(Object {
            layer: NO_LAYER,
            name: name.into(),
            kind: kind.into(),
            x,
            y,
            shape,
            size,
            sprite,
            ..Object::default()
        })
    }

    /// Places an NPC with its feet at a point, and returns its id. `sheet` is the path of a character sheet or of a
    /// 3D model in the project. With `None`, the NPC is the built-in walker.
    pub fn place_character(
        &mut self,
        name: &str,
        sheet: Option<&str>,
        [x, y]: [f32; 2],
    ) -> Result<u64, Error> {
        finite(&[x, y])?;
        let fitted = |path: &str| {
            Ok::<_, Error>(ModelLook::fitted(path, &self.loaded.load_model(path).map_err(Error::new)?.mesh))
        };
        let model = sheet.filter(|path| asset::is_model_file(path)).map(fitted).transpose()?;
        let sheet = sheet.filter(|_| model.is_none());
        if let Some(path) = sheet.filter(|path| !self.loaded.project.images.contains_key(*path)) {
            let file =
                self.loaded.storage.read(path).and_then(|file| file.into_image()).map_err(Error::new)?;
            self.loaded.project.images.insert(path.into(), file.into());
        }
        let actor = Some(object::Actor { sheet: sheet.map(Into::into), model, ..Default::default() });
        self.place(Object {
            layer: NO_LAYER,
            name: name.into(),
            kind: NPC.into(),
            x,
            y,
            actor,
            ..Object::default()
        })
    }

    /// Moves an object to a position. An NPC starts afresh there.
    pub fn move_object(&mut self, id: u64, [x, y]: [f32; 2]) -> Result<(), Error> {
        finite(&[x, y])?;
        self.edit(vec![Edit::put(Object { x, y, ..self.item(id)? })])
    }

    /// Removes an object or an NPC, whoever placed it. The lights that it carries go with it.
    pub fn remove_object(&mut self, id: u64) -> Result<(), Error> {
        self.item::<Object>(id)?;
        let is_carried = |carrier: &Option<Carrier>| carrier.as_ref().is_some_and(|own| own.object == Id(id));
        let items = &self.map().items;
        let lights =
            items.lights.values().filter(|own| is_carried(&own.carrier)).map(|own| (ItemKind::Light, own.id));
        let zones =
            items.zones.values().filter(|own| is_carried(&own.carrier)).map(|own| (ItemKind::Zone, own.id));
        let all = lights.chain(zones).chain([(ItemKind::Object, Id(id))]);
        self.edit(all.map(|(kind, id)| Edit::Item(kind, id, None)).collect())
    }

    /// Places a light that stays until it is removed, and returns its id.
    pub fn place_light(&mut self, light: Light) -> Result<u64, Error> {
        finite(&light.position)?;
        self.place(light.inner().ok_or_else(|| Error::refused("a light has a number that is not finite"))?)
    }

    /// Removes a placed light, whoever placed it, or one that the player has brought from another map.
    /// Removing a tile's dimmed lamp brings back the tile's own.
    pub fn remove_light(&mut self, id: u64) -> Result<(), Error> {
        let brought = self
            .walk
            .as_mut()
            .map(|walk| &mut walk.player.instance.lights)
            .filter(|lights| lights.iter().any(|own| own.id.0 == id));
        let Some(lights) =
            brought.filter(|_| !self.loaded.project.maps[&self.map].items.lights.contains_key(&Id(id)))
        else {
            self.item::<light::Light>(id)?;
            return self.edit(vec![Edit::Item(ItemKind::Light, Id(id), None)]);
        };
        // The player has brought the light from another map, which must not hand it out again.
        let (gone, kept): (Vec<_>, Vec<_>) = lights.iter().cloned().partition(|own| own.id.0 == id);
        *lights = kept.into();
        let is_source = |map: &Map| {
            map.items
                .lights
                .get(&Id(id))
                .is_some_and(|own| own.carrier.is_some() && own.position() == gone[0].position())
        };
        for (name, map) in self.loaded.project.maps.iter_mut().filter(|(_, map)| is_source(map)) {
            self.journals
                .entry(name.clone())
                .or_default()
                .apply(map, Edit::Item(ItemKind::Light, Id(id), None));
        }
        Ok(())
    }

    /// Gives a placed light to a character or an object to carry, which then casts no shadow from it.
    pub fn attach_light(&mut self, id: u64, carrier: u64) -> Result<(), Error> {
        // A carrier of 0 is whoever the player is, in any map.
        let is_player = self.actors().iter().any(|actor| actor.id == carrier && actor.is_player);
        let object = if is_player { Id(0) } else { self.item::<Object>(carrier)?.id };
        self.edit(vec![Edit::put(light::Light {
            carrier: Some(Carrier { object, ..Carrier::default() }),
            ..self.item(id)?
        })])
    }

    /// The lamps that stand within `distance` pixels of a point, nearest first. Lamps that are carried are left out.
    pub fn lamps_near(&self, point: [f32; 2], distance: f32) -> Vec<Lamp> {
        let mut near = self.lights_near(point, distance);
        let apart = |light: &light::Light| light.position().to_vec2().distance(point.into());
        near.sort_by(|a, b| apart(&a.1).total_cmp(&apart(&b.1)));
        let lamp = |(id, own): (Option<Id>, light::Light)| Lamp {
            id: id.map(|id| id.0),
            light: Light {
                height: own.height,
                color: own.tint().into(),
                intensity: own.intensity,
                shadows: own.shadows,
                ..Light::new([own.x, own.y], own.radius)
            },
            name: crate::model::items::item::Item::label(&own).into(),
            group: own.group,
        };
        near.into_iter().map(lamp).collect()
    }

    fn lights_near(&self, [x, y]: [f32; 2], distance: f32) -> Vec<(Option<Id>, light::Light)> {
        /// A tile's light is at most this many pixels from the tile.
        const TILE_REACH: f32 = 256.0;
        let point = WorldPoint::new(x, y);
        if finite(&[x, y]).is_err() || distance.is_nan() {
            return Vec::new();
        }
        let area = WorldRect::around(point, distance + TILE_REACH).intersection(self.map().settings.area());
        let of_tiles = MapQuery::new(&self.loaded.project, self.map())
            .tile_lights_in(area)
            .into_iter()
            .map(|(_, light)| (None, light));
        let is_near =
            |light: &light::Light| light.carrier.is_none() && (light.position() - point).length() <= distance;
        let placed = self
            .map()
            .items
            .lights
            .values()
            .filter(|light| is_near(light))
            .map(|light| (Some(light.id), light.clone()));
        placed.chain(of_tiles.filter(|(_, light)| is_near(light))).collect()
    }

    /// Sets the intensity of one lamp, and returns its id. At 0 the lamp is out, and its glass is dark.
    pub fn dim_lamp(&mut self, lamp: &Lamp, intensity: f32) -> Result<u64, Error> {
        finite(&[intensity])?;
        let (position, intensity) = (lamp.light.position, intensity.max(0.0));
        let mut there = self
            .lights_near(position, 0.0)
            .into_iter()
            .filter(|(id, own)| id.is_none() || own.replaces.is_some());
        match lamp.id.map_or_else(
            || Ok(there.next()),
            |id| self.item::<light::Light>(id).map(|own| Some((Some(own.id), own))),
        )? {
            Some((Some(id), own)) => {
                self.edit(vec![Edit::put(light::Light { intensity, ..own })]).map(|()| id.0)
            }
            Some((None, own)) => self.place(light::Light { intensity, replaces: Some(position), ..own }),
            None => Err(Error::refused("the lamp is no longer on the map")),
        }
    }

    /// Sets off `count` particles of one of the atmosphere's types at a point, all at once. A burst has at most 10,000.
    pub fn fire_emitter(&mut self, particle: &str, position: [f32; 2], count: u32) -> Result<(), Error> {
        finite(&position)?;
        if count > MAX_PER_ZONE {
            return Err(Error::refused(format!("a burst has at most {MAX_PER_ZONE} particles")));
        }
        let atmosphere = self.loaded.project.atmosphere_of(&self.loaded.project.maps[&self.map]);
        let kind = atmosphere.particle(particle).ok_or_else(|| {
            Error::refused(format!("the map's atmosphere has no particle type named \"{particle}\""))
        })?;
        let since = self.moment.seconds;
        self.bursts.retain(|burst| {
            atmosphere
                .particle(&burst.particle)
                .is_some_and(|own| since - burst.since < own.birth.life[0].max(own.birth.life[1]).into())
        });

        self.bursts.extend((count > 0).then(|| Burst {
            particle: kind.name.clone(),
            position,
            count,
            since,
        }));
        Ok(())
    }

    /// Makes a character play one of its sheet's animations, or its model's clips, from the first frame, and repeat it whenever it stands still.
    /// An empty name brings back the usual one.
    pub fn play_animation(&mut self, actor: u64, name: &str) -> Result<(), Error> {
        let project = &self.loaded.project;
        let walk = self
            .walk
            .get_or_insert_with(|| Walk::begin(&MapQuery::new(project, &project.maps[&self.map]), None));
        let character = &mut walk
            .walker_mut(Id(actor))
            .ok_or_else(|| Error::refused(format!("the map has no character with the id {actor}")))?
            .instance;
        let (noun, is_known) = match &character.model {
            Some(look) => (
                "model",
                project.models.get(&look.file).is_some_and(|model| model.mesh.rig.clip_named(name).is_some()),
            ),
            None => (
                "sheet",
                project
                    .character_sheet(character.sheet.as_deref())
                    .animations
                    .iter()
                    .any(|own| own.name == name),
            ),
        };
        if !name.is_empty() && !is_known {
            return Err(Error::refused(format!("the character's {noun} has no animation named \"{name}\"")));
        }
        (character.animation, character.animation_start) = (name.into(), self.moment.seconds);
        Ok(())
    }
}
