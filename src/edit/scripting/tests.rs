use super::run::{self, Context, Outcome};
use crate::edit::test_editor::TestEditor;
use crate::fixture::*;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;

fn run(editor: &TestEditor, text: &str) -> FileResult<Outcome> {
    let script = FileContents { path: "test.rhai".into(), bytes: text.as_bytes().to_vec().into() };
    run::run(
        editor.session.workspace.loaded().clone(),
        Context { map: MAP.into(), ..Context::default() },
        &script,
        |_| {},
    )
}

#[test]
fn a_run_is_one_undo_step() {
    let mut editor = TestEditor::new(&Fixture::new(8, 8));
    let before = editor.saved_bytes();
    let text = r#"fill("Ground", 0, 0, 4, 2, tile("Test", 1, 0)); add_light(#{ x: 8, y: 8 }); set_ground(1, 1, #{ elevation: 4 });"#;
    let outcome = run(&editor, text).unwrap();
    editor.session.edit("Script", |transaction| run::apply(transaction, outcome)).unwrap();
    assert_eq!(
        (editor.count(GROUND), editor.session.map().items.lights.len(), editor.elevations(1)[1]),
        (8, 1, 4)
    );
    assert_eq!(editor.steps(), ["Script"]);
    assert_eq!(editor.undo().saved_bytes(), before);
}
