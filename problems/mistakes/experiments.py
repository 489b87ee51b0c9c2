from problems.mistakes.mistake import Mistake

MISTAKES: dict[str, Mistake] = {}
