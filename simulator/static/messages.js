// Draws LINE message objects and quick replies.
import { element } from "./dom.js";
import { drawFlex, picture, tappable } from "./flex.js";

const LINK = /(https?:\/\/[!#-'*-;=?-~]*[\w/=])/;

function linked(text) {
  return text.split(LINK).map((part, index) => {
    if (index % 2 === 0) return part;
    return Object.assign(element("a", "", part), { href: part, target: "_blank", rel: "noreferrer" });
  });
}

export const speech = (...parts) => element("div", "speech", ...parts);

export function drawMessage(message) {
  switch (message.type) {
    case "flex":
      return Object.assign(drawFlex(message.contents), { ariaLabel: message.altText });
    case "image":
      return element("div", "photo", picture(message.previewImageUrl));
    case "location":
      return speech(element("b", "", `📍 ${message.title}`), element("small", "", message.address));
    case "sticker":
      return element("div", "sticker", "🙂");
    default:
      return speech(...linked(message.text));
  }
}

// LINE shows only the last message's set.
export function drawQuickReplies(messages) {
  const items = messages.at(-1)?.quickReply?.items ?? [];
  const chips = items.map(({ action }) => {
    const label = action.type === "location" && !action.label.startsWith("📍") ? `📍 ${action.label}` : action.label;
    return tappable(element("div", "quick-reply", label), action);
  });
  return element("div", "quick-replies", ...chips);
}
