// Paper does not scroll, so a wide form is printed in bands of columns, each with the names of the rows.
{
  const MOST_COLUMNS = 11;

  const band = (table, first, count) => {
    const copy = table.cloneNode(true);
    copy.classList.add("band");
    for (const row of copy.rows) {
      const figures = [...row.cells].slice(1);
      if (row.matches(".heading")) figures[0].colSpan = count;
      else figures.filter((_, index) => index < first || index >= first + count).forEach((cell) => cell.remove());
    }
    for (const cell of copy.querySelectorAll("[id]")) cell.removeAttribute("id");
    return copy;
  };

  let opened = [];
  addEventListener("beforeprint", () => {
    for (const table of document.querySelectorAll(".return:not(.band, .banded)")) {
      const columns = table.rows[0].cells.length - 1;
      if (columns <= MOST_COLUMNS) continue;
      const count = Math.ceil(columns / Math.ceil(columns / MOST_COLUMNS));
      for (let first = 0; first < columns; first += count) table.before(band(table, first, Math.min(count, columns - first)));
      table.classList.add("banded");
    }
    opened = [...document.querySelectorAll(":is(#changes, #tie, .form) details:not([open])")];
    for (const part of opened) part.open = true;
  });
  addEventListener("afterprint", () => {
    for (const part of opened) part.open = false;
    for (const table of document.querySelectorAll(".band")) table.remove();
    for (const table of document.querySelectorAll(".banded")) table.classList.remove("banded");
  });
}
