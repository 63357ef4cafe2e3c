// Visits a web export as a person would, and prints what happened. The arguments are a visit's name and the export's folder.

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { visit } from "./chromium.mjs";

/** @import { Page } from "puppeteer-core" */
/** @import { Visit } from "./chromium.mjs" */

const [name, folder, ...files] = process.argv.slice(2);
const SIZE = { width: 480, height: 270 };
/** The software driver draws few pixels much sooner. */
const SMALL = { ...SIZE, deviceScaleFactor: 0.25 };

/**
 * Waits until the level shows or the page has given up, and returns what the page then says.
 * @param {Page} page
 * @param {string} url
 */
async function open(page, url) {
  await page.goto("about:blank");
  await page.goto(url);
  await page.waitForSelector("body.playing, body.failed");
  return page.evaluate(() => document.body.innerText);
}

/**
 * Waits until a frame that starts after this call has been shown.
 * @param {Page} page
 */
async function nextFrame(page) {
  const drawn = await page.evaluate(async () => {
    const before = lamplight.framesDrawn;
    while (lamplight.screen.framesInFlight > 1) {
      await new Promise(requestAnimationFrame);
    }
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    // A paused level is drawn only when it changes.
    return lamplight.view.isPaused ? lamplight.framesDrawn : before + 1;
  });
  await page.waitForFunction((drawn) => lamplight.framesDrawn - lamplight.screen.framesInFlight >= drawn, {}, drawn);
}

/**
 * Returns how far the player goes while `start` holds a control down. That depends on how long the frames take, so the
 * player is then put back, and no later stride starts against a wall.
 * @param {Page} page
 * @param {() => Promise<unknown>} start
 * @param {() => Promise<unknown>} stop
 */
async function stride(page, start, stop) {
  const position = () => page.evaluate(() => lamplight.level.player().position);
  const before = await position();
  await start();
  for (let count = 0; count < 3; count += 1) {
    await nextFrame(page);
  }
  await stop();
  await nextFrame(page);
  const after = await position();
  await page.evaluate((before) => lamplight.level.placeActor(lamplight.level.player().id, before), before);
  return after.map((part, axis) => part - before[axis]);
}

/**
 * Saves a screenshot beside the export's folder, and returns the camera that it was taken through.
 * @param {Page} page
 * @param {string} file
 */
async function screenshot(page, file) {
  await nextFrame(page);
  writeFileSync(join(folder, "..", file), await page.screenshot());
  return page.evaluate(() => lamplight.view.camera);
}

/** @param {Page} page */
async function walkWithEachControl(page) {
  /** @type {(axes: number[]) => Promise<unknown>} */
  const tilt = (axes) =>
    page.evaluate((axes) => Object.assign(navigator, { getGamepads: () => [{ axes, buttons: [] }] }) && 0, axes);
  const drag = async () => {
    await page.touchscreen.touchStart(200, 60);
    await page.touchscreen.touchMove(150, 60);
  };
  return {
    keyboard: await stride(
      page,
      () => page.keyboard.down("ArrowRight"),
      () => page.keyboard.up("ArrowRight"),
    ),
    touch: await stride(page, drag, () => page.touchscreen.touchEnd()),
    gamepad: await stride(
      page,
      () => tilt([0, 1]),
      () => tilt([0, 0]),
    ),
  };
}

/**
 * Returns the number of frames that are drawn in a second while the tab says that it is hidden.
 * @param {Page} page
 */
function framesWhileHidden(page) {
  return page.evaluate(async () => {
    /** @param {boolean} value */
    const hide = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    hide(true);
    const before = lamplight.framesDrawn;
    while (lamplight.screen.framesInFlight > 0) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const drawn = lamplight.framesDrawn - before;
    hide(false);
    return drawn;
  });
}

/** @type {Record<string, (visit: Visit) => Promise<object>>} */
const VISITS = {
  async play({ page, url }) {
    await page.setViewport({ ...SIZE, hasTouch: true });
    await page.evaluateOnNewDocument(() => {
      const request = globalThis.GPUAdapter?.prototype.requestDevice;
      if (request) {
        GPUAdapter.prototype.requestDevice = async function (/** @type {GPUDeviceDescriptor | undefined} */ descriptor) {
          return (globalThis.lastDevice = await request.call(this, descriptor));
        };
      }
    });
    await open(page, `${url}#paused=1&controls=0&hour=19`);
    await page.addStyleTag({ content: "#show { display: none }" });
    const flat = await screenshot(page, "flat.png");
    await page.evaluate(() => {
      lastDevice.destroy();
      return new Promise((resolve) => lamplight.screen.addEventListener("restored", () => resolve(0)));
    });
    await screenshot(page, "restored.png");
    await page.keyboard.press("v");
    const tilted = await screenshot(page, "3d.png");

    await page.setViewport({ ...SMALL, hasTouch: true });
    for (const key of /** @type {const} */ (["v", "p", "h"])) {
      await page.keyboard.press(key);
      await nextFrame(page);
    }
    const strides = await walkWithEachControl(page);
    await page.click("#hour");
    await nextFrame(page);
    const hour = await page.evaluate(() => lamplight.level.hour);
    const hiddenFrames = await framesWhileHidden(page);

    await page.select("#map", "maps/the-inn.map.json");
    await page.keyboard.press("p");
    await nextFrame(page);
    const link = await page.evaluate(() => lamplight.view.toLink());
    await open(page, `${url}#${link}`);
    return { flat, tilted, strides, hour, hiddenFrames, links: [link, await page.evaluate(() => lamplight.view.toLink())] };
  },

  /** What the page says while each of the files is missing, and then while it is cut short. */
  async damage({ page, url }) {
    const messages = [];
    for (const path of files.map((file) => join(folder, file))) {
      renameSync(path, `${path}.whole`);
      const whole = readFileSync(`${path}.whole`);
      const missing = await open(page, url);
      writeFileSync(path, whole.subarray(0, whole.lastIndexOf("(", whole.length / 2) + 1));
      messages.push([missing, await open(page, url)]);
      renameSync(`${path}.whole`, path);
    }
    return { messages };
  },

  async text({ page, url }) {
    await page.setViewport({ ...SMALL, width: 1000 });
    const playing = await open(page, `${url}#paused=1&hour=noon`);
    const maps = await page.$$eval("#map option", (options) => options.map((option) => option.textContent));
    const bold = (await page.$$("b")).length;
    await page.evaluateOnNewDocument(() => Object.defineProperty(navigator, "gpu", { value: undefined }));
    const withoutWebGpu = await open(page, url);
    const stills = await page.$$eval("img", (images) =>
      Promise.all(images.map((own) => own.decode().then(() => own.naturalWidth))),
    );
    return { title: await page.title(), playing, maps, bold, withoutWebGpu, stills };
  },

  /** Runs the package's example, and then asks its level some questions. */
  async package({ page, url }) {
    await page.setViewport({ width: 160, height: 90 });
    await page.goto(`${url}example.html`);
    return page
      .evaluate(async (url) => {
        /** @type {typeof import("../../../web/package/lamplight.js")} */
        const { loadLevel } = await import(`${url}lamplight.js`);
        const level = await loadLevel("project.zip", { map: "maps/riverside.map.json" });
        const [group] = level.lightGroups();
        level.switchLightGroup(group, false);
        level.hour = 11.99;
        level.advance(1);
        /** @type {(act: () => unknown) => unknown} */
        const refusal = (act) => {
          try {
            return act();
          } catch (error) {
            return String(error);
          }
        };
        const answers = {
          group: level.lightGroup(group),
          events: level.takeEvents().filter((event) => event.type === "hour"),
          deck: level.findPath(level.player().id, [920, 496])?.some((point) => level.heightAt(point) > 0),
          blocked: [level.isBlocked([-8, -8]), level.isBlocked(level.player().position)],
          doors: level.objects().filter((object) => object.kind === "door").length > 0,
          refusals: [
            refusal(() => (level.weather = "Frogs")),
            refusal(() => level.addSprite({ image: 7, position: [0, 0] })),
          ],
        };
        // The example has drawn once it has sized its canvas and the GPU has had some frames.
        for (let frames = 0; frames < 4; frames += Number(document.querySelector("canvas")?.width === innerWidth)) {
          await new Promise(requestAnimationFrame);
        }
        return answers;
      }, url)
      .then(async (answers) => {
        writeFileSync(join(folder, "..", "example.png"), await page.screenshot());
        return answers;
      });
  },
};

await visit(folder, VISITS[name]);
