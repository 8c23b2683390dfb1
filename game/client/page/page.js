// Loads the game, and does for it what only a page can. src/window/browser.rs says what each part is for.

import start from "./ph.js";
import { openRecordings, recordings } from "./recordings.js";

const [canvas, cover, bar, words, button] = ["canvas", "#cover", "progress", "p", "button"]
  .map((name) => document.querySelector(name));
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
  if (!chosen) return;
  file = chosen.size > LARGEST_FILE
    ? "It is too large for a browser, which takes up to 512 MB. The game itself can open it."
    : await chosen.arrayBuffer().then(
      (bytes) => new Uint8Array(bytes),
      () => "It cannot be read. If it is a folder, drop one of the files in it.",
    );
}

// Says something in the game's place, and waits until the button is pressed.
function ask(sentence, answer) {
  page.fail(sentence);
  Object.assign(button, { hidden: false, textContent: answer });
  return new Promise((resolve) => (button.onclick = resolve)).then(() => {
    [button.hidden, bar.hidden, words.textContent] = [true, false, ""];
  });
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
    this.stream.getTracks()[0].onended = () => (this.problem = "the microphone was lost");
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
  recordings,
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
  fillsTheScreen: () => !!document.fullscreenElement,
  // Every browser on an iPad is Safari underneath.
  mayForget: () => navigator.vendor.startsWith("Apple"),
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
    if (typeof taken === "string") throw taken;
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
// While one button is down, a browser reports any other only as a move.
on("pointermove", (event) => {
  if (event.button < 0) return;
  const isDown = event.buttons & [1, 4, 2, 8, 16][event.button];
  event.target.dispatchEvent(new PointerEvent(isDown ? "pointerdown" : "pointerup", event));
});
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

// Safari resumes sound only inside a gesture's handler. The game's context is known by its first try.
let speakers;
const { resume } = AudioContext.prototype;
AudioContext.prototype.resume = function () {
  return resume.call((speakers = this));
};
for (const name of ["click", "keydown", "touchend"]) {
  on(name, () => speakers?.state === "running" || speakers?.resume().catch(() => {}));
}

// A hidden tab's timers may fire only once a minute, and the server would drop it. A worker's are left alone.
const clock = new Worker(URL.createObjectURL(new Blob(
  ["onmessage = ({ data: [id, delay] }) => setTimeout(() => postMessage(id), delay)"],
  { type: "text/javascript" },
)));
const { setTimeout: startTimer, clearTimeout: stopTimer } = globalThis;
const timers = new Map();
const fire = (id) => {
  const work = timers.get(id);
  clearTimeout(id);
  work?.();
};
clock.onmessage = ({ data }) => fire(data);
globalThis.setTimeout = (work, delay, ...values) => {
  const id = startTimer(() => fire(id), delay);
  timers.set(id, () => work(...values));
  if (document.hidden) clock.postMessage([id, delay]);
  return id;
};
globalThis.clearTimeout = (id) => {
  timers.delete(id);
  stopTimer(id);
};

async function load() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    return page.fail("The game needs WebGL2, which this browser lacks or has turned off. Try another browser, or turn on its hardware acceleration.");
  }
  if (navigator.maxTouchPoints > 0 && !matchMedia("(any-pointer: fine)").matches) {
    await ask("Prop Hunt is played with a keyboard and a mouse, and has no touch controls. Open this link on a computer.", "I have both: go on");
  }
  // Without it the game still plays, and says that it is not being recorded.
  await openRecordings().catch(() => {});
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

load().catch(async (error) => {
  console.warn(error);
  await ask("The game could not be downloaded. Check your connection, and that its server is still running.", "Try again");
  location.reload();
});
