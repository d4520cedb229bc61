// The line at the foot of the page: progress, and how far the model is behind.
let state = null;

function showState(latest) {
  if (state && latest.revision < state.revision) return;
  state = latest;
  const { project, progress, learning, undo, redo } = state;
  document.title = `${project} – hdp-ccg`;
  $("project").textContent = project;
  $("upload-limit").textContent = state.upload_limit / 1e6;
  for (const [id, step, verb] of [["undo", undo, "Undo"], ["redo", redo, "Redo"]]) {
    $(id).setAttribute("aria-disabled", !step);
    $(id).title = step ? `${verb}: ${step.what}` : `Nothing to ${id}`;
  }
  showProgress(progress);
  showLearning(learning, progress);
}

function showProgress({ words, checked_words, checked_sentences, listed_words, unchanged, unchanged_lately, estimate }) {
  Object.assign($("share-checked"), { max: words || 1, value: checked_words });
  $("checked").textContent = `${commas(checked_words)} of ${counted(words, "word")} checked`;
  $("checked").title = `${counted(checked_sentences, "sentence")} checked, and ${counted(listed_words, "word type")} tagged`;
  const kept = (tally) => `${percent(tally.words / tally.accepted_words)} of words, ${commas(tally.sentences)} of ${counted(tally.accepted_sentences, "tree")}`;
  $("unchanged").textContent = unchanged.accepted_words ? `Unchanged: ${kept(unchanged)}` : "";
  $("unchanged").title = unchanged.accepted_words ? `How much of what was proposed you accepted unchanged. Lately: ${kept(unchanged_lately)}. A word counts if its tag, head and label all stayed.` : "";
  const [accuracy, low, high, labelled] = ["accuracy", "low", "high", "labelled"].map((name) => Math.round(estimate?.[name]));
  $("estimate").textContent = estimate ? `The rest: about ${accuracy}% of heads right (${low}–${high})` : "";
  $("estimate").title = estimate ? `About ${labelled}% with their labels. This is the latest grammar's own estimate, with a 95% interval.` : "";
}

function showLearning({ model, behind, training, error }, { sentences }) {
  const late = [[behind.sentences, "sentence"], [behind.words, "word"]].filter(([count]) => count).map((pair) => counted(...pair));
  const [text, kind] = error ? ["Learning failed", "wrong"]
    : !model ? (sentences ? ["Reading your text…", "busy"] : ["", ""])
    : late.length ? [`Model ${late.join(" and ")} behind`, "busy"]
    : [training ? "Model current; retraining" : "Model current", "good"];
  Object.assign($("learning"), { textContent: text, className: `state ${kind}` });
  $("failed").hidden = !error;
  if ($("failed-why").textContent !== error) $("failed-why").textContent = error;
}

$("failed-retry").onclick = () => ask("learn", {}).catch((fault) => tell(fault.message, "wrong"));
