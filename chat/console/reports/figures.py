"""The dashboard's figures: one query for each."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Aggregate, Count, F, Q, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from agent.charts import Point, chart
from chat.console.display import stage_of, worded
from chat.desk.aids.meter import NO_CONVERSATION, tokens_today
from chat.desk.aids.models import Spend
from chat.desk.models import Spell
from chat.desk.spells import REASONS
from chat.models import Approval, Case, Conversation, Input
from chat.runtime.flows import flows
from chat.web.ratings.models import HIGHEST, LOWEST, Rating

COSTLIEST = 10
ALIKE = ("flow", "version", "status", "passed_to", "signal", "last_wait")
WAITS = [timedelta(minutes=5), timedelta(hours=1), timedelta(hours=4), timedelta(hours=24)]


class Median(Aggregate):
    template = "percentile_cont(0.5) WITHIN GROUP (ORDER BY %(expressions)s)"


@dataclass(frozen=True)
class Figures:
    days: int

    @property
    def since(self) -> datetime:
        first = timezone.localdate() - timedelta(days=self.days - 1)
        return timezone.make_aware(datetime.combine(first, time.min))

    def conversations(self) -> dict[str, Any]:
        started = Conversation.objects.filter(
            created_at__gte=self.since, last_seq__gt=0, staff=False, trial=False
        )
        rows = started.values_list(TruncDate("created_at"), "had_person", "resolved").annotate(n=Count("*"))
        daily: Counter[date] = Counter()
        endings = Counter(
            dict.fromkeys(
                labels := [_("Resolved without a person"), _("With a person"), _("Not resolved")], 0
            )
        )
        for day, had_person, resolved, count in rows:
            daily[day] += count
            endings[labels[1 if had_person else 0 if resolved else 2]] += count
        return {
            "count": f"{daily.total():,}",
            "resolved": f"{endings[labels[0]] / daily.total():.0%}" if daily else "–",
            "daily": self._daily(_("Conversations"), daily),
            "endings": _bars(_("How conversations ended"), endings),
        }

    def approvals(self) -> dict[str, Any]:
        decided = Approval.objects.filter(decided_at__gte=self.since, decided_by__isnull=False)
        within = {str(n): Count("pk", filter=Q(wait__lt=most)) for n, most in enumerate(WAITS)}
        found = decided.alias(wait=F("decided_at") - F("created_at")).aggregate(
            median=Median(F("decided_at") - F("created_at")), all=Count("pk"), **within
        )
        upto = [0, *(found[name] for name in within), found["all"]]
        labels = [*(f"< {_duration(most)}" for most in WAITS), f"≥ {_duration(WAITS[-1])}"]
        counts = {label: upto[n + 1] - upto[n] for n, label in enumerate(labels)}
        median = "–" if found["median"] is None else _duration(found["median"])
        return {"median": median, "chart": _bars(_("Time to approval"), counts)}

    def team(self) -> dict[str, Any]:
        spells = Spell.objects.filter(began_at__gte=self.since, conversation__trial=False)
        medians = spells.aggregate(
            **{name: Median(F(f"{name}_at") - F("began_at")) for name in ("answered", "ended")}
        )
        titles = {name: worded(flow.title()) for name, flow in flows().newest.items()} | REASONS
        reasons = spells.values_list("why").annotate(n=Count("*")).order_by("-n")
        return {
            **{name: "–" if median is None else _duration(median) for name, median in medians.items()},
            "reasons": _bars(
                _("Why the team was needed"), {str(titles.get(why, why)): n for why, n in reasons}
            ),
        }

    def ratings(self) -> dict[str, Any]:
        given = dict(
            Rating.objects.filter(created_at__gte=self.since).values_list("score").annotate(n=Count("*"))
        )
        mean = (
            f"{sum(score * n for score, n in given.items()) / sum(given.values()):.1f} / {HIGHEST}"
            if given
            else "–"
        )
        counts = {"★" * score: given.get(score, 0) for score in range(HIGHEST, LOWEST - 1, -1)}
        return {"mean": mean, "chart": _bars(_("Ratings"), counts)}

    def tokens(self) -> dict[str, Any]:
        turns = Input.objects.filter(done_at__gte=self.since, input_tokens__gt=0)
        of_turns = turns.values_list(TruncDate("done_at")).annotate(
            sum=Sum(F("input_tokens") + F("output_tokens"))
        )
        spent = Spend.objects.filter(day__gte=self.since.date())
        days = list(spent.values_list("day").annotate(Sum("tokens"), Sum("seconds")))
        # The meter misses a graph's own model, and the turns miss what operators asked for.
        daily = Counter(dict(of_turns)) | Counter({day: tokens for day, tokens, __ in days})
        seconds = {day: round(seconds) for day, __, seconds in days}
        by_conversation = spent.exclude(conversation=NO_CONVERSATION).values("conversation")
        sums = by_conversation.annotate(
            all_tokens=Sum("tokens"), all_seconds=Sum("seconds"), all_calls=Sum("calls")
        )
        return {
            "count": f"{daily.total():,}",
            "daily": self._daily(_("Model tokens"), daily),
            "time": days and self._daily(_("Model time in seconds"), seconds),
            "today": tokens_today(),
            "cap": settings.STILLHERE_MODEL_DAILY_TOKENS,
            "costliest": sums.order_by("-all_tokens")[:COSTLIEST],
        }

    def losses(self) -> list[dict[str, Any]]:
        """For each flow: how its cases ended, and for those that were dropped, at which stage."""
        cases = Case.objects.filter(created_at__gte=self.since, flow__in=list(flows().newest))
        by_flow: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for alike in cases.values(*ALIKE).annotate(count=Count("*")):
            count, case = alike.pop("count"), Case(**alike)
            if case.status == Case.Status.CANCELLED and case.last_wait:
                by_flow[case.flow][_("Left at “%(stage)s”") % {"stage": stage_of(case)}] -= count
            else:
                by_flow[case.flow][case.standing[1]] += count
        return [
            _bars(worded(flows().newest[flow].title()), dict(counts.most_common()))
            for flow, counts in sorted(by_flow.items())
        ]

    def _daily(self, title: str, counts: Mapping[date, int]) -> dict[str, Any]:
        days = [self.since.date() + timedelta(days=n) for n in range(self.days)]
        points = [
            Point(date_format(day, _("M j")), counts.get(day, 0), f"{counts.get(day, 0):,}") for day in days
        ]
        return chart(title, "columns", points)


def _bars(title: str, counts: Mapping[str, int]) -> dict[str, Any]:
    """A count below zero is drawn as a loss."""
    return chart(title, "bars", [Point(label, count, f"{abs(count):,}") for label, count in counts.items()])


def _duration(length: timedelta) -> str:
    minutes = length.total_seconds() / 60
    return _("%(n).0f min") % {"n": minutes} if minutes < 60 else _("%(n)g h") % {"n": round(minutes / 60, 1)}
