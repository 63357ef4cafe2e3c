//! Progress reports and cancellation for long-running work.
//!
//! Readers and writers report from deep inside serde, which carries no context, so the observer is
//! thread-local. Without an observer, reports cost nothing and work is never cancelled.

use std::cell::RefCell;

/// The most reports that an observer receives as one step advances.
const MAX_REPORTS: usize = 200;

/// One step of long-running work, and how much of it is done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub what: String,
    pub done: usize,
    /// The number of parts in the step, or 0 if that is unknown.
    pub count: usize,
}

/// The error that means that the observer has asked for the work to stop.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("it was cancelled")]
pub struct Cancelled;

struct Observer {
    on_step: Box<dyn FnMut(&Step) -> bool>,
    step: Step,
    is_cancelled: bool,
}

impl Observer {
    fn report(&mut self) {
        self.is_cancelled = self.is_cancelled || !(self.on_step)(&self.step);
    }
}

thread_local! {
    static OBSERVER: RefCell<Option<Observer>> = const { RefCell::new(None) };
}

/// Runs `work`, and calls `on_step` with its progress. If `on_step` returns false, the work is cancelled.
/// Cancelled work may have left things out, so its result is dropped.
#[cfg(feature = "editor")]
pub fn with_observer<T>(
    on_step: impl FnMut(&Step) -> bool + 'static,
    work: impl FnOnce() -> T,
) -> Result<T, Cancelled> {
    let outer = OBSERVER.replace(Some(Observer {
        on_step: Box::new(on_step),
        step: Step::default(),
        is_cancelled: false,
    }));
    let outcome = work();
    if OBSERVER.replace(outer).is_some_and(|observer| observer.is_cancelled) {
        Err(Cancelled)
    } else {
        Ok(outcome)
    }
}

/// Starts a step. `count` gives its number of parts, and is called only if the thread has an observer.
pub fn begin(what: impl std::fmt::Display, count: impl FnOnce() -> usize) {
    OBSERVER.with_borrow_mut(|observer| {
        if let Some(observer) = observer {
            observer.step = Step { what: what.to_string(), done: 0, count: count() };
            observer.report();
        }
    });
}

/// Reports that more parts of the current step are done. Fails if the work has been cancelled.
pub fn advance(parts: usize) -> Result<(), Cancelled> {
    OBSERVER.with_borrow_mut(|observer| {
        let Some(observer) = observer else { return Ok(()) };
        let Step { done, count, .. } = observer.step;
        observer.step.done = (done + parts).min(count);
        if observer.step.done * MAX_REPORTS / count.max(1) != done * MAX_REPORTS / count.max(1) {
            observer.report();
        }
        if observer.is_cancelled { Err(Cancelled) } else { Ok(()) }
    })
}

/// Iterates over items as a step with one part for each. The iterator ends early if the work is cancelled.
pub fn each<I: IntoIterator<IntoIter: ExactSizeIterator>>(
    what: &str,
    items: I,
) -> impl Iterator<Item = I::Item> + use<I> {
    let items = items.into_iter();
    let what = what.to_owned();
    let count = items.len();
    // An item may start steps of its own, so this step is set again before each item.
    items.enumerate().map_while(move |(done, item)| {
        OBSERVER.with_borrow_mut(|observer| {
            let Some(observer) = observer else { return Some(item) };
            observer.step = Step { what: what.clone(), done, count };
            observer.report();
            (!observer.is_cancelled).then_some(item)
        })
    })
}

/// Gives the observer a last chance to cancel, before an action that cannot be undone.
#[cfg(feature = "editor")]
pub fn confirm(what: &str) -> Result<(), Cancelled> {
    begin(what, || 0);
    advance(0)
}

/// A reader that reports each byte as a part of the current step, and fails if the work is cancelled.
pub struct Reader<R>(pub R);

impl<R: std::io::Read> std::io::Read for Reader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.0.read(buffer)?;
        advance(count).map(|()| count).map_err(std::io::Error::other)
    }
}
