//! Checks that props and characters name a model, and clips that it has.

use super::problem::Findings;
use crate::format::diagnostic::Severity::Warning;
use crate::model::items::item::{Item, Placed};
use crate::world::query::map_query::MapQuery;

pub(super) fn check_map(findings: &mut Findings, query: &MapQuery) {
    let items = &query.map.items;
    let of_props = items.props.values().map(|prop| (&prop.model, "", prop.label(), prop.position()));
    let of_actors = items.objects.values().filter_map(|object| {
        let actor = object.actor.as_ref()?;
        Some((actor.model.as_ref()?, actor.animation.as_str(), object.label(), object.position()))
    });
    for (look, animation, label, at) in of_props.chain(of_actors) {
        let mut warn =
            |message: String| findings.add(Warning, Some(at.cell(query.map.settings.tile_size())), message);
        if look.file.is_empty() {
            warn(
                "a prop or a character has no model, and shows a placeholder. Choose one in the Inspector"
                    .into(),
            );
        }
        let Some(model) = query.project.models.get(&look.file) else { continue };
        for clip in [&look.clip, &look.second_clip, animation]
            .into_iter()
            .filter(|name| !name.is_empty() && model.mesh.rig.clip_named(name).is_none())
        {
            warn(format!(
                "\"{label}\" plays the clip \"{clip}\", which {} does not have. Choose another in the Inspector",
                look.file
            ));
        }
    }
}
