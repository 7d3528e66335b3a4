// The panel beside an answer: its route, tool calls, timings, tokens and cost.
import { element } from "./dom.js";

const ROUTES = {
  direct: "Tools only, no model",
  fixed: "Fixed wording, no model",
  guessed: "Tools first, then the model",
  model: "The model chose what to do",
  fallback: "Answered without the model",
};

const duration = (seconds) => (seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(2)} s`);
const badge = (word) => element("span", `badge badge-${word}`, word.replaceAll("_", " "));
const quiet = (text) => element("span", "quiet", text);
const line = (...parts) => element("div", "trace-line", ...parts);
const part = (...parts) => element("div", "trace-part", ...parts);

function folded(title, value) {
  const json = element("pre", "", JSON.stringify(value, null, 2));
  return element("details", "", element("summary", "", title), json);
}

function argumentLines(json) {
  try {
    const given = Object.entries(JSON.parse(json)).filter(([, value]) => value !== null);
    return given.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join("\n");
  } catch {
    return json; // A model can write malformed JSON.
  }
}

function toolCall(call) {
  const given = argumentLines(call.arguments);
  return part(
    line(element("code", "", element("b", "", call.name)), badge(call.status), quiet(duration(call.seconds))),
    given && element("pre", "", given),
    folded("Result", call.facts),
  );
}

function spending({ calls, input_tokens, cached_tokens, output_tokens, cost_usd }) {
  const count = (number) => number.toLocaleString("en");
  const cached = cached_tokens ? ` (${count(cached_tokens)} cached)` : "";
  const tokens = `${count(input_tokens)} tokens in${cached}, ${count(output_tokens)} out`;
  const summary = calls ? `${calls} model call${calls > 1 ? "s" : ""} · ${tokens}` : "0 tokens";
  return line(quiet(summary), quiet(calls ? `$${cost_usd.toFixed(5)}` : "$0"));
}

// With no room beside the phone, an open trace would push its answer out of sight.
const narrow = matchMedia("(max-width: 960px)");
narrow.addEventListener("change", () => {
  for (const trace of document.querySelectorAll(".trace")) trace.open = !narrow.matches;
});

export function drawTrace(report, messages) {
  const heading = [badge(report.route), quiet(ROUTES[report.route]), element("b", "", duration(report.seconds))];
  const trace = element(
    "details",
    report.problems.length ? "trace has-problem" : "trace",
    element("summary", "trace-line", ...heading),
    ...report.problems.map((problem) => element("p", "trace-problem", problem)),
    ...report.calls.map(toolCall),
    part(spending(report.usage), messages && folded("Messages sent to LINE", messages)),
  );
  trace.open = !narrow.matches;
  return trace;
}
