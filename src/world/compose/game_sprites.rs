//! Turns the sprites that a game adds into quads, each under a layer style that has its colour.

use foldhash::HashMap;
use glam::{Vec2, Vec4};

use super::composer::Composer;
use crate::model::atmosphere::Look;
use crate::model::space::WorldRect;
use crate::world::art::frame_sprite::FrameSprite;
use crate::world::geometry::quad::Quad;
use crate::world::geometry::sprites;
use crate::world::scene::LayerStyle;

impl Composer<'_> {
    /// Gives a style to each of the game's sprites that fits the budgets.
    pub(super) fn style_game_sprites(&mut self) {
        self.cache.registry.drop_freed(self.items.images);
        let mut known = HashMap::default();
        let layers = &mut self.scene.layers;
        let styles =
            self.items.sprites.iter().take(self.items.budgets.world_sprites as usize).map_while(|sprite| {
                let &FrameSprite { color, is_smooth, is_self_lit, lies, .. } = sprite;
                let bytes = (color.saturate() * 255.0).round().as_u8vec4();
                let index = *known.entry((bytes, is_smooth, is_self_lit, lies)).or_insert(layers.len());
                let style = u16::try_from(index).ok()?;
                if index == layers.len() {
                    let color: Vec4 = bytes.as_vec4() / 255.0;
                    let rank = if lies { self.query.layers().len() as f32 + 1.0 } else { 0.0 };
                    layers.push(LayerStyle { color, rank, is_smooth, is_self_lit, ..LayerStyle::default() });
                }
                Some(style)
            });
        self.sprite_styles = styles.collect();
        if self.sprite_styles.len() < self.items.sprites.len() {
            self.scene.add_note(format!("only {} of the game's sprites are drawn", self.sprite_styles.len()));
        }
    }

    /// The sort key and the quads of each of the `wanted` sprites that can show in `area`, from the last that was added.
    pub(super) fn game_sprites(
        &mut self,
        area: WorldRect,
        wanted: impl Fn(&FrameSprite) -> bool,
    ) -> Vec<(f32, Vec<Quad>)> {
        /// In a low 3D view, a sprite can show from this many times its height away.
        const LOW_VIEW: f32 = 16.0;
        let is_near = |sprite: &FrameSprite| {
            let size: Vec2 = sprite.shape.iter().map(|side| side.abs()).sum();
            area.distance_to(sprite.feet)
                <= (size.length() + sprite.height.abs()) * if self.variant.in_3d { LOW_VIEW } else { 1.0 }
                    + self.reach.art
        };
        let near = self
            .items
            .sprites
            .iter()
            .zip(&self.sprite_styles)
            .rev()
            .filter(|(sprite, _)| wanted(sprite) && is_near(sprite));
        let mut found = Vec::new();
        for (sprite, style) in near {
            let quads = sprites::game_sprite(
                self.query,
                &mut self.cache.registry,
                sprite,
                self.items.images,
                self.scene.look,
                *style,
            );
            let is_shrunk = |quad: &Quad| {
                let art =
                    self.cache.registry.pictures[quad.picture as usize].frame_at(self.params.moment.seconds);
                art.is_some_and(|art| {
                    quad.flat_across.length() + 0.01 < art.size[0] as f32
                        || quad.flat_down.length() + 0.01 < art.size[1] as f32
                })
            };
            self.scene.minifies |= sprite.is_smooth && quads.iter().any(is_shrunk);
            found.push((sprite.feet.y + sprite.sort_offset, quads));
        }
        found
    }

    /// Adds the sprites that lie, over the ground and under all that stands.
    pub(super) fn add_lying_game_sprites(&mut self) {
        let mut lying = self.game_sprites(self.area, |sprite| sprite.lies && !sprite.is_additive);
        lying.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.scene.add_sprites(lying.into_iter().flat_map(|(_, quads)| quads));
    }

    /// Lists the sprites that add their light to the shaded picture.
    pub(super) fn add_additive_sprites(&mut self) {
        if self.variant.look != Look::Art {
            let additive = self.game_sprites(self.area, |sprite| sprite.is_additive);
            self.scene.additive = additive.into_iter().flat_map(|(_, quads)| quads).collect();
        }
    }
}
