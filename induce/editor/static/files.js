// Add files to the project, and download what it holds.
const ENDINGS = { given: "conllu", latex: "tex", gb4e: "tex", expex: "tex", markdown: "md", predicates: "tsv", text: "txt" };

// Runs a form's `work`, and shows its lines, or its fault, in `report`.
function onSubmit(form, report, waiting, work) {
  const show = (lines, kind = "") => $(report).replaceChildren(...lines.map((line) => element("p", { class: kind }, line)));
  let isBusy = false;
  $(form).onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    show([waiting]);
    await saving.queue;
    await work(new FormData($(form))).then(show, (fault) => show([fault.message], "wrong"));
    isBusy = false;
  };
}

onSubmit("upload", "added", "Reading…", async (data) => {
  if ([...$("files").files].reduce((total, file) => total + file.size, 0) > state.upload_limit) {
    throw new Fault(`That is more than ${state.upload_limit / 1e6} MB. Add it from the command line: induce edit PROJECT FILE`);
  }
  const { messages } = await ask("files", data);
  $("files").value = "";
  return messages;
});

// Saves the answer to a request as a file, which is named after the project.
async function download(path, options, suffix) {
  const response = await send(`${path}?${new URLSearchParams(options)}`);
  const name = `${state.project}${suffix}.${ENDINGS[options.format] ?? options.format}`;
  const href = URL.createObjectURL(new Blob([await response.blob()], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return [`Sent ${name} to your downloads.`];
}

onSubmit("export", "exported", "Parsing…", (data) => {
  const format = data.get("format"), isChecked = data.get("scope") === "checked";
  return download("export", isChecked ? { format, checked: "" } : { format }, isChecked ? "-checked" : "");
});
onSubmit("matches", "matches-sent", "Writing…", (data) => download("matches", { ...searched(), format: data.get("format") }, "-examples"));
onSubmit("sketch-file", "sketch-sent", "Writing…", (data) => download("sketch", { format: data.get("format") }, "-sketch"));
