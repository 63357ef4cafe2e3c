// Draws to a canvas, frame after frame. lamplight.d.ts documents it.

import { Surface } from "./runtime.js";

/** @import { Camera, Level, Size } from "./runtime.js" */

/** A canvas gets fewer pixels than the display has where it would otherwise have more than these. */
const MOST_PIXELS = 2560 * 1440;
/** The most time that one frame reports, so that the game does not leap ahead after a stall. */
const LONGEST_FRAME_SECONDS = 0.25;
/** How long a screen waits before it asks again for a device. */
const RETRY_MILLISECONDS = 1000;

export class Screen extends EventTarget {
  /** @type {HTMLCanvasElement} */
  #canvas;
  /** @type {Surface} */
  #surface;
  #isRestoring = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Surface} surface
   */
  constructor(canvas, surface) {
    super();
    this.#canvas = canvas;
    this.#surface = surface;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @returns {Promise<Screen>}
   */
  static async open(canvas) {
    if (!navigator.gpu) {
      throw new Error("the browser has no WebGPU");
    }
    return new Screen(canvas, await Surface.open(canvas));
  }

  /** @returns {Size} */
  get size() {
    return [this.#canvas.width, this.#canvas.height];
  }

  /** @returns {number} */
  get framesInFlight() {
    return this.#surface.isLost ? 0 : this.#surface.framesInFlight;
  }

  /** @returns {string[]} */
  warnings() {
    return this.#surface.warnings();
  }

  /** @returns {Size} */
  fit() {
    this.#checkDevice();
    const { width, height } = this.#canvas.getBoundingClientRect();
    const pixels = width * height * devicePixelRatio ** 2;
    // A whole divisor keeps the art's pixels even.
    const ratio = devicePixelRatio / Math.max(1, Math.ceil(Math.sqrt(pixels / MOST_PIXELS)));
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
    if (across !== this.#canvas.width || down !== this.#canvas.height) {
      this.#canvas.width = across;
      this.#canvas.height = down;
    }
    return this.size;
  }

  /**
   * @param {Level} level
   * @param {Camera} camera
   * @returns {void}
   */
  draw(level, camera) {
    this.#checkDevice();
    this.#surface.draw(level, camera);
  }

  #checkDevice() {
    if (this.#surface.isLost && !this.#isRestoring) {
      this.#isRestoring = true;
      this.dispatchEvent(new Event("lost"));
      void this.#restore();
    }
  }

  /** @returns {Promise<void>} */
  async #restore() {
    const surface = await Surface.open(this.#canvas).catch(() => undefined);
    if (!surface) {
      setTimeout(() => this.#restore(), RETRY_MILLISECONDS);
      return;
    }
    this.#surface.free();
    this.#surface = surface;
    this.#isRestoring = false;
    this.dispatchEvent(new Event("restored"));
  }
}

/**
 * @param {Screen} screen
 * @param {(seconds: number) => void} frame
 * @returns {() => void}
 */
export function run(screen, frame) {
  /** @type {number | undefined} */
  let last;
  let request = 0;
  /** @param {number} now */
  const tick = (now) => {
    const own = request;
    // Frames that queue up behind a slow GPU would only delay the controls.
    if (screen.framesInFlight < 2) {
      frame(Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME_SECONDS));
      last = now;
    }
    // `frame` may have stopped the loop.
    if (request === own) {
      request = requestAnimationFrame(tick);
    }
  };
  const pause = () => {
    cancelAnimationFrame(request);
    [request, last] = [0, undefined];
  };
  const followVisibility = () => {
    pause();
    request = document.hidden ? 0 : requestAnimationFrame(tick);
  };
  document.addEventListener("visibilitychange", followVisibility);
  followVisibility();
  return () => {
    document.removeEventListener("visibilitychange", followVisibility);
    pause();
  };
}
