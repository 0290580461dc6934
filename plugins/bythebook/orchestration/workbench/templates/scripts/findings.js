// Explaining one query reloads the page, so what has been typed for the others is kept for as long as the tab lives.
{
  for (const box of document.querySelectorAll("[data-draft]")) box.value ||= sessionStorage.getItem(box.dataset.draft) ?? "";
  document.addEventListener("input", ({ target }) => {
    if (target.dataset.draft) sessionStorage.setItem(target.dataset.draft, target.value);
  });
}
