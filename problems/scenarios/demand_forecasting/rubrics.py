"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Calls the MAE good or bad without considering scale or costs.",
        "Also notes that selling out hides (censors) demand, which biases the training data.",
        "On a day when a cake sells out, how would you estimate its true demand?",
        "That day's sales are only a lower bound. Count the customers who are turned away, or extrapolate from the "
        "time when it sold out, using the hourly pattern of the other days. A model trained on sales alone learns to "
        "forecast too low.",
    ),
    "compute": Rubric(
        "Confuses a mean of ratios (MAPE) with a ratio of sums (WAPE).",
        "Also notices the small denominator, and says what happens when demand is zero.",
        "Suppose that the demand for plum cake is zero today. What is the MAPE?",
        "MAPE is undefined, because that term divides by zero. A library may substitute a tiny denominator and return "
        "a huge value. WAPE is still defined, as long as the total demand is above zero.",
    ),
    "derive": Rubric(
        "Recommends baking the mean demand, regardless of the costs.",
        "Also names pinball (quantile) loss as the way to train a model for that quantile.",
        "Which loss would make the model forecast that quantile directly?",
        "Pinball loss with that τ. Its penalty is τ for each cake of unmet demand and 1 − τ for each leftover, which "
        "equals the actual cost divided by C_under + C_over.",
    ),
    "adapt": Rubric(
        "Keeps the same amount because the demand forecast has not changed.",
        "Reasons about the marginal cost of one more cake, and proposes forecasting several quantiles.",
        "What if the café paid the full cost of a cake?",
        "A leftover would cost nothing, so τ would be 1, and you would bake for the highest possible demand. In "
        "practice, the limit would be oven capacity or how many cakes the café will buy.",
    ),
    "explain": Rubric(
        "Chooses by total absolute error, or by waste alone.",
        "Also asks what a disappointed customer costs beyond the one lost sale.",
        "Which single number would you put on the owner's weekly report?",
        "Report the cost of the forecast errors in dollars, which is lost profit plus waste, next to the same cost for "
        "the baseline. This requires counting the customers who were turned away.",
    ),
}
