//! Every picture that a map has shown so far, under a small number that quads carry.

use foldhash::HashMap;
use std::sync::LazyLock;

use glam::{UVec2, Vec2};

use super::building::{Building, Plan};
use super::building_mesh::Shell;
use super::ground_sides;
use super::pose::Pose;
use super::quad::{BANKED, CHARACTER, LOOSE, Outline, Quad, made_of};
use crate::model::art::image::{Cutout, built_in, generated, placeholder, walker};
use crate::model::art::tileset::Material;
use crate::model::atmosphere::particle::ParticleType;
use crate::model::id::Id;
use crate::model::map::cell::TileRef;
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::world::lighting::silhouette::Silhouette;
use crate::world::query::map_query::{MapQuery, Standing};

/// A picture's place in its [`SpriteRegistry`].
pub type PictureId = u32;

/// The longest side of one picture. Larger art is cut into pieces, so that any fits an atlas page.
pub const LARGEST_PICTURE: u32 = 1024;

/// What art is wanted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Tile(TileRef),
    /// One of the map's own animations.
    Animation(Id),
    Image {
        path: String,
        color_key: Option<[u8; 3]>,
    },
    /// What clads the side of raised ground: this tile, or else bare earth.
    Side(Option<TileRef>),
    /// A frame of a character sheet; with no sheet, of the built-in walker.
    Character {
        sheet: Option<String>,
        column: u32,
        row: u32,
    },
}

/// Frames shown in turn, each for its seconds. A frame with no cutout shows nothing.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub frames: Vec<(Option<Cutout>, f32)>,
    /// Its normal picture, which its emissive one follows.
    pub surfaces: Option<PictureId>,
    /// For an emissive picture, the schedule that it glows on, and how brightly.
    pub glow: Option<(String, f32)>,
    /// The traits that its material gives its quads.
    pub traits: u32,
    /// What no frame draws on, as a quad has it.
    margins: [u8; 4],
}

impl Picture {
    /// Each stops a step short of the art, so that rounding cuts none off.
    fn clear_margins(&self) -> [u8; 4] {
        let shape = Silhouette::of(self.frames.iter().filter_map(|(cutout, _)| cutout.as_ref()), 1);
        let [first, last] = shape.map_or([Vec2::ONE, Vec2::ONE], |shape| shape.bounds);
        [first.x, first.y, 1.0 - last.x, 1.0 - last.y].map(|share| (255.0 * share - 1.0) as u8)
    }

    /// The frame that shows at a time. All pictures share one clock.
    pub fn frame_at(&self, seconds: f64) -> Option<&Cutout> {
        if let [(only, _)] = self.frames.as_slice() {
            return only.as_ref();
        }
        // Whole microseconds, so that a frame that lasts 0.1 s ends at exactly 0.1 s.
        let ticks = |seconds: f64| (seconds * 1e6).round() as i128;
        let lengths = self.frames.iter().map(|(_, seconds)| ticks(f64::from(seconds.clamp(0.0, 1e9))));
        let mut left = ticks(seconds).checked_rem_euclid(lengths.clone().sum()).unwrap_or(-1);
        let mut frames = self.frames.iter().zip(lengths);
        frames
            .find(|(_, length)| {
                left -= length;
                left < 0
            })?
            .0
            .0
            .as_ref()
    }
}

/// A subject's size and pictures.
#[derive(Clone, Copy, Debug)]
pub struct Art {
    pub size: Vec2,
    first: PictureId,
    /// Columns and rows of pieces.
    pieces: UVec2,
}

impl Art {
    /// Its picture, if it is small enough to have just one.
    pub fn first_picture(self) -> PictureId {
        self.first
    }
    /// Each picture, with its part of an outline for the whole.
    pub fn pieces(self, whole: Outline) -> impl Iterator<Item = (PictureId, Outline)> {
        (0..self.pieces.element_product()).map(move |index| {
            if self.pieces == UVec2::ONE {
                return (self.first, whole);
            }
            let (start, size) = piece(self.size.as_uvec2(), self.pieces, index);
            (self.first + index, whole.part(start.as_vec2() / self.size, size.as_vec2() / self.size))
        })
    }
}

fn piece(whole: UVec2, pieces: UVec2, index: u32) -> (UVec2, UVec2) {
    let start = UVec2::new(index % pieces.x, index / pieces.x) * LARGEST_PICTURE;
    (start, (whole - start).min(UVec2::splat(LARGEST_PICTURE)))
}

/// The pictures of one map.
#[derive(Default)]
pub struct SpriteRegistry {
    pub pictures: Vec<Picture>,
    known: HashMap<Subject, Art>,
    last_tile: Option<(TileRef, Art)>,
    shells: HashMap<Building, Option<Shell>>,
    plans: HashMap<Plan, Option<Shell>>,
    /// Particles' frames, by their image's address and their top row in it.
    strips: HashMap<(usize, u32), (PictureId, u32)>,
    silhouettes: HashMap<PictureId, Option<Silhouette>>,
}

impl SpriteRegistry {
    /// A subject's art. What is missing gets a placeholder.
    pub fn art(&mut self, query: &MapQuery, subject: Subject) -> Art {
        let tile = if let Subject::Tile(tile) = subject { Some(tile) } else { None };
        // Cells that are side by side often have one tile.
        if let Some((_, art)) = self.last_tile.filter(|(last, _)| Some(*last) == tile) {
            return art;
        }
        if let Some(art) = self.known.get(&subject) {
            self.last_tile = tile.zip(Some(*art));
            return *art;
        }
        let art = self.look_up(query, &subject);
        *self.known.entry(subject).or_insert(art)
    }

    /// The shell of what a tile stands with, if that is a box rather than a card.
    pub fn shell(&mut self, query: &MapQuery, layer: &Layer, standing: &Standing) -> Option<Shell> {
        let building = Building::of(standing)?;
        if let Some(known) = self.shells.get(&building) {
            return *known;
        }
        // An edit anywhere makes structures stale, but few edits change one's plan.
        let plan = Plan::of(query, layer, standing)?;
        let shell = self.plans.get(&plan).copied().unwrap_or_else(|| Shell::of(query.project, self, &plan));
        self.plans.insert(plan, shell);
        *self.shells.entry(building).or_insert(shell)
    }

    /// The first of a particle type's frames, and how many it has. A soft shape has none.
    pub fn particle_frames(&mut self, project: &Project, kind: &ParticleType) -> (PictureId, u32) {
        const SIDE: u32 = 12;
        static SHEET: LazyLock<Cutout> =
            LazyLock::new(|| built_in(include_bytes!("../../../assets/particles.png")));
        let own = kind
            .image
            .as_ref()
            .and_then(|path| project.images.get(path))
            .map(|image| Cutout::whole(image, None));
        let Some(strip) =
            own.or_else(|| SHEET.part([0, kind.shape.sprite.row()? * SIDE], [SHEET.size[0], SIDE]))
        else {
            return (0, 0);
        };
        let key = (std::sync::Arc::as_ptr(&strip.image).addr(), strip.corner[1]);
        *self.strips.entry(key).or_insert_with(|| {
            let (first, count) = (self.pictures.len() as PictureId, (strip.size[0] / strip.size[1]).max(1));
            let size = [strip.size[0] / count, strip.size[1]];
            let frames = (0..count)
                .map(|frame| strip.part([frame * size[0], 0], size.map(|side| side.min(LARGEST_PICTURE))));
            self.pictures
                .extend(frames.map(|cutout| Picture { frames: vec![(cutout, 0.0)], ..Picture::default() }));
            (first, count)
        })
    }

    /// A quad that shows a picture.
    pub fn quad(&self, (picture, outline): (PictureId, Outline), pose: &Pose, layer: u16) -> Quad {
        let Picture { traits, margins, .. } = self.pictures[picture as usize];
        Quad { traits, margins, ..Quad::new(picture, outline, pose, layer) }
    }

    /// Whether any picture has a normal one, and an emissive one.
    pub fn surfaces(&self) -> [bool; 2] {
        let is_shown = |picture: PictureId| {
            self.pictures[picture as usize].frames.iter().any(|(cutout, _)| cutout.is_some())
        };
        [0, 1].map(|kind| {
            self.pictures.iter().filter_map(|picture| picture.surfaces).any(|first| is_shown(first + kind))
        })
    }

    pub fn silhouette(&mut self, picture: PictureId) -> Option<Silhouette> {
        let own = &self.pictures[picture as usize];
        // Glass colours the light however clear it is.
        let least_alpha = if own.traits & CHARACTER == made_of(Material::Glass) { 1 } else { 128 };
        let frames = own.frames.iter().filter_map(|(cutout, _)| cutout.as_ref());
        *self.silhouettes.entry(picture).or_insert_with(|| Silhouette::of(frames, least_alpha))
    }

    pub fn forget_structures(&mut self) {
        self.shells.retain(|building, _| matches!(building, Building::Body(_)));
    }

    /// Forgets the map's own animations, which its settings define.
    pub fn forget_animations(&mut self) {
        self.known.retain(|subject, _| !matches!(subject, Subject::Animation(_)));
    }

    /// Adds art that is in no file.
    pub fn add_still(&mut self, cutout: Cutout) -> Art {
        self.add(cutout.size.into(), &[(Some(cutout), 0.0)])
    }

    /// Gives art of one piece new pixels of the same size.
    pub fn repaint(&mut self, art: Art, cutout: Cutout) {
        self.pictures[art.first as usize].frames = vec![(Some(cutout), 0.0)];
    }

    fn look_up(&mut self, query: &MapQuery, subject: &Subject) -> Art {
        let project = query.project;
        let cell_size = query.map.settings.tile_size().as_uvec2();

        let size_of = |tile: TileRef| project.cutout(tile).map_or(cell_size, |cutout| cutout.size.into());
        match subject {
            Subject::Tile(tile) => {
                let own = project
                    .tilesets
                    .get(&tile.tileset)
                    .and_then(|tileset| tileset.tiles.get(tile.column, tile.row));
                let frames = own.into_iter().flat_map(|own| &own.animation);
                let mut frames: Vec<_> = frames
                    .map(|frame| (TileRef::new(tile.tileset, frame.column, frame.row), frame.seconds))
                    .collect();
                frames.extend(frames.is_empty().then_some((*tile, 0.0)));
                self.add_tiles(project, size_of(*tile), *tile, &frames)
            }
            Subject::Animation(id) => {
                let animation = query.map.settings.animations.iter().find(|animation| animation.id == *id);
                let frames: Vec<_> = animation
                    .into_iter()
                    .flat_map(|animation| animation.frames.iter().map(|tile| (*tile, animation.seconds)))
                    .collect();
                let first = frames.first().map_or(TileRef::default(), |(tile, _)| *tile);
                self.add_tiles(project, size_of(first), first, &frames)
            }
            Subject::Image { path, color_key } => {
                self.add_still(project.images.get(path).map_or_else(
                    || placeholder(TileRef::default()),
                    |image| Cutout::whole(image, *color_key),
                ))
            }
            Subject::Side(tile) => self.add_still(generated(ground_sides::cladding(project, *tile))),
            Subject::Character { sheet, column, row } => {
                let art = self.add_still(character_frame(project, sheet.as_deref(), *column, *row));
                self.pictures[art.first as usize].traits = CHARACTER;
                art
            }
        }
    }

    /// Adds tiles that show in turn, with their normal and emissive pictures. They glow as `owner` says.
    fn add_tiles(&mut self, project: &Project, size: UVec2, owner: TileRef, tiles: &[(TileRef, f32)]) -> Art {
        let shown = |tile: TileRef| {
            (tile.tileset != 0).then(|| project.cutout(tile).unwrap_or_else(|| placeholder(tile)))
        };
        let art =
            self.add(size, &tiles.iter().map(|(tile, seconds)| (shown(*tile), *seconds)).collect::<Vec<_>>());
        let own = project
            .tilesets
            .get(&owner.tileset)
            .and_then(|tileset| tileset.tiles.get(owner.column, owner.row));
        let traits = self.traits_of(art.first, own.map_or(Material::Plain, |own| own.material));
        for picture in &mut self.pictures[art.first as usize..] {
            (picture.traits, picture.margins) = (traits, picture.clear_margins());
        }
        let [normal, emissive] = [0, 1].map(|kind| {
            let part = |tile: TileRef| {
                project.surface_cutouts(tile)[kind]
                    .take()
                    .filter(|part| part.size.iter().all(|side| *side <= LARGEST_PICTURE) && !part.is_blank())
            };
            Picture {
                frames: tiles.iter().map(|(tile, seconds)| (part(*tile), *seconds)).collect(),
                ..Picture::default()
            }
        });
        let has_any = normal.frames.iter().chain(&emissive.frames).any(|(cutout, _)| cutout.is_some());
        if let Some(tileset) = project.tilesets.get(&owner.tileset).filter(|_| has_any) {
            let (shared, own) =
                (&tileset.surfaces, tileset.tiles.get(owner.column, owner.row).map(|own| &own.surfaces));
            let schedule =
                own.map(|own| &own.schedule).filter(|name| !name.is_empty()).unwrap_or(&shared.schedule);
            self.pictures[art.first as usize].surfaces = Some(self.pictures.len() as PictureId);
            self.pictures.extend([
                normal,
                Picture {
                    glow: Some((schedule.clone(), shared.glow * own.map_or(1.0, |own| own.glow))),
                    ..emissive
                },
            ]);
        }
        art
    }

    fn traits_of(&self, picture: PictureId, material: Material) -> u32 {
        let frames =
            || self.pictures[picture as usize].frames.iter().filter_map(|(cutout, _)| cutout.as_ref());
        let has_px = |of_bank: bool| {
            let texels = frames().flat_map(|art| {
                (0..art.size[0] * art.size[1]).map(|at| art.texel(at % art.size[0], at / art.size[0]))
            });
            // `is_bank` in shaders/quads.wgsl.
            texels.filter(|texel| texel[3] >= 128).any(|[red, green, blue, _]| {
                of_bank == (f32::from(red).max(0.8 * f32::from(green)) > f32::from(blue))
            })
        };
        let is_loose = |shape: Silhouette| shape.bounds[0].min_element() > 0.0 && shape.bounds[1].x < 1.0;
        made_of(material)
            | match material {
                Material::Water | Material::DeepWater if has_px(true) && has_px(false) => BANKED,
                Material::Grass | Material::Foliage
                    if Silhouette::of(frames(), 128).is_some_and(is_loose) =>
                {
                    LOOSE
                }
                _ => 0,
            }
    }

    fn add(&mut self, size: UVec2, frames: &[(Option<Cutout>, f32)]) -> Art {
        let count = |size: UVec2| size.map(|side| side.div_ceil(LARGEST_PICTURE));
        let pieces = frames
            .iter()
            .filter_map(|(cutout, _)| Some(count(cutout.as_ref()?.size.into())))
            .fold(count(size), UVec2::max);
        let art = Art { size: size.as_vec2(), first: self.pictures.len() as PictureId, pieces: count(size) };
        for index in 0..art.pieces.element_product() {
            // A frame of another size is stretched over the first, unless pieces are in play.
            let cut = |cutout: &Cutout| {
                let (start, size) = piece(size, art.pieces, index);
                if pieces == UVec2::ONE {
                    Some(cutout.clone())
                } else {
                    cutout.part(start.into(), size.into())
                }
            };
            self.pictures.push(Picture {
                frames: frames
                    .iter()
                    .map(|(cutout, seconds)| (cutout.as_ref().and_then(cut), *seconds))
                    .collect(),
                ..Picture::default()
            });
        }
        art
    }
}

fn character_frame(project: &Project, sheet: Option<&str>, column: u32, row: u32) -> Cutout {
    const GRID: UVec2 = UVec2::new(3, 4);

    let sheet = sheet
        .and_then(|path| project.images.get(path))
        .map_or_else(walker, |image| Cutout::whole(image, None));
    let size = UVec2::from(sheet.size) / GRID;
    sheet.part((UVec2::new(column, row) * size).into(), size.into()).unwrap_or(sheet)
}
