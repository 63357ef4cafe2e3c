//! The art of a body or a structure as one picture, with its animation, its normals, its glow and its relief.

use std::hash::BuildHasher;

use glam::{IVec2, UVec2};
use image::{RgbaImage, imageops};

use crate::model::art::part::{Part, Parts, pixels_of};
use crate::model::art::tileset::{Body, Material, Tile};
use crate::model::map::cell::{Orientation, TileRef, TilesetId};
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};

/// Frames past this many are left out of a shape's animation.
const MOST_FRAMES: usize = 32;

/// One tile of a shape's art.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct PlacedTile {
    /// The tile's column and row in the art. A tile that only a face's own region uses may be outside it.
    pub at: CellPos,
    pub tile: TileRef,
    pub orientation: Orientation,
}

/// Everything that a shape is built from.
#[derive(Clone, Debug, PartialEq)]
pub struct ShapeSource {
    pub size: UVec2,
    pub cell: UVec2,
    /// The tiles, bottom layer first.
    pub tiles: Vec<PlacedTile>,
    pub parts: Parts,
}

impl ShapeSource {
    /// The source of a body, without the tiles at the `missing` columns and rows of it.
    pub fn from_body(project: &Project, tileset: TilesetId, body: &Body, missing: &[CellPos]) -> Self {
        let size = UVec2::from(project.body_size(tileset, body));
        let cells = UVec2::new(body.width.into(), body.height.into());
        let cell = (size / cells.max(UVec2::ONE)).max(UVec2::ONE);
        let is_sound = body.parts.fault(size.into()).is_none();
        let regions = body.parts.list.iter().flat_map(|part| part.faces.values()).filter(|_| is_sound);
        let used = regions
            .map(|region| pixels_of(*region).in_world(glam::Vec2::ONE).grown(-0.5).cells(cell.as_vec2()));
        let mut seen = foldhash::HashSet::from_iter(missing.iter().copied());
        let areas = std::iter::once(CellRect::new(0, 0, cells.x, cells.y)).chain(used);
        let tiles = areas.flat_map(|area| area.cells()).filter(|at| seen.insert(*at));
        let tiles = tiles.filter_map(|at| {
            let own = at.offset(body.column.into(), body.row.into());
            let tile = TileRef::new(tileset, own.x.try_into().ok()?, own.y.try_into().ok()?);
            Some(PlacedTile { at, tile, orientation: Orientation::default() })
        });
        Self { size, cell, tiles: tiles.collect(), parts: body.parts.clone() }
    }

    pub fn content_hash(&self) -> u64 {
        let parts = serde_json::to_vec(&self.parts).unwrap_or_default();
        foldhash::quality::FixedState::default().hash_one((self.size, self.cell, &self.tiles, parts))
    }

    /// The art at each step of the first animation among the tiles.
    pub fn frames<'a>(&'a self, project: &'a Project) -> Vec<ArtFrame<'a>> {
        let animated = self.tiles.iter().find_map(|placed| {
            Some((
                placed.tile.tileset,
                settings(project, placed.tile).filter(|tile| tile.animation.len() > 1)?,
            ))
        });
        let Some((tileset, leader)) = animated else {
            return vec![self.frame(project, 0.0, 0.0, &self.parts.list)];
        };
        let mut start = 0.0;
        let frames = leader.animation.iter().take(MOST_FRAMES).map(|frame| {
            // A frame that is itself a body with the same forms may mask them in its own way.
            let own =
                project.tilesets[&tileset].body_at(frame.column, frame.row).map(|(_, body)| &body.parts);
            let outlines = |parts: &'a Parts| parts.list.iter().map(|part| (part.form, part.region));
            let own = own.filter(|own| {
                outlines(own).eq(outlines(&self.parts)) && own.fault(self.size.into()).is_none()
            });
            start += frame.seconds;
            self.frame(project, start - frame.seconds / 2.0, frame.seconds, &own.unwrap_or(&self.parts).list)
        });
        frames.collect()
    }

    fn frame<'a>(&self, project: &Project, time: f32, seconds: f32, parts: &'a [Part]) -> ArtFrame<'a> {
        let own = CellRect::new(0, 0, self.size.x, self.size.y);
        let area = self.tiles.iter().map(|placed| self.pixels_of(placed.at)).fold(own, CellRect::union);
        let mut channels: [Option<RgbaImage>; 4] =
            [Some(RgbaImage::new(area.width, area.height)), None, None, None];
        for placed in &self.tiles {
            let shown = shown_at(project, placed.tile, time);
            let [normal, emissive] = project.surface_cutouts(shown);
            for (channel, cutout) in channels.iter_mut().zip([
                project.cutout(shown),
                normal,
                emissive,
                project.relief_picture(shown),
            ]) {
                let Some(art) = cutout.map(|cutout| cutout.oriented(placed.orientation)) else { continue };
                let place = self.pixels_of(placed.at);
                let top = place.last().y + 1 - art.height() as i32;
                let canvas = channel.get_or_insert_with(|| RgbaImage::new(area.width, area.height));
                imageops::overlay(canvas, &art, (place.x - area.x).into(), (top - area.y).into());
            }
        }
        ArtFrame { area, channels, seconds, parts }
    }

    /// The pixels of the art that a cell covers.
    pub fn pixels_of(&self, at: CellPos) -> CellRect {
        CellRect::new(at.x * self.cell.x as i32, at.y * self.cell.y as i32, self.cell.x, self.cell.y)
    }

    /// The tiles that touch some pixels of the art.
    pub fn tiles_in(&self, pixels: CellRect) -> impl Iterator<Item = &PlacedTile> {
        self.tiles.iter().filter(move |placed| !self.pixels_of(placed.at).intersection(pixels).is_empty())
    }

    /// The material that most of a part's region has.
    pub fn material_of(&self, project: &Project, part: &Part) -> Material {
        let area_of = |material: Material| {
            let tiles = self.tiles_in(part.pixels()).filter(|placed| {
                settings(project, placed.tile).is_some_and(|tile| tile.material == material)
            });
            tiles.map(|placed| self.pixels_of(placed.at).intersection(part.pixels()).area()).sum::<u64>()
        };
        let mut materials =
            self.tiles_in(part.pixels()).filter_map(|placed| Some(settings(project, placed.tile)?.material));
        materials
            .find(|material| *material != Material::Plain && 2 * area_of(*material) >= part.pixels().area())
            .unwrap_or(Material::Plain)
    }
}

/// A shape's art at one moment.
pub struct ArtFrame<'a> {
    /// The pixels that the channels cover.
    area: CellRect,
    /// The colours, the normals, the glow and the relief.
    pub channels: [Option<RgbaImage>; 4],
    pub seconds: f32,
    pub parts: &'a [Part],
}

impl ArtFrame<'_> {
    /// A pixel of one channel. It is transparent outside the art.
    pub fn texel(&self, channel: usize, at: IVec2) -> [u8; 4] {
        let image = self.channels[channel].as_ref();
        image
            .and_then(|image| {
                image.get_pixel_checked((at.x - self.area.x) as u32, (at.y - self.area.y) as u32)
            })
            .map_or([0; 4], |texel| texel.0)
    }

    pub fn color(&self, at: IVec2) -> [u8; 4] {
        self.texel(0, at)
    }

    pub fn is_solid(&self, at: IVec2) -> bool {
        self.color(at)[3] >= 128
    }
}

fn settings(project: &Project, tile: TileRef) -> Option<&Tile> {
    project.tilesets.get(&tile.tileset)?.tiles.get(tile.column, tile.row)
}

/// The frame that a tile shows at a time.
fn shown_at(project: &Project, tile: TileRef, time: f32) -> TileRef {
    let frames = settings(project, tile).map_or(&[][..], |tile| &tile.animation);
    let mut left = time % frames.iter().map(|frame| frame.seconds).sum::<f32>();
    let frame = frames.iter().find(|frame| {
        left -= frame.seconds;
        left < 0.0
    });
    frame.map_or(tile, |frame| TileRef::new(tile.tileset, frame.column, frame.row))
}
