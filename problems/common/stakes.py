"""Stories in which a model's errors have a price, and the choice of what to do with one scored row."""

from collections.abc import Sequence
from dataclasses import dataclass

from problems.kit.blocks import Block
from problems.kit.draws import Draw, require
from problems.kit.expressions import UNIT, Operand, Relation, Slip, Symbol, Values, inputs
from problems.kit.figures import capitalized, money
from problems.kit.parts import Choice, Option
from problems.metrics.formulas import C_FN, C_FP

P = Symbol("p", domain=UNIT)
FEE, LOSS = inputs("R L")
CATCH, DELAY = Symbol("k", domain=UNIT), Symbol("D")
# A score from a model trained on k times the real odds, in terms of the real probability, and the reverse.
S, K = Symbol("s", domain=UNIT), Symbol("k", domain=(1, 1000))
REBALANCED, CORRECTED = K * P / (K * P + 1 - P), S / (S + K * (1 - S))


@dataclass(frozen=True)
class Stakes:
    """A flagged row meets `act`, and any other `leave`. The ranges are plausible dollar costs of each error."""

    item: str
    positive: str
    negative: str
    act: str
    acting: str
    leave: str
    leaving: str
    alarm_costs: Sequence[int]
    miss_costs: Sequence[int]

    @property
    def items(self) -> str:
        return f"{self.item}s"

    @property
    def opening(self) -> str:
        return f"A calibrated model gives each {self.item} a probability p of being {self.positive}."

    def costs(self, draw: Draw) -> dict[Symbol, float]:
        given = draw({C_FP: self.alarm_costs, C_FN: self.miss_costs})
        require(given[C_FP] != given[C_FN], "the costs are equal")
        return given

    def prices(self, given: Values) -> str:
        return (
            f"{capitalized(self.acting)} a {self.negative} {self.item} costs C_fp = {money(given[C_FP])}, and "
            f"{self.leaving} a {self.positive} one costs C_fn = {money(given[C_FN])}. Right calls are free."
        )


DEAR_MISSES = (
    Stakes(
        "payment",
        "fraudulent",
        "genuine",
        "block",
        "blocking",
        "approve",
        "approving",
        (4, 5, 6, 8, 10, 12),
        range(40, 240, 20),
    ),
    Stakes(
        "circuit board",
        "faulty",
        "sound",
        "scrap",
        "scrapping",
        "ship",
        "shipping",
        range(10, 35, 5),
        range(60, 300, 20),
    ),
    Stakes(
        "pump",
        "worn",
        "healthy",
        "service",
        "servicing",
        "skip",
        "skipping",
        range(200, 700, 100),
        range(1500, 6000, 500),
    ),
    Stakes(
        "listing",
        "counterfeit",
        "genuine",
        "remove",
        "removing",
        "publish",
        "publishing",
        range(5, 30, 5),
        range(50, 160, 10),
    ),
    Stakes(
        "loan", "bad", "good", "decline", "declining", "grant", "granting", range(300, 900, 100), range(2000, 7000, 500)
    ),
)
DEAR_ALARMS = (
    Stakes("message", "junk", "genuine", "discard", "discarding", "deliver", "delivering", range(6, 20), (1, 2, 3)),
    Stakes(
        "seller",
        "dishonest",
        "trustworthy",
        "suspend",
        "suspending",
        "keep",
        "keeping",
        range(300, 900, 50),
        range(50, 200, 25),
    ),
    Stakes(
        "fruit crate",
        "bruised",
        "good",
        "reject",
        "rejecting",
        "ship",
        "shipping",
        range(30, 65, 5),
        (5, 8, 10, 12, 15),
    ),
)


def stakes(draw: Draw, stories: Sequence[Stakes] = DEAR_MISSES + DEAR_ALARMS) -> Stakes:
    return draw.steady.pick("stakes", stories)


def act_or_leave(story: Stakes, prompt: str, *, acts: bool, working: Sequence[Block], hint: str) -> Choice:
    return Choice(
        "decision",
        prompt,
        [
            Option(f"{capitalized(story.act)} it", acts, "That pays only above the break-even probability."),
            Option(f"{capitalized(story.leave)} it", not acts, "That pays only below the break-even probability."),
        ],
        ordered=True,
        hints=[hint],
        working=working,
    )


@dataclass(frozen=True)
class Queue:
    """Reads as: "{reviewer} checks {items} that may be {positive}". Fees and losses are plausible, in dollars."""

    item: str
    positive: str
    reviewer: str
    fees: Sequence[int]
    losses: Sequence[int]

    @property
    def items(self) -> str:
        return f"{self.item}s"

    @property
    def opening(self) -> str:
        return f"A calibrated model gives each {self.item} a probability p of being {self.positive}."


QUEUES = (
    Queue("payment", "fraudulent", "an analyst", range(6, 22, 2), range(50, 220, 10)),
    Queue("claim", "false", "an investigator", range(100, 350, 50), range(800, 3000, 200)),
    Queue("refund request", "dishonest", "an agent", range(5, 16), range(40, 130, 10)),
    Queue("shipment", "mislabelled", "an inspector", range(20, 70, 10), range(150, 650, 50)),
    Queue("supplier bill", "padded", "an auditor", range(30, 90, 10), range(200, 900, 50)),
)


def queue(draw: Draw) -> Queue:
    return draw.steady.pick("queue", QUEUES)


def fee_on_alarms_only(answer: Operand | Relation) -> Slip:
    return Slip("fee-on-alarms-only", answer, "That charges the fee only for false alarms. Every review pays it.")
