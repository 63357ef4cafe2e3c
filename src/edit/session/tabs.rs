//! The maps that have tabs.

use crate::model::id::Id;

/// The maps that have tabs, and those whose tabs were closed.
#[derive(Default)]
pub struct MapTabs {
    /// Each open map's file name, with the layer that was last active in it.
    open: Vec<(String, Id)>,
    /// The file names of the maps whose tabs were closed, with the most recent last.
    pub closed: Vec<String>,
}

impl MapTabs {
    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.open.iter().map(|(name, _)| name.as_str())
    }

    /// Opens a tab unless the map has one, and returns the layer that was last active in it.
    pub(super) fn open(&mut self, name: &str) -> Option<Id> {
        let layer = self.open.iter().find(|(tab, _)| tab == name).map(|(_, layer)| *layer);
        if layer.is_none() {
            self.open.push((name.into(), Id::default()));
        }
        layer
    }

    pub(super) fn remember_layer(&mut self, name: &str, active: Id) {
        self.open.iter_mut().filter(|(tab, _)| tab == name).for_each(|(_, layer)| *layer = active);
    }

    pub(super) fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.open.retain(|(tab, _)| keep(tab));
    }
}
