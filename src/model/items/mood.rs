//! Mood zones: shapes on a map that override parts of its atmosphere.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::atmosphere::Atmosphere;
use crate::model::atmosphere::curve::smooth;
use crate::model::atmosphere::names::NameKind;
use crate::model::atmosphere::overrides::{FogOverride, GradeOverride, LightOverride, Shelter};
use crate::model::atmosphere::post::Focus;
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::lighting::polygon::{self, MAX_CORNERS};
use crate::model::space::{WorldPoint, WorldRect};
use crate::model::transform::GridTransform;
use crate::model::unknown::Unknown;

/// A mood zone overrides parts of the atmosphere. Its light, fog and particles show where it is, and the rest blends in as
/// the player walks into it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Mood {
    pub id: Id,
    /// Mood zones are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The zone is shown under this name in the editor.
    pub name: String,
    /// The zone's west edge is this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The zone's north edge is this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The zone measures this much from west to east.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub width: f32,
    /// The zone measures this much from north to south.
    #[schemars(range(min = 0), extend("x-unit" = "px"))]
    pub height: f32,
    /// The shape says which part of its box the zone fills.
    pub shape: MoodShape,
    /// An outline has these corners, each as fractions of the zone's width and height. Only the first 64 are used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<[f32; 2]>,
    /// The zone fades in over this distance inside its edge.
    #[schemars(title = "Soft edge", range(min = 0, max = 1024), extend("x-unit" = "px"))]
    pub feather: f32,
    /// Where zones overlap, the one with the higher priority wins in each part that it overrides.
    #[schemars(range(min = -100, max = 100))]
    #[serde(skip_serializing_if = "is_default")]
    pub priority: i32,
    /// This schedule of the atmosphere fades the zone in and out through the day. A room ignores it.
    #[schemars(extend("x-editor" = "schedule?"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub schedule: String,
    /// These settings change the light of the sky, the sun and the moon inside the zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Ambient light")]
    #[schemars(extend("x-editor" = "optional"))]
    pub light: Option<LightOverride>,
    /// This fog replaces the atmosphere's inside the zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "optional"))]
    pub fog: Option<FogOverride>,
    /// This colour grade is added to the atmosphere's while the player is in the zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "optional"))]
    pub grade: Option<GradeOverride>,
    /// These settings replace the look's depth of field while the player is in the zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Camera focus")]
    #[schemars(extend("x-editor" = "optional"))]
    pub focus: Option<Focus>,
    /// These settings make the zone a room, which has no sun, rain or snow, and whose lamps are on by day.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "optional"))]
    pub indoors: Option<Shelter>,
    /// This many stops are added to the exposure while the player is in the zone.
    #[schemars(range(min = -4, max = 4), extend("x-unit" = "stops"))]
    #[serde(skip_serializing_if = "is_default")]
    pub exposure: f32,
    /// This weather replaces the map's while the player is in the zone.
    #[schemars(extend("x-editor" = "weather?"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub weather: String,
    /// Particles of this type fill the zone.
    #[schemars(title = "Particles", extend("x-editor" = "particle?"))]
    #[serde(skip_serializing_if = "String::is_empty")]
    pub particle: String,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// The shape says which part of its box a mood zone fills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum MoodShape {
    /// The zone fills its box.
    #[default]
    Rectangle,
    /// The zone is the ellipse that fits its box.
    Ellipse,
    /// The zone is inside an outline that was drawn by hand.
    #[schemars(title = "Outline")]
    Polygon,
}

impl Default for Mood {
    fn default() -> Self {
        Self {
            id: Id::default(),
            order: 0,
            name: String::new(),
            x: 0.0,
            y: 0.0,
            width: 128.0,
            height: 128.0,
            shape: MoodShape::Rectangle,
            points: Vec::new(),
            feather: 24.0,
            priority: 0,
            schedule: String::new(),
            light: None,
            fog: None,
            grade: None,
            focus: None,
            indoors: None,
            exposure: 0.0,
            weather: String::new(),
            particle: String::new(),
            unknown: Unknown::default(),
        }
    }
}

impl Mood {
    pub fn area(&self) -> WorldRect {
        WorldRect::new(WorldPoint::new(self.x, self.y), self.size())
    }

    /// The zone's corners, in world pixels.
    pub fn corners(&self) -> Vec<Vec2> {
        const ELLIPSE_SIDES: u8 = 24;
        let on_ellipse = |step| {
            (Vec2::from_angle(std::f32::consts::TAU * f32::from(step) / f32::from(ELLIPSE_SIDES)) + 1.0) / 2.0
        };
        let shares = match self.shape {
            MoodShape::Polygon if self.points.len() > 2 => {
                self.points.iter().take(MAX_CORNERS).map(|share| Vec2::from(*share).saturate()).collect()
            }
            MoodShape::Ellipse => (0..ELLIPSE_SIDES).map(on_ellipse).collect(),
            _ => vec![Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y],
        };
        shares.into_iter().map(|share| Vec2::new(self.x, self.y) + share * self.size()).collect()
    }

    /// Makes the zone an outline with these corners, in world pixels.
    pub fn set_corners(&mut self, corners: &[Vec2]) {
        let [least, most] =
            [Vec2::min, Vec2::max].map(|pick| corners.iter().copied().reduce(pick).unwrap_or_default());
        (self.x, self.y) = least.into();
        self.set_size((most - least).max(Vec2::ONE));
        self.shape = MoodShape::Polygon;
        self.points = corners
            .iter()
            .map(|corner| (((corner - least) / self.size() * 1e4).round() / 1e4).into())
            .collect();
    }

    /// The width of the soft edge. It is narrowed where it would keep a small zone from reaching its full strength.
    pub fn edge_width(&self) -> f32 {
        self.feather.min(self.size().min_element() / 2.0).max(0.01)
    }

    /// A point that is well inside the zone, whatever its shape.
    pub fn deepest_point(&self) -> WorldPoint {
        let corners = self.corners();
        let on_grid = |step: u8| {
            self.area().min + self.size() * (Vec2::new((step % 7).into(), (step / 7).into()) + 0.5) / 7.0
        };
        let depth = |point: &WorldPoint| polygon::depth_inside(&corners, point.to_vec2());
        (0..49).map(on_grid).max_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap_or_default()
    }

    /// How strongly the zone applies at an hour, from 0 to 1.
    pub fn level_at(&self, atmosphere: &Atmosphere, hour: f32) -> f32 {
        if self.schedule.is_empty() || self.indoors.is_some() {
            1.0
        } else {
            atmosphere.level(&self.schedule, hour).clamp(0.0, 1.0)
        }
    }

    /// How strongly the zone applies at a point, from 0 to 1.
    pub fn weight_at(&self, point: WorldPoint) -> f32 {
        if self.area().distance_to(point) > 0.0 {
            return 0.0;
        }
        smooth(polygon::depth_inside(&self.corners(), point.to_vec2()) / self.edge_width())
    }
}

placed_by_fields!(Mood);

impl Item for Mood {
    const NOUN: &str = "mood zone";
    const TITLE: &str = "Mood zone";
    const MAIN_KEY: &str = "feather";

    fn label(&self) -> &str {
        &self.name
    }

    fn extent(&self) -> Option<WorldRect> {
        Some(self.area())
    }

    fn outline(&self) -> Option<Vec<Vec2>> {
        (self.shape != MoodShape::Rectangle).then(|| self.corners())
    }

    fn size(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    fn set_size(&mut self, size: Vec2) {
        (self.width, self.height) = size.into();
    }

    fn transform(&mut self, transform: &GridTransform) {
        let corner = Vec2::new(self.x, self.y);
        (self.x, self.y) = transform.point(corner).min(transform.point(corner + self.size())).into();
        self.set_size(transform.vector(self.size()).abs());
        let Some(turn) = transform.turn else { return };
        for share in &mut self.points {
            *share = (((turn.matrix() * (Vec2::from(*share) - 0.5) + 0.5) * 1e4).round() / 1e4).into();
        }
    }

    fn atmosphere_name_mut(&mut self, kind: NameKind) -> Option<&mut String> {
        let name = match kind {
            NameKind::Weather => &mut self.weather,
            NameKind::Particle => &mut self.particle,
            NameKind::Schedule => &mut self.schedule,
        };
        Some(name).filter(|name| !name.is_empty())
    }
}
