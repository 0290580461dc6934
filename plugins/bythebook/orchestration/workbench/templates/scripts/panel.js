{
  const more = document.getElementById("more");
  document.getElementById("panel")?.addEventListener("cell", async ({ detail: cell }) => {
    more.dataset.of = cell;
    more.textContent = "…";
    const reply = await fetch(`${more.dataset.from}?${new URLSearchParams({ cell })}`);
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (more.dataset.of === cell) more.replaceChildren(...page.querySelector("main").childNodes);
  });
}
