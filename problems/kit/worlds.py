"""What a derivation's story lets people write about, beyond the symbols of its reference lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from problems.kit.expressions import Expr, Operand, Operation, Symbol, as_expression


@dataclass(frozen=True)
class Quantity:
    """Something that people name, and each value that the name can fairly stand for, the usual one first.

    `names` are parted by commas. In a name, `a|b` is either word and `a?` is optional; the order of the words, their
    endings and small words such as "of" do not matter. So `cost? review` covers `cost(review)` and "cost of reviewing".

    A line that gives a strict quantity another value is wrong. Any other name may be redefined.
    """

    names: str
    values: tuple[Expr, ...]
    is_strict: bool = True


@dataclass(frozen=True)
class Bernoulli:
    """A variable that is 1 with probability `chance`, and otherwise 0."""

    variable: Symbol
    chance: Expr


@dataclass(frozen=True)
class Continuous:
    """A variable Y with a density, whose expectations may be split at the constant `split`.

    `below` names E[Yᵏ; Y ≤ c] for some powers k, so that 0 gives F(c). `overall` names E[Yᵏ] likewise.
    """

    variable: Symbol
    split: Symbol
    below: Mapping[int, Symbol]
    overall: Mapping[int, Symbol] = field(default_factory=dict)


@dataclass(frozen=True)
class World:
    """`called` gives other names, as in a `Quantity`, for what the derivation works out or solves for.

    `symbols` may be used though no reference line has them. `row_loss` is what L is the expectation of. `actions` are
    the words for the choice that the derived inequality favors, and for the other choice.
    """

    called: str = ""
    quantities: Sequence[Quantity] = ()
    symbols: Sequence[Symbol] = ()
    row_loss: Expr | None = None
    outcome: Bernoulli | Continuous | None = None
    actions: tuple[str, str] = ("", "")


def quantity(names: str, *values: Operand) -> Quantity:
    """A name with one clear meaning in the story, such as TP."""
    return Quantity(names, tuple(map(as_expression, values)))


def custom(names: str, *values: Operand) -> Quantity:
    """A name that people often use without defining it, but may also define as they like, such as "odds"."""
    return Quantity(names, tuple(map(as_expression, values)), is_strict=False)


def _terms(expression: Expr) -> tuple[Expr, ...]:
    is_sum = isinstance(expression, Operation) and expression.operator == "+"
    return expression.operands if isinstance(expression, Operation) and is_sum else (expression,)


def decision(act: str, acting: Expr, other: str, waiting: Expr, *, regrets: tuple[Expr, Expr] | None = None) -> World:
    """A choice between two actions, each given as `a|b` words with its expected cost.

    People also work in payoffs, in differences, or in `regrets`: the cost beyond that of the right decision.
    """
    measure = "cost|loss|ev|ec|payoff|profit|value|utility|c|u|v|l?"
    act, other = f"{act}|flag", f"{other}|allow|accept|pass|skip|nothing"
    beyond = regrets or (acting, waiting)
    saving = waiting - acting
    return World(
        quantities=[
            quantity(
                f"{measure} {act} with?, {measure.rstrip('?')} with",
                acting,
                -acting,
                beyond[0],
                -beyond[0],
                saving,
                -saving,
            ),
            quantity(
                f"{measure} {other} do?, {measure} no|not|without {act}, {measure} without",
                *(waiting, -waiting, beyond[1], -beyond[1], 0),
            ),
            quantity("cost|payoff", acting, -acting, waiting, -waiting, *beyond, saving, -saving),
            quantity(f"saving|benefit {act}? net?", saving, *(saving + term for term in _terms(acting)), beyond[1]),
        ],
        actions=(act, other),
    )
