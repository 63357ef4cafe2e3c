//! Lists the pictures that a layer draws, and draws them on the CPU.

use glam::{Mat2, UVec2, Vec2, Vec4};
use image::{Pixel, Rgba, RgbaImage};

use super::rules::GridRules;
use crate::model::art::image::{Cutout, placeholder};
use crate::model::art::outline::Outline;
use crate::model::items::item::in_order;
use crate::model::map::Map;
use crate::model::map::cell::RareCell;
use crate::model::map::cell::{Cell, Stance, TileRef};
use crate::model::map::layer::{Layer, NestedLayer};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, WorldRect};

/// One picture that a layer draws: a tile, a copy of the layer's image, or an object's sprite.
pub struct PlacedArt {
    pub art: Cutout,
    pub outline: Outline,
    /// Tint and opacity.
    pub color: Vec4,
    /// The cell whose overrides, such as its stance, the redrawn tiles take over.
    pub cell: Cell,
    /// The position of that cell. Images and sprites have none.
    pub at: Option<CellPos>,
    /// Whether the format can hold the picture as an ordinary tile in its cell.
    pub fits: bool,
}

impl PlacedArt {
    /// Blends the picture into `pixels`, which cover `area` of the map.
    pub fn draw(&self, pixels: &mut RgbaImage, area: WorldRect) {
        let to_uv = Mat2::from_cols(self.outline.across, self.outline.down).inverse();
        let size = UVec2::from(self.art.size);
        for (x, y, under) in pixels.enumerate_pixels_mut() {
            let sample = area.min + Vec2::new(x as f32, y as f32) + Vec2::splat(0.501);
            let uv = to_uv * (sample - self.outline.corner);
            if uv.cmpge(Vec2::ZERO).all() && uv.cmplt(Vec2::ONE).all() {
                let texel = (uv * size.as_vec2()).as_uvec2().min(size - 1);
                let tinted = Vec4::from(self.art.texel(texel.x, texel.y).map(f32::from)) * self.color;
                let over = Rgba(tinted.round().as_u8vec4().into());
                if under[3] == 0 && over[3] > 0 { *under = over } else { under.blend(&over) }
            }
        }
    }

    /// The cells of the map that the picture's bounding box overlaps.
    pub fn covered_cells(&self, map: &Map) -> CellRect {
        let bounds = self.outline.bounds();
        bounds.grown(-0.25).cells(map.settings.tile_size()).intersection(map.settings.cells())
    }
}

/// Collects the pictures of one layer.
pub struct ArtCollector<'a> {
    project: &'a Project,
    map: &'a Map,
    layer: &'a Layer,
    is_rift: bool,
    /// The layer's tint and opacity, if they must be drawn into the tiles because the format has none.
    color: Vec4,
    /// The layer's offset, if it must be drawn into the tiles because the format has none.
    shift: Vec2,
    placed: Vec<PlacedArt>,
}

impl<'a> ArtCollector<'a> {
    pub fn new(project: &'a Project, map: &'a Map, nested: &NestedLayer<'a>, rules: GridRules) -> Self {
        let is_rift = rules == GridRules::Rift;
        Self {
            project,
            map,
            layer: nested.layer,
            is_rift,
            color: if is_rift { nested.color } else { Vec4::ONE },
            shift: if is_rift { nested.offset.round() } else { Vec2::ZERO },
            placed: Vec::new(),
        }
    }

    /// The pictures of some of the layer's cells, in drawing order.
    pub fn cells(&mut self, area: CellRect) -> Vec<PlacedArt> {
        self.add_cells(area);
        std::mem::take(&mut self.placed)
    }

    /// The pictures of one cell: its tile, and then its stack.
    pub fn cell(&mut self, at: CellPos, cell: Cell, rare: Option<&RareCell>) -> Vec<PlacedArt> {
        self.add_cell(at, cell, rare);
        std::mem::take(&mut self.placed)
    }

    /// The pictures of an image layer or an object layer, in drawing order.
    pub fn images_and_sprites(&mut self) -> Vec<PlacedArt> {
        self.add_image();
        self.add_sprites();
        std::mem::take(&mut self.placed)
    }

    fn push(
        &mut self,
        art: Cutout,
        outline: Outline,
        opacity: f32,
        cell: Cell,
        at: Option<CellPos>,
        fits: bool,
    ) {
        let outline = outline.moved(self.shift);
        let color = self.color * Vec4::ONE.with_w(opacity);
        self.placed.push(PlacedArt { art, outline, color, cell, at, fits });
    }

    /// A tile's picture or, if the tile is animated, the picture of its first frame.
    fn first_frame(&self, tile: TileRef) -> Cutout {
        let tileset = self.project.tilesets.get(&tile.tileset);
        let first = tileset.and_then(|tileset| tileset.tiles.get(tile.column, tile.row)?.animation.first());
        let shown = first.map_or(tile, |frame| TileRef::new(tile.tileset, frame.column, frame.row));
        self.project.cutout(shown).unwrap_or_else(|| placeholder(shown))
    }

    fn add_cells(&mut self, area: CellRect) {
        let Self { map, layer, .. } = *self;
        let order = map.settings.render_order;
        let mut cells: Vec<_> =
            map.cells(layer.id).rows_in(area.intersection(map.settings.cells_of(layer))).collect();
        cells.sort_by_key(|(at, ..)| {
            (if order.starts_south() { -at.y } else { at.y }, if order.starts_east() { -at.x } else { at.x })
        });
        cells.into_iter().for_each(|(at, cell, rare)| self.add_cell(at, cell, rare));
    }

    fn add_cell(&mut self, at: CellPos, cell: Cell, rare: Option<&RareCell>) {
        let Self { project, map, layer, .. } = *self;
        let grid = map.settings.grid_of(layer);
        let size_of = |tile| project.cutout(tile).map_or(grid, |art| UVec2::from(art.size).as_vec2());
        let mut outlines = Outline::of_cell(project, grid, (at, cell, rare));
        if let Some((tile, outline)) = cell.tile().and_then(|_| outlines.next()) {
            let has_angle = rare.is_some_and(|rare| rare.angle.is_some());
            let tileset = project.tilesets.get(&tile.tileset);
            let is_turned = !has_angle && cell.orientation().turns % 2 == 1 && grid.x != grid.y;
            // The settings decide this, because the outline of a tile at an odd angle has rounding errors.
            let is_centred = tileset.is_none_or(|tileset| tileset.offset == [0.0; 2])
                && (!is_turned || tileset.is_some_and(|tileset| tileset.turn_about_centre));
            let is_on_grid = layer.grid.is_none() && self.shift == Vec2::ZERO && size_of(tile) == grid;
            let is_turn_supported = self.is_rift || !(has_angle || is_turned);
            let fits = is_on_grid && is_centred && is_turn_supported;
            self.push(self.first_frame(tile), outline, 1.0, cell, Some(at), fits);
        }
        for (stacked, (tile, outline)) in rare.into_iter().flat_map(|rare| &rare.stack).zip(outlines) {
            self.push(self.first_frame(tile), outline, stacked.opacity, cell, Some(at), false);
        }
    }

    /// Adds an image layer's picture, as many times as it repeats over the map.
    fn add_image(&mut self) {
        let Self { project, map, layer, .. } = *self;
        let Some(settings) = &layer.image else { return };
        let Some(image) = project.images.get(&settings.path) else { return };
        let size = UVec2::from(image.size()).as_vec2();
        let copies = map.settings.area().moved(-self.shift).cells(size).cells();
        for copy in
            copies.filter(|copy| (settings.repeat_x || copy.x == 0) && (settings.repeat_y || copy.y == 0))
        {
            let outline = Outline::from_rect(CellRect::single(copy).in_world(size));
            self.push(Cutout::whole(image, settings.color_key), outline, 1.0, Cell::default(), None, false);
        }
    }

    /// Adds the sprites of an object layer from north to south. The redrawn tiles of those that stand are props.
    fn add_sprites(&mut self) {
        let Self { map, layer, .. } = *self;
        let prop = Cell::default().with_stance(Some(Stance::Prop)).with_y_sort_plus(Some(true));
        let mut objects = in_order(&map.items.objects);
        objects.sort_by(|a, b| a.sort_key().total_cmp(&b.sort_key()));
        for object in objects.into_iter().filter(|object| object.layer == layer.id && !object.hidden) {
            let Some(sprite) = &object.sprite else { continue };
            let art = self.first_frame(sprite.tile);
            let outline = Outline::of_sprite(self.project, object, UVec2::from(art.size).as_vec2());
            self.push(
                art,
                outline,
                sprite.opacity,
                if sprite.lies_flat { Cell::default() } else { prop },
                None,
                false,
            );
        }
    }
}
