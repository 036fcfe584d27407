// The length of a practice sheet and its two downloads, which take the length as it stands in the box.

import { keep } from "./keep.js"

const MARKUP = `
  <label>Questions <input name=count type=number min=1 required></label>
  <button value=questions>Download the questions</button>
  <button value=solutions>Download the solutions</button>`

class Sheets {
  constructor(parent) {
    this.form = parent.appendChild(Object.assign(document.createElement("form"), { className: "sheets", innerHTML: MARKUP }))
    const box = this.form.elements.count
    box.onchange = () => box.validity.valid && this.component.setTriggerValue("event", { count: box.valueAsNumber })
    this.form.onsubmit = (event) => {
      event.preventDefault() // leaving for the file would drop the connection in some browsers
      const { path, topic, seed } = this.component.data
      const query = new URLSearchParams({ topic, seed, count: box.valueAsNumber, kind: event.submitter.value })
      Object.assign(document.createElement("a"), { href: `${path}?${query}`, download: "" }).click()
    }
  }

  update(component) {
    const { count, most } = component.data
    if (count !== this.component?.data.count) Object.assign(this.form.elements.count, { value: count, max: most })
    this.component = component
  }

  remove() {
    this.form.remove()
  }
}

export default (component) => keep(component, Sheets)
