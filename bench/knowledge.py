"""How long does a search take among many articles?

python -m bench.knowledge [--articles 10000] [--embed]

The articles are variations on the demo's, so every word of a question is common: the slow case. Unless
--embed is given, their vectors are the demo's plus noise, which saves minutes. Questions are always encoded.
PostgreSQL must run on this machine.
"""

import argparse
import random
import statistics
import time

import numpy as np
import psutil

from bench.relevance import own_questions
from bench.scratch import scratch_database


def fill(count: int, embed: bool) -> None:
    from django.test import override_settings

    from shop.knowledge.bulk import save_articles
    from shop.knowledge.demo import demo_articles
    from shop.knowledge.embedding import embed_all

    chance = random.Random(0)
    rows = []
    for number in range(count):
        demo = list(demo_articles("zh" if number % 2 else "en").items())
        (title, body), (_, other) = chance.sample(demo, 2)
        rows.append({"title": f"{title} ({number})", "body": f"{body}\n\n{other}"})
    started = time.perf_counter()
    with override_settings(STILLHERE_ENCODER="none"):
        save_articles(rows)
    print(f"Saved and indexed {count:,} articles in {time.perf_counter() - started:.0f} s")
    started = time.perf_counter()
    if embed:
        print(f"Embedded {embed_all():,} passages in {time.perf_counter() - started:.0f} s")
    else:
        give_noisy_vectors()


def give_noisy_vectors() -> None:
    from shop.knowledge.embedding import current_encoder, label
    from shop.knowledge.models import Passage

    if not (encoder := current_encoder()):
        return
    noise = np.random.default_rng(0)
    centres: dict[str, np.ndarray] = {}
    for pk, title in Passage.objects.values_list("pk", "article__title"):
        if (subject := title.rpartition(" (")[0]) not in centres:
            centres[subject] = encoder.encode([subject])[0]
        vector = centres[subject] + noise.normal(0, 0.5 / encoder.dimensions**0.5, encoder.dimensions)
        Passage.objects.filter(pk=pk).update(
            embedding=vector / np.linalg.norm(vector), encoder=label(encoder)
        )


def time_searches(when: str) -> None:
    from shop.knowledge.search import ArticleSearch

    ArticleSearch().search("warm up", "en")
    times, cpu = [], cpu_seconds()
    for question in own_questions(slice(None)):
        started = time.perf_counter()
        ArticleSearch().search(question.text, question.language)
        times.append((time.perf_counter() - started) * 1000)
    cpu = (cpu_seconds() - cpu) * 1000 / len(times)
    cuts = statistics.quantiles(times, n=100)
    print(f"{len(times)} searches {when}: median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms")
    print(f"  CPU for one, PostgreSQL's included: {cpu:.0f} ms")


def cpu_seconds() -> float:
    from django.db import connection

    backend = psutil.Process(connection.connection.info.backend_pid).cpu_times()
    return time.process_time() + backend.user + backend.system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=10_000)
    parser.add_argument("--embed", action="store_true")
    args = parser.parse_args()
    with scratch_database():
        from django.db import connection

        fill(args.articles, args.embed)
        time_searches("right after the import")
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
        time_searches("after a vacuum")


if __name__ == "__main__":
    main()
