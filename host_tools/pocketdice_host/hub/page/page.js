// Puts the HTML that arrives in its place. The server does the rest.
import { connect } from "./socket.js";

const BOXES = ["turns", "party", "latest"];
const list = document.getElementById("rows");

function element(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content.firstElementChild;
}

function arrange(fresh, order) {
  const shown = new Map([...list.children].map((row) => [row.dataset.card, row]));
  const rows = order.map((name) => (name in fresh ? element(fresh[name]) : shown.get(name)));
  for (const row of shown.values()) if (!rows.includes(row)) row.remove();
  // Rows that stay are not moved, so that a reader who has scrolled keeps their place.
  rows.forEach((row, at) => list.children[at] === row || list.insertBefore(row, list.children[at]));
}

// Nobody scrolls a television, so a large party or a long name is drawn smaller.
function shrink(box) {
  let [fits, spills] = [0.3, 1];
  for (let scale = 1; spills - fits > 0.02; scale = (fits + spills) / 2) {
    box.style.setProperty("--fit", scale);
    if (box.scrollHeight <= box.clientHeight + 1) fits = scale;
    else spills = scale;
  }
  box.style.setProperty("--fit", fits);
}

function fit(changed) {
  const main = document.querySelector("main");
  main.classList.toggle("many", main.querySelectorAll(".member").length > 4);
  main.classList.toggle("listed", Boolean(main.querySelector(".row")));
  // Each gets the room that those before it leave. The last is always fitted.
  const first = BOXES.findIndex((id) => changed.includes(id) || id === "latest");
  for (const id of BOXES.slice(first)) shrink(document.getElementById(id));
  const turn = document.querySelector("#turns [aria-current]");
  const strip = turn && turn.parentNode;
  if (turn) strip.scrollLeft = turn.offsetLeft - (strip.clientWidth - turn.offsetWidth) / 2;
}

onresize = () => fit(BOXES);
connect({
  notice: "Not connected. This page carries on when “pocketdice watch” does.",
  receive({ parts, rows, order }) {
    for (const [id, html] of Object.entries(parts)) document.getElementById(id).innerHTML = html;
    if (list) arrange(rows, order);
    fit(Object.keys(parts));
  },
});
