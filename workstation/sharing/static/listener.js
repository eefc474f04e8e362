Object.assign(WORDS, {
  title: ["Live captions", "实时字幕"],
  language: ["Language", "语言"],
  both: ["Both", "双语"],
  listen: ["▶\uFE0E Listen", "▶\uFE0E 收听"],
  mute: ["■ Mute", "■ 静音"],
  floor: ["The speaker is speaking this language, so the voice is silent.", "发言人正在讲此语言，因此没有传译语音。"],
  type: ["Translate a sentence", "翻译一句话"],
  typeShort: ["Type", "输入"],
  sentence: ["A sentence in English or Chinese", "输入一句中文或英文"],
  translate: ["Translate", "翻译"],
  translating: ["Translating…", "正在翻译…"],
  private: ["Only you see the answer.", "译文仅您可见。"],
  "refused.withheld": ["This sentence was withheld.", "此句不予翻译。"],
});

const connection = new Connection();
let shown = saved("shown", chinese ? "zh" : "en");
const pair = () => connection.state.languages || ["zh", "en"];
const voice = new Voice($("player"), () => { askForVoice(); showControls(); });
const redraw = followTranscript(connection, (list, captions) => {
  drawSentences(list, sentences(captions), shown);
  voice.dropStale();
  showControls();
});

function askForVoice() {
  connection.send({ type: "hear", languages: !voice.on ? [] : shown === "both" ? pair() : [shown] });
}

function showControls() {
  const choices = [...pair(), "both"];
  if (!choices.includes(shown)) shown = "both";
  [...$("languages").children].forEach((button, index) => {
    button.value = choices[index];
    if (button.value !== "both") button.textContent = NAMES[button.value] || button.value.toUpperCase();
    button.setAttribute("aria-pressed", button.value === shown);
  });
  tell($("listen"), voice.on ? "mute" : "listen");
  $("listen").setAttribute("aria-pressed", voice.on);
  $("listen").disabled = connection.over;
  $("floor").hidden = !(voice.on && $("list").lastChild?.data[1].from === shown);
  $("type").hidden = !connection.state.typing || connection.over;
  if ($("type").hidden) $("typing").hidden = true;
}

function choose(choice) {
  shown = choice;
  if (choice in NAMES) chinese = choice === "zh";
  relabel();
  redraw();
  askForVoice();
}

for (const button of $("languages").children) button.onclick = () => choose(save("shown", button.value));
$("listen").onclick = () => voice.turn(!voice.on);
$("type").onclick = $("close").onclick = () => {
  $("typing").hidden = !$("typing").hidden;
  $("sentence").focus();
};
$("typing").onsubmit = async (event) => {
  event.preventDefault();
  $("translate").disabled = true;
  tell($("answer"), "translating");
  const answer = await connection.ask({ type: "typed", text: $("sentence").value });
  $("translate").disabled = false;
  tell($("answer"), answer.refused && `refused.${answer.refused}`);
  if (!answer.refused) $("answer").append(Object.assign(element("span", "", answer.text), { lang: answer.language }));
};
connection.on("state", () => (connection.over && voice.on ? voice.turn(false) : voice.on && askForVoice()));
connection.on("clip", (clip) => {
  const id = new DataView(clip).getUint32(0), words = () => connection.items.get(id)?.target, said = words();
  voice.add(clip.slice(4), () => words() === said);
});
connection.on("hush", () => voice.hush());
offerAppearance(23);
choose(shown);
