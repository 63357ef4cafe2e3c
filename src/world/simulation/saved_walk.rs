//! A walk as a saved game holds it.

use serde::{Deserialize, Serialize};

use super::actor::ActorInstance;
use super::npc::Npc;
use super::triggers::TriggerState;
use super::walk::Walk;
use super::walk_surface::WalkSurface;
use super::walker::Walker;
use crate::model::project::Project;
use crate::model::space::WorldPoint;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedWalk {
    player: SavedWalker,
    npcs: Vec<SavedNpc>,
    is_at_door: bool,
    triggers: TriggerState,
}

#[derive(Serialize, Deserialize)]
struct SavedWalker {
    character: ActorInstance,
    surface: WalkSurface,
}

#[derive(Serialize, Deserialize)]
struct SavedNpc {
    walker: SavedWalker,
    wanders: bool,
    goal: Option<WorldPoint>,
    rest: f32,
    seed: u64,
}

impl SavedWalker {
    fn new(walker: &Walker) -> Self {
        Self { character: walker.instance.clone(), surface: walker.surface }
    }

    fn restored(self, project: &Project) -> Walker {
        let height = self.character.height;
        let mut walker = Walker::new(project, self.character, self.surface);
        walker.instance.height = height;
        walker
    }
}

impl SavedWalk {
    pub fn new(walk: &Walk) -> Self {
        let saved = |npc: &Npc| SavedNpc {
            walker: SavedWalker::new(&npc.walker),
            wanders: npc.wanders,
            goal: npc.goal,
            rest: npc.rest,
            seed: npc.random.get_seed(),
        };
        Self {
            player: SavedWalker::new(&walk.player),
            npcs: walk.npcs.iter().map(saved).collect(),
            is_at_door: walk.is_at_door,
            triggers: walk.triggers.clone(),
        }
    }

    /// Whether everyone is at a place that a map could have.
    pub fn is_sound(&self) -> bool {
        const FARTHEST: f32 = 1e9;
        let mut all = self.npcs.iter().map(|npc| &npc.walker).chain([&self.player]);
        all.all(|own| {
            own.character.feet.to_vec2().abs().max_element().max(own.character.height.abs()) < FARTHEST
        })
    }

    pub fn restored(self, project: &Project) -> Walk {
        let restored = |SavedNpc { walker, wanders, goal, rest, seed }| Npc {
            wanders,
            goal,
            rest,
            ..Npc::new(walker.restored(project), seed)
        };
        Walk {
            player: self.player.restored(project),
            npcs: self.npcs.into_iter().map(restored).collect(),
            is_at_door: self.is_at_door,
            triggers: self.triggers,
        }
    }
}
