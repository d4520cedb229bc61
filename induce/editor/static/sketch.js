// Show the sketch that the server writes, with each of its queries as a way into the search.
let sketchedFrom = "";

async function showSketch() {
  await saving.queue;
  const source = `${state.revision} ${state.learning.surveyed}`;
  if (source === sketchedFrom) return;
  sketchedFrom = source;
  $("sketch-sent").textContent = "Counting…";
  try {
    const text = await (await send("sketch?format=body")).text();
    if (source !== sketchedFrom) return;
    // The server has escaped all of the user's text in it.
    $("sketch-body").replaceChildren(...new DOMParser().parseFromString(text, "text/html").body.children);
    $("sketch-sent").textContent = "";
  } catch (fault) {
    sketchedFrom = "";
    $("sketch-sent").textContent = fault.message;
    return;
  }
  for (const code of $("sketch-body").querySelectorAll(".query")) {
    const button = element("button", {}, "Find them");
    button.onclick = () => search(code.textContent);
    code.after(" ", button);
  }
}

// A sketch is not replaced while it is being read, unless it was made before anything was parsed.
const followSketch = () => (sketchedFrom.endsWith(" ") ? showSketch() : undefined);

// The address names the view, so a link within the sketch only scrolls.
$("sketch-body").onclick = (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  $(link.hash.slice(1)).scrollIntoView();
  $(link.hash.slice(1)).focus({ preventScroll: true });
};
