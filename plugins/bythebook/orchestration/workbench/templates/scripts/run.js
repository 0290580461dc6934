// A link to a cell of a run's report, as /runs/RUN#CELL, leads on to the page of its form.
{
  const form = location.hash.match(/^#(\w+)(?:\[|%5B)/)?.[1];
  if (form && document.getElementById("verdict")) location.replace(`${location.pathname}/forms/${form}${location.hash}`);
}
