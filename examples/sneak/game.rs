//! The rules: guards who see only what is lit, lamps that can be put out, grass that hides a key, and a locked gate.

use lamplight::{Actor, Camera, Error, Event, Image, Input, Level, Light, NewObject, Sprite};

/// The game moves this many seconds at a time.
pub const STEP: f32 = 1.0 / 60.0;
/// A guard can see a player who has more light than this.
pub const VISIBLE: f32 = 0.3;
const DAWN: u32 = 5;
const SIGHT: f32 = 120.0;
const GUARD_SPEED: f32 = 28.0;
const REACH: f32 = 30.0;

const BEATS: [[[f32; 2]; 2]; 2] = [[[936.0, 400.0], [936.0, 640.0]], [[1224.0, 544.0], [1000.0, 496.0]]];
const GRASS: [[i32; 2]; 6] = [[66, 33], [67, 33], [68, 33], [66, 34], [67, 34], [68, 34]];
const KEY: [i32; 2] = [67, 34];
const GATE: [[i32; 2]; 2] = [[71, 35], [72, 35]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Won,
    Caught,
    TooLate,
}

pub struct Guard {
    pub id: u64,
    /// The ends of the guard's beat. It walks to the last.
    beat: [[f32; 2]; 2],
    path: Vec<[f32; 2]>,
    /// The guard catches the player when this reaches 1.
    pub suspicion: f32,
}

pub struct Game {
    pub guards: Vec<Guard>,
    pub outcome: Option<Outcome>,
    pub has_key: bool,
    pub is_gate_open: bool,
    /// The light on the player.
    pub light: f32,
    spark: Image,
    lantern: Option<u64>,
    last_input: Input,
    /// The level as the game began, for playing again.
    start: String,
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn middle_of([column, row]: [i32; 2]) -> [f32; 2] {
    [16.0 * column as f32 + 8.0, 16.0 * row as f32 + 12.0]
}

impl Game {
    /// Turns the sample into the game's level.
    pub fn new(level: &mut Level) -> Result<Self, Error> {
        level.set_hour(23.0);
        let (things, undergrowth) = (level.layer_named("Things")?, level.layer_named("Undergrowth")?);
        for cell in GRASS {
            level.set_tile(undergrowth, cell, Some(("Plants", [14, 0])))?;
            level.set_collision(cell, Some(true))?;
        }
        for cell in GATE {
            level.set_tile(things, cell, Some(("Village", [1, 11])))?;
        }
        let mut apples = NewObject::new("Apples", [1104.0, 608.0]);
        apples.size = Some([48.0, 48.0]);
        level.place_object(apples)?;
        for villager in level.actors().into_iter().filter(|actor| !actor.is_player) {
            level.remove_object(villager.id)?;
        }
        let mut guards = Vec::new();
        for beat in BEATS {
            let id = level.place_character("Guard", Some("images/watchman.png"), beat[0])?;
            let lantern = level.place_light(Light::new(beat[0], 44.0))?;
            level.attach_light(lantern, id)?;
            guards.push(Guard { id, beat, path: Vec::new(), suspicion: 0.0 });
        }
        let spark = level.add_image([1, 1], vec![255; 4])?;
        let start = level.save_state();
        let mut game = Self {
            guards,
            outcome: None,
            has_key: false,
            is_gate_open: false,
            light: 0.0,
            spark,
            lantern: None,
            last_input: Input::default(),
            start,
        };
        game.switch_lantern(level)?;
        Ok(game)
    }

    fn restart(&mut self, level: &mut Level) -> Result<(), Error> {
        level.restore_state(&self.start)?;
        for (guard, beat) in self.guards.iter_mut().zip(BEATS) {
            *guard = Guard { id: guard.id, beat, path: Vec::new(), suspicion: 0.0 };
        }
        (self.outcome, self.has_key, self.is_gate_open, self.lantern) = (None, false, false, None);
        self.switch_lantern(level)
    }

    pub fn step(&mut self, level: &mut Level, input: Input) -> Result<(), Error> {
        let last = std::mem::replace(&mut self.last_input, input);
        if self.outcome.is_some() {
            return if input.using && !last.using { self.restart(level) } else { Ok(()) };
        }
        level.advance(STEP.into());
        level.walk(input, &Camera::new([0.0; 2], 1.0), STEP);
        let player = level.player();
        if input.using && !last.using {
            self.use_what_is_near(level, player)?;
        }
        if input.primary && !last.primary {
            self.cut_grass(level, player)?;
        }
        if input.secondary && !last.secondary {
            self.switch_lantern(level)?;
        }
        if let Some(Some([red, green, blue])) = level.probed_light().first() {
            self.light = 0.3 * red + 0.6 * green + 0.1 * blue;
        }
        for guard in &mut self.guards {
            guard.patrol(level);
            let change = if self.light > VISIBLE && guard.sees(level, player) { 1.2 } else { -0.4 };
            guard.suspicion = (guard.suspicion + change * STEP).clamp(0.0, 1.0);
            self.outcome = self.outcome.or((guard.suspicion == 1.0).then_some(Outcome::Caught));
        }
        for event in level.take_events() {
            match event {
                Event::Entered { actor, area } if actor == player.id && area.name == "Apples" => {
                    self.outcome = Some(Outcome::Won)
                }
                Event::Hour(DAWN) => self.outcome = Some(Outcome::TooLate),
                // The orchard and its guards are in the village, so whoever leaves it starts again.
                Event::Door { .. } | Event::Edge { .. } => return self.restart(level),
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds what the game draws in the world, and asks for the light on the player. Call it before each frame.
    pub fn show(&self, level: &mut Level) {
        level.probe_light(&[level.player().eye()]);
        if !self.has_key {
            let mut glint = Sprite::new(self.spark, middle_of(KEY));
            (glint.size, glint.pivot, glint.height) = (Some([3.0; 2]), [0.5; 2], 9.0);
            (glint.rotation, glint.color, glint.additive) =
                (level.hour() * 900.0, [1.0, 0.8, 0.3, 0.9], true);
            level.add_sprite(glint);
        }
    }

    fn switch_lantern(&mut self, level: &mut Level) -> Result<(), Error> {
        if let Some(lantern) = self.lantern.take() {
            return level.remove_light(lantern);
        }
        let player = level.player();
        let lantern = level.place_light(Light::new(player.position, 72.0))?;
        self.lantern = Some(lantern);
        level.attach_light(lantern, player.id)
    }

    fn use_what_is_near(&mut self, level: &mut Level, player: Actor) -> Result<(), Error> {
        if self.has_key
            && !self.is_gate_open
            && GATE.iter().any(|cell| distance(middle_of(*cell), player.position) < REACH)
        {
            self.is_gate_open = true;
            let things = level.layer_named("Things")?;
            return GATE.into_iter().try_for_each(|cell| level.set_tile(things, cell, None));
        }
        if let Some(lamp) =
            level.lamps_near(player.position, REACH).iter().find(|lamp| lamp.light.intensity > 0.0)
        {
            level.dim_lamp(lamp, 0.0)?;
            level.fire_emitter(
                "Smoke",
                [lamp.light.position[0], lamp.light.position[1] - lamp.light.height],
                6,
            )?;
        }
        Ok(())
    }

    fn cut_grass(&mut self, level: &mut Level, player: Actor) -> Result<(), Error> {
        let undergrowth = level.layer_named("Undergrowth")?;
        for cell in GRASS.into_iter().filter(|cell| distance(middle_of(*cell), player.position) < REACH) {
            if level.tile(undergrowth, cell).is_some() {
                level.set_tile(undergrowth, cell, None)?;
                level.set_collision(cell, None)?;
                level.fire_emitter("DriftingLeaf", middle_of(cell), 5)?;
                self.has_key |= cell == KEY;
            }
        }
        Ok(())
    }
}

impl Guard {
    fn patrol(&mut self, level: &mut Level) {
        if self.path.is_empty() {
            self.path = level.find_path(self.id, self.beat[1], false).unwrap_or_default();
            self.path.reverse();
            self.beat.reverse();
        }
        let (Some(own), Some(&next)) = (level.actor(self.id), self.path.last()) else { return };
        // A guard who has noticed something stands still and stares.
        let pace = if self.suspicion > 0.0 { 0.0 } else { GUARD_SPEED * STEP };
        let left = distance(own.position, next);
        level.move_actor(
            self.id,
            [0, 1].map(|axis| (next[axis] - own.position[axis]) * pace / left.max(pace).max(1e-3)),
            STEP,
        );
        if left <= pace {
            self.path.pop();
        }
    }

    fn sees(&self, level: &Level, player: Actor) -> bool {
        level.actor(self.id).is_some_and(|own| {
            let apart = distance(own.position, player.position);
            let ahead: f32 =
                (0..2).map(|axis| own.facing[axis] * (player.position[axis] - own.position[axis])).sum();
            apart < SIGHT && ahead >= 0.4 * apart && level.has_line_of_sight(own.eye(), player.eye())
        })
    }
}
