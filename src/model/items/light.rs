//! Lights that are placed on a map or carried by a tile.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::item::{Item, placed_by_fields};
use crate::model::atmosphere::names::NameKind;
use crate::model::color::{self, Rgb};
use crate::model::defaults::is_default;
use crate::model::id::Id;
use crate::model::lighting::animation::LightAnimation;
use crate::model::lighting::carrier::Carrier;
use crate::model::lighting::channels::Channels;
use crate::model::lighting::pattern::Pattern;
use crate::model::lighting::polygon::MAX_CORNERS;
use crate::model::transform::{GridTransform, Turn};
use crate::model::unknown::Unknown;

/// The smallest and largest radius of a light, in pixels.
pub const RADIUS_RANGE: (f32, f32) = (1.0, 4096.0);

/// The narrowest and the widest cone, in degrees.
pub const CONE_RANGE: (f32, f32) = (1.0, 170.0);
/// The greatest height of a light, in pixels.
pub const HIGHEST: f32 = 512.0;
/// The size of a new line or area, in pixels.
const USUAL_SPAN: [f32; 2] = [48.0, 32.0];

fn is_usual_span(span: &[f32; 2]) -> bool {
    *span == USUAL_SPAN
}

// The shaders depend on the order of the variants.
/// The shape says in which directions a light shines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum LightShape {
    /// The light shines in all directions.
    Point,
    /// The light shines in a cone.
    Spot,
    /// The light shines out of an upright rectangle, into a patch that widens.
    Window,
    /// The light shines from all along a level line, as a tube does.
    Line,
    /// The light shines from all over a level rectangle, as a skylight does.
    Area,
    /// The light fills an outline evenly, and casts no shadows.
    Fill,
}

/// A light shines on the map around it. A light that a tile carries is placed from the tile's top left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Light {
    pub id: Id,
    /// Lights are listed in order of this number.
    #[schemars(extend("x-editor" = "hidden"))]
    pub order: i64,
    /// The light is shown under this name in the editor.
    pub name: String,
    /// The point on the ground under the light is this far east of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub x: f32,
    /// The point on the ground under the light is this far south of the origin.
    #[schemars(extend("x-unit" = "px"))]
    pub y: f32,
    /// The light hangs this far above the ground.
    #[schemars(range(min = 0, max = HIGHEST), extend("x-unit" = "px"))]
    pub height: f32,
    /// The light reaches this far along the ground.
    #[schemars(range(min = RADIUS_RANGE.0, max = RADIUS_RANGE.1), extend("x-unit" = "px"))]
    pub radius: f32,
    /// The light has this colour, unless it has a temperature.
    pub color: Rgb,
    /// A temperature gives the light the colour of a flame or a filament. Picking a colour turns it off.
    #[schemars(range(min = 0, max = 12_000), extend("x-unit" = "K", "x-zero" = "Off"))]
    #[serde(skip_serializing_if = "is_default")]
    pub temperature: f32,
    /// The light is this many times as bright as an ordinary lantern.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "×"))]
    pub intensity: f32,
    /// This schedule of the atmosphere turns the light on and off.
    #[schemars(extend("x-editor" = "schedule"))]
    #[schemars(title = "On when")]
    pub schedule: String,
    /// The light's source has this radius. A larger source casts softer shadows.
    #[schemars(range(min = 0, max = 16), extend("x-unit" = "px"))]
    pub softness: f32,
    /// This fraction of the light's brightness flickers.
    #[schemars(range(min = 0, max = 1), extend("x-unit" = "×"))]
    #[serde(skip_serializing_if = "is_default")]
    pub flicker: f32,
    /// When this is on, the light casts shadows.
    #[schemars(title = "Casts shadows")]
    pub shadows: bool,
    /// When this is on, the light shows as strongly by day as by night, whatever the exposure.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(title = "Bright by day")]
    pub magical: bool,
    /// When this is on, a light on a bridge's cell stands on the ground beneath the bridge.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(title = "Under bridge")]
    pub under_deck: bool,
    /// The shape says in which directions the light shines.
    pub shape: LightShape,
    /// A spot or a window faces this direction, and a line or an area runs across it. It is measured clockwise from the east.
    #[schemars(range(min = 0, max = 360), extend("x-unit" = "°"))]
    pub direction: f32,
    /// The light of a spot or a window spreads over this angle.
    #[schemars(range(min = CONE_RANGE.0, max = CONE_RANGE.1), extend("x-unit" = "°"))]
    pub cone: f32,
    /// A spot points this far below the horizontal.
    #[schemars(range(min = -90, max = 90), extend("x-unit" = "°"))]
    pub tilt: f32,
    /// A window has this width and height.
    #[schemars(inner(range(min = 0, max = 256)), extend("x-unit" = "px"))]
    pub pane: [f32; 2],
    /// A line has the first length, and an area has both.
    #[schemars(title = "Size", inner(range(min = 0, max = 1024)), extend("x-unit" = "px", "default" = USUAL_SPAN))]
    #[serde(skip_serializing_if = "is_usual_span")]
    pub span: [f32; 2],
    /// A fill has these corners, in pixels from the light. Without any it is a square. Only the first 64 are used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<[f32; 2]>,
    /// A fill fades in over this distance inside its outline.
    #[schemars(title = "Soft edge", range(min = 0, max = 256), extend("x-unit" = "px"))]
    #[serde(skip_serializing_if = "is_default")]
    pub feather: f32,
    /// When this is on, the light takes its colour away from all other light, and so makes a patch of darkness.
    #[serde(skip_serializing_if = "is_default")]
    pub negative: bool,
    /// The light shows this strongly in the air, with its shadows, even where there is no fog.
    #[schemars(title = "Visible beam", range(min = 0, max = 8), extend("x-unit" = "×", "x-zero" = "Off"))]
    #[serde(skip_serializing_if = "is_default")]
    pub beam: f32,
    /// Glowing pixels within this distance are the light's glass, and follow its colour, its flicker and its switch.
    #[schemars(title = "Glass reach", range(min = 0, max = 64), extend("x-unit" = "px", "x-zero" = "Off"))]
    #[serde(skip_serializing_if = "is_default")]
    pub glass: f32,
    /// This curve gives the light's brightness from its middle out to its radius. Each key is a fraction of the radius and
    /// a brightness from 0 to 1. Without keys, the light has the usual falloff.
    #[schemars(extend("x-editor" = "falloff"))]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub falloff: Vec<[f32; 2]>,
    /// The channels say which kinds of surface the light touches.
    #[serde(skip_serializing_if = "is_default")]
    pub channels: Channels,
    /// The light shines through this repeating picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "optional"))]
    pub pattern: Option<Pattern>,
    /// The light turns, moves and changes with time in this way.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "optional"))]
    pub animation: Option<LightAnimation>,
    /// The light belongs to the light group that has this name.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub group: String,
    /// The light follows the project's light preset that has this name.
    #[serde(skip_serializing_if = "String::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub preset: String,
    /// The light keeps its own values for these keys when its preset changes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<String>,
    /// The light stands in for the light that a painted tile carries at this point.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub replaces: Option<[f32; 2]>,
    /// This character or object takes the light along.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub carrier: Option<Carrier>,

    #[serde(flatten)]
    pub unknown: Unknown,
}

impl Default for Light {
    fn default() -> Self {
        Self {
            id: Id::default(),
            order: 0,
            name: String::new(),
            x: 0.0,
            y: 0.0,
            height: 16.0,
            radius: 64.0,
            color: Rgb([1.0, 0.85, 0.55]),
            intensity: 1.0,
            temperature: 0.0,
            schedule: "DuskToDawn".into(),
            softness: 2.0,
            flicker: 0.0,
            shadows: true,
            magical: false,
            under_deck: false,
            shape: LightShape::Point,
            direction: 90.0,
            cone: 60.0,
            tilt: 25.0,
            pane: [12.0, 10.0],
            span: USUAL_SPAN,
            points: Vec::new(),
            feather: 0.0,
            negative: false,
            beam: 0.0,
            glass: 0.0,
            falloff: Vec::new(),
            channels: Channels::default(),
            pattern: None,
            animation: None,
            group: String::new(),
            preset: String::new(),
            overrides: Vec::new(),
            replaces: None,
            carrier: None,
            unknown: Unknown::default(),
        }
    }
}

impl Light {
    /// The light's gamma-encoded colour, which comes from its temperature if it has one.
    pub fn tint(&self) -> glam::Vec3 {
        if self.temperature > 0.0 { color::from_temperature(self.temperature) } else { self.color.to_vec3() }
    }

    /// Whether the field with this JSON key has any effect on a light of this shape.
    pub fn uses(&self, key: &str) -> bool {
        use LightShape::{Area, Fill, Line, Point, Spot, Window};
        match key {
            "direction" => !matches!(self.shape, Point | Fill) || self.pattern.is_some(),
            "cone" => matches!(self.shape, Spot | Window),
            "tilt" => self.shape == Spot,
            "pane" => self.shape == Window,
            "span" => matches!(self.shape, Line | Area),
            "feather" => self.shape == Fill,
            "beam" => matches!(self.shape, Point | Spot | Window) && !self.negative,
            "radius" => self.shape != Fill || self.points.len() < 3,
            "height" | "softness" | "shadows" | "falloff" | "glass" => self.shape != Fill,
            _ => true,
        }
    }

    /// The corners of a fill, in pixels from the light.
    pub fn corners(&self) -> Vec<Vec2> {
        if self.points.len() < 3 {
            return [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|way| Vec2::from(way) * self.radius)
                .into();
        }
        self.points.iter().take(MAX_CORNERS).map(|corner| Vec2::from(*corner)).collect()
    }

    /// Half of a line or an area, across its direction and along it.
    pub fn half_span(&self) -> Vec2 {
        let span = Vec2::from(self.span).clamp(Vec2::ZERO, Vec2::splat(1024.0));
        span * Vec2::new(f32::from(self.uses("span")), f32::from(self.shape == LightShape::Area)) / 2.0
    }

    /// The furthest from its own place that the light can ever shine, unless something carries it.
    pub fn reach(&self) -> f32 {
        let own = match self.shape {
            LightShape::Fill => self.corners().into_iter().map(Vec2::length).fold(0.0, f32::max),
            LightShape::Line | LightShape::Area => self.radius + self.half_span().length(),
            _ => self.radius,
        };
        own + self.animation.as_ref().map_or(0.0, LightAnimation::reach)
    }

    /// Flips or turns the light's outline and its path.
    pub fn transform_offsets(&mut self, vector: impl Fn(Vec2) -> Vec2) {
        let is_mirrored = vector(Vec2::X).perp_dot(vector(Vec2::Y)) < 0.0;
        self.points.iter_mut().for_each(|corner| *corner = (vector((*corner).into()) + 0.0).into());
        self.animation.iter_mut().for_each(|animation| animation.transform(&vector, is_mirrored));
    }

    /// The settings that result when a designer changes `before` into this light. A colour that was just picked turns
    /// the temperature off, and a temperature that was just set shows as the colour.
    pub fn with_picked_color(self, before: &Self) -> Self {
        if self.temperature != before.temperature && self.temperature > 0.0 {
            return Self { color: Rgb(((self.tint() * 1e3).round() / 1e3).into()), ..self };
        }
        Self { temperature: if self.color == before.color { self.temperature } else { 0.0 }, ..self }
    }
}

placed_by_fields!(Light);

impl Item for Light {
    const NOUN: &str = "light";
    const TITLE: &str = "Light";
    const MAIN_KEY: &str = "radius";

    fn label(&self) -> &str {
        if self.name.is_empty() { &self.preset } else { &self.name }
    }

    fn outline(&self) -> Option<Vec<Vec2>> {
        let ahead = Vec2::from_angle(self.direction.to_radians());
        let half = self.half_span();
        let corners = match self.shape {
            LightShape::Fill => self.corners(),
            LightShape::Line | LightShape::Area => [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(across, along)| ahead.perp() * half.x * across + ahead * half.y * along)
                .into(),
            _ => return None,
        };
        Some(corners.into_iter().map(|corner| corner + Vec2::new(self.x, self.y)).collect())
    }

    fn transform(&mut self, transform: &GridTransform) {
        (self.x, self.y) = transform.point([self.x, self.y]).into();
        self.replaces = self.replaces.map(|point| transform.point(point).into());
        self.transform_offsets(|offset| transform.vector(offset));
        if let Some(turn) = transform.turn.filter(|_| self.uses("direction")) {
            let half_turn = if turn == Turn::FlipX { 180.0 } else { 0.0 };
            self.direction = (turn.angle(self.direction) + half_turn).rem_euclid(360.0);
        }
    }

    fn carrier_mut(&mut self) -> Option<&mut Carrier> {
        self.carrier.as_mut()
    }

    fn atmosphere_name_mut(&mut self, kind: NameKind) -> Option<&mut String> {
        (kind == NameKind::Schedule).then_some(&mut self.schedule)
    }
}
