// Back, Next, Play and the scrubber, and the keys that drive them.

import { isBusy, whenFree } from "./gate.js"

const PLAY_MS = 900
const KEYS = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 }
const USES_ARROWS =
  "input:not([type=checkbox]), textarea, [role=slider], [role=tab], [role=radio], [role=menu], [role=listbox]"
const MARKUP = `
  <button class="back" aria-keyshortcuts="PageUp">‹&ensp;Back</button>
  <label><output></output><input type="range" min="0" aria-label="Step"></label>
  <button class="next" aria-keyshortcuts="PageDown">Next <kbd>PageDown</kbd></button>
  <button class="play">Play</button>`

class Transport {
  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"))
    this.root.className = "transport"
    this.root.innerHTML = MARKUP
    this.part = (selector) => this.root.querySelector(selector)
    this.part(".back").onclick = () => this.choose(this.step - this.stride)
    this.part(".next").onclick = () => this.choose(this.step + this.stride)
    this.part(".play").onclick = () => (this.player ? this.pause() : this.play())
    this.part("input").oninput = (event) => this.choose(event.target.valueAsNumber)
    // Capturing, because a slider that has the focus would swallow PageDown.
    addEventListener("keydown", this.onKey, true)
  }

  onKey = (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey
    const taken = event.key?.startsWith("Arrow") && event.target.closest?.(USES_ARROWS)
    if (!(event.key in KEYS) || modified || taken) return
    event.preventDefault()
    event.stopPropagation()
    this.choose(this.step + KEYS[event.key] * this.stride)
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

  choose(step) {
    this.pause()
    this.go(step)
  }

  go(step) {
    step = Math.max(0, Math.min(step, this.last))
    if (step === this.step) return
    Object.assign(this, { step, unanswered: true })
    this.render()
    whenFree(() => this.component.setTriggerValue("event", { step }))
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
    this.part("output").textContent = `${this.unit} ${this.step}${this.sign || ` of ${this.last}`}`
    Object.assign(this.part("input"), { max: this.last, step: this.stride, value: this.step })
    this.part(".back").ariaDisabled = this.step <= 0
    this.part(".next").ariaDisabled = this.step >= this.last
    this.part(".play").disabled = this.last === 0
    this.part(".play").textContent = this.player ? "Pause" : "Play"
  }

  remove() {
    clearInterval(this.player)
    removeEventListener("keydown", this.onKey, true)
    this.root.remove()
  }
}

export function showTransport(component) {
  const parent = component.parentElement
  parent.transport ??= new Transport(parent)
  parent.transport.update(component)
  return () => {
    parent.transport?.remove()
    delete parent.transport
  }
}
