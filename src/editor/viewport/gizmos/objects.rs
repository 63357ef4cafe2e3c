//! Objects' outlines, names, texts and grips.

use std::collections::{HashMap, HashSet};

use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Rect, vec2};

use super::canvas::Canvas;
use crate::edit::commands::selection;
use crate::edit::session::EditSession;
use crate::edit::toolbox::preview::closed;
use crate::edit::toolbox::tool::ToolKind;
use crate::edit::tools::arrange;
use crate::editor::widgets::theme;
use crate::model::id::Id;
use crate::model::items::collection::ItemKind;
use crate::model::items::item::Item;
use crate::model::items::item::Placed;
use crate::model::items::object::{Shape, TextAlign};
use crate::world::query::map_query::MapQuery;

/// No more objects than this show their names.
const MOST_NAMED: usize = 200;

/// Draws the words of the visible text objects, at the map's scale.
pub fn texts(canvas: &Canvas, session: &EditSession, query: &MapQuery) {
    /// Letters of fewer points cannot be read, and larger ones would overflow the font's texture.
    const LETTER_POINTS: (f32, f32) = (4.0, 256.0);
    let view = canvas.projection.area([0.0, 128.0]);
    for (object, text) in
        session.map().items.objects.values().filter_map(|own| Some((own, own.text.as_ref()?)))
    {
        let Some(layer) =
            session.map().settings.layer(object.layer).filter(|layer| layer.visible && !object.hidden)
        else {
            continue;
        };
        let points = (text.letters * canvas.zoom()).round().min(LETTER_POINTS.1);
        let pose = canvas.surface(query, object.centre().cell(session.map_grid().size));
        let is_shown = points >= LETTER_POINTS.0
            && object.bounds().moved(layer.offset).grown(text.letters).overlaps(view);
        let Some(corner) = canvas.at(&pose, object.position() + layer.offset).filter(|_| is_shown) else {
            continue;
        };
        let (color, width) =
            (theme::color(text.color.0).gamma_multiply(layer.color.w), object.size[0] * canvas.zoom());
        let wrap = if text.wrap { width } else { f32::INFINITY };
        let mut job = LayoutJob::simple(text.words.clone(), FontId::proportional(points), color, wrap);
        job.halign = match text.align {
            TextAlign::Left => Align::LEFT,
            TextAlign::Center => Align::Center,
            TextAlign::Right => Align::RIGHT,
        };
        let angle = object.rotation.to_radians();
        let anchor = corner + egui::Vec2::angled(angle) * width * job.halign.to_factor();
        canvas.painter.add(TextShape::new(anchor, canvas.painter.layout_job(job), color).with_angle(angle));
    }
}

/// Draws the selected objects. With an object layer or an object tool active, draws every selectable object.
pub fn show(canvas: &Canvas, session: &EditSession, tool: ToolKind, query: &MapQuery) {
    let selected: HashSet<Id> = session.selected(ItemKind::Object).iter().copied().collect();
    let shows_all = session.is_on_objects() || tool.shows == Some(ItemKind::Object);
    if !shows_all && selected.is_empty() {
        return;
    }
    let size = session.map_grid().size;
    let view = canvas.projection.area([0.0, 128.0]);
    let mut shown = selection::selectable_objects(session);
    shown.retain(|(object, offset)| {
        (shows_all || selected.contains(&object.id))
            && object.bounds().moved(*offset).grown(1.0).overlaps(view)
    });
    let layers = session.map().settings.all_layers();
    let outlines: HashMap<Id, _> =
        layers.iter().filter_map(|nested| Some((nested.layer.id, nested.layer.outline?))).collect();
    let (mut names, mut labelled_types) = (Vec::new(), HashSet::new());
    for (object, offset) in &shown {
        let (is_selected, pose) =
            (selected.contains(&object.id), canvas.surface(query, object.centre().cell(size)));
        let own = session
            .project()
            .object_type(&object.kind)
            .map(|kind| kind.color)
            .or(outlines.get(&object.layer).copied());
        let own = own.map_or(theme::TEXT, |color| theme::color(color.0));
        let color = if is_selected { theme::ACCENT } else { own };
        let outline =
            if object.shape == Shape::Polyline { object.outline() } else { closed(object.outline()) };
        let points: Vec<_> = outline.into_iter().map(|point| canvas.at(&pose, point + *offset)).collect();
        canvas.line(points.iter().copied(), if is_selected { 2.0 } else { 1.25 }, color);
        let name = object.label();
        let top = Rect::from_points(&points.into_iter().flatten().collect::<Vec<_>>()).center_top();
        if !name.is_empty() && canvas.rect.contains(top) {
            // Many objects of one type have no name, and the first of them labels them all.
            let is_repeated = !is_selected && object.name.is_empty() && !labelled_types.insert(name);
            let legible = if is_selected { color } else { color.lerp_to_gamma(Color32::WHITE, 0.35) };
            names.extend((!is_repeated).then_some((!is_selected, top - vec2(0.0, 4.0), name, legible)));
        }
        if !is_selected || selected.len() > 1 {
            continue;
        }
        let grips = arrange::grips(object).into_iter().filter_map(|grip| canvas.at(&pose, grip + *offset));
        let grips: Vec<_> = grips.filter(|grip| canvas.rect.contains(*grip)).collect();
        let is_crowded = canvas.is_crowded(grips.len());
        for grip in grips {
            if is_crowded { canvas.speck(grip, theme::ACCENT) } else { canvas.grip(Some(grip)) }
        }
        for target in object
            .properties
            .iter()
            .flat_map(|property| property.references())
            .filter_map(|id| session.map().items.objects.get(&Id(id)))
        {
            canvas.line(
                [object.position(), target.position()].map(|end| canvas.at(&pose, end + *offset)),
                1.0,
                own,
            );
        }
    }
    // The selected objects' names are placed first. A name that would cover another is left out until the view is closer.
    names.sort_by_key(|(is_unselected, ..)| *is_unselected);
    let mut taken = Vec::new();
    for (_, at, name, color) in names.into_iter().take(MOST_NAMED) {
        canvas.label(at, name, color, &mut taken);
    }
}
