//! Rules that paint. `matching` finds where a rule set's rules apply, and `painting` keeps layers up to date with that.
//! `rule_map` reads the rule maps of Tiled, and `automapping` runs them. Those are applied once and are not kept up to date.

pub mod automapping;
pub mod matching;
pub mod painting;
mod rule_map;
