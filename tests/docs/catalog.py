"""`python -m tests.docs.catalog` writes docs/catalog.md from the code."""

from pathlib import Path

from problems import catalog
from problems.families import TOPICS

PAGE = Path(__file__).parents[2] / "docs" / "catalog.md"


def catalog_page():
    lines = [
        "# Catalog",
        "",
        f"{len(catalog.names())} problem types in {len(TOPICS)} topics. Level 1 is a screening call, 2 an on-site and",
        "3 a senior round. `python -m tests.docs.catalog` writes this page from the code.",
    ]
    for topic, title in TOPICS.items():
        lines += ["", f"## {title}: `{topic}`", "", "| Problem type | Level | Question | Parts |", "|---|---|---|---|"]
        lines += [
            f"| `{family.name}` | {family.level} | {family.title} | {', '.join(family.kinds)} |"
            for family in sorted(catalog.families([topic]), key=lambda family: family.level)
        ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(catalog_page(), encoding="utf-8")
