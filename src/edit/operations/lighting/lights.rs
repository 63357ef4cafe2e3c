//! Operations on lights, whether they are placed on the map, carried by art or kept as presets.

use std::path::Path;

use glam::Vec2;

use crate::edit::error::{EditError, EditResult};
use crate::edit::history::transaction::Transaction;
use crate::edit::operations::{items, maps, tilesets};
use crate::format::storage::file::FileContents;
use crate::model::id::Id;
use crate::model::items::item::Item;
use crate::model::items::light::Light;
use crate::model::map::Map;
use crate::model::project::Project;
use crate::model::space::WorldPoint;
use crate::world::art::picture::MAX_PICTURE_SIDE;
use crate::world::lighting::tile_lights::{LightOwner, TileLightId};

/// The lights that an edit applies to.
#[derive(Clone, Debug, PartialEq)]
pub enum LightTarget {
    Placed(Vec<Id>),
    /// Every painted copy of these tiles and bodies.
    Owners(Vec<LightOwner>),
    /// The project's preset that has this name.
    Preset(String),
}

impl LightTarget {
    /// The tiles and bodies that some painted lights come from, each once. The last light's comes last.
    pub fn owners_of(lights: &[TileLightId]) -> Self {
        let mut seen = std::collections::BTreeSet::new();
        let mut owners =
            Vec::from_iter(lights.iter().rev().map(|light| light.owner).filter(|owner| seen.insert(*owner)));
        owners.reverse();
        Self::Owners(owners)
    }

    /// The light that a form shows for all of them.
    pub fn last<'a>(&self, project: &'a Project, map: &'a Map) -> Option<&'a Light> {
        match self {
            Self::Placed(ids) => map.items.lights.get(ids.last()?),
            Self::Owners(owners) => owners.last()?.light(project),
            Self::Preset(name) => project.light_preset(name),
        }
    }
}

pub fn update(
    transaction: &mut Transaction,
    target: &LightTarget,
    mut change: impl FnMut(&mut Light),
) -> EditResult {
    match target {
        LightTarget::Placed(ids) => items::update(transaction, ids, change),
        LightTarget::Owners(owners) => owners.iter().try_for_each(|owner| {
            update_owner(transaction, *owner, |light| light.iter_mut().for_each(&mut change))
        }),
        LightTarget::Preset(name) => maps::update_project(transaction, |project| {
            project.light_presets.iter_mut().filter(|preset| preset.name == *name).for_each(change)
        }),
    }
}

/// Changes, adds or removes the light of a tile or a body.
pub fn update_owner(
    transaction: &mut Transaction,
    owner: LightOwner,
    change: impl FnOnce(&mut Option<Light>),
) -> EditResult {
    match owner {
        LightOwner::Tile(at) => tilesets::update(transaction, at.tileset, |tileset| {
            tileset.tiles.update(at.column, at.row, |tile| change(&mut tile.light))
        }),
        LightOwner::Body(id, index) => transaction.write_tileset(id, |tileset| {
            change(&mut tileset.bodies.get_mut(index).ok_or(EditError::NotFound("body"))?.light);
            Ok(())
        }),
    }
}

/// Makes placed lights that stand in for some painted copies of a light, so that those copies can differ from the rest.
pub fn detach(transaction: &mut Transaction, lights: &[TileLightId]) -> EditResult<Vec<Id>> {
    let query = transaction.query();
    let placed = lights.iter().map(|id| {
        let light = query.tile_light(*id).ok_or(EditError::NotFound(Light::NOUN))?;
        let name = name_of(transaction.project(), id.owner);
        Ok(Light {
            name,
            replaces: Some([light.x, light.y]),
            direction: light.direction.rem_euclid(360.0),
            ..light
        })
    });
    let placed = placed.collect::<EditResult<_>>()?;
    items::add_all(transaction, placed)
}

/// What to call the light of a tile or a body.
pub fn name_of(project: &Project, owner: LightOwner) -> String {
    let own = owner.light(project).map(|light| light.name.as_str()).unwrap_or_default();
    let (tileset, body, place) = match owner {
        LightOwner::Tile(at) => {
            let tileset = project.tilesets.get(&at.tileset);
            (
                tileset,
                tileset.and_then(|own| Some(own.body_at(at.column, at.row)?.1)),
                Some((at.column, at.row)),
            )
        }
        LightOwner::Body(id, index) => {
            let tileset = project.tilesets.get(&id);
            (tileset, tileset.and_then(|own| own.bodies.get(index)), None)
        }
    };
    let named = [own, body.map_or("", |body| &body.name)].into_iter().find(|name| !name.is_empty());
    named.map_or_else(
        || {
            let (column, row) = place.or(body.map(|body| (body.column, body.row))).unwrap_or_default();
            format!("{} {column}, {row}", tileset.map_or("Tile", |own| &own.name))
        },
        Into::into,
    )
}

/// The whole pixels along a line, `spacing` apart from its start.
pub fn points_along([from, to]: [WorldPoint; 2], spacing: f32) -> impl Iterator<Item = Vec2> {
    /// One line places no more lights than this.
    const MOST: f32 = 1000.0;
    let spacing = spacing.max(1.0);
    let count = (((to - from).length() + 0.5) / spacing).min(MOST - 1.0) as u32 + 1;
    (0..count)
        .map(move |step| (from.to_vec2() + (to - from).normalize_or_zero() * spacing * step as f32).round())
}

/// Imports an image file as the pattern of some lights.
pub fn import_pattern(transaction: &mut Transaction, target: &LightTarget, path: &Path) -> EditResult {
    let image = FileContents::read(path)?.into_image()?;
    let [width, height] = image.size();
    if width.max(height) > MAX_PICTURE_SIDE {
        let message = format!(
            "{} is {width}x{height} px. A pattern's side is at most {MAX_PICTURE_SIDE} px",
            path.display()
        );
        return Err(EditError::refused(message));
    }
    let name = transaction.add_image(path, image);
    update(transaction, target, |light| light.pattern.get_or_insert_default().image = Some(name.clone()))
}
