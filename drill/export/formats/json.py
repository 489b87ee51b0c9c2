"""An array of problems as `show --json` prints them, each with its place in the set."""

import json
from dataclasses import replace

from drill.export.job import Job, Output
from drill.render.records import problem_record
from problems.kit.problem import Problem


def write(job: Job) -> Output:
    # The seed is text, since many readers of JSON would round a number of its size.
    origin = {"title": job.title, "seed": str(job.problems.seed)}
    records = (
        {
            **problem_record(_as_issued(problem)),
            "slot": pool.number,
            "variant": variant,
            "points": pool.points,
            "set": origin,
        }
        for pool, variant, problem in job.each_problem()
    )
    lines = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    return Output({job.request.out: f"[\n{lines}\n]\n"})


def _as_issued(problem: Problem) -> Problem:
    """JSON has the follow-ups under their answer in words, and not as parts of their own."""
    follow_ups = problem.follow_ups()
    return replace(problem, parts=tuple(part for part in problem.parts if part.key not in follow_ups))
