//! A game written against release 1, which names every public item of that release. Never edit it.

use std::collections::HashSet;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::Path;

use lamplight::{
    Actor, Angle, Camera, Depth, Error, Image, Input, Layer, Level, Light, Look, Material, Object, Picture,
    Properties, Quality, Renderer, Shape, Sprite, Tick, Tile, Value, wgpu,
};

const SIZE: [u32; 2] = [96, 64];
const START: [f32; 2] = [568.0, 496.0];
const VILLAGE: &str = "maps/riverside.map.json";
const INN: &str = "maps/the-inn.map.json";

/// Plays a copy of release 1's sample, whose files it changes.
pub fn main(project: &Path) -> Result<(), Error> {
    traits();
    assert!(!Level::sample()?.name().is_empty());
    let error: Error = Level::open(project.join("missing.map.json")).err().expect("there is no such map");
    assert!(error.to_string().contains("missing.map.json"));

    content(&Level::open(project)?);
    clock(&mut Level::open(project)?)?;
    walking(&mut Level::open(project)?)?;
    drawing(&mut Level::open(project)?)?;
    reloading(project)
}

fn traits() {
    fn is_error<T: std::error::Error + Display + Send + Sync + 'static>() {}
    fn is_send<T: Send>() {}
    fn is_data<T: Clone + Debug + PartialEq + Send + Sync + 'static>() {}
    fn is_copied<T: Copy + Debug + PartialEq + Send + Sync + 'static>() {}
    fn is_key<T: Copy + Debug + Eq + Hash + Send + Sync + 'static>() {}
    fn is_eq<T: Eq>() {}
    fn is_saved<T: serde::Serialize + serde::de::DeserializeOwned + schemars::JsonSchema>() {}
    is_error::<Error>();
    is_send::<(Level, Renderer)>();
    is_data::<(Depth, Layer, Object, Picture, Properties, Shape, Tile, Value)>();
    is_copied::<(Actor, Angle, Camera, Image, Input, Light, Sprite)>();
    is_key::<(Look, Material, Quality)>();
    is_eq::<(Image, Picture)>();
    is_saved::<(Look, Material)>();

    // These two need a display, so only their signatures are checked.
    let _: fn(Level) -> Result<(), Error> = lamplight::play;
    let _ = |level: Level| -> Result<(), Error> {
        lamplight::run(level, |tick: &mut Tick| {
            let (input, seconds, size): (Input, f32, [u32; 2]) = (tick.input, tick.seconds, tick.size);
            *tick.camera = tick.level.fit(size);
            tick.camera.center = tick.level.walk(input, tick.camera, seconds);
        })
    };
}

fn describe(value: &Value) -> String {
    match value {
        Value::Bool(on) => (*on as u8).to_string(),
        Value::Int(whole) => i64::to_string(whole),
        Value::Float(number) => f64::to_string(number),
        Value::Text(text) | Value::Enum(text) | Value::File(text) => String::clone(text),
        Value::Color(rgba) => u32::from_be_bytes(*rgba).to_string(),
        Value::Reference(id) => id.map_or(String::new(), |id: u64| id.to_string()),
        Value::List(values) => values.iter().map(describe).collect(),
        Value::Record(members) => members.values().map(describe).collect(),
        _ => String::new(),
    }
}

fn extent(shape: &Shape) -> [f32; 2] {
    match shape {
        Shape::Point => [0.0; 2],
        Shape::Rectangle(size) | Shape::Ellipse(size) => *size,
        Shape::Polygon(corners) | Shape::Polyline(corners) => corners[corners.len() - 1],
        _ => [0.0; 2],
    }
}

fn content(level: &Level) {
    assert_eq!((level.name(), level.file()), ("Riverside", VILLAGE));
    assert_eq!(level.warnings(), Vec::<String>::new());
    assert_eq!(level.maps(), [VILLAGE, "maps/the-crystal-cave.map.json", INN]);
    assert_eq!(level.bounds(), [[0.0f32, 0.0], [1280.0, 960.0]]);
    assert_eq!(level.tile_size(), [16u32, 16]);
    assert_eq!(level.properties(), Properties::new());

    let layers: Vec<Layer> = level.layers();
    let Layer { id, name, visible, properties, .. } = &layers[0];
    assert_eq!((*id, name.as_str(), *visible, properties.len()), (1u64, "Ground", true, 0));

    let doors: Vec<Object> = level.objects_at([550.0, 440.0]);
    let Object { id, name, kind, layer, position, rotation, shape, sprite, dialogue, properties, .. } =
        &doors[0];
    assert_eq!((*id, name.as_str(), kind.as_str(), *layer), (8u64, "Inn door", "door", 14u64));
    assert_eq!((*position, *rotation, extent(shape)), ([544.0f32, 432.0], 0.0f32, [16.0, 16.0]));
    assert_eq!((sprite, dialogue.as_str()), (&None::<Tile>, ""));
    assert_eq!(properties["map"], Value::File(INN.into()));
    assert_eq!(describe(&properties["target"]), "Start");
    assert!(level.objects().contains(&doors[0]));

    let Tile { tileset, place, kind, material, shapes, properties, .. } = level.tile(1, [0, 0]).expect("ground");
    assert!(level.tile_image(&tileset, place).is_some());
    assert_eq!((kind, shapes, properties), (String::new(), Vec::<Object>::new(), Properties::new()));
    assert_eq!((material, Material::default()), (Material::Grass, Material::Plain));
    use Material::{DeepWater, Fire, Foliage, Glass, Grass, Plain, Water};
    assert_eq!(HashSet::from([Plain, Water, DeepWater, Glass, Grass, Foliage, Fire]).len(), 7);
}

fn clock(level: &mut Level) -> Result<(), Error> {
    assert_eq!((level.hour(), level.day(), level.weather()), (20.1f32, 0i64, "Clear"));
    level.set_hour(25.0);
    level.set_day(3);
    level.advance(1.0f64);
    assert!(level.hour() > 1.0 && level.hour() < 2.0 && level.day() == 3);

    level.set_weather("heavy-rain")?;
    assert_eq!(level.weather(), "HeavyRain");
    assert!(level.set_weather("Frogs").is_err());
    level.fade_to_weather("blizzard")?;
    level.fade_to_overlay(Some("Aurora"))?;
    level.fade_to_overlay(None)?;
    level.set_weather_intensity(0.5f32);
    assert_eq!(level.weather(), "Blizzard");
    let [east, south]: [f32; 2] = level.wind();
    assert!(east.hypot(south) > 0.0);
    level.follow_forecast();
    assert!(!level.weather().is_empty());
    Ok(())
}

fn walking(level: &mut Level) -> Result<(), Error> {
    let actors: Vec<Actor> = level.actors();
    let Actor { id, position, height, facing, is_player, .. } = actors[actors.len() - 1];
    assert_eq!((id, position, height, facing, is_player), (1u64, START, 0.0f32, [0.0f32, 1.0], true));
    assert!(!level.is_blocked(START, 0.0) && level.is_blocked([-8.0, 0.0], 0.0));
    assert_eq!(level.height_at(START), 0.0f32);
    assert_eq!(level.move_actor(id, [4.0, 0.0], 0.1).map(|moved| moved.position), Some([572.0, 496.0]));
    assert!(level.place_actor(id, [552.0, 464.0]).is_some() && level.place_actor(9999, START).is_none());

    let mut input = Input::new([0.0, -1.0], false);
    assert_eq!(Input::default().direction, [0.0f32; 2]);
    input.running = true;
    level.set_weather("Fog")?;
    for _ in 0..40 {
        if level.file() == VILLAGE {
            let _feet: [f64; 2] = level.walk(input, &Camera::new([0.0, 0.0], 1.0), 0.05);
        }
    }
    assert_eq!((level.file(), level.weather()), (INN, "Fog"));
    level.go_to(VILLAGE)?;
    assert_eq!(level.file(), VILLAGE);
    Ok(())
}

fn drawing(level: &mut Level) -> Result<(), Error> {
    let mut renderer = Renderer::headless()?;
    let Camera { center, scale, angle, .. } = level.fit([640, 480]);
    assert_eq!((center, scale, angle), ([640.0f64, 480.0], 0.5f64, None));
    let mut camera = Camera::new(START.map(f64::from), 1.0);

    level.set_look(Look::Art);
    let image: Image = level.add_image([8, 8], [255u8, 0, 255, 255].repeat(64))?;
    assert!(level.add_image([8, 8], Vec::new()).is_err());
    let mut sprite = Sprite::new(image, [START[0] + 24.0, START[1] + 4.0]);
    sprite.flip = true;
    assert_eq!((sprite.image, sprite.feet), (image, [592.0f32, 500.0]));
    level.set_look(Look::Classic);
    level.set_hour(12.0);
    level.add_sprite(sprite);
    let is_magenta = |pixel: &[u8]| pixel[0] > 180 && pixel[1] < 80 && pixel[2] > 180;
    let Picture { width, height, rgba, .. } = renderer.capture(level, &camera, SIZE)?;
    assert_eq!([width, height], SIZE);
    assert!(rgba.chunks(4).filter(|pixel| is_magenta(pixel)).count() > 32);
    assert!(!renderer.capture(level, &camera, SIZE)?.rgba.chunks(4).any(is_magenta));

    level.set_look(Look::Lit);
    level.set_quality(Quality::Draft);
    level.set_quality(Quality::Full);
    level.set_hour(1.0);
    let spot = [START[0] + 24.0, START[1]];
    let dark: [f32; 3] = renderer.light_at(level, spot)?;
    let mut light = Light::new(spot, 64.0);
    assert_eq!((light.position, light.radius, light.shadows), (spot, 64.0f32, true));
    (light.height, light.color, light.intensity) = (20.0f32, [0.0f32, 0.0, 1.0], 2.0f32);
    level.add_light(light);
    assert!(renderer.light_at(level, spot)?[2] > dark[2] + 0.1);

    let Angle { yaw, pitch, perspective, .. } = Angle::DS;
    assert!(perspective && Angle::new(yaw, pitch) == Angle::DS);
    camera.angle = Some(Angle::DS);
    let (picture, Depth { points, distances, .. }) = renderer.capture_with_depth(level, &camera, SIZE)?;
    assert_eq!([picture.rgba.len() / 4, points.len(), distances.len()], [96 * 64; 3]);
    let (middle, distance): (Option<[f32; 3]>, f32) = (points[32 * 96 + 48], distances[32 * 96 + 48]);
    assert!(middle.is_some_and(|point| (point[0] - START[0]).abs() < 2.0) && distance.abs() < 32.0);
    assert_eq!(renderer.warnings(), &[] as &[String]);

    draw_on_own_device(level, &camera);
    Ok(())
}

/// wgpu panics if the frame is not valid on a device with the default limits.
fn draw_on_own_device(level: &mut Level, camera: &Camera) {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).expect("a driver");
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).expect("a device");
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    Renderer::new(&device, &queue).draw(level, camera, &target);
    assert!(device.poll(wgpu::PollType::wait_indefinitely()).is_ok());
}

/// The very next call after a file has been written sees the change.
fn reloading(project: &Path) -> Result<(), Error> {
    let mut level = Level::open(project)?;
    assert!(!level.reload_if_changed()?);
    let text = std::fs::read_to_string(project.join(VILLAGE)).expect("the map");
    std::fs::write(project.join(VILLAGE), text.replacen("Riverside", "Harbour", 1)).expect("a copy");
    assert!(level.reload_if_changed()? && !level.reload_if_changed()?);
    assert_eq!(level.name(), "Harbour");
    Ok(())
}
