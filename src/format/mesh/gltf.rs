//! Reads a glTF 2.0 file, as JSON or as a GLB, into one mesh.

use gltf::json::Root;

use super::accessors::{Document, entry};
use super::links::Links;
use super::materials::MaterialReader;
use super::nodes::NodeTree;
use super::primitives::MeshBuilder;
use crate::format::diagnostic::FileResult;
use crate::format::storage::file::FileContents;
use crate::model::limits;
use crate::model::mesh::geometry::Mesh;

/// What is read before the rest, because an extension or another version may lay the rest out differently.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
struct Header {
    asset: gltf::json::Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
}

pub fn read(file: &FileContents, links: &mut Links, warnings: &mut Vec<String>) -> FileResult<Mesh> {
    let (json, binary) = split(file).map_err(|cause| file.error(cause))?;
    check_header(&json.json()?).map_err(|cause| file.error(cause))?;
    build(json.json()?, binary, links, warnings).map_err(|cause| file.error(cause))
}

/// The file's JSON, and the binary chunk of a GLB.
fn split(file: &FileContents) -> Result<(FileContents, Option<Vec<u8>>), String> {
    const HEADER_BYTES: u32 = 12;
    match file.bytes.as_chunks::<4>().0 {
        [magic, _, length, ..] if magic == b"glTF" && u32::from_le_bytes(*length) >= HEADER_BYTES => {
            let glb = gltf::Glb::from_slice(&file.bytes)
                .map_err(|error| format!("is a GLB that is damaged or cut short: {error}"))?;
            Ok((
                FileContents { path: file.path.clone(), bytes: glb.json.into_owned().into() },
                glb.bin.map(Into::into),
            ))
        }
        _ if file.bytes.starts_with(b"version https://git-lfs") => {
            Err("is a Git LFS pointer, and not the model itself. Run `git lfs pull`".into())
        }
        _ if file.path.extension().is_some_and(|own| own.eq_ignore_ascii_case("glb"))
            && !file.bytes.trim_ascii_start().starts_with(b"{") =>
        {
            Err("is not a GLB, because it does not start with a GLB's header".into())
        }
        _ => Ok((file.clone(), None)),
    }
}

fn check_header(Header { asset, extensions_required }: &Header) -> Result<(), String> {
    const READ: [&str; 5] = [
        "KHR_mesh_quantization",
        "KHR_texture_transform",
        "KHR_lights_punctual",
        "EXT_texture_webp",
        "MSFT_lod",
    ];
    if !asset.version.starts_with("2.") {
        return Err(format!("is glTF {}, and only glTF 2 can be read", asset.version));
    }
    let unknown = extensions_required
        .iter()
        .find(|name| !READ.contains(&name.as_str()) && !name.starts_with("KHR_materials_"));
    let Some(name) = unknown else { return Ok(()) };
    let compression = match name.as_str() {
        "KHR_draco_mesh_compression" => "Draco",
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => "meshopt",
        "KHR_texture_basisu" => "Basis Universal",
        _ => {
            return Err(format!(
                "needs the extension {name}, which Lamplight does not read. Export it again without that"
            ));
        }
    };
    Err(format!(
        "is compressed with {compression} ({name}), which Lamplight does not read. Export it again without compression"
    ))
}

fn check_counts(root: &Root) -> Result<(), String> {
    let counts = [
        ("nodes", root.nodes.len(), limits::MODEL_NODES),
        ("materials", root.materials.len(), limits::MODEL_MATERIALS),
        ("images", root.images.len(), limits::MODEL_MATERIALS),
        ("clips", root.animations.len(), limits::MODEL_MATERIALS),
    ];
    let excess = counts.into_iter().find(|(_, count, most)| count > most);
    excess.map_or(Ok(()), |(noun, count, most)| Err(format!("has {count} {noun}, and the limit is {most}")))
}

fn build(
    root: Root,
    mut binary: Option<Vec<u8>>,
    links: &mut Links,
    warnings: &mut Vec<String>,
) -> Result<Mesh, String> {
    check_counts(&root)?;
    let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
        Some(uri) => Ok(links.follow(uri)?),
        None => {
            binary.take().ok_or_else(|| "is damaged or cut short: one of its buffers has no data".to_owned())
        }
    });
    let buffers = buffers.collect::<Result<_, String>>()?;
    let document = Document::new(root, buffers);
    let tree = NodeTree::new(&document.root)?;
    let shown = tree.shown_meshes(&document.root)?;
    let mut builder = MeshBuilder::new(&document, &tree, &shown)?;
    let materials = MaterialReader::new(&document, links, warnings).read_all()?;
    for part in &shown {
        for primitive in &entry(&document.root.meshes, part.mesh, "mesh")?.primitives {
            builder.add(part, primitive, &materials, warnings)?;
        }
    }
    let clips = tree.clips(&document)?;
    builder.finish(materials.into_iter().map(|material| material.look).collect(), clips)
}
