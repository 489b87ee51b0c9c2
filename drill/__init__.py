"""How problems are practiced: grading, sessions, the terminal app, exports and the command line."""

__version__ = "0.1.0"
