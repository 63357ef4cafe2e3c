// What the visitor has chosen to see, and the link that restores it.

/** @import { Camera, Input, Level, Size } from "./lamplight.js" */

/**
 * What the export wrote into the page.
 * @typedef {object} Settings
 * @property {string} pack
 * @property {string} map The file of the map to start in.
 * @property {{ file: string, name: string }[]} maps
 * @property {{ file: string, caption: string }[]} stills
 * @property {string[]} modules
 * @property {boolean} controls
 */

const ZOOM_RANGE = [0.25, 4];
const PITCH_RANGE = [15, 85];
const USUAL_PITCH = 51.34;

/** @type {(value: number, range: number[]) => number} */
const clamp = (value, [least, most]) => Math.max(least, Math.min(value, most));

export class View {
  /** Whether the view is the 3D one. Until the visitor chooses, each map has its own. @type {boolean | undefined} */
  is3d;
  /** The visitor's own angle for the 3D view. @type {{ yaw: number, pitch: number } | undefined} */
  angle;
  zoom = 1;
  /** The saved camera that is looked through. With no name, the camera follows the player. */
  cameraName = "";
  dayPasses = true;
  isPaused = false;
  isDraft = false;
  showsControls = true;
  #pathSeconds = 0;

  /**
   * @param {Level} level
   * @param {Size} size
   */
  constructor(level, size) {
    this.level = level;
    /** The camera that the last frame was drawn through. @type {Camera} */
    this.camera = level.fit(size);
  }

  /** @param {string} name */
  chooseCamera(name) {
    this.cameraName = name;
    this.#pathSeconds = 0;
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    const from = this.angle ?? { yaw: 0, pitch: USUAL_PITCH, ...this.camera.angle };
    this.angle = { yaw: (from.yaw + yaw) % 360, pitch: clamp(from.pitch + pitch, PITCH_RANGE) };
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.zoom = clamp(this.zoom * factor, ZOOM_RANGE);
  }

  /**
   * Moves the level and the camera on.
   * @param {Required<Input>} input
   * @param {number} elapsed
   * @param {Size} size
   */
  update(input, elapsed, size) {
    const { level } = this;
    const seconds = this.isPaused ? 0 : elapsed;
    const { day, hour, file } = level;
    level.advance(seconds);
    if (!this.dayPasses) {
      Object.assign(level, { day, hour });
    }
    level.setDraft(this.isDraft);
    this.camera = this.#withAngle(level.walk(this.isPaused ? {} : input, this.camera, seconds, size, this.zoom));
    if (level.file !== file || (!this.isPaused && input.direction.some((part) => part !== 0))) {
      this.cameraName = "";
    }
    const saved = level.cameras().find(({ name }) => name === this.cameraName);
    this.#pathSeconds = saved?.seconds ? (this.#pathSeconds + seconds) % saved.seconds : 0;
    return saved ? level.playCamera(saved.name, this.#pathSeconds, size) : this.camera;
  }

  /**
   * @param {Camera} camera
   * @returns {Camera}
   */
  #withAngle(camera) {
    return { ...camera, angle: (this.is3d ?? camera.angle) ? { ...camera.angle, ...this.angle } : null };
  }

  /** @returns {string} The part of a link after its `#`. */
  toLink() {
    const { level } = this;
    /** @type {(numbers: number[]) => string} */
    const list = (numbers) => numbers.map((number) => Number(number.toFixed(2))).join(",");
    const parts = {
      map: level.file,
      at: list(level.player().position),
      hour: list([level.hour]),
      weather: level.weather,
      view: this.camera.angle ? "3d" : "flat",
      angle: this.angle && list([this.angle.yaw, this.angle.pitch]),
      zoom: this.zoom !== 1 && list([this.zoom]),
      camera: this.cameraName,
      paused: this.isPaused && "1",
      draft: this.isDraft && "1",
      controls: !this.showsControls && "0",
    };
    const given = Object.entries(parts).flatMap(([key, value]) => (value ? [[key, value]] : []));
    return String(new URLSearchParams(given)).replaceAll("%2C", ",").replaceAll("%2F", "/");
  }

  /**
   * Restores what a link says, and returns a message for each part of it that cannot be followed.
   * @param {string} link
   * @returns {string[]}
   */
  fromLink(link) {
    const { level } = this;
    /** @type {(text: string, count: number) => number[]} */
    const numbers = (text, count) => {
      const parts = text.split(",").map(Number);
      if (parts.length !== count || !parts.every(Number.isFinite)) {
        throw new Error(`it needs ${count === 1 ? "a number" : "two numbers"}`);
      }
      return parts;
    };
    /** @type {Record<string, (text: string) => unknown>} */
    const readers = {
      map: (file) => file === level.file || level.goTo(file),
      at: (text) => level.placeActor(level.player().id, /** @type {[number, number]} */ (numbers(text, 2))),
      hour: (text) => ([level.hour, this.dayPasses] = [numbers(text, 1)[0], false]),
      weather: (name) => (level.weather = name),
      view: (name) => (this.is3d = name === "3d"),
      angle: (text) => {
        const [yaw, pitch] = numbers(text, 2);
        this.angle = { yaw, pitch: clamp(pitch, PITCH_RANGE) };
      },
      zoom: (text) => (this.zoom = clamp(numbers(text, 1)[0], ZOOM_RANGE)),
      camera: (name) => {
        if (!level.cameras().some((saved) => saved.name === name)) {
          throw new Error(`the map has no camera named "${name}"`);
        }
        this.chooseCamera(name);
      },
      paused: (text) => (this.isPaused = text !== "0"),
      draft: (text) => (this.isDraft = text !== "0"),
      controls: (text) => (this.showsControls = text !== "0"),
    };
    const given = new URLSearchParams(link);
    return Object.entries(readers).flatMap(([key, read]) => {
      try {
        given.getAll(key).forEach((text) => read(text));
        return [];
      } catch (error) {
        return [`The link's "${key}" is ignored: ${/** @type {Error} */ (error).message}`];
      }
    });
  }
}
