//! The JSON of one cell.

use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::rows::{FullCell, SavedCell};
use crate::model::id::Id;
use crate::model::map::cell::{Cell, ElevationRole, Orientation, RareCell, StackedTile, Stance, TileRef};
use crate::model::map::ground::{Ground, is_default};
use crate::model::unknown::Unknown;

/// What a cell has besides its tile. What is left out is inherited from the tile.
#[derive(Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
struct CellAttributes {
    /// Mirror left to right, before any rotation.
    #[serde(skip_serializing_if = "is_default")]
    flip_x: bool,
    /// Mirror top to bottom, before any rotation.
    #[serde(skip_serializing_if = "is_default")]
    flip_y: bool,
    /// Degrees clockwise.
    #[serde(skip_serializing_if = "is_default")]
    rotation: f32,
    #[serde(skip_serializing_if = "is_default")]
    stance: Option<Stance>,
    /// Whether the tile is sorted with characters. Left out, it is whenever it stands.
    #[serde(skip_serializing_if = "is_default")]
    y_sort_plus: Option<bool>,
    /// Whether a sorted tile is biased to cover characters.
    #[serde(skip_serializing_if = "is_default")]
    y_sort_minus: bool,
    #[serde(skip_serializing_if = "is_default")]
    elevation_role: Option<ElevationRole>,
    /// The id of the structure that it belongs to.
    #[serde(skip_serializing_if = "is_default")]
    structure: Option<Id>,
    /// The id of one of the map's animations.
    #[serde(skip_serializing_if = "is_default")]
    animation: Option<Id>,
    /// Further tiles drawn over it.
    #[serde(skip_serializing_if = "is_default")]
    stack: Vec<StackedTile>,
    /// A terrain or IntGrid value.
    #[serde(skip_serializing_if = "is_default")]
    value: Option<i32>,
    #[serde(flatten)]
    unknown: Unknown,
}

impl CellAttributes {
    fn of(cell: Cell, rare: RareCell) -> Self {
        let Orientation { flip_x, flip_y, turns } = cell.orientation();
        let RareCell { angle, structure, animation, stack, value, unknown } = rare;
        Self {
            flip_x,
            flip_y,
            rotation: angle.unwrap_or(f32::from(turns) * 90.0),
            stance: cell.stance(),
            y_sort_plus: cell.y_sort_plus(),
            y_sort_minus: cell.y_sort_minus(),
            elevation_role: cell.role(),
            structure,
            animation,
            stack,
            value,
            unknown,
        }
    }

    fn onto(self, cell: Cell) -> FullCell<Cell> {
        let Self { flip_x, flip_y, rotation, structure, animation, stack, value, unknown, .. } = self;
        let (turns, angle) = Orientation::split_angle(rotation);
        let cell = cell
            .with_orientation(Orientation { flip_x, flip_y, turns })
            .with_stance(self.stance)
            .with_y_sort_plus(self.y_sort_plus)
            .with_y_sort_minus(self.y_sort_minus)
            .with_role(self.elevation_role);
        (cell, Some(Box::new(RareCell { angle, structure, animation, stack, value, unknown })))
    }
}

impl SavedCell for Cell {
    const NAME: &str = "Tile";

    #[inline]
    fn read<'de, D: Deserializer<'de>>(json: D) -> Result<FullCell<Self>, D::Error> {
        json.deserialize_any(TileReader)
    }

    #[inline]
    fn write(self, rare: Option<&RareCell>, out: &mut Vec<u8>) -> serde_json::Result<()> {
        let TileRef { tileset, column, row } = self.tile().unwrap_or_default();
        if rare.is_some() || !self.is_plain() {
            let attributes = CellAttributes::of(self, rare.cloned().unwrap_or_default());
            serde_json::to_writer(out, &(tileset, column, row, attributes))
        } else if self.tile().is_some() {
            for (before, index) in [(b'[', tileset), (b',', column), (b',', row)] {
                out.push(before);
                match u8::try_from(index) {
                    Ok(digit @ ..10) => out.push(b'0' + digit),
                    Ok(small @ ..100) => out.extend([b'0' + small / 10, b'0' + small % 10]),
                    _ => serde_json::to_writer(&mut *out, &index)?,
                }
            }
            out.push(b']');
            Ok(())
        } else {
            out.push(b'0');
            Ok(())
        }
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        let index = generator.subschema_for::<u16>();
        json_schema!({
            "description": "0 is empty. Otherwise tileset, column and row, then any attributes; tileset 0 is no tile.",
            "anyOf": [
                {"const": 0},
                {
                    "type": "array",
                    "minItems": 3,
                    "maxItems": 4,
                    "prefixItems": [index, index, index, generator.subschema_for::<CellAttributes>()],
                },
            ],
        })
    }
}

struct TileReader;

impl<'de> Visitor<'de> for TileReader {
    type Value = FullCell<Cell>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a cell: 0, or [tileset, column, row]")
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self::Value, E> {
        match number {
            0 => Ok((Cell::default(), None)),
            _ => Err(E::invalid_value(Unexpected::Unsigned(number), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let mut tile = [0; 3];
        for (count, index) in tile.iter_mut().enumerate() {
            *index = parts.next_element()?.ok_or_else(|| A::Error::invalid_length(count, &self))?;
        }
        let cell = Cell::new(tile.into());
        Ok(parts
            .next_element::<Box<CellAttributes>>()?
            .map_or((cell, None), |attributes| attributes.onto(cell)))
    }
}

/// A cell's ground, when it has more than a solid elevation.
#[derive(Serialize, Deserialize, JsonSchema)]
struct GroundAttributes {
    #[serde(flatten)]
    ground: Ground,
    #[serde(flatten)]
    unknown: Unknown,
}

impl SavedCell for Ground {
    const NAME: &str = "Ground";

    fn read<'de, D: Deserializer<'de>>(json: D) -> Result<FullCell<Self>, D::Error> {
        json.deserialize_any(GroundReader)
    }

    fn write(self, rare: Option<&Unknown>, out: &mut Vec<u8>) -> serde_json::Result<()> {
        if rare.is_none() && self == (Self { elevation: self.elevation, ..Self::default() }) {
            return serde_json::to_writer(out, &self.elevation);
        }
        serde_json::to_writer(
            out,
            &GroundAttributes { ground: self, unknown: rare.cloned().unwrap_or_default() },
        )
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A number is a solid elevation in px, with nothing else set.",
            "anyOf": [generator.subschema_for::<i32>(), generator.subschema_for::<GroundAttributes>()],
        })
    }
}

struct GroundReader;

impl<'de> Visitor<'de> for GroundReader {
    type Value = FullCell<Ground>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a cell's ground: an elevation in whole px, or an object")
    }

    fn visit_u64<E: Error>(self, elevation: u64) -> Result<Self::Value, E> {
        self.visit_i64(elevation.try_into().unwrap_or(i64::MAX))
    }

    fn visit_i64<E: Error>(self, elevation: i64) -> Result<Self::Value, E> {
        let elevation = elevation.try_into().map_err(|_| E::custom("an elevation must fit in 32 bits"))?;
        Ok((Ground { elevation, ..Ground::default() }, None))
    }

    fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<Self::Value, A::Error> {
        let GroundAttributes { ground, unknown } =
            Deserialize::deserialize(MapAccessDeserializer::new(keys))?;
        Ok((ground, Some(Box::new(unknown))))
    }
}
