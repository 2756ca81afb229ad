"""Graphs as adopters write them."""

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

import stillhere


def line(*nodes, state=MessagesState):
    graph = StateGraph(state).add_sequence([(f"step{n}", node) for n, node in enumerate(nodes)])
    return graph.add_edge(START, "step0")


def say(text):
    return {"messages": [AIMessage(str(text))]}


def heard(state):
    return state["messages"][-1].text


class Clerk(BaseChatModel):
    """Calls `refund` for each number in a message, and then repeats what the calls returned."""

    _llm_type = property(lambda self: "clerk")

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, *rest, **options):
        last = max(n for n, message in enumerate(messages) if message.type == "human")
        results = [message.text for message in messages[last:] if isinstance(message, ToolMessage)]
        orders = [] if results else filter(str.isdigit, messages[last].text.split())
        calls = [{"name": "refund", "args": {"order": n, "amount": 10}, "id": f"{last}-{n}"} for n in orders]
        text = "" if calls else " | ".join(results) or f"You said {messages[last].text}"
        spent = {"input_tokens": 7, "output_tokens": 3, "total_tokens": 10}
        return ChatResult(
            generations=[ChatGeneration(message=AIMessage(text, tool_calls=calls, usage_metadata=spent))]
        )

    def _stream(self, messages, *rest, **options):
        whole = self._generate(messages).generations[0].message
        for word in whole.text.split(" ")[:-1]:
            yield ChatGenerationChunk(message=AIMessageChunk(f"{word} "))
        last = {"tool_calls": whole.tool_calls, "usage_metadata": whole.usage_metadata}
        yield ChatGenerationChunk(message=AIMessageChunk(whole.text.split(" ")[-1], **last))


def returns_desk(paid, allowed=True, **mode):
    def refund(order: str, amount: float) -> str:
        """Pay back."""
        paid.append((stillhere.effect_key(), order, amount))
        return f"Paid {amount:g} for {order}"

    review = HumanInTheLoopMiddleware({"refund": allowed}, **mode)
    return create_agent(Clerk(), [refund], middleware=[review], checkpointer=InMemorySaver())
