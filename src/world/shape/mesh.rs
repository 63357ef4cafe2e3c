//! Builds all that is drawn of a shape, and all that casts its shadow.

use glam::{Affine3A, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;

use super::art::ShapeSource;
use super::face::{Face, Skin};
use super::face_picture::{Cladder, Layout};
use super::solid::{self, FaceColumn, Solid};
use super::{occluders, placement, surface_map};
use crate::model::art::image::{Cutout, generated};
use crate::model::art::part::{Form, Side};
use crate::model::art::tileset::Material;
use crate::model::atmosphere::Look;
use crate::model::map::cell::Stance;
use crate::model::project::Project;
use crate::model::space::{CellPos, CellRect};
use crate::world::art::cladding::shaded;
use crate::world::art::picture::{ArtFlags, Picture, PictureId};
use crate::world::art::silhouette::Silhouette;
use crate::world::geometry::pose::{Pose, turn};
use crate::world::geometry::quad::{Quad, QuadOutline};
use crate::world::lighting::occluder::Occluder;

/// Each face is this many pixels larger all round, so that rounding opens no crack between two of them.
const OVERLAP: f32 = 0.02;
/// A wall whose outline has more straight runs than this has no edge faces.
const MOST_EDGES: usize = 1024;

/// Registers a picture, with its normal, emissive and relief pictures if it has any.
pub type Register<'a> = &'a mut dyn FnMut(Picture, Option<[Picture; 3]>) -> PictureId;

/// A shape's geometry, in its own space.
#[derive(Debug)]
pub struct ShapeMesh {
    pub size: Vec2,
    /// The quads of the 3D view. Their places in the flat view are in pixels of the art.
    pub quads: Vec<Quad>,
    pub occluders: Vec<Occluder>,
    /// The first picture of the [surface map](surface_map).
    pub surface_map: PictureId,
    /// The pixels that are painted shadow, row by row. It is empty if there are none.
    pub shadow: Vec<bool>,
    /// For each cell of the art, the plane of the face at its middle. A tile that is painted onto the shape lies there.
    planes: foldhash::HashMap<CellPos, Pose>,
}

impl ShapeMesh {
    /// Returns `None` if the parts have a fault.
    pub fn new(project: &Project, source: &ShapeSource, register: Register) -> Option<Self> {
        if source.parts.fault(source.size.into()).is_some() {
            return None;
        }
        let solids = placement::place(&source.parts.list, source.size.y);
        let frames = source.frames(project);
        let cladders: Vec<Cladder> =
            frames.iter().map(|frame| Cladder::new(&solids, frame, source.size)).collect();
        let ownership = &cladders[0].ownership;
        let still = |pixels| Picture { frames: vec![(Some(generated(pixels)), 0.0)], ..Picture::default() };
        let [surface_map, ..] = surface_map::pictures(&solids, ownership, source.size)
            .map(|pixels| register(still(pixels), None));
        let art = CellRect::new(0, 0, source.size.x, source.size.y);
        let is_shadow = |at: CellPos| {
            ownership
                .owner(IVec2::new(at.x, at.y))
                .is_some_and(|index| solids[index].part.form == Form::Shadow)
        };
        let has_shadow = solids.iter().any(|solid| solid.part.form == Form::Shadow);
        let mesh = Self {
            size: source.size.as_vec2(),
            quads: Vec::new(),
            occluders: Vec::new(),
            surface_map,
            shadow: art.cells().take_while(|_| has_shadow).map(is_shadow).collect(),
            planes: planes(source, &solids, &cladders[0]),
        };
        let mut builder = Builder { mesh, cladders: &cladders, register };
        for (index, solid) in solids.iter().enumerate().filter(|(_, solid)| solid.part.form != Form::Shadow) {
            let material = source.material_of(project, solid.part);
            // Indoors, each glass tile of a room's wall is a pane of its own.
            builder.add_part(
                index,
                solid,
                if solid.part.cuts_away && material == Material::Glass { Material::Plain } else { material },
            );
        }
        builder.add_unclaimed(source.size);
        Some(builder.mesh)
    }

    pub fn plane_at(&self, cell: CellPos) -> Option<&Pose> {
        self.planes.get(&cell)
    }
}

fn planes(source: &ShapeSource, solids: &[Solid], cladder: &Cladder) -> foldhash::HashMap<CellPos, Pose> {
    let cells = source.size / source.cell;
    let plane = |cell: CellPos| {
        let middle = source.pixels_of(cell).in_world(Vec2::ONE).centre().to_vec2();
        let solid = &solids[cladder.ownership.owner(middle.as_ivec2())?];
        let face = &solid.faces[FaceColumn::new(solid, middle.x).nearest(middle.y)?.0];
        let [anchor, right, down] =
            [Vec2::ZERO, Vec2::X, Vec2::Y].map(|step| solid.unproject(face, middle + step));
        let scene_anchor = anchor + face.normal * solid::GAP;
        Some((
            cell,
            Pose {
                anchor: middle.into(),
                scene_anchor,
                right: right - anchor,
                down: down - anchor,
                turn: [0.0; 2],
            },
        ))
    };
    CellRect::new(0, 0, cells.x, cells.y).cells().filter_map(plane).collect()
}

struct Builder<'a, 'register> {
    mesh: ShapeMesh,
    cladders: &'a [Cladder<'a>],
    register: Register<'register>,
}

/// A face's whole picture as a quad, with its first frame and its solid pixels.
struct Sheet {
    quad: Quad,
    first_frame: Cutout,
    silhouette: Silhouette,
    /// Whether nothing shows through any frame.
    is_opaque: bool,
}

impl Builder<'_, '_> {
    fn add_part(&mut self, index: usize, solid: &Solid, material: Material) {
        let form = solid.part.form;
        let is_open = self.cladders[0].is_open[index];
        let mut color = None;
        let first = self.mesh.quads.len();
        let mut opaque_faces = 0;
        for face in &solid.faces {
            let layout = Layout::new(solid, face);
            let is_shaded = layout.art_corner.is_none()
                && matches!(face.side, Side::West | Side::East)
                && !form.is_round();
            let flags = ArtFlags { material, is_round: form == Form::Crown, ..ArtFlags::default() };
            // The frame of a stall has no lid, unless the art shows one.
            if is_open && face.skin == Skin::Top && layout.art_corner.is_none() {
                continue;
            }
            let Some(mut sheet) =
                self.sheet(&layout, flags, is_shaded, |cladder| cladder.texels(index, face, &layout))
            else {
                continue;
            };
            if layout.art_corner.is_none() {
                // A click on cladding picks the part's own art, in the same column and at the same height.
                let [corner, across, down] = layout.frame;
                let [first, right, below] =
                    [corner, corner + across, corner + down].map(|point| solid.nearest_art(point));
                let quad = &mut sheet.quad;
                (quad.flat_corner, quad.flat_across, quad.flat_down) = (first, right - first, below - first);
                quad.flags.is_cladding = true;
            }
            color.get_or_insert(sheet.silhouette.color);
            opaque_faces += usize::from(sheet.is_opaque);
            if form.is_closed() {
                self.add_polygon(face, &layout, sheet.quad);
                self.mesh
                    .occluders
                    .extend(is_open.then(|| occluders::of_sheet(&sheet.quad, &sheet.silhouette)));
            } else {
                self.add_sheet(solid, sheet);
            }
        }
        // Plants open gaps as they bend, and water is drawn clear.
        let shows_inside = opaque_faces < solid.faces.len()
            || solid.part.cuts_away
            || matches!(
                material,
                Material::Grass | Material::Foliage | Material::Water | Material::DeepWater
            );
        if shows_inside {
            self.mesh.quads[first..].iter_mut().for_each(|quad| quad.flags.hidden_sides = [false; 2]);
        }
        for quad in self.mesh.quads[first..].iter_mut().filter(|_| solid.part.cuts_away && !form.turns()) {
            let Vec3 { x: width, z: depth, .. } = solid.size;
            quad.flags.room_wall = [depth >= width, width >= depth];
            quad.pivot = solid.centre().with_y(0.0);
        }
        if let Some(color) = color.filter(|_| form.is_closed() && !is_open) {
            self.mesh.occluders.extend(occluders::of_closed(solid, color, material));
        }
    }

    /// Stands whatever no part selects upright on the art's bottom edge, so that no art is lost.
    fn add_unclaimed(&mut self, size: UVec2) {
        let frame = [Vec3::Y * size.y as f32, Vec3::X * size.x as f32, Vec3::NEG_Y * size.y as f32];
        let texels = |cladder: &Cladder| {
            let pixels = CellRect::new(0, 0, size.x, size.y).cells().map(|at| IVec2::new(at.x, at.y));
            pixels.map(|pixel| cladder.ownership.owner(pixel).is_none().then_some(pixel)).collect()
        };
        if let Some(sheet) = self.sheet(
            &Layout { frame, size, art_corner: Some(IVec2::ZERO) },
            ArtFlags::default(),
            false,
            texels,
        ) {
            self.mesh.occluders.extend(occluders::of_wall(&sheet.quad, &sheet.silhouette, 0.0));
            self.mesh.quads.push(sheet.quad);
        }
    }

    /// Draws and registers a face's picture, unless it is blank. `texels` gives the pixel of the art for each texel.
    fn sheet(
        &mut self,
        layout: &Layout,
        flags: ArtFlags,
        is_shaded: bool,
        texels: impl Fn(&Cladder) -> Vec<Option<IVec2>>,
    ) -> Option<Sheet> {
        let sources: Vec<_> = self.cladders.iter().map(|cladder| (cladder.frame, texels(cladder))).collect();
        let [mut colors, normals, glows, relief] = [0, 1, 2, 3].map(|channel| {
            let frames = sources.iter().map(|(frame, texels)| {
                let texel =
                    |pixel: &Option<IVec2>| match pixel.map_or([0; 4], |pixel| frame.texel(channel, pixel)) {
                        color if is_shaded && channel == 0 && color[3] >= 128 => shaded(color),
                        color => color,
                    };
                let pixels = frame.channels[channel].as_ref().and_then(|_| {
                    RgbaImage::from_vec(layout.size.x, layout.size.y, texels.iter().flat_map(texel).collect())
                });
                (pixels.map(generated).filter(|cutout| channel == 0 || !cutout.is_blank()), frame.seconds)
            });
            let mut frames: Vec<(Option<Cutout>, f32)> = frames.collect();
            let is_still = frames.array_windows().all(|[a, b]| {
                a.0.as_ref().map(|art| &art.image.pixels) == b.0.as_ref().map(|art| &art.image.pixels)
            });
            frames.truncate(if is_still { 1 } else { usize::MAX });
            Picture { frames, ..Picture::default() }
        });
        let silhouette =
            Silhouette::from_frames(colors.frames.iter().filter_map(|(cutout, _)| cutout.as_ref()), 1)?;
        let first_frame = colors.frames[0].0.clone()?;
        let mut pictures = colors.frames.iter().filter_map(|(cutout, _)| cutout.as_ref());
        let is_opaque = pictures.all(|art| art.image.pixels.pixels().all(|pixel| pixel[3] == u8::MAX));
        let has_surfaces = [&normals, &glows, &relief].into_iter().any(Picture::shows_anything);
        let flags = ArtFlags { has_relief: relief.shows_anything(), ..flags };
        colors.flags = flags;
        let picture = (self.register)(colors, has_surfaces.then_some([normals, glows, relief]));
        let mut quad = Quad {
            flags,
            ..Quad::face(picture, layout.frame, (self.mesh.size * Vec2::new(0.5, 1.0) - Vec2::Y).into(), 0)
        };
        quad.pivot = (quad.corner + quad.across / 2.0).with_y(0.0);
        if let Some(corner) = layout.art_corner {
            let size = layout.size.as_vec2();
            (quad.flat_corner, quad.flat_across, quad.flat_down) =
                (corner.as_vec2(), size * Vec2::X, size * Vec2::Y);
        }
        Some(Sheet { quad, first_frame, silhouette, is_opaque })
    }

    /// Adds a face as a fan of quads, each cut to four of its corners.
    fn add_polygon(&mut self, face: &Face, layout: &Layout, whole: Quad) {
        let (count, middle) = (face.ring.len(), face.ring.iter().sum::<Vec3>() / face.ring.len() as f32);
        let grown = |(index, point): (usize, &Vec3)| {
            let [a, b] = [count - 1, 1].map(|step| {
                let edge = (face.ring[(index + step) % count] - point).normalize_or_zero();
                (point - middle).reject_from_normalized(edge).normalize_or_zero()
            });
            // The corner moves so that both of its edges move out by the same amount.
            layout.share_of(point + (a + b) * OVERLAP / (1.0 + a.dot(b)).max(0.02))
        };
        let ring: Vec<Vec2> = face.ring.iter().enumerate().map(grown).collect();
        // An outline cannot leave its picture, so the picture is stretched by the fraction of a pixel that it lacks.
        let least = ring.iter().copied().fold(Vec2::ZERO, Vec2::min);
        let size = ring.iter().copied().fold(Vec2::ONE, Vec2::max) - least;
        let whole = Quad {
            corner: whole.corner + whole.across * least.x + whole.down * least.y,
            across: whole.across * size.x,
            down: whole.down * size.y,
            ..whole
        };
        let corner = |index: usize| (ring[index.min(count - 1)] - least) / size;
        let faces_in = whole.down.cross(whole.across).dot(face.normal) < 0.0;
        for second in (1..count - 1).step_by(2) {
            let outline = QuadOutline::from_ring([0, second, second + 1, second + 2].map(corner));
            let flags = ArtFlags {
                face: [true, second > 1, second + 3 < count],
                hidden_sides: [faces_in, !faces_in],
                ..whole.flags
            };
            self.mesh.quads.push(Quad { flags, ..whole }.clipped(outline));
        }
    }

    fn add_sheet(&mut self, solid: &Solid, Sheet { mut quad, first_frame, silhouette, .. }: Sheet) {
        let (quads, cast) = (&mut self.mesh.quads, &mut self.mesh.occluders);
        match solid.part.form {
            form @ (Form::Card | Form::Crown) => {
                (quad.pivot, quad.turn) = (solid.pivot, turn(Stance::Prop, 1, Look::Lit));
                cast.extend(occluders::of_card(&quad, &silhouette, form, self.mesh.size.y));
            }
            Form::CrossedCards => {
                let about_centre = Affine3A::from_translation(solid.centre())
                    * Affine3A::from_rotation_y(std::f32::consts::FRAC_PI_2)
                    * Affine3A::from_translation(-solid.centre());
                let crossing = quad.transformed(&about_centre);
                cast.extend([&quad, &crossing].map(|card| occluders::of_sheet(card, &silhouette)));
                quads.push(crossing);
            }
            Form::Wall => {
                let thickness = Vec3::NEG_Z * solid.size.z;
                if solid.size.z > 0.0 {
                    quads.push(Quad { corner: quad.corner + thickness, ..quad });
                    quads.extend(
                        Some(edges(&quad, &first_frame, thickness))
                            .filter(|edges| edges.len() <= MOST_EDGES)
                            .into_iter()
                            .flatten(),
                    );
                }
                let is_straight = quad.across.xz().y == 0.0;
                cast.extend(if is_straight {
                    occluders::of_wall(&quad, &silhouette, solid.size.z)
                } else {
                    Some(occluders::of_sheet(&quad, &silhouette))
                });
            }
            Form::Slope => cast.push(occluders::of_sheet(&quad, &silhouette)),
            _ => {}
        }
        quads.push(quad);
    }
}

/// The faces that join the front and the back of a thick wall, along the outline of its art. Each shows one line of the
/// wall's own picture, stretched over the thickness.
fn edges(front: &Quad, art: &Cutout, thickness: Vec3) -> Vec<Quad> {
    /// An edge uses only this much of its line's width, so that it never shows the next line.
    const USED: f32 = 0.5;
    let size = UVec2::from(art.size).as_ivec2();
    let is_solid = |at: IVec2| {
        at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all() && art.is_solid(at.x as u32, at.y as u32)
    };
    let mut edges = Vec::new();
    // The camera is never below a wall, so there are no undersides.
    for outward in [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y] {
        let (out_axis, run_axis) = (outward.abs(), IVec2::ONE - outward.abs());
        let (lines, length) = (size.dot(out_axis), size.dot(run_axis));
        for line in 0..lines {
            let pixel = |along: i32| out_axis * line + run_axis * along;
            // The outermost pixel is usually a dark outline, so an edge takes its colour from the next one in.
            let inset = |along| {
                (is_solid(pixel(along)) && !is_solid(pixel(along) + outward))
                    .then(|| i32::from(is_solid(pixel(along) - outward)))
            };
            let places: Vec<(i32, Option<i32>)> = (0..length).map(|along| (along, inset(along))).collect();
            for run in places.chunk_by(|a, b| a.1 == b.1) {
                let (start, Some(inset)) = run[0] else { continue };
                let shown = (line - outward.element_sum() * inset) as f32 + (1.0 - USED) / 2.0;
                let border = (line + outward.element_sum().max(0)) as f32 / lines as f32;
                let stretched = thickness * lines as f32 / USED;
                let crossed = if outward.y == 0 { front.across } else { front.down };
                let corner = front.corner + crossed * border - thickness * shown / USED;
                let [across, down] =
                    if outward.y == 0 { [stretched, front.down] } else { [front.across, stretched] };
                let share = |out: f32, along: usize| {
                    (out_axis.as_vec2() * (shown + out)
                        + run_axis.as_vec2() * (start as usize + along) as f32)
                        / size.as_vec2()
                };
                let ring = [share(0.0, 0), share(USED, 0), share(USED, run.len()), share(0.0, run.len())];
                edges.push(Quad { corner, across, down, ..*front }.clipped(QuadOutline::from_ring(ring)));
            }
        }
    }
    edges
}
