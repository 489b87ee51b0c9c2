"""An array of problems as `show --json` prints them, each with its place in the set."""

import json

from drill.export.follow_ups import without_follow_ups
from drill.export.job import Job, Output
from drill.render.records import problem_record


def write(job: Job) -> Output:
    # The seed is text, since many readers of JSON would round a number of its size.
    origin = {"title": job.title, "seed": str(job.problems.seed)}
    records = (
        {
            **problem_record(without_follow_ups(problem)),
            "slot": pool.number,
            "variant": variant,
            "points": pool.points,
            "set": origin,
        }
        for pool, variant, problem in job.each_problem()
    )
    lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    return Output({job.request.out: f"[\n{lines}\n]\n"})
