"""The job as one ordinary graph, with Stillhere's understander and shop. The three others run this."""

import os
from datetime import date

import django
from django.conf import settings
from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
os.environ["DATABASE_URL"], own_database = os.environ["SHOP_DATABASE_URL"], os.environ["DATABASE_URL"]
settings.DATABASES["default"]["OPTIONS"].pop("pool")  # each thread keeps its connection
settings.DATABASES["default"]["CONN_MAX_AGE"] = None
django.setup()
os.environ["DATABASE_URL"] = own_database

from agent.understanding.commands import Give  # noqa: E402
from agent.understanding.situation import Situation  # noqa: E402
from chat.runtime.flows import flows  # noqa: E402
from config.ports import for_shop  # noqa: E402

ports = for_shop()


class State(MessagesState):
    values: dict[str, str]
    order: dict | None


def understand(state: State) -> dict:
    situation = Situation(flows=list(flows()), today=date.today())
    commands = ports.understander.understand(state["messages"][-1].text, situation).commands
    return {"values": {command.name: command.text for command in commands if isinstance(command, Give)}}


def look_up(state: State) -> dict:
    order = ports.shop.order(state["values"]["order"])
    return {"order": order if order and order["email"] == state["values"]["email"] else None}


def reply(state: State) -> dict:
    order = state["order"]
    text = f"Order {order['id']} was delivered on {order['delivered_on']}." if order else "No such order."
    return {"messages": [AIMessage(text)]}


builder = StateGraph(State).add_sequence([understand, look_up, reply]).add_edge(START, "understand")
graph = builder.compile()
