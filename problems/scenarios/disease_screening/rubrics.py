"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Assumes that all of the trial's results apply to the screened population.",
        "Also questions whether sensitivity measured on known patients holds for early-stage cancers.",
        "Which of the trial's metrics would you expect to carry over to screening, and why?",
        "Sensitivity and specificity are the most likely to carry over, because each is measured within one group. "
        "Even they tend to be too optimistic, which is called spectrum bias: known patients have more obvious disease, "
        "and volunteers have fewer similar conditions. Precision does not carry over, because it depends on "
        "prevalence.",
    ),
    "compute": Rubric(
        "Gives the sensitivity or the specificity as the probability of having cancer.",
        "Works with counts of people, and converts the result to biopsies per cancer found.",
        "Would you screen everyone, or only people over sixty? Why?",
        "Cancer usually becomes more common with age, and at a higher prevalence the same test needs fewer biopsies "
        "per cancer found. The trade-off is that younger patients are missed. In very old people, a slow-growing "
        "cancer may also never cause harm.",
    ),
    "derive": Rubric(
        "Cannot include prevalence in the formula.",
        "Also gives the odds form of Bayes' rule: posterior odds equal prior odds times TPR/FPR.",
        "How does the formula for precision simplify when the disease is very rare?",
        "When π is much smaller than FPR, precision is about π·TPR/FPR. It is then proportional to prevalence, and "
        "halving FPR roughly doubles it.",
    ),
    "adapt": Rubric(
        "Evaluates the scan without accounting for the blood test before it.",
        "Questions the independence assumption without being asked, and notes that more cancers will be missed.",
        "Why not simply run the same blood test twice?",
        "The errors would be strongly correlated, because whatever caused a false positive is probably still in that "
        "person's blood. Repeating the test helps only with random lab error, so precision rises much less than it "
        "would with independent tests.",
    ),
    "explain": Rubric(
        "Tells the patient that a positive result is usually correct.",
        "Writes a letter that is both calm and accurate, and notes that the two upgrades serve different goals.",
        "What should the letter say after a negative result?",
        "It should say that cancer is now less likely but not ruled out, because the test has false negatives. Anyone "
        "with symptoms should still see a doctor.",
    ),
}
