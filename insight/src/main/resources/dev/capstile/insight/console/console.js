// Signs in, sends the session's proof for each page and form, and keeps the live part of a page up
// to date.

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
for (const field of document.getElementsByName("proof")) {
  field.form.addEventListener("submit", () => (field.value = localStorage.getItem(PROOF) ?? ""));
}
if (document.getElementById("live")) {
  setTimeout(refresh, REFRESH_MS);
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

async function fetchPage() {
  const headers = { "Capstile-Proof": localStorage.getItem(PROOF) ?? "none" };
  const response = await fetch(location.href, { headers });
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

async function refresh() {
  try {
    if (!isHeld()) await replaceLiveParts();
    document.body.classList.remove("stale");
  } catch {
    document.body.classList.add("stale");
  }
  setTimeout(refresh, REFRESH_MS);
}

async function replaceLiveParts() {
  const { response, page: fresh } = await fetchPage();
  if (response.status === 401) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  for (const id of ["live", "observe"]) {
    const [shown, next] = [document, fresh].map((page) => page.getElementById(id));
    if (!isHeld() && !shown.isEqualNode(next)) shown.replaceWith(next);
  }
}

// Nothing moves under the keyboard's focus or a selection.
function isHeld() {
  return (
    document.hidden ||
    document.getElementById("follow")?.checked === false ||
    document.querySelector("#live :focus-visible") !== null ||
    !getSelection().isCollapsed
  );
}
