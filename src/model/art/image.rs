//! Decoded images, and rectangular cutouts of them.

use std::sync::Arc;

use image::{RgbaImage, imageops};

use crate::model::map::cell::{Orientation, TileRef};

/// A decoded image file.
#[derive(Clone)]
pub struct Image {
    pub pixels: RgbaImage,
    /// The file's bytes as they were read, so that a copy of the project has the same bytes.
    pub file: Vec<u8>,
    /// The path that the file was read from. The path is empty for an image that Lamplight generated.
    pub origin: std::path::PathBuf,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.pixels.width(), self.pixels.height())
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file
    }
}

impl Image {
    /// Whether the image has the shape of a look-up table: N pixels wide and N x N high.
    pub fn is_lut(&self) -> bool {
        self.pixels.width().pow(2) == self.pixels.height()
    }

    pub fn size(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }
}

/// A rectangle of an image.
#[derive(Clone, Debug)]
pub struct Cutout {
    pub image: Arc<Image>,
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub color_key: Option<[u8; 3]>,
}

impl Cutout {
    pub fn whole(image: &Arc<Image>, color_key: Option<[u8; 3]>) -> Self {
        Self { image: image.clone(), corner: [0; 2], size: image.size(), color_key }
    }

    /// A rectangle within this cutout, or `None` if the rectangle is empty or sticks out.
    pub fn part(&self, corner: [u32; 2], size: [u32; 2]) -> Option<Self> {
        let fits = |axis: usize| size[axis] > 0 && corner[axis].saturating_add(size[axis]) <= self.size[axis];
        (fits(0) && fits(1)).then(|| Self {
            corner: [0, 1].map(|axis| self.corner[axis] + corner[axis]),
            size,
            ..self.clone()
        })
    }

    /// One cell of a grid over the cutout. Cells are numbered row by row, and numbers past the last start again.
    pub fn frame(self, [columns, rows]: [u32; 2], number: u32) -> Self {
        let size = [self.size[0] / columns, self.size[1] / rows];
        self.part([number % columns * size[0], number / columns % rows * size[1]], size).unwrap_or(self)
    }

    /// A copy of the cutout's pixels, with the colour key applied.
    pub fn pixels(&self) -> RgbaImage {
        RgbaImage::from_fn(self.size[0], self.size[1], |x, y| self.texel(x, y).into())
    }

    /// A copy of the cutout's pixels, mirrored and turned.
    pub fn oriented(&self, orientation: Orientation) -> RgbaImage {
        let mut art = self.pixels();
        if orientation.flip_x {
            imageops::flip_horizontal_in_place(&mut art);
        }
        if orientation.flip_y {
            imageops::flip_vertical_in_place(&mut art);
        }
        (0..orientation.turns % 4).fold(art, |art, _| imageops::rotate90(&art))
    }

    /// Whether a pixel is at least half opaque.
    pub fn is_solid(&self, x: u32, y: u32) -> bool {
        self.texel(x, y)[3] >= 128
    }

    /// Whether every pixel is black or transparent.
    pub fn is_blank(&self) -> bool {
        let [width, height] = self.size;
        (0..width * height)
            .all(|index| matches!(self.texel(index % width, index / width), [0, 0, 0, _] | [_, _, _, 0]))
    }

    /// The fraction of the cutout's pixels that are at least half opaque.
    pub fn opaque_fraction(&self) -> f32 {
        let [width, height] = self.size;
        (0..width * height).filter(|index| self.is_solid(index % width, index / width)).count() as f32
            / (width * height) as f32
    }

    /// The colour of one pixel of the cutout, with the colour key applied.
    pub fn texel(&self, x: u32, y: u32) -> [u8; 4] {
        let texel = self.image.pixels.get_pixel(self.corner[0] + x, self.corner[1] + y).0;
        if self.color_key.is_some_and(|[red, green, blue]| texel == [red, green, blue, 255]) {
            [0; 4]
        } else {
            texel
        }
    }
}

/// Wraps pixels that come from no file as a cutout.
pub fn generated(pixels: RgbaImage) -> Cutout {
    Cutout::whole(&Arc::new(Image { pixels, file: Vec::new(), origin: Default::default() }), None)
}

/// Decodes a PNG that is embedded in the program.
pub fn built_in(png: &[u8]) -> Cutout {
    generated(image::load_from_memory(png).expect("a built-in image is valid").into_rgba8())
}

/// The built-in character sheet, for a character that has no sheet of its own.
pub fn walker() -> Cutout {
    static SHEET: std::sync::LazyLock<Cutout> =
        std::sync::LazyLock::new(|| built_in(include_bytes!("../../../assets/walker.png")));
    SHEET.clone()
}

/// The picture for a missing tile: a chequerboard with a magenta corner. The colour depends on the tile, so
/// that a map with no art still shows its shapes.
pub fn placeholder(tile: TileRef) -> Cutout {
    const SIDE: u32 = 16;
    const MAGENTA: [u8; 4] = [255, 0, 255, 255];
    let hash = (u32::from(tile.column) * 73 + u32::from(tile.row) * 151 + u32::from(tile.tileset) * 29)
        .wrapping_mul(0x9E37_79B9);
    let [red, green, blue, _] = hash.to_be_bytes().map(|byte| 48 + byte / 2);
    generated(RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let in_corner = x < SIDE / 4 && y < SIDE / 4;
        let darker = ((x / (SIDE / 2) + y / (SIDE / 2)) % 2 * 24) as u8;
        if in_corner { MAGENTA } else { [red - darker, green - darker, blue - darker, 255] }.into()
    }))
}
