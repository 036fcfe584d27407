// A saved file's host. It answers the player as the app's server does, from the steps that it holds.

import showPanels from "./panels.js"
import { magnification } from "./screen.js"
import showTransport from "./transport.js"

const LEAST_ZOOM = 0.85 // at which text of 16 px is still about 14
const part = (selector) => document.querySelector(selector)

/** The value that packing.py pooled. What was stored once is one object. */
function unpooled({ whole, parts }) {
  const made = []
  const expanded = (value) => {
    if (Array.isArray(value)) return value.map(expanded)
    if (value === null || typeof value !== "object") return value
    if ("#" in value) return (made[value["#"]] ??= expanded(parts[value["#"]]))
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, expanded(item)]))
  }
  return expanded(whole)
}

/** Written only when new, or a screen reader would repeat it. */
function write(element, html) {
  if (element.written !== html) element.innerHTML = element.written = html
  element.hidden = !html
}

class Host {
  sizes = {} // of each panel's figure, as last measured

  constructor({ steps, transport, screens, limit }) {
    Object.assign(this, { steps, transport, screens, step: transport?.step ?? 0 })
    part("footer b").textContent = limit
  }

  /** Take the widest layout that stays legible in this window, and magnify it to fill that. */
  fit = () => {
    const screen = this.screens.find(({ width }) => width * LEAST_ZOOM <= innerWidth) ?? this.screens.at(-1)
    const zoom = screen.stacked ? 1 : Math.max(magnification(), Math.min(innerHeight / screen.height, 1), LEAST_ZOOM)
    part("main").style.setProperty("--zoom", Math.min(zoom, innerWidth / screen.width))
    part("main").classList.toggle("stacked", screen.stacked)
    this.layout = this.screens.indexOf(screen)
    this.show()
  }

  show() {
    const { notice, say, aside, settings, share, height, stage } = this.steps[this.step][this.layout]
    Object.assign(part(".notice"), { textContent: notice, hidden: !notice })
    write(part(".say"), say.map((line) => `<div>${line}</div>`).join(""))
    write(part("aside"), aside)
    part("footer span").textContent = ["Tree Explorer", ...settings].join(" · ")
    part(".view").style = `--share:${share};--least:${height}px`
    if (this.transport) this.mount(showTransport, "nav", { transport: { ...this.transport, step: this.step } })
    const panels = stage.panels.map((panel) =>
      panel.figure ? { ...panel, figure: JSON.stringify(panel.figure), size: this.sizes[panel.name] ?? panel.size } : panel,
    )
    part(".panels").hidden = !panels.length
    this.mount(showPanels, ".panels", { ...stage, panels })
  }

  mount(script, selector, data) {
    script({ parentElement: part(selector), data, setTriggerValue: this.heard })
  }

  /** Answered a moment later, since the script that asks has not yet finished. */
  heard = (kind, value) => {
    if (kind === "sizes") Object.assign(this.sizes, value)
    else this.step = value.step ?? this.step
    queueMicrotask(() => this.show())
  }
}

export function start(pooled) {
  const host = new Host(unpooled(pooled))
  addEventListener("resize", host.fit)
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", host.fit)
  host.fit()
}
