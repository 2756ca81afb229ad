"""Any LangGraph graph with `messages`, behind the same door as the support agent."""
