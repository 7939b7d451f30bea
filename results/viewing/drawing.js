// Drawing one run: from above, and from the side.

/** @typedef {{x: number, y: number, scale: number}} Camera The point in the middle, and the pixels in a unit. */
/** @typedef {CanvasRenderingContext2D} Pen */

const [WALKABLE, TOO_STEEP, WALL, UNDERSIDE] = [0, 1, 2, 3];
const VOID = "#b4b7bd", DEAD = "#8d8d8d", SCENERY = "#9c9a82", INK = "#222";
const LEAST_PIXELS = 2; // No mobj is drawn with a smaller radius than this.
const MOST_SMALL_TRAILS = 600; // Where mobjs are only dots, so many of them have trails.
const LARGEST_ARROW = 14; // This is half of its length, in map units.
const TRAIL_SECONDS = 1.5, TRAIL_SEGMENTS = 6000; // All the trails of a picture share these segments.

/** Gives a cleared canvas that is measured in CSS pixels. @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas, ratio = devicePixelRatio;
  canvas.width = Math.round(width * ratio);
  canvas.height = Math.round(height * ratio);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(ratio, ratio);
  pen.font = "12px system-ui, sans-serif";
  return { pen, width, height };
}

/** @param {Pen} pen @param {Path2D} path @param {string} colour */
function fill(pen, path, colour, alpha = 1) {
  [pen.fillStyle, pen.globalAlpha] = [colour, alpha];
  pen.fill(path);
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Path2D} path @param {string} colour @param {number} width */
function stroke(pen, path, colour, width, alpha = 1) {
  [pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [colour, width, alpha];
  pen.stroke(path);
  pen.globalAlpha = 1;
}

/** Adds a line through points that are given as x, y, x, y and so on. @param {ArrayLike<number>} points */
function through(points, path = new Path2D()) {
  path.moveTo(points[0], points[1]);
  for (let i = 2; i < points.length; i += 2) path.lineTo(points[i], points[i + 1]);
  return path;
}

/** @param {number} left @param {number} right @param {number} low @param {number} high */
function box(left, right, low, high, path = new Path2D()) {
  path.rect(left, low, right - left, high - low);
  return path;
}

/** @param {number} x @param {number} y @param {number} radius @param {boolean} isRound */
function footprint(x, y, radius, isRound, path = new Path2D()) {
  if (!isRound) return box(x - radius, x + radius, y - radius, y + radius, path);
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** Gives the path for a colour, and makes it at the first call. @param {Map<string, Path2D>} paths @param {string} key */
function pathFor(paths, key) {
  if (!paths.has(key)) paths.set(key, new Path2D());
  return /** @type {Path2D} */ (paths.get(key));
}

/** @param {number} shade */
const grey = (shade) => `hsl(220 6% ${Math.round(shade * 100)}%)`;

/** Draws a bar of a round length, and says how long it is. @param {Pen} pen @param {number} bottom @param {number} scale @param {string} unit */
function drawScale(pen, bottom, scale, unit) {
  const power = 10 ** Math.floor(Math.log10(120 / scale));
  const length = power * ([5, 2].find((digit) => digit * power * scale <= 120) ?? 1);
  stroke(pen, through([8, bottom - 8, 8 + length * scale, bottom - 8]), INK, 2);
  pen.fillStyle = INK;
  pen.fillText(`${+length.toPrecision(3)} ${length === 1 ? unit.replace(/s$/, "") : unit}`, 8, bottom - 13);
}

class Painter {
  /** @param {Data} data @param {Side} side @param {string[]} colours There is one for each mobj. */
  constructor(data, side, colours) {
    this.data = data;
    this.side = side;
    this.colours = colours;
    const { lines, sectors, faces, tracks } = side;
    this.walls = new Path2D();
    this.steps = new Path2D();
    this.goal = new Path2D();
    for (let line = 0; line < lines.length / 4; line++) {
      through(this.line(line), sectors && sectors.sides[2 * line + 1] >= 0 ? this.steps : this.walls);
    }
    for (const line of side.goalLines) through(this.line(line), this.goal);
    this.sectorPaths = (sectors?.loops ?? []).map((loops) => loops.reduce((path, one) => through(one, path), new Path2D()));
    /** The ground, in the order in which it is filled. @type {Map<string, Path2D>} */
    this.ground = new Map();
    sectors?.shades.forEach((shade, sector) => pathFor(this.ground, grey(shade)).addPath(this.sectorPaths[sector]));
    faces?.stances.forEach((stance, face) => {
      const [ax, ay, , bx, by, , cx, cy] = faces.corners.subarray(9 * face, 9 * face + 9);
      const corners = (bx - ax) * (cy - ay) > (by - ay) * (cx - ax) ? [ax, ay, bx, by, cx, cy] : [ax, ay, cx, cy, bx, by];
      const colour = stance === WALKABLE ? grey(faces.shades[face] - 0.1) : data.colours["too steep"];
      if (stance <= TOO_STEEP) through(corners, pathFor(this.ground, colour));
    });
    this.movers = colours.filter((_, index) => tracks.starts[index + 1] - tracks.starts[index] > 1).length;
  }

  /** @param {number} index */
  line(index) {
    return this.side.lines.subarray(4 * index, 4 * index + 4);
  }

  /** Gives a sector's floor, ceiling and, if it is ice or mud, colour. @param {number} sector @param {number} frame */
  sectorAt(sector, frame) {
    const planes = /** @type {Tracks} */ (this.side.planes), row = rowAt(planes, sector, frame);
    const change = planes.columns.friction[row] - (this.side.sectors?.usualFriction ?? 0);
    const colour = Math.abs(change) < 1e-4 ? "" : this.data.colours[change > 0 ? "ice" : "mud"];
    return { floor: planes.columns.floor[row], ceiling: planes.columns.ceiling[row], colour };
  }

  /** @param {number} index @param {number} row */
  colourOf(index, row) {
    return this.side.tracks.columns.health[row] <= 0 ? DEAD : this.colours[index];
  }

  /** @param {Pen} pen @param {number} frame @param {number[]} seen The edges of the picture. @param {number} pixel */
  drawLevel(pen, frame, [west, east, south, north], pixel) {
    const { sectors, endlessFloor } = this.side, { colours } = this.data, all = box(west, east, south, north);
    fill(pen, all, endlessFloor === null ? VOID : (sectors && this.sectorAt(0, frame).colour) || grey(0.97));
    const spacing = 4 ** Math.ceil(Math.log2(40 * pixel) / 2), grid = new Path2D();
    /** @type {number[][]} */
    const crossings = [];
    for (let x = Math.floor(west / spacing) * spacing; endlessFloor !== null && x < east + spacing; x += spacing) {
      for (let y = Math.floor(south / spacing) * spacing; y < north + spacing; y += spacing) {
        through([x, y + spacing, x, y, x + spacing, y], grid);
        crossings.push([x + spacing / 2, y + spacing / 2]);
      }
    }
    stroke(pen, grid, INK, pixel, 0.1);
    for (const [colour, path] of this.ground) fill(pen, path, colour);
    this.sectorPaths.forEach((path, sector) => {
      const { colour } = this.sectorAt(sector, frame);
      if (colour) fill(pen, path, colour, 0.8);
    });
    for (const sector of sectors?.moving ?? []) {
      const now = this.sectorAt(sector, frame), before = this.sectorAt(sector, Math.max(frame - 1, 0));
      const isMoving = now.floor !== before.floor || now.ceiling !== before.ceiling;
      if (now.ceiling <= now.floor) fill(pen, this.sectorPaths[sector], INK, 0.6);
      fill(pen, this.sectorPaths[sector], colours["moving sector"], isMoving ? 1 : 0.35);
    }
    for (const [sort, heading, places] of sectors?.arrows ?? []) {
      const arrows = new Path2D(), size = places ? Math.max(Math.min(LARGEST_ARROW, 9 * pixel), 2 * pixel) : 9 * pixel;
      if (places && size > 4 * LARGEST_ARROW) continue;
      const dx = size * Math.cos(heading), dy = size * Math.sin(heading);
      for (const [x, y] of places ?? crossings) {
        through([x - dx, y - dy, x + dx, y + dy], arrows);
        through([x - dy / 2, y + dx / 2, x + dx, y + dy, x + dy / 2, y - dx / 2], arrows);
      }
      stroke(pen, arrows, colours[sort], 1.3 * pixel, 0.7);
    }
    stroke(pen, this.steps, INK, 0.6 * pixel, 0.35);
    stroke(pen, this.walls, INK, 1.1 * pixel);
  }

  /**
   * Draws the goal, and the lines that have been set off in the last second.
   * @param {Pen} pen @param {number} frame @param {number[]} seen @param {number} pixel
   */
  drawMarks(pen, frame, [west, east, south, north], pixel) {
    const { goalBox } = this.side, { colours } = this.data;
    stroke(pen, this.goal, colours.goal, 3 * pixel);
    if (goalBox) {
      const [left, right] = goalBox.slice(0, 2).map((x) => Math.min(Math.max(x, west - 9 * pixel), east + 9 * pixel));
      const [low, high] = goalBox.slice(2, 4).map((y) => Math.min(Math.max(y, south - 9 * pixel), north + 9 * pixel));
      fill(pen, box(left, right, low, high), colours.goal, 0.15);
      stroke(pen, box(left, right, low, high), colours.goal, 2 * pixel);
    }
    const tic = this.side.tics[frame];
    for (const mark of this.side.marks) {
      const isRecent = mark.line >= 0 && mark.tic <= tic && tic < mark.tic + this.side.ticRate;
      if (isRecent) stroke(pen, through(this.line(mark.line)), "#d6249f", 4 * pixel);
    }
  }

  /**
   * Adds a mobj's way from one frame to another.
   * @param {number} index @param {number} first @param {number} last @param {number} segments
   * @param {(row: number) => number[]} place
   */
  trail(index, first, last, segments, place, path = new Path2D()) {
    const { tracks } = this.side, end = rowAt(tracks, index, last);
    const start = Math.max(rowAt(tracks, index, first), tracks.starts[index]), stride = Math.ceil((end - start) / segments);
    const points = [];
    for (let row = start; row < end; row += stride) points.push(...place(row));
    return start < end ? through([...points, ...place(end)], path) : path;
  }

  /** @param {Pen} pen @param {number} frame @param {number[]} seen @param {number} pixel @param {boolean} hasTrails */
  drawMobjs(pen, frame, [west, east, south, north], pixel, hasTrails) {
    const { tracks, tics, ticRate, areRound, mobjs } = this.side, { x, y, radius, angle } = tracks.columns;
    /** The rows of each colour, with scenery and the dead beneath the others. @type {Map<string, number[]>} */
    const bodies = new Map([[SCENERY, []], [DEAD, []]]);
    const facings = new Path2D(), trails = new Map(), first = lastAtMost(tics, tics[frame] - TRAIL_SECONDS * ticRate);
    const sizeOf = (/** @type {number} */ row) => Math.max(radius[row], LEAST_PIXELS * pixel);
    for (let index = 0; index < this.colours.length; index++) {
      const row = rowAt(tracks, index, frame), size = sizeOf(row);
      if (row < 0 || x[row] + size < west || x[row] - size > east || y[row] + size < south || y[row] - size > north) continue;
      const colour = this.colourOf(index, row), heading = (angle[row] * Math.PI) / 180, isLarge = size > 3 * pixel;
      if (!bodies.has(colour)) bodies.set(colour, []);
      bodies.get(colour)?.push(row);
      if (isLarge && mobjs.roles[index] !== "thing" && colour !== DEAD) {
        through([x[row], y[row], x[row] + size * Math.cos(heading), y[row] + size * Math.sin(heading)], facings);
      }
      if (hasTrails && (isLarge || index % Math.ceil(this.movers / MOST_SMALL_TRAILS) === 0)) {
        const segments = Math.ceil(TRAIL_SEGMENTS / this.movers);
        this.trail(index, first, frame, segments, (one) => [x[one], y[one]], pathFor(trails, colour));
      }
    }
    for (const [colour, path] of trails) stroke(pen, path, colour, pixel, 0.4);
    for (const [colour, rows] of bodies) {
      [pen.fillStyle, pen.globalAlpha] = [colour, colour === SCENERY || colour === DEAD ? 0.5 : 0.85];
      for (const row of rows) {
        // One path with thousands of shapes is much slower to fill than the same shapes one by one.
        const size = sizeOf(row);
        if (areRound && size > LEAST_PIXELS * pixel) pen.fill(footprint(x[row], y[row], size, true));
        else pen.fillRect(x[row] - size, y[row] - size, 2 * size, 2 * size);
      }
    }
    stroke(pen, facings, "#fff", pixel);
  }

  /**
   * @param {HTMLCanvasElement} canvas @param {Camera} camera @param {number} frame @param {number} chosen
   * @param {boolean} hasTrails @param {number} heading That of the side view.
   * @param {number[]} ghost The x, y and radius of the chosen mobj in the other run.
   */
  fromAbove(canvas, camera, frame, chosen, hasTrails, heading, ghost) {
    const { pen, width, height } = penOf(canvas), pixel = 1 / camera.scale, { side } = this;
    const across = (width * pixel) / 2, up = (height * pixel) / 2, { x, y, radius } = side.tracks.columns;
    const seen = [camera.x - across, camera.x + across, camera.y - up, camera.y + up];
    pen.save();
    pen.transform(camera.scale, 0, 0, -camera.scale, -seen[0] * camera.scale, seen[3] * camera.scale);
    this.drawLevel(pen, frame, seen, pixel);
    this.drawMobjs(pen, frame, seen, pixel, hasTrails);
    this.drawMarks(pen, frame, seen, pixel);
    const row = rowAt(side.tracks, chosen, frame);
    if (row >= 0) {
      const way = (/** @type {number} */ last) => this.trail(chosen, 0, last, TRAIL_SEGMENTS, (one) => [x[one], y[one]]);
      if (hasTrails) stroke(pen, way(side.tracks.ends[chosen]), this.colours[chosen], pixel, 0.35);
      if (hasTrails) stroke(pen, way(frame), this.colours[chosen], 2 * pixel);
      stroke(pen, footprint(x[row], y[row], Math.max(radius[row], 5 * pixel), side.areRound), INK, 2 * pixel);
      if (side.groundHalfWidth) stroke(pen, footprint(x[row], y[row], side.groundHalfWidth, side.isGroundRound), "#e03131", 2 * pixel);
      const reach = Math.max(3 * radius[row], 20 * pixel), dx = reach * Math.cos(heading), dy = reach * Math.sin(heading);
      pen.setLineDash([2 * pixel, 3 * pixel]);
      stroke(pen, through([x[row] - dx, y[row] - dy, x[row] + dx, y[row] + dy]), INK, pixel, 0.7);
    }
    pen.setLineDash([4 * pixel, 3 * pixel]);
    stroke(pen, footprint(ghost[0], ghost[1], Math.max(ghost[2], 5 * pixel), side.areRound), INK, 1.5 * pixel);
    pen.restore();
    drawScale(pen, height, camera.scale, this.data.lengthUnit);
  }

  /** @param {Pen} pen @param {(x: number, y: number) => number[]} cut @param {number} frame @param {number} pixel */
  drawSectorsInCut(pen, cut, frame, pixel) {
    const { lines } = this.side, { sides, moving } = /** @type {Sectors} */ (this.side.sectors), crossings = [];
    for (let i = 0; i < lines.length; i += 4) {
      const [start, left] = cut(lines[i], lines[i + 1]), [end, endLeft] = cut(lines[i + 2], lines[i + 3]);
      if (left > 0 === endLeft > 0) continue;
      crossings.push({ place: start + ((end - start) * left) / (left - endLeft), sector: sides[i / 2 + +(left > 0)] });
    }
    crossings.sort((one, other) => one.place - other.place);
    for (let i = 1; i < crossings.length; i++) {
      const { place, sector } = crossings[i - 1], end = crossings[i].place;
      if (sector < 0) continue;
      const { floor, ceiling, colour } = this.sectorAt(sector, frame);
      fill(pen, box(place - pixel / 2, end + pixel / 2, floor, Math.max(ceiling, floor)), grey(0.98));
      if (moving.includes(sector)) {
        stroke(pen, through([place, ceiling, end, ceiling], through([place, floor, end, floor])), this.data.colours["moving sector"], 5 * pixel);
      }
      if (colour) fill(pen, box(place, end, floor - 6 * pixel, floor), colour);
    }
  }

  /** @param {Pen} pen @param {(x: number, y: number) => number[]} cut @param {number} bottom @param {number} pixel */
  drawFacesInCut(pen, cut, bottom, pixel) {
    const { corners, stances, areSolid } = /** @type {NonNullable<Side["faces"]>} */ (this.side.faces);
    const inside = new Path2D(), steep = new Path2D(), others = new Path2D();
    stances.forEach((stance, face) => {
      const ends = [];
      for (let corner = 0; corner < 3; corner++) {
        const a = 9 * face + 3 * corner, b = 9 * face + 3 * ((corner + 1) % 3);
        const [start, left] = cut(corners[a], corners[a + 1]), [end, endLeft] = cut(corners[b], corners[b + 1]);
        const share = left / (left - endLeft), z = corners[a + 2] + (corners[b + 2] - corners[a + 2]) * share;
        if (left > 0 !== endLeft > 0) ends.push([start + (end - start) * share, z]);
      }
      if (!ends.length) return;
      through(ends.flat(), stance === TOO_STEEP ? steep : others);
      // What lies under a top is filled, and what lies under an underside winds the other way and cancels that.
      const [first, last] = ends[0][0] < ends[1][0] === (stance === UNDERSIDE) ? ends : ends.reverse();
      if (areSolid[face] && stance !== WALL) through([...first, ...last, last[0], bottom, first[0], bottom], inside);
    });
    fill(pen, inside, VOID);
    stroke(pen, others, INK, 1.5 * pixel);
    stroke(pen, steep, this.data.colours["too steep"], 3 * pixel);
  }

  /**
   * Draws a vertical cut through the chosen mobj, with the mobjs that the cut meets.
   * @param {HTMLCanvasElement} canvas @param {number} frame @param {number} chosen @param {number} heading
   * @param {number[]} heights The lowest and the highest that the picture shows.
   */
  fromSide(canvas, frame, chosen, heading, [low, high]) {
    const { pen, width, height: pixels } = penOf(canvas), { side } = this, { tracks, groundHalfWidth, stepHeight } = side;
    const { x, y, z, radius, height } = tracks.columns, own = rowAt(tracks, chosen, frame);
    if (own < 0) return pen.fillText("The chosen mobj does not exist in this tic.", 8, 18);
    const cos = Math.cos(heading), sin = Math.sin(heading), pixel = (high - low) / pixels, across = (width * pixel) / 2;
    /** Gives how far a point is along the cut, and how far to its left. @param {number} east @param {number} north */
    const cut = (east, north) => [(east - x[own]) * cos + (north - y[own]) * sin, (north - y[own]) * cos - (east - x[own]) * sin];
    const stretch = (/** @type {boolean} */ isRound) => (isRound ? 1 : Math.abs(cos) + Math.abs(sin));
    pen.save();
    pen.transform(1 / pixel, 0, 0, -1 / pixel, width / 2, high / pixel);
    fill(pen, box(-across, across, low, high), side.sectors && side.endlessFloor === null ? VOID : grey(0.98));
    if (side.faces) this.drawFacesInCut(pen, cut, low, pixel);
    if (side.endlessFloor !== null) {
      fill(pen, box(-across, across, Math.min(low, side.endlessFloor), side.endlessFloor), (side.sectors && this.sectorAt(0, frame).colour) || VOID);
    } else if (side.sectors) this.drawSectorsInCut(pen, cut, frame, pixel);
    for (const index of [...this.colours.keys(), chosen]) {
      const row = rowAt(tracks, index, frame), [place, aside] = cut(x[row], y[row]), half = radius[row] * stretch(side.areRound);
      if (row < 0 || Math.abs(aside) > half + radius[own] || Math.abs(place) > across + half) continue;
      const body = box(place - half, place + half, z[row] + stepHeight, z[row] + height[row]);
      fill(pen, body, this.colourOf(index, row), index === chosen ? 1 : 0.35);
      if (index === chosen) stroke(pen, body, INK, 1.5 * pixel);
      const foot = groundHalfWidth * stretch(side.isGroundRound);
      if (foot) stroke(pen, box(place - foot, place + foot, z[row], z[row] + stepHeight), "#e03131", 2 * pixel, index === chosen ? 1 : 0.3);
    }
    const first = lastAtMost(side.tics, side.tics[frame] - 2 * TRAIL_SECONDS * side.ticRate);
    stroke(pen, this.trail(chosen, first, frame, 500, (row) => [cut(x[row], y[row])[0], z[row]]), this.colours[chosen], 2 * pixel);
    pen.restore();
    drawScale(pen, pixels, 1 / pixel, this.data.lengthUnit);
    pen.fillText(`From the side, with ${Math.round((heading * 180) / Math.PI + 360) % 360}° to the right`, 8, 16);
  }
}
