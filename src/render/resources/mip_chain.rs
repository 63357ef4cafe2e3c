//! A picture with its mip levels, laid out as it goes into the atlas.
//!
//! Each picture has mip levels of its own, so minifying never mixes it with a neighbour.

use glam::UVec2;

use crate::model::art::image::Cutout;

/// Premultiplied texels: the picture, and to its right a column of levels, each half the last.
pub struct MipChain {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

/// The top left and the size of each level within the chain, down to one texel.
fn levels(size: UVec2) -> impl Iterator<Item = (UVec2, UVec2)> {
    std::iter::successors(Some((UVec2::ZERO, size)), |&(corner, size)| {
        let next = if corner == UVec2::ZERO { UVec2::new(size.x, 0) } else { corner + UVec2::new(0, size.y) };
        (size != UVec2::ONE).then(|| (next, (size + 1) / 2))
    })
}

impl MipChain {
    pub fn new(cutout: &Cutout) -> Self {
        let levels: Vec<_> = levels(cutout.size.into()).collect();
        let size = levels.iter().fold(UVec2::ZERO, |chain, (corner, size)| chain.max(*corner + *size));
        let mut chain = Self { size, texels: vec![[0; 4]; size.element_product() as usize] };
        for y in 0..cutout.size[1] {
            for x in 0..cutout.size[0] {
                chain.texels[(y * size.x + x) as usize] = premultiplied(cutout.texel(x, y));
            }
        }
        levels.windows(2).for_each(|pair| chain.shrink(pair[0], pair[1]));
        chain
    }

    /// Fills one level. Each texel is the mean of the area that it covers in the level before.
    fn shrink(&mut self, (from, from_size): (UVec2, UVec2), (to, to_size): (UVec2, UVec2)) {
        let (columns, rows) = (shares(from_size.x, to_size.x), shares(from_size.y, to_size.y));
        let total = from_size.element_product();
        for (y, row_shares) in (to.y..).zip(&rows) {
            for (x, column_shares) in (to.x..).zip(&columns) {
                let mut sum = [total / 2; 4];
                for (row, height) in row_shares {
                    for (column, width) in column_shares {
                        let texel = self.texels[((from.y + row) * self.size.x + from.x + column) as usize];
                        for channel in 0..4 {
                            sum[channel] += u32::from(texel[channel]) * width * height;
                        }
                    }
                }
                self.texels[(y * self.size.x + x) as usize] = sum.map(|sum| (sum / total) as u8);
            }
        }
    }
}

/// For each of `to` texels along one side, the texels out of `from` that it covers, with weights that sum to `from`.
fn shares(from: u32, to: u32) -> Vec<Vec<(u32, u32)>> {
    let covered = |index: u32| {
        let (start, end) = (index * from, (index + 1) * from);
        (start / to..end.div_ceil(to))
            .map(|source| (source, end.min((source + 1) * to) - start.max(source * to)))
            .collect()
    };
    (0..to).map(covered).collect()
}

fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}
