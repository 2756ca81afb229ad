"""A catalogue with many attributes, in two languages, and a customer whose words go straight to a flow."""

from itertools import product

from agent.understanding.commands import Confirm, Give, Start
from shop.backends.in_memory import InMemoryShop
from tests.agent.talk import Customer
from tests.shop.records import a_line, a_product, an_order


def family(name, sold_out=(), **attributes):
    """Every combination, each dearer than the last. A SKU is "Name:value:value"."""
    combinations = product(*(values.split("/") for values in attributes.values()))
    return [
        a_product(
            ":".join([name, *values]),
            name,
            str(20 + place),
            attributes=dict(zip((key.replace("_", " ") for key in attributes), values, strict=True)),
            stock=0 if ":".join(values) in sold_out else 9,
        )
        for place, values in enumerate(combinations)
    ]


CATALOGUE = [
    *family("Shirt", ["green:S"], colour="blue/red/green", size="S/M/L"),
    *family("Mug", colour="white/red/green"),
    *family("Leather belt", colour="brown"),
    *family("Flask", capacity="500ml/750ml/1L", material="glass/stainless steel"),
    *family("Desk lamp", ["low:battery"], brightness="low/high", power_source="USB/battery/mains"),
    *family("Boots", size="8/9/10", material="canvas/leather", waterproof="no/yes"),
    *family("Laptop", screen="13-inch/15-inch", ram="8GB/16GB", storage="16GB/1TB"),
    *family("Backpack", compartment="camera/laptop"),
    *family("Jigsaw", pieces="500/1000/1500/2000", difficulty="beginner/expert"),
    *family("保温杯", 颜色="曜石黑/樱花粉", 容量="350ml/500ml"),
    *family("龙井茶", 包装="袋装/礼盒装"),
]


def lines_of(contents):
    """Of "2 Mug:white, Shirt": where attributes are left out, they are the first."""
    lines = []
    for item in contents.split(", "):
        quantity, sku = (int(item[0]), item[2:]) if item[0].isdigit() else (1, item)
        variant = next(one for one in CATALOGUE if one["sku"].startswith(sku))
        lines.append(a_line(variant["name"], variant["price"], sku=variant["sku"], quantity=quantity))
    return lines


class Chooser(Customer):
    """Each message goes to the value that can read it, so that only the flow's own reading is tested."""

    def __init__(self, flow, orders, catalogue=CATALOGUE, **ports):
        self.flow = flow
        super().__init__(InMemoryShop(orders, catalogue), signed_email=orders[0]["email"], **ports)

    @classmethod
    def of(cls, flow, contents, **ports):
        status = "delivered" if flow in ("exchange", "refund") else "pending"
        return cls(flow, [an_order("5001", status=status, lines=lines_of(contents))], **ports)

    def says(self, *texts):
        """None if no value reads the last."""
        for text in texts:
            commands = self._read(text)
            reply = self.commands(*commands, text=text) if commands else None
        return reply

    def _read(self, text):
        if not self.cases:
            early = [
                Give(name=name, text=text) for name in ("items", "variant") if self.flow != "change_address"
            ]
            return [Start(flow=self.flow), Give(name="order", text="5001"), *early]
        if text == "yes":
            return [Confirm()]
        values = [value for value in self.case.flow.values if value.name in ("items", "variant", "address")]
        values.sort(key=lambda value: value.name != self.case.asking)
        return [Give(name=v.name, text=text) for v in values if v.resolve(text, self.case.state, asked=True)][
            :1
        ]

    @property
    def proposed(self):
        """What the confirmation would swap in, and after a minus take off."""
        terms, lines = (
            self.case.waits_for["terms"],
            {one["id"]: one for one in self.case.state["found"]["lines"]},
        )
        gone = [f"-{units['quantity']} {lines[units['id']]['name']}" for units in terms.get("removed", [])]
        return ", ".join([*(swap["sku"] for swap in terms["swaps"]), *gone])

    @property
    def offered(self):
        return [option["label"] for option in self.last["picker"]["options"]]
