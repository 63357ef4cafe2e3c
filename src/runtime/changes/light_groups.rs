//! Switching and fading a level's light groups by name.

use crate::model::atmosphere::names::same_name;
use crate::runtime::error::{Cause, Error};
use crate::runtime::level::Level;

impl Level {
    /// The names of the light groups that the map, its lights and the project's tiles have.
    pub fn light_groups(&self) -> Vec<String> {
        self.loaded.project.light_groups(self.map()).into_iter().map(Into::into).collect()
    }

    /// The level of a group's switch now: 0 for off and 1 for on. The dimmer that the designer set multiplies it.
    pub fn light_group(&self, name: &str) -> Result<f32, Error> {
        self.check_group(name)?;
        Ok(self.moment.switches.level(&self.map().settings, name, self.moment.seconds))
    }

    /// Switches a group on or off at once. Names ignore case, hyphens and spaces.
    pub fn switch_light_group(&mut self, name: &str, on: bool) -> Result<(), Error> {
        self.fade_light_group(name, on.into(), 0.0)
    }

    /// Fades a group's switch to a level from 0 to 16, as the clock advances by `seconds`. The level holds in every map
    /// that has a group of this name.
    pub fn fade_light_group(&mut self, name: &str, level: f32, seconds: f32) -> Result<(), Error> {
        self.check_group(name)?;
        if level.is_finite() && seconds.is_finite() {
            let settings = &self.loaded.project.maps[&self.map].settings;
            self.moment.switches.fade(settings, name, level.clamp(0.0, 16.0), (self.moment.seconds, seconds));
        }
        Ok(())
    }

    fn check_group(&self, name: &str) -> Result<(), Error> {
        if self.map().settings.light_group(name).is_some() {
            return Ok(());
        }
        let known = self.light_groups();
        let is_known = known.iter().any(|own| same_name(own, name));
        is_known.then_some(()).ok_or_else(|| Error::new(Cause::LightGroup { name: name.into(), known }))
    }
}
