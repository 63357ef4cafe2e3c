//! Parts: regions of a body's or a structure's art, each with a form in the scene.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::model::defaults::is_default;
use crate::model::limits;
use crate::model::parameter::{Parameter, out_of_range, parameters_of};
use crate::model::space::{CellPos, CellRect};
use crate::model::unknown::Unknown;

/// The form says what a part's art is projected onto.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    /// A card is a flat picture that turns toward the camera.
    #[default]
    Card,
    /// Two cards cross at right angles, and do not turn.
    CrossedCards,
    /// A wall is upright and keeps the outline and the holes of its art, as a fence does.
    Wall,
    /// A box has a front, a top and sides. If its front has gaps, as a table's legs do, so have its sides.
    Box,
    /// A cylinder is round and upright, as a barrel or a tower is.
    Cylinder,
    /// A crown shows its art from every side, and takes light and casts shadow as a ball does.
    Crown,
    /// A slope is one sheet that rises to the north, as an awning does.
    Slope,
    /// Stairs climb to the north.
    Stairs,
    /// A decal lies flat.
    Decal,
    /// A painted shadow lies flat, and the lit look leaves it out because it casts real ones.
    Shadow,
    /// A flat roof is a level slab.
    FlatRoof,
    /// A shed roof has one slope, which rises to the north.
    ShedRoof,
    /// A gable roof has a ridge that runs east and west.
    GableRoof,
    /// A front gable has a ridge that runs north and south, so its triangle faces the viewer.
    FrontGable,
    /// A hip roof slopes on all four sides.
    HipRoof,
    /// A cone roof is round and pointed.
    ConeRoof,
}

impl Form {
    pub fn is_roof(self) -> bool {
        use Form::*;
        matches!(self, FlatRoof | ShedRoof | GableRoof | FrontGable | HipRoof | ConeRoof)
    }

    /// Whether the form has a circle for a footprint.
    pub fn is_round(self) -> bool {
        matches!(self, Self::Cylinder | Self::ConeRoof)
    }

    /// Whether the form turns toward the camera.
    pub fn turns(self) -> bool {
        matches!(self, Self::Card | Self::Crown)
    }

    pub fn lies(self) -> bool {
        matches!(self, Self::Decal | Self::Shadow)
    }

    /// Whether the form encloses a volume. The others are sheets, which keep the holes in their art.
    pub fn is_closed(self) -> bool {
        self.is_roof() || matches!(self, Self::Box | Self::Cylinder | Self::Stairs)
    }
}

/// A rectangle of art as its left, top, width and height, in pixels from the art's top left.
pub type Region = [i32; 4];

/// A region as a rectangle whose cells are pixels.
pub fn pixels_of([x, y, width, height]: Region) -> CellRect {
    CellRect::new(x, y, width.max(0) as u32, height.max(0) as u32)
}

/// A part gives one region of the art a form. It rests on the last earlier part that is painted just below it, or else
/// on the ground.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Part {
    /// The form says what the art is projected onto.
    pub form: Form,
    /// The form fills this rectangle of the art: left, top, width and height, in pixels from the art's top left.
    #[schemars(extend("x-editor" = "hidden"))]
    pub region: Region,
    /// The part takes only the pixels of its region that are `#` in these rows. Without rows, it takes them all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub mask: Vec<String>,
    /// The part is this tall, and the rest of its region shows its top. At 0, Lamplight chooses.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = limits::SHAPE_SIDE), extend("x-unit" = "px"))]
    pub height: f32,
    /// The part reaches this far north from its front. At 0, Lamplight chooses.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = limits::SHAPE_SIDE), extend("x-unit" = "px"))]
    pub depth: f32,
    /// The roof overhangs the front and the back of what it rests on by this much.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 64), extend("x-unit" = "px"))]
    pub eaves: f32,
    /// The top is this much narrower on each side than the bottom.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -256, max = 512), extend("x-unit" = "px"))]
    pub taper: f32,
    /// The wall's east end is this much further north than its west end.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = -512, max = 512), extend("x-unit" = "px"))]
    pub slant: f32,
    /// The stairs have this many steps. At 0, there is one for every 8 px of art.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 32))]
    pub steps: u16,
    /// The part's sides go on this far below its art, for art that shows only the top of something.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = limits::SHAPE_SIDE), extend("x-unit" = "px"))]
    pub footing: f32,
    /// The part is moved this far east, up and north in the scene. Its art stays where it is in the flat view.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(inner(range(min = -512, max = 512)), extend("x-unit" = "px"))]
    pub offset: [f32; 3],
    /// When this is on, the part is a room's wall, which the 3D view cuts down while it is between the camera and the
    /// player.
    #[serde(skip_serializing_if = "is_default")]
    pub cuts_away: bool,
    /// These faces show other regions of the art in the 3D view.
    #[serde(skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    #[schemars(extend("x-editor" = "hidden"))]
    pub faces: std::collections::BTreeMap<Side, Region>,
    #[serde(flatten)]
    pub unknown: Unknown,
}

/// A side of a part. The front faces south.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Front,
    Back,
    West,
    East,
    Top,
}

impl Part {
    pub fn new(form: Form, region: Region) -> Self {
        Self { form, region, ..Self::default() }
    }

    pub fn pixels(&self) -> CellRect {
        pixels_of(self.region)
    }

    /// Whether a pixel of the art is in the part's region and its mask.
    pub fn selects(&self, x: i32, y: i32) -> bool {
        let in_mask = || {
            self.mask
                .get((y - self.region[1]) as usize)?
                .as_bytes()
                .get((x - self.region[0]) as usize)
                .copied()
        };
        self.pixels().contains(CellPos::new(x, y)) && (self.mask.is_empty() || in_mask() == Some(b'#'))
    }

    /// Gives the part a region, and a mask of the pixels in it that `selects` accepts.
    #[cfg(feature = "editor")]
    pub fn set_pixels(&mut self, region: Region, selects: impl Fn(i32, i32) -> bool) {
        let [left, top, width, height] = region;
        let row = |y| (left..left + width).map(|x| if selects(x, y) { '#' } else { '.' }).collect::<String>();
        self.mask = (top..top + height).map(row).collect();
        self.region = region;
        if !self.mask.iter().any(|row| row.contains('.')) {
            self.mask.clear();
        }
    }

    /// Whether the parameter with this key has any effect on the part's form.
    #[cfg(feature = "editor")]
    pub fn uses(&self, key: &str) -> bool {
        use Form::*;
        let form = self.form;
        match key {
            "height" => form.is_closed() || form == Slope,
            "depth" => form.is_closed() || matches!(form, Wall | Slope),
            "eaves" => (form.is_roof() && form != ConeRoof) || form == Slope,
            "taper" => matches!(form, Cylinder | HipRoof),
            "slant" => form == Wall,
            "steps" => form == Stairs,
            "footing" => matches!(form, Box | Cylinder),
            "cutsAway" => matches!(form, Box | Wall),
            _ => true,
        }
    }

    /// Mirrors the part within art that is `width` pixels wide.
    pub fn mirror(&mut self, width: i32) {
        for region in self.faces.values_mut().chain([&mut self.region]) {
            region[0] = width.saturating_sub(region[0]).saturating_sub(region[2]);
        }
        self.mask.iter_mut().for_each(|row| *row = row.chars().rev().collect());
        let sides = [Side::West, Side::East].map(|side| self.faces.remove(&side));
        self.faces.extend(
            [Side::East, Side::West]
                .into_iter()
                .zip(sides)
                .filter_map(|(side, region)| Some((side, region?))),
        );
        (self.slant, self.offset[0]) = (0.0 - self.slant, 0.0 - self.offset[0]);
    }

    /// Why the part cannot be built on art of `size` pixels, if it cannot.
    fn fault(&self, size: [u32; 2]) -> Option<String> {
        static PARAMETERS: std::sync::LazyLock<Vec<Parameter>> =
            std::sync::LazyLock::new(parameters_of::<Part>);
        let is_sane = |region: &Region| {
            region.iter().all(|side| side.unsigned_abs() <= limits::SHAPE_SIDE)
                && region[2].min(region[3]) > 0
        };
        let art = CellRect::new(0, 0, size[0], size[1]);
        if !is_sane(&self.region) || self.pixels().intersection(art) != self.pixels() {
            return Some(format!(
                "its region {:?} is empty, or is not inside the {}x{} px of art",
                self.region, size[0], size[1]
            ));
        }
        let fits = |row: &String| {
            row.len() == self.region[2] as usize && row.bytes().all(|mark| b"#.".contains(&mark))
        };
        if !self.mask.is_empty()
            && (self.mask.len() != self.region[3] as usize || !self.mask.iter().all(fits))
        {
            return Some(format!(
                "its mask must be {} rows of {} characters, each # or .",
                self.region[3], self.region[2]
            ));
        }
        if let Some(region) = self.faces.values().find(|region| !is_sane(region)) {
            return Some(format!(
                "a face's region {region:?} is empty, or is over {} px away or across",
                limits::SHAPE_SIDE
            ));
        }
        out_of_range(&PARAMETERS, &serde_json::to_value(self).ok()?).into_iter().next()
    }
}

/// The parts of a body or a structure. Later parts take the pixels that they share with earlier ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parts {
    pub list: Vec<Part>,
    /// What the file had, if that could not be read, and the reason. It is saved again unchanged.
    unreadable: Option<Box<(Value, String)>>,
}

impl Parts {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.unreadable.is_none()
    }

    /// Why the parts cannot be built on art of `size` pixels, if they cannot.
    pub fn fault(&self, size: [u32; 2]) -> Option<String> {
        if let Some(unreadable) = &self.unreadable {
            return Some(format!("its parts cannot be read: {}", unreadable.1));
        }
        if self.list.len() > limits::PARTS {
            return Some(format!("it has {} parts; the limit is {}", self.list.len(), limits::PARTS));
        }
        if !self.list.is_empty() && size[0].max(size[1]) > limits::SHAPE_SIDE {
            return Some(format!(
                "its art is over {} px a side, which is the limit for parts",
                limits::SHAPE_SIDE
            ));
        }
        let surface = |part: &Part| {
            let (width, height) = (part.region[2] as f32, part.region[3] as f32 + part.footing);
            2.0 * (width * height + (width + height) * part.depth)
        };
        let is_too_large = self.list.iter().map(surface).sum::<f32>() > limits::SHAPE_SURFACE;
        let limit = || {
            format!(
                "its parts have over {} million pixels of surface, which is the limit",
                limits::SHAPE_SURFACE / 1e6
            )
        };
        let own = (1..)
            .zip(&self.list)
            .find_map(|(number, part)| Some(format!("part {number}: {}", part.fault(size)?)));
        own.or_else(|| is_too_large.then(limit))
    }
}

impl From<Vec<Part>> for Parts {
    fn from(list: Vec<Part>) -> Self {
        Self { list, unreadable: None }
    }
}

impl Serialize for Parts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.unreadable {
            Some(unreadable) => unreadable.0.serialize(serializer),
            None => self.list.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Parts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Value::deserialize(deserializer)?;
        Ok(match Vec::deserialize(&json) {
            Ok(list) => list.into(),
            Err(error) => Self { list: Vec::new(), unreadable: Some((json, error.to_string()).into()) },
        })
    }
}

impl JsonSchema for Parts {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Parts".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<Part>::json_schema(generator)
    }
}
