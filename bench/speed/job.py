"""The job as one ordinary graph, with Stillhere's understander and shop. All but our own flow run this."""

import os
from datetime import date

import django
from django.conf import settings
from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph

IS_A_PEERS = "SHOP_DATABASE_URL" in os.environ
if IS_A_PEERS:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    os.environ["DATABASE_URL"], own_database = os.environ["SHOP_DATABASE_URL"], os.environ["DATABASE_URL"]
    settings.DATABASES["default"]["OPTIONS"].pop("pool")  # each thread keeps its connection
    settings.DATABASES["default"]["CONN_MAX_AGE"] = None
    django.setup()
    os.environ["DATABASE_URL"] = own_database

from agent.understanding.commands import Give  # noqa: E402
from agent.understanding.situation import Situation  # noqa: E402
from chat.ports.pooled import PooledPort  # noqa: E402
from chat.runtime.flows import flows  # noqa: E402
from config.ports import for_shop, understander  # noqa: E402

reader, shop = understander(), for_shop().shop
shop = shop if IS_A_PEERS else PooledPort(shop)


class State(MessagesState):
    values: dict[str, str]
    order: dict | None


def understand(state: State) -> dict:
    situation = Situation(flows=list(flows()), today=date.today())
    commands = reader.understand(state["messages"][-1].text, situation).commands
    return {"values": {command.name: command.text for command in commands if isinstance(command, Give)}}


def look_up(state: State) -> dict:
    order = shop.order(state["values"]["order"])
    return {"order": order if order and order["email"] == state["values"]["email"] else None}


def reply(state: State) -> dict:
    order = state["order"]
    text = f"Order {order['id']} was delivered on {order['delivered_on']}." if order else "No such order."
    return {"messages": [AIMessage(text)]}


builder = StateGraph(State).add_sequence([understand, look_up, reply]).add_edge(START, "understand")
graph = builder.compile()
