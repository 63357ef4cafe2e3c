//! How far long work has come, for whoever watches the thread that does it.
//!
//! Readers and writers report from deep inside serde, which carries no context, so the watcher belongs to the
//! thread. With none, reports cost nothing and all work goes on.

use std::cell::RefCell;

/// A watcher hears of a step this many times at most.
const REPORTS: usize = 200;

/// One step of some work.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub what: String,
    pub done: usize,
    /// With 0, its length is not known.
    pub count: usize,
}

/// The watcher has asked for the work to stop.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

struct Watch {
    hears: Box<dyn FnMut(&Step) -> bool>,
    step: Step,
    is_cancelled: bool,
}

impl Watch {
    fn report(&mut self) {
        self.is_cancelled = self.is_cancelled || !(self.hears)(&self.step);
    }
}

thread_local! {
    static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) };
}

/// Does some work while `hears` follows its steps and says whether to go on. Work that was stopped may have left
/// things out, so what came of it is dropped.
#[cfg(feature = "editor")]
pub fn watched<T>(
    hears: impl FnMut(&Step) -> bool + 'static,
    work: impl FnOnce() -> T,
) -> Result<T, Cancelled> {
    let outer =
        WATCH.replace(Some(Watch { hears: Box::new(hears), step: Step::default(), is_cancelled: false }));
    let outcome = work();
    if WATCH.replace(outer).is_some_and(|watch| watch.is_cancelled) { Err(Cancelled) } else { Ok(outcome) }
}

/// Starts a step. Its parts are counted only if it is watched.
pub fn begin(what: impl std::fmt::Display, count: impl FnOnce() -> usize) {
    WATCH.with_borrow_mut(|watch| {
        if let Some(watch) = watch {
            watch.step = Step { what: what.to_string(), done: 0, count: count() };
            watch.report();
        }
    });
}

/// Says that some more parts of the step are done.
pub fn advance(parts: usize) -> Result<(), Cancelled> {
    WATCH.with_borrow_mut(|watch| {
        let Some(watch) = watch else { return Ok(()) };
        let Step { done, count, .. } = watch.step;
        watch.step.done = (done + parts).min(count);
        if watch.step.done * REPORTS / count.max(1) != done * REPORTS / count.max(1) {
            watch.report();
        }
        if watch.is_cancelled { Err(Cancelled) } else { Ok(()) }
    })
}

/// A step with a part for each item. They end early if it is cancelled.
pub fn each<I: IntoIterator<IntoIter: ExactSizeIterator>>(
    what: &str,
    items: I,
) -> impl Iterator<Item = I::Item> + use<I> {
    let (items, what) = (items.into_iter(), what.to_owned());
    let count = items.len();
    // An item may have steps of its own, so this one is taken up again for each.
    items.enumerate().map_while(move |(done, item)| {
        WATCH.with_borrow_mut(|watch| {
            let Some(watch) = watch else { return Some(item) };
            watch.step = Step { what: what.clone(), done, count };
            watch.report();
            (!watch.is_cancelled).then_some(item)
        })
    })
}

/// Asks the watcher before something that cannot be taken back.
#[cfg(feature = "editor")]
pub fn confirm(what: &str) -> Result<(), Cancelled> {
    begin(what, || 0);
    advance(0)
}
