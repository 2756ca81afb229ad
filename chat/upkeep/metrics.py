"""/metrics, for Prometheus with an operator's API token."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import accumulate

from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString
from redis import RedisError

from chat.models import Approval, Case
from chat.runtime import inbox
from chat.upkeep import counters, processes
from chat.upkeep.storage import runs
from chat.upkeep.storage.models import Run
from chat.web import access

COUNTERS = {
    "recoveries": "Turns that were finished after an earlier attempt was cut short or failed",
    "model_errors": "Turns in which the model failed, and the local understander took over",
    "turn_errors": "Attempts at a turn that raised",
}


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not access.operator_with(access.bearer(request.headers.get("Authorization", ""))):
        detail = "This needs an operator's API token: see `stillhere token`."
        return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(MetricsCollector()), CONTENT_TYPE_LATEST)


class MetricsCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from from_postgres()
        with suppress(RedisError):
            yield from from_valkey()


def from_postgres() -> Iterator[Metric]:
    queue = inbox.due().aggregate(count=Count("pk"), oldest=Min("due_at"))
    yield gauge("queue_inputs", "Inputs that are due and not yet answered", queue["count"])
    yield gauge("queue_age_seconds", "How long the oldest of them has waited", age(queue["oldest"]))
    waiting = Approval.objects.filter(status="pending").aggregate(count=Count("pk"), oldest=Min("created_at"))
    yield gauge("approvals_waiting", "Approvals that wait for an operator", waiting["count"])
    yield gauge("approval_age_seconds", "How long the oldest of them has waited", age(waiting["oldest"]))
    yield gauge(
        "cases_failed", "Cases for an operator to retry", Case.objects.filter(status="failed").count()
    )
    jobs = GaugeMetricFamily("stillhere_job_age_seconds", "Since a job last ran to its end", labels=["job"])
    for job in Run.Job.values:
        if run := runs.last(Run.Job(job), ended_at__isnull=False):
            jobs.add_metric([job], age(run.ended_at))
    yield jobs


def from_valkey() -> Iterator[Metric]:
    totals = counters.totals()
    counts = accumulate(totals.get(f"turns:{bound}", 0) for bound in counters.TURN_SECONDS)
    yield HistogramMetricFamily(
        "stillhere_turn_seconds",
        "From when an input was due to when its answer was published",
        buckets=list(zip(map(floatToGoString, counters.TURN_SECONDS), counts, strict=True)),
        sum_value=totals.get("turn_seconds", 0),
    )
    for name, about in COUNTERS.items():
        yield CounterMetricFamily(f"stillhere_{name}", about, totals.get(name, 0))
    for role in ("worker", "scheduler"):
        yield gauge(f"{role}s", f"Live {role}s", len(processes.processes(role)))


def gauge(name: str, about: str, value: float) -> Metric:
    return GaugeMetricFamily(f"stillhere_{name}", about, value)


def age(since: datetime | None) -> float:
    return max((timezone.now() - since).total_seconds(), 0) if since else 0
