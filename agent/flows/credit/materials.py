"""The steps of the subgraph for supplementary materials. Each version wires them in its own file."""

from typing import Literal

from langgraph.types import interrupt

from agent.flows.credit import replies
from agent.flows.credit.rules import Rules
from agent.flows.credit.state import Application, Document
from agent.flows.credit.steps import for_review
from agent.flows.credit.uploads import shared_out
from agent.flows.effects import with_note
from agent.flows.messages import Enclosure
from agent.flows.state import Update, say
from agent.flows.value import Value
from agent.wording import Reply, listing, sentences

UPLOAD = Value(
    "upload",
    "a document, which only an attached file can give",
    why=Reply(
        "Our team checks your answers against it. Only you and they can open it.",
        zh="客服人员需要用它核对您填写的信息，只有您和客服人员能查看。",
    ),
    expects=Reply("I need it as an attached file.", zh="请以附件形式上传。"),
    read=None,
    takes_files=True,
)


def list_documents(state: Application) -> Update:
    listed = Rules.model_validate(state["judged_by"]).documents
    empty = {document.en: Document(name=document.text, files=[]) for document in listed}
    return {"documents": empty | state.get("documents", {})}


def ask_document(state: Application) -> Update:
    wanted, *later = (state["documents"][id]["name"] for id in missing(state))
    text = replies.SEND_DOCUMENT(document=wanted)
    text = sentences(text, replies.ALSO_NEEDED(documents=listing(later))) if later else text
    return interrupt(UPLOAD.question(state, text))


def keep_document(state: Application) -> Update:
    documents = state["documents"]
    shares = shared_out(state["upload"] or [], {id: documents[id]["name"] for id in missing(state)})
    update = {
        "documents": documents | {id: documents[id] | {"files": f} for id, f in shares.items()},
        "upload": None,
    }
    if list(shares) == missing(state)[:1]:
        return update
    each = [
        replies.FILE_AS(file=file["name"], document=documents[id]["name"])
        for id in shares
        for file in shares[id]
    ]
    return update | say(replies.TAKEN_AS(files=listing(each)))


def review(state: Application) -> Update:
    enclosed = [Enclosure(id=id, **document) for id, document in state["documents"].items()]
    return interrupt({**for_review(state), "enclosed": enclosed})


def follow_review(state: Application) -> Update:
    sent_back = state["approval"].get("sent_back") if state["approval"] else None
    if not sent_back:
        return {}
    text = with_note(replies.SENT_BACK(document=state["documents"][sent_back]["name"]), state)
    return {"documents": with_files(state, sent_back, []), "approval": None, **say(text)}


def ask_or_review(state: Application) -> Literal["ask_document", "review"]:
    return "ask_document" if missing(state) else "review"


def ask_again_or_end(state: Application) -> Literal["ask_document", "__end__"]:
    return "ask_document" if missing(state) else "__end__"


def missing(state: Application) -> list[str]:
    return [id for id, document in state["documents"].items() if not document["files"]]


def with_files(state: Application, id: str, files: object) -> dict[str, object]:
    return {**state["documents"], id: {**state["documents"][id], "files": files}}
