//! A level's particles: its zones, the streams of each weather, and stand-ins for the gas of its volumes.

use glam::{Vec2, Vec3, Vec4};

use super::atmosphere::{Sample, schedule_name, stream_schedule};
use super::folder;
use super::materials::{page_texture, shader_material};
use crate::export::scene::atlas::{Atlas, Region};
use crate::export::scene::source::SceneSource;
use crate::export::scene::sprite::Stacked;
use crate::format::godot::literal::{Literal, Properties, properties};
use crate::format::godot::resource_file::{ROOT, ResourceFile};
use crate::model::atmosphere::particle::{MAX_PER_ZONE, ParticleType, Place, Sprite, Swatch};
use crate::model::atmosphere::weather::Weather;
use crate::model::items::item::in_order;
use crate::model::items::volume::{Volume, VolumeKind};
use crate::model::items::zone::Zone;
use crate::model::space::{WorldPoint, WorldRect};
use crate::world::art::picture::Picture;
use crate::world::atmosphere::emitter::Emitter;
use crate::world::atmosphere::environment::Environment;
use crate::world::atmosphere::moment::Moment;
use crate::world::atmosphere::{moods, particles};

/// A weather fills a box of this many metres round what the camera looks at.
const WEATHER_BOX: Vec3 = Vec3::new(48.0, 10.0, 48.0);
const MOST_IN_A_STREAM: f32 = 20_000.0;
/// Particles that keep to the ground are this many pixels above it.
const HOVER: f32 = 6.0;

pub struct SceneEmitter {
    name: String,
    kind: ParticleType,
    /// The looks and the motion by day, in a wind of strength 1.
    emitter: Emitter,
    region: Option<Region>,
    count: u32,
    /// The middle and the size of the box in which particles start, in metres.
    position: Vec3,
    size: Vec3,
    /// The step in the scene for one step down the picture.
    down: Vec3,
    /// What `emitters.gd` needs to know.
    conditions: Properties,
}

struct Gatherer<'a, 'map> {
    source: &'a mut SceneSource<'map>,
    atlas: &'a mut Atlas,
    environment: Environment,
    /// The region of each strip of frames, by its first picture.
    regions: foldhash::HashMap<u32, Region>,
}

pub fn gather(source: &mut SceneSource, atlas: &mut Atlas) -> Vec<SceneEmitter> {
    let (map, atmosphere) = (source.query.map, source.atmosphere());
    let environment = Environment { night: 0.0, ..Sample::new(source, &Moment::start_of(map)).environment };
    let mut gatherer = Gatherer { source, atlas, environment, regions: Default::default() };
    // Fog stands in for mist.
    let kind_of = |name: &str| atmosphere.particle(name).filter(|kind| !kind.glow.misty);
    let mut all = Vec::new();
    for zone in in_order(&map.items.zones).into_iter().filter(|zone| zone.enabled) {
        all.extend(kind_of(&zone.particle).map(|kind| gatherer.of_zone(zone, kind)));
    }
    for mood in in_order(&map.items.moods) {
        let Some(kind) = kind_of(&mood.particle) else { continue };
        let count: u32 =
            moods::particle_zones(mood, mood.area()).map(|zone| gatherer.of_zone(&zone, kind).count).sum();
        let whole = Zone { x: mood.x, y: mood.y, width: mood.width, height: mood.height, ..Zone::default() };
        let conditions = properties!["schedule" => schedule_name(gatherer.source, &mood.schedule).as_str()];
        all.push(SceneEmitter {
            count: count.min(MAX_PER_ZONE),
            conditions,
            ..gatherer.of_zone(&whole, kind)
        });
    }
    all.extend(in_order(&map.items.volumes).into_iter().map(|volume| gatherer.of_volume(volume)));

    let drifting =
        Weather { name: String::new(), streams: atmosphere.ambient_streams.clone(), ..Weather::default() };
    for weather in atmosphere.weathers.iter().chain([&drifting]).filter(|_| !map.settings.indoors) {
        for (index, stream) in weather.streams.iter().enumerate() {
            let Some(kind) = kind_of(&stream.particle) else { continue };
            let mut own = gatherer.plain(kind);
            own.emitter = particles::in_weather(own.emitter, kind, (stream, weather), &environment);
            let count =
                particles::stream_population(stream, &own.emitter, WEATHER_BOX.x / gatherer.source.unit);
            own.conditions = properties!["follows_camera" => true, "schedule" => stream_schedule(&weather.name, index).as_str()];
            own.conditions.extend(
                properties!["weather" => weather.name.as_str()]
                    .into_iter()
                    .filter(|_| !weather.name.is_empty()),
            );
            all.push(SceneEmitter {
                name: format!("{} {}", weather.name, kind.name),
                count: count.min(MOST_IN_A_STREAM) as u32,
                size: WEATHER_BOX,
                ..own
            });
        }
    }
    all.retain(|own| own.count > 0);
    all
}

impl Gatherer<'_, '_> {
    /// An emitter of a type, with no place and no particles yet.
    fn plain(&mut self, kind: &ParticleType) -> SceneEmitter {
        let registry = &mut self.source.cache.registry;
        let emitter = Emitter::new(kind, self.source.query.project, registry, &self.environment, 1.0);
        let region = (emitter.frames > 0).then(|| {
            *self.regions.entry(emitter.first_frame).or_insert_with(|| {
                let pictures = &registry.pictures[emitter.first_frame as usize..][..emitter.frames as usize];
                let frames = pictures.iter().map(|picture| (picture.frames[0].0.clone(), 1.0)).collect();
                registry.pictures.push(Picture { frames, ..Picture::default() });
                self.atlas
                    .region(registry, &vec![Stacked::new(registry.pictures.len() as u32 - 1, Vec4::ONE)])
            })
        });
        SceneEmitter {
            name: kind.name.clone(),
            kind: kind.clone(),
            emitter,
            region,
            count: 0,
            position: Vec3::ZERO,
            size: Vec3::ZERO,
            down: Vec3::NEG_Y,
            conditions: properties!["schedule" => ""],
        }
    }

    fn of_zone(&mut self, zone: &Zone, kind: &ParticleType) -> SceneEmitter {
        let mut own = self.plain(kind);
        let (source, mut area) = (&*self.source, zone.area());
        let rate = particles::zone_rate(kind, area.size()) * own.emitter.burst as f32;
        own.name = format!("{} {:.0} {:.0}", kind.name, zone.x, zone.y);
        let mut lift = HOVER;
        match kind.birth.place {
            Place::Anywhere => {}
            Place::Falling => {
                lift = zone.height + 50.0;
                own.emitter.fall = [lift; 2];
            }
            Place::Centre => {
                own.emitter.size *= area.size().min_element();
                area = WorldRect::around(area.centre(), 0.0);
            }
        }
        own.count =
            (rate * own.emitter.longest_life()).min(kind.birth.most.min(MAX_PER_ZONE) as f32).round() as u32;
        let rises = kind.shape.upright || kind.birth.place == Place::Falling;
        let (middle, size) = (area.centre(), area.size() * source.unit);
        if let Some((foot, base)) =
            standing_at(source, middle).filter(|_| zone.on_facade || kind.shape.upright)
        {
            // The zone was painted over the art of what stands there, such as a chimney.
            own.position = source.point(WorldPoint::new(middle.x, foot + 1.0), base + foot - middle.y);
            own.size = size.extend(0.0);
        } else {
            own.position = source.on_ground(middle) + Vec3::Y * lift * source.unit;
            own.size = Vec3::new(size.x, 0.0, size.y);
            own.down = if rises { Vec3::NEG_Y } else { Vec3::Z };
        }
        own
    }

    fn of_volume(&mut self, volume: &Volume) -> SceneEmitter {
        let [width, height] = volume.size;
        let mut kind = ParticleType { name: "Gas".into(), ..ParticleType::default() };
        let rises = matches!(volume.kind, VolumeKind::Flame | VolumeKind::Smoke);
        let life = if volume.kind == VolumeKind::Flame { 0.8 } else { 2.5 };
        kind.birth.life = [0.6 * life, life];
        kind.shape.palette =
            [volume.core, volume.edge].map(|color| Swatch { color, ..Swatch::default() }).into();
        kind.glow.fade_share = [0.2, 0.6];
        (kind.glow.additive, kind.glow.shines) =
            (volume.kind != VolumeKind::Smoke, volume.kind != VolumeKind::Smoke);
        kind.glow.opacity = [0.4, 0.7].map(|opacity| opacity * volume.density.clamp(0.0, 1.5));
        if rises {
            (kind.shape.sprite, kind.shape.size) = (Sprite::Puff, [0.4 * width, 0.7 * width]);
            kind.shape.growth = if volume.kind == VolumeKind::Flame { -0.4 } else { 0.2 } * width / life;
            kind.motion.velocity_y = [-0.7 * height / life, -height / life];
        } else {
            (kind.shape.sprite, kind.shape.size) = (Sprite::Orb, [0.15 * width, 0.3 * width]);
            (kind.motion.orbit, kind.motion.orbit_rate) =
                ([0.3, 0.5].map(|share| share * width.min(height)), [1.0, 2.0]);
        }
        let above = volume.height + if rises { 0.15 } else { 0.5 } * height;
        let position =
            self.source.on_ground(WorldPoint::new(volume.x, volume.y)) + Vec3::Y * above * self.source.unit;
        let conditions = properties!["schedule" => schedule_name(self.source, &volume.schedule).as_str(), "group" => volume.group.to_lowercase().as_str()];
        let size = Vec3::new(0.4, 0.0, 0.4) * width * self.source.unit * f32::from(rises);
        SceneEmitter {
            name: format!("Gas {:.0} {:.0}", volume.x, volume.y),
            count: 36,
            position,
            size,
            conditions,
            ..self.plain(&kind)
        }
    }
}

/// The foot line and the ground's height of the topmost thing that stands at a point of the flat view.
fn standing_at(source: &SceneSource, point: WorldPoint) -> Option<(f32, f32)> {
    let query = &source.query;
    query.layers().iter().rev().find_map(|nested| {
        let grid = query.map.settings.grid_of(nested.layer);
        let cell = Some(query.map.cells(nested.layer.id).get(point.cell(grid)))
            .filter(|cell| cell.tile().is_some())?;
        query
            .standing(nested.layer, point.cell(grid), cell)
            .map(|standing| (standing.cells.in_world(grid).max.y, standing.base))
    })
}

/// The parameters of `particle_motion.gdshader`.
fn motion(source: &SceneSource, own: &SceneEmitter, wind_heading: Vec2) -> Properties {
    let (emitter, glow, life) = (&own.emitter, &own.kind.glow, own.emitter.longest_life());
    let ranges = [
        ("life", Vec2::from(emitter.life).min(Vec2::splat(life)).max(Vec2::splat(0.05)).into()),
        ("thrown", emitter.throw),
        ("orbit", emitter.orbit),
        ("orbit_rate", emitter.orbit_rate),
        ("stretch", emitter.stretch),
        ("tilt", emitter.tilt),
        ("spin", emitter.spin),
        ("opacity", glow.opacity),
        ("day_night", glow.day_night),
        ("fade", emitter.fade),
        ("fade_share", emitter.fade_share),
        ("pulse", emitter.pulse),
        ("pulse_rate", emitter.pulse_rate),
    ];
    let others = properties![
        "pixels_per_metre" => source.unit.recip(),
        "count" => own.count as f32,
        "box" => own.size,
        "down" => own.down,
        "wraps" => own.size == WEATHER_BOX,
        "period" => life,
        "velocity_x" => emitter.velocity_x,
        "velocity_y" => emitter.velocity_y,
        "either_way" => emitter.either_way,
        "cone" => emitter.cone,
        "gravity" => emitter.gravity,
        "drag" => emitter.drag,
        "drift_x" => Vec4::from(emitter.drift_x),
        "drift_y" => Vec4::from(emitter.drift_y),
        "wind_speed" => emitter.wind,
        "wind_heading" => wind_heading,
        "size" => emitter.size,
        "growth" => emitter.growth,
        "frame_rate" => emitter.frame_rate,
        "frames" => own.region.map_or(1.0, |region| region.frames as f32),
        "palette" => Literal::call("PackedVector4Array", emitter.palette.iter().flat_map(|color| color.to_array())),
        "night_tint" => own.kind.shape.night_tint.to_vec3(),
        "shines" => emitter.shines,
        "decay" => emitter.decay,
    ];
    ranges.into_iter().map(|(name, range)| (name.into(), Vec2::from(range).into())).chain(others).collect()
}

/// The parameters of `particle.gdshader`.
fn looks(scene: &mut ResourceFile, atlas: &Atlas, own: &SceneEmitter) -> Properties {
    let mut looks = properties!["shape" => own.kind.shape.sprite as u32, "additive" => own.emitter.additive];
    if let Some(region) = own.region {
        let size = atlas.page_size(region.page).as_vec2();
        looks.extend(properties![
            "colors" => page_texture(scene, "colors", region.page),
            "region" => Vec4::from((region.corner.as_vec2() / size, region.size.as_vec2() / size)),
            "stride" => region.stride() as f32 / size.x,
        ]);
    }
    looks
}

pub fn add(scene: &mut ResourceFile, source: &SceneSource, atlas: &Atlas, emitters: &[SceneEmitter]) {
    let own = properties!["script" => folder::script(scene, "emitters")];
    let parent = scene.node(ROOT, "Emitters", "Node3D", own);
    let wind_heading = Vec2::from_angle(source.atmosphere().wind.heading.to_radians());
    for own in emitters {
        let process = shader_material(scene, "particle_motion", motion(source, own, wind_heading));
        let looks = looks(scene, atlas, own);
        let looks = shader_material(scene, "particle", looks);
        let square = properties!["material" => scene.internal("ShaderMaterial", looks)];
        let reach = own.size + own.emitter.reach().min(1024.0) * source.unit;
        // The shader places every particle in every frame, so all of them are alive all the time.
        let node = properties![
            "position" => own.position,
            "visible" => false,
            "emitting" => false,
            "cast_shadow" => 0,
            "amount" => own.count,
            "lifetime" => 600.0,
            "explosiveness" => 1.0,
            "fixed_fps" => 0,
            "local_coords" => true,
            "visibility_aabb" => Literal::aabb([-reach, reach]),
            "process_material" => scene.internal("ShaderMaterial", process),
            "draw_pass_1" => scene.internal("QuadMesh", square),
            "metadata/emitter" => own.conditions.clone(),
        ];
        scene.node(&parent, &own.name, "GPUParticles3D", node);
    }
}
