"""The query that several stages read."""

from collections.abc import Sequence
from dataclasses import dataclass

from problems import metrics
from problems.common.rankers import by_rank, discount_row, other_gain_slip
from problems.kit.blocks import Block
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Expr, Slip, Symbol, define, expand, substitute
from problems.kit.figures import listed, number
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
        flat = Slip(
            "dcg-no-discount",
            sum(self.shown),
            "You added the gains without discounting them. DCG multiplies each gain by the discount for its rank.",
        )
        return define("DCG", metrics.dcg(self.shown), flat, other)

    @property
    def ideal_dcg(self) -> Symbol:
        return define("IDCG", metrics.dcg(self.ideal))

    @property
    def normalized(self) -> Symbol:
        return define("NDCG", substitute(expand(NDCG), {DCG: self.dcg, IDCG: self.ideal_dcg}))

    @property
    def own_ideal_dcg(self) -> Expr:
        """The ideal DCG that the user divided by, which their NDCG shows even where it was not asked for."""
        return self.dcg / self.normalized

    @property
    def page(self) -> list[Block]:
        return [
            "This is our results page for the query “oak desk.” The other graded products, which are not shown, have "
            f"grades {listed(self.unshown)}.",
            by_rank({"Grade": self.shown, **discount_row(PAGE)}),
        ]

    def ndcg(self, key: str, prompt: str, *slips: Slip) -> Number:
        return Number(
            key,
            prompt,
            self.normalized,
            slips,
            without=["dcg-other-gain", "dcg-no-discount"],
            hints=[
                "Divide the page's DCG by the ideal DCG, which is the DCG of the best possible ranking.",
                "For the ideal DCG, sort all the graded products from best to worst, and compute the DCG of the top "
                f"{PAGE}.",
            ],
            working=[f"The ideal ranking has grades {listed(self.ideal)}, so IDCG = {number(self.scores['IDCG'])}."],
        )

    @property
    def scores(self) -> dict[str, float]:
        return {
            "DCG": evaluate(self.dcg),
            "IDCG": evaluate(self.ideal_dcg),
            "NDCG": evaluate(self.dcg / self.ideal_dcg),
        }
