//! The shaders are valid, and agree with Rust about every layout. These tests need no GPU.

use wgpu::naga;

use crate::model::art::tileset::Material;
use crate::render::gpu::layouts::declare::{Access, TEXEL_BYTES, WgslType};
use crate::render::gpu::layouts::{STRUCTS, constants};
use crate::render::gpu::preprocessor::{PreprocessError, SHADER_FILES, preprocess};

/// The module name of every file under `shaders/`.
fn modules() -> Vec<String> {
    let files = SHADER_FILES.dirs().flat_map(|folder| folder.files()).chain(SHADER_FILES.files());
    files.map(|file| file.path().with_extension("").to_string_lossy().replace('\\', "/")).collect()
}

#[track_caller]
fn validated(name: &str, is_software: bool) -> naga::Module {
    analysed(name, is_software).0
}

#[track_caller]
fn analysed(name: &str, is_software: bool) -> (naga::Module, naga::valid::ModuleInfo) {
    let source = preprocess(name, is_software).unwrap();
    let module = naga::front::wgsl::parse_str(&source)
        .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
    let info = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::default() | naga::valid::Capabilities::SHADER_FLOAT16_IN_FLOAT32,
    )
    .validate(&module)
    .unwrap_or_else(|error| panic!("{name}: {}", error.emit_to_string(&source)));
    (module, info)
}

#[test]
fn every_shader_is_valid_with_only_what_it_imports() {
    assert!(modules().contains(&"passes/light".into()));
    for name in modules() {
        validated(&name, false);
        validated(&name, true);
    }
}

#[test]
fn every_shader_translates_to_hlsl_and_msl() {
    use naga::back::{hlsl, msl, pipeline_constants};
    for (name, is_software) in modules().iter().flat_map(|name| [(name, false), (name, true)]) {
        let (module, info) = analysed(name, is_software);
        let constants = module.overrides.iter().filter(|(_, constant)| constant.init.is_none());
        let constants = constants.filter_map(|(_, constant)| Some((constant.name.clone()?, 1.0))).collect();
        let (module, info) = pipeline_constants::process_overrides(&module, &info, None, &constants).unwrap();
        let mut text = String::new();
        hlsl::Writer::new(&mut text, &hlsl::Options::default(), &hlsl::PipelineOptions::default())
            .write(&module, &info, None)
            .unwrap_or_else(|error| panic!("{name} as HLSL: {error}"))
            .entry_point_names
            .iter()
            .for_each(|entry| assert!(entry.is_ok(), "{name} as HLSL: {entry:?}"));
        // Metal has no software driver.
        if is_software {
            continue;
        }
        let options = msl::Options { lang_version: (2, 4), ..msl::Options::default() };
        let (_, written) = msl::write_string(&module, &info, &options, &msl::PipelineOptions::default())
            .unwrap_or_else(|error| panic!("{name} as MSL: {error}"));
        assert!(written.entry_point_names.iter().all(Result::is_ok), "{name} as MSL");
    }
}

/// The functions that write to a vector or a matrix by an index that is not a constant.
fn writers_by_variable_index(module: &naga::Module, info: &naga::valid::ModuleInfo) -> Vec<String> {
    use naga::{Expression, Statement, TypeInner};
    let plain = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module
        .entry_points
        .iter()
        .enumerate()
        .map(|(index, entry)| (&entry.function, info.get_entry_point(index)));
    let writers = plain.chain(entries).filter(|(function, info)| {
        let is_variable_component = |pointer| {
            let Expression::Access { base, .. } = function.expressions[pointer] else { return false };
            match *info[base].ty.inner_with(&module.types) {
                TypeInner::Pointer { base, .. } => {
                    !matches!(module.types[base].inner, TypeInner::Array { .. })
                }
                _ => true,
            }
        };
        let mut statements: Vec<&Statement> = function.body.iter().collect();
        while let Some(statement) = statements.pop() {
            match statement {
                Statement::Store { pointer, .. } if is_variable_component(*pointer) => return true,
                Statement::Block(block) => statements.extend(block),
                Statement::If { accept, reject, .. } => statements.extend(accept.iter().chain(reject)),
                Statement::Loop { body, continuing, .. } => statements.extend(body.iter().chain(continuing)),
                Statement::Switch { cases, .. } => {
                    statements.extend(cases.iter().flat_map(|case| &case.body))
                }
                _ => {}
            }
        }
        false
    });
    writers.filter_map(|(function, _)| function.name.clone()).collect()
}

/// Direct3D's older compiler, FXC, refuses such a write.
#[test]
fn no_shader_writes_to_a_vector_by_a_variable_index() {
    let bad = naga::front::wgsl::parse_str("fn bad(i: i32) { var v = vec3(0.0); if i > 0 { v[i] = 1.0; } }")
        .unwrap();
    let info = naga::valid::Validator::new(Default::default(), Default::default()).validate(&bad).unwrap();
    assert_eq!(writers_by_variable_index(&bad, &info), ["bad"]);
    for (name, is_software) in modules().iter().flat_map(|name| [(name, false), (name, true)]) {
        let (module, info) = analysed(name, is_software);
        assert_eq!(writers_by_variable_index(&module, &info), [""; 0], "{name}");
    }
}

#[test]
fn every_shared_struct_has_the_same_fields_at_the_same_offsets_in_wgsl() {
    for layout in STRUCTS {
        let module = validated(&format!("generated/{}", layout.name), false);
        let (_, declared) =
            module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(layout.name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &declared.inner else { panic!("{}", layout.name) };
        assert_eq!(members.len(), layout.fields.len(), "{}", layout.name);
        for (member, field) in members.iter().zip(layout.fields) {
            let path = format!("{}.{}", layout.name, field.name);
            assert_eq!(member.name.as_deref(), Some(field.name), "{path}");
            assert_eq!(
                module.types[member.ty].inner.size(module.to_ctx()) as usize,
                field.size,
                "size of {path}"
            );
            match layout.access {
                Access::Buffer => assert_eq!(member.offset as usize, field.offset, "offset of {path}"),
                // The generated reader takes each field from its Rust offset, and decodes only scalars and vectors.
                Access::Table => {
                    assert!(matches!(field.wgsl, WgslType::Builtin(_)) && field.size <= TEXEL_BYTES, "{path}")
                }
            }
        }
        match layout.access {
            Access::Buffer => assert_eq!(*span as usize, layout.size, "size of {}", layout.name),
            Access::Table => assert!(layout.size.is_multiple_of(TEXEL_BYTES), "size of {}", layout.name),
        }
    }
}

#[test]
fn every_buffer_that_a_shader_binds_has_a_generated_layout() {
    for name in modules().iter().filter(|name| name.starts_with("passes/")) {
        let module = validated(name, false);
        let is_buffer =
            |space| matches!(space, naga::AddressSpace::Uniform | naga::AddressSpace::Storage { .. });
        for (_, buffer) in module.global_variables.iter().filter(|(_, global)| is_buffer(global.space)) {
            let element = match module.types[buffer.ty].inner {
                naga::TypeInner::Array { base, .. } => base,
                _ => buffer.ty,
            };
            // Plain vectors and matrices have no layout that could differ.
            let Some(element) = module.types[element].name.as_deref() else { continue };
            assert!(
                STRUCTS.iter().any(|layout| match layout.access {
                    Access::Buffer => element == layout.name,
                    Access::Table => element == format!("{}Texels", layout.name),
                }),
                "{name}: {:?}",
                buffer.name
            );
        }
    }
}

#[test]
fn shared_constants_fit_the_bits_that_hold_them() {
    assert!((Material::Fire as u32) < constants::MATERIAL_CHARACTER);
    let material_bits = constants::MATERIAL_MASK << constants::QUAD_MATERIAL_SHIFT;
    let quad_bits = [
        material_bits,
        constants::QUAD_SEEN_FROM_ABOVE,
        constants::QUAD_HAS_SHORE,
        constants::QUAD_IS_LOOSE,
        constants::QUAD_BENDS,
    ];
    assert_eq!(quad_bits.iter().fold(0, |all, bits| all | bits), quad_bits.iter().sum::<u32>());
    assert!(
        [constants::WORDS_PER_ROW, constants::RECORDS_PER_ROW, constants::NOISE_SIDE]
            .iter()
            .all(|side| side.is_power_of_two())
    );
}

#[test]
fn the_preprocessor_picks_a_driver_s_branch_numbers_bindings_and_names_a_missing_module() {
    let [hardware, software] =
        [false, true].map(|is_software| preprocess("passes/light", is_software).unwrap());
    assert!(hardware.contains("@group(0) @binding(0) ") && !hardware.contains("frame_uniforms"));
    assert!(software.contains("frame_uniforms"));
    assert_eq!(software.matches("struct Frame ").count(), 1);
    assert_eq!(preprocess("passes/none", false), Err(PreprocessError::UnknownModule("passes/none".into())));
}

#[test]
fn on_a_software_driver_every_entry_point_loads_the_frame_first_and_no_loop_tests_at_its_top() {
    let mut entry_points = 0;
    for name in modules() {
        let source = preprocess(&name, true).unwrap();
        let is_loop =
            |line: &&str| ["for (", "while "].iter().any(|start| line.trim_start().starts_with(start));
        assert_eq!(source.lines().find(is_loop), None, "{name}");

        let module = validated(&name, true);
        let loader = module.functions.iter().find(|(_, own)| own.name.as_deref() == Some("load_frame"));
        for (entry, (loader, _)) in module.entry_points.iter().zip(loader.into_iter().cycle()) {
            let first = entry.function.body.first();
            assert!(
                matches!(first, Some(naga::Statement::Call { function, .. }) if *function == loader),
                "{name}: {}",
                entry.name
            );
            entry_points += 1;
        }
    }
    assert!(entry_points > 0);
}

#[test]
#[ignore = "needs Chromium"]
fn a_browser_compiles_every_shader() {
    let folder = tempfile::tempdir().unwrap();
    for name in modules() {
        std::fs::write(folder.path().join(name.replace('/', "-")), preprocess(&name, false).unwrap())
            .unwrap();
    }
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/readers/browser/shaders.mjs");
    let output = std::process::Command::new("node").arg(script).arg(folder.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["compiled"], modules().len());
    assert!(report["errors"] == serde_json::json!([]), "{:#}", report["errors"]);
}
