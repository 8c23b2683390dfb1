// Loads the game, and does for it what only a page can. src/window/browser.rs says what each part is for.

import start from "./ph.js";

const [canvas, cover, bar, words] = ["canvas", "#cover", "progress", "p"].map((name) => document.querySelector(name));
const LARGEST_FILE = 512 * 2 ** 20;
const WORKLET = `registerProcessor("tap", class extends AudioWorkletProcessor {
  process([[samples]]) { if (samples) this.port.postMessage(samples); return true; }
})`;

let wantsPointer = false;
let motion = [0, 0];
let file;

// A browser grants these only soon after a click or a key, and refusing is no fault.
const lockPointer = () => canvas.requestPointerLock()?.catch(() => {});
const hasPointer = () => document.pointerLockElement === canvas;

async function read(chosen) {
  // Too large a file is handed over as empty, which the game refuses.
  if (chosen) file = new Uint8Array(chosen.size > LARGEST_FILE ? 0 : await chosen.arrayBuffer());
}

class Microphone {
  samples = [];
  rate = 48000;

  constructor() {
    if (!navigator.mediaDevices) {
      this.problem = "a browser gives the microphone only to a page at an https address, or at localhost";
      return;
    }
    this.opened = this.open().catch((error) => {
      this.problem = error.name === "NotAllowedError"
        ? "the browser is not allowed to give this page the microphone"
        : `no microphone could be opened (${error.message})`;
    });
  }

  async open() {
    const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: true };
    this.stream = await navigator.mediaDevices.getUserMedia({ audio });
    this.context = new AudioContext();
    this.rate = this.context.sampleRate;
    await this.context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(WORKLET)}`);
    const tap = new AudioWorkletNode(this.context, "tap", { numberOfOutputs: 0 });
    tap.port.onmessage = ({ data }) => this.samples.push(...data);
    this.context.createMediaStreamSource(this.stream).connect(tap);
  }

  take() {
    return new Float32Array(this.samples.splice(0));
  }

  // The key may be let go before the browser has answered.
  async close() {
    await this.opened;
    this.stream?.getTracks().forEach((track) => track.stop());
    this.context?.close();
  }
}

globalThis.page = {
  Microphone,
  canvas: () => canvas,
  showGame() {
    cover.hidden = true;
    canvas.focus();
  },
  fail(sentence) {
    [cover.hidden, bar.hidden, words.textContent] = [false, true, sentence];
    document.exitPointerLock?.();
  },
  invite: () => ("hasAGame" in document.body.dataset ? location.origin + location.pathname + location.hash : undefined),
  hasBeenTouched: () => navigator.userActivation?.hasBeenActive ?? true,
  fillTheScreen(fills) {
    (fills ? document.documentElement.requestFullscreen() : document.exitFullscreen())?.catch(() => {});
  },
  holdPointer(holds) {
    if (holds && !wantsPointer && navigator.userActivation?.isActive) lockPointer();
    wantsPointer = holds;
    if (!holds && hasPointer()) document.exitPointerLock();
    return hasPointer();
  },
  takeMotion() {
    return new Float32Array(motion.splice(0, 2, 0, 0));
  },
  chooseFile(accept) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept });
    input.onchange = () => read(input.files[0]);
    input.click();
  },
  takeFile() {
    const taken = file;
    file = undefined;
    return taken;
  },
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
};

// These listen on the way down, since the game stops what reaches it.
const on = (name, listener) => addEventListener(name, listener, true);
on("pointerdown", () => wantsPointer && !hasPointer() && lockPointer());
on("mousemove", ({ movementX, movementY }) => {
  if (hasPointer()) motion = [motion[0] + movementX, motion[1] + movementY];
});
on("dragover", (event) => event.preventDefault());
on("drop", (event) => {
  event.preventDefault();
  read(event.dataTransfer.files[0]);
});
on("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) page.fail("The game has stopped with a fault. Load the page again to go back in.");
});
// A link with another key differs only after its #, which would not load the page again.
on("hashchange", () => location.reload());
on("webglcontextlost", () => page.fail("The browser has taken the graphics card away. Load the page again."));
// The browser keeps Esc for freeing the pointer, so the game is told of the key in its place.
document.addEventListener("pointerlockchange", () => {
  if (wantsPointer && !hasPointer()) {
    ["keydown", "keyup"].forEach((name) => canvas.dispatchEvent(new KeyboardEvent(name, { key: "Escape", code: "Escape" })));
  }
});

async function load() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return page.fail("The game needs WebGL2, which this browser lacks or has turned off. Try another browser, or turn on its hardware acceleration.");
  }
  // It is unpacked here, so that any host will do, however it is set up.
  const response = await fetch("ph.packed");
  if (!response.ok) throw new Error(`its server answered ${response.status}`);
  const counter = new TransformStream({
    transform(bytes, stream) {
      bar.value += bytes.length;
      stream.enqueue(bytes);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  await start({ module_or_path: new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }) });
}

load().catch((error) => page.fail(`The game could not be loaded: ${error.message}.`));
