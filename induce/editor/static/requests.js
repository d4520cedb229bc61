// Talk to the server. Changes go one at a time, and one that fails is shown until it is dealt with.
const TOKEN = new URLSearchParams(location.search).get("token");
const GONE = "The editor's server does not answer. All that was shown as saved is safe. Run induce edit again, and open the address that it prints.";
const CLASH = 422, OUTDATED = 409, REFUSED = 400;

class Fault extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

async function send(path, body) {
  const headers = { Authorization: `Bearer ${TOKEN}` }, isJson = body && !(body instanceof FormData);
  if (isJson) headers["Content-Type"] = "application/json";
  const options = { method: body ? "POST" : "GET", headers, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Fault(GONE);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  throw new Fault(answer.error, response.status);
}

async function ask(path, body) {
  const answer = await (await send(path, body)).json().catch(() => {
    throw new Fault(GONE);
  });
  if (answer.state) showState(answer.state);
  return answer;
}

const saving = { pending: 0, queue: Promise.resolve(), failed: [] };

// Runs `change` after those before it. It throws a Fault if the server has not saved it.
function save(change) {
  saving.pending++;
  showSaving();
  saving.queue = saving.queue.then(change).catch((fault) => {
    if (fault.status === REFUSED) return tell(`Not changed. ${fault.message}`, "wrong");
    saving.failed.push({ change, fault });
    if (fault.status === OUTDATED) return refresh();
  }).catch(() => {}).finally(() => {
    saving.pending--;
    showSaving();
  });
  return saving.queue;
}

function showSaving() {
  const last = saving.failed.at(-1);
  $("unsaved").hidden = !last;
  $("unsaved-why").textContent = last?.fault.message ?? "";
  $("unsaved-retry").hidden = saving.failed.every(({ fault }) => fault.status === OUTDATED);
  const [text, kind] = last ? ["Not saved", "wrong"] : saving.pending ? ["Saving…", "busy"]
    : $("offline").hidden ? ["All saved", "good"] : ["Cannot save", "wrong"];
  Object.assign($("saved"), { textContent: text, className: `state ${kind}` });
}

$("unsaved-retry").onclick = () => {
  for (const { change, fault } of saving.failed.splice(0)) if (fault.status !== OUTDATED) save(change);
};
$("unsaved-drop").onclick = () => {
  saving.failed = [];
  showSaving();
};

let messageTimer;
function tell(text, kind = "") {
  Object.assign($("message"), { textContent: text, className: `message ${kind}` });
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => ($("message").textContent = ""), kind ? 10000 : 4000);
}

// Asks in a dialog. The answer is null if the user declines, and otherwise the text in its box.
function question(text, agree, value = null) {
  $("question-text").textContent = text;
  $("agree").textContent = agree;
  Object.assign($("answer"), { hidden: value === null, value: value ?? "" });
  $("question").returnValue = "";
  $("question").showModal();
  return new Promise((resolve) => {
    $("question").onclose = () => resolve($("question").returnValue ? $("answer").value : null);
  });
}

// Wraps a request for a view, so that a slow answer never replaces a later one.
// The answer is then undefined. It is null if the request failed.
function latestOnly() {
  let count = 0;
  return async (path) => {
    const number = ++count;
    const answer = await ask(path).catch((fault) => {
      if (fault.status) tell(fault.message, "wrong");
      return null;
    });
    return number === count ? answer : undefined;
  };
}
