// A grid of titled panels that fills the first screen and tells the host each panel's size.

import { Chart, keepingFocus, plotlyLoaded } from "./chart.js"
import { release } from "./gate.js"
import { keep } from "./keep.js"
import { download } from "./picture.js"

const HEIGHTS = { least: 300, mostPerWidth: 0.62 }
const MARKUP = `<header><h2><b></b> <span></span></h2><div class=key></div></header><div class=body></div>
  <details name=menu>
    <summary title="Download or describe"><svg viewBox="0 0 16 16"><path d="M8 2v8M4.5 7 8 10.5 11.5 7M3 14h10"/></svg></summary>
    <div><button value=svg>Download SVG</button> <button value=png>Download PNG</button><p></p></div>
  </details>`

function closeMenu(menu) {
  menu.open = false
  menu.querySelector("summary").focus()
}

addEventListener("pointerdown", ({ target }) => {
  const menu = document.querySelector(".stage details[open]")
  if (menu && !menu.contains(target)) menu.open = false
})

/** Charts side by side start at one height, even if only one's legend needs a second line. */
function levelHeadings(sections) {
  for (const { firstChild } of sections) firstChild.style.minHeight = ""
  const boxes = sections.map((s) => ({ row: `${s.offsetTop} ${s.offsetHeight}`, height: s.firstChild.offsetHeight }))
  sections.forEach(({ firstChild }, i) => {
    const beside = boxes.filter(({ row }) => row === boxes[i].row)
    firstChild.style.minHeight = `${Math.max(...beside.map(({ height }) => height))}px`
  })
}

class Grid {
  panels = new Map()

  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"))
    this.root.className = "stage"
    // plotly keeps a press from moving the focus, so a box that was typed in would keep the keys.
    this.root.onpointerdown = ({ target }) => target.closest(".plot") && document.activeElement.blur()
    this.main = parent.closest("main, section") // the part of the page that scrolls
    this.resizes = new ResizeObserver(this.refreshSoon)
    for (const element of [this.root, this.main, this.main.firstElementChild]) this.resizes.observe(element)
    // Charts below the fold wait until they are scrolled to, which keeps a step quick.
    this.scrolls = new IntersectionObserver(this.refreshSoon)
    this.scrolls.observe(this.root)
  }

  refreshSoon = () => {
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.refresh(), 80)
  }

  update(component) {
    this.component = component
    const { grid, panels } = component.data
    this.root.style.setProperty("--grid", grid)
    for (const [name, panel] of this.panels) {
      if (panels.some((wanted) => wanted.name === name)) continue
      panel.chart?.remove()
      panel.section.remove()
      this.panels.delete(name)
    }
    for (const wanted of panels) this.fill(this.panels.get(wanted.name) ?? this.add(wanted.name), wanted)
    // A phone and the Tab key go by the order of the elements, which a panel that stayed can upset.
    panels.forEach(({ name }, i) => {
      const { section } = this.panels.get(name)
      if (this.root.children[i] !== section) this.root.children[i].before(section)
    })
    const drawn = this.refresh()
    if (component.data.height === null) drawn.finally(() => requestAnimationFrame(release))
  }

  add(name) {
    const section = this.root.appendChild(document.createElement("section"))
    section.style.setProperty("--area", name)
    section.dataset.panel = name
    section.innerHTML = MARKUP
    const send = (click) => this.component.setTriggerValue("event", { panel: name, ...click })
    const [, body, menu] = section.children
    const panel = { section, body, menu, send }
    menu.onclick = ({ target }) => target.value && this.save(panel, target.value)
    menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu(menu))
    panel.body.onclick = ({ target }) => {
      const item = !panel.chart && target.closest("[data-item]")?.dataset.item
      if (item) send({ item })
    }
    this.panels.set(name, panel)
    return panel
  }

  /** A chart without a legend takes the legend and note of its caption, a panel with no body. */
  save({ wanted, chart, menu }, format) {
    const caption = !wanted.key && this.component.data.panels.find(({ html }) => html === "")
    const shared = caption && { key: caption.key, note: [wanted.note, caption.note].filter(Boolean).join("; ") }
    closeMenu(menu)
    download({ ...wanted, ...shared }, chart, format)
  }

  fill(panel, wanted) {
    const [heading, key] = panel.section.firstChild.children
    heading.hidden = !wanted.title && !wanted.note
    if (panel.wanted?.key !== wanted.key) key.innerHTML = wanted.key
    heading.firstChild.textContent = wanted.title
    heading.lastChild.textContent = wanted.note
    heading.title = wanted.note
    panel.section.ariaLabel = wanted.title
    panel.section.classList.toggle("words", !wanted.figure)
    if (!wanted.figure) {
      panel.chart?.remove()
      panel.chart = null
      if (panel.wanted?.html !== wanted.html) keepingFocus(panel.body, () => (panel.body.innerHTML = wanted.html))
    } else {
      panel.chart ??= new Chart(panel.body, panel.send)
      panel.chart.plot.ariaLabel = `${wanted.title}. ${wanted.description}`
      panel.menu.querySelector("summary").ariaLabel = `Download or describe: ${wanted.title}`
      panel.menu.querySelector("p").textContent = wanted.description
    }
    panel.wanted = wanted
  }

  /** Whether sizes and colours can be read yet: the host's style sheet may come after this script. */
  isStyled() {
    const styled = getComputedStyle(this.root).getPropertyValue("--ink")
    if (!styled && this.root.isConnected) this.refreshSoon()
    return styled
  }

  async refresh() {
    if (!this.isStyled()) return
    const fixed = this.component.data.height
    this.root.style.setProperty("--height", fixed === 0 ? "auto" : `${fixed ?? this.screenHeight()}px`)
    const charts = [...this.panels.values()].filter((panel) => panel.chart)
    levelHeadings(charts.map((panel) => panel.section))
    const sizeOf = ({ body }) => [body.clientWidth, body.clientHeight]
    const fits = (panel) => sizeOf(panel).every((n, i) => Math.abs(n - panel.wanted.size[i]) < 2)
    const sizes = Object.fromEntries(charts.map((panel) => [panel.wanted.name, sizeOf(panel)]))
    // One request for each misfit, since the server may refuse a size.
    const misfit = charts.every(fits) ? null : JSON.stringify([sizes, charts.map(({ wanted }) => wanted.size)])
    const asking = misfit && misfit !== this.misfit && this.root.clientWidth
    if (asking) this.component.setTriggerValue("sizes", sizes)
    if (asking || !misfit) this.misfit = misfit
    await plotlyLoaded
    if (!asking && this.isStyled() && (!fixed || this.root.getBoundingClientRect().top < innerHeight)) {
      await Promise.all(charts.map((panel) => panel.chart?.draw(panel.wanted)))
    }
  }

  /** In the page's own pixels, which presenter mode magnifies. */
  screenHeight() {
    const { clientHeight, clientWidth, offsetHeight, scrollTop } = this.main
    const frame = this.main.getBoundingClientRect()
    const top = ((this.root.getBoundingClientRect().top - frame.top) * offsetHeight) / frame.height + scrollTop
    const room = clientHeight - top - parseFloat(getComputedStyle(this.root).getPropertyValue("--below"))
    return Math.floor(Math.max(HEIGHTS.least, Math.min(room, clientWidth * HEIGHTS.mostPerWidth)))
  }

  remove() {
    clearTimeout(this.timer)
    this.resizes.disconnect()
    this.scrolls.disconnect()
    for (const panel of this.panels.values()) panel.chart?.remove()
    this.root.remove()
  }
}

export default (component) => keep(component, Grid)
