"""A hand-built graph that asks the customer, then waits for two approvals at once. It needs no model.

STILLHERE_AGENT=examples/trip_desk/agent.py:graph bin/start
"""

import operator
import sqlite3
from contextlib import closing
from typing import Annotated

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Overwrite, interrupt

import stillhere


class Trip(MessagesState):
    city: str
    news: Annotated[list[str], operator.add]


def ask_where(state: Trip) -> dict:
    city = stillhere.ask_customer("Where would you like to go?", choices=["Lisbon", "Kyoto"])
    return {"city": city, "news": Overwrite([])}


def book(what: str, city: str) -> dict:
    if not interrupt({"book": what, "in": city}):
        return {"news": [f"We could not book the {what}."]}
    # After a crash this runs again with the same key, so it books once.
    with closing(sqlite3.connect("bookings.sqlite3")) as books, books:
        books.execute("CREATE TABLE IF NOT EXISTS bookings (key PRIMARY KEY, what, city)")
        books.execute("INSERT OR IGNORE INTO bookings VALUES (?, ?, ?)", [stillhere.effect_key(), what, city])
    return {"news": [f"Your {what} is booked."]}


def flight(state: Trip) -> dict:
    return book("flight", state["city"])


async def hotel(state: Trip) -> dict:
    return book("hotel", state["city"])


def tell(state: Trip) -> dict:
    return {"messages": [AIMessage(f"{state['city']}: {' '.join(sorted(state['news']))}")]}


graph = StateGraph(Trip)
for node in (ask_where, flight, hotel, tell):
    graph.add_node(node)
graph.add_edge(START, "ask_where")
graph.add_edge("ask_where", "flight")
graph.add_edge("ask_where", "hotel")
graph.add_edge(["flight", "hotel"], "tell")
