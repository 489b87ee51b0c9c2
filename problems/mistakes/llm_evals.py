from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "criteria-averaged": Mistake(
        "Averaged a rubric's pass rates",
        "An acceptable answer passes every criterion. That share is at most the lowest pass rate, and it is lower "
        "still when different answers fail different criteria.",
    ),
    "criteria-give-no-bound": Mistake(
        "Assumed that separate pass rates give no bound",
        "The share of answers that fail any criterion is at most the sum of the criteria's failure rates, however "
        "the failures overlap.",
    ),
    "judge-agreement-is-recall": Mistake(
        "Read a judge's recall from its overall agreement",
        "When most answers are good, overall agreement says little about the bad ones. Measure the judge on good and "
        "bad answers separately.",
    ),
    "swapping-removes-all-bias": Mistake(
        "Assumed that swapping the order removes every bias",
        "Judging both orders cancels position bias. A preference for longer answers, or for the judge's own model, "
        "applies in both orders.",
    ),
    "judge-ignores-order": Mistake(
        "Assumed that swapping the order of answers cannot help",
        "An LLM judge can favor the first or the second answer. Judge each pair in both orders and average the "
        "results.",
    ),
    "net-gain-hides-regressions": Mistake(
        "Took a higher pass rate to mean that nothing broke",
        "The net gain is cases fixed minus cases broken. Compare the two versions case by case to find regressions.",
    ),
    "old-failure-is-regression": Mistake(
        "Counted an existing failure as a regression",
        "A regression is a case that passed before the change and fails after it. A case that fails in both versions "
        "is an existing failure.",
    ),
    "benchmark-lead-ignores-leak": Mistake(
        "Trusted a benchmark lead despite contamination",
        "A lead can come entirely from questions that leaked into the training data. Compare models on questions "
        "that neither has seen.",
    ),
    "leaked-share-subtracted": Mistake(
        "Subtracted the leaked share from a benchmark score",
        "The clean score is the number of correct answers to clean questions, divided by the number of clean "
        "questions.",
    ),
    "retries-fix-stable-failures": Mistake(
        "Assumed that retries help on every task",
        "Retries raise pass@k only on tasks that an agent sometimes solves. A task that it never solves stays failed "
        "for any k.",
    ),
    "mean-success-is-reliability": Mistake(
        "Judged an agent's reliability by its average success",
        "Agents with the same pass@1 can differ in pass@k and pass^k. It depends on whether they fail on the same "
        "tasks each time or at random.",
    ),
    "zero-failures-zero-risk": Mistake(
        "Read zero observed failures as zero risk",
        "After n independent trials without a failure, the 95% upper bound on the failure rate is about 3/n.",
    ),
    "zero-failures-no-bound": Mistake(
        "Assumed that zero failures tells you nothing",
        "Independent trials without a failure rule out high failure rates for that kind of input. The 95% upper "
        "bound is about 3/n for n trials.",
    ),
    "success-rate-alone-decides": Mistake(
        "Chose a system by its success rate alone",
        "A higher success rate saves money only if the failures that it prevents cost more than its extra price.",
    ),
    "price-ignores-failures": Mistake(
        "Compared prices without the cost of failures",
        "The total cost per task is the price plus the failure rate times the cost of a failure.",
    ),
    "large-test-set-settles-lead": Mistake(
        "Took any lead on a large test set as significant",
        "Significance depends on the cases where two models differ. If they disagree on many cases, a small lead can "
        "be noise even on a large test set.",
    ),
    "small-lead-is-noise": Mistake(
        "Dismissed a small lead without testing it",
        "On shared cases, compare the wins with the losses. A small lead is significant if the disagreements go "
        "almost entirely one way.",
    ),
    "win-rate-sets-significance": Mistake(
        "Judged significance by the win rate alone",
        "The p-value depends on both the win rate and the number of independent cases. More cases make the same win "
        "rate stronger evidence.",
    ),
}
