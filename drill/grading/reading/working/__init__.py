"""Finding the math in a line of a derivation. Everything else in the line is a remark."""
