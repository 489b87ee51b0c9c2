from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {
    "bleu-is-recall": Mistake(
        "Divided BLEU's matches by the reference length",
        "BLEU uses precision: matched n-grams divided by the n-grams in the output. Dividing by the reference gives "
        "recall, as in ROUGE.",
    ),
    "bleu-no-penalty": Mistake(
        "Left out BLEU's brevity penalty",
        "If the output has c words and the reference has r > c, BLEU is multiplied by exp(1 − r/c). Otherwise a very "
        "short output could score highly on precision alone.",
    ),
    "bleu-no-root": Mistake(
        "Multiplied BLEU's precisions without taking the root",
        "BLEU uses the geometric mean of the n-gram precisions. For BLEU-2, that is the square root of their product.",
    ),
    "bleu-not-clipped": Mistake(
        "Counted repeated words without clipping",
        "In BLEU, an n-gram can match only as many times as it appears in the reference, so repeating a word earns "
        "nothing extra.",
    ),
    "rouge-is-f1": Mistake(
        "Gave ROUGE F1 instead of ROUGE recall",
        "ROUGE can be reported as recall, precision or F1, and many tools default to F1. ROUGE recall divides the "
        "matched n-grams by the n-grams in the reference.",
    ),
    "rouge-is-precision": Mistake(
        "Gave ROUGE precision instead of ROUGE recall",
        "ROUGE recall divides the matched n-grams by the n-grams in the reference. Precision divides them by the "
        "n-grams in the output.",
    ),
    "agreement-passes-only": Mistake(
        "Counted only shared passes as agreement",
        "Two raters agree when both mark an item as pass, and also when both mark it as fail. Observed agreement "
        "counts both cases.",
    ),
    "chance-passes-only": Mistake(
        "Counted only shared passes in chance agreement",
        "With pass rates a and b, chance agreement is a·b + (1 − a)(1 − b), because independent raters can both mark "
        "an item as pass or both mark it as fail.",
    ),
    "kappa-is-agreement": Mistake(
        "Gave observed agreement as Cohen's kappa",
        "Kappa corrects for chance: κ = (p_o − p_e)/(1 − p_e), where p_o is observed agreement and p_e is chance "
        "agreement.",
    ),
    "kappa-not-scaled": Mistake(
        "Left out the denominator of Cohen's kappa",
        "Subtract chance agreement from observed agreement, then divide by 1 minus chance agreement, so that perfect "
        "agreement gives 1.",
    ),
    "pass-at-k-all-fail": Mistake(
        "Gave the probability that all k samples fail",
        "pass@k is the probability that at least one of k samples is correct, which is 1 minus the probability that "
        "all k fail.",
    ),
    "pass-at-k-is-pass-at-1": Mistake(
        "Computed pass@1 instead of pass@k",
        "With c correct samples out of n, c/n estimates pass@1. The unbiased estimate of pass@k is 1 − C(n − c, "
        "k)/C(n, k).",
    ),
    "pass-at-k-plug-in": Mistake(
        "Estimated pass@k as 1 − (1 − c/n)^k",
        "With c correct samples out of n, 1 − (1 − c/n)^k underestimates pass@k on average. The unbiased estimate "
        "chooses k samples without replacement: 1 − C(n − c, k)/C(n, k).",
    ),
    "pass-at-k-pooled": Mistake(
        "Pooled samples across tasks for pass@k",
        "A correct sample solves only its own task. Estimate pass@k for each task, then average over the tasks.",
    ),
    "pass-at-k-wrong-k": Mistake(
        "Compared models at a k that does not match the product",
        "Use pass@1 if the user gets a single sample. Use pass@k only if the product generates k samples and can "
        "reliably select a correct one.",
    ),
    "nll-in-nats": Mistake(
        "Gave the negative log-likelihood in nats, not bits",
        "Natural logs give nats, and base-2 logs give bits. Divide nats by ln 2 to get bits.",
    ),
    "nll-is-mean": Mistake(
        "Gave the mean negative log-likelihood, not the total",
        "The negative log-likelihood of a sequence is the sum of −log p over its tokens. The mean per token is the "
        "cross-entropy.",
    ),
    "perplexity-across-tokenizers": Mistake(
        "Compared per-token perplexity across tokenizers",
        "Smaller tokens are easier to predict, but there are more of them. Compare models on the same text in a shared "
        "unit, such as total bits or bits per character.",
    ),
    "perplexity-is-cross-entropy": Mistake(
        "Gave the cross-entropy instead of the perplexity",
        "Perplexity is the exponential of the cross-entropy: 2^H if H is in bits per token, or e^H if H is in nats.",
    ),
    "perplexity-mixed-bases": Mistake(
        "Mixed log bases when computing perplexity",
        "Exponentiate with the base of the logarithm: 2 for a cross-entropy in bits, and e for one in nats.",
    ),
    "perplexity-plain-mean": Mistake(
        "Used the arithmetic mean of 1/p for perplexity",
        "Perplexity is the geometric mean of 1/p over the tokens, which equals 2 raised to the mean number of bits per "
        "token.",
    ),
    "perplexity-scaled": Mistake(
        "Scaled perplexity linearly from tokens to words",
        "The number of units belongs in the exponent. Perplexity per word is 2^(total bits/number of words).",
    ),
    "overlap-is-meaning": Mistake(
        "Assumed that BLEU or ROUGE compares meanings",
        "BLEU and ROUGE count shared words and n-grams. A false statement in the reference's words can score higher "
        "than a correct paraphrase.",
    ),
    "overlap-is-exact-match": Mistake(
        "Confused ROUGE with exact match",
        "Exact match gives all or nothing. ROUGE gives partial credit for the words or n-grams that the output "
        "shares with the reference.",
    ),
    "perplexity-higher-is-better": Mistake(
        "Took a higher perplexity to be better",
        "Lower is better. On the same text and in the same unit, a lower perplexity means that the model gave the "
        "text a higher probability.",
    ),
    "rag-ignores-generation": Mistake(
        "Blamed every RAG error on retrieval",
        "A generator can have the right passage and still answer wrongly. Measure its accuracy on the questions "
        "whose passage was retrieved.",
    ),
    "faithful-means-correct": Mistake(
        "Confused faithfulness with correctness",
        "Faithfulness asks whether the sources support a claim, and correctness asks whether it is true. A claim can "
        "be either one without the other.",
    ),
    "faithfulness-says-nothing": Mistake(
        "Treated faithfulness as unrelated to correctness",
        "A faithful answer from the relevant passage is as accurate as that passage. Check the sources as well as "
        "the faithfulness.",
    ),
    "hallucinations-ignore-refusals": Mistake(
        "Compared hallucination counts without refusals",
        "Answering fewer questions lowers the count of hallucinations. Report the rate per answer given, along with "
        "the refusal rate.",
    ),
    "refusal-is-hallucination": Mistake(
        "Counted a refusal as a hallucination",
        "A hallucination is a false or unsupported claim. Declining to answer is a different outcome, so track it "
        "separately.",
    ),
}
