"""A statistical check takes a first look at a few variants, and surveys them all only if that leaves doubt."""

import math

SURVEY, FIRST_LOOK = range(100), range(40)


def assert_survey_passes(faults_in, is_long_run):
    """`faults_in` takes the seeds to look at. It must hold the first look to the limits of the whole survey."""
    if is_long_run or any(faults_in(FIRST_LOOK)):
        assert list(faults_in(SURVEY)) == []


def most_by_luck(chance, share_asked=1):
    """Four standard errors of the whole survey: a fair part passes a dozen strategies, in any of hundreds of parts."""
    return chance + 4 * math.sqrt(chance * (1 - chance) / (share_asked * len(SURVEY)))
