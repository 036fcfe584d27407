// Stands in for what lies below the first screen, and tells the server once it is scrolled to.

import { keep } from "./keep.js"

class Placeholder {
  constructor(parent) {
    this.root = parent.appendChild(Object.assign(document.createElement("div"), { style: "width: 1px; height: 24rem" }))
    this.observer = new IntersectionObserver((entries) => this.report(entries.at(-1).isIntersecting))
    this.observer.observe(this.root)
  }

  /** Not at once: it is in view for a moment while the charts above it arrive. */
  report(seen) {
    clearTimeout(this.timer)
    const stage = document.querySelector(".stage")
    if (seen) this.timer = setTimeout(() => (stage ? this.component.setTriggerValue("seen", true) : this.report(true)), 120)
  }

  update(component) {
    this.component = component
  }

  remove() {
    clearTimeout(this.timer)
    this.observer.disconnect()
    this.root.remove()
  }
}

export default (component) => keep(component, Placeholder)
