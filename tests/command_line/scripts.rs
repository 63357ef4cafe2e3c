//! `lamplight script`, and the scripts that come with the program.

use crate::{Ran, Shell, files};

const VILLAGE: &str = "game/maps/riverside.map.json";

fn run(shell: &Shell, text: &str) -> Ran {
    std::fs::write(shell.path("run.rhai"), text).unwrap();
    shell.run(&["script", "run.rhai", VILLAGE])
}

fn shipped(shell: &Shell, name: &str) -> String {
    shell.ok(&["script", &format!("{}/assets/scripts/{name}.rhai", env!("CARGO_MANIFEST_DIR")), VILLAGE])
}

#[test]
fn an_error_names_its_line_and_changes_nothing() {
    let shell = Shell::with_sample();
    let before = files(&shell.path("game"));
    std::fs::write(shell.path("other.rhai"), "print(\"read\");").unwrap();
    let faults = [
        "set_tile(\"No such layer\", 1, 1, ());",
        "let = 3;",
        "import \"other\" as other;",
        "eval(\"1\");",
        "open_map(\"../elsewhere.map.json\");",
        r#"update_tile(tile("Land", 0, 0), #{ surfaces: #{ height: "../outside.png" } });"#,
        r#"add_object(#{ actor: #{ model: #{ file: "../outside.glb" } } });"#,
        "fn deeper() { deeper() } deeper();",
        "let text = \"long\"; loop { text += text; }",
    ];
    for fault in faults {
        let ran = run(&shell, &format!("add_light(#{{ x: 1, y: 1 }});\n\n{fault}"));
        assert!(
            ran.status == 1 && ran.messages.contains("run.rhai:3") && ran.out.is_empty(),
            "{fault}: {ran:?}"
        );
        assert!(files(&shell.path("game")) == before, "{fault}");
    }
}

#[test]
fn the_shipped_scripts_do_their_jobs() {
    let shell = Shell::with_sample();
    assert!(shipped(&shell, "list-the-doors").ends_with("6 doors in 4 maps\n"));

    let lamps = |shell: &Shell| shell.json(VILLAGE)["instances"].as_array().unwrap().len();
    let before = lamps(&shell);
    let path =
        r#"add_object(#{ name: "lamps", shape: "polyline", x: 136, y: 552, points: [[0, 0], [128, 0]] });"#;
    assert_eq!(run(&shell, path).status, 0);
    assert_eq!(shipped(&shell, "lamps-along-a-path"), "Placed 3 lamps\n");
    assert_eq!(shipped(&shell, "lamps-along-a-path"), "Placed 0 lamps\n");
    assert_eq!(lamps(&shell), before + 3);

    let ran = run(&shell, "set_ground(48, 24, #{ collision: false }); print(is_blocked(48, 24));");
    assert_eq!(ran.out, "false\n");
    shipped(&shell, "block-the-water");
    assert_eq!(run(&shell, "print([is_blocked(48, 24), is_blocked(47, 30)]);").out, "[true, false]\n");
}

#[test]
fn a_map_that_a_script_marks_indoors_is_dim_unless_the_script_chooses_its_atmosphere() {
    let shell = Shell::with_sample();
    let own = shell.json(VILLAGE)["atmosphere"].clone();
    assert_eq!(run(&shell, "update_settings(#{ indoors: true });").status, 0);
    assert_eq!(shell.json(VILLAGE)["atmosphere"], "atmospheres/indoors.atmosphere.json");
    assert!(shell.path("game/atmospheres/indoors.atmosphere.json").exists());

    assert_eq!(run(&shell, &format!("update_settings(#{{ indoors: false, atmosphere: {own} }});")).status, 0);
    assert_eq!(shell.json(VILLAGE)["atmosphere"], own);
}
