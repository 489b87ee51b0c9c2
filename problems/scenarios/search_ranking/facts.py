"""The query that several stages read."""

from collections.abc import Sequence
from dataclasses import dataclass

from problems import metrics
from problems.common.rankers import by_rank, dcg_working, discount_row, other_gain_slip
from problems.kit.blocks import Block
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Slip, Symbol, define, expand, substitute
from problems.kit.figures import listed
from problems.kit.parts import Number
from problems.metrics.formulas import DCG, IDCG, NDCG

PAGE = 4


@dataclass(frozen=True)
class Query:
    """The grades of the products shown, in order, and of the judged ones that were not."""

    shown: Sequence[int]
    unshown: Sequence[int]

    @property
    def ideal(self) -> list[int]:
        return sorted([*self.shown, *self.unshown], reverse=True)[:PAGE]

    @property
    def dcg(self) -> Symbol:
        other = other_gain_slip("linear", metrics.dcg(self.shown, gain="exponential"))
        flat = Slip("dcg-no-discount", sum(self.shown), "That adds the gains without their discounts.")
        return define("DCG", metrics.dcg(self.shown), flat, other)

    @property
    def ideal_dcg(self) -> Symbol:
        return define("IDCG", metrics.dcg(self.ideal))

    @property
    def page(self) -> list[Block]:
        return [
            f'This is our page for "oak desk". The other judged products have grades {listed(self.unshown)}.',
            by_rank({"Grade": self.shown, **discount_row(PAGE)}),
        ]

    def ndcg(self, key: str, prompt: str, *slips: Slip) -> Number:
        return Number(
            key,
            prompt,
            define("NDCG", substitute(expand(NDCG), {DCG: self.dcg, IDCG: self.ideal_dcg})),
            slips,
            without=["dcg-other-gain", "dcg-no-discount"],
            hints=[
                "Divide by the DCG of the best page that the judged products allow.",
                "Sort all the judged grades, and score the top of that list.",
            ],
            working=["The best page is this.", *dcg_working(self.ideal)],
        )

    @property
    def scores(self) -> dict[str, float]:
        return {
            "DCG": evaluate(self.dcg),
            "IDCG": evaluate(self.ideal_dcg),
            "NDCG": evaluate(self.dcg / self.ideal_dcg),
        }
