// Loads the level and plays it.

import { Bar, element, notify } from "./bar.js";
import { Controls, Screen, hasWebGpu, loadLevel, run } from "./lamplight.js";
import { View } from "./view.js";

/** @import { Settings } from "./view.js" */

/**
 * @param {string} message
 * @param {number} [share] How much is done, from 0 to 1, if that is known.
 */
function showProgress(message, share) {
  // One download goes on after the other has failed.
  if (document.body.className === "failed") {
    return;
  }
  const bar = element("progress", HTMLProgressElement);
  element("message", HTMLElement).textContent = message;
  if (share === undefined) {
    bar.removeAttribute("value");
  } else {
    bar.value = share;
  }
}

/** @param {Controls} controls */
function showStick({ touch }) {
  const stick = element("stick", HTMLElement);
  stick.hidden = !touch;
  if (touch) {
    const shrink = Math.min(1, stick.clientWidth / 2 / Math.hypot(...touch.offset));
    stick.style.translate = touch.start.map((part) => `${part}px`).join(" ");
    stick.style.setProperty("--offset", touch.offset.map((part) => `${part * shrink}px`).join(" "));
  }
}

/**
 * @param {Settings} settings
 * @param {(message: string) => void} fail
 */
export async function play(settings, fail) {
  if (!(await hasWebGpu())) {
    const advice = isSecureContext
      ? "Try a current Chrome, Edge, Firefox or Safari, with hardware acceleration on."
      : "Browsers offer it only to pages whose address starts with https.";
    throw new Error(`This browser has no WebGPU, so the level cannot be played here. ${advice}`);
  }
  const level = await loadLevel(settings.pack, {
    map: settings.map,
    onProgress: (loaded, total) =>
      showProgress(`Loading… ${(loaded / 1e6).toFixed(1)} MB`, total ? loaded / total : undefined),
  });
  showProgress("Preparing the light…");
  const canvas = element("canvas", HTMLCanvasElement);
  const screen = await Screen.open(canvas);
  screen.addEventListener("lost", () => notify(["The graphics device was lost. Starting it again…"]));
  /** What the canvas shows while the level is paused, so that it is not drawn again. */
  let shown = "";
  screen.addEventListener("restored", () => {
    shown = "";
    notify([]);
  });
  const controls = new Controls(canvas);
  const view = new View(level, screen.fit());
  const bar = new Bar(view, settings);
  const followLink = () => notify([...view.fromLink(location.hash.slice(1)), ...level.warnings()]);
  addEventListener("hashchange", followLink);
  followLink();

  // Scripts of the page, and the browser's console, can reach the level through this.
  const game = { level, view, screen, framesDrawn: 0 };
  Object.assign(window, { lamplight: game });
  let warningCount = level.warnings().length;
  /** @param {number} seconds */
  const frame = (seconds) => {
    const camera = view.update(controls.read(), seconds, screen.fit());
    const wanted = view.isPaused ? JSON.stringify([camera, screen.size, view.toLink()]) : "";
    if (!wanted || wanted !== shown) {
      screen.draw(level, camera);
      game.framesDrawn += 1;
    }
    shown = wanted;
    if (document.body.className === "" && game.framesDrawn > screen.framesInFlight) {
      document.body.className = "playing";
      canvas.focus({ preventScroll: true });
    }
    const warnings = level.warnings();
    if (warnings.length > warningCount) {
      notify(warnings.slice(warningCount));
      warningCount = warnings.length;
    }
    bar.refresh();
    showStick(controls);
  };
  const stop = run(screen, (seconds) => {
    try {
      frame(seconds);
    } catch (error) {
      stop();
      fail(`The level has stopped: ${/** @type {Error} */ (error).message}`);
    }
  });
}
