//! Look-up tables in the `.cube` format, as Adobe's and Blackmagic's tools write them.

use glam::{UVec3, Vec3};
use image::RgbaImage;

use super::diagnostic::FileResult;
use super::storage::file::FileContents;

/// The most entries along a side of a 3D table. The image of such a table has the greatest height allowed.
const LARGEST_SIDE: usize = 128;
/// The side of the 3D table that a file with 1D curves or a video range is resampled to.
const CURVES_SIDE: usize = 64;

/// Black and white in video range, which are 64 and 940 of 1023.
const VIDEO_RANGE: [f32; 2] = [64.0 / 1023.0, 940.0 / 1023.0];

/// The size and input range of one table. A file has 1D curves, a 3D table, or curves and then a table.
struct Table {
    side: usize,
    domain: [Vec3; 2],
}

impl Table {
    /// The index of the entry below a colour along each axis, and the fraction of the way to the next entry.
    fn path_of(&self, color: Vec3) -> (UVec3, Vec3) {
        let last = self.side as f32 - 1.0;
        let position = ((color - self.domain[0]) / (self.domain[1] - self.domain[0])).saturate() * last;
        let below = position.floor().min(Vec3::splat(last - 1.0));
        (below.as_uvec3(), position - below)
    }

    fn sample_1d(&self, rows: &[Vec3], color: Vec3) -> Vec3 {
        let (below, fraction) = self.path_of(color);
        Vec3::from_array([0, 1, 2].map(|axis| {
            rows[below[axis] as usize].lerp(rows[below[axis] as usize + 1], fraction[axis])[axis]
        }))
    }

    fn sample_3d(&self, row: impl Fn(u32) -> Vec3, color: Vec3) -> Vec3 {
        let (below, fraction) = self.path_of(color);
        let side = self.side as u32;
        let corners = (0..8).map(|corner| UVec3::new(corner & 1, corner >> 1 & 1, corner >> 2));
        corners
            .map(|step| {
                let weight = Vec3::select(step.cmpeq(UVec3::ONE), fraction, 1.0 - fraction).element_product();
                row((below + step).dot(UVec3::new(1, side, side * side))) * weight
            })
            .sum()
    }
}

/// Reads a `.cube` file as an image N pixels wide and N x N high, for input colours from 0 to 1.
pub fn read(file: &FileContents) -> FileResult<RgbaImage> {
    let parsed = parse(file)?;
    parsed.validate().map_err(|cause| file.error(cause))?;
    Ok(parsed.to_image())
}

/// The content of a `.cube` file. A table that the file does not have has a side of 0.
struct CubeFile {
    curves: Table,
    cube: Table,
    /// The entries of the curves, and then those of the 3D table.
    rows: Vec<Vec3>,
    /// Whether the tables take colours in video range, and whether they give them so.
    is_video_range: [bool; 2],
}

fn parse(file: &FileContents) -> FileResult<CubeFile> {
    let [mut curves, mut cube] = [(); 2].map(|()| Table { side: 0, domain: [Vec3::ZERO, Vec3::ONE] });
    let mut rows = Vec::new();
    let mut is_video_range = [false; 2];
    // Titles and comments come in any encoding, and only the numbers matter.
    for (number, line) in
        (1..).zip(encoding_rs::UTF_8.decode(&file.bytes).0.lines().flat_map(|line| line.split('\r')))
    {
        let mut words = line.split('#').next().unwrap_or_default().split_whitespace().peekable();
        let keyword = words.next_if(|word| word.parse::<f32>().is_err()).unwrap_or_default();
        let numbers: Option<Vec<f32>> =
            words.map(|word| word.parse().ok().filter(|number: &f32| number.is_finite())).collect();
        let bad = |cause: &str| Err(file.error(cause).at_line(number));
        match (keyword.to_uppercase().as_str(), numbers.as_deref()) {
            ("", Some([])) | ("TITLE", _) => {}
            ("LUT_IN_VIDEO_RANGE", _) => is_video_range[0] = true,
            ("LUT_OUT_VIDEO_RANGE", _) => is_video_range[1] = true,
            ("", Some([red, green, blue])) => rows.push(Vec3::new(*red, *green, *blue)),
            ("LUT_1D_SIZE", Some([side])) if (2.0..=65536.0).contains(side) => curves.side = *side as usize,
            ("LUT_3D_SIZE", Some([side])) if (2.0..=LARGEST_SIDE as f32).contains(side) => {
                cube.side = *side as usize
            }
            ("LUT_1D_SIZE" | "LUT_3D_SIZE", _) => {
                return bad(&format!(
                    "a 3D table's size runs from 2 to {LARGEST_SIDE}, and a 1D table's to 65536"
                ));
            }
            ("LUT_1D_INPUT_RANGE", Some([low, high])) => curves.domain = [*low, *high].map(Vec3::splat),
            ("LUT_3D_INPUT_RANGE", Some([low, high])) => cube.domain = [*low, *high].map(Vec3::splat),
            (bound @ ("DOMAIN_MIN" | "DOMAIN_MAX"), Some([red, green, blue])) => {
                [&mut curves, &mut cube].into_iter().for_each(|table| {
                    table.domain[usize::from(bound == "DOMAIN_MAX")] = Vec3::new(*red, *green, *blue)
                });
            }
            _ => {
                return bad(
                    "this line is neither a .cube keyword with its values nor three numbers with decimal points",
                );
            }
        }
    }
    Ok(CubeFile { curves, cube, rows, is_video_range })
}

impl CubeFile {
    fn validate(&self) -> Result<(), String> {
        let Self { curves, cube, rows, .. } = self;
        let wanted = curves.side + cube.side.pow(3);
        if wanted == 0 {
            return Err("is not a .cube table: it has no LUT_3D_SIZE or LUT_1D_SIZE".into());
        }
        if rows.len() != wanted {
            return Err(format!("has {} rows of colours, and its size calls for {wanted}", rows.len()));
        }
        if [curves, cube].iter().any(|table| table.domain[0].cmpge(table.domain[1]).any()) {
            return Err("its domain's minimum is not below its maximum".into());
        }
        Ok(())
    }

    /// Resamples the curves and the 3D table into one image.
    fn to_image(&self) -> RgbaImage {
        let Self { curves, cube, rows, .. } = self;
        let is_resampled = curves.side > 0 || self.is_video_range.contains(&true);
        let side = if is_resampled { CURVES_SIDE.max(cube.side) } else { cube.side } as u32;
        let [black, white] = VIDEO_RANGE;
        RgbaImage::from_fn(side, side * side, |x, y| {
            let mut color = UVec3::new(x, y % side, y / side).as_vec3() / (side - 1) as f32;
            if self.is_video_range[0] {
                color = black + color * (white - black);
            }
            if curves.side > 0 {
                color = curves.sample_1d(rows, color);
            }
            if cube.side > 0 {
                color = cube.sample_3d(|index| rows[curves.side + index as usize], color);
            }
            if self.is_video_range[1] {
                color = (color - black) / (white - black);
            }
            (color.extend(1.0) * 255.0).round().as_u8vec4().to_array().into()
        })
    }
}

/// Maps a colour through a look-up table's image.
pub fn look_up(table: &RgbaImage, color: Vec3) -> Vec3 {
    let side = table.width();
    let row = |index: u32| {
        glam::U8Vec4::from(table.get_pixel(index % side, index / side).0).as_vec4().truncate() / 255.0
    };
    if side < 2 {
        row(0)
    } else {
        Table { side: side as usize, domain: [Vec3::ZERO, Vec3::ONE] }.sample_3d(row, color)
    }
}

/// The text of a `.cube` file that maps colours as `grade` does.
pub fn write(grade: impl Fn(Vec3) -> Vec3) -> String {
    const SIDE: u32 = 33;
    let rows = (0..SIDE.pow(3)).map(|index| {
        grade(
            UVec3::new(index % SIDE, index / SIDE % SIDE, index / SIDE / SIDE).as_vec3() / (SIDE - 1) as f32,
        )
    });
    rows.fold(format!("LUT_3D_SIZE {SIDE}\n"), |text, Vec3 { x, y, z }| {
        text + format!("{x:.5} {y:.5} {z:.5}\n").as_str()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SWAP_RED_AND_BLUE: &str = "LUT_3D_SIZE 2\n0 0 0\n0 0 1\n0 1 0\n0 1 1\n1 0 0\n1 0 1\n1 1 0\n1 1 1\n";

    fn table(text: &str) -> FileResult<RgbaImage> {
        read(&FileContents { path: "a.cube".into(), bytes: text.as_bytes().to_vec().into() })
    }

    #[test]
    fn red_runs_fastest_however_the_file_was_saved() {
        let clean = table(SWAP_RED_AND_BLUE).unwrap();
        assert_eq!(
            [(1, 0), (0, 1), (0, 2)].map(|(x, y)| clean.get_pixel(x, y).0),
            [[0, 0, 255, 255], [0, 255, 0, 255], [255, 0, 0, 255]]
        );
        let with_header =
            format!("\u{feff}# by a tool\nTITLE \"Né 2\"\n\nDOMAIN_MIN 0 0 0\n{SWAP_RED_AND_BLUE}");
        for ending in ["\r\n", "\r"] {
            assert_eq!(table(&with_header.replace('\n', ending).replace(" 1", "\t1.0e0")).unwrap(), clean);
        }
    }

    #[test]
    fn domains_and_curves_are_resampled() {
        assert_eq!(
            table(&format!("DOMAIN_MAX 2 2 2\n{SWAP_RED_AND_BLUE}")).unwrap().get_pixel(1, 0).0,
            [0, 0, 128, 255]
        );
        assert_eq!(
            table("LUT_1D_SIZE 2\n1 0 0\n0 1 0.5").unwrap().get_pixel(0, 64 * 64 - 1).0,
            [255, 255, 128, 255]
        );
    }

    #[test]
    fn video_range_is_converted_on_the_way_in_and_on_the_way_out() {
        let ends = |keywords: &str| {
            let image = table(&format!("{keywords}\n{SWAP_RED_AND_BLUE}")).unwrap();
            [0, 8, 63].map(|x| image.get_pixel(x, 0)[2])
        };
        assert_eq!(ends("LUT_IN_VIDEO_RANGE"), [16, 44, 234]);
        assert_eq!(ends("LUT_OUT_VIDEO_RANGE"), [0, 19, 255]);
        assert_eq!(ends("LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE"), [0, 32, 255]);
    }

    #[test]
    fn a_bad_table_says_what_and_where() {
        for (text, words) in [
            ("", "no LUT_3D_SIZE"),
            ("LUT_3D_SIZE 4000", "a.cube:1: a 3D table's size"),
            ("LUT_3D_SIZE 2\n0 0 0", "has 1 rows of colours, and its size calls for 8"),
            ("LUT_3D_SIZE 2\n0,5 0,5 0,5", "a.cube:2: this line"),
            ("LUT_3D_SIZE 2\nnan 0 0", "a.cube:2: this line"),
        ] {
            let message = table(text).unwrap_err().to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}
