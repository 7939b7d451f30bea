// The data that page.py puts in the page, unpacked. page.py joins the three scripts into one.
// Check their types with: tsc --noEmit --allowJs --checkJs --strict --target es2022 results/viewing/*.js

/** @typedef {{tic: number, sort: string, mobj: string, text: string, line: number}} Mark */
/** @typedef {{starts: Float64Array, ends: Float64Array, columns: Record<string, Float64Array>}} Tracks */
/**
 * @typedef {object} Sectors
 * @property {Float64Array} sides The sectors on the right and on the left of each line, or -1.
 * @property {number[][][]} loops For each sector, x and y of the corners of each of its outlines.
 * @property {number[]} shades
 * @property {number[]} moving
 * @property {[string, number, number[][] | null][]} arrows The sort, the heading and the places. Null is everywhere.
 * @property {number} usualFriction
 */
/**
 * @typedef {object} Side One run.
 * @property {string} label
 * @property {Float64Array} tics The tic of each frame.
 * @property {{names: string[], groups: string[], kinds: string[], roles: string[]}} mobjs
 * @property {Tracks} tracks
 * @property {Tracks | null} planes
 * @property {Mark[]} marks
 * @property {Float64Array} lines
 * @property {Sectors | null} sectors
 * @property {Record<"corners" | "shades" | "stances" | "areSolid", Float64Array> | null} faces
 * @property {number | null} endlessFloor
 * @property {number[] | null} goalBox
 * @property {number[]} goalLines
 * @property {number} ticRate
 * @property {number} speedScale
 * @property {boolean} areRound
 * @property {number} stepHeight
 * @property {number} groundHalfWidth
 * @property {boolean} isGroundRound
 */
/**
 * @typedef {object} Data
 * @property {Side[]} sides
 * @property {number[]} action The west, east, south and north edges of what moves.
 * @property {string} subject
 * @property {number | null} wallHeading
 * @property {number | null} divergence
 * @property {string} lengthUnit
 * @property {string} speedUnit
 * @property {Record<string, string>} colours
 * @property {string[]} mobjColours
 */

/** Undoes `_packed` in page.py. @param {{step: number, bytes: string}} packed */
async function unpackNumbers({ step, bytes }) {
  const text = atob(bytes), zipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) zipped[i] = text.charCodeAt(i);
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(stream).arrayBuffer());
  const count = planes.length / 4, numbers = new Float64Array(count);
  for (let i = 0, sum = 0; i < count; i++) {
    const word = planes[i] | (planes[count + i] << 8) | (planes[2 * count + i] << 16) | (planes[3 * count + i] << 24);
    sum += (word >>> 1) ^ -(word & 1);
    numbers[i] = sum * step;
  }
  return numbers;
}

/** Replaces every packed array, at any depth. @param {any} value @returns {Promise<any>} */
async function unpack(value) {
  if (typeof value.bytes === "string") return unpackNumbers(value);
  for (const key of Object.keys(value)) {
    if (value[key] && typeof value[key] === "object") value[key] = await unpack(value[key]);
  }
  return value;
}

/**
 * Gives the last place from `low` to before `high` whose number is at most `wanted`, or else `low - 1`.
 * @param {ArrayLike<number>} rising @param {number} wanted
 */
function lastAtMost(rising, wanted, low = 0, high = rising.length) {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= wanted) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * Gives the row that holds for a mobj or a sector in a frame, or -1 if it does not exist then.
 * @param {Tracks} tracks @param {number} index @param {number} frame
 */
function rowAt({ starts, ends, columns }, index, frame) {
  if (index < 0 || frame > ends[index]) return -1;
  const row = lastAtMost(columns.frame, frame, starts[index], starts[index + 1]);
  return row < starts[index] ? -1 : row;
}

/**
 * Gives a column's value for a mobj, or NaN. Its "speed" is that of its horizontal move since the frame before.
 * @param {Side} side @param {string} name @param {number} index @param {number} frame
 */
function valueAt({ tracks, tics, speedScale }, name, index, frame) {
  const row = rowAt(tracks, index, frame), { x, y } = tracks.columns;
  if (name !== "speed") return row < 0 ? NaN : tracks.columns[name][row];
  const before = rowAt(tracks, index, frame - 1);
  if (row < 0 || before < 0) return NaN;
  return (speedScale * Math.hypot(x[row] - x[before], y[row] - y[before])) / (tics[frame] - tics[frame - 1]);
}
