"""`python -m tests.benchmarks.derivations [FILE.jsonl ...]` scores batches of derivations, and shows each miss."""

import json
import sys
import time
from pathlib import Path

from drill.grading import warm_up
from tests.drill.grading.batches import outcome_of
from tests.drill.grading.samples import DATA


def share(name, hits, outcomes):
    count = sum(map(hits, outcomes))
    print(f"{name}: {count} of {len(outcomes)} ({count / max(len(outcomes), 1):.1%})")


def main(paths):
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    samples = [json.loads(line) for line in lines if line.strip()]
    warm_up()
    start = time.process_time()
    outcomes = [outcome_of(sample) for sample in samples]
    seconds = time.process_time() - start
    for outcome in outcomes:
        if not outcome.is_as_labeled:
            print(outcome, end="\n\n")
    right = [outcome for outcome in outcomes if outcome.sample["right"]]
    wrong = [outcome for outcome in outcomes if not outcome.sample["right"]]
    share("right, with full marks and no line sent back", lambda outcome: outcome.passes, right)
    share("with a true line called wrong", lambda outcome: outcome.wrongs_a_true_line, outcomes)
    share("wrong, but passed", lambda outcome: outcome.passes, wrong)
    share("wrong, and stopped at the first false line", lambda outcome: outcome.is_stopped_in_time, wrong)
    if unlabeled := sum("first_false" not in outcome.sample for outcome in wrong):
        print(f"{unlabeled} wrong ones have no first_false, and count if they are stopped at any line")
    print(f"{1000 * seconds / sum(len(sample['lines']) for sample in samples):.0f} ms of CPU time per line")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]] or sorted(DATA.glob("derivations*.jsonl")))
