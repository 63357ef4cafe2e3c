//! Merges what has changed in a map's source into the map.

use glam::IVec2;

use super::alignment;
use crate::format::collision;
use crate::format::merge;
use crate::format::native::NativeFile;
use crate::model::map::Map;
use crate::model::map::cell::{Cell, RareCell};
use crate::model::project::Project;

pub struct Rebased {
    /// The merged map, which lists any conflicts.
    pub map: Map,
    /// The source as it is now, for the next merge to compare with.
    pub imported: Map,
    /// How many cells east and south the content moved in the source.
    pub shift: IVec2,
}

/// `base` is the source as it was last imported, and `theirs` is the source now, with the project's ids for its tilesets.
/// Without a base, every difference is a conflict.
pub fn rebase(project: &Project, base: Option<&Map>, ours: &Map, mut theirs: Map) -> Result<Rebased, String> {
    let mut shift = IVec2::ZERO;
    if let Some(base) = base {
        alignment::match_layers(base, &mut theirs);
        shift = alignment::content_shift(base, &theirs);
        let [east, south, edits] = base.settings.shift;
        theirs.settings.shift = [east.saturating_add(shift.x), south.saturating_add(shift.y), edits];
    }
    let imported = theirs.clone();
    if base == Some(&imported) {
        return Ok(Rebased { map: ours.clone(), imported, shift });
    }
    let mut base = base.cloned();
    if let Some(base) = &mut base {
        convert_collision(project, base, ours, &mut theirs);
        carry_marks(base, ours, &mut theirs);
    }
    let file = |map: Map| NativeFile::Map(map.into());
    let (NativeFile::Map(mut map), _) = merge::merge(base.map(file), file(ours.clone()), file(theirs))?
    else {
        return Err("the result is not a map".into());
    };
    if shift != IVec2::ZERO {
        map.settings.forbid_line_merge();
    }
    Ok(Rebased { map: *map, imported, shift })
}

/// How far the content of `to` is from the same content of `from`, in cells.
fn step_between(from: &Map, to: &Map) -> [i32; 2] {
    [0, 1].map(|axis| to.settings.shift[axis].saturating_sub(from.settings.shift[axis]))
}

/// Where we have turned a layer into collision, does the same in both versions of the source, so that the collision
/// follows the layer.
fn convert_collision(project: &Project, base: &mut Map, ours: &Map, theirs: &mut Map) {
    let mut aligned = Map { settings: ours.settings.clone(), ground: ours.ground.clone(), ..Map::default() };
    aligned.shift_contents(step_between(ours, base));
    let converted =
        Vec::from_iter(collision::find(project, base).into_iter().filter(|old| !old.is_pending(&aligned)));
    for new in collision::find(project, theirs) {
        if converted.iter().any(|old| old.layer == new.layer) {
            new.apply(theirs);
        }
    }
    converted.iter().for_each(|old| old.apply(base));
}

/// Where we have only marked how a cell stands and they have painted it, gives their tile our marks. The two then merge
/// without a conflict.
fn carry_marks(base: &mut Map, ours: &Map, theirs: &mut Map) {
    let ([east, south], [their_east, their_south]) = (step_between(base, ours), step_between(base, theirs));
    let with_marks =
        |cell: Cell, from: Cell| from.with_tile(cell.tile()).with_orientation(cell.orientation());
    for (id, old_cells) in base.tiles.clone() {
        let (own_cells, new_cells) = (ours.cells(id), theirs.cells(id).clone());
        base.tiles.entry(id).or_default().write(|base| {
            theirs.tiles.entry(id).or_default().write(|theirs| {
                for (at, old) in old_cells.cells() {
                    let (own_at, new_at) = (at.offset(east, south), at.offset(their_east, their_south));
                    let (own, new) = (own_cells.get(own_at), new_cells.get(new_at));
                    if own == old || new == old || with_marks(old, own) != own || with_marks(new, old) != new
                    {
                        continue;
                    }
                    let structure = own_cells.rare(own_at).and_then(|rare| rare.structure);
                    base.put(at, own, RareCell { structure, ..base.rare(at) });
                    if new.tile().is_some() {
                        theirs.put(
                            new_at,
                            with_marks(new, own),
                            RareCell { structure, ..theirs.rare(new_at) },
                        );
                    }
                }
            })
        });
    }
}
