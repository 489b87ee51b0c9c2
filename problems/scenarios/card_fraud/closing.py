"""The stages that adapt and explain."""

from problems.common.stakes import CORRECTED, REBALANCED, K, P, S
from problems.kit.blocks import Block, table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Values, define, substitute
from problems.kit.figures import exact, money, number, percent
from problems.kit.parts import Explain, Formula, Number
from problems.kit.problem import Part, Problem
from problems.kit.reveals import Reveal, measured, score_table
from problems.kit.tolerance import EXACT
from problems.metrics.formulas import ACCURACY, C_FN, C_FP, COST, FN, FP, THRESHOLD_FROM_COSTS, TN, TP
from problems.scenarios._parts import asking, by_level, either

NEW_CUT = define(
    "cut on s",
    substitute(REBALANCED, {P: THRESHOLD_FROM_COSTS}),
    Slip("prior-shift-scales-p", K * THRESHOLD_FROM_COSTS, "That scales the probability. It is the odds that grow."),
    Slip("cut-not-moved", THRESHOLD_FROM_COSTS, "That is the cut for true probabilities, and s is inflated."),
)


def retrained(draw: Draw, priced: Values) -> Problem:
    given = {**priced, **draw({K: (5, 10, 20), S: (0.3, 0.4, 0.6, 0.75, 0.8)})}
    frauds, genuine = TP + FN, FP + TN
    ladder: list[Part] = [
        Number(
            "training-share",
            "On last month's payments, what share of the rows that are kept is fraud?",
            frauds / (frauds + genuine / K),
            [Slip("prevalence-is-odds", frauds / (genuine / K), "That is the odds. Divide by all the rows kept.")],
            hints=[
                "Count the frauds, then the genuine payments that are kept.",
                "Divide the frauds by the two counts together.",
            ],
        ),
        Number(
            "true-chance",
            f"A live payment scores s = {exact(given[S])}. What is the real chance that it is fraud?",
            CORRECTED,
            [Slip("prior-shift-scales-p", S / K, "That scales the probability. It is the odds that shrink.")],
            hints=[
                "Among rows with this score, put back the genuine ones that were dropped.",
                "Turn s into odds, divide them by k, and turn them back.",
            ],
        ),
        Number(
            "new-cut",
            "What cut on s blocks the same payments as your threshold t did on p?",
            NEW_CUT,
            without=["threshold-is-odds", "threshold-costs-swapped"],
            hints=[
                "Turn t into odds. What did the sampling do to the odds?",
                "Multiply those odds by k, and turn them back into a probability.",
            ],
        ),
        Formula(
            "new-cut-formula",
            "Write the best cut on s in terms of the two costs and k.",
            K * C_FP / (K * C_FP + C_FN),
            [C_FP, C_FN, K],
            [Slip("prior-shift-backwards", C_FP / (C_FP + K * C_FN), "That lowers the cut, but the scores rose.")],
            hints=[
                "How many real payments does each genuine training row stand for?",
                "Use the old threshold, with the cost of a false alarm scaled up.",
            ],
            working=["Each genuine row that was kept stands for k, so on this scale a false alarm costs k·C_fp."],
        ),
    ]
    old, new = evaluate(THRESHOLD_FROM_COSTS, given), evaluate(NEW_CUT, given)
    slipped = evaluate(CORRECTED, {**given, S: old})
    hides = Reveal(
        "The new score has k times the odds of the old, and ranks payments alike, so AUC gives no warning. Keep the "
        f"old cut, and you block payments whose chance of fraud is as low as {percent(slipped, 2)}.",
        [table(["", "Cut on s", "Real chance there"], ["Old cut kept", old, slipped], ["Cut moved", new, old])],
        {"the old cut blocks too much": slipped < old < new},
    )
    statement = [
        f"To train faster, the team now keeps every fraud and a random 1 in k = {exact(given[K])} genuine payments. "
        "The new score s ranks payments as p did, and is calibrated on the rows that were kept."
    ]
    return asking("rebalanced-scores", given, statement, ladder, hides)


def vendor_offer(draw: Draw, level: int, given: Values) -> Problem:
    fewer, missed = 10 * round(given[FP] * draw.pick("vendor's cut", (0.04, 0.05, 0.06))), given[FN]
    vendor_wins = draw.steady.flip("vendor wins")
    factor = draw.pick("vendor's misses", (0.3, 0.5, 0.7) if vendor_wins else (1.5, 2, 2.5))
    more = max(1, round(factor * fewer * given[C_FP] / given[C_FN]))
    theirs = {**given, TP: given[TP] - more, FP: given[FP] - fewer, FN: missed + more, TN: given[TN] + fewer}
    ours, vendor = (measured([ACCURACY, COST], each) for each in (given, theirs))
    require(vendor_wins == (vendor["cost"] < ours["cost"]), "the other model is cheaper")
    winner = "the vendor's" if vendor_wins else "ours"
    bills = f"Last month our errors would have cost {money(ours['cost'])}, and the vendor's {money(vendor['cost'])}."
    bill = Number(
        "bill",
        "What would our own model's errors have cost last month?",
        COST,
        tolerance=EXACT,
        unit="dollars",
        hints=["Price the two kinds of error separately.", "Multiply each count by its cost, and add."],
    )
    call = either(
        "As they stand, and leaving the vendor's fee aside, which model costs less?",
        "Ours",
        "The vendor's",
        first_wins=not vendor_wins,
        because=bills,
        hint="Set what the vendor saves in false alarms against what it loses in misses.",
    )
    pitch = Explain(
        "pitch",
        "Give the product manager your advice in under a minute, with no jargon.",
        f"As they stand, {winner} is the cheaper. {bills} Accuracy counts mistakes, but one missed fraud costs as much "
        f"as about {number(given[C_FN] / given[C_FP], 2)} false alarms. Before we decide, let us set each model's "
        "cutoff from those costs and compare the bills again, with the vendor's fee included.",
        [
            "Leads with the recommendation",
            "Compares the models in dollars",
            "Says why accuracy cannot settle it",
            "Would compare each model at its own best cutoff",
        ],
    )
    hides = Reveal(
        "The vendor's model makes fewer mistakes, which says nothing of which mistakes. Giving up one catch pays only "
        f"if it saves more than {number(given[C_FN] / given[C_FP], 3)} false alarms. Here each saves "
        f"{number(fewer / more, 3)}.",
        [score_table({"Ours": ours, "The vendor's": vendor})],
        {"the vendor's is more accurate": vendor["accuracy"] > ours["accuracy"]},
    )
    statement: list[Block] = [
        'A vendor runs its model on the same month. The product manager says, "It is more accurate than ours. Shall we '
        f'switch?" As before, a false alarm costs {money(given[C_FP])} and a missed fraud {money(given[C_FN])}.',
        table(
            ["", "False alarms", "Missed frauds"], ["Ours", given[FP], missed], ["The vendor's", theirs[FP], theirs[FN]]
        ),
    ]
    parts: list[Part] = by_level(level, [bill, call, pitch], [call, pitch], [call, pitch])
    return asking("cost-at-two-thresholds", given, statement, parts, hides, vendor=[theirs[FP], theirs[FN]])
