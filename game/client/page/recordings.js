// Recordings in the site's storage. A match is kept a piece at a time, so a reload loses nothing.

const MOST_BYTES = 200e6;

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = ({ target }) => reject(target.error);
});
const piecesOf = (name) => IDBKeyRange.bound([name], [name, []]);

let database;
let problem;
// Each save or read waits for the one before, so that no piece is missed or read twice.
let queue = Promise.resolve();
// The size of each, by its name, which starts with its time.
const sizes = new Map();
// Pieces that the storage has not taken yet, each with its key.
const unsaved = new Set();
const fetched = new Map();

const toChange = () => database.transaction("pieces", "readwrite").objectStore("pieces");

// Gives false if there is only what is still being written.
async function forgetTheOldest() {
  const oldest = [...sizes.keys()].sort().find((name) => ![...unsaved].some(({ key }) => key[0] === name));
  if (!oldest) return false;
  await done(toChange().delete(piecesOf(oldest)).transaction);
  return sizes.delete(oldest);
}

async function save() {
  const total = () => [...sizes.values()].reduce((sum, size) => sum + size, 0);
  while (total() > MOST_BYTES && await forgetTheOldest());
  const [pieces, store] = [[...unsaved], toChange()];
  try {
    pieces.forEach(({ key, bytes }) => store.put(bytes, key));
    await done(store.transaction);
    pieces.forEach((piece) => unsaved.delete(piece));
  } catch (error) {
    // A browser may allow the site less than that.
    if (error?.name !== "QuotaExceededError" || !await forgetTheOldest()) throw error;
    await save();
  }
}

async function bytesOf(name) {
  const pieces = await done(database.transaction("pieces").objectStore("pieces").getAll(piecesOf(name)));
  const waiting = [...unsaved].filter(({ key }) => key[0] === name).map(({ bytes }) => bytes);
  return new Uint8Array(await new Blob([...pieces, ...waiting]).arrayBuffer());
}

export async function openRecordings() {
  const request = indexedDB.open("recordings");
  request.onupgradeneeded = () => request.result.createObjectStore("pieces");
  database = await done(request);
  // A piece's key is its match's name and where it ends, so the last gives the size.
  const keys = await done(database.transaction("pieces").objectStore("pieces").getAllKeys());
  keys.forEach(([name, end]) => sizes.set(name, end));
}

export const recordings = {
  begin(map) {
    const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60000);
    const stem = `${local.toISOString().slice(0, 19).replace("T", "_").replaceAll(":", "-")}_${map}`;
    let name = `${stem}.rec`;
    for (let copy = 2; sizes.has(name); copy++) name = `${stem}_${copy}.rec`;
    return name;
  },
  append(name, bytes) {
    if (!database) return "this browser lets the page keep nothing";
    sizes.set(name, (sizes.get(name) ?? 0) + bytes.length);
    unsaved.add({ key: [name, sizes.get(name)], bytes: bytes.slice() });
    queue = queue.then(save).then(() => (problem = undefined), () => (problem = "this browser has no room for it"));
    return problem;
  },
  names: () => [...sizes.keys()].sort().reverse(),
  read(name) {
    const bytes = fetched.get(name);
    if (bytes) {
      fetched.delete(name);
    } else if (!fetched.has(name)) {
      fetched.set(name, undefined);
      queue = queue.then(() => bytesOf(name)).catch(() => new Uint8Array()).then((all) => fetched.set(name, all));
    }
    return bytes;
  },
};
