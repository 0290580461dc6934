// Keeps current each element that has an id and `data-live`, and touches nothing else.
// With a path, the element is fetched from there. Otherwise it comes from this page, once the records have changed.
{
  const EVERY = 5000;
  const AT_LATEST = 60_000; // A delivery or the rulebook may change, and no record tells.
  const notice = document.getElementById("logged-out");
  let pulse = null;
  let fetchedAt = 0;

  class LoggedOut extends Error {}

  const read = async (address) => {
    const reply = await fetch(address, { headers: { "X-Workbench": "refresh" }, redirect: "manual" });
    if (reply.status === 401 || reply.status === 403) throw new LoggedOut();
    if (!reply.ok) throw new Error(reply.statusText);
    return reply.text();
  };
  const pageAt = async (address) => new DOMParser().parseFromString(await read(address), "text/html");

  const isEdited = (field) => {
    if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((one) => one.defaultSelected));
    return ["checkbox", "radio"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  };
  const isInUse = (part) =>
    [...part.querySelectorAll("input, textarea, select")].some((field) => isEdited(field) || field === document.activeElement) ||
    part.querySelector("form[aria-busy]") !== null ||
    (!getSelection().isCollapsed && getSelection().containsNode(part, true));

  // A <details> is known by its id or else its place, and a link by where it leads.
  const replace = (part, fresh) => {
    const folds = [...part.querySelectorAll("details")];
    fresh.querySelectorAll("details").forEach((fold, at) => {
      fold.open = (fold.id ? document.getElementById(fold.id) : folds[at])?.open ?? fold.open;
    });
    if (part.isEqualNode(fresh)) return;
    const stops = (within) => [...within.querySelectorAll("a, button, summary")];
    const mark = (one) => one.getAttribute("href") ?? one.textContent;
    const focused = stops(part).find((one) => one === document.activeElement);
    part.replaceWith(fresh);
    if (focused) stops(fresh).find((one) => mark(one) === mark(focused))?.focus({ preventScroll: true });
  };

  // Returns whether the part is now current.
  const update = (id, page) => {
    const [part, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (!part || !fresh || isInUse(part)) return false;
    replace(part, fresh);
    return true;
  };

  const fromThisPage = async (ids) => {
    const now = await read(notice.dataset.pulse);
    if (now === pulse && Date.now() - fetchedAt < AT_LATEST) return;
    const page = await pageAt(location.href);
    // It has become another page, as a run's does when the run ends.
    if (!ids.some((id) => page.getElementById(id)) && !isInUse(document.body)) return location.reload();
    const isCurrent = ids.map((id) => update(id, page)).every(Boolean);
    [pulse, fetchedAt] = [isCurrent ? now : null, Date.now()];
  };

  const refresh = async () => {
    const [began, parts] = [Date.now(), document.hidden ? [] : [...document.querySelectorAll("[data-live]")]];
    const own = parts.filter((part) => !part.dataset.live).map((part) => part.id);
    const others = parts.filter((part) => part.dataset.live).map(async ({ id, dataset }) => update(id, await pageAt(dataset.live)));
    const outcomes = await Promise.allSettled([...others, own.length && fromThisPage(own)]);
    if (outcomes.some((one) => one.reason instanceof LoggedOut)) return (notice.hidden = false);
    // A page that is slow to make is asked for less often.
    setTimeout(refresh, Math.max(EVERY, 3 * (Date.now() - began)));
  };

  setTimeout(refresh, document.querySelector("[data-live] [data-unfinished]") ? 0 : EVERY);
}
