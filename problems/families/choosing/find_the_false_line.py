from problems.families.choosing._memos import MEMOS, Memo, MemoLine
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, Values, as_expression, define, expand
from problems.kit.family import family
from problems.kit.figures import number
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal
from problems.kit.tolerance import ONE_PERCENT


def _option(line: MemoLine, given: Values, correction: Symbol, *, is_false: bool) -> Option:
    truth, mistake = evaluate(line.truth, given), evaluate(line.mistake, given)
    if is_false:
        require(not ONE_PERCENT.accepts(mistake, truth, widths=8), "the slip hardly shows")
        return Option(line.text.format(number(mistake, 3)), True, f"This statement is false. The memo {line.slip}.")
    text, formula = line.text.format(number(truth, 3)), expand(as_expression(line.truth))
    why = f"The statement “{text.removesuffix('.')}” is true, since {formula} = {number(truth)}."
    # Someone who doubts a true line has probably made that line's usual mistake.
    return Option(text, False, " ".join([why, *line.basis]), implies={correction: mistake})


def _line_keys(draw: Draw, memo: Memo) -> list[str]:
    """The false line, then three true ones that do not give away its correction."""
    false_key, *true_keys = draw.steady.sample("lines", list(memo.lines), 4)
    if false_key in memo.linked:
        true_keys = [key for key in memo.lines if key not in memo.linked]
    return [false_key, *true_keys]


@family(level=2, kinds="choice number")
def find_the_false_line(draw: Draw) -> Problem:
    """Find the error in an evaluation memo"""
    memo = draw.steady.pick("memo", MEMOS)(draw)
    keys = _line_keys(draw, memo)
    false_key, false_line = keys[0], memo.lines[keys[0]]
    correction = define("correction", false_line.truth)
    options = {key: _option(memo.lines[key], memo.given, correction, is_false=key == false_key) for key in keys}
    truth, mistake = evaluate(false_line.truth, memo.given), evaluate(false_line.mistake, memo.given)
    return Problem(
        memo.given,
        statement=memo.statement,
        parts=[
            Choice(
                "false-line",
                "A colleague's memo makes four statements, with numbers rounded to three significant digits. Which "
                "one is false?",
                list(options.values()),
                hints=["For each statement, identify the metric and write down its definition before you calculate."],
            ),
            Number(
                "correction",
                "What is the correct number for the false statement?",
                false_line.truth if isinstance(false_line.truth, Symbol) else define("correct value", false_line.truth),
                [Slip(false_key, false_line.mistake, f"You repeated the memo's error: it {false_line.slip}.")],
                hints=["Write down the definition of the quantity in that statement, then compute it."],
                working=[f"The statement should read: “{false_line.text.format(number(truth, 3))}”", *false_line.basis],
                builds_on=correction,
            ),
        ],
        hides=Reveal(
            f"A wrong method can produce a plausible number. Here the memo {false_line.slip}. Before you trust "
            "a report, ask for its underlying data, and recompute the key numbers from their definitions.",
            [table(["In the memo", "Correct value"], [number(mistake, 3), number(truth, 3)])],
            {"the memo's figure is wrong": not ONE_PERCENT.accepts(mistake, truth, widths=8)},
        ),
        data={**memo.data, "lines": {key: options[key].text for key in sorted(options)}},
    )
