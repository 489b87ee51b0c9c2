// Reads a typed number, or arithmetic. Nothing typed is ever run, and what could mean two things is sent back.

class Unreadable extends Error {}

const FUNCTIONS = new Map([
  ["sqrt", Math.sqrt], ["√", Math.sqrt], ["ln", Math.log], ["log2", Math.log2], ["log10", Math.log10],
  ["exp", Math.exp], ["abs", Math.abs],
]);
const SUFFIXES = new Map([["%", 0.01], ["percent", 0.01], ["k", 1e3]]);
const WORDS = [
  [/^(undefined|not defined|nan)$/, NaN],
  [/^\+?(inf|infinite|infinity|∞)$/, Infinity],
  [/^-(inf|infinite|infinity|∞)$/, -Infinity],
];
const SUPERSCRIPTS = /[⁻⁰¹²³⁴-⁹]+/g;

// Keeps what follows the last equals sign, less any label, currency sign, unit or closing period.
function tidied(typed, unit) {
  if (/[¼-¾⅐-⅞]/.test(typed)) throw new Unreadable("Write the fraction with a slash, as in 3/2.");
  const text = typed
    .replace(SUPERSCRIPTS, (power) => `^(${power.normalize("NFKC")})`)
    .normalize("NFKC").toLowerCase()
    .replace(/[−–—‐]/g, "-").replace(/\*\*/g, "^").replace(/[×·⋅]/g, "*").replace(/÷/g, "/")
    .replace(/[$€£\u200b\ufeff]/g, "").trim().replace(/[.?=]$/, "")
    .split(/[=≈]/).at(-1).trim().replace(/^(~|about )/, "");
  return (unit && unit !== "%" && text.endsWith(unit.toLowerCase()) ? text.slice(0, -unit.length) : text).trim();
}

function literal(digits) {
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits)) return Number(digits.replaceAll(",", ""));
  const value = Number(digits.replace(",", "."));
  if (Number.isNaN(value)) throw new Unreadable(`Cannot read “${digits}” as a number.`);
  return value;
}

function calculated(text) {
  const tokens = text.match(/[\d.,]+(?:e[-+]?\d+)?|log2|log10|[a-z]+|\S/g) ?? [];
  const take = (...wanted) => wanted.includes(tokens[0]) && tokens.shift();
  const stuck = () => new Unreadable(
    tokens[0] === "log" ? "Say which logarithm: ln, log2 or log10."
      : tokens.length ? `Cannot read “${tokens[0]}” here. Give one number, or arithmetic with + − * / ^ and parentheses.`
      : "The answer is incomplete: a number or a closing parenthesis is missing.");

  function sum() {
    let value = product();
    for (let sign; (sign = take("+", "-")); ) value += sign === "+" ? product() : -product();
    return value;
  }
  function product() {
    let value = signed();
    for (let sign; (sign = take("*", "x", "/")); ) value = sign === "/" ? value / signed() : value * signed();
    return value;
  }
  function signed() {
    const sign = take("+", "-");
    if (sign) return sign === "-" ? -signed() : signed();
    const base = atom();
    return take("^") ? base ** signed() : base;
  }
  function atom() {
    if (FUNCTIONS.has(tokens[0])) return FUNCTIONS.get(tokens.shift())(atom());
    if (take("(")) {
      const value = sum();
      if (!take(")")) throw stuck();
      return value;
    }
    if (!/^[\d.,]/.test(tokens[0] ?? "")) throw stuck();
    return literal(tokens.shift()) * (SUFFIXES.get(take(...SUFFIXES.keys())) ?? 1);
  }

  const value = sum();
  if (tokens.length) throw stuck();
  if (!Number.isFinite(value)) throw new Unreadable("That expression has no finite value. If you mean it, type “undefined” or “infinite”.");
  return value;
}

// The value and, for a plain decimal, half a unit in its last place.
function readNumber(typed, unit = "") {
  const text = tidied(typed, unit);
  if (!text) throw new Unreadable("Type an answer first.");
  const word = WORDS.find(([pattern]) => pattern.test(text));
  if (word) return { value: word[1], slack: 0 };
  const bare = unit === "%" ? text.replace(/ ?(%|percent)$/, "") : text;
  const plain = /^[-+]?\d*(?:\.(\d+))? ?(%?)$/.exec(bare);
  return { value: calculated(bare), slack: plain ? 0.5 * 10 ** -(plain[1]?.length ?? 0) * (plain[2] ? 0.01 : 1) : 0 };
}

function readInterval(typed, unit) {
  const inside = tidied(typed, unit).replace(/^(from|between) /, "").replace(/^\[(.*)\]$/, "$1");
  const spaced = inside.split(/, | to | and |;/);
  const ends = spaced.length === 1 ? inside.split(",") : spaced;
  if (ends.length !== 2) throw new Unreadable("Give both ends of the interval, as in [2, 5].");
  return ends.map((end) => readNumber(end, unit));
}
