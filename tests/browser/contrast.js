// Every text on the page whose contrast is below WCAG AA's 4.5, against all that is painted behind it.
() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
  function luminance(layers) {
    for (const [colour, opacity] of [["white", 1], ...layers]) {
      Object.assign(pen, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1)
    }
    const [red, green, blue] = [...pen.getImageData(0, 0, 1, 1).data].map((c) => linear(c / 255))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
  }
  const lineage = (element) => (element ? [...lineage(element.parentElement), element] : [])
  const fill = (element) => [getComputedStyle(element).fill, getComputedStyle(element).fillOpacity]

  /** In a chart, the cards and regions under a label. */
  function shapesUnder(label) {
    const { x, y, width, height } = label.getBoundingClientRect()
    const holds = (box) => box.left < x + width / 2 && x + width / 2 < box.right && box.top < y + height / 2 && y + height / 2 < box.bottom
    const bars = label.closest("svg").querySelectorAll(".bars path")
    return [...bars].filter((bar) => holds(bar.getBoundingClientRect())).map(fill)
  }

  function contrast(element) {
    const styles = lineage(element).map((each) => getComputedStyle(each))
    // A slider's value belongs to its small thumb, but floats above it.
    const grounds = lineage(element).filter((each) => each === element || each.offsetHeight >= 16)
    const behind = grounds.map((each) => [getComputedStyle(each).backgroundColor, 1])
    const inChart = element instanceof SVGElement
    if (inChart) behind.push(...shapesUnder(element))
    const opacity = styles.reduce((product, style) => product * style.opacity, 1)
    const ink = [styles.at(-1)[inChart ? "fill" : "color"], opacity]
    const [dark, light] = [luminance(behind), luminance([...behind, ink])].sort((a, b) => a - b)
    return (light + 0.05) / (dark + 0.05)
  }

  const texts = [...document.querySelectorAll(".stApp *")].filter(
    (element) =>
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /[\p{L}\p{N}]/u.test(node.data)) &&
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      !element.closest(":disabled, [aria-disabled=true], .katex-mathml, [data-testid=stIconMaterial]"),
  )
  const faint = texts.filter((element) => contrast(element) < 4.5)
  return { read: texts.length, faint: faint.map((element) => `${element.textContent}: ${contrast(element).toFixed(2)}`) }
}
