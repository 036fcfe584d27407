// The one component: a transport or a grid of charts, drawn from what stage.py sends.

import { showPanels } from "./panels.js"
import { showTransport } from "./transport.js"

// Streamlit adds a history entry for each change to the link, so one drag of the scrubber would
// bury the previous page under fifty. Within a page, replace the entry instead.
const pushState = history.pushState.bind(history)
history.pushState = (state, unused, url) =>
  new URL(url, location.href).pathname === location.pathname
    ? history.replaceState(state, unused, url)
    : pushState(state, unused, url)

export default function (component) {
  return (component.data.transport ? showTransport : showPanels)(component)
}
