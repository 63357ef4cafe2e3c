//! Imports Tiled's tilesets, and turns its global tile ids into cells.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec2;

use super::classes::{Classes, merged};
use super::document::parse::parse;
use super::document::{SavedProperties, TiledTile, TiledTileset};
use super::images::{add_image, color_key};
use super::shapes::convert_object;
use super::templates::Templates;
use super::unknown_keys::{class_of, preserve_key, preserve_unknown_keys};
use super::wang;
use crate::format::collision;
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::Import;
use crate::format::storage::file::beside;
use crate::format::tiled::extra_properties::PREFIX;
use crate::format::tiled::gid;
use crate::model::art::tileset::{Frame, Tile, Tileset};
use crate::model::map::cell::{Cell, TileRef, TilesetId};
use crate::model::map::check_tile_size;
use crate::model::property::{Property, PropertyKind};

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

/// Stands in for the tileset that is built into Tiled, whose tiles say how a cell of an automapping rule matches.
fn import_match_tiles(import: &mut Import) -> FileResult<Numbering> {
    const SIDE: u32 = 16;
    const TILES: [(&str, [u8; 4]); 5] = [
        ("Negate", [220, 60, 60, 200]),
        ("Ignore", [140, 140, 140, 200]),
        ("NonEmpty", [70, 190, 90, 200]),
        ("Empty", [240, 240, 240, 200]),
        ("Other", [230, 170, 50, 200]),
    ];
    let columns = TILES.len() as u32;
    let pixels = image::RgbaImage::from_fn(SIDE * columns, SIDE, |x, _| TILES[(x / SIDE) as usize].1.into());
    let image = Some(import.add_pixels(Path::new("automap-tiles"), pixels));
    let mut tileset = Tileset { name: "Automapping".into(), image, ..Tileset::default() };
    for (column, (name, _)) in (0..).zip(TILES) {
        let kind = Property { value: name.into(), ..Property::new("MatchType", PropertyKind::Text) };
        tileset.tiles.update(column, 0, |tile| tile.properties = vec![kind]);
    }
    Ok(Numbering { tileset: import.add_tileset(tileset)?, columns, to_bottom_left: Vec2::ZERO })
}

/// Turns a file's global tile ids into cells.
#[derive(Default)]
pub struct TileIndex {
    /// The numbering of each tileset, by the tileset's first global id.
    numberings: BTreeMap<u32, Numbering>,
    /// The numbering of each tileset file that has been imported, by canonical path.
    files: BTreeMap<PathBuf, Numbering>,
    /// The class and the own properties of each tile, which the objects that show it inherit.
    inheritances: BTreeMap<TileRef, (String, Vec<Property>)>,
}

impl TileIndex {
    /// Imports the tilesets that `file` lists.
    pub fn import(
        import: &mut Import,
        classes: &Classes,
        file: &Path,
        tilesets: Vec<TiledTileset>,
    ) -> FileResult<Self> {
        let mut index = Self::default();
        for tileset in tilesets {
            let first = tileset.firstgid;
            let numbering = index.add(import, classes, file, tileset)?;
            index.numberings.insert(first, numbering);
        }
        Ok(index)
    }

    /// The index for a template, which numbers its one tileset in its own way.
    pub fn for_template(
        &mut self,
        import: &mut Import,
        classes: &Classes,
        file: &Path,
        tileset: TiledTileset,
    ) -> FileResult<Self> {
        let first = tileset.firstgid;
        Ok(Self {
            numberings: [(first, self.add(import, classes, file, tileset)?)].into(),
            ..Self::default()
        })
    }

    pub fn to_bottom_left(&self, tileset: TilesetId) -> Vec2 {
        self.numberings
            .values()
            .chain(self.files.values())
            .find(|numbering| numbering.tileset == tileset)
            .map(|numbering| numbering.to_bottom_left)
            .unwrap_or_default()
    }

    pub fn inheritance(&self, tile: TileRef) -> (String, Vec<Property>) {
        self.inheritances.get(&tile).cloned().unwrap_or_default()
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

    fn add(
        &mut self,
        import: &mut Import,
        classes: &Classes,
        file: &Path,
        tileset: TiledTileset,
    ) -> FileResult<Numbering> {
        let Some(source) = tileset.source.as_ref().filter(|source| !source.is_empty()) else {
            return self.import_tileset(import, classes, file, tileset);
        };
        if source.trim_start_matches("qrc").starts_with(":/automap-tiles") {
            return import_match_tiles(import);
        }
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
        let numbering = self.import_tileset(import, classes, &path, external)?;
        import.provenance.get_or_insert_default().tilesets.insert(numbering.tileset, path);
        self.files.insert(identity, numbering);
        Ok(numbering)
    }

    fn import_tileset(
        &mut self,
        import: &mut Import,
        classes: &Classes,
        file: &Path,
        mut source: TiledTileset,
    ) -> FileResult<Numbering> {
        let owner = format!("tileset \"{}\"", source.name);
        let failed = |cause: String| Diagnostic::error(file, format!("{owner}: {cause}"));
        add_legacy_properties(&mut source).map_err(|error| failed(error.to_string()))?;
        let sets = wang::read(import, classes, file, &source);
        let mut tileset =
            convert_settings(import, classes, file, &source).map_err(|error| failed(error.message))?;
        let columns = count_columns(import, &source, &mut tileset).clamp(1, Numbering::COLLECTION_COLUMNS);
        let mut numbering =
            Numbering { tileset: 0, to_bottom_left: offset_to_bottom_left(&source.objectalignment), columns };
        let mut templates = Templates::default();
        let mut inheritances = Vec::new();
        for from in source.tiles {
            preserve_unknown_keys(import, file, &format!("the tiles of {owner}"), &from.rest);
            if from.animation.len() > 1 && from.animation.iter().any(|frame| frame.duration == 0.0) {
                import.report(Diagnostic::warning(
                    file,
                    format!("{owner}: Tiled stops an animation at a frame of 0 ms. Here it loops"),
                ));
            }
            let at @ TileRef { column, row, .. } = numbering.tile(from.id).map_err(failed)?;
            let frames = from.animation.iter().map(|frame| {
                let TileRef { column, row, .. } = numbering.tile(frame.tileid).map_err(failed)?;
                Ok(Frame { column, row, seconds: frame.duration / 1000.0, ..Frame::default() })
            });
            let animation = frames.collect::<FileResult<_>>()?;
            let mut tile = Tile {
                animation,
                ..convert_tile(import, classes, (file, &tileset.name), &mut templates, from)?
            };
            let inherited = tile
                .properties
                .iter()
                .filter(|property| !property.name.starts_with(PREFIX))
                .cloned()
                .collect();
            inheritances.push((at, (tile.kind.clone(), inherited)));
            tile.properties = classes.inherit(&tile.kind, "tile", tile.properties);
            let image_size = tile
                .image
                .as_ref()
                .and_then(|name| import.project.images.get(name))
                .map(|image| image.size());
            let size = tile.crop.map(|[.., width, height]| [width, height]).or(image_size);
            tile.collision =
                collision::fills_cell(&tile, size.unwrap_or([tileset.tile_width, tileset.tile_height]));
            tileset.tiles.update(column, row, |own| *own = tile);
        }
        for (set, tiles) in sets {
            tileset.terrain_sets.push(set);
            for (id, marks) in tiles {
                let TileRef { column, row, .. } = numbering.tile(id).map_err(failed)?;
                tileset.tiles.update(column, row, |tile| tile.terrains.push(marks));
            }
        }
        numbering.tileset = import.add_tileset(tileset)?;
        self.inheritances.extend(
            inheritances.into_iter().map(|(at, own)| (TileRef { tileset: numbering.tileset, ..at }, own)),
        );
        Ok(numbering)
    }
}

/// Moves the tile properties of a file from before Tiled 1.2 onto their tiles.
fn add_legacy_properties(source: &mut TiledTileset) -> serde_json::Result<()> {
    let mut tiles: BTreeMap<u32, TiledTile> = source.tiles.drain(..).map(|tile| (tile.id, tile)).collect();
    for (key, properties) in std::mem::take(&mut source.tileproperties) {
        let id = serde_json::from_str(&key)?;
        let saved = SavedProperties {
            properties,
            propertytypes: source.tilepropertytypes.remove(&key).unwrap_or_default(),
        };
        tiles.entry(id).or_insert_with(|| TiledTile { id, ..TiledTile::default() }).properties =
            saved.try_into()?;
    }
    source.tiles = tiles.into_values().collect();
    Ok(())
}

/// A tileset without its tiles and its terrains.
fn convert_settings(
    import: &mut Import,
    classes: &Classes,
    file: &Path,
    source: &TiledTileset,
) -> FileResult<Tileset> {
    let failed = |cause: String| Diagnostic::error(file, cause);
    let mut tileset = Tileset {
        unknown: preserve_unknown_keys(import, file, &format!("tileset \"{}\"", source.name), &source.rest),
        name: source.name.clone(),
        image: add_image(import, file, &source.name, source.image.clone())?,
        margin: source.margin,
        spacing: source.spacing,
        offset: [source.tileoffset.x, source.tileoffset.y],
        color_key: color_key(source.transparentcolor.as_deref()).map_err(failed)?,
        properties: classes.inherit(
            class_of(&source.rest),
            "tileset",
            classes.convert(import, file, source.properties.clone()),
        ),
        ..Tileset::default()
    };
    // A collection's declared tile size is only that of its largest picture, so it is ignored.
    if tileset.image.is_some() {
        check_tile_size([source.tilewidth, source.tileheight]).map_err(failed)?;
        (tileset.tile_width, tileset.tile_height) = (source.tilewidth, source.tileheight);
    }
    Ok(tileset)
}

/// The columns that a tileset's ids count by. The image's real size takes priority over what the file declares. If the
/// image is missing, the tileset keeps the declared grid for an export.
fn count_columns(import: &Import, source: &TiledTileset, tileset: &mut Tileset) -> u32 {
    let Some(name) = &tileset.image else { return Numbering::COLLECTION_COLUMNS };
    if let Some(image) = import.project.images.get(name) {
        return tileset.grid_in(image.size())[0];
    }
    let [columns, rows] = tileset.grid_in([source.imagewidth, source.imageheight]);
    let columns = if source.columns > 0 { source.columns } else { columns }.max(1);
    preserve_key(&mut tileset.unknown, "columns", columns);
    preserve_key(&mut tileset.unknown, "tilecount", source.tilecount.max(columns.saturating_mul(rows)));
    columns
}

/// A tile's picture, class, weight, shapes and own properties. `tileset` is the name of its tileset in `file`.
fn convert_tile(
    import: &mut Import,
    classes: &Classes,
    (file, tileset): (&Path, &str),
    templates: &mut Templates,
    source: TiledTile,
) -> FileResult<Tile> {
    let mut shapes = Vec::new();
    for from in source.objectgroup.objects {
        let template = templates.of(import, classes, file, &from)?;
        let mut shape = convert_object(&from, &template.object);
        shape.unknown = preserve_unknown_keys(import, file, "some collision shapes", &from.rest);
        shape.properties =
            merged([template.properties.clone(), classes.convert(import, file, from.properties)]);
        shapes.push(shape);
    }
    Ok(Tile {
        image: add_image(import, file, &format!("{tileset} {}", source.id), source.image)?,
        crop: source.width.zip(source.height).map(|(width, height)| [source.x, source.y, width, height]),
        kind: source.class.get().unwrap_or_default().into(),
        weight: source.probability.unwrap_or(1.0),
        shapes,
        properties: merged(
            [source.objectgroup.properties, source.properties]
                .map(|list| classes.convert(import, file, list)),
        ),
        ..Tile::default()
    })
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
