"use strict";
// The side panel, on a page that has forms.
if (document.getElementById("panel")) {
  const byId = (id) => document.getElementById(id);
  const { cells, rules, layers, chains } = JSON.parse(byId("details").textContent);
  const panel = byId("panel");

  const fill = (name, ...content) => {
    for (const slot of panel.querySelectorAll(`[data-show=${name}]`)) {
      slot.replaceChildren(...content);
      if (slot.tagName === "DD") slot.hidden = slot.previousElementSibling.hidden = !slot.textContent;
    }
  };

  const copies = (node) => [...node.childNodes].map((child) => child.cloneNode(true));

  const element = (tag, ...content) => {
    const made = document.createElement(tag);
    made.append(...content);
    return made;
  };

  const word = (name) => byId("words").content.querySelector(`[data-word="${name}"]`)?.cloneNode(true) ?? name;

  const checkItem = ([id, status]) => element("li", word(status), ` ${id}`, element("br"), element("code", rules[id] ?? ""));

  const layerItem = (number) => {
    const layer = layers[number];
    const lines = layer.columns.map((column) => element("div", element("code", column)));
    if (layer.by) lines.push(element("div", word("by"), ": ", element("code", layer.by)));
    if (layer.note) lines.push(element("div", layer.note));
    return element("li", element("details", element("summary", word(layer.kind), ` ${layer.name}`), ...lines));
  };

  const cellLink = (address) => {
    const link = element("a", address);
    link.href = byId(address) || !panel.dataset.forms ? `#${address}` : `${panel.dataset.forms}${address.split("[")[0]}#${address}`;
    link.dataset.cell = address;
    return element("div", link, " ", ...(byId(address) ? copies(byId(address).parentElement.cells[0]).slice(1) : []));
  };

  const showFigures = (cell, detail) => {
    const form = cell.closest(".form");
    const withUnit = (figure, unit = "filed", isChange = false) => {
      if (!figure) return [];
      if (detail.kind === "percent") return [figure, isChange ? word("points") : "%"];
      if (detail.kind !== "amount") return [figure];
      return [figure, " ", form.querySelector("template").content.querySelector(`.${unit}`).cloneNode(true)];
    };
    const filed = cell.querySelector("button").textContent;
    fill("filed", ...(detail.kind === "amount" && detail.exact ? withUnit(filed) : [filed]));
    fill("prior", form.querySelector("[data-prior]")?.textContent ?? "");
    for (const name of ["previous", "last_year", "year_start", "computed", "half_up"]) fill(name, ...withUnit(detail[name]));
    fill("change", ...withUnit(detail.change, "filed", true), detail.percent ? ` (${detail.percent}%)` : "");
    fill("adjustment", ...withUnit(detail.adjustment, "filed", true), detail.proposals ? ` (${detail.proposals})` : "");
    fill("exact", ...withUnit(detail.exact, "base"));
  };

  const show = (cell) => {
    const detail = cells[cell.id];
    const heading = cell.closest("table").querySelector(`thead [data-column="${cell.id.match(/\.([^.]+)]$/)[1]}"]`);
    document.querySelector("td.chosen")?.classList.remove("chosen");
    cell.classList.add("chosen");
    fill("address", cell.id);
    fill("label", ...copies(cell.parentElement.cells[0]));
    fill("column", ...copies(heading).slice(1));
    showFigures(cell, detail);
    for (const name of ["corrections", "rule", "parameters", "rows"]) fill(name, detail[name] ?? "");
    fill("skill", word(`skill ${cell.closest(".form").dataset.form}`));
    fill("tables", ...(detail.tables ?? []).map((name) => word(`table ${name}`)));
    fill("definition", ...copies(byId(`definition-${detail.definition}`)));
    fill("operands", ...(detail.operands ?? []).map(cellLink));
    fill("chain", ...chains[detail.chain].map(layerItem));
    fill("checks", ...detail.checks.map(checkItem));
    byId("declared-nil").hidden = detail.origin !== "nil";
    byId("entered").hidden = detail.origin !== "manual";
    byId("unchecked").hidden = detail.checks.length > 0;
    panel.hidden = false;
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    panel.dispatchEvent(new CustomEvent("cell", { detail: cell.id }));
  };

  const showLinked = () => {
    const linked = byId(decodeURIComponent(location.hash.slice(1)));
    if (linked?.matches(".return td") && !linked.matches(".chosen")) show(linked);
  };

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("[data-cell]");
    const cell = link ? byId(link.dataset.cell) : target.closest(".return td[id]");
    if (cell) show(cell);
    if (target.id === "close") panel.hidden = true;
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") panel.hidden = true;
  });
  addEventListener("hashchange", showLinked);
  queueMicrotask(showLinked);
}
