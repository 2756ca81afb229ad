"""The Celery application, and what a worker does as it starts."""

import gc
import json
import ssl
import threading
from contextlib import suppress
from datetime import date
from importlib import import_module
from typing import Any

from celery import Celery, signals
from django import db
from django.conf import settings
from redis import RedisError

from chat.runtime.valkey import valkey

SHARED_QUEUE = "celery"  # Celery's default, which other applications use, as the first release did

# Without the Django fix-up, of which `give_back_connection` is all that is needed.
app = Celery("stillhere", fixups=[])
app.conf.update(
    broker_url=settings.REDIS_URL,
    # Left alone, kombu checks no certificate. Any ssl_ option in the URL takes the place of this.
    broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if settings.REDIS_URL.startswith("rediss") else None,
    task_default_queue="stillhere",
    task_ignore_result=True,
    worker_pool="threads",  # a turn mostly waits, and the default runs one for each core
    # One task for each free thread. The rest stay in the queue, for any worker and for the sweeper to count.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_enable_prefetch_count_reduction=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    # A web process must not hang on a Valkey that is down, and a worker must never give up on it.
    broker_transport_options={
        "socket_connect_timeout": 1,
        "socket_timeout": 3,
        "max_retries": 0,
        "ack_emulation": False,  # the sweeper brings back a lost task long before Celery would
    },
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_cancel_long_running_tasks_on_connection_loss=False,
)
app.set_default()
app.autodiscover_tasks(lambda: ["chat.runtime", *settings.INSTALLED_APPS])


@signals.setup_logging.connect
def keep_djangos_logging(**kwargs: Any) -> None:
    """Celery sets up logging of its own unless this signal has a receiver."""


@signals.task_postrun.connect
def give_back_connection(**kwargs: Any) -> None:
    db.connection.close()


@signals.worker_init.connect
def warm_up(**kwargs: Any) -> None:
    """Before it takes a task, so that no customer waits for an import."""
    import_module("chat.runtime.runner")
    import_module("config.ports").for_shop()
    for flow in import_module("chat.runtime.flows").flows():
        _ = flow.compiled
    if settings.STILLHERE_AGENT:
        import_module("chat.graphs.assistant").graph()
    import_module("agent.wording").day(date.today())  # loads both locales
    gc.freeze()  # or each full collection would stop every turn to walk the libraries
    gc.set_threshold(20_000)  # more objects than a turn keeps


@signals.worker_ready.connect
def report_presence(**kwargs: Any) -> None:
    from chat.upkeep import processes

    threading.Thread(target=processes.keep_reporting, args=["worker"], name="presence", daemon=True).start()


@signals.worker_ready.connect
def learn_examples(**kwargs: Any) -> None:
    if not settings.STILLHERE_AGENT:
        keep_up = import_module("config.ports").taught().keep_up
        threading.Thread(target=keep_up, name="examples", daemon=True).start()


@signals.worker_ready.connect
def take_over_shared_queue(**kwargs: Any) -> None:
    """Moves our own tasks to the front of our queue. Two workers may both move one, which does no harm."""
    ours = {name for name in app.tasks if not name.startswith("celery.")}
    with suppress(RedisError):  # the scheduler queues again what is lost
        waiting: Any = valkey().lrange(SHARED_QUEUE, -settings.STILLHERE_MAX_QUEUE * 5, -1)
        for message in waiting:
            with suppress(ValueError, LookupError, TypeError):  # not a task at all
                if json.loads(message)["headers"]["task"] in ours:
                    move = valkey().pipeline()
                    move.lrem(SHARED_QUEUE, 1, message)
                    move.rpush(app.conf.task_default_queue, message)
                    move.execute()
