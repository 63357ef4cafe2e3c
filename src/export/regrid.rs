//! Redraws whatever a format's grid cannot hold as plain tiles of one more tileset.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{Mat2, UVec2, Vec2, Vec4};
use image::{Pixel, Rgba, RgbaImage};

use crate::format::storage::bundle::Bundle;
use crate::format::{pictures, progress, rift};
use crate::model::art::image::{Cutout, placeholder};
use crate::model::art::tileset::{Frame, Tileset};
use crate::model::items::item::Placed;
use crate::model::items::item::in_order;
use crate::model::limits;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, Orientation, RareCell, Stance, TileRef, TilesetId};
use crate::model::map::grid::Grid;
use crate::model::map::layer::{self, LayerKind, NestedLayer};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect, WorldRect};
use crate::world::geometry::quad::Outline;

/// Whose grid it is. Rift's has no large tiles, offsets, tints, gaps in sheets or images; Tiled's has no odd angles
/// and no animations of a cell's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    Tiled,
    Rift,
}

/// A picture on a layer, with what its cell says of itself.
struct Mark {
    art: Cutout,
    outline: Outline,
    color: Vec4,
    cell: Cell,
    at: Option<CellPos>,
    fits: bool,
}

/// The new tileset, as it fills.
struct Sheet<'a> {
    project: &'a Project,
    strictness: Strictness,
    id: TilesetId,
    columns: u32,
    size: UVec2,
    pictures: Vec<RgbaImage>,
    known: HashMap<Vec<u8>, TileRef>,
    tileset: Tileset,
}

impl Sheet<'_> {
    fn push(&mut self, pixels: RgbaImage) -> TileRef {
        let index = self.pictures.len() as u32;
        self.pictures.push(pixels);
        TileRef::new(self.id, (index % self.columns) as u16, (index / self.columns) as u16)
    }

    fn add(&mut self, pixels: RgbaImage) -> TileRef {
        if let Some(known) = self.known.get(pixels.as_raw()) {
            return *known;
        }
        let tile = self.push(pixels.clone());
        *self.known.entry(pixels.into_raw()).or_insert(tile)
    }

    /// The picture that a tile shows first.
    fn art(&self, tile: TileRef) -> Cutout {
        let first = self
            .project
            .tilesets
            .get(&tile.tileset)
            .and_then(|tileset| tileset.tiles.get(tile.column, tile.row)?.animation.first());
        self.own_art(first.map_or(tile, |frame| TileRef::new(tile.tileset, frame.column, frame.row)))
    }

    fn own_art(&self, tile: TileRef) -> Cutout {
        self.project.cutout(tile).unwrap_or_else(|| placeholder(tile))
    }

    /// Whether the format can use a tileset's image as it is.
    fn keeps(&self, id: TilesetId) -> bool {
        self.strictness == Strictness::Tiled
            || self.project.tilesets.get(&id).is_some_and(|own| {
                own.image.as_ref().is_some_and(|name| self.project.images.contains_key(name))
                    && [own.tile_width, own.tile_height] == self.size.to_array()
                    && (own.margin, own.spacing) == (0, 0)
            })
    }

    /// A copy of a tile in the new tileset, in some colour.
    fn copy(&mut self, tile: TileRef, color: Vec4) -> TileRef {
        let (mut pixels, area) = (
            RgbaImage::new(self.size.x, self.size.y),
            CellRect::new(0, 0, 1, 1).in_world(self.size.as_vec2()),
        );
        if tile.tileset != 0 {
            draw(
                &mut pixels,
                area,
                &Mark {
                    art: self.own_art(tile),
                    outline: Outline::of(area),
                    color,
                    cell: Cell::default(),
                    at: None,
                    fits: true,
                },
            );
        }
        self.add(pixels)
    }

    /// A tile that shows some others in turn.
    fn animated(&mut self, frames: &[TileRef], seconds: f32) -> TileRef {
        let frames: Vec<TileRef> = frames.iter().map(|tile| self.copy(*tile, Vec4::ONE)).collect();
        let first = frames.first().map(|tile| {
            self.pictures[(u32::from(tile.row) * self.columns + u32::from(tile.column)) as usize].clone()
        });
        let tile = self.push(first.unwrap_or_else(|| RgbaImage::new(self.size.x, self.size.y)));
        let animation = frames
            .iter()
            .filter(|_| seconds > 0.0)
            .map(|frame| Frame { column: frame.column, row: frame.row, seconds, ..Frame::default() })
            .collect();
        self.tileset.tiles.update(tile.column, tile.row, |own| own.animation = animation);
        tile
    }
}

/// Draws what a mark has in an area, whose px are `pixels`.
fn draw(pixels: &mut RgbaImage, area: WorldRect, mark: &Mark) {
    let (to_shares, size) =
        (Mat2::from_cols(mark.outline.across, mark.outline.down).inverse(), UVec2::from(mark.art.size));
    for (x, y, under) in pixels.enumerate_pixels_mut() {
        let share =
            to_shares * (area.min + Vec2::new(x as f32, y as f32) + Vec2::splat(0.501) - mark.outline.corner);
        if share.cmpge(Vec2::ZERO).all() && share.cmplt(Vec2::ONE).all() {
            let texel = (share * size.as_vec2()).as_uvec2().min(size - 1);
            let over = Rgba(
                (Vec4::from(mark.art.texel(texel.x, texel.y).map(f32::from)) * mark.color)
                    .round()
                    .as_u8vec4()
                    .into(),
            );
            if under[3] == 0 && over[3] > 0 { *under = over } else { under.blend(&over) }
        }
    }
}

/// All that a layer draws, in order.
fn marks(sheet: &Sheet, map: &Map, nested: &NestedLayer) -> Vec<Mark> {
    let (settings, layer, is_rift) = (&map.settings, nested.layer, sheet.strictness == Strictness::Rift);
    let (grid, (color, shift)) = (
        settings.grid_of(layer),
        if is_rift { (nested.color, nested.offset.round()) } else { (Vec4::ONE, Vec2::ZERO) },
    );
    let (mut marks, order) = (Vec::new(), settings.render_order);
    let mut add =
        |art: Cutout, outline: Outline, opacity: f32, (cell, at): (Cell, Option<CellPos>), fits: bool| {
            marks.push(Mark {
                art,
                outline: Outline { corner: outline.corner + shift, ..outline },
                color: color * Vec4::ONE.with_w(opacity),
                cell,
                at,
                fits,
            })
        };
    let mut cells: Vec<_> =
        map.cells(layer.id).contents().filter(|(at, ..)| settings.cells_of(layer).contains(*at)).collect();
    cells.sort_by_key(|(at, ..)| {
        (if order.starts_south() { -at.y } else { at.y }, if order.starts_east() { -at.x } else { at.x })
    });
    for (at, cell, rare) in cells {
        let placed = |tile: TileRef, orientation, angle| {
            let size = sheet.project.cutout(tile).map_or(grid, |art| UVec2::from(art.size).as_vec2());
            (
                sheet.art(tile),
                Outline::of_tile(
                    sheet.project.tilesets.get(&tile.tileset),
                    at,
                    grid,
                    size,
                    orientation,
                    angle,
                ),
                size,
            )
        };
        if let Some(tile) = cell.tile() {
            let angle = rare.and_then(|rare| rare.angle);
            let (art, outline, size) = placed(tile, cell.orientation(), angle);
            let is_centred =
                outline.corner + (outline.across + outline.down) / 2.0 == at.corner(grid) + grid / 2.0;
            add(
                art,
                outline,
                1.0,
                (cell, Some(at)),
                layer.grid.is_none()
                    && shift == Vec2::ZERO
                    && size == grid
                    && is_centred
                    && (is_rift
                        || (angle.is_none() && (grid.x == grid.y || cell.orientation().turns % 2 == 0))),
            );
        }
        for stacked in rare.into_iter().flat_map(|rare| &rare.stack) {
            let (art, outline, _) = placed(
                stacked.tile,
                Orientation { flip_x: stacked.flip_x, flip_y: stacked.flip_y, turns: 0 },
                None,
            );
            add(
                art,
                Outline { corner: outline.corner + stacked.offset.into(), ..outline },
                stacked.opacity,
                (cell, Some(at)),
                false,
            );
        }
    }
    if let Some((own, image)) =
        layer.image.as_ref().and_then(|own| Some((own, sheet.project.images.get(&own.path)?)))
    {
        let size = UVec2::from(image.size()).as_vec2();
        let copies = settings
            .area()
            .moved(-shift)
            .cells(size)
            .cells()
            .filter(|copy| (own.repeat_x || copy.x == 0) && (own.repeat_y || copy.y == 0));
        copies.for_each(|copy| {
            add(
                Cutout::whole(image, own.color_key),
                Outline::of(CellRect::single(copy).in_world(size)),
                1.0,
                Default::default(),
                false,
            )
        });
    }
    let mut objects = in_order(&map.items.objects);
    objects.sort_by(|a, b| a.y.total_cmp(&b.y));
    for (object, sprite) in objects
        .into_iter()
        .filter(|object| object.layer == layer.id && !object.hidden)
        .filter_map(|object| Some((object, object.sprite.as_ref()?)))
    {
        let art = sheet.art(sprite.tile);
        let size =
            if object.size.contains(&0.0) { UVec2::from(art.size).as_vec2() } else { object.size.into() };
        let centre = object.position()
            + Vec2::from_angle(object.rotation.to_radians()).rotate(size * Vec2::new(0.5, -0.5));
        let outline = Outline::oriented(
            centre,
            size,
            Orientation { flip_x: sprite.flip_x, flip_y: sprite.flip_y, turns: 0 },
            Some(object.rotation),
        );
        add(
            art,
            outline,
            1.0,
            (Cell::default().with_stance(Some(Stance::Prop)).with_y_sort_plus(Some(true)), None),
            false,
        );
    }
    marks
}

/// A layer's cells, with every cell that something spills into drawn anew.
fn redrawn(sheet: &mut Sheet, map: &Map, nested: &NestedLayer) -> Grid<Cell> {
    let (marks, size, old) =
        (marks(sheet, map, nested), map.settings.tile_size(), map.cells(nested.layer.id));
    let covered = |mark: &Mark| {
        let corners = mark.outline.corners().map(|corner| WorldRect::around(corner, 0.0));
        corners
            .into_iter()
            .fold(corners[0], WorldRect::union)
            .grown(-0.25)
            .cells(size)
            .intersection(map.settings.cells())
    };
    let spilt: BTreeSet<CellPos> =
        marks.iter().filter(|mark| !mark.fits).flat_map(|mark| covered(mark).cells()).collect();
    let (mut canvas, mut new) =
        (BTreeMap::new(), if nested.layer.grid.is_none() { old.clone() } else { Grid::default() });
    for (mark, at) in marks
        .iter()
        .flat_map(|mark| covered(mark).cells().map(move |at| (mark, at)))
        .filter(|(_, at)| spilt.contains(at))
    {
        let (pixels, last) =
            canvas.entry(at).or_insert_with(|| (RgbaImage::new(sheet.size.x, sheet.size.y), mark));
        draw(pixels, CellRect::single(at).in_world(size), mark);
        *last = if last.at == Some(at) && last.fits { last } else { mark };
    }
    new.write(|draft| {
        for at in
            marks.iter().filter(|mark| !mark.fits && nested.layer.grid.is_none()).filter_map(|mark| mark.at)
        {
            draft.put(at, Cell::default(), RareCell { value: draft.rare(at).value, ..RareCell::default() });
        }
        for (at, (pixels, mark)) in
            canvas.into_iter().filter(|(_, (pixels, _))| pixels.pixels().any(|pixel| pixel[3] > 0))
        {
            let is_tall = sheet.strictness == Strictness::Rift
                && covered(mark).height > 1
                && mark.cell.stance().is_some_and(|stance| stance != Stance::Flat);
            let cell = mark
                .cell
                .with_tile(Some(sheet.add(pixels)))
                .with_orientation(Orientation::default())
                .with_stance(if is_tall { Some(Stance::Structure) } else { mark.cell.stance() });
            draft.put(
                at,
                cell,
                RareCell {
                    structure: mark.at.and_then(|from| old.rare(from)?.structure),
                    value: draft.rare(at).value,
                    ..RareCell::default()
                },
            );
        }
    });
    new
}

/// Changes a map to fit a format, and gives the project that it then needs.
pub fn regrid(
    project: &Project,
    map: &mut Map,
    strictness: Strictness,
    bundle: &mut Bundle,
) -> Result<Project, String> {
    let (size, is_rift, old) =
        (map.settings.tile_size().as_uvec2(), strictness == Strictness::Rift, map.clone());
    let id = (1..=TilesetId::MAX)
        .rfind(|id| !project.tilesets.contains_key(id))
        .ok_or("the project has used up its tileset numbers")?;
    let tileset = Tileset {
        name: "Redrawn".into(),
        image: Some("redrawn.png".into()),
        tile_width: size.x,
        tile_height: size.y,
        ..Tileset::default()
    };
    let mut sheet = Sheet {
        project,
        strictness,
        id,
        columns: rift::atlas_columns(project).unwrap_or(2048 / size.x),
        size,
        pictures: Vec::new(),
        known: HashMap::new(),
        tileset,
    };
    let (mut copies, mut animations) = (HashMap::new(), HashMap::new());
    let mut layers = old.settings.all_layers();
    layers.retain(|nested| {
        nested.layer.kind == LayerKind::Tiles || (is_rift && nested.layer.kind != LayerKind::Group)
    });
    for nested in progress::each("Fitting layers to the grid", &layers) {
        let is_odd = |tile: TileRef, cell: Cell| {
            cell.orientation().turns % 2 == 1
                && project
                    .tilesets
                    .get(&tile.tileset)
                    .is_some_and(|own| own.turn_about_centre && own.tile_width != own.tile_height)
        };
        let fits_tiled = || {
            nested.layer.grid.is_none()
                && old.cells(nested.layer.id).contents().all(|(_, cell, rare)| {
                    rare.is_none_or(|rare| rare.angle.is_none() && rare.stack.is_empty())
                        && !cell.tile().is_some_and(|tile| is_odd(tile, cell))
                })
        };
        let mut cells = if !is_rift && fits_tiled() {
            old.cells(nested.layer.id).clone()
        } else {
            redrawn(&mut sheet, &old, nested)
        };
        if cells != *old.cells(nested.layer.id) {
            bundle.note(format!("layer \"{}\" has art that does not fit the grid. That is redrawn as new tiles, which do not animate", nested.layer.name));
        }
        let (color, drawn) = (if is_rift { nested.color } else { Vec4::ONE }, cells.clone());
        cells.write(|draft| {
            for (at, cell, rare) in drawn.contents() {
                let Some(tile) = cell.tile().filter(|tile| tile.tileset != id) else { continue };
                if let Some(own) = rare.filter(|_| !is_rift).and_then(|rare| {
                    old.settings.animations.iter().find(|own| Some(own.id) == rare.animation)
                }) {
                    draft.set(
                        at,
                        cell.with_tile(Some(
                            *animations
                                .entry(own.id)
                                .or_insert_with(|| sheet.animated(&own.frames, own.seconds)),
                        )),
                    );
                } else if !sheet.keeps(tile.tileset) || color != Vec4::ONE {
                    draft.set(
                        at,
                        cell.with_tile(Some(
                            *copies
                                .entry((tile, color.to_array().map(f32::to_bits)))
                                .or_insert_with(|| sheet.copy(tile, color)),
                        )),
                    );
                }
            }
        });
        map.tiles.insert(nested.layer.id, cells);
    }
    layer::for_each_mut(&mut map.settings.layers, &mut |layer| {
        layer.grid = None;
        if map.tiles.get(&layer.id).is_some_and(|cells| !cells.is_empty()) {
            layer.kind = LayerKind::Tiles;
        }
    });
    for frame in
        map.settings.animations.iter_mut().flat_map(|own| &mut own.frames).filter(|frame| frame.tileset != 0)
    {
        if !sheet.keeps(frame.tileset) {
            *frame = sheet.copy(*frame, Vec4::ONE);
        }
    }
    let tilesets = project
        .tilesets
        .iter()
        .filter(|(id, _)| sheet.keeps(**id))
        .map(|(id, tileset)| (*id, tileset.clone()));
    let mut needed = Project {
        settings: project.settings.clone(),
        tilesets: tilesets.collect(),
        images: project.images.clone(),
        ..Project::default()
    };
    let count = sheet.pictures.len() as u32;
    let whole = UVec2::new(sheet.columns.min(count), count.div_ceil(sheet.columns)) * size;
    if whole.y > limits::IMAGE_SIDE {
        return Err(format!("it would need {count} new tiles, which is more than one image holds"));
    }
    if count > 0 {
        let pixels = RgbaImage::from_fn(whole.x, whole.y, |x, y| {
            sheet
                .pictures
                .get((y / size.y * sheet.columns + x / size.x) as usize)
                .map_or(Rgba([0; 4]), |tile| *tile.get_pixel(x % size.x, y % size.y))
        });
        needed.images.insert("redrawn.png".into(), pictures::as_png(pixels).into());
        needed.tilesets.insert(id, sheet.tileset);
    }
    Ok(needed)
}
