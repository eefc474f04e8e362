// What the pages share: the interface's language, saved choices, and the connection that keeps segments up to date.
// Text from the laptop enters the page only as text nodes.
"use strict";

const RETRY_MS = 500, LONGEST_RETRY_MS = 5000;
const SILENT_MS = 25000; // the laptop says something at least every 10 s
const WOKEN_MS = 2000;
const FOLLOW_PX = 60, FETCH_PX = 400;
const DRAWN = 100; // segments laid out at a time, so that the fourth hour costs a phone no more than the first
const CLOSED = { 4404: "revoked", 4410: "stopped", 4429: "full" };
const NAMES = { zh: "中文", en: "English" };
const WORDS = {
  connecting: ["Connecting…", "正在连接…"],
  offline: ["Reconnecting…", "正在重连…"],
  waiting: ["Not started yet", "尚未开始"],
  live: ["Live", "进行中"],
  ended: ["Session ended", "会议已结束"],
  stopped: ["Sharing stopped", "共享已停止"],
  revoked: ["Link withdrawn", "链接已失效"],
  full: ["Room full, retrying…", "人数已满，正在重试…"],
  revokedHint: ["This link no longer works. Ask for a new one.", "此链接已失效，请索取新链接。"],
  emptyHint: ["Captions will appear here.", "字幕将显示在这里。"],
  withheld: ["Something was withheld", "部分内容未予显示"],
  latest: ["↓ Back to live", "↓ 回到最新"],
  theme: ["Dark mode", "深色模式"],
  smaller: ["Smaller text", "缩小文字"],
  larger: ["Larger text", "放大文字"],
  close: ["Close", "关闭"],
  "refused.offline": ["No connection. Your text is kept; try again.", "连接已断开。文字已保留，请重试。"],
  "refused.invalid": ["That is too long, or cannot be read.", "内容过长或无法识别。"],
  "refused.not-live": ["This works only during the session.", "仅在会议进行中可用。"],
  "refused.not-allowed": ["The host has not turned this on.", "主办方未开启此功能。"],
  "refused.busy": ["Too many at once. Try again in a moment.", "请求过多，请稍后再试。"],
  "refused.failed": ["That did not work. Try again.", "操作失败，请重试。"],
};

const $ = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children); // strings become text nodes
  return node;
}

// Browsers throw here when storage is blocked; the choices then last as long as the page.
function saved(name, usual) {
  try { return JSON.parse(localStorage.getItem(name)) ?? usual; } catch { return usual; }
}
function save(name, value) {
  try { localStorage.setItem(name, JSON.stringify(value)); } catch { /* see above */ }
  return value;
}

let chinese = navigator.language.startsWith("zh");
const say = (key) => WORDS[key][+chinese];

function relabel() {
  document.documentElement.lang = chinese ? "zh" : "en";
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  for (const node of document.querySelectorAll("[data-name]")) {
    node.title = say(node.dataset.name);
    node.setAttribute("aria-label", node.title);
    if ("placeholder" in node) node.placeholder = node.title;
  }
}

function tell(node, key) {
  if (key) node.dataset.say = key;
  else delete node.dataset.say;
  node.textContent = key ? say(key) : "";
}

function offerAppearance(usualPx) {
  const root = document.documentElement;
  let size = saved(`size${usualPx}`, usualPx), dark = saved("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  const show = () => {
    root.style.setProperty("--size", `${size}px`);
    root.classList.toggle("dark", dark);
    $("theme").setAttribute("aria-pressed", dark);
  };
  const resize = (step) => () => { size = save(`size${usualPx}`, Math.min(48, Math.max(14, size + step))); show(); };
  $("smaller").onclick = resize(-3);
  $("larger").onclick = resize(3);
  $("theme").onclick = () => { dark = save("dark", !dark); show(); };
  show();
}

// Fires "items", "state", "clip" and "hush".
class Connection extends EventTarget {
  constructor() {
    super();
    Object.assign(this, { items: new Map(), revision: 0, more: false, oldest: Infinity, fetching: false });
    Object.assign(this, { state: {}, trouble: "connecting", retryMs: RETRY_MS, answers: new Map() });
    // A phone that slept holds a socket that looks open and is dead.
    const wake = () => document.hidden || Date.now() - this.heardAt < WOKEN_MS || this.open();
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    this.open();
  }

  get status() {
    return this.trouble === "stopped" && this.state.phase === "ended" ? "ended" : this.trouble || this.state.phase;
  }
  get over() { return this.trouble === "revoked" || this.trouble === "stopped"; }
  get ordered() { return [...this.items.values()].sort((a, b) => a.order - b.order); }

  on(name, listener) { this.addEventListener(name, (event) => listener(event.detail)); }
  fire(name, detail) { this.dispatchEvent(new CustomEvent(name, { detail })); }

  open() {
    if (this.over) return;
    this.drop();
    const folder = location.pathname.replace(/\/$/, "");
    const socket = (this.socket = new WebSocket(`ws://${location.host}${folder}/live?seen=${this.revision}`));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.take(data);
    socket.onclose = ({ code }) => this.lost(CLOSED[code] || "offline");
    this.expectMore();
  }

  drop() {
    clearTimeout(this.timer);
    this.fetching = false;
    for (const answer of this.answers.values()) answer({ refused: "offline" });
    this.answers.clear();
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  lost(trouble) {
    this.drop();
    this.trouble = trouble;
    if (trouble === "revoked") this.merge({ type: "reset", items: [], more: false });
    this.fire("state");
    this.timer = setTimeout(() => this.open(), this.retryMs * (0.5 + Math.random())); // not the whole hall at once
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }

  expectMore() {
    this.heardAt = Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lost("offline"), SILENT_MS);
  }

  take(data) {
    this.expectMore();
    if (typeof data !== "string") return this.fire("clip", data);
    const message = JSON.parse(data);
    if (message.items) this.merge(message);
    else if (message.type === "hush") this.fire("hush");
    else if (message.type === "answer") {
      this.answers.get(message.to)?.(message);
      this.answers.delete(message.to);
    } else if (message.type === "state") {
      Object.assign(this, { state: message, trouble: "", retryMs: RETRY_MS });
      this.fire("state");
    }
  }

  merge({ type, items, more, revision }) {
    if (type === "reset") this.items.clear();
    if (type !== "changes") {
      this.oldest = Math.min(type === "reset" ? Infinity : this.oldest, ...items.map((item) => item.order));
      Object.assign(this, { more, fetching: false });
    }
    this.revision = revision ?? this.revision;
    for (const item of items) {
      if (item.gone) this.items.delete(item.id);
      else if (!this.more || item.order >= this.oldest) this.items.set(item.id, item);
    }
    this.fire("items");
  }

  send(message) {
    const open = this.socket.readyState === WebSocket.OPEN;
    if (open) this.socket.send(JSON.stringify(message));
    return open;
  }

  // One of each type at a time.
  ask(message) {
    if (this.answers.has(message.type)) return Promise.resolve({ refused: "busy" });
    if (!this.send(message)) return Promise.resolve({ refused: "offline" });
    return new Promise((answer) => this.answers.set(message.type, answer));
  }

  fetchEarlier() {
    if (this.more && !this.fetching) this.fetching = this.send({ type: "earlier", before: this.oldest });
  }
}

// Makes `list` hold one node for each [key, data], and rebuilds only those whose data changed.
function reconcile(list, entries, build) {
  const old = new Map([...list.children].map((node) => [node.key, node]));
  const keys = new Set(entries.map(([key]) => key));
  for (const [key, node] of old) if (!keys.has(key)) node.remove();
  let next = list.firstChild;
  for (const [key, data] of entries) {
    const node = old.get(key) || Object.assign(document.createElement("div"), { key });
    if (node === next) next = next.nextSibling;
    else list.insertBefore(node, next);
    if (node.data?.length !== data.length || data.some((part, index) => part !== node.data[index])) {
      node.data = data;
      node.replaceChildren(...build(...data));
    }
  }
}

// Shows the connection's status, and keeps the list at its end unless the reader has scrolled back.
// Returns a function that draws again.
function followTranscript(connection, draw) {
  const view = $("view"), list = $("list");
  let following = true, lastTop = 0, ordered = [], first = 0; // `first` is the index of the first that is drawn
  const toEnd = () => { if (following) lastTop = view.scrollTop = view.scrollHeight; };
  const scrolled = () => {
    const atEnd = view.scrollHeight - view.scrollTop - view.clientHeight < FOLLOW_PX;
    following = atEnd || (following && view.scrollTop >= lastTop);
    lastTop = view.scrollTop;
    $("latest").hidden = following;
    if (view.scrollTop >= FETCH_PX) return;
    if (!first) connection.fetchEarlier();
    else if (!following) redraw(DRAWN);
  };
  const redraw = (earlier = 0) => {
    const from = first ? ordered[first].order : -Infinity;
    ordered = connection.ordered;
    first = following ? ordered.length - DRAWN : ordered.findIndex((item) => item.order >= from) - earlier;
    first = Math.max(0, first);
    // Safari has no scroll anchoring. The first row on show is passed over, as earlier clauses may join it.
    const anchor = following ? null : [...list.children].find((node) => node.offsetTop > view.scrollTop + FOLLOW_PX);
    const top = anchor?.offsetTop;
    draw(list, ordered.slice(first));
    if (anchor?.isConnected && anchor.offsetTop !== top) view.scrollTop += anchor.offsetTop - top;
    tell($("hint"), connection.status === "revoked" ? "revokedHint" : list.firstChild ? "" : "emptyHint");
    toEnd();
    lastTop = view.scrollTop;
    scrolled();
  };
  view.onscroll = scrolled;
  $("latest").onclick = () => { following = true; toEnd(); };
  const resized = new ResizeObserver(toEnd);
  for (const node of [view, list]) resized.observe(node);
  connection.on("items", () => redraw());
  connection.on("state", () => {
    tell($("status"), connection.status);
    $("status").className = connection.status;
    redraw();
  });
  return redraw;
}
