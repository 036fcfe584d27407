// A chart as a file for a slide: its title, legend and plot in one picture that needs nothing else.

const SVG = "http://www.w3.org/2000/svg"
const FAMILY = "'Source Sans', 'Source Sans 3', Calibri, Carlito, sans-serif" // all about as narrow
const [MARGIN, LINE, GAP, PNG_WIDTH] = [14, 24, 14, 2400]
const INSTRUCTION = /^(click|drag)\b/

function element(name, attributes, ...children) {
  const made = document.createElementNS(SVG, name)
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value)
  made.append(...children)
  return made
}

/** Words and legend entries, set in lines of at most `width`. */
class Heading {
  parts = []
  x = 0
  height = 0
  ruler = document.createElement("canvas").getContext("2d")

  constructor(width) {
    this.width = width
  }

  add(text, fill, { size = 16, weight = 400, swatch } = {}) {
    this.ruler.font = `${weight} ${size}px ${FAMILY}`
    const indent = swatch ? swatch.viewBox.baseVal.width + 5 : 0
    const length = indent + this.ruler.measureText(text).width
    if (this.x + length > this.width) this.x = 0
    if (!this.x) this.height += LINE
    const [x, y] = [this.x, this.height - 7]
    if (swatch) this.parts.push(element("g", { transform: `translate(${x + (indent - 5) / 2},${y - 5})` }, ...swatch.children))
    this.parts.push(element("text", { x: x + indent, y, fill, "font-size": size, "font-weight": weight }, text))
    this.x += length + (swatch ? GAP : size / 4)
  }

  newLine() {
    this.x = 0
  }
}

function heading({ title, note, key }, chart, width) {
  const lines = new Heading(width)
  const [ink, quiet] = [chart.colour("var(--ink)"), chart.colour("var(--quiet)")]
  const facts = note.split("; ").filter((part) => !INSTRUCTION.test(part)).join("; ")
  for (const word of title.match(/\S+/g) ?? []) lines.add(word, ink, { size: 19, weight: 700 })
  lines.newLine()
  for (const word of facts.match(/\S+/g) ?? []) lines.add(word, quiet)
  lines.newLine()
  const legend = Object.assign(document.createElement("div"), { innerHTML: chart.painted(key) })
  for (const entry of legend.children) lines.add(entry.textContent, ink, { swatch: entry.querySelector("svg") })
  return lines
}

const isUpright = (face) =>
  face.getPropertyValue("font-family").includes("Source Sans") && face.getPropertyValue("font-style") !== "italic"

/** The page's own typeface, as a rule that carries the font with it. */
async function typeface() {
  const faces = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])
  const face = faces.find((rule) => rule instanceof CSSFontFaceRule && isUpright(rule.style))
  const url = new URL(face.cssText.match(/url\("(.*?)"\)/)[1], face.parentStyleSheet.href ?? document.baseURI)
  const bytes = await (await fetch(url)).bytes()
  const font = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
  return `@font-face{font-family:"Source Sans";font-weight:100 900;src:url(data:font/woff2;base64,${font})}`
}

async function picture(panel, chart) {
  const [wide, tall] = panel.size
  const url = await Plotly.toImage(chart.plot, { format: "svg", width: wide, height: tall })
  const source = decodeURIComponent(url.slice(url.indexOf(",") + 1))
  const plot = new DOMParser().parseFromString(source, "image/svg+xml").documentElement
  for (const text of plot.querySelectorAll("text")) text.style.fontFamily = FAMILY
  const above = heading(panel, chart, wide)
  const [width, height] = [wide + 2 * MARGIN, above.height + tall + 2 * MARGIN + 4]
  const paper = chart.colour("var(--paper)")
  const svg = element(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": FAMILY, style: `--paper:${paper}` },
    element("title", {}, panel.title),
    element("desc", {}, panel.description),
    element("style", {}, await typeface()),
    element("rect", { width, height, fill: paper }),
    element("g", { transform: `translate(${MARGIN},${MARGIN})` }, ...above.parts),
    element("g", { transform: `translate(${MARGIN},${MARGIN + above.height + 4})` }, ...plot.children),
  )
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" })
}

async function rasterised(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) })
  await image.decode()
  URL.revokeObjectURL(image.src)
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width))
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob()
}

/** `format` is svg or png. */
export async function download(panel, chart, format) {
  const svg = await picture(panel, chart)
  const href = URL.createObjectURL(format === "png" ? await rasterised(svg) : svg)
  const page = location.pathname.split("/").at(-1).replace(/\.html$/, "")
  Object.assign(document.createElement("a"), { href, download: `${page}-${panel.name}.${format}` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
