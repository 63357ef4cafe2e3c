//! Decides which layers are drawn, and fetches the chunk meshes of each that are in view.

use crate::world::atmosphere::moods;
use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::composer::{Composer, VisibleLayer};
use crate::model::atmosphere::Look;
use crate::model::id::Id;

use crate::model::map::layer::{self, Layer, LayerKind, NestedLayer};
use crate::model::space::{ChunkPos, WorldRect};
use crate::world::geometry::chunk_mesh::ChunkMesh;
use crate::world::geometry::sprites;
use crate::world::scene::LayerStyle;

impl<'a> Composer<'a> {
    /// Fills the scene's layer styles, and returns the layers to draw, bottom first.
    pub(super) fn visible_layers(&mut self) -> Vec<VisibleLayer<'a>> {
        let settings = &self.query.map.settings;
        let all = settings.all_layers();
        self.scene.layers = (1_u16..).zip(&all).map(|(rank, nested)| self.style_of(nested, rank)).collect();
        self.scene.layers.push(LayerStyle {
            color: Vec4::ONE,
            shift: Vec2::ZERO,
            rank: 0.0,
            ..LayerStyle::default()
        });
        let roofs = moods::roof_layers(self.query.map);
        self.scene
            .layers
            .iter_mut()
            .zip(&all)
            .for_each(|(style, nested)| style.is_roof = roofs.contains(&nested.layer.id));

        let hidden = self.hide_and_dim(&all);
        let visible: Vec<_> = (0..)
            .zip(&all)
            .filter(|(_, nested)| nested.visible && !hidden.contains(&nested.layer.id))
            .filter(|(_, nested)| !nested.layer.lit_only || self.variant.look == Look::Lit)
            .collect();

        let cells = self.area.cells(settings.tile_size()).intersection(settings.cells());
        let is_far = self.is_far();
        let in_overview = |layer: &Layer| is_far && layer.kind == LayerKind::Tiles && layer.grid.is_none();
        let mut overview: Vec<_> = visible
            .iter()
            .filter(|(_, nested)| in_overview(nested.layer))
            .map(|(_, nested)| (nested.layer.id, nested.color))
            .collect();

        let mut shown = Vec::new();
        for (index, NestedLayer { layer, .. }) in visible {
            let area = self.area.moved(-self.scene.layers[usize::from(index)].shift);
            let mut entry = VisibleLayer { layer, index, meshes: Vec::new(), quads: Vec::new() };
            match (&layer.image, layer.kind) {
                _ if in_overview(layer) && overview.is_empty() => {}
                _ if in_overview(layer) => {
                    let layers = std::mem::take(&mut overview);
                    let style = self.plain_style();
                    entry.quads = self.cache.overview.quads(
                        self.query,
                        &mut self.cache.registry,
                        &mut self.cache.upload_budget,
                        layers,
                        cells,
                        style,
                    );
                }
                (_, LayerKind::Tiles) => entry.meshes = self.meshes(layer, index, area),
                (_, LayerKind::Objects) if self.variant.look != Look::Art || self.params.options.objects => {
                    entry.quads = self.lying_sprites(layer.id, index, area)
                }
                (Some(image), LayerKind::Image) => {
                    match sprites::image(self.query, &mut self.cache.registry, image, area, index) {
                        Some(quads) => entry.quads = quads,
                        None => self.scene.add_note(format!(
                            "layer \"{}\" repeats over {} times at this scale, and is left out",
                            layer.name,
                            sprites::REPEAT_BUDGET
                        )),
                    }
                }
                _ => {}
            }
            shown.push(entry);
        }
        shown
    }

    fn style_of(&self, nested: &NestedLayer, rank: u16) -> LayerStyle {
        let projection = &self.params.projection;
        let scrolled = if self.params.options.parallax && !self.variant.in_3d {
            (projection.camera.centre.as_vec2() - Vec2::from(self.query.map.settings.parallax_origin))
                * (1.0 - nested.parallax)
        } else {
            Vec2::ZERO
        };
        // The shift is a whole number of output pixels, so that every pixel of art covers equally many of them.
        let shift = ((nested.offset + scrolled) * projection.scale() + 0.5).floor() / projection.scale();
        LayerStyle {
            color: nested.color,
            shift,
            rank: rank.into(),
            casts_no_shadow: nested.casts_no_shadow,
            ..LayerStyle::default()
        }
    }

    fn meshes(&mut self, layer: &Layer, index: u16, area: WorldRect) -> Vec<(ChunkPos, Arc<ChunkMesh>)> {
        let settings = &self.query.map.settings;
        let variant = self.variant;
        let grid = settings.grid_of(layer);
        let reach =
            if variant.is_as_painted() { self.reach.art } else { self.reach.art.max(self.reach.body) };
        let shift = self.scene.layers[usize::from(index)].shift;
        let chunks = self.query.map.cells(layer.id).chunks_in(area.grown(reach).cells(grid));
        let chunks: Vec<_> = chunks
            .filter(|(position, _)| {
                self.is_in_frustum(position.cells().in_world(grid).moved(shift).grown(reach))
            })
            .collect();
        let mut meshes: Vec<_> = chunks
            .into_iter()
            .filter_map(|(position, chunk)| {
                Some((position, self.cache.chunk_mesh(self.query, variant, (index, layer), position, chunk)?))
            })
            .collect();
        let sign = |reversed: bool| if reversed { -1 } else { 1 };
        let order = settings.render_order;
        meshes.sort_by_key(|(position, _)| {
            (position.y * sign(order.starts_south()), position.x * sign(order.starts_east()))
        });
        meshes
    }

    /// Dims the layers that are out of focus, and returns those that the options hide.
    fn hide_and_dim(&mut self, all: &[NestedLayer]) -> Vec<Id> {
        let settings = &self.query.map.settings;
        let named =
            all.iter().filter(|nested| self.params.options.hidden_layers.contains(&nested.layer.name));
        let mut hidden: Vec<Id> = named
            .flat_map(|nested| layer::flatten(std::slice::from_ref(nested.layer)))
            .map(|nested| nested.layer.id)
            .collect();
        if let Some((focus, brightness)) =
            self.params.options.focus.and_then(|(id, brightness)| Some((settings.layer(id)?, brightness)))
        {
            let own: Vec<Id> = layer::flatten(std::slice::from_ref(focus.layer))
                .iter()
                .map(|nested| nested.layer.id)
                .collect();
            for (style, other) in
                self.scene.layers.iter_mut().zip(all).filter(|(_, nested)| !own.contains(&nested.layer.id))
            {
                style.color *= glam::Vec3::splat(brightness).extend(1.0);
                hidden.extend((brightness == 0.0).then_some(other.layer.id));
            }
        }
        hidden
    }
}
