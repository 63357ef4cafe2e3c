//! Reads the sources of open maps on another thread, when a map is opened and when its source changes.

use std::collections::BTreeSet;
use std::time::Duration;

use super::job::Job;
use super::watcher::Watcher;
use crate::edit::session::EditSession;
use crate::format::sources::reading::{self, Imports};
use crate::format::storage::project_storage::ProjectStorage;

/// How often the window looks whether the reading has ended.
const POLL: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct SourceSync {
    /// The maps whose sources have been read since any source last changed.
    current: BTreeSet<String>,
    job: Option<Job<Imports>>,
    has_begun: bool,
}

impl SourceSync {
    /// The sources that have been read again since the last call, if any have.
    pub fn take_changes(
        &mut self,
        context: &egui::Context,
        watcher: &Watcher,
        session: &EditSession,
    ) -> Option<Imports> {
        let loaded = session.workspace.loaded();
        // A project that has no folder has just been read from its sources.
        if !std::mem::replace(&mut self.has_begun, true)
            && matches!(loaded.storage, ProjectStorage::Imported(_))
        {
            self.current = loaded.project.maps.keys().cloned().collect();
        }
        if watcher.take_source_activity() {
            (self.current, self.job) = Default::default();
        }
        if let Some(job) = &mut self.job {
            context.request_repaint_after(POLL);
            let outcome = job.outcome(Duration::ZERO)?;
            self.job = None;
            return outcome.ok();
        }
        let is_due = |name: &&str| {
            !self.current.contains(*name)
                && loaded.project.maps.get(*name).is_some_and(|map| map.settings.source.is_some())
        };
        let maps = Vec::from_iter(session.tabs.names().filter(is_due).map(String::from));
        if !maps.is_empty() {
            self.current.extend(maps.clone());
            let copy = loaded.clone();
            self.job =
                Some(Job::start("Sync".into(), true, move || Ok(reading::read_again(&copy, &maps, false)?)));
            context.request_repaint_after(POLL);
        }
        None
    }
}
