from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from problems.kit.blocks import Plot, series, table
from problems.kit.draws import Draw, require
from problems.kit.evaluation import evaluate
from problems.kit.expressions import Constant, Expr, Slip, define, total
from problems.kit.family import family
from problems.kit.figures import listed, money
from problems.kit.parts import Choice, Number, Option
from problems.kit.problem import Problem
from problems.kit.reveals import Reveal

BIDDERS = ("a shoe store", "a travel site", "a game studio", "an insurer", "a meal-kit company", "a language app")
AUCTIONS = "1234"
# Each distortion keeps the order of the true rates, which are given in clicks per thousand.
LEAKS: Mapping[str, tuple[Sequence[Callable[[float], float]], tuple[bool, bool]]] = {
    "Overbidding only: winning an unprofitable auction": (
        (lambda rate: 1.5 * rate, lambda rate: 2 * rate),
        (True, False),
    ),
    "Underbidding only: losing a profitable auction": ((lambda rate: rate / 2, lambda rate: rate - 8), (False, True)),
    "Both overbidding and underbidding, in different auctions": (
        (lambda rate: 15 + rate / 2, lambda rate: 2 * rate - 18),
        (True, True),
    ),
}


@dataclass(frozen=True)
class Lot:
    """The thousand impressions in one auction, in dollars."""

    worth: float
    price: float


def _profit(lots: Sequence[Lot], bids: Sequence[float]) -> Expr:
    won = [Constant(lot.worth) - lot.price for lot, bid in zip(lots, bids, strict=True) if bid > lot.price]
    return total(*won) if won else Constant(0)


def _leak_options(leak: str, overpaid: Sequence[str], missed: Sequence[str]) -> list[Option]:
    """A wrong option is told about the first of the two errors that it misjudges."""
    findings = [
        f"Overbidding changes a result: the advertiser wins {_named(overpaid)} and pays more than the true value."
        if overpaid
        else "Overbidding changes no result, because every auction that the advertiser wins is profitable.",
        f"Underbidding changes a result: the advertiser loses {_named(missed)}, which would have been profitable."
        if missed
        else "Underbidding changes no result, because the advertiser wins every profitable auction.",
    ]
    options = []
    for text, (_, claims) in LEAKS.items():
        compared = zip(findings, claims, LEAKS[leak][1], strict=True)
        misjudged = [finding for finding, claimed, actual in compared if claimed != actual]
        options.append(Option(text, text == leak, misjudged[0] if misjudged else " ".join(findings)))
    return options


def _named(auctions: Sequence[str]) -> str:
    return f"{'auction' if len(auctions) == 1 else 'auctions'} {listed(auctions)}"


@family(level=3, kinds="number choice")
def bid_miscalibration(draw: Draw) -> Problem:
    """The cost of a miscalibrated click model in ad auctions"""
    bidder, leak = draw.steady.pick("bidder", BIDDERS), draw.steady.pick("leak", list(LEAKS))
    distortions, errors = LEAKS[leak]
    value, clicks = draw.pick("value", (1, 2, 3, 5)), sorted(draw.sample("clicks", (10, 16, 20, 30, 40, 50, 60), 4))
    predicted = [*map(draw.pick("distortion", distortions), clicks)]
    margins = draw.shuffled("margins", [*draw.picks("gains", (3, 5, 7, 9), 2), *draw.picks("losses", (-3, -5, -7), 2)])
    lots = [Lot(value * rate, value * (rate - margin)) for rate, margin in zip(clicks, margins, strict=True)]
    worths, bids = [lot.worth for lot in lots], [value * rate for rate in predicted]
    require(all(bid != lot.price for lot, bid in zip(lots, bids, strict=True)), "a bid ties")
    overpaid = [name for name, lot, bid in zip(AUCTIONS, lots, bids, strict=True) if lot.worth < lot.price < bid]
    missed = [name for name, lot, bid in zip(AUCTIONS, lots, bids, strict=True) if bid < lot.price < lot.worth]
    require((bool(overpaid), bool(missed)) == errors, "the money leaks another way")
    earned, best = define("profit", _profit(lots, bids)), define("best profit", _profit(lots, worths))
    require(evaluate(earned) != 0, "the profit is nothing")

    won = [name for name, lot, bid in zip(AUCTIONS, lots, bids, strict=True) if bid > lot.price]
    own_bids = sum(lot.worth - bid for lot, bid in zip(lots, bids, strict=True) if bid > lot.price)
    believed = sum(bid - lot.price for lot, bid in zip(lots, bids, strict=True) if bid > lot.price)
    factors = np.linspace(0.25, 2.5, 46)
    curve = [evaluate(_profit(lots, [factor * worth for worth in worths])) for factor in factors]
    return Problem(
        {},
        statement=[
            f"An advertiser ({bidder}) earns {money(value)} per click and bids in four auctions, each for 1,000 ad "
            "impressions. Each bid equals the expected revenue, computed from a model's predicted click-through rate "
            "(pCTR). If the advertiser's bid is higher than the top competing bid, it wins the impressions and pays "
            "that competing bid.",
            table(
                ["Auction", *AUCTIONS],
                ["True CTR", *(rate / 1000 for rate in clicks)],
                ["pCTR", *(rate / 1000 for rate in predicted)],
                ["Top competing bid", *(money(lot.price) for lot in lots)],
            ),
        ],
        parts=[
            Number(
                "profit",
                "What is the advertiser's expected profit over the four auctions, if clicks arrive at the true "
                "click-through rates (CTRs)?",
                earned,
                [
                    Slip(
                        "profit-from-pctr",
                        believed,
                        "You computed revenue from the predicted CTR. The prediction sets the bid, but clicks arrive "
                        "at the true CTR.",
                    ),
                    Slip(
                        "pays-own-bid",
                        own_bids,
                        "You used the advertiser's own bid as the price. In a second-price auction, the winner pays "
                        "the top competing bid.",
                    ),
                ],
                unit="dollars",
                hints=[
                    "Use pCTR to compute each bid and find the auctions that the advertiser wins. Then use the true "
                    "CTR to compute their revenue."
                ],
                working=[
                    f"Each bid is 1,000 × pCTR × {money(value)}. An auction's true value is its expected revenue, "
                    f"1,000 × true CTR × {money(value)}. The advertiser wins {_named(won)}. The profit on an auction "
                    "that it wins is the true value minus the top competing bid.",
                    table(["Auction", *AUCTIONS], ["Bid", *map(money, bids)], ["True value", *map(money, worths)]),
                ],
            ),
            Number(
                "lost",
                "How much more profit would the advertiser expect if every pCTR equaled the true CTR?",
                best - earned,
                [
                    Slip(
                        "loss-is-best-profit",
                        best,
                        "You gave the total profit with correct predictions. Subtract the profit with the current "
                        "predictions.",
                    )
                ],
                unit="dollars",
                hints=[
                    "With correct predictions, the advertiser wins exactly the auctions in which its revenue at the "
                    "true CTR is above the top competing bid."
                ],
                working=[
                    "With correct predictions, each bid equals the true value. The advertiser then wins exactly the "
                    "profitable auctions, which gives the best possible profit."
                ],
            ),
            Choice(
                "leak",
                "Compare these bids with bids based on the true CTRs. Which bidding errors change the result of an "
                "auction?",
                _leak_options(leak, overpaid, missed),
                hints=[
                    "Look for auctions where the top competing bid lies between the advertiser's bid and its revenue "
                    "at the true CTR."
                ],
            ),
        ],
        hides=Reveal(
            "A correct ranking does not prevent losses from miscalibration. This model orders the four CTRs "
            "correctly, so it has the same AUC as the true CTRs, yet it lowers the advertiser's profit by "
            f"{money(evaluate(best - earned))}. Each bid is compared with a price, so the predicted value itself "
            "matters. The plot shows models whose pCTR is the true CTR times a constant. They all have the same AUC, "
            "but not the same profit.",
            [
                Plot(
                    "pCTR / true CTR",
                    "profit ($)",
                    [series("profit", factors, curve), series("calibrated", [1], [evaluate(best)], "points")],
                )
            ],
            {
                "the order is right": predicted == sorted(set(predicted)),
                "it forgoes profit": evaluate(best - earned) > 0,
                "no scale beats the truth": max(curve) <= evaluate(best),
            },
        ),
        data={"value": value, "clicks": clicks, "predicted": predicted, "prices": [lot.price for lot in lots]},
    )
