// Signs in and out, sends the session's proof with each request, and keeps a page up to date.

const PROOF = "capstile-proof";
const AT_ISSUER = "capstile-at-issuer";
// Soon enough to watch an agent work, and seldom enough to cost the gateway nothing.
const REFRESH_MS = 2000;

if (document.getElementById("loading")) {
  await load();
}
const signIn = document.getElementById("sign-in");
if (signIn) {
  takeLink();
  addEventListener("hashchange", takeLink);
  signIn.addEventListener("submit", submitKey);
  // A link that this tab went to the issuer for needs no second click.
  document
    .getElementById("at-issuer")
    ?.addEventListener("click", () => sessionStorage.setItem(AT_ISSUER, "yes"));
  if (sessionStorage.getItem(AT_ISSUER) && signIn.key.value) signIn.requestSubmit();
  sessionStorage.removeItem(AT_ISSUER);
}
const status = document.getElementById("live-status");
const pause = document.getElementById("pause");
// What the gateway last sent for each part, since the operator may have changed the part itself.
const sent = new Map([...document.querySelectorAll("#live, [data-current]")].map((part) => [part.id, part.outerHTML]));
let newerList = null;
let touchedAt = 0;
let suggesting;
let signingOut = false;

if (document.querySelector("header.top")) {
  addEventListener("submit", submitForm);
  addEventListener("click", click);
  for (const type of ["focusin", "input"]) addEventListener(type, suggestSoon);
  addEventListener("touchstart", () => (touchedAt = Date.now()), { passive: true });
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) {
    addEventListener(type, () => setTimeout(showStatus));
  }
  // Another tab has signed out or in, or the browser has brought this page back from its history.
  addEventListener("storage", ({ key }) => (key === null || key === PROOF) && leave());
  addEventListener("pageshow", ({ persisted }) => persisted && leave());
  addEventListener("visibilitychange", refresh);
  setTimeout(keepRefreshing, REFRESH_MS);
}

// A browser opens an address with the cookie alone, and gets an empty page. This fills it.
async function load() {
  try {
    const { page } = await fetchPage();
    document.title = page.title;
    document.body.replaceWith(page.body);
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  } catch {
    document.getElementById("loading").textContent = "The gateway did not answer. Reload the page.";
  }
}

function fetchWithProof(address, more) {
  return fetch(address, { headers: { "Capstile-Proof": localStorage.getItem(PROOF) ?? "none", ...more } });
}

async function fetchPage(headers) {
  const response = await fetchWithProof(location.href, headers);
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

// Only fills the field, so that a previewer which runs scripts does not use the link up.
function takeLink() {
  if (location.hash.startsWith("#capstile_")) {
    signIn.key.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    signIn.querySelector("button").focus();
  } else {
    signIn.key.focus();
  }
}

async function submitKey(event) {
  event.preventDefault();
  const alert = signIn.querySelector("[role=alert]");
  try {
    const body = new URLSearchParams({ key: signIn.key.value.split("#").at(-1) });
    const answer = await (await fetch(signIn.action, { method: "POST", body })).json();
    if (!answer.proof) {
      alert.textContent = `Not signed in: ${answer.message}.`;
      return;
    }
    localStorage.setItem(PROOF, answer.proof);
    if (location.pathname === new URL(signIn.action).pathname) location.replace("/");
    else location.reload();
  } catch {
    alert.textContent = "Not signed in: the gateway or its ledger did not answer.";
  }
}

// Empties the page first, so that nothing stays readable if the gateway does not answer.
function leave() {
  document.body.replaceChildren();
  location.reload();
}

function submitForm(event) {
  const form = event.target;
  if (form.method !== "post") {
    // An address holds only the filters that are set.
    event.preventDefault();
    const given = [...new FormData(form)].filter(([, value]) => value.trim());
    return location.assign(`${form.action}?${new URLSearchParams(given)}`);
  }
  form.proof.value = localStorage.getItem(PROOF) ?? "";
  signingOut = form.action.endsWith("/sign-out");
  if (signingOut) localStorage.removeItem(PROOF);
}

function click(event) {
  // The second half of a double click may land on the next page, and on another call's button.
  if (event.detail > 1 && event.target.closest("button[name=answer]")) event.preventDefault();
  if (event.target === pause) {
    if (newerList && !isPaused()) showNewerList();
    else if (!pause.toggleAttribute("data-paused")) showNewerList();
    showStatus();
  }
  const link = event.target.closest("[data-export]");
  if (link) {
    event.preventDefault();
    download(link);
  }
}

// A plain download would carry no proof.
async function download(link) {
  try {
    const response = await fetchWithProof(link.href);
    if (!response.ok) return link.replaceWith(`Not exported: ${(await response.json()).message}.`);
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: link.pathname.split("/").at(-1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    link.replaceWith("Not exported: the gateway did not answer.");
  }
}

function suggestSoon({ target: field }) {
  if (!field.list || !/\/(calls|resources)$/.test(field.form.action)) return;
  clearTimeout(suggesting);
  suggesting = setTimeout(async () => {
    const query = new URLSearchParams({ field: field.name, text: field.value });
    const values = await fetchWithProof(`/console/suggestions?${query}`).then((answer) => answer.json()).catch(() => []);
    if (values.length > 0) field.list.replaceChildren(...values.map((value) => new Option("", value)));
  }, 200);
}

async function keepRefreshing() {
  await refresh();
  setTimeout(keepRefreshing, REFRESH_MS);
}

// A page with nothing to update still asks whether its session has ended.
async function refresh() {
  const updates = !document.hidden && (sent.has("live") || sent.has("state"));
  try {
    const { response, page } = updates
      ? await fetchPage({ "Capstile-Refresh": "yes" })
      : { response: await fetchWithProof("/console/session") };
    // A reload would cancel the sign-out form on its way, and the session would live on.
    if (response.status === 401) return signingOut ? document.body.replaceChildren() : leave();
    if (!response.ok) throw new Error(response.statusText);
    if (page) update(page);
    document.body.classList.remove("stale");
  } catch {
    document.body.classList.add("stale");
  }
  showStatus();
}

function update(page) {
  for (const shown of document.querySelectorAll("[data-current]")) {
    const next = page.getElementById(shown.id);
    if (next?.outerHTML === sent.get(shown.id)) continue;
    sent.set(shown.id, next?.outerHTML);
    shown.replaceChildren(...(next?.childNodes ?? []));
    // The buttons have gone, and the reason is at the top of the page.
    if (shown.id === "answer") scrollTo(0, 0);
  }
  const list = page.getElementById("live");
  newerList = list && list.outerHTML !== sent.get("live") ? list : null;
  if (!isPaused() && !isInUse()) showNewerList();
  // What has left a paused list is marked, and stays in its place.
  for (const item of document.querySelectorAll("#live :is(tr, section)[id]")) {
    item.classList.toggle("gone", newerList !== null && !page.getElementById(item.id));
  }
}

function showNewerList() {
  if (!newerList) return;
  sent.set("live", newerList.outerHTML);
  document.getElementById("live").replaceWith(newerList);
  newerList = null;
}

function isPaused() {
  return pause?.hasAttribute("data-paused");
}

// Nothing moves under a pointer, a finger, the keyboard's focus or a selection, and no note is lost.
function isInUse() {
  const list = document.getElementById("live");
  return (
    list !== null &&
    ((matchMedia("(hover: hover)").matches && list.matches(":hover")) ||
      Date.now() - touchedAt < 2 * REFRESH_MS ||
      list.matches(":has(:focus-visible, details[open])") ||
      [...list.querySelectorAll("[name=why]")].some((field) => field.value) ||
      (!getSelection().isCollapsed && getSelection().containsNode(list, true)))
  );
}

function showStatus() {
  if (!status) return;
  const held = isPaused() || isInUse() || newerList !== null;
  const why = isPaused() ? "Paused" : "Paused while you use the list";
  status.textContent = newerList ? "Paused, and out of date" : held ? why : "Live";
  status.className = newerList ? "o-pending" : held ? "o-dry_run" : "o-success";
  pause.textContent = isPaused() ? "Resume" : newerList ? "Update" : "Pause";
}
