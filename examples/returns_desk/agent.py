"""A `create_agent` whose refund tool needs an operator's approval.

STILLHERE_AGENT=examples/returns_desk/agent.py:graph STILLHERE_MODEL=NAME OPENAI_API_KEY=KEY bin/start
"""

import os
import sqlite3
from contextlib import closing

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_openai import ChatOpenAI

import stillhere

ORDERS = {
    "1042": "headphones, 129.00 USD, delivered",
    "1043": "desk lamp, 45.00 USD, on its way",
}  # demo data


def look_up_order(order: str) -> str:
    """What an order holds, and where it is."""
    return ORDERS.get(order, "There is no such order.")


def refund(order: str, amount: float) -> str:
    """Pay an amount back for an order."""
    # After a crash this runs again with the same key. A payment provider takes it as an Idempotency-Key.
    with closing(sqlite3.connect("refunds.sqlite3")) as books, books:
        books.execute("CREATE TABLE IF NOT EXISTS refunds (key PRIMARY KEY, number, amount)")
        books.execute(
            "INSERT OR IGNORE INTO refunds VALUES (?, ?, ?)", [stillhere.effect_key(), order, amount]
        )
    return f"Refunded {amount:.2f} for order {order}."


def call_the_team(summary: str) -> str:
    """Pass the conversation to a person."""
    stillhere.hand_off(summary)
    return "The team has been told."


graph = create_agent(
    ChatOpenAI(model=os.environ["STILLHERE_MODEL"]),
    tools=[look_up_order, refund, call_the_team],
    system_prompt="You are a shop's support agent. Look an order up before you refund it.",
    middleware=[HumanInTheLoopMiddleware({"refund": True})],
)
