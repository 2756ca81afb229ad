"""Any LangGraph graph with `messages`, behind the same door as the support agent. Read:

assistant  the door: what each input does to the graph, once
thread     where the graph stands, and the notes that make a turn safe to repeat
run        one run of the graph, streamed
reviews    an interrupt as an operator sees it, and `decisions`, the way back
loading    from a setting to the graph, with `imports` for a project that is named like ours
context    what the graph's own code can call
"""
