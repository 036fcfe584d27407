// A host calls a script again for every view. What it built the first time is kept and updated.

/** Returns what the host calls when the component leaves the page. */
export function keep(component, View) {
  const parent = component.parentElement
  parent.view ??= new View(parent)
  parent.view.update(component)
  return () => {
    parent.view?.remove()
    delete parent.view
  }
}
