//! Long work says how far it is, and stops when it is told to.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use super::designer::Designer;
use crate::editor::persistence::job::Job;
use crate::export::target;
use crate::fixture::{Fixture, GROUND, MAP, tile};
use crate::format::loaded_project::LoadedProject;
use crate::format::progress::{self, Cancelled, Step};
use crate::format::storage::project_storage::ProjectStorage;
use crate::model::export::{ExportFormat, ExportTarget};
use crate::model::space::CellRect;

/// The steps that were heard, of work that is cancelled once `is_enough`.
fn heard<T>(is_enough: fn(&Step) -> bool, work: impl FnOnce() -> T) -> (Vec<Step>, Result<T, Cancelled>) {
    let steps = Rc::new(RefCell::new(Vec::new()));
    let list = steps.clone();
    let hears = move |step: &Step| {
        list.borrow_mut().push(step.clone());
        !is_enough(step)
    };
    let outcome = progress::with_observer(hears, work);
    (steps.take(), outcome)
}

fn parts(steps: &[Step], what: &str) -> Vec<(usize, usize)> {
    steps.iter().filter(|step| step.what == what).map(|step| (step.done, step.count)).collect()
}

/// A saved project whose map has four chunks on one of its layers.
fn saved(folder: &Path) -> LoadedProject {
    let mut fixture = Fixture::new(64, 64);
    fixture.fill(GROUND, CellRect::new(0, 0, 64, 64), tile(1, 1));
    let mut loaded = LoadedProject::new(fixture.project, ProjectStorage::New);
    loaded.save_as(folder).expect("the folder is empty");
    loaded
}

fn target(format: ExportFormat) -> ExportTarget {
    ExportTarget { map: MAP.into(), format, ..ExportTarget::default() }
}

#[test]
fn reading_a_map_counts_its_rows_and_stops_where_it_is_cancelled() {
    let folder = tempfile::tempdir().expect("a folder");
    saved(folder.path());
    let (path, what) = (folder.path().join(MAP), format!("Reading {}", MAP.trim_start_matches("maps/")));
    let (steps, opened) = heard(|_| false, || LoadedProject::open_map(Some(&path)));
    assert_eq!(parts(&steps, &what), (0..=127).map(|done| (done, 127)).collect::<Vec<_>>());
    assert!(matches!(opened, Ok(Ok(_))));

    let mut was_read = true;
    let (steps, opened) =
        heard(|step| step.done == 2, || was_read = LoadedProject::open_map(Some(&path)).is_ok());
    assert_eq!((parts(&steps, &what).len(), opened, was_read), (3, Err(Cancelled), false));
}

#[test]
fn exports_and_imports_count_their_layers() {
    let folder = tempfile::tempdir().expect("a folder");
    let loaded = saved(&folder.path().join("project"));
    for format in [ExportFormat::Tiled, ExportFormat::Rift] {
        let out = folder.path().join(format!("{format:?}"));
        let (steps, written) =
            heard(|_| false, || target::write(&loaded, &target(format), (&out, false), None));
        let (paths, _) = written.expect("not cancelled").expect("exported");
        let (read, _) = heard(|_| false, || LoadedProject::open_map(Some(&paths[0])));
        for counted in [parts(&steps, "Writing layers"), parts(&read, "Importing layers")] {
            assert!(counted.len() > 1, "{format:?}: {steps:?} {read:?}");
            assert_eq!(counted, (0..counted.len()).map(|done| (done, counted.len())).collect::<Vec<_>>());
        }
    }
}

#[test]
fn an_export_that_is_cancelled_part_way_writes_nothing() {
    let folder = tempfile::tempdir().expect("a folder");
    let (loaded, out) = (saved(&folder.path().join("project")), folder.path().join("out"));
    for format in [ExportFormat::Tiled, ExportFormat::Rift] {
        let is_enough = |step: &Step| step.what == "Writing layers" && step.done == 1;
        let (_, written) = heard(is_enough, || target::write(&loaded, &target(format), (&out, false), None));
        assert!(written.is_err() && !out.exists(), "{format:?}");
    }
}

#[test]
fn the_first_project_shows_its_step_as_it_loads_and_cancel_ends_its_thread() {
    let mut designer = Designer::with(&Fixture::new(8, 8));
    let (alive, ended) = std::sync::mpsc::channel::<()>();
    let mut opening = Job::start("Opening".into(), true, move || {
        let _alive = alive;
        loop {
            progress::begin("Reading harbour.tmx", || 4);
            progress::advance(1)?;
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    });
    while opening.step.done == 0 {
        assert!(opening.outcome(std::time::Duration::from_millis(10)).is_none());
    }
    designer.window.state_mut().await_project(opening, false);
    designer.window.run_steps(2);
    assert!(designer.sees("Reading harbour.tmx"));
    designer.click("Cancel");
    assert!(ended.recv().is_err() && designer.state().dialog.is_none());
}

#[test]
fn reading_a_rift_or_ldtk_file_stops_where_it_is_cancelled() {
    let folder = tempfile::tempdir().expect("a folder");
    for key in ["width", "jsonVersion"] {
        let path = folder.path().join(key);
        std::fs::write(&path, format!(r#"{{"{key}": 1, "more": {:?}}}"#, vec![0; 100_000])).expect("written");
        let mut message = String::new();
        let is_enough = |step: &Step| step.done > 0 && step.done < step.count / 2;
        _ = heard(is_enough, || message = LoadedProject::open(Some(&path)).expect_err("cancelled").message);
        assert!(message.contains("cancelled"), "{message}");
    }
}
