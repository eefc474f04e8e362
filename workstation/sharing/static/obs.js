// ?language=zh|en|both (default: the translation, whoever speaks), &size=PIXELS, &hold=SECONDS

WORDS.title = ["Captions for OBS", "OBS 字幕"];
const options = new URLSearchParams(location.search);
const holdMs = 1000 * (Number(options.get("hold")) || 8);
const connection = new Connection();
let fading, onShow;

if (Number(options.get("size"))) $("list").style.setProperty("--size", `${Number(options.get("size"))}px`);
relabel();
connection.on("items", () => {
  const last = sentences(connection.ordered.slice(-DRAWN)).slice(-1);
  drawSentences($("list"), last, options.get("language") || last[0]?.[0].to);
  if ($("list").textContent === onShow) return;
  onShow = $("list").textContent;
  $("list").hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => ($("list").hidden = true), holdMs);
});
