//! Tiled's tilesets, and its linear tile ids.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::document::TiledTileset;
use super::{objects, parse, report_rest};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::beside;
use crate::model::art::tileset::{Frame, Tileset};
use crate::model::map::cell::{Cell, Orientation, TileRef, TilesetId};
use crate::model::map::check_tile_size;

const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// The fourth flag turns hexagonal tiles, and means nothing here.
const ID_BITS: u32 = (1 << 28) - 1;

/// How one tileset's linear ids become columns and rows.
#[derive(Clone, Copy)]
struct Numbering {
    tileset: TilesetId,
    columns: u32,
    /// From where an object holds its tile to that tile's bottom left, in shares of its size.
    to_bottom_left: glam::Vec2,
}

impl Numbering {
    /// A collection is one long row.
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
    /// By first global id.
    numberings: BTreeMap<u32, Numbering>,
    /// Tileset files already imported.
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

    pub fn to_bottom_left(&self, tileset: TilesetId) -> glam::Vec2 {
        self.numberings
            .values()
            .chain(self.files.values())
            .find(|own| own.tileset == tileset)
            .map(|own| own.to_bottom_left)
            .unwrap_or_default()
    }

    pub fn cell(&self, global: u32) -> Result<Cell, String> {
        let id = global & ID_BITS;
        if id == 0 {
            return Ok(Cell::default());
        }
        let (first, numbering) = self
            .numberings
            .range(..=id)
            .next_back()
            .ok_or_else(|| format!("tile {id} belongs to no tileset"))?;
        let (x, y) = (global & FLIPPED_X != 0, global & FLIPPED_Y != 0);
        // Tiled swaps the axes and then mirrors. Mirroring first and then turning gives the same.
        let orientation = if global & FLIPPED_DIAGONALLY == 0 {
            Orientation { flip_x: x, flip_y: y, turns: 0 }
        } else {
            Orientation { flip_x: y, flip_y: !x, turns: 1 }
        };
        Ok(Cell::new(numbering.tile(id - first)?).with_orientation(orientation))
    }

    fn add(&mut self, import: &mut Import, file: &Path, tileset: TiledTileset) -> FileResult<Numbering> {
        let Some(source) = &tileset.source else {
            return convert(import, file, tileset);
        };
        let path = beside(file, source);

        let identity = path.canonicalize().unwrap_or_else(|_| path.clone());
        if let Some(numbering) = self.files.get(&identity) {
            return Ok(*numbering);
        }
        // With no image it is a collection, whose columns are Tiled's own ids.
        let external = import.read(&path).and_then(|file| parse(&file, "tileset")).unwrap_or_else(|error| {
            import.report(error.with_consequence(
                "Its tiles keep their ids and are drawn as placeholders. Put it right, and import again",
            ));
            TiledTileset {
                name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
                ..TiledTileset::default()
            }
        });
        let numbering = convert(import, &path, external)?;
        self.files.insert(identity, numbering);
        Ok(numbering)
    }
}

fn convert(import: &mut Import, file: &Path, source: TiledTileset) -> FileResult<Numbering> {
    let owner = format!("tileset \"{}\"", source.name);
    let failed = |cause: String| Diagnostic::error(file, format!("{owner}: {cause}"));
    let sets = super::wang::read(&source);
    let mut tileset = Tileset {
        unknown: report_rest(import, file, &owner, &source.rest),
        name: source.name,
        image: source.image.map(|image| import.add_image(&beside(file, &image))),
        margin: source.margin,
        spacing: source.spacing,
        offset: [source.tileoffset.x, source.tileoffset.y],
        color_key: color_key(source.transparentcolor.as_deref()).map_err(failed)?,
        properties: objects::properties(source.properties),
        ..Tileset::default()
    };
    // A collection's tile size is only that of its largest picture.
    if tileset.image.is_some() {
        check_tile_size([source.tilewidth, source.tileheight]).map_err(failed)?;
        (tileset.tile_width, tileset.tile_height) = (source.tilewidth, source.tileheight);
    }
    // The image is trusted over what the file declares of it.
    let columns = match tileset.image.as_ref().map(|image| import.project.images.get(image)) {
        None => Numbering::COLLECTION_COLUMNS,
        Some(Some(image)) => tileset.grid_in(image.size())[0],
        Some(None) if source.columns > 0 => source.columns,
        Some(None) => tileset.grid_in([source.imagewidth, 0])[0],
    };
    let held = source.objectalignment.as_str();
    let to_bottom_left = match held {
        "" | "unspecified" => glam::Vec2::ZERO,
        _ => glam::Vec2::new(
            if held.ends_with("left") {
                0.0
            } else if held.ends_with("right") {
                -1.0
            } else {
                -0.5
            },
            if held.starts_with("top") {
                1.0
            } else if held.starts_with("bottom") {
                0.0
            } else {
                0.5
            },
        ),
    };
    let mut numbering =
        Numbering { tileset: 0, to_bottom_left, columns: columns.clamp(1, Numbering::COLLECTION_COLUMNS) };
    for from in source.tiles {
        report_rest(import, file, &format!("the tiles of {owner}"), &from.rest);
        let TileRef { column, row, .. } = numbering.tile(from.id).map_err(failed)?;
        let frames = from.animation.iter().map(|frame| {
            let TileRef { column, row, .. } = numbering.tile(frame.tileid).map_err(failed)?;
            Ok(Frame { column, row, seconds: frame.duration / 1000.0, ..Frame::default() })
        });
        let animation = frames.collect::<FileResult<_>>()?;
        tileset.tiles.update(column, row, |tile| {
            tile.image = from.image.map(|image| import.add_image(&beside(file, &image)));
            tile.crop = from.width.zip(from.height).map(|(width, height)| [from.x, from.y, width, height]);
            (tile.kind, tile.weight) = (from.kind, from.probability.unwrap_or(1.0));
            tile.shapes = from
                .objectgroup
                .objects
                .into_iter()
                .map(|shape| objects::outlined(shape, Default::default()))
                .collect();
            let own = tile
                .image
                .as_ref()
                .and_then(|name| import.project.images.get(name))
                .map(|image| image.size());
            tile.collision = is_blocked(
                &tile.shapes,
                from.width
                    .zip(from.height)
                    .map(Into::into)
                    .or(own)
                    .unwrap_or([source.tilewidth, source.tileheight]),
            );
            tile.animation = animation;
            tile.properties = objects::properties(from.properties);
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

/// Whether collision shapes cover enough of a tile of some size to block its cell: a quarter of it.
pub fn is_blocked(shapes: &[crate::model::items::object::Object], [width, height]: [u32; 2]) -> bool {
    let samples = (0..64).map(|index| {
        glam::Vec2::new((index % 8) as f32 + 0.5, (index / 8) as f32 + 0.5)
            * glam::Vec2::new(width as f32, height as f32)
            / 8.0
    });
    !shapes.is_empty()
        && samples.filter(|point| shapes.iter().any(|shape| shape.is_touched((*point).into(), 0.0))).count()
            >= 16
}

/// The flags that show a tile as an orientation does.
pub fn flags_of(Orientation { flip_x, flip_y, turns }: Orientation) -> u32 {
    // Half a turn is both mirrors.
    let (x, y) = (flip_x ^ (turns >= 2), flip_y ^ (turns >= 2));
    let (x, y, diagonal) = if turns % 2 == 1 { (!y, x, FLIPPED_DIAGONALLY) } else { (x, y, 0) };
    (u32::from(x) * FLIPPED_X) | (u32::from(y) * FLIPPED_Y) | diagonal
}

/// Red, green, blue and alpha of `#rrggbb` or `#aarrggbb`; the `#` may be left out.
pub fn color(text: &str) -> Result<[u8; 4], String> {
    crate::model::property::Property::color_of(text).ok_or_else(|| format!("\"{text}\" is not a colour"))
}

pub fn color_key(text: Option<&str>) -> Result<Option<[u8; 3]>, String> {
    text.map(|text| color(text).map(|[red, green, blue, _]| [red, green, blue])).transpose()
}
