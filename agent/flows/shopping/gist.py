"""What a message asks or wants, without the story that it is told in."""

from agent.flows.shopping import mentions
from agent.flows.shopping.goods import NAMES_OF_GOODS
from agent.flows.shopping.inquiry import Inquiry
from agent.flows.shopping.need import Request
from agent.flows.shopping.terms import canonical, is_chinese, tokens_in, words_in
from agent.ports import Ports
from agent.understanding.patterns import clauses, pattern

TERSE = 3  # words in a clause such as "in red" or "light and quiet"
MAX_CLAUSES = 24

_ASIDE = pattern(
    r" (?=(?:because|cos|since|who|(?:and|but|so|as) (?:i|im|ive|id|my|s?hes?|we))\b)",
    r"(?=因为)",
)
_WANTS = pattern(
    r"\b(?:needs?|wants?|(?:looking|shopping) (?:for|at)|(?:im|am) after|prefers?|likes|loves|hates?|must"
    r"|should|ha(?:s|ve) to be|(?:id|would) (?:like|love)|dont like|ill (?:take|buy|have|get)|interested"
    r"|thinking (?:of|about)|hoping|recommend|suggest|show me|tell me|wondering|know|ideally|please"
    r"|budget|spend|afford|(?:some|no)thing)\b",
    r"\b(?:up to|under|at most|more than|max) [$£€¥]?\d|(?:最多|只有)\D{0,3}\d",
    r"想|(?<![主只重快])要|推荐|预算|希望|最好|喜欢|必须|请问|看看|打算|以内|以下|左右|不超过|别太",
)
_STORY = pattern(
    r"\b(?:i|im|ive|my|we|our|s?hes?|her|his|him|was|were|you (?:said|told))\b",
    r"[我他她]|昨天|上次|之前|以前|最近|天天|刚才",
)
_REMARK = pattern(
    r"^\W*(?:(?:oh|ok|okay|ah)\W+)?so (?:its|it is|thats|nothing|no|theres)\b|\byou (?:said|told|say)\b",
    r"\bi (?:dont|do not) want to\b|不是(?:要|想|让|说)|不贵",
)
_THANKS = pattern(r"\b(?:thanks?|thx|cheers|ta)\b|谢|辛苦")
_ENOUGH = pattern(
    r"\b(?:thats|that is) (?:all|everything|it)\b|\b(?:all|what) i (?:needed|wanted)\b|\bgood to know\b",
    r"\bill (?:have a )?think\b|\b(?:good)?bye\b",
    r"就这些|知道了|明白了|了解了|清楚了|没别的|再(?:想想|考虑)|再见",
)


def gist(message: str, ports: Ports) -> str:
    """The clauses that ask or want. Of the others: what it is for, and the product if only they name it."""
    parts = _clauses(message)
    is_brief = len(parts) <= TERSE and not any(
        _STORY.search(p) or _REMARK.search(p) for p in parts if not _asks(p)
    )
    kept = [part for part in parts if is_brief or _asks(part) or _is_a_criterion(part)]
    story = [part for part in parts if part not in kept]
    if not any(map(_asks, kept)) or not any(map(words_in, story)):
        return message
    text = ", ".join(kept).replace("?,", "?")
    if not _product_in(text, ports):
        named = next(filter(None, (_product_in(part, ports) for part in reversed(story))), "")
        text = f"{'' if is_chinese(named) else 'the '}{named}, {text}" if named else text
    told = [word for part in story for word in words_in(part)]
    uses = [word.written for word in told if word.section == "use" or word.term == "gaming"]
    return f"{text}, for {' '.join(uses)}" if uses and Inquiry(text).seeks else text


def is_a_farewell(message: str) -> bool:
    """It thanks or signs off, and asks for nothing new."""
    parts = _clauses(message)
    rest = [part for part in parts if not (_ENOUGH.search(part) or _REMARK.search(part))]
    if any(_asks(part) or Inquiry(part).graded for part in rest) or any("?" in part for part in parts):
        return False
    if any(map(_ENOUGH.search, parts)):
        return True
    said = [part for part in rest if not (_THANKS.search(part) or _STORY.search(part))]
    is_an_answer = len(parts) <= TERSE and any(Inquiry(part).has_more for part in said)
    return any(map(_THANKS.search, parts)) and not is_an_answer


def _clauses(message: str) -> list[str]:
    text = canonical(message)
    parts = [part.strip() for start, end in clauses(text) for part in _ASIDE.split(text[start:end])]
    return list(filter(None, parts))[-MAX_CLAUSES:]


def _asks(clause: str) -> bool:
    if _REMARK.search(clause) and "?" not in clause:
        return False
    inquiry = Inquiry(clause)
    is_told = _STORY.search(clause) and "buy" not in inquiry.aspects
    return bool(inquiry.is_question or _WANTS.search(clause) or (inquiry.aspects and not is_told))


def _is_a_criterion(clause: str) -> bool:
    """ "Under $50", "not too heavy", "she's a size 10"."""
    request = Request(clause)
    if _REMARK.search(clause):
        return False
    if _STORY.search(clause):
        return bool(request.sizes)
    words = [word for word in words_in(clause) if word.section != "grammar"]
    strange = [word for word in words if not word.section and word.term.isalpha()]
    if request.budget or request.limits or request.sizes:
        return len(strange) <= TERSE
    return bool(words) and len(strange) <= len(words) - len(strange)


def _product_in(text: str, ports: Ports) -> str:
    """The words for a product: "slate 14", "merino jumper"."""
    found = [m for m in mentions.find(text, ports.shop, [], ports.encoder) if m.is_distinct or m.is_whole]
    if found:
        return text[found[0].start : found[-1].end] if len(found) <= 2 else text
    tokens = tokens_in(text)
    for at, token in reversed(list(enumerate(tokens))):
        if token.section in NAMES_OF_GOODS:
            while at and (tokens[at - 1].term == token.term or tokens[at - 1].section == "material"):
                at -= 1
            return text[tokens[at].start : token.end]
    return ""
