Object.assign(WORDS, {
  title: ["Boothmate", "搭档"],
  numbers: ["Numbers", "数字"],
  terms: ["Terms and names", "术语与名称"],
  notes: ["Notes", "便条"],
  note: ["Note to the interpreter", "给译员的便条"],
  send: ["Send", "发送"],
  booth: ["Interpreter", "译员"],
  boothmate: ["Boothmate", "搭档"],
  guide: ["Choose any text to correct it. F2 takes the last translation.", "点选任意文字即可修改。按 F2 修改最新译文。"],
  source: ["Correct the source. Enter saves, Esc cancels.", "修改原文。回车保存，Esc 取消。"],
  target: ["Correct the translation. Enter saves, Esc cancels.", "修改译文。回车保存，Esc 取消。"],
  save: ["Save", "保存"],
  cancel: ["Cancel", "取消"],
  edited: ["✎ Corrected", "✎ 已修改"],
  deleted: ["Deleted", "已删除"],
  unreleased: ["Not released", "未发布"],
  held: ["⊘ Held: ", "⊘ 已拦截："],
  offered: ["Other version: ", "另一版本："],
  unfinished: ["Save or cancel this correction first.", "请先保存或取消当前修改。"],
  merged: ["It had changed meanwhile. Both changes are in the text.", "该段在此期间已有改动，两处修改已合并。"],
  crossed: [
    "It had changed meanwhile. Your text stands, and the other version is kept under it.",
    "该段在此期间已有改动。已采用您的文字，另一版本保留在其下方。",
  ],
});
const SIDES = ["source", "target"];
const NUMBERS_SHOWN = 3, TERMS_SHOWN = 6, CUES_FROM_LAST = 40;
const CLICK_MS = 100; // from a finger lifting to its click

const connection = new Connection();
let editing = null; // {id, side, basedOn}
let pressed = false; // a growing segment is rebuilt several times a second, which would swallow a click
const redraw = followTranscript(connection, (list, segments) => {
  if (pressed) return;
  const focused = document.activeElement.id;
  const chosen = (segment) => editing?.id === segment.id && editing.side;
  reconcile(list, segments.map((segment) => [segment.id, [segment, chosen(segment), chinese]]), row);
  if (focused !== document.activeElement.id) $(focused)?.focus({ preventScroll: true });
  const cues = segments.slice(-CUES_FROM_LAST).flatMap(({ deleted, cues }) => (deleted ? [] : cues)).reverse();
  showCues($("numbers"), cues.filter(([kind]) => kind === "number").slice(0, NUMBERS_SHOWN));
  const terms = new Map(cues.filter(([kind]) => kind !== "number").map((cue) => [cue[1], cue]));
  showCues($("terms"), [...terms.values()].slice(0, TERMS_SHOWN));
});

function row(segment, chosen) {
  const texts = SIDES.map((side) => {
    const letters = [...segment[side]]; // as the laptop counts them
    const firm = side === "source" ? segment.settled : segment.final ? letters.length : 0;
    const parts = [letters.slice(0, firm).join(""), element("span", "draft", letters.slice(firm).join(""))];
    const node = element("button", "text", ...parts);
    node.classList.toggle("deleted", segment.deleted);
    node.classList.toggle("chosen", side === chosen);
    const lang = side === "source" ? segment.from : segment.to;
    return Object.assign(node, { id: `${side}-${segment.id}`, lang, onclick: () => edit(segment.id, side) });
  });
  const mark = (on, className, text) => (on ? [element("span", className, text)] : []);
  const offers = SIDES.filter((side) => segment.offered[side]).map((side) =>
    Object.assign(element("button", "caution", say("offered") + segment.offered[side]), {
      onclick: () => edit(segment.id, side, segment.offered[side]),
    }));
  const marks = [
    ...mark(segment.deleted, "", say("deleted")),
    ...mark(segment.edited.source || segment.edited.target, "", say("edited")),
    ...mark(segment.final && !segment.released && !segment.deleted, "", say("unreleased")),
    ...mark(segment.held, "caution", say("held") + segment.held),
    ...segment.flags.flatMap((flag) => mark(true, "caution", `⚠\uFE0E ${flag}`)),
  ];
  return [...texts, element("div", "marks", ...marks, ...offers)];
}

function showCues(list, cues) {
  reconcile(list, cues.map((cue, index) => [index, cue]), (kind, source, target) => [
    element("b", "", target || source),
    element("small", "", target === source ? "" : target && source),
  ]);
}

async function edit(id, side, offered) {
  if (editing && $("text").value !== editing.basedOn) return tell($("outcome"), "unfinished");
  const segment = connection.items.get(id);
  if (!segment) return;
  const mine = { id, side, basedOn: segment[side] };
  showEditor(mine, offered ?? segment[side]);
  if (segment.final) return;
  const answer = await connection.ask({ type: "open", id });
  const untouched = editing === mine && $("text").value === mine.basedOn;
  if (untouched && !answer.refused) $("text").value = mine.basedOn = answer[side];
}

function showEditor(what, text, outcome) {
  editing = what;
  $("editor").hidden = !what;
  $("guide").hidden = !!what;
  tell($("outcome"), outcome);
  redraw();
  if (!what) return;
  tell($("editing"), what.side);
  $("text").value = text;
  $("text").focus();
}

$("editor").onsubmit = async (event) => {
  event.preventDefault();
  const sent = editing, { id, side, basedOn } = sent, text = $("text").value;
  const crossed = connection.items.get(id)?.[side] !== basedOn && text !== basedOn;
  $("text").readOnly = true;
  const answer = await connection.ask({ type: "correction", id, side, text, based_on: basedOn });
  $("text").readOnly = false;
  const outcome = crossed && (connection.items.get(id)?.offered[side] ? "crossed" : "merged");
  if (answer.refused) tell($("outcome"), `refused.${answer.refused}`);
  else if (editing === sent) showEditor(null, "", outcome);
};
$("list").onpointerdown = ({ button }) => (pressed = button === 0);
window.onpointerup = window.onpointercancel = () => setTimeout(() => { pressed = false; redraw(); }, CLICK_MS);
$("cancel").onclick = () => showEditor(null);
$("text").onkeydown = (event) => {
  if (event.isComposing || event.keyCode === 229) return; // these keys belong to the input method; 229 in Safari
  if (event.key === "Escape") showEditor(null);
  if (event.key !== "Enter") return;
  event.preventDefault();
  $("save").click();
};
addEventListener("keydown", (event) => {
  const last = event.key === "F2" && connection.ordered.filter((segment) => segment.final && !segment.deleted).pop();
  if (last) edit(last.id, "target");
});
$("passing").onsubmit = async (event) => {
  event.preventDefault();
  const text = $("note").value, answer = await connection.ask({ type: "note", text });
  tell($("outcome"), answer.refused && `refused.${answer.refused}`);
  if (!answer.refused && $("note").value === text) $("note").value = "";
};

function showNotes() {
  const note = ({ from, at, text }) => element("p", from, element("small", "", `${say(from)} · ${at}`), text);
  $("notes").replaceChildren(...(connection.state.notes || []).map(note));
  $("notes").scrollTop = $("notes").scrollHeight;
}

connection.on("state", showNotes);
$("interface").onclick = () => { chinese = !chinese; relabel(); redraw(); showNotes(); };
offerAppearance(20);
relabel();
