// The picture of one page, in tiles that the engine draws at the screen's exact scale.
// While those are on their way, tiles of earlier scales stand in. After a change, only the damaged pixels are asked for.
import { pngBlob } from "../core/dom.js";
import { grown, overlap, unionOf } from "./geometry.js";

const SIZE = 512;
const IN_FLIGHT = 2;
const SPARE_TILES = 120;
const SETTLE_MS = 90;

export class Tiles {
  #tiles = new Map();
  #wanted = [];
  #inFlight = 0;
  #scale = 0;
  #settling = 0;
  #frame = 0;

  constructor(app, page, onChange) {
    this.app = app;
    this.page = page;
    this.onChange = onChange;
  }

  get busy() {
    return Boolean(this.#settling) || this.#wanted.some((tile) => tile.dirty || tile.loading);
  }

  stop() {
    clearTimeout(this.#settling);
    this.#wanted = [];
  }

  /** `boxes` are on the page. Without them, all is damaged. */
  damage(boxes) {
    for (const tile of this.#tiles.values()) {
      const hit = boxes ? boxes.map((box) => overlap(tile.box, toPixels(box, tile.scale))) : [tile.box];
      tile.dirty = unionOf([tile.dirty, ...hit]);
    }
  }

  /** `origin` is the canvas pixel at which the page's own origin lies. */
  paint(context, scale, origin) {
    const view = [-origin[0], -origin[1], context.canvas.width, context.canvas.height];
    this.#want(scale, view);
    const complete = this.#wanted.every((tile) => tile.ready);
    const usable = [...this.#tiles.values()].filter((tile) => tile.ready && (!complete || tile.scale === scale));
    const distance = (tile) => Math.abs(Math.log(tile.scale / scale));
    for (const tile of usable.sort((first, second) => distance(second) - distance(first))) {
      const [x, y] = tile.box;
      const [left, top, right, bottom] = [x, y, x + SIZE, y + SIZE].map((edge) =>
        Math.round((edge * scale) / tile.scale),
      );
      if (!overlap(view, [left, top, right - left, bottom - top])) continue;
      const place = [left + origin[0], top + origin[1], right - left, bottom - top];
      context.clearRect(...place);
      if (tile.canvas) context.drawImage(tile.canvas, ...place);
    }
    this.#pump();
  }

  /** @type {(scale: number, view: number[]) => void} */
  #want(scale, [x, y, width, height]) {
    if (this.#scale && scale !== this.#scale) {
      clearTimeout(this.#settling);
      this.#settling = setTimeout(() => {
        this.#settling = 0;
        this.onChange();
      }, SETTLE_MS);
    }
    this.#scale = scale;
    this.#frame++;
    this.#wanted = [];
    for (let top = Math.floor(y / SIZE) * SIZE; top < y + height; top += SIZE) {
      for (let left = Math.floor(x / SIZE) * SIZE; left < x + width; left += SIZE) {
        const [key, box] = [`${scale} ${left} ${top}`, [left, top, SIZE, SIZE]];
        if (!this.#tiles.has(key)) this.#tiles.set(key, { key, scale, box, dirty: box });
        this.#wanted.push(Object.assign(this.#tiles.get(key), { frame: this.#frame }));
      }
    }
    const offCentre = ({ box }) => Math.hypot(box[0] + (SIZE - width) / 2 - x, box[1] + (SIZE - height) / 2 - y);
    this.#wanted.sort((first, second) => offCentre(first) - offCentre(second));
    this.#forget();
  }

  /** The longest unseen go first, but the coarsest scale stays: it covers the most. */
  #forget() {
    const unseen = [...this.#tiles.values()].filter((tile) => tile.frame !== this.#frame && !tile.loading);
    const drawn = unseen.filter((tile) => tile.ready);
    const coarsest = Math.min(...drawn.map((tile) => tile.scale));
    drawn.sort(
      (first, second) =>
        Number(second.scale === coarsest) - Number(first.scale === coarsest) || second.frame - first.frame,
    );
    for (const tile of [...unseen.filter((each) => !each.ready), ...drawn.slice(SPARE_TILES)])
      this.#tiles.delete(tile.key);
  }

  #pump() {
    if (this.#settling || this.app.offline) return;
    for (const tile of this.#wanted) {
      if (this.#inFlight < IN_FLIGHT && tile.dirty && !tile.loading) this.#load(tile);
    }
  }

  async #load(tile) {
    const [x, y, width, height] = tile.dirty;
    Object.assign(tile, { dirty: null, loading: true });
    this.#inFlight++;
    try {
      const png = await this.app.request("tile", { page: this.page, scale: tile.scale, x, y, width, height });
      const picture = png && (await createImageBitmap(pngBlob(png)));
      if (picture) tile.canvas ??= new OffscreenCanvas(SIZE, SIZE);
      const [context, at] = [tile.canvas?.getContext("2d"), [x - tile.box[0], y - tile.box[1]]];
      context?.clearRect(...at, width, height);
      if (picture) context.drawImage(picture, ...at);
      picture?.close();
      tile.ready = true;
    } catch (error) {
      this.app.complain(error);
    }
    tile.loading = false;
    this.#inFlight--;
    this.#pump();
    this.onChange();
  }
}

/** Whole pixels, and two more for smoothed edges. */
function toPixels([x, y, width, height], scale) {
  const [left, top] = [Math.floor(x * scale), Math.floor(y * scale)];
  return grown([left, top, Math.ceil((x + width) * scale) - left, Math.ceil((y + height) * scale) - top], 2);
}
