"""The products that meet a need, best first."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from statistics import mean

from agent.flows.shopping.attributes import (
    PRICE,
    Scale,
    claims,
    evidence,
    keeps,
    readings,
    scales_for_limit,
    scales_for_wish,
    topic_of,
)
from agent.flows.shopping.bounds import Budget, Limit
from agent.flows.shopping.need import EXCLUSIVE, Need, Trait, Wish, matter, size_term
from agent.flows.shopping.terms import entry, is_chinese, terms_in
from agent.ports.shop import Product

_WEIGHTS = {"plain": 1, "more": 1.5, "most": 1000}
_NOT_AMOUNTS = ("good", "colour", "material", "size", "type", "brand")
_OVERALL = Wish(term="good", sign=1, degree="plain", written="")
_IMPLIED = {"gaming": "fast", "programming": "fast", "editing": "fast", "travel": "light", "hiking": "light"}


def affordable(product: Product, budget: Budget | None) -> bool:
    if budget is None:
        return True
    price = product["price"]
    return (budget["least"] or 0) <= price and (budget["most"] is None or price <= budget["most"])


def _is_a_kind(trait: Trait, strange: list[Trait]) -> bool:
    """The "gravel" of "gravel bike". Several strange words, or a scrap of Chinese, are only talk."""
    if entry(trait["term"]).section:
        return trait["defining"]
    return strange == [trait] and (not is_chinese(trait["term"]) or 2 <= len(trait["term"]) <= 3)


class Ranking:
    """A need, read against what these goods' attributes can tell."""

    def __init__(self, need: Need, products: Sequence[Product], last: Product | None) -> None:
        self.need, self.products, self.last = need, products, last
        self.table = {product["sku"]: readings(product) for product in [*filter(None, [last]), *products]}
        values = defaultdict(list)
        for row in self.table.values():
            for scale, value in row.items():
                values[scale].append(value)
        self.spans = {scale: (min(found), max(found)) for scale, found in values.items()}
        self.unknown: list[str] = []  # the customer's words that the attributes say nothing about
        self.requirements: list[tuple[str, Callable[[Product], bool]]] = []
        self.likings: list[Trait] = []
        self.wishes: list[tuple[Wish, dict[Scale, int]]] = []
        self.limits: list[tuple[Limit, list[Scale]]] = []
        self.overall = scales_for_wish(_OVERALL, list(self.spans))
        self._read_traits()
        for limit in need["limits"]:
            self._read_limit(limit)
        for wish in need["wishes"]:
            self._read_wish(wish)

    def suitable(self) -> list[Product]:
        """Whatever they cost."""
        return list(filter(self.suits, self.products))

    def suits(self, product: Product) -> bool:
        return all(meets(product) for _, meets in self.requirements)

    def comparisons(self) -> list[Wish]:
        return [wish for wish, _ in self.wishes if wish["degree"] == "more"] if self.last else []

    def improves(self, product: Product) -> bool:
        last = self.last
        return last is None or all(
            any(scale in self.table[product["sku"]] for scale in scales)
            and self.merit(product, scales) > self.merit(last, scales)
            for wish, scales in self.wishes
            if wish["degree"] == "more"
        )

    def nearly_suitable(self) -> tuple[str, Product] | None:
        """The best within the budget that fails one requirement only, and which that is."""
        missed = {
            product["sku"]: [written for written, meets in self.requirements if not meets(product)]
            for product in self.products
            if affordable(product, self.need["budget"])
        }
        near = self.best_first([p for p in self.products if len(missed.get(p["sku"], ())) == 1])
        return (missed[near[0]["sku"]][0], near[0]) if near else None

    def best_first(self, products: Sequence[Product], called: str = "") -> list[Product]:
        """Asked for headphones, those that are `called` so come before earbuds."""

        def rank(product: Product) -> tuple[int, bool, float, Decimal, str]:
            is_other = not self.wishes and called not in terms_in(product["name"])
            return -self._matches(product), is_other, -self._score(product), product["price"], product["sku"]

        return sorted(products, key=rank)

    def merit(self, product: Product, scales: dict[Scale, int]) -> float:
        """From 0 for the worst of these goods to 1 for the best. A missing number is below the worst."""
        row, shares = self.table[product["sku"]], []
        for scale, sign in scales.items():
            low, high = self.spans[scale]
            share = (row.get(scale, low) - low) / (high - low) if high > low else 0.5
            shares.append((share if sign > 0 else 1 - share) if scale in row else -0.1)
        return mean(shares) if shares else 0

    def _matches(self, product: Product) -> int:
        row = self.table[product["sku"]]
        exact = (
            any(row.get(scale) == limit["value"] for scale in scales)
            for limit, scales in self.limits
            if limit["side"] == "stated"
        )
        return sum(evidence(product, trait["term"]) is not None for trait in self.likings) + sum(exact)

    def _score(self, product: Product) -> float:
        budget = self.need["budget"]
        score = sum(self._weight(wish) * self.merit(product, scales) for wish, scales in self.wishes)
        # With a budget, the best that it buys. Without one, the best value.
        score += 0.5 * self.merit(product, self.overall)
        score += (0.1 if budget else 0.6) * self.merit(product, {PRICE: -1})
        if budget and budget["target"]:
            score -= 2 * abs(float(product["price"] / budget["target"]) - 1)
        return score

    def _weight(self, wish: Wish) -> float:
        if wish["term"] == "cheap" and wish["degree"] == "more" and self.last:
            return 0.3  # a step down, not the bottom of the range
        return _WEIGHTS[wish["degree"]] if wish["term"] != "good" else 1

    def _read_traits(self) -> None:
        claimed = {term for product in self.products for term in claims(product)}
        sections = {entry(term).section for term in claimed}
        groups = defaultdict(list)
        for trait in [*self.need["traits"], *self._sizes(claimed)]:
            groups[
                "colour" if trait["wanted"] and self._section(trait) == "colour" else matter(trait)
            ].append(trait)
        strange = [t for t in self.need["traits"] if t["defining"] and not self._is_known(t)]
        for traits in groups.values():
            trait, section = traits[0], self._section(traits[0])
            found = any(evidence(product, trait["term"]) is not None for product in self.products)
            if not trait["wanted"]:
                if found:
                    self._require(traits, f"≠ {trait['written']}")
            elif (
                (section in EXCLUSIVE and (found or section in sections))
                or (section == "feature" and (found or trait["term"] in claimed))
                or (found and trait["defining"] and section != "use")
            ):
                self._require(traits, " / ".join(one["written"] for one in traits))
            elif found:
                self.likings.append(trait)
            elif section in (*EXCLUSIVE, "feature") or (section != "use" and _is_a_kind(trait, strange)):
                self.unknown.append(trait["written"])
            if trait["wanted"] and (implied := _IMPLIED.get(trait["term"])):
                self._read_wish(Wish(term=implied, sign=1, degree="plain", written=""))

    def _section(self, trait: Trait) -> str:
        """ "Rust" is a colour where the catalogue lists it as one."""
        names = filter(None, (evidence(product, trait["term"]) for product in self.products))
        return entry(trait["term"]).section or next((t for t in map(topic_of, names) if t == "colour"), "")

    def _is_known(self, trait: Trait) -> bool:
        term = trait["term"]
        return bool(entry(term).section) or any(evidence(p, term) is not None for p in self.products)

    def _sizes(self, claimed: set[str]) -> list[Trait]:
        """Of clothes, "large" is a size."""
        sizes = [(size_term(wish["written"]), wish["written"]) for wish in self.need["wishes"]]
        stated = any(matter(trait) == "size" for trait in self.need["traits"])
        lettered = not stated and claimed & {"size:s", "size:m", "size:l"}
        return [
            Trait(term=term, wanted=True, defining=True, written=written)
            for term, written in sizes
            if lettered and term in ("size:s", "size:l")
        ][-1:]

    def _require(self, traits: list[Trait], written: str) -> None:
        def meets(product: Product) -> bool:
            return any(evidence(product, t["term"]) is not None for t in traits) == traits[0]["wanted"]

        self.requirements.append((written, meets))

    def _read_limit(self, limit: Limit) -> None:
        scales = scales_for_limit(limit, list(self.table.values()))

        def meets(product: Product) -> bool:
            row = self.table.get(product["sku"]) or readings(product)
            return any(keeps(limit, row[scale]) for scale in scales if scale in row)

        if scales:
            self.limits.append((limit, scales))
            self.requirements.append((limit["written"], meets))
        else:
            self.unknown.append(limit["written"])

    def _read_wish(self, wish: Wish) -> None:
        if scales := scales_for_wish(wish, list(self.spans)):
            self.wishes.append((wish, scales))
        elif any(wish["term"] in terms_in(v) for p in self.products for v in p["attributes"].values()):
            self.likings.append(
                Trait(term=wish["term"], wanted=True, defining=False, written=wish["written"])
            )
        elif wish["degree"] != "plain" and wish["term"] not in _NOT_AMOUNTS:
            self.unknown.append(wish["written"])
