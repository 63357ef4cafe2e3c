//! The light groups that a trigger or a game has switched, and how far each has faded.

use crate::model::atmosphere::curve::smooth;
use crate::model::atmosphere::names::same_name;
use crate::model::map::MapSettings;

/// The last change of one group's switch.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
struct Fade {
    group: String,
    from: f32,
    to: f32,
    /// When the fade began, in seconds. `length` is how many it takes.
    since: f64,
    length: f32,
}

/// The groups that have been switched. Any other group is as its map has it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Switches(Vec<Fade>);

impl Switches {
    /// The level of a group's switch at a time: 0 for off and 1 for on. The group's dimmer multiplies it.
    pub fn level(&self, map: &MapSettings, group: &str, seconds: f64) -> f32 {
        let Some(fade) = self.0.iter().find(|fade| same_name(&fade.group, group)) else {
            return map.light_group(group).is_none_or(|own| own.on).into();
        };
        let done = if fade.length > 0.0 { smooth((seconds - fade.since) as f32 / fade.length) } else { 1.0 };
        fade.from + (fade.to - fade.from) * done
    }

    /// Whether a group is on, or is fading on.
    pub fn is_on(&self, map: &MapSettings, group: &str) -> bool {
        self.level(map, group, f64::INFINITY) > 0.0
    }

    /// Starts to fade a group's switch to a level at the time `since`, over `length` seconds.
    pub fn fade(&mut self, map: &MapSettings, group: &str, to: f32, (since, length): (f64, f32)) {
        let from = self.level(map, group, since);
        self.0.retain(|fade| !same_name(&fade.group, group));
        self.0.push(Fade { group: group.into(), from, to, since, length });
    }
}
