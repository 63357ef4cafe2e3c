// Usage: node tests/readers/phaser.mjs MAP.tmj
//
// Parses a map with Phaser's Tiled parser and prints what it found, in the form that pytiled.py describes.
// Fails if Phaser throws or warns.

import console from "node:console";
import { readFileSync } from "node:fs";
import { createRequire, Module } from "node:module";
import { dirname, join } from "node:path";
import process from "node:process";

/** @typedef {[x: number, y: number, tileset: string, id: number, flags: number]} Cell */
/** @typedef {{type: string, startx?: number, starty?: number, layers?: FileLayer[]}} FileLayer */
/** @typedef {{orientation: string, infinite?: boolean, layers: FileLayer[]}} FileMap */

const HORIZONTAL = 4;
const VERTICAL = 2;
const DIAGONAL = 1;

/** Tiled's flip bits for a tile that is not mirrored, by clockwise quarter turns. */
const TURNED = [0, HORIZONTAL | DIAGONAL, HORIZONTAL | VERTICAL, VERTICAL | DIAGONAL];
/** The same for a tile with `flipX`. */
const MIRRORED = [HORIZONTAL, HORIZONTAL | VERTICAL | DIAGONAL, VERTICAL, DIAGONAL];

/**
 * Runs `Phaser.Tilemaps.Parsers.Tiled.ParseJSONTiled`. The package's bundle needs a browser, so this loads
 * the function's module from the sources that the package ships.
 *
 * @param {FileMap} file
 * @returns {Phaser.Tilemaps.MapData}
 */
function parse(file) {
  const require = createRequire(import.meta.url);
  const root = dirname(require.resolve("phaser/package.json"));
  // The parser never uses the device detection, but imports it indirectly, and it probes the DOM as it loads.
  const device = join(root, "src/device/index.js");
  require.cache[device] = Object.assign(new Module(device), { loaded: true });
  const parseJSONTiled = require(join(root, "src/tilemaps/parsers/tiled/ParseJSONTiled.js"));
  // Phaser decodes base64 layers with `window.atob`.
  Object.assign(globalThis, { window: { atob: globalThis.atob } });
  console.warn = (...message) => {
    throw new Error(`Phaser warned: ${message.join(" ")}`);
  };
  return parseJSONTiled("map", file, true);
}

/**
 * The tileset's name and the local id of a global id, found through Phaser's `tiles` index.
 *
 * For each image of a collection Phaser appends a one-tile tileset, named after the image's path, to the
 * map's own. A tile in one of those is reported under the collection that lists its global id.
 *
 * @param {Phaser.Tilemaps.MapData} map
 * @param {number} gid
 * @returns {[string, number]}
 */
function resolve(map, gid) {
  const tileset = map.tilesets[map.tiles[gid][2]];
  const collection = map.imageCollections.find(
    (/** @type {Phaser.Tilemaps.ImageCollection} */ { images }) =>
      images.some((image) => image.gid === tileset.firstgid && image.image === tileset.name),
  );
  const { name, firstgid } = collection ?? tileset;
  return [name, gid - firstgid];
}

/**
 * Tiled's flip bits, recovered from the transform that Phaser made of them.
 *
 * @param {Phaser.Tilemaps.Tile} tile
 * @param {boolean} hexagonal
 * @returns {number}
 */
function flags(tile, hexagonal) {
  if (hexagonal) {
    // The diagonal bit is a turn of 60 degrees here, and a fourth bit, not reported, is one of 120.
    const sixths = Math.round(tile.rotation / (Math.PI / 3));
    return (tile.flipX ? HORIZONTAL : 0) | (tile.flipY ? VERTICAL : 0) | (sixths % 2 ? DIAGONAL : 0);
  }
  return (tile.flipX ? MIRRORED : TURNED)[Math.round(tile.rotation / (Math.PI / 2))];
}

/**
 * The file's tile layers, depth first, which is the order of Phaser's flat list.
 *
 * @param {FileLayer[]} layers
 * @returns {FileLayer[]}
 */
function tileLayers(layers) {
  return layers.flatMap((layer) => (layer.type === "tilelayer" ? [layer] : tileLayers(layer.layers ?? [])));
}

/**
 * @param {FileMap} file
 * @returns {{tilesets: number, objects: number, layers: Cell[][]}}
 */
function summarize(file) {
  const map = parse(file);
  const fileLayers = tileLayers(file.layers);
  const layers = /** @type {Phaser.Tilemaps.LayerData[]} */ (map.layers).map((layer, index) => {
    // Phaser counts an infinite layer's cells from the layer's first, and keeps where that is only in
    // pixels, added to the offsets of the layer and its groups.
    const { startx = 0, starty = 0 } = file.infinite ? fileLayers[index] : {};
    return layer.data
      .flat()
      .filter((tile) => tile !== null)
      .map(
        /** @returns {Cell} */
        (tile) => [
          startx + tile.x,
          starty + tile.y,
          ...resolve(map, tile.index),
          flags(tile, file.orientation === "hexagonal"),
        ],
      );
  });
  /** @type {Phaser.Tilemaps.ImageCollection[]} */
  const collections = map.imageCollections;
  const images = collections.flatMap((collection) => collection.images);
  const objectLayers = /** @type {Phaser.Tilemaps.ObjectLayer[]} */ (map.objects);
  return {
    tilesets: map.tilesets.length - images.length + collections.length,
    objects: objectLayers.flatMap((layer) => layer.objects).length,
    layers,
  };
}

if (process.argv.length === 3) {
  console.log(JSON.stringify(summarize(JSON.parse(readFileSync(process.argv[2], "utf8")))));
} else {
  console.error("Usage: node phaser.mjs MAP.tmj");
  process.exitCode = 2;
}
