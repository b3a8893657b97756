const MOST_SHOWN = 20;
const part = (id) => document.getElementById(id);
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const lines = part("rows").textContent.split("\n").filter(Boolean);
const rows = lines.map((line) => line.split("\t")).map((cells) => ({ cells, name: plain(cells[0]) }));

part("query").addEventListener("input", ({ target }) => {
  const query = plain(target.value.trim());
  const found = query ? rows.filter(({ name }) => name.includes(query)) : [];
  found.sort((a, b) => a.name.length - b.name.length);
  const body = part("found").querySelector("tbody");
  body.replaceChildren();
  for (const { cells } of found.slice(0, MOST_SHOWN)) {
    const row = body.insertRow();
    for (const cell of cells) row.insertCell().textContent = cell;
  }
  part("found").hidden = !found.length;
  const shown = found.length > MOST_SHOWN ? `, of which ${MOST_SHOWN} are shown` : "";
  part("count").textContent = query ? `${found.length} found${shown}.` : "";
});
