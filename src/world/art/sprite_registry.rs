//! Every picture that a map has shown so far, under a small id that quads carry.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use glam::UVec2;

use super::cladding;
use super::game_images::{GameImage, Region};
use super::handle::{Art, ArtKey, piece};
use super::patterns;
use super::picture::{ArtFlags, Glow, MAX_PICTURE_SIDE, Picture, PictureId, SHORE_GREEN_WEIGHT};
use super::shapes::ShapeCache;
use super::silhouette::Silhouette;
use crate::model::art::character::CharacterSheet;
use crate::model::art::image::{Cutout, built_in, generated, placeholder, walker};
use crate::model::art::outline::Outline;
use crate::model::art::tileset::Material;
use crate::model::atmosphere::particle::ParticleType;
use crate::model::id::Id;
use crate::model::map::MapSettings;
use crate::model::map::cell::TileRef;
use crate::model::map::layer::Layer;
use crate::model::project::Project;
use crate::world::art::frame_sprite::{FrameSprite, SpriteImage};
use crate::world::cache::art_changes::ArtChanges;
use crate::world::geometry::building::{Building, BuildingKey};
use crate::world::geometry::building_mesh::BuildingMesh;
use crate::world::geometry::pose::Pose;
use crate::world::geometry::quad::{Quad, QuadOutline};
use crate::world::query::map_query::{MapQuery, Standing};
use crate::world::shape::mesh::ShapeMesh;

/// A number that no other registry has, nor this one at another time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Revision(u64);

impl Default for Revision {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// What any of a registry's art has.
#[derive(Clone, Copy, Default)]
pub struct ArtSummary {
    /// A normal picture, an emissive picture, and relief.
    pub surfaces: [bool; 3],
    /// A material that takes a highlight.
    pub has_gloss: bool,
}

/// The pictures of one map.
#[derive(Default)]
pub struct SpriteRegistry {
    pub pictures: Vec<Picture>,
    /// It changes whenever a picture does, but not when pictures are added.
    pub revision: Revision,
    /// The summary of the first so many pictures at a revision.
    summary: (Revision, usize, ArtSummary),
    known: HashMap<ArtKey, Art>,
    last_tile: Option<(TileRef, Art)>,
    /// The mesh of each building that has been asked for, with the tiles that it is made of.
    buildings: HashMap<Building, (Option<BuildingMesh>, Arc<[TileRef]>)>,
    /// Meshes by content, so that buildings made of the same tiles share one.
    meshes: HashMap<BuildingKey, Option<BuildingMesh>>,
    pub(super) shapes: ShapeCache,
    /// The hash in each structure's shape key, and whether the map has been edited since it was taken.
    pub(super) structure_hashes: HashMap<Id, (u64, bool)>,
    /// The meshes of `shapes`, by their surface maps.
    pub(super) by_surface_map: HashMap<PictureId, Arc<ShapeMesh>>,
    /// The art of a game's sprites, by their image and the part of it that they show, with the image's revision.
    game_sprites: HashMap<(SpriteImage, Option<Region>), (Art, u64)>,
    /// The names of the schedules that emissive pictures glow on.
    pub schedules: Vec<String>,
    /// How many of `pictures` were invalidated. Their ids are never used again.
    retired: usize,
    /// The first frame and the frame count of each particle strip, by its image's address and its top row.
    strips: HashMap<(usize, u32), (PictureId, u32)>,
    silhouettes: HashMap<PictureId, Option<Silhouette>>,
}

impl SpriteRegistry {
    /// The art for `key`, which is registered on first use. Missing art gets a placeholder.
    pub fn art(&mut self, query: &MapQuery, subject: ArtKey) -> Art {
        match &subject {
            ArtKey::Tile(tile) => query.reads.add(*tile),
            ArtKey::Side(tiles) => tiles.iter().flatten().for_each(|tile| query.reads.add(*tile)),
            ArtKey::Animation(id) => {
                animation_frames(&query.map.settings, *id).iter().for_each(|tile| query.reads.add(*tile))
            }
            _ => {}
        }
        let tile = if let ArtKey::Tile(tile) = subject { Some(tile) } else { None };
        // Neighbouring cells often hold the same tile, so the last tile is tried first.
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

    /// The mesh of the building that a standing tile is part of. Returns `None` if the tile is a billboard.
    pub fn building_mesh(
        &mut self,
        query: &MapQuery,
        layer: &Layer,
        standing: &Standing,
    ) -> Option<BuildingMesh> {
        let building = Building::from_standing(standing)?;
        if !self.buildings.contains_key(&building) {
            // Any tile edit invalidates every structure, but few edits change a structure's key.
            let key = BuildingKey::new(query, layer, standing)?;
            let known = self.meshes.get(&key).copied();
            let mesh = known.unwrap_or_else(|| {
                BuildingMesh::new(query.project, &key, |pixels| self.add_still(generated(pixels)))
            });
            self.buildings.insert(building, (mesh, key.tiles().collect()));
            self.meshes.insert(key, mesh);
        }
        let (mesh, tiles) = &self.buildings[&building];
        query.reads.add_all(tiles);
        *mesh
    }

    /// The art of a game's sprite. Returns `None` if its image has been freed, or the part is not inside it.
    pub fn game_sprite(
        &mut self,
        query: &MapQuery,
        sprite: &FrameSprite,
        images: &[Option<GameImage>],
    ) -> Option<Art> {
        let own = match (sprite.image, sprite.source) {
            (SpriteImage::Tile(tile), None) => return Some(self.art(query, ArtKey::Tile(tile))),
            (SpriteImage::Tile(_), _) => None,
            (SpriteImage::Game(key), _) => Some(key.find(images)?),
        };
        let (key, revision) = ((sprite.image, sprite.source), own.map_or(0, |own| own.revision));
        let known = self.game_sprites.get(&key).copied();
        if let Some((art, _)) = known.filter(|(_, known)| *known == revision) {
            return Some(art);
        }
        let whole = if let SpriteImage::Tile(tile) = sprite.image {
            query.project.cutout(tile)?
        } else {
            own?.cutout()
        };
        let cutout = sprite
            .source
            .map_or(Some(whole.clone()), |[x, y, width, height]| whole.part([x, y], [width, height]))?;
        let mut art = self.add_still(cutout);
        self.pictures[art.first as usize..].iter_mut().for_each(Picture::measure_margins);
        // An image that has changed keeps its ids, so that changing it in every frame piles up none.
        if let Some((old, _)) = known {
            for (id, picture) in old.picture_ids().zip(self.pictures.split_off(art.first as usize)) {
                self.pictures[id as usize] = picture;
                self.revision = Revision::default();
                self.silhouettes.remove(&id);
            }
            art = old;
        }
        self.game_sprites.insert(key, (art, revision));
        Some(art)
    }

    /// Drops the art of the game's images that have been freed, and of their parts once a moving source has piled those up.
    pub fn drop_freed(&mut self, images: &[Option<GameImage>]) {
        const MOST_PARTS: usize = 1 << 14;
        let is_crowded = self.game_sprites.len() > MOST_PARTS;
        let is_freed =
            |image: SpriteImage| matches!(image, SpriteImage::Game(key) if key.find(images).is_none());
        let freed: Vec<_> = self
            .game_sprites
            .extract_if(|(image, part), _| is_freed(*image) || (is_crowded && part.is_some()))
            .collect();
        freed
            .into_iter()
            .flat_map(|(_, (art, _))| art.picture_ids())
            .for_each(|picture| self.retire(picture));
    }

    /// The first frame of a particle type, and its number of frames. A type with a soft shape has 0 frames.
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
            let first = self.pictures.len() as PictureId;
            let count = (strip.size[0] / strip.size[1]).max(1);
            let size = [strip.size[0] / count, strip.size[1]];
            let frames = (0..count)
                .map(|frame| strip.part([frame * size[0], 0], size.map(|side| side.min(MAX_PICTURE_SIDE))));
            self.pictures
                .extend(frames.map(|cutout| Picture { frames: vec![(cutout, 0.0)], ..Picture::default() }));
            (first, count)
        })
    }

    /// A quad that shows a picture.
    pub fn quad(&self, (picture, outline): (PictureId, Outline), pose: &Pose, layer: u16) -> Quad {
        let Picture { flags, margins, .. } = self.pictures[picture as usize];
        Quad { flags, outline: QuadOutline::inside(margins), ..Quad::new(picture, outline, pose, layer) }
    }

    /// A registry that has only these pictures, which is all that a renderer reads.
    pub fn copy_of_pictures(&self) -> Self {
        Self { pictures: self.pictures.clone(), ..Self::default() }
    }

    pub fn summary(&self) -> ArtSummary {
        let (revision, count, known) = self.summary;
        let (count, mut summary) =
            if revision == self.revision { (count, known) } else { Default::default() };
        for picture in &self.pictures[count..] {
            summary.has_gloss |= matches!(picture.flags.material, Material::Metal | Material::Polished);
            for (kind, has_any) in summary.surfaces.iter_mut().enumerate() {
                *has_any |= picture
                    .surfaces
                    .is_some_and(|first| self.pictures[first as usize + kind].shows_anything());
            }
        }
        summary
    }

    /// Like [`Self::summary`], which from now on reads only the pictures that are added.
    pub fn update_summary(&mut self) -> ArtSummary {
        self.summary = (self.revision, self.pictures.len(), self.summary());
        self.summary.2
    }

    pub fn silhouette(&mut self, picture: PictureId) -> Option<Silhouette> {
        let own = &self.pictures[picture as usize];
        // Glass tints the light however transparent it is.
        let least_alpha = if own.flags.material == Material::Glass { 1 } else { 128 };
        let frames = own.frames.iter().filter_map(|(cutout, _)| cutout.as_ref());
        *self.silhouettes.entry(picture).or_insert_with(|| Silhouette::from_frames(frames, least_alpha))
    }

    pub fn invalidate_structures(&mut self) {
        self.buildings.retain(|building, _| matches!(building, Building::Body(_)));
        self.structure_hashes.values_mut().for_each(|(_, may_be_stale)| *may_be_stale = true);
    }

    /// Drops the art of the map's own animations, which the map's settings define.
    pub fn invalidate_animations(&mut self) {
        self.known.retain(|subject, _| !matches!(subject, ArtKey::Animation(_)));
    }

    /// Drops the art and the building meshes that were made from changed tiles or images.
    pub fn invalidate(&mut self, changes: &ArtChanges, settings: &MapSettings) {
        let is_stale = |key: &ArtKey| match key {
            ArtKey::Tile(tile) => changes.has_tile(*tile),
            ArtKey::Side(tiles) => tiles.iter().flatten().any(|tile| changes.has_tile(*tile)),
            ArtKey::Animation(id) => changes.has_any_tile(animation_frames(settings, *id)),
            ArtKey::Image { path, .. } | ArtKey::Character { sheet: Some(path), .. } => {
                changes.has_image(path)
            }
            ArtKey::ContactShadow | ArtKey::Pattern(_) | ArtKey::Character { sheet: None, .. } => false,
        };
        let mut stale: Vec<Art> = self.known.extract_if(|key, _| is_stale(key)).map(|(_, art)| art).collect();
        let meshes = self.meshes.extract_if(|key, _| key.tiles().any(|tile| changes.has_tile(tile)));
        stale.extend(meshes.filter_map(|(_, mesh)| mesh).flat_map(|mesh| mesh.art()));
        stale.into_iter().flat_map(Art::picture_ids).for_each(|picture| self.retire(picture));
        let shapes: Vec<_> = self.shapes.extract_if(|_, shape| changes.has_any_tile(&shape.tiles)).collect();
        shapes.into_iter().flat_map(|(_, shape)| shape.pictures).for_each(|picture| self.retire(picture));
        self.buildings.clear();
        self.last_tile = None;
    }

    /// Empties a picture, so that it no longer holds its image or its room in the atlas.
    pub fn retire(&mut self, picture: PictureId) {
        self.retired += 1;
        self.revision = Revision::default();
        self.silhouettes.remove(&picture);
        self.by_surface_map.remove(&picture);
        if let Some(normal) = std::mem::take(&mut self.pictures[picture as usize]).surfaces {
            (normal..normal + 3).for_each(|own| self.retire(own));
        }
    }

    /// Whether invalidated pictures outnumber the rest, so that starting afresh is cheaper than carrying them.
    pub fn is_mostly_retired(&self) -> bool {
        /// Fewer retired pictures than this cost too little to matter.
        const TOLERATED: usize = 4096;
        self.retired > TOLERATED.max(self.pictures.len() / 2)
    }

    /// The index of a schedule in [`Self::schedules`], where it is added if it is new.
    pub fn schedule_index(&mut self, name: &str) -> usize {
        self.schedules.iter().position(|known| known == name).unwrap_or_else(|| {
            self.schedules.push(name.into());
            self.schedules.len() - 1
        })
    }

    /// Registers a still picture that has no key, such as a generated one.
    pub fn add_still(&mut self, cutout: Cutout) -> Art {
        self.add(cutout.size.into(), &[(Some(cutout), 0.0)])
    }

    /// Replaces the pixels of art that is a single picture. The size must stay the same.
    pub fn repaint(&mut self, art: Art, cutout: Cutout) {
        self.revision = Revision::default();
        self.pictures[art.first as usize].frames = vec![(Some(cutout), 0.0)];
    }

    fn look_up(&mut self, query: &MapQuery, subject: &ArtKey) -> Art {
        let project = query.project;
        let cell_size = query.map.settings.tile_size().as_uvec2();

        let size_of = |tile: TileRef| project.cutout(tile).map_or(cell_size, |cutout| cutout.size.into());
        match subject {
            ArtKey::Tile(tile) => self.add_tile(project, size_of(*tile), *tile),
            ArtKey::Animation(id) => {
                let animation = query.map.settings.animations.iter().find(|animation| animation.id == *id);
                let frames: Vec<_> = animation
                    .into_iter()
                    .flat_map(|animation| animation.frames.iter().map(|tile| (*tile, animation.seconds)))
                    .collect();
                let first = frames.first().map_or(TileRef::default(), |(tile, _)| *tile);
                self.add_tiles(project, size_of(first), first, &frames)
            }
            ArtKey::Image { path, color_key } => {
                self.add_still(project.images.get(path).map_or_else(
                    || placeholder(TileRef::default()),
                    |image| Cutout::whole(image, *color_key),
                ))
            }
            ArtKey::Side(tiles) => self.add_still(generated(cladding::ground_side(project, tiles))),
            ArtKey::Pattern(kind) => self.add(UVec2::splat(patterns::SIDE), patterns::frames(*kind)),
            ArtKey::ContactShadow => self.add_still(generated(contact_shadow())),
            ArtKey::Character { sheet, grid, frame } => {
                let art = self.add_still(character_frame(project, sheet.as_deref(), *grid, *frame));
                self.pictures[art.first as usize].flags.is_character = true;
                art
            }
        }
    }

    /// Registers a tile with its own animation.
    pub(super) fn add_tile(&mut self, project: &Project, size: UVec2, tile: TileRef) -> Art {
        let own =
            project.tilesets.get(&tile.tileset).and_then(|tileset| tileset.tiles.get(tile.column, tile.row));
        let frames = own.into_iter().flat_map(|own| &own.animation);
        let mut frames: Vec<_> = frames
            .map(|frame| (TileRef::new(tile.tileset, frame.column, frame.row), frame.seconds))
            .collect();
        frames.extend(frames.is_empty().then_some((tile, 0.0)));
        self.add_tiles(project, size, tile, &frames)
    }

    /// When a tile's emissive picture glows, and how brightly.
    pub(super) fn glow_of(&mut self, project: &Project, tile: TileRef) -> Option<Glow> {
        let tileset = project.tilesets.get(&tile.tileset)?;
        let shared = &tileset.surfaces;
        let own = tileset.tiles.get(tile.column, tile.row).map(|own| &own.surfaces);
        let schedule =
            own.map(|own| &own.schedule).filter(|name| !name.is_empty()).unwrap_or(&shared.schedule);
        Some(Glow {
            schedule: self.schedule_index(schedule),
            strength: shared.glow * own.map_or(1.0, |own| own.glow),
        })
    }

    /// Registers tiles that show in turn, with their normal, emissive and relief pictures. The material and the glow are
    /// those of `owner`.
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
        let flags = self.flags_of(art.first, own.map_or(Material::Plain, |own| own.material));
        for picture in &mut self.pictures[art.first as usize..] {
            picture.flags = flags;
            picture.measure_margins();
        }
        let [normal, emissive, relief] = [0, 1, 2].map(|kind| {
            let part = |tile: TileRef| {
                project
                    .surface_cutouts(tile)
                    .get_mut(kind)
                    .map_or_else(|| project.relief_picture(tile), Option::take)
                    .filter(|part| part.size.iter().all(|side| *side <= MAX_PICTURE_SIDE) && !part.is_blank())
            };
            Picture {
                frames: tiles.iter().map(|(tile, seconds)| (part(*tile), *seconds)).collect(),
                ..Picture::default()
            }
        });
        self.pictures[art.first as usize].flags.has_relief = relief.shows_anything();
        let has_any = [&normal, &emissive, &relief].into_iter().any(Picture::shows_anything);
        if let Some(glow) = has_any.then(|| self.glow_of(project, owner)).flatten() {
            self.pictures[art.first as usize].surfaces = Some(self.pictures.len() as PictureId);
            self.pictures.extend([normal, Picture { glow: Some(glow), ..emissive }, relief]);
        }
        art
    }

    fn flags_of(&self, picture: PictureId, material: Material) -> ArtFlags {
        let frames =
            || self.pictures[picture as usize].frames.iter().filter_map(|(cutout, _)| cutout.as_ref());
        let has_px = |of_bank: bool| {
            let texels = frames().flat_map(|art| {
                (0..art.size[0] * art.size[1]).map(|at| art.texel(at % art.size[0], at / art.size[0]))
            });
            // `is_shore` in `shaders/quads/fragment.wgsl` makes the same test.
            texels.filter(|texel| texel[3] >= 128).any(|[red, green, blue, _]| {
                of_bank == (f32::from(red).max(SHORE_GREEN_WEIGHT * f32::from(green)) > f32::from(blue))
            })
        };
        let is_loose = |shape: Silhouette| shape.bounds[0].min_element() > 0.0 && shape.bounds[1].x < 1.0;
        ArtFlags {
            material,
            has_shore: matches!(material, Material::Water | Material::DeepWater)
                && has_px(true)
                && has_px(false),
            is_loose: matches!(material, Material::Grass | Material::Foliage)
                && Silhouette::from_frames(frames(), 128).is_some_and(is_loose),
            ..ArtFlags::default()
        }
    }

    fn add(&mut self, size: UVec2, frames: &[(Option<Cutout>, f32)]) -> Art {
        let count = |size: UVec2| size.map(|side| side.div_ceil(MAX_PICTURE_SIDE));
        let pieces = frames
            .iter()
            .filter_map(|(cutout, _)| Some(count(cutout.as_ref()?.size.into())))
            .fold(count(size), UVec2::max);
        let art = Art { size: size.as_vec2(), first: self.pictures.len() as PictureId, pieces: count(size) };
        for index in 0..art.pieces.element_product() {
            // A frame of another size is stretched over the first frame, unless the art is cut into several
            // pictures.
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

/// A dark disc that fades toward its edge. It is less than half opaque, so it is no surface of its own.
fn contact_shadow() -> image::RgbaImage {
    const SIDE: u32 = 16;
    image::RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let away = ((UVec2::new(x, y).as_vec2() + 0.5) * 2.0 / SIDE as f32 - 1.0).length_squared();
        [4, 4, 16, (120.0 * (1.5 - 1.5 * away).min(1.0)) as u8].into()
    })
}

/// One frame of a character sheet. If the sheet is missing, it is the built-in walker.
fn character_frame(project: &Project, sheet: Option<&str>, grid: [u32; 2], frame: u32) -> Cutout {
    match sheet.and_then(|path| project.images.get(path)) {
        Some(image) => Cutout::whole(image, None).frame(grid, frame),
        None => walker().frame(CharacterSheet::standard().grid(), frame),
    }
}

/// The tiles of one of the map's own animations.
fn animation_frames(settings: &MapSettings, id: Id) -> &[TileRef] {
    settings.animations.iter().find(|animation| animation.id == id).map_or(&[], |animation| &animation.frames)
}
