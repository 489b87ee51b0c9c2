// Grades each form against its data-marking. A verdict is a tone, plain text, and HTML that the page itself holds.

const RIGHT = ["right", "✓ Correct."];
const wrong = (text = "", html = "") => ["wrong", `✗ Incorrect. ${text}`, html];

const within = (value, band) => (typeof band === "string" ? String(value) === band : band[0] <= value && value <= band[1]);

// The key correctly rounded, but to too few digits. A bare 0 or 1 is an answer in its own right.
function isCoarse({ value, slack }, band) {
  const key = (band[0] + band[1]) / 2;
  const isBare = value === 0 || (Math.abs(value) === 1 && slack === 0.5);
  return typeof band !== "string" && !isBare && Math.abs(value - key) <= slack * 1.000001;
}

const MARKERS = {
  numbers(form, { right, slips, unit, exact }) {
    const typed = form.querySelector("input").value;
    const read = right.length === 2 ? readInterval(typed, unit) : [readNumber(typed, unit)];
    if (read.every(({ value }, end) => within(value, right[end]))) return RIGHT;
    const slip = slips.find(({ band }) => within(read[0].value, band));
    if (slip) return slip.convention ? ["close", "≈ ", slip.message] : wrong("", slip.message);
    if (read.every((each, end) => within(each.value, right[end]) || isCoarse(each, right[end]))) {
      return ["close", exact ? "≈ Close. Give the exact value, as a fraction if needed." : "≈ Close. Give at least one more digit."];
    }
    if (right.length === 1 && !typed.includes("%")) {
      const [{ value }] = read;
      if (unit === "%" && within(value * 100, right[0])) return ["close", "≈ Give this answer as a percentage."];
      if (!unit && Math.abs(value) <= 1000 && within(value / 100, right[0])) {
        return ["close", "≈ If you mean a percentage, add the % sign."];
      }
    }
    const values = read.map(({ value }) => (Number.isNaN(value) ? "undefined" : Number(value.toPrecision(6))));
    return wrong(`Your answer was read as ${values.join(" to ")}.`);
  },

  choice(form, { right, whys }) {
    const picked = [...form.querySelectorAll("input")].map((box) => box.checked);
    if (!picked.includes(true)) throw new Unreadable("Select an option first.");
    const mistaken = whys.filter((_, option) => picked[option] && !right[option]);
    if (mistaken.length) return wrong("", mistaken[0]);
    if (right.some((isRight, option) => isRight && !picked[option])) return wrong("At least one more option applies.");
    return [RIGHT[0], `${RIGHT[1]} `, whys.filter((_, option) => right[option]).join(" ")];
  },

  menus(form, { right }) {
    const picked = [...form.querySelectorAll("select")].map((menu) => menu.value);
    if (picked.includes("")) throw new Unreadable("Choose an answer in every row first.");
    const count = picked.filter((value, row) => value === right[row]).length;
    return count === right.length ? RIGHT : wrong(`Correct rows: ${count} of ${right.length}.`);
  },
};

function verdict(form) {
  const marking = JSON.parse(form.dataset.marking);
  try {
    return MARKERS[marking.kind](form, marking);
  } catch (error) {
    if (error instanceof Unreadable) return ["close", `? ${error.message}`];
    throw error;
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const [tone, text, html = ""] = verdict(event.target);
  const output = event.target.querySelector("output");
  output.className = tone;
  output.textContent = text;
  output.insertAdjacentHTML("beforeend", html);
});

// A verdict is of the answer that was checked, so it goes when the answer changes.
document.addEventListener("input", (event) => event.target.form?.querySelector("output").replaceChildren());
