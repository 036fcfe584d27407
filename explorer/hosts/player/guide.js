// The tour's takeaway and buttons. Its steps number every view and takeaway of the whole tour.

import { release } from "./gate.js"
import { keep } from "./keep.js"
import { PAGING, Stepper, direction } from "./transport.js"

const OVERVIEW = 0
const MARKUP = `
  <button class="overview"><b></b> Overview</button>
  <p role="status"><b></b> <span></span></p>
  <button class="restore" title="Go back to this stop's own settings">Restore</button>
  <button class="back" aria-label="Back in the tour" aria-keyshortcuts="PageUp">‹</button>
  <button class="next" aria-keyshortcuts="PageDown"><span></span> <kbd>PageDown</kbd></button>`

class Guide extends Stepper {
  constructor(parent) {
    super(parent, "guide", MARKUP)
    this.part(".overview").onclick = () => this.go(OVERVIEW)
    this.part(".restore").onclick = () => this.send(this.step)
    this.part(".back").onclick = () => this.go(this.step - 1)
    this.part(".next").onclick = () => this.go(this.step + 1)
    addEventListener("keydown", this.onKey, true)
  }

  onKey = (event) => {
    const way = direction(event, PAGING)
    if (way) this.go(this.step + way)
  }

  update(component) {
    super.update(component)
    this.root.dataset.step = component.data.transport.step
    if (component.data.transport.step === OVERVIEW) release() // there are no charts to wait for
  }

  render() {
    const texts = { ".overview b": this.where, "p b": this.lead, "p span": this.text, ".next span": this.next }
    for (const [selector, text] of Object.entries(texts)) {
      // Written only when new, or a screen reader would repeat the takeaway on every run.
      if (this.part(selector).textContent !== text) this.part(selector).textContent = text
    }
    this.root.classList.toggle("revealed", Boolean(this.lead))
    this.part(".overview").hidden = this.part(".back").hidden = !this.where
    this.part(".restore").hidden = !this.changed
    this.part(".next").ariaDisabled = this.step >= this.last
  }

  remove() {
    removeEventListener("keydown", this.onKey, true)
    super.remove()
  }
}

export default (component) => keep(component, Guide)
