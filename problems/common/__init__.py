"""Stories, symbols and parts that both families and scenarios are written with."""
