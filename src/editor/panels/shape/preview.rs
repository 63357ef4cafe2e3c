//! A shape by itself on plain ground, in the lit 3D view. A drag orbits it.

use egui::{Rect, Sense, Ui};
use glam::{UVec2, Vec2};
use image::RgbaImage;

use crate::edit::session::EditSession;
use crate::edit::session::shape_target::ShapeTarget;
use crate::editor::widgets::graphics::Graphics;
use crate::editor::widgets::live_picture::LivePicture;
use crate::editor::widgets::theme;
use crate::model::art::image::generated;
use crate::model::art::tileset::Tileset;
use crate::model::atmosphere::Look;
use crate::model::id::Id;
use crate::model::map::cell::{Cell, Stance, TileRef};
use crate::model::map::layer::{Layer, LayerRole};
use crate::model::map::{Map, MapSettings};
use crate::model::project::Project;
use crate::model::space::{CellRect, WorldPoint};
use crate::runtime::map_view::MapView;
use crate::world::atmosphere::moment::Moment;
use crate::world::cache::map_cache::MapCache;
use crate::world::scene::{Options, ViewParams};
use crate::world::shape::art::ShapeSource;
use crate::world::shape::{placement, solid};
use crate::world::view::camera::{Camera, Orbit};
use crate::world::view::projection::Projection;

const HOUR: f32 = 10.0;
const GROUND_IMAGE: &str = ":preview ground";

pub struct Preview {
    picture: LivePicture,
    orbit: Orbit,
    /// A project that has a map with only the shape on it.
    stage: Option<(Project, Map, MapCache)>,
    /// The box round the shape.
    bounds: Option<[glam::Vec3; 2]>,
    drawn: Option<Projection>,
}

impl Default for Preview {
    fn default() -> Self {
        Self {
            picture: LivePicture::default(),
            orbit: Orbit::FREE.at(35.0, 30.0),
            stage: None,
            bounds: None,
            drawn: None,
        }
    }
}

impl Preview {
    pub fn invalidate(&mut self) {
        (self.stage, self.bounds, self.drawn) = (None, None, None);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &EditSession,
        (target, source): (ShapeTarget, &ShapeSource),
        graphics: &mut Graphics,
    ) {
        let response = ui.allocate_rect(rect, Sense::DRAG).on_hover_cursor(egui::CursorIcon::Grab);
        theme::name_area(&response, "Shape preview");
        let pixels = rect.size() * ui.pixels_per_point();
        let size = Vec2::new(pixels.x, pixels.y).round().as_uvec2().min(UVec2::splat(2048));
        if size.min_element() == 0 {
            return;
        }
        let step = response.drag_delta() / rect.size().max_elem();
        self.orbit = self.orbit.dragged(Vec2::new(3.0 * step.x, step.y));
        let projection = Projection::new(self.camera(source, size), size);
        if self.drawn.replace(projection) != Some(projection) {
            let (project, map, cache) = self.stage.get_or_insert_with(|| stage(session, target, source));
            let options = Options {
                look: Some(Look::Lit),
                post: false,
                particles: false,
                sky: false,
                air: false,
                backdrop: Some([0.2, 0.22, 0.26]),
                ..Options::default()
            };
            let params = ViewParams {
                projection,
                moment: &Moment { hour: HOUR, ..Moment::start_of(map) },
                actors: &[],
                options: &options,
            };
            let Graphics { renderer, egui, .. } = graphics;
            let texture = self.picture.sized(egui, &renderer.gpu, size);
            MapView::new(project, map, cache).draw(renderer, &params, texture);
        }
        self.picture.paint(ui.painter(), rect);
    }

    /// A camera that shows all of the shape from any yaw.
    fn camera(&mut self, source: &ShapeSource, size: UVec2) -> Camera {
        let [low, high] = *self.bounds.get_or_insert_with(|| bounds_of(source));
        let middle = low.midpoint(high) + glam::Vec3::Z * source.size.y as f32;
        // The camera looks at the ground, so it aims at the point that is behind the shape's middle.
        let toward = self.orbit.toward_eye();
        let centre = middle - toward * middle.y / toward.y;
        let scale = size.as_vec2().min_element() / (1.1 * low.distance(high)).max(8.0);
        Camera { orbit: Some(self.orbit), ..Camera::at(WorldPoint::new(centre.x, centre.z), scale.into()) }
    }
}

/// The box round a shape's parts, or round its art if it has none that can be built.
fn bounds_of(source: &ShapeSource) -> [glam::Vec3; 2] {
    let is_sound = source.parts.fault(source.size.into()).is_none();
    let solids = placement::place(if is_sound { &source.parts.list } else { &[] }, source.size.y);
    let bounds = solids.iter().map(solid::Solid::bounds).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    bounds.unwrap_or([glam::Vec3::ZERO, source.size.as_vec2().extend(0.0)])
}

fn stage(session: &EditSession, target: ShapeTarget, source: &ShapeSource) -> (Project, Map, MapCache) {
    let own = session.project();
    let mut project = Project { images: own.images.clone(), ..Project::default() };
    let used =
        source.tiles.iter().map(|placed| placed.tile.tileset).collect::<std::collections::BTreeSet<_>>();
    project.tilesets = own
        .tilesets
        .iter()
        .filter(|(id, _)| used.contains(id))
        .map(|(id, tileset)| (*id, tileset.clone()))
        .collect();
    let ground = (1..).find(|id| !used.contains(id)).unwrap_or_default();
    let [tile_width, tile_height] = source.cell.into();
    let squares = RgbaImage::from_fn(tile_width, tile_height, |x, y| {
        if x == 0 || y == 0 { [132, 140, 132, 255] } else { [146, 154, 144, 255] }.into()
    });
    project.images.insert(GROUND_IMAGE.into(), generated(squares).image);
    project.tilesets.insert(
        ground,
        Tileset { image: Some(GROUND_IMAGE.into()), tile_width, tile_height, ..Tileset::default() },
    );

    let cells = CellRect::new(0, 0, source.size.x / tile_width, source.size.y / tile_height);
    let bounds = cells.grown(cells.width.max(cells.height) + 1);
    let mut map = Map {
        settings: MapSettings { bounds: bounds.into(), tile_width, tile_height, ..MapSettings::default() },
        ..Map::default()
    };
    map.tiles
        .entry(Id(1))
        .or_default()
        .write(|draft| bounds.cells().for_each(|at| draft.set(at, Cell::new(TileRef::new(ground, 0, 0)))));
    let structure =
        if let ShapeTarget::Structure(id) = target { session.map().items.structures.get(&id) } else { None };
    map.items.structures.extend(structure.map(|structure| (structure.id, structure.clone())));
    for placed in source.tiles.iter().filter(|placed| cells.contains(placed.at)) {
        let layer =
            (2..).map(Id).find(|layer| map.cells(*layer).get(placed.at).tile().is_none()).unwrap_or_default();
        map.tiles.entry(layer).or_default().write(|draft| {
            draft.set(
                placed.at,
                Cell::new(placed.tile)
                    .with_orientation(placed.orientation)
                    .with_stance(structure.map(|_| Stance::Structure)),
            );
            structure.inspect(|structure| {
                draft.update_rare(placed.at, |rare| rare.structure = Some(structure.id))
            });
        });
    }
    // The preview shows a room's wall at its full height from every side.
    let bodies =
        project.tilesets.values_mut().flat_map(|tileset| &mut tileset.bodies).map(|body| &mut body.parts);
    let parts = bodies.chain(map.items.structures.values_mut().map(|structure| &mut structure.parts));
    parts.flat_map(|parts| &mut parts.list).for_each(|part| part.cuts_away = false);
    let layer = |id: &Id| Layer {
        id: *id,
        role: if *id == Id(1) { LayerRole::Ground } else { LayerRole::Object },
        ..Layer::default()
    };
    map.settings.layers = map.tiles.keys().map(layer).collect();
    (project, map, MapCache::default())
}
