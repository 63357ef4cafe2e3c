//! Cases about the collision that an import finds.

use super::named;
use crate::Shell;
use crate::exchange::share_off;

/// Imports a case into `OUT`, and returns its shell, its blocked cells and the import's messages.
fn imported(case: &str, flags: &[&str]) -> (Shell, Vec<(usize, usize)>, String) {
    let shell = Shell::with_case(&format!("collision/{case}"));
    let messages = shell.run(&[&["import", "m.tmx", "-o", "OUT"], flags].concat()).messages;
    let baked =
        shell.json(shell.ok(&["export", "OUT", "--format", "baked", "--hours", "12", "-o", "baked"]).trim());
    let rows: Vec<Vec<u8>> = serde_json::from_value(baked["collision"].clone()).unwrap();
    let cells = (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y)));
    let blocked = cells.filter(|(x, y)| rows[*y][*x] == 1).collect();
    (shell, blocked, messages)
}

#[test]
fn a_collision_layer_that_is_art_blocks_and_stays_visible() {
    let (shell, blocked, messages) = imported("art-layer-hidden", &["--collision"]);
    assert_eq!(blocked, [(3, 0), (1, 1), (2, 1)]);
    assert_eq!(share_off(&shell.render(&["OUT", "--look", "art"]), &shell.expected()), 0.0);
    assert!(messages.contains("layer \"Obstacles\" blocks 3 cells, because its name says so"), "{messages}");
}

#[test]
fn a_negated_name_is_not_collision() {
    let (shell, blocked, _) = imported("nonblocking-name", &["--collision"]);
    assert_eq!(blocked, []);
    assert_eq!(share_off(&shell.render(&["OUT", "--look", "art"]), &shell.expected()), 0.0);
}

#[test]
fn layers_shapes_and_properties_block_where_tiled_draws_them() {
    let two_rows: Vec<_> = [1, 3].into_iter().flat_map(|y| (1..=4).map(move |x| (x, y))).collect();
    for (case, expected) in [
        ("layer-offset", &[(2, 1), (3, 3)][..]),
        ("thin-shapes", &two_rows),
        ("tile-object-collider", &[(0, 0), (2, 1)]),
        ("collides-property", &[(1, 1)]),
    ] {
        assert_eq!(imported(case, &["--collision"]).1, expected, "{case}");
    }
}

#[test]
fn a_tile_s_shapes_block_where_its_size_and_offset_put_them() {
    assert_eq!(imported("large-tile", &[]).1, [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (3, 2)]);
    assert_eq!(imported("tileset-offset", &[]).1, [(1, 1)]);
}

#[test]
fn a_collision_layer_does_not_change_the_roles_of_the_others() {
    let shell = Shell::with_case("collision/foreground-role");
    let map = shell.json(shell.ok(&["import", "m.tmx", "--collision", "-o", "OUT"]).trim());
    assert_eq!(named(&map["layers"], "Above")["role"], "foreground");
}
