// The form in which differences are ruled on.
{
  const isOurs = (form) => form?.matches("#differences #rule");
  document.addEventListener("change", ({ target }) => {
    if (!isOurs(target.form)) return;
    if (target.name === "ruling") {
      document.getElementById("faulty-step").hidden = target.value !== "system_wrong";
      target.form.elements.step.value = "";
    }
    // A difference that is cleared by hand must not be ruled on with the rest of its kind.
    if (target.name === "cell" && !target.checked) {
      for (const all of document.querySelectorAll("#differences [data-ticks]")) all.checked &&= !target.matches(all.dataset.ticks);
    }
  });
  // The server takes a thousand fields, and a form may have more differences than that.
  document.addEventListener("formdata", ({ target, formData }) => {
    if (isOurs(target) && formData.has("cell")) formData.set("cell", formData.getAll("cell").join(" "));
  });
}
