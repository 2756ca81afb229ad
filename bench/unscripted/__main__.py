"""python -m bench.unscripted {model,person,serve} OUT [--tau2 FOLDER] [--round 1] [--only s3 t44]"""

import argparse
import os
import random
import signal
from contextlib import ExitStack, suppress
from pathlib import Path

from bench.unscripted import players, shopfront, situations, tau2
from bench.unscripted.round import Round
from bench.unscripted.situations import Situation


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.unscripted")
    parser.add_argument("player", choices=["model", "person", "serve"])
    parser.add_argument("out", type=Path, help="a new folder for the transcripts and the report")
    parser.add_argument("--tau2", type=Path, help="the folder that holds db.json and tasks.json")
    parser.add_argument("--round", type=int, nargs="+", choices=situations.ROUNDS, default=situations.ROUNDS)
    parser.add_argument("--only", nargs="+", help="only those with these ids, or in these shops")
    parser.add_argument("--base-url", help="of an OpenAI-compatible server. Its key is OPENAI_API_KEY")
    parser.add_argument("--model")
    parser.add_argument("--our-model", help="puts this model on the product's side too")
    parser.add_argument("--our-base-url", default="", help="of its server. Its key is OPENAI_API_KEY")
    parser.add_argument("--our-timeout", type=float, default=60, help="seconds, as STILLHERE_MODEL_TIMEOUT")
    parser.add_argument("--our-options", default="{}", help="JSON, as STILLHERE_MODEL_OPTIONS")
    parser.add_argument("--port", type=int, default=8170)
    options = parser.parse_args()
    if options.player == "model" and not options.model:
        parser.error("say which --model plays")
    if options.tau2 and not all((options.tau2 / name).is_file() for name in ("db.json", "tasks.json")):
        parser.error(f"{options.tau2} must hold db.json and tasks.json")
    if any(options.out.glob("*")):
        parser.error(f"{options.out} is not empty")
    if not (chosen := choose(options)):
        parser.error("no task of that round has such an id or shop")
    options.out.mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as running:
        shops = {one.shop.name: one.shop for one in chosen}
        fronts = {
            name: running.enter_context(shopfront.opened(shop, chosen, our_side(options)))
            for name, shop in shops.items()
        }
        round = Round(chosen, fronts, options.out)
        with suppress(KeyboardInterrupt, EOFError):
            match options.player:
                case "model":
                    players.model(round, options.base_url, options.model)
                case "person":
                    players.person(round)
                case "serve":
                    players.serve(round, options.port)
        print(round.report())


def our_side(options: argparse.Namespace) -> dict[str, str]:
    """The product's settings for a model of its own."""
    settings = {
        "STILLHERE_MODEL": options.our_model,
        "STILLHERE_MODEL_TIMEOUT": str(options.our_timeout),
        "STILLHERE_MODEL_OPTIONS": options.our_options,
        "OPENAI_BASE_URL": options.our_base_url,
        "OPENAI_API_KEY": os.environ.get("OPENAI_API_KEY", ""),
    }
    return settings if options.our_model else {}


def choose(options: argparse.Namespace) -> list[Situation]:
    rounds = situations.in_rounds(situations.written() + (tau2.read(options.tau2) if options.tau2 else []))
    chosen = [one for number in set(options.round) for one in rounds[number]]
    random.Random(0).shuffle(chosen)  # so that no player has all of one kind
    return [one for one in chosen if not options.only or {one.id, one.shop.name} & set(options.only)]


if __name__ == "__main__":
    main()
