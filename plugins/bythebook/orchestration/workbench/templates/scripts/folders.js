// A field takes files or a folder. Choosing either clears the other, which the person may have forgotten.
{
  document.addEventListener("change", ({ target }) => {
    if (target.type !== "file" || !target.form.querySelector("[webkitdirectory]")) return;
    for (const other of target.form.querySelectorAll("[type=file]")) {
      if (other !== target && other.name === target.name) other.value = other.previousElementSibling.value = "";
    }
  });
}
