"""Reading a rendered problem as a person does: by its printed labels, never by position."""

import re
from dataclasses import dataclass

RULE = re.compile(r"(  -+)+")
WORDS = {"yes": 1, "no": 0}


def value(cell):
    """A number, 1 or 0 for yes or no, or else the text."""
    try:
        return float(cell.replace("−", "-").replace(",", "").replace("½", "0.5"))
    except ValueError:
        return WORDS.get(cell, cell)


def _tables(text):
    """Each table as its header and rows. The dashes under the header show where the columns lie."""
    for paragraph in text.split("\n\n"):
        header, *rest = paragraph.splitlines()
        if rest and RULE.fullmatch(rest[0]):
            spans = [dashes.span() for dashes in re.finditer("-+", rest[0])]
            yield [[value(line[start:end].strip()) for start, end in spans] for line in [header, *rest[1:]]]


@dataclass(frozen=True)
class Page:
    text: str

    @property
    def tables(self):
        return list(_tables(self.text))

    @property
    def header(self):
        """The column labels of the page's one table."""
        (table,) = self.tables
        return table[0][1:]

    @property
    def labels(self):
        """The row labels of the page's one table."""
        (table,) = self.tables
        return [row[0] for row in table[1:]]

    def row(self, label):
        """The values in the one row with this label, which may be a header."""
        (found,) = [row[1:] for table in self.tables for row in table if row[0] == label]
        return found

    def cell(self, row, column):
        return self.row(row)[self.header.index(column)]

    def cells(self, row, columns):
        return [self.cell(row, column) for column in columns]

    def by_rank(self, label):
        return self.cells(label, range(1, len(self.header) + 1))

    def says(self, pattern):
        """The pattern's group, from the prose."""
        return re.search(pattern, " ".join(self.text.split()))[1]
