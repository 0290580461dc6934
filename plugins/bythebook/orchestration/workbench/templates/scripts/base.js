// Every script of this folder is on every page. Each keeps to a block, and listens on the document.
{
  document.addEventListener("click", (event) => {
    if (event.target.id === "back") {
      event.preventDefault();
      history.back();
    } else if (event.target.id === "log-in") {
      event.preventDefault();
      location.reload();
    } else if (event.target.id === "language") {
      event.preventDefault();
      document.cookie = `bythebook-language=${event.target.lang}; path=/; max-age=31536000; samesite=lax`;
      location.reload();
    }
  });
  document.addEventListener("change", ({ target }) => {
    const names = target.closest(".file")?.querySelector("output");
    if (names) names.value = [...target.files].map((file) => file.name).join(", ");
    if (target.matches("[data-submits]")) target.form.requestSubmit();
  });
}
