//! Composes the layers of an Aseprite file that has one frame.

use aseprite::{AsepriteFile, BlendMode, CelKind, ColorMode, Layer, LayerKind, TilesetData};
use glam::IVec2;
use image::RgbaImage;

use super::blend::{blend, multiply};

/// The header's flag for layers that have an opacity.
const LAYERS_HAVE_OPACITY: u32 = 1;
/// The header's flag for groups that are composed by themselves, and then blended as one picture.
const GROUPS_ARE_COMPOSED: u32 = 2;

pub fn compose(file: &AsepriteFile) -> Result<RgbaImage, String> {
    let mut canvas = RgbaImage::new(file.width().into(), file.height().into());
    if file.color_mode() == ColorMode::Indexed
        && file.layers().iter().any(|layer| layer.background && layer.visible)
    {
        canvas.pixels_mut().for_each(|pixel| pixel.0 = palette_color(file, file.transparent_index()));
    }
    draw_group(file, None, &mut canvas)?;
    Ok(canvas)
}

fn is_shown(file: &AsepriteFile, layer: &Layer) -> bool {
    layer.visible
        && !layer.reference_layer
        && layer.parent.is_none_or(|group| is_shown(file, &file.layers()[group]))
}

/// Draws the members of a group. If groups are not composed, the top level draws every layer.
fn draw_group(file: &AsepriteFile, group: Option<usize>, canvas: &mut RgbaImage) -> Result<(), String> {
    let composes = file.flags() & GROUPS_ARE_COMPOSED != 0;
    let cel_of = |index| file.cel(file.layer_ref(index)?, 0);
    let members = file.layers().iter().enumerate().filter(|(_, layer)| !composes || layer.parent == group);
    let mut members: Vec<_> = (0..).zip(members).collect();
    members.sort_by_key(|(place, (index, layer))| {
        let z_index = cel_of(*index).map_or(0, |cel| i32::from(cel.z_index));
        (!layer.background, place + z_index, z_index)
    });
    for (_, (index, layer)) in members.into_iter().filter(|(_, (_, layer))| is_shown(file, layer)) {
        let has_opacity =
            !layer.background && (file.flags() & LAYERS_HAVE_OPACITY != 0 || layer.kind == LayerKind::Group);
        let opacity = if has_opacity { layer.opacity } else { u8::MAX };
        let mode = if layer.background { BlendMode::Normal } else { layer.blend_mode };
        if let Some(cel) = cel_of(index) {
            let opacity = multiply(opacity.into(), cel.opacity.into());
            draw_cel(file, layer, &cel.kind, canvas, |under, over| blend(mode, under, over, opacity))?;
        } else if composes && layer.kind == LayerKind::Group {
            let mut own = RgbaImage::new(canvas.width(), canvas.height());
            draw_group(file, Some(index), &mut own)?;
            for (under, over) in canvas.pixels_mut().zip(own.pixels()) {
                under.0 = blend(mode, under.0, over.0, opacity.into());
            }
        }
    }
    Ok(())
}

fn draw_cel(
    file: &AsepriteFile,
    layer: &Layer,
    cel: &CelKind,
    canvas: &mut RgbaImage,
    mix: impl Fn([u8; 4], [u8; 4]) -> [u8; 4],
) -> Result<(), String> {
    let mut draw = |corner: [i16; 2], size: [i64; 2], color_at: &dyn Fn(IVec2) -> Option<[u8; 4]>| {
        let span = |axis: usize, side: u32| {
            i64::from(corner[axis]).max(0)..(i64::from(corner[axis]) + size[axis]).min(side.into())
        };
        for y in span(1, canvas.height()) {
            for x in span(0, canvas.width()) {
                if let Some(color) =
                    color_at(IVec2::new(x as i32, y as i32) - IVec2::from(corner.map(i32::from)))
                {
                    let under = canvas.get_pixel_mut(x as u32, y as u32);
                    under.0 = mix(under.0, color);
                }
            }
        }
    };
    match *cel {
        CelKind::Raw { ref pixels, x, y } | CelKind::Compressed { ref pixels, x, y, .. } => {
            draw([x, y], [pixels.width, pixels.height].map(i64::from), &|at| {
                pixel(file, &pixels.data, at.y as usize * usize::from(pixels.width) + at.x as usize)
            })
        }
        CelKind::Tilemap {
            width,
            height,
            bits_per_tile,
            tile_id_bitmask,
            x_flip_bitmask,
            y_flip_bitmask,
            d_flip_bitmask,
            ref tiles,
            x,
            y,
            ..
        } => {
            let tileset = file
                .tilesets()
                .iter()
                .find(|tileset| layer.kind == LayerKind::Tilemap { tileset_index: tileset.id });
            let (Some(tileset), Some(TilesetData::Embedded { pixels, .. }), 32) =
                (tileset, tileset.map(|tileset| &tileset.data), bits_per_tile)
            else {
                return Err(format!(
                    "the tiles of the Aseprite layer \"{}\" are not in the file, or have ids of fewer than 32 bits",
                    layer.name
                ));
            };
            let side = IVec2::new(tileset.tile_width.into(), tileset.tile_height.into());
            draw(
                [x, y],
                [i64::from(width) * i64::from(side.x), i64::from(height) * i64::from(side.y)],
                &|at| {
                    let tile = *tiles
                        .get((at.y / side.y) as usize * usize::from(width) + (at.x / side.x) as usize)?;
                    let id = (tile & tile_id_bitmask) as usize;
                    let is_flipped = glam::BVec2::new(tile & x_flip_bitmask != 0, tile & y_flip_bitmask != 0);
                    let inside = IVec2::select(is_flipped, side - 1 - at % side, at % side);
                    let inside =
                        if tile & d_flip_bitmask == 0 { inside } else { IVec2::new(inside.y, inside.x) };
                    let is_empty =
                        (id == 0 && tileset.flags.empty_tile_is_zero()) || inside.cmpge(side).any();
                    let row = id * side.y as usize + inside.y as usize;
                    pixel(file, pixels, row * side.x as usize + inside.x as usize).filter(|_| !is_empty)
                },
            )
        }
        // The first frame has no earlier cel to link to.
        _ => {}
    }
    Ok(())
}

/// The colour of the pixel at `index`, unless it has the transparent index or is not there.
fn pixel(file: &AsepriteFile, data: &[u8], index: usize) -> Option<[u8; 4]> {
    match *data.chunks_exact(file.color_mode().bytes_per_pixel()).nth(index)? {
        [red, green, blue, alpha] => Some([red, green, blue, alpha]),
        [grey, alpha] => Some([grey, grey, grey, alpha]),
        [entry] if entry != file.transparent_index() => Some(palette_color(file, entry)),
        _ => None,
    }
}

fn palette_color(file: &AsepriteFile, entry: u8) -> [u8; 4] {
    file.palette().get(usize::from(entry)).map_or([0; 4], |color| [color.r, color.g, color.b, color.a])
}
