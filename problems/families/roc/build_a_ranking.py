from problems import metrics
from problems.common.detectors import detector
from problems.families._rankings import TIE_RULE, Scored
from problems.kit.draws import Draw, steps
from problems.kit.expressions import Values, inputs
from problems.kit.family import family
from problems.kit.figures import capitalized, exact
from problems.kit.parts import Blank, Condition, Construct, Number
from problems.kit.problem import Problem
from problems.kit.reveals import reversal
from problems.metrics.formulas import AUC, NEGATIVES, POSITIVES, TIES, WINS

POSITIVE_ROWS, NEGATIVE_ROWS = inputs("a b"), inputs("x y z")
BLANKS = [Blank(symbol, 0.01, 0.99, whole=False) for symbol in (*POSITIVE_ROWS, *NEGATIVE_ROWS)]
PAIRS = len(POSITIVE_ROWS) * len(NEGATIVE_ROWS)


def _rows(values: Values) -> Scored:
    return Scored([values[row] for row in POSITIVE_ROWS], [values[row] for row in NEGATIVE_ROWS])


def _values(*scores: float) -> Values:
    return {blank.symbol: score for blank, score in zip(BLANKS, scores, strict=True)}


def _auc_is(target: float) -> Condition:
    return Condition("AUC", lambda values: _rows(values).auc, "=", target)


def _perfect_but_wrong(draw: Draw) -> tuple[Construct, str, float]:
    name, loss, convention, bounds = draw.steady.pick(
        "loss",
        (
            ("log loss", metrics.log_loss, "the mean over rows, in nats", steps(0.8, 1.6, 0.1)),
            ("Brier score", metrics.brier, "the mean of (score − label)²", steps(0.3, 0.5, 0.05)),
        ),
    )
    bound = draw.pick("bound", bounds)
    part = Construct(
        "miscalibrated",
        f"Give scores with an AUC of 1 and a {name} ({convention}) above {exact(bound)}.",
        BLANKS,
        [_auc_is(1), Condition(name, lambda values: loss(*_rows(values).rows), ">", bound)],
        _values(0.99, 0.98, 0.97, 0.96, 0.95),
        hints=["AUC asks only that a and b are on top.", "Squeeze all five scores against one end of the scale."],
    )
    return part, name, bound


def _informative_at_chance(centre: float) -> Construct:
    def folded(values: Values) -> float:
        # Rounded, so that scores equally far from the centre tie.
        return _rows(values).mapped(lambda score: round(abs(score - centre), 12)).auc

    return Construct(
        "informative",
        "Give scores with an AUC of exactly ½ that still reveal every label: ranking by distance from "
        f"{exact(centre)}, farthest first, must have an AUC of 1.",
        BLANKS,
        [_auc_is(0.5), Condition(f"AUC of the distance from {exact(centre)}", folded, "=", 1)],
        _values(*(round(centre + offset, 2) for offset in (0.25, -0.25, 0.1, 0, -0.1))),
        hints=[
            "The positives must win as many pairs as they lose.",
            "They need not be on the same side of the negatives.",
        ],
    )


@family(level=2, kinds="number construct")
def build_a_ranking(draw: Draw) -> Problem:
    """Scores that show what AUC leaves unsaid"""
    story, centre = detector(draw), draw.pick("centre", (0.3, 0.4, 0.5, 0.6, 0.7))
    losses, ties = draw.pick("losses", (1, 2, 3)), draw.pick("ties", (1, 2))
    miscalibrated, loss, bound = _perfect_but_wrong(draw)
    informative = _informative_at_chance(centre)
    examples = {"All near 1": _rows(miscalibrated.example), "Positives at both ends": _rows(informative.example)}
    scores = {name: {"AUC": rows.auc, "log loss": metrics.log_loss(*rows.rows)} for name, rows in examples.items()}
    return Problem(
        {},
        statement=[
            f"{capitalized(story.model)} gives five {story.items} a probability of being {story.positive}, from 0.01 "
            f"to 0.99. The two that are {story.positive} score a and b, and the three {story.negative} ones score x, "
            f"y and z. {TIE_RULE}"
        ],
        parts=[
            Number(
                "auc",
                f"Of the pairs of a positive and a negative, say that the positive loses {losses}, ties {ties} and "
                "wins the rest. What is the AUC?",
                AUC,
                given={
                    WINS: PAIRS - losses - ties,
                    TIES: ties,
                    POSITIVES: len(POSITIVE_ROWS),
                    NEGATIVES: len(NEGATIVE_ROWS),
                },
                hints=["How many pairs are there in all?"],
            ),
            miscalibrated,
            informative,
        ],
        hides=reversal(
            "An AUC of 1 does not say that the probabilities are any good, and an AUC of ½ does not say that the "
            "scores are noise: only that wins and losses cancel. Of these two answers, the perfect ranking has the "
            "worse log loss.",
            scores,
            first={"AUC": "higher", "log loss": "higher"},
        ),
        data={"losses": losses, "ties": ties, "loss": loss, "bound": bound, "centre": centre},
    )
