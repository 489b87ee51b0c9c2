from problems.common.detectors import detector
from problems.families.confusion._counts import THOUSANDTH, cells
from problems.kit.blocks import table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol
from problems.kit.family import family
from problems.kit.figures import capitalized, exact, number, percent
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import measured, reversal
from problems.metrics.formulas import ACCURACY, FN, FP, PREVALENCE, RECALL

ROWS = 1000
HARM_OF_A_MISS = Symbol("k")
HARM = HARM_OF_A_MISS * FN + FP


@family(level=1, kinds="number choice")
def accuracy_paradox(draw: Draw) -> Problem:
    """Can doing nothing beat a real model?"""
    story = detector(draw)
    positives = draw.pick("positives", (20, 30, 40, 50))
    caught = positives * draw.pick("tenths caught", (6, 7, 8, 9)) // 10
    alarms = draw.pick("false alarms", range(40, 160, 10))
    ratio = draw.pick("harm of a miss", (2, 3, 4, 5, 10, 20))
    require(alarms >= 1.5 * caught, "the model is nearly as accurate as doing nothing")
    model_wins = draw.steady.flip("the model wins")
    saved = ratio * caught
    require(saved > 1.2 * alarms if model_wins else alarms > 1.2 * saved, "the wrong one is cheaper")

    model = {**cells(tp=caught, fp=alarms, fn=positives - caught, tn=ROWS - positives - alarms), HARM_OF_A_MISS: ratio}
    idle = {**cells(tp=0, fp=0, fn=positives, tn=ROWS - positives), HARM_OF_A_MISS: ratio}
    cases = {"Flag nothing": idle, "The model": model}
    balance = f"Its catches are worth {ratio} × {caught} = {saved} false alarms, and it raises {alarms}."
    return Problem(
        model,
        statement=[
            f"Of {exact(ROWS)} {story.items}, {positives} are {story.positive}. {capitalized(story.model)} catches "
            f"{caught} of them, and wrongly flags {alarms} {story.negative} ones.",
            "A colleague bets that they can beat it with one line of code: flag nothing, ever.",
        ],
        parts=[
            Number(
                "idle-accuracy",
                f"What is your colleague's accuracy: the share of all {story.items} that their rule gets right?",
                ACCURACY,
                [
                    Slip("accuracy-is-error-rate", PREVALENCE, "That is the share that it gets wrong."),
                    Slip(
                        "accuracy-is-recall", RECALL, "It catches nothing, but leaving a negative alone is right too."
                    ),
                ],
                given=idle,
                tolerance=THOUSANDTH,
                hints=[f"It is right about every {story.negative} {story.item}. How many are there?"],
                working=[f"It misses all {positives} {story.positive} {story.items} and is right about the rest."],
            ),
            Number(
                "model-accuracy",
                "And the model's accuracy?",
                ACCURACY,
                [
                    Slip("accuracy-is-recall", RECALL, "That is recall. Accuracy counts right calls on both classes."),
                    Slip("accuracy-without-misses", 1 - FP / ROWS, "That counts the false alarms, but not the misses."),
                    Slip("accuracy-without-alarms", 1 - FN / ROWS, "That counts the misses, but not the false alarms."),
                    Slip("accuracy-is-error-rate", (FP + FN) / ROWS, "That is the share that it gets wrong."),
                ],
                tolerance=THOUSANDTH,
                hints=["It makes two kinds of mistake: misses and false alarms. Every other call is right."],
                working=[f"Its mistakes are the {alarms} false alarms and the {positives - caught} that it misses."],
            ),
            Choice(
                "ship",
                f"Suppose that one miss does as much harm as {ratio} false alarms. Which does less harm?",
                [
                    Option("The model: its catches outweigh its false alarms", model_wins, balance, "recall-decides"),
                    Option(
                        "Flagging nothing: the alarms outweigh the catches", not model_wins, balance, "accuracy-decides"
                    ),
                ],
                hints=[f"Charge {ratio} for each miss and 1 for each false alarm, and add up both bills."],
                working=[
                    table(
                        ["", "Misses", "False alarms", "Harm"],
                        *([name, counts[FN], counts[FP], evaluate(HARM, counts)] for name, counts in cases.items()),
                    )
                ],
            ),
        ],
        hides=reversal(
            f"Your colleague wins the bet on accuracy, {percent(evaluate(ACCURACY, idle))} to "
            f"{percent(evaluate(ACCURACY, model))}, without catching a single {story.positive} {story.item}. Accuracy "
            "charges a miss and a false alarm alike, and a rare class gives few chances to miss. The model is the "
            f"better choice once a miss costs more than {number(alarms / caught, 3)} false alarms.",
            {name: measured([ACCURACY, RECALL], counts) for name, counts in cases.items()},
            first={"accuracy": "higher", "recall": "lower"},
        ),
    )
