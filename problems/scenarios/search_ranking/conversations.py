"""The follow-ups that the interviewer may ask after each answer in words."""

from problems.follow_ups.ips_needs_true_propensities import ips_needs_true_propensities
from problems.follow_ups.ndcg_sees_order import ndcg_sees_order
from problems.follow_ups.offline_predicts_online import offline_predicts_online
from problems.follow_ups.rollout_method import rollout_method
from problems.follow_ups.unshown_items import unshown_items
from problems.scenarios._conversations import Conversations

CONVERSATIONS = Conversations(
    questions={
        ndcg_sees_order: "Notes that precision@k ignores order and graded relevance",
        offline_predicts_online: "Asks how the metric relates to business results",
    },
    pitch={
        unshown_items: "Says that ranking by raw clicks reinforces the current order",
        ips_needs_true_propensities: "Proposes correcting for position, or randomizing some traffic",
        rollout_method: "Proposes confirming changes with an A/B test",
    },
    own_words=["product search"],
)
