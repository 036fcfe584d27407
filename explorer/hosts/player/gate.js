// One step at a time. A new event would interrupt the run that answers the last one, and then a
// held key or a dragged scrubber would draw nothing until it was let go.

const PATIENCE_MS = 2000
let timer = null
let waiting = null

export const isBusy = () => timer !== null

/** Run `send` now, or once the charts are drawn. Only the latest one waits. */
export function whenFree(send) {
  if (isBusy()) {
    waiting = send
  } else {
    timer = setTimeout(release, PATIENCE_MS)
    send()
  }
}

export function release() {
  clearTimeout(timer)
  timer = null
  const send = waiting
  waiting = null
  if (send) whenFree(send)
}
