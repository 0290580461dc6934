// A checkbox with `data-ticks` ticks, or clears, every checkbox that its selector finds.
{
  document.addEventListener("change", ({ target }) => {
    if (!target.dataset.ticks) return;
    for (const box of document.querySelectorAll(target.dataset.ticks)) box.checked = target.checked;
  });
}
