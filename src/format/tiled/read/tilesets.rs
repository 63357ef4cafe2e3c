//! Imports Tiled's tilesets, and turns its global tile ids into cells.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec2;

use super::document::{TiledTile, TiledTileset};
use super::parse::parse;
use super::properties::{color_key, convert_properties};
use super::shapes::convert_object;
use super::unknown_keys::preserve_unknown_keys;
use super::wang;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::beside;
use crate::format::tiled::collision::is_blocked;
use crate::format::tiled::gid;
use crate::model::art::tileset::{Frame, Tile, Tileset};
use crate::model::map::cell::{Cell, TileRef, TilesetId};
use crate::model::map::check_tile_size;

/// Converts one tileset's linear ids to columns and rows.
#[derive(Clone, Copy)]
struct Numbering {
    tileset: TilesetId,
    columns: u32,
    /// The offset from a tile object's position to the tile's bottom left, in fractions of the object's size.
    to_bottom_left: Vec2,
}

impl Numbering {
    /// A collection is numbered as one long row.
    const COLLECTION_COLUMNS: u32 = 1 << 16;

    fn tile(self, id: u32) -> Result<TileRef, String> {
        match (u16::try_from(id % self.columns), u16::try_from(id / self.columns)) {
            (Ok(column), Ok(row)) => Ok(TileRef::new(self.tileset, column, row)),
            _ => Err(format!("tile {id} of its tileset lies more than {} rows down", u16::MAX)),
        }
    }
}

/// Turns a file's global tile ids into cells.
#[derive(Default)]
pub struct TileIndex {
    /// The numbering of each tileset, by the tileset's first global id.
    numberings: BTreeMap<u32, Numbering>,
    /// The numbering of each tileset file that has been imported, by canonical path.
    files: BTreeMap<PathBuf, Numbering>,
}

impl TileIndex {
    /// Imports the tilesets that `file` lists.
    pub fn import(import: &mut Import, file: &Path, tilesets: Vec<TiledTileset>) -> FileResult<Self> {
        let mut index = Self::default();
        for tileset in tilesets {
            let first = tileset.firstgid;
            let numbering = index.add(import, file, tileset)?;
            index.numberings.insert(first, numbering);
        }
        Ok(index)
    }

    /// The index for a template, which numbers its one tileset in its own way.
    pub fn for_template(
        &mut self,
        import: &mut Import,
        file: &Path,
        tileset: TiledTileset,
    ) -> FileResult<Self> {
        let first = tileset.firstgid;
        Ok(Self { numberings: [(first, self.add(import, file, tileset)?)].into(), ..Self::default() })
    }

    pub fn to_bottom_left(&self, tileset: TilesetId) -> Vec2 {
        self.numberings
            .values()
            .chain(self.files.values())
            .find(|numbering| numbering.tileset == tileset)
            .map(|numbering| numbering.to_bottom_left)
            .unwrap_or_default()
    }

    pub fn cell(&self, global: u32) -> Result<Cell, String> {
        let id = global & gid::ID_BITS;
        if id == 0 {
            return Ok(Cell::default());
        }
        let (first, numbering) = self
            .numberings
            .range(..=id)
            .next_back()
            .ok_or_else(|| format!("tile {id} belongs to no tileset"))?;
        Ok(Cell::new(numbering.tile(id - first)?).with_orientation(gid::orientation(global)))
    }

    fn add(&mut self, import: &mut Import, file: &Path, tileset: TiledTileset) -> FileResult<Numbering> {
        let Some(source) = &tileset.source else {
            return import_tileset(import, file, tileset);
        };
        let path = beside(file, source);

        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(numbering) = self.files.get(&identity) {
            return Ok(*numbering);
        }
        // An unreadable tileset becomes an empty collection, whose columns keep Tiled's own ids.
        let external = import.read(&path).and_then(|file| parse(&file, "tileset")).unwrap_or_else(|error| {
            import.report(error.with_consequence(
                "Its tiles keep their ids and are drawn as placeholders. Put it right, and import again",
            ));
            TiledTileset {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
                ..TiledTileset::default()
            }
        });
        let numbering = import_tileset(import, &path, external)?;
        self.files.insert(identity, numbering);
        Ok(numbering)
    }
}

fn import_tileset(import: &mut Import, file: &Path, source: TiledTileset) -> FileResult<Numbering> {
    let owner = format!("tileset \"{}\"", source.name);
    let failed = |cause: String| Diagnostic::error(file, format!("{owner}: {cause}"));
    let sets = wang::read(&source);
    let mut tileset = Tileset {
        unknown: preserve_unknown_keys(import, file, &owner, &source.rest),
        name: source.name,
        image: source.image.map(|image| import.add_image(&beside(file, &image))),
        margin: source.margin,
        spacing: source.spacing,
        offset: [source.tileoffset.x, source.tileoffset.y],
        color_key: color_key(source.transparentcolor.as_deref()).map_err(failed)?,
        properties: convert_properties(source.properties),
        ..Tileset::default()
    };
    // A collection's declared tile size is only that of its largest picture, so it is ignored.
    if tileset.image.is_some() {
        check_tile_size([source.tilewidth, source.tileheight]).map_err(failed)?;
        (tileset.tile_width, tileset.tile_height) = (source.tilewidth, source.tileheight);
    }
    // The image's real size takes priority over the size that the file declares.
    let columns = match tileset.image.as_ref().map(|image| import.project.images.get(image)) {
        None => Numbering::COLLECTION_COLUMNS,
        Some(Some(image)) => tileset.grid_in(image.size())[0],
        Some(None) if source.columns > 0 => source.columns,
        Some(None) => tileset.grid_in([source.imagewidth, 0])[0],
    };
    let to_bottom_left = offset_to_bottom_left(&source.objectalignment);
    let mut numbering =
        Numbering { tileset: 0, to_bottom_left, columns: columns.clamp(1, Numbering::COLLECTION_COLUMNS) };
    for from in source.tiles {
        preserve_unknown_keys(import, file, &format!("the tiles of {owner}"), &from.rest);
        let TileRef { column, row, .. } = numbering.tile(from.id).map_err(failed)?;
        let frames = from.animation.iter().map(|frame| {
            let TileRef { column, row, .. } = numbering.tile(frame.tileid).map_err(failed)?;
            Ok(Frame { column, row, seconds: frame.duration / 1000.0, ..Frame::default() })
        });
        let animation = frames.collect::<FileResult<_>>()?;
        tileset.tiles.update(column, row, |tile| {
            tile.animation = animation;
            convert_tile(import, file, from, [source.tilewidth, source.tileheight], tile);
        });
    }
    for (set, tiles) in sets {
        tileset.terrain_sets.push(set);
        for (id, marks) in tiles {
            let TileRef { column, row, .. } = numbering.tile(id).map_err(failed)?;
            tileset.tiles.update(column, row, |tile| tile.terrains.push(marks));
        }
    }
    numbering.tileset = import.add_tileset(tileset)?;
    Ok(numbering)
}

/// Fills in all of a tile but its animation and terrains. `tile_size` is the size that its tileset declares.
fn convert_tile(import: &mut Import, file: &Path, source: TiledTile, tile_size: [u32; 2], tile: &mut Tile) {
    let crop_size = source.width.zip(source.height).map(<[u32; 2]>::from);
    tile.image = source.image.map(|image| import.add_image(&beside(file, &image)));
    tile.crop = crop_size.map(|[width, height]| [source.x, source.y, width, height]);
    tile.kind = source.kind;
    tile.weight = source.probability.unwrap_or(1.0);
    tile.shapes = source
        .objectgroup
        .objects
        .into_iter()
        .map(|shape| convert_object(shape, Default::default()))
        .collect();
    let image_size =
        tile.image.as_ref().and_then(|name| import.project.images.get(name)).map(|image| image.size());
    tile.collision = is_blocked(&tile.shapes, crop_size.or(image_size).unwrap_or(tile_size));
    tile.properties = convert_properties(source.properties);
}

/// The offset from the point that an `objectalignment` names to a tile's bottom left, in fractions of its
/// size.
fn offset_to_bottom_left(alignment: &str) -> Vec2 {
    if matches!(alignment, "" | "unspecified") {
        return Vec2::ZERO;
    }
    let x = match alignment {
        _ if alignment.ends_with("left") => 0.0,
        _ if alignment.ends_with("right") => -1.0,
        _ => -0.5,
    };
    let y = match alignment {
        _ if alignment.starts_with("top") => 1.0,
        _ if alignment.starts_with("bottom") => 0.0,
        _ => 0.5,
    };
    Vec2::new(x, y)
}
