// Sends forms without leaving the page, so that a refusal loses nothing typed, and gives each [data-key] its key.
const mark = document.querySelector("#mark"), texts = document.querySelector("header").dataset;
let queue = Promise.resolve();
let edits = 0, savedEdits = 0, timer;

// One at a time and in order, so that the last edit is the one that stays.
function send(form, button) {
  const output = form.querySelector("output");
  const body = new URLSearchParams(new FormData(form, button)), sent = edits;
  if (form === mark) clearTimeout(timer);
  output.className = "";
  output.textContent = texts.saving;
  return queue = queue.then(async () => {
    let ok = false, text = texts.unreachable;
    try {
      const response = await fetch(form.action, { method: "POST", body });
      [ok, text] = [response.ok, await response.text()];
    } catch {}
    if (ok && form === mark) savedEdits = sent;
    if (!ok || form !== mark || sent === edits) output.textContent = text;
    output.className = ok ? "" : "failed";
    return ok;
  });
}

const markIsSaved = async () => edits === savedEdits || send(mark);

mark?.addEventListener("input", event => {
  edits++;
  clearTimeout(timer);
  mark.querySelector("output").textContent = texts.saving;
  timer = setTimeout(markIsSaved, event.target.type === "checkbox" ? 0 : 600);
});

document.addEventListener("submit", async event => {
  const form = event.target, button = event.submitter;
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.inert) return;
  // A second press while the first is on its way would add a rubric item twice.
  const focused = document.activeElement;
  form.inert = true;
  if ((form === mark || await markIsSaved()) && await send(form, button)) {
    if (form === mark && button?.name !== "remove") location.assign(form.dataset.next);
    else location.reload();
  } else {
    form.inert = false;
    focused.focus();
  }
});

document.addEventListener("click", async event => {
  const link = event.target.closest("a");
  if (!link || edits === savedEdits || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (await markIsSaved()) location.assign(link.href);
});

addEventListener("beforeunload", event => { if (edits !== savedEdits) event.preventDefault(); });
// Going back must show the marks as they are now.
addEventListener("pageshow", event => { if (event.persisted) location.reload(); });

const TYPED_IN = "textarea, input:not([type=checkbox])";

document.addEventListener("keydown", event => {
  const { target, key } = event, command = event.ctrlKey || event.metaKey;
  if (key === "Escape") return target.blur();
  if (key === "Enter" && command) return target.form?.requestSubmit();
  if (command || event.altKey || event.repeat || target.matches(TYPED_IN)) return;
  if (key === "Enter" && target.matches("a, button, summary")) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (!control.matches(TYPED_IN)) return control.click();
  control.focus();
  if (control.name === "points") control.select();
});
