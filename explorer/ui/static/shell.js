// What every page has: the presenter's switch, the scale of the screen, and the list of keys.

import { keep } from "./keep.js"

const SCREEN = { width: 1280, height: 720 } // what pages are laid out for; larger screens magnify it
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

// Streamlit adds a history entry for each change to the link, so one drag of the scrubber would
// bury the previous page under fifty. Within a page, replace the entry instead.
const pushState = history.pushState.bind(history)
history.pushState = (state, unused, url) =>
  new URL(url, location.href).pathname === location.pathname
    ? history.replaceState(state, unused, url)
    : pushState(state, unused, url)

// plotly takes half a second to load, which can pass while Home is read or the server gets ready.
setTimeout(() => import("./chart.js"), 200)

function measureScreen() {
  const zoom = Math.max(1, Math.min(innerWidth / SCREEN.width, innerHeight / SCREEN.height))
  document.documentElement.style.setProperty("--zoom", zoom)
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
