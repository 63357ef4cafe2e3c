//! A map's objects and props, each with its properties and with what it shows.

use crate::model::items::item::Placed;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};
use serde_json::{Map, Value, json};

use super::faces::Face;
use super::mesh::{Mesh, MeshBuilder};
use super::source::SceneSource;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::items::item::{Item, in_order};
use crate::model::items::object::{Object, Shape};
use crate::model::map::layer::NestedLayer;
use crate::model::mesh::asset::Model;
use crate::model::mesh::look::ModelLook;
use crate::model::mesh::placement::Placement;
use crate::model::project::Project;
use crate::model::property::Property;
use crate::world::geometry::chunk_mesh::MeshVariant;
use crate::world::geometry::quad::Quad;
use crate::world::geometry::sprites;
use crate::world::simulation::actor::ActorInstance;

/// A copy of a model.
pub struct ModelCopy<'a> {
    pub model: &'a Arc<Model>,
    pub look: &'a ModelLook,
    /// The transform in metres: from the model to its object, or for a prop, to the map.
    pub transform: Affine3A,
}

impl<'a> ModelCopy<'a> {
    fn new(placement: Placement<'a>, look: &'a ModelLook, unit: f32) -> Self {
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(placement.scale * unit),
            placement.rotation,
            placement.position * unit,
        );
        Self { model: placement.model, look, transform }
    }

    /// The clip that the copy plays.
    pub fn clip(&self) -> Option<usize> {
        self.model.mesh.rig.clip_named(&self.look.clip)
    }
}

pub struct SceneObject<'a> {
    pub object: &'a Object,
    pub layer: Option<NestedLayer<'a>>,
    /// The object's own position, on the ground, in metres.
    pub position: Vec3,
    /// The sprite or the character, relative to the position.
    pub mesh: Option<Mesh>,
    pub model: Option<ModelCopy<'a>>,
}

/// Properties by their names. A later one replaces an earlier one.
pub fn by_name<'a>(properties: impl IntoIterator<Item = &'a Property>) -> Map<String, Value> {
    properties.into_iter().map(|property| (property.name.clone(), property.value.clone())).collect()
}

/// An object's properties, over the defaults of its type.
pub fn properties_of(project: &Project, object: &Object) -> Map<String, Value> {
    let kinds = project.settings.object_types.iter().filter(|kind| kind.name == object.kind);
    by_name(kinds.flat_map(|kind| &kind.fields).chain(&object.properties))
}

/// The name of an object's node.
pub fn name_of(object: &Object) -> &str {
    Some(object.label()).filter(|label| !label.is_empty()).unwrap_or("Object")
}

/// What an object is, beyond its properties. `unit` multiplies its pixels, and its outline is relative to its position.
pub fn description(object: &Object, layer: Option<&NestedLayer>, unit: f32) -> Value {
    let mut description = json!({"id": object.id, "name": object.name, "type": object.kind, "layer": layer.map_or("", |nested| &nested.layer.name), "shape": object.shape});
    if object.shape != Shape::Point {
        description["outline"] =
            object.outline().into_iter().map(|point| json!((point - object.position()) * unit)).collect();
    }
    object.text.iter().for_each(|text| description["text"] = text.words.as_str().into());
    object
        .actor
        .iter()
        .filter(|actor| !actor.dialogue.is_empty())
        .for_each(|actor| description["dialogue"] = actor.dialogue.as_str().into());
    description
}

/// The quads of an object's sprite or of its character, in 3D or in the flat view. The player's start has none.
pub fn quads_of(source: &mut SceneSource, object: &Object, in_3d: bool) -> Vec<Quad> {
    let (query, registry) = (&source.query, &mut source.cache.registry);
    let mut quads = match ActorInstance::from_object(query.map, object) {
        Some(actor) if actor.is_player || actor.model.is_some() => Vec::new(),
        Some(actor) => {
            let frame = actor.frame(query.project.character_sheet(actor.sheet.as_deref()), 0.0, 0.0);
            let shade = (in_3d && !actor.casts_no_shadow)
                .then(|| sprites::contact_shadow(query, registry, &actor, true, 0));
            shade.into_iter().chain(sprites::actor(query, registry, &actor, frame, Look::Lit, 0)).collect()
        }
        None => sprites::object(query, registry, object, MeshVariant { look: Look::Lit, in_3d }, 0),
    };
    quads.iter_mut().for_each(|quad| quad.flags.casts_no_shadow = object.casts_no_shadow);
    quads
}

pub fn gather<'a>(source: &mut SceneSource<'a>, builder: &mut MeshBuilder) -> Vec<SceneObject<'a>> {
    /// A sprite that lies flat is this far above the ground, in metres.
    const CLEARANCE: f32 = 0.03;
    let (project, map, unit) = (source.query.project, source.query.map, source.unit);
    let layers = map.settings.all_layers();
    let objects = in_order(&map.items.objects).into_iter().map(|object| {
        let layer = layers.iter().find(|nested| nested.layer.id == object.layer).copied();
        let is_shown = layer.is_none_or(|nested| nested.visible);
        let actor = ActorInstance::from_object(map, object).filter(|_| is_shown);
        let at = object.position() + layer.map_or(glam::Vec2::ZERO, |nested| nested.offset);
        let position =
            actor.as_ref().map_or_else(|| source.on_ground(at), |actor| source.point(at, actor.height));
        let quads = if is_shown { quads_of(source, object, true) } else { Vec::new() };
        let faces = Vec::from_iter(quads.iter().map(|quad| Face::new(quad, layer.as_ref())));
        let lift = CLEARANCE * f32::from(object.sprite.as_ref().is_some_and(|sprite| sprite.lies_flat));
        let mesh = Some(builder.build(source, &faces, (position - Vec3::Y * lift) / unit))
            .filter(|mesh| !mesh.parts.is_empty());
        let look = object
            .actor
            .as_ref()
            .and_then(|own| own.model.as_ref())
            .filter(|_| actor.is_some_and(|actor| !actor.is_player));
        let model = look.map(|look| {
            ModelCopy::new(
                Placement::new(project.models.get(&look.file), look, map, (Vec3::ZERO, 0.0), Quat::IDENTITY),
                look,
                unit,
            )
        });
        SceneObject { object, layer, position, mesh, model }
    });
    objects.collect()
}

/// The id, the name and the model of each prop.
pub fn props<'a>(source: &SceneSource<'a>) -> Vec<(Id, &'a str, ModelCopy<'a>)> {
    let (project, map) = (source.query.project, source.query.map);
    let props = in_order(&map.items.props).into_iter();
    props
        .map(|prop| {
            (
                prop.id,
                prop.label(),
                ModelCopy::new(Placement::of_prop(project, map, prop), &prop.model, source.unit),
            )
        })
        .collect()
}
