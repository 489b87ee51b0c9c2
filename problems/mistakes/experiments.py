from problems.mistakes.mistake import Mistake

MISTAKES = {
    "randomization-unit-misjudged": Mistake(
        "Chose the wrong unit of randomization",
        "Randomize a unit that contains the whole effect: users if it carries over between requests, and markets if "
        "users affect each other. A larger unit than that only costs precision.",
    ),
    "not-significant-means-no-effect": Mistake(
        "Read a result that is not significant as no effect",
        "A p-value above 0.05 does not show that the effect is zero. Check which effect sizes the confidence "
        "interval still includes.",
    ),
    "not-significant-says-nothing": Mistake(
        "Dismissed a test because it was not significant",
        "A result that is not significant still rules out the effects outside its confidence interval. A narrow "
        "interval can show that no useful lift exists.",
    ),
    "guardrail-tested-against-zero": Mistake(
        "Passed a guardrail because its drop was not significant",
        "A noisy test can miss real harm. A guardrail passes only if its confidence interval rules out harm beyond a "
        "margin that was set in advance.",
    ),
    "guardrail-must-improve": Mistake(
        "Required a guardrail metric to improve",
        "The primary metric has to improve. A guardrail only has to stay within its agreed limit.",
    ),
    "peeking-is-harmless": Mistake(
        "Ignored the repeated looks at a test",
        "Each look is another chance of a false positive. Run to the planned end, or use a sequential test whose "
        "thresholds allow for the looks.",
    ),
    "early-stop-never-valid": Mistake(
        "Assumed that a test can never stop early",
        "A sequential test that is planned in advance can stop early. Its stricter thresholds keep the overall false "
        "positive rate at the chosen level.",
    ),
    "comparisons-not-counted": Mistake(
        "Did not correct for multiple comparisons",
        "Each segment or metric is another chance of a false positive. With m tests, the Bonferroni correction "
        "compares each p-value with α/m.",
    ),
    "lone-segment-is-always-chance": Mistake(
        "Dismissed a segment without checking its p-value",
        "A segment whose p-value passes a threshold corrected for all the comparisons is significant, even if no "
        "other segment is.",
    ),
    "split-judged-by-eye": Mistake(
        "Judged a test's split without its sample size",
        "A 49/51 split is normal for 400 users and almost impossible for a million. Test the counts against the "
        "planned split.",
    ),
    "groups-must-be-equal": Mistake(
        "Expected a test's groups to be exactly equal",
        "Group sizes vary by chance, and a planned unequal split is valid. A sample ratio mismatch is a gap from the "
        "plan that chance cannot explain.",
    ),
    "lost-users-are-harmless": Mistake(
        "Assumed that lost users cannot bias a lift",
        "If the users who go missing from one group differ in their outcomes from those who remain, the test shows a "
        "false gain or loss.",
    ),
    "rollout-method-misjudged": Mistake(
        "Chose a rollout method that does not fit the goal",
        "Shadow mode checks serving with no user exposed, a canary limits the damage of a failure, interleaving "
        "finds the preferred ranker, and an A/B test measures the effect of a launch.",
    ),
}
