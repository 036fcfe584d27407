// Back, Next, Play and the scrubber, and the keys that drive them.

import { isBusy, whenFree } from "./gate.js"
import { keep } from "./keep.js"

const PLAY_MS = 900
const KEYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 }
const USES_ARROWS =
  "input:not([type=checkbox]), textarea, [role=slider], [role=tab], [role=radio], [role=menu], [role=listbox]"
const MARKUP = `
  <button class="back" aria-keyshortcuts="PageUp">‹&ensp;Back</button>
  <label><output></output><input type="range" min="0" aria-label="Step"></label>
  <button class="next" aria-keyshortcuts="PageDown">Next <kbd>PageDown</kbd></button>
  <button class="play">Play</button>`

/** A slider that reports while it is dragged. */
class Scrubber {
  constructor(parent, markup = `<label><output></output><input type="range" min="0"></label><span></span>`) {
    this.root = parent.appendChild(document.createElement("div"))
    this.root.className = "scrubber"
    this.root.innerHTML = markup
    this.part("input").oninput = (event) => this.choose(event.target.valueAsNumber)
  }

  part(selector) {
    return this.root.querySelector(selector)
  }

  update(component) {
    const { step, ...scale } = component.data.transport
    Object.assign(this, { component }, scale)
    // While steps are on their way, the server's answer is behind what the visitor has asked for.
    if (!this.unanswered || step === this.step || !isBusy()) {
      this.step = step
      this.unanswered = false
    }
    this.render()
  }

  go(step) {
    step = Math.max(0, Math.min(step, this.last))
    if (step === this.step) return
    Object.assign(this, { step, unanswered: true })
    this.render()
    whenFree(() => this.component.setTriggerValue("event", { step }))
  }

  choose(step) {
    this.go(step)
  }

  render() {
    this.part("output").textContent = this.label
    Object.assign(this.part("input"), { max: this.last, step: this.stride, value: this.step })
    if (!this.marks || JSON.stringify(this.marks) === this.marked) return
    this.marked = JSON.stringify(this.marks)
    const button = ([textContent, step]) =>
      Object.assign(document.createElement("button"), { textContent, onclick: () => this.choose(step) })
    this.part("span").replaceChildren(...Object.entries(this.marks).map(button))
  }

  remove() {
    this.root.remove()
  }
}

class Transport extends Scrubber {
  constructor(parent) {
    super(parent, MARKUP)
    this.root.className = "transport"
    this.part(".back").onclick = () => this.choose(this.step - this.stride)
    this.part(".next").onclick = () => this.choose(this.step + this.stride)
    this.part(".play").onclick = () => (this.player ? this.pause() : this.play())
    // Capturing, because a slider that has the focus would swallow PageDown.
    addEventListener("keydown", this.onKey, true)
    addEventListener("pointerdown", this.onPointer, true)
  }

  /** Whoever clicks on something wants to look at it. */
  onPointer = ({ target }) => {
    if (this.player && target.closest?.(".stage")) this.pause()
  }

  onKey = (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey
    const taken = event.key?.startsWith("Arrow") && event.target.closest?.(USES_ARROWS)
    if (!(event.key in KEYS) || modified || taken) return
    event.preventDefault()
    event.stopPropagation()
    this.choose(this.step + KEYS[event.key] * this.stride)
  }

  choose(step) {
    this.pause()
    this.go(step)
  }

  play() {
    this.player = setInterval(() => {
      if (!isBusy()) this.go(this.step + this.stride)
      if (this.step >= this.last) this.pause()
    }, PLAY_MS)
    this.go(this.step >= this.last ? 0 : this.step + this.stride)
  }

  pause() {
    clearInterval(this.player)
    this.player = null
    this.render()
  }

  render() {
    this.label = `${this.unit} ${this.step}${this.sign || ` of ${this.last}`}`
    super.render()
    this.part(".back").ariaDisabled = this.step <= 0
    this.part(".next").ariaDisabled = this.step >= this.last
    this.part(".play").disabled = this.last === 0
    this.part(".play").textContent = this.player ? "Pause" : "Play"
  }

  remove() {
    clearInterval(this.player)
    removeEventListener("keydown", this.onKey, true)
    removeEventListener("pointerdown", this.onPointer, true)
    super.remove()
  }
}

export default (component) => keep(component, component.data.transport.marks ? Scrubber : Transport)
