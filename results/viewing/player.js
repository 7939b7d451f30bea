// The controls, the panel of the chosen mobj, and the clock.

/** @type {Record<string, string>} */
const MARK_COLOURS = { trigger: "#d6249f", goal: "#1a9e3f", death: "#222", hit: "#f08c00" };
const SIDE_COLOURS = ["#1f77b4", "#e8590c"];
const MOST_LISTED_NAMES = 500, MOST_IN_THE_LEGEND = 12, LISTED_EVENTS = 6;
const FRAMES_IN_A_MEAN = 12; // Every usual interval between a monster's steps divides this.
const MARGIN = 8; // The slider's thumb stops this many pixels from each end.

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Adds an element. Its text is never read as HTML.
 * @template {keyof HTMLElementTagNameMap} T @param {Element} parent @param {T} tag
 */
function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/** @param {number} value */
const figure = (value, decimals = 3) => (Number.isNaN(value) ? "-" : String(+value.toFixed(decimals)));

/** Gives a colour to each group of mobjs, or to each kind of a map's monsters. @param {Data} data */
function colourMobjs({ sides, mobjColours }) {
  /** @type {Map<string, string>} */
  const legend = new Map();
  const colours = sides.map(({ mobjs: { names, groups, kinds, roles } }) =>
    roles.map((role, index) => {
      const isOfMap = groups[index] === "thing" || names[index].startsWith(`${groups[index]}#`);
      if (isOfMap && role === "thing") return SCENERY;
      const name = !isOfMap ? groups[index] : role === "monster" ? kinds[index] : role;
      // The first colour is never used again, since it is usually the player's.
      if (!legend.has(name)) legend.set(name, mobjColours[legend.size && 1 + ((legend.size - 1) % (mobjColours.length - 1))]);
      return /** @type {string} */ (legend.get(name));
    }),
  );
  return { legend, colours };
}

class Pane {
  /** @param {Painter} painter @param {string} colour */
  constructor(painter, colour) {
    const section = document.createElement("section");
    document.querySelector("aside")?.before(section);
    this.painter = painter;
    this.side = painter.side;
    this.colour = colour;
    if (this.side.label) append(section, "h2", this.side.label).style.color = colour;
    this.above = append(section, "canvas");
    this.beside = append(section, "canvas");
    [this.above.className, this.beside.className] = ["above", "beside"];
    this.frame = 0;
    this.chosen = -1;
  }

  /** @param {string} name */
  value(name, frame = this.frame) {
    return valueAt(this.side, name, this.chosen, frame);
  }
}

class Player {
  /** @param {Data} data */
  constructor(data) {
    const { legend, colours } = colourMobjs(data);
    this.data = data;
    this.panes = data.sides.map((side, n) => new Pane(new Painter(data, side, colours[n]), SIDE_COLOURS[n]));
    this.tics = [...new Set(data.sides.flatMap((side) => [...side.tics]))].sort((a, b) => a - b);
    this.marks = this.panes.flatMap((pane) => pane.side.marks.map((mark) => ({ ...mark, pane }))).sort((a, b) => a.tic - b.tic);
    this.time = this.tics[0];
    this.sideZoom = 1;
    this.isPlaying = false;
    this.isDue = false;
    this.lastDrawn = 0;
    this.camera = { x: 0, y: 0, scale: 1 };
    const names = ["speed", "z", "health", ...(data.sides[0].planes ? ["friction"] : [])];
    this.curves = names.map((name) => ({ name, canvas: append(byId("curves"), "canvas"), values: [new Float64Array()], isMean: false }));
    byId("slider").max = String(this.tics.length - 1);
    for (const name of data.sides[0].mobjs.names.slice(0, MOST_LISTED_NAMES)) append(byId("names"), "option").value = name;
    if (data.wallHeading !== null) {
      byId("heading").value = append(byId("heading"), "option", "towards the wall").value = String((data.wallHeading * 180) / Math.PI);
    }
    this.writeLegend(legend);
    this.listenToControls();
    this.panes.forEach((pane) => this.listenToPointer(pane));
    this.choose(data.subject);
    this.frameOn(data.action);
    this.goTo(data.divergence ?? this.tics[0]);
  }

  get position() {
    return lastAtMost(this.tics, this.time);
  }

  /** @param {Map<string, string>} ofMobjs */
  writeLegend(ofMobjs) {
    const { sides, colours } = this.data, entries = [...ofMobjs].slice(0, MOST_IN_THE_LEGEND), shown = new Set();
    for (const { sectors, planes, faces, goalBox, goalLines } of sides) {
      for (const friction of planes?.columns.friction ?? []) {
        const change = friction - (sectors?.usualFriction ?? 0);
        if (Math.abs(change) >= 1e-4) shown.add(change > 0 ? "ice" : "mud");
      }
      for (const [sort] of sectors?.arrows ?? []) shown.add(sort);
      if (sectors?.moving.length) shown.add("moving sector");
      if (faces?.stances.includes(TOO_STEEP)) shown.add("too steep");
      if (goalBox || goalLines.length) shown.add("goal");
    }
    entries.push(...Object.entries(colours).filter(([name]) => shown.has(name)));
    if (sides[0].groundHalfWidth) entries.push(["ground test", "#e03131"]);
    for (const sort of new Set(this.marks.map((mark) => mark.sort))) entries.push([`${sort} (on the slider)`, MARK_COLOURS[sort]]);
    for (const [name, colour] of entries) {
      const entry = append(byId("legend"), "span");
      append(entry, "i").style.background = colour;
      entry.append(name);
    }
    if (sides.length > 1) append(byId("legend"), "span", "The dashed outline is the chosen mobj in the other run.");
  }

  listenToControls() {
    const step = (/** @type {number} */ frames) => this.goTo(this.tics[Math.min(Math.max(this.position + frames, 0), this.tics.length - 1)]);
    const markTics = [...new Set(this.marks.map((mark) => this.tics[lastAtMost(this.tics, mark.tic - 1) + 1]))];
    /** @type {Record<string, (many: number) => void>} */
    const keys = {
      " ": () => this.play(!this.isPlaying),
      arrowright: (many) => step(many),
      arrowleft: (many) => step(-many),
      home: () => step(-Infinity),
      end: () => step(Infinity),
      n: () => this.goTo(markTics[lastAtMost(markTics, this.time) + 1] ?? this.time),
      p: () => this.goTo(markTics[lastAtMost(markTics, this.tics[this.position] - 1)] ?? this.time),
      f: () => byId("follow").click(),
      "+": () => (this.camera.scale *= 1.5),
      "=": () => (this.camera.scale *= 1.5),
      "-": () => (this.camera.scale /= 1.5),
    };
    addEventListener("keydown", (event) => {
      const action = keys[event.key.toLowerCase()];
      if (!action || event.target === byId("chosen") || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action(event.shiftKey ? 10 : 1);
      this.redraw();
    });
    for (const sort of ["resize", "change"]) addEventListener(sort, () => this.redraw());
    byId("play").onclick = () => this.play(!this.isPlaying);
    byId("slider").oninput = () => this.goTo(this.tics[+byId("slider").value]);
    byId("verdict").onclick = () => this.goTo(this.data.divergence ?? this.time);
    byId("chosen").onchange = () => this.choose(byId("chosen").value);
    byId("fit").onclick = () => this.frameOn(this.data.action);
    byId("whole").disabled = !this.data.sides[0].lines.length;
    byId("whole").onclick = () => {
      const [x, y] = [0, 1].map((axis) => this.data.sides[0].lines.filter((_, i) => i % 2 === axis).sort());
      this.frameOn([x[0], x[x.length - 1], y[0], y[y.length - 1]]);
    };
    for (const canvas of [byId("marks"), ...this.curves.map((curve) => curve.canvas)]) {
      canvas.onclick = ({ offsetX }) => {
        step(Math.round(((offsetX - MARGIN) / (canvas.clientWidth - 2 * MARGIN)) * (this.tics.length - 1)) - this.position);
      };
    }
  }

  /** @param {Pane} pane */
  listenToPointer(pane) {
    const { above, beside } = pane, { camera } = this;
    /** @param {MouseEvent} event */
    const offset = (event) => [(event.offsetX - above.clientWidth / 2) / camera.scale, (above.clientHeight / 2 - event.offsetY) / camera.scale];
    let last = [0, 0], dragged = 0;
    above.onpointerdown = (event) => {
      [last, dragged] = [[event.clientX, event.clientY], 0];
      above.setPointerCapture(event.pointerId);
    };
    above.onpointermove = (event) => {
      if (!above.hasPointerCapture(event.pointerId)) return;
      const dx = event.clientX - last[0], dy = event.clientY - last[1];
      [last, dragged] = [[event.clientX, event.clientY], dragged + Math.hypot(dx, dy)];
      [camera.x, camera.y] = [camera.x - dx / camera.scale, camera.y + dy / camera.scale];
      if (dragged > 4) byId("follow").checked = false;
      this.redraw();
    };
    above.onpointerup = (event) => {
      const [east, north] = offset(event), { x, y, radius } = pane.side.tracks.columns;
      let nearest = "", least = Infinity;
      pane.side.mobjs.names.forEach((name, index) => {
        const row = rowAt(pane.side.tracks, index, pane.frame);
        const gap = Math.max(Math.abs(x[row] - camera.x - east), Math.abs(y[row] - camera.y - north));
        if (row >= 0 && gap < least && gap < radius[row] + 8 / camera.scale) [nearest, least] = [name, gap];
      });
      if (nearest && dragged <= 4) this.choose(nearest);
    };
    above.onwheel = beside.onwheel = (event) => {
      const factor = 1.25 ** -Math.sign(event.deltaY), [east, north] = offset(event);
      event.preventDefault();
      if (event.target === beside) this.sideZoom *= factor;
      else Object.assign(camera, { x: camera.x + east * (1 - 1 / factor), y: camera.y + north * (1 - 1 / factor), scale: camera.scale * factor });
      this.redraw();
    };
  }

  /** @param {string} name */
  choose(name) {
    if (!this.panes.some((pane) => pane.side.mobjs.names.includes(name))) return;
    byId("chosen").value = name;
    for (const pane of this.panes) pane.chosen = pane.side.mobjs.names.indexOf(name);
    for (const curve of this.curves) {
      curve.values = this.panes.map((pane) => pane.side.tics.map((_, frame) => pane.value(curve.name, frame)));
      // A monster takes a step every few tics and stands between them, so its curve is of the mean speed.
      curve.isMean = curve.name === "speed" && this.panes.some((pane) => pane.side.mobjs.roles[pane.chosen] === "monster");
      if (curve.isMean) curve.values = curve.values.map(runningMean);
    }
    this.redraw();
  }

  /** @param {number[]} edges */
  frameOn([west, east, south, north]) {
    const { clientWidth, clientHeight } = this.panes[0].above;
    const scale = 0.98 * Math.min(clientWidth / (east - west || 1), clientHeight / (north - south || 1));
    Object.assign(this.camera, { x: (west + east) / 2, y: (south + north) / 2, scale });
    byId("follow").checked = false;
    this.redraw();
  }

  /** @param {number} tic */
  goTo(tic) {
    this.time = Math.min(Math.max(tic, this.tics[0]), this.tics[this.tics.length - 1]);
    this.play(false);
  }

  /** @param {boolean} isPlaying */
  play(isPlaying) {
    if (isPlaying && this.position === this.tics.length - 1) this.time = this.tics[0];
    this.isPlaying = isPlaying;
    this.lastDrawn = performance.now();
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    this.redraw();
  }

  redraw() {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      const now = performance.now(), seconds = Math.min((now - this.lastDrawn) / 1000, 0.5);
      this.isDue = false;
      this.lastDrawn = now;
      if (this.isPlaying) {
        this.time += seconds * this.data.sides[0].ticRate * +byId("speed").value;
        if (this.position === this.tics.length - 1) this.goTo(Infinity);
        this.redraw();
      }
      this.draw();
    });
  }

  /** Gives the direction of the side view's cut. @param {Pane} pane */
  headingIn(pane) {
    const choice = byId("heading").value, { tracks } = pane.side, row = rowAt(tracks, pane.chosen, pane.frame);
    if (choice !== "way" && choice !== "facing") return (+choice * Math.PI) / 180;
    const { x, y } = tracks.columns, first = Math.max(row - 20, tracks.starts[pane.chosen]);
    const last = Math.min(row + 20, tracks.starts[pane.chosen + 1] - 1), dx = x[last] - x[first], dy = y[last] - y[first];
    return choice === "way" && (dx || dy) ? Math.atan2(dy, dx) : (pane.value("angle") * Math.PI) / 180;
  }

  /** Gives the heights that the side view covers: all of the mobj's, if there is room. @param {Pane} pane */
  heightsIn(pane) {
    const { tracks } = pane.side, size = tracks.columns.height[tracks.starts[pane.chosen]] || 1;
    const [low, high] = rangeOf(this.curves[1].values), whole = high - low + 1.7 * size;
    const extent = Math.min(Math.max(whole, (pane.side.sectors ? 4 : 2) * size), 6 * size) / this.sideZoom;
    const middle = (extent >= whole ? (low + high) / 2 : pane.value("z")) + size / 2;
    return [middle - extent / 2, middle + extent / 2];
  }

  draw() {
    const tic = this.tics[this.position], { panes, camera } = this;
    for (const pane of panes) pane.frame = Math.max(lastAtMost(pane.side.tics, tic), 0);
    const followed = panes.find((pane) => !Number.isNaN(pane.value("x")));
    if (followed && byId("follow").checked) [camera.x, camera.y] = [followed.value("x"), followed.value("y")];
    camera.scale = Math.min(Math.max(camera.scale, 1e-7), 1e4);
    panes.forEach((pane, n) => {
      const heading = this.headingIn(pane), ghost = ["x", "y", "radius"].map((name) => panes[1 - n]?.value(name));
      pane.painter.fromAbove(pane.above, camera, pane.frame, pane.chosen, byId("trails").checked, heading, ghost);
      pane.painter.fromSide(pane.beside, pane.frame, pane.chosen, heading, this.heightsIn(pane));
    });
    byId("slider").value = String(this.position);
    byId("clock").value = `Tic ${tic} of ${this.tics[this.tics.length - 1]} (${(tic / panes[0].side.ticRate).toFixed(2)} s)`;
    this.writeFacts(tic);
    this.drawMarks();
    for (const curve of this.curves) this.drawCurve(curve);
  }

  /** @param {number} tic */
  writeFacts(tic) {
    const table = byId("facts"), events = byId("events");
    /** @param {string} name @param {(pane: Pane) => string} text */
    const addRow = (name, text) => {
      const row = append(table, "tr");
      append(row, "th", name);
      for (const pane of this.panes) append(row, "td", text(pane)).style.color = this.panes.length > 1 ? pane.colour : INK;
    };
    table.replaceChildren();
    addRow("kind", (pane) => pane.side.mobjs.kinds[pane.chosen] ?? "-");
    for (const name of new Set(["x", "y", "z", "angle", ...this.curves.map((curve) => curve.name)])) {
      addRow(name === "friction" ? "floor's friction" : name, (pane) => figure(pane.value(name), name === "friction" ? 4 : 3));
    }
    events.replaceChildren();
    for (const mark of this.marks.filter((one) => one.tic <= tic).slice(-LISTED_EVENTS).reverse()) {
      const item = append(events, "li", `Tic ${mark.tic}: ${mark.mobj} ${mark.text}`);
      item.style.color = this.panes.length > 1 ? mark.pane.colour : INK;
    }
  }

  /** @param {number} tic @param {number} width */
  across(tic, width) {
    return MARGIN + ((width - 2 * MARGIN) * lastAtMost(this.tics, tic)) / Math.max(this.tics.length - 1, 1);
  }

  drawMarks() {
    const { pen, width, height } = penOf(/** @type {any} */ (byId("marks"))), row = height / this.panes.length;
    for (const { tic, sort, pane } of this.marks) {
      const tall = sort === "hit" ? row / 2 : row - 1;
      pen.fillStyle = MARK_COLOURS[sort];
      pen.fillRect(this.across(tic, width) - 1, (this.panes.indexOf(pane) + 1) * row - tall, 2, tall);
    }
    const place = this.across(this.data.divergence ?? 0, width);
    if (this.data.divergence !== null) fill(pen, through([place - 6, 0, place + 6, 0, place, height]), "#b02a37");
  }

  /** @param {{name: string, canvas: HTMLCanvasElement, values: Float64Array[], isMean: boolean}} curve */
  drawCurve({ name, canvas, values, isMean }) {
    const { pen, width, height } = penOf(canvas), [low, high] = rangeOf(values), now = this.across(this.time, width);
    fill(pen, box(MARGIN, width - MARGIN, 17, height - 2), grey(0.96));
    this.panes.forEach((pane, n) => {
      const path = new Path2D(), scale = (width - 2 * MARGIN) / Math.max(this.tics.length - 1, 1);
      values[n].forEach((value, frame) => {
        const share = high - low > 1e-3 ? (value - low) / (high - low) : 0.5;
        if (!Number.isNaN(value)) path.lineTo(MARGIN + frame * scale, height - 5 - (height - 25) * share);
      });
      stroke(pen, path, pane.colour, n ? 1.2 : 1.8);
    });
    stroke(pen, through([now, 17, now, height - 2]), INK, 1, 0.6);
    const unit = { speed: this.data.speedUnit, z: this.data.lengthUnit }[name] ?? "";
    const ends = new Set([low, high].map((end) => figure(end, name === "friction" ? 4 : 2)));
    pen.fillStyle = INK;
    pen.fillText(`${isMean ? "mean " : ""}${name}: ${[...ends].join(" to ")} ${unit}`, MARGIN, 13);
  }
}

/** Gives the least and the greatest of some numbers, or NaN if there are none. @param {Float64Array[]} lists */
function rangeOf(lists) {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low <= high ? [low, high] : [NaN, NaN];
}

/** Gives each number's mean with those just before it. @param {Float64Array} values */
function runningMean(values) {
  return values.map((_, last) => {
    const recent = values.subarray(Math.max(last + 1 - FRAMES_IN_A_MEAN, 0), last + 1).filter((one) => !Number.isNaN(one));
    return recent.reduce((sum, one) => sum + one, 0) / recent.length;
  });
}

unpack(JSON.parse(byId("data").textContent ?? "")).then((data) => new Player(data));
