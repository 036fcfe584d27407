// What a drag does to a chart, by keyboard: + and − zoom, Shift with an arrow pans or turns, 0 resets.

const MOVES = {
  "+": { zoom: 0.7 },
  "=": { zoom: 0.7 },
  "-": { zoom: 1 / 0.7 },
  ArrowLeft: { x: -0.2 },
  ArrowRight: { x: 0.2 },
  ArrowDown: { y: -0.2 },
  ArrowUp: { y: 0.2 },
}

/** The parts of the layout that a key changes: none for 0, and null for a key that does nothing. */
export function steered(plot, { key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || (key.startsWith("Arrow") && !shiftKey)) return null
  if (!(key in MOVES)) return key === "0" ? {} : null
  const { x = 0, y = 0, zoom = 1 } = MOVES[key]
  const { scene, xaxis, yaxis } = plot._fullLayout
  if (scene) return { scene: { camera: { ...scene.camera, eye: turned(scene.camera.eye, x, y, zoom) } } }
  return { xaxis: moved(xaxis, x, zoom), yaxis: moved(yaxis, y, zoom) }
}

function moved({ range: [low, high], fixedrange }, shift, zoom) {
  if (fixedrange) return {}
  const middle = (low + high) / 2 + shift * (high - low)
  const reach = (zoom * (high - low)) / 2
  return { range: [middle - reach, middle + reach], autorange: false }
}

function turned({ x, y, z }, around, up, zoom) {
  const [cos, sin] = [Math.cos(around), Math.sin(around)]
  return { x: zoom * (x * cos - y * sin), y: zoom * (x * sin + y * cos), z: zoom * (z + up) }
}
