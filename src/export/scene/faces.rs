//! Gathers the quads that the lit 3D view draws, each with its art and with the thing that it belongs to.

use glam::{Vec2, Vec3, Vec4};

use super::source::{LayerMeshes, SceneSource};
use super::sprite::{Stack, Stacked};
use crate::model::map::edge::EdgeKind;
use crate::model::map::layer::NestedLayer;
use crate::model::space::{CellRect, WorldPoint};
use crate::world::atmosphere::moods;
use crate::world::edge::cache::EdgeCache;
use crate::world::geometry::quad::Quad;
use crate::world::geometry::sprites;

/// A painted copy of a body, or a structure.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Thing<'a> {
    pub name: &'a str,
    pub cells: CellRect,
}

/// A quad with all that is painted on it. Its points are in pixels.
#[derive(Clone)]
pub struct Face<'a> {
    pub quad: Quad,
    pub stack: Stack,
    pub thing: Option<Thing<'a>>,
    /// Whether the face is part of the roof of an indoor zone.
    pub is_roof: bool,
}

impl Face<'_> {
    /// A quad with the tint, the opacity and the offset of its layer.
    pub fn new(quad: &Quad, layer: Option<&NestedLayer>) -> Self {
        let (mut color, offset) =
            layer.map_or((Vec4::ONE, Vec2::ZERO), |nested| (nested.color, nested.offset));
        color.w *= f32::from(quad.opacity) / f32::from(u16::MAX);
        let shift = Vec3::new(offset.x, 0.0, offset.y);
        let mut quad = Quad {
            flat_corner: quad.flat_corner + offset,
            corner: quad.corner + shift,
            pivot: quad.pivot + shift,
            ..*quad
        };
        quad.flags.casts_no_shadow |= layer.is_some_and(|nested| nested.casts_no_shadow);
        Self { stack: vec![Stacked::new(quad.picture, color)], quad, thing: None, is_roof: false }
    }

    /// The side that the art shows on, which is up for what lies and south for a card or a wall.
    pub fn normal(&self) -> Vec3 {
        let Quad { across, down, flat_across, flags, .. } = self.quad;
        let normal = down.cross(across).normalize_or(Vec3::Y);
        let facing = match () {
            () if normal.y.abs() >= 0.3 => normal.y,
            () if flags.face[0] || normal.z.abs() < 0.5 => 1.0_f32.copysign(flat_across.x + 0.0),
            () => normal.z,
        };
        normal * facing.signum()
    }
}

/// The quads of a layer's image, over the whole map.
pub fn of_image(source: &mut SceneSource, layer: &LayerMeshes) -> Vec<Quad> {
    let area = source.query.map.settings.area().moved(-layer.nested.offset);
    let image = layer.nested.layer.image.as_ref();
    image
        .and_then(|image| sprites::image(&source.query, &mut source.cache.registry, image, area, layer.index))
        .unwrap_or_default()
}

/// The faces of the map's layers, of the sides of its ground and of a diorama's base, in drawing order.
pub fn gather<'a>(source: &mut SceneSource<'a>, layers: &[LayerMeshes<'a>]) -> Vec<Face<'a>> {
    let map = source.query.map;
    let roofs = moods::roof_layers(map);
    let mut faces = Vec::new();
    for layer in layers {
        let image = of_image(source, layer);
        let lying = image.iter().chain(layer.meshes.iter().flat_map(|mesh| &mesh.plain.quads));
        let is_roof = roofs.contains(&layer.nested.layer.id);
        faces.extend(lying.map(|quad| Face { is_roof, ..Face::new(quad, Some(&layer.nested)) }));
    }
    let style = source.query.layers().len() as u16;
    let mut chunks = Vec::from_iter(map.ground.chunks_in(map.settings.cells()).map(|(position, _)| position));
    chunks.sort();
    let mut batches =
        Vec::from_iter(chunks.into_iter().map(|position| source.cache.sides(&source.query, position, style)));
    if map.settings.edge.kind == EdgeKind::Diorama {
        let (query, cache) = (&source.query, &mut source.cache);
        batches.push(EdgeCache::sync(&mut cache.edge, query, &mut cache.registry, None).diorama(
            query,
            &mut cache.registry,
            style,
        ));
    }
    faces.extend(batches.iter().flat_map(|batch| &batch.quads).map(|quad| Face::new(quad, None)));
    for layer in layers {
        add_standing(source, layer, roofs.contains(&layer.nested.layer.id), &mut faces);
    }
    faces
}

fn add_standing<'a>(
    source: &SceneSource<'a>,
    layer: &LayerMeshes<'a>,
    is_roof: bool,
    faces: &mut Vec<Face<'a>>,
) {
    let (query, own) = (&source.query, layer.nested.layer);
    let grid = query.map.settings.grid_of(own);
    let (mut thing, mut casts_no_shadow, mut last_cell) = (None, false, None);
    for quad in layer.meshes.iter().flat_map(|mesh| &mesh.upright.quads) {
        // A quad belongs to what a click on it picks. Over an empty cell, it goes on with the quad before it.
        let at = WorldPoint::from(quad.flat_corner + (quad.flat_across + quad.flat_down) / 2.0).cell(grid);
        let cell = query.map.cells(own.id).get(at);
        if cell.tile().is_some() && last_cell.replace(at) != Some(at) {
            let standing = query.standing(own, at, cell);
            casts_no_shadow = standing.is_some_and(|standing| query.casts_no_shadow(cell, &standing));
            thing = standing.and_then(|standing| {
                let name = standing
                    .structure
                    .map(|structure| &structure.name)
                    .or(standing.body.map(|(_, body)| &body.name))?;
                Some(Thing { name, cells: standing.cells })
            });
        }
        let mut face = Face { thing, is_roof, ..Face::new(quad, Some(&layer.nested)) };
        face.quad.flags.casts_no_shadow |= casts_no_shadow;
        faces.push(face);
    }
}
