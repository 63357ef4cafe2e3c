// Reads the keyboard, gamepads and touch. lamplight.d.ts documents it.

/** @import { Input } from "./runtime.js" */

/** The keys that walk right and down, or with -1, left and up. They are places on the keyboard, whatever its layout. */
const KEYS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
  ["KeyA", [-1, 0]],
  ["KeyD", [1, 0]],
  ["KeyW", [0, -1]],
  ["KeyS", [0, 1]],
]);
/** The buttons of the standard gamepad layout. */
const BUTTONS = { south: 0, east: 1, up: 12, down: 13, left: 14, right: 15 };
/** A stick rests within this share of its range. */
const DEAD_ZONE = 0.2;
/** A finger walks at full speed this many CSS pixels from where it came down, and runs at twice as many. */
const TOUCH_RANGE = 40;

export class Controls {
  /** @type {Set<string>} */
  #held = new Set();
  /**
   * The keys that have gone down since the last reading. A tap on the screen counts as the key E.
   * @type {Set<string>}
   */
  #tapped = new Set();
  /** @type {{ id: number, start: [number, number], offset: [number, number], hasMoved: boolean } | undefined} */
  #touch;
  #listeners = new AbortController();

  /** @param {HTMLElement} element */
  constructor(element) {
    const options = { signal: this.#listeners.signal };
    element.style.touchAction = "none";
    addEventListener("keydown", (event) => this.#press(event), options);
    addEventListener("keyup", (event) => this.#held.delete(event.code), options);
    addEventListener("blur", () => this.#held.clear(), options);
    element.addEventListener("pointerdown", (event) => this.#startTouch(event), options);
    element.addEventListener("pointermove", (event) => this.#moveTouch(event), options);
    element.addEventListener("pointerup", (event) => this.#endTouch(event), options);
    element.addEventListener("pointercancel", (event) => this.#endTouch(event), options);
  }

  /** @returns {{ start: [number, number], offset: [number, number] } | undefined} */
  get touch() {
    return this.#touch?.hasMoved ? { start: this.#touch.start, offset: this.#touch.offset } : undefined;
  }

  /** @returns {Required<Input>} */
  read() {
    const keys = new Set([...this.#held, ...this.#tapped]);
    this.#tapped.clear();
    const pushes = [...keys].map((key) => KEYS.get(key) ?? [0, 0]);
    let running = keys.has("ShiftLeft") || keys.has("ShiftRight");
    let using = keys.has("KeyE");
    for (const pad of gamepads()) {
      /** @type {(button: number) => boolean} */
      const isDown = (button) => pad.buttons[button]?.pressed ?? false;
      const [right = 0, down = 0] = pad.axes;
      pushes.push(Math.hypot(right, down) > DEAD_ZONE ? [right, down] : [0, 0]);
      pushes.push([+isDown(BUTTONS.right) - +isDown(BUTTONS.left), +isDown(BUTTONS.down) - +isDown(BUTTONS.up)]);
      running ||= isDown(BUTTONS.east);
      using ||= isDown(BUTTONS.south);
    }
    if (this.touch) {
      const distance = Math.hypot(...this.touch.offset);
      pushes.push(this.touch.offset.map((part) => part / Math.max(distance, TOUCH_RANGE)));
      running ||= distance > 2 * TOUCH_RANGE;
    }
    /** @type {(axis: number) => number} */
    const along = (axis) => {
      const sum = pushes.reduce((total, push) => total + push[axis], 0);
      return Math.max(-1, Math.min(sum, 1));
    };
    return { direction: [along(0), along(1)], running, using };
  }

  /** @returns {void} */
  dispose() {
    this.#listeners.abort();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isForField = event.target instanceof Element && event.target.closest("input, select, textarea, [contenteditable]");
    if (isForField || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    this.#held.add(event.code);
    this.#tapped.add(event.code);
    if (KEYS.has(event.code)) {
      event.preventDefault();
    }
  }

  /** @param {PointerEvent} event */
  #startTouch(event) {
    if (event.pointerType === "touch") {
      this.#touch ??= { id: event.pointerId, start: [event.clientX, event.clientY], offset: [0, 0], hasMoved: false };
    }
  }

  /** @param {PointerEvent} event */
  #moveTouch(event) {
    if (this.#touch?.id === event.pointerId) {
      this.#touch.offset = [event.clientX - this.#touch.start[0], event.clientY - this.#touch.start[1]];
      this.#touch.hasMoved ||= Math.hypot(...this.#touch.offset) > DEAD_ZONE * TOUCH_RANGE;
    }
  }

  /** @param {PointerEvent} event */
  #endTouch(event) {
    if (this.#touch?.id === event.pointerId) {
      if (!this.#touch.hasMoved && event.type === "pointerup") {
        this.#tapped.add("KeyE");
      }
      this.#touch = undefined;
    }
  }
}

/** @returns {Gamepad[]} */
function gamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A page that shows the game in a frame may forbid gamepads.
    return [];
  }
}
