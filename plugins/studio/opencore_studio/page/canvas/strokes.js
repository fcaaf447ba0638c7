// The few shapes that the overlay is drawn with, in screen coordinates.

const HANDLE = 7;

export function outline(context, points, color, width) {
  Object.assign(context, { strokeStyle: color, lineWidth: width });
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  context.closePath();
  context.stroke();
}

export function handle(context, [x, y], color) {
  const box = [Math.round(x) - HANDLE / 2, Math.round(y) - HANDLE / 2, HANDLE, HANDLE];
  Object.assign(context, { fillStyle: "#fff", strokeStyle: color, lineWidth: 1 });
  context.fillRect(...box);
  context.strokeRect(...box);
}

/** It hangs from the point. */
export function badge(context, [x, y], text, color) {
  const length = context.measureText(text).width + 10;
  const [left, top] = [Math.round(x - length / 2), Math.round(y)];
  context.fillStyle = color;
  context.beginPath();
  context.roundRect(left, top, length, 17, 4);
  context.fill();
  context.fillStyle = "#fff";
  context.fillText(text, left + 5, top + 9);
}
