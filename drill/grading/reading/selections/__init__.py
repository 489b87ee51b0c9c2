"""From typed text to the entries of a list: an option, several, an order, or a direction for each item."""
