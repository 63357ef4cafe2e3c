//! The files that all maps of a Godot export share: the project's settings, the scripts and the shaders.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::folder::GENERATED;
use crate::export::scene::mesh;
use crate::format::godot::literal::Literal;
use crate::format::storage::bundle::Bundle;
use crate::model::art::tileset::Material;
use crate::model::atmosphere::particle::Sprite;
use crate::world::atmosphere::cell_data;
use crate::world::view::cutaway;

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/godot");
const PROJECT_FILE: &str = "project.godot";

/// Adds the shared files. `main` is the scene that the project starts with.
pub fn put_shared_files(bundle: &mut Bundle, folder: &Path, title: &str, main: &str) {
    let sources = SOURCES.files().map(|file| (file.path().display().to_string(), file.contents().to_vec()));
    for (name, bytes) in sources.chain([("constants.gdshaderinc".into(), constants().into_bytes())]) {
        let path = format!("{GENERATED}/{name}");
        bundle.reserve_exactly(&path, "Godot's scripts and shaders".into());
        bundle.put(&path, bytes);
    }
    // Godot ignores a folder that has a project of its own, so an export into a game's folder gets none.
    let absolute = std::path::absolute(folder).unwrap_or(folder.into());
    if !absolute.ancestors().any(|own| own.join(PROJECT_FILE).exists()) {
        bundle.put_once(PROJECT_FILE, settings(title, main).into_bytes());
    }
}

fn settings(title: &str, main: &str) -> String {
    let (title, main) = (Literal::from(title), Literal::from(format!("res://{main}").as_str()));
    let lines = [
        "config_version=5\n\n[application]\n",
        &format!("config/name={title}\nrun/main_scene={main}"),
        "config/features=PackedStringArray(\"4.5\", \"Forward Plus\")",
        "\n[display]\n\nwindow/size/viewport_width=1280\nwindow/size/viewport_height=720",
        "\n[rendering]\n\nenvironment/defaults/default_clear_color=Color(0, 0, 0, 1)",
        // With places of several sizes in the shadow atlas, many lamps keep taking each other's and redraw in every frame.
        &String::from_iter((0..4).map(|quadrant| {
            format!("lights_and_shadows/positional_shadow/atlas_quadrant_{quadrant}_subdiv=4\n")
        })),
    ];
    lines.join("\n")
}

/// The numbers that the meshes and the textures share with the shaders.
fn constants() -> String {
    let whole = [
        ("TURNS", mesh::TURNS),
        ("IS_ROUND", mesh::IS_ROUND),
        ("WALL_ALONG_Z", mesh::WALL_ALONG_Z),
        ("WALL_ALONG_X", mesh::WALL_ALONG_X),
        ("BENDS_AS_GRASS", mesh::BENDS_AS_GRASS),
        ("BENDS_AS_TREE", mesh::BENDS_AS_TREE),
        ("SEEN_FROM_ABOVE", mesh::SEEN_FROM_ABOVE),
        ("IS_ROOF", mesh::IS_ROOF),
        ("CASTS_NO_SHADOW", mesh::CASTS_NO_SHADOW),
        ("MAY_CARRY_LAMP", mesh::MAY_CARRY_LAMP),
        ("IS_CHARACTER", mesh::IS_CHARACTER),
        ("MATERIAL_WATER", Material::Water as u32),
        ("MATERIAL_DEEP_WATER", Material::DeepWater as u32),
        ("MATERIAL_GRASS", Material::Grass as u32),
        ("MATERIAL_FOLIAGE", Material::Foliage as u32),
        ("MATERIAL_FIRE", Material::Fire as u32),
        ("SHAPE_DISC", Sprite::Disc as u32),
        ("SHAPE_ORB", Sprite::Orb as u32),
        ("SHAPE_STREAK", Sprite::Streak as u32),
        ("SHAPE_PUFF", Sprite::Puff as u32),
        ("SHAPE_BEAM", Sprite::Beam as u32),
    ];
    let real = [
        ("SHALLOW_WATER", cell_data::SHALLOW_WATER.into()),
        ("SNOW_ZERO", cell_data::SNOW_ZERO.into()),
        ("FOG_LEVEL_ZERO", cell_data::FOG_LEVEL_ZERO.into()),
        ("FOG_LEVEL_STEP", cell_data::FOG_LEVEL_STEP as f32),
        ("STUB_HEIGHT", cutaway::STUB_HEIGHT),
    ];
    let whole = whole.map(|(name, value)| format!("const int {name} = {value};\n"));
    let real = real.map(|(name, value)| format!("const float {name} = {value:?};\n"));
    format!(
        "// The numbers that Lamplight writes into the meshes and the textures.\n\n{}{}",
        whole.concat(),
        real.concat()
    )
}
