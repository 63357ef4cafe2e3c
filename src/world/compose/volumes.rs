//! Adds the fire and spell volumes that show, and the lamps of those whose light reaches the view.

use glam::{Vec2, Vec4};

use super::composer::Composer;
use crate::model::items::item::Placed;
use crate::model::items::volume::Volume;
use crate::model::mesh::placement::ground_at;
use crate::model::space::WorldRect;
use crate::world::atmosphere::volumes::VolumeInstance;
use crate::world::lighting::lamps::{Lamp, LightState, NO_HALO};
use crate::world::view::culling::Frustum;

/// The most volumes that are drawn in one frame.
const MOST_VOLUMES: usize = 256;

fn reach(volume: &Volume) -> f32 {
    volume.radius.max(volume.size[0] + volume.size[1] + volume.height.abs())
}

impl Composer<'_> {
    pub(super) fn add_volumes(&mut self, lit: WorldRect) {
        let (map, params) = (self.query.map, self.params);
        let (projection, moment) = (&params.projection, params.moment);
        let frustum = Frustum::new(projection);
        let placed = self.cache.volumes.around(&map.items.volumes, lit, |volume| Some(reach(volume)));
        for volume in placed
            .into_iter()
            .chain(self.items.volumes)
            .filter(|volume| lit.distance_to(volume.position()) < reach(volume))
        {
            let scheduled = self.query.project.atmosphere_of(map).level(&volume.schedule, moment.hour);
            let level = scheduled * self.switch_of(&volume.group, volume.position());
            let own =
                VolumeInstance::new(volume, ground_at(map, volume.position(), false), level, moment.seconds);
            let light = own.light(volume);
            let state = LightState::new(&light, self.query, None, own.strength, moment.seconds);
            let lamp = Lamp::new(&light, &state, moment.seconds, &self.scene.daylight, projection.origin);
            self.scene.lights.lamps.extend(lamp.map(|lamp| Lamp { flags: lamp.flags | NO_HALO, ..lamp }));
            let flat = Vec4::new(
                own.centre.x,
                own.centre.z - own.centre.y + own.ground,
                own.half.x,
                own.half.element_sum(),
            );
            let extent =
                if self.variant.in_3d { own.centre.extend(2.0 * own.half.max_element()) } else { flat };
            if own.strength > 0.0 && params.options.models && frustum.may_show(extent, Vec2::ZERO) {
                self.scene.volumes.push(VolumeInstance { centre: projection.relative(own.centre), ..own });
            }
        }
        let volumes = &mut self.scene.volumes;
        let is_over_budget = volumes.len() > MOST_VOLUMES;
        if is_over_budget {
            volumes.sort_by_key(|own| own.centre.distance_squared(projection.relative_centre()).to_bits());
            volumes.truncate(MOST_VOLUMES);
        }
        let toward_eye = projection.camera.orbit.map_or(glam::Vec3::Z, |orbit| orbit.toward_eye());
        volumes.sort_by(|a, b| a.centre.dot(toward_eye).total_cmp(&b.centre.dot(toward_eye)));
        if is_over_budget {
            self.scene.add_note(format!("only {MOST_VOLUMES} of the volumes in view are drawn"));
        }
    }
}
