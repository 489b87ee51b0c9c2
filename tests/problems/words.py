"""Words that the product has retired for the field's own, and British spellings."""

import re

RETIRED = {
    "threshold": r"(?<!short )\b(?:a|the|any|each|every|best|this|that|one|which|its|your|lower|higher) cuts?\b",
    "cost": r"\b(?:the|its|total|expected|lowest|smallest|lower|higher) bills?\b",
    "more expensive": r"\bdear(?:er|est)?\b",
    "penalizes": r"\b(?:loss|score|error|rule|MSE|MAE|MAPE|RMSE) charges\b",
    "prediction": r"\b(?:best|honest|any|each) report\b(?! card)",
    "is minimized by": r"\baim(?:s|ing)? at\b",
    "class balance": r"\b(?:the|class|same|new|traffic|any) mix\b",
    "correct decisions": r"\b(?:right|wrong) calls?\b",
    "ground truth": r"\bthe truth\b",
    "underconfident, uninformative or calibrated": r"\btimid\b|\b(?:blind|honest) (?:one|model|forecast)",
    "fix": r"\bmend(?:s|ed)?\b",
    "numerator or denominator": r"\b(?:above|below) the line\b",
    "mistake": r"\bslips?\b",
    "problem type": r"\bfamil(?:y|ies)\b",
}
BRITISH = (
    r"\b(?:\w+(?:[lmnrt]|as|ic|ad|id)is(?:e|es|ed|er|ers|ing|ation|ations)|(?:ana|para)lys(?:e|ed|ing)|"
    r"\w*(?:behavi|col|fav|neighb|lab|hon|flav|rum|rig)our\w*|\w*(?:cent|met|lit|fib|theat)res?|centred|"
    r"\w*(?:label|model|cancel|travel|total|signal|level|fuel)l(?:ed|ing|er|ers)|judgements?|maths|licence|defence|"
    r"offence|catalogues?|programmes?|grey|learnt|spelt|whilst|amongst|towards|per cent|cheques?|tyres?|"
    r"fortnight\w*|anticlockwise|sceptic\w*|artefacts?|ageing|enrol|fulfil)\b"
)
# American words that only look like British verbs.
ALSO_AMERICAN = r"(?:a|sur|comp|enterp|surp|sun|up)?ris|(?:com)?promis|premis|advertis|expertis|\w*precis|exercis"


def faults(text):
    """Each retired word or British spelling in the text, with the words around it."""

    def around(found):
        return " ".join(text[max(0, found.start() - 30) : found.end() + 30].split())

    for better, pattern in RETIRED.items():
        yield from (f"{found[0]!r} (write {better}): {around(found)}" for found in re.finditer(pattern, text, re.I))
    for found in re.finditer(BRITISH, text, re.I):
        if not re.match(ALSO_AMERICAN, found[0], re.I):
            yield f"{found[0]!r} is British: {around(found)}"
