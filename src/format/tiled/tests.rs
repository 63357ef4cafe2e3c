use std::io::Write;

use base64::Engine;
use image::RgbaImage;

use crate::fixture::{self, Fixture, color, tile};
use crate::format::diagnostic::FileResult;
use crate::format::loaded_project::LoadedProject;
use crate::model::id::Id;
use crate::model::space::CellPos;

const TILESET: &str = r#"<tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><image source="art/a b.png" width="999"/></tileset>"#;
const IDS: [u32; 4] = [1, 0, 10, 64];

/// Writes some files beside the fixture's sheet, whose first tile is marked, and opens the first file.
fn open(files: &[(&str, &str)]) -> FileResult<LoadedProject> {
    let folder = tempfile::tempdir().unwrap();
    let mut art = Fixture::new(1, 1);
    art.repaint(0, 0, |x, y| color(x as u16 / 8, y as u16 / 8));
    std::fs::create_dir(folder.path().join("art")).unwrap();
    std::fs::write(folder.path().join("art/a b.png"), &art.project.images["images/test.png"].file).unwrap();
    // A magenta border of 1 px and gaps of 2 px round two 4 px tiles, the second with a magenta corner.
    let spaced = RgbaImage::from_fn(12, 6, |x, y| {
        match (x, y) {
            (1..=4, 1..=4) => color(1, 1),
            (7..=10, 1..=4) if (x, y) != (7, 1) => color(2, 2),
            _ => [255, 0, 255, 255],
        }
        .into()
    });
    std::fs::write(folder.path().join("spaced.png"), &fixture::image(spaced).file).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    Ok(LoadedProject::open_map(Some(&folder.path().join(files[0].0)))?.0)
}

fn tmx(tileset: &str, data: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"2\" height=\"2\" tilewidth=\"16\" tileheight=\"16\">\n{tileset}\n<layer id=\"1\" name=\"L &amp; M\" width=\"2\" height=\"2\">{data}</layer></map>"
    )
}

fn tmj(tileset: &str, data: &str) -> String {
    format!(
        r#"{{"orientation":"orthogonal","width":2,"height":2,"tilewidth":16,"tileheight":16,"tilesets":[{tileset}],"layers":[{{"type":"tilelayer","id":1,"name":"L & M","width":2,"height":2,{data}}}]}}"#
    )
}

fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut out, Default::default()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            bytes.as_slice(),
            &mut out,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    base64::prelude::BASE64_STANDARD.encode(out)
}

#[test]
fn every_encoding_and_every_place_for_a_tileset_gives_the_same_map() {
    let tsx = TILESET.replace("firstgid=\"1\" ", "");
    let tsj = r#"{"firstgid":1,"name":"a","tilewidth":16,"tileheight":16,"image":"art\\a b.png"}"#;
    let mut maps = vec![
        tmx(TILESET, "<data encoding=\"csv\">\r\n1,0,\r\n10,64\r\n</data>"),
        tmx(
            r#"<tileset firstgid="1" source="a.tsj"/>"#,
            r#"<data><tile gid="1"/><tile/><tile gid="10"/><tile gid="64"/></data>"#,
        ),
        tmj(r#"{"firstgid":1,"source":"a.tsx"}"#, r#""data":[1,0,10,64]"#),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&IDS, compression);
        maps.push(tmx(
            r#"<tileset firstgid="1" source="a.tsx"/>"#,
            &format!("<data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n</data>"),
        ));
        maps.push(tmj(tsj, &format!(r#""encoding":"base64","compression":"{compression}","data":"{data}""#)));
    }
    for text in maps {
        let loaded = open(&[("m.any", &text), ("a.tsx", &tsx), ("a.tsj", tsj)]).unwrap();
        assert_eq!(loaded.diagnostics, [], "{text}");
        let fixture = Fixture::from_project(loaded.project);
        let cells: Vec<_> = fixture.map().cells(Id(1)).cells().collect();
        assert_eq!(
            cells,
            [
                (CellPos::new(0, 0), tile(0, 0)),
                (CellPos::new(0, 1), tile(1, 1)),
                (CellPos::new(1, 1), tile(7, 7))
            ],
            "{text}"
        );
        assert_eq!(fixture.layer(Id(1)).name, "L & M");
    }
}

#[test]
fn all_eight_flips_draw_as_tiled_defines_them() {
    for flags in 0..8 {
        let loaded = open(&[(
            "m.tmx",
            &tmx(TILESET, &format!("<data encoding=\"csv\">{},0,0,0</data>", 1_u32 | flags << 29)),
        )])
        .unwrap();
        let picture = Fixture::from_project(loaded.project).picture();
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            // Tiled swaps the axes and then mirrors, so going back is mirroring and then swapping.
            let (u, v) = (x ^ (flags >> 2 & 1), y ^ (flags >> 1 & 1));
            let (u, v) = if flags & 1 == 1 { (v, u) } else { (u, v) };
            assert_eq!(
                picture.get_pixel(8 * x + 3, 8 * y + 3).0,
                color(u as u16, v as u16),
                "flags {flags:03b}"
            );
        }
    }
}

#[test]
fn margin_spacing_and_colour_key_cut_the_right_px() {
    let tileset = r#"<tileset firstgid="5" name="s" tilewidth="4" tileheight="4" margin="1" spacing="2"><image source="spaced.png" trans="ff00ff"/></tileset>"#;
    let picture = Fixture::from_project(
        open(&[("m.tmx", &tmx(tileset, "<data encoding=\"csv\">5,6,0,0</data>"))]).unwrap().project,
    )
    .picture();
    // Small tiles sit at the bottom left of their cells.
    let row = |x: u32| [0, 1, 3, 4].map(|step| picture.get_pixel(x + step, 12).0);
    assert_eq!(row(0), [color(1, 1), color(1, 1), color(1, 1), [0; 4]]);
    assert_eq!(row(16), [[0; 4], color(2, 2), color(2, 2), [0; 4]]);
}

#[test]
fn objects_take_what_they_leave_out_from_their_template() {
    let objects = r#"<objectgroup id="2"><object id="4" template="t.tx" x="3" y="5"><properties><property name="b">two
lines</property></properties></object></objectgroup></map>"#;
    let template = r#"<template><object name="Coin" width="8"><properties><property name="a" type="int" value="7"/><property name="b" value="old"/></properties><ellipse/></object></template>"#;
    let map = tmx(TILESET, "<data encoding=\"csv\">0,0,0,0</data>").replace("</map>", objects);
    let fixture = Fixture::from_project(open(&[("m.tmx", &map), ("t.tx", template)]).unwrap().project);
    let object = &fixture.map().items.objects[&Id(4)];
    assert_eq!(
        (object.name.as_str(), object.x, object.size[0], object.shape),
        ("Coin", 3.0, 8.0, crate::model::items::object::Shape::Ellipse)
    );
    assert_eq!(
        object.properties.iter().map(|property| property.value.to_string()).collect::<Vec<_>>(),
        ["7", "\"two\\nlines\""]
    );
}

#[test]
fn what_is_not_kept_or_not_found_is_reported() {
    let tileset = TILESET.replace("a b.png", "gone.png").replace("</tileset>", "<sparkle/></tileset>");
    let loaded = open(&[("m.tmx", &tmx(&tileset, "<data encoding=\"csv\">1,0,0,0</data>"))]).unwrap();
    let messages: Vec<String> = loaded.diagnostics.iter().map(ToString::to_string).collect();
    assert!(messages[0].contains("\"sparkle\" of tileset \"a\" is not imported"), "{messages:?}");
    assert!(messages[1].contains("gone.png: no such file"), "{messages:?}");
}

#[test]
fn bad_maps_are_refused_with_the_cause() {
    let good = tmx(TILESET, "<data encoding=\"csv\">1,0,10,64</data>");
    let bomb = format!(
        "<data encoding=\"base64\" compression=\"zlib\">{}</data>",
        packed(&vec![0; 1 << 20], "zlib")
    );
    let cases = [
        (good.replace("orthogonal", "isometric"), "orientation is isometric"),
        (good.replace("1,0,10,64", "1,0,10"), "m.tmx:4: layer \"L & M\": its data holds 3 cells"),
        (good.replace("10,64", "10,4294967296"), "not a 32-bit tile id"),
        (good.replace("firstgid=\"1\"", "firstgid=\"5\""), "cell 0, 0: tile 1 belongs to no tileset"),
        (good.replacen("width=\"2\"", "width=\"9000\"", 1), "from 1 to 8192"),
        (good.replacen("width=\"2\"", "width=\"NaN\"", 1), "m.tmx:2: width=\"NaN\""),
        (good.replace("</map>", ""), "cut short"),
        (good.replace("</map>", &"<group>".repeat(100_000)), "nest more than"),
        (tmx(TILESET, &bomb), "more than the 4 cells"),
        (TILESET.into(), "holds a tileset, and no map"),
    ];
    for (text, cause) in cases {
        let message = open(&[("m.tmx", &text)]).map(drop).unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    }
}

#[test]
fn wang_sets_of_every_age_become_terrains_and_shapes_become_collision() {
    let with = |inside: &str| {
        let tileset = format!(
            r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="art/a b.png"/>{inside}</tileset>"#
        );
        open(&[("map.tmx", &tmx(&tileset, r#"<data encoding="csv">1,2,3,4</data>"#))])
            .unwrap()
            .project
            .tilesets
            .remove(&1)
            .unwrap()
    };
    for inside in [
        r##"<wangsets><wangset name="s" type="corner"><wangcolor name="a" color="#ff0000"/><wangtile tileid="9" wangid="0,1,0,0,0,1,0,1"/></wangset></wangsets>"##,
        r##"<wangsets><wangset name="s"><wangcornercolor name="a" color="#ff0000"/><wangtile tileid="9" wangid="0x10100010"/></wangset></wangsets>"##,
        r#"<terraintypes><terrain name="a" tile="0"/></terraintypes><tile id="9" terrain="0,0,0,"/>"#,
    ] {
        let tileset = with(inside);
        assert_eq!(
            (
                tileset.terrain_sets[0].terrains[0].name.as_str(),
                tileset.tiles.get(1, 1).unwrap().terrains[0].marks
            ),
            ("a", [1, 0, 1, 0, 0, 0, 1, 0, 0])
        );
    }
    let shaped = |id: u32, height: u32| {
        format!(
            r#"<tile id="{id}" probability="0.5"><objectgroup><object x="0" y="0" width="16" height="{height}"/></objectgroup></tile>"#
        )
    };
    let tiles: Vec<_> = with(&[shaped(0, 8), shaped(1, 2)].concat())
        .tiles
        .iter()
        .map(|tile| (tile.collision, tile.shapes.len(), tile.weight))
        .collect();
    assert_eq!(tiles, [(true, 1, 0.5), (false, 1, 0.5)]);
}

#[test]
fn a_map_whose_tileset_file_is_missing_opens_and_says_so() {
    let text =
        tmx(r#"<tileset firstgid="1" source="gone.tsx"/>"#, r#"<data encoding="csv">1,0,10,64</data>"#);
    let loaded = open(&[("m.tmx", &text)]).unwrap();
    let messages: Vec<_> = loaded.diagnostics.iter().map(ToString::to_string).collect();
    assert!(messages.iter().any(|message| message.contains("gone.tsx: no such file")), "{messages:?}");
    let map = loaded.project.maps.values().next().unwrap();
    assert_eq!(map.settings.layers.len(), 1);
}
