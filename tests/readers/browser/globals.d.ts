import type { Level, Screen } from "../../../web/package/lamplight.js";
import type { View } from "../../../web/page/view.js";

declare global {
  /** What the exported page offers to scripts. */
  var lamplight: { level: Level; view: View; screen: Screen; framesDrawn: number };
  /** The GPU device that the page got last. */
  var lastDevice: GPUDevice;
}
