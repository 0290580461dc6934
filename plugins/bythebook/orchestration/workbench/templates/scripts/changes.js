// The rows of an adjustment. Each names its cell and its unit, and a form's cells are fetched when first needed.
{
  const lists = new Map();

  const fetched = async (table, form) => {
    const reply = await fetch(`${table.dataset.cells}?${new URLSearchParams({ form })}`);
    const list = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("datalist");
    if (list) table.after(list);
  };

  const describe = async (row) => {
    const [forms, cell, units] = ["[data-form]", "[name=cell]", "[name=unit]"].map((one) => row.querySelector(one));
    const typed = [...forms.options].find((option) => cell.value.trim().startsWith(`${option.value}[`));
    if (typed) forms.value = typed.value;
    for (const unit of units.options) unit.text = forms.selectedOptions[0].dataset[unit.value];
    cell.setAttribute("list", `cells-${forms.value}`);
    if (!lists.has(forms.value)) lists.set(forms.value, fetched(row.closest("table"), forms.value));
    await lists.get(forms.value);
    const known = [...(cell.list?.options ?? [])].find((option) => option.value === cell.value.trim());
    row.querySelector("output").value = known ? `${known.text} · ${known.dataset.figure}` : "";
    units.classList.toggle("unitless", Boolean(known) && known.dataset.kind !== "amount");
  };

  const dropPreview = () => document.getElementById("preview").replaceChildren();

  document.querySelectorAll(".adjustments tbody tr").forEach(describe);

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-codes]")) {
      for (const name of ["old", "new"]) target.form.elements[name].setAttribute("list", `codes-${target.value}`);
    }
    if (target.matches("#adjust [name=files]")) dropPreview();
    const row = target.closest(".adjustments tr");
    if (!row) return;
    if (target.matches("[data-form]")) row.querySelector("[name=cell]").value = "";
    dropPreview();
    describe(row);
  });

  document.addEventListener("click", ({ target }) => {
    if (target.matches(".adjustments [data-remove]")) {
      target.closest("tr").remove();
      dropPreview();
    } else if (target.matches("#adjust [data-add]")) {
      const rows = document.querySelector(".adjustments tbody");
      const row = document.getElementById("adjustment").content.firstElementChild.cloneNode(true);
      row.querySelector("[data-form]").selectedIndex = rows.lastElementChild?.querySelector("[data-form]").selectedIndex ?? 0;
      rows.append(row);
      describe(row);
      row.querySelector("[name=cell]").focus();
    }
  });
}
