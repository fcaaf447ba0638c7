// Which part of the page is on screen. A page point p lies at p × zoom + (x, y), in CSS pixels.

const [LEAST_ZOOM, MOST_ZOOM] = [0.002, 256];
const MARGIN = 56;

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  width = 0;
  height = 0;

  /** @param {number[]} point */
  toScreen = ([x, y]) => [x * this.zoom + this.x, y * this.zoom + this.y];
  /** @param {number[]} point */
  toPage = ([x, y]) => [(x - this.x) / this.zoom, (y - this.y) / this.zoom];
  boxToScreen = (box) => [...this.toScreen(box), box[2] * this.zoom, box[3] * this.zoom];

  get view() {
    return [...this.toPage([0, 0]), this.width / this.zoom, this.height / this.zoom];
  }

  resize(width, height) {
    this.pan((width - this.width) / 2, (height - this.height) / 2);
    Object.assign(this, { width, height });
  }

  pan(right, down) {
    this.x += right;
    this.y += down;
  }

  zoomTo(zoom, around = [this.width / 2, this.height / 2]) {
    this.#place(this.toPage(around), around, zoom);
  }

  /** @type {(box: number[], most: number) => void} */
  fit([x, y, width, height], most) {
    const margin = Math.min(MARGIN, this.width / 16);
    const zoom = Math.min(most, (this.width - 2 * margin) / (width || 1), (this.height - 2 * MARGIN) / (height || 1));
    this.#place([x + width / 2, y + height / 2], [this.width / 2, this.height / 2], zoom);
  }

  #place(pagePoint, screenPoint, zoom) {
    this.zoom = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom));
    [this.x, this.y] = screenPoint.map((at, axis) => at - pagePoint[axis] * this.zoom);
  }
}
