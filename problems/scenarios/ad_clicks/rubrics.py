"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Assumes that a high AUC means good bids.",
        "Also notes that the logs contain only the auctions that we won.",
        "We observe clicks only in the auctions that we win. Why does that matter?",
        "It causes selection bias. The logs favor impressions that the model scores highly, including those that it "
        "overestimates, so our metrics say little about the other impressions. To measure those, bid high on a small "
        "random sample.",
    ),
    "compute": Rubric(
        "Cannot compute expected clicks from the predicted probabilities.",
        "Also checks each audience without being asked, and asks whether its gap could be sampling noise.",
        "Which audience's calibration error costs the most money?",
        "Multiply each audience's gap between predicted and actual clicks by the value of a click. That gives the "
        "total error in its bids. The actual loss also depends on competitors' bids, because an error costs money when "
        "it makes us win an unprofitable auction or lose a profitable one.",
    ),
    "derive": Rubric(
        "Cannot write the expected value over the two outcomes.",
        "Also checks that the solution is a minimum, and says why absolute error is not a proper scoring rule.",
        "Suppose that you use absolute error, |y − q|, instead. Which prediction is best then?",
        "The expected error is p·(1 − q) + (1 − p)·q, which is linear in q. Whenever p is below ½, it is lowest at q = "
        "0. Absolute error therefore rewards predicting that nobody clicks, and is not a proper scoring rule.",
    ),
    "adapt": Rubric(
        "Believes that matching the total number of clicks makes the model calibrated.",
        "Proposes post-hoc calibration, such as Platt scaling or isotonic regression, and validates it on new data.",
        "What would you use instead of a single factor, and on which data would you fit it?",
        "Use post-hoc calibration: one rate per audience here, or Platt scaling or isotonic regression for continuous "
        "scores. Fit it on recent data that the model was not trained on, and validate it on later data.",
    ),
    "explain": Rubric(
        "Values the offer with the model's prediction instead of the actual click rate.",
        "Also asks whether one day's data is enough, and suggests a small trial purchase.",
        "How many impressions would you buy as a trial?",
        "Buy enough to distinguish the click rate from the break-even rate, which is the price of an impression "
        "divided by the value of a click. For a click rate r and a difference d, about 4·r·(1 − r)/d² impressions make "
        "the difference two standard errors. Buy twice that many for about 80% statistical power.",
    ),
}
