"""What the interviewer listens for at each stage."""

from problems.kit.interviews import Skill
from problems.scenarios._rubrics import Rubric

RUBRICS: dict[Skill, Rubric] = {
    "clarify": Rubric(
        "Dismisses the complaints because accuracy is high.",
        "Also asks how the data was labeled, and how many users see a missed threat.",
        "How would you estimate the number of threats that nobody reports?",
        "Have people label a random sample of the comments that were not removed. Threats are rare, so oversample "
        "comments with high threat scores, and weight each comment by the inverse of its sampling probability.",
    ),
    "compute": Rubric(
        "Confuses the rows and columns of the confusion matrix, or cannot compute a metric for one of three classes.",
        "Also notes that metrics based on so few threats are very uncertain.",
        "Roughly how wide is the 95% confidence interval for the recall on threats?",
        "It extends about 10 to 16 percentage points in each direction. That is two standard errors, 2·√(r·(1 − r)/n), "
        "where r is the recall and n is the number of actual threats, not the number of comments.",
    ),
    "derive": Rubric(
        "Chooses a threshold without using the costs.",
        "Also says what changes when the moderators' capacity is limited.",
        "Twice as many comments are above that threshold as the team can review. What do you do?",
        "If all threats are equally harmful, review from the highest p down until capacity runs out, which raises the "
        "effective threshold. Otherwise, sort by p times the harm. The remaining comments above the original threshold "
        "are still worth reviewing, which is an argument for more moderators.",
    ),
    "adapt": Rubric(
        "Expects every metric to stay the same because the model has not changed.",
        "Also questions whether the attackers' threats resemble the usual ones, and says what to monitor.",
        "Which alerts would you set up to detect a day like this?",
        "Alert on counts that need no ground truth, compared with their usual level for that hour: predicted threats, "
        "user reports and the length of the review queue. An alert on low precision or low F1 would not fire, because "
        "both rise.",
    ),
    "explain": Rubric(
        "Chooses by the total number of correct predictions, ignoring the classes.",
        "Also says that the choice of average implies a cost for missed threats, and asks who decided it.",
        "What else would you need to know to compare the two models' macro F1?",
        "You need the new model's full confusion matrix. The correct counts give each class's recall, but precision "
        "also needs each class's false positives.",
    ),
}
