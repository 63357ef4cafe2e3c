import type { Camera, Input, Level, Size } from "./runtime.js";

export { Level } from "./runtime.js";
export type {
  Actor,
  Angle,
  Area,
  Camera,
  Input,
  LevelEvent,
  Light,
  MapObject,
  Pick,
  Point,
  Properties,
  PropertyValue,
  ScenePoint,
  Size,
  Sprite,
  Tile,
} from "./runtime.js";

/** Whether the browser can draw levels. */
export function hasWebGpu(): Promise<boolean>;

export interface LoadOptions {
  /** The file of the map to start in, such as `maps/inn.map.json`. By default it is the project's first. */
  map?: string;
  /** Is called with the bytes downloaded so far. `total` is 0 if the server does not say it. */
  onProgress?: (loaded: number, total: number) => void;
  /** Where `runtime_bg.wasm` is, if it is not beside this module. */
  runtimeUrl?: string | URL;
}

/** Loads a project from a ZIP file, given as its address or its bytes. An error's message names the file at fault. */
export function loadLevel(pack: string | URL | Uint8Array, options?: LoadOptions): Promise<Level>;

/** A canvas that levels are drawn to. When its GPU device is lost it fires `lost`, gets a new one, and fires `restored`. */
export class Screen extends EventTarget {
  private constructor();
  /** Load a level first. This fails where there is no WebGPU. */
  static open(canvas: HTMLCanvasElement): Promise<Screen>;
  /** The canvas's size in its own pixels. */
  get size(): Size;
  /** The number of frames that the GPU has not finished yet. */
  get framesInFlight(): number;
  /** Gives the canvas the pixels that its size on the page needs, and returns their number. CSS must set that size. */
  fit(): Size;
  /** Fills the canvas, and drops the sprites and the lights that were added for this frame. */
  draw(level: Level, camera: Camera): void;
  /** What the last frame thinned out or omitted because a budget overflowed. */
  warnings(): string[];
}

/**
 * Calls `frame` with the seconds since the last call, as often as the display and the GPU allow, and never while the tab is
 * hidden. Returns a function that stops it. An exception in `frame` stops it too.
 */
export function run(screen: Screen, frame: (seconds: number) => void): () => void;

/**
 * Reads the player's controls. The arrows or WASD walk, Shift runs and E pulls a lever. A gamepad has its left stick or its
 * pad, its east button and its south button. A finger walks by dragging, runs by dragging further, and pulls by tapping.
 */
export class Controls {
  /** `element` is the one that takes touches, which is usually the canvas. */
  constructor(element: HTMLElement);
  /** Where a dragging finger came down and how far it has moved, in CSS pixels, for drawing a stick. */
  get touch(): { start: [number, number]; offset: [number, number] } | undefined;
  /** What is held, or was tapped since the last call. */
  read(): Required<Input>;
  /** Stops listening. */
  dispose(): void;
}
