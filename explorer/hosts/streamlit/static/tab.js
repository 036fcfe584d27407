// Tells each new session which locker was this tab's (see tab.py), after a reload or a lost connection.

import { keep } from "./keep.js"

const KEY = "tree-explorer.locker"

class Tab {
  constructor(parent) {
    const app = parent.closest("[data-testid=stApp]")
    // A new session knows no control until it has drawn the page, so it would ignore the next click.
    this.connections = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && this.greet())
    this.connections.observe(app, { attributeFilter: ["data-test-connection-state"] })
  }

  update(component) {
    this.component = component
    const { token, greeted, awaited } = component.data
    const earlier = sessionStorage.getItem(KEY) ?? token
    if (!greeted && (awaited || earlier !== token)) this.greet()
    else sessionStorage.setItem(KEY, token)
  }

  greet() {
    this.component.setTriggerValue("greeting", { token: sessionStorage.getItem(KEY) })
  }

  remove() {
    this.connections.disconnect()
  }
}

export default (component) => keep(component, Tab)
