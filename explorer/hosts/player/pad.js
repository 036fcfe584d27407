// Drawing on a chart: the places that a drag passes are sent in batches, as fast as they are drawn.

import { whenFree } from "./gate.js"

export function reportDrags(plot, send) {
  const strokes = [] // not yet sent, each as [whether it has just begun, its places]
  let begins = false // until the drag's first place, which is later if it starts outside the axes

  function flush() {
    send({ item: strokes.shift() })
    if (strokes.length) whenFree(flush)
  }

  function pass(event) {
    const { xaxis, yaxis } = plot._fullLayout
    const box = plot.getBoundingClientRect()
    const zoom = box.width / plot.offsetWidth
    const [x, y] = [(event.clientX - box.left) / zoom - xaxis._offset, (event.clientY - box.top) / zoom - yaxis._offset]
    if (x < 0 || x > xaxis._length || y < 0 || y > yaxis._length) return
    if (begins || !strokes.length) strokes.push([begins, []])
    begins = false
    strokes.at(-1)[1].push([xaxis.p2l(x), yaxis.p2l(y)])
    whenFree(flush)
  }

  plot.classList.add("pad")
  plot.onpointerdown = (event) => {
    if (event.button !== 0) return
    plot.setPointerCapture(event.pointerId)
    begins = true
    pass(event)
  }
  plot.onpointermove = (event) => plot.hasPointerCapture(event.pointerId) && pass(event)
}
