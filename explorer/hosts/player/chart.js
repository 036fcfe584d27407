// One plotly chart. It is updated in place, so it keeps its zoom and never blinks.

import { reportDrags } from "./pad.js"
import { steered } from "./keyboard.js"

export const plotlyLoaded = new Promise((resolve, reject) => {
  const src = import.meta.resolve("./plotly.min.js")
  document.head.append(Object.assign(document.createElement("script"), { src, onload: resolve, onerror: reject }))
}).then(() => document.fonts.load('16px "Source Sans"'))

const BY_TOUCH = matchMedia("(pointer: coarse)")
const PALETTES = {} // by the colour of the theme's text
let palette = null
const CONFIG = { displayModeBar: false, displaylogo: false, showSendToCloud: false, showTips: false, doubleClick: "reset" }

/** Replace an element's buttons, and give the focus back to the one for the same item. */
export function keepingFocus(element, replace) {
  const item = element.contains(document.activeElement) && document.activeElement.dataset.item
  replace()
  if (item) element.querySelector(`[data-item="${item}"]`)?.focus()
}

export class Chart {
  view = {} // where the keys have moved it

  constructor(parent, send) {
    this.send = send
    parent.innerHTML = "<div class=plot role=img tabindex=0></div><div class=buttons></div><i></i>"
    ;[this.plot, this.buttons, this.probe] = parent.children
    this.plot.onkeydown = (event) => this.steer(event)
  }

  async draw(wanted) {
    const { figure, size, clickable } = (this.wanted = wanted)
    const text = this.painted(figure)
    this.clickable = clickable
    this.plot.classList.toggle("clickable", clickable)
    if (this.removed || text + size === this.drawn) return
    const first = !this.bound
    Object.assign(this, { bound: true, drawn: text + size })
    const { data, layout: whole } = JSON.parse(text)
    const { meta, shapes = [], images = [], ...layout } = whole
    this.placeButtons(meta?.buttons ?? [])
    if (layout.uirevision !== this.revision) Object.assign(this, { revision: layout.uirevision, view: {} })
    for (const [part, changes] of Object.entries(this.view)) layout[part] = { ...layout[part], ...changes }
    if (BY_TOUCH.matches && !layout.scene) layout.dragmode = false // so that a swipe scrolls the page
    this.dropShapesFrom(shapes.length)
    // Shapes and images can be redrawn alone, which spares every point and axis.
    const beneath = JSON.stringify([data, layout, size])
    this.drawing =
      beneath === this.beneath
        ? Plotly.relayout(this.plot, { shapes, images })
        : Plotly.react(this.plot, data, { ...layout, shapes, images, width: size[0], height: size[1] }, CONFIG)
    this.beneath = beneath
    await this.drawing
    if (first && meta?.pad) reportDrags(this.plot, this.send)
    else if (first) this.plot.on?.("plotly_click", (event) => this.clicked(event))
  }

  /** When the list of shapes gets shorter, plotly forgets to remove those in its "between" layer. */
  dropShapesFrom(index) {
    for (const shape of this.plot.querySelectorAll(".shapelayer > [data-index]")) {
      if (shape.dataset.index >= index) shape.remove()
    }
  }

  steer(event) {
    const view = this.drawn && steered(this.plot, event)
    if (!view) return
    event.preventDefault()
    Object.assign(this, { view, drawn: null, beneath: null })
    this.draw(this.wanted)
  }

  /** JSON or HTML with real colours in place of the style sheet's names. */
  painted(text) {
    return text.replace(/"(var\(--[a-z]+\))"/g, (_, name) => `"${this.colour(name)}"`)
  }

  /** What one of the style sheet's colours is in the theme of the moment. */
  colour(name) {
    // Reading a style after a draw makes the browser restyle, so charts drawn together ask once.
    if (!palette) queueMicrotask(() => (palette = null))
    const known = (palette ??= PALETTES[getComputedStyle(this.buttons).color] ??= {})
    if (!known[name]) this.probe.style.color = name
    return (known[name] ??= getComputedStyle(this.probe).color)
  }

  clicked({ points, xvals, yvals }) {
    if (!this.clickable) return
    const point = points?.[0]
    this.send({ x: xvals?.[0] ?? point?.x, y: yvals?.[0] ?? point?.y, item: point?.customdata })
  }

  /** Unseen buttons over what can be clicked, for the keyboard and for screen readers. */
  placeButtons(buttons) {
    const made = buttons.map(({ item, label, box: [left, right, top, bottom] }) => {
      const button = Object.assign(document.createElement("button"), { ariaLabel: label })
      button.style = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`
      button.dataset.item = item
      button.onclick = () => this.send({ item })
      return button
    })
    keepingFocus(this.buttons, () => this.buttons.replaceChildren(...made))
  }

  remove() {
    this.removed = true
    // plotly goes on adjusting margins for a moment after a draw, and fails if purged meanwhile.
    this.drawing?.finally(() => setTimeout(() => Plotly.purge(this.plot), 1000))
  }
}
