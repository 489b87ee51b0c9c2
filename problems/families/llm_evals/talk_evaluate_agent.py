from problems.follow_ups.agent_cost_and_speed import agent_cost_and_speed
from problems.follow_ups.agent_reliability import agent_reliability
from problems.kit.conversations import follow_ups
from problems.kit.draws import Draw
from problems.kit.family import family
from problems.kit.figures import percent
from problems.kit.parts import Explain
from problems.kit.problem import Problem
from problems.kit.reveals import blind_spot

JOBS = (
    "issues refunds for an online store",
    "rebooks canceled flights",
    "fixes bugs in a code repository",
    "files expense reports",
    "schedules patients' appointments",
    "sets up accounts for new employees",
    "updates customers' subscriptions",
    "reconciles invoices with payments",
    "orders stock for a warehouse",
    "builds reports from a sales database",
)


@family(level=2, kinds="explain")
def talk_evaluate_agent(draw: Draw) -> Problem:
    """How is evaluating an agent different?"""
    job, step_rate = draw.shared.pick("job", JOBS), draw.pick("success per step", (0.9, 0.95))
    scores = {f"{steps} steps": {"success per step": step_rate, "task success": step_rate**steps} for steps in (2, 20)}
    return Problem(
        {},
        statement=[f"Your team is building an agent that {job}. It calls tools over several steps."],
        parts=[
            Explain(
                "answer",
                "How is evaluating an agent different from evaluating a single response?",
                "An agent takes many steps and changes things, so errors compound and several paths can be valid. I "
                "run it in a sandbox and grade the final state, then inspect the steps for unsafe or wasteful "
                "actions. Runs vary, so I repeat each task. Pass@k, at least one success in k tries, fits when we "
                "can verify and retry. Pass^k, success on all k tries, fits when users need it to work every time. I "
                "also track cost and latency per task.",
                [
                    "Repeat each task: pass@k measures at least one success, and pass^k measures consistency.",
                    "Errors compound over steps, so measure success on the whole task.",
                    "Grade the final state in a sandbox, and check the steps for unsafe actions.",
                    "Track cost and latency along with success.",
                ],
                follow_ups(draw, {agent_reliability: 0, agent_cost_and_speed: 3}),
                hints=["Think about what changes with many steps, real actions and repeated runs."],
            )
        ],
        hides=blind_spot(
            "A high success rate per step can hide a low success rate per task. If each step works "
            f"{percent(step_rate)} of the time, independently, and the agent cannot recover from an error, it "
            f"finishes only {percent(step_rate**20, 2)} of 20-step tasks.",
            scores,
            same="success per step",
            moves="task success",
        ),
    )
