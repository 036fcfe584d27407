// Back, Next, Play and the scrubber, and the keys that drive them.

import { isBusy, whenFree } from "./gate.js"
import { keep } from "./keep.js"

const PLAY_MS = 900
export const PAGING = { PageDown: 1, PageUp: -1 }
const ARROWS = { ArrowRight: 1, ArrowLeft: -1 }
const USES_ARROWS =
  "input:not([type=checkbox]), textarea, [role=slider], [role=tab], [role=radio], [role=menu], [role=listbox]"
const SLIDER = `<label><output></output><input type="range" min="0"></label><span></span>`
const MARKUP = `
  <button class="back">‹&ensp;Back</button>
  <label><output></output><input type="range" min="0" aria-label="Step"></label>
  <button class="next">Next <kbd>PageDown</kbd></button>
  <button class="play">Play</button>`

/** Take a press of one of these keys for ourselves, and say which way it points. Otherwise 0. */
export function direction(event, keys) {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey
  const taken = event.key in ARROWS && event.target.closest?.(USES_ARROWS)
  if (!(event.key in keys) || modified || taken) return 0
  event.preventDefault()
  event.stopPropagation()
  return keys[event.key]
}

/** A place among steps, which moves at once and tells the server as soon as that is free. */
export class Stepper {
  constructor(parent, className, innerHTML) {
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { className, innerHTML }))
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
    if (step !== this.step) this.send(step)
  }

  send(step) {
    Object.assign(this, { step, unanswered: true })
    this.render()
    whenFree(() => this.component.setTriggerValue("event", { step }))
  }

  remove() {
    this.root.remove()
  }
}

/** A slider that reports while it is dragged. */
class Scrubber extends Stepper {
  constructor(parent, className = "scrubber", markup = SLIDER) {
    super(parent, className, markup)
    this.part("input").oninput = (event) => this.choose(event.target.valueAsNumber)
  }

  choose(step) {
    this.go(step)
  }

  render() {
    this.part("output").textContent = this.label
    Object.assign(this.part("input"), { max: this.last, step: this.stride, value: this.step })
    if (!this.marks || JSON.stringify(this.marks) === this.marked) return
    this.marked = JSON.stringify(this.marks)
    // Sent even from that very place, since choosing it can mean more than being there.
    const button = ([textContent, step]) =>
      Object.assign(document.createElement("button"), { textContent, onclick: () => this.send(step) })
    this.part("span").replaceChildren(...Object.entries(this.marks).map(button))
  }
}

class Transport extends Scrubber {
  constructor(parent) {
    super(parent, "transport", MARKUP)
    this.part(".back").onclick = () => this.move(-1)
    this.part(".next").onclick = () => this.move(1)
    this.part(".play").onclick = () => (this.player ? this.pause() : this.play())
    // Capturing, because a slider that has the focus would swallow PageDown.
    addEventListener("keydown", this.onKey, true)
    addEventListener("pointerdown", this.onPointer, true)
    addEventListener("pause", this.onPause)
  }

  /** Whoever clicks on something wants to look at it. */
  onPointer = ({ target }) => target.closest?.(".stage, .guide") && this.onPause()

  /** A host stops Play by sending the window a "pause" event. */
  onPause = () => this.player && this.pause()

  /** On the tour, the paging keys are the guide's. */
  onKey = (event) => {
    if (event.key in PAGING) this.pause()
    const way = direction(event, this.touring ? ARROWS : { ...ARROWS, ...PAGING })
    if (way) this.move(way)
  }

  /** A host that holds only some of the steps lists their `numbers`, and gives the `total`. */
  get number() {
    return this.numbers?.[this.step] ?? this.step
  }

  /** Back from the start of a group of steps is the start of the group before. */
  move(way) {
    const skips = way < 0 && this.group > 1 && this.number % this.group === 0
    this.choose(this.step + way * (skips ? this.group : this.stride))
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
    this.label = `${this.unit} ${this.number}${this.sign || ` of ${this.total ?? this.last}`}`
    super.render()
    this.root.classList.toggle("touring", this.touring)
    this.part(".back").ariaKeyShortcuts = this.touring ? "ArrowLeft" : "PageUp"
    this.part(".next").ariaKeyShortcuts = this.touring ? "ArrowRight" : "PageDown"
    this.part(".back").ariaDisabled = this.step <= 0
    this.part(".next").ariaDisabled = this.step >= this.last
    this.part(".play").disabled = this.last === 0
    this.part(".play").textContent = this.player ? "Pause" : "Play"
  }

  remove() {
    clearInterval(this.player)
    removeEventListener("keydown", this.onKey, true)
    removeEventListener("pointerdown", this.onPointer, true)
    removeEventListener("pause", this.onPause)
    super.remove()
  }
}

export default (component) => keep(component, component.data.transport.marks ? Scrubber : Transport)
