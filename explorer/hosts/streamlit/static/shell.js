// What every page has: the presenter's switch, the scale of the screen, and the list of keys.

import "./history.js"
import { keep } from "./keep.js"
import { magnification } from "./screen.js"

const TYPED_IN = "input:not([type=checkbox], [type=radio], [type=range]), textarea"
const KEYS = [
  [["PageDown", "PageUp"], "One step on or back, through a page or through the tour"],
  [["→", "←"], "One step of the page’s own scrubber"],
  [["P"], "Presenter mode on or off"],
  [["F"], "Full screen on or off"],
  [["Tab", "Enter"], "Reach a control, a chart or a tree’s node, and press it"],
  [["+", "−", "0"], "Zoom the chart in focus, or reset it"],
  [["Shift", "arrows"], "Move or turn the chart in focus"],
  [["?"], "This list"],
]
const row = ([keys, action]) => `<tr><td>${keys.map((key) => `<kbd>${key}</kbd>`).join(" ")}<td>${action}`
const MARKUP = `
  <button class="keys" aria-keyshortcuts="?">Keys <kbd>?</kbd></button>
  <button class="present" aria-keyshortcuts="P"><span></span> <kbd>P</kbd></button>
  <dialog aria-label="Keys" closedby="any">
    <h2>Keys</h2><table class="facts">${KEYS.map(row).join("")}</table>
    <form method="dialog"><button>Close <kbd>Esc</kbd></button></form>
  </dialog>`

// A select box keeps the focus after a choice, and would take P, F and the arrows for its own.
function leaveSelectBox({ type, key, target }) {
  const box = document.activeElement
  const chooses = type === "keydown" ? key === "Enter" && box.ariaExpanded === "true" : target.closest("[role=option]")
  if (chooses && box.closest(".stSelectbox")) setTimeout(() => box.blur(), 50)
}
for (const type of ["pointerup", "keydown"]) addEventListener(type, leaveSelectBox, true)

// Whoever chooses other data or another lesson wants to see it from its start.
function pausePlay({ target }) {
  if (target.closest?.(".stSelectbox, .stButtonGroup")) dispatchEvent(new Event("pause"))
}
addEventListener("pointerdown", pausePlay, true)

// plotly takes half a second to load, which can pass while Home is read or the server gets ready.
setTimeout(() => import("./chart.js"), 200)

function measureScreen() {
  document.documentElement.style.setProperty("--zoom", Math.max(1, magnification()))
}
measureScreen()
addEventListener("resize", measureScreen)

class Shell {
  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"))
    this.root.className = "shell"
    this.root.innerHTML = MARKUP
    const [keys, present, list] = this.root.children
    this.actions = {
      "?": () => (list.open ? list.close() : list.showModal()),
      p: () => this.component.setTriggerValue("event", { present: !this.component.data.presenting }),
      f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    }
    keys.onclick = this.actions["?"]
    present.onclick = this.actions.p
    addEventListener("keydown", this.onKey)
  }

  onKey = (event) => {
    const taken = event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.(TYPED_IN)
    if (!taken && !event.repeat) this.actions[event.key?.toLowerCase()]?.()
  }

  update(component) {
    this.component = component
    this.root.querySelector(".present span").textContent = component.data.presenting ? "Leave" : "Present"
  }

  remove() {
    removeEventListener("keydown", this.onKey)
    this.root.remove()
  }
}

export default (component) => keep(component, Shell)
