from django.db import models

from chat.models import Case, Conversation

LOWEST, HIGHEST = 1, 5


class Invitation(models.Model):
    """The customer has been asked to rate this case."""

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="+")
    case = models.OneToOneField(Case, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return str(self.case_id)


class Rating(models.Model):
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="ratings")
    case = models.OneToOneField(Case, models.CASCADE, related_name="rating")
    score = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        default_permissions = []
        constraints = [
            models.CheckConstraint(condition=models.Q(score__range=(LOWEST, HIGHEST)), name="score_in_range")
        ]

    def __str__(self) -> str:
        return f"{self.score}/{HIGHEST}"
