// The browser's Back and Forward go from place to place: a page, or the tour's overview and its stops.
//
// Streamlit adds an entry for each change to the link, so one drag of the scrubber would bury the
// last page under fifty. It can also write a new page's settings while the old page's path is still
// in the address. So a click on a link starts the new entry, and what follows is written over it.

const PAGE_LINK = "a[data-testid*=Nav][data-testid$=Link]"
const push = history.pushState.bind(history)
let entered = false // whether the visitor's latest act has its entry already

function place(url) {
  const { pathname, searchParams } = new URL(url, location.href)
  return `${pathname} ${searchParams.has("stop")}`
}

history.pushState = (state, unused, url) => {
  if (entered || place(url) === place(location.href)) history.replaceState(state, unused, url)
  else push(state, unused, url)
}

function followLink({ target, ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey || shiftKey || !target.closest(PAGE_LINK)) return
  push(history.state, "", location.href)
  entered = true
  // On a phone the menu covers the page that was just chosen.
  if (target.closest("[data-testid=stSidebarNav]")) document.querySelector("[data-testid=stSidebarCollapseButton] button").click()
}

addEventListener("click", followLink, true)
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (entered = false), true)
