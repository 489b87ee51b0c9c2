from dataclasses import dataclass

import numpy as np

from problems import metrics
from problems.common.detectors import detector
from problems.kit.draws import Draw, require
from problems.kit.expressions import Constant, Slip
from problems.kit.family import family
from problems.kit.figures import exact, percent
from problems.kit.parts import Choice, Explain, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import reversal, score_table

ROWS, FPR_LIMIT = 500, 0.05


@dataclass(frozen=True)
class Need:
    """`situations` call for `metric`, and `rival` is what people reach for instead."""

    metric: str
    rival: str
    condition: str
    situations: tuple[str, ...]


NEEDS = (
    Need(
        "ROC-AUC",
        "AP",
        "It fits when the whole order matters and the figure must not depend on prevalence.",
        (
            "Many sites will use the scores, at prevalences and cuts that range very widely. You want one figure for "
            "the whole order that does not depend on the class mix.",
            "A contract pays by how often a random positive outscores a random negative.",
        ),
    ),
    Need(
        "AP",
        "ROC-AUC",
        "It fits when the share of flags that are real matters, at this prevalence, and the depth is not fixed.",
        (
            "Reviewers work down the list to a depth that changes daily. You want one figure for how much of what "
            "they open is real, across depths.",
            "No cut is chosen yet. You want one figure for how clean the flags stay as recall rises, at this "
            "prevalence.",
        ),
    ),
    Need(
        "Precision@k",
        "ROC-AUC",
        "It fits when a fixed number of rows is acted on.",
        (
            "The team can review exactly {k} of every {rows} {items}, and wants those to hold as many positives as "
            "possible.",
            "A screen shows the top {k} of every {rows} {items}. All of those are checked, and no others.",
        ),
    ),
    Need(
        "Partial AUC",
        "ROC-AUC",
        "It fits when the cut will lie somewhere under a cap on the false positive rate.",
        (
            "Each customer picks a cut, but none may flag more than {limit} of the {negative} {items}. You want high "
            "recall across that range.",
            "Policy caps false alarms at {limit} of the {negative} {items}, and the cut will move about below that "
            "cap.",
        ),
    ),
)


def _scores(draw: Draw, name: str, labels: list[int], mean: float, spread: float, k: int) -> dict[str, float]:
    """The metrics of simulated rows, as printed, so that the four figures are possible together."""
    noise = np.array(draw.normals(name, ROWS))
    scores = np.where(labels, mean + spread * noise, noise)
    return {
        "ROC-AUC": round(metrics.roc_auc(labels, scores), 2),
        "AP": round(metrics.average_precision(labels, scores), 2),
        "Precision@k": round(metrics.precision_at_k(np.array(labels)[np.argsort(-scores)], k), 2),
        "Partial AUC": round(metrics.partial_auc(labels, scores, FPR_LIMIT) / FPR_LIMIT, 2),
    }


@family(level=2, kinds="choice number explain")
def roc_or_pr(draw: Draw) -> Problem:
    """ROC-AUC, AP, precision@k or partial AUC"""
    story, need = detector(draw), draw.steady.pick("need", NEEDS)
    positives, k = draw.pick("positives", (30, 40, 50)), draw.pick("k", (10, 20, 25))
    labels = [1] * positives + [0] * (ROWS - positives)
    sharp, even = draw.steady.shuffled("names", ("A", "B"))
    models = dict(
        sorted(
            {sharp: _scores(draw, "sharp", labels, 1.7, 2, k), even: _scores(draw, "even", labels, 1.5, 0.6, k)}.items()
        )
    )
    winner, loser = sorted(models, key=lambda name: -models[name][need.metric])
    require(
        all(abs(models[winner][metric] - models[loser][metric]) > 0.025 for metric in (need.metric, need.rival)),
        "the models are too close",
    )
    require(models[sharp]["Precision@k"] > models[even]["Precision@k"], "the sharp model is no better at the top")
    require(models[even]["ROC-AUC"] > models[sharp]["ROC-AUC"], "the even model is no better overall")
    situation = draw.steady.pick("situation", need.situations).format(
        k=k, rows=ROWS, items=story.items, negative=story.negative, limit=percent(FPR_LIMIT)
    )
    return Problem(
        {},
        statement=[
            f"Two models score {ROWS} {story.items}, of which {positives} are {story.positive}. AP is average "
            f"precision, k is {k}, and partial AUC is the mean TPR over FPRs up to {exact(FPR_LIMIT)}. {situation}",
            score_table({f"Model {name}": row for name, row in models.items()}),
        ],
        parts=[
            Choice(
                "metric",
                "Which metric fits this need best?",
                [
                    Option(
                        other.metric,
                        other == need,
                        other.condition,
                        "metric-by-habit" if other.metric == need.rival else None,
                    )
                    for other in NEEDS
                ],
                ordered=True,
                hints=["What is fixed here: a number of flags, a false positive rate, the prevalence, or nothing?"],
            ),
            Choice(
                "model",
                "Which model wins on that metric?",
                [
                    Option(f"Model {name}", name == winner, f"Its {need.metric} is {exact(row[need.metric])}.")
                    for name, row in models.items()
                ],
                ordered=True,
                hints=["Read only the column that fits the need."],
            ),
            Number(
                "chance",
                "What precision@k would a random order get, on average?",
                Constant(positives) / ROWS,
                [
                    Slip(
                        "ap-chance-is-half",
                        0.5,
                        "That is the chance level of ROC-AUC. For precision it depends on the rows.",
                    )
                ],
                hints=["What is the chance that a row picked blindly is a positive?"],
            ),
            Explain(
                "explain",
                "A colleague says: “The classes are imbalanced, so ROC-AUC is wrong and the PR area is right.” "
                "Answer them.",
                "Imbalance does not make ROC-AUC wrong: it measures the order, and is the same at any prevalence if "
                "each class scores as before. Imbalance does let a small FPR hide many false alarms, which precision "
                "shows. The two areas can pick different models when the curves cross, even on balanced data, because "
                "AP leans on the top of the list. Choose by how the scores will be used.",
                [
                    "A change of prevalence alone moves AP, and not ROC-AUC",
                    "With rare positives, a small FPR can still mean poor precision",
                    "They can disagree when curves cross, so the use decides",
                ],
            ),
        ],
        hides=reversal(
            f"{need.rival} would have picked model {loser}. Model {sharp} is better at the top of the list, and model "
            f"{even} for the order as a whole. Neither is better everywhere, so the choice of metric is the choice "
            "of model.",
            {
                f"Model {name}": {metric: models[name][metric] for metric in (need.metric, need.rival)}
                for name in (winner, loser)
            },
            first={need.metric: "higher", need.rival: "lower"},
        ),
        data={"situation": situation, "models": models, "positives": positives, "rows": ROWS},
    )
