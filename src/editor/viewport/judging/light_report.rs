//! Finds out which lights reach one pixel, and what stops the others. The renderer draws that pixel under each light alone,
//! so the answer is that of the picture itself.

use glam::{UVec2, Vec3, Vec3Swizzles};

use crate::edit::commands::lights::{self, LightId};
use crate::edit::session::EditSession;
use crate::model::color::{luma, to_linear};
use crate::model::items::item::{Item, Placed};
use crate::model::items::light::Light;
use crate::model::space::{WorldPoint, WorldRect};
use crate::render::capture::{picture_texture, read_back};
use crate::render::renderer::Renderer;
use crate::runtime::map_view::MapView;
use crate::world::lighting::occluder::{DECK, GROUND, Occluder, TURNS};
use crate::world::query::map_query::MapQuery;
use crate::world::scene::{DebugView, Options, Quality, Scene, Solo, ViewParams};
use crate::world::simulation::carrying;

/// Only the nearest lamps are tried.
const MOST_LAMPS: usize = 24;

/// What one light does at the pixel.
pub struct Finding {
    /// The light, unless it is the sun, the moon or the sky.
    pub id: Option<LightId>,
    pub name: String,
    /// The linear light that arrives.
    pub light: Vec3,
    /// Why less arrives than might, or none.
    pub reason: Option<String>,
}

/// Draws one pixel again and again.
struct Probe<'a, 'map> {
    view: &'a mut MapView<'map>,
    renderer: &'a mut Renderer,
    params: ViewParams<'a>,
    point: Vec3,
}

/// The findings for a pixel, brightest first. Returns `None` if the pixel shows no surface.
pub fn report(
    session: &EditSession,
    view: &mut MapView,
    renderer: &mut Renderer,
    params: &ViewParams,
    pixel: UVec2,
) -> Option<Vec<Finding>> {
    let params = ViewParams { projection: params.projection.piece(pixel, UVec2::ONE), ..*params };
    let mut point = None;
    view.capture_points(renderer, &params, |own| own, |points| point = points[0]).ok()?;
    let mut probe = Probe { view, renderer, params, point: point? };
    let mut findings =
        Vec::from_iter(probe.lamps(session).into_iter().map(|(id, light)| probe.lamp(session, id, &light)));
    findings.push(probe.sun());
    let direct: Vec3 = findings.iter().map(|finding| finding.light).sum();
    let rest = (probe.light(None).0 - direct).max(Vec3::ZERO);
    findings.push(Finding { id: None, name: "Sky, bounce and glow".into(), light: rest, reason: None });
    findings.sort_by(|a, b| luma(b.light).total_cmp(&luma(a.light)));
    Some(findings)
}

impl Probe<'_, '_> {
    fn draw(&mut self, debug: DebugView, solo: Option<Solo>) -> (Vec3, Scene) {
        let options = &Options {
            debug: Some(debug),
            solo,
            false_color: false,
            quality: Quality::Full,
            ..self.params.options.clone()
        };
        let texture = picture_texture(&self.renderer.gpu, UVec2::ONE);
        let scene = self.view.draw(self.renderer, &ViewParams { options, ..self.params }, &texture);
        let texel =
            read_back(&self.renderer.gpu, &texture).map_or([0; 4], |picture| picture.get_pixel(0, 0).0);
        (Vec3::from([0, 1, 2].map(|channel| f32::from(texel[channel]) / 255.0)), scene)
    }

    fn light(&mut self, solo: Option<Solo>) -> (Vec3, Scene) {
        let (halved, scene) = self.draw(DebugView::LightMap, solo);
        (to_linear(2.0 * halved), scene)
    }

    /// The lights that are near enough to matter, nearest first.
    fn lamps(&self, session: &EditSession) -> Vec<(LightId, Light)> {
        let distance = |light: &Light| {
            let held = light
                .carrier
                .as_ref()
                .and_then(|carrier| carrying::find(carrier, session.map(), self.params.actors));
            (held.map_or(light.position(), |held| held.position) - WorldPoint::from(self.point.xz())).length()
                / light.reach()
        };
        let mut near = lights::all(session);
        near.retain(|(_, light)| distance(light) < 1.25);
        near.sort_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)));
        near.truncate(MOST_LAMPS);
        near
    }

    fn lamp(&mut self, session: &EditSession, id: LightId, light: &Light) -> Finding {
        let solo = Solo::Lamp(light.position());
        let (arrived, scene) = self.light(Some(solo.clone()));
        let origin = self.params.projection.relative(Vec3::ZERO);
        let moment = self.params.moment;
        let lamps = scene.lights.lamps.iter().filter(|lamp| lamp.strength > 0.0);
        let places = lamps.map(|lamp| (lamp.ground + Vec3::Y * lamp.height - origin, lamp.radius));
        let nearest = places.min_by(|a, b| a.0.distance(self.point).total_cmp(&b.0.distance(self.point)));
        let is_in_reach = |(place, radius): (Vec3, f32)| place.xz().distance(self.point.xz()) < radius;
        let reason = match nearest {
            _ if moment.switches.level(&session.map().settings, &light.group, moment.seconds) == 0.0 => {
                Some(format!("its group, {}, is off", light.group))
            }
            None if session.atmosphere().level(&light.schedule, moment.hour) == 0.0 => {
                Some(format!("off at this hour ({})", light.schedule))
            }
            None if light.position().to_vec2().distance(self.point.xz()) < light.radius => {
                Some("dimmed to nothing".into())
            }
            None => Some("out of reach".into()),
            Some(lamp) if !is_in_reach(lamp) => Some("out of reach".into()),
            Some(_) if light.negative => Some("takes light away".into()),
            Some((place, _)) => self.obstacle(solo, place, arrived),
        };
        let name = Some(lights::name_of(session, id, light)).filter(|name| !name.is_empty());
        Finding { id: Some(id), name: name.unwrap_or_else(|| "Light".into()), light: arrived, reason }
    }

    fn sun(&mut self) -> Finding {
        let (light, scene) = self.light(Some(Solo::Sun));
        let reason = match scene.daylight.direct == Vec3::ZERO {
            true => Some("not shining".into()),
            false => self.obstacle(Solo::Sun, self.point + 4096.0 * scene.daylight.toward, light),
        };
        Finding { id: None, name: "Sun or moon".into(), light, reason }
    }

    /// Says what keeps some or all of a light at `source` from the pixel.
    fn obstacle(&mut self, solo: Solo, source: Vec3, arrived: Vec3) -> Option<String> {
        let is_sun = solo == Solo::Sun;
        let (share, scene) = self.draw(DebugView::Shadow, Some(solo));
        let is_dark = arrived == Vec3::ZERO;
        let occluders = &scene.lights.occluders;
        let all = occluders.fixed.iter().chain(occluders.moving.iter()).filter(|_| share.x < 0.9);
        let hits = all.filter_map(|occluder| Some((entry_into(occluder, self.point, source)?, occluder)));
        match hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, occluder)) => Some(format!(
                "{} by {}",
                if is_dark { "blocked" } else { "partly blocked" },
                self.name_of(occluder)
            )),
            None if is_dark && share.x < 0.9 => Some("the surface faces away".into()),
            None if is_sun => is_dark.then(|| "too faint".into()),
            None => is_dark.then(|| "too faint, or kept off by its beam or its channels".into()),
        }
    }

    fn name_of(&self, occluder: &Occluder) -> String {
        if occluder.has(GROUND | DECK) {
            return if occluder.has(DECK) { "a bridge" } else { "raised ground" }.into();
        }
        let (map, query) = (self.view.map, MapQuery::new(self.view.project, self.view.map));
        let area = occluder.footprint();
        let foot = if occluder.has(TURNS) {
            occluder.pivot.into()
        } else {
            WorldPoint::new(area.centre().x, area.max.y)
        };
        let mut sprites = map.items.objects.values().filter(|object| object.sprite.is_some());
        let actor = self.params.actors.iter().find(|actor| (actor.feet - foot).length() < 1.0);
        let object = actor.and_then(|actor| map.items.objects.get(&actor.object));
        if let Some(object) = object.or_else(|| sprites.find(|own| own.hit_test(foot, 0.5))) {
            return Some(object.label()).filter(|name| !name.is_empty()).unwrap_or("an object").into();
        }
        let size = map.settings.tile_size();
        let cells = WorldRect::around(foot + glam::Vec2::NEG_Y, 0.25).cells(size);
        let mut below = (0..4).map(|rows| cells.first().offset(0, rows));
        let named = below.find_map(|at| {
            let (layer, standing) = query
                .stack(at)
                .find_map(|(own, cell)| Some((own.layer, query.standing(own.layer, at, cell)?)))?;
            let name = standing.body.map(|(_, body)| &body.name).or(standing.structure.map(|own| &own.name));
            let name = name
                .filter(|name| !name.is_empty())
                .map_or_else(|| format!("a tile of {}", layer.name), Clone::clone);
            Some(format!("{name} at {}, {}", at.x, at.y))
        });
        named.unwrap_or_else(|| if actor.is_some() { "a character" } else { "something that stands" }.into())
    }
}

/// The fraction of the way from `from` to `to` at which the box round an occluder is entered. A box that holds either end
/// does not count.
fn entry_into(occluder: &Occluder, from: Vec3, to: Vec3) -> Option<f32> {
    let (area, [low, high]) = (occluder.footprint(), occluder.heights());
    let [near, far] = [Vec3::new(area.min.x, low, area.min.y), Vec3::new(area.max.x, high, area.max.y)]
        .map(|corner| (corner - from) / (to - from));
    let (enters, leaves) = (near.min(far).max_element(), near.max(far).min_element());
    let is_beside_start = occluder.has(TURNS) && area.centre().to_vec2().distance(from.xz()) > 1.0;
    (enters < leaves && leaves > 0.0 && leaves < 1.0 && (enters > 0.0 || is_beside_start)).then_some(enters)
}
