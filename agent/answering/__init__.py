from agent.answering.loop import Answer, answer

__all__ = ["Answer", "answer"]
