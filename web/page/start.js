// Loads the page's modules. It is part of index.html, so that it can name any other file that is missing or damaged.

(async () => {
  /** @type {import("./view.js").Settings} */
  const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");

  /**
   * Shows a message over everything, with the rendered pictures.
   * @param {string} message
   */
  const fail = (message) => {
    const figures = settings.stills.map(({ file, caption }) => {
      const figure = document.createElement("figure");
      const label = Object.assign(document.createElement("figcaption"), { textContent: caption });
      const image = Object.assign(new Image(), { src: file, alt: "" });
      image.onerror = () => (label.textContent = `${file} is missing or damaged.`);
      figure.append(image, label);
      return figure;
    });
    document.getElementById("stills")?.replaceChildren(...figures);
    document.getElementById("message")?.replaceChildren(message);
    document.body.className = "failed";
  };

  if (location.protocol === "file:") {
    fail(
      "A browser cannot play a level from a folder on its own disk. Put the folder on a web server, or use File > Preview in Browser in Lamplight.",
    );
    return;
  }
  // Each module imports only those before it, so the first one that fails is the one at fault.
  let module;
  for (const file of settings.modules) {
    try {
      module = await import(new URL(file, location.href).href);
    } catch (error) {
      fail(`${file} is missing or damaged: ${/** @type {Error} */ (error).message}`);
      return;
    }
  }
  try {
    await module.play(settings, fail);
  } catch (error) {
    fail(/** @type {Error} */ (error).message);
  }
})();
