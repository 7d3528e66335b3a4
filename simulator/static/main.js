// Wires the controls to the simulator's server, and its transcript to the feeds.
import { PINS, STICKERS, fromFile, pinAt } from "./attachments.js";
import { button } from "./dom.js";
import { Feed } from "./feed.js";

const PLAIN_EXAMPLES = ["台北天氣", "大阪明天天氣", "京都景點", "東京の天気", "Boston time", "อากาศกรุงเทพ", "Погода в Москве"];
const MODEL_EXAMPLES = [
  "台北天氣",
  "京都和奈良哪裡比較不會下雨?",
  "台北好玩地方在哪裡?",
  "あさっての札幌、傘いる？",
  "What time is it in Boston?",
  "10,000 yen in Taiwan dollars?",
  "พรุ่งนี้เชียงใหม่ฝนตกไหม",
  "Что посмотреть в Токио?",
];
const CHATS = { Guest: "private", Staff: "staff", Group: "group" };
const STOPPED = "The simulator has stopped. Start it again and this page will reconnect.";

const byId = (id) => document.getElementById(id);
const getJson = async (url) => (await fetch(url)).json();
const setup = await getJson("api/setup");
const mention = `@${setup.bot_name} `;
const state = { chat: "private", speaker: "You", quoting: null, seen: 0 };

const feedEvents = {
  onQuote: quote,
  onUnsend: (target, speaker) => send({ type: "unsend", target, speaker }),
};
const feeds = Object.fromEntries(Object.values(CHATS).map((chat) => [chat, new Feed(chat, setup.bot_name, feedEvents)]));
const isMissing = (chat) => chat === "staff" && !setup.has_staff;

function showProblem(text) {
  Object.assign(byId("problem"), { textContent: text, hidden: !text });
}

// True if the bot took it.
async function send(gesture, chat = state.chat) {
  if (isMissing(chat)) return false;
  if (!feeds[chat].hasBot && gesture.type !== "add") return showProblem(`Add ${setup.bot_name} to this chat first.`);
  const body = JSON.stringify({ chat, speaker: chat === "group" ? state.speaker : "You", ...gesture });
  openDrawer(null);
  try {
    const response = await fetch("api/gestures", { method: "POST", body });
    showProblem(await response.text());
    return response.ok;
  } catch {
    return showProblem(STOPPED);
  }
}

const addBot = (chat) => send({ type: "add", language: navigator.language }, chat);

function quote(id, text) {
  state.quoting = id;
  Object.assign(byId("quoting"), { textContent: `✕ Quoting: ${text}`, hidden: !id });
  if (id) byId("message").focus();
}

function openDrawer(name) {
  for (const drawer of document.querySelectorAll(".drawer")) drawer.hidden = drawer.id !== name;
  refresh();
}

function refresh() {
  const feed = feeds[state.chat];
  const isGroup = state.chat === "group";
  for (const each of Object.values(feeds)) each.node.hidden = each !== feed;
  byId("chat-title").textContent = isGroup ? `Family trip (${setup.speakers.length + 1})` : setup.bot_name;
  byId("membership").textContent = feed.hasBot ? (isGroup ? "Remove bot" : "Block") : isGroup ? "Invite bot" : "Add friend";
  byId("membership").hidden = isMissing(state.chat);
  byId("no-staff").hidden = !isMissing(state.chat);
  byId("staff-note").hidden = state.chat !== "staff" || !setup.has_staff;
  feed.hasNews = false;
  Object.values(feeds).forEach((each, index) => byId("chats").children[index].classList.toggle("has-news", each.hasNews));
  byId("controls").disabled = !feed.hasBot;
  byId("group-options").hidden = byId("mention").hidden = !isGroup;
  byId("quick-replies").replaceChildren(feed.quickReplies);
  // To the start of the last answer, whose words would otherwise be hidden above a tall card.
  feed.node.scrollTop = feed.node.lastElementChild?.offsetTop ?? 0;
}

function take(entry) {
  state.seen = entry.number;
  const feed = feeds[entry.chat];
  switch (entry.kind) {
    case "gesture":
      return feed.gesture(entry);
    case "loading":
      return feed?.loading(entry);
    case "report":
      return Object.values(feeds).forEach((each) => each.report(entry));
    case "refusal":
      return feeds[state.chat].notice(`LINE refused the ${entry.endpoint} call. ${entry.reasons.join("; ")}`);
    default:
      if (feed) return feed.answer(entry);
      return feeds[state.chat].notice(`Pushed to another chat: ${entry.messages[0].text ?? entry.messages[0].altText}`);
  }
}

async function catchUp(waits) {
  const news = await getJson(`api/entries?after=${state.seen}&run_id=${waits ? setup.run_id : ""}`);
  if (news.run_id !== setup.run_id) return location.reload();
  news.entries.forEach(take);
  if (news.entries.length || !waits) refresh();
}

async function listen() {
  for (;;) {
    await catchUp(true).catch(() => {
      showProblem(STOPPED);
      return new Promise((resolve) => setTimeout(resolve, 1000));
    });
  }
}

function act(action) {
  switch (action.type) {
    case "postback":
      return send({ type: "tap", data: action.data, text: action.displayText ?? "" });
    case "message":
      return send({ type: "text", text: action.text });
    case "location":
      return openDrawer("pins");
    case "camera":
    case "cameraRoll":
      return byId("file").click();
    case "clipboard":
      return navigator.clipboard.writeText(action.clipboardText);
    case "uri":
      if (action.uri.startsWith("https://line.me/R/nv/location")) return openDrawer("pins");
      return window.open(action.uri, "_blank", "noopener,noreferrer");
    default:
      return showProblem(`The simulator has no ${action.type} action.`);
  }
}

function segments(id, labels, onChoose) {
  const buttons = labels.map((label) => button("", () => choose(label), label));
  const mark = (label) => buttons.forEach((each) => each.setAttribute("aria-pressed", each.textContent === label));
  const choose = (label) => {
    mark(label);
    onChoose(label);
  };
  mark(labels[0]);
  byId(id).append(...buttons);
}

function openChat(chat) {
  state.chat = chat;
  quote(null);
  refresh();
  if (feeds[chat].hasBot === null) addBot();
}

async function sendTyped() {
  const field = byId("message");
  const gesture = { type: "text", text: field.value, quoting: state.quoting };
  if (!gesture.text.trim()) return;
  field.value = "";
  quote(null);
  if (!(await send(gesture))) field.value ||= gesture.text;
}

function on(id, type, handle) {
  byId(id).addEventListener(type, async (event) => {
    if (type === "submit") event.preventDefault();
    try {
      await handle(event);
    } catch (error) {
      showProblem(error.message);
    }
  });
}

on("composer", "submit", sendTyped);
on("message", "keydown", (event) => {
  // An input method's Enter picks a word; Safari reports it only as key code 229.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  return sendTyped();
});
on("mention", "click", () => {
  const field = byId("message");
  field.value = mention + field.value.replace(mention, "");
  field.focus();
});
on("quoting", "click", () => quote(null));
on("open-pins", "click", () => openDrawer(byId("pins").hidden && "pins"));
on("open-stickers", "click", () => openDrawer(byId("stickers").hidden && "stickers"));
on("pin-form", "submit", () => send(pinAt(byId("coordinates").value)));
on("attach", "click", () => byId("file").click());
on("file", "change", async ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) await send(await fromFile(file));
});
on("membership", "click", () => (feeds[state.chat].hasBot ? send({ type: "remove" }) : addBot()));
document.addEventListener("line-action", (event) => act(event.detail));

segments("chats", Object.keys(CHATS), (label) => openChat(CHATS[label]));
segments("speakers", setup.speakers, (speaker) => (state.speaker = speaker));
for (const text of setup.model ? MODEL_EXAMPLES : PLAIN_EXAMPLES) {
  const ask = () => send({ type: "text", text: state.chat === "group" ? mention + text : text });
  byId("examples").append(button("", ask, text));
}
for (const pin of PINS) byId("pin-presets").append(button("", () => send({ type: "pin", ...pin }), pin.title));
for (const [text, keyword] of Object.entries(STICKERS)) {
  byId("stickers").append(button("", () => send({ type: "sticker", text, keyword }), text));
}
byId("feeds").append(...Object.values(feeds).map((feed) => feed.node));
byId("sample-data").hidden = !setup.offline;
byId("no-model").hidden = Boolean(setup.model);
byId("model").textContent = `The real bot, on a local LINE.${setup.model ? ` Model: ${setup.model}.` : ""}`;

await catchUp(false);
for (const feed of Object.values(feeds)) feed.hasNews = false;
openChat(state.chat);
// Staff are friends from the start, so that a guest's call reaches them.
if (feeds.staff.hasBot === null) addBot("staff");
listen();
