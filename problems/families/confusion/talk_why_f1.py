from problems.common.detectors import detector
from problems.follow_ups.f1_and_prevalence import f1_and_prevalence
from problems.follow_ups.harmonic_mean import f1_of, harmonic_mean, means_table
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal


@family(level=2, kinds="explain")
def talk_why_f1(draw: Draw) -> Problem:
    """Why use F1, and why a harmonic mean?"""
    story = detector(draw)
    purpose = draw.pick("purpose", ("to compare candidate models", "in its weekly report", "to tune hyperparameters"))
    prevalence, modest = draw.pick("prevalence", (0.02, 0.05, 0.1)), draw.pick("modest", (0.4, 0.45, 0.5))
    everything, useful = (prevalence, 1.0), (modest, modest)
    return Problem(
        {},
        statement=[f"{story.opening} The team uses F1 {purpose}."],
        parts=[
            Explain(
                "answer",
                "Why use F1? And why is it a harmonic mean, not an ordinary average?",
                "F1 gives me one number that is high only when precision and recall are both high. The harmonic mean "
                "stays close to the lower of the two. With an ordinary average, flagging everything would score at "
                "least 50% from its perfect recall alone. F1 also ignores true negatives, so easy negatives cannot "
                "inflate it. But it ignores what each error costs, and it changes with the threshold and the "
                "prevalence, so I also report precision and recall to see which is weak.",
                [
                    "The harmonic mean stays close to the lower of precision and recall, so both must be high.",
                    "F1 ignores true negatives, but it still depends on the prevalence.",
                    "F1 ignores the costs of the errors, and hides which of precision and recall is weak.",
                ],
                follow_ups(draw, {harmonic_mean: 0, f1_and_prevalence: 1}),
                hints=["Think about how each kind of mean would score a model that flags everything."],
            )
        ],
        hides=Reveal(
            f"An arithmetic mean can prefer a useless model. If {percent(prevalence)} of examples are positive, "
            f"flagging everything gives an arithmetic mean of {percent(sum(everything) / 2)}. That beats a useful "
            f"model whose precision and recall are both {percent(modest)}. F1 puts them in the right order, because "
            f"flagging everything has an F1 of only {percent(f1_of(everything))}.",
            [means_table({"Flag everything": everything, "Useful model": useful})],
            {
                "the arithmetic mean prefers flagging everything": sum(everything) > sum(useful),
                "F1 prefers the useful model": f1_of(useful) > f1_of(everything),
            },
        ),
    )
