"""The graph called in process. It prints a round's seconds for each line that it is sent."""

import json
import os
import sys
import time
from uuid import uuid4

from langgraph.checkpoint.postgres import PostgresSaver

from bench.speed.job import builder

if __name__ == "__main__":
    with PostgresSaver.from_conn_string(os.environ["DATABASE_URL"]) as saver:
        graph = builder.compile(saver)
        for conversations in map(json.loads, sys.stdin):
            seconds = []
            for messages in conversations:
                config = {"configurable": {"thread_id": uuid4().hex}}
                for text in messages:
                    began = time.perf_counter()
                    state = graph.invoke({"messages": [text]}, config, durability="sync")
                    seconds.append(time.perf_counter() - began)
                    assert "delivered" in state["messages"][-1].text
            print(json.dumps(seconds), flush=True)
