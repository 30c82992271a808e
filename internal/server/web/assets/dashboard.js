// Every page works without this script. It saves clicks, and keeps an upload between runs.

const byId = (id) => document.getElementById(id);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

document.querySelector("form.filters select")?.addEventListener("change", (event) => event.target.form.submit());

// numberLines puts a copy of the text behind it, whose lines wrap alike and are numbered.
// It returns what brings the copy up to date.
function numberLines(area) {
  const copy = area.previousElementSibling;
  const follow = () => (copy.scrollTop = area.scrollTop);
  const redraw = () => {
    const lines = document.createDocumentFragment();
    for (const line of area.value.split("\n")) lines.append(element("div", { textContent: line || " " }));
    copy.replaceChildren(lines);
    follow();
  };
  area.addEventListener("scroll", follow);
  area.addEventListener("input", redraw);
  redraw();
  return redraw;
}

function selectLine(area, number) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  area.scrollTop = area.previousElementSibling.children[number - 1]?.offsetTop - area.clientHeight / 3;
}

function showError(text) {
  const list = element("ul", { className: "notes" });
  list.append(element("li", { className: "bad", textContent: text }));
  byId("results").replaceChildren(list);
}

function startPlayground(form) {
  // A larger log is sent only when asked, not after each keystroke.
  const liveBytes = 2 << 20;
  const [log, rules, file, clear, copy] = ["log", "rules", "file", "clear", "copy"].map(byId);
  const renumberRules = numberLines(rules);
  const size = () => file.files[0]?.size ?? log.value.length;
  let request, timer;

  async function send(submitter, signal) {
    const body = new FormData(form, submitter);
    body.set("partial", "1");
    // A page that was opened with a password in its address may not fetch a relative one.
    const response = await fetch(location.origin + location.pathname, { method: "POST", body, signal });
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    if (!response.ok) return showError(page.getElementById("error")?.textContent ?? page.body.textContent);
    for (const id of ["remarks", "results"]) byId(id).replaceChildren(...page.getElementById(id).childNodes);
    const drafted = page.getElementById("drafted");
    if (drafted) {
      rules.value = drafted.value;
      renumberRules();
      rules.scrollTop = rules.scrollHeight;
    }
    if (submitter?.name === "draft") rules.closest(".card").scrollIntoView({ block: "nearest" });
  }

  async function run(submitter) {
    clearTimeout(timer);
    request?.abort();
    const { signal } = (request = new AbortController());
    form.ariaBusy = "true";
    try {
      if (size() > form.dataset.limit) {
        showError(`The playground takes up to ${form.dataset.limit >> 20} MiB. Compress the log with gzip, or run citriage analyze on it.`);
      } else {
        await send(submitter, signal);
      }
    } catch (error) {
      if (!signal.aborted) showError(`The log could not be sent: ${error.message}`);
    }
    if (!signal.aborted) form.ariaBusy = "false";
  }

  function fileChanged() {
    log.disabled = file.files.length > 0;
    clear.hidden = !log.disabled;
    run();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run(event.submitter);
  });
  form.addEventListener("input", (event) => {
    if (event.target === file) return fileChanged();
    // An answer to the older text must not overwrite this one with a draft.
    request?.abort();
    clearTimeout(timer);
    form.ariaBusy = String(size() <= liveBytes);
    if (size() <= liveBytes) timer = setTimeout(run, 300);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  });
  form.addEventListener("click", (event) => {
    if (!event.target.dataset.line) return;
    event.preventDefault();
    selectLine(rules, Number(event.target.dataset.line));
  });
  clear.addEventListener("click", () => {
    file.value = "";
    fileChanged();
  });
  copy.hidden = !navigator.clipboard;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(rules.value);
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = "Copy"), 1500);
  });
}

if (byId("playground")) startPlayground(byId("playground"));
