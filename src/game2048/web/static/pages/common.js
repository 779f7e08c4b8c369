// What every page does.

import { closeDialogsOnTaps, guardDoubleTaps } from "../ui/taps.js";

guardDoubleTaps();
closeDialogsOnTaps();
// Plain http on a home network has no service worker. The game works there all the same.
addEventListener("load", () => navigator.serviceWorker?.register("sw.js").catch(() => {}));
