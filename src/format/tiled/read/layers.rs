//! Imports Tiled's layer tree and cells.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::classes::Classes;
use super::data;
use super::document::{TiledChunk, TiledLayer, TiledObject};
use super::images::{add_image, color, color_key};
use super::objects::ObjectImport;
use super::restore::is_exported;
use super::tilesets::TileIndex;
use super::unknown_keys::{class_of, preserve_key, preserve_unknown_keys};
use crate::format::diagnostic::{Diagnostic, FileResult};
use crate::format::import::{Import, assign_roles, imported_id, keep_sprite_order};
use crate::format::progress;
use crate::format::tiled::text::take_outline;
use crate::model::color::Rgb;
use crate::model::id::Id;
use crate::model::items::object::Object;
use crate::model::limits;
use crate::model::map::Map;
use crate::model::map::layer::{Layer, LayerImage, LayerKind};
use crate::model::space::CellRect;

/// The cells that the chunks of an infinite map cover.
pub fn chunk_bounds(layers: &[TiledLayer]) -> Result<CellRect, String> {
    layers.iter().try_fold(CellRect::default(), |bounds, layer| {
        let bounds = bounds.union(chunk_bounds(&layer.layers)?);
        layer.chunks.iter().try_fold(bounds, |bounds, chunk| Ok(bounds.union(cells_of(chunk)?)))
    })
}

fn cells_of(&TiledChunk { x, y, width, height, .. }: &TiledChunk) -> Result<CellRect, String> {
    if width.max(height) > limits::MAP_SIDE
        || x.unsigned_abs().max(y.unsigned_abs()) > limits::CELL_COORDINATE as u32
    {
        return Err(format!(
            "{width}x{height} cells at {x}, {y} are past the limit of {0}x{0} cells near the origin",
            limits::MAP_SIDE
        ));
    }
    Ok(CellRect::new(x, y, width, height))
}

/// Fills a map from Tiled's layers.
pub struct LayerImport<'a> {
    import: &'a mut Import,
    classes: &'a Classes,
    file: &'a Path,
    tiles: TileIndex,
    objects: ObjectImport,
    map: Map,
    ids: BTreeSet<Id>,
    /// The y that Tiled sorts each tile object by. Objects that it draws in list order are not here.
    sort_keys: BTreeMap<Id, f32>,
}

impl<'a> LayerImport<'a> {
    pub fn run(
        import: &'a mut Import,
        classes: &'a Classes,
        file: &'a Path,
        tiles: TileIndex,
        map: Map,
        layers: Vec<TiledLayer>,
    ) -> FileResult<Map> {
        let mut this = Self {
            import,
            classes,
            file,
            tiles,
            sort_keys: BTreeMap::new(),
            objects: ObjectImport::default(),
            map,
            ids: BTreeSet::new(),
        };
        this.map.settings.layers = this.layers(layers)?;
        assign_roles(&this.import.project, &mut this.map);
        if !is_exported(&this.map) {
            keep_sprite_order(&this.import.project, &mut this.map, |object| {
                this.sort_keys.get(&object.id).copied().unwrap_or(0.0)
            });
        }
        Ok(this.map)
    }

    fn layers(&mut self, layers: Vec<TiledLayer>) -> FileResult<Vec<Layer>> {
        progress::each("Importing layers", layers).map(|layer| self.layer(layer)).collect()
    }

    fn layer(&mut self, mut source: TiledLayer) -> FileResult<Layer> {
        let file = self.file;
        let line = source.line;
        let owner = format!("layer \"{}\"", source.name);
        let failed = |cause: String| Diagnostic::error(file, format!("{owner}: {cause}")).at_line(line);
        // An export adds one hidden layer, which is removed again before the map's own limit is checked.
        if self.ids.len() > limits::LAYERS {
            return Err(failed(format!("the map has more layers than the limit of {}", limits::LAYERS)));
        }
        let mut unknown = preserve_unknown_keys(self.import, file, &owner, &source.rest);
        let id = imported_id(source.id, self.ids.len(), |id| self.ids.contains(&id));
        self.ids.insert(id);
        let [red, green, blue, alpha] =
            color(source.tintcolor.as_deref()).map_err(failed)?.unwrap_or([255; 4]);
        let properties = self.classes.convert(self.import, file, std::mem::take(&mut source.properties));
        let mut layer = Layer {
            id,
            outline: take_outline(&mut unknown),
            unknown,
            name: std::mem::take(&mut source.name),
            visible: source.visible.unwrap_or(true),
            locked: source.locked,
            opacity: source.opacity.unwrap_or(1.0) * f32::from(alpha) / 255.0,
            tint: Rgb::from_bytes([red, green, blue]),
            offset: [source.offsetx.unwrap_or(0.0), source.offsety.unwrap_or(0.0)],
            parallax: [source.parallaxx.unwrap_or(1.0), source.parallaxy.unwrap_or(1.0)],
            properties: self.classes.inherit(class_of(&source.rest), "layer", properties),
            ..Layer::default()
        };
        match source.kind.as_str() {
            "tilelayer" => self.cells(id, source).map_err(failed)?,
            "group" => (layer.kind, layer.layers) = (LayerKind::Group, self.layers(source.layers)?),
            "objectgroup" => {
                layer.kind = LayerKind::Objects;
                let is_sorted = source.draworder != "index";
                if !is_sorted {
                    preserve_key(&mut layer.unknown, "draworder", source.draworder);
                }
                source.objects.into_iter().try_for_each(|object| self.object(id, is_sorted, object))?;
            }
            "imagelayer" => {
                layer.kind = LayerKind::Image;
                // Before Tiled 0.15, x and y were an image's offset.
                layer.offset = [source.offsetx.unwrap_or(source.x), source.offsety.unwrap_or(source.y)];
                let color_key = color_key(source.transparentcolor.as_deref()).map_err(failed)?;
                layer.image =
                    add_image(self.import, file, &layer.name, source.image)?.map(|path| LayerImage {
                        path,
                        color_key,
                        repeat_x: source.repeatx,
                        repeat_y: source.repeaty,
                        ..LayerImage::default()
                    });
            }
            other => return Err(failed(format!("\"{other}\" is not a kind of layer that Tiled has"))),
        }
        Ok(layer)
    }

    fn object(&mut self, layer: Id, is_sorted: bool, source: TiledObject) -> FileResult<()> {
        let objects = &mut self.map.items.objects;
        let id = imported_id(source.id, objects.len(), |id| objects.contains_key(&id));
        let key = source.y;
        let object = self.objects.convert(self.import, self.classes, self.file, &mut self.tiles, source)?;
        self.sort_keys.extend((is_sorted && object.sprite.is_some()).then_some((id, key)));
        objects.insert(id, Object { id, order: objects.len() as i64, layer, ..object });
        Ok(())
    }

    fn cells(&mut self, layer: Id, source: TiledLayer) -> Result<(), String> {
        let bounds = self.map.settings.cells();
        let or_map = |declared: u32, map: u32| if declared == 0 { map } else { declared };
        let (width, height) = (or_map(source.width, bounds.width), or_map(source.height, bounds.height));
        let whole = source.data.map(|data| TiledChunk {
            x: source.startx.unwrap_or(source.x) as i32,
            y: source.starty.unwrap_or(source.y) as i32,
            width,
            height,
            data,
        });
        self.map.tiles.entry(layer).or_default().write(|draft| {
            for chunk in whole.into_iter().chain(source.chunks) {
                let cells = cells_of(&chunk)?;
                let ids =
                    data::decode(chunk.data, &source.encoding, &source.compression, cells.area() as usize)?;
                for (cell, id) in cells.cells().zip(ids).filter(|(_, id)| *id != 0) {
                    draft.set(
                        cell,
                        self.tiles
                            .cell(id)
                            .map_err(|cause| format!("cell {}, {}: {cause}", cell.x, cell.y))?,
                    );
                }
            }
            Ok(())
        })
    }
}
