// One chat's history, drawn from the transcript's entries.
import { button, element } from "./dom.js";
import { picture, shrinkToFit } from "./flex.js";
import { drawMessage, drawQuickReplies, speech } from "./messages.js";
import { drawTrace } from "./trace.js";

export class Feed {
  node = element("div", "feed");
  quickReplies = drawQuickReplies([]);
  hasBot = null; // Unknown until the bot is first added.
  hasNews = false; // A push came, and the chat has not been opened since.
  #messages = new Map();
  #turns = new Map();
  #loading = null;

  constructor(chat, botName, { onQuote, onUnsend }) {
    Object.assign(this, { chat, botName, onQuote, onUnsend });
    this.node.role = "log";
  }

  gesture(entry) {
    if (entry.type === "unsend") {
      return this.#messages.get(entry.target)?.row.replaceChildren(notice(`${entry.speaker} unsent a message.`));
    }
    const turn = { row: this.#gestureRow(entry) };
    this.#turns.set(entry.event_id, turn).set(entry.reply_token, turn);
  }

  answer({ kind, messages, message_ids, reply_token }) {
    this.#loading?.remove();
    const drawn = messages.map((message, index) => {
      const [id, text] = [message_ids[index], message.text ?? message.altText ?? message.type];
      this.#messages.set(id, { text });
      return withTools(drawMessage(message), { Quote: () => this.onQuote(id, text) });
    });
    this.hasNews ||= kind === "push";
    const label = kind === "push" ? `${this.botName} · push` : this.chat === "group" && this.botName;
    const row = this.#append(said(botAvatar(), label, drawn));
    shrinkToFit(row);
    this.quickReplies = drawQuickReplies(messages);
    if (reply_token) Object.assign(this.#turns.get(reply_token) ?? {}, { row, messages });
  }

  loading({ seconds }) {
    this.#loading?.remove();
    const dots = element("div", "speech dots", element("i"), element("i"), element("i"));
    const row = (this.#loading = this.#append(said(botAvatar(), "", [dots])));
    setTimeout(() => row.remove(), seconds * 1000);
  }

  report(entry) {
    const turn = this.#turns.get(entry.event_id);
    turn?.row.append(drawTrace(entry, turn.messages));
  }

  notice(text) {
    return this.#append(notice(text));
  }

  #gestureRow(entry) {
    if (entry.type === "add" || entry.type === "remove") {
      this.hasBot = entry.type === "add";
      this.quickReplies = drawQuickReplies([]);
      const inGroup = `${this.botName} ${this.hasBot ? "joined" : "left"} the group.`;
      return this.notice(this.chat === "group" ? inGroup : `You ${this.hasBot ? "added" : "blocked"} ${this.botName}.`);
    }
    if (entry.type === "tap" && !entry.text) return this.#append();
    this.quickReplies = drawQuickReplies([]);
    const { speaker, message_id: id } = entry;
    const content = this.#content(entry);
    const text = { pin: `📍 ${entry.title ?? "Pin"}`, photo: "Photo", voice: `🎤 ${entry.text}` }[entry.type] ?? entry.text;
    const tools = { Quote: () => this.onQuote(id, text), Unsend: () => this.onUnsend(id, speaker) };
    const drawn = [id ? withTools(content, tools) : content];
    const avatar = speaker !== "You" && element("div", "avatar", speaker[0]);
    const row = this.#append(said(avatar, avatar && speaker, drawn));
    this.#messages.set(id, { row, text });
    return row;
  }

  #content(entry) {
    switch (entry.type) {
      case "pin": {
        const address = `${entry.latitude}, ${entry.longitude}`;
        return drawMessage({ type: "location", title: entry.title ?? "Pin", address });
      }
      case "sticker":
        return element("div", "sticker", entry.text);
      case "photo":
        return element("div", "photo", picture(`data:image/jpeg;base64,${entry.jpeg}`));
      case "voice":
        return speech(`🎤 ${entry.text}`);
      default: {
        const quoted = entry.quoting && this.#messages.get(entry.quoting)?.text;
        return speech(quoted && element("small", "quoted", quoted), entry.text);
      }
    }
  }

  #append(content) {
    const row = element("div", "turn", content ?? element("div"));
    this.node.append(row);
    return row;
  }
}

const notice = (text) => element("div", "said", element("div", "notice", text));
const botAvatar = () => Object.assign(element("img", "avatar"), { src: "avatar.svg", alt: "" });

function withTools(content, tools) {
  const buttons = Object.entries(tools).map(([label, onClick]) => button("message-tool", onClick, label));
  return element("div", "message", content, element("div", "message-tools", ...buttons));
}

function said(avatar, label, messages) {
  const stack = element("div", "stack", label && element("div", "speaker", label), ...messages);
  return element("div", avatar ? "said" : "said is-mine", avatar, stack);
}
