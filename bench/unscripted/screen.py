"""What the chat page shows of a message, as text."""

from collections.abc import Iterator

from bench.retail.tasks import Record


def shown(event: Record) -> str:
    return "\n".join([event["text"], *_extras(event["data"])])


def _extras(data: Record) -> Iterator[str]:
    if original := data.get("original"):
        yield f"[in small print] {original}"
    if card := data.get("card"):
        parts = [part for name, part in card.items() if name not in ("kind", "status", "highlight")]
        yield f"[card] {_flat(parts)}"
    if form := data.get("form"):
        yield f"[form] {_flat(form)}"
    if picker := data.get("picker"):
        yield "[tick any, and send them with ; between]" if picker.get("several") else "[pick one]"
        for option in picker["options"]:
            count = f"up to {option['quantity']}" if option.get("quantity", 1) > 1 else ""
            yield f"  - {option['label']}" + (
                f"   ({more})" if (more := _flat([option.get("detail"), count])) else ""
            )
    if choices := data.get("choices"):
        yield f"[buttons] {' | '.join(choices)}"
    if data.get("takes_files"):
        yield "[you can attach a photo]"


def _flat(value: object) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return str(value)
    between = " | " if any(isinstance(part, list | dict) for part in value) else ", "
    return between.join(_flat(part) for part in value if part)
