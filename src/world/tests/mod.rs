//! Tests of the world's rules, on maps that the tests build. None needs a GPU.

mod atmosphere;
pub mod cache;
mod geometry;
mod moving_camera;
mod order;
mod walking;

use serde_json::{Map, Value, json};

use crate::fixture::{Fixture, rift};
use crate::model::id::Id;

/// The ids of the bridge's layers.
pub const RIVER: Id = Id(1);
pub const PLANKS: Id = Id(3);
pub const RAILING: Id = Id(4);
pub const LAMP: Id = Id(5);

/// A Rift map of 12x9 cells: a bridge along rows 3 and 4 with a railing and a lamp, and a hut.
pub fn bridge() -> Fixture {
    let sparse = |cells: Vec<(i32, i32, i32)>| -> Value {
        cells
            .into_iter()
            .map(|(x, y, value)| ((y * 12 + x).to_string(), value.into()))
            .collect::<Map<_, _>>()
            .into()
    };
    let set = |cells: &[(i32, i32)]| -> Value { cells.iter().map(|(x, y)| y * 12 + x).collect() };
    let all =
        |cells: &[(i32, i32)], value: i32| cells.iter().map(|(x, y)| (*x, *y, value)).collect::<Vec<_>>();
    let span = |values: [i32; 8]| {
        [3, 4]
            .into_iter()
            .flat_map(|y| (2..).zip(values).map(move |(x, value)| (x, y, value)))
            .collect::<Vec<_>>()
    };
    let hut = [(0, 6), (1, 6), (2, 6), (0, 7), (1, 7), (2, 7)];
    let railing = [(4, 4), (5, 4), (6, 4), (7, 4)];
    let lamp = [(4, 2), (4, 3)];
    rift(json!({
        "width": 12,
        "height": 9,
        "elevation": sparse(span([4, 8, 12, 12, 12, 12, 8, 4])),
        "collision": set(&[(6, 4)]),
        "noProjectionStructures": [{}],
        "dynamicLayers": [
            {"tiles": sparse((0..108).map(|index| (index % 12, index / 12, 0)).collect())},
            {"renderOrder": 10},
            {
                "renderOrder": 20,
                "tiles": sparse([span([1; 8]), all(&hut, 2)].concat()),
                "elevationRole": sparse(span([2, 2, 1, 1, 1, 1, 2, 2])),
                "stance": sparse(all(&hut, 3)),
                "structureId": sparse(all(&hut, 0)),
                "ySortPlus": set(&hut),
            },
            {
                "renderOrder": 30,
                "tiles": sparse(all(&railing, 3)),
                "elevationRole": sparse(all(&railing, 1)),
                "stance": sparse(all(&railing, 2)),
                "ySortPlus": set(&railing),
                "ySortMinus": set(&railing),
            },
            {
                "renderOrder": 40,
                "tiles": sparse(all(&lamp, 4)),
                "elevationRole": sparse(all(&lamp[1..], 1)),
                "stance": sparse(all(&lamp, 3)),
                "ySortPlus": set(&lamp),
            },
        ],
    }))
}
