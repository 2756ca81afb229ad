from agent.understanding.commands import Give, Start, Understanding
from agent.understanding.situation import Situation


class WholeQuestion:
    """Staff talk to one flow, which reads their words itself."""

    def understand(self, text: str, situation: Situation) -> Understanding:
        flow = situation.flows[0]
        words = Give(name=flow.values[0].name, text=text)
        follows = situation.case and situation.case.finished
        return Understanding([words] if follows else [Start(flow=flow.name), words])
