// The page's controls: the bar, its keys, and the mouse on the picture.

/** @import { Settings, View } from "./view.js" */

const TURN_DEGREES = 45;
const DEGREES_PER_PIXEL = 0.3;
/** @type {Record<string, string | undefined>} */
const KEYS = { KeyV: "view", KeyQ: "left", KeyR: "right", KeyP: "pause", KeyF: "fullscreen", KeyH: "hide" };

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`index.html is damaged: it has no "${id}"`);
  }
  return found;
}

/**
 * Shows lines of text over the picture, or with none, hides the last ones.
 * @param {string[]} lines
 */
export function notify(lines) {
  const notice = element("notice", HTMLElement);
  notice.querySelector("p")?.replaceChildren(lines.join("\n"));
  notice.hidden = lines.length === 0;
  notice.onclick = (event) => (notice.hidden = event.target instanceof HTMLButtonElement);
}

/**
 * @param {string} id
 * @param {[label: string, value: string][]} choices
 * @param {string} chosen
 */
function showChoices(id, choices, chosen) {
  const select = element(id, HTMLSelectElement);
  // A list that is open must not change under the pointer.
  const state = JSON.stringify([choices, chosen]);
  if (select.dataset.state !== state) {
    select.dataset.state = state;
    select.replaceChildren(...choices.map(([label, value]) => new Option(label, value, false, value === chosen)));
    select.parentElement?.toggleAttribute("hidden", choices.length < 2);
  }
}

export class Bar {
  #view;
  #settings;

  /**
   * @param {View} view
   * @param {Settings} settings
   */
  constructor(view, settings) {
    this.#view = view;
    this.#settings = settings;
    if (settings.controls) {
      this.#connectButtons();
      this.#connectFields();
      this.#connectMouse();
    }
  }

  #connectButtons() {
    const view = this.#view;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      day: () => (view.dayPasses = !view.dayPasses),
      view: () => ([view.is3d, view.cameraName] = [!view.camera.angle, ""]),
      more: () =>
        (element("more", HTMLButtonElement).ariaExpanded = String(element("bar", HTMLElement).classList.toggle("open"))),
      left: () => view.turn(-TURN_DEGREES, 0),
      right: () => view.turn(TURN_DEGREES, 0),
      pause: () => (view.isPaused = !view.isPaused),
      draft: () => (view.isDraft = !view.isDraft),
      link: () => this.#copyLink(),
      fullscreen: () =>
        document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
      hide: () => (view.showsControls = !view.showsControls),
      show: () => (view.showsControls = true),
    };
    for (const [id, action] of Object.entries(actions)) {
      element(id, HTMLButtonElement).onclick = action;
    }
    element("fullscreen", HTMLButtonElement).disabled = !document.fullscreenEnabled;
    addEventListener("keydown", (event) => {
      const id = KEYS[event.code];
      if (
        id &&
        !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement)
      ) {
        element(id, HTMLButtonElement).click();
      }
    });
  }

  #connectFields() {
    const view = this.#view;
    const hour = element("hour", HTMLInputElement);
    hour.oninput = () => ([view.level.hour, view.dayPasses] = [hour.valueAsNumber, false]);
    /** @type {Record<string, (value: string) => unknown>} */
    const choices = {
      weather: (name) => (view.level.weather = name),
      map: (file) => {
        view.chooseCamera("");
        view.level.goTo(file);
      },
      camera: (name) => view.chooseCamera(name),
    };
    for (const [id, choose] of Object.entries(choices)) {
      const select = element(id, HTMLSelectElement);
      select.onchange = () => {
        try {
          choose(select.value);
        } catch (error) {
          select.dataset.state = "";
          notify([/** @type {Error} */ (error).message]);
        }
      };
    }
    // After the mouse has used a field, the keys walk again. Whoever reached it with the keyboard stays in it.
    let isByPointer = false;
    addEventListener("pointerdown", () => (isByPointer = true));
    addEventListener("keydown", () => (isByPointer = false));
    element("bar", HTMLElement).onchange = () => isByPointer && element("canvas", HTMLElement).focus();
  }

  #connectMouse() {
    const canvas = element("canvas", HTMLElement);
    canvas.onpointermove = (event) => {
      if (event.pointerType === "mouse" && event.buttons && this.#view.camera.angle) {
        this.#view.turn(-event.movementX * DEGREES_PER_PIXEL, event.movementY * DEGREES_PER_PIXEL);
      }
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#view.zoomBy(2 ** (-event.deltaY / 500));
    };
  }

  async #copyLink() {
    // A changed hash would be followed, which would stop the day.
    history.replaceState(null, "", `#${this.#view.toLink()}`);
    try {
      await navigator.clipboard.writeText(location.href);
      notify(["The link to this view is copied."]);
    } catch {
      notify(["This link restores the view:", location.href]);
    }
  }

  /** Makes the controls show the state of the level and the view. */
  refresh() {
    const view = this.#view;
    const { level } = view;
    element("bar", HTMLElement).hidden = !(this.#settings.controls && view.showsControls);
    element("show", HTMLElement).hidden = !this.#settings.controls || view.showsControls;
    const minutes = Math.round(level.hour * 60) % (24 * 60);
    const clock = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
    element("clock", HTMLOutputElement).value = clock;
    Object.assign(element("hour", HTMLInputElement), { valueAsNumber: level.hour, ariaValueText: clock });
    const pressed = { day: view.dayPasses, view: Boolean(view.camera.angle), pause: view.isPaused, draft: view.isDraft };
    for (const [id, isPressed] of Object.entries(pressed)) {
      element(id, HTMLElement).ariaPressed = String(isPressed);
    }
    for (const id of ["left", "right"]) {
      element(id, HTMLButtonElement).disabled = !view.camera.angle || view.cameraName !== "";
    }
    /** @type {(name: string) => [string, string]} */
    const named = (name) => [name, name];
    showChoices("weather", level.weathers().map(named), level.weather);
    showChoices(
      "map",
      this.#settings.maps.map(({ name, file }) => [name, file]),
      level.file,
    );
    showChoices("camera", [["Player", ""], ...level.cameras().map(({ name }) => named(name))], view.cameraName);
  }
}
