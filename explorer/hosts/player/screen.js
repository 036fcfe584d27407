// Pages are laid out for one screen, and magnified on a larger one.

const SCREEN = { width: 1280, height: 720 }

/** How many times that screen fits into the window. */
export const magnification = () => Math.min(innerWidth / SCREEN.width, innerHeight / SCREEN.height)
