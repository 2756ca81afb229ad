"""A flow with a subgraph, and short ways to a customer's past."""

from langgraph.graph import START
from langgraph.types import interrupt

from agent.assistant import Assistant
from agent.cases import thread_of
from agent.flows import Flows
from agent.flows.flow import Flow
from agent.flows.graph import CaseGraph
from agent.flows.state import CaseState, finish
from agent.flows.value import Value
from agent.history.rewind import Rewind, cases_that_acted
from agent.history.steps import history, steps_of
from agent.history.turns import conversation_thread, turns_of
from agent.understanding.commands import Give, Start, Understanding
from agent.wording import Reply, verbatim
from tests.agent.talk import Customer

VALUES = {
    name: Value(name, name, why=Reply("Because", zh="因为")) for name in ("name", "licence", "statement")
}


class Application(CaseState, total=False):
    name: str
    licence: str
    statement: str


def asking(name):
    def ask(state):
        return VALUES[name].known(state) or interrupt(VALUES[name].question(state, verbatim(f"Your {name}?")))

    ask.__name__ = f"ask_{name}"
    return ask


def report(state):
    return finish("done", verbatim(f"{state['name']}: {state['licence']}, {state['statement']}"))


materials = CaseGraph(Application)
materials.add_steps(asking("licence"), asking("statement"))
materials.add_edge(START, "ask_licence")
graph = CaseGraph(Application)
graph.add_steps(asking("name"))
graph.add_node("materials", materials.compile())
graph.add_steps(report)
for edge in [(START, "ask_name"), ("ask_name", "materials"), ("materials", "report")]:
    graph.add_edge(*edge)
APPLICATION = Flow(
    name="application",
    title=Reply("Application", zh="申请"),
    about="",
    request=Reply("Apply", zh="申请"),
    examples=[],
    values=list(VALUES.values()),
    graph=graph,
)


class Literal:
    def understand(self, text, situation):
        asked = situation.case and situation.case.asking
        return Understanding([Give(name=asked, text=text) if asked else Start(flow="application")])


def applicant(shop):
    return Customer(shop, flows=Flows([APPLICATION]), understander=Literal())


def steps(customer, case=None):
    case = case or customer.case
    return steps_of(case.id, history(customer.saver, thread_of(case.id)))


def turns(customer):
    return turns_of(
        customer.saver, history(customer.saver, conversation_thread(customer.conversation)), {}, ""
    )


def path(steps):
    return [step.node for step in steps if step.kind == "ran"]


def rewind(customer, to):
    assistant = Assistant(customer.conversation, customer.flows, customer.saver, customer.ports)
    acted = cases_that_acted(key.split(":") for key in customer.ports.ledger.effects)
    rewound = Rewind(assistant, str(to), acted).carry_out(str(next(customer.ids)))
    customer.turn = rewound.turn
    customer.reports |= {report.case.id: report for report in rewound.turn.cases}
    return rewound
