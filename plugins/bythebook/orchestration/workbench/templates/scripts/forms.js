// A form is posted in the background, so that a refusal appears beside it and nothing typed or chosen is lost.
{
  const go = (address) => {
    const next = new URL(address, location);
    const isThisPage = next.pathname === location.pathname && next.search === location.search;
    if (!isThisPage) return location.assign(next);
    history.replaceState(null, "", next);
    location.reload();
  };

  const save = async (reply) => {
    const link = document.createElement("a");
    link.download = decodeURIComponent(reply.headers.get("content-disposition").split("''")[1]);
    link.href = URL.createObjectURL(await reply.blob());
    link.click();
  };

  const refuse = (form, reason) => {
    for (const name of reason.querySelectorAll("[data-field]")) {
      const field = [...form.elements].find((one) => one.name === name.dataset.field);
      const label = field?.closest("[data-label]")?.dataset.label ?? field?.closest("label")?.firstChild.textContent;
      name.textContent = label?.trim() || name.textContent;
      field?.focus();
    }
    form.append(reason);
    reason.scrollIntoView({ block: "nearest" });
  };

  const unanswered = () => document.getElementById("unanswered").content.firstElementChild.cloneNode(true);

  const show = async (form, reply) => {
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (!reply.ok) return refuse(form, page.querySelector(".refusal") ?? unanswered());
    const id = form.dataset.into;
    if (id) return document.getElementById(id).replaceWith(page.getElementById(id));
    document.querySelector("main").replaceWith(page.querySelector("main"));
    scrollTo(0, 0);
  };

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (form.getAttribute("method") !== "post") return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    form.querySelector(".refusal")?.remove();
    const fields = new FormData(form, submitter);
    const body = form.getAttribute("enctype") ? fields : new URLSearchParams(fields);
    try {
      const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
      const reply = await fetch(address, { method: "POST", body, headers: { "X-Workbench": "background" } });
      if (reply.headers.has("location")) return go(reply.headers.get("location"));
      await (reply.headers.has("content-disposition") ? save(reply) : show(form, reply));
    } catch {
      refuse(form, unanswered());
    }
    form.ariaBusy = null;
  });

  // The browser may bring a page back as it was left, in the middle of a post.
  addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = null)));
}
