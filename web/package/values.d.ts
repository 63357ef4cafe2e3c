/** A position in world pixels: x east, y south. */
export type Point = [x: number, y: number];
/** A position in world pixels, with a height. */
export type ScenePoint = [east: number, up: number, south: number];
/** A width and a height in pixels. */
export type Size = [width: number, height: number];

/** Where a picture is taken from. */
export interface Camera {
  /** The world position at the picture's centre. */
  center: Point;
  /** The canvas's pixels for each world pixel. */
  scale: number;
  /** The angle of the 3D view. Without one, the camera shows the flat view. `{}` is the usual 3D angle. */
  angle?: Angle | null;
}

/** How the 3D view looks at the camera's centre. Angles are in degrees. */
export interface Angle {
  /** At 0 the camera looks north, and a greater yaw moves the eye east. */
  yaw?: number;
  /** From 10 to 90, up from the horizon. */
  pitch?: number;
  perspective?: boolean;
  fieldOfView?: number;
  lensShift?: [right: number, up: number];
}

/** The state of the player's controls in one frame. */
export interface Input {
  /** Right and down the picture, each from -1 to 1. */
  direction?: [right: number, down: number];
  running?: boolean;
  /** Whether to pull the lever that the player is at. */
  using?: boolean;
}

/** A picture in the world for one frame. It is lit and sorted, and casts a shadow, as a character does. */
export interface Sprite {
  /** A number from `Level.addImage` or `Level.tileImage`. */
  image: number;
  /** The point of the ground under the pivot. */
  position: Point;
  /** The pivot's height above the ground. */
  height?: number;
  /** Fractions of the size from the top left. By default it is the middle of the bottom edge. */
  pivot?: [number, number];
  size?: Size;
  /** The part of the image that shows. */
  source?: [left: number, top: number, width: number, height: number];
  /** Degrees clockwise. */
  rotation?: number;
  flip?: boolean;
  /** Multiplies the picture. Each part is from 0 to 1. */
  color?: [red: number, green: number, blue: number, opacity: number];
  lying?: boolean;
  additive?: boolean;
  selfLit?: boolean;
  castsShadow?: boolean;
}

/** A point light for one frame. What is left out is as a lantern has it. */
export interface Light {
  position: Point;
  radius: number;
  height?: number;
  /** Each part is from 0 to 1. */
  color?: [red: number, green: number, blue: number];
  intensity?: number;
  shadows?: boolean;
}

export interface Actor {
  id: number;
  /** Where the character's feet are. */
  position: Point;
  height: number;
  facing: [east: number, south: number];
  isPlayer: boolean;
}

export type PropertyValue = boolean | number | string | null | PropertyValue[] | Properties;
export interface Properties {
  [name: string]: PropertyValue;
}

/** Something that the designer placed. */
export interface MapObject {
  id: number;
  name: string;
  kind: string;
  layer: number;
  position: Point;
  rotation: number;
  shape:
    { kind: "point" } | { kind: "rectangle" | "ellipse"; size: Size } | { kind: "polygon" | "polyline"; points: Point[] };
  dialogue: string;
  properties: Properties;
}

export interface Tile {
  tileset: string;
  place: [column: number, row: number];
  kind: string;
  material: string;
  properties: Properties;
}

/** What is under a pixel of the picture. */
export interface Pick {
  /** Where the art under the pixel was painted. */
  point: Point;
  /** The ground under the pixel, behind anything that stands. */
  ground: Point;
  /** The id of the nearest character or sprite object there. */
  object: number | null;
}

export interface Area {
  kind: "object" | "moodZone" | "particleZone" | "trigger";
  id: number;
  name: string;
}

/** Something that has happened in a level. `from` and `to` are maps' files. */
export type LevelEvent =
  | { type: "entered" | "left"; actor: number; area: Area }
  | { type: "door" | "edge"; from: string; to: string }
  | { type: "hour"; hour: number };
